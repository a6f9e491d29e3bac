//! Reads kits from an installation.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;

/// What is in a kit's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KitSource {
    pub name: String,
    /// Kits with lower numbers are more basic, and are read first.
    pub priority: i32,
    /// The path and text of each `.neptune` file, in reading order.
    pub kind_files: Vec<(PathBuf, String)>,
    /// The path and text of each `.i6t` file, in reading order.
    pub sections: Vec<(PathBuf, String)>,
    pub needs: Vec<Need>,
    /// The language elements that it switches on, such as `interactive fiction`.
    pub activates: Vec<String>,
    pub deactivates: Vec<String>,
}

/// Something that a kit brings into any story that uses it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Need {
    pub need: Work,
    /// Only when the story has this kit.
    #[serde(rename = "if")]
    pub only_with: Option<Work>,
    /// Only when the story lacks this kit.
    pub unless: Option<Work>,
}

/// A kit, an extension or a language.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Work {
    Kit { title: String },
    Extension { title: String, author: String },
    Language { title: String },
}

#[derive(Deserialize)]
struct Metadata {
    #[serde(default)]
    needs: Vec<Need>,
    #[serde(default)]
    activates: Vec<String>,
    #[serde(default)]
    deactivates: Vec<String>,
    #[serde(default, rename = "kit-details")]
    details: Details,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Details {
    has_priority: Option<i32>,
    provides_kinds: Vec<String>,
}

/// The priority of a kit that states none, which puts it after Inform's own.
const DEFAULT_PRIORITY: i32 = 10;

/// Reads the kit in `folder`. An error names the file that is missing or malformed.
pub fn read_kit(folder: &Path) -> io::Result<KitSource> {
    read_kit_with(folder, |path| Ok(String::from_utf8_lossy(&fs::read(path)?).into_owned()))
}

/// Reads a kit whose files `read` supplies.
pub fn read_kit_with(
    folder: &Path,
    read: impl Fn(&Path) -> io::Result<String>,
) -> io::Result<KitSource> {
    let in_file = |path: &Path, error: io::Error| {
        io::Error::new(error.kind(), format!("{}: {error}", path.display()))
    };
    let file = |path: PathBuf| match read(&path) {
        Ok(text) => Ok((path, text.trim_start_matches('\u{feff}').to_owned())),
        Err(error) => Err(in_file(&path, error)),
    };
    let (path, json) = file(folder.join("kit_metadata.json"))?;
    let metadata: Metadata =
        serde_json::from_str(&json).map_err(|error| in_file(&path, error.into()))?;
    let (_, contents) = file(folder.join("Contents.w"))?;
    let kind_files =
        metadata.details.provides_kinds.iter().map(|name| folder.join("kinds").join(name));
    Ok(KitSource {
        name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        priority: metadata.details.has_priority.unwrap_or(DEFAULT_PRIORITY),
        kind_files: kind_files.map(file).collect::<io::Result<_>>()?,
        sections: section_paths(folder, &contents)
            .into_iter()
            .map(file)
            .collect::<io::Result<_>>()?,
        needs: metadata.needs,
        activates: metadata.activates,
        deactivates: metadata.deactivates,
    })
}

/// A contents page lists sections, indented, under `Sections` or the heading of their chapter.
fn section_paths(folder: &Path, contents: &str) -> Vec<PathBuf> {
    let mut chapter = folder.to_owned();
    let mut paths = Vec::new();
    for line in contents.lines().filter(|line| !line.trim().is_empty()) {
        if line.starts_with([' ', '\t']) {
            paths.push(chapter.join(format!("{}.i6t", line.trim())));
        } else if !line.starts_with('"') {
            chapter = folder.join(line.split(':').next().unwrap_or(line).trim());
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(files: &[(&str, &str)]) -> io::Result<KitSource> {
        read_kit_with(Path::new("DiceKit"), |path| {
            let found = files.iter().find(|(name, _)| path.ends_with(name));
            found.map(|(_, text)| (*text).to_owned()).ok_or(io::ErrorKind::NotFound.into())
        })
    }

    #[test]
    fn sections_are_read_in_the_order_of_the_contents_page() {
        let metadata = r#"{"needs": [{"unless": {"type": "kit", "title": "A"}, "need": {"type": "kit", "title": "B"}}]}"#;
        let files = [
            ("kit_metadata.json", metadata),
            ("Contents.w", "Title: DiceKit\n\nSections\n\tRolling\n\tAdding Up\n"),
            ("Sections/Rolling.i6t", "first"),
            ("Sections/Adding Up.i6t", "second"),
        ];
        let kit = read(&files).unwrap();
        assert_eq!(
            kit.sections.iter().map(|(_, text)| text).collect::<Vec<_>>(),
            ["first", "second"]
        );
        assert_eq!(kit.needs[0].unless, Some(Work::Kit { title: "A".into() }));
        assert!(read(&files[..3]).unwrap_err().to_string().contains("Adding Up.i6t"));
    }
}
