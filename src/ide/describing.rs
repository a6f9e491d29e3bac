//! What the model says of the things that it declares, in sentences for a hover.

use super::responses::on_one_line;
use super::running_order::{stages_of_action, whole_rulebooks};
use super::{Hover, Target};
use crate::db::Db;
use crate::diagnostic::Listed;
use crate::model::kinds::{Kind, KindId};
use crate::model::model;
use crate::model::world::{
    ActionId, Fact, Hold, InstanceId, Model, Place, PropertyForm, PropertyId, Subject, Value,
    VariableId, VariableScope,
};
use crate::project::Snapshot;
use crate::syntax::Words;

/// The most of anything that a hover lists, and the most characters that it quotes of a text.
const LIST_LIMIT: usize = 12;
const QUOTE_LIMIT: usize = 80;

pub(super) struct Describer<'a> {
    pub snapshot: &'a Snapshot,
    pub hover: &'a mut Hover,
}

impl<'a> Describer<'a> {
    fn db(&self) -> &'a dyn Db {
        self.snapshot.db()
    }

    fn model(&self) -> &'a Model {
        model(self.db())
    }

    pub(crate) fn describe(&mut self, target: Target) -> Option<()> {
        let (model, (name, _)) = (self.model(), target.declaration(self.db())?);
        let kinds = &model.kinds;
        let line = match target {
            Target::Instance(id) => self.instance(id, &name),
            Target::Kind(id) => self.kind(id),
            Target::Property(id) => self.property(id, &name),
            Target::Variable(id) => self.variable(id, &name),
            Target::Action(id) => self.action(id, &name),
            Target::Adjective(id) => {
                let meanings =
                    Target::meanings(model, id).filter_map(|site| self.snapshot.locate(site));
                let sources =
                    meanings.take(LIST_LIMIT).map(|span| on_one_line(self.snapshot.text_of(span)));
                self.hover.source.extend(sources);
                return Some(());
            }
            Target::Verb(id) => match model.verbs[id].meaning {
                Some(meaning) => {
                    let reversed = if meaning.reversed { "reversed " } else { "" };
                    format!(
                        "The verb to {name} means the {reversed}{} relation",
                        model.relations[meaning.relation].name.spelled()
                    )
                }
                None => format!("To {name} is a verb"),
            },
            Target::Relation(id) => {
                let [left, right] =
                    model.relations[id].terms.each_ref().map(|kind| kinds.plural_name(kind));
                format!("{name} relates {left} to {right}")
            }
            Target::Behaviour(id) => {
                let patterns = model.behaviours[id].patterns.iter().map(|it| it.words.spelled());
                format!("{} is {name}", Listed(patterns.collect()))
            }
            Target::Activity(id) => {
                self.hover.stages = whole_rulebooks(self.snapshot, &model.activities[id].rulebooks);
                format!(
                    "{name} is {}",
                    kinds.a_name(&Kind::activity(model.activities[id].basis.clone()))
                )
            }
            Target::Rulebook(id) => {
                self.hover.stages = whole_rulebooks(self.snapshot, &[id]);
                format!(
                    "The {name} rules are {}",
                    kinds.a_name(&model.kind_of(&Value::Rulebook(id)))
                )
            }
            _ => return None,
        };
        self.hover.source.insert(0, line);
        Some(())
    }

    fn name(&self, instance: InstanceId) -> String {
        let (model, subject) = (self.model(), Subject::Instance(instance));
        model.name_of(subject).unwrap_or_else(|| model.describe(subject))
    }

    fn list(&mut self, opening: &str, names: impl Iterator<Item = String>) {
        let mut names: Vec<String> = names.collect();
        if names.len() > LIST_LIMIT {
            let rest = names.drain(LIST_LIMIT - 1..).count();
            names.push(format!("{rest} more"));
        }
        self.hover
            .notes
            .extend((!names.is_empty()).then(|| format!("{opening} {}.", Listed(names))));
    }

    fn instance(&mut self, id: InstanceId, name: &str) -> String {
        let (model, instance) = (self.model(), &self.model().instances[id]);
        self.facts(Subject::Instance(id));
        let exits = model.start.exits[id].iter().filter_map(|exit| {
            Some(format!("{} to {}", self.name(exit.direction), self.name(exit.to?)))
        });
        self.list("Leads", exits.collect::<Vec<_>>().into_iter());
        let held = model
            .instances
            .iter()
            .filter(|other| model.start.places[other.id].holder() == Some(id));
        self.list(
            "Starts with",
            held.map(|other| self.name(other.id)).collect::<Vec<_>>().into_iter(),
        );
        let place = match &model.start.places[id] {
            Place::Nowhere => String::new(),
            Place::Everywhere => " that is everywhere".into(),
            Place::Spread(rooms) => {
                format!(" in {}", Listed(rooms.iter().map(|&room| self.name(room)).collect()))
            }
            &Place::Held { holder, hold } => {
                let preposition = preposition(model, holder, hold);
                let relative = if hold == Hold::Part { " that is" } else { "" };
                format!("{relative} {preposition} {}", self.name(holder))
            }
        };
        format!("{name} is {}{place}", model.kinds.a_name(&instance.kind.into()))
    }

    /// What the source says of the subject itself.
    fn facts(&mut self, subject: Subject) {
        let said = self.model().start.facts[subject].iter().filter(|fact| fact.site.is_some());
        let lines: Vec<String> = said.filter_map(|fact| self.fact(fact)).take(LIST_LIMIT).collect();
        self.hover.source.extend(lines.into_iter().map(|line| format!("\t{line}")));
    }

    fn fact(&self, fact: &Fact) -> Option<String> {
        let properties = &self.model().properties;
        let name =
            Some(properties[fact.property].name.spelled()).filter(|name| !name.is_empty())?;
        Some(match properties[fact.property].form {
            PropertyForm::Valued { .. } => format!("{name} {}", self.value(&fact.value)),
            _ if fact.is_true() => name,
            PropertyForm::EitherOr { opposite: Some(opposite) } => {
                properties[opposite].name.spelled()
            }
            _ => format!("not {name}"),
        })
    }

    fn value(&self, value: &Value) -> String {
        let model = self.model();
        match value {
            Value::Instance(instance) => self.name(*instance),
            Value::Nothing => "nothing".into(),
            Value::Literal(literal) if literal.kind == Kind::NUMBER => literal.value.to_string(),
            Value::Literal(literal) if literal.kind == Kind::TRUTH_STATE => {
                (literal.value != 0).to_string()
            }
            Value::Text(text) if let Some(content) = text.content(self.db()) => {
                let (line, more) = (
                    on_one_line(content),
                    if content.chars().count() > QUOTE_LIMIT { "…" } else { "" },
                );
                format!("\"{}{more}\"", line.chars().take(QUOTE_LIMIT).collect::<String>())
            }
            _ => format!("({})", model.kinds.a_name(&model.kind_of(value))),
        }
    }

    fn kind(&mut self, id: KindId) -> String {
        let (model, kinds) = (self.model(), &self.model().kinds);
        self.facts(Subject::Kind(id));
        self.hover.notes.extend(
            kinds
                .facts(&id.into())
                .specification
                .as_deref()
                .filter(|_| model.kind_details(id).site.is_none())
                .map(str::to_owned),
        );
        let properties = model.permitted[Subject::Kind(id)]
            .iter()
            .map(|&property| model.properties[property].name.spelled());
        self.list("Has the properties", properties.filter(|name| !name.is_empty()));
        self.list(
            "Includes",
            model
                .instances_of(id)
                .map(|instance| self.name(instance.id))
                .collect::<Vec<_>>()
                .into_iter(),
        );
        let parent =
            kinds[id].parent.filter(|_| kinds.is_object(&id.into()) && id != KindId::OBJECT);
        format!(
            "{} is a kind of {}",
            kinds.a_name(&id.into()),
            parent.map_or("value", |parent| &kinds[parent].name)
        )
    }

    fn property(&mut self, id: PropertyId, name: &str) -> String {
        let model = self.model();
        let owners = &model.properties[model.recorded_as(id).0].owners;
        let owners = owners.iter().map(|&owner| match owner {
            Subject::Kind(kind) => model.kinds.a_name(&kind.into()),
            Subject::Instance(instance) => self.name(instance),
        });
        self.list("A property of", owners.collect::<Vec<_>>().into_iter());
        match &model.properties[id].form {
            PropertyForm::Valued { kind, .. } => format!("{name} ({})", model.kinds.a_name(kind)),
            PropertyForm::EitherOr { opposite: Some(other) }
            | PropertyForm::Opposite { of: other } => {
                format!("{name} or {}", model.properties[*other].name.spelled())
            }
            PropertyForm::EitherOr { opposite: None } => format!("{name} or not {name}"),
        }
    }

    fn variable(&mut self, id: VariableId, name: &str) -> String {
        let (model, variable) = (self.model(), &self.model().variables[id]);
        if let Some(shape) = crate::model::arrays::shape(self.db(), id)
            && let Some((_, entry)) = model.kinds.as_array(&variable.kind)
        {
            let size = shape.size();
            self.hover.notes.push(format!("Size {size}, in {} bytes.", 4 * size));
            return format!("{name} is an array of {} {shape}", model.kinds.plural_name(entry));
        }
        let owner = match variable.scope {
            VariableScope::Rulebook(id) => {
                Some(format!("{} rulebook", model.rulebooks[id].name.spelled()))
            }
            VariableScope::Activity(id) => {
                Some(format!("{} activity", model.activities[id].name.spelled()))
            }
            VariableScope::Action(id) => {
                Some(format!("{} action", model.actions[id].name.spelled()))
            }
            _ => None,
        };
        self.hover.notes.extend(owner.map(|owner| format!("Belongs to the {owner}.")));
        let initial = self.model().start.value(variable.id).map(|initial| self.value(initial));
        match (variable.scope, initial) {
            (VariableScope::Constant, Some(value)) => format!("{name} is always {value}"),
            (_, initial) => {
                self.hover.notes.extend(initial.map(|value| format!("Starts as {value}.")));
                format!("{name} is {} that varies", model.kinds.a_name(&variable.kind))
            }
        }
    }

    fn action(&mut self, id: ActionId, name: &str) -> String {
        let (model, action) = (self.model(), &self.model().actions[id]);
        self.hover.stages = stages_of_action(self.snapshot, id);
        let noun = |kind: &Kind| {
            if *kind == Kind::OBJECT {
                "one thing".into()
            } else {
                format!("one {}", model.kinds.name(kind))
            }
        };
        let nouns: Vec<String> = action.nouns.iter().map(|given| noun(&given.kind)).collect();
        let world = if action.out_of_world { " out of world" } else { "" };
        format!(
            "{name} is an action{world} applying to {}",
            if nouns.is_empty() { "nothing".into() } else { nouns.join(" and ") }
        )
    }
}

/// How a thing is said to be held.
pub(crate) fn preposition(model: &Model, holder: InstanceId, hold: Hold) -> &'static str {
    match hold {
        Hold::Worn => "worn by",
        Hold::Part => "part of",
        Hold::Loose if model.is_a(holder, model.notables.person) => "carried by",
        Hold::Loose if model.is_a(holder, model.notables.supporter) => "on",
        Hold::Loose => "in",
    }
}
