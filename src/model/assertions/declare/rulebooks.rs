//! Declaring rulebooks and activities, with their outcomes and variables.

use crate::model::assertions::create::creation::check_plain_name;
use crate::model::assertions::mistake::{Attempt, Locate, fail, require, taken, unusable};
use crate::model::assertions::{Builder, DeclarationProblem, SentenceProblem};
use crate::model::kinds::{Kind, KindId};
use crate::model::world::{
    Activity, ActivityId, Outcome, Rulebook, RulebookId, RulebookRole, Value, VariableScope,
    Verdict,
};
use crate::syntax::{self, Word, Words};

fn verdict(words: &[Word]) -> Attempt<Verdict> {
    let verdicts = [
        ("success", Verdict::Success),
        ("failure", Verdict::Failure),
        ("no outcome", Verdict::NoOutcome),
    ];
    let found = verdicts.into_iter().find(|(name, _)| words.are(name));
    found.map(|(_, verdict)| verdict).ok_or_else(|| DeclarationProblem::BadVerdict.at(words))
}

impl Builder<'_> {
    /// `… is a rulebook`.
    pub(crate) fn declare_rulebook(&mut self, words: &[Word], kind: &Kind) -> Attempt<RulebookId> {
        let words = words.without_the();
        let name = words.fit("... rules/rulebook").map_or(words, |[name]| name);
        require(!name[0].is_any(&["at", "to", "definition"]), || {
            unusable(name, "a rule that began with its first word would be read as something else")
        })?;
        let [basis, product] = kind.terms() else {
            return fail(SentenceProblem::NotAKind { words: self.model.kinds.name(kind) });
        };
        self.check_definite(basis)?;
        let rulebook = self.new_rulebook(name, basis.clone(), RulebookRole::Free);
        self.model.rulebooks[rulebook].product = product.clone();
        self.model.rulebooks[rulebook].default = match name.name().as_str() {
            name if self.model.english.failing_rulebooks.contains(&name) => Verdict::Failure,
            name if self.model.english.succeeding_rulebooks.contains(&name) => Verdict::Success,
            _ => Verdict::NoOutcome,
        };
        Ok(rulebook)
    }

    fn check_definite(&self, kind: &Kind) -> Attempt {
        let kinds = &self.model.kinds;
        require(kinds.is_definite(kind), || DeclarationProblem::CannotHold {
            kind: kinds.a_name(kind),
        })
    }

    pub(super) fn new_rulebook(
        &mut self,
        name: &[Word],
        basis: Kind,
        role: RulebookRole,
    ) -> RulebookId {
        let rulebook = Rulebook {
            basis,
            product: Kind::VOID,
            role,
            default: Verdict::NoOutcome,
            default_outcome: None,
            outcomes: Vec::new(),
            variables: Vec::new(),
        };
        let site = if role == RulebookRole::Free { self.site_of(name) } else { Some(self.site()) };
        let id = self.model.rulebooks.declare(name, site, rulebook);
        self.name_constant(name.name(), Value::Rulebook(id));
        for suffix in ["rules", "rulebook"] {
            self.name_with_suffix(name, suffix, Value::Rulebook(id));
        }
        id
    }

    /// The three rulebooks of an activity or an action, each named by a prefix to its name.
    pub(super) fn new_stages(
        &mut self,
        prefixes: [&str; 3],
        name: &[Word],
        basis: &Kind,
        role: RulebookRole,
    ) -> Vec<RulebookId> {
        let stage = |prefix| {
            self.new_rulebook(&[&*syntax::words(prefix), name].concat(), basis.clone(), role)
        };
        prefixes.into_iter().map(stage).collect()
    }

    /// `… have outcomes …` or `… have default …`.
    pub(crate) fn declare_outcomes(&mut self, rulebook: RulebookId, words: &[Word]) -> Attempt {
        if let Some([default]) = words.without_article().fit("default ...") {
            return self.set_default(rulebook, verdict(default)?);
        }
        let [list] = words
            .without_article()
            .fit("outcome/outcomes ...")
            .ok_or(DeclarationProblem::NotOutcomes)?;
        let mut entries = list.divided_at(",/and/or").into_iter().filter(|entry| !entry.is_empty());
        entries.try_for_each(|entry| self.declare_outcome(rulebook, entry))
    }

    fn set_default(&mut self, rulebook: RulebookId, verdict: Verdict) -> Attempt {
        let site = self.site();
        if let Some(earlier) = self.declarations.defaults.insert(rulebook, site) {
            return fail(DeclarationProblem::TwoDefaults.against(earlier));
        }
        self.model.rulebooks[rulebook].default = verdict;
        Ok(())
    }

    /// `allow access (success - the default)`.
    fn declare_outcome(&mut self, rulebook: RulebookId, words: &[Word]) -> Attempt {
        let [name, note] = words.fit("... ( ... )").unwrap_or([words, &[]]);
        let default = note.before("- the default").or(note.before("- default"));
        let verdict =
            if note.is_empty() { Verdict::Success } else { verdict(default.unwrap_or(note))? };
        check_plain_name(name)?;
        let outcome = self.model.outcome_named(name).unwrap_or_else(|| {
            let outcome = self.model.vocabulary.outcomes.declare(name, self.site_of(name), Outcome);
            self.name_with_suffix(name, "outcome", Value::Outcome(outcome));
            outcome
        });
        let is_repeated =
            self.model.rulebooks[rulebook].outcomes.iter().any(|&(known, _)| known == outcome);
        require(!is_repeated, || taken(name))?;
        self.model.rulebooks[rulebook].outcomes.push((outcome, verdict));
        if default.is_some() {
            self.set_default(rulebook, verdict)?;
            self.model.rulebooks[rulebook].default_outcome = Some(outcome);
        }
        Ok(())
    }

    /// `… is an activity`, or `… is an activity on …`.
    pub(crate) fn declare_activity_on(&mut self, name: &[Word], words: &[Word]) -> Attempt {
        let kind = self.require_kind(words, self.model.kinds.parse(words))?;
        self.antecedents.clear();
        self.declare_activity(name.without_article(), &kind).map(drop)
    }

    pub(crate) fn declare_activity(&mut self, words: &[Word], kind: &Kind) -> Attempt<ActivityId> {
        let [words, note] = words.fit("... ( ... )").unwrap_or([words, &[]]);
        require(note.is_empty() || note.are("future action"), || {
            DeclarationProblem::BadActivityNote.at(note)
        })?;
        let parameter =
            words.fit("... of/for something/anything").or(words.fit("... something/anything"));
        let name = parameter.map_or(words, |[name]| name);
        let given = kind.term_of(KindId::ACTIVITY).filter(|basis| !basis.is_nothing());
        require(given.is_none() || parameter.is_some(), || {
            DeclarationProblem::ActivityOnNothing.at(name)
        })?;
        let basis = given.cloned().unwrap_or(Kind::OBJECT);
        self.check_definite(&basis)?;
        require(!self.is_noun(name), || taken(name))?;
        let future_action = !note.is_empty();
        let activity = Activity {
            basis: basis.clone(),
            rulebooks: Vec::new(),
            variables: Vec::new(),
            future_action,
        };
        let id = self.model.vocabulary.activities.declare(name, self.site_of(name), activity);
        self.mention(name, Value::Activity(id));
        self.name_constant(name.name(), Value::Activity(id));
        self.name_with_suffix(name, "activity", Value::Activity(id));
        let stages =
            self.new_stages(["before", "for", "after"], name, &basis, RulebookRole::Activity(id));
        self.model.rulebooks[stages[1]].default = Verdict::Success;
        self.model.activities[id].rulebooks = stages;
        Ok(id)
    }

    /// `The going action has a room called the origin (matched as "from")`.
    pub(crate) fn declare_shared_variable(
        &mut self,
        scope: VariableScope,
        kind: &[Word],
        words: &[Word],
    ) -> Attempt {
        let kind = self.require_kind(kind, self.model.kinds.parse(kind.without_article()))?;
        self.check_definite(&kind)?;
        let (name, matched_as) = match (words.fit("... ( ... )"), scope) {
            (Some([name, note]), VariableScope::Action(_)) => {
                (name, Some(self.matched_word(note)?))
            }
            _ => (words, None),
        };
        let name = name.without_article();
        check_plain_name(name)?;
        let variable = self.new_variable(name, kind, scope);
        self.mention(name, variable);
        self.model.variables[variable].matched_as = matched_as;
        let variables = match scope {
            VariableScope::Rulebook(rulebook) => &mut self.model.rulebooks[rulebook].variables,
            VariableScope::Activity(activity) => &mut self.model.activities[activity].variables,
            VariableScope::Action(action) => &mut self.model.actions[action].variables,
            _ => return Ok(()),
        };
        variables.push(variable);
        Ok(())
    }

    fn matched_word(&self, note: &[Word]) -> Attempt<smol_str::SmolStr> {
        let text = note.after("matched as").and_then(|text| self.quoted(text));
        match text.map(|text| syntax::words(&text)).as_deref() {
            Some([word]) => Ok(word.folded().clone()),
            _ => fail(DeclarationProblem::BadMatchedAs.at(note)),
        }
    }
}
