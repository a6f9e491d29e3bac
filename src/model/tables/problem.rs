//! Mistakes in tables.

use crate::diagnostic::{Listed, problems};
use crate::syntax::Name;

problems! {
    /// A mistake in how tables are named or joined, or in what their cells hold.
    pub enum TableProblem {
        NameTooLong { limit: usize } => "table-name-too-long",
            "this table's name is more than {limit} words long",
            "shorten it; the column headings go on the next line";
        Duplicate { title: String } => "duplicate-table",
            "there is already a {title}",
            "rename one, or end this title with `(continued)`, `(amended)` or `(replaced)`";
        NothingToJoin { title: String } => "table-not-found",
            "no {title} comes before this",
            "the original must come first in the source, under the same title";
        ContinuationAddsColumns { columns: Listed<Name> } => "continuation-adds-columns",
            "the table being continued has no column called {columns}",
            "a continuation can leave columns out, but cannot add any";
        ReplacementLacksColumns { columns: Listed<Name> } => "replacement-lacks-columns",
            "this replacement has no column called {columns}",
            "a replacement can add columns, but must keep all of the original's";
        AmendmentMisfit { columns: Listed<Name> } => "amendment-columns-differ",
            "this amendment's columns are not those of the original",
            "it needs exactly these, in this order: {columns}";
        BlankRowsForEachTwice => "blank-rows-for-each-twice",
            "this table already has `blank rows for each` of a kind",
            "give a number of blank rows here instead";
        ColumnUnnamed => "column-unnamed",
            "this column has a kind but no name",
            "put a space, not a tab, between a column's name and its brackets";
        ColumnIsArticle { name: String } => "column-is-article",
            "`{name}` is an article, so it cannot name a column",
            "choose a name that reads well before `entry`";
        ColumnMisnamed { name: String } => "column-misnamed",
            "`{name}` cannot be the name of a column",
            "a name has no quotes, commas or brackets; is the line of headings missing?";
        TopicWithKind => "topic-column-with-kind",
            "a column called `topic` always holds topics",
            "remove the brackets, or rename the column";
        ColumnRepeated { name: String } => "duplicate-column",
            "this table has two columns called `{name}`",
            "rename one of them";
    }
}
