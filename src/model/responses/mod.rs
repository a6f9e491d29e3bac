//! Which rule has which responses, and which wording each response ends up with.

mod problem;

use std::sync::Arc;

pub(crate) use self::problem::ResponseProblem;
use super::batches::{Batch, batches};
use super::rules::rules;
use crate::db::shelf::{ByName, Map, Shelved, Whole, compared, shelved};
use crate::db::{
    Anchor, Db, Finding, Item, Library, Replacement, ResponseCue, Rule, Site, Story, Text,
};
use crate::diagnostic::{Listed, nearest};
use crate::syntax::{Letter, Name, Word, Words};

/// The rules that have names.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct NamedRules {
    /// In reading order.
    all: Whole<Vec<(Name, Rule)>>,
    by_name: Map<Name, Rule, ByName>,
    /// Each rule that has the name of an earlier one, after that one.
    redefined: Whole<Vec<[Rule; 2]>>,
    /// Those that are named `At the time when …`, and so have no word that gives them away.
    events: Whole<Vec<(Name, Rule)>>,
}

compared!(NamedRules { all, by_name, redefined, events });

impl NamedRules {
    /// Of two rules with one name, the later.
    pub(crate) fn get(&self, name: &Name) -> Option<Rule> {
        self.by_name.get(name).copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Name, Rule)> {
        self.all.iter().map(|(name, rule)| (name, *rule))
    }

    /// Each `At the time when …`. Of two with one name, the later counts.
    pub(super) fn timed(&self) -> &[(Name, Rule)] {
        &self.events
    }

    /// In reading order.
    pub(crate) fn events(&self) -> impl Iterator<Item = (&Name, Rule)> {
        self.iter().filter(|(name, _)| !name.as_str().ends_with(" rule"))
    }

    pub(super) fn redefined(&self) -> &[[Rule; 2]] {
        &self.redefined
    }
}

impl Shelved for NamedRules {
    fn query(db: &dyn Db) -> &Arc<Self> {
        rule_names(db)
    }
}

pub(crate) fn named_rules(db: &dyn Db) -> &NamedRules {
    shelved(db)
}

#[salsa::tracked]
fn rule_names(db: &dyn Db) -> Arc<NamedRules> {
    let mut named = NamedRules::default();
    for &rule in rules(db).iter().filter(|rule| !rule.name(db).is_empty()) {
        let (words, name) = (rule.name(db), rule.name(db).name());
        named.redefined.extend(named.by_name.insert(name.clone(), rule).map(|it| [it, rule]));
        named.all.push((name, rule));
        if words.before("rule/rules").is_none() {
            named.events.push((words.without_article().name(), rule));
        }
    }
    named.into()
}

/// A rule's cues in the order written, less any that repeat a letter.
#[salsa::tracked(returns(deref))]
pub(crate) fn responses(db: &dyn Db, rule: Rule) -> Vec<ResponseCue> {
    let cues = rule.cues(db).iter().copied();
    cues.filter(|&cue| response(db, rule, cue.letter(db)) == Some(cue)).collect()
}

pub(crate) fn response(db: &dyn Db, rule: Rule, letter: Letter) -> Option<ResponseCue> {
    rule.cues(db).iter().copied().find(|cue| cue.letter(db) == letter)
}

/// The assertions that reword each response.
pub(crate) type Replacements = Map<(Rule, Letter), Vec<Replacement>>;

impl Shelved for Replacements {
    fn query(db: &dyn Db) -> &Arc<Self> {
        all_replacements(db)
    }
}

#[salsa::tracked]
fn all_replacements(db: &dyn Db) -> Arc<Replacements> {
    let mut all = Replacements::default();
    for item in Story::get(db).items(db) {
        if let &Item::Replacement(replacement) = item
            && let Some(rule) = named_rules(db).get(&replacement.rule(db).name())
        {
            all.entry((rule, replacement.letter(db))).or_default().push(replacement);
        }
    }
    all.into()
}

/// The assertions that reword a response, in reading order.
pub(crate) fn replacements(db: &dyn Db, cue: ResponseCue) -> &[Replacement] {
    shelved::<Replacements>(db).get(&(cue.rule(db), cue.letter(db))).map_or(&[], Vec::as_slice)
}

/// The text that a response starts play with: the last that is asserted for it, or else its cue's.
pub(crate) fn current_text(db: &dyn Db, cue: ResponseCue) -> Text {
    replacements(db, cue).last().map_or(cue.text(db), |replacement| replacement.text(db))
}

/// What is wrong with a reference to response `letter` of the rule called `name`.
pub(crate) fn check_reference(
    db: &dyn Db,
    anchor: Anchor,
    name: &[Word],
    letter: Letter,
) -> Option<Finding<ResponseProblem>> {
    let (site, name) = (anchor.at(name), name.name());
    let Some(rule) = named_rules(db).get(&name) else { return unknown_rule(db, site, name) };
    if response(db, rule, letter).is_some() {
        return None;
    }
    let problem = ResponseProblem::NoSuchLetter { rule: name, letter, has: letters(db, rule) };
    Some(Finding::new(site, problem).against(Anchor::Head(Item::Rule(rule)).at(rule.name(db))))
}

fn unknown_rule(db: &dyn Db, site: Site, name: Name) -> Option<Finding<ResponseProblem>> {
    if Story::get(db).library(db) == Library::Absent {
        return None;
    }
    let rules = named_rules(db).iter().map(|(name, rule)| (name.as_str(), rule));
    let Some(meant) = nearest(name.as_str(), rules) else {
        return Some(Finding::new(site, ResponseProblem::NoSuchRule { name }));
    };
    let spelled = meant.name(db).spelled();
    let (nearest, has) = (spelled.clone(), letters(db, meant));
    Some(
        Finding::new(site, ResponseProblem::MisspelledRule { name, nearest, has })
            .suggesting(spelled),
    )
}

fn letters(db: &dyn Db, rule: Rule) -> Listed<String> {
    let used = Letter::all().filter(|&letter| response(db, rule, letter).is_some());
    Listed(used.map(|letter| format!("({letter})")).collect())
}

/// The first letter that none of a rule's cues has.
pub(crate) fn free_letter(db: &dyn Db, rule: Rule) -> Option<Letter> {
    Letter::all().find(|&letter| response(db, rule, letter).is_none())
}

/// What is wrong with the story's cues and with its assertions that replace them.
#[salsa::tracked(returns(deref))]
pub(crate) fn response_findings(db: &dyn Db) -> Vec<Finding<ResponseProblem>> {
    batches(db).iter().flat_map(|&batch| batch_response_findings(db, batch)).cloned().collect()
}

#[salsa::tracked(returns(deref))]
fn batch_response_findings(db: &dyn Db, batch: Batch<'_>) -> Vec<Finding<ResponseProblem>> {
    let mut findings = Vec::new();
    for &item in batch.items(db) {
        match item {
            Item::Rule(rule) => findings.extend(repeated_letters(db, rule)),
            Item::Replacement(new) => {
                findings.extend(check_reference(
                    db,
                    Anchor::Head(item),
                    new.rule(db),
                    new.letter(db),
                ));
            }
            _ => {}
        }
    }
    findings
}

fn repeated_letters(db: &dyn Db, rule: Rule) -> impl Iterator<Item = Finding<ResponseProblem>> {
    let site = |cue: ResponseCue| Anchor::Text(cue.text(db)).whole();
    rule.cues(db).iter().filter_map(move |&cue| {
        let letter = cue.letter(db);
        let first = response(db, rule, letter).filter(|&first| first != cue)?;
        let problem = ResponseProblem::RepeatedLetter { letter, has: letters(db, rule) };
        Some(Finding::new(site(cue), problem).against(site(first)))
    })
}
