//! What one word of a command could mean.

use super::Inspector;
use super::naming::Cited;
use super::prober::Prober;
use crate::abi::{INFORM6, memory::word};
use crate::emit::grammar::name_words;
use crate::inter::Value;
use crate::model::grammar::{Lexeme, Line, Owner, grammar};
use crate::model::kinds::Kind;
use crate::model::world::{InstanceId, Subject};
use crate::syntax::words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Unknown,
    /// With how many of each there are.
    Things(Vec<(Referent, usize)>),
}

/// Something that has a word in one of its names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Referent {
    pub name: String,
    /// `None` for a room, a direction or the like.
    pub place: Option<String>,
    /// A closed container that it is within.
    pub shut_in: Option<String>,
    /// If the word will not do by itself, the `Understand` line that has it, and any condition.
    pub only_by: Option<(Cited, Option<String>)>,
}

/// How a word names an object.
enum Naming<'a> {
    Alone,
    /// Within a phrase, or on a condition.
    OnlyBy(&'a Line),
}

/// The story file's own, which has only so many letters of each word.
struct Dictionary<'a> {
    letters: usize,
    entries: &'a [u8],
}

impl Dictionary<'_> {
    fn cut(&self, word: &str) -> String {
        word.chars().take(self.letters).collect()
    }

    fn has(&self, word: &str) -> bool {
        self.entries.chunks_exact(word::entry_size(self.letters)).any(|entry| {
            let letters = entry[1..=self.letters].iter().take_while(|&&letter| letter != 0);
            letters.map(|&letter| char::from(letter)).eq(word.chars().take(self.letters))
        })
    }
}

impl Inspector {
    fn dictionary(&self) -> Option<Dictionary<'_>> {
        let map = self.map.borrow();
        let (table, flags) = (map.value(INFORM6.dictionary_table)?, map.value(INFORM6.word_flags)?);
        let (count, letters) =
            (self.atlas.first_word(table)? as usize, flags as usize - word::low_byte(0, 0));
        let entries = self.atlas.story.get(table as usize + 4..)?;
        let entries = entries.get(..count * word::entry_size(letters))?;
        Some(Dictionary { letters, entries })
    }

    /// `None` if the object has no name with the word.
    fn naming(&self, id: InstanceId, is_it: impl Fn(&str) -> bool) -> Option<Naming<'_>> {
        let is_name = |name: &Value| matches!(name, Value::Word { text, .. } if is_it(text));
        if name_words(self.db(), id).iter().any(is_name) {
            return Some(Naming::Alone);
        }
        let has_it = |lexeme: &Lexeme| matches!(lexeme, Lexeme::Words { choices, .. } if choices.iter().any(|it| is_it(it)));
        let line = (self.naming_lines(id))
            .filter(|line| line.synonym().is_none() && line.lexemes.iter().any(has_it))
            .min_by_key(|line| (line.lexemes.len(), line.is_conditional()))?;
        let is_alone = line.lexemes.len() == 1 && !line.is_conditional();
        Some(if is_alone { Naming::Alone } else { Naming::OnlyBy(line) })
    }

    /// The `Understand` lines for an object and for its kinds.
    pub(super) fn naming_lines(&self, id: InstanceId) -> impl Iterator<Item = &Line> {
        let owners = self.model().lineage(Subject::Instance(id)).map(Owner::Subject);
        owners.flat_map(|owner| grammar(self.db()).lines(&owner))
    }
}

impl Prober<'_> {
    /// `None` for a word that the story has for some other use.
    pub(super) fn sense(&mut self, word: &str) -> Option<Sense> {
        let (inspector, dictionary) = (self.inspector, self.inspector.dictionary()?);
        if !dictionary.has(word) {
            return (!word.contains(|it: char| it.is_ascii_digit())).then_some(Sense::Unknown);
        }
        // Names such as `the cup of tea` have words that tell nothing.
        if words(word).iter().all(|it| it.is_article() || it.is("of")) {
            return None;
        }
        let (word, mut things) = (dictionary.cut(word), Vec::<(Referent, usize)>::new());
        for id in inspector.model().instances.iter().filter(|it| it.ordinal == 0).map(|it| it.id) {
            let naming = inspector.naming(id, |name| dictionary.cut(name) == word);
            let Some(referent) = naming.and_then(|it| self.referent(id, it)) else { continue };
            match things.iter_mut().find(|(alike, _)| *alike == referent) {
                Some((_, count)) => *count += 1,
                None => things.push((referent, 1)),
            }
        }
        (!things.is_empty()).then_some(Sense::Things(things))
    }

    fn referent(&mut self, id: InstanceId, naming: Naming) -> Option<Referent> {
        let (inspector, object) = (self.inspector, self.inspector.address_of(id)?);
        let only_by = match naming {
            Naming::Alone => None,
            Naming::OnlyBy(line) => {
                let condition = line.condition.as_ref().map(|it| inspector.source(it.site()));
                Some((inspector.quote(line.site), condition))
            }
        };
        let (place, shut_in) = (self.whereabouts(object), self.closed_holder(object));
        Some(Referent { name: inspector.instance_name(id), place, shut_in, only_by })
    }

    fn closed_holder(&mut self, object: u32) -> Option<String> {
        let (inspector, model, machine) = (self.inspector, self.inspector.model(), self.machine);
        let open = model.property(model.english.open)?;
        let holders = std::iter::successors(machine.parent(object), |&it| machine.parent(it));
        let holders = holders.take(model.instances.iter().len());
        let containers = holders.map_while(|it| Some((it, *inspector.atlas.objects.get(&it)?)));
        let (_, id) = containers
            .filter(|&(_, id)| model.is_a(id, model.notables.container))
            .find(|&(container, _)| self.property(&Kind::OBJECT, container, open) == Some(0))?;
        Some(inspector.instance_name(id))
    }
}
