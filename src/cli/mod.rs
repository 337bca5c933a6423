//! The command line: one file a command.

mod builds;
mod card;
mod check;
mod fit;
mod hits;
mod import;
mod import_picture;
mod link;
mod list;
mod loadouts;
mod new;
mod opponent;
mod options;
mod output;
mod own_input;
mod pattern;
mod play;
mod poster;
mod progress;
mod replay;
mod spray;
mod stats;
mod ttk;
mod worksheet;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    launch::{LaunchError, LaunchOptions},
    link::LinkError,
    store::{FileError, text::printable},
    weapon::catalogue::LookupError,
};

/// The exit status for wrong arguments, as in most programs.
const USAGE_STATUS: u8 = 2;

/// A first-person recoil sandbox. With no command it opens the range.
///
/// A LOADOUT is a weapon's id or file, then any attachments, joined by +: akm+compensator+vertical-grip. A link,
/// in quotes, is a LOADOUT too.
#[derive(Parser)]
#[command(name = "recoil-range", version, args_conflicts_with_subcommands = true, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Open the range
    Play(play::Args),
    /// List the weapons and attachments, and where each came from
    List(list::Args),
    /// Show each stat before and after the set-up, and its source
    Card(card::Args),
    /// Compute the pattern: aim points, without spread
    Pattern(pattern::Args),
    /// Simulate bullet holes, with spread, drop and pellets
    Spray(options::Simulation),
    /// Give mean, variance and percentiles by shot number, over many sprays
    Stats(options::Simulation),
    /// Give the chance that each shot hits body or head
    Hits(options::Simulation),
    /// Give shots and time to kill, ideal and simulated
    Ttk(ttk::Args),
    /// Find the builds that no others beat, or rank all builds by firing them
    Builds(builds::Args),
    /// Draw the poster on which the demo ends: stances, attachments, weapons or distances, side by side
    Poster(poster::Args),
    /// Check weapon, attachment, lesson and drill files, or folders of them
    Check(check::Args),
    /// Write a commented weapon file to your folder, and print its path
    New(new::Args),
    /// Turn a table, or a screenshot of a wall, into weapon files
    #[command(subcommand)]
    Import(import::Args),
    /// Find the simplest recovery rule that explains a measured time series
    Fit(fit::Args),
    /// Run a recording again, as it was or under another set-up
    Replay(replay::Args),
    /// Print a link to a set-up, a comparison, a lesson or a recorded spray
    Link(link::Args),
    /// Write the lessons' questions as a page to print, with an answer key
    Worksheet(worksheet::Args),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    /// The arguments are wrong, whatever the files hold.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Other(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Launch(#[from] LaunchError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// Each cause has been printed already.
    #[error("")]
    Reported,
}

type Outcome = Result<(), Failure>;

/// Opens the range, and returns when it has been closed.
type OpenRange = fn(LaunchOptions) -> Result<(), LaunchError>;

/// A line on standard error. Unlike `eprintln!`, it cannot panic on a closed pipe.
fn say(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Runs the command that the program was called with. `open_range` is `None` in a build without the window.
pub(crate) fn run(open_range: Option<OpenRange>) -> ExitCode {
    let parsed = Arguments::command().try_get_matches();
    match parsed.and_then(|matches| Ok((Arguments::from_arg_matches(&matches)?, matches))) {
        Ok((arguments, matches)) => {
            exit_status(own_input::check_arguments(&matches).and_then(|()| dispatch(arguments, open_range)))
        }
        Err(error) => refuse(&error),
    }
}

fn dispatch(arguments: Arguments, open_range: Option<OpenRange>) -> Outcome {
    let plain_play = Command::Play(play::Args { loadout: None, options: arguments.play });
    match arguments.command.unwrap_or(plain_play) {
        Command::Play(args) => play::run(args, open_range),
        Command::List(args) => list::run(&args),
        Command::Card(args) => card::run(&args),
        Command::Pattern(args) => pattern::run(&args),
        Command::Spray(args) => spray::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::Hits(args) => hits::run(&args),
        Command::Ttk(args) => ttk::run(&args),
        Command::Builds(args) => builds::run(&args),
        Command::Poster(args) => poster::run(&args),
        Command::Check(args) => check::run(&args),
        Command::New(args) => new::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Link(args) => link::run(&args),
        Command::Worksheet(args) => worksheet::run(&args),
    }
}

fn exit_status(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(failure) => {
            say(format_args!("error: {failure}"));
            if matches!(failure, Failure::Usage(_)) { ExitCode::from(USAGE_STATUS) } else { ExitCode::FAILURE }
        }
    }
}

/// Prints help as it is, and wrong arguments in two lines: the cause, and a hint.
fn refuse(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        let _ = error.print();
    } else {
        let text = error.to_string();
        let mut paragraphs = text.split("\n\n").map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
        say(paragraphs.next().unwrap_or_default());
        say(paragraphs.find(|part| part.starts_with("tip:")).unwrap_or("--help lists the options.".into()));
    }
    if error.use_stderr() { ExitCode::from(USAGE_STATUS) } else { ExitCode::SUCCESS }
}
