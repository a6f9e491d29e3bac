//! Links to the source, and the source as a page.

use std::path::Path;

use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::Html;
use crate::db::Label;
use crate::project::{FileId, Snapshot, Span};
use crate::syntax::is_line_break;

/// What each of the story's files is called in an address. Only these can be asked for, and no
/// address shows where they are on disk.
pub(super) struct FileNames(FxHashMap<FileId, String>);

impl FileNames {
    pub(super) fn of(project: &Snapshot) -> FileNames {
        let mut uses = FxHashMap::<Label, u32>::default();
        let names = project.files().map(|file| {
            let label = Label::new(
                &project.file(file).path.file_stem().unwrap_or_default().to_string_lossy(),
            );
            let ordinal = *uses.entry(label.clone()).and_modify(|it| *it += 1).or_default();
            (file, format!("source-{}.html", label.numbered(ordinal)))
        });
        FileNames(names.collect())
    }

    pub(super) fn get(&self, file: FileId) -> Option<&str> {
        self.0.get(&file).map(String::as_str)
    }
}

impl Html<'_> {
    /// The file whose page has this name.
    pub(crate) fn file_called(&self, name: &str) -> Option<FileId> {
        self.files.0.iter().find(|(_, own)| *own == name).map(|(&file, _)| file)
    }

    pub(crate) fn link_to(&self, span: Span) -> Markup {
        let file = self.project.file(span.file);
        let position = file.position(span.range.start());
        self.link_to_line(&file.path, position.line + 1, position.column + 1)
    }

    /// Lines and columns count from one. A file that is no longer in the story is only named.
    pub(crate) fn link_to_line(&self, path: &Path, line: u32, column: u32) -> Markup {
        let name =
            html! { span.file { (path.file_name().unwrap_or_default().display()) } ":" (line) };
        match self.project.find_file(path).and_then(|file| self.files.get(file)) {
            Some(page) => {
                html! { a.source href={ (page) "#L" (line) } data-column=(column) { (name) } }
            }
            None => html! { span.source { (name) } },
        }
    }

    /// The lines of a file that are within `reach` of `line`.
    pub(crate) fn source(&self, file: FileId, line: u32, reach: u32) -> Markup {
        let text = self.project.file(file).text().replace("\r\n", "\n");
        let lines = (1_u32..).zip(text.split(is_line_break));
        html! {
            div.listing {
                @for (number, words) in lines.filter(|(number, _)| number.abs_diff(line) <= reach) {
                    div id={ "L" (number) } data-line=(number) { (words) }
                }
            }
        }
    }
}
