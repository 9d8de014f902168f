//! Plays games against the contest's server, one after another.
//!
//! The server deals the first idiom and announces our wins. A loss we must notice ourselves, by having
//! no move; if the server does not then deal again, we call anew.

use std::time::{Duration, Instant};

use super::said::{Said, understand};
use super::socket::{Server, Socket};
use crate::error::{Error, Problem, Result, quoted};
use crate::reading::Word;
use crate::solitaire::graph::Graph;
use crate::solitaire::player::{Decision, Player};
use crate::solitaire::position::{IllegalMove, Position};

/// After a loss, how long to wait for the server to deal again before calling anew.
const NEW_GAME_WAIT: Duration = Duration::from_secs(1);

/// What the caller may want to show.
pub(crate) enum Event<'a> {
    NewGame,
    TheirMove(&'a Word),
    OurMove(&'a Word, Decision),
    Won,
    Lost,
}

#[derive(Clone, Debug, Default, serde::Serialize)]
pub(crate) struct Tally {
    pub flag: Option<String>,
    pub wins: u32,
    pub losses: u32,
}

/// Plays until the server gives the flag, or `most_losses` games are lost.
pub(crate) fn compete(
    server: &Server,
    graph: &Graph,
    player: &mut dyn Player,
    most_losses: u32,
    tell: &dyn Fn(Event<'_>),
) -> Result<Tally> {
    let mut socket = server.connect()?;
    let mut position = Position::new(graph);
    let mut tally = Tally::default();
    loop {
        let patience = socket.patience();
        let silent = || Problem::ServerSilent { milliseconds: patience.as_millis() };
        match listen(&mut socket, patience)?.ok_or_else(silent)? {
            Said::Flag(flag) => return Ok(Tally { flag: Some(server.redacted(&flag)), ..tally }),
            Said::Refusal(reason) => {
                let idiom = position.history().last().map_or("", |idiom| graph.word(*idiom).as_str());
                return Err(Error::server_disagrees(format!(
                    "the server refused {}: {reason}",
                    quoted(idiom)
                )));
            }
            Said::GameWon => {
                tally.wins += 1;
                tell(Event::Won);
            }
            Said::NewGame | Said::Chatter => position = Position::new(graph),
            Said::Idiom(word) => {
                if position.history().is_empty() {
                    tell(Event::NewGame);
                }
                position.play(&word).map_err(their_fault)?;
                tell(Event::TheirMove(&word));
                if answer(&mut socket, &mut position, player, tell)? {
                    continue;
                }
                tally.losses += 1;
                tell(Event::Lost);
                if tally.losses >= most_losses {
                    return Ok(tally);
                }
                position = Position::new(graph);
                if !matches!(listen(&mut socket, NEW_GAME_WAIT), Ok(Some(Said::NewGame))) {
                    socket = server.connect()?;
                }
            }
        }
    }
}

/// The next reply that matters. Chatter does not put off the deadline.
fn listen(socket: &mut Socket<'_>, patience: Duration) -> Result<Option<Said>> {
    let deadline = Instant::now() + patience;
    loop {
        match socket.reply(deadline)?.map(|text| understand(&text)) {
            Some(Said::Chatter) => {}
            said => return Ok(said),
        }
    }
}

/// Makes our move, and tells whether there was one.
fn answer(
    socket: &mut Socket<'_>,
    position: &mut Position<'_>,
    player: &mut dyn Player,
    tell: &dyn Fn(Event<'_>),
) -> Result<bool> {
    if position.playable_arcs().next().is_none() {
        return Ok(false);
    }
    // The player thinks on another thread, while this one keeps the pings going.
    let decision = std::thread::scope(|scope| {
        let thinking = scope.spawn(|| player.choose(position));
        while !thinking.is_finished() {
            socket.poll()?;
        }
        Ok::<_, Error>(thinking.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    let Some(idiom) = decision.idiom else { return Ok(false) };
    position.push(idiom);
    socket.go(position.graph.word(idiom).as_str())?;
    tell(Event::OurMove(position.graph.word(idiom), decision));
    Ok(true)
}

fn their_fault(illegal: IllegalMove) -> Error {
    Error::server_disagrees(illegal).at("the server's move")
}
