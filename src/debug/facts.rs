//! The values that a condition is about, as they were when it was tested.

use rustc_hash::FxHashMap;

use super::Inspector;
use super::prober::Prober;
use crate::bodies::tree::{Argument, Bound, Condition, Expr, Node, Proposition};
use crate::bodies::{Asked, Checked};
use crate::inter::{Landmark, Local};
use crate::model::kinds::Kind;
use crate::model::world::{AdjectiveMeaning, PropertyId, RelationForm, Subject};
use crate::play::Machine;
use crate::syntax::Words;

/// What was so at some moment: `the tally` and `2`, or `the lamp` and `unlit`.
pub(super) type Facts = Vec<(String, String)>;

/// Collects facts, at the moment that a condition or part of a heading is about to be tested.
pub(super) struct Inquest<'a, T> {
    pub prober: Prober<'a>,
    pub body: &'a Checked<T>,
    pub locals: Vec<(Local, u32)>,
    pub bound: FxHashMap<Bound, (Kind, u32)>,
    pub facts: Facts,
}

impl Inspector {
    /// For a story that has stopped at a landmark in `body`.
    pub(super) fn inquest<'a, T>(
        &'a self,
        machine: &'a Machine,
        landmark: Landmark,
        body: &'a Checked<T>,
    ) -> Inquest<'a, T> {
        let locals = self.frame_at(machine, landmark).map_or(Vec::new(), |frame| frame.locals);
        let (bound, facts) = Default::default();
        Inquest { prober: Prober::new(self, machine), body, locals, bound, facts }
    }
}

impl<T> Inquest<'_, T> {
    pub(super) fn into_facts_of(mut self, condition: &Condition) -> Facts {
        self.condition(condition);
        self.facts
    }

    /// Notes it if an object is not.
    pub(super) fn is_of_kind(&mut self, object: u32, kind: &Kind) -> bool {
        let (inspector, model) = (self.prober.inspector, self.prober.inspector.model());
        let id = inspector.atlas.objects.get(&object).filter(|_| model.kinds.is_object(kind));
        let Some(&id) = id.filter(|&&id| !model.is_a(id, kind.head())) else { return true };
        self.note(inspector.instance_name(id), format!("not {}", model.kinds.a_name(kind)));
        false
    }

    fn note(&mut self, subject: String, value: String) {
        let fact = (subject, value);
        self.facts.extend((fact.0 != fact.1 && !self.facts.contains(&fact)).then_some(fact));
    }

    pub(super) fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Not(inner) | Condition::Past { condition: inner, .. } => {
                self.condition(inner)
            }
            Condition::And(both) | Condition::Or(both) => {
                both.iter().for_each(|it| self.condition(it))
            }
            Condition::Holds(proposition) => self.proposition(proposition),
            Condition::Phrase(calls) => calls.choices[0]
                .arguments
                .iter()
                .filter_map(Argument::value)
                .for_each(|it| _ = self.term(it)),
            Condition::Action(_) => {
                let deed = self.prober.deed();
                deed.into_iter().for_each(|deed| self.note("the action".into(), deed.description));
            }
            Condition::PastAction(_) | Condition::Option(_) => {}
        }
    }

    pub(super) fn proposition(&mut self, whole: &Proposition) {
        whole.walk(&mut |part| _ = self.part(part));
    }

    fn part(&mut self, part: &Proposition) -> Option<()> {
        let model = self.prober.inspector.model();
        match part {
            Proposition::Let(variable, value, _) => {
                let value = self.term(value)?;
                self.bound.insert(*variable, value);
            }
            Proposition::OfKind(value, kind) => {
                let (_, word) = self.term(value)?;
                self.is_of_kind(word, kind);
            }
            Proposition::Adjective(value, adjective) => {
                let owner = self.term(value)?;
                for meaning in &model.adjectives[*adjective].meanings {
                    match meaning {
                        AdjectiveMeaning::EitherOr(id) | AdjectiveMeaning::Holds(id, _) => {
                            self.property(&owner, *id);
                        }
                        // Most that are defined for things, such as `carried`, are about places.
                        AdjectiveMeaning::Defined(_) if model.kinds.is_object(&owner.0) => {
                            self.whereabouts(owner.1)
                        }
                        AdjectiveMeaning::Defined(_) => {}
                    }
                }
            }
            Proposition::Related(relation, terms) => {
                let [left, right] = terms.each_ref().map(|term| self.term(term));
                match model.relations[*relation].form {
                    RelationForm::BuiltIn(_) => {
                        self.whereabouts(right.filter(|(kind, _)| model.kinds.is_object(kind))?.1)
                    }
                    RelationForm::Setting(id) | RelationForm::Comparison(id, _) => {
                        _ = self.property(&left?, id)
                    }
                    _ => {}
                }
            }
            Proposition::Nowhere(thing) => {
                let (_, word) = self.term(thing)?;
                self.whereabouts(word);
            }
            _ => part.terms().iter().for_each(|term| _ = self.term(term)),
        }
        Some(())
    }

    /// A value as what a fact is about.
    fn subject(&mut self, kind: &Kind, word: u32) -> String {
        let is_object = self.prober.inspector.model().kinds.is_object(kind);
        match is_object && self.prober.global(self.prober.abi.player) == Some(word) {
            true => "the player".into(),
            false => self.prober.show(kind, word).text,
        }
    }

    pub(super) fn whereabouts(&mut self, object: u32) {
        if let Some(place) = self.prober.whereabouts(object) {
            let name = self.subject(&Kind::OBJECT, object);
            self.note(name, place);
        }
    }

    fn property(&mut self, (kind, owner): &(Kind, u32), id: PropertyId) -> Option<(Kind, u32)> {
        let (inspector, model) = (self.prober.inspector, self.prober.inspector.model());
        let (property, name) = (&model.properties[id], self.subject(kind, *owner));
        let object = inspector.atlas.objects.get(owner).filter(|_| model.kinds.is_object(kind));
        if object.is_some_and(|&it| !model.provides(Subject::Instance(it), model.recorded_as(id).0))
        {
            self.note(name, format!("without the property {}", property.name.spelled()));
            return None;
        }
        let word = self.prober.property(kind, *owner, id)?;
        if property.is_either_or() {
            self.note(name, inspector.state_name(id, word != 0));
        } else {
            let shown = self.prober.show(&property.kind(), word).text;
            self.note(format!("the {} of {name}", inspector.property_name(id)), shown);
        }
        Some((property.kind(), word))
    }

    /// The value of a term, which is noted unless it is plain from how it is written.
    pub(super) fn term(&mut self, term: &Expr) -> Option<(Kind, u32)> {
        let (inspector, model) = (self.prober.inspector, self.prober.inspector.model());
        let name = match &term.node {
            Node::Bound(variable) => return self.bound.get(variable).cloned(),
            Node::Property(property, owner) => {
                let owner = self.term(owner)?;
                return self.property(&owner, *property);
            }
            Node::Variable(id) if Some(*id) == model.notables.player => None,
            Node::Variable(id) => Some(format!("the {}", model.variables[*id].name.spelled())),
            Node::Local(id) => Some(format!("the {}", self.body.locals[*id].name.spelled())),
            Node::Call(calls) => Some(inspector.source(calls.site)),
            Node::Constant(_) | Node::Itself => None,
            _ => return None,
        };
        let word =
            self.prober.work_out(self.body, &Asked::Value(term.clone()), &self.locals).ok()?;
        if let Some(name) = name {
            let shown = self.prober.show(&term.kind, word).text;
            self.note(name, shown);
        }
        Some((term.kind.clone(), word))
    }
}
