//! Lays a case out as a project in a temporary folder, and shows its diagnostics.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use rejoinder::db::Build;
use rejoinder::emit::Edition;
use rejoinder::project::{Diagnostic, Fix, Options, Project, Span};
use tempfile::TempDir;

use crate::{in_repository, read};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Library {
    #[default]
    BuiltIn,
    /// The built-in library, with the kinds and relations that it leaves out.
    Fuller,
    /// The case's own files under `internal/`.
    Own,
    Inform,
    /// That of Inform 6M62, beside it in Inform's repository.
    Retrospective,
}

impl Library {
    pub(crate) fn is_at_hand(self) -> bool {
        match self {
            Library::Inform => inform().is_some(),
            Library::Retrospective => retrospective().is_some(),
            _ => true,
        }
    }
}

fn inform() -> Option<PathBuf> {
    env::var_os("INFORM_INTERNAL").map(PathBuf::from)
}

fn retrospective() -> Option<PathBuf> {
    Some(inform()?.join("../../retrospective/6M62/Internal")).filter(|folder| folder.is_dir())
}

/// How a case asks to be built.
#[derive(Clone, Copy, Default)]
pub(crate) struct Setting {
    pub library: Library,
    pub is_mended: bool,
    /// Whether a story is played with Inform's library as well.
    pub is_for_both: bool,
    basic: bool,
    pub build: Build,
}

impl Setting {
    /// Reads the words between the brackets of `[inform release]`.
    pub(crate) fn of(words: &str) -> Setting {
        let mut setting = Setting::default();
        for word in words.split_whitespace() {
            match word {
                "fuller" => setting.library = Library::Fuller,
                "own" => setting.library = Library::Own,
                "inform" => setting.library = Library::Inform,
                "6m62" => setting.library = Library::Retrospective,
                "mended" => setting.is_mended = true,
                "both" => setting.is_for_both = true,
                "basic" => setting.basic = true,
                "release" => setting.build = Build::Release,
                _ => panic!("`{word}` is not a setting that a case can have"),
            }
        }
        setting
    }
}

pub(crate) struct Layout {
    pub project: Project,
    /// Where the files are, with no links in the path.
    pub root: PathBuf,
    _folder: TempDir,
}

impl Layout {
    /// Each `//- PATH` line starts a file. What comes before the first is `story.ni`.
    pub(crate) fn new(files: &str, setting: Setting) -> Layout {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap();
        if setting.library == Library::Fuller {
            write_files(&root, &read(&in_repository("tests/cases/fuller.txt")));
        }
        write_files(&root, &format!("//- story.ni\n{files}"));
        Layout { project: open(&root, setting), root, _folder: folder }
    }

    /// The diagnostics as a snapshot has them, and the story file if none is an error.
    pub(crate) fn build(&self) -> (String, Option<Vec<u8>>) {
        build(&self.project, &self.root)
    }

    /// Saves these files over the case's own. The story is left alone unless they start with one.
    pub(crate) fn overwrite(&mut self, files: &str) {
        let story = if files.starts_with("//- ") { "" } else { "//- story.ni\n" };
        write_files(&self.root, &[story, files].concat());
        self.project.refresh([&self.root]);
    }

    /// The story, once every fix has been taken and no more are offered.
    pub(crate) fn with_fixes(&mut self) -> String {
        let (project, main) = (&mut self.project, self.root.join("story.ni"));
        let first_fix =
            |it: &Project| it.diagnostics().into_iter().find_map(|it| it.fixes.into_iter().next());
        while let Some(fix) = first_fix(project) {
            fix.edits
                .iter()
                .rev()
                .for_each(|it| project.edit(it.span.file, it.span.range, &it.text));
            project.mend();
        }
        let text = project.file(project.main_file()).text().to_owned();
        project.forget_unsaved(&main);
        project.mend();
        text
    }
}

pub(crate) fn open(root: &Path, Setting { library, basic, build, .. }: Setting) -> Project {
    let internal = match library {
        Library::BuiltIn | Library::Fuller => Some(in_repository("library")),
        Library::Own => Some(root.join("internal")),
        Library::Inform => inform(),
        Library::Retrospective => retrospective(),
    };
    let mut options = Options::default();
    (options.internal, options.external) = (internal, Some(root.join("external")));
    (options.basic, options.build) = (basic, build);
    Project::open(&root.join("story.ni"), options).unwrap()
}

pub(crate) fn edition() -> Edition {
    Edition { serial: "260101".into(), fixed_random: true, ..Edition::default() }
}

pub(crate) fn build(project: &Project, root: &Path) -> (String, Option<Vec<u8>>) {
    let (diagnostics, story) = project.build(&edition());
    let shown: String = diagnostics.iter().map(|it| show(project, it)).collect();
    let folders = [Some(root.join("")), Some(in_repository("")), inform()];
    let hide = |text: String, folder: PathBuf| text.replace(&folder.display().to_string(), "");
    (folders.into_iter().flatten().fold(shown, hide), story)
}

fn write_files(root: &Path, files: &str) {
    for file in files.split("//- ").skip(1) {
        let (name, text) = file.split_once('\n').unwrap();
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn show(project: &Project, diagnostic: &Diagnostic) -> String {
    let Diagnostic { message, span, related, fixes, .. } = diagnostic;
    let mut shown = format!("{}[{}]: {}\n", message.severity, message.code, message.headline);
    writeln!(shown, "  at {}", place(project, *span)).unwrap();
    if let Some(related) = related {
        writeln!(shown, "  see {}", place(project, *related)).unwrap();
    }
    for Fix { title, edits } in fixes {
        match &edits[..] {
            [only] if only.span == *span => writeln!(shown, "  try `{}`", only.text).unwrap(),
            _ => writeln!(shown, "  try: {title}").unwrap(),
        }
    }
    writeln!(shown, "  help: {}", message.help).unwrap();
    shown
}

/// A file, a line, and the start of the words that are marked.
fn place(project: &Project, span: Span) -> String {
    let file = project.file(span.file);
    let line = file.position(span.range.start()).line + 1;
    let marked = project.text_of(span).lines().next().unwrap_or_default();
    format!("{}:{line} `{marked:.100}`", file.path.file_name().unwrap().display())
}
