//! Inform 6M62, whose Inform 6 is one program: a *template*, with marks where generated code went.

use std::borrow::Cow;

use super::{Abi, Configuration, English, Exports, KindIdentifiers, PropertyValue};
use crate::inter::Symbol;
use crate::syntax::i6::Compiler;

/// How a library's template is laid out.
pub(crate) struct Template {
    /// The folder of its files, in the library or in a project's materials.
    pub folder: &'static str,
    /// The file that joins the others.
    pub root: &'static str,
    /// The paragraph of that file which an inclusion follows, unless it says otherwise.
    pub usual_place: &'static str,
    /// The array of the variables that have no name in Inform 6, in the order they are declared.
    pub variable_array: &'static str,
    /// The files that declare kinds, in the order they are read.
    pub kind_files: &'static [&'static str],
    /// The title and author of each extension that every story includes.
    pub extensions: &'static [[&'static str; 2]],
}

/// What takes the place of a mark.
pub(crate) enum Filling {
    Code(Cow<'static, str>),
    /// The file that it names.
    File,
    /// The code of each use option that is in force.
    UseOptions,
}

/// A case for any value, in a switch of the template's.
const ANY_VALUE: &str = "MIN_NEGATIVE_NUMBER to MAX_POSITIVE_NUMBER:";

/// The commands of the marks that stand for generated code, or for work that leaves none.
const OTHER_MARKS: &str = "call callv array routine counter lines endlines log log-phase \
    progress-stage read-assertions type plugin open-file close-file open-index close-index index \
    index-page index-element";

impl Abi {
    pub(super) fn of_template() -> Abi {
        let (kits, plug) = (Abi::new(), Symbol::plug);
        let template = Template {
            folder: "I6T",
            root: "Output.i6t",
            usual_place: "I6 Inclusions",
            variable_array: "Global_Vars",
            kind_files: &[
                "Load-Core.i6t",
                "Load-Actions.i6t",
                "Load-Times.i6t",
                "Load-Scenes.i6t",
                "Load-Figures.i6t",
                "Load-Sounds.i6t",
                "Load-Files.i6t",
            ],
            extensions: &[
                ["Standard Rules", "Graham Nelson"],
                ["English Language", "Graham Nelson"],
            ],
        };
        Abi {
            template: Some(template),
            compiler: Compiler::Inform6,
            property_value: PropertyValue::Number,
            debugging_names: &["DEBUG", "STRICT_MODE"],
            // It is spliced in, so that an inclusion can replace a part of it.
            tables_support: "",
            trace_words: Some(["scene", "action", "actor", "context"]),
            credits_standard: true,
            traces_own_rules: false,
            quote_in_rule_names: '"',
            has_known_refusals: false,
            round_off: plug("RoundOffTime"),
            english: English {
                has_withdrawn_forms: true,
                other_side: "other side",
                ..English::V10_1
            },
            kinds: KindIdentifiers {
                stored_value: plug("WORD_VALUE_TY"),
                ..KindIdentifiers::new()
            },
            exports: Exports {
                meaningless: plug("Rel_Record_0"),
                run_test: plug("Runtime__RunTest"),
                rulebook_count: plug("Runtime__RULEBOOK_COUNT"),
                ..Exports::new()
            },
            ..kits
        }
    }

    /// What `{-command:argument}` stands for. Most stand for nothing here, since the linker finds
    /// what they would have written. A `Default` lets the template's conditions see such a name.
    pub(crate) fn filling(
        &self,
        command: &str,
        argument: &str,
        story: Configuration,
    ) -> Option<Filling> {
        Some(match (command, argument) {
            ("segment", _) => Filling::File,
            ("call", "UseOptions::compile") => Filling::UseOptions,
            ("value", _) => Filling::Code(self.marked_value(argument, story)?.into()),
            ("testing-command", word) => Filling::Code(format!("Verb meta '{word}'").into()),
            _ if OTHER_MARKS.split(' ').any(|it| it == command) || command.is_empty() => {
                Filling::Code(self.marked_code(argument, story))
            }
            _ => return None,
        })
    }

    fn marked_value(&self, name: &str, story: Configuration) -> Option<&'static str> {
        let (exports, flag) = (&self.exports, |is_set| Some(if is_set { "1" } else { "0" }));
        let symbol = match name {
            "default_scoring_setting" => return flag(false),
            "no_verb_verb_defined" => return flag(story.has_verbless_grammar),
            "NUMBER_CREATED(test_scenario)" => return flag(story.has_tests),
            "extent_of_runtime_quotations_array" => return Some("2"),
            "NUMBER_CREATED(scene)" => exports.scene_count,
            "NUMBER_CREATED(property)" => super::VENEER.property_limit,
            "NUMBER_CREATED(rulebook)" => exports.rulebook_count,
            "NUMBER_CREATED(action_name)" => exports.action_count,
            "NUMBER_CREATED(blorb_figure)" => exports.figure_count,
            "NUMBER_CREATED(blorb_sound)" => exports.sound_count,
            "Instances::count(K_object)" => exports.object_count,
            "Instances::count(K_room)" => exports.room_count,
            "Instances::count(K_door)" => exports.door_count,
            "max_frame_size_needed" => exports.largest_frame,
            "rng_seed_at_start_of_play" => exports.seed,
            _ => return None,
        };
        Some(symbol.as_str())
    }

    fn marked_code(&self, name: &str, story: Configuration) -> Cow<'static, str> {
        let exports = &self.exports;
        let parsing = |hook: Symbol| format!("if ({hook}() ~= GPR_FAIL) return GPR_NUMBER;").into();
        match name {
            "Plugins::Manage::define_IFDEF_symbols" => "Constant PLUGIN_FILES;".into(),
            "PL::Bibliographic::compile_constants" if story.has_author => {
                "Default Story_Author 0;".into()
            }
            "Tables::Support::compile_max_score" => {
                let rankings = if story.has_rankings { "Default RANKING_TABLE 0;" } else { "" };
                format!("Global MAX_SCORE = {}; {rankings}", exports.maximum_score).into()
            }
            "Kinds::RunTime::compile_data_type_support_routines" => {
                include_str!("support/tables.i6").into()
            }
            "Kinds::RunTime::compile_heap_allocator" => "Default MEMORY_HEAP_SIZE 0;".into(),
            "PL::Parsing::Verbs::prepare" => include_str!("support/template.i6").into(),
            "Rulebooks::rulebook_var_creators_lookup" => {
                format!("cr = {}-->rb;", exports.rulebook_creators).into()
            }
            "Phrases::Manager::compile_rule_printing_switch" => {
                "if (Runtime__PrintNameOf(Runtime__RuleNames, R)) return;".into()
            }
            "Relations::relations_command" => "Runtime__VisitRelations(callback);".into(),
            "Tables::Support::compile_print_table_names" => {
                format!("{ANY_VALUE} Runtime__PrintTableName(T);").into()
            }
            "PL::Parsing::TestScripts::compile_switch" => {
                format!("{ANY_VALUE} {}();", exports.run_test).into()
            }
            "PL::Showme::compile_SHOWME_details" => {
                let listers = [exports.showme_kind, exports.showme_object];
                let calls = |values| listers.map(|it| format!("na = {it}({values}, na, t_0);"));
                [false, true].map(calls).concat().concat().into()
            }
            "PL::Parsing::Tokens::Values::number" => parsing(exports.parse_number),
            "PL::Parsing::Tokens::Values::time" => parsing(exports.parse_time),
            "PL::Parsing::Tokens::Values::truth_state" => parsing(exports.parse_truth_state),
            _ => "".into(),
        }
    }

    /// An inline definition, with bracings in place of the names that a template's library pastes
    /// together from them.
    pub(crate) fn inline_definition<'a>(&self, written: &'a str) -> Cow<'a, str> {
        const PASTED: [(&str, &str); 6] = [
            ("{-erase}", ""),
            ("{-primitive-definition:switch}", ""),
            ("A_{-printing-routine:", "{-next-routine:"),
            ("B_{-printing-routine:", "{-previous-routine:"),
            ("R_{-printing-routine:", "{-ranger-routine:"),
            ("Exists{-by-reference:", "{-reference-exists:"),
        ];
        if self.template.is_none() {
            return written.into();
        }
        let mut code =
            PASTED.iter().fold(written.to_owned(), |code, (old, new)| code.replace(old, new));
        if let Some((entry, rest)) = code.split_once("{-backspace},4)") {
            code = entry.replace("{-by-reference:", "{-by-reference-blank-out:") + rest;
        }
        // Some borrow the first temporary value of whatever uses them, as scratch space.
        if code.contains("tmp_0 = ") {
            let is_apart = |it: char| !it.is_ascii_alphanumeric() && it != '_';
            let borrowed = |piece: &str| match piece.strip_prefix("tmp_0") {
                Some(rest) if rest.chars().all(is_apart) => format!("{{-my:tmp_0}}{rest}"),
                _ => piece.to_owned(),
            };
            code = code.split_inclusive(is_apart).map(borrowed).collect();
        }
        let mut parts = code.split("I7_ST_");
        let start = parts.next().unwrap_or_default().to_owned();
        let with_storage = parts.fold(start, |code, part| {
            let end = part.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
            let (counter, rest) = part.split_at(end.unwrap_or(part.len()));
            format!("{code}{{-counter-storage:{counter}}}{rest}")
        });
        with_storage.into()
    }
}
