//! One search over every page.

use super::entry::{Entry, Line, Run};
use super::pages::listing;
use super::prose::{Writer, head};
use super::{Page, Topic};
use crate::db::{Db, Item, Site, Story};
use crate::model::rules::{rulebooks_of, rules};
use crate::model::world::{Subject, Value};
use crate::syntax::Words;

/// Something that a search can find.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hit {
    pub page: Page,
    /// The article that it is, or is in.
    pub topic: Option<Topic>,
    pub name: String,
    pub gist: Line,
    pub site: Option<Site>,
    /// All that it can be found by, in lower case.
    words: String,
}

impl Hit {
    fn new(page: Page, Entry { topic, name, gist, site, .. }: &Entry) -> Hit {
        let words = format!("{name} {}", gist.words()).to_lowercase();
        Hit { page, topic: *topic, name: name.clone(), gist: gist.clone(), site: *site, words }
    }
}

/// The entries of a page, and what only its articles list.
#[salsa::tracked(returns(deref))]
pub(super) fn findable(db: &dyn Db, story: Story, page: Page) -> Vec<Hit> {
    let entries = listing(db, story, page).iter().flat_map(|section| section.walk());
    let within = match page {
        Page::Rules => listed_rules(Writer::new(db)),
        Page::Kinds => properties(Writer::new(db)),
        Page::World => texts(Writer::new(db)),
        _ => Vec::new(),
    };
    entries.filter(|it| !it.name.is_empty()).chain(&within).map(|it| Hit::new(page, it)).collect()
}

fn listed_rules(writer @ Writer { db, model }: Writer<'_>) -> Vec<Entry> {
    let entries = rules(db).iter().filter_map(|&rule| {
        let rulebook = rulebooks_of(db, rule).next()?;
        let gist = match rule.name(db).is_empty() || rule.preamble(db).is_empty() {
            true => {
                format!("in the {} rules", model.rulebooks[rulebook].name.spelled().to_lowercase())
            }
            false => rule.preamble(db).spelled(),
        };
        Some(
            Entry::new(writer.rule_name(rule), gist, Some(head(Item::Rule(rule))))
                .about(Topic::of_rulebook(model, rulebook)),
        )
    });
    entries.collect()
}

fn properties(writer @ Writer { model, .. }: Writer<'_>) -> Vec<Entry> {
    let entries = model.properties.iter().filter(|it| !it.name.is_empty()).filter_map(|property| {
        let (owner, topic) =
            match *model.properties[model.recorded_as(property.id).0].owners.first()? {
                Subject::Kind(kind) => (model.kinds.a_name(&kind.into()), Topic::Kind(kind)),
                Subject::Instance(id) => (writer.name(id), Topic::of_instance(model, id)),
            };
        Some(
            Entry::new(
                property.name.spelled(),
                format!("a property of {owner}"),
                Some(property.site?),
            )
            .about(topic),
        )
    });
    entries.collect()
}

/// Descriptions and the like.
fn texts(writer @ Writer { model, .. }: Writer<'_>) -> Vec<Entry> {
    let entries = model.arrangement.objects.iter().flat_map(|&id| {
        let facts = model.start.facts[Subject::Instance(id)].iter();
        facts.filter(|it| matches!(it.value, Value::Text(_)) && it.site.is_some()).map(
            move |fact| {
                let name = format!(
                    "{} of {}",
                    model.properties[fact.property].name.spelled(),
                    writer.name(id)
                );
                Entry::new(name, Run::Text(writer.value(&fact.value, None).words()), fact.site)
                    .about(Topic::Object(id))
            },
        )
    });
    entries.collect()
}

pub(super) fn everything(db: &dyn Db) -> impl Iterator<Item = &Hit> {
    Page::ALL.into_iter().flat_map(move |page| findable(db, Story::get(db), page))
}

/// Whatever has every word of `query`. The closest names come first, and the author's before the library's.
pub(super) fn search<'db>(db: &'db dyn Db, query: &str) -> Vec<&'db Hit> {
    let query = query.to_lowercase().replace(['‘', '’'], "'");
    let wanted: Vec<&str> = query.split_whitespace().collect();
    let (whole, writer) = (wanted.join(" "), Writer::new(db));
    let mut hits: Vec<&Hit> =
        everything(db).filter(|hit| wanted.iter().all(|it| hit.words.contains(it))).collect();
    hits.sort_by_cached_key(|hit| {
        let name = hit.name.to_lowercase();
        let is_in_name = wanted.iter().all(|it| name.contains(it));
        (
            name != whole,
            !name.starts_with(&whole),
            !is_in_name,
            writer.is_library(hit.site),
            name.len(),
        )
    });
    hits
}
