//! The queries for each page's entries, and for each article.

mod actions;
mod commands;
mod contents;
mod extensions;
mod figures;
mod kinds;
mod phrases;
mod properties;
mod relations;
mod responses;
mod rules;
mod scenes;
mod tables;
mod values;
mod world;

pub(super) use self::scenes::{SceneBar, scene_chart};
use super::entry::{Block, Section};
use super::prose::Writer;
use super::{Page, Topic};
use crate::db::{Db, Story};

#[salsa::tracked(returns(deref))]
pub(super) fn listing(db: &dyn Db, _story: Story, page: Page) -> Vec<Section> {
    let writer = Writer::new(db);
    let mut sections = match page {
        Page::Contents => contents::sections(writer),
        Page::World => world::sections(writer),
        Page::Kinds => kinds::sections(writer),
        Page::Values => values::sections(writer),
        Page::Actions => actions::sections(writer),
        Page::Commands => commands::sections(writer),
        Page::Rules => rules::sections(writer),
        Page::Phrases => phrases::sections(writer),
        Page::Relations => relations::sections(writer),
        Page::Scenes => scenes::sections(writer),
        Page::Tables => tables::sections(writer),
        Page::Figures => figures::sections(writer),
        Page::Responses => responses::sections(writer),
        Page::Extensions => extensions::sections(writer),
    };
    sections.retain(|section| !section.entries.is_empty());
    sections
}

#[salsa::tracked(returns(deref))]
pub(super) fn article(db: &dyn Db, _story: Story, topic: Topic) -> Vec<Block> {
    let writer = Writer::new(db);
    let mut blocks = match topic {
        Topic::Object(id) => world::article(writer, id),
        Topic::NamedValue(id) => values::of_named_value(writer, id),
        Topic::Scene(id) => scenes::article(writer, id),
        Topic::Resource(id) => figures::article(writer, id),
        Topic::Kind(id) => kinds::article(writer, id),
        Topic::Variable(id) => values::of_variable(writer, id),
        Topic::Action(id) => actions::article(writer, id),
        Topic::Activity(id) => rules::of_activity(writer, id),
        Topic::Rulebook(id) => rules::of_rulebook(writer, id),
        Topic::Phrase(phrase) => vec![Block::Definition(phrase)],
        Topic::Relation(id) => relations::article(writer, id),
        Topic::Table(table) => tables::article(writer, table),
        Topic::Response(cue) => vec![Block::Wordings(cue)],
        Topic::Extension(module) => extensions::article(writer, module),
    };
    blocks.retain(|block| !block.is_empty());
    blocks
}
