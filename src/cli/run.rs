//! Parses the command line, runs the command, and reports how it ended.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::context::Context;
use super::exit::Exit;
use super::{
    audit, crossword, db, desktop, dict, find, hand, import, quiz, room, scan, serve, show, solitaire, sql,
    themes, ui, word, wordle,
};
use crate::error::{Error, ErrorKind, Result};

/// Chinese idioms in one SQLite file, with solvers for 成语接龙, 汉兜 and hashed mahjong hands
#[derive(Parser)]
#[command(
    name = "miti",
    // Or Windows would show `miti.exe` in every usage line.
    bin_name = "miti",
    version,
    max_term_width = 100,
    after_help = "Examples:
  miti serve
  miti find '一?一?'
  miti solitaire move 一心一意
  miti wordle solve
  miti quiz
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
    Themes(themes::Args),
    Scan(scan::Args),
    Sql(sql::Args),
    #[command(subcommand)]
    Solitaire(solitaire::Command),
    #[command(subcommand)]
    Wordle(wordle::Command),
    Quiz(quiz::Args),
    #[command(subcommand)]
    Crossword(crossword::Command),
    #[command(subcommand)]
    Room(room::Command),
    #[command(subcommand)]
    Hand(hand::Command),
    Serve(serve::Args),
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

/// The whole of the binary. Not part of the library's interface.
pub fn run_command_line() -> ExitCode {
    run_command(&desktop::or_to_open_the_page(std::env::args_os().collect())).into()
}

/// The same for a process that has other arguments of its own, as Python has. The first argument is
/// the program's name, and the result is the exit status. Not part of the library's interface.
pub fn run_command(arguments: &[OsString]) -> u8 {
    let Cli { command, context } =
        Cli::try_parse_from(arguments).unwrap_or_else(|error| refuse_arguments(&error, arguments));
    let exit = match context.prepare_process().and_then(|()| run(command, &context)) {
        Ok(exit) => exit,
        // Only output that streams ends so, and its reader has had all that it wanted.
        Err(error) if error.kind() == ErrorKind::ClosedPipe => Exit::Done,
        Err(error) => context.fail(error),
    };
    exit as u8
}

/// Prints the help that was asked for, or what is wrong with the arguments, and exits.
fn refuse_arguments(error: &clap::Error, arguments: &[OsString]) -> ! {
    let mut options = arguments.iter().take_while(|argument| *argument != "--");
    if error.use_stderr() && options.any(|argument| argument == "--json") {
        let usage = usage_error(error);
        let ours = std::error::Error::source(error).and_then(|source| source.downcast_ref());
        ui::say_json_error(ours.unwrap_or(&usage));
    }
    error.exit()
}

fn usage_error(error: &clap::Error) -> Error {
    // Here clap's text is the whole help page, which does not say what is wrong.
    if error.kind() == clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        return Error::usage("this command needs a subcommand").with_hint("add --help to list them");
    }
    let text = error.render().to_string();
    let first_paragraph = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    Error::usage(ui::joined(first_paragraph.split_whitespace(), " "))
}

fn run(command: Command, context: &Context) -> Result<Exit> {
    match command {
        Command::Find(args) => args.run(context),
        Command::Show(args) => args.run(context),
        Command::Themes(args) => args.run(context),
        Command::Scan(args) => args.run(context),
        Command::Sql(args) => args.run(context),
        Command::Solitaire(command) => command.run(context),
        Command::Wordle(command) => command.run(context),
        Command::Quiz(args) => args.run(context),
        Command::Crossword(command) => command.run(context),
        Command::Room(command) => command.run(context),
        Command::Hand(command) => command.run(context),
        Command::Serve(args) => args.run(context),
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
