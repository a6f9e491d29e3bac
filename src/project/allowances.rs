//! Which warnings an author is not to be shown: those that a comment allows, and those in other
//! people's extensions.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use text_size::{TextRange, TextSize};

use super::{FileId, Snapshot, Span};
use crate::abi::abi;
use crate::db::Origin;
use crate::diagnostic::{Severity, Suggestion, declared_codes, nearest, problems};
use crate::model::kinds;
use crate::release::ifiction::bibliographic;
use crate::syntax::{FileKind, Name, Paragraph, is_line_break};

problems! {
    pub(crate) enum NotAllowable {
        Unknown { code: String, nearest: Suggestion } => "unknown-warning",
            "no warning has the code `{code}`",
            "{nearest}copy the code from between the brackets of `warning[…]`" as Warning;
        NotWarning { code: String } => "not-a-warning",
            "`{code}` is not a warning, and only warnings can be silenced",
            "remove the code, and do what its own message advises" as Warning;
    }
}

/// Whether `code` is that of a warning.
pub(crate) fn check_allowable(code: &str) -> Result<(), NotAllowable> {
    let warnings = || declared_codes().filter(|it| it.severity.is_warning()).map(|it| it.code);
    if warnings().any(|known| known == code) {
        return Ok(());
    }
    if declared_codes().any(|it| it.code == code) {
        return Err(NotAllowable::NotWarning { code: code.into() });
    }
    // The codes are declared in no fixed order.
    let sorted: BTreeSet<&str> = warnings().collect();
    let nearest = nearest(code, sorted.into_iter().map(|it| (it, it.to_owned())));
    Err(NotAllowable::Unknown { code: code.into(), nearest: Suggestion(nearest) })
}

/// The comment that silences a warning.
pub(crate) fn allowance(code: &str) -> String {
    format!("[allow: {code}]")
}

/// Where the codes are in each `[allow: …]` of a paragraph, whose text is `source`.
pub(super) fn allowed_in(paragraph: &Paragraph, source: &str) -> Vec<TextRange> {
    let codes = |&comment: &TextRange| {
        let (word, list) = source[comment].strip_prefix('[')?.strip_suffix(']')?.split_once(':')?;
        word.trim().eq_ignore_ascii_case("allow").then_some(())?;
        let mut start = comment.start() + TextSize::of(word) + TextSize::of("[:");
        let ranges = list.split(',').map(|entry| {
            let (code, indent) = (entry.trim(), entry.len() - entry.trim_start().len());
            let range = TextRange::at(start + TextSize::new(indent as u32), TextSize::of(code));
            start += TextSize::of(entry) + TextSize::of(',');
            // Anything else is prose that happens to start with the same word.
            (!code.is_empty() && !code.contains(char::is_whitespace)).then_some(range)
        });
        ranges.collect::<Option<Vec<_>>>()
    };
    paragraph.comments.iter().filter_map(codes).flatten().collect()
}

/// How far a comment reaches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reach {
    Paragraph(usize),
    File,
}

/// What decides, for one state of a project, whether each warning is shown.
pub(super) struct Allowances<'a> {
    snapshot: &'a Snapshot,
    allowed: FxHashSet<(FileId, Reach, &'a str)>,
    authors: OnceCell<Vec<Name>>,
}

impl<'a> Allowances<'a> {
    pub(crate) fn of(snapshot: &'a Snapshot) -> Allowances<'a> {
        let mut allowed = FxHashSet::default();
        for file in snapshot.files() {
            let source = snapshot.file(file);
            for (index, slot) in source.notable_slots() {
                let stands_alone = slot.paragraph.tokens.is_empty();
                let reach =
                    if stands_alone { Reach::File } else { Reach::Paragraph(index as usize) };
                let codes = slot.allowed.iter().map(|&code| &source.text()[code + slot.start]);
                allowed.extend(codes.map(|code| (file, reach, code)));
            }
        }
        Allowances { snapshot, allowed, authors: OnceCell::new() }
    }

    pub(crate) fn silence(
        &self,
        severity: Severity,
        code: &str,
        Span { file, range }: Span,
    ) -> bool {
        let (snapshot, options) = (self.snapshot, &self.snapshot.map.setup.options);
        let paragraph = snapshot.file(file).slot_at(range.start()).map(Reach::Paragraph);
        let mut reaches = paragraph.into_iter().chain([Reach::File]);
        options.allowed.iter().any(|allowed| allowed == code)
            || reaches.any(|reach| self.allowed.contains(&(file, reach, code)))
            || (!options.all_warnings && self.is_published(file))
            || (severity == Severity::Unportable
                && (kinds(snapshot.db()).has_arrays()
                    || !crate::abi::abi(snapshot.db()).has_known_refusals))
    }

    /// Whether a file is somebody else's extension, and is not being worked on.
    pub(crate) fn is_published(&self, file: FileId) -> bool {
        let map = &self.snapshot.map;
        let Some(read) = map.files.iter().find(|read| read.file == file) else { return false };
        let Some(opening) = &read.opening else { return false };
        if Some(file) == map.main || map.sources.is_held(file) {
            return false;
        }
        let authors = || self.authors.get_or_init(|| self.own_authors());
        let is_shared =
            || people(opening.extension.author_name()).any(|it| authors().contains(&it));
        // A story's own parts are often filed under a pen name or its title, but seldom have versions.
        let is_copy = || opening.version.is_some() && !authors().is_empty() && !is_shared();
        read.origin != Origin::Project || is_copy()
    }

    /// Those who wrote the story, or the extension that is read by itself.
    fn own_authors(&self) -> Vec<Name> {
        let map = &self.snapshot.map;
        let main = map.files.iter().find(|read| Some(read.file) == map.main);
        let credit = match main.and_then(|read| read.opening.as_ref()) {
            Some(opening) => Some(opening.extension.author_name().clone()),
            None => bibliographic(self.snapshot, abi(self.snapshot.db()).english.story_author)
                .map(|it| Name::from(&*it)),
        };
        credit.iter().flat_map(people).collect()
    }
}

/// Each name in a credit such as `A, B and C`.
fn people(credit: &Name) -> impl Iterator<Item = Name> {
    let names = credit.as_str().split([',', '&']).flat_map(|part| part.split(" and "));
    names.filter(|name| !name.trim().is_empty()).map(Name::from)
}

impl Snapshot {
    /// Where to write what, so as to silence a warning at `span` in its own paragraph.
    pub(crate) fn allowing(&self, code: &str, span: Span) -> Option<(Span, String)> {
        let file = self.file(span.file);
        let slot = &file.slots()[file.slot_at(span.range.start())?];
        let (_, line) = file.line_at(slot.start + slot.paragraph.tokens.first()?.start());
        // Inform knows an extension by its first line.
        if file.kind == FileKind::Extension && line == TextSize::new(0) {
            return None;
        }
        let ending = file.text().find(is_line_break).map(|at| &file.text()[at..]);
        let newline = if ending.is_some_and(|it| it.starts_with("\r\n")) { "\r\n" } else { "\n" };
        Some((Span { range: TextRange::empty(slot.start), ..span }, allowance(code) + newline))
    }

    /// The comments in the paragraph where `span` starts.
    pub(crate) fn comments_beside(&self, span: Span) -> impl Iterator<Item = &str> {
        self.comments_in(span.file, self.file(span.file).slot_at(span.range.start()))
    }

    /// The comments in the story's main file.
    pub(crate) fn main_comments(&self) -> impl Iterator<Item = &str> {
        self.comments_in(self.main_file(), 0..self.file(self.main_file()).slots().len())
    }

    fn comments_in(
        &self,
        file: FileId,
        slots: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = &str> {
        let file = self.file(file);
        slots.into_iter().map(|index| &file.slots()[index]).flat_map(|slot| {
            slot.paragraph.comments.iter().map(|&comment| &file.text()[comment + slot.start])
        })
    }
}
