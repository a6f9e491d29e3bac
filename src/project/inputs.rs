//! Sets inputs from the items that were read, calling a setter only for a value that differs.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use salsa::{Durability, Setter};
use smol_str::SmolStr;

use crate::db::shelf::Heat;
use crate::db::{
    ArrayContents, ArrayDeclaration, ArrayEntries, Assertion, Column, Database, Equation, Heading,
    Home, Inclusion, Item, Origin, Phrase, Replacement, ResponseCue, Rule, Table, Text,
};
use crate::model::arrays::ArraySentence;
use crate::syntax::{self, RuleDefinition, Wording};

/// The inputs of deleted items. Salsa never frees one, so they are used again.
#[derive(Default)]
pub(super) struct Spares {
    headings: Vec<Heading>,
    assertions: Vec<Assertion>,
    replacements: Vec<Replacement>,
    rules: Vec<Rule>,
    phrases: Vec<Phrase>,
    tables: Vec<Table>,
    equations: Vec<Equation>,
    inclusions: Vec<Inclusion>,
    texts: Vec<Text>,
    cues: Vec<ResponseCue>,
    columns: Vec<Column>,
    arrays: Vec<ArrayDeclaration>,
    contents: Vec<ArrayContents>,
}

pub(super) struct Writer<'a> {
    pub db: &'a mut Database,
    pub spares: &'a mut Spares,
    pub owners: &'a mut FxHashMap<Text, (Item, u32)>,
    /// The inputs that edits have made or changed.
    pub edited: &'a mut FxHashSet<Item>,
    /// That of the change as a whole.
    pub heat: Heat,
    /// The heading that a new input starts under, which spares setting it afterwards.
    pub above: Option<Heading>,
}

/// How seldom the fields of an input are expected to change. After an edit to a value, salsa passes
/// over every query that has read only structure or the library, without looking into it. After one
/// to what is hot, it passes over all but the queries that have read something hot.
#[derive(Clone, Copy)]
struct Durabilities {
    structure: Durability,
    /// Bodies, cells and the content of texts.
    value: Durability,
}

/// Gives each field of an input its value, where it has another.
macro_rules! update {
    ($db:expr, $input:ident, $durability:expr; $($get:ident / $set:ident = $value:expr),+ $(,)?) => {$(
        let value = $value;
        #[allow(clippy::cmp_owned, reason = "a getter gives a copy, a reference or a slice")]
        if $input.$get($db).to_owned() != value {
            $input.$set($db).with_durability($durability).to(value);
        }
    )+};
}

impl Writer<'_> {
    /// Makes `old`, or another input if there is none, stand for `item`.
    pub(crate) fn write(&mut self, old: Option<Item>, home: &Home, item: &syntax::Item) -> Item {
        macro_rules! write_as {
            ($sort:ident, $spares:ident, $method:ident, $read:expr) => {{
                let reused = match old {
                    Some(Item::$sort(input)) => Some(input),
                    _ => self.spares.$spares.pop(),
                };
                let heat = self.heat;
                // As with a stamp, the first change to what is cold leaves it so.
                if reused.is_some_and(|input| !self.edited.contains(&Item::$sort(input))) {
                    self.heat = Heat::Cold;
                }
                let input = Item::$sort(self.$method(reused, home, $read));
                self.heat = heat;
                self.edited.extend((heat == Heat::Hot).then_some(input));
                input
            }};
        }
        match item {
            syntax::Item::Heading(read) => write_as!(Heading, headings, heading, read),
            syntax::Item::Assertion(read) => write_as!(Assertion, assertions, assertion, read),
            syntax::Item::Replacement(read) => {
                write_as!(Replacement, replacements, replacement, read)
            }
            syntax::Item::Rule(read) => write_as!(Rule, rules, rule, read),
            syntax::Item::Phrase(read) => write_as!(Phrase, phrases, phrase, read),
            syntax::Item::Table(read) => write_as!(Table, tables, table, read),
            syntax::Item::Equation(read) => write_as!(Equation, equations, equation, read),
            syntax::Item::Inclusion(read) => write_as!(Inclusion, inclusions, inclusion, read),
            syntax::Item::Include(_) | syntax::Item::BeginsHere(_) | syntax::Item::EndsHere(_) => {
                unreachable!("the outline lists no sentence about extensions")
            }
        }
    }

    /// A spare keeps its texts, lists, cues and columns, for the next item to use or give up.
    pub(crate) fn free(&mut self, item: Item) {
        match item {
            Item::Heading(input) => self.spares.headings.push(input),
            Item::Assertion(input) => self.spares.assertions.push(input),
            Item::Replacement(input) => self.spares.replacements.push(input),
            Item::Rule(input) => self.spares.rules.push(input),
            Item::Phrase(input) => self.spares.phrases.push(input),
            Item::Table(input) => self.spares.tables.push(input),
            Item::Equation(input) => self.spares.equations.push(input),
            Item::Inclusion(input) => self.spares.inclusions.push(input),
        }
    }

    pub(crate) fn set_heading(&mut self, item: Item, above: Option<Item>) {
        let heading = match above {
            Some(Item::Heading(heading)) => Some(heading),
            _ => None,
        };
        item.set_heading(self.db, heading);
    }

    fn durabilities(&self, home: &Home) -> Durabilities {
        let (structure, value) = match (self.heat, home.module.origin(self.db)) {
            (Heat::Hot, _) => (Durability::LOW, Durability::LOW),
            (_, Origin::Internal) => (Durability::HIGH, Durability::HIGH),
            (_, Origin::External | Origin::Project) => (Durability::HIGH, Durability::MEDIUM),
        };
        Durabilities { structure, value }
    }

    fn heading(&mut self, old: Option<Heading>, home: &Home, read: &syntax::Heading) -> Heading {
        let Durabilities { structure, .. } = self.durabilities(home);
        let new =
            || Heading::builder(home.clone(), read.level, read.title.clone()).durability(structure);
        let heading = old.unwrap_or_else(|| new().heading(self.above).new(self.db));
        update!(self.db, heading, structure;
            home / set_home = home.clone(),
            level / set_level = read.level,
            title / set_title = read.title.clone());
        heading
    }

    fn assertion(
        &mut self,
        old: Option<Assertion>,
        home: &Home,
        read: &syntax::Assertion,
    ) -> Assertion {
        let Durabilities { structure, value } = self.durabilities(home);
        let mut old_texts = old.map_or(Vec::new(), |old| old.texts(self.db).to_vec()).into_iter();
        let texts = (1..).zip(&read.texts).map(|(number, content)| {
            self.text(old_texts.next(), home, &format!("text_{number}"), content)
        });
        let texts: Vec<Text> = texts.collect();
        self.spares.texts.extend(old_texts);
        self.spares.arrays.extend(old.and_then(|old| old.array(self.db)));
        let array = ArraySentence::of(&read.words).map(|parts| self.array(home, &parts));
        // The model reads all of any other sentence, and what it reads must be as durable as it is.
        let of_words = if array.is_some() { value } else { structure };
        let mut old_lists = old.map_or(Vec::new(), |old| old.lists(self.db).to_vec()).into_iter();
        let unfilled = (array.is_some() && read.lists.is_empty()).then(Arc::default);
        let lists = read
            .lists
            .iter()
            .chain(&unfilled)
            .map(|entries| self.contents(old_lists.next(), entries, of_words));
        let lists: Vec<ArrayContents> = lists.collect();
        self.spares.contents.extend(old_lists);
        let assertion = old.unwrap_or_else(|| {
            let new = Assertion::builder(home.clone(), read.words.clone()).durability(structure);
            new.words_durability(of_words)
                .heading(self.above)
                .texts(texts.clone())
                .lists(lists.clone())
                .array(array)
                .new(self.db)
        });
        self.own(Item::Assertion(assertion), texts.iter().copied());
        update!(self.db, assertion, of_words; words / set_words = read.words.clone());
        update!(self.db, assertion, structure;
            home / set_home = home.clone(),
            texts / set_texts = texts,
            lists / set_lists = lists,
            array / set_array = array);
        assertion
    }

    /// Uses the last spare, which is the sentence's own if it had one.
    fn array(&mut self, home: &Home, read: &ArraySentence<'_>) -> ArrayDeclaration {
        let Durabilities { structure, value } = self.durabilities(home);
        let [opening, bounds, holding] =
            [read.opening, read.bounds, read.holding].map(Wording::from);
        let Some(array) = self.spares.arrays.pop() else {
            let new = ArrayDeclaration::builder(opening, read.rank, bounds, holding);
            let new = new.durability(structure).bounds_durability(value);
            return new.holding_durability(value).new(self.db);
        };
        update!(self.db, array, structure; opening / set_opening = opening, rank / set_rank = read.rank);
        update!(self.db, array, value; bounds / set_bounds = bounds, holding / set_holding = holding);
        array
    }

    fn contents(
        &mut self,
        old: Option<ArrayContents>,
        read: &Arc<[Wording]>,
        durability: Durability,
    ) -> ArrayContents {
        let entries = ArrayEntries::Written(read.clone());
        let Some(contents) = old.or_else(|| self.spares.contents.pop()) else {
            return ArrayContents::builder(entries).durability(durability).new(self.db);
        };
        update!(self.db, contents, durability; entries / set_entries = entries);
        contents
    }

    fn text(&mut self, old: Option<Text>, owner: &Home, role: &str, content: &SmolStr) -> Text {
        let Durabilities { structure, value } = self.durabilities(owner);
        let home = Home { module: owner.module, label: owner.label.member(role) };
        let Some(text) = old.or_else(|| self.spares.texts.pop()) else {
            let new = Text::builder(home, content.clone()).durability(structure);
            return new.content_durability(value).new(self.db);
        };
        update!(self.db, text, structure; home / set_home = home);
        update!(self.db, text, value; content / set_content = content.clone());
        text
    }

    fn own(&mut self, owner: Item, texts: impl IntoIterator<Item = Text>) {
        self.owners.extend((0..).zip(texts).map(|(slot, text)| (text, (owner, slot))));
    }

    fn replacement(
        &mut self,
        old: Option<Replacement>,
        home: &Home,
        read: &syntax::Replacement,
    ) -> Replacement {
        let Durabilities { structure, .. } = self.durabilities(home);
        let text = self.text(old.map(|old| old.text(self.db)), home, "wording", &read.text);
        let new = || Replacement::builder(home.clone(), read.rule.clone(), read.letter, text);
        let replacement =
            old.unwrap_or_else(|| new().durability(structure).heading(self.above).new(self.db));
        self.own(Item::Replacement(replacement), [text]);
        update!(self.db, replacement, structure;
            home / set_home = home.clone(),
            rule / set_rule = read.rule.clone(),
            letter / set_letter = read.letter);
        replacement
    }

    fn rule(&mut self, old: Option<Rule>, home: &Home, read: &syntax::Rule) -> Rule {
        let Durabilities { structure, value } = self.durabilities(home);
        let (body, function) = match &read.definition {
            RuleDefinition::Body(body) => (body.clone(), None),
            RuleDefinition::Inter(function) => (Default::default(), Some(function.clone())),
        };
        let rule = old.unwrap_or_else(|| {
            let new = Rule::builder(home.clone(), read.name.clone()).durability(structure);
            new.preamble(read.preamble.clone())
                .heading(self.above)
                .function(function.clone())
                .body(body.clone())
                .body_durability(value)
                .new(self.db)
        });
        update!(self.db, rule, value; body / set_body = body);
        update!(self.db, rule, structure;
            home / set_home = home.clone(),
            name / set_name = read.name.clone(),
            preamble / set_preamble = read.preamble.clone(),
            function / set_function = function,
            cues / set_cues = self.cues(rule, home, &read.cues));
        rule
    }

    /// Cues are matched by letter, so that a new one disturbs none of the others.
    fn cues(&mut self, rule: Rule, home: &Home, read: &[syntax::Cue]) -> Vec<ResponseCue> {
        let mut by_letter: [Vec<ResponseCue>; 26] = Default::default();
        for &cue in rule.cues(self.db).iter().rev() {
            by_letter[usize::from(cue.letter(self.db).marker())].push(cue);
        }
        let cues = read.iter().map(|cue| {
            let old = by_letter[usize::from(cue.letter.marker())].pop();
            self.cue(old, rule, home, cue)
        });
        let cues: Vec<ResponseCue> = cues.collect();
        self.spares.cues.extend(by_letter.into_iter().flatten());
        let texts: Vec<Text> = cues.iter().map(|cue| cue.text(self.db)).collect();
        self.own(Item::Rule(rule), texts);
        cues
    }

    fn cue(
        &mut self,
        old: Option<ResponseCue>,
        rule: Rule,
        home: &Home,
        read: &syntax::Cue,
    ) -> ResponseCue {
        let Durabilities { structure, .. } = self.durabilities(home);
        let old = old.or_else(|| self.spares.cues.pop());
        let role = format!("response_{}", read.letter);
        let text = self.text(old.map(|old| old.text(self.db)), home, &role, &read.text);
        let new = ResponseCue::builder(rule, read.letter, text).durability(structure);
        let cue = old.unwrap_or_else(|| new.new(self.db));
        update!(self.db, cue, structure; rule / set_rule = rule, letter / set_letter = read.letter);
        cue
    }

    fn phrase(&mut self, old: Option<Phrase>, home: &Home, read: &syntax::Phrase) -> Phrase {
        let Durabilities { structure, value } = self.durabilities(home);
        let phrase = old.unwrap_or_else(|| {
            let new =
                Phrase::builder(home.clone(), read.form, read.header.clone()).durability(structure);
            new.heading(self.above).body(read.body.clone()).body_durability(value).new(self.db)
        });
        update!(self.db, phrase, value; body / set_body = read.body.clone());
        update!(self.db, phrase, structure;
            home / set_home = home.clone(),
            form / set_form = read.form,
            header / set_header = read.header.clone());
        phrase
    }

    fn table(&mut self, old: Option<Table>, home: &Home, read: &syntax::Table) -> Table {
        let Durabilities { structure, .. } = self.durabilities(home);
        let new = || Table::builder(home.clone(), read.title.clone()).durability(structure);
        let table = old.unwrap_or_else(|| new().heading(self.above).new(self.db));
        let mut old_columns = table.columns(self.db).to_vec().into_iter();
        let columns = (0..).zip(&read.columns);
        let columns = columns
            .map(|(index, column)| self.column(old_columns.next(), table, index, home, column));
        let columns: Vec<Column> = columns.collect();
        self.spares.columns.extend(old_columns);
        update!(self.db, table, structure;
            home / set_home = home.clone(),
            title / set_title = read.title.clone(),
            columns / set_columns = columns,
            blank_rows / set_blank_rows = read.blank_rows.clone());
        table
    }

    fn column(
        &mut self,
        old: Option<Column>,
        table: Table,
        index: u32,
        home: &Home,
        read: &syntax::Column,
    ) -> Column {
        let Durabilities { structure, value } = self.durabilities(home);
        let old = old.or_else(|| self.spares.columns.pop());
        let contents = self.contents(old.map(|old| old.contents(self.db)), &read.cells, value);
        let new = || Column::builder(table, index, read.heading.clone(), contents);
        let column = old.unwrap_or_else(|| new().durability(structure).new(self.db));
        update!(self.db, column, structure;
            table / set_table = table,
            index / set_index = index,
            heading / set_heading = read.heading.clone());
        column
    }

    fn equation(
        &mut self,
        old: Option<Equation>,
        home: &Home,
        read: &syntax::Equation,
    ) -> Equation {
        let Durabilities { structure, .. } = self.durabilities(home);
        let new = || Equation::builder(home.clone(), read.title.clone(), read.body.clone());
        let equation =
            old.unwrap_or_else(|| new().heading(self.above).durability(structure).new(self.db));
        update!(self.db, equation, structure;
            home / set_home = home.clone(),
            title / set_title = read.title.clone(),
            body / set_body = read.body.clone());
        equation
    }

    fn inclusion(
        &mut self,
        old: Option<Inclusion>,
        home: &Home,
        read: &syntax::Inclusion,
    ) -> Inclusion {
        let Durabilities { structure, .. } = self.durabilities(home);
        let new = || Inclusion::builder(home.clone(), read.code.clone()).durability(structure);
        let inclusion = old.unwrap_or_else(|| new().heading(self.above).new(self.db));
        update!(self.db, inclusion, structure;
            home / set_home = home.clone(),
            code / set_code = read.code.clone(),
            placement / set_placement = read.placement.clone());
        inclusion
    }
}
