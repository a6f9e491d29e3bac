//! The built-in library, which a story is built with when Inform is not installed.

use std::{fs, io};

use tempfile::TempDir;

use crate::project::Diagnostic;

/// The files of `library/`, each with its path there.
macro_rules! embedded {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!("../../library/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = &embedded![
    "Extensions/Rejoinder/Small World.i7x",
    "Inter/BasicInformKit/Contents.w",
    "Inter/BasicInformKit/Sections/Rules.i6t",
    "Inter/BasicInformKit/Sections/Values.i6t",
    "Inter/BasicInformKit/kinds/Values.neptune",
    "Inter/BasicInformKit/kit_metadata.json",
    "Inter/CommandParserKit/Contents.w",
    "Inter/CommandParserKit/Sections/Parser.i6t",
    "Inter/CommandParserKit/kit_metadata.json",
    "Inter/EnglishLanguageKit/Contents.w",
    "Inter/EnglishLanguageKit/Sections/Names.i6t",
    "Inter/EnglishLanguageKit/kit_metadata.json",
    "Inter/WorldModelKit/Contents.w",
    "Inter/WorldModelKit/Sections/World.i6t",
    "Inter/WorldModelKit/kinds/Actions.neptune",
    "Inter/WorldModelKit/kit_metadata.json",
];

/// The library, unpacked so that it is read as any installation is.
pub(super) struct StandIn {
    pub folder: TempDir,
    /// How to get Inform, and where it was looked for.
    advice: String,
}

impl StandIn {
    pub fn unpack(advice: String) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("rejoinder-library-").tempdir()?;
        for (name, text) in FILES {
            let path = folder.path().join(name);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, text)?;
        }
        Ok(Self { folder, advice })
    }

    /// A story that needs more than this library would have an error in every line, so only the first is kept.
    pub fn explain(&self, diagnostics: &mut Vec<Diagnostic>) {
        let Some(first) = diagnostics.iter().position(Diagnostic::is_error) else { return };
        let mut error = diagnostics.swap_remove(first);
        error.message.help = format!(
            "Inform was not found, so the small built-in library was used. If the story needs more, {}. Otherwise: {}",
            self.advice, error.message.help
        );
        *diagnostics = vec![error];
    }
}
