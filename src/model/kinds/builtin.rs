//! The kinds that the language itself refers to, which have the same ids in every story.

use super::{Kind, KindGroup, KindId};

/// A kind that exists before any kind file is read.
pub(super) struct Builtin {
    pub identifier: &'static str,
    pub group: KindGroup,
    pub parent: Option<KindId>,
    /// Empty if it has none, or has none until the kit that supports it declares it.
    pub name: &'static str,
}

/// Declares the rows of [`BUILTINS`], a [`KindId`] for each, and a [`Kind`] for those that need
/// no terms.
macro_rules! builtins {
    (
        kinds {$($kind:ident $identifier:literal $group:ident $name:literal $(< $parent:ident)?;)*}
        constructors {$($constructor:ident $tag:literal $noun:literal < $protocol:ident;)*}
    ) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($kind,)* $($constructor,)* }

        impl KindId {
            $(pub const $kind: KindId = KindId(Position::$kind as u32);)*
            $(pub const $constructor: KindId = KindId(Position::$constructor as u32);)*
        }

        impl Kind {
            $(pub const $kind: Kind = Kind::Base(KindId::$kind);)*
        }

        pub(super) const BUILTINS: &[Builtin] = &[
            $(Builtin {
                identifier: $identifier,
                group: KindGroup::$group,
                parent: builtins!(@parent $($parent)?),
                name: $name,
            },)*
            $(Builtin {
                identifier: $tag,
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
        VALUE "VALUE_TY" Protocol "value";
        STORED_VALUE "STORED_VALUE_TY" Protocol "" < VALUE;
        SAYABLE_VALUE "SAYABLE_VALUE_TY" Protocol "sayable value" < STORED_VALUE;
        POINTER_VALUE "POINTER_VALUE_TY" Protocol "" < SAYABLE_VALUE;
        UNDERSTANDABLE_VALUE "UNDERSTANDABLE_VALUE_TY" Protocol "understandable value"
            < SAYABLE_VALUE;
        ENUMERATED_VALUE "ENUMERATED_VALUE_TY" Protocol "enumerated value" < UNDERSTANDABLE_VALUE;
        ARITHMETIC_VALUE "ARITHMETIC_VALUE_TY" Protocol "arithmetic value" < UNDERSTANDABLE_VALUE;
        REAL_ARITHMETIC_VALUE "REAL_ARITHMETIC_VALUE_TY" Protocol "real arithmetic value"
            < ARITHMETIC_VALUE;

        // The kind with no values, which conforms to all others: `{}` is a list of it.
        NIL "NIL_TY" Punctuation "";
        // The absence of a value: what most rules produce.
        VOID "VOID_TY" Punctuation "";
        UNKNOWN "UNKNOWN_TY" Punctuation "";

        OBJECT "OBJECT_TY" Base "object" < SAYABLE_VALUE;
        NUMBER "NUMBER_TY" Base "number" < ARITHMETIC_VALUE;
        REAL_NUMBER "REAL_NUMBER_TY" Base "real number" < REAL_ARITHMETIC_VALUE;
        TRUTH_STATE "TRUTH_STATE_TY" Base "truth state" < UNDERSTANDABLE_VALUE;
        TEXT "TEXT_TY" Base "text" < POINTER_VALUE;
        SNIPPET "SNIPPET_TY" Base "snippet" < SAYABLE_VALUE;
        UNICODE_CHARACTER "UNICODE_CHARACTER_TY" Base "unicode character" < SAYABLE_VALUE;
        USE_OPTION "USE_OPTION_TY" Base "use option" < SAYABLE_VALUE;
        RESPONSE "RESPONSE_TY" Base "response" < SAYABLE_VALUE;
        VERB "VERB_TY" Base "verb" < SAYABLE_VALUE;
        TABLE "TABLE_TY" Base "table name" < SAYABLE_VALUE;
        EQUATION "EQUATION_TY" Base "equation name" < STORED_VALUE;
        RULEBOOK_OUTCOME "RULEBOOK_OUTCOME_TY" Base "rulebook outcome" < SAYABLE_VALUE;

        EXTERNAL_FILE "EXTERNAL_FILE_TY" Base "" < ENUMERATED_VALUE;
        TOPIC "UNDERSTANDING_TY" Base "" < STORED_VALUE;
        DESCRIBED_ACTION "DESCRIPTION_OF_ACTION_TY" Base "" < STORED_VALUE;
        STORED_ACTION "STORED_ACTION_TY" Base "" < POINTER_VALUE;
        ACTION_NAME "ACTION_NAME_TY" Base "" < SAYABLE_VALUE;
        FIGURE "FIGURE_NAME_TY" Base "" < ENUMERATED_VALUE;
        SCENE "SCENE_TY" Base "" < ENUMERATED_VALUE;
        SOUND "SOUND_NAME_TY" Base "" < ENUMERATED_VALUE;
        TIME "TIME_TY" Base "" < ARITHMETIC_VALUE;
    }
    constructors {
        INTERMEDIATE "INTERMEDIATE_TY" "intermediate value" < ARITHMETIC_VALUE;
        KIND_VARIABLE "KIND_VARIABLE_TY" "kind variable" < VALUE;
        TUPLE_ENTRY "TUPLE_ENTRY_TY" "tuple" < VALUE;
        PHRASE "PHRASE_TY" "phrase" < SAYABLE_VALUE;
        VARIABLE "VARIABLE_TY" "variable-pointer" < STORED_VALUE;
        RELATION "RELATION_TY" "relation" < POINTER_VALUE;
        RULE "RULE_TY" "rule" < SAYABLE_VALUE;
        RULEBOOK "RULEBOOK_TY" "rulebook" < SAYABLE_VALUE;
        ACTIVITY "ACTIVITY_TY" "activity" < STORED_VALUE;
        LIST "LIST_OF_TY" "list" < POINTER_VALUE;
        DESCRIPTION "DESCRIPTION_OF_TY" "description" < STORED_VALUE;
        PROPERTY "PROPERTY_TY" "property" < STORED_VALUE;
        TABLE_COLUMN "TABLE_COLUMN_TY" "table column" < STORED_VALUE;
        COMBINATION "COMBINATION_TY" "combination" < POINTER_VALUE;
    }
}

/// Each kind that the language converts silently, and the kind it converts to.
pub(super) const CASTS: &[(KindId, KindId)] = &[
    (KindId::NUMBER, KindId::REAL_NUMBER),
    (KindId::SNIPPET, KindId::TEXT),
    (KindId::TEXT, KindId::TOPIC),
    (KindId::RULEBOOK, KindId::RULE),
];
