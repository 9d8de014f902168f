//! The `miti` command: one file per command, and all printing, prompts and progress bars.

mod audit;
mod choices;
mod context;
mod db;
mod dict;
mod find;
mod hand;
mod import;
mod jobs;
mod show;
mod solitaire;
mod sql;
mod ui;
mod word;
mod wordle;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use context::{Context, Seed};

use crate::error::{ErrorKind, Result};

/// Chinese idioms in one SQLite file, with solvers for 成语接龙, 汉兜 and hashed mahjong hands
#[derive(Parser)]
#[command(
    name = "miti",
    version,
    max_term_width = 100,
    after_help = "Examples:
  miti find '一?一?'
  miti solitaire move 一心一意
  miti wordle solve
  miti hand search e5054cebdfc9b0e67be3c9515e65e033

Exit status: 0 a result, 1 searched and there is none, 2 an error, 3 paused and resumable."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

#[derive(Subcommand)]
enum Command {
    Find(find::Args),
    Show(show::Args),
    Sql(sql::Args),
    #[command(subcommand)]
    Solitaire(solitaire::Command),
    #[command(subcommand)]
    Wordle(wordle::Command),
    #[command(subcommand)]
    Hand(hand::Command),
    Import(import::Args),
    Audit(audit::Args),
    #[command(subcommand)]
    Word(word::Command),
    #[command(subcommand)]
    Dict(dict::Command),
    #[command(subcommand)]
    Db(db::Command),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  miti completions bash > ~/.local/share/bash-completion/completions/miti"
    )]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// How a command ended, short of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    NoResult = 1,
    Paused = 3,
}

const ERROR_STATUS: u8 = 2;

impl Exit {
    fn found(has_result: bool) -> Self {
        if has_result { Self::Done } else { Self::NoResult }
    }
}

/// The whole of the binary. Not part of the library's interface.
pub fn run_command_line() -> ExitCode {
    let Cli { command, context } = Cli::parse();
    match context.prepare_process().and_then(|()| run(command, &context)) {
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(error) if error.kind() == ErrorKind::ClosedPipe => ExitCode::SUCCESS,
        Err(error) => {
            match context.path() {
                Ok(path) if error.kind() == ErrorKind::Database => ui::complain(&error.at(path.display())),
                _ => ui::complain(&error),
            }
            ExitCode::from(ERROR_STATUS)
        }
    }
}

fn run(command: Command, context: &Context) -> Result<Exit> {
    match command {
        Command::Find(args) => args.run(context),
        Command::Show(args) => args.run(context),
        Command::Sql(args) => args.run(context),
        Command::Solitaire(command) => command.run(context),
        Command::Wordle(command) => command.run(context),
        Command::Hand(command) => command.run(context),
        Command::Import(args) => args.run(context),
        Command::Audit(args) => args.run(context),
        Command::Word(command) => command.run(context),
        Command::Dict(command) => command.run(context),
        Command::Db(command) => command.run(context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "miti", &mut script);
            ui::say(String::from_utf8_lossy(&script).trim_end()).map(|()| Exit::Done)
        }
    }
}
