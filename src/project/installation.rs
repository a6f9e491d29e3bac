//! Finds Inform's library and the user's extensions.

use std::path::{Path, PathBuf};
use std::{env, fmt};

use super::storage::{BUILT_IN, canonical};
use super::{OpenError, Options};
use crate::db::Origin;
use crate::diagnostic::Listed;

/// A folder that may hold `Extensions`, and kits in `Inter`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nest {
    pub path: PathBuf,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub struct Installation {
    pub internal: Option<PathBuf>,
    pub external: Option<PathBuf>,
    /// Where the library was looked for.
    pub searched: Vec<PathBuf>,
}

/// Shows as advice on getting Inform, with the folders that it was looked for in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct InstallInform(Listed<String>);

impl fmt::Display for InstallInform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "install Inform 10.1.2, or name its Internal folder with --internal; it was looked for in {}",
            self.0
        )
    }
}

impl Installation {
    /// Fails only if `options` name a library that is not one. If none is found, the built-in one stands in.
    pub fn find(options: &Options) -> Result<Installation, OpenError> {
        let searched = options.internal.clone().map_or_else(usual_internals, |given| vec![given]);
        let internal =
            searched.iter().find(|folder| is_library(folder)).map(|found| canonical(found));
        if let (None, Some(folder)) = (&internal, options.internal.clone()) {
            return Err(OpenError::NotInternal { folder });
        }
        let external =
            options.external.clone().or_else(usual_external).map(|found| canonical(&found));
        Ok(Installation { internal: internal.or(Some(BUILT_IN.into())), external, searched })
    }

    pub(super) fn is_built_in(&self) -> bool {
        self.internal.as_deref() == Some(Path::new(BUILT_IN))
    }

    /// Whether Inform was looked for in vain.
    pub(super) fn lacks_inform(&self) -> bool {
        self.is_built_in() || (self.internal.is_none() && !self.searched.is_empty())
    }

    pub(super) fn advice(&self) -> InstallInform {
        InstallInform(Listed(
            self.searched.iter().map(|folder| folder.display().to_string()).collect(),
        ))
    }

    pub(super) fn nests(&self) -> impl Iterator<Item = Nest> {
        let places =
            [(self.external.clone(), Origin::External), (self.internal.clone(), Origin::Internal)];
        places.into_iter().filter_map(|(path, origin)| Some(Nest { path: path?, origin }))
    }
}

fn is_library(folder: &Path) -> bool {
    folder.join("Inter").join("BasicInformKit").is_dir()
}

fn usual_internals() -> Vec<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    if cfg!(windows) {
        let roots = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(variable);
        return roots.map(|root| root.join("Inform").join("Internal")).collect();
    }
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
    variable("INFORM7_IDE_DATA_DIR").into_iter().chain(shared).collect()
}

fn usual_external() -> Option<PathBuf> {
    let home = env::home_dir()?;
    Some(match env::consts::OS {
        "windows" => home.join("Documents").join("Inform"),
        "macos" => home.join("Library/Inform"),
        _ => home.join("Inform"),
    })
}
