//! The answers as they are put to an author.

use super::appointments::{Appointment, GRACE, Standing};
use super::explanation::{Ending, Event, Explanation};
use super::facts::Facts;
use super::misreading::{Misreading, Response};
use super::naming::Cited;
use super::passages::Source;
use super::progress::{Progress, Way};
use super::reasons::Reason;
use super::scenes::{Anchor, Fortunes, Hindrance, Juncture, Occasion, Test};
use super::senses::{Referent, Sense};
use super::shortfall::{Shortfall, Want};
use super::understanding::BarredLine;
use super::{Call, Place};

/// The most lines of a list that are shown.
const LIST_LIMIT: usize = 12;

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Lines, and a count of those that are too many.
fn first_few(lines: Vec<String>) -> impl Iterator<Item = String> {
    let left = lines.len().saturating_sub(LIST_LIMIT);
    let more = (left > 0).then(|| format!("and {left} more"));
    lines.into_iter().take(LIST_LIMIT).chain(more)
}

fn list(lines: Vec<String>) -> String {
    first_few(lines).map(|line| format!("    {line}\n")).collect()
}

pub(crate) fn capitalised(text: &str) -> String {
    let (initial, rest) = text.split_at(text.ceil_char_boundary(1));
    initial.to_uppercase() + rest
}

pub(super) fn explanation(explanation: &Explanation) -> String {
    let Explanation { events, misreading, barred_lines, changes } = explanation;
    let mut text = String::new();
    for (depth, it) in events {
        text.extend(event(it).into_iter().map(|line| format!("{}{line}\n", "    ".repeat(*depth))));
    }
    text.extend(misreading.as_ref().map(self::misreading));
    for BarredLine { line, condition, facts } in barred_lines {
        text += &format!("{line} did not apply, since `{condition}` was false.\n");
        text += &list(fact_lines(facts).collect());
    }
    if !changes.is_empty() {
        text += "Changes:\n";
        text += &list(
            changes
                .iter()
                .map(|it| format!("{}: {} → {}", it.subject, it.before, it.after))
                .collect(),
        );
    }
    if text.is_empty() {
        "[No action was tried, and none of the story's rules ran.]".into()
    } else {
        text
    }
}

fn misreading(Misreading { response, lines, words, is_dark }: &Misreading) -> String {
    let mut text = match response {
        None => "No action came of it.\n".to_owned(),
        Some(Response::Error(error)) => {
            format!("No action came of it: the parser gave the {error}.\n")
        }
        Some(Response::AskedWhich) => {
            "No action came of it: the parser asked which was meant.\n".into()
        }
        Some(Response::Undid) => {
            return "An earlier state of the game was put back. That is no action.\n".into();
        }
    };
    for (word, sense) in words {
        text += &match sense {
            Sense::Unknown => format!("The story does not know the word \"{word}\".\n"),
            Sense::Things(things) => {
                format!("\"{word}\" can mean:\n{}", list(things.iter().map(referent).collect()))
            }
        };
    }
    if *is_dark {
        text += "The player is in darkness.\n";
    }
    if lines.is_empty() {
        return text + "No line of grammar was tried.\n";
    }
    text + "These lines of grammar were tried:\n"
        + &list(lines.iter().map(Cited::to_string).collect())
}

fn referent((Referent { name, place, shut_in, only_by }, count): &(Referent, usize)) -> String {
    let name = if *count > 1 { format!("{name} ({count} alike)") } else { name.clone() };
    let shut_in = shut_in.as_ref().map(|container| format!("and {container} is closed"));
    let only_by = only_by.as_ref().map(|(line, condition)| {
        let condition = condition.as_ref().map_or(String::new(), |it| format!(" when `{it}`"));
        format!("but only by {line}{condition}")
    });
    Vec::from_iter([Some(name), place.clone(), shut_in, only_by].into_iter().flatten()).join(", ")
}

fn event(event: &Event) -> Vec<String> {
    match event {
        Event::Understood { action, line, synonyms } => {
            let by = line.as_ref().map_or(String::new(), |line| format!(", by {line}"));
            let names = synonyms.iter().map(|it| format!("{} means {}.", it.line, it.thing));
            [format!("Understood as {action}{by}.")].into_iter().chain(names).collect()
        }
        Event::Action { description, succeeded } => {
            let outcome =
                succeeded.map_or("is not over", |it| if it { "succeeded" } else { "failed" });
            vec![format!("{} {outcome}.", capitalised(description))]
        }
        Event::Unfit => {
            vec!["The library refused it, for a noun that was missing or of the wrong kind.".into()]
        }
        Event::Rule { rule, times, ending } => {
            let times = if *times > 1 { format!(", {times} times") } else { String::new() };
            let ending = ending.as_ref().map_or(String::new(), |Ending { what, place }| {
                let is_below =
                    |it: &&Place| rule.place.as_ref().is_some_and(|own| own.line != it.line);
                let line =
                    place.as_ref().filter(is_below).map(|it| format!(", on line {}", it.line));
                format!(" ended {what}{}", line.unwrap_or_default())
            });
            vec![format!("{rule}{ending}{times}")]
        }
    }
}

pub(super) fn choice(rules: Vec<Cited>) -> String {
    let count = rules.len();
    format!(
        "[{count} rules have those words. Give more, or a line.]\n{}",
        list(rules.iter().map(Cited::to_string).collect())
    )
}

pub(super) fn reasons(rule: &Cited, reasons: &[Reason]) -> String {
    let has_run = reasons.iter().any(|it| matches!(it, Reason::Ran { .. }));
    let lines = reasons.iter().flat_map(|it| match it {
        Reason::Forestalled { .. } if has_run => {
            vec![format!("At another time, {}", reason(it).concat())]
        }
        _ => reason(it),
    });
    let lines = lines.collect();
    format!("{rule} {}.\n{}", if has_run { "ran" } else { "did not run" }, list(lines))
}

fn reason(reason: &Reason) -> Vec<String> {
    let tried_for =
        |action: &Option<String>| action.as_ref().map_or(String::new(), |it| format!(" for {it}"));
    vec![match reason {
        Reason::Ran { action: None, times: 1 } => return Vec::new(),
        Reason::Ran { action, times: 1 } => format!("It ran{}.", tried_for(action)),
        Reason::Ran { action, times } => format!("It ran {times} times{}.", tried_for(action)),
        Reason::Unmet { action, shortfall: Shortfall { want, facts } } => {
            return with_facts(
                format!("It was tried{}, but {}.", tried_for(action), unmet(want)),
                facts,
            );
        }
        Reason::Forestalled { by, ended } => format!("{by} came first, and ended {ended}."),
        Reason::Refused(action) => {
            format!("The library refused {action} before it came to this rule.")
        }
        Reason::OtherActions(actions) if actions.is_empty() => {
            "There was no action in that turn.".into()
        }
        Reason::OtherActions(actions) => {
            let more = if actions.len() > 3 { ", …" } else { "" };
            format!("It is not about {}{more}.", actions[..actions.len().min(3)].join(", or "))
        }
        Reason::OutOfWorld(action) => {
            format!(
                "{} is out of world: it takes no time, and has no before, instead or after rules.",
                capitalised(action)
            )
        }
        Reason::Silent(action) => {
            format!("{} was tried silently, and so was not reported.", capitalised(action))
        }
        Reason::NotFollowed(rules) => format!("That turn did not come to it in {rules}."),
        Reason::Timed(it) => return appointment(it),
        Reason::PutBack => "An earlier state of the game was put back, and no time passed.".into(),
        Reason::StoryOver => "The story has ended, and that stops the rest of a turn.".into(),
        Reason::Waiting(rule) => format!("The turn is not over: {rule} is waiting for the player."),
        Reason::Untimed(rule) => {
            format!("The {rule} did not run, and no timed rule does without it.")
        }
        Reason::Scene(it) => return standstill(it),
        Reason::Unlisted => "It is listed in no rulebook, and nothing followed it.".into(),
        Reason::Counted(words) => {
            format!("Had it been tried, the count in `{words}` would have had to fit too.")
        }
        Reason::Progress(it) => return progress(it),
    }]
}

fn progress(progress: &Progress) -> Vec<String> {
    let (line, is_begun, (after, facts), turnings) = match progress {
        Progress::Reached(line) => return vec![format!("It came to line {line}.")],
        Progress::Unreached { line, is_begun, after, turnings } => {
            (line, is_begun, after, turnings)
        }
    };
    let quoted = |it: &Cited| Cited { words: format!("`{}`", it.words), place: it.place.clone() };
    let turnings = turnings.iter().flat_map(|(way, (fork, facts))| {
        let verb = match way {
            Way::Entered => "gone into",
            Way::PassedOver => "passed over",
            Way::Chose => "chosen a case of",
        };
        with_facts(format!("It had {verb} {}.", quoted(fork)), facts)
    });
    let first = match is_begun {
        true => format!("It came to line {line}, but only as far as `{}`.", after.words),
        false => format!(
            "It did not come to line {line}. Above that, it last came to {}.",
            quoted(after)
        ),
    };
    with_facts(first, facts).into_iter().chain(turnings).collect()
}

pub(super) fn use_of_phrase(phrase: &Cited, is_used: bool, how_far: Option<&Progress>) -> String {
    let lines = how_far.map_or(Vec::new(), progress);
    format!("{phrase} was {}used in that turn.\n{}", if is_used { "" } else { "not " }, list(lines))
}

fn appointment(appointment: &Appointment) -> Vec<String> {
    vec![match appointment {
        Appointment::InTurns(turns) => {
            format!(
                "It has been set, and waits for {} to end.",
                counted(*turns as usize, "more turn")
            )
        }
        Appointment::At { due, now, standing } => {
            let first = format!("It is set for {due}, and the time is now {now}.");
            let more = match standing {
                Standing::Early => None,
                Standing::Due => Some("It is due when a turn next ends.".into()),
                Standing::Missed => Some(format!(
                    "It runs only in a turn that ends within {GRACE} minutes of that, so it waits for the clock to come round."
                )),
            };
            return [first].into_iter().chain(more).collect();
        }
        Appointment::Kept => "It has run already, and does so only once.".into(),
        Appointment::Unset(setters) => {
            let first = "No time is set for it: nothing has set one, or it has run since.".into();
            let setters = setters.iter().map(|it| format!("{it} can set one."));
            return [first].into_iter().chain(setters).collect();
        }
    }]
}

fn fact_lines(facts: &Facts) -> impl Iterator<Item = String> {
    facts.iter().map(|(subject, value)| format!("{} was {value}.", capitalised(subject)))
}

fn with_facts(first: String, facts: &Facts) -> Vec<String> {
    [first].into_iter().chain(fact_lines(facts)).collect()
}

pub(super) fn fortunes(fortunes: &Fortunes) -> String {
    let changes = fortunes.changes.iter().flat_map(scene_change);
    let lines = changes.chain(fortunes.standstills.iter().flat_map(standstill)).collect();
    first_few(lines).map(|line| line + "\n").collect()
}

fn scene_change(Juncture { scene, change, why }: &Juncture<Option<Occasion>>) -> Vec<String> {
    let first = format!("{} {change} in that turn", capitalised(scene));
    vec![match why {
        Some(Occasion::Condition(condition, facts)) => {
            return with_facts(format!("{first}: {condition} was true."), facts);
        }
        Some(Occasion::Anchor(anchor)) => format!("{first}, because {anchor}."),
        None => format!("{first}."),
    }]
}

fn standstill(Juncture { scene, change, why }: &Juncture<Hindrance>) -> Vec<String> {
    let first = format!("{} did not {change} in that turn", capitalised(scene));
    let (test, anchors, cause) = match why {
        Hindrance::AlreadyHappening => return vec![format!("{first}: it was happening already.")],
        Hindrance::NotHappening => return vec![format!("{first}: it was not happening.")],
        Hindrance::Over => return vec![format!("{first}: it has ended, and was not recurring.")],
        Hindrance::PutBack { is_happening } => {
            let state = if *is_happening { "happening" } else { "not happening" };
            return vec![format!(
                "{first}: an earlier state was put back, in which it is {state}."
            )];
        }
        Hindrance::EndedOtherwise(ending) => return vec![format!("{first}: it {ending}.")],
        Hindrance::Awaited { test, anchors, cause } => (test, anchors, cause),
    };
    let mut lines = match test {
        Some(Test::False(condition, facts)) => {
            with_facts(format!("{first}: {condition} was false."), facts)
        }
        Some(Test::Unmade(condition)) => {
            vec![format!("{first}: the turn did not go on to test {condition}.")]
        }
        None if anchors.is_empty() => vec![format!("{first}: no sentence says when it is to.")],
        None => vec![format!("{first}.")],
    };
    let also = if test.is_some() { " also" } else { "" };
    lines.extend(anchors.iter().map(|anchor| match anchor {
        Anchor::Play { has_happened: true } => {
            "It began with play, which happens only once.".into()
        }
        Anchor::Play { has_happened: false } => format!("It is{also} to begin with play."),
        Anchor::Scene { change: other, has_happened } => {
            let again = if *has_happened { " again: an earlier time does not count" } else { "" };
            format!("It is{also} to {change} when {other}{again}.")
        }
    }));
    lines.extend(cause.iter().flat_map(|it| reason(it)));
    lines
}

fn unmet(want: &Want) -> String {
    match want {
        Want::Condition(words) => format!("`{words}` was false"),
        Want::Pattern(words) => format!("that did not fit `{words}`"),
        Want::Duration(words) => {
            format!("that had not happened the number of times or turns in `{words}`")
        }
        Want::Role { role, wanted: Some(wanted) } => format!("it needs {role} to be {wanted}"),
        Want::Role { role, wanted: None } => format!("{role} did not fit its heading"),
        Want::Scene(scene) => format!("that was not during {scene}"),
        Want::InForce { condition, substitute } => {
            let fate = substitute
                .as_ref()
                .map_or("it does nothing".into(), |it| format!("the {it} stands in for it"));
            condition.as_ref().map_or(fate.clone(), |it| format!("{fate} {it}"))
        }
    }
}

/// What a source is and where, and below that its words.
pub(super) fn source(source: &Source) -> String {
    let entry = |sort: &str, Cited { words, place }: &Cited| match place {
        Some(place) => format!("{sort}, {place}\n    {words}\n"),
        None => format!("{sort}\n    {words}\n"),
    };
    match source {
        Source::Response(_, wording) => entry("response", wording),
        Source::Statement(statement) => entry("statement", statement),
        Source::Cell(cell) => entry("table entry", cell),
        Source::Text(texts) => {
            let sort = |place: usize| if place == 0 { "text" } else { "or its like" };
            texts.iter().enumerate().map(|(place, text)| entry(sort(place), text)).collect()
        }
        Source::Library(Some(rule)) => format!("Inform 6 code, in the {rule}\n"),
        Source::Library(None) => "the library's Inform 6 code\n".into(),
    }
}

/// The story's own calls, or else the library's innermost. Those that repeat are counted.
fn own_calls(calls: &[Call]) -> Vec<String> {
    let own: Vec<&Call> = calls.iter().filter(|call| !call.is_library()).collect();
    let shown = if own.is_empty() { calls.iter().take(3).collect() } else { own };
    let runs = shown.chunk_by(|one, other| one == other).map(|run| {
        let cited = Cited { words: run[0].title.clone(), place: run[0].place.clone() };
        if run.len() > 1 {
            format!("in {cited}, {} deep", run.len())
        } else {
            format!("in {cited}")
        }
    });
    runs.collect()
}

/// A line for each.
pub(crate) fn callers(calls: &[Call]) -> String {
    list(own_calls(calls))
}

/// Where a run-time problem happened, and what led there. `report` is what the story said of it.
pub(crate) fn backtrace(report: &str, calls: &[Call]) -> String {
    let own = calls.iter().find(|call| !call.is_library()).or(calls.first());
    match own.and_then(|call| call.place.as_ref()) {
        Some(place) => format!("{place}: {report}\n{}", callers(calls)),
        None => format!("In the library's Inform 6 code: {report}\n"),
    }
}
