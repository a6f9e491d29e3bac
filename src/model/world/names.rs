//! What each name that must be written in full means.

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::kept_and_compared;
use super::{
    ActionId, AdjectiveId, BehaviourId, InstanceId, OutcomeId, Phrasebook, PropertyId, RelationId,
    RulebookId, UseOptionId, Value, VariableId, Vocabulary,
};
use crate::db::shelf::{ByName, ByWord, Map};
use crate::db::{Anchor, Db, Heading, Item, Module, Rule};
use crate::syntax::{Name, Word, Words};

/// One meaning of a name that must be written in full.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    /// Listed under each name it has as a value: `taking action`, `scoring option`, and for a
    /// rulebook `instead`, `instead rules` and `instead rulebook`.
    Constant(Value),
    /// A global, a named constant, or a variable of a rulebook, activity or action.
    Variable(VariableId),
    Property(PropertyId),
    Adjective(AdjectiveId),
    Behaviour(BehaviourId),
    /// `tallest`: the one whose value of the property is furthest in this direction.
    Superlative(AdjectiveId, PropertyId, std::cmp::Ordering),
}

/// The place in the source from which a name is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Vantage {
    pub module: Module,
    pub heading: Option<Heading>,
}

impl Vantage {
    pub(crate) fn of(db: &dyn Db, item: Item) -> Vantage {
        Vantage { module: item.home(db).module, heading: item.heading(db) }
    }

    /// Where an anchor's words are read from. A template's are read as the first extension's.
    pub(crate) fn at(db: &dyn Db, anchor: Anchor) -> Option<Vantage> {
        let heading = match anchor {
            Anchor::Kit(_) | Anchor::Text(_) => None,
            _ => anchor.item(db)?.heading(db),
        };
        Some(Vantage { module: Vantage::module_at(db, anchor)?, heading })
    }

    /// Only the file, so that a new heading does not reach whoever asks.
    pub(crate) fn module_at(db: &dyn Db, anchor: Anchor) -> Option<Module> {
        match anchor {
            Anchor::Kit(_) => crate::db::Story::get(db).modules(db).first().copied(),
            Anchor::Text(text) => Some(text.home(db).module),
            _ => Some(anchor.item(db)?.home(db).module),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    meanings: Map<Name, SmallVec<[Meaning; 1]>, ByName>,
    /// Each action, under the words of its name up to any `it`.
    pub actions: Phrasebook<ActionId>,
    /// The number of words in the longest adjective that starts with each word.
    adjective_lengths: Map<SmolStr, usize, ByWord>,
    /// The rule of each timed event.
    pub(in crate::model) events: Map<Name, Rule, ByName>,
}

kept_and_compared!(Names { meanings, actions, adjective_lengths, events });

impl Names {
    /// The meanings of a name, in the order they were given.
    pub(crate) fn meanings(&self, name: &Name) -> &[Meaning] {
        self.meanings.get(name).map_or(&[], SmallVec::as_slice)
    }

    pub(in crate::model) fn add(&mut self, name: Name, meaning: Meaning) {
        if matches!(meaning, Meaning::Adjective(_)) {
            let mut words = name.as_str().split(' ');
            let longest = self.adjective_lengths.get_or_default(words.next().unwrap_or("").into());
            *longest = (1 + words.count()).max(*longest);
        }
        self.meanings.get_or_default(name).push(meaning);
    }
}

impl Vocabulary {
    /// The first meaning of `words` that `pick` accepts. An article in front may be part of the
    /// name, but usually is not.
    pub(crate) fn meaning<T>(
        &self,
        words: &[Word],
        pick: impl Fn(&Meaning) -> Option<T>,
    ) -> Option<T> {
        let find = |words: &[Word]| self.names.meanings(&words.name()).iter().find_map(&pick);
        let bare = words.without_article();
        find(bare).or_else(|| (bare.len() < words.len()).then(|| find(words))?)
    }

    /// A named value of an enumerated kind.
    pub(crate) fn value_named(&self, words: &[Word]) -> Option<InstanceId> {
        self.meaning(words, |meaning| match meaning {
            Meaning::Constant(value) => value.as_instance(),
            _ => None,
        })
    }

    /// A global variable or a named constant.
    pub(crate) fn variable_named(&self, words: &[Word]) -> Option<VariableId> {
        self.meaning(words, |meaning| match *meaning {
            Meaning::Variable(id) if !self.variables[id].scope.is_shared() => Some(id),
            _ => None,
        })
    }

    pub(crate) fn property_named(&self, words: &[Word]) -> Option<PropertyId> {
        self.meaning(words, |meaning| match meaning {
            Meaning::Property(property) => Some(*property),
            _ => None,
        })
    }

    /// A property of the library's, by its name in lower case.
    pub(crate) fn property(&self, name: &str) -> Option<PropertyId> {
        self.names.meanings.get(name)?.iter().find_map(|meaning| match meaning {
            Meaning::Property(property) => Some(*property),
            _ => None,
        })
    }

    pub(crate) fn rulebook_named(&self, words: &[Word]) -> Option<RulebookId> {
        self.meaning(words, |meaning| match meaning {
            Meaning::Constant(Value::Rulebook(rulebook)) => Some(*rulebook),
            _ => None,
        })
    }

    pub(crate) fn behaviour_named(&self, words: &[Word]) -> Option<BehaviourId> {
        self.meaning(words, |meaning| match meaning {
            Meaning::Behaviour(behaviour) => Some(*behaviour),
            _ => None,
        })
    }

    /// The constant whose name is `words` and then `suffix`.
    fn suffixed(&self, words: &[Word], suffix: &str) -> Option<Value> {
        self.meaning(&[words, &[Word::plain(suffix)]].concat(), |meaning| match meaning {
            Meaning::Constant(value) => Some(value.clone()),
            _ => None,
        })
    }

    /// By its name without the word `action`.
    pub(crate) fn action_named(&self, words: &[Word]) -> Option<ActionId> {
        let Value::Action(action) = self.suffixed(words, "action")? else { return None };
        Some(action)
    }

    /// By its name without the word `relation`.
    pub(crate) fn relation_named(&self, words: &[Word]) -> Option<RelationId> {
        let Value::Relation(relation) = self.suffixed(words, "relation")? else { return None };
        Some(relation)
    }

    /// By its name without the word `outcome`.
    pub(crate) fn outcome_named(&self, words: &[Word]) -> Option<OutcomeId> {
        let Value::Outcome(outcome) = self.suffixed(words, "outcome")? else { return None };
        Some(outcome)
    }

    /// By its name without the word `option`.
    pub(crate) fn use_option_named(&self, words: &[Word]) -> Option<UseOptionId> {
        let Value::UseOption(option) = self.suffixed(words, "option")? else { return None };
        Some(option)
    }

    /// The adjective that is exactly these words.
    pub(crate) fn adjective_named(&self, words: &[Word]) -> Option<AdjectiveId> {
        self.names.meanings(&words.name()).iter().find_map(|meaning| match meaning {
            Meaning::Adjective(adjective) => Some(*adjective),
            _ => None,
        })
    }

    /// The longest adjective that `words` start with, and the words after it.
    pub(crate) fn leading_adjective<'w>(
        &self,
        words: &'w [Word],
    ) -> Option<(AdjectiveId, &'w [Word])> {
        let longest = *self.names.adjective_lengths.get(words.first()?.folded())?;
        (1..=words.len().min(longest))
            .rev()
            .find_map(|length| Some((self.adjective_named(&words[..length])?, &words[length..])))
    }
}
