//! Every phrase of a story, in order of precedence and indexed by a word of each.

use super::family::{Family, gathered};
use super::generated::{Generated, scene_phrases, unit_phrases};
use super::header::{self, Mistake};
use super::order::{Shape, is_within};
use super::tokens::TokenReader;
use super::{Accepts, Element, PhraseProblem, Signature, Usage};
use crate::db::shelf::{ByKey, ByWord, Map, Shelved, Whole, compared, shelved};
use crate::db::{Anchor, Db, Finding, Item, Library, Phrase, Site, Story};
use crate::model::kinds::{Kind, Kinds};
use crate::model::view::vocabulary;
use crate::model::{kinds, model};
use crate::syntax::{PhraseForm, Statement, Word, WordKind, Words};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use std::sync::Arc;

/// A phrase that can be used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Definition {
    pub origin: Origin,
    pub signature: Signature,
    /// Lower is tried first. It changes only with the phrases that have the same wording.
    pub(super) precedence: (Shape, usize),
}

/// Where a phrase's body is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Written(Phrase),
    /// It comes with a unit or a scene.
    Generated(Generated),
    /// It stands for many, and is whichever of them the arguments fit.
    Family(Arc<Family>),
}

impl Definition {
    /// A definition that is not compared with any other.
    pub(crate) fn alone(origin: Origin, signature: Signature) -> Definition {
        Definition { origin, precedence: (Shape::of(&signature), 0), signature }
    }

    fn site(&self) -> Option<Site> {
        let Origin::Written(phrase) = self.origin else { return None };
        Some(Anchor::Head(Item::Phrase(phrase)).whole())
    }

    /// Whether it is one token alone, as only a say phrase can be, and so is tried after all others.
    fn is_bare(&self) -> bool {
        self.signature.pattern == [Element::Token] && self.signature.annotations.only_in.is_none()
    }

    /// The words of which every use has one. The longest are likely the rarest.
    fn keys(&self) -> Vec<SmolStr> {
        let required = self.signature.pattern.iter().filter_map(|element| match element {
            Element::Word { choices, is_optional: false } => Some(choices),
            _ => None,
        });
        let longest = required.max_by_key(|choices| choices.iter().map(|it| it.word.len()).min());
        let mut keys: Vec<_> =
            longest.into_iter().flatten().map(|choice| choice.word.clone()).collect();
        keys.dedup();
        if keys.is_empty() { vec![SmolStr::default()] } else { keys }
    }
}

/// The content of a body that is one `(- … -)`.
#[salsa::tracked(returns(as_ref))]
pub(crate) fn inline_code(db: &dyn Db, phrase: Phrase) -> Option<SmolStr> {
    let Statement::Do(words) = phrase.body(db).first()? else { return None };
    words.first().filter(|word| word.kind == WordKind::Inform6).map(|word| word.spelling().clone())
}

#[salsa::tracked]
fn read_header(db: &dyn Db, phrase: Phrase) -> Result<Signature, Mistake> {
    header::read(phrase.header(db), &TokenReader { db, kinds: kinds(db), phrase })
}

/// The header of a `To` phrase, unless it has a mistake.
pub(crate) fn signature(db: &dyn Db, phrase: Phrase) -> Option<&Signature> {
    read_header(db, phrase).as_ref().ok()
}

/// The `To` phrases of the story, in reading order.
#[salsa::tracked(returns(deref))]
pub(crate) fn phrases(db: &dyn Db) -> Vec<Phrase> {
    let phrase = |item: &Item| match item {
        Item::Phrase(phrase) if phrase.form(db) == PhraseForm::To => Some(*phrase),
        _ => None,
    };
    Story::get(db).items(db).iter().filter_map(phrase).collect()
}

#[salsa::tracked(returns(deref))]
fn generated_phrases(db: &dyn Db) -> Vec<(Origin, Signature)> {
    let of_units = unit_phrases(&vocabulary(db).literals, kinds(db));
    let all = of_units.into_iter().chain(scene_phrases(model(db)));
    all.map(|(signature, meaning)| (Origin::Generated(meaning), signature)).collect()
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct PhraseTable {
    by_key: Map<SmolStr, Vec<Arc<Definition>>, ByWord>,
    /// Those such as `To say (V - a vehicle)`, which are filed under no word.
    bare_says: Whole<Vec<Arc<Definition>>, ByKey>,
    by_maths_name: Map<SmolStr, Arc<Definition>>,
    /// The definitions that each stand for a [`Family`], by its head.
    families: Map<Phrase, Arc<Definition>>,
    conflicts: Whole<Vec<Finding<PhraseProblem>>>,
}

compared!(PhraseTable { by_key, bare_says, by_maths_name, families, conflicts });

impl Shelved for PhraseTable {
    fn query(db: &dyn Db) -> &Arc<Self> {
        ordered_phrases(db)
    }
}

pub(super) fn phrase_table(db: &dyn Db) -> &PhraseTable {
    shelved(db)
}

impl PhraseTable {
    /// The phrases filed under one word. A body that asks is checked again only if they change.
    pub(super) fn filed_under(&self, word: &str) -> &[Arc<Definition>] {
        self.by_key.get(word).map_or(&[], Vec::as_slice)
    }

    pub(super) fn bare_says(&self) -> &[Arc<Definition>] {
        &self.bare_says
    }
}

#[salsa::tracked]
fn ordered_phrases(db: &dyn Db) -> Arc<PhraseTable> {
    let generated =
        generated_phrases(db).iter().map(|(origin, signature)| (origin.clone(), signature));
    let written =
        phrases(db).iter().filter_map(|&it| Some((Origin::Written(it), signature(db, it)?)));
    let mut table = PhraseTable::default();
    let mut groups: Vec<Vec<Definition>> = Vec::new();
    let mut group_of_shape = FxHashMap::default();
    for (origin, signature) in generated.chain(written) {
        let shape = Shape::of(signature);
        let group = *group_of_shape.entry(shape.clone()).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        let definition =
            Definition { origin, signature: signature.clone(), precedence: (shape, 0) };
        table.conflicts.extend(insert(kinds(db), &mut groups[group], definition));
    }
    distinguish_capitals(&mut groups);
    let placed = |(place, mut definition): (usize, Definition)| {
        definition.precedence.1 = place;
        Arc::new(definition)
    };
    let groups =
        groups.into_iter().map(|group| group.into_iter().enumerate().map(placed).collect());
    for definition in groups.flat_map(|group| gathered(db, group)) {
        if let Origin::Family(family) = &definition.origin {
            table.families.insert(family.head, definition.clone());
        }
        if definition.is_bare() {
            table.bare_says.push(definition.clone());
        } else {
            for key in definition.keys() {
                table.by_key.entry(key).or_default().push(definition.clone());
            }
        }
        if let Some(maths) = &definition.signature.maths_name {
            table.by_maths_name.insert(maths.name.clone(), definition.clone());
        }
    }
    table.into()
}

/// Puts a phrase before the first that it is at least as specific as, so that a later definition
/// overrides an earlier one.
fn insert(
    kinds: &Kinds,
    group: &mut Vec<Definition>,
    new: Definition,
) -> Option<Finding<PhraseProblem>> {
    let own = &new.signature;
    let place = group.iter().position(|old| is_within(kinds, own, &old.signature));
    let conflicts = |old: &&Definition| {
        let other = &old.signature;
        (own.usage != other.usage || (own.result != other.result && kinds.is_definite(&own.result)))
            && (is_within(kinds, own, other) || is_within(kinds, other, own))
    };
    let rival = group[..place.map_or(group.len(), |place| place + 1)].iter().find(conflicts);
    let finding = rival.zip(new.site()).map(|(rival, site)| {
        let [result, earlier] = [own, &rival.signature].map(|it| kinds.a_name(&it.result));
        let problem = PhraseProblem::ConflictingResults { result, earlier };
        Finding { related: rival.site(), ..Finding::new(site, problem) }
    });
    group.insert(place.unwrap_or(group.len()), new);
    finding
}

/// Once some say phrase begins with `The`, those that begin with `the` are not used by `[The …]`.
fn distinguish_capitals(groups: &mut [Vec<Definition>]) {
    let says = groups.iter_mut().flatten().filter(|it| it.signature.usage == Usage::Say);
    let first_words =
        says.filter_map(|definition| match definition.signature.pattern.first_mut() {
            Some(Element::Word { choices, .. }) => Some(choices),
            _ => None,
        });
    let (capitalised, plain): (Vec<_>, Vec<_>) =
        first_words.flatten().partition(|it| it.capital == Some(true));
    let capitalised: FxHashSet<_> = capitalised.into_iter().map(|choice| &choice.word).collect();
    for choice in plain.into_iter().filter(|choice| capitalised.contains(&choice.word)) {
        choice.capital = Some(false);
    }
}

/// The family that this phrase is the head of, and the header that takes all that its members might.
pub(crate) fn family_headed_by(db: &dyn Db, phrase: Phrase) -> Option<(&Family, &Signature)> {
    match &**phrase_table(db).families.get(&phrase)? {
        Definition { origin: Origin::Family(family), signature, .. } => Some((family, signature)),
        _ => None,
    }
}

/// The phrase that an equation means by a name such as `sin`.
pub(crate) fn maths_function<'db>(db: &'db dyn Db, name: &str) -> Option<&'db Definition> {
    phrase_table(db).by_maths_name.get(name).map(|definition| &**definition)
}

fn beginnings(db: &dyn Db) -> impl Iterator<Item = Phrase> {
    let begins =
        |signature: &Signature| signature.usage == Usage::Statement && signature.is_worded("begin");
    phrases(db).iter().copied().filter(move |&phrase| signature(db, phrase).is_some_and(begins))
}

/// `To begin`, where a Basic Inform program starts.
#[salsa::tracked(returns(copy))]
pub(crate) fn beginning(db: &dyn Db) -> Option<Phrase> {
    beginnings(db).next()
}

/// The `is in` of a header that ends `(X - …) is in (Y - …)`, which already means something.
fn masked_relation<'w>(db: &dyn Db, header: &'w [Word]) -> Option<&'w [Word]> {
    let [wording] = header
        .fit("to decide whether/if ...")
        .or_else(|| Some([header.fit::<2>("to decide what/which ... is ...")?[1]]))?;
    let mut outside = wording.unbracketed();
    let (verb, last) = (outside.nth(1).filter(|_| wording[0].is("("))?, outside.last()?);
    let between = wording[last..].inside("(").map(|_| &wording[verb..last])?;
    let preposition = between.after("is/are not").or_else(|| between.after("is/are"))?;
    let mut known = vocabulary(db).verb_forms.prepositions.opening(preposition);
    known.any(|(_, rest)| rest.is_empty()).then_some(between)
}

/// What is wrong with a header that could be read, given its body and whose it is.
fn misuse(db: &dyn Db, phrase: Phrase, signature: &Signature) -> Option<PhraseProblem> {
    if let Some(relation) = masked_relation(db, phrase.header(db)) {
        return Some(PhraseProblem::MasksRelation { words: relation.spelled() });
    }
    if let Some(code) = inline_code(db, phrase) {
        // An equation's function is the one that the code calls.
        let is_function = signature.maths_name.is_some() && code.contains(char::is_alphabetic);
        return (signature.name.is_some() && !is_function).then_some(PhraseProblem::NamedInline);
    }
    let takes_value = |accepts: &Accepts| {
        matches!(
            accepts,
            Accepts::Value
                | Accepts::CopiedArray
                | Accepts::Described(_)
                | Accepts::Exactly(_)
                | Accepts::KindName
        )
    };
    if let Some(token) = signature.tokens.iter().find(|token| !takes_value(&token.accepts)) {
        let name = token.name.spelled();
        return Some(PhraseProblem::TokenNeedsInline { name });
    }
    match signature.usage {
        Usage::Value if signature.result == Kind::TRUTH_STATE => {
            Some(PhraseProblem::DecidesTruthState)
        }
        Usage::Statement if phrase.header(db).get(1)?.is("now") => {
            Some(PhraseProblem::NowRedefined)
        }
        _ => None,
    }
}

/// Every mistake in the headers of phrases.
#[salsa::tracked(returns(deref))]
pub(crate) fn findings(db: &dyn Db) -> Vec<Finding<PhraseProblem>> {
    let head = |phrase| Anchor::Head(Item::Phrase(phrase));
    let library = Story::get(db).library(db);
    if library == Library::Absent {
        return Vec::new();
    }
    let mut findings: Vec<_> =
        phrases(db).iter().filter_map(|&it| header_finding(db, it)).collect();
    findings.extend_from_slice(&phrase_table(db).conflicts);
    if library == Library::Basic {
        let extra = beginnings(db).skip(1);
        findings.extend(
            extra.map(|phrase| Finding::new(head(phrase).whole(), PhraseProblem::BeginsTwice)),
        );
    }
    findings
}

fn header_finding(db: &dyn Db, phrase: Phrase) -> Option<Finding<PhraseProblem>> {
    let anchor = Anchor::Head(Item::Phrase(phrase));
    match read_header(db, phrase) {
        Ok(signature) => misuse(db, phrase, signature).map(|it| Finding::new(anchor.whole(), it)),
        Err((words, problem)) => {
            Some(Finding::new(Site { anchor, words: *words }, problem.clone()))
        }
    }
}

/// Those of [`findings`] that an edit to this phrase could change.
pub(crate) fn findings_near(db: &dyn Db, phrase: Phrase) -> Vec<Finding<PhraseProblem>> {
    let own = (phrase.form(db) == PhraseForm::To).then(|| header_finding(db, phrase)).flatten();
    own.into_iter().chain(phrase_table(db).conflicts.iter().cloned()).collect()
}
