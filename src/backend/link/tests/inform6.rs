//! What only the Inform 6 compiler takes, as in a template.

use super::*;
use crate::db::Release;

fn link_whole(text: &str) -> Result<Vec<u8>, Vec<LinkError>> {
    let abi = Abi::of(Release::V9_3);
    let text = format!("Property name; [ Main; Veneer__EnablePrinting(); Test(); ]; {text}");
    let mut definitions = abi.architecture(Build::Debug);
    let compiled = compile(&text, Symbol::module("whole"), &mut definitions, &mut Standalone);
    assert_eq!((compiled.mistakes, compiled.divergences), (vec![], vec![]));
    let (unit, veneer) = (Arc::new(Unit::new(&compiled.package, Build::Debug)), veneer(abi));
    let (story, replaced) = Default::default();
    let kits = vec![&unit];
    Linker::default().link(&Inputs {
        abi,
        build: Build::Debug,
        veneer: &veneer,
        kits,
        story,
        replaced,
        serial: "",
        intrinsics: None,
    })
}

fn check(text: &str, expected: Expect) {
    expected.assert_eq(&run(&link_whole(text).unwrap()));
}

#[test]
fn a_routine_can_be_replaced_and_its_original_kept() {
    check(
        r#"Replace Hail First;
        [ Hail; print "one "; ];
        [ Hail; print "two "; ];
        [ HAIL; First(); print "three"; ];
        [ Test; hail(); ];"#,
        expect!["one three"],
    );
}

#[test]
fn names_have_any_capitals_and_a_local_can_be_called_style() {
    check(
        r#"Constant Tide 4;
        [ Test Depth style;
            style = TRUE; depth = TIDE;
            #Ifdef tide; jump Shown; #Endif;
            print "never";
            .shown; print DEPTH + style;
        ];"#,
        expect!["5"],
    );
}

#[test]
fn properties_are_numbers_and_have_defaults() {
    check(
        r#"Attribute wet; Property weight 7; Property crew;
        Array Marks --> wet (-wet);
        Class Boat with crew 2;
        Boat skiff "little skiff" with name 'skiff' 'boat' has wet;
        Object -> oar "oar" with weight 1;
        Object -> -> "splinter";
        [ Test which;
            print name, " ", skiff.#1 / WORDSIZE, " ", Marks-->0 + Marks-->1, " ", wet < FBNA_PROP_NUMBER, "^";
            which = wet; give oar which; give skiff ~which;
            print oar has wet, skiff has which, "^";
            which = weight; print skiff.weight, skiff.which, oar.which, skiff.crew, "^";
            print (object) skiff, ": ", (object) child(skiff), ", ", (object) child(oar);
        ];"#,
        expect![[r#"
            1 2 0 1
            10
            7712
            little skiff: oar, splinter"#]],
    );
}

#[test]
fn an_action_statement_begins_its_action() {
    check(
        r#"[ RowSub; ]; [ BailSub; ];
        [ R_Process action first second actor; print action, first, second, actor, " "; ];
        [ Leave; <<Row 4>>; print "never"; ];
        [ Test which; <Row>; <Bail 1 2>; which = ##Bail; <(which) 3, 9>; print Leave(); ];"#,
        expect!["0000 1120 1309 0400 1"],
    );
}

#[test]
fn verbs_can_be_extended() {
    check(
        r#"[ RowSub; ]; [ BailSub; ]; [ MoorSub; ];
        Verb 'row' 'scull' 'pull' * -> Row;
        Verb 'paddle' = 'row';
        Extend 'row' first * 'out' -> Bail;
        Extend only 'scull' * 'home' -> Moor;
        Extend only 'pull' replace * -> Moor;
        [ Show word lines;
            lines = #grammar_table-->($ff - word->#dict_par2 + 1);
            print (address) word, " ", lines->0, " ", lines->2, "^";
        ];
        [ Test; Show('row'); Show('paddle'); Show('scull'); Show('pull'); ];"#,
        expect![[r#"
            row 2 1
            paddle 2 1
            scull 3 1
            pull 1 2
        "#]],
    );
}

/// Raises `no-verb-to-extend`.
#[test]
fn only_a_verb_that_exists_can_be_extended() {
    let errors = link_whole("[ Test; ]; [ RowSub; ]; Extend 'row' * -> Row;").unwrap_err();
    let codes: Vec<_> = errors.iter().map(|error| error.message().code).collect();
    assert_eq!(codes, ["no-verb-to-extend"]);
}
