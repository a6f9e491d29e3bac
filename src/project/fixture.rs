//! Projects for tests, laid out in a temporary folder from one string.

use std::fmt::Write;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use tempfile::TempDir;

use super::{Diagnostic, Options, Project};
use crate::db::Execution;
use crate::play::{Machine, transcript};

/// The least that passes for an installation. A fixture's own files under `internal/` add to it.
const INSTALLATION: &str = r#"
//- internal/Inter/BasicInformKit/kit_metadata.json
{}
//- internal/Inter/BasicInformKit/Contents.w
//- internal/Inter/EnglishLanguageKit/kit_metadata.json
{}
//- internal/Inter/EnglishLanguageKit/Contents.w
//- internal/Inter/CommandParserKit/kit_metadata.json
{"needs": [{"need": {"type": "kit", "title": "WorldModelKit"}}]}
//- internal/Inter/CommandParserKit/Contents.w
//- internal/Inter/WorldModelKit/kit_metadata.json
{}
//- internal/Inter/WorldModelKit/Contents.w
"#;

pub(crate) struct Fixture {
    project: Project,
    folder: TempDir,
}

impl Fixture {
    /// Each `//- PATH` line starts a file. What comes before the first is `story.ni`, whose
    /// materials are in `story.materials`. The user's extensions are in `external`.
    pub(crate) fn new(files: &str) -> Fixture {
        Fixture::opening("story.ni", files)
    }

    /// A story that uses the built-in library.
    pub(crate) fn built_in(files: &str) -> Fixture {
        Fixture::with_library(
            "story.ni",
            files,
            Some(concat!(env!("CARGO_MANIFEST_DIR"), "/library")),
        )
    }

    pub(crate) fn opening(main: &str, files: &str) -> Fixture {
        Fixture::with_library(main, files, None)
    }

    fn with_library(main: &str, files: &str, library: Option<&str>) -> Fixture {
        let folder = TempDir::new().unwrap();
        let all =
            format!("{INSTALLATION}//- story.ni\n{}", files.strip_prefix('\n').unwrap_or(files));
        for file in all.split("//- ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap();
            write(folder.path().join(path), text);
        }
        let (internal, external) = (
            library.map_or(folder.path().join("internal"), PathBuf::from),
            folder.path().join("external"),
        );
        let options =
            Options { internal: Some(internal), external: Some(external), ..Options::default() };
        let mut project = Project::open(&folder.path().join(main), options).unwrap();
        project.tidy();
        Fixture { project, folder }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    /// Writes a file and tells the project, as `watch` would.
    pub(crate) fn save(&mut self, name: &str, text: &str) -> bool {
        let path = self.path(name);
        write(path.clone(), text);
        self.project.refresh([path])
    }

    /// Replaces the first `old` in the main file.
    pub(crate) fn replace(&mut self, old: &str, new: &str) {
        let file = self.file(self.main_file());
        assert!(file.text().contains(old), "no `{old}` in the story");
        let (path, text) = (file.path.clone(), file.text().replacen(old, new, 1));
        self.set_text(&path, &text);
    }

    /// Makes that replacement and then does `work`, and tells which queries ran for the two.
    pub(crate) fn after_replacing<T>(
        &mut self,
        (old, new): (&str, &str),
        work: impl FnOnce(&Fixture) -> T,
    ) -> (T, Vec<Execution>) {
        self.db().start_recording();
        self.replace(old, new);
        (work(self), self.db().finish_recording())
    }

    /// What the story prints when it is given these commands. It must have no diagnostics.
    pub(crate) fn played(&self, commands: &str) -> String {
        let (diagnostics, story) = self.build(&Default::default());
        assert_eq!(self.show(&diagnostics), "");
        transcript(&mut Machine::new(&story.unwrap(), "".as_ref(), 1).unwrap(), commands)
    }

    pub(crate) fn errors(&self) -> String {
        self.show(&self.diagnostics().into_iter().filter(Diagnostic::is_error).collect::<Vec<_>>())
    }

    /// One line for each diagnostic: its place, the source it marks, its code and its headline.
    pub(crate) fn show(&self, diagnostics: &[Diagnostic]) -> String {
        let mut shown = String::new();
        for Diagnostic { message, span, .. } in diagnostics {
            let file = self.file(span.file);
            let (name, line) = (
                file.path.file_name().unwrap().display(),
                file.position(span.range.start()).line + 1,
            );
            let marked = self.text_of(*span).lines().next().unwrap_or_default();
            let headline = message.headline.replace(&self.path("").display().to_string(), "");
            writeln!(shown, "{name}:{line} `{marked}` {}: {headline}", message.code).unwrap();
        }
        shown
    }
}

fn write(path: PathBuf, text: &str) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

impl Deref for Fixture {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}

impl DerefMut for Fixture {
    fn deref_mut(&mut self) -> &mut Project {
        &mut self.project
    }
}
