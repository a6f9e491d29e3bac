//! The stories in `tests/stories`, each built, verified and played.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Failed, Trial};
use rejoinder::db::Story;
use rejoinder::emit::all_packages;
use rejoinder::inter::verify;
use rejoinder::play::{Machine, transcript};
use rejoinder::salsa::Setter;

use crate::layout::{Layout, Library, Setting};
use crate::{Outcome, compare, files_in, in_repository, read, stem, trial};

/// Each story's file, its source, and how it asks to be built.
pub(crate) fn stories() -> impl Iterator<Item = (PathBuf, String, Setting)> {
    files_in("tests/stories", "ni").into_iter().map(|path| {
        let source = read(&path);
        let setting = Setting::of(comments(&source, "Setting:").next().unwrap_or_default());
        (path, source, setting)
    })
}

pub(crate) fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for (path, source, mut setting) in stories() {
        let (name, snapshot) = (format!("stories::{}", stem(&path)), path.with_extension("out"));
        if setting.is_for_both {
            let (name, source, snapshot) =
                (format!("{name}::built-in"), source.clone(), snapshot.clone());
            trials.push(trial(name, setting.library, move || {
                has_same_lines(&played(&source, setting)?, &snapshot)
            }));
            setting.library = Library::Inform;
        }
        trials.push(trial(name, setting.library, move || {
            is_as_kept(&played(&source, setting)?, &snapshot)
        }));
    }
    trials.push(trial("stories::first-story::inform".into(), Library::Inform, moves_to_inform));
    trials
}

/// What is written for the built-in library must build unchanged with Inform's.
fn moves_to_inform() -> Outcome {
    let source = read(&in_repository("tests/stories/first-story.ni"));
    let transcript = played(&source, Setting::of("inform"))?;
    assert!(transcript.trim_start().starts_with("The Last Keeper"), "{transcript}");
    Ok(())
}

/// What follows `opening` in each comment that starts with it and has a line to itself.
fn comments<'a>(source: &'a str, opening: &str) -> impl Iterator<Item = &'a str> {
    let bracketed = source.lines().filter_map(|line| line.strip_prefix('[')?.strip_suffix(']'));
    bracketed.filter_map(move |comment| comment.strip_prefix(opening))
}

/// The story's warnings, and then its transcript.
fn played(source: &str, setting: Setting) -> Result<String, Failed> {
    let mut layout = Layout::new(source, setting);
    let (mut shown, story) = layout.build();
    let story = story.ok_or_else(|| shown.clone())?;
    assert_eq!(verify(all_packages(layout.project.db()).iter().map(|package| &**package)), []);
    if setting.library == Library::BuiltIn {
        let db = layout.project.db_mut();
        Story::get(db).set_is_marked(db).to(true);
        assert!(layout.build().1.as_ref() == Some(&story), "a debugger's landmarks made code");
    }
    shown += &transcript(&mut Machine::new(&story, &layout.root, 1)?, &typed(source));
    Ok(shown)
}

/// The commands that a story's comments give.
pub(crate) fn typed(source: &str) -> String {
    let commands = comments(source, ">").flat_map(|line| line.split(" / "));
    commands.map(|command| format!("{}\n", command.trim())).collect()
}

fn is_as_kept(shown: &str, snapshot: &Path) -> Outcome {
    let kept = fs::read_to_string(snapshot).unwrap_or_default();
    compare(&kept, shown, || fs::write(snapshot, shown).unwrap())
}

/// The built-in library must print what Inform's did, though it spaces paragraphs in its own way.
fn has_same_lines(shown: &str, snapshot: &Path) -> Outcome {
    let lines =
        |text: &str| -> String { text.split_inclusive('\n').filter(|it| *it != "\n").collect() };
    let (kept, shown) = (lines(&read(snapshot)), lines(shown));
    match kept == shown {
        true => Ok(()),
        false => Err(similar::TextDiff::from_lines(&kept, &shown).unified_diff().into()),
    }
}
