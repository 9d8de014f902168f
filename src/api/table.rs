//! Every operation, once. [`Database::call`], the routes, their description and Python's methods
//! are all made from this table; `docs/architecture.md` says how to add a row.
//!
//! A row has the operation's name, its reach, its cost, the method of [`Database`] that runs it,
//! and its summary. In brackets are the fields that Python takes by position. If the method takes
//! plain arguments instead of a request, a function that passes them on follows it.

use std::sync::LazyLock;

use super::database::Database;
use super::export::ExportRequest;
use super::import::{ImportRequest, RemoveImportRequest, UndoImportRequest};
use super::jobs::{JobRequest, JobsRequest};
use super::lookup::{FindRequest, GlossRequest, WordRequest};
use super::operation::{NoRequest, Operation, Reach, bulk, quick, search, write};
use super::quiz::LearnerRequest;
use super::room::requests::{RoomChoice, RoomLabel};
use super::scan::ScanRequest;
use super::shortcuts::{CluesRequest, DigestRequest};
use super::solitaire::MoveRequest;
use super::solitaire::requests::{GameChange, GameMove, GameNumber, GameThinking};
use super::wordle::requests::{RoundHint, RoundMethod, RoundNumber, RoundView};
use super::wordle::{AdviceRequest, MarkRequest, OpenersRequest};
use crate::error::{Error, Result, quoted};

macro_rules! operations {
    ($($(#[$condition:meta])? $name:literal, $reach:ident, $cost:expr, $method:ident($($positional:ident),*) $(= $run:expr)?, $summary:literal;)+) => {
        vec![$($(#[$condition])? Operation::new(
            $name,
            $summary,
            Reach::$reach,
            (stringify!($method), &[$(stringify!($positional)),*]),
            $cost,
            operations!(@run $method $($run)?),
        )),+]
    };
    (@run $method:ident) => { Database::$method };
    (@run $method:ident $run:expr) => { $run };
}

static TABLE: LazyLock<Vec<Operation>> = LazyLock::new(|| {
    operations! {
        "find", Public, FindRequest::cost, find(pattern), "The idioms that meet every condition, the commonest first";
        "find/near", Public, quick, near_misses(pattern), "For a search that finds nothing: what hides its idioms, and what a slip may have meant";
        "count", Public, quick, count(pattern), "How many idioms `find` gives";
        "themes", Public, quick, themes() = |db, _: &NoRequest| db.themes(), "The themes that `find` can select by";
        "labels", Public, quick, labels() = |db, _: &NoRequest| db.labels(), "The labels of imported lists that `find` can select by";
        "scan", Public, ScanRequest::cost, scan(text), "The idioms in a text, and those that are miswritten";
        "show", Public, quick, show(word), "All that is known of a word, or else its near matches";
        "gloss", Public, quick, glosses(words) = GlossRequest::glosses, "The reading and meaning of each word, listed or not";
        "export", Public, ExportRequest::cost, export(format), "A list of idioms as a file";
        "paper", Public, search, paper(format), "A quiz, crosswords, a chain or a list as a worksheet";
        "audit", Owner, bulk, audit(word), "The readings and texts that were repaired or deserve a look";
        "sql", Owner, search, sql(query, values), "The rows of SQL that only reads, or of a named query";
        // A browser has no paths, and the readers are large.
        #[cfg(not(target_family = "wasm"))]
        "import", Owner, bulk, import(path) = ImportRequest::import, "Load a word list, or a folder of them";
        "import/list", Owner, quick, imports() = |db, _: &NoRequest| db.imports(), "The layers of all dictionaries, the oldest first";
        "import/undo", Owner, write, import_undo() = |db, of: &UndoImportRequest| db.import_undo(of.dict.as_deref()), "Take back the last import";
        "import/remove", Owner, write, import_remove(number) = |db, of: &RemoveImportRequest| db.import_remove(of.number), "Take back any import";

        "word/set", Owner, write, word_set(word, pinyin), "Add a word, or set its reading or meaning";
        "word/remove", Owner, write, word_remove(word), "Remove a word, and keep imports from bringing it back";
        "word/reset", Owner, write, word_reset(word), "Forget your change to a word";
        "word/list", Owner, quick, word_list() = |db, _: &NoRequest| db.word_list(), "Your changes to words";
        "dict/list", Owner, quick, dictionaries() = |db, _: &NoRequest| db.dictionaries(), "The dictionaries, with how much each holds";
        "dict/export", Owner, bulk, dict_export(format), "A whole dictionary as a file";
        "dict/remove", Owner, write, dict_remove(), "Remove the dictionary that is in use";
        "db/info", Owner, quick, db_info() = |db, _: &NoRequest| db.db_info(), "The file's path, format and contents";
        "db/check", Owner, bulk, db_check(), "Verify the file and all derived data";
        "db/schema", Owner, quick, db_schema() = |db, _: &NoRequest| db.db_schema(), "The statements that define the tables and views";

        "solitaire/next", Public, quick, solitaire_next(word), "The idioms that can follow a word or a game so far";
        "solitaire/move", Public, MoveRequest::cost, solitaire_reply(history, rule), "A reply to a game so far, with a verdict that is a proof or `unknown`";
        "solitaire/check", Public, quick, solitaire_check(history), "Whether a game keeps to the rules; an illegal move is an answer, not an error";
        "solitaire/analyze", Public, search, solitaire_analyze(history), "Every reply, with its verdict and a main line";
        "solitaire/chain", Public, quick, solitaire_chain(from), "A chain of common idioms";
        "solitaire/path", Public, quick, solitaire_path(from, to), "The shortest chain between two words";
        "solitaire/longest", Public, search, solitaire_longest(from), "A longest chain, with a bound on how long any can be";
        "solitaire/puzzle", Public, search, solitaire_puzzle(moves), "An endgame that is won in exactly so many moves, with every winning idiom";
        "solitaire/defend", Public, search, solitaire_defend(history, moves), "The best defence to a move in an endgame, or why that move fails";
        "solitaire/review", Public, search, game_review(game), "Each turn of a saved game, judged";
        "solitaire/sets", Owner, search, solitaire_sets(history), "The classic player's kill sets and safe sets";
        "solitaire/arena", Owner, search, solitaire_arena(players), "A match between two programs";
        "solitaire/prove", Owner, search, solitaire_prove(history), "Prove a position won or lost; the same request continues the job";
        "solitaire/solve", Owner, search, solitaire_solve(), "Prove who wins from every start; the same request continues the job";
        "solitaire/resume", Owner, search, solitaire_resume(job), "Continue a job of `solitaire/solve`";
        "solitaire/certify", Owner, search, solitaire_certify(history), "Proofs that a separate program can check";
        "solitaire/merge", Owner, search, solitaire_merge(databases), "Join the shards of `solitaire/solve`";

        "game/start", Public, write, game_start(opening), "Start a saved game of solitaire";
        "game/show", Public, quick, game(game) = |db, of: &GameNumber| db.game(of.game), "How a game stands";
        "game/adopt", Public, write, game_adopt(game) = |db, of: &GameNumber| db.game_adopt(of.game), "The game if the caller may change it, or else a copy that they may";
        "game/play", Public, write, game_play(game, idiom) = GameMove::play, "Play a person's idiom";
        "game/reply", Public, GameThinking::cost_of_reply, game_reply(game) = GameThinking::reply, "Have the program move";
        "game/hint", Public, GameThinking::cost_of_hint, game_hint(game) = GameThinking::hint, "A move to try";
        "game/replies", Public, quick, game_replies(game) = |db, of: &GameNumber| db.game_replies(of.game), "The idioms that could be played now";
        "game/undo", Public, write, game_undo(game) = |db, of: &GameChange| db.game_undo(of.seen()), "Take back a resignation, or a person's last move and any reply to it";
        "game/resign", Public, write, game_resign(game) = |db, of: &GameChange| db.game_resign(of.seen()), "End the game as a loss for the person who plays it";
        "game/remove", Public, write, game_remove(game) = |db, of: &GameNumber| db.game_remove(of.game), "Forget a game";
        "game/list", Owner, bulk, games() = |db, _: &NoRequest| db.games(), "All saved games, the oldest first";

        "wordle/next", Public, AdviceRequest::cost, wordle_next(clues), "The candidates that the clues leave, and the best guess";
        "wordle/mark", Public, quick, wordle_marks(guess, answer), "Mark a guess against an answer";
        "wordle/tiles", Public, quick, wordle_tiles(clue), "The tiles of a guess or a clue";
        "wordle/clue", Public, quick, wordle_clue(guess, tiles), "The clue for tiles that a person has marked";
        "wordle/play", Public, quick, wordle_round(answer, guesses), "How a round stands; without an answer, it draws one";
        "wordle/review", Public, search, wordle_review(answer, guesses), "Each guess of a round beside the best";
        "wordle/openers", Owner, search, wordle_openers(top) = OpenersRequest::openers, "The best first guesses";
        "wordle/bench", Owner, search, wordle_bench(), "Play every four-character idiom as the answer";

        "round/start", Public, write, round_start(), "Start a round of 汉兜 whose answer miti keeps, or a day's";
        "round/show", Public, quick, round(round) = |db, of: &RoundView| db.round(of.round, of.symbols), "How a round stands";
        "round/guess", Public, write, round_guess(round, guess), "Mark a guess; a repeated one costs no try";
        "round/hint", Public, write, round_hint(round) = |db, of: &RoundHint| db.round_hint(of.round, of.hints), "Take a hint";
        "round/undo", Public, write, round_undo(round) = |db, of: &RoundNumber| db.round_undo(of.round), "Take back a resignation, or the last guess of an ordinary round";
        "round/resign", Public, write, round_resign(round) = |db, of: &RoundNumber| db.round_resign(of.round), "End a round, and see its answer";
        "round/review", Public, search, round_review(round) = |db, of: &RoundMethod| db.round_review(of.round, of.method), "Each guess of a finished round beside the best";
        #[cfg(feature = "picture")]
        "round/board", Public, quick, round_board(round) = |db, of: &RoundView| db.round_board(of.round, of.symbols), "A round's board as a PNG";
        "round/remove", Public, write, round_remove(round) = |db, of: &RoundNumber| db.round_remove(of.round), "Forget a round";

        "quiz", Public, search, quiz(count), "Questions that each have exactly one right choice";
        "quiz/answer", Public, write, quiz_answer(word, kind, correct), "Remember an answer, so that a missed idiom comes back";
        "quiz/record", Public, quick, quiz_record() = |db, of: &LearnerRequest| db.quiz_record(of.room.as_deref(), of.name.as_deref()), "How a learner stands, and what is due";
        "crossword/make", Public, search, crossword_make(words), "A crossword that has exactly one filling";
        "crossword/solve", Public, search, crossword_solve(grid, bank), "Every way to fill a grid";

        "room/say", Public, write, room_say(room, text, name), "What a bot replies to a message of a group's chat, if anything";
        "room/show", Public, quick, room(room) = |db, of: &RoomLabel| db.room(&of.room), "A room's open game, round or question, and its scores";
        "room/games", Public, quick, room_games(room) = |db, of: &RoomLabel| db.room_games(&of.room), "A room's games and rounds";
        "room/quiz", Public, search, room_quiz(room), "Open a quiz in a room";
        "room/answer", Public, write, room_answer(room, choice, name) = |db, of: &RoomChoice| db.room_answer(&of.room, &of.choice, of.name.as_deref()), "Settle a room's open question";
        "room/remove", Public, write, room_remove(room) = |db, of: &RoomLabel| db.room_remove(&of.room), "Forget all that was played and scored in a room";

        "hand/search", Owner, search, hand_search(digests), "Find the hands with these digests; the same request continues the job";
        "hand/try", Public, search, hand_try(digest), "Try a stretch of the hands for one digest, and say where to go on";
        "hand/resume", Owner, search, hand_resume(job), "Continue a paused search";
        "hand/merge", Owner, search, hand_merge(databases), "Join the shards of `hand/search`";
        "hand/hash", Owner, quick, hand_hash(hand), "Sort, spell and hash a hand, and find its waits";
        "hand/count", Owner, search, hand_count(), "How many hands a space has";
        "job/list", Owner, quick, jobs(kind) = |db, of: &JobsRequest| db.jobs(of.kind), "The jobs of one kind, the oldest first";
        "job/remove", Owner, write, remove_job(kind, job) = |db, of: &JobRequest| db.remove_job(of.kind, of.job), "Forget a job that is not running";

        "short/idiom", Owner, quick, idiom(word) = |db, of: &WordRequest| db.idiom(&of.word), "An idiom's reading, frequency and meaning, if it is listed";
        "short/gloss", Owner, quick, gloss(word) = |db, of: &WordRequest| db.gloss(&of.word), "The reading and meaning of one word, listed or not";
        "short/mark", Owner, quick, wordle_mark(guess, answer, rules) = |db, of: &MarkRequest| Ok(db.wordle_marks(of)?.clue), "Just the clue of `wordle/mark`";
        "short/advice", Owner, search, wordle_advice(clues, rules) = CluesRequest::advice, "Just the guess, the candidates and the standing of `wordle/next`";
        "short/hand", Owner, search, find_ready_hand(md5) = |db, of: &DigestRequest| db.find_ready_hand(&of.md5), "The ready hand with this digest, or none if all were tried";
    }
});

impl Operation {
    /// Every operation.
    pub fn all() -> &'static [Self] {
        &TABLE
    }

    /// The one of this name, such as `solitaire/move`.
    pub fn named(name: &str) -> Result<&'static Self> {
        let unknown = || Error::usage(format!("there is no operation {}", quoted(name)));
        TABLE.iter().find(|operation| operation.name == name).ok_or_else(unknown)
    }
}
