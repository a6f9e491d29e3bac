//! Works out values in a copy of a halted story, and shows them as an author writes them.

use super::Inspector;
use super::stack::Frame;
use crate::abi::{Abi, abi};
use crate::bodies::tree::Bound;
use crate::bodies::{Asked, Asking, Checked, Notes, Spot, read_at};
use crate::db::{Anchor, Story, Table};
use crate::emit::code::{asked_code, local_for};
use crate::emit::constants::Enclosure;
use crate::emit::probes::probe;
use crate::emit::{access, names};
use crate::inter::code::{call, sequential, store};
use crate::inter::{Code, Local};
use crate::model::kinds::{Kind, KindId};
use crate::model::tables::tables;
use crate::model::world::InstanceId;
use crate::play::{Machine, Trap, first_problem};
use crate::syntax::{Words, words};

/// No probe may take more instructions than this.
const PATIENCE: u64 = 20_000_000;
/// The most entries of a list that are shown.
const ENTRY_LIMIT: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub text: String,
    /// The name of its kind.
    pub kind: String,
    pub parts: Option<Parts>,
}

/// What is within a value. Most of it is looked at only on request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Parts {
    Listed(Vec<Named>),
    Object(InstanceId),
    Table(Table),
    /// Rows count from one.
    Row(Table, u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub name: String,
    pub value: Value,
}

/// Why something could not be worked out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unanswered {
    #[error("{0}")]
    Unread(String),
    #[error("that needs what the story does not keep, such as a record of the past or a new word")]
    Unkept,
    #[error("{0}")]
    Problem(String),
    #[error("that takes too long to work out")]
    Endless,
    #[error(transparent)]
    Trap(#[from] Trap),
    #[error("that asks for input, or ends the story")]
    Unfinished,
}

pub(super) struct Prober<'a> {
    pub inspector: &'a Inspector,
    pub abi: &'static Abi,
    /// The story itself, which is only read.
    pub machine: &'a Machine,
    /// Made when it is first needed, and given up if a probe goes wrong in it.
    copy: Option<Machine>,
}

pub(super) struct Bookmark(Option<Machine>);

pub(super) fn number(word: u32) -> Code {
    word.cast_signed().into()
}

impl<'a> Prober<'a> {
    pub(super) fn new(inspector: &'a Inspector, machine: &'a Machine) -> Prober<'a> {
        Prober { inspector, abi: abi(inspector.db()), machine, copy: None }
    }

    /// The value of some code, and what it prints.
    fn run(
        &mut self,
        notes: &Notes,
        write: impl FnOnce(&mut Enclosure<'_>) -> Code,
    ) -> Result<(u32, String), Unanswered> {
        let (function, unit) = probe(self.inspector.db(), notes, write);
        let mut copy = self.copy.take().unwrap_or_else(|| self.machine.scratch_copy());
        let annex = self.inspector.map.borrow_mut().annex(&unit, function, |it| copy.allocate(it));
        let annex = annex.map_err(|_| Unanswered::Unkept)?;
        copy.write(annex.start, &annex.bytes)?;
        let result = copy.call_alone(annex.function, PATIENCE);
        let printed: String = copy.take_output().into_iter().map(|run| run.text).collect();
        if let Some(problem) = first_problem(&printed) {
            return Err(Unanswered::Problem(problem.to_owned()));
        }
        let word = match result {
            Err(Trap::Endless) => return Err(Unanswered::Endless),
            result => result?.ok_or(Unanswered::Unfinished)?,
        };
        self.copy = Some(copy);
        Ok((word, printed))
    }

    pub(super) fn word(&mut self, code: Code) -> Option<u32> {
        Some(self.run(&Notes::default(), |_| code).ok()?.0)
    }

    fn printed(&mut self, code: Code) -> Result<String, Unanswered> {
        Ok(self.run(&Notes::default(), |_| code)?.1.trim_matches('\n').to_owned())
    }

    /// The story as probes have left it so far.
    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark(self.copy.clone())
    }

    pub(super) fn go_back(&mut self, Bookmark(copy): Bookmark) {
        self.copy = copy;
    }

    /// Changes whenever a probe draws a random number.
    pub(super) fn chance(&self) -> u32 {
        self.copy.as_ref().unwrap_or(self.machine).chance()
    }

    /// Works out part of a body, whose locals hold what is `given`, and whose variables what is `bound`.
    pub(super) fn work_out<T>(
        &mut self,
        body: &Checked<T>,
        asked: &Asked,
        given: &[(Local, u32)],
        bound: &[(Bound, u32)],
    ) -> Result<u32, Unanswered> {
        Ok(self.run(&body.notes, |enclosure| asked_code(enclosure, body, asked, given, bound))?.0)
    }

    /// The kind and value of some words, as if they were written where `frame` has come to.
    pub(super) fn evaluate(
        &mut self,
        frame: Option<&Frame>,
        text: &str,
        asking: Asking,
    ) -> Result<(Kind, u32), Unanswered> {
        let (body, asked) = self.inspector.read(frame.map(|it| &*it.spot), text, asking)?;
        let mut given = Vec::new();
        if let Some(frame @ Frame { spot, .. }) = frame {
            let theirs = spot.scope.ids.iter().zip(&spot.scope.locals);
            for ((id, local), (&their_id, theirs)) in body.locals.iter().zip(theirs) {
                match frame.held(local_for(their_id, theirs)) {
                    Some(word) => given.push((local_for(id, local), word)),
                    None if body.notes.uses_local(id) => {
                        let name = local.name.spelled();
                        return Err(Unanswered::Unread(format!("`{name}` has no value here")));
                    }
                    None => {}
                }
            }
            let row = self.abi.chosen_row.map(Local::new);
            given.extend(row.into_iter().filter_map(|name| Some((name, frame.held(name)?))));
        }
        Ok((asked.kind(), self.work_out(&body, &asked, &given, &[])?))
    }

    /// A text is shown with its substitutions as they are written.
    pub(super) fn show(&mut self, kind: &Kind, word: u32) -> Value {
        let kinds = &self.inspector.model().kinds;
        let (text, parts) = self.spell(kind, word).unwrap_or_else(|why| (format!("({why})"), None));
        let own_kind = match parts {
            Some(Parts::Object(id)) => &self.inspector.model().instances[id].kind.into(),
            _ => kind,
        };
        Value { text, kind: kinds.name(own_kind), parts }
    }

    /// A text is shown as it would be printed.
    pub(super) fn show_said(&mut self, kind: &Kind, word: u32) -> Result<Value, Unanswered> {
        let said = (*kind == Kind::TEXT).then(|| self.printed(self.abi.say_text(number(word))));
        let (said, shown) = (said.transpose()?, self.show(kind, word));
        Ok(Value { text: said.map_or(shown.text, |said| quoted(&said)), ..shown })
    }

    fn spell(&mut self, kind: &Kind, word: u32) -> Result<(String, Option<Parts>), Unanswered> {
        let (inspector, abi) = (self.inspector, self.abi);
        let (db, kinds) = (inspector.db(), &inspector.model().kinds);
        let print = || call(access::printer(db, kind), [number(word)]);
        let text = match kind.head() {
            _ if kinds.is_object(kind) && word == 0 => "nothing".to_owned(),
            _ if kinds.is_object(kind)
                && let Some(&id) = inspector.atlas.objects.get(&word) =>
            {
                return Ok((inspector.instance_name(id), Some(Parts::Object(id))));
            }
            KindId::NUMBER => word.cast_signed().to_string(),
            KindId::TRUTH_STATE => (word != 0).to_string(),
            KindId::TEXT => {
                let as_written = sequential(store(abi.shows_brackets, true), print());
                let text =
                    self.printed(sequential(as_written, store(abi.shows_brackets, false)))?;
                quoted(text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(&text))
            }
            KindId::SNIPPET => quoted(&self.printed(print())?),
            KindId::LIST => return Ok(self.spell_list(&kind.terms()[0], word)),
            KindId::TABLE if let Some(table) = self.table_at(word) => {
                return Ok((table.title(db).words.spelled(), Some(Parts::Table(table))));
            }
            _ if let Some((_, entry)) = kinds.as_array(kind) => {
                let all = abi.support.say_array(number(word), 0, 0, access::printer(db, entry));
                braced(self.printed(all)?.lines())
            }
            KindId::TOPIC => "a topic".to_owned(),
            KindId::DESCRIPTION | KindId::PROPERTY | KindId::TABLE_COLUMN => kinds.a_name(kind),
            _ => self.printed(print())?,
        };
        Ok((text, None))
    }

    fn spell_list(&mut self, entry: &Kind, list: u32) -> (String, Option<Parts>) {
        let length = self.word(self.abi.list_length(number(list))).unwrap_or(0);
        let entries = (1..=length.min(ENTRY_LIMIT)).filter_map(|index| {
            let word = self.word(self.abi.list_entry(number(list), number(index)))?;
            Some(Named { name: format!("entry {index}"), value: self.show(entry, word) })
        });
        let entries: Vec<Named> = entries.collect();
        let texts = entries.iter().map(|entry| &*entry.value.text);
        let text = braced(texts.chain((length > ENTRY_LIMIT).then_some("")));
        (text, (length > 0).then_some(Parts::Listed(entries)))
    }

    fn table_at(&self, address: u32) -> Option<Table> {
        let (db, map) = (self.inspector.db(), self.inspector.map.borrow());
        let mut all = tables(db).iter().map(|it| it.table);
        all.find(|&table| map.value(names::table(db, table)) == Some(address))
    }
}

fn braced<'t>(mut entries: impl Iterator<Item = &'t str>) -> String {
    let mut shown: Vec<&str> = entries.by_ref().take(ENTRY_LIMIT as usize).collect();
    shown.extend(entries.next().map(|_| "…"));
    format!("{{{}}}", shown.join(", "))
}

fn quoted(text: &str) -> String {
    let text = text.replace("\n\n", "[paragraph break]").replace('\n', "[line break]");
    format!("\"{}\"", text.replace('"', "'"))
}

impl Inspector {
    /// Reads words as if they were written at a spot, or else at the end of the source.
    pub(super) fn read(
        &self,
        spot: Option<&Spot>,
        text: &str,
        asking: Asking,
    ) -> Result<(Checked<Option<Asked>>, Asked), Unanswered> {
        let (db, words) = (self.db(), words(text.trim().trim_end_matches(['.', ';', ':'])));
        let last = Story::get(db).items(db).last();
        let at_end = last.map(|&item| Spot::at(Anchor::Head(item).whole(), None));
        let body = spot.or(at_end.as_deref()).filter(|_| !words.is_empty());
        let body = body.and_then(|spot| read_at(db, spot, &words, asking));
        let body = body.ok_or_else(|| Unanswered::Unread("there is nothing to work out".into()))?;
        match body.tree.clone().filter(|_| !body.notes.has_errors()) {
            Some(asked) => Ok((body, asked)),
            None => {
                let headline = body.notes.findings.first().map(|it| it.problem.headline.clone());
                Err(Unanswered::Unread(headline.unwrap_or_else(|| "that is not understood".into())))
            }
        }
    }

    /// The value of some words where a story has halted, within `frame` if there is one.
    pub(super) fn evaluate(
        &self,
        machine: &Machine,
        frame: Option<&Frame>,
        text: &str,
    ) -> Result<Value, Unanswered> {
        let read = |text: &str| self.read(frame.map(|it| &*it.spot), text, Asking::Anything);
        let is_value = |text: &str| matches!(read(text), Ok((_, Asked::Value(it))) if it.kind.head() != KindId::DESCRIPTION);
        // A description stands for all that it describes.
        let listed =
            Some(format!("list of {text}")).filter(|list| !is_value(text) && is_value(list));
        let mut prober = Prober::new(self, machine);
        let (kind, word) =
            prober.evaluate(frame, listed.as_deref().unwrap_or(text), Asking::Anything)?;
        prober.show_said(&kind, word)
    }
}
