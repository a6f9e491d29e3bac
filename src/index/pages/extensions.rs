//! The extensions that are included.

use crate::db::{Module, Origin, Story};
use crate::index::Topic;
use crate::index::entry::{Block, Entry, Section};
use crate::index::prose::{Writer, head};

pub(super) fn sections(Writer { db, .. }: Writer<'_>) -> Vec<Section> {
    let story = Story::get(db);
    let entry = |&module: &Module| {
        let opening = module.extension(db).as_ref()?;
        let version =
            opening.version.as_ref().map(|it| format!(", version {it}")).unwrap_or_default();
        let first = story.items(db).iter().find(|item| item.home(db).module == module);
        let gist = format!("by {}{version}", opening.extension.author);
        Some(
            Entry::new(opening.extension.title.as_str(), gist, first.copied().map(head))
                .about(Topic::Extension(module)),
        )
    };
    let sections = [
        ("In the project's materials", Origin::Project),
        ("Installed", Origin::External),
        ("From the library", Origin::Internal),
    ];
    let sections = sections.map(|(title, origin)| {
        Section::new(
            title,
            story.modules(db).iter().filter(|it| it.origin(db) == origin).filter_map(entry),
        )
    });
    sections.into()
}

pub(super) fn article(Writer { db, model }: Writer<'_>, module: Module) -> Vec<Block> {
    let rubrics = model.publication.rubrics.iter().filter(|(owner, _)| *owner == module);
    let rubrics = rubrics.map(|(_, text)| Block::Paragraph(text.content(db).as_str().into()));
    rubrics.chain([Block::Documentation(module)]).collect()
}
