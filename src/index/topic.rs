//! What an article of the Index can be about.

use super::Page;
use super::pages::listing;
use crate::db::{Db, Home, Module, Phrase, ResponseCue, Story, Table};
use crate::model::kinds::KindId;
use crate::model::model;
use crate::model::world::{
    ActionId, ActivityId, InstanceId, Model, RelationId, RulebookId, RulebookRole, VariableId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Object(InstanceId),
    NamedValue(InstanceId),
    Scene(InstanceId),
    /// A figure, a sound or a file.
    Resource(InstanceId),
    Kind(KindId),
    Variable(VariableId),
    Action(ActionId),
    Activity(ActivityId),
    /// One that belongs to no action, activity or scene.
    Rulebook(RulebookId),
    Phrase(Phrase),
    Relation(RelationId),
    Table(Table),
    Response(ResponseCue),
    Extension(Module),
}

impl Topic {
    pub(super) fn of_instance(model: &Model, id: InstanceId) -> Topic {
        match model.instances[id].kind {
            KindId::SCENE => Topic::Scene(id),
            KindId::FIGURE | KindId::SOUND | KindId::EXTERNAL_FILE => Topic::Resource(id),
            _ if model.instances[id].ordinal > 0 => Topic::NamedValue(id),
            _ => Topic::Object(id),
        }
    }

    /// The article that lists the rulebook's rules.
    pub(super) fn of_rulebook(model: &Model, id: RulebookId) -> Topic {
        match model.rulebooks[id].role {
            RulebookRole::Free => Topic::Rulebook(id),
            RulebookRole::Action(action) => Topic::Action(action),
            RulebookRole::Activity(activity) => Topic::Activity(activity),
            RulebookRole::SceneEnd(scene, _) => Topic::Scene(scene),
        }
    }

    /// The one on `page` that has this [key](Topic::key).
    pub(crate) fn keyed(db: &dyn Db, page: Page, key: &str) -> Option<Topic> {
        Topic::all_on(db, page).find(|topic| topic.key(db) == key)
    }

    pub(crate) fn all_on(db: &dyn Db, page: Page) -> impl Iterator<Item = Topic> {
        let sections = listing(db, Story::get(db), page).iter();
        sections.flat_map(|section| section.walk()).filter_map(|entry| entry.topic)
    }

    pub(super) fn page(self) -> Page {
        match self {
            Topic::Object(_) => Page::World,
            Topic::NamedValue(_) | Topic::Variable(_) => Page::Values,
            Topic::Scene(_) => Page::Scenes,
            Topic::Resource(_) => Page::Figures,
            Topic::Kind(_) => Page::Kinds,
            Topic::Action(_) => Page::Actions,
            Topic::Activity(_) | Topic::Rulebook(_) => Page::Rules,
            Topic::Phrase(_) => Page::Phrases,
            Topic::Relation(_) => Page::Relations,
            Topic::Table(_) => Page::Tables,
            Topic::Response(_) => Page::Responses,
            Topic::Extension(_) => Page::Extensions,
        }
    }

    /// Its name in an address. It is made from labels, so it is the same in the next build.
    pub(crate) fn key(self, db: &dyn Db) -> String {
        let model = model(db);
        let of = |home: &Home| format!("{}-{}", home.module.label(db), home.label);
        match self {
            Topic::Object(id) | Topic::NamedValue(id) | Topic::Scene(id) | Topic::Resource(id) => {
                format!("the-{}", model.instances[id].label)
            }
            Topic::Kind(id) => format!("kind-{}", model.kinds[id].label),
            Topic::Variable(id) => format!("variable-{}", model.variables[id].label),
            Topic::Action(id) => format!("action-{}", model.actions[id].label),
            Topic::Activity(id) => format!("activity-{}", model.activities[id].label),
            Topic::Rulebook(id) => format!("rulebook-{}", model.rulebooks[id].label),
            Topic::Phrase(phrase) => format!("phrase-{}", of(phrase.home(db))),
            Topic::Relation(id) => format!("relation-{}", model.relations[id].label),
            Topic::Table(table) => format!("table-{}", of(table.home(db))),
            Topic::Response(cue) => {
                format!("response-{}-{}", of(cue.rule(db).home(db)), cue.letter(db))
            }
            Topic::Extension(module) => format!("extension-{}", module.label(db)),
        }
    }

    /// Whether play can change what there is to say of it.
    pub(super) fn varies(self) -> bool {
        matches!(self, Topic::Object(_) | Topic::Table(_))
    }
}
