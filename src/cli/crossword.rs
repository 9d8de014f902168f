//! `miti crossword`

use std::path::PathBuf;

use super::context::{Context, Seed};
use super::exit::Exit;
use super::listing::ListingOptions;
use super::paper::OnPaper;
use super::selection::Selection;
use super::ui;
use super::ui::format::Format;
use crate::api::crossword::{Crossword, CrosswordRequest, Difficulty, FillRequest};
use crate::error::{Error, Result};
use crate::language::{Language, phrase};

const MAX_GRID_BYTES: u64 = 64 << 10;

/// Make and solve idiom crosswords (成语填字)
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  miti crossword make\n  miti crossword solve grid.txt")]
pub enum Command {
    Make(Box<MakeArgs>),
    Solve(SolveArgs),
}

/// Make a crossword that has exactly one filling
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti crossword make --words 12 --difficulty hard
  miti crossword make --theme 动物 --count 4 --pinyin --output 动物.docx")]
pub struct MakeArgs {
    /// How many idioms, up to 30
    #[arg(long, value_name = "N", default_value_t = CrosswordRequest::default().words)]
    words: usize,
    /// How hard it is
    #[arg(long, default_value = "medium")]
    difficulty: Difficulty,
    /// Print the solution too
    #[arg(long)]
    solution: bool,
    /// How many crosswords a worksheet has, up to 50 [default: 1]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    listing: ListingOptions,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    paper: OnPaper,
}

/// List every way to fill a grid
///
/// A line of the file is a row: a character for each given cell, ? for a blank, and . where there
/// is no cell. A spreadsheet's CSV or TSV will do too.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  miti crossword solve grid.txt --bank 蛇足龙点\n  echo '画?添?' | miti crossword solve -"
)]
pub struct SolveArgs {
    /// The grid; - is standard input
    file: PathBuf,
    /// The characters that the blanks may take, each once
    #[arg(long, value_name = "CHARS")]
    bank: Option<String>,
    /// List at most this many, up to 10,000
    #[arg(long, value_name = "N", default_value_t = FillRequest::default().limit)]
    limit: usize,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Make(args) => args.run(context),
            Self::Solve(args) => args.run(context),
        }
    }
}

impl MakeArgs {
    fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open_for_documents(context)?;
        let paper = self.paper.request(&listing)?;
        let database = context.database()?.with_language(listing.language());
        let selection = self.selection.read(&database)?;
        let request = CrosswordRequest {
            words: self.words,
            difficulty: self.difficulty,
            seed: self.seed.seed,
            selection,
        };
        if listing.format.is_document() {
            listing.write_document(&database, paper.crossword(request).count(self.count.unwrap_or(1)))?;
        } else if self.count.is_some()
            || !matches!(listing.format, Format::Table | Format::Json | Format::Jsonl)
        {
            return Err(Error::usage("only a worksheet holds a grid, or several")
                .with_hint("give --output FILE.docx, or FILE.html"));
        } else {
            let crossword = database.crossword_make(&request)?;
            listing.print(&crossword, &[], &[&crossword], || {
                describe(&crossword, self.solution, listing.language())
            })?;
        }
        Ok(Exit::Done)
    }
}

impl SolveArgs {
    fn run(self, context: &Context) -> Result<Exit> {
        let text = ui::read_file(&self.file, MAX_GRID_BYTES)?;
        let request = FillRequest { bank: self.bank, limit: self.limit, ..FillRequest::new(text.lines()) };
        let found = context.database()?.crossword_solve(&request).map_err(|error| match error.code() {
            "invalid-grid" if self.file.as_os_str() != "-" => error.in_file(self.file.display()),
            _ => error,
        })?;
        context.print(&found, || ui::joined(found.solutions.iter().map(|rows| drawn(rows)), "\n\n"))?;
        if !found.unfit.is_empty() {
            context.note(phrase!("crossword.unfit", runs = context.language().list(&found.unfit)));
        } else if !found.complete {
            context.note(phrase!("crossword.more", count = found.solutions.len()));
        } else if found.solutions.is_empty() {
            context.note(phrase!("crossword.none"));
        }
        Ok(Exit::found(!found.solutions.is_empty()))
    }
}

/// In marks as wide as a character, which `solve` reads too.
fn drawn(rows: &[String]) -> String {
    rows.join("\n").replace('.', "．").replace('?', "？")
}

fn describe(crossword: &Crossword, with_solution: bool, language: Language) -> String {
    let bank = language.say(phrase!("crossword.bank", bank = ui::joined(&crossword.bank, " ")));
    ui::joined(
        [drawn(&crossword.grid), bank].into_iter().chain(with_solution.then(|| drawn(&crossword.solution))),
        "\n\n",
    )
}
