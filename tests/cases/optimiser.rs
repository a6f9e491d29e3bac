//! Releases with and without the optimiser's passes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::{fmt, fs};

use libtest_mimic::{Failed, Trial};
use rejoinder::db::Build;
use rejoinder::emit::Edition;
use rejoinder::play::{Machine, transcript};
use rejoinder::project::Project;
use tracing::field::Field;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use crate::layout::{Layout, Library, Setting, edition, open};
use crate::stories::{stories, typed};
use crate::{Outcome, compare, in_repository, read, stem, trial};

/// It calls each routine that has an intrinsic, with arguments that it draws at random.
const WORKOUT: &str = "tests/optimiser/workout.ni";
const WORKOUT_END: &str = "The workout is over.";
const KNOWN: &str = "src/abi/intrinsics/known.txt";
const LIBRARIES: [&str; 2] = ["inform", "6m62"];

pub(crate) fn trials() -> Vec<Trial> {
    let same = |name: String, source: String, setting: Setting| {
        trial(format!("optimiser::{name}"), setting.library, move || {
            plays_the_same(&source, setting)
        })
    };
    let mut trials: Vec<_> =
        stories().map(|(path, source, setting)| same(stem(&path), source, setting)).collect();
    for word in LIBRARIES {
        trials.push(same(
            format!("intrinsics::{word}"),
            read(&in_repository(WORKOUT)),
            Setting::of(word),
        ));
    }
    trials.push(trial(
        "optimiser::fingerprints".into(),
        Library::Retrospective,
        fingerprints_are_known,
    ));
    trials.push(trial("optimiser::edits".into(), Library::BuiltIn, edits_give_fresh_bytes));
    trials
}

fn release(mut setting: Setting) -> Setting {
    setting.build = Build::Release;
    setting
}

fn built(project: &Project, optimised: bool) -> Result<Vec<u8>, Failed> {
    let (diagnostics, story) = project.build(&Edition { optimised, ..edition() });
    Ok(story.ok_or_else(|| format!("{diagnostics:#?}"))?)
}

fn plays_the_same(source: &str, setting: Setting) -> Outcome {
    let layout = Layout::new(source, release(setting));
    let played = |optimised| -> Result<String, Failed> {
        let (story, folder) = (built(&layout.project, optimised)?, tempfile::tempdir()?);
        Ok(transcript(&mut Machine::new(&story, folder.path(), 1)?, &typed(source)))
    };
    let (plain, optimised) = (played(false)?, played(true)?);
    assert!(!plain.trim().is_empty());
    assert_eq!(plain.contains(WORKOUT_END), source.contains(WORKOUT_END), "{plain}");
    match plain == optimised {
        true => Ok(()),
        false => Err(similar::TextDiff::from_lines(&plain, &optimised).unified_diff().into()),
    }
}

/// The linker's ids depend on what it has linked before, and nothing in an optimised story may.
fn edits_give_fresh_bytes() -> Outcome {
    let (setting, story) = (release(Setting::default()), |name| read(&in_repository(name)));
    let [first, other] =
        ["tests/stories/first-story.ni", "tests/stories/small-world.ni"].map(story);
    let mut layout = Layout::new(&other, setting);
    built(&layout.project, true)?;
    for source in [
        first.clone(),
        first.replace("the ", "the  "),
        format!("{first}\n\nA gull is a kind of thing."),
        other,
    ] {
        layout.overwrite(&source);
        assert!(built(&layout.project, true)? == built(&open(&layout.root, setting), true)?);
    }
    Ok(())
}

/// Gathers the fingerprints that the linker takes.
#[derive(Clone, Default)]
struct Fingerprints(Arc<Mutex<BTreeMap<String, Vec<String>>>>);

impl<S: tracing::Subscriber> Layer<S> for Fingerprints {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
        let mut fields = BTreeMap::new();
        event.record(&mut |field: &Field, value: &dyn fmt::Debug| {
            fields.insert(field.name(), format!("{value:?}"));
        });
        if let Some((routine, print)) = fields.remove("routine").zip(fields.remove("fingerprint")) {
            let mut all = self.0.lock().unwrap();
            let prints = all.entry(routine).or_default();
            prints.extend((!prints.contains(&print)).then_some(print));
        }
    }
}

fn fingerprints_are_known() -> Outcome {
    let found = Fingerprints::default();
    for word in LIBRARIES {
        let layout = Layout::new(&read(&in_repository(WORKOUT)), release(Setting::of(word)));
        let subscriber = tracing_subscriber::registry().with(found.clone());
        tracing::subscriber::with_default(subscriber, || built(&layout.project, true))?;
    }
    let lines = found.0.lock().unwrap().clone().into_iter();
    let table: String =
        lines.map(|(routine, prints)| format!("{routine} {}\n", prints.join(" "))).collect();
    let path = in_repository(KNOWN);
    compare(&read(&path), &table, || fs::write(&path, &table).unwrap())
}
