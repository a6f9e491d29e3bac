//! Reading an action pattern: its actor, its actions, and the clauses that follow them.

use super::alternatives::{beyond_inform, can_mix, harmonise, several_behaviours};
use super::index::{ActionIndex, ActionName, action_index};
use super::lists::{Form, Head, Reading};
use super::{ActionPattern, Actor, Clause, Listed, Occurrence, Operand, PatternProblem, Scope};
use crate::abi::{Withdrawn, abi};
use crate::db::Db;
use crate::model::english::Sense;
use crate::model::kinds;
use crate::model::kinds::Kind;
use crate::model::nouns::Met;
use crate::model::world::is_unexpected_capital;
use crate::syntax::{Word, Words};

/// Gives meaning to the parts of a pattern. It is asked about readings that are then abandoned, and
/// is rewound after each.
pub(crate) trait Operands {
    type Noun;
    type Condition;
    /// How much it has been asked and told.
    type Mark: Copy;

    fn mark(&self) -> Self::Mark;

    /// Forgets all that it has been asked and told since `mark`.
    fn rewind(&mut self, mark: Self::Mark);

    /// Is told where an action, a kind of action or an activity is named.
    fn meet(&mut self, name: Met);

    /// A value or a description that is, or at run time might be, of kind `wanted`. For a topic,
    /// a text or a snippet will do.
    fn noun(&mut self, words: &[Word], wanted: &Kind) -> Option<Self::Noun>;

    fn condition(&mut self, words: &[Word]) -> Option<Self::Condition>;

    /// The pattern that `doing it` stands for.
    fn antecedent(&self) -> Option<ActionPattern<Self::Noun, Self::Condition>> {
        None
    }
}

type Pattern<O> = ActionPattern<<O as Operands>::Noun, <O as Operands>::Condition>;
type Clauses<O> = Vec<(Clause, Operand<<O as Operands>::Noun>)>;

/// Reads one pattern.
pub(crate) struct PatternReader<'a, O> {
    db: &'a dyn Db,
    index: &'a ActionIndex,
    operands: &'a mut O,
    /// Why the reading that got furthest failed.
    failure: PatternProblem,
}

/// The words around the actor in one tense and sense.
struct Phrasing {
    /// Each way to begin `asking Bob to try`.
    asking: &'static [&'static str],
    /// What comes between an actor and a present participle.
    trying: &'static str,
    /// Openings that settle who acts, and the form of the action after each.
    fixed: &'static [(&'static str, Actor<()>, Form)],
    /// What comes before an actor that is followed directly by the action, if that is allowed.
    bare: Option<&'static str>,
}

const PRESENT: Phrasing = Phrasing {
    asking: &["we are asking", "asking"],
    trying: "trying",
    fixed: &[
        ("an actor trying", Actor::Anyone, Form::Present),
        ("an actor", Actor::Anyone, Form::Present),
        ("we are trying", Actor::Player, Form::Present),
        ("trying", Actor::Player, Form::Present),
        ("we are", Actor::Player, Form::Present),
        ("", Actor::Implied, Form::Present),
    ],
    bare: Some(""),
};

const PRESENT_DENIED: Phrasing = Phrasing {
    asking: &["we are not asking", "not asking"],
    trying: "not trying",
    fixed: &[
        ("an actor not trying", Actor::Anyone, Form::Present),
        ("an actor not", Actor::Anyone, Form::Present),
        ("we are not trying", Actor::Player, Form::Present),
        ("not trying", Actor::Player, Form::Present),
        ("we are not", Actor::Player, Form::Present),
        ("not", Actor::Implied, Form::Present),
    ],
    bare: Some("not"),
};

const PAST: Phrasing = Phrasing {
    asking: &["we have asked"],
    trying: "has tried",
    fixed: &[
        ("an actor has tried", Actor::Anyone, Form::Present),
        ("an actor has", Actor::Anyone, Form::Past),
        ("we have tried", Actor::Player, Form::Present),
        ("we have", Actor::Player, Form::Past),
    ],
    bare: None,
};

const PAST_DENIED: Phrasing = Phrasing {
    asking: &["we have not asked"],
    trying: "has not tried",
    fixed: &[
        ("an actor has not tried", Actor::Anyone, Form::Present),
        ("an actor has not", Actor::Anyone, Form::Past),
        ("we have not tried", Actor::Player, Form::Present),
        ("we have not", Actor::Player, Form::Past),
    ],
    bare: None,
};

impl<'a, O: Operands> PatternReader<'a, O> {
    pub(crate) fn new(db: &'a dyn Db, operands: &'a mut O) -> Self {
        Self { db, index: action_index(db), operands, failure: PatternProblem::NoAction }
    }

    /// `taking the lamp`, `we are going`, `Bob trying waiting`: a rule's header, a value or a test.
    pub(crate) fn present(self, words: &[Word]) -> Result<Pattern<O>, PatternProblem> {
        self.read(Form::Present, Sense::Positive, words)
    }

    /// The same in any tense and sense. Of `we have not taken the lamp`, gives what is denied.
    pub(crate) fn read(
        mut self,
        form: Form,
        sense: Sense,
        words: &[Word],
    ) -> Result<Pattern<O>, PatternProblem> {
        let phrasing = match (form, sense) {
            (Form::Present, Sense::Positive) => &PRESENT,
            (Form::Present, Sense::Negative) => &PRESENT_DENIED,
            (Form::Past, Sense::Positive) => &PAST,
            (Form::Past, Sense::Negative) => &PAST_DENIED,
        };
        self.with_actor(phrasing, words).ok_or(self.failure)
    }

    /// `in the Hall`, which is any action there.
    pub(crate) fn place(mut self, words: &[Word]) -> Option<Pattern<O>> {
        let pattern = self.listed(&[vec![Reading::new(Head::Any, words, false)]], Scope::Listed)?;
        Some(ActionPattern { actor: Actor::Anyone, ..pattern })
    }

    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.operands.mark();
        let result = read(self);
        if result.is_none() {
            self.operands.rewind(start);
        }
        result
    }

    fn fail<T>(&mut self, problem: PatternProblem) -> Option<T> {
        let is_vague = |problem: &_| matches!(problem, PatternProblem::UnknownNoun { .. });
        if self.failure == PatternProblem::NoAction
            || (is_vague(&self.failure) && !is_vague(&problem))
        {
            self.failure = problem;
        }
        None
    }

    fn opens(&self, form: Form, words: &[Word]) -> bool {
        words.after("doing").is_some() || self.index.opens(form, words)
    }

    fn with_actor(&mut self, grammar: &Phrasing, words: &[Word]) -> Option<Pattern<O>> {
        let asked = grammar.asking.iter().find_map(|asking| words.after(asking)?.around("to try"));
        if let Some(pattern) =
            asked.and_then(|(actor, action)| self.by(Actor::Asked, actor, action))
        {
            return Some(pattern);
        }
        for (opening, actor, form) in grammar.fixed {
            if let Some(pattern) = words.after(opening).and_then(|action| self.timed(*form, action))
            {
                let actor = match actor {
                    Actor::Anyone => Actor::Anyone,
                    Actor::Player => Actor::Player,
                    _ => Actor::Implied,
                };
                return Some(ActionPattern { actor, ..pattern });
            }
        }
        let tried = words.around(grammar.trying);
        tried.and_then(|(actor, action)| self.by(Actor::Named, actor, action)).or_else(|| {
            let words = words.after(grammar.bare?)?;
            let starts: Vec<_> = words
                .unbracketed()
                .skip(1)
                .filter(|&at| self.opens(Form::Present, &words[at..]))
                .collect();
            starts.into_iter().find_map(|at| self.by_bare(&words[..at], &words[at..]))
        })
    }

    /// An actor with no `trying` after it.
    fn by_bare(&mut self, actor: &[Word], action: &[Word]) -> Option<Pattern<O>> {
        let mut pattern = self.by(Actor::Named, actor, action)?;
        if kinds(self.db).parse_articled(actor).is_some() {
            let (what, instead) =
                ("a kind cannot come straight before its action", "put `trying` between them");
            pattern.warning = Some(PatternProblem::BeyondInform { what, instead });
        }
        Some(pattern)
    }

    fn by(
        &mut self,
        role: fn(O::Noun) -> Actor<O::Noun>,
        actor: &[Word],
        action: &[Word],
    ) -> Option<Pattern<O>> {
        self.opens(Form::Present, action).then_some(())?;
        self.attempt(|this| {
            let actor =
                this.operands.noun(actor, this.index.person.as_ref().unwrap_or(&Kind::OBJECT))?;
            Some(ActionPattern { actor: role(actor), ..this.timed(Form::Present, action)? })
        })
    }

    /// The actions, then perhaps a condition, then perhaps a duration.
    fn timed(&mut self, form: Form, words: &[Word]) -> Option<Pattern<O>> {
        self.opens(form, words).then_some(())?;
        let timed = Occurrence::split(words).and_then(|(words, duration)| {
            Some(ActionPattern { duration: Some(duration), ..self.conditioned(form, words)? })
        });
        timed.or_else(|| self.conditioned(form, words))
    }

    fn conditioned(&mut self, form: Form, words: &[Word]) -> Option<Pattern<O>> {
        if words.are("doing it") {
            return Some(ActionPattern {
                duration: None,
                warning: None,
                ..self.operands.antecedent()?
            });
        }
        let mut places = words.unbracketed().filter(|&at| words[at].is_any(&["when", "while"]));
        let conditional = places.find_map(|at| {
            self.attempt(|this| {
                let (action, words) = (&words[..at], &words[at + 1..]);
                let pattern = this.scoped(form, action).filter(|_| !words.is_empty())?;
                let condition = this.operands.condition(words).or_else(|| {
                    this.fail(PatternProblem::UnknownCondition { words: words.spelled() })
                })?;
                Some(ActionPattern { condition: Some(condition), ..pattern })
            })
        });
        conditional.or_else(|| self.attempt(|this| this.scoped(form, words)))
    }

    fn scoped(&mut self, form: Form, words: &[Word]) -> Option<Pattern<O>> {
        let index = self.index;
        let Some(rest) = words.after("doing something/anything") else {
            return self.listed(&index.alternatives(form, words)?, Scope::Listed);
        };
        let Some(excluded) = rest.after("other than").or_else(|| rest.after("except")) else {
            let noun = rest.after("to/with");
            let reading = Reading::new(Head::Any, noun.unwrap_or(rest), noun.is_some());
            return self.listed(&[vec![reading]], Scope::Listed);
        };
        self.attempt(|this| this.other_actions(form, excluded))
            .or_else(|| self.listed(&index.alternatives(form, excluded)?, Scope::AllBut))
    }

    /// `examining or touching to the box`, after `doing something other than`.
    fn other_actions(&mut self, form: Form, words: &[Word]) -> Option<Pattern<O>> {
        let at = words.unbracketed().filter(|&at| words[at].is_any(&["to", "with"])).last()?;
        let noun = Some(&words[at + 1..]).filter(|noun| !noun.is_empty())?;
        let mut alternatives = self.index.alternatives(form, &words[..at])?;
        let last = alternatives.last_mut()?;
        last.retain(|reading| reading.tail.is_empty() && reading.tail_has_noun);
        last.iter_mut().for_each(|reading| reading.tail = noun);
        self.listed(&alternatives, Scope::OtherActions)
    }

    /// Takes, for each alternative, the first reading whose nouns make sense.
    fn listed(&mut self, alternatives: &[Vec<Reading>], scope: Scope) -> Option<Pattern<O>> {
        let (mut chosen, mut clauses) = (Vec::new(), Vec::new());
        let (mut kept, mut dropped) = (Vec::new(), None);
        for (place, readings) in alternatives.iter().enumerate() {
            let read =
                readings.iter().find_map(|it| Some((*it, self.attempt(|this| this.clauses(it))?)));
            let Some((reading, own)) = read else {
                let may_drop = abi(self.db).english.allows(Withdrawn::SenselessAlternative);
                let first =
                    readings.first().filter(|_| may_drop && place + 1 < alternatives.len())?;
                let action = first.action()?.present.join(" ");
                dropped = Some(PatternProblem::Dropped { action });
                continue;
            };
            kept.push(readings.clone());
            if !own.is_empty() && !clauses.is_empty() {
                return self.fail(PatternProblem::SeveralNouns);
            }
            chosen.push(reading);
            clauses.reserve_exact(own.len());
            clauses.extend(own);
        }
        let warning = harmonise(&mut chosen, &kept)
            .or(dropped)
            .or_else(|| several_behaviours(&chosen))
            .or_else(|| beyond_inform(&chosen, &clauses));
        if !can_mix(&chosen, &clauses) {
            return self.fail(PatternProblem::Immiscible);
        }
        chosen.iter().flat_map(Reading::names).for_each(|name| self.operands.meet(name));
        let listed = |reading: Reading| match reading.head {
            Head::Any => None,
            Head::Action(action) => Some(Listed::Action(action.id)),
            Head::Behaviour(behaviour) => Some(Listed::Behaviour(behaviour)),
        };
        let actions = chosen.into_iter().filter_map(listed).collect();
        Some(ActionPattern { actions, scope, clauses, warning, ..ActionPattern::anything() })
    }

    fn clauses(&mut self, reading: &Reading) -> Option<Clauses<O>> {
        let action = reading.action();
        let kind = |place: usize| {
            action.and_then(|action| action.nouns.get(place)).unwrap_or(&Kind::OBJECT)
        };
        let mut clauses = Vec::new();
        if let Some(noun) = reading.inner_noun.filter(|noun| !noun.is_empty()) {
            clauses.push(self.clause(action, (Clause::Noun, kind(0)), noun)?);
        }
        let slot = match reading.inner_noun {
            Some(_) => (Clause::Second, kind(1)),
            None => (Clause::Noun, kind(0)),
        };
        let slot = reading.tail_has_noun.then_some(slot);
        (reading.tail.is_empty() || self.read_tail(action, slot, reading.tail, &mut clauses))
            .then_some(clauses)
    }

    /// Reads the words for `slot` and any further clauses, preferring the earliest division.
    fn read_tail(
        &mut self,
        action: Option<&ActionName>,
        slot: Option<(Clause, &Kind)>,
        words: &[Word],
        clauses: &mut Clauses<O>,
    ) -> bool {
        let may_be_empty = matches!(slot, None | Some((Clause::Noun | Clause::Second, _)));
        let (known, start) = (clauses.len(), self.operands.mark());
        for at in words.unbracketed().skip(usize::from(!may_be_empty)) {
            if is_unexpected_capital(&words[at]) || words[..at].before("is/not").is_some() {
                continue;
            }
            for (next, rest) in openings(action, &words[at..]) {
                clauses.truncate(known);
                self.operands.rewind(start);
                if at > 0 {
                    let Some(clause) =
                        slot.and_then(|slot| self.clause(action, slot, &words[..at]))
                    else {
                        break;
                    };
                    clauses.push(clause);
                }
                if clauses.iter().all(|(clause, _)| *clause != next.0)
                    && self.read_tail(action, Some(next), rest, clauses)
                {
                    return true;
                }
            }
        }
        clauses.truncate(known);
        self.operands.rewind(start);
        let whole = slot.and_then(|slot| self.clause(action, slot, words));
        whole.map(|clause| clauses.push(clause)).is_some()
    }

    /// Whether `something` stands for any value of this kind, and not for any thing.
    fn is_any_value(&self, kind: &Kind) -> bool {
        let is_allowed = abi(self.db).english.allows(Withdrawn::SomethingForAValue);
        *kind == Kind::TOPIC || (is_allowed && !kinds(self.db).is_object(kind))
    }

    fn clause(
        &mut self,
        action: Option<&ActionName>,
        (clause, kind): (Clause, &Kind),
        words: &[Word],
    ) -> Option<(Clause, Operand<O::Noun>)> {
        let words = if words.are("something/anything else") { &words[..1] } else { words };
        let mut going_clauses =
            action.into_iter().filter(|action| action.is_going).flat_map(|it| &it.clauses);
        let to = going_clauses
            .find_map(|(_, clause, _)| matches!(clause, Clause::To(_)).then_some(*clause));
        let operand = match to.filter(|_| clause == Clause::Noun) {
            Some(to) if words.are("nowhere") => return Some((to, Operand::Nowhere)),
            Some(to) if words.are("somewhere") => return Some((to, Operand::Somewhere)),
            _ if words.are("something/anything") && self.is_any_value(kind) => {
                Some(Operand::AnyValue)
            }
            _ if *kind == Kind::TOPIC && words.are("it") => Some(Operand::TopicUnderstood),
            _ => self.operands.noun(words, kind).map(Operand::Given).or_else(|| {
                let stray = words.after("the").filter(|rest| rest.are("something/anything"))?;
                self.operands.noun(stray, kind).map(Operand::Given)
            }),
        };
        let operand = operand
            .or_else(|| self.fail(PatternProblem::UnknownNoun { words: words.spelled() }))?;
        Some((clause, operand))
    }
}

/// Each clause that `words` could open, with the kind it takes and the words that are left for it.
fn openings<'a, 'w>(
    action: Option<&'a ActionName>,
    words: &'w [Word],
) -> impl Iterator<Item = ((Clause, &'a Kind), &'w [Word])> {
    let common = [("in the presence of", Clause::InThePresenceOf), ("in", Clause::In)];
    let common = common.into_iter().map(|(opening, clause)| (opening, clause, &Kind::OBJECT));
    let own = action.into_iter().flat_map(|action| &action.clauses);
    (common.chain(own.map(|(opening, clause, kind)| (opening.as_str(), *clause, kind))))
        .filter_map(|(opening, clause, kind)| Some(((clause, kind), words.after(opening)?)))
        .filter(|(_, rest)| !rest.is_empty())
}

/// Takes any words for a noun or a condition.
struct Credulous;

impl Operands for Credulous {
    type Noun = ();
    type Condition = ();
    type Mark = ();

    fn mark(&self) {}

    fn rewind(&mut self, (): ()) {}

    fn meet(&mut self, _: Met) {}

    fn noun(&mut self, _: &[Word], _: &Kind) -> Option<()> {
        Some(())
    }

    fn condition(&mut self, _: &[Word]) -> Option<()> {
        Some(())
    }
}

/// The shape of a pattern, judged by the names of actions alone.
pub(crate) fn outline_pattern(db: &dyn Db, words: &[Word]) -> Option<ActionPattern<(), ()>> {
    PatternReader::new(db, &mut Credulous).present(words).ok()
}
