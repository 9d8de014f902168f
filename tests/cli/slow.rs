//! Checks that take minutes without optimisation. `.ci/slow.sh` runs them on a release build.

use miti::Database;
use miti::api::wordle::Method;
use serde_json::json;

use crate::referee::{Referee, score, unlisted};
use crate::sandbox::{Sandbox, in_project};

#[test]
#[ignore = "slow, and needs ../shared"]
fn wordle_is_optimal_on_its_own_list_and_solves_the_real_game() {
    let sandbox = Sandbox::new();
    let bench = sandbox.json("wordle bench --uniform");
    assert_eq!(json!([bench["answers"], bench["worst"]]), json!([30_898, 4]));
    let mean = bench["mean"].as_f64().unwrap();
    assert!(mean < bench["lower_bound"].as_f64().unwrap() && mean < 2.61);

    let database = Database::open(sandbox.database()).unwrap();
    let referee = Referee::new(&in_project("../shared/data"));
    let answers = referee.common_answers(300);
    let (solved, mean) = score(&referee.play(&database, Method::default(), &answers));
    assert!(solved == answers.len() && mean < 2.3, "{solved} in {mean}");
}

#[test]
#[ignore = "slow, and needs ../shared"]
fn wordle_finds_answers_that_no_list_has() {
    let sandbox = Sandbox::new();
    let database = Database::open(sandbox.database()).unwrap();
    let referee = Referee::new(&in_project("../shared/data"));
    let answers = unlisted(&database, referee.set_phrases(), 40);
    let (solved, _) = score(&referee.play(&database, Method::default(), &answers));
    assert!(answers.len() == 40 && solved >= 34, "{solved}");
}

#[test]
#[ignore = "slow"]
fn the_opener_of_a_very_long_list_is_said_to_be_unproven() {
    let sandbox = Sandbox::with_common_idioms();
    assert_eq!(sandbox.json("--dict common wordle next")["opener_proven"], true);
    let query = "SELECT substr(word, 1, 3) || column1 AS word FROM idioms, (VALUES ('甲'), ('乙'), ('丙'))
         WHERE dict = 'xinhua' AND length = 4";
    sandbox.script(&format!("miti sql --csv \"{query}\" | miti import --dict long -")).exits(0);
    sandbox.run("--dict long wordle next").exits(0).prints("not proven best");
    assert_eq!(sandbox.json("--dict long wordle next")["opener_proven"], false);
}
