//! `miti solitaire`

mod analyze;
mod arena;
mod certify;
mod chain;
mod check;
mod contest;
mod longest;
mod names;
mod next;
mod options;
mod path;
mod play;
mod prove;
mod puzzle;
mod reply;
mod review;
mod sets;
mod solve;

use super::context::Context;
use super::exit::Exit;
use super::listing::ListingOptions;
use super::{jobs, ui};
use crate::api::jobs::{JobId, JobKind};
use crate::api::solitaire::GameId;
use crate::error::Result;

const JOB_KINDS: &[JobKind] = &[JobKind::Solitaire, JobKind::Solve];

/// Play, analyse and chain idiom solitaire (成语接龙)
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  miti solitaire play
  miti solitaire play --level friendly --lenient
  miti solitaire move 一心一意 意气风发
  miti solitaire path 画蛇添足 一个顶俩")]
pub enum Command {
    Play(play::Args),
    Move(reply::Args),
    Check(check::Args),
    Next(next::Args),
    Chain(chain::Args),
    Puzzle(Box<puzzle::Args>),
    Review(review::Args),
    Analyze(analyze::Args),
    Sets(sets::Args),
    Path(path::Args),
    Longest(longest::Args),
    Arena(arena::Args),
    Contest(contest::Args),
    Prove(prove::Args),
    Solve(solve::Args),
    Resume(solve::ResumeArgs),
    Certify(certify::Args),
    Merge(solve::MergeArgs),
    /// List the saved games
    #[command(after_help = "Examples:\n  miti solitaire games")]
    Games(ListingOptions),
    /// Forget a saved game
    #[command(after_help = "Examples:\n  miti solitaire forget 1")]
    Forget {
        /// Its number, from `miti solitaire games`
        game: GameId,
    },
    /// List the jobs of `prove` and `solve`
    #[command(after_help = "Examples:\n  miti solitaire jobs")]
    Jobs(ListingOptions),
    /// Forget one of those jobs
    #[command(after_help = "Examples:\n  miti solitaire remove 1")]
    Remove {
        /// Its number, from `miti solitaire jobs`
        job: JobId,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Play(args) => args.run(context),
            Self::Move(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Next(args) => args.run(context),
            Self::Chain(args) => args.run(context),
            Self::Puzzle(args) => args.run(context),
            Self::Review(args) => args.run(context),
            Self::Analyze(args) => args.run(context),
            Self::Sets(args) => args.run(context),
            Self::Path(args) => args.run(context),
            Self::Longest(args) => args.run(context),
            Self::Arena(args) => args.run(context),
            Self::Contest(args) => args.run(context),
            Self::Prove(args) => args.run(context),
            Self::Solve(args) => args.run(context),
            Self::Resume(args) => args.run(context),
            Self::Certify(args) => args.run(context),
            Self::Merge(args) => args.run(context),
            Self::Games(listing) => list_games(context, &listing),
            Self::Forget { game } => {
                context.print(&context.database()?.game_remove(game)?, String::new).map(|()| Exit::Done)
            }
            Self::Jobs(listing) => jobs::list(context, &listing, JOB_KINDS),
            Self::Remove { job } => jobs::remove(context, JOB_KINDS, job),
        }
    }
}

fn list_games(context: &Context, listing: &ListingOptions) -> Result<Exit> {
    let listing = listing.open(context)?;
    let games = context.database()?.games()?;
    let columns = [
        "id",
        "dict",
        "rule",
        "first_player",
        "second_player",
        "status",
        "winner",
        "idioms",
        "created",
        "ending",
    ];
    listing.print_records(&columns, &games, || ui::records(&columns, &games))?;
    Ok(Exit::Done)
}
