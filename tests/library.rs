//! The library as a bot or a server uses it. These tests need none of the crate's features.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use miti::api::hand::{HandSpace, HashRequest, ResumeRequest, SearchRequest, SpaceKind};
use miti::api::lookup::{FindRequest, Page, ShowRequest};
use miti::api::solitaire::{
    CheckRequest, Ending, GameRequest, GameReviewRequest, GameStatus, MoveRequest, NextRequest, PlayerKind,
    Seat, Side, Thinking,
};
use miti::api::sql::SqlRequest;
use miti::api::wordle::{AdviceRequest, Mark, Method, ReviewRequest, RoundRequest};
use miti::{Cancel, Database, Event, JobKind, JobStatus, LinkRule, Problem, Verdict};
use rayon::prelude::*;
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

/// A new database, with a dictionary `toy`: 甲 → 乙 → 丙 → 丁, a dead end at 戊 and a way back from 丙.
static TEMPLATE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let list = folder.path().join("toy.txt");
    fs::write(&list, "甲一一乙\n乙一一丙\n乙一一戊\n丙一一丁\n丙一一甲\n").unwrap();
    let path = folder.path().join("miti.db");
    Database::open(&path).unwrap().with_dictionary("toy").unwrap().import(list).unwrap();
    fs::read(path).unwrap()
});

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        fs::write(scratch.path(), &*TEMPLATE).unwrap();
        scratch
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("miti.db")
    }

    fn open(&self) -> Database {
        Database::open(self.path()).unwrap()
    }

    fn toy(&self) -> Database {
        self.open().with_dictionary("toy").unwrap()
    }

    fn edit(&self, sql: &str) {
        Connection::open(self.path()).unwrap().execute_batch(sql).unwrap();
    }
}

/// What each thing that is loaded says of the idioms after 甲一一乙.
fn loaded_views(toy: &Database) -> (usize, bool, usize, usize) {
    let next = toy.solitaire_next(&NextRequest::new("甲一一乙").rule(LinkRule::Char)).unwrap();
    let check =
        toy.solitaire_check(&CheckRequest::new(["甲一一乙", "乙一一戊"]).rule(LinkRule::Char)).unwrap();
    let advice = toy.wordle_next(&AdviceRequest::default()).unwrap();
    let near = toy.show(&ShowRequest::new("乙一一巳")).unwrap().suggestions;
    (
        next.replies.len(),
        check.legal,
        advice.remaining,
        near.iter().filter(|word| **word == "乙一一戊").count(),
    )
}

#[test]
fn a_change_by_another_connection_is_seen_by_the_next_call() {
    let scratch = Scratch::new();
    let toy = scratch.toy();
    assert_eq!(loaded_views(&toy), (2, true, 5, 1));
    scratch.edit("DELETE FROM idiom WHERE word = '乙一一戊'");
    assert_eq!(loaded_views(&toy), (1, false, 4, 0));

    let list = scratch.0.path().join("more.txt");
    fs::write(&list, "乙一一戊\n乙一一己\n").unwrap();
    scratch.toy().import(&list).unwrap();
    assert_eq!(loaded_views(&toy), (2, false, 5, 0));
    scratch.toy().call("word/reset", serde_json::json!({"word": "乙一一戊"})).unwrap();
    assert_eq!(loaded_views(&toy), (3, true, 6, 1));
}

#[test]
fn a_restored_backup_that_comes_to_the_same_revision_is_not_taken_for_the_old_state() {
    let scratch = Scratch::new();
    let toy = scratch.toy();
    scratch.edit("DELETE FROM idiom WHERE word = '乙一一戊'");
    assert_eq!(loaded_views(&toy), (1, false, 4, 0));
    let backup = Scratch::new();
    Connection::open(scratch.path()).unwrap().restore("main", backup.path(), None::<fn(_)>).unwrap();
    scratch.edit("DELETE FROM idiom WHERE word = '丙一一丁'");
    assert_eq!(loaded_views(&toy), (2, true, 4, 1));
}

#[test]
fn a_read_only_file_is_followed_as_its_owner_changes_it() {
    let scratch = Scratch::new();
    let writable = fs::metadata(scratch.path()).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    let as_owner = |sql: &str| {
        fs::set_permissions(scratch.path(), writable.clone()).unwrap();
        scratch.edit(sql);
        fs::set_permissions(scratch.path(), read_only.clone()).unwrap();
    };
    as_owner("SELECT 1");
    let toy = scratch.toy();
    assert_eq!(loaded_views(&toy), (2, true, 5, 1));
    as_owner("DELETE FROM idiom WHERE word = '乙一一戊'");
    assert_eq!(loaded_views(&toy), (1, false, 4, 0));

    let game = toy.game_start(&GameRequest::default().rule(LinkRule::Char).opening("甲一一乙")).unwrap();
    assert_eq!(toy.game_play(game.game, "乙一一丙").unwrap().chain.len(), 2);
    assert_eq!(scratch.open().games().unwrap(), []);
}

#[test]
fn many_threads_get_the_answers_that_one_does() {
    let scratch = Scratch::new();
    let words = scratch.open().find(&FindRequest::default().limit(200)).unwrap();
    let reply = |database: &Database, index: usize| {
        let request = MoveRequest::new([words[index].word.as_str()]).player(PlayerKind::Easy);
        database.solitaire_reply(&request.thinking(Thinking::default().seed(1))).unwrap()
    };
    let alone = scratch.open();
    let shared = scratch.open();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    let together: Vec<_> =
        pool.install(|| (0..200).into_par_iter().map(|index| reply(&shared, index)).collect());
    assert_eq!(together, (0..200).map(|index| reply(&alone, index)).collect::<Vec<_>>());
}

#[test]
fn searches_can_be_called_from_every_worker_of_a_rayon_pool() {
    let scratch = Scratch::new();
    let database = scratch.open();
    let toy = scratch.toy();
    (0..2 * rayon::current_num_threads()).into_par_iter().for_each(|index| {
        let hand = HashRequest::new(format!("1112345678999{}", ["m", "p", "s"][index % 3])).hash().unwrap();
        // The same digest at the same time is the same job, which only one may run.
        match database.find_ready_hand(&hand.md5.to_string()) {
            Ok(found) => assert_eq!(found, Some(hand.hand)),
            Err(error) => assert_eq!(error.code(), "in-use"),
        }
        assert_eq!(toy.wordle_openers(Method::default(), 0).unwrap().len(), 5);
    });
    assert!(database.jobs(JobKind::Hand).unwrap().iter().all(|job| job.status == JobStatus::Found));
}

#[test]
fn a_hand_search_reports_its_progress_and_pauses_when_cancelled() {
    let scratch = Scratch::new();
    let cancel = Cancel::new();
    let heard = Arc::new(Mutex::new(Vec::new()));
    let watched = scratch.open().with_cancel(cancel.clone()).with_listener({
        let heard = heard.clone();
        move |event| {
            if let Event::Progress(progress) = event {
                heard.lock().unwrap().push(progress.done);
                cancel.cancel();
            }
        }
    });
    let request = SearchRequest::new(["f".repeat(32)]).space(HandSpace::default().space(SpaceKind::All));
    let paused = watched.hand_search(&request).unwrap();
    assert_eq!((paused.status, heard.lock().unwrap().last()), (JobStatus::Paused, Some(&paused.tested)));
    let resumed = scratch.open().hand_resume(&ResumeRequest::new(paused.job).max_seconds(0.0)).unwrap();
    assert!(resumed.tested > paused.tested);
}

#[test]
fn cancelling_stops_thought_and_queries() {
    let cancel = Cancel::new();
    let scratch = Scratch::new();
    let database = scratch.open().with_cancel(cancel.clone());
    cancel.cancel();
    let endless = Thinking::default().time_ms(86_400_000);
    let errors = [
        database.solitaire_reply(&MoveRequest::new(["画蛇添足"]).thinking(endless)).unwrap_err(),
        database.wordle_next(&AdviceRequest::default()).unwrap_err(),
        database.sql(&SqlRequest::new("SELECT count(*) FROM idioms a, idioms b, idioms c")).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.code()), ["cancelled"; 3]);
}

#[test]
fn cancelling_ends_the_wait_for_a_ranking_that_another_thread_is_making() {
    let scratch = Scratch::new();
    let database = scratch.open();
    let cancel = Cancel::new();
    let waiter = database.clone().with_cancel(cancel.clone());
    let code = Arc::new(OnceLock::new());

    // The listener holds up the ranking until the waiter has ended, or has had ample time to.
    let heard_code = code.clone();
    let ranker = database.with_cancel(cancel.clone()).with_listener(move |event| {
        if let Event::RankingOpeners { .. } = event {
            heard_code.get_or_init(|| {
                let (sender, receiver) = mpsc::channel();
                let waiter = waiter.clone();
                thread::spawn(move || sender.send(waiter.wordle_next(&AdviceRequest::default()).map(drop)));
                thread::sleep(Duration::from_millis(500));
                cancel.cancel();
                receiver.recv_timeout(Duration::from_secs(30)).map(|ended| ended.unwrap_err().code())
            });
        }
    });
    ranker.wordle_next(&AdviceRequest::default()).unwrap_err();
    assert_eq!(code.get(), Some(&Ok("cancelled")));
}

#[test]
fn a_saved_game_goes_on_through_any_handle() {
    let scratch = Scratch::new();
    let request = GameRequest::default().rule(LinkRule::Char).opening("甲一一乙");
    let game = scratch.toy().game_start(&request.second(Seat::Manual)).unwrap().game;
    let database = scratch.open();
    assert_eq!(database.game_replies(game).unwrap().len(), 2);
    let hint = database.game_hint(game, &Thinking::default()).unwrap();
    assert_eq!((hint.idiom.as_deref(), hint.verdict), (Some("乙一一戊"), Verdict::Win));
    assert_eq!(database.game_undo(game).unwrap_err().code(), "nothing-to-undo");
    assert_eq!(database.game_play(game, "丙一一丁").unwrap_err().code(), "wrong-link");
    assert_eq!(database.game_reply(game, &Thinking::default()).unwrap_err().code(), "wrong-turn");
    assert_eq!(database.game_play(game, "乙一一丙").unwrap().turn.side, Side::Second);
    assert_eq!(database.game_undo(game).unwrap().chain, ["甲一一乙"]);

    let over = database.game_play(game, "乙一一戊").unwrap();
    assert_eq!((over.status, over.winner), (GameStatus::Finished, Some(Side::First)));
    assert_eq!(over.ending, Some(Ending::NoMove));
    assert_eq!(scratch.toy().game(game).unwrap(), over);
    assert_eq!(database.game_resign(game).unwrap_err().code(), "game-over");
}

#[test]
fn a_finished_game_can_be_undone_and_a_change_is_made_at_most_once() {
    let scratch = Scratch::new();
    let toy = scratch.toy();
    let request = GameRequest::default().rule(LinkRule::Char).opening("甲一一乙").second(Seat::Manual);
    let start = toy.game_start(&request).unwrap();
    let won = toy.game_play(&start, "乙一一戊").unwrap();
    assert_eq!((start.can_undo, won.can_undo), (false, true));
    assert_eq!(toy.game_undo(&won).unwrap(), start);

    // It is as long as the game that was won, and is another.
    let other = toy.game_play(&start, "乙一一丙").unwrap();
    assert_eq!(toy.game_undo(&won).unwrap_err().code(), "game-changed");
    assert_eq!(toy.game_play(&start, "乙一一丙").unwrap_err().code(), "game-changed");
    let resigned = toy.game_resign(&other).unwrap();
    assert_eq!(toy.game_resign(&other).unwrap_err().code(), "game-changed");
    assert_eq!(toy.game_undo(&resigned).unwrap(), other);
    assert_eq!(toy.game(start.game).unwrap(), other);
}

#[test]
fn a_repeated_guess_is_refused_and_a_review_counts_the_hints() {
    let scratch = Scratch::new();
    let toy = scratch.toy();
    let request = RoundRequest::default().answer("乙一一戊").guesses(vec!["甲一一乙".into()]).hints(3);
    assert_eq!(toy.wordle_round(&request.clone().guess("甲一，一乙")).unwrap_err().code(), "already-played");
    let round = toy.wordle_round(&request.guess("乙一一丙")).unwrap();
    assert_eq!((round.tries_left, round.hints_left), (8, 5));

    let first_guess = |hints_after: Vec<usize>| {
        let review = toy
            .wordle_review(&ReviewRequest::new("乙一一戊", ["乙一一戊"]).hints_after(hints_after))
            .unwrap();
        (review.guesses[0].hints, review.guesses[0].candidates)
    };
    assert_eq!([vec![], vec![1], vec![0; 9]].map(first_guess), [(0, 5), (0, 5), (8, 1)]);
}

#[test]
fn a_round_is_marked_hinted_and_reviewed() {
    let scratch = Scratch::new();
    let toy = scratch.toy();
    let mut request = RoundRequest::default().answer("乙一一戊").hints(2);
    request.guesses = vec!["甲一一乙".into()];
    let round = toy.wordle_round(&request).unwrap();
    assert_eq!((round.solved, round.tries_left, round.hints), (false, 9, vec!["yī".into(), "一".into()]));
    let last_tile = &round.guesses[0].tiles[3];
    assert_eq!((last_tile.pinyin.as_str(), last_tile.parts[3].mark), ("yǐ", Some(Mark::Elsewhere)));

    request.guesses.push("乙一一戊".into());
    assert!(toy.wordle_round(&request).unwrap().solved);
    let review = toy.wordle_review(&ReviewRequest::new("乙一一戊", &request.guesses)).unwrap();
    assert_eq!([review.guesses[0].candidates, review.guesses[1].left], [5, 1]);
    request.guesses.push("乙一一丙".into());
    assert_eq!(toy.wordle_round(&request).unwrap_err().code(), "round-over");
}

#[test]
fn sql_only_reads_and_leaves_nothing_behind_for_other_calls() {
    let scratch = Scratch::new();
    let toy = scratch.toy();
    let query = "SELECT word FROM edges WHERE dict = :dict AND rule = 'char' AND tail = ?";
    assert_eq!(json!(toy.sql(&SqlRequest::new(query).value("丁")).unwrap()), json!([{"word": "丙一一丁"}]));
    assert_eq!(toy.sql(&SqlRequest::new("DELETE FROM idiom")).unwrap_err().code(), "needs-write");
    assert_eq!(
        toy.sql(&SqlRequest::new("SELECT * FROM idioms").max_rows(3)).unwrap_err().code(),
        "too-large"
    );
    toy.sql(&SqlRequest::new("BEGIN; SELECT count(*) FROM idioms")).unwrap();
    scratch.edit("DELETE FROM idiom WHERE word = '乙一一戊'");
    assert_eq!(loaded_views(&toy), (1, false, 4, 0));
}

#[test]
fn sql_uses_its_connection_again_without_the_last_callers_settings() {
    let scratch = Scratch::new();
    let database = scratch.open();
    let ask = |query: &str| json!(database.sql(&SqlRequest::new(query)).unwrap());
    // Only a connection that was open during a change counts it.
    let before = ask("PRAGMA data_version");
    ask("PRAGMA case_sensitive_like = on; BEGIN; SELECT count(*) FROM idioms");
    scratch.edit("CREATE TABLE mine (a)");
    assert_ne!(ask("PRAGMA data_version"), before);
    assert_eq!(ask("SELECT 'a' LIKE 'A' AS same, count(*) AS n FROM mine"), json!([{"same": 1, "n": 0}]));
}

#[test]
fn requests_and_answers_go_through_json() {
    let scratch = Scratch::new();
    let body = json!({"history": ["甲一一乙"], "rule": "char", "player": "hard", "nodes": 10});
    let reply = scratch.toy().solitaire_reply(&serde_json::from_value(body).unwrap()).unwrap();
    assert_eq!(json!(reply), json!({"idiom": "乙一一戊", "verdict": "win"}));
    let request: MoveRequest =
        serde_json::from_value(json!({"lenient": true, "length": 4, "tier": 2})).unwrap();
    assert_eq!(request, MoveRequest::default().lenient(true).length(4).tier(miti::Tier::Everyday));
    assert_eq!(request.house.tier, Some(miti::Tier::Everyday));
    assert!(serde_json::from_value::<MoveRequest>(json!({"histroy": []})).is_err());
    let search: SearchRequest = serde_json::from_value(json!({"space": "all", "compact": true})).unwrap();
    assert!(search.space.space == SpaceKind::All && search.spelling.compact);

    let page = scratch.open().show(&ShowRequest::new("关门闭户")).unwrap();
    assert_eq!(serde_json::from_value::<Page>(json!(page)).unwrap(), page);
}

#[test]
fn an_error_has_its_facts_and_its_source_and_names_no_flag() {
    let scratch = Scratch::new();
    let database = scratch.open();
    let unknown = database.solitaire_reply(&MoveRequest::new(["画舌添足"])).unwrap_err();
    let Problem::UnknownWord { suggestions, .. } = unknown.problem() else { panic!("{unknown}") };
    assert_eq!((suggestions[0].as_str(), unknown.place().turn), ("画蛇添足", Some(1)));

    let missing = database.import(scratch.0.path().join("missing")).unwrap_err();
    assert!(std::error::Error::source(&missing).unwrap().is::<std::io::Error>());
    let others = [
        Database::open(scratch.0.path()).unwrap_err(),
        database.find(&FindRequest::default().theme(vec!["无此主题".to_owned()])).map(drop).unwrap_err(),
        database.sql(&SqlRequest::new("SELECT :a")).unwrap_err(),
        database
            .hand_search(&SearchRequest::new(["f".repeat(32)]).space(HandSpace::default().tiles(14)))
            .unwrap_err(),
        database.clone().with_dictionary("none").unwrap().idiom("一").unwrap_err(),
    ];
    for error in others.into_iter().chain([unknown, missing]) {
        let text = json!(error).to_string();
        assert!(!text.contains("--") && !text.contains("`miti"), "{text}");
        assert_eq!(json!(error)["code"], error.code());
    }
}

#[test]
fn any_operation_can_be_called_by_name() {
    let scratch = Scratch::new();
    let toy = scratch.toy();
    let request = json!({"history": ["甲一一乙"], "rule": "char"});
    let reply = json!({"idiom": "乙一一戊", "verdict": "win"});
    assert_eq!(toy.call("solitaire/move", &request).unwrap(), reply);
    assert_eq!(toy.call("solitaire/move", request.to_string()).unwrap(), reply);
    let file = toy.call("export", json!({"format": "csv", "words": ["甲"]})).unwrap();
    assert!(file["base64"].as_str().unwrap().starts_with("77u/d29yZCxw"), "{file}");

    let refusal = |name: &str, request| json!(toy.call(name, request).unwrap_err());
    assert_eq!(refusal("game/play", json!({"game": "first", "idiom": "甲"}))["field"], "game");
    assert_eq!(refusal("game/reply", json!({"game": 1, "time": 5}))["field"], "time");
    assert_eq!(refusal("game/show", json!({"game": 9, "lang": "zh"}))["message"], "没有第 9 局");
    assert_eq!(refusal("nothing", json!({}))["code"], "usage");
    let names: std::collections::BTreeSet<_> =
        miti::api::Operation::all().iter().map(|row| row.name).collect();
    assert_eq!(names.len(), miti::api::Operation::all().len());
}

#[test]
fn whoever_resigns_loses_even_out_of_turn() {
    let scratch = Scratch::new();
    let toy = scratch.toy();
    let program = Seat::Program(PlayerKind::Easy);
    for (first, second, winner) in [
        (Seat::Manual, program, Side::Second),
        (program, Seat::Manual, Side::First),
        (Seat::Manual, Seat::Manual, Side::Second),
    ] {
        let request =
            GameRequest::default().rule(LinkRule::Char).opening("甲一一乙").first(first).second(second);
        let over = toy.game_resign(toy.game_start(&request).unwrap().game).unwrap();
        assert_eq!((over.winner, over.ending), (Some(winner), Some(Ending::Resigned)));
        let review = toy.game_review(&GameReviewRequest::new(over.game)).unwrap();
        assert!(review.moves.iter().all(|turn| turn.side != winner));
    }
}
