//! The names that an extension defines, judged from its lines alone. Reading it in earnest takes a trial,
//! and most installed extensions are not worth one.

use smol_str::{SmolStr, StrExt};

use crate::syntax::is_line_break;

/// The words before one of these are a name.
const AFTER_NAME: [&str; 7] = [
    " is a kind of ",
    " are a kind of ",
    " is an action",
    " is an activity",
    " varies",
    " variable",
    " relates ",
];
/// One or more names follow each of these.
const BEFORE_NAMES: [&str; 6] =
    [" can be ", " called ", " verb to ", " rather than ", "s are ", "this is its "];
/// Those names end at any of these.
const AFTER_NAMES: [&str; 10] =
    [" if ", " when ", ":", "(", ")", " rather ", " means ", " implies ", " is ", " property"];
/// What is not written where a name is used, or not always.
const UNWRITTEN: [&str; 7] = ["a", "an", "the", "it", "something", "be", "either"];

/// The choices for each word that a use of the name must have.
pub(super) struct Offering(Vec<Vec<SmolStr>>);

/// In lower case.
pub(super) fn words_of(text: &str) -> impl Iterator<Item = SmolStr> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '-');
    words.filter(|it| !it.is_empty()).map(StrExt::to_lowercase_smolstr)
}

impl Offering {
    pub(super) fn all_in(extension: &str) -> Vec<Offering> {
        let code = extension
            .split(is_line_break)
            .take_while(|line| !line.trim_end().ends_with("ends here."));
        let declarations = code.filter(|line| !line.starts_with([' ', '\t', '"']));
        let mut offerings = Vec::new();
        for line in declarations.map(str::to_lowercase) {
            let line = without_comments(&line);
            let names = line.split(['.', ';']).map(str::trim).flat_map(names_in);
            offerings.extend(names.filter_map(Offering::worded));
        }
        offerings
    }

    fn worded(name: &str) -> Option<Offering> {
        let words = name.split(['(', ')']).step_by(2).flat_map(str::split_whitespace);
        let choices = words.filter(|it| !it.contains("--")).map(|it| Vec::from_iter(words_of(it)));
        let is_needed =
            |it: &Vec<SmolStr>| !it.is_empty() && !it.iter().any(|it| UNWRITTEN.contains(&&**it));
        let needed: Vec<_> = choices.filter(is_needed).collect();
        (!needed.is_empty()).then_some(Offering(needed))
    }

    /// Whether the name has this word, or has it in the singular.
    pub(super) fn has(&self, word: &str) -> bool {
        self.0.iter().any(|choices| fits(choices, word))
    }

    pub(super) fn is_among(&self, words: &[SmolStr]) -> bool {
        self.0.iter().all(|choices| words.iter().any(|word| fits(choices, word)))
    }
}

fn fits(choices: &[SmolStr], word: &str) -> bool {
    choices.iter().any(|it| matches!(word.strip_prefix(&**it), Some("" | "s" | "es")))
}

fn without_comments(line: &str) -> String {
    let (mut outside, mut depth) = (String::with_capacity(line.len()), 0u32);
    for letter in line.chars() {
        match (letter, depth) {
            ('[', _) => depth += 1,
            // It was opened on an earlier line.
            (']', 0) => outside.clear(),
            (']', _) => depth -= 1,
            (_, 0) => outside.push(letter),
            _ => {}
        }
    }
    outside
}

fn before<'a>(text: &'a str, ends: &[&str]) -> &'a str {
    ends.iter().fold(text, |text, end| text.split_once(end).map_or(text, |(before, _)| before))
}

fn after_verb(text: &str) -> Option<&str> {
    text.split_once(" is ").or(text.split_once(" are ")).map(|(_, after)| after)
}

fn names_in(sentence: &str) -> Vec<&str> {
    if let Some(header) = sentence.strip_prefix("to ") {
        return Vec::from_iter(phrase_name(before(header, &[":", ",", " -- "])));
    }
    if sentence.starts_with("table of ") {
        return vec![sentence];
    }
    let adjective = sentence.strip_prefix("definition:").and_then(after_verb);
    let is_declared = AFTER_NAME.iter().any(|it| sentence.contains(it));
    let subject = is_declared.then(|| before(sentence, &[" is ", " are ", " relates ", " it "]));
    let lists = BEFORE_NAMES.iter().filter_map(|it| Some(sentence.split_once(it)?.1));
    let lists = lists.chain(adjective).flat_map(|it| before(it, &AFTER_NAMES).split(','));
    let listed = lists.flat_map(|it| it.split(" or ")).flat_map(|it| it.split(" and "));
    subject.into_iter().chain(listed).collect()
}

fn phrase_name(header: &str) -> Option<&str> {
    let openings = ["say ", "decide whether or not ", "decide whether ", "decide if "];
    let name = openings.iter().find_map(|opening| header.strip_prefix(opening));
    name.or_else(|| if header.starts_with("decide wh") { after_verb(header) } else { Some(header) })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn each_sort_of_name_is_found() {
        let extension = "Tides by Rejoinder begins here.
To ring the/-- bell/gong (N - a number) times, loudly: say \"Dong.\"
To say tide mark -- running on: say \"Low\".
To decide which number is the depth of (R - a room): decide on 1.
To decide whether the tide is out: yes.
Definition: a thing is awash rather than clear if it is wet.\rA bell buoy [or [tin] can] is a kind of thing.\tA thing can be wet, damp or dry (this is its wetness property).
[Of the
moon.] A phase is a kind of value. The phases are ebb, slack and flood.
A room has a number called high water.
\tsay \"It can be anything.\"
Mooring it to is an action applying to two things.
[In feet.] The swell is a number that varies.
Towage relates one thing to one thing. The verb to be towed by means the towage relation.
Table of Soundings (continued)
Tides ends here.
To be read: no.";
        let shown = |Offering(words): Offering| {
            Vec::from_iter(words.iter().map(|choices| choices.join("/"))).join(" ") + "\n"
        };
        let names: String = Offering::all_in(extension).into_iter().map(shown).collect();
        expect![[r#"
            ring bell/gong times
            tide mark
            depth of
            tide is out
            clear
            awash
            bell buoy
            wet
            damp
            dry
            wetness
            phase
            ebb
            slack
            flood
            high water
            mooring
            swell
            towage
            towed by
            table of soundings
        "#]]
        .assert_eq(&names);
    }
}
