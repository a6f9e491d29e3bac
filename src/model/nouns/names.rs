//! The names that are met in reading, each at exactly its own words.

use crate::db::Db;
use crate::model::actions::StoredAction;
use crate::model::kinds::{Kind, KindId, Kinds};
use crate::model::mentions::Named;
use crate::model::view::view;
use crate::model::world::{Value, VariableScope};
use crate::syntax::{Letter, Word, WordSpan, Words};

/// One appearance of a name, in any of its inflections. A verb is met with its auxiliaries, and an
/// action such as `putting it on` is met once on each side of its noun.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Met {
    pub words: WordSpan,
    pub named: Named,
}

impl Met {
    pub(crate) fn new(words: &[Word], named: Named) -> Met {
        Met { words: words.span(), named }
    }

    /// The kinds that are named in `words`, which have been read as `kind`: `casks` in `list of
    /// casks`. A letter that stands for a kind does not name it.
    pub(crate) fn of_kind(kinds: &Kinds, kind: &Kind, mut words: &[Word]) -> Vec<Met> {
        fn has(kind: &Kind, base: KindId) -> bool {
            kind.as_base() == Some(base) || kind.terms().iter().any(|term| has(term, base))
        }
        let mut names = Vec::new();
        while !words.is_empty() {
            let mut openings = (1..=words.len()).rev().map(|length| &words[..length]);
            let found = openings.find_map(|name| Some((name, kinds.named(name)?)));
            let found = found.filter(|&(_, base)| has(kind, base));
            names.extend(found.map(|(name, base)| Met::new(name, Named::Kind(base))));
            words = &words[found.map_or(1, |(name, _)| name.len())..];
        }
        names
    }

    /// The names in `words`, which have been read as `value`. A list, a response or an action has
    /// others within it, and a named constant stands for its value.
    pub(crate) fn of_constant(db: &dyn Db, value: &Value, words: &[Word]) -> Vec<Met> {
        let (model, name) = (view(db), words.without_article());
        if let Some(variable) = model.variable_named(words)
            && model.variables[variable].scope == VariableScope::Constant
        {
            return vec![Met::new(name, variable.into())];
        }
        let mut names = vec![Met::of_value(value.clone(), words)];
        match value {
            Value::List(list) if let Some(entries) = name.inside("{") => {
                let entries = match list.written {
                    Some(written) => written.entries(db).iter().map(|it| &**it).collect(),
                    None => entries.divided_at(","),
                };
                let entries = entries.into_iter().zip(&list.samples);
                names.extend(entries.flat_map(|(words, entry)| Met::of_constant(db, entry, words)));
            }
            Value::Response(rule, _) if let Some((words, _)) = Letter::of_response(words) => {
                names.push(Met::of_value(Value::Rule(*rule), words));
            }
            Value::StoredAction(action) => names.extend(StoredAction::names(db, action)),
            _ => {}
        }
        names
    }

    /// The name in `words`, which have been read as a constant. A word that only says what sort of
    /// thing it is, as in `the taking action`, is no part of it.
    pub(crate) fn of_value(value: Value, words: &[Word]) -> Met {
        let words = words.without_article();
        let name = match value {
            Value::Action(_) => words.before("action"),
            Value::Activity(_) => words.before("activity"),
            Value::Relation(_) => words.before("relation"),
            Value::Outcome(_) => words.before("outcome"),
            Value::UseOption(_) => words.before("option"),
            Value::Verb(_) => words.after("verb to").or(words.after("verb")),
            _ => None,
        };
        Met::new(name.filter(|name| !name.is_empty()).unwrap_or(words), Named::Constant(value))
    }
}
