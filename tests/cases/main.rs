//! Tests whose cases are files, read when the tests run: `tests/README.md` gives their formats.

mod codes;
mod diagnostics;
mod edits;
mod layout;
mod optimiser;
mod stories;

use std::path::{Path, PathBuf};
use std::{env, fs, panic, thread};

use libtest_mimic::{Arguments, Failed, Trial};

use self::layout::Library;

/// What the command line gives to a thread that runs queries.
const STACK_SIZE: usize = 64 << 20;

type Outcome = Result<(), Failed>;

fn main() -> std::process::ExitCode {
    let mut trials = diagnostics::trials();
    trials.extend(stories::trials());
    trials.extend(edits::trials());
    trials.extend(optimiser::trials());
    trials.push(Trial::test("every_code_has_a_case", codes::check));
    trials.push(Trial::test("every_code_has_a_right_example", codes::check_examples));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// A test that compiles with `library`, and is ignored if that is not to be had.
fn trial(name: String, library: Library, test: impl FnOnce() -> Outcome + Send + 'static) -> Trial {
    let run = || {
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(test)?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    };
    Trial::test(name, run).with_ignored_flag(!library.is_at_hand())
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files with this extension in a folder of the repository or below it, in order.
fn files_in(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(in_repository("").join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let files = paths.into_iter().flat_map(|path| match path.is_dir() {
        true => files_in(path, extension),
        false => vec![path],
    });
    files.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().display().to_string()
}

/// Fails if a snapshot is out of date, unless `UPDATE_EXPECT` asks for it to be rewritten.
fn compare(snapshot: &str, actual: &str, rewrite: impl FnOnce()) -> Outcome {
    if snapshot != actual {
        if env::var_os("UPDATE_EXPECT").is_none() {
            let changes = similar::TextDiff::from_lines(snapshot, actual);
            return Err(format!("{}UPDATE_EXPECT=1 accepts this", changes.unified_diff()).into());
        }
        rewrite();
    }
    Ok(())
}
