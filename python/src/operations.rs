//! Calls the core's method of a given name.

use std::path::Path;

use miti::api::import::ImportOptions;
use miti::{Database, Language};
use serde_json::json;

use crate::arguments::Arguments;
use crate::failure::{Failure, Result, to_json};

pub fn call(core: &Database, language: Language, method: &str, mut given: Arguments) -> Result<String> {
    match method {
        "find" => to_json(core.find(&given.rest()?)?),
        "show" => to_json(core.show(&given.rest()?)?),
        "gloss" => to_json(core.gloss(&given.take::<String>("word")?)?),
        "idiom" => to_json(core.idiom(&given.take::<String>("word")?)?.map(|idiom| {
            json!({
                "word": idiom.word,
                "pinyin": idiom.pinyin,
                "frequency": idiom.frequency,
                "explanation": idiom.explanation,
            })
        })),
        "dictionaries" => to_json(core.dictionaries()?),
        "sql" => to_json(core.sql(&given.rest()?)?),

        "solitaire_next" => to_json(core.solitaire_next(&given.rest()?)?),
        "solitaire_check" => {
            let mut check = core.solitaire_check(&given.rest()?)?;
            check.refusal = check.refusal.map(|refusal| refusal.in_language(language));
            to_json(check)
        }
        "solitaire_reply" => to_json(core.solitaire_reply(&given.rest()?)?),
        "solitaire_analyze" => to_json(core.solitaire_analyze(&given.rest()?)?),
        "solitaire_chain" => to_json(core.solitaire_chain(&given.rest()?)?),
        "solitaire_path" => to_json(core.solitaire_path(&given.rest()?)?),
        "solitaire_longest" => to_json(core.solitaire_longest(&given.rest()?)?),
        "solitaire_prove" => to_json(core.solitaire_prove(&given.rest()?)?),
        "solitaire_solve" => to_json(core.solitaire_solve(&given.rest()?)?),

        "game_start" => to_json(core.game_start(&given.rest()?)?),
        "game" => to_json(core.game(given.take("game")?)?),
        "games" => to_json(core.games()?),
        "game_play" => to_json(core.game_play(given.take("game")?, &given.take::<String>("idiom")?)?),
        "game_reply" => to_json(core.game_reply(given.take("game")?, &given.options()?)?),
        "game_hint" => to_json(core.game_hint(given.take("game")?, &given.options()?)?),
        "game_replies" => to_json(core.game_replies(given.take("game")?)?),
        "game_undo" => to_json(core.game_undo(given.take("game")?)?),
        "game_resign" => to_json(core.game_resign(given.take("game")?)?),
        "game_review" => to_json(core.game_review(&given.rest()?)?),

        "wordle_marks" => to_json(core.wordle_marks(&given.rest()?)?),
        "wordle_tiles" => to_json(core.wordle_tiles(&given.rest()?)?),
        "wordle_next" => to_json(core.wordle_next(&given.rest()?)?),
        "wordle_advice" => {
            let clues: Vec<String> = given.take("clues")?;
            let clues: Vec<&str> = clues.iter().map(String::as_str).collect();
            let advice = core.wordle_advice(&clues, given.take("rules")?)?;
            to_json(
                json!({"guess": advice.guess, "candidates": advice.candidates, "standing": advice.standing}),
            )
        }
        "wordle_openers" => {
            let top = given.take("top")?;
            to_json(core.wordle_openers(given.options()?, top)?)
        }
        "wordle_round" => to_json(core.wordle_round(&given.rest()?)?),
        "wordle_review" => to_json(core.wordle_review(&given.rest()?)?),

        "hand_search" => to_json(core.hand_search(&given.rest()?)?),
        "hand_resume" => to_json(core.hand_resume(&given.rest()?)?),
        "find_ready_hand" => to_json(core.find_ready_hand(&given.take::<String>("md5")?)?),
        "jobs" => to_json(core.jobs(given.take("kind")?)?),
        "remove_job" => to_json(core.remove_job(given.take("kind")?, given.take("job")?)?),

        _ => Err(Failure::usage(format!("there is no method {method}"))),
    }
}

pub fn import(core: &Database, path: &Path, mut given: Arguments) -> Result<String> {
    let mut options = ImportOptions::default();
    options.columns = given.take_parsed("columns")?;
    options.encoding = given.take_parsed("encoding")?;
    options.table = given.take("table")?;
    options.keep_readings = given.take_flag("keep_readings")?;
    options.strict = given.take_flag("strict")?;
    options.skip_bad = given.take_flag("skip_bad")?;
    options.update_only = given.take_flag("update_only")?;
    options.dry_run = given.take_flag("dry_run")?;
    given.finish()?;
    to_json(core.import_with(path, &options)?)
}
