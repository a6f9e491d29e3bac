//! What can be written on the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::db::{Build, Release};
use crate::diagnostic::Problem;
use crate::project::{Options, check_allowable};

/// An incremental compiler and language server for Inform 7.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 done, 1 errors in the source, 2 anything else.")]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print how long each stage takes, to standard error
    #[arg(long, global = true)]
    pub timings: bool,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Make a folder with a new project in it
    New {
        /// The folder to make. Its name is the story's title
        name: PathBuf,
        /// Who the story is by
        #[arg(long, value_name = "NAME")]
        author: Option<String>,
    },
    /// Fetch Inform's library with git, for use without Inform's application
    Setup {
        /// The repository to fetch from [default: Inform's own, on GitHub]
        #[arg(long, value_name = "REPOSITORY")]
        from: Option<OsString>,
    },
    /// Report the mistakes in a project
    Check {
        #[command(flatten)]
        project: ProjectArguments,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Print textual Inter for a story and everything it includes
    Emit {
        #[command(flatten)]
        project: ProjectArguments,
        /// The form of diagnostics
        #[arg(long, value_enum, default_value_t)]
        format: Format,
        /// Write to FILE instead
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Show a wrong and a right example of a diagnostic, or list the codes
    Explain {
        /// As in `error[CODE]`
        code: Option<String>,
    },
    /// List responses: rule, letter, wording, place, and what replaces each
    Responses {
        #[command(flatten)]
        project: ProjectArguments,
        #[command(flatten)]
        query: ResponseQuery,
    },
    /// Write a Glulx story file
    Build {
        #[command(flatten)]
        project: ProjectArguments,
        #[command(flatten)]
        build: BuildArguments,
        /// The form of diagnostics
        #[arg(long, value_enum, default_value_t)]
        format: Format,
        /// The file to write [default: beside the project, ending in .ulx, or .gblorb for a release]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Make a release, and write all of it as one .zip file: beside the project, or where -o names a .zip
        #[arg(long)]
        zip: bool,
    },
    /// Build a story and play it, reading commands from standard input; PATH can also be a file that `build` wrote
    Play {
        #[command(flatten)]
        project: ProjectArguments,
        #[command(flatten)]
        build: BuildArguments,
    },
    /// Open the workbench in a browser: the story, its map, its index and its skein, kept up to date
    Serve {
        #[command(flatten)]
        project: ProjectArguments,
        #[command(flatten)]
        serve: ServeArguments,
    },
    /// Write the Index and the map as pages that need no server
    Index {
        #[command(flatten)]
        project: ProjectArguments,
        /// The folder to write [default: beside the project, ending in .index]
        #[arg(short, long, value_name = "FOLDER")]
        output: Option<PathBuf>,
    },
    /// Serve the Language Server Protocol on standard input and output
    Lsp {
        #[command(flatten)]
        library: LibraryArguments,
        /// Many editors pass this, and it is the only way that is served
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Serve the Debug Adapter Protocol on standard input and output
    Dap {
        #[command(flatten)]
        library: LibraryArguments,
    },
    /// Play a file of commands, and show what each turn, rule, phrase and line costs
    Profile {
        #[command(flatten)]
        project: ProjectArguments,
        #[command(flatten)]
        profile: ProfileArguments,
    },
    /// Play the story's test scripts, Skein and RegTest files, or an extension's examples, and compare them with what is expected
    Test {
        #[command(flatten)]
        project: ProjectArguments,
        #[command(flatten)]
        regtests: RegTestArguments,
        /// Keep the new transcripts in place of the old
        #[arg(long)]
        bless: bool,
        /// List the rules, responses and texts that no test reached, and write LCOV
        #[arg(long)]
        coverage: bool,
        /// The LCOV file to write [default: beside the project, ending in .lcov]
        #[arg(short, long, value_name = "FILE", requires = "coverage")]
        output: Option<PathBuf>,
    },
    /// Check on every save
    Watch {
        #[command(flatten)]
        project: ProjectArguments,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
        #[command(flatten)]
        build: BuildArguments,
        /// Play the story, and replay the commands so far after each save
        #[arg(long)]
        play: bool,
        /// Keep FILE up to date: textual Inter if it ends in .intert, a story file if in .ulx, a Blorb if in .gblorb
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Args)]
pub(super) struct ProjectArguments {
    /// A .inform folder, a source file or an extension
    #[arg(default_value = ".")]
    pub path: PathBuf,
    #[command(flatten)]
    pub library: LibraryArguments,
}

#[derive(Args)]
pub(super) struct LibraryArguments {
    /// The release of Inform: 10.1 or 6M62 [default: that of --internal, or of the project's settings, or 10.1]
    #[arg(long, value_name = "RELEASE")]
    inform: Option<Release>,
    /// Inform's Internal folder [default: where Inform is usually installed]
    #[arg(long, value_name = "DIR", env = "INFORM_INTERNAL")]
    internal: Option<PathBuf>,
    /// The folder that holds your Extensions folder [default: where Inform keeps it]
    #[arg(long, value_name = "DIR")]
    external: Option<PathBuf>,
    /// Use Basic Inform alone, without the Standard Rules
    #[arg(long)]
    basic: bool,
    /// Do not show the warnings that have this code
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = warning_code)]
    allow: Vec<String>,
    /// Show the warnings in other people's extensions too
    #[arg(long)]
    all_warnings: bool,
}

fn warning_code(code: &str) -> Result<String, String> {
    let refusal = check_allowable(code).err().map(|problem| problem.message());
    refusal.map_or(Ok(code.to_owned()), |it| Err(format!("{}; {}", it.headline, it.help)))
}

impl LibraryArguments {
    pub(crate) fn options(&self) -> Options {
        Options {
            inform: self.inform,
            internal: self.internal.clone(),
            external: self.external.clone(),
            basic: self.basic,
            allowed: self.allow.clone(),
            all_warnings: self.all_warnings,
            ..Options::default()
        }
    }
}

#[derive(Args)]
pub(super) struct ServeArguments {
    /// The port to listen on, at 127.0.0.1 [default: the one that the project had last, or any]
    #[arg(long)]
    pub port: Option<u16>,
    /// Print the address, but do not open a browser
    #[arg(long)]
    pub no_open: bool,
    /// What opens a link to the source, as in "code -g {file}:{line}:{column}" [default: the page shows it]
    #[arg(long, value_name = "COMMAND", env = "REJOINDER_EDITOR")]
    pub editor: Option<String>,
    /// Talk to an editor in lines of JSON, on standard input and output, until the input ends
    #[arg(long)]
    pub stdio: bool,
    /// Let the game's random choices differ from those of the tests
    #[arg(long)]
    pub random: bool,
}

#[derive(Args)]
pub(super) struct ProfileArguments {
    /// What to type, a command a line
    #[arg(long, value_name = "FILE")]
    pub commands: PathBuf,
    /// Measure the story as it is built for release
    #[arg(long)]
    pub release: bool,
    /// How many rows each table has
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub top: usize,
    /// The folded stacks to write, for a flame graph [default: beside the project, ending in .folded]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args, Default)]
pub(super) struct RegTestArguments {
    /// Play this RegTest file, and no other tests
    #[arg(long, value_name = "FILE")]
    pub regtest: Vec<PathBuf>,
    /// Play only the RegTest test with this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub only: Vec<String>,
    /// Do not play the Skein
    #[arg(long)]
    pub no_skein: bool,
}

impl RegTestArguments {
    pub(crate) fn is_selective(&self) -> bool {
        !self.regtest.is_empty() || !self.only.is_empty()
    }
}

#[derive(Args)]
pub(super) struct ResponseQuery {
    /// Only what could print these words, plain texts included
    #[arg(long, value_name = "TEXT")]
    pub search: Option<String>,
    /// Only those of one extension, such as "Standard Rules", or of "source text"
    #[arg(long, value_name = "EXTENSION")]
    pub from: Option<String>,
    /// Only those that no assertion replaces
    #[arg(long)]
    pub unreplaced: bool,
    #[arg(long, value_enum, default_value_t)]
    pub format: ResponseFormat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    /// One object a line
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum ResponseFormat {
    #[default]
    Text,
    /// One object a line
    Json,
    /// Replacement sentences, ready to paste
    Inform,
}

#[derive(Args)]
pub(super) struct BuildArguments {
    /// Leave out the debugging commands, and whatever is not for release
    #[arg(long)]
    pub release: bool,
    /// Make the same random choices in every play
    #[arg(long)]
    pub fixed_random: bool,
    /// Leave out the passes that make a release faster
    #[arg(long)]
    pub no_optimise: bool,
}

impl BuildArguments {
    pub(crate) fn options(&self, library: &LibraryArguments) -> Options {
        Options {
            build: if self.release { Build::Release } else { Build::Debug },
            ..library.options()
        }
    }
}
