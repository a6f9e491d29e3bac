//! The values that a condition is about, as they were when it was tested.

use rustc_hash::FxHashMap;

use super::Inspector;
use super::prober::Prober;
use crate::bodies::tree::{Bound, Expr, Node, Proposition};
use crate::bodies::{Asked, Checked, excerpt_condition};
use crate::inter::{Landmark, Local};
use crate::model::kinds::Kind;
use crate::model::world::{AdjectiveMeaning, Excerpt, PropertyId, RelationForm, Subject};
use crate::play::{History, Machine};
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
    /// Whether the story had a name or a row by now that is not known here. Only variables and
    /// properties can then be trusted.
    pub is_adrift: bool,
    /// How many of the values that were worked out drew random numbers.
    pub draws: usize,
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
        let (prober, (bound, facts)) = (Prober::new(self, machine), Default::default());
        Inquest { prober, body, locals, bound, facts, is_adrift: false, draws: 0 }
    }

    /// What `ask` gives of the moment that the story passed a landmark in `body`, and the facts that it noted.
    pub(super) fn inquire<T, A>(
        &self,
        history: &mut History,
        (landmark, moment): (Landmark, u64),
        body: &Checked<T>,
        ask: impl FnOnce(&mut Inquest<'_, T>) -> A,
    ) -> (A, Facts) {
        let machine = history.at(moment);
        let mut inquest = self.inquest(&machine, landmark, body);
        (ask(&mut inquest), inquest.facts)
    }

    /// Whether a condition in an assertion held at one test of it, if that can be told, and what it was about.
    pub(super) fn retest_excerpt(
        &self,
        history: &mut History,
        condition: &Excerpt,
        passing: (Landmark, u64),
    ) -> Option<(Option<bool>, Facts)> {
        let body = excerpt_condition(self.db(), condition.clone(), Vec::new(), None).as_ref()?;
        let tree = body.tree.as_ref()?;
        Some(self.inquire(history, passing, body, |inquest| inquest.condition(tree)))
    }
}

impl<T> Inquest<'_, T> {
    /// Notes it if an object is not.
    pub(super) fn is_of_kind(&mut self, object: u32, kind: &Kind) -> bool {
        let (inspector, model) = (self.prober.inspector, self.prober.inspector.model());
        let id = inspector.atlas.objects.get(&object).filter(|_| model.kinds.is_object(kind));
        let Some(&id) = id.filter(|&&id| !model.is_a(id, kind.head())) else { return true };
        self.note(inspector.instance_name(id), format!("not {}", model.kinds.a_name(kind)));
        false
    }

    pub(super) fn work_out(&mut self, asked: &Asked) -> Option<u32> {
        let bound: Vec<_> = self.bound.iter().map(|(&it, &(_, word))| (it, word)).collect();
        let chance = self.prober.chance();
        let word = self.prober.work_out(self.body, asked, &self.locals, &bound).ok();
        self.draws += usize::from(chance != self.prober.chance());
        word
    }

    pub(super) fn note(&mut self, subject: String, value: String) {
        let fact = (subject, value);
        self.facts.extend((fact.0 != fact.1 && !self.facts.contains(&fact)).then_some(fact));
    }

    /// Notes whether a named value has an adjective that no property stands for, as `happening` is for a scene.
    pub(super) fn note_state(&mut self, part: &Proposition, holds: bool) {
        let Proposition::Adjective(owner @ Expr { node: Node::Constant(_), .. }, id) = part else {
            return;
        };
        let model = self.prober.inspector.model();
        let adjective = &model.adjectives[*id];
        let is_defined =
            adjective.meanings.iter().all(|it| matches!(it, AdjectiveMeaning::Defined(_)));
        if is_defined
            && !model.kinds.is_object(&owner.kind)
            && let Some((kind, word)) = self.term(owner)
        {
            let (subject, not) = (self.subject(&kind, word), if holds { "" } else { "not " });
            self.note(subject, format!("{not}{}", adjective.name.spelled()));
        }
    }

    /// Notes what a proposition is about, if it has no others within it.
    pub(super) fn part(&mut self, part: &Proposition) -> Option<()> {
        let model = self.prober.inspector.model();
        match part {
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
            Node::Local(_) | Node::Call(_) if self.is_adrift => return None,
            Node::Local(id) if self.body.locals[*id].name.is_empty() => Some("it".into()),
            Node::Local(id) => Some(format!("the {}", self.body.locals[*id].name.spelled())),
            Node::Call(calls) => Some(inspector.source(calls.site)),
            Node::Constant(_) | Node::Itself => None,
            _ => return None,
        };
        let word = self.work_out(&Asked::Value(term.clone()))?;
        if let Some(name) = name {
            let shown = self.prober.show(&term.kind, word).text;
            self.note(name, shown);
        }
        Some((term.kind.clone(), word))
    }
}
