//! Statements and their blocks. A statement with a mistake is reported and left out.

mod changes;
mod saying;

use std::sync::Arc;

use super::BodyProblem;
use super::checker::{Checker, Extent, Owner};
use super::inline::inline;
use super::tree::{Argument, Bracing, Branch, Call, Calls, Condition, Expr, Node, Step, ValueUse};
use crate::db::{Anchor, Finding, Item};
use crate::diagnostic::Problem;
use crate::model::arrays::ArrayProblem;
use crate::model::english::Sense;
use crate::model::kinds::{Kind, KindId};
use crate::model::mentions::Named;
use crate::model::phrases::{Definition, Usage};
use crate::model::rules::rulebooks_of;
use crate::model::world::{OutcomeId, Value};
use crate::syntax::{Arm, Statement, Word, WordKind, Words};

/// The blocks around the statement being read.
#[derive(Clone, Copy, Default)]
pub(super) struct Blocks {
    /// Whether any of them is a loop.
    pub is_in_loop: bool,
    /// Whether the innermost is an arm of an `if`.
    pub is_in_if: bool,
}

impl Checker<'_> {
    pub(super) fn steps(&mut self, block: &[Statement]) -> Vec<Step> {
        let stops = block.iter().filter(|it| matches!(it, Statement::Instead(_))).count();
        let (mut steps, start) = (Vec::with_capacity(block.len() + stops), self.notes.mark());
        for statement in block {
            let outer = self.blocks;
            if !matches!(statement, Statement::Do(_) | Statement::Instead(_)) {
                self.blocks.is_in_if = !matches!(statement, Statement::Loop(_));
            }
            let opening = match statement {
                Statement::Do(words) | Statement::Instead(words) => Some(words),
                Statement::Loop(Arm { words, .. }) | Statement::Switch { subject: words, .. } => {
                    Some(words)
                }
                // Each arm has its own.
                Statement::If { .. } => None,
            };
            steps.extend(opening.and_then(|words| self.spot(words)).map(Step::Reach));
            steps.extend(self.step(statement));
            self.blocks = outer;
            steps.extend(matches!(statement, Statement::Instead(_)).then_some(Step::Stop));
        }
        // A statement that is left out may have been the one to close a block.
        if !self.notes.has_errors_since(start) {
            self.check_blocks(steps.iter().flat_map(Step::phrases));
        }
        steps
    }

    /// The names given in a block end with it.
    fn block(&mut self, block: &[Statement]) -> Vec<Step> {
        let scope = self.locals.open(Extent::Block);
        let steps = self.steps(block);
        if let ([Statement::Do(words)], true) = (block, self.locals.close(scope)) {
            self.report(words, BodyProblem::LetAlone);
        }
        steps
    }

    fn step(&mut self, statement: &Statement) -> Option<Step> {
        let (arms, otherwise) = statement.blocks();
        match statement {
            Statement::Do(words) | Statement::Instead(words) => {
                self.notes.start_statement(words.clone());
                self.simple_step(words)
            }
            Statement::If { .. } => {
                let arms: Vec<_> = arms.iter().map(|arm| self.arm(arm)).collect();
                let otherwise = self.block(otherwise);
                Some(Step::If(arms.into_iter().collect::<Option<_>>()?, otherwise))
            }
            Statement::Switch { subject, .. } => self.switch(subject, arms, otherwise),
            Statement::Loop(Arm { words, body }) => {
                let scope = self.locals.open(Extent::Block);
                self.notes.start_statement(words.clone());
                let head = self.invocation(words);
                self.blocks.is_in_loop = true;
                // The names that a faulty first line would have given must not be called unknown.
                let body = head.is_some().then(|| self.block(body));
                self.locals.close(scope);
                Some(Step::Loop(head?, body?))
            }
        }
    }

    /// Any name that its first line gives lasts to the end of its block.
    fn arm(&mut self, Arm { words, body }: &Arm) -> Option<Branch<Condition>> {
        let (scope, spot) = (self.locals.open(Extent::Block), self.spot(words));
        let (test, steps) = (self.arm_condition(words), self.block(body));
        self.locals.close(scope);
        Some(Branch { spot, test: test?, steps })
    }

    fn arm_condition(&mut self, words: &[Word]) -> Option<Condition> {
        self.notes.start_statement(words.into());
        let unread = |words| BodyProblem::UnknownCondition { words };
        let sense = if words[0].is("unless") { Sense::Negative } else { Sense::Positive };
        self.sentence(&words[1..], unread, |this| {
            let condition = this.attempt(|this| this.condition(&words[1..]));
            condition.map(|it| it.with_sense(sense)).or_else(|| this.own_conditional(words))
        })
    }

    /// A use of a phrase such as `To if … begin`, whose definition is the head of an `if`.
    fn own_conditional(&mut self, words: &[Word]) -> Option<Condition> {
        let db = self.db;
        let is_conditional = |it: &Definition| inline(db, it).is_some_and(|it| it.is_conditional);
        self.apart(words, |this| this.statement_calls(words, is_conditional))
            .0
            .map(Condition::Phrase)
    }

    fn simple_step(&mut self, words: &[Word]) -> Option<Step> {
        let words = words.inside("(").filter(|inside| !inside.is_empty()).unwrap_or(words);
        if words[0].kind == WordKind::Inform6 {
            let misplaced = Finding::new(self.site(words), BodyProblem::InlineMisplaced.message());
            // A phrase whose body opens so was meant to be inline, and is wrong as a whole.
            let error = match self.frame().owner {
                Owner::Phrase { phrase, .. } if words[0].at.index == 0 => {
                    let site = Anchor::Head(Item::Phrase(phrase)).whole();
                    Finding { site, ..misplaced }.against(self.site(words))
                }
                _ => misplaced,
            };
            self.notes.add_error(error);
            return None;
        }
        if let Some(step) = self.array_step(words) {
            return step;
        }
        if let Some([said]) = words.fit("say ...") {
            return self.say(said).map(Step::Say);
        }
        if let Some([change]) = words.fit("now ...") {
            return self
                .sentence(
                    change,
                    |words| BodyProblem::UnknownCondition { words },
                    |this| this.change(change),
                )
                .map(|made| Step::Now(made.into(), change.into()));
        }
        match self.model.outcome_named(words) {
            Some(outcome) => self.outcome(outcome, words),
            None => self.invocation(words).map(Step::Do),
        }
    }

    fn outcome(&mut self, outcome: OutcomeId, words: &[Word]) -> Option<Step> {
        let has_it = |rulebook| {
            self.model.rulebooks[rulebook].outcomes.iter().any(|(own, _)| *own == outcome)
        };
        let is_allowed = match self.frame().owner {
            Owner::Rule(rule) => {
                rule.preamble(self.db).is_empty() || rulebooks_of(self.db, rule).any(has_it)
            }
            _ => false,
        };
        self.note_use(words, Named::Constant(Value::Outcome(outcome)));
        if !is_allowed {
            self.report(words, BodyProblem::OutcomeMisplaced);
        }
        is_allowed.then_some(Step::Outcome(outcome))
    }

    /// A phrase as a statement. Any local that it asks for is made.
    fn invocation(&mut self, words: &[Word]) -> Option<Arc<Calls>> {
        let unread = |words| BodyProblem::UnknownPhrase { words };
        let found = self.sentence(words, unread, |this| this.statement_calls(words, |_| true));
        // A name whose value has a mistake is still a name, of no kind in particular.
        if let (None, Some([name, _])) = (&found, words.fit("let ... be ..."))
            && self.locals.named(name).is_none()
        {
            self.locals.spoil(name);
        }
        found
    }

    fn statement_calls(
        &mut self,
        words: &[Word],
        is_wanted: impl Fn(&Definition) -> bool,
    ) -> Option<Arc<Calls>> {
        let mut calls = self.calls(Usage::Statement, words, |it| is_wanted(it.definition));
        let count = calls.first()?.call.arguments.len();
        if calls.iter().any(|it| it.call.arguments.len() != count) {
            return self.refuse(words, BodyProblem::UnequalReadings);
        }
        let first = &mut calls.first_mut()?.call;
        if let [_, Argument::Equation(_)] = first.arguments[..] {
            first.checks.clear();
            self.solve_equation(first, words)?;
        } else if first.arguments.iter().any(|it| matches!(it, Argument::NewLocal(..))) {
            first.checks.clear();
            self.make_locals(first, words)?;
        }
        self.choose(words, calls)
    }

    fn make_locals(&mut self, call: &mut Call, words: &[Word]) -> Option<()> {
        let inline = inline(self.db, &call.definition);
        let has = |test: fn(&Bracing) -> bool| inline.is_some_and(|inline| inline.has(test));
        let unprotects = has(|it| matches!(it, Bracing::OfValue(ValueUse::Unprotect, _)));
        let through_list = has(|it| matches!(it, Bracing::RepeatThroughList(..)));
        for index in 0..call.arguments.len() {
            let Argument::NewLocal(name, _) = call.arguments[index].clone() else { continue };
            let declared = call.definition.signature.tokens[index].kind.substitute(&call.bindings);
            let kind = match call.arguments.get(1) {
                Some(Argument::Value(list, _)) if through_list => list.kind.terms()[0].clone(),
                _ if self.kinds.is_definite(&declared) => declared,
                Some(Argument::Kind(kind)) => kind.clone(),
                Some(Argument::Value(value, _)) => self.kind_to_hold(value),
                _ => Kind::UNKNOWN,
            };
            if !self.kinds.is_definite(&kind)
                || kind.term_of(KindId::LIST).is_some_and(Kind::is_nothing)
            {
                return self.refuse(words, BodyProblem::KindlessLocal { words: name.spelled() });
            }
            if self.kinds.as_array(&kind).is_some() {
                return self.refuse(words, ArrayProblem::Renamed);
            }
            let local = self.declare(&name, kind, Extent::Block);
            if !unprotects {
                self.locals.protect(local);
            }
            call.arguments[index] = Argument::NewLocal(name, Some(local));
        }
        Some(())
    }

    /// A local that starts with a door can later hold any thing.
    fn kind_to_hold(&self, value: &Expr) -> Kind {
        match (&value.node, value.kind.as_base()) {
            (Node::Description(described), _) if described.kind.head() == KindId::RELATION => {
                described.kind.clone()
            }
            (_, Some(kind)) if self.kinds.is_object(&value.kind) => self
                .kinds
                .ancestry(kind)
                .take_while(|&kind| kind != KindId::OBJECT)
                .last()
                .unwrap_or(kind)
                .into(),
            _ => value.kind.clone(),
        }
    }

    fn switch(&mut self, subject: &[Word], arms: &[Arm], otherwise: &[Statement]) -> Option<Step> {
        let unread = |words| BodyProblem::UnknownValue { words };
        let subject = self.sentence(subject, unread, |this| this.value(subject, &Kind::VALUE));
        let (mut cases, mut earlier) = (Vec::new(), Vec::new());
        for Arm { words, body } in arms {
            let value = subject.as_ref().and_then(|subject| {
                self.sentence(words, unread, |this| this.case(words, &subject.kind, &earlier))
            });
            let (spot, steps) = (self.spot(words), self.block(body));
            earlier.extend(value.clone().map(|value| (value, &words[..])));
            cases.extend(value.map(|test| Branch { spot, test, steps }));
        }
        let otherwise = self.block(otherwise);
        Some(Step::Switch(subject?.into(), cases, otherwise))
    }

    fn case(&mut self, words: &[Word], kind: &Kind, earlier: &[(Expr, &[Word])]) -> Option<Expr> {
        let kind = if self.kinds.is_object(kind) { &Kind::OBJECT } else { kind };
        let value = self.noun(words, |this, noun| {
            let value = this.as_value(noun, words, kind)?;
            match value.node {
                Node::Constant(_) | Node::Text(_) | Node::Action(_) => Some(value),
                _ => {
                    this.misfit(words, |_| BodyProblem::CaseNotConstant { words: words.spelled() })
                }
            }
        })?;
        let Some((_, first)) = earlier.iter().find(|(other, _)| *other == value) else {
            return Some(value);
        };
        let problem = BodyProblem::CaseRepeated { words: words.spelled() }.message();
        self.adopt_miss(Finding::new(self.site(first), problem).against(self.site(words)))
    }
}
