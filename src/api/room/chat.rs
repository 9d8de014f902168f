//! A group's chat: which messages are for the bot, and what each one does.
//!
//! In doubt a message is the group's own talk. So a move must be an idiom, or a slip for one that could be played.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::standing::RoomStanding;
use crate::api::command::{Command, plain_line};
use crate::api::database::Database;
use crate::api::quiz::QuizRequest;
use crate::api::solitaire::{CheckRequest, Game, GameRequest, PlayerKind, Seat, Thinking};
use crate::api::wordle::{GuessRequest, HostedRound, NewRoundRequest, RoundId};
use crate::dictionary::Tier;
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::language::phrase;
use crate::reading::Word;
use crate::room::Name;
use crate::wordle::rules::PLACES;

const QUESTIONS: usize = 5;

/// A message for [`Database::room_say`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[setters(strip_option, into)]
#[non_exhaustive]
pub struct ChatRequest {
    /// The room's label. On a server that has at least 16 characters, since whoever knows it may play.
    #[setters(skip)]
    pub room: String,
    /// What was said.
    #[setters(skip)]
    pub text: String,
    /// Who said it, for the scores.
    pub name: Option<String>,
    /// The group's date, for its daily round. By default that of miti's machine.
    pub date: Option<String>,
}

impl ChatRequest {
    /// From nobody in particular.
    pub fn new(room: impl Into<String>, text: impl Into<String>) -> Self {
        Self { room: room.into(), text: text.into(), name: None, date: None }
    }
}

/// What a bot is to send back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ChatReply {
    /// Null for the group's own talk.
    pub reply: Option<String>,
    /// The round whose board has changed, for a bot that sends `round/board` too.
    pub round: Option<RoundId>,
}

/// What can be asked for at any time.
#[derive(Clone, Copy, strum::EnumString)]
enum Wish {
    #[strum(serialize = "接龙", serialize = "成语接龙", serialize = "solitaire")]
    Solitaire,
    #[strum(serialize = "短语接龙", serialize = "solitaire phrases")]
    SolitaireWithPhrases,
    #[strum(serialize = "汉兜", serialize = "猜成语", serialize = "wordle")]
    Round,
    #[strum(serialize = "每日", serialize = "每日汉兜", serialize = "今日汉兜", serialize = "daily")]
    Daily,
    #[strum(serialize = "测验", serialize = "答题", serialize = "成语测验", serialize = "quiz")]
    Quiz,
    #[strum(serialize = "排行", serialize = "排行榜", serialize = "积分", serialize = "scores")]
    Scores,
    #[strum(serialize = "帮助", serialize = "help")]
    Help,
}

/// One message, in the making of its reply.
struct Chat<'a> {
    database: &'a Database,
    request: &'a ChatRequest,
    /// Simplified and in lower case.
    line: String,
}

fn saying(text: String) -> ChatReply {
    ChatReply { reply: Some(text), round: None }
}

impl Database {
    /// Takes any message of a room's chat, and gives the text to send back. Pass a room's messages in their order.
    pub fn room_say(&self, request: &ChatRequest) -> Result<ChatReply> {
        request.name.as_deref().map(str::parse::<Name>).transpose()?;
        let standing = self.room(&request.room)?;
        match (Chat { database: self, request, line: plain_line(&request.text) }).reply(&standing) {
            Err(error)
                if error.kind() == ErrorKind::Input
                    && !matches!(error.problem(), Problem::InvalidRequest { field, .. } if field == "daily") =>
            {
                Ok(saying(self.worded_refusal(error)))
            }
            replied => replied,
        }
    }
}

impl Chat<'_> {
    fn reply(&self, standing: &RoomStanding) -> Result<ChatReply> {
        let line = self.line.trim_end_matches(['.', '。', '!', '~']);
        if let Ok(wish) = line.trim_start_matches('/').parse() {
            return self.grant(wish, standing);
        }
        // A letter or a question mark is a command only at a prompt.
        let command = Command::of(line).filter(|_| line.chars().count() > 1);
        match (standing, command) {
            (RoomStanding { game: None, round: None, question: None, .. }, _) => Ok(ChatReply::default()),
            (RoomStanding { game: Some(game), .. }, _) => {
                self.in_game(game, command).map(|reply| ChatReply { reply, round: None })
            }
            (RoomStanding { round: Some(round), .. }, _) => self.in_round(round, command, line),
            (_, Some(Command::Resign)) => {
                Ok(saying(self.database.worded_end_of_quiz(&self.database.end_quiz(&self.request.room)?)))
            }
            (_, Some(Command::Hint | Command::Undo)) => {
                Ok(saying(self.database.language.say(phrase!("chat.not-in-a-quiz"))))
            }
            _ => self.in_quiz(line),
        }
    }

    /// What is open already is shown again, so that nobody ends another's game by asking for one.
    fn grant(&self, wish: Wish, standing: &RoomStanding) -> Result<ChatReply> {
        let (database, room) = (self.database, &self.request.room);
        let start_round = |request: NewRoundRequest| database.round_start(&request.room(room));
        // A day's round can be come back to.
        let is_free = standing.game.is_none()
            && standing.question.is_none()
            && standing.round.as_ref().is_none_or(|round| round.daily.is_some());
        Ok(saying(match (wish, standing) {
            (Wish::Scores, _) => database.worded_scores(&standing.scores),
            (Wish::Help, _) => database.language.say(phrase!("chat.help")),
            (Wish::Solitaire | Wish::SolitaireWithPhrases, RoomStanding { game: Some(game), .. })
                if game.phrases || matches!(wish, Wish::Solitaire) =>
            {
                self.with_reply(game.clone())?
            }
            (Wish::Round, RoomStanding { round: Some(round), .. }) if !is_free => {
                database.worded_round(round, &round.guesses)
            }
            (Wish::Quiz, RoomStanding { question: Some(question), .. }) => question.worded(),
            _ if !is_free => database.language.say(phrase!("chat.busy")),
            (Wish::Solitaire | Wish::SolitaireWithPhrases, _) => {
                let request = GameRequest::default()
                    .second(Seat::Program(PlayerKind::Friendly))
                    .lenient(true)
                    .phrases(matches!(wish, Wish::SolitaireWithPhrases))
                    .length(4);
                database.worded_game(&database.game_start(&request.room(room))?)?
            }
            (Wish::Round, _) => {
                database.worded_round(&start_round(NewRoundRequest::default().tier(Tier::Everyday))?, &[])
            }
            (Wish::Daily, _) => {
                let round = start_round(
                    NewRoundRequest::default().daily(self.request.date.as_deref().unwrap_or("today")),
                )?;
                database.worded_round(&round, &round.guesses)
            }
            (Wish::Quiz, _) => {
                database.room_quiz(&QuizRequest::default().count(QUESTIONS).room(room))?.worded()
            }
        }))
    }

    fn in_game(&self, game: &Game, command: Option<Command>) -> Result<Option<String>> {
        let database = self.database;
        let changed = match command {
            // The last reply never came, or the program moves first.
            _ if game.turn.player != Seat::Manual => {
                let is_idiom = database.idiom(&self.request.text).is_ok_and(|idiom| idiom.is_some());
                return (is_idiom || command.is_some()).then(|| self.with_reply(game.clone())).transpose();
            }
            Some(Command::Hint) => {
                let idiom = database.game_hint(game, &Thinking::default())?.idiom.unwrap_or_default();
                return Ok(Some(
                    database
                        .language
                        .say(phrase!("solitaire.hint.unknown", idiom = database.in_script(&idiom))),
                ));
            }
            Some(Command::Undo) => database.game_undo(game)?,
            Some(Command::Resign) => database.game_resign(game)?,
            _ => match database.game_play_as(game, &self.request.text, self.request.name.as_deref()) {
                Err(error) if self.is_no_move(&error, game)? => return Ok(None),
                Err(error) => match error.problem() {
                    Problem::SetPhrase { word } => {
                        return Ok(Some(
                            database
                                .language
                                .say(phrase!("chat.set-phrase", word = database.in_script(word))),
                        ));
                    }
                    _ => return Err(error),
                },
                Ok(played) => played,
            },
        };
        self.with_reply(changed).map(Some)
    }

    fn is_no_move(&self, error: &Error, game: &Game) -> Result<bool> {
        Ok(match error.problem() {
            Problem::UnknownWord { word, suggestions, .. } => {
                let is_meant = |legal: &Word| {
                    legal.len() == word.chars().count()
                        && suggestions.iter().any(|near| legal.as_str() == near)
                };
                !self.database.game_replies(game.game)?.iter().any(is_meant)
            }
            // Set phrases are common in talk, so only one that would link was meant as a move.
            Problem::SetPhrase { word } => {
                let last_and_this = game.chain.last().map(Word::as_str).into_iter().chain([word.as_str()]);
                let request =
                    CheckRequest::new(last_and_this).rule(game.rule).house(game.house_rules().phrases(true));
                !self.database.solitaire_check(&request)?.legal
            }
            Problem::WrongLink { word, .. } => game.phrases && self.database.idiom(word)?.is_none(),
            Problem::InvalidWord { .. } | Problem::TooLarge { .. } => true,
            _ => false,
        })
    }

    fn with_reply(&self, game: Game) -> Result<String> {
        let is_on_turn = game.winner.is_none() && game.turn.player != Seat::Manual;
        self.database.worded_game(&if is_on_turn {
            self.database.game_reply(&game, &Thinking::default())?
        } else {
            game
        })
    }

    fn in_round(&self, round: &HostedRound, command: Option<Command>, line: &str) -> Result<ChatReply> {
        let (database, id) = (self.database, round.round);
        let after = match command {
            Some(Command::Hint) => {
                let hints = database.language.list(database.round_hint(id, None)?.hints);
                return Ok(saying(
                    database.language.say(phrase!("wordle.hint", hint = database.in_script(&hints))),
                ));
            }
            Some(Command::Undo) => database.round_undo(id)?,
            Some(Command::Resign) => database.round_resign(id)?,
            _ => {
                let said = self.request.text.trim().trim_end_matches(['.', '。', '!', '！', '?', '？', '~']);
                let is_four = |text: &str| text.parse::<Word>().is_ok_and(|word| word.len() == PLACES);
                let is_idiom = |text: &&str| is_four(text) && database.is_idiom_of_round(id, text);
                let after_verb = ["猜", "guess"].iter().find_map(|verb| line.strip_prefix(verb));
                // Without the pause, 猜不出来啊 would cost a try.
                let announced = after_verb
                    .and_then(|rest| rest.strip_prefix([' ', ':']))
                    .map(str::trim)
                    .filter(|rest| is_four(rest));
                let Some(guess) = [said].into_iter().chain(after_verb).find(is_idiom).or(announced) else {
                    return Ok(ChatReply::default());
                };
                database.round_guess(&GuessRequest {
                    name: self.request.name.clone(),
                    ..GuessRequest::new(id, guess.trim())
                })?
            }
        };
        let new_guesses = after.guesses.get(round.guesses.len()..).unwrap_or_default();
        Ok(ChatReply {
            reply: Some(database.worded_round(&after, new_guesses)),
            round: (after.guesses != round.guesses).then_some(id),
        })
    }

    /// In a chat a bare number mostly means "me too".
    fn in_quiz(&self, line: &str) -> Result<ChatReply> {
        let ChatRequest { room, text, name, .. } = self.request;
        if line.parse::<u8>().is_ok() {
            return Ok(ChatReply::default());
        }
        match self.database.room_answer(room, text, name.as_deref()) {
            Err(error) if matches!(error.problem(), Problem::InvalidRequest { .. }) => {
                Ok(ChatReply::default())
            }
            settled => self.database.worded_settlement(&settled?, room, name.as_deref()).map(saying),
        }
    }
}
