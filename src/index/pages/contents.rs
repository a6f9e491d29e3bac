//! The library card, the headings, the test scripts and the use options.

use rustc_hash::FxHashMap;

use crate::db::{Heading, Item, Origin, Story};
use crate::debug::counted;
use crate::index::entry::{Entry, Line, Run, Section};
use crate::index::prose::{Writer, head, title_of};
use crate::syntax::Words;

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let (db, model) = (writer.db, writer.model);
    let tests = model.publication.tests.iter().map(|test| {
        let commands = Run::Text(test.commands.content(db).to_string());
        Entry::new(format!("Test {}", test.name), commands, Some(test.site))
    });
    let releases = model.publication.releases.iter();
    let releases =
        releases.map(|it| Entry::new(it.words.spelled(), Line::default(), Some(it.site())));
    let options = |is_in_force: bool| {
        let options = model.use_options.iter().filter(move |it| it.is_in_force() == is_in_force);
        options.map(|it| {
            Entry::new(it.name.spelled(), it.minimum.map(|it| format!("at least {it}")), it.site)
        })
    };
    let mut sections = vec![Section::new("Library card", card(writer))];
    sections.extend(headings(writer));
    sections.extend([
        Section::new("Tests", tests),
        Section::new("Released along with", releases),
        Section::new("Use options in force", options(true)).folded(),
        Section::new("Other use options", options(false)).folded(),
    ]);
    sections
}

fn card(writer: Writer<'_>) -> impl Iterator<Item = Entry> {
    let model = writer.model;
    model.english.bibliographic().into_iter().filter_map(move |name| {
        let variable = model.variables.iter().find(|it| it.name.are(name))?;
        let initial = model.start.values[variable.id].as_ref()?;
        Some(Entry::new(name, writer.value(&initial.value, None), Some(initial.site)))
    })
}

/// What is directly under each heading, or under none.
type Outline = FxHashMap<Option<Heading>, Vec<Item>>;

/// A section for each of the author's files.
fn headings(writer: Writer<'_>) -> Vec<Section> {
    let (db, story) = (writer.db, Story::get(writer.db));
    let mut outline = Outline::default();
    story
        .items(db)
        .iter()
        .for_each(|&item| outline.entry(item.heading(db)).or_default().push(item));
    let mut own: Vec<_> =
        story.modules(db).iter().filter(|it| it.origin(db) == Origin::Project).collect();
    own.sort_by_key(|module| module.extension(db).is_some());
    let sections = own.into_iter().map(|&module| {
        let top =
            outline.get(&None).into_iter().flatten().filter(|it| it.home(db).module == module);
        let entries = top.filter_map(|&item| heading(writer, &outline, item));
        Section {
            is_folded: module.extension(db).is_some(),
            ..Section::new(&title_of(db, module), entries)
        }
    });
    sections.collect()
}

fn heading(writer: Writer<'_>, outline: &Outline, item: Item) -> Option<Entry> {
    let Item::Heading(own) = item else { return None };
    let within = outline.get(&Some(own)).map_or(&[][..], Vec::as_slice);
    let count = |noun, is_one: fn(&Item) -> bool| {
        Some(within.iter().filter(|it| is_one(it)).count())
            .filter(|it| *it > 0)
            .map(|it| counted(it, noun))
    };
    let counts = [
        count("sentence", |it| matches!(it, Item::Assertion(_) | Item::Replacement(_))),
        count("rule", |it| matches!(it, Item::Rule(_))),
        count("phrase", |it| matches!(it, Item::Phrase(_))),
        count("table", |it| matches!(it, Item::Table(_))),
    ];
    let gist = Line::joined(counts.into_iter().flatten(), ", ");
    let children = within.iter().filter_map(|&it| heading(writer, outline, it)).collect();
    Some(Entry { children, ..Entry::new(own.title(writer.db).spelled(), gist, Some(head(item))) })
}
