//! What sentences say about things, put aside until everything has been made.

use std::sync::Arc;

use super::space::Whereabouts;
use crate::model::assertions::detached::Detached;
use crate::model::assertions::mistake::{Attempt, fail};
use crate::model::assertions::parse::sentence::Special;
use crate::model::assertions::parse::term::Term;
use crate::model::assertions::steps::Stride;
use crate::model::assertions::{Builder, SentenceProblem};
use crate::model::nouns::Quality;
use crate::model::world::{
    InstanceId, PropertyId, RelationId, RulebookId, Subject, TableDefinition, Value, VariableId,
    VariableScope,
};
use crate::syntax::{Word, Words};

#[derive(Hash)]
pub(crate) enum Claim<'w> {
    Qualify(Subject, Quality),
    Assign(Subject, PropertyId, Term<'w>),
    /// The name of a property, and then its value: `carrying capacity 3`.
    Setting(Subject, &'w [Word]),
    /// The instance has the value in the property that is called after the value's kind.
    Equate(InstanceId, Value, [&'w [Word]; 2]),
    /// A text that stands alone.
    Appearance(Subject, &'w [Word]),
    Initialise(VariableId, Term<'w>),
    /// A map connection that is not `one_way` suggests a way back.
    Relate {
        relation: RelationId,
        terms: Box<[Term<'w>; 2]>,
        one_way: bool,
    },
    Connect {
        from: InstanceId,
        direction: InstanceId,
        to: InstanceId,
    },
    Locate(InstanceId, Whereabouts),
    /// What a rulebook `has`, if that is not a variable.
    Outcomes(RulebookId, &'w [Word]),
    /// The kind and the name of a variable of a rulebook, activity or action.
    Share(VariableScope, [&'w [Word]; 2]),
    /// The cells of a table that defines things.
    Tabulate(Arc<TableDefinition>),
    Title(&'w [Word]),
    Special(Special<'w>),
}

impl Claim<'_> {
    /// The instances that it is about.
    fn instances(&self) -> Vec<InstanceId> {
        match self {
            Claim::Qualify(Subject::Instance(instance), _)
            | Claim::Assign(Subject::Instance(instance), ..)
            | Claim::Setting(Subject::Instance(instance), _)
            | Claim::Appearance(Subject::Instance(instance), _)
            | Claim::Equate(instance, ..)
            | Claim::Locate(instance, _) => vec![*instance],
            Claim::Relate { terms, .. } => Term::instances_in(&[&terms[0], &terms[1]]),
            Claim::Connect { from, to, .. } => vec![*from, *to],
            _ => Vec::new(),
        }
    }
}

impl Builder<'_> {
    /// Puts a claim aside, or settles it if the time for that has come.
    pub(crate) fn claim(&mut self, claim: Claim) -> Attempt {
        if self.is_prompt {
            return self.settle(&claim).map_err(|mistake| self.excuse(mistake, claim.instances()));
        }
        self.settlement.claims.push((self.now, Detached::of(&claim, &self.sentence)));
        Ok(())
    }

    /// Does some work with its claims settled as they are made.
    pub(crate) fn at_once(&mut self, work: impl FnOnce(&mut Self) -> Attempt) -> Attempt {
        let was_prompt = std::mem::replace(&mut self.is_prompt, true);
        let outcome = work(self);
        self.is_prompt = was_prompt;
        outcome
    }

    pub(crate) fn settle_all(&mut self) {
        self.is_prompt = true;
        self.for_each(
            Stride::Middling,
            |this| &this.settlement.claims,
            |this, (context, claim)| {
                this.attempt(context, |this| this.claim(claim.attached()));
                this.assemble();
            },
        );
    }

    fn settle(&mut self, claim: &Claim) -> Attempt {
        match *claim {
            Claim::Qualify(subject, quality) => self.qualify(subject, quality),
            Claim::Assign(subject, property, ref value) => {
                self.set_property(subject, property, value)
            }
            Claim::Setting(subject, words) => self.apply_setting(subject, words),
            Claim::Equate(instance, ref value, [left, right]) => {
                let kind = self.model.kind_of(value).head();
                match self.model.kind_details(kind).namesake {
                    Some(property) => {
                        self.state(Subject::Instance(instance), property, value.clone())
                    }
                    None => fail(SentenceProblem::Unequatable {
                        left: left.spelled(),
                        right: right.spelled(),
                    }),
                }
            }
            Claim::Appearance(subject, words) => self.note_appearance(subject, words),
            Claim::Initialise(variable, ref value) => self.initialise(variable, value),
            Claim::Relate { relation, ref terms, one_way } => {
                self.make_true(relation, terms, one_way)
            }
            Claim::Connect { from, direction, to } => {
                self.connect(from, direction, Some(to), false)
            }
            Claim::Locate(object, whereabouts) => self.put(object, whereabouts),
            Claim::Outcomes(rulebook, words) => self.declare_outcomes(rulebook, words),
            Claim::Share(scope, [kind, name]) => self.declare_shared_variable(scope, kind, name),
            Claim::Tabulate(ref definition) => {
                self.assign_cells(definition);
                Ok(())
            }
            Claim::Title(words) => self.set_title(words),
            Claim::Special(special) => self.settle_special(special),
        }
    }
}
