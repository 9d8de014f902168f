//! Every operation that the server offers. None runs SQL, names a file or changes a dictionary.

use super::requests::{
    ClueLine, ClueRequest, ExportFormat, ExportRequest, GameMove, GameNumber, GameThinking, GlossRequest,
};
use super::route::{Reply, Route};
use crate::api::Database;
use crate::api::lookup::Gloss;
use crate::api::solitaire::{Check, CheckRequest};
use crate::api::wordle::clue_line;
use crate::error::Result;
use crate::language::Language;
use crate::sheet::{self, ENTRY_COLUMNS, GLOSS_COLUMNS, SheetFormat};

pub(super) const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
pub(super) const TEXT: &str = "text/plain; charset=utf-8";

pub(super) fn all() -> Vec<Route> {
    [dictionary(), solitaire(), saved_games(), wordle()].concat()
}

fn dictionary() -> Vec<Route> {
    vec![
        Route::json("/api/find", "Find idioms", Database::find),
        Route::json("/api/show", "All that is known of a word", Database::show),
        Route::json(
            "/api/gloss",
            "The reading and meaning of each word",
            |database, request: &GlossRequest| glosses(database, &request.words),
        ),
        Route::file("/api/export", "A list of idioms as a file", export),
    ]
}

fn solitaire() -> Vec<Route> {
    vec![
        Route::json("/api/solitaire/next", "The idioms that can follow", Database::solitaire_next),
        Route::json("/api/solitaire/move", "A reply to a game so far", Database::solitaire_reply),
        Route::worded("/api/solitaire/check", "Whether a game keeps to the rules", check),
        Route::json("/api/solitaire/analyze", "Every reply, with its verdict", Database::solitaire_analyze),
        Route::json("/api/solitaire/chain", "A chain of common idioms", Database::solitaire_chain),
        Route::json("/api/solitaire/path", "The shortest chain between two words", Database::solitaire_path),
        Route::json("/api/solitaire/longest", "The longest chain", Database::solitaire_longest),
        Route::json("/api/solitaire/review", "Where a saved game's wins were let go", Database::game_review),
    ]
}

fn saved_games() -> Vec<Route> {
    vec![
        Route::json("/api/game/start", "Start a saved game of solitaire", Database::game_start),
        Route::json("/api/game/show", "How a game stands", |database, request: &GameNumber| {
            database.game(request.game)
        }),
        Route::json("/api/game/play", "Play a person's idiom", |database, request: &GameMove| {
            database.game_play(request.game, &request.idiom)
        }),
        Route::json("/api/game/reply", "Have the program move", |database, request: &GameThinking| {
            database.game_reply(request.game, &request.thinking)
        }),
        Route::json("/api/game/hint", "A move to try", |database, request: &GameThinking| {
            database.game_hint(request.game, &request.thinking)
        }),
        Route::json("/api/game/undo", "Take back a person's last move", |database, request: &GameNumber| {
            database.game_undo(request.game)
        }),
        Route::json("/api/game/resign", "Give up", |database, request: &GameNumber| {
            database.game_resign(request.game)
        }),
    ]
}

fn wordle() -> Vec<Route> {
    vec![
        Route::json("/api/wordle/next", "The candidates, and the best guess", Database::wordle_next),
        Route::json("/api/wordle/mark", "Mark a guess against an answer", Database::wordle_marks),
        Route::json("/api/wordle/tiles", "The tiles of a guess or a clue", Database::wordle_tiles),
        Route::json("/api/wordle/clue", "The clue for marked tiles", |_, request: &ClueRequest| {
            Ok(ClueLine { clue: clue_line(&request.guess, &request.tiles, request.method) })
        }),
        Route::json("/api/wordle/play", "How a round stands", Database::wordle_round),
        Route::json("/api/wordle/review", "Each guess of a round beside the best", Database::wordle_review),
    ]
}

fn check(database: &Database, request: &CheckRequest, language: Language) -> Result<Check> {
    let mut check = database.solitaire_check(request)?;
    check.refusal = check.refusal.map(|refusal| refusal.in_language(language));
    Ok(check)
}

fn glosses(database: &Database, words: &[String]) -> Result<Vec<Gloss>> {
    words.iter().map(|word| database.gloss(word)).collect()
}

fn export(database: &Database, request: &ExportRequest, _: Language) -> Result<Reply> {
    let (format, media_type) = match request.format {
        ExportFormat::Xlsx => (SheetFormat::Xlsx, XLSX),
        ExportFormat::Anki => (SheetFormat::Anki, TEXT),
        ExportFormat::Csv => (SheetFormat::Excel, TEXT),
    };
    let mut bytes = Vec::new();
    if request.words.is_empty() {
        sheet::write_records(format, ENTRY_COLUMNS, database.find(&request.find)?, &mut bytes)?;
    } else {
        sheet::write_records(format, GLOSS_COLUMNS, glosses(database, &request.words)?, &mut bytes)?;
    }
    Ok(Reply { media_type, bytes })
}
