//! Programs in Inform 6 notation, linked and run.

mod inform6;
mod patching;

use std::sync::LazyLock;

use crate::abi::Abi;
use crate::db::Build;
use crate::emit::i6::{Standalone, compile, veneer};
use expect_test::{Expect, expect};

use super::*;
use crate::inter::{Array, Constant, GrammarMark, Package, Value, Width};
use crate::play::{Machine, transcript};

fn unit(module: &str, text: &str) -> Arc<Unit> {
    let compiled = compile(
        text,
        Symbol::module(module),
        &mut Abi::of(Default::default()).architecture(Build::Debug),
        &mut Standalone,
    );
    assert_eq!(compiled.mistakes, []);
    Arc::new(Unit::new(&compiled.package, Build::Debug))
}

/// A kit that opens a window and calls `Test`.
fn kit(more: &str) -> Arc<Unit> {
    unit("kit", &format!("[ Main; Veneer__EnablePrinting(); Test(); ]; {more}"))
}

fn inputs<'a>(kit: &'a Arc<Unit>, story: &'a [Arc<Unit>]) -> Inputs<'a> {
    let story = story.iter().collect();
    let abi = Abi::of(Default::default());
    static VENEER: LazyLock<Arc<Unit>> = LazyLock::new(|| veneer(Abi::of(Default::default())));
    Inputs {
        abi,
        build: Build::Debug,
        veneer: &VENEER,
        kits: vec![kit],
        story,
        replaced: Vec::new(),
        serial: "",
        intrinsics: None,
    }
}

fn link(story: &[Arc<Unit>]) -> Result<Vec<u8>, Vec<LinkError>> {
    Linker::default().link(&inputs(&kit(""), story))
}

/// The story file for a program that starts at `Test`.
pub(crate) fn story_file(text: &str) -> Vec<u8> {
    link(&[unit("story", text)]).unwrap()
}

fn run(story: &[u8]) -> String {
    transcript(&mut Machine::new(story, "".as_ref(), 1).unwrap(), "")
}

fn check(text: &str, expected: Expect) {
    expected.assert_eq(&run(&story_file(text)));
}

#[test]
fn compressed_strings_print_as_plain_ones_do() {
    let text = "the tide and the tide and the tide, λ and café ".repeat(40);
    let source = format!(
        r#"Array Texts --> "" "x" "{text}";
        [ Dotted c; @setiosys 2 0; print (char) c, "."; @setiosys 1 Dotted; ];
        [ All i; for (i = 0 : i < 3 : i++) print (string) Texts-->i; ];
        [ Test; All(); @setiosys 1 Dotted; All(); ];"#
    );
    let (kit, story) = (kit(""), [unit("story", &source)]);
    let [plain, compressed] = [Build::Debug, Build::Release]
        .map(|build| Linker::default().link(&Inputs { build, ..inputs(&kit, &story) }).unwrap());
    assert!(run(&plain).starts_with(&format!("x{text}x.t.h.e.")));
    assert_eq!(run(&compressed), run(&plain));
    assert!(compressed.len() + text.len() < plain.len());
}

#[test]
fn every_array_form_has_the_right_bytes() {
    let home = Symbol::module("arrays");
    let at = |name| home.child(name);
    let arrays = [
        Array::words(at("Words"), None)
            .number(-2)
            .symbol(None)
            .null()
            .value(Value::real(1.0))
            .finish(),
        Array::unchecked(at("Mixed"))
            .text("é")
            .word("Key")
            .plural_word("keys")
            .symbol(at("Words"))
            .finish(),
        Array::bytes(at("Bytes"), None).values([1, 255]).symbol(at("Total")).finish().unwrap(),
        Array::bounded(at("Table"), None).values([7, 8]).finish(),
        Array::bounded_bytes(at("Buffer"), None).values(['h', 'i']).finish().unwrap(),
        Array::words_by_extent(at("ZeroWords"), None, 2).unwrap(),
        Array::bytes_by_extent(at("ZeroBytes"), None, at("Total")).unwrap(),
        Array::bounded_by_extent(at("ZeroTable"), None, Width::Word, 1).unwrap(),
        Array::inline(at("Inline"), None).values([3, 4]).finish(),
        Array::sum(at("Total"), None).number(1).symbol(Symbol::plug("WORDSIZE")).finish().unwrap(),
    ];
    let mut package = Package::new(home, "_plain");
    package.extend(arrays.map(|array| array.clone().exported_as(array.symbol.name())));
    let program = r#"
        Object box with sizes Inline;
        [ Dump name at size; print (string) name, ":"; while (size--) print " ", (at++)->0; new_line; ];
        [ Test;
            Dump("words", Words, 16); Dump("bytes", Bytes, 3); Dump("table", Table, 12); Dump("buffer", Buffer, 6);
            Dump("by extent", ZeroWords, ZeroBytes - ZeroWords); Dump("by a sum", ZeroBytes, Total);
            Dump("bounded", ZeroTable, 8); Dump("inline", box.&sizes, box.#sizes);
            Dump("text", Mixed-->0, 3); Dump("word", Mixed-->1, 16); Dump("plural", Mixed-->2, 16);
            print Mixed-->3 == Words, "^";
        ];"#;
    let story = link(&[Unit::new(&package, Build::Debug).into(), unit("story", program)]);
    expect![[r#"
        words: 255 255 255 254 0 0 0 0 255 255 255 255 63 128 0 0
        bytes: 1 255 5
        table: 0 0 0 2 0 0 0 7 0 0 0 8
        buffer: 0 0 0 2 104 105
        by extent: 0 0 0 0 0 0 0 0
        by a sum: 0 0 0 0 0
        bounded: 0 0 0 1 0 0 0 0
        inline: 0 0 0 3 0 0 0 4
        text: 224 233 0
        word: 96 107 101 121 0 0 0 0 0 0 0 128 0 0 0 0
        plural: 96 107 101 121 115 0 0 0 0 0 0 132 0 0 0 0
        1
    "#]]
    .assert_eq(&run(&story.unwrap()));
}

#[test]
fn operands_are_evaluated_from_right_to_left() {
    check(
        r#"Array A --> 4; Global g = 1;
        [ N n; print n; return n; ];
        [ Sum a b c d e; return a + b + c + d + e; ];
        [ Count _vararg_count total; while (_vararg_count--) { @add total sp total; } return total; ];
        [ Test x;
            print "=", N(1) - N(2), " ", Sum(N(1), N(2), N(3), N(4), N(5)), " ", (N(1), N(2)), "^";
            if (N(0) || N(1) && N(2)) A-->N(1) = N(7);
            print " ", A-->1, " ", (A-->N(1))++, " ", ++(A-->1), " ", x = g++, " ", g, " ", Count(1, 2, 3), "^";
            x = 5; x = x++; print x, " ", -7 / 2, " ", -7 % 2, " ", ~5 & 7, " ", (A->0 = 9) + A->0, "^";
        ];"#,
        expect![[r#"
            =21-1 5432115 122
            01271 7 17 9 1 2 6
            5 -3 -1 -6 9
        "#]],
    );
}

#[test]
fn control_structures() {
    check(
        r#"[ Test i j;
            for (i = 0 : : i++) {
                switch (i % 5) { 0: continue; 1, 2: print "a"; if (i > 5) break; print "b"; default: print "c"; }
                if (i == 6 or 7) break;
            }
            do print j++; until (j >= 3 or 2);
            .Again; if (j-- ~= 0 or 1) jump Again;
            if (~~j == 5 && false) print " denied"; else print " affirmed";
            spaces 2; print (char) 955, "Ω^"; "done";
        ];"#,
        expect![[r#"
            ababcca012 denied  λΩ
            done
        "#]],
    );
}

#[test]
fn a_function_too_long_for_short_branches() {
    check(
        &format!("[ Test n; while (n < 20000) {{ {} }} print n; ];", "n = n + 1;".repeat(9000)),
        expect!["27000"],
    );
}

#[test]
fn a_long_line_of_classes_is_no_circle() {
    let classes: String = (0..300).map(|n| format!("Class C{} class C{n};", n + 1)).collect();
    check(
        &format!(
            "Class C0 with depth 7; {classes} Object last class C300;
            [ Test; print last.depth, last ofclass C0; ];"
        ),
        expect!["71"],
    );
    let circle = "Class A class B; Class B class A; Object it class A; [ Test; print it; ];";
    assert!(link(&[unit("story", circle)]).is_err());
}

#[test]
fn objects_inherit_and_move() {
    check(
        r#"Attribute lit; Attribute open; Property absent;
        Class Thing with weight 1, describe "A thing." has open;
        Class Lamp class Thing with weight 2 has lit ~open;
        Object room; Object torch room class Lamp with describe [ n; print self.weight + n, "^"; ];
        Object chest room class Thing with weight 5 6;
        [ Test x p;
            objectloop (x ofclass Thing) { print (object) x, x.weight, x has lit, x has open or lit, " "; x.describe(10); }
            move torch to chest; move chest to torch; give chest lit ~open; p = weight; torch.p++;
            objectloop (x in chest) print (object) x, x.p, x.absent, x provides absent, x provides weight, "^";
            p = lit; print chest has p, chest has open, children(room), chest.#weight, "^";
            remove chest; objectloop (x) print (object) x;
            print metaclass(Lamp) == Class, metaclass(Test) == Routine, "a" ofclass String, metaclass(3), "^";
        ];"#,
        expect![[r#"
            (torch)211 12
            (chest)501 A thing.

            [** Programming error: tried to move an object into itself **]
            (torch)3001
            1018
            (room)(torch)(chest)1110
        "#]],
    );
}

#[test]
fn grammar_and_the_dictionary_are_laid_out_for_the_parser() {
    check(
        r#"Fake_action Mutter; [ PutSub; ]; [ PeekSub; ]; [ Far; ];
        Verb meta 'put' * -> Peek;
        Verb 'put' 'PLACEMENTS' * held 'in'/'on' scope=Far -> Put reverse;
        [ Test entry i;
            for (i = 0 : i < #dictionary_table-->0 : i++) {
                entry = #dictionary_table + WORDSIZE + i * (DICT_WORD_SIZE + 7);
                print (address) entry, " ", entry->#dict_par1, " ", entry->#dict_par2, "^";
            }
            entry = #grammar_table-->1;
            print entry->0, " line: action ", entry->2 == ##Put, " reversed ", entry->3, " tokens";
            for (entry = entry + 4 : entry->0 ~= 15 : entry = entry + 5) print " ", entry->0;
            print "^", (DebugAction) ##Peek, " ", ##Mutter, " ", #actions_table-->(##Put + 1) == PutSub, "^";
        ];"#,
        expect![[r#"
            !put 67 254
            in 8 0
            on 8 0
            placement 65 255
            put 65 255
            1 line: action 1 reversed 1 tokens 1 98 82 133
            Peek 4096 1
        "#]],
    );
}

#[test]
fn equal_strings_are_merged_and_all_are_in_order() {
    check(
        r#"Constant S = "b"; [ Test; print S == "b", "B" < "a", "a" < "ab", "ab" < S; ];"#,
        expect!["1111"],
    );
}

#[test]
fn a_story_replaces_a_kit_and_unused_code_is_dropped() {
    let kit = kit(
        r#"[ Greet; "kit"; ]; [ Test; Greet(); print Size; ]; Default Size 1; [ Idle; Absent("idle"); ];"#,
    );
    let story = [unit("story", r#"[ Greet; "story"; ]; Constant Size 2;"#)];
    let inputs = Inputs { replaced: vec![Symbol::plug("Greet")], ..inputs(&kit, &story) };
    let file = Linker::default().link(&inputs).unwrap();
    assert_eq!(run(&file), "story\n2");
    assert!(!file.windows(4).any(|bytes| bytes == b"idle"));
}

#[test]
fn errors_name_the_definition_that_they_are_in() {
    let errors = |text| {
        link(&[unit("story", text)])
            .unwrap_err()
            .into_iter()
            .map(|error| format!("{}: {}\n", error.within, error.message().headline))
    };
    let names = errors("[ Main; ]; [ Test; Absent(); ]; [ Unused; return ##Nothing; ];");
    let values = errors(
        "Constant A = B + 1; Constant B = A + 1; Constant Big = 300; Constant C = Big / (Big - 300);
         Array Bytes -> 1 Big; Array Odd --> Test;
         [ Test; Big = 1; return A + Bytes + Odd + C + (Test has Big); ];",
    );
    expect![[r#"
        /main/story/Main: the Inter name `Main` is also defined by `/main/kit/Main`
        /main/story/Test: nothing is defined with the Inter name `Absent`
        /main/story/Unused: nothing is defined with the Inter name `##Nothing`
        /main/story/A: `A` is defined in terms of itself
        /main/story/Bytes: 300 cannot be a byte
        /main/story/C: 0 cannot be a divisor
        /main/story/Odd: this value depends on where something is in memory
        /main/story/Test: `Big` is used as a variable, but is not one
        /main/story/Test: `Big` is used as an attribute, but is not one
    "#]]
    .assert_eq(&names.chain(values).collect::<String>());
}

#[test]
fn a_word_that_is_cut_short_is_not_marked_as_plural() {
    check(
        "[ IsPlural word; print word->#dict_par1 & 4; ];
        [ Test; IsPlural('lanterns//p'); IsPlural('lampposts//p'); IsPlural('lighthouses//p'); ];",
        expect!["440"],
    );
}

#[test]
fn a_string_that_an_array_repeats_has_another_address() {
    check(
        r#"Array Forms --> "thé " "thé ";
        [ Test; print Forms-->0 == Forms-->1, " ", (string) Forms-->1, Forms-->1 ofclass String; ];"#,
        expect!["0 thé 1"],
    );
}

/// The codes of the errors in linking a story that uses this constant, which is called `Used`.
fn codes_for(constant: impl FnOnce(Symbol) -> Constant) -> Vec<&'static str> {
    let path = Symbol::module("made");
    let package = Package::new(path, "_plain").with(constant(path.child("it")).exported_as("Used"));
    let story = [unit("story", "[ Test; print Used; ];"), Unit::new(&package, Build::Debug).into()];
    link(&story).unwrap_err().iter().map(|error| error.message().code).collect()
}

/// Raises `circular-copy`.
#[test]
fn an_array_cannot_be_a_copy_of_itself() {
    assert_eq!(codes_for(|symbol| Constant::copy(symbol, symbol)), ["circular-copy"]);
}

/// Raises `malformed-grammar`.
#[test]
fn a_line_of_grammar_needs_an_action() {
    let line =
        |symbol| Array::grammar(symbol, None).word("row").value(GrammarMark::Divider).word("on");
    assert_eq!(codes_for(|symbol| line(symbol).finish()), ["malformed-grammar"]);
}
