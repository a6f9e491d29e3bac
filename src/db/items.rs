//! The inputs that stand for sentences, rules, phrases and tables.
//!
//! A query depends only on the fields that it reads, so what changes apart is held apart: a header
//! from its body, a sentence from its texts and lists, and a table from the cells of each column.

use salsa::Setter;
use smol_str::SmolStr;

use super::journal::consult;
use super::{ArrayContents, Db, Label, Module};
use crate::syntax::{
    BlankRows, Block, HeadingLevel, Letter, PhraseForm, TableTitle, Word, WordKind, Wording,
};

/// Anything that has a place in a story's reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, salsa::Supertype)]
pub enum Item {
    /// A heading.
    Heading(Heading),
    /// A sentence for the model.
    Assertion(Assertion),
    /// A new wording for a response.
    Replacement(Replacement),
    /// A rule.
    Rule(Rule),
    /// A phrase, or the definition of an adjective.
    Phrase(Phrase),
    /// One paragraph of a table.
    Table(Table),
    /// An equation.
    Equation(Equation),
    /// Inform 6 code.
    Inclusion(Inclusion),
}

/// Evaluates `$value` on whichever input an [`Item`] holds.
macro_rules! on_any_item {
    ($item:expr, $input:ident => $value:expr) => {
        match $item {
            Item::Heading($input) => $value,
            Item::Assertion($input) => $value,
            Item::Replacement($input) => $value,
            Item::Rule($input) => $value,
            Item::Phrase($input) => $value,
            Item::Table($input) => $value,
            Item::Equation($input) => $value,
            Item::Inclusion($input) => $value,
        }
    };
}

impl Item {
    /// Where its Inter goes.
    pub fn home(self, db: &dyn Db) -> &Home {
        on_any_item!(self, input => input.home(db))
    }

    /// The innermost heading above the item in its own file.
    pub fn heading(self, db: &dyn Db) -> Option<Heading> {
        on_any_item!(self, input => input.heading(db))
    }

    /// Whether it has no code, texts or lists. Such items are the most numerous, and need no queries.
    pub(crate) fn is_bare(self, db: &dyn Db) -> bool {
        match self {
            Item::Heading(_) => true,
            Item::Assertion(assertion) => {
                assertion.texts(db).is_empty() && assertion.lists(db).is_empty()
            }
            _ => false,
        }
    }

    pub(crate) fn set_heading(self, db: &mut dyn Db, heading: Option<Heading>) {
        on_any_item!(self, input => _ = input.set_heading(db).to(heading));
    }
}

/// Where an input's Inter goes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Home {
    /// The source text or extension that it is in.
    pub module: Module,
    /// What it is called there.
    pub label: Label,
}

impl Home {
    /// The home in `module` whose label is made from `words`.
    pub fn new(module: Module, words: &str) -> Home {
        Home { module, label: Label::new(words) }
    }
}

/// `Chapter 2 - The Quay`.
#[salsa::input(debug)]
pub struct Heading {
    pub home: Home,
    #[default]
    #[returns(copy)]
    pub heading: Option<Heading>,
    #[returns(copy)]
    pub level: HeadingLevel,
    pub title: Wording,
}

/// A sentence for the model to read. The story's title is the first of the source text's, if that
/// starts with a text.
#[salsa::input(debug)]
pub struct Assertion {
    pub home: Home,
    #[default]
    #[returns(copy)]
    pub heading: Option<Heading>,
    /// Its texts and the entries of its lists are held apart, and a slot stands for each.
    pub words: Wording,
    #[default]
    #[returns(deref)]
    pub texts: Vec<Text>,
    /// The declaration of an array has one, even if it gives no entries.
    #[default]
    #[returns(deref)]
    pub lists: Vec<ArrayContents>,
    /// The same words in parts, if they have the form of an array's declaration.
    #[default]
    #[returns(copy)]
    pub array: Option<ArrayDeclaration>,
}

/// `The board is an array of numbers from 1 to 8 by -2 to 2 holding {1, 2}`.
#[salsa::input(debug)]
pub struct ArrayDeclaration {
    /// All that comes before `from`. The model reads only this and the rank.
    pub opening: Wording,
    #[returns(copy)]
    pub rank: usize,
    pub bounds: Wording,
    /// Empty if there is no `holding`.
    pub holding: Wording,
}

impl Assertion {
    /// The text that `word`, one of this assertion's, stands for.
    pub(crate) fn text(self, db: &dyn Db, word: &Word) -> Option<Text> {
        let WordKind::TextSlot(slot) = word.kind else { return None };
        consult(db, move |db| self.texts(db).get(slot as usize).copied())
    }

    /// Its words, with the entries of each list in their places.
    pub(crate) fn words_with_lists(self, db: &dyn Db) -> Vec<Word> {
        let in_full = |word: &Word| match word.kind {
            WordKind::ListSlot(slot) if let Some(list) = self.lists(db).get(slot as usize) => {
                let entries: Vec<&[Word]> = list.written(db).iter().map(|it| &**it).collect();
                entries.join(&Word::plain(","))
            }
            _ => vec![word.clone()],
        };
        self.words(db).iter().flat_map(in_full).collect()
    }
}

/// A quoted text of an assertion, a cue or a replacement.
#[salsa::input(debug)]
pub struct Text {
    pub home: Home,
    /// Without its quotes.
    pub content: SmolStr,
}

/// `The … rule response (A) is "…"`.
#[salsa::input(debug)]
pub struct Replacement {
    pub home: Home,
    #[default]
    #[returns(copy)]
    pub heading: Option<Heading>,
    /// The rule's name, without its article.
    pub rule: Wording,
    #[returns(copy)]
    pub letter: Letter,
    #[returns(copy)]
    pub text: Text,
}

/// A rule, with a body in Inform or a function in Inter.
#[salsa::input(debug)]
pub struct Rule {
    pub home: Home,
    #[default]
    #[returns(copy)]
    pub heading: Option<Heading>,
    /// Ends with `rule`, and has no article. Empty if the rule has no name.
    pub name: Wording,
    /// When the rule applies, such as `Before taking the lamp`. Empty if only a name is given.
    #[default]
    pub preamble: Wording,
    /// For a rule that is defined in Inter, the name of its function.
    #[default]
    pub function: Option<SmolStr>,
    #[default]
    pub body: Block,
    /// In the order they are written.
    #[default]
    #[returns(deref)]
    pub cues: Vec<ResponseCue>,
}

/// A text of a rule that is marked with a letter, so that it can be replaced.
#[salsa::input(debug)]
pub struct ResponseCue {
    #[returns(copy)]
    pub rule: Rule,
    #[returns(copy)]
    pub letter: Letter,
    #[returns(copy)]
    pub text: Text,
}

/// A `To …` phrase, or the `Definition:` of an adjective.
#[salsa::input(debug)]
pub struct Phrase {
    pub home: Home,
    #[default]
    #[returns(copy)]
    pub heading: Option<Heading>,
    #[returns(copy)]
    pub form: PhraseForm,
    /// From `To` onwards, or all that follows `Definition:` up to the body.
    pub header: Wording,
    /// Empty for a `Definition:` of one sentence.
    #[default]
    pub body: Block,
}

/// One table paragraph, which may continue, amend or replace an earlier one.
#[salsa::input(debug)]
pub struct Table {
    pub home: Home,
    #[default]
    #[returns(copy)]
    pub heading: Option<Heading>,
    pub title: TableTitle,
    #[default]
    #[returns(deref)]
    pub columns: Vec<Column>,
    #[default]
    pub blank_rows: Option<BlankRows>,
}

/// One column of one table paragraph.
#[salsa::input(debug)]
pub struct Column {
    #[returns(copy)]
    pub table: Table,
    /// Its place among the paragraph's columns.
    #[returns(copy)]
    pub index: u32,
    /// The name, and perhaps a kind in brackets.
    pub heading: Wording,
    /// An entry for each row. Texts hold their own content.
    #[returns(copy)]
    pub contents: ArrayContents,
}

impl Column {
    /// The words of each cell.
    pub fn cells(self, db: &dyn Db) -> &[Wording] {
        self.contents(db).written(db)
    }
}

/// `Equation - Ohm's Law`, and the lines under it.
#[salsa::input(debug)]
pub struct Equation {
    pub home: Home,
    #[default]
    #[returns(copy)]
    pub heading: Option<Heading>,
    /// The first line, from `Equation` onwards.
    pub title: Wording,
    /// The equation itself, and its `where` clause.
    pub body: Wording,
}

/// `Include (- … -)`.
#[salsa::input(debug)]
pub struct Inclusion {
    pub home: Home,
    #[default]
    #[returns(copy)]
    pub heading: Option<Heading>,
    pub code: SmolStr,
    /// What follows the code, such as `replacing "X"`.
    #[default]
    pub placement: Wording,
}
