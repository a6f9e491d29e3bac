//! The names that checking an item's bodies and texts resolved.

use la_arena::Arena;
use rustc_hash::FxHashMap;

use super::narrowing::Narrower;
use crate::bodies::response_references::texts_of;
use crate::bodies::tree::Local;
use crate::bodies::{
    Notes, Used, adjective_body, any_copy, assertion_text, constant_text, cue_frame,
    excerpt_matcher, is_value, response_body, rewording_body, rule_body, visit_excerpts,
};
use crate::db::{Anchor, Db, Item, Phrase, ResponseCue, Table};
use crate::model::kinds::Kind;
use crate::model::phrases::{Accepts, signature};
use crate::model::responses::{current_text, named_rules, response, responses};
use crate::model::tables::column_kind;
use crate::model::world::Excerpt;
use crate::syntax::{PhraseForm, Word, Words};

pub(super) fn find(narrower: &mut Narrower, item: Item) {
    let (db, mut finder) = (narrower.db, Finder(narrower));
    match item {
        Item::Rule(rule) => {
            if rule.function(db).is_none() {
                let body = rule_body(db, rule);
                finder.body(&body.notes, &body.locals);
            }
            responses(db, rule)
                .iter()
                .filter(|&&cue| current_text(db, cue) == cue.text(db))
                .for_each(|&cue| finder.response(cue));
        }
        Item::Replacement(replacement) => {
            let cue = named_rules(db)
                .get(&replacement.rule(db).name())
                .and_then(|rule| response(db, rule, replacement.letter(db)));
            cue.filter(|&cue| current_text(db, cue) == replacement.text(db))
                .into_iter()
                .for_each(|cue| finder.response(cue));
        }
        Item::Phrase(phrase) => finder.phrase(phrase),
        Item::Assertion(_) => {
            for text in texts_of(db, item)
                .into_iter()
                .filter(|&text| text.content(db).contains('[') && is_value(db, text))
            {
                assertion_text(db, text)
                    .iter()
                    .for_each(|body| finder.body(&body.notes, &body.locals));
            }
        }
        Item::Table(table) => finder.table(table),
        _ => {}
    }
    let anchors = texts_of(db, item).into_iter().map(Anchor::Text).chain([Anchor::Head(item)]);
    for (notes, locals) in anchors.filter_map(|it| excerpt_notes(db).get(&it)).flatten() {
        finder.body(notes, locals);
    }
}

/// Adds what was noted in words that have no locals to speak of.
pub(super) fn find_uses(narrower: &mut Narrower, notes: &Notes) {
    let mut notes = notes.clone();
    notes.uses.retain(|(_, used)| !matches!(used, Used::Local(_)));
    Finder(narrower).uses(&notes, &Arena::new());
}

/// The locals of an item's own body. A generic phrase has those of its first use.
pub(in crate::ide) fn locals_of(db: &dyn Db, item: Item) -> Option<&Arena<Local>> {
    Some(match item {
        Item::Rule(rule) if rule.function(db).is_none() => &rule_body(db, rule).locals,
        Item::Phrase(phrase) if phrase.form(db) == PhraseForm::To => &any_copy(db, phrase).locals,
        Item::Phrase(phrase) => &adjective_body(db, phrase).locals,
        _ => return None,
    })
}

struct Finder<'n, 'db>(&'n mut Narrower<'db>);

impl Finder<'_, '_> {
    fn phrase(&mut self, phrase: Phrase) {
        let (db, item) = (self.0.db, Item::Phrase(phrase));
        if phrase.form(db) != PhraseForm::To {
            let body = adjective_body(db, phrase);
            return self.body(&body.notes, &body.locals);
        }
        let header = phrase.header(db);
        // What it decides may be spelled like its wording.
        let wording = header.fit("to decide what/which ... is ...").map_or(&**header, |[_, it]| it);
        let own: Vec<_> = wording.unbracketed().map(|index| wording[index].at).collect();
        self.0
            .add_phrase(Anchor::Head(item).at(header), phrase, |word| !own.contains(&word.at))
            .declares = true;
        for token in signature(db, phrase).iter().flat_map(|signature| &signature.tokens) {
            let Accepts::Described(words) = &token.accepts else { continue };
            let test =
                excerpt_matcher(db, Excerpt::new(Anchor::Head(item), words), token.kind.clone());
            test.iter().for_each(|test| self.uses(&test.notes, &test.locals));
        }
        let body = any_copy(db, phrase);
        self.body(&body.notes, &body.locals);
    }

    fn table(&mut self, table: Table) {
        let db = self.0.db;
        for &column in table
            .columns(db)
            .iter()
            .filter(|&&column| column_kind(db, column) != Some(&Kind::TOPIC))
        {
            for (row, cell) in (0..).zip(column.cells(db)) {
                for word in cell.chunks(1) {
                    let Some(content) = word[0].text().filter(|text| text.contains('[')) else {
                        continue;
                    };
                    let site = Anchor::Cell { column, row }.at(word);
                    constant_text(db, site, content)
                        .iter()
                        .for_each(|body| self.body(&body.notes, &body.locals));
                }
            }
        }
    }

    fn response(&mut self, cue: ResponseCue) {
        let Some(body) = response_body(self.0.db, cue) else { return };
        self.uses(&body.notes, &self.lent(cue, &body.locals));
    }

    /// A response's locals, with the places where its rule declares them.
    fn lent(&self, cue: ResponseCue, own: &Arena<Local>) -> Arena<Local> {
        let of_rule = locals_of(self.0.db, Item::Rule(cue.rule(self.0.db)));
        let lent = cue_frame(self.0.db, cue).ids.iter().filter_map(|&id| Some(&of_rule?[id]));
        lent.clone().chain(own.values().skip(lent.count())).cloned().collect()
    }

    fn body(&mut self, notes: &Notes, locals: &Arena<Local>) {
        locals
            .values()
            .filter_map(|local| local.site)
            .for_each(|site| self.0.add_local(site, site));
        self.uses(notes, locals);
        for rewording in &notes.rewordings {
            let Some(text) = rewording_body(self.0.db, rewording.clone()) else { continue };
            self.uses(&text.notes, &self.lent(rewording.cue, &text.locals));
        }
    }

    fn uses(&mut self, notes: &Notes, locals: &Arena<Local>) {
        for (site, used) in &notes.uses {
            match used {
                Used::Declared(named) => self.0.add(*site, named),
                Used::Local(local) => {
                    let declaration = locals[*local].site;
                    declaration.into_iter().for_each(|it| self.0.add_local(*site, it));
                }
                Used::Phrase(phrase) => {
                    let (first, last) = (site.words.first, site.words.last);
                    let later =
                        &notes.uses[notes.uses.partition_point(|(it, _)| it.words.first < first)..];
                    let within =
                        later.iter().map(|(it, _)| it).take_while(|it| it.words.first <= last);
                    let inner: Vec<_> = within
                        .filter(|it| {
                            it.anchor == site.anchor && it.words.last <= last && *it != site
                        })
                        .collect();
                    let is_argument = |word: &Word| {
                        inner.iter().any(|it| (it.words.first..=it.words.last).contains(&word.at))
                    };
                    self.0.add_phrase(*site, *phrase, is_argument);
                }
            }
        }
    }
}

/// What is noted in the conditions and patterns that the model keeps for later.
#[salsa::tracked(no_eq)]
fn excerpt_notes(db: &dyn Db) -> FxHashMap<Anchor, Vec<(Notes, Arena<Local>)>> {
    let mut by_anchor = FxHashMap::<_, Vec<_>>::default();
    visit_excerpts(db, &mut |excerpt, notes, locals| {
        by_anchor.entry(excerpt.anchor).or_default().push((notes.clone(), locals.clone()));
    });
    by_anchor
}
