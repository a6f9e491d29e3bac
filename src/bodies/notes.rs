//! What is noticed in each item's bodies and texts, and what the whole story therefore needs.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::excerpts::visit_excerpts;
use super::response_references::mention_findings;
use super::tree::Step;
use super::{
    BodyProblem, Checked, Notes, Specialisation, adjective_body, assertion_text, constant_text,
    phrase_body, response_body, rewording_body, rule_body,
};
use crate::db::shelf::{Map, Shelved, shelved};
use crate::db::{Anchor, Column, Db, Finding, Item, Phrase, Rule, Text};
use crate::diagnostic::{Message, Problem};
use crate::model::actions::StoredAction;
use crate::model::arrays::array_texts;
use crate::model::batches::{Batch, batches};
use crate::model::grammar::grammar;
use crate::model::kinds::Kind;
use crate::model::phrases::signature;
use crate::model::responses::{named_rules, responses};
use crate::model::rules::{Trigger, trigger};
use crate::model::tables::column_kind;
use crate::model::{knows_all_names, model};
use crate::syntax::{Name, PhraseForm};

/// How many copies of generic phrases a story can need, and how large their kinds can be.
const COPY_LIMIT: usize = 2000;
const KIND_DEPTH_LIMIT: usize = 16;

impl Notes {
    /// Takes in all but the locals and cues, which mean nothing outside their own body.
    fn absorb(&mut self, db: &dyn Db, other: &Notes) {
        self.findings.extend(other.findings.iter().cloned());
        self.copies.extend(other.copies.iter().cloned());
        self.quoted_lines.extend(&other.quoted_lines);
        self.events.extend(&other.events);
        for text in
            other.rewordings.iter().filter_map(|rewording| rewording_body(db, rewording.clone()))
        {
            self.absorb(db, &text.notes);
        }
    }
}

/// The findings, copies and quoted lines of an item's body and its texts. A response's text counts
/// as its rule's, wherever it is written.
pub(crate) fn notes_of(db: &dyn Db, item: Item) -> Option<&Notes> {
    (!item.is_bare(db)).then(|| item_notes(db, item))
}

#[salsa::tracked]
fn item_notes(db: &dyn Db, item: Item) -> Notes {
    let mut notes = Notes::default();
    if !knows_all_names(db) {
        notes.findings.extend(mention_findings(db, item).iter().map(Finding::worded));
        return notes;
    }
    match item {
        Item::Rule(rule) => {
            if rule.function(db).is_none() {
                notes.absorb(db, &rule_body(db, rule).notes);
            }
            // A text is read among its cue's locals, which a faulty body does not tell.
            let cues = if notes.has_errors() { &[] } else { responses(db, rule) };
            cues.iter()
                .filter_map(|&cue| response_body(db, cue).as_ref())
                .for_each(|text| notes.absorb(db, &text.notes));
        }
        Item::Phrase(phrase) if phrase.form(db) == PhraseForm::To => {
            notes.absorb(db, &phrase_body(db, phrase, None).notes)
        }
        Item::Phrase(phrase) => notes.absorb(db, &adjective_body(db, phrase).notes),
        Item::Assertion(assertion) => {
            let texts = assertion
                .texts(db)
                .iter()
                .filter(|&&text| text.content(db).contains('[') && is_value(db, text));
            texts
                .filter_map(|&text| assertion_text(db, text))
                .for_each(|text| notes.absorb(db, &text.notes));
        }
        Item::Table(table) => {
            table.columns(db).iter().for_each(|&column| notes.absorb(db, column_notes(db, column)))
        }
        _ => {}
    }
    prefer_mentions(db, item, &mut notes.findings);
    notes
}

/// A response of a rule that does not exist is better reported as that, than as unknown words.
fn prefer_mentions(db: &dyn Db, item: Item, findings: &mut [Finding<Message>]) {
    for finding in findings {
        let within = |site: crate::db::Site| {
            site.anchor == finding.site.anchor
                && site.words.first <= finding.site.words.last
                && finding.site.words.first <= site.words.last
        };
        if let Some(better) = mention_findings(db, item).iter().find(|mention| within(mention.site))
        {
            *finding = better.worded();
        }
    }
}

#[salsa::tracked]
fn column_notes(db: &dyn Db, column: Column) -> Notes {
    let mut notes = Notes::default();
    for (row, cell) in (0..).zip(column.cells(db)) {
        for word in cell.chunks(1) {
            let content = word[0]
                .text()
                .filter(|text| text.contains('[') && column_kind(db, column) != Some(&Kind::TOPIC));
            let text = content.and_then(|content| {
                constant_text(db, Anchor::Cell { column, row }.at(word), content)
            });
            text.iter().for_each(|text| notes.absorb(db, &text.notes));
        }
    }
    notes
}

/// Whether a text of an assertion is printed, and is not grammar, a script or the like.
pub(crate) fn is_value(db: &dyn Db, text: Text) -> bool {
    shelved::<ValueTexts>(db).contains_key(&text)
}

pub(crate) type ValueTexts = Map<Text, ()>;

impl Shelved for ValueTexts {
    fn query(db: &dyn Db) -> &Arc<Self> {
        value_texts(db)
    }
}

#[salsa::tracked]
fn value_texts(db: &dyn Db) -> Arc<ValueTexts> {
    let mut texts = array_texts(db).clone();
    model(db).initial_values().for_each(|value| value.gather_texts(&mut texts));
    grammar(db).values().for_each(|value| value.gather_texts(&mut texts));
    Arc::new(texts.into_iter().map(|text| (text, ())).collect())
}

/// What is noticed in the conditions that the model keeps for later.
#[salsa::tracked]
pub(crate) fn story_notes(db: &dyn Db) -> Notes {
    let mut notes = Notes::default();
    if !knows_all_names(db) {
        return notes;
    }
    visit_excerpts(db, &mut |_, read, _| notes.absorb(db, read));
    notes.findings.extend(stored_action_findings(db).iter().cloned());
    notes
}

/// What is wrong with the actions that play starts with. The story's facts are in no order, so these
/// are put in one.
#[salsa::tracked(returns(deref))]
fn stored_action_findings(db: &dyn Db) -> Vec<Finding<Message>> {
    let values = model(db).initial_values();
    let findings = values.filter_map(|value| StoredAction::mistake_in(db, value));
    let mut findings: Vec<_> = findings.map(|finding| finding.worded()).collect();
    findings.sort_by(|one, other| one.problem.headline.cmp(&other.problem.headline));
    findings
}

/// What the rest of the story needs to know of a batch's notes. Most edits leave it as it was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Digest {
    flawed: Vec<Item>,
    has_errors: bool,
    copies: Vec<(Phrase, Specialisation)>,
    events: Vec<Rule>,
}

#[salsa::tracked]
fn batch_digest(db: &dyn Db, batch: Batch<'_>) -> Digest {
    let mut digest = Digest::default();
    for item in batch.with_code(db) {
        let notes = item_notes(db, item);
        digest.flawed.extend((!notes.findings.is_empty()).then_some(item));
        digest.has_errors |= notes.has_errors();
        digest.copies.extend(notes.copies.iter().cloned());
        digest.events.extend(&notes.events);
    }
    digest
}

/// Checks the items of a batch, and gives those whose notes have findings.
pub(crate) fn flawed_items<'db>(db: &'db dyn Db, batch: Batch<'db>) -> &'db [Item] {
    &batch_digest(db, batch).flawed
}

/// Every copy of a generic phrase that the story needs, in order of first use.
#[salsa::tracked(returns(deref))]
pub(crate) fn copies(db: &dyn Db) -> Vec<(Phrase, Specialisation)> {
    let of_items = batches(db).iter().flat_map(|&batch| &batch_digest(db, batch).copies);
    let mut seen = FxHashSet::default();
    let mut copies: Vec<_> = of_items
        .chain(&story_notes(db).copies)
        .filter(|copy| seen.insert(*copy))
        .cloned()
        .collect();
    let mut next = 0;
    while let Some((phrase, kinds)) =
        copies.get(next).filter(|copy| next < COPY_LIMIT && !is_runaway(copy)).cloned()
    {
        copies.extend(
            phrase_body(db, phrase, Some(kinds))
                .notes
                .copies
                .iter()
                .filter(|copy| seen.insert(*copy))
                .cloned(),
        );
        next += 1;
    }
    copies
}

fn is_runaway((_, copy): &(Phrase, Specialisation)) -> bool {
    fn depth(kind: &Kind) -> usize {
        kind.terms().iter().map(|term| depth(term) + 1).max().unwrap_or_default()
    }
    copy.parameters.iter().any(|kind| depth(kind) > KIND_DEPTH_LIMIT)
}

/// What is noticed in generic phrases, which are read only for the kinds that they are used with.
#[salsa::tracked]
pub(crate) fn copy_notes(db: &dyn Db) -> Notes {
    let mut notes = Notes::default();
    for (index, copy @ (phrase, kinds)) in copies(db).iter().enumerate() {
        if index == COPY_LIMIT || is_runaway(copy) {
            let problem =
                BodyProblem::CopiesWithoutEnd { limit: COPY_LIMIT, depth: KIND_DEPTH_LIMIT };
            notes
                .findings
                .push(Finding::new(Anchor::Head(Item::Phrase(*phrase)).whole(), problem.message()));
            break;
        }
        notes.absorb(db, &phrase_body(db, *phrase, Some(kinds.clone())).notes);
    }
    notes
}

/// The events that nothing gives a time. None is reported while a faulty body might have done so.
#[salsa::tracked(returns(deref))]
pub(crate) fn event_findings(db: &dyn Db) -> Vec<Finding<BodyProblem>> {
    let digests = || batches(db).iter().map(|&batch| batch_digest(db, batch));
    let mut events = named_rules(db).events().peekable();
    if !knows_all_names(db) || events.peek().is_none() || digests().any(|digest| digest.has_errors)
    {
        return Vec::new();
    }
    let used: FxHashSet<&Rule> =
        digests().flat_map(|digest| &digest.events).chain(&copy_notes(db).events).collect();
    let unused = events
        .filter(|(_, rule)| !used.contains(rule) && trigger(db, *rule) == Some(&Trigger::Event));
    let finding = |(name, rule): (&Name, Rule)| {
        Finding::new(
            Anchor::Head(Item::Rule(rule)).whole(),
            BodyProblem::EventUnused { name: name.to_string() },
        )
    };
    unused.map(finding).collect()
}

/// The kinds for which a generic phrase is copied.
pub(crate) fn copies_of(db: &dyn Db, phrase: Phrase) -> impl Iterator<Item = &Specialisation> {
    copies(db).iter().filter(move |(own, _)| *own == phrase).map(|(_, kinds)| kinds)
}

/// The body of a `To` phrase: of its first copy, if it is generic.
pub(crate) fn any_copy(db: &dyn Db, phrase: Phrase) -> &Checked<Vec<Step>> {
    let is_generic =
        signature(db, phrase).is_some_and(|header| header.is_generic(crate::model::kinds(db)));
    let copy = is_generic.then(|| copies_of(db, phrase).next()).flatten();
    phrase_body(db, phrase, copy.cloned())
}
