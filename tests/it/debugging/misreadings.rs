//! `:why` about a command that came to nothing.

use expect_test::expect;

use super::{informs, lighthouse, played};

const MORE: &str = r#"The spare lamp is in the Tower. Understand "old fuse" as the spare lamp.
The brass key and the iron key are in the Quay. The harbourmaster is a man in the Tower.
The chest is a closed container in the Quay. A biscuit is a kind of thing. Three biscuits are in the chest.
Understand "ember" as the brass lamp when the brass lamp is cold.
The Cellar is a dark room. It is below the Quay. The mouse is in the Cellar.
Understand "flick" as switching on.

Instead of doing something other than going in the Cellar when in darkness (this is the fumbling rule): say "Too dark."

Instead of going nowhere from the Cellar when in darkness: say "A wall.""#;

/// Without the lines of grammar, which are the library's.
fn asked_of(library: &str, typed: &str) -> String {
    let transcript = played(&lighthouse(MORE), &["--internal", library], typed);
    let is_grammar = |line: &&str| line.starts_with("    \"") || line.contains("of grammar");
    transcript.lines().filter(|it| !is_grammar(it)).map(|it| format!("{it}\n")).collect()
}

#[test]
fn each_word_is_told_with_what_it_can_mean() {
    let typed = "take spare lamp / :why / x fuse / :why / x ember / :why / x harbourman / :why / \
                 x biscuit / :why / frob bell / :why / take key / :why";
    let all: Vec<_> = informs().iter().map(|library| asked_of(library, typed)).collect();
    assert!(all.iter().all(|it| *it == all[0]), "{all:#?}");
    all.iter().take(1).for_each(|it| expect![[r#"
        >take spare lamp
        You can't see any such thing.
        >:why
        No action came of it: the parser gave the can't see any such thing error.
        "spare" can mean:
            the spare lamp, in the Tower
        "lamp" can mean:
            the brass lamp, in the Quay
            the spare lamp, in the Tower
        >x fuse
        You can't see any such thing.
        >:why
        No action came of it: the parser gave the can't see any such thing error.
        "fuse" can mean:
            the spare lamp, in the Tower, but only by "old fuse" (story.ni:47)
        >x ember
        You can't see any such thing.
        >:why
        No action came of it: the parser gave the can't see any such thing error.
        "ember" can mean:
            the brass lamp, in the Quay, but only by "ember" (story.ni:50) when `the brass lamp is cold`
        >x harbourman
        You can't see any such thing.
        >:why
        No action came of it: the parser gave the can't see any such thing error.
        "harbourman" can mean:
            the harbourmaster, in the Tower
        >x biscuit
        You can't see any such thing.
        >:why
        No action came of it: the parser gave the can't see any such thing error.
        "biscuit" can mean:
            a biscuit (3 alike), in the chest, and the chest is closed
        >frob bell
        That's not a verb I recognise.
        >:why
        No action came of it: the parser gave the not a verb I recognise error.
        The story does not know the word "frob".
        "bell" can mean:
            the bell, in the Quay
        >take key
        Which do you mean, the brass key or the iron key?
        >:why
        No action came of it: the parser asked which was meant.
        "key" can mean:
            the brass key, in the Quay
            the iron key, in the Quay
        >
    "#]].assert_eq(it));
}

#[test]
fn only_the_command_that_failed_is_gone_into() {
    let typed = "take can. x moon. x bell / :why / ask harbourmaster about weather / :why / flick / :why / \
                 d / x mouse / :why / w / :why fumbling / undo / :why";
    let all: Vec<_> = informs().iter().map(|library| asked_of(library, typed)).collect();
    assert!(all.iter().all(|it| *it == all[0]), "{all:#?}");
    all.iter().take(1).for_each(|it| {
        expect![[r#"
            >take can. x moon. x bell
            Taken.
            You can't see any such thing.
            >:why
            Understood as taking the oil can, by "take [things]" (Standard Rules.i7x).
            Taking the oil can succeeded.
                standard taking rule (Standard Rules.i7x)
                standard report taking rule (Standard Rules.i7x)
            No action came of it: the parser gave the can't see any such thing error.
            The story does not know the word "moon".
            Changes:
                the oil can: in the Quay → carried by yourself
            >ask harbourmaster about weather
            You can't see any such thing.
            >:why
            No action came of it: the parser gave the can't see any such thing error.
            "harbourmaster" can mean:
                the harbourmaster, in the Tower
            >flick
            You must supply a noun.
            >:why
            Understood as switching on, by "flick" (story.ni:52).
            Switching on failed.
                The library refused it, for a noun that was missing or of the wrong kind.
            >d
            Darkness
            It is pitch dark, and you can't see a thing.
            >x mouse
            You can't see any such thing.
            >:why
            No action came of it: the parser gave the can't see any such thing error.
            "mouse" can mean:
                the mouse, in the Cellar
            The player is in darkness.
            >w
            A wall.
            >:why fumbling
            fumbling rule (story.ni:54) did not run.
                It is not about going west.
            >undo
            Darkness
            [Previous turn undone.]
            >:why
            An earlier state of the game was put back. That is no action.
            >
        "#]]
        .assert_eq(it)
    });
}

#[test]
fn a_line_that_matched_is_not_blamed_for_a_later_command() {
    let more = "Understand \"ding\" or \"dong\" as waiting when the chimes is 0.
Instead of waiting: increment the chimes.";
    for library in informs() {
        let transcript = played(&lighthouse(more), &["--internal", &library], "ding. dong / :why");
        let barred: Vec<_> = transcript.lines().filter(|it| it.contains("did not apply")).collect();
        expect![[r#""dong" (story.ni:47) did not apply, since `the chimes is 0` was false."#]]
            .assert_eq(&barred.join("\n"));
    }
}
