//! Reads and plays a file for RegTest: named tests, each some commands with checks of their replies.

use std::path::Path;

use super::Verdict;
use super::checks::{Check, tagged};
use crate::cli::Failure;
use crate::cli::report::shown;
use crate::play::{Gesture, Watcher};
use crate::testing::read;
use crate::testing::threads::{Pauses, Reply, Subject, Threads};

/// Tests that each include the next several times would otherwise fill memory.
const COMMAND_LIMIT: usize = 1_000_000;
const INCLUSION_LIMIT: usize = 100;

enum Action {
    Enter(String),
    Include(String),
}

struct Command {
    line: usize,
    action: Action,
    checks: Vec<Check>,
}

struct Test {
    name: String,
    /// Of what the story prints before any command.
    opening: Vec<Check>,
    commands: Vec<Command>,
}

#[derive(Default)]
struct File {
    /// They come before those of every test.
    first_commands: Vec<Command>,
    tests: Vec<Test>,
}

/// A line of the file, and what is wrong with it.
type Mistake = (usize, String);

impl Command {
    fn read(text: &str, line: usize) -> Result<Command, String> {
        let action = match tagged(text) {
            Some(("include", name)) => Action::Include(name.into()),
            Some(("line" | "fileref_prompt", text)) => Action::Enter(text.into()),
            Some(_) if Gesture::read(text).is_none() => {
                return Err(format!("the input `{text}` is not supported"));
            }
            _ => Action::Enter(text.trim().into()),
        };
        Ok(Command { line, action, checks: Vec::new() })
    }
}

impl File {
    fn read(text: &str) -> Result<File, Mistake> {
        let mut file = File::default();
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            file.read_line(line.trim(), number).map_err(|mistake| (number, mistake))?;
        }
        Ok(file)
    }

    fn read_line(&mut self, text: &str, line: usize) -> Result<(), String> {
        if text.is_empty() || text.starts_with('#') {
        } else if let Some(setting) = text.strip_prefix("**") {
            match setting.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
                Some(("pre" | "precommand", command)) => {
                    self.first_commands.push(Command::read(command, line)?)
                }
                // It is the project's story that is played, and by Rejoinder.
                None | Some(("game" | "interpreter" | "remformat", _)) => {}
                Some((key, _)) => return Err(format!("the setting `{key}` is not supported")),
            }
        } else if let Some(name) = text.strip_prefix('*').map(str::trim) {
            if self.named(name).is_some() {
                return Err(format!("there is already a test called `{name}`"));
            }
            self.tests.push(Test { name: name.into(), opening: Vec::new(), commands: Vec::new() });
        } else {
            let test = self.tests.last_mut().ok_or("this comes before any `* NAME` line")?;
            match (text.strip_prefix('>'), test.commands.last_mut()) {
                (Some(command), _) => test.commands.push(Command::read(command, line)?),
                (None, Some(command)) => command.checks.push(Check::read(text, line)?),
                (None, None) => test.opening.push(Check::read(text, line)?),
            }
        }
        Ok(())
    }

    fn named(&self, name: &str) -> Option<&Test> {
        self.tests.iter().find(|test| test.name == name)
    }

    /// Adds `commands` to `all`, with each test that they include. `within` names those that they are in.
    fn expand<'f>(
        &'f self,
        commands: &'f [Command],
        within: &[&str],
        all: &mut Vec<&'f Command>,
    ) -> Result<(), Mistake> {
        for command in commands {
            let mistake = |what: String| Err((command.line, what));
            match &command.action {
                _ if all.len() > COMMAND_LIMIT || within.len() > INCLUSION_LIMIT => {
                    return mistake("the test includes too much".into());
                }
                Action::Enter(_) => all.push(command),
                Action::Include(name) if within.contains(&name.as_str()) => {
                    return mistake(format!("`{name}` includes itself"));
                }
                Action::Include(name) if let Some(test) = self.named(name) => {
                    self.expand(&test.commands, &[within, &[name]].concat(), all)?;
                    all.push(command);
                }
                Action::Include(name) => {
                    return mistake(format!("there is no test called `{name}`"));
                }
            }
        }
        Ok(())
    }

    /// Adds a test to `threads`, and gives what is to be checked at each of its steps.
    fn plan<'f>(&'f self, test: &'f Test, threads: &mut Threads) -> Result<Vec<Stop<'f>>, Mistake> {
        let mut commands = Vec::new();
        self.expand(&self.first_commands, &[], &mut commands)?;
        self.expand(&test.commands, &[&test.name], &mut commands)?;
        let mut step = Threads::OPENING;
        let mut stops =
            vec![Stop { step, occasion: "in the opening".into(), checks: &test.opening }];
        for Command { line, action, checks } in commands {
            let occasion = match action {
                Action::Enter(text) => {
                    step = threads.after(step, text);
                    format!("after `{text}` on line {line}")
                }
                Action::Include(_) if checks.is_empty() => continue,
                Action::Include(name) => format!("at the end of `{name}` on line {line}"),
            };
            stops.push(Stop { step, occasion, checks });
        }
        Ok(stops)
    }
}

struct Stop<'f> {
    step: usize,
    occasion: String,
    checks: &'f [Check],
}

/// Plays the tests that `names` has, or else all but those that are only there to be included.
pub(super) fn test(
    path: &Path,
    names: &[String],
    subject: &Subject<'_>,
    watcher: &mut impl Watcher,
) -> Result<Vec<Verdict>, Failure> {
    let unread = |(line, mistake): Mistake| Verdict {
        name: format!("{}:{line}", shown(path)),
        result: Err(mistake),
    };
    let file = match File::read(&read(path)?) {
        Ok(file) => file,
        Err(mistake) => return Ok(vec![unread(mistake)]),
    };
    let is_chosen = |test: &&Test| match names {
        [] => !test.name.starts_with(['-', '_']),
        _ => names.contains(&test.name),
    };
    let mut threads = Threads::new(Pauses::Answered);
    let plans: Vec<_> =
        file.tests.iter().filter(is_chosen).map(|it| (it, file.plan(it, &mut threads))).collect();
    let replies = threads.play(subject, watcher)?;
    let verdicts = plans.into_iter().map(|(test, plan)| {
        let name = format!("{} * {}", shown(path), test.name);
        plan.map_or_else(unread, |stops| Verdict { name, result: judge(&stops, &replies) })
    });
    Ok(verdicts.collect())
}

fn judge(stops: &[Stop<'_>], replies: &[Option<Reply>]) -> Result<String, String> {
    let (mut reports, mut count) = (Vec::new(), 0);
    for (stop, reply) in stops.iter().map_while(|stop| Some((stop, replies[stop.step].as_ref()?))) {
        if let Some(fault) = &reply.fault {
            reports.insert(0, format!("it stopped {}, as {fault}", stop.occasion));
            break;
        }
        let failed: Vec<_> =
            stop.checks.iter().filter_map(|it| Some((it, it.failure(reply)?))).collect();
        count += failed.len();
        if !failed.is_empty() {
            let failures =
                failed.iter().map(|(check, failure)| format!("\n  line {}: {failure}", check.line));
            let printed = reply
                .printed
                .lines()
                .filter(|it| !["", ">"].contains(&it.trim()))
                .map(|it| format!("\n  | {it}"));
            reports.push(format!(
                "{}:{}",
                stop.occasion,
                failures.chain(printed).collect::<String>()
            ));
        }
        if failed.iter().any(|(check, _)| check.is_vital) {
            break;
        }
    }
    let total: usize = stops.iter().map(|stop| stop.checks.len()).sum();
    match (reports.is_empty(), count) {
        (true, _) => Ok("ok".into()),
        (false, 0) => Err(reports.join("\n")),
        (false, _) => Err(format!("{count} of its {total} checks\n{}", reports.join("\n"))),
    }
}
