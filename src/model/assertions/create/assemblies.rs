//! Nameless things, and the sentences that make some for each of a kind: `A nose is part of every
//! person`.

use crate::db::journal::{Held, Lists, Table, kept};
use crate::model::assertions::detached::Detached;
use crate::model::assertions::mistake::{Attempt, Locate, fail, require};
use crate::model::assertions::parse::description::Description;
use crate::model::assertions::parse::sentence::Mood;
use crate::model::assertions::parse::term::{Form, Term};
use crate::model::assertions::{Builder, Context, RelationProblem, SentenceProblem};
use crate::model::kinds::KindId;
use crate::model::world::{BuiltIn, InstanceId, Predicate, Subject, Value};
use crate::syntax::{self, Word, Words};

const MAX_DUPLICATES: u32 = 100;
/// How many times one made thing can call for another, before that is taken to be endless.
const MAX_GENERATIONS: u32 = 500;

/// The instance that a generalisation is being applied to.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Assembling {
    owner: InstanceId,
    generation: u32,
}

/// A sentence with `every` in it, to be read again for each instance.
#[derive(Clone, Hash)]
struct Generalisation {
    context: Context,
    /// The side that has `every` in it, and the other.
    sides: Detached<[Term<'static>; 2]>,
}

/// A generalisation whose context says which instance it is to be applied to.
#[derive(Clone, Hash)]
pub(in crate::model::assertions) struct Due(Generalisation);

#[derive(Default)]
pub(crate) struct Assemblies {
    generalisations: Lists<KindId, Generalisation>,
    /// How many of a kind's generalisations each instance has been given.
    applied: Table<(InstanceId, KindId), usize>,
    /// The kinds that have an instance. For any other, a sentence need not depend on every earlier one.
    peopled: Table<KindId, ()>,
    /// How many values have been given a number to tell them apart.
    numbered: Held<u32>,
}

kept!(Assemblies { generalisations, applied, peopled, numbered });

/// The kind in `every door`, or in `part of every door`.
fn every_in(term: &Term) -> Option<KindId> {
    match &term.form {
        Form::Every(kind) => Some(*kind),
        Form::Related(_, object) => every_in(object),
        _ => None,
    }
}

/// Puts an instance where `every` is.
fn fill(term: &mut Term, instance: InstanceId) {
    match &mut term.form {
        Form::Related(_, object) => fill(object, instance),
        form => *form = Form::Value(Value::Instance(instance)),
    }
}

impl Builder<'_> {
    /// Takes the sentence for a generalisation, if it is one.
    pub(super) fn generalise<'w>(&mut self, left: &Term<'w>, right: &Term<'w>) -> Attempt<bool> {
        let is_described =
            |term: &Term| matches!(&term.head().form, Form::Described(it) if it.kind.is_some());
        let sides = match (&left.form, &right.form) {
            (Form::Every(_), Form::Related(..) | Form::Here) => [left.clone(), right.clone()],
            (Form::Related(..), _) if every_in(left).is_some() && is_described(right) => {
                [left.clone(), right.clone()]
            }
            (_, Form::Related(..)) if every_in(right).is_some() && is_described(left) => {
                [right.clone(), left.clone()]
            }
            // `A person always carries a coin`.
            (Form::Described(description), Form::Related(predicate, _))
                if self.now.mood == Mood::Always
                    && !self.is_setter(predicate.relation)
                    && let Some(kind) = description.bare_kind() =>
            {
                [Term { words: left.words, form: Form::Every(kind.head()) }, right.clone()]
            }
            _ => return Ok(false),
        };
        let Some(kind) = every_in(&sides[0]) else { return Ok(false) };
        require(!self.now.mood.is_negative(), || RelationProblem::Negated)?;
        self.check_generalisation(kind, &sides[1])?;
        let context = Context { mood: Mood::Plain, ..self.now };
        let sides = Detached::of(&sides, &self.sentence);
        self.creation.assemblies.generalisations.add(kind, Generalisation { context, sides });
        if self.is_peopled(kind) {
            let instances: Vec<_> = self.model.instances_of(kind).map(|it| it.id).collect();
            instances.into_iter().for_each(|instance| self.generalise_to(instance));
        }
        Ok(true)
    }

    pub(super) fn is_peopled(&self, kind: KindId) -> bool {
        self.creation.assemblies.peopled.contains_key(&kind)
    }

    pub(super) fn note_peopled(&mut self, kind: KindId) {
        let peopled = &mut self.creation.assemblies.peopled;
        for kind in self.model.kinds.ancestry(kind) {
            if peopled.contains_key(&kind) {
                break;
            }
            peopled.insert(kind, ());
        }
    }

    fn check_generalisation(&self, kind: KindId, made: &Term) -> Attempt {
        let kinds = &self.model.kinds;
        let name = || kinds.name(&kind.into());
        let is_countable = kinds.is_within(kind, KindId::OBJECT)
            || kinds.is_enumeration(&kind.into())
            || kinds.is_undecided(kind);
        require(is_countable, || SentenceProblem::EveryOfEndlessKind { kind: name() })?;
        require(every_in(made).is_none(), || SentenceProblem::MisplacedEvery.at(made.words))?;
        let regresses = made.any(
            &mut |term| matches!(&term.form, Form::Described(it) if it.kind == Some(kind.into())),
        );
        require(!regresses, || SentenceProblem::EndlessAssembly { kind: name() })
    }

    /// Notes the generalisations that an instance has come under, now that its kind has changed.
    pub(super) fn generalise_to(&mut self, instance: InstanceId) {
        let own_kind = self.model.instances[instance].kind;
        self.note_peopled(own_kind);
        let is_general = |kind| self.creation.assemblies.generalisations.get(&kind).len() > 0;
        if !self.model.kinds.ancestry(own_kind).any(is_general) {
            return;
        }
        let is_excused = self.is_understudy(instance);
        let generation = self.now.assembling.map_or(0, |assembling| assembling.generation + 1);
        let assembling = Some(Assembling { owner: instance, generation });
        let Assemblies { generalisations, applied, .. } = &mut self.creation.assemblies;
        for kind in self.model.kinds.ancestry(own_kind) {
            let all = generalisations.get(&kind);
            if all.len() == 0 {
                continue;
            }
            let done = applied.insert((instance, kind), all.len()).unwrap_or(0);
            for Generalisation { context, sides } in all.skip(done).filter(|_| !is_excused) {
                let context = Context { assembling, vantage: self.now.vantage, ..*context };
                self.due.push(Due(Generalisation { context, sides: sides.clone() }));
            }
        }
    }

    /// When the source names the player, that person and `yourself` get one set of parts between
    /// them, which goes to whichever has the narrower kind. This tells the other.
    fn is_understudy(&self, instance: InstanceId) -> bool {
        let (Some(yourself), Some(player)) = (self.model.notables.yourself, self.chosen_player())
        else {
            return false;
        };
        let [own, other] = [player, yourself].map(|it| self.model.instances[it].kind);
        let is_narrower = own != other && self.model.kinds.is_within(own, other);
        player != yourself && instance == if is_narrower { yourself } else { player }
    }

    /// Applies the generalisations that are due, and before the next, any that each one calls for.
    pub(crate) fn assemble(&mut self) {
        let mut waiting = Vec::new();
        loop {
            waiting.extend(self.due.drain(..).rev());
            let Some(Due(Generalisation { context, sides })) = waiting.pop() else { return };
            let Some(Assembling { owner, generation }) = context.assembling else { continue };
            if self.mistakes.is_faulty(context.anchor) {
                continue;
            }
            self.sentence = sides.words().clone();
            let [mut left, mut right] = sides.attached();
            fill(&mut left, owner);
            self.attempt(context, |this| {
                let kind = || this.model.kinds.name(&this.model.instances[owner].kind.into());
                require(generation < MAX_GENERATIONS, || SentenceProblem::EndlessAssembly {
                    kind: kind(),
                })?;
                this.predicate(&mut left, &mut right)
            });
        }
    }

    /// Replaces a description by as many new things as it calls for. `predicate` is how they
    /// stand to the other side of the sentence.
    pub(crate) fn instantiate(&mut self, term: &mut Term, predicate: Option<Predicate>) -> Attempt {
        let words = term.words;
        let Form::Described(description @ Description { kind: Some(kind), .. }) = &term.form else {
            return Ok(());
        };
        require(!self.now.mood.is_negative(), || SentenceProblem::NegativeCreation.at(words))?;
        self.adopt_usual_plural(words, kind.head());
        let (count, kinds) = (description.count.unwrap_or(1), &mut self.model.kinds);
        require(count > 0, || SentenceProblem::NoneMade.at(words))?;
        if count > MAX_DUPLICATES {
            return fail(SentenceProblem::TooManyDuplicates { limit: MAX_DUPLICATES }.at(words));
        }
        let is_object = kinds.is_object(kind);
        if !is_object && (kinds.is_protocol(kind) || !kinds.make_enumeration(kind.head())) {
            return fail(SentenceProblem::CannotBeMade { words: words.spelled() }.at(words));
        }
        let is_part = predicate
            .is_some_and(|it| Some(it.relation) == self.model.built_in(BuiltIn::Incorporation));
        let is_named = count == 1 && (is_part || !is_object || !description.calling.is_empty());
        let owner = self.now.assembling.filter(|_| is_named).map(|assembling| assembling.owner);
        let mut made = Vec::new();
        for _ in 0..count {
            let instance = self.new_nameless(kind.head(), owner, description.calling)?;
            self.describe(Subject::Instance(instance), words, description)?;
            made.push(Term::of_instance(words, instance));
        }
        term.form = if count == 1 { made.remove(0).form } else { Form::List(made) };
        Ok(())
    }

    /// Makes one instance that the source does not name, and names it after its owner if it can.
    fn new_nameless(
        &mut self,
        kind: KindId,
        owner: Option<InstanceId>,
        calling: &[Word],
    ) -> Attempt<InstanceId> {
        let kind_name = syntax::words(&self.model.kinds[kind].name);
        let owner =
            owner.filter(|&it| !calling.is_empty() || !self.model.instances[it].name.is_empty());
        let mut name = owner.map_or_else(Vec::new, |owner| match calling {
            [] => self.name_after(owner, &[&[Word::plain("its")], &*kind_name].concat()),
            _ => self.name_after(owner, calling),
        });
        let is_object = self.model.kinds.is_within(kind, KindId::OBJECT);
        if !is_object && (name.is_empty() || self.model.value_named(&name).is_some()) {
            *self.creation.assemblies.numbered += 1;
            name = if name.is_empty() { kind_name.to_vec() } else { name };
            name.push(Word::plain(&self.creation.assemblies.numbered.to_string()));
        }
        let instance = self.new_instance(&name, kind)?;
        self.model.instances[instance].site = Some(self.site());
        if let Some(owner) = owner.filter(|_| is_object) {
            self.model.namesakes.insert(instance, (owner, kind));
            self.share_articles(owner, instance, name.first().is_some_and(|word| word.is("your")));
        }
        Ok(instance)
    }

    /// `pattern`, with the owner's name for `it` and its possessive for `its`.
    fn name_after(&self, owner: InstanceId, pattern: &[Word]) -> Vec<Word> {
        let is_player = [self.model.notables.yourself, self.chosen_player()].contains(&Some(owner));
        let owner = &self.model.instances[owner].name;
        let mut name = Vec::new();
        for word in pattern {
            match (word.folded().as_str(), owner.split_last()) {
                ("its" | "his" | "her" | "their", _) if is_player => name.push(Word::plain("your")),
                ("its" | "his" | "her" | "their", Some((last, others))) => {
                    name.extend_from_slice(others);
                    name.push(Word::plain(&format!("{last}'s")));
                }
                ("its" | "his" | "her" | "their", None) => {}
                ("it" | "he" | "she" | "they" | "him" | "them", _) => name.extend_from_slice(owner),
                _ => name.push(word.clone()),
            }
        }
        name
    }
}
