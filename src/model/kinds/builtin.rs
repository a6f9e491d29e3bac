//! The kinds that the language itself refers to, which have the same ids in every story.

use super::{Kind, KindGroup, KindId};
use crate::abi::KindIdentifiers;
use crate::inter::Symbol;

/// A kind that exists before any kind file is read.
pub(super) struct Builtin {
    pub identifier: fn(&KindIdentifiers) -> Symbol,
    pub group: KindGroup,
    pub parent: Option<KindId>,
    /// Empty if it has none, or has none until the kit that supports it declares it.
    pub name: &'static str,
}

/// Declares the rows of [`BUILTINS`], a [`KindId`] for each, and a [`Kind`] for those that need
/// no terms.
macro_rules! builtins {
    (
        kinds {$($kind:ident $identifier:ident $group:ident $name:literal $(< $parent:ident)?;)*}
        constructors {$($constructor:ident $tag:ident $noun:literal < $protocol:ident;)*}
    ) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($kind,)* $($constructor,)* }

        impl KindId {
            $(pub(crate) const $kind: KindId = KindId(Position::$kind as u32);)*
            $(pub(crate) const $constructor: KindId = KindId(Position::$constructor as u32);)*
        }

        #[expect(dead_code, reason = "some kinds are only named by the library")]
        impl Kind {
            $(pub(crate) const $kind: Kind = Kind::Base(KindId::$kind);)*
        }

        pub(super) const BUILTINS: &[Builtin] = &[
            $(Builtin {
                identifier: |it| it.$identifier,
                group: KindGroup::$group,
                parent: builtins!(@parent $($parent)?),
                name: $name,
            },)*
            $(Builtin {
                identifier: |it| it.$tag,
                group: KindGroup::Constructor,
                parent: Some(KindId::$protocol),
                name: $noun,
            },)*
        ];
    };
    (@parent) => { None };
    (@parent $parent:ident) => { Some(KindId::$parent) };
}

builtins! {
    kinds {
        VALUE value Protocol "value";
        STORED_VALUE stored_value Protocol "" < VALUE;
        SAYABLE_VALUE sayable_value Protocol "sayable value" < STORED_VALUE;
        POINTER_VALUE pointer_value Protocol "" < SAYABLE_VALUE;
        UNDERSTANDABLE_VALUE understandable_value Protocol "understandable value"
            < SAYABLE_VALUE;
        ENUMERATED_VALUE enumerated_value Protocol "enumerated value" < UNDERSTANDABLE_VALUE;
        ARITHMETIC_VALUE arithmetic_value Protocol "arithmetic value" < UNDERSTANDABLE_VALUE;
        REAL_ARITHMETIC_VALUE real_arithmetic_value Protocol "real arithmetic value"
            < ARITHMETIC_VALUE;

        // The kind with no values, which conforms to all others: `{}` is a list of it.
        NIL nil Punctuation "";
        // The absence of a value: what most rules produce.
        VOID void Punctuation "";
        UNKNOWN unknown Punctuation "";

        OBJECT object Base "object" < SAYABLE_VALUE;
        NUMBER number Base "number" < ARITHMETIC_VALUE;
        REAL_NUMBER real_number Base "real number" < REAL_ARITHMETIC_VALUE;
        TRUTH_STATE truth_state Base "truth state" < UNDERSTANDABLE_VALUE;
        TEXT text Base "text" < POINTER_VALUE;
        SNIPPET snippet Base "snippet" < SAYABLE_VALUE;
        UNICODE_CHARACTER unicode_character Base "unicode character" < SAYABLE_VALUE;
        USE_OPTION use_option Base "use option" < SAYABLE_VALUE;
        RESPONSE response Base "response" < SAYABLE_VALUE;
        VERB verb Base "verb" < SAYABLE_VALUE;
        TABLE table Base "table name" < SAYABLE_VALUE;
        EQUATION equation Base "equation name" < STORED_VALUE;
        RULEBOOK_OUTCOME rulebook_outcome Base "rulebook outcome" < SAYABLE_VALUE;

        EXTERNAL_FILE external_file Base "" < ENUMERATED_VALUE;
        TOPIC topic Base "" < STORED_VALUE;
        DESCRIBED_ACTION described_action Base "" < STORED_VALUE;
        STORED_ACTION stored_action Base "" < POINTER_VALUE;
        ACTION_NAME action_name Base "" < SAYABLE_VALUE;
        FIGURE figure Base "" < ENUMERATED_VALUE;
        SCENE scene Base "" < ENUMERATED_VALUE;
        SOUND sound Base "" < ENUMERATED_VALUE;
        TIME time Base "" < ARITHMETIC_VALUE;
    }
    constructors {
        INTERMEDIATE intermediate "intermediate value" < ARITHMETIC_VALUE;
        KIND_VARIABLE kind_variable "kind variable" < VALUE;
        TUPLE_ENTRY tuple_entry "tuple" < VALUE;
        PHRASE phrase "phrase" < SAYABLE_VALUE;
        VARIABLE variable "variable-pointer" < STORED_VALUE;
        RELATION relation "relation" < POINTER_VALUE;
        RULE rule "rule" < SAYABLE_VALUE;
        RULEBOOK rulebook "rulebook" < SAYABLE_VALUE;
        ACTIVITY activity "activity" < STORED_VALUE;
        LIST list "list" < POINTER_VALUE;
        DESCRIPTION description "description" < STORED_VALUE;
        PROPERTY property "property" < STORED_VALUE;
        TABLE_COLUMN table_column "table column" < STORED_VALUE;
        COMBINATION combination "combination" < POINTER_VALUE;
    }
}

/// Each kind that the language converts silently, and the kind it converts to.
pub(super) const CASTS: &[(KindId, KindId)] = &[
    (KindId::NUMBER, KindId::REAL_NUMBER),
    (KindId::SNIPPET, KindId::TEXT),
    (KindId::TEXT, KindId::TOPIC),
    (KindId::RULEBOOK, KindId::RULE),
];

impl KindId {
    pub(super) fn is_built_in(self) -> bool {
        (self.0 as usize) < BUILTINS.len()
    }
}
