//! The words of a paragraph as they are written, whether or not they made an item.

use text_size::TextRange;

use crate::project::{Slot, SourceFile};
use crate::syntax::substitution_ranges;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Word,
    Text,
    Inform6,
}

/// Each token of a paragraph, with its range in the file.
pub(super) fn tokens<'a>(
    file: &'a SourceFile,
    slot: &'a Slot,
) -> impl Iterator<Item = (TextRange, Form)> + 'a {
    slot.paragraph.tokens.iter().map(|&range| {
        let range = range + slot.start;
        let written = &file.text()[range];
        let form = match written.chars().next() {
            Some('"' | '\u{201c}' | '\u{201d}') => Form::Text,
            Some('(')
                if written.ends_with(')') && written.len() > 2 && !written.starts_with("(/") =>
            {
                Form::Inform6
            }
            _ => Form::Word,
        };
        (range, form)
    })
}

/// The words of the substitutions of the text at `range`.
pub(super) fn inner_words(file: &SourceFile, range: TextRange) -> impl Iterator<Item = TextRange> {
    substitution_ranges(&file.text()[range]).map(move |inner| inner + range.start())
}
