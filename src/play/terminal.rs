//! Plays a story on a terminal, or on commands from a pipe.

use std::io::{self, BufRead, IsTerminal, Write};

use super::{Machine, Pause, Run, Style, Trap};

/// How the story's text is shown, and how commands arrive.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    /// The width to break lines at. With none, there are no breaks and no styles.
    pub width: Option<usize>,
    /// Whether commands are to be printed, because nobody is typing them.
    pub echo: bool,
    /// The most instructions that one command may take.
    pub patience: u64,
}

impl Terminal {
    /// For scripts: plain text, with the commands shown, and a story that loops is stopped.
    pub const SCRIPTED: Self = Self { width: None, echo: true, patience: 2_000_000_000 };

    /// What suits this process's standard input and output.
    pub fn standard() -> Self {
        let width =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
        if io::stdin().is_terminal() {
            Self { width, echo: false, patience: u64::MAX }
        } else {
            Self { width, ..Self::SCRIPTED }
        }
    }

    /// `runs` as they are to be written.
    pub fn render(&self, runs: &[Run]) -> String {
        if self.width.is_none() {
            return runs.iter().map(|run| run.text.as_str()).collect();
        }
        let styled = runs.iter().map(|Run { style, text }| match style {
            Style::Plain => text.clone(),
            Style::Italic => format!("\x1b[3m{text}\x1b[0m"),
            Style::Bold => format!("\x1b[1m{text}\x1b[0m"),
        });
        self.wrap(&styled.collect::<String>())
    }

    /// `text`, broken between words to fit.
    pub fn wrap(&self, text: &str) -> String {
        let Some(width) = self.width else { return text.to_owned() };
        // The last line is a prompt, whose trailing space wrapping would take away.
        let (lines, prompt) = text.split_at(text.rfind('\n').map_or(0, |newline| newline + 1));
        // A path is left whole, so that it can be followed.
        let options = textwrap::Options::new(width.saturating_sub(1).max(20)).break_words(false);
        textwrap::fill(lines, options) + prompt
    }
}

/// Plays until the story ends, fails or has read all of `input`.
pub fn play(
    machine: &mut Machine,
    terminal: Terminal,
    input: impl BufRead,
    output: &mut impl Write,
) -> io::Result<Result<(), Trap>> {
    let mut lines = input.split(b'\n');
    loop {
        let pause = machine.run(terminal.patience);
        output.write_all(terminal.render(&machine.take_output()).as_bytes())?;
        match pause {
            Ok(Pause::Ended) | Err(_) => return output.flush().map(|()| pause.map(drop)),
            Ok(Pause::FileName) => output.write_all(b"File name: ")?,
            Ok(Pause::Line | Pause::Key) => {}
        }
        output.flush()?;
        let Some(line) = lines.next().transpose()? else { return writeln!(output).map(Ok) };
        let line = String::from_utf8_lossy(&line);
        let command = line.trim_end_matches('\r');
        if terminal.echo {
            writeln!(output, "{command}")?;
        }
        if let Err(trap) = machine.enter(command) {
            return Ok(Err(trap));
        }
    }
}

/// All that is printed when these lines are typed. If the story fails, the last line says why.
pub fn transcript(machine: &mut Machine, commands: &str) -> String {
    let mut output = Vec::new();
    if let Ok(Err(trap)) = play(machine, Terminal::SCRIPTED, commands.as_bytes(), &mut output) {
        output.extend(format!("\n[{trap}]\n").bytes());
    }
    String::from_utf8_lossy(&output).into_owned()
}
