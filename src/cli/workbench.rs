//! The `serve` and `index` commands.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::arguments::{Format, ProjectArguments, ServeArguments};
use super::build::{main_path, serial_number, setting_for};
use super::report::{print, report, shown, unless_closed};
use super::{Failure, Outcome};
use crate::disk;
use crate::index::html::{MARKER, static_pages};
use crate::play::Terminal;
use crate::project::Project;
use crate::serve::{Editor, Plans, Server};

pub(super) fn serve(
    project: &ProjectArguments,
    arguments: ServeArguments,
) -> Result<Outcome, Failure> {
    let editor = match arguments.editor.filter(|it| !it.trim().is_empty()) {
        _ if arguments.stdio => Editor::Attached,
        Some(command) => Editor::command(&command)?,
        None => Editor::Absent,
    };
    let project = Project::open(&project.path, project.library.options())?;
    if project.location().is_extension() {
        return Err(Failure::Usage(
            "the workbench is for a story; name one that includes this extension".into(),
        ));
    }
    let home = main_path(&project).to_owned();
    let seed = arguments.random.then(|| setting_for(&home, Terminal::SCRIPTED).seed);
    let server = Server::bind(
        project,
        Plans { home, port: arguments.port, serial: serial_number(), seed, editor },
    )?;
    let address = server.address();
    if !arguments.stdio {
        unless_closed(print(
            io::stdout(),
            &format!("The workbench is at {address}\nPress Control-C to stop.\n"),
        ))?;
    }
    if !arguments.stdio && !arguments.no_open && open::that_detached(&address).is_err() {
        unless_closed(print(
            io::stderr(),
            "No browser could be started. Open that address in one.\n",
        ))?;
    }
    server.run()?;
    Ok(Outcome::Done)
}

pub(super) fn index(project: &mut Project, output: Option<PathBuf>) -> Result<Outcome, Failure> {
    if project.location().is_extension() {
        project.choose_library();
    }
    project.mend();
    let diagnostics = project.diagnostics();
    report(io::stderr().lock(), project, &diagnostics, Format::Text)?;
    if Outcome::of(&diagnostics) != Outcome::Done {
        return Ok(Outcome::SourceErrors);
    }
    let folder = output.unwrap_or_else(|| main_path(project).with_extension("index"));
    let mut files: Vec<(String, Vec<u8>)> =
        static_pages(project).into_iter().map(|(name, text)| (name, text.into())).collect();
    for medium in project.media_files() {
        let contents =
            fs::read(&medium.path).map_err(|source| Failure::Read { path: medium.path, source })?;
        files.push((format!("media-{}", medium.number), contents));
    }
    replace_index(&folder, &files)?;
    unless_closed(print(io::stdout(), &format!("Wrote {}\n", shown(&folder.join("index.html")))))?;
    Ok(Outcome::Done)
}

/// The marker lists what was written last time. Nothing else in the folder is replaced or removed.
fn replace_index(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<(), Failure> {
    let unwritten = |path: &Path| {
        let path = path.to_owned();
        move |source| Failure::Write { path, source }
    };
    let listed = fs::read_to_string(folder.join(MARKER)).unwrap_or_default();
    let earlier: Vec<&str> =
        listed.lines().filter(|name| Path::new(name).file_name() == Some(name.as_ref())).collect();
    let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
    let is_foreign =
        |name: &&&str| !earlier.contains(name) && folder.join(name).symlink_metadata().is_ok();
    if let Some(name) = names.iter().find(is_foreign) {
        return Err(Failure::Spared {
            path: folder.join(name),
            why: "it is no part of an earlier Index".into(),
        });
    }
    fs::create_dir_all(folder).map_err(unwritten(folder))?;
    earlier
        .iter()
        .filter(|name| !names.contains(name))
        .for_each(|name| _ = fs::remove_file(folder.join(name)));
    let marker = (MARKER.to_owned(), (names.join("\n") + "\n").into_bytes());
    [&marker].into_iter().chain(files).try_for_each(|(name, contents)| {
        let path = folder.join(name);
        disk::replace_with(&path, contents).map_err(unwritten(&path))
    })
}
