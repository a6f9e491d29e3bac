//! The figures, sounds and external files.

use crate::index::Topic;
use crate::index::entry::{Block, Entry, Line, Run, Section};
use crate::index::prose::Writer;
use crate::model::world::{FileOwner, InstanceId, ResourceForm};

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let mut sections = ["Figures", "Sounds", "Files"].map(|title| Section::new(title, []));
    for resource in writer.model.publication.resources.iter() {
        let place = match resource.form {
            ResourceForm::Figure { .. } => 0,
            ResourceForm::Sound { .. } => 1,
            ResourceForm::File { .. } => 2,
        };
        let (id, file) = (resource.instance, resource.file.as_deref().unwrap_or("the cover art"));
        let entry = Entry::new(writer.name(id), file, writer.model.instances[id].site);
        sections[place].entries.push(entry.about(Topic::Resource(id)));
    }
    sections.into()
}

pub(super) fn article(Writer { db, model }: Writer<'_>, id: InstanceId) -> Vec<Block> {
    let publication = &model.publication;
    let number =
        publication.numbered_resources().find(|(it, _)| it.instance == id).map(|(_, it)| it);
    let Some(resource) = publication.resources.iter().find(|it| it.instance == id) else {
        return Vec::new();
    };
    let (medium, description) = match &resource.form {
        ResourceForm::Figure { alternative } => (number.map(Block::Picture), alternative),
        ResourceForm::Sound { alternative } => (number.map(Block::Sound), alternative),
        ResourceForm::File { binary, owner } => {
            let owner = match owner {
                FileOwner::ThisProject => "this project".into(),
                FileOwner::AnotherProject => "another project".into(),
                FileOwner::Project(ifid) => Line::from(format!("project {ifid}")),
            };
            let format = if *binary { "binary" } else { "text" };
            return vec![Block::Facts(vec![
                ("format".into(), format.into()),
                ("owned by".into(), owner),
            ])];
        }
    };
    let description = description.map(|text| Run::Text(text.content(db).to_string()));
    medium.into_iter().chain([Block::Paragraph(description.into())]).collect()
}
