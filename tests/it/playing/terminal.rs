//! Play at a terminal, as a person would see it.

use std::io::{Read, Write};

use expect_test::expect;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{CELLAR, STATUS_LINE, STORY, cellar};
use crate::support::{Incoming, Sandbox};

/// Pulling the box opens a menu of two lines, whose choice is then printed in red.
const MENU: &str = "Include (- Array Heard --> 4;\n\
    [ Ask _vararg_count selector; @copy sp selector; _vararg_count--; @glk selector _vararg_count sp; @return sp; ];\n\
    [ Menu main menu row; main = Ask($20, 0, 0); Ask($b0, 4, 0, 7, $FF0000); menu = Ask($23, main, $13, 2, 4, 0);\n\
      do { Ask($2a, menu); Ask($2f, menu); print \"  Hints^  Credits\"; Ask($2b, menu, 0, row); print \">\";\n\
        Ask($d2, menu); Ask($c0, Heard); if (Heard-->2 == -5) row = 1; } until (Heard-->2 == ':');\n\
      Ask($24, menu, 0); Ask($2f, main); print \"Chose \", row, \".^\"; ]; -).\n\n\
    To offer a menu: (- Menu(); -).\n\nInstead of pulling the box: offer a menu.\n";

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    game: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Incoming<Vec<u8>>,
    emulator: vt100::Parser,
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn emulator(rows: u16, columns: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

impl Terminal {
    fn running(sandbox: &Sandbox, arguments: &[&str]) -> Terminal {
        let (plain, pair) =
            (sandbox.command(&[]), native_pty_system().openpty(size(12, 50)).unwrap());
        let mut command = CommandBuilder::new(plain.get_program());
        command.args(arguments);
        command.cwd(sandbox.path(""));
        for (name, value) in plain.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            }
        }
        command.env("TERM", "xterm");
        command.env("COLORTERM", "truecolor");
        command.env_remove("NO_COLOR");
        let (game, mut reader) =
            (pair.slave.spawn_command(command).unwrap(), pair.master.try_clone_reader().unwrap());
        let output = Incoming::from(move || {
            let mut bytes = [0; 4096];
            reader
                .read(&mut bytes)
                .ok()
                .filter(|count| *count > 0)
                .map(|count| bytes[..count].to_vec())
        });
        let keyboard = pair.master.take_writer().unwrap();
        Terminal { master: pair.master, game, keyboard, output, emulator: emulator(12, 50) }
    }

    fn wait_until(&mut self, is_ready: impl Fn(&vt100::Screen) -> bool) {
        while !is_ready(self.emulator.screen()) {
            self.emulator.process(&self.output.find(|_| true));
        }
    }

    /// Presses keys, and waits for the screen to have `wanted`.
    fn press(&mut self, keys: &str, wanted: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_until(|screen| screen.contents().contains(wanted));
    }

    /// The screen, once the cursor shows that all of it has been written.
    fn at_prompt(&mut self) -> String {
        self.wait_until(|screen| !screen.hide_cursor());
        self.emulator.screen().rows(0, 50).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    fn leave(mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_until(|screen| !screen.alternate_screen());
        assert!(self.game.wait().unwrap().success());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.game.kill();
    }
}

#[test]
#[cfg_attr(windows, ignore = "its console redraws what it is sent")]
fn a_menu_takes_single_keys_under_a_status_line() {
    let sandbox = cellar(&[STATUS_LINE, "\n", MENU].concat());
    assert_eq!(sandbox.run(&["build"]).0, 0);
    for arguments in [&["play"][..], &["play", "Cellar.ulx"]] {
        let mut terminal = Terminal::running(&sandbox, arguments);
        terminal.press("", "a box");
        terminal.press("z\r", "Turn 1");
        terminal.press("ull box\x01p\r", "> Hints");
        terminal.press("\x1b[B", "> Credits");
        let colour = terminal.emulator.screen().cell(11, 2).unwrap().fgcolor();
        assert_eq!(colour, vt100::Color::Rgb(255, 0, 0));
        terminal.press(":", "Turn 2");
        terminal.press("\x1b[A\x1b[Aap", ">zap");
        let shown = terminal.at_prompt();
        assert!(
            shown.starts_with("  Turn 2\n") && shown.contains(">pull box\nChose 1.\n"),
            "{shown}"
        );
        terminal.leave("\x15\x04");
    }
}

#[test]
#[cfg_attr(windows, ignore = "its console redraws what it is sent")]
fn long_text_is_paged_and_flows_to_a_new_size() {
    let sandbox = cellar(
        "Instead of jumping:\n\trepeat with N running from 1 to 14:\n\t\tsay \"Leap [N] goes up and comes down.\"\n",
    );
    let mut terminal = Terminal::running(&sandbox, &["play"]);
    terminal.press("", "a box");
    terminal.press("jump\r", "[More]");
    assert!(terminal.emulator.screen().contents().contains("Leap 1 goes"));
    terminal.press(" ", "Leap 14");
    terminal.at_prompt();
    terminal.emulator = emulator(6, 22);
    terminal.master.resize(size(6, 22)).unwrap();
    terminal.press("", ">");
    expect![[r#"
        Leap 13 goes up and
        comes down.
        Leap 14 goes up and
        comes down.

        >
    "#]]
    .assert_eq(&terminal.at_prompt());
}

#[test]
#[cfg_attr(windows, ignore = "its console redraws what it is sent")]
fn a_save_is_replayed_and_its_changes_are_shown_under_the_story() {
    let sandbox = cellar("");
    let mut terminal = Terminal::running(&sandbox, &["watch", "--play"]);
    terminal.press("", "a box");
    terminal.press("z\r", "A moment goes by.");
    sandbox.write(
        STORY,
        [CELLAR, "The standard report waiting rule response (A) is \"Tick.\""].concat(),
    );
    terminal.press("", "+ Tick.");
    terminal.press("lo", ">lo");
    expect![[r#"
        There is a lamp here.
        There is a box here.

        >z
        Tick.

        >lo
        ──────────────────────────────────────────────────
        [Commands replayed: 1. Turns that changed: 1.]
        [In turn 1, >z]
        - A moment goes by.
        + Tick.
    "#]]
    .assert_eq(&terminal.at_prompt());
    terminal.leave("\x17:quit\r");
}

#[test]
#[cfg(unix)]
fn a_signal_to_end_gives_the_terminal_back() {
    let sandbox = cellar("");
    for signal in ["-TERM", "-HUP"] {
        let mut terminal = Terminal::running(&sandbox, &["play"]);
        terminal.press("", "a box");
        assert!(terminal.emulator.screen().alternate_screen());
        let process = terminal.game.process_id().unwrap().to_string();
        let killing = ["-c", r#"kill "$0" "$1""#, signal, &process];
        assert!(std::process::Command::new("sh").args(killing).status().unwrap().success());
        terminal.wait_until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
        assert!(!terminal.game.wait().unwrap().success());
    }
}
