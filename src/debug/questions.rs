//! What an author can ask about a game, by typing a line that starts with a colon.

use super::explanation::Detail;
use super::passages::{Passage, Source, find_words};
use super::reasons::Reason;
use super::{Inspector, wording};
use crate::db::{Anchor, Item};
use crate::ide::responses::response;
use crate::play::History;
use crate::project::shown;

/// What each question does.
pub(crate) const QUESTIONS: &str = ":why explains the last turn, :why RULE why a rule did not run, \
    :why SCENE why a scene did not begin or end, and :why \"words\" what printed them. :responses lists the texts that the last turn printed. \
    :show VALUE works out a value or a condition.";

/// The most rules that are gone into for one question.
const RULE_LIMIT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question<'a> {
    Turn(Detail),
    Rule(&'a str),
    Words(&'a str),
    Texts,
    Value(&'a str),
}

impl Question<'_> {
    pub(crate) fn of(line: &str) -> Option<Question<'_>> {
        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let quotes = ['"', '“', '”'];
        Some(match (word, rest.trim()) {
            (":why", "") => Question::Turn(Detail::Brief),
            (":why", "all") => Question::Turn(Detail::Full),
            (":why", words) if words.starts_with(quotes) => {
                Question::Words(words.trim_matches(quotes))
            }
            (":why", rule) => Question::Rule(rule),
            (":responses", _) => Question::Texts,
            (":show", value) => Question::Value(value),
            _ => return None,
        })
    }
}

impl Inspector {
    /// The answer in words, about the last turn of a game.
    pub(crate) fn answer(&self, question: Question<'_>, history: &mut History) -> String {
        let Some(turn) = history.turns().len().checked_sub(1) else { return String::new() };
        let answer = match question {
            Question::Turn(detail) => wording::explanation(&self.explain(history, turn, detail)),
            Question::Rule(name) => (self.about_phrase(name, history, turn))
                .unwrap_or_else(|| self.about_rules(name, history, turn)),
            Question::Words(words) => self.about_words(words, history),
            Question::Texts => self.about_texts(history, turn),
            Question::Value(text) => {
                let machine = history.at(history.turns()[turn].end);
                self.evaluate(&machine, None, text)
                    .map_or_else(|why| format!("[{why}]"), |it| it.text)
            }
        };
        answer.trim_end().to_owned()
    }

    /// If `text` is a line of a phrase that has statements of its own.
    fn about_phrase(&self, text: &str, history: &mut History, turn: usize) -> Option<String> {
        let (item, line) = self.phrase_on_line(text)?;
        let &(_, first) = self.statements_of(item).first()?;
        let (trace, _) = self.trace(history, turn);
        let progress = self.progress_to(history, &trace, item, line);
        let (phrase, is_used) =
            (self.quote(Anchor::Head(item).whole()), trace.statements.contains_key(&first));
        Some(wording::use_of_phrase(&phrase, is_used, progress.as_ref()))
    }

    fn about_rules(&self, name: &str, history: &mut History, turn: usize) -> String {
        let scenes = self.scenes_called(name);
        let mut rules = self.rules_called(name);
        // A scene's name is in the headings of its rules too.
        rules.retain(|&rule| scenes.is_empty() || self.line_in(Item::Rule(rule), name).is_some());
        if rules.is_empty() && scenes.is_empty() {
            return format!(
                "[No rule or scene is called `{name}`. Give a name, words of a rule's heading, or a line.]"
            );
        }
        if rules.len() > RULE_LIMIT {
            return wording::choice(rules.iter().map(|&rule| self.cite_rule(rule)).collect());
        }
        let (trace, _) = self.trace(history, turn);
        let fortunes = scenes.into_iter().filter_map(|(scene, concern)| {
            Some(wording::fortunes(&self.scene_in(history, &trace, scene)?.fortunes(concern)))
        });
        let fortunes: String = fortunes.collect();
        let about = |&rule: &_| {
            let mut reasons = self.reasons(history, &trace, rule);
            let item = Item::Rule(rule);
            let line = self.line_in(item, name);
            let progress = line.and_then(|line| self.progress_to(history, &trace, item, line));
            reasons.extend(progress.map(Reason::Progress));
            wording::reasons(&self.cite_rule(rule), &reasons)
        };
        fortunes + &rules.iter().map(about).collect::<String>()
    }

    fn about_words(&self, words: &str, history: &mut History) -> String {
        let mut turns = history.turns().iter().enumerate().rev();
        let Some((turn, found)) =
            turns.find_map(|(turn, it)| Some((turn, find_words(&it.printed, words)?)))
        else {
            return "[The game has not printed those words. `rejoinder responses --search` looks through the source.]".into();
        };
        let mut passages = self.passages(history, turn);
        let record = &history.turns()[turn];
        let has_letters = |it: &Passage| {
            record.printed.get(it.range.clone()).is_some_and(|it| !it.trim().is_empty())
        };
        passages.retain(|it| {
            it.range.start < found.end && found.start < it.range.end && has_letters(it)
        });
        let when = match &record.command {
            _ if turn + 1 == history.turns().len() => String::new(),
            Some(command) => format!("[In turn {turn}, >{command}]\n"),
            None => "[In the opening]\n".to_owned(),
        };
        let described = distinct(passages)
            .into_iter()
            .map(|it| self.describe(&it.source) + &wording::callers(it.callers()));
        when + &described.collect::<String>()
    }

    fn about_texts(&self, history: &mut History, turn: usize) -> String {
        let mut passages = self.passages(history, turn);
        let printed = &history.turns()[turn].printed;
        let has_words = |it: &Passage| {
            printed.get(it.range.clone()).is_some_and(|it| it.contains(char::is_alphanumeric))
        };
        passages.retain(|it| match it.source {
            Source::Response(..) => true,
            Source::Library(_) => false,
            _ => has_words(it),
        });
        match distinct(passages) {
            none if none.is_empty() => "[The last turn printed no responses.]".into(),
            passages => passages.iter().map(|it| self.describe(&it.source)).collect(),
        }
    }

    /// What a source is and where, and below that its words.
    fn describe(&self, source: &Source) -> String {
        let Source::Response(cue, wording) = source else { return wording::source(source) };
        let it = response(&self.project, *cue);
        let place = it.span.map(|span| self.place_of(span));
        let at =
            place.as_ref().map_or(String::new(), |it| format!("{}:{}", shown(&it.path), it.line));
        let mut text = format!(
            "{} response ({}), {at}\n    {}\n",
            it.rule,
            it.letter,
            it.replacement_sentence()
        );
        if wording.place != place {
            text += &format!("    It was given the wording {wording}.\n");
        }
        text
    }
}

/// The first passage from each source.
fn distinct(passages: Vec<Passage>) -> Vec<Passage> {
    passages.into_iter().fold(Vec::new(), |mut kept, passage| {
        kept.extend(kept.iter().all(|it: &Passage| it.source != passage.source).then_some(passage));
        kept
    })
}
