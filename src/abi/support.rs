//! The compiler's own run-time support, which is Inform 6 that stands on the kits.

use super::Abi;
use super::table::names;

names! {
    /// What the [`SupportFile`]s define, and the tables that they read.
    pub struct Support {}

    print_named_value "Runtime__PrintNamedValue"(names, value, kind_name);
    random_between "Runtime__RandomBetween"(first, second, count);
    random_quantity "Runtime__RandomQuantity"; narrowed_handler "Runtime__Narrowed";
    relation_handler "Runtime__Relation"; bare_relation_handler "Runtime__BareRelation";
    conjugate "Runtime__Conjugate"(forms, request, person, tense, governed);
    printers "Runtime__Printers"; comparers "Runtime__Comparers"; defaults "Runtime__Defaults";
    domain_sizes "Runtime__DomainSizes"; block_support "Runtime__BlockSupport";
    class_names "Runtime__ClassNames"; stored_relations "Runtime__StoredRelations";
    rule_names "Runtime__RuleNames"; response_owners "Runtime__ResponseOwners";
    column_kinds "Runtime__ColumnKinds"; first_column "Runtime__FIRST_COLUMN";
    table_names "Runtime__TableNames"; use_options "Runtime__UseOptions";
    extensions "Runtime__Extensions";

    array_bound "Runtime__ArrayBound"(array, dimension, is_upper);
    say_array "Runtime__ArraySay"(array, place, depth, printer);
    make_array "Runtime__ArrayMake"(plan, filler); copy_array "Runtime__ArrayCopy"(array);
    free_array "Runtime__ArrayFree"(array);

    parse_name "Name__Parse"(properties, lines); take_other "Name__TakeOther"(other, from);
    has_bit "Name__HasBit"(bitmap, row, column);
    print_notation "Notation__Print"(notation, value); parse_notation "Notation__Parse"(notation);
    step_character "Notation__CHARACTER"; step_space "Notation__SPACE"; step_part "Notation__PART";
    step_padded_part "Notation__PADDED_PART"; step_may_stop "Notation__MAY_STOP";

    count_past "Chronology__Count"(place, is_past, is_perfect, of_turns);
    keeping_pronouns "Pronouns__Keeping"(rule); scenes "Scenes__All"; recurring "Scenes__Recurring";
    has_either_or "Template__HasEitherOr"(object, property);
}

/// A part of the support, which a story has only if it needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SupportFile {
    /// What reads the tables of kinds, relations, verbs and rules.
    Tables,
    Arrays,
    Names,
    UnitPrinting,
    UnitParsing,
    Scenes,
    Chronology,
    Pronouns,
}

impl Abi {
    /// The name of a file's package, and its text.
    pub(crate) fn support_file(&self, file: SupportFile) -> (&'static str, &'static str) {
        match file {
            SupportFile::Tables => ("tables", self.tables_support),
            SupportFile::Arrays => ("arrays", include_str!("support/arrays.i6")),
            SupportFile::Names => ("name_parsing", include_str!("support/names.i6")),
            SupportFile::UnitPrinting => ("unit_printing", include_str!("support/printing.i6")),
            SupportFile::UnitParsing => ("unit_parsing", include_str!("support/parsing.i6")),
            SupportFile::Scenes => ("scenes", include_str!("support/scenes.i6")),
            SupportFile::Chronology => ("chronology", include_str!("support/chronology.i6")),
            SupportFile::Pronouns => ("pronouns", include_str!("support/pronouns.i6")),
        }
    }
}
