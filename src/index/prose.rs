//! Names and values as the Index writes them, each a link if it has an article.

use super::Topic;
use super::entry::{Entry, Line, Run, Section, line_of};
use crate::db::{Anchor, Db, Item, Module, Origin, Rule, Site, Story};
use crate::ide::responses::on_one_line;
use crate::model::kinds::{Kind, KindGroup, KindId};
use crate::model::literals::Literal;
use crate::model::model;
use crate::model::world::{InstanceId, Model, Subject, TextValue, Value, Vantage};
use crate::syntax::Words;

/// The most entries of a list that are written out.
const ENTRY_LIMIT: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Writer<'db> {
    pub db: &'db dyn Db,
    pub model: &'db Model,
}

pub(super) fn head(item: Item) -> Site {
    Anchor::Head(item).whole()
}

/// The source text or the extension, as an author would speak of it.
pub(super) fn title_of(db: &dyn Db, module: Module) -> String {
    module.extension(db).as_ref().map_or("Source text".into(), |it| it.extension.title.to_string())
}

impl<'db> Writer<'db> {
    pub(super) fn new(db: &'db dyn Db) -> Writer<'db> {
        Writer { db, model: model(db) }
    }

    pub(super) fn name(self, id: InstanceId) -> String {
        let nameless = || self.model.kinds.a_name(&self.model.instances[id].kind.into());
        self.model.name_of(Subject::Instance(id)).unwrap_or_else(nameless)
    }

    pub(super) fn instance(self, id: InstanceId) -> Line {
        Run::Link(self.name(id), Topic::of_instance(self.model, id)).into()
    }

    /// Whether the page of kinds has it.
    pub(super) fn is_listed(self, id: KindId) -> bool {
        let kind = &self.model.kinds[id];
        let is_internal = matches!(
            id,
            KindId::INTERMEDIATE
                | KindId::KIND_VARIABLE
                | KindId::TUPLE_ENTRY
                | KindId::VARIABLE
                | KindId::DESCRIBED_ACTION
        );
        kind.group != KindGroup::Punctuation && !kind.name.is_empty() && !is_internal
    }

    pub(super) fn kind(self, kind: &Kind) -> Line {
        let name = self.model.kinds.name(kind);
        match kind.as_base().filter(|&id| self.is_listed(id)) {
            Some(id) => Run::Link(name, Topic::Kind(id)).into(),
            None => name.into(),
        }
    }

    /// Its name, or else its heading.
    pub(super) fn rule_name(self, rule: Rule) -> String {
        let name = rule.name(self.db);
        if name.is_empty() { rule.preamble(self.db) } else { name }.spelled()
    }

    /// What has no spelling of its own here, such as a length, is quoted from where it is `written`.
    pub(super) fn value(self, value: &Value, written: Option<Site>) -> Line {
        let (db, model) = (self.db, self.model);
        let link = |name: String, topic| Line::from(Run::Link(name, topic));
        let spelled = match value {
            Value::Nothing => Some("nothing".into()),
            Value::Instance(id) => Some(self.instance(*id)),
            Value::Literal(literal) => literal_words(literal).map(Line::from),
            Value::Text(text) => Some(self.text(text)),
            Value::List(list) => Some(self.list(&list.entries(db), written)),
            Value::Property(id) => Some(model.properties[*id].name.spelled().into()),
            Value::Verb(id) => Some(format!("verb {}", model.verbs[*id].name.spelled()).into()),
            Value::Rule(rule) => Some(self.rule_name(*rule).into()),
            Value::Action(id) => Some(link(model.actions[*id].name.spelled(), Topic::Action(*id))),
            Value::Table(table) => {
                Some(link(table.title(db).words.spelled(), Topic::Table(*table)))
            }
            Value::Rulebook(id) => {
                let name = format!("{} rules", model.rulebooks[*id].name.spelled());
                Some(link(name, Topic::of_rulebook(model, *id)))
            }
            Value::StoredAction(words) | Value::Topic(words) => {
                Some(Run::Quote(words.site()).into())
            }
            _ => None,
        };
        let quoted = || written.map(|site| Run::Quote(site).into());
        spelled.or_else(quoted).unwrap_or_else(|| model.kinds.a_name(&model.kind_of(value)).into())
    }

    fn text(self, text: &TextValue) -> Line {
        match text {
            TextValue::Possessive { owner, part } => {
                Run::Text(format!("{}'s {part}", self.name(*owner)))
            }
            _ => Run::Text(on_one_line(text.content(self.db).map_or("", |it| it))),
        }
        .into()
    }

    fn list(self, entries: &[Value], written: Option<Site>) -> Line {
        let is_unspelled =
            |it: &Value| matches!(it, Value::Literal(it) if literal_words(it).is_none());
        if let Some(site) = written.filter(|_| entries.iter().any(is_unspelled)) {
            return Run::Quote(site).into();
        }
        let shown = entries.iter().take(ENTRY_LIMIT).map(|entry| self.value(entry, None));
        let more = (entries.len() > ENTRY_LIMIT).then(|| "…".into());
        line_of!["{", Line::joined(shown.chain(more), ", "), "}"]
    }

    /// A section for each file that has any of the entries, the author's own first.
    pub(super) fn by_file(self, entries: impl IntoIterator<Item = Entry>) -> Vec<Section> {
        let db = self.db;
        let mut modules = Story::get(db).modules(db).to_vec();
        modules.sort_by_key(|it| (it.extension(db).is_some(), it.origin(db)));
        let section = |&module: &Module| Section {
            is_folded: module.origin(db) != Origin::Project,
            ..Section::new(&title_of(db, module), [])
        };
        let built_in = Section::new("The language itself", []).folded();
        let mut sections: Vec<Section> = modules.iter().map(section).chain([built_in]).collect();
        for entry in entries {
            let module = entry.site.and_then(|site| Vantage::module_at(db, site.anchor));
            let place = modules.iter().position(|&it| Some(it) == module).unwrap_or(modules.len());
            sections[place].entries.push(entry);
        }
        sections.retain(|section| !section.entries.is_empty());
        // A page with nothing of the author's would otherwise open with nothing on it.
        sections.iter_mut().take(1).for_each(|first| first.is_folded = false);
        sections
    }

    pub(super) fn is_library(self, site: Option<Site>) -> bool {
        let module = site.and_then(|site| Vantage::module_at(self.db, site.anchor));
        module.is_none_or(|module| module.origin(self.db) == Origin::Internal)
    }
}

fn literal_words(Literal { kind, value }: &Literal) -> Option<String> {
    Some(match kind.head() {
        KindId::NUMBER => value.to_string(),
        KindId::REAL_NUMBER => format!("{:?}", f32::from_bits(value.cast_unsigned())),
        KindId::TRUTH_STATE => (*value != 0).to_string(),
        KindId::TIME if (0..24 * 60).contains(value) => {
            let (hour, half) =
                ((value / 60 + 11) % 12 + 1, if *value < 12 * 60 { "am" } else { "pm" });
            format!("{hour}:{:02} {half}", value % 60)
        }
        _ => return None,
    })
}
