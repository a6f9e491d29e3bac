//! One memoized query for each sort of thing that has a body.

use std::sync::Arc;

use smol_str::SmolStr;

use super::checker::{Checker, Frame, Owner};
use super::inline::written_inline;
use super::tree::{
    Condition, Expr, Guard, LocalId, Matcher, Pattern, Rewording, Step, Substitution,
};
use super::{BodyProblem, Checked, CueFrame, Specialisation};
use crate::db::{Anchor, Db, Item, Phrase, ResponseCue, Rule, Site, Story};
use crate::model::kinds::{Kind, KindBindings};
use crate::model::model;
use crate::model::phrases::{Accepts, Usage, signature};
use crate::model::responses::current_text;
use crate::model::rules::{Trigger, trigger};
use crate::model::view::definition_of;
use crate::model::world::{Excerpt, Test, Vantage};
use crate::syntax::{Statement, Word, Wording};

impl<'db> Checker<'db> {
    fn in_item(db: &'db dyn Db, item: Item, frame: Frame) -> Self {
        Checker::new(db, Anchor::Head(item), Vantage::of(db, item), frame)
    }

    /// A parameter that is named among the words being read, if it is named at all.
    fn named_parameter(&mut self, name: &[Word], kind: Kind) -> LocalId {
        self.parameter(name, kind, (!name.is_empty()).then(|| self.site(name)))
    }

    fn body(&mut self, item: Item, statements: &[Statement]) -> Vec<Step> {
        self.within(Anchor::Body(item), |this| this.steps(statements))
    }

    fn whole_condition(&mut self, words: &[Word]) -> Option<Condition> {
        self.notes.start_statement(words.into());
        let spot = self.spot(words);
        self.notes.survey().into_iter().for_each(|survey| survey.whole.clone_from(&spot));
        let unread = |words| BodyProblem::UnknownCondition { words };
        self.sentence(words, unread, |this| this.condition(words))
    }
}

/// A rule's guard, unless its header has a mistake, and its steps.
pub(crate) type RuleTree = (Option<Guard>, Vec<Step>);

#[salsa::tracked]
pub(crate) fn rule_body(db: &dyn Db, rule: Rule) -> Checked<RuleTree> {
    let frame = Frame { owner: Owner::Rule(rule), within: Some(rule), ..Frame::default() };
    let mut checker = Checker::in_item(db, Item::Rule(rule), frame);
    let guard = match trigger(db, rule) {
        Some(Trigger::Listed(listing)) => checker.guard(listing, rule.preamble(db)),
        Some(_) => Some(Guard::default()),
        None => None,
    };

    // The names that a faulty header would have given must not be called unknown.
    let steps =
        if guard.is_some() { checker.body(Item::Rule(rule), rule.body(db)) } else { Vec::new() };
    checker.finish((guard, steps))
}

/// The body of a `To` phrase. Its parameters are its first locals. A generic one needs `copy`.
#[salsa::tracked]
pub(crate) fn phrase_body(
    db: &dyn Db,
    phrase: Phrase,
    copy: Option<Specialisation>,
) -> Checked<Vec<Step>> {
    let Some(header) = signature(db, phrase) else { return Checked::default() };
    let item = Item::Phrase(phrase);
    if let Some(inline) = written_inline(db, phrase) {
        let mut checker = Checker::in_item(db, item, Frame::default());
        checker.note_definition(phrase, inline);
        return checker.finish(Vec::new());
    }
    let Specialisation { parameters, bindings } = match copy {
        Some(copy) => copy,
        None if header.is_generic(crate::model::kinds(db)) => return Checked::default(),
        None => Specialisation {
            parameters: header.tokens.iter().map(|token| token.kind.clone()).collect(),
            bindings: KindBindings::default(),
        },
    };
    let (result, options) = (header.result.substitute(&bindings), header.options.clone());
    let owner = Owner::Phrase { phrase, usage: header.usage, result: result.clone(), options };
    let mut checker = Checker::in_item(db, item, Frame { owner, bindings, ..Frame::default() });
    let mut steps = Vec::new();
    for (token, kind) in header.tokens.iter().zip(parameters) {
        let local = checker.named_parameter(&token.name, kind);
        steps.extend((token.accepts == Accepts::CopiedArray).then_some(Step::CopyArray(local)));
    }
    // A body that ends without deciding gives the first value of the kind.
    if is_empty(db, &header.result) {
        let kind = checker.kinds.a_name(&result);
        checker.report(phrase.header(db), BodyProblem::NothingToDecide { kind });
    }
    let body = checker.body(item, phrase.body(db));
    steps.reserve_exact(body.len());
    steps.extend(body);
    checker.finish(steps)
}

/// Whether the values of a kind are made by sentences, and none has been.
fn is_empty(db: &dyn Db, kind: &Kind) -> bool {
    let kinds = crate::model::kinds(db);
    let Some(base) = kind.as_base().filter(|_| *kind != Kind::OBJECT) else { return false };
    (kinds.is_object(kind) || kinds.is_undecided(base))
        && model(db).arrangement.first_made(base).is_none()
}

/// What a token such as `(D - an open door)` asks of a value of this kind.
#[salsa::tracked(cycle_result = describes_itself)]
pub(super) fn token_description(
    db: &dyn Db,
    phrase: Phrase,
    index: usize,
    kind: Kind,
) -> Option<Matcher> {
    let token = signature(db, phrase)?.tokens.get(index)?;
    let Accepts::Described(words) = &token.accepts else { return None };
    let frame = Frame { open_kind: Some(kind.clone()), is_nested: true, ..Frame::default() };
    let mut checker = Checker::in_item(db, Item::Phrase(phrase), frame);
    // Its test is made in the body of whoever uses the phrase, where it can give no name.
    checker.apart(words, |checker| checker.matcher(words, &kind)).0.filter(|it| !it.gives_names())
}

/// A token that is described by way of its own phrase takes no value.
fn describes_itself(_: &dyn Db, _: salsa::Id, _: Phrase, _: usize, _: Kind) -> Option<Matcher> {
    None
}

/// How a `Definition:` decides, where that is in Inform. Its one parameter is `it`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AdjectiveTree {
    Condition(Condition),
    Steps(Vec<Step>),
}

#[salsa::tracked]
pub(crate) fn adjective_body(db: &dyn Db, phrase: Phrase) -> Checked<Option<AdjectiveTree>> {
    let Some((definition, kind)) = definition_of(db, phrase) else { return Checked::default() };
    let (item, options) = (Item::Phrase(phrase), Default::default());
    let owner =
        Owner::Phrase { phrase, usage: Usage::Condition, result: Kind::TRUTH_STATE, options };
    let mut checker = Checker::in_item(db, item, Frame { owner, ..Frame::default() });
    let it = checker.named_parameter(&definition.calling, kind);
    checker.locals.set_it(it);
    let tree = match &definition.test {
        Test::Condition(words) => checker.whole_condition(words).map(AdjectiveTree::Condition),
        Test::Body => Some(AdjectiveTree::Steps(checker.body(item, phrase.body(db)))),
        Test::Schema(code) => {
            checker.check_adjective_schema(phrase, code);
            None
        }
        _ => None,
    };
    checker.finish(tree)
}

/// A condition in an assertion, with the names and kinds of its parameters. It sees the variables
/// that `within` does.
#[salsa::tracked]
pub(crate) fn excerpt_condition(
    db: &dyn Db,
    excerpt: Excerpt,
    parameters: Vec<(Wording, Kind)>,
    within: Option<Rule>,
) -> Option<Checked<Option<Condition>>> {
    let mut checker = Checker::at_anchor(db, excerpt.anchor, Frame { within, ..Frame::default() })?;
    parameters.into_iter().for_each(|(name, kind)| _ = checker.named_parameter(&name, kind));
    let condition = checker.whole_condition(&excerpt.words);
    Some(checker.finish(condition))
}

/// Checks words of the model's that stand by themselves.
fn check_excerpt<T>(
    db: &dyn Db,
    Excerpt { anchor, words }: &Excerpt,
    read: impl Fn(&mut Checker, &[Word]) -> Option<T>,
) -> Option<Checked<Option<T>>> {
    let mut checker = Checker::at_anchor(db, *anchor, Frame::default())?;
    let unread = |words| BodyProblem::UnknownValue { words };
    let tree = checker.sentence(words, unread, |this| read(this, words));
    Some(checker.finish(tree))
}

/// A value in an assertion, a cell or a `(+ … +)`.
#[salsa::tracked]
pub(crate) fn excerpt_value(
    db: &dyn Db,
    excerpt: Excerpt,
    wanted: Kind,
) -> Option<Checked<Option<Expr>>> {
    check_excerpt(db, &excerpt, |checker, words| checker.value(words, &wanted))
}

/// A value to equal or a description to fit, in an assertion.
#[salsa::tracked]
pub(crate) fn excerpt_matcher(
    db: &dyn Db,
    excerpt: Excerpt,
    wanted: Kind,
) -> Option<Checked<Option<Matcher>>> {
    check_excerpt(db, &excerpt, |checker, words| checker.matcher(words, &wanted))
}

/// One of the patterns that make up a kind of action.
#[salsa::tracked]
pub(crate) fn behaviour_pattern(
    db: &dyn Db,
    _story: Story,
    excerpt: Excerpt,
) -> Option<Checked<Option<Pattern>>> {
    check_excerpt(db, &excerpt, |checker, words| match checker.required_pattern(words)? {
        pattern if pattern.actor.given().is_none() => Some(pattern),
        _ => checker.refuse(words, BodyProblem::BehaviourWithActor),
    })
}

/// A text that is in no body, given where it is written.
pub(crate) fn constant_text(
    db: &dyn Db,
    site: Site,
    content: &SmolStr,
) -> Option<Checked<Option<Substitution>>> {
    let mut checker = Checker::at_anchor(db, site.anchor, Frame::default())?;
    let text = checker.substitution(content, site.words.first.index);
    Some(checker.finish(text))
}

/// A text of an assertion.
#[salsa::tracked(returns(clone))]
pub(crate) fn assertion_text(
    db: &dyn Db,
    text: crate::db::Text,
) -> Option<Arc<Checked<Option<Substitution>>>> {
    constant_text(db, Anchor::Text(text).whole(), text.content(db)).map(Arc::new)
}

#[salsa::tracked]
pub(crate) fn cue_frame(db: &dyn Db, cue: ResponseCue) -> CueFrame {
    let rule = cue.rule(db);
    if rule.function(db).is_some() {
        return CueFrame::default();
    }
    let mut frames = rule_body(db, rule).notes.cue_frames.iter();
    frames
        .find(|(letter, _)| *letter == cue.letter(db))
        .map(|(_, frame)| frame.clone())
        .unwrap_or_default()
}

/// A response's text at the start of play. Its first locals are those of its [`cue_frame`].
#[salsa::tracked]
pub(crate) fn response_body(
    db: &dyn Db,
    cue: ResponseCue,
) -> Option<Checked<Option<Substitution>>> {
    let text = current_text(db, cue);
    reworded(
        db,
        Rewording { cue, content: text.content(db).clone(), site: Anchor::Text(text).whole() },
    )
}

/// A text that `now` gives a response.
pub(crate) fn rewording_body(
    db: &dyn Db,
    rewording: Rewording,
) -> Option<&Checked<Option<Substitution>>> {
    #[salsa::tracked]
    fn query(
        db: &dyn Db,
        cue: ResponseCue,
        content: SmolStr,
        site: Site,
    ) -> Option<Checked<Option<Substitution>>> {
        reworded(db, Rewording { cue, content, site })
    }
    query(db, rewording.cue, rewording.content, rewording.site).as_ref()
}

fn reworded(
    db: &dyn Db,
    Rewording { cue, content, site }: Rewording,
) -> Option<Checked<Option<Substitution>>> {
    // A text with no substitution does not depend on its rule.
    let lent = content.contains('[').then(|| cue_frame(db, cue));
    let within = lent.map(|_| cue.rule(db));
    let mut checker = Checker::at_anchor(db, site.anchor, Frame { within, ..Frame::default() })?;
    lent.into_iter().for_each(|frame| _ = checker.borrow_locals(frame));
    let text = checker.substitution(&content, site.words.first.index);
    Some(checker.finish(text))
}
