//! The kinds of checked arrays, which a story has only if it asks for them.
//!
//! Such a kind has one term, `number`, for each index, and then the kind of its entries.

use super::{Kind, KindGroup, KindId, KindInfo, Kinds, Letters};
use crate::abi::Abi;
use crate::syntax::{Word, Words};

impl Kinds {
    /// Makes the constructor of arrays, unless that has been done.
    pub(crate) fn allow_arrays(&mut self, abi: &Abi) {
        if self.array.is_none() {
            *self.array = Some(self.insert(KindInfo {
                name: "array".into(),
                plural: "arrays".into(),
                identifier: Some(abi.kinds.checked_array.as_str().into()),
                ..KindInfo::new("checked array", KindGroup::Constructor, Some(KindId::VALUE))
            }));
        }
    }

    pub(crate) fn has_arrays(&self) -> bool {
        self.array.is_some()
    }

    pub(crate) fn array_of(&self, rank: usize, entry: Kind) -> Option<Kind> {
        let terms = std::iter::repeat_n(Kind::NUMBER, rank).chain([entry]);
        Some(Kind::Constructed((*self.array)?, terms.collect()))
    }

    /// The rank of an array, and the kind of its entries.
    pub(crate) fn as_array<'k>(&self, kind: &'k Kind) -> Option<(usize, &'k Kind)> {
        let (entry, indices) = kind.terms().split_last()?;
        (Some(kind.head()) == *self.array).then_some((indices.len(), entry))
    }

    /// `2-dimensional array of numbers`. Only a phrase's token can name such a kind, so that no
    /// variable, property or list can keep an array after it has been freed.
    pub(crate) fn parse_array(&self, words: &[Word]) -> Option<Kind> {
        let (rank, rest) = match words.split_first()? {
            (first, _) if first.is("array") => (1, words),
            (first, rest) => {
                (first.folded().strip_suffix("-dimensional")?.parse::<u8>().ok()?, rest)
            }
        };
        let entry =
            self.parse_with(rest.after("array of").filter(|_| rank > 0)?, Letters::Formal)?;
        self.array_of(rank.into(), entry)
    }
}
