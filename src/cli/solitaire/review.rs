//! `miti solitaire review`

use super::names;
use crate::api::lookup::Gloss;
use crate::api::solitaire::{GameId, GameReview, GameReviewRequest, ReviewedMove};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::error::Result;
use crate::language::{Language, phrase};

/// Go through a saved game, and show where a win was let go and what would have kept it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire review 1")]
pub struct Args {
    /// Its number, from `miti solitaire games`
    game: GameId,
    /// How long to think about the whole game
    #[arg(long, value_name = "N", default_value_t = GameReviewRequest::DEFAULT_TIME_MS)]
    time_ms: u64,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request = GameReviewRequest::new(self.game).time_ms(self.time_ms);
        let database = context.database()?;
        let review = database.game_review(&request)?;
        let missed =
            review.moves.iter().filter(|turn| turn.turning_point).filter_map(|turn| turn.better.as_ref());
        let missed = database.glosses(&Vec::from_iter(missed.map(ToString::to_string)))?;
        let language = context.language_of_output();
        context.print(&review, || language.in_own_script(&describe(&review, &missed, language)))?;
        Ok(Exit::Done)
    }
}

/// `missed` has the idioms that would have kept a win.
fn describe(review: &GameReview, missed: &[Gloss], language: Language) -> String {
    let header = [
        phrase!("solitaire.review.move"),
        phrase!("solitaire.review.player"),
        phrase!("solitaire.review.idiom"),
        phrase!("solitaire.review.verdict"),
        phrase!("solitaire.review.remark"),
    ];
    let opening = vec![0.to_string(), language.say(phrase!("solitaire.opening")), review.opening.to_string()];
    let rows = [opening].into_iter().chain(review.moves.iter().map(|turn| row(turn, language)));
    let mut lines = vec![ui::table(&header.map(|title| language.say(title)), rows)];
    let slips: Vec<usize> =
        review.moves.iter().filter(|turn| turn.turning_point).map(|turn| turn.ply).collect();
    lines.push(language.say(if slips.is_empty() {
        phrase!("solitaire.review.no-slips")
    } else {
        phrase!("solitaire.review.slips", moves = language.list(slips))
    }));
    lines.extend(
        missed.iter().filter_map(|gloss| Some(format!("{}  {}", gloss.word, gloss.explanation.as_ref()?))),
    );
    if review.unsettled > 0 {
        lines.push(language.say(phrase!("solitaire.review.unsettled", count = review.unsettled)));
    }
    lines.join("\n")
}

fn row(turn: &ReviewedMove, language: Language) -> Vec<String> {
    let gave_up = || language.say(phrase!("solitaire.review.gave-up"));
    let remark = turn.better.as_ref().map(|better| match turn.turning_point {
        true => phrase!("solitaire.review.let-go", better = better),
        false => phrase!("solitaire.review.surer", better = better),
    });
    vec![
        turn.ply.to_string(),
        names::player(turn.player, language),
        turn.idiom.as_ref().map_or_else(gave_up, ToString::to_string),
        names::verdict(turn.after, language),
        remark.map(|remark| language.say(remark)).unwrap_or_default(),
    ]
}
