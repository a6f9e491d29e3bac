//! The part of a rule's heading that did not hold.

use super::Inspector;
use super::facts::{Facts, Inquest};
use super::naming::Cited;
use super::trace::Refusal;
use crate::bodies::tree::{Condition, Expr, Guard, Matcher, Node, Pattern};
use crate::bodies::{Asked, RuleTree, rule_body};
use crate::db::Rule;
use crate::emit::access;
use crate::emit::landmarks::Demand;
use crate::model::actions::{Actor, Circumstance, Clause};
use crate::model::kinds::Kind;
use crate::model::rules::{Listing, Trigger, constraints, trigger};
use crate::model::world::Value;
use crate::play::Machine;
use crate::syntax::Words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortfall {
    pub want: Want,
    pub facts: Facts,
}

/// What a heading asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Condition(String),
    /// That an action fit these words.
    Pattern(String),
    /// That it have done so as often or as long as they say.
    Duration(String),
    /// That the noun, the actor or the like be this, or else fit what the heading says of it.
    Role {
        role: String,
        wanted: Option<String>,
    },
    Scene(String),
    /// That no sentence set the rule aside. This one did, and may have named another in its place.
    InForce {
        condition: Option<Cited>,
        substitute: Option<Cited>,
    },
}

impl Inspector {
    pub(super) fn shortfall(&self, machine: &Machine, rule: Rule, refusal: Refusal) -> Shortfall {
        let (db, body) = (self.db(), rule_body(self.db(), rule));
        let mut inquest = self.inquest(machine, refusal.landmark, body);
        let want = match (refusal.demand, &body.tree.0, trigger(db, rule)) {
            (Demand::InForce(place), ..) => {
                let constraint = constraints(db, rule).get(place);
                let condition = constraint.and_then(|it| {
                    let Cited { words, place } = self.quote(it.condition.as_ref()?.site());
                    let words =
                        format!("{} `{words}`", if it.is_denied { "unless" } else { "when" });
                    Some(Cited { words, place })
                });
                let substitute = constraint.and_then(|it| Some(self.cite_rule(it.substitute?)));
                Some(Want::InForce { condition, substitute })
            }
            (demand, Some(guard), Some(Trigger::Listed(listing))) => {
                inquest.demand(demand, guard, listing)
            }
            _ => None,
        };
        let want = want.unwrap_or_else(|| Want::Pattern(rule.preamble(db).spelled()));
        Shortfall { want, facts: inquest.facts }
    }
}

impl Inquest<'_, RuleTree> {
    fn demand(&mut self, demand: Demand, guard: &Guard, listing: &Listing) -> Option<Want> {
        let (inspector, abi) = (self.prober.inspector, self.prober.abi);
        Some(match demand {
            Demand::Scene => Want::Scene(listing.scene.spelled()),
            Demand::Actor => {
                let actor = (Kind::OBJECT, self.prober.global(abi.actor)?);
                match guard.pattern.as_ref().map(|pattern| &pattern.actor) {
                    None | Some(Actor::Implied | Actor::Player) => {
                        self.role_for("the actor", actor, Some("the player".into()))
                    }
                    Some(_) => {
                        self.role_for("the actor", actor, None);
                        Want::Pattern(listing.subject.spelled())
                    }
                }
            }
            Demand::Clause(clause) => self
                .clause(clause, guard.pattern.as_ref()?.clause(clause).and_then(|it| it.given()))?,
            Demand::Parameter => {
                let basis = inspector.model().rulebooks[listing.rulebook].basis.clone();
                let value = (basis, self.prober.global(abi.rule_parameter)?);
                self.role("what it was given", value, guard.parameter.as_ref())
            }
            Demand::Condition(place) => {
                let (condition, site) = self.body.notes.survey.as_ref()?.conditions.get(place)?;
                self.condition(condition);
                Want::Condition(inspector.source(*site))
            }
            Demand::Circumstances => {
                for alternative in &guard.circumstances.as_ref()?.alternatives {
                    if let Circumstance::Condition(condition) = alternative {
                        self.condition(condition);
                    }
                }
                Want::Condition(listing.circumstances.spelled())
            }
            Demand::Pattern if self.fits_but_for_duration(guard.pattern.as_ref()?) => {
                Want::Duration(listing.subject.spelled())
            }
            Demand::Action | Demand::Pattern | Demand::InForce(_) => {
                guard.pattern.as_ref()?.condition.iter().for_each(|it| _ = self.condition(it));
                Want::Pattern(listing.subject.spelled())
            }
        })
    }

    fn fits_but_for_duration(&mut self, pattern: &Pattern) -> bool {
        let bare = Pattern { duration: None, ..pattern.clone() };
        let asked = Asked::Condition(Condition::Action(bare.into()));
        if pattern.duration.is_none() {
            return false;
        }
        let start = self.prober.bookmark();
        let fits = self.work_out(&asked).is_some_and(|it| it != 0);
        self.prober.go_back(start);
        fits
    }

    fn clause(&mut self, clause: Clause, matcher: Option<&Matcher>) -> Option<Want> {
        let (inspector, abi) = (self.prober.inspector, self.prober.abi);
        let mut noun = |place: usize| {
            let given = self.prober.deed()?.nouns.get(place).cloned();
            given.or_else(|| {
                Some((Kind::OBJECT, self.prober.global([abi.noun, abi.second][place])?))
            })
        };
        let (role, value) = match clause {
            Clause::Noun => ("the noun".to_owned(), noun(0)?),
            Clause::Second => ("the second noun".to_owned(), noun(1)?),
            Clause::In => (
                "the room".to_owned(),
                (Kind::OBJECT, self.prober.word(abi.location_of(abi.actor))?),
            ),
            Clause::InThePresenceOf => {
                let Matcher::Is(companion) = matcher? else { return None };
                let (kind, word) = self.term(companion)?;
                self.whereabouts(word);
                return Some(Want::Role {
                    role: self.prober.show(&kind, word).text,
                    wanted: Some("present".into()),
                });
            }
            Clause::From(id)
            | Clause::To(id)
            | Clause::Through(id)
            | Clause::By(id)
            | Clause::With(id)
            | Clause::Variable(id) => {
                let (variable, code) =
                    (&inspector.model().variables[id], access::variable_if_any(inspector.db(), id));
                (
                    format!("the {}", variable.name.spelled()),
                    (variable.kind.clone(), self.prober.word(code)?),
                )
            }
        };
        Some(self.role(&role, value, matcher))
    }

    fn role_for(&mut self, role: &str, (kind, word): (Kind, u32), wanted: Option<String>) -> Want {
        let shown = self.prober.show(&kind, word).text;
        self.facts.insert(0, (role.to_owned(), shown));
        Want::Role { role: role.to_owned(), wanted }
    }

    fn role(&mut self, role: &str, value: (Kind, u32), matcher: Option<&Matcher>) -> Want {
        let inspector = self.prober.inspector;
        let wanted = match matcher {
            Some(Matcher::Is(Expr { node: Node::Constant(Value::Topic(topic)), .. })) => {
                Some(inspector.source(topic.site()))
            }
            Some(Matcher::Is(wanted)) => {
                self.term(wanted).map(|(kind, word)| self.prober.show(&kind, word).text)
            }
            Some(Matcher::Fits(described)) => {
                self.bound.insert(described.variable, value.clone());
                let is_other = described
                    .wording
                    .instance
                    .is_some_and(|it| inspector.address_of(it) != Some(value.1));
                if !is_other && self.is_of_kind(value.1, &described.kind) {
                    self.proposition(&described.test);
                }
                described
                    .wording
                    .instance
                    .filter(|_| is_other)
                    .map(|it| inspector.instance_name(it))
            }
            None => None,
        };
        self.role_for(role, value, wanted)
    }
}
