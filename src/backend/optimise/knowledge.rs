//! What holds everywhere in a story, for the passes over single routines to go by.

use rustc_hash::FxHashMap;

use super::code::Operand;
use super::program::{Items, Name, Sort};
use crate::abi::Inquiry;

pub(super) struct Knowledge {
    pub items: Items,
    pub lowest_address: i32,
    /// The variables whose addresses are never taken, each with its value if that never changes.
    pub variables: FxHashMap<Name, Option<Operand>>,
    /// The functions by which an intrinsic asks about the story.
    pub inquiries: FxHashMap<Name, Inquiry>,
    /// By the constant that is asked about. The answer for any other is zero.
    pub answers: FxHashMap<(Inquiry, Operand), Operand>,
}

impl Knowledge {
    pub(super) fn new(items: Items, lowest_address: i32) -> Knowledge {
        let (variables, inquiries, answers) = Default::default();
        Knowledge { items, lowest_address, variables, inquiries, answers }
    }

    /// Whether only an operand that names this variable can change it.
    pub(super) fn is_private(&self, name: Name) -> bool {
        self.variables.contains_key(&name)
    }

    pub(super) fn is_table(&self, name: Name) -> bool {
        self.items.get(name).is_some_and(|item| item.sort == Sort::Table)
    }

    /// Whether some data has a whole word at this offset.
    pub(super) fn has_word(&self, name: Name, offset: i32) -> bool {
        let size = self.items.get(name).map_or(0, |item| match item.sort {
            Sort::Function | Sort::String => 0,
            Sort::Zeroes(size) => size as usize,
            _ => item.bytes.len(),
        });
        usize::try_from(offset).is_ok_and(|offset| offset + 4 <= size)
    }

    /// So many bytes of a table.
    pub(super) fn read(&self, name: Name, offset: i32, width: usize) -> Option<Operand> {
        self.is_table(name).then(|| self.items[name].read(offset.try_into().ok()?, width))?
    }

    /// What a place in memory always holds.
    pub(super) fn constant_in(&self, place: Operand) -> Option<Operand> {
        let Operand::Memory(name, offset) = place else { return None };
        self.read(name, offset, 4).or_else(|| *self.variables.get(&name)?)
    }

    /// What a call gives, if it is an inquiry about a constant.
    pub(super) fn answer(&self, function: Name, arguments: &[Operand]) -> Option<Operand> {
        let inquiry = *self.inquiries.get(&function)?;
        let subject = arguments.first().map_or(Operand::Number(0), |&it| it);
        subject.is_constant().then(|| match inquiry {
            Inquiry::IsConstant => Operand::Number(1),
            _ => self.answers.get(&(inquiry, subject)).map_or(Operand::Number(0), |&it| it),
        })
    }
}
