//! What the interpreter does beyond running plain code, which the linker's tests cover.

mod decoded;
mod screens;

use expect_test::{Expect, expect};

use super::*;
use crate::backend::link::tests::story_file;

const GLK: &str = "
    Array Line -> 20; Array Event --> 4;
    [ Glk _vararg_count selector; @copy sp selector; _vararg_count--; @glk selector _vararg_count sp; @return sp; ];
    [ Ask; Glk($d0, Glk($22), Line, 20, 0); Glk($c0, Event); return Event-->2; ];";

fn check_in(folder: &std::path::Path, text: &str, commands: &str, expected: Expect) {
    let mut machine = Machine::new(&story_file(&[GLK, text].concat()), folder, 1).unwrap();
    expected.assert_eq(&transcript(&mut machine, commands));
}

fn check(text: &str, commands: &str, expected: Expect) {
    check_in(tempfile::tempdir().unwrap().path(), text, commands, expected);
}

#[test]
fn commands_are_read_until_there_are_no_more() {
    check(
        r#"[ Test n; for (::) { print ">"; n = Ask(); Glk($84, Line, n); new_line; } ];"#,
        "look\r\ncafé €\n",
        expect![[r#"
        >look
        look
        >café €
        café ?
        >
    "#]],
    );
}

#[test]
fn an_array_has_what_was_written_by_the_stream_that_is_closed_last() {
    let story = r#"[ Test screen outer inner;
        screen = Glk($48); outer = Glk($43, Line, 20, 1, 0); inner = Glk($43, Line, $7fffffff, 1, 0);
        Glk($47, outer); print "oar"; Glk($47, inner); print "anchor"; Glk($44, inner, 0);
        Glk($47, screen); Glk($84, Line, 6); print " ";
        Glk($44, outer, 0); Glk($84, Line, 3); print Line->3; ];"#;
    check(story, "", expect!["anchor oar0"]);
}

#[test]
fn a_rehearsal_finds_files_as_they_first_were_and_changes_none() {
    let place = tempfile::tempdir().unwrap();
    let (folder, name) = (StoryFolder::at(place.path()), "tally.glkdata");
    let read = || std::fs::read_to_string(folder.find(name)?).ok();
    let add = |more: &str| {
        let text = read().unwrap_or_default() + more;
        std::fs::write(folder.claim(name).unwrap().0, text).unwrap();
    };
    let real = || std::fs::read_to_string(place.path().join(name)).unwrap();
    add("a");
    folder.rehearsing(|| add("b")).unwrap();
    assert_eq!((read().unwrap(), real()), ("b".into(), "a".into()));
    add("c");
    folder.rehearsing(|| assert_eq!(read(), None)).unwrap();
    assert_eq!((read().unwrap(), real()), ("bc".into(), "bc".into()));
}

#[test]
fn undo_and_saved_games_bring_back_memory_heap_and_stack() {
    let story = r#"Global g; [ Test result block stream local;
        g = 1; local = 7; @saveundo result; print result, ":", g, " ";
        if (result == 0) { g = 2; @restoreundo result; }
        @malloc 8 block; block-->0 = 5; stream = Glk($42, Glk($62, 1, 1, 0), 1, 0);
        @save stream result; print result, ":", g, local, block-->0, " ";
        if (result) return;
        Glk($44, stream, 0); g = 3; local = 0; @mfree block;
        stream = Glk($42, Glk($62, 1, 2, 0), 2, 0); @restore stream result; ];"#;
    check(
        story,
        "game\ngame\n",
        expect![[r#"
        0:1 -1:1 File name: game
        0:175 File name: game
        -1:175 "#]],
    );
}

#[test]
fn files_stay_in_the_folder_of_the_story() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("story");
    std::fs::create_dir(&folder).unwrap();
    let story = r#"[ Write name stream; stream = Glk($42, Glk($61, 0, name, 0), 5, 0); Glk($83, stream, "ab"); Glk($44, stream, 0); ];
        [ Test stream; Write("../up"); Write("/sub/notes.rs"); Write("subnotes");
          stream = Glk($42, Glk($61, 0, "subnotes", 0), 2, 0); Glk($84, Line, Glk($92, stream, Line, 20)); ];"#;
    check_in(&folder, story, "", expect!["abab"]);
    let names = |path| {
        let entries = std::fs::read_dir(path).unwrap().map(|entry| entry.unwrap().file_name());
        entries.collect::<std::collections::BTreeSet<_>>()
    };
    expect![[r#"{"story"} {"null.glkdata", "subnotes.glkdata"}"#]].assert_eq(&format!(
        "{:?} {:?}",
        names(outer.path()),
        names(&folder)
    ));
}

#[test]
fn accelerated_functions_give_what_the_veneers_own_do() {
    let story = r#"Class Cask with size 2; Class Keg class Cask; Object tun class Cask with size 5 6; Object pin class Keg; Object rock;
        Array Values --> 0 7 Class Object Routine String Cask Keg tun pin rock Test "text";
        [ Survey i j x; for (i = 0 : i < 13 : i++) { x = Values-->i;
            print metaclass(x), " ", x provides size, " ", x.size, " ", x.#size, " ", x.&size, " ";
            for (j = 2 : j < 8 : j++) print x ofclass Values-->j;
            new_line; } ];
        [ Test; Survey(); print "|";
          @accelfunc 0 Veneer__Region; @accelfunc 0 Veneer__AddressOfNumbered; @accelfunc 0 Veneer__LengthOfNumbered;
          @accelfunc 0 Veneer__OfClass; @accelfunc 0 Veneer__ReadNumbered; Survey(); ];"#;
    let printed = transcript(&mut Machine::new(&story_file(story), "".as_ref(), 1).unwrap(), "");
    let (accelerated, own) = printed.split_once('|').unwrap();
    assert!(own.contains(" 1 5 8 "), "{own}");
    assert_eq!(accelerated, own);
}

#[test]
fn a_filter_sees_each_character() {
    let story = r#"[ Twice c; @setiosys 2 0; print (char) c, (char) c; @setiosys 1 Twice; ];
        [ Test; @setiosys 1 Twice; print "ab", -12, "λμ", "."; ];"#;
    check(story, "", expect!["aabb--1122λλμμ.."]);
}

#[test]
fn a_failing_story_is_stopped_with_the_reason() {
    let reason = |body| {
        let mut machine =
            Machine::new(&story_file(&format!("[ Test n; {body} ];")), "".as_ref(), 1).unwrap();
        machine.run(1_000_000).unwrap_err()
    };
    assert_eq!(reason("for (::) ;"), Trap::Endless);
    assert_eq!(reason("Test();"), Trap::StackOverflow);
    assert_eq!(reason("@div 1 n n;"), Trap::DivisionByZero);
    assert_eq!(reason("n-->0 = 1;"), Trap::BadWrite(0));
    assert_eq!(reason("n();"), Trap::NotA { wanted: "a function", value: 0 });
    assert_eq!(Machine::new(b"Glul", "".as_ref(), 1).err(), Some(Trap::NotAStory));
}

#[test]
fn a_terminal_gets_styles_and_broken_lines() {
    let run = |style, text: &str| Run { style, text: text.into() };
    let runs = [
        run(Style::Bold, "Attic"),
        run(Style::Plain, "\nDust lies thick on every beam here.\n\n> "),
    ];
    let shown = Terminal { width: Some(24), ..Terminal::SCRIPTED }.render(&runs);
    assert_eq!(shown, "\x1b[1mAttic\x1b[0m\nDust lies thick on\nevery beam here.\n\n> ");
}

#[test]
fn numbers_of_double_precision_keep_what_a_word_would_lose() {
    let story = r#"[ Test high low whole;
        @numtod 3 sp sp; @numtod 1000000007 low high; @dmodr high low sp sp sp sp; @dtonumz sp sp whole;
        print whole, " ";
        @numtod 2 sp sp; @ddiv high low sp sp low high; @dtonumn high low whole; print whole, " ";
        @dsqrt $bff00000 0 low high; @jdisnan high low ?Imaginary; print "real ";
        .Imaginary; @jdlt $3ff00000 0 $3ff00000 1 ?Less; print "not ";
        .Less; print "less"; ];"#;
    check(story, "", expect!["2 500000004 less"]);
}
