//! Declaring actions, and kinds of action.

use crate::model::assertions::create::creation::check_plain_name;
use crate::model::assertions::mistake::{Attempt, Locate, fail, require, taken};
use crate::model::assertions::parse::term::Form;
use crate::model::assertions::{Builder, DeclarationProblem};
use crate::model::english;
use crate::model::kinds::Kind;
use crate::model::nouns::structure::{NounPhrase, Shape, listed};
use crate::model::world::{
    Access, Action, ActionNoun, Behaviour, Excerpt, Meaning, RulebookRole, Value,
};
use crate::syntax::{self, Word, Words};

/// The words that open each clause of an action's declaration.
const CLAUSES: [&str; 5] =
    ["out of world", "abbreviable", "with past participle", "applying to", "requiring light"];

/// Each clause's opening and the rest of it, without the `and` or comma that may follow.
fn clauses(words: &[Word]) -> Attempt<Vec<(&'static str, &[Word])>> {
    let opening = |index: usize| CLAUSES.into_iter().find(|it| words[index..].after(it).is_some());
    let starts: Vec<_> =
        (0..words.len()).filter_map(|index| Some((index, opening(index)?))).collect();
    require(starts.first().is_some_and(|&(start, _)| start == 0), || {
        DeclarationProblem::BadAction.at(words)
    })?;
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([words.len()]);
    let mut clauses: Vec<(&str, &[Word])> = Vec::new();
    for (&(start, opening), end) in starts.iter().zip(ends) {
        let rest = words[start..end].after(opening).unwrap_or_default();
        let rest = rest.before(", and").or(rest.before(",/and")).unwrap_or(rest);
        let is_repeated = clauses.iter().any(|&(earlier, _)| earlier == opening);
        require(!is_repeated, || DeclarationProblem::BadAction.at(words))?;
        clauses.push((opening, rest));
    }
    Ok(clauses)
}

impl Builder<'_> {
    /// `… is an action …`. It is declared even if its clauses have a mistake.
    pub(crate) fn declare_action<'w>(&mut self, name: &'w [Word], words: &'w [Word]) -> Attempt {
        if let Some(existing) = self.model.action_named(name) {
            return fail(taken(name).against(self.model.actions[existing].site));
        }
        self.check_action_nouns(words);
        let past = syntax::words(&english::past_participle_of_gerund(name.name().as_str()));
        let mut action = Action { past, ..Action::default() };
        let outcome = clauses(words).and_then(|clauses| {
            clauses
                .into_iter()
                .try_for_each(|(opening, rest)| self.read_clause(&mut action, opening, rest))
        });
        let id = self.model.vocabulary.actions.declare(name, self.site_of(name), action);
        self.mention(name, id);
        self.name_with_suffix(name, "action", Value::Action(id));
        let stem =
            name.iter().skip(1).position(|word| word.is("it")).map_or(name, |at| &name[..=at]);
        self.model.names.actions.add(stem.name().as_str(), false, id);
        let prefixes = ["check", "carry out", "report"];
        self.model.actions[id].rulebooks =
            self.new_stages(prefixes, name, &Kind::ACTION_NAME, RulebookRole::Action(id));
        outcome
    }

    fn read_clause(&self, action: &mut Action, opening: &str, rest: &[Word]) -> Attempt {
        match (opening, rest) {
            ("out of world", []) => action.out_of_world = true,
            ("abbreviable", []) => action.abbreviable = true,
            ("requiring light", []) => action.requires_light = true,
            ("with past participle", [_]) => {
                action.past = [rest, action.past.get(1..).unwrap_or_default()].concat().into();
            }
            ("applying to", [_, ..]) if rest.are("nothing") => {}
            ("applying to", [_, ..]) => {
                let optional = rest.after("nothing or");
                action.noun_optional = optional.is_some();
                let nouns = match (rest.after("two"), optional.unwrap_or(rest)) {
                    (Some(both), _) => vec![both, both],
                    (None, nouns) => nouns.divided_at("and"),
                };
                action.nouns =
                    nouns.into_iter().map(|it| self.action_noun(it)).collect::<Attempt<_>>()?;
                let values = action.nouns.iter().filter(|noun| noun.kind != Kind::OBJECT).count();
                require(action.nouns.len() <= 2 && values <= 1, || {
                    DeclarationProblem::TooManyNouns.at(rest)
                })?;
            }
            _ => return fail(DeclarationProblem::BadAction.at(rest)),
        }
        Ok(())
    }

    /// `one carried thing`, or `a number`.
    fn action_noun(&self, words: &[Word]) -> Attempt<ActionNoun> {
        let noun = words.after("one").unwrap_or(words).without_article();
        let accesses = [
            ("visible", Access::Visible),
            ("touchable", Access::Touchable),
            ("carried", Access::Carried),
        ];
        let access =
            accesses.into_iter().find_map(|(word, access)| Some((access, noun.after(word)?)));
        let (kinds, noun) = (&self.model.kinds, access.map_or(noun, |(_, noun)| noun));
        match (kinds.parse_articled(noun).inspect(|kind| self.mention(noun, kind)), access) {
            (Some(kind), _) if kind.as_base() == self.model.notables.thing => {
                let access = access.map_or(Access::Touchable, |(access, _)| access);
                Ok(ActionNoun { kind: Kind::OBJECT, access })
            }
            (Some(kind), None) if kind == Kind::OBJECT || !kinds.is_object(&kind) => {
                Ok(ActionNoun { kind, access: Access::Unrestricted })
            }
            _ => fail(DeclarationProblem::BadActionNoun { words: words.spelled() }.at(words)),
        }
    }

    /// Takes the sentence for `Kissing is unmaidenly behaviour`, if it has that form.
    pub(crate) fn declare_behaviour<'w>(
        &mut self,
        subject: &NounPhrase<'w>,
        object: &NounPhrase<'w>,
    ) -> Attempt<bool> {
        let is_pattern = matches!(object.shape, Shape::Plain | Shape::List(_))
            && self.now.mood == crate::model::assertions::parse::sentence::Mood::Plain
            && self.reader().opens_action(subject.words);
        if !is_pattern {
            return Ok(false);
        }
        let names = listed(object.words);
        let is_free = |name: &&'w [Word]| {
            self.model.behaviour_named(name).is_some()
                || self.resolve_plain(name).is_ok_and(|term| matches!(term.form, Form::Unknown))
        };
        let is_known = |words| {
            self.model.variable_named(words).is_some()
                || self.model.object_named(words, self.now.vantage).is_some()
        };
        if !names.iter().all(is_free) || is_known(subject.words) {
            return Ok(false);
        }
        // A list is divided only where each of its items is an action.
        let mut patterns = listed(subject.words);
        if !patterns.iter().all(|pattern| self.reader().opens_action(pattern)) {
            patterns = vec![subject.words];
        }
        let patterns: Vec<_> =
            patterns.into_iter().map(|it| Excerpt::new(self.now.anchor, it)).collect();
        for name in names.into_iter().map(Words::without_article) {
            require(self.model.action_named(name).is_none(), || taken(name))?;
            if name.len() == 1 {
                check_plain_name(name)?;
            }
            let behaviour = self.model.behaviour_named(name).unwrap_or_else(|| {
                let id = self.model.vocabulary.behaviours.declare(
                    name,
                    self.site_of(name),
                    Behaviour::default(),
                );
                self.model.names.add(name.name(), Meaning::Behaviour(id));
                id
            });
            self.mention(name, behaviour);
            self.model.behaviours[behaviour].patterns.extend_from_slice(&patterns);
        }
        Ok(true)
    }
}
