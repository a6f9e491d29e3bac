//! What each name means, and which object an abbreviated name means under a given heading.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{
    ActionId, AdjectiveId, BehaviourId, InstanceId, Model, OutcomeId, Phrasebook, PropertyId,
    RelationId, RulebookId, UseOptionId, Value, VariableId,
};
use crate::db::{Db, Heading, Item, Module};
use crate::model::kinds::KindId;
use crate::model::literals::cardinal;
use crate::syntax::{Name, Word, Words};

/// One meaning of a name that must be written in full.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// Listed under each name it has as a value: `taking action`, `scoring option`, and for a
    /// rulebook `instead`, `instead rules` and `instead rulebook`.
    Constant(Value),
    /// A global, a named constant, or a variable of a rulebook, activity or action.
    Variable(VariableId),
    Property(PropertyId),
    Adjective(AdjectiveId),
    Behaviour(BehaviourId),
    /// `tallest`: the one whose value of the property is furthest in this direction.
    Superlative(PropertyId, std::cmp::Ordering),
}

/// The place in the source from which a name is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vantage {
    pub module: Module,
    pub heading: Option<Heading>,
}

impl Vantage {
    pub fn of(db: &dyn Db, item: Item) -> Vantage {
        Vantage { module: item.home(db).module, heading: item.heading(db) }
    }

    /// Where an anchor's words are read from. A kit is in no module.
    pub fn at(db: &dyn Db, anchor: crate::db::Anchor) -> Option<Vantage> {
        use crate::db::Anchor::*;
        let item = match anchor {
            Head(item) | Body(item) => item,
            ColumnHeading(column) | Cell { column, .. } => Item::Table(column.table(db)),
            Footer(table) => Item::Table(table),
            Text(text) => return Some(Vantage { module: text.home(db).module, heading: None }),
            Kit(_) => return None,
        };
        Some(Vantage::of(db, item))
    }
}

/// A file or a heading, numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Division(u32);

/// An object, as a candidate for a name.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    object: InstanceId,
    division: Division,
    words: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    meanings: FxHashMap<Name, Vec<Meaning>>,
    /// For each word, the objects whose names have it, in order of creation.
    objects: FxHashMap<SmolStr, Vec<Candidate>>,
    divisions: FxHashMap<Vantage, Division>,
    /// For each division, the file that it is in, then each heading down to itself.
    paths: Vec<Vec<Division>>,
    /// Each action, under the words of its name up to any `it`.
    pub actions: Phrasebook<ActionId>,
    /// The number of words in the longest adjective.
    longest_adjective: usize,
    /// Set by `Use unabbreviated object names`.
    pub(in crate::model) unabbreviated: bool,
}

impl Names {
    /// The meanings of a name, in the order they were given.
    pub fn meanings(&self, name: &Name) -> &[Meaning] {
        self.meanings.get(name).map_or(&[], Vec::as_slice)
    }

    pub(in crate::model) fn add(&mut self, name: Name, meaning: Meaning) {
        if matches!(meaning, Meaning::Adjective(_)) {
            self.longest_adjective = self.longest_adjective.max(name.as_str().split(' ').count());
        }
        self.meanings.entry(name).or_default().push(meaning);
    }

    pub(in crate::model) fn add_object(&mut self, name: &[Word], object: InstanceId, at: Vantage) {
        let candidate = Candidate { object, division: self.division(at), words: name.len() as u32 };
        for word in name {
            let objects = self.objects.entry(word.folded().clone()).or_default();
            if objects.last().is_none_or(|last| last.object != object) {
                objects.push(candidate);
            }
        }
    }

    /// Notes a heading, whose place is `parent`.
    pub(in crate::model) fn add_heading(&mut self, heading: Heading, parent: Vantage) {
        let Division(above) = self.division(parent);
        let path = self.paths[above as usize].clone();
        self.add_division(Vantage { heading: Some(heading), ..parent }, path);
    }

    fn division(&mut self, at: Vantage) -> Division {
        self.divisions.get(&at).copied().unwrap_or_else(|| self.add_division(at, Vec::new()))
    }

    fn add_division(&mut self, at: Vantage, mut path: Vec<Division>) -> Division {
        let division = Division(self.paths.len() as u32);
        path.push(division);
        self.paths.push(path);
        self.divisions.insert(at, division);
        division
    }

    fn path(&self, Division(index): Division) -> &[Division] {
        &self.paths[index as usize]
    }
}

impl Model {
    /// The object that some or all of the words of its name mean.
    ///
    /// The best leaves fewest words out. Among equals, it is the one under the nearest heading
    /// that is above both it and the reader, and then the earliest.
    pub fn object_named(&self, words: &[Word], vantage: Vantage) -> Option<InstanceId> {
        let words = words.without_article();
        if matches!(words, [word] if cardinal(word).is_some()) {
            return None;
        }
        let mut rarest: Option<&Vec<Candidate>> = None;
        for word in words.iter().filter(|word| !word.is_article()) {
            let objects = self.names.objects.get(word.folded())?;
            rarest = rarest.filter(|rarest| rarest.len() <= objects.len()).or(Some(objects));
        }
        let reader = self.names.divisions.get(&vantage).map_or(&[][..], |&at| self.names.path(at));
        let mut best = None;
        for candidate in rarest?.iter().filter(|candidate| candidate.words as usize >= words.len())
        {
            let path = self.names.path(candidate.division);
            let shared = path.iter().zip(reader).take_while(|(own, other)| own == other).count();
            let rank = (candidate.words, reader.len() - shared, path[0], candidate.division);
            if best.is_none_or(|(best, _)| rank < best) && self.is_called(candidate.object, words) {
                best = Some((rank, candidate.object));
            }
        }
        best.map(|(_, object)| object)
    }

    fn is_called(&self, object: InstanceId, words: &[Word]) -> bool {
        let name = &self.instances[object].name;
        if self.names.unabbreviated {
            return name.iter().map(Word::folded).eq(words.iter().map(Word::folded));
        }
        words.iter().all(|word| name.iter().any(|own| own.folded() == word.folded()))
    }

    /// An object, or failing that a named value.
    pub fn instance_named(&self, words: &[Word], vantage: Vantage) -> Option<InstanceId> {
        self.object_named(words, vantage).or_else(|| self.value_named(words))
    }

    /// The first meaning of `words` that `pick` accepts. An article in front may be part of the
    /// name, but usually is not.
    pub fn meaning<T>(&self, words: &[Word], pick: impl Fn(&Meaning) -> Option<T>) -> Option<T> {
        let find = |words: &[Word]| self.names.meanings(&words.name()).iter().find_map(&pick);
        let bare = words.without_article();
        find(bare).or_else(|| (bare.len() < words.len()).then(|| find(words))?)
    }

    /// A named value of an enumerated kind.
    pub fn value_named(&self, words: &[Word]) -> Option<InstanceId> {
        self.meaning(words, |meaning| match meaning {
            Meaning::Constant(value) => value.as_instance(),
            _ => None,
        })
    }

    /// A global variable or a named constant.
    pub fn variable_named(&self, words: &[Word]) -> Option<VariableId> {
        self.meaning(words, |meaning| match *meaning {
            Meaning::Variable(id) if !self.variables[id].scope.is_shared() => Some(id),
            _ => None,
        })
    }

    pub fn property_named(&self, words: &[Word]) -> Option<PropertyId> {
        self.meaning(words, |meaning| match meaning {
            Meaning::Property(property) => Some(*property),
            _ => None,
        })
    }

    /// A property of the library's, by its name in lower case.
    pub fn property(&self, name: &str) -> Option<PropertyId> {
        self.names.meanings.get(name)?.iter().find_map(|meaning| match meaning {
            Meaning::Property(property) => Some(*property),
            _ => None,
        })
    }

    pub fn rulebook_named(&self, words: &[Word]) -> Option<RulebookId> {
        self.meaning(words, |meaning| match meaning {
            Meaning::Constant(Value::Rulebook(rulebook)) => Some(*rulebook),
            _ => None,
        })
    }

    pub fn behaviour_named(&self, words: &[Word]) -> Option<BehaviourId> {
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
    pub fn action_named(&self, words: &[Word]) -> Option<ActionId> {
        let Value::Action(action) = self.suffixed(words, "action")? else { return None };
        Some(action)
    }

    /// By its name without the word `relation`.
    pub fn relation_named(&self, words: &[Word]) -> Option<RelationId> {
        let Value::Relation(relation) = self.suffixed(words, "relation")? else { return None };
        Some(relation)
    }

    /// By its name without the word `outcome`.
    pub fn outcome_named(&self, words: &[Word]) -> Option<OutcomeId> {
        let Value::Outcome(outcome) = self.suffixed(words, "outcome")? else { return None };
        Some(outcome)
    }

    /// By its name without the word `option`.
    pub fn use_option_named(&self, words: &[Word]) -> Option<UseOptionId> {
        let Value::UseOption(option) = self.suffixed(words, "option")? else { return None };
        Some(option)
    }

    /// The adjective that is exactly these words.
    pub fn adjective_named(&self, words: &[Word]) -> Option<AdjectiveId> {
        self.names.meanings(&words.name()).iter().find_map(|meaning| match meaning {
            Meaning::Adjective(adjective) => Some(*adjective),
            _ => None,
        })
    }

    /// The longest adjective that `words` start with, and the words after it.
    pub fn leading_adjective<'w>(&self, words: &'w [Word]) -> Option<(AdjectiveId, &'w [Word])> {
        (1..=words.len().min(self.names.longest_adjective))
            .rev()
            .find_map(|length| Some((self.adjective_named(&words[..length])?, &words[length..])))
    }

    /// The kind that a word such as `something`, `somewhere` or `anybody` stands for.
    pub fn pronoun_kind(&self, words: &[Word]) -> Option<KindId> {
        let [word] = words else { return None };
        match word.folded().as_str() {
            "something" | "anything" => self.notables.thing,
            "somewhere" | "anywhere" => self.notables.room,
            "someone" | "anyone" | "somebody" | "anybody" => self.notables.person,
            _ => None,
        }
    }
}
