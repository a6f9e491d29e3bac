//! Where Inform's applications and its repository keep their libraries, and the user's extensions.

use std::env;
use std::path::{Path, PathBuf};

use super::storage::{absolute, canonical};
use crate::abi::PUBLISHED;
use crate::db::Release;

/// A way from one folder to another: so many folders up, and then down a path.
#[derive(Clone, Copy)]
struct Way(usize, &'static str);

/// From the current library to that of an earlier release, whose name takes the place of `*`.
const ON_MACOS: Way = Way(1, "retrospective/*");
const ON_WINDOWS: Way = Way(1, "Retrospective/*");
const ON_LINUX: Way = Way(0, "retrospective/*/Internal");
const IN_REPOSITORY: Way = Way(2, "retrospective/*/Internal");

/// From the library of an earlier release to the current one, in each of those.
const BACK: [Way; 3] = [Way(2, "Internal"), Way(3, ""), Way(3, "inform7/Internal")];

impl Way {
    fn from(self, folder: &Path, name: &str) -> Option<PathBuf> {
        let Way(up, down) = self;
        let mut path = folder.ancestors().nth(up)?.to_owned();
        path.extend(down.replace('*', name).split_terminator('/'));
        Some(path)
    }
}

/// Where the library of `release` would be, if it came with the one in `folder`.
pub(super) fn beside(folder: &Path, release: Release) -> Vec<PathBuf> {
    let (ways, name) = match release.retrospective_name() {
        Some(name) => (&[ON_MACOS, ON_WINDOWS, ON_LINUX, IN_REPOSITORY][..], name),
        None => (&BACK[..], ""),
    };
    let folder = canonical(&absolute(folder));
    ways.iter().filter_map(|way| way.from(&folder, name)).collect()
}

/// Where the program keeps what belongs to no project's folder.
pub(crate) fn data_folder() -> Option<PathBuf> {
    let named = env::var_os("REJOINDER_DATA").filter(|it| !it.is_empty()).map(PathBuf::from);
    Some(absolute(&named.or_else(|| Some(dirs::data_local_dir()?.join("rejoinder")))?))
}

/// Where `setup` keeps what it fetches, which is laid out as Inform's repository is.
pub(crate) fn fetched_folder() -> Option<PathBuf> {
    Some(data_folder()?.join(format!("inform-{}", PUBLISHED.tag)))
}

/// Where the library of `release` would be, if it came with an application or else from `setup`.
pub(super) fn usual_libraries(release: Release) -> Vec<PathBuf> {
    let fetched = fetched_folder().and_then(|it| Way(0, PUBLISHED.internal).from(&it, ""));
    let fetched = match release.retrospective_name() {
        Some(name) => fetched.and_then(|it| IN_REPOSITORY.from(&it, name)),
        None => fetched,
    };
    application_libraries(release).into_iter().chain(fetched).collect()
}

/// Where this system's application would have the library of `release`.
fn application_libraries(release: Release) -> Vec<PathBuf> {
    let Some(name) = release.retrospective_name() else { return usual_internals() };
    let (way, of_old_apps) = match env::consts::OS {
        "windows" => (ON_WINDOWS, usual_internals()),
        "macos" => (ON_MACOS, usual_internals()),
        _ => (ON_LINUX, old_linux_internals()),
    };
    let kept = usual_internals().into_iter().filter_map(|folder| way.from(&folder, name));
    kept.chain(of_old_apps).collect()
}

/// The application for Linux had another name then.
fn old_linux_internals() -> Vec<PathBuf> {
    let named =
        ["INFORM7_IDE_DATA_DIR", "GNOME_INFORM_DATA_DIR"].into_iter().filter_map(env::var_os);
    let shared = ["/usr", "/usr/local"].map(|prefix| Path::new(prefix).join("share/gnome-inform7"));
    named.map(PathBuf::from).chain(shared).collect()
}

/// The folder that Inform's installer recorded, and then the likely ones.
#[cfg(windows)]
fn usual_internals() -> Vec<PathBuf> {
    // The installer is a 32-bit program, whose keys 64-bit Windows keeps apart.
    let recorded = ["SOFTWARE", r"SOFTWARE\WOW6432Node"].into_iter().filter_map(|root| {
        let key = format!(r"{root}\David Kinder\Inform\Install64");
        windows_registry::LOCAL_MACHINE.open(key).ok()?.get_string("Directory").ok()
    });
    let offered = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(env::var_os);
    let offered =
        offered.flat_map(|root| ["Inform", "Inform 7"].map(|app| Path::new(&root).join(app)));
    recorded.map(PathBuf::from).chain(offered).map(|app| app.join("Internal")).collect()
}

#[cfg(not(windows))]
fn usual_internals() -> Vec<PathBuf> {
    if cfg!(target_os = "macos") {
        let roots = [Some("/".into()), env::home_dir()].into_iter().flatten();
        return roots
            .map(|root| root.join("Applications/Inform.app/Contents/Resources/Internal"))
            .collect();
    }
    let flatpaks = [Some("/var/lib".into()), env::home_dir().map(|home| home.join(".local/share"))];
    let flatpaks = (flatpaks.into_iter().flatten())
        .map(|root| root.join("flatpak/app/com.inform7.IDE/current/active/files"));
    let prefixes = ["/usr".into(), "/usr/local".into()].into_iter().chain(flatpaks);
    let shared = prefixes.map(|prefix| prefix.join("share/inform7-ide"));
    env::var_os("INFORM7_IDE_DATA_DIR").map(PathBuf::from).into_iter().chain(shared).collect()
}

pub(super) fn usual_external() -> Option<PathBuf> {
    let holder = match env::consts::OS {
        "windows" => dirs::document_dir()?,
        "macos" => env::home_dir()?.join("Library"),
        _ => env::home_dir()?,
    };
    Some(holder.join("Inform"))
}
