//! What Inform 6 and its machine settle, which is the same under any release of Inform 7.

use std::sync::LazyLock;

use super::Abi;
use super::table::names;
use crate::db::Build;
use crate::inter::code::property_value;
use crate::inter::{Code, Symbol};
use crate::syntax::i6::{Compiler, Definitions};

/// The size of a word, in bytes.
pub(crate) const WORD_SIZE: usize = 4;

/// The names that the Inform 6 language gives a meaning to.
pub(crate) static INFORM6: LazyLock<Inform6> = LazyLock::new(Inform6::new);

/// The run-time support that Inter's primitives need, which the linker adds to every story.
pub(crate) static VENEER: LazyLock<Veneer> = LazyLock::new(Veneer::new);

names! {
    /// The type of [`INFORM6`].
    pub struct Inform6 {}

    itself "self"; nothing "nothing"; null "NULL"; word_size "WORDSIZE";
    object "Object"; class "Class"; routine "Routine"; string "String";
    object_kind "OBJECT_TY"; name "name"; action "action";
    release "Release"; serial "Serial"; story "Story"; headline "Headline";
    stack_size "MAX_STACK_SIZE"; dictionary_word_size "DICT_WORD_SIZE";
    attribute_bytes "NUM_ATTR_BYTES"; actions_table "#actions_table";
    grammar_table "#grammar_table"; dictionary_table "#dictionary_table"; word_flags "#dict_par1";
    word_verb "#dict_par2"; word_spare "#dict_par3"; show_box "Box__Routine"; print_the "DefArt";
    print_capital_the "CDefArt"; print_a "IndefArt"; print_capital_a "CIndefArt";
    print_number "LanguageNumber"; print_name "PrintShortName"; print_property "DebugProperty";
    title "Object__Title"; begin_action "R_Process"(; action_and_nouns);
}

names! {
    /// The type of [`VENEER`].
    pub struct Veneer {
        /// The Inform 6 that defines it.
        pub source: &'static str = include_str!("support/veneer.i6"),
    }

    start "Veneer__Start"; action_names "Veneer__ActionNames";
    property_limit "Veneer__PROPERTY_LIMIT"; next_field "Veneer__NEXT";
    parent_field "Veneer__PARENT"; sibling_field "Veneer__SIBLING"; child_field "Veneer__CHILD";
    no_relative "Veneer__NoRelative"; children "Veneer__Children"; move_to "Veneer__Move";
    remove "Veneer__Remove"; metaclass "Veneer__Metaclass"; of_class "Veneer__OfClass";
    send "Veneer__Send"; read_numbered "Veneer__ReadNumbered"; read "Veneer__Read";
    read_any "Veneer__ReadAny"; write "Veneer__Write"; write_any "Veneer__WriteAny";
    provides "Veneer__Provides"; provides_any "Veneer__ProvidesAny"; address "Veneer__Address";
    length "Veneer__Length"; no_divisor "Veneer__NoDivisor"(); choose "Veneer__Choose"(; values);
    checked_entry "Veneer__Entry"(array, index, size, width, title);
    enable_printing "Veneer__EnablePrinting"; print_word "Veneer__PrintWord";
    print_object "Veneer__PrintObject"; spaces "Veneer__Spaces"; style "Veneer__Style";
    font "Veneer__Font"; print_version "Veneer__PrintVersion"(); defaults "Veneer__Defaults";
    descriptions "Veneer__Descriptions"; has_numbered_properties "Veneer__BY_NUMBER";
}

impl Veneer {
    const SIZE_OF: &str = "Veneer__SizeOf__";

    /// The constant that the linker sets to the number of bytes in an array, or to zero if `array`
    /// is anything else.
    pub(crate) fn size_of(array: Symbol) -> Symbol {
        Symbol::plug(&format!("{}{}", Self::SIZE_OF, array.as_str()))
    }

    /// The array whose size `symbol` is, if it is one's.
    pub(crate) fn measured_by(symbol: Symbol) -> Option<Symbol> {
        symbol.as_plug()?.strip_prefix(Self::SIZE_OF).map(Symbol::plug)
    }
}

/// What a property is when code passes it about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PropertyValue {
    /// The address of an array that describes it.
    Description,
    /// Its number, as in Inform 6.
    Number,
}

impl Abi {
    /// The names that are defined before any code is read, for conditional compilation to test.
    pub(crate) fn architecture(&self, build: Build) -> Definitions {
        self.first_definitions(self.compiler, build)
    }

    /// The same for the compiler's own Inform 6, which tells capitals apart.
    pub(crate) fn own_architecture(&self) -> Definitions {
        self.first_definitions(Compiler::Inter, Build::Release)
    }

    fn first_definitions(&self, compiler: Compiler, build: Build) -> Definitions {
        let mut definitions = Definitions::new(compiler);
        definitions.define(INFORM6.word_size.as_str(), Some(WORD_SIZE as i32));
        definitions.define("TARGET_GLULX", Some(1));
        if build == Build::Debug {
            self.debugging_names.iter().for_each(|name| definitions.define(name, Some(1)));
        }
        if self.property_value == PropertyValue::Number {
            definitions.define(VENEER.has_numbered_properties.as_str(), Some(1));
        }
        definitions
    }
}

/// A property of what is known to be an object.
pub(crate) fn property_of(object: impl Into<Code>, property: impl Into<Code>) -> Code {
    property_value(INFORM6.object_kind, object, property)
}

impl Inform6 {
    /// The parser tells an action that has no grammar by its number being at least this.
    pub(crate) const FIRST_FAKE_ACTION: usize = 4096;

    /// The number of the action with this name.
    pub(crate) fn action_named(name: &str) -> Symbol {
        Symbol::plug(&format!("##{name}"))
    }

    /// The name of the action whose number is `symbol`, if it is one.
    pub(crate) fn name_of_action(symbol: Symbol) -> Option<&'static str> {
        symbol.as_plug()?.strip_prefix("##")
    }

    /// The function that carries out the action with this name.
    pub(crate) fn action_function(name: &str) -> Symbol {
        Symbol::plug(&format!("{name}Sub"))
    }

    /// The constant that a property is read as, for an object that lacks it.
    pub(crate) fn default_of(property: &str) -> Symbol {
        Symbol::plug(&format!("{property}__Default"))
    }

    /// The memory setting with this name, if it means something here. The others set limits that do not exist.
    pub(crate) fn memory_setting(&self, name: &str) -> Option<Symbol> {
        let settings = [self.dictionary_word_size, self.stack_size];
        settings.into_iter().find(|setting| setting.as_str().eq_ignore_ascii_case(name))
    }

    /// The function for a print rule that is spelled as a word, as in `print (the) noun`.
    pub(crate) fn print_rule(&self, word: &str) -> Option<Symbol> {
        Some(match word {
            "the" => self.print_the,
            "The" => self.print_capital_the,
            "a" | "an" => self.print_a,
            "A" | "An" => self.print_capital_a,
            "number" => self.print_number,
            "name" => self.print_name,
            "property" => self.print_property,
            _ => return None,
        })
    }
}
