//! Variables, constants and named values.

use super::properties;
use crate::index::Topic;
use crate::index::entry::{Block, Entry, Line, Run, Section, line_of};
use crate::index::prose::Writer;
use crate::model::arrays::shape;
use crate::model::world::{InstanceId, Subject, VariableId, VariableScope};
use crate::syntax::Words;

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let model = writer.model;
    let variables = model.variables.iter().filter(|it| !it.scope.is_shared()).map(|it| {
        let gist = match (it.scope, &model.start.values[it.id]) {
            (VariableScope::Constant, Some(first)) => {
                line_of!["always ", writer.value(&first.value, Some(first.site))]
            }
            _ => model.kinds.name(&it.kind).into(),
        };
        Entry::new(it.name.spelled(), gist, it.site).about(Topic::Variable(it.id))
    });
    let mut sections = writer.by_file(variables);
    sections.extend(model.kinds.ids().map(|kind| {
        let entries = model.kind_details(kind).values.iter().filter_map(|&id| {
            let topic =
                Some(Topic::of_instance(model, id)).filter(|it| *it == Topic::NamedValue(id))?;
            Some(
                Entry::new(
                    writer.name(id),
                    model.kinds[kind].name.as_str(),
                    model.instances[id].site,
                )
                .about(topic),
            )
        });
        Section::new(&format!("Named {}", model.kinds[kind].plural), entries).folded()
    }));
    sections
}

pub(super) fn of_variable(writer: Writer<'_>, id: VariableId) -> Vec<Block> {
    let mut facts = vec![("kind".to_owned(), writer.kind(&writer.model.variables[id].kind))];
    facts.extend(shape(writer.db, id).map(|it| ("bounds".into(), it.to_string().into())));
    facts.extend(writer.model.start.values[id].iter().map(|first| {
        ("starts as".into(), line_of![writer.value(&first.value, Some(first.site)), first.site])
    }));
    vec![Block::Facts(facts)]
}

pub(super) fn of_named_value(writer: Writer<'_>, id: InstanceId) -> Vec<Block> {
    let mut facts = vec![("kind".to_owned(), writer.kind(&writer.model.instances[id].kind.into()))];
    facts.extend(properties::values(writer, Subject::Instance(id)));
    vec![Block::Facts(facts)]
}

/// The variables of an action, an activity or a rulebook.
pub(super) fn shared(writer: Writer<'_>, variables: &[VariableId]) -> Block {
    let line = |&id: &VariableId| -> Line {
        let variable = &writer.model.variables[id];
        let matched =
            variable.matched_as.as_ref().map(|it| Run::Aside(format!(", matched as “{it}”")));
        line_of![
            variable.name.spelled(),
            Run::Aside(": ".into()),
            writer.kind(&variable.kind),
            matched,
            variable.site
        ]
    };
    Block::list("Variables", variables.iter().map(line))
}
