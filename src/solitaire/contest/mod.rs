//! A client for the solitaire challenge of USTC Hackergame 2019: win four games in a row.

mod frame;
mod socket;

use std::time::{Duration, Instant};

pub(crate) use socket::Server;
use socket::Socket;

use super::graph::Graph;
use super::player::{Decision, Player};
use super::position::{IllegalMove, Position};
use crate::error::{Error, Problem, Result, quoted};
use crate::reading::Word;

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

/// What a `reply` means.
enum Said {
    NewGame,
    Idiom(Word),
    GameWon,
    Flag(String),
    Refusal(&'static str),
    Chatter,
}

fn understand(text: &str) -> Said {
    const REFUSALS: [(&str, &str); 3] = [
        ("未识别的成语", "it does not know the idiom"),
        ("错误的拼音", "it reads the link otherwise"),
        ("已经使用过", "the idiom was already used"),
    ];
    let flag = text.find("flag{").and_then(|start| Some(&text[start..=start + text[start..].find('}')?]));
    // A winning move is followed by a picture.
    let first_piece = text
        .trim_start()
        .split(|character: char| character.is_whitespace() || character == '<')
        .next()
        .unwrap_or_default();
    match REFUSALS.iter().find(|refusal| text.contains(refusal.0)) {
        Some(refusal) => Said::Refusal(refusal.1),
        None if text.contains("接龙红包") => Said::NewGame,
        None if text.contains("成功领取红包") => Said::GameWon,
        None => match (flag, first_piece.parse()) {
            (Some(flag), _) => Said::Flag(flag.to_owned()),
            (None, Ok(word)) if !text.contains("恭喜你") => Said::Idiom(word),
            _ => Said::Chatter,
        },
    }
}

/// Plays until the server gives the flag, or `most_losses` games are lost.
pub(crate) fn compete(
    server: &Server,
    graph: &Graph,
    player: &mut dyn Player,
    most_losses: u32,
    tell: &dyn Fn(Event<'_>),
) -> Result<Tally> {
    let (mut socket, mut position, mut tally) = (server.connect()?, Position::new(graph), Tally::default());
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
