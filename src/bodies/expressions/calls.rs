//! Uses of phrases: which definitions the arguments fit, and what is left to check at run time.

use std::sync::Arc;

use super::names::{NAME_LIMIT, divisions};
use super::readings::Noun;
use crate::bodies::checker::{Checker, Mark, Owner, Uses};
use crate::bodies::inline::{Inline, copies_made, inline};
use crate::bodies::tree::{Argument, Call, Calls, Described, Expr, Matcher, Node};
use crate::bodies::warning::Difference;
use crate::bodies::{BodyProblem, Specialisation, Used, token_description};
use crate::model::kinds::{Compatibility, Kind, KindBindings, KindId};
use crate::model::phrases::{
    Accepts, Candidates, Definition, Invocation, Origin, PhraseToken, Usage,
};
use crate::model::world::Value;
use crate::syntax::{Word, WordSpan, Words};

/// How many copies of one argument's code the phrases around it can make.
const REPEAT_LIMIT: u32 = 4096;

/// An argument, and what it must be checked against at run time.
type Checked = (Argument, Option<Matcher>);

/// One definition that some words fit, and the names in its arguments, which count only if it is
/// chosen.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub call: Call,
    uses: Uses,
}

/// The words of each argument that is a value.
fn argument_spans(call: &Call) -> impl Iterator<Item = Option<WordSpan>> {
    call.arguments.iter().map(|argument| match argument {
        Argument::Value(_, words) => Some(words.span()),
        _ => None,
    })
}

fn is_settled(calls: &[Candidate]) -> bool {
    calls.last().is_some_and(|it| it.call.is_sure())
}

impl Checker<'_> {
    /// Each definition of this usage that `words` fit, in the order they are to be tried.
    pub(crate) fn calls(
        &mut self,
        usage: Usage,
        words: &[Word],
        keep: impl Fn(&Invocation) -> bool,
    ) -> Vec<Candidate> {
        let mut invocations = self.invocations(usage, words);
        invocations.retain(&keep);
        // A phrase that is worded like the one being defined means the other, where it can.
        invocations.sort_by_key(|invocation| self.is_being_read(invocation.definition));
        let worded = invocations.partition_point(|it| !self.is_being_read(it.definition));
        let mut calls = Vec::new();
        let mut passed_over = self.add_calls(&invocations[..worded], words, &mut calls);
        if usage == Usage::Say && !is_settled(&calls) {
            let bare = Candidates::bare_says(self.db).matches(usage, words);
            invocations.extend(bare.into_iter().filter(keep));
            invocations[worded..].sort_by_key(|it| self.is_being_read(it.definition));
        }
        passed_over += self.add_calls(&invocations[worded..], words, &mut calls);
        if let Some(Invocation { arguments, .. }) = invocations.get(passed_over)
            && let [taken] = arguments[..]
            && let Some(name) = self.hidden_object(&invocations[..passed_over])
        {
            match self.locals.named(taken) {
                Some(_) => self.warn(name, Difference::HiddenObject { words: name.spelled() }),
                // `a lamp` is not the local either. A lenient reading will find the object.
                None if !self.is_lenient() => calls.clear(),
                None => {}
            }
        }
        calls
    }

    /// Tells how many were passed over before there was any call.
    fn add_calls(
        &mut self,
        invocations: &[Invocation],
        words: &[Word],
        calls: &mut Vec<Candidate>,
    ) -> usize {
        let mut passed_over = 0;
        for invocation in invocations {
            self.add_call(invocation, words, calls);
            passed_over += usize::from(calls.is_empty());
        }
        passed_over
    }

    pub(super) fn is_being_read(&self, definition: &Definition) -> bool {
        let Owner::Phrase { phrase, .. } = self.frame().owner else { return false };
        definition.origin == Origin::Written(phrase)
    }

    /// Adds what `invocation` comes to, unless one of `calls` is sure to be taken before it.
    pub(super) fn add_call(
        &mut self,
        invocation: &Invocation,
        words: &[Word],
        calls: &mut Vec<Candidate>,
    ) {
        let definition = invocation.definition;
        // Which value phrase is meant depends also on the kind that is wanted of it.
        if definition.signature.usage != Usage::Value && is_settled(calls) {
            return;
        }
        match &definition.origin {
            Origin::Family(family) => self.add_family(family, invocation, words, calls),
            _ => calls.extend(self.candidate(invocation, words)),
        }
    }

    pub(super) fn candidate(
        &mut self,
        invocation: &Invocation,
        words: &[Word],
    ) -> Option<Candidate> {
        let start = self.notes.mark();
        let call = self.attempt(|this| this.call(invocation, words))?;
        Some(Candidate { call, uses: self.notes.withhold(start) })
    }

    /// `the P of X` means a property before it means a phrase with `of` in it. `with_of` asks for
    /// those phrases, and its absence for the rest.
    pub(super) fn value_phrases(&mut self, words: &[Word], with_of: bool) -> Option<Noun> {
        let names_property = divisions(words, "of")
            .take_while(|(name, _)| name.len() <= NAME_LIMIT)
            .any(|(name, _)| self.model.property_named(name).is_some());
        let has_of = |invocation: &Invocation| {
            let in_arguments: usize = invocation
                .arguments
                .iter()
                .map(|words| words.iter().filter(|word| word.is("of")).count())
                .sum();
            words.iter().filter(|word| word.is("of")).count() > in_arguments
        };
        if with_of && !names_property {
            return None;
        }
        let calls = self.calls(Usage::Value, words, |invocation| {
            (names_property && has_of(invocation)) == with_of
        });
        (!calls.is_empty()).then(|| Noun::Calls(calls.into()))
    }

    /// Keeps the definitions up to the first that is sure to apply.
    pub(crate) fn choose(&mut self, words: &[Word], calls: Vec<Candidate>) -> Option<Arc<Calls>> {
        let mut choices: Vec<Call> = Vec::with_capacity(1);
        for Candidate { mut call, uses } in calls {
            if let Some((first, last)) = choices.first().zip(choices.last()) {
                if last.is_sure() || !argument_spans(&call).eq(argument_spans(first)) {
                    continue;
                }
                // Equal arguments are made one, so that comparing them again takes no time.
                if call.arguments == first.arguments {
                    call.arguments.clone_from(&first.arguments);
                }
            }
            self.notes.restore(&uses);
            choices.push(call);
        }
        if choices.is_empty() {
            return None;
        }
        // Only a statement's first reading makes names. Any other would have no place to be used in.
        if choices.iter().flat_map(|call| &call.arguments).any(Argument::is_unsettled) {
            return self.refuse(words, BodyProblem::LetAlone);
        }
        let site = self.site(words);
        for call in &choices {
            if inline(self.db, &call.definition).is_some_and(|inline| inline.chooses_row(self.db)) {
                self.locals.choose_row();
            }
            if let Origin::Written(phrase) = call.definition.origin {
                self.note_use(words, Used::Phrase(phrase));
                if let Some(kinds) = Specialisation::of(self.db, call) {
                    self.notes.add_copy(phrase, kinds);
                }
            }
        }
        if choices.last().is_some_and(|last| !last.is_sure()) {
            self.notes.add_quoted_line(site);
        }
        Some(Arc::new(Calls { choices, site }))
    }

    fn call(&mut self, invocation: &Invocation, words: &[Word]) -> Option<Call> {
        let signature = &invocation.definition.signature;
        let inline = inline(self.db, invocation.definition);
        let mut arguments = Vec::with_capacity(signature.tokens.len());
        let (mut checks, unread) = (Vec::new(), self.notes.mark());
        for (index, (token, words)) in
            signature.tokens.iter().zip(&invocation.arguments).enumerate()
        {
            let start = self.notes.start_part();
            let is_quotation = inline.is_some_and(|it| it.boxes(index));
            let (argument, check) = match words {
                [word] if is_quotation && word.text().is_some() => (self.quotation(word), None),
                _ => self.argument(invocation, index, token, words, &arguments)?,
            };
            let copies = copies_made(inline, index, &argument);
            if self.notes.end_part(start, copies) > REPEAT_LIMIT {
                return self.refuse(words, BodyProblem::TooMuchCode { limit: REPEAT_LIMIT });
            }
            arguments.push(argument);
            checks.extend(check.map(|check| (index, check)));
        }
        let bindings =
            self.bind(&signature.tokens, &mut arguments, &invocation.arguments, unread)?;
        let options = match invocation.options {
            [] => 0,
            written => signature
                .options
                .read(written)
                .map_or_else(|problem| self.misfit(words, |_| problem), Some)?,
        };
        let result = match signature.annotations.operation {
            Some(operation) => self.arithmetic(operation, &arguments, words)?,
            None => signature.result.substitute(&bindings),
        };
        let plain = Call::plain(invocation.definition.clone(), arguments);
        let mut call = Call { checks, options, bindings, result, ..plain };
        self.check_inline(inline, &mut call, words)?;
        if inline.is_some() {
            self.narrow_relation(&mut call, words);
        }
        Some(call)
    }

    fn argument(
        &mut self,
        invocation: &Invocation,
        index: usize,
        token: &PhraseToken,
        words: &[Word],
        earlier: &[Argument],
    ) -> Option<Checked> {
        let plain = |value| Some((Argument::Value(value, words.into()), None));
        let annotations = &invocation.definition.signature.annotations;
        match &token.accepts {
            Accepts::Value
                if token.kind == Kind::EQUATION
                    && inline(self.db, invocation.definition).is_some_and(Inline::solves) =>
            {
                Some((Argument::Equation(words.into()), None))
            }
            Accepts::Value if annotations.operation.is_some() => {
                self.value_argument(words, &Kind::ARITHMETIC_VALUE)
            }
            Accepts::Value => {
                let target =
                    earlier.first().and_then(Argument::value).filter(|_| annotations.is_assignment);
                self.value_argument(
                    words,
                    target
                        .filter(|target| target.kind == Kind::TOPIC)
                        .map_or(&token.kind, |target| &target.kind),
                )
            }
            Accepts::CopiedArray => self.value_argument(words, &token.kind),
            Accepts::Described(_) => {
                let Origin::Written(phrase) = invocation.definition.origin else { return None };
                let (argument, _) = self.value_argument(words, &token.kind)?;
                let is_open = !self.kinds.is_definite(&token.kind);
                let kind = if is_open { &argument.value()?.kind } else { &token.kind };
                let test = token_description(self.db, phrase, index, kind.clone()).clone()?;
                Some((argument, Some(test)))
            }
            Accepts::Exactly(wanted) => {
                let (value, wanted) =
                    (self.value(words, &token.kind)?, self.constant(wanted.clone()));
                match value.constant().filter(|value| {
                    matches!(value, Value::Instance(_) | Value::Literal(_) | Value::Nothing)
                }) {
                    Some(constant) => {
                        plain(Some(value.clone()).filter(|_| Some(constant) == wanted.constant())?)
                    }
                    None => Some((Argument::Value(value, words.into()), Some(Matcher::Is(wanted)))),
                }
            }
            Accepts::KindName => {
                Some((Argument::Kind(self.kind_argument(words, &token.kind)?), None))
            }
            Accepts::NewLocal => {
                let is_loop = annotations.block.is_some();
                self.check_new_name(words, is_loop)
                    .map(|()| (Argument::NewLocal(words.into(), None), None))
            }
            Accepts::ExistingLocal => {
                plain(self.variable(words).filter(|value| matches!(value.node, Node::Local(_)))?)
            }
            Accepts::Storage => plain(self.noun(words, |this, noun| {
                let value = this.as_value(noun, words, &Kind::VALUE)?;
                if value.is_storage() {
                    Some(value)
                } else {
                    this.misfit(words, |_| BodyProblem::NotStorage { words: words.spelled() })
                }
            })?),
            Accepts::TableReference => plain(self.noun(words, |_, noun| match noun {
                Noun::Value(entry @ Expr { node: Node::TableEntry(_), .. }) => Some(entry.clone()),
                _ => None,
            })?),
            Accepts::Condition => Some((Argument::Condition(self.condition(words)?.into()), None)),
            Accepts::Statement if let Some([change]) = words.fit("now ...") => {
                self.warn(words, Difference::NowAsPhrase);
                Some((Argument::Change(self.change(change)?.into(), change.into()), None))
            }
            Accepts::Statement => {
                let calls = self.calls(Usage::Statement, words, |_| true);
                let calls = self.choose(words, calls)?;
                self.check_blocks([&*calls]);
                Some((Argument::Statement(calls), None))
            }
        }
    }

    /// The terms of a kind with variables in it are checked once those are bound.
    fn value_argument(&mut self, words: &[Word], wanted: &Kind) -> Option<Checked> {
        let value = match wanted {
            Kind::Variable(variable) => {
                self.value(words, &variable.domain.unwrap_or(KindId::VALUE).into())?
            }
            Kind::Constructed(..) if !self.kinds.is_definite(wanted) => {
                self.value_shaped(words, wanted)?
            }
            _ => self.value(words, wanted)?,
        };
        self.check_topic(&value)?;
        self.note_response(&value, words);
        if (&value.kind, wanted) == (&Kind::TEXT, &Kind::TOPIC) && value.constant().is_none() {
            return self.refuse(words, BodyProblem::TextAsTopic);
        }
        // Nothing checks a list's entries when it is passed.
        if wanted.head() == KindId::LIST
            && self.kinds.is_definite(wanted)
            && self.kinds.compatibility(&value.kind, wanted) == Compatibility::Sometimes
        {
            return self.wrong_kind(words, &value.kind, wanted);
        }
        let is_doubtful = self.kinds.is_object(wanted)
            && self.kinds.compatibility(&value.kind, wanted) == Compatibility::Sometimes;
        if is_doubtful && value.constant().is_some_and(|constant| constant.as_instance().is_some())
        {
            self.unfit_object(words, &value.kind, wanted)?;
        }
        let check = is_doubtful.then(|| {
            Matcher::Fits(Arc::new(Described::of_kind(self.fresh_bound(), wanted.clone())))
        });
        Some((Argument::Value(value, words.into()), check))
    }

    fn kind_argument(&mut self, words: &[Word], wanted: &Kind) -> Option<Kind> {
        let name = words.without_article();
        let kind = self.kind_named(name).filter(|_| self.locals.named(words).is_none())?;
        // `the list of doors` holds the doors, where `a list of doors` is only a kind.
        let entries = kind.term_of(KindId::LIST).filter(|_| words[0].is("the"));
        if entries.is_some_and(|entries| self.kinds.can_go_through(entries)) {
            return None;
        }
        let limit = if let Kind::Variable(variable) = wanted {
            &variable.domain.unwrap_or(KindId::VALUE).into()
        } else {
            wanted
        };
        if !self.kinds.is_definite(&kind) {
            return self.refuse(words, BodyProblem::KindlessLocal { words: words.spelled() });
        }
        self.note_kind(name, &kind);
        if self.kinds.conforms(&kind, limit) {
            Some(kind)
        } else {
            self.wrong_kind(words, &kind, limit)
        }
    }

    /// A new local may hide a global or an object, and a loop's may hide another local.
    pub(super) fn check_new_name(&mut self, words: &[Word], is_loop: bool) -> Option<()> {
        if self.locals.named(words).is_some() {
            return is_loop.then_some(());
        }
        let is_kind = self.kind_named(words).is_some_and(|kind| !self.kinds.is_object(&kind));
        let is_literal = self
            .model
            .literals
            .read(self.kinds, words)
            .is_ok_and(|literal| literal.is_some_and(|it| it.kind != Kind::REAL_NUMBER));
        match is_kind
            || is_literal
            || words.iter().any(|word| word.is_quoted() || word.is_any(&["(", "{", ","]))
        {
            true => self.misfit(words, |_| BodyProblem::NameTaken { words: words.spelled() }),
            false => Some(()),
        }
    }

    /// Binds the kind variables to what the arguments are, and checks the arguments against that.
    /// `unread` is from before they were read.
    fn bind(
        &mut self,
        tokens: &[PhraseToken],
        arguments: &mut [Argument],
        words: &[&[Word]],
        unread: Mark,
    ) -> Option<KindBindings> {
        let mut bindings = KindBindings::default();

        for ((token, argument), words) in tokens.iter().zip(&*arguments).zip(words) {
            if let Some(kind) = argument.kind()
                && !self.kinds.bind(kind, &token.kind, &mut bindings)
            {
                return self.wrong_kind(words, kind, &token.kind);
            }
        }
        for ((token, argument), words) in tokens.iter().zip(arguments).zip(words) {
            let (Some(kind), false) = (argument.kind(), self.kinds.is_definite(&token.kind)) else {
                continue;
            };
            let wanted = token.kind.substitute(&bindings);
            let wanted = if self.kinds.is_object(&wanted)
                && token.kind.terms().is_empty()
                && *kind == Kind::OBJECT
            {
                Kind::OBJECT
            } else {
                wanted
            };
            if !self.could_serve(kind, &wanted) {
                self.notes.forget_within(unread, self.site(words));
                *argument = Argument::Value(self.value(words, &wanted)?, (*words).into());
            }
        }
        Some(bindings)
    }

    /// A relation between things may serve for one between people, as in `the person to whom Ada
    /// relates by R`, and a phrase about people for one about things. Only play can tell.
    fn could_serve(&self, given: &Kind, wanted: &Kind) -> bool {
        let could_be =
            |(given, wanted)| self.kinds.compatibility(given, wanted) != Compatibility::Never;
        match (given.head(), wanted.head()) {
            (KindId::RELATION, KindId::RELATION) => {
                given.terms().iter().zip(wanted.terms()).all(could_be)
            }
            (KindId::PHRASE, KindId::PHRASE)
                if self.kinds.weaken(given) == self.kinds.weaken(wanted) =>
            {
                true
            }
            _ => could_be((given, wanted)),
        }
    }

    /// `the person that relates to …` is a person, though the relation be of things.
    fn narrow_relation(&mut self, call: &mut Call, words: &[Word]) {
        let tokens = &call.definition.signature.tokens;
        let Some(sought) = tokens.iter().find(|it| it.accepts == Accepts::KindName) else { return };
        let ([letter], kind) =
            (&sought.kind.variables()[..], sought.kind.substitute(&call.bindings))
        else {
            return;
        };
        for (token, argument) in tokens.iter().zip(&mut call.arguments) {
            let Argument::Value(relation, _) = argument else { continue };
            let is_wider = |(formal, actual): (&Kind, &Kind)| {
                matches!(formal, Kind::Variable(it) if it.letter == letter.letter)
                    && self.kinds.is_object(actual)
                    && !self.kinds.conforms(actual, &kind)
            };
            if token.kind.head() == KindId::RELATION
                && token.kind.terms().iter().zip(relation.kind.terms()).any(is_wider)
            {
                relation.node = Node::Narrowed(Arc::new(relation.clone()), kind.clone());
                self.warn(
                    words,
                    Difference::NarrowedRelation { kinds: self.kinds.plural_name(&kind) },
                );
            }
        }
    }

    fn arithmetic(
        &mut self,
        operation: crate::model::kinds::Operation,
        arguments: &[Argument],
        words: &[Word],
    ) -> Option<Kind> {
        let mut operands = arguments.iter().filter_map(Argument::value).map(|value| &value.kind);
        let (left, right) = (operands.next()?, operands.next());
        self.kinds.arithmetic(operation, left, right).or_else(|| {
            self.misfit(words, |this| BodyProblem::BadArithmetic {
                left: this.kinds.a_name(left),
                right: this.kinds.a_name(right.unwrap_or(left)),
            })
        })
    }
}
