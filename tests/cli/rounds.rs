//! Rounds of 汉兜 that miti keeps, and the daily one.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn the_answer_is_kept_and_a_repeated_or_refused_guess_costs_no_try() {
    let sandbox = Sandbox::new();
    let database = sandbox.library().for_strangers();
    let started =
        database.call("round/start", json!({"answer": "画蛇添足", "tries": 2, "strict": true})).unwrap();
    let call = |name, mut request: Value| {
        request["round"] = started["round"].clone();
        database.call(name, request).map_err(|error| error.code())
    };
    let guess = |guess: &str| call("round/guess", json!({"guess": guess}));
    assert_eq!(
        [guess("天天天天"), guess("三个字"), call("round/review", json!({}))],
        [Err("unknown-word"), Err("wrong-length"), Err("invalid-request")]
    );
    for (text, repeated) in [("一心一意", false), ("一心，一意", true)] {
        let round = guess(text).unwrap();
        assert_eq!(
            [&round["tries_left"], &round["repeated"], &round["answer"]],
            [&json!(1), &json!(repeated), &Value::Null]
        );
        assert!(!round.to_string().contains(['画', '蛇', '添', '足']));
    }
    assert_eq!(sandbox.rows("SELECT answer IS NULL, guesses FROM rounds"), ["1,1"]);
    let over = guess("画龙点睛").unwrap();
    assert_eq!(
        [&over["ending"], &over["answer"], &over["share"]],
        ["out-of-tries", "画蛇添足", "汉兜 X/2\n⬜⬜🟧🟧\n🟩🟧🟧🟧"]
    );
    assert_eq!(
        [guess("画蛇添足"), call("round/undo", json!({}))],
        [Err("round-over"), Err("nothing-to-undo")]
    );

    let owners = sandbox.library().call("round/start", json!({})).unwrap();
    assert_eq!(
        database.call("round/resign", json!({"round": owners["round"]})).unwrap_err().code(),
        "unknown-round"
    );
}

#[test]
fn a_days_idiom_and_its_marks_ignore_the_users_changes() {
    let sandbox = Sandbox::with_common_idioms();
    let play = |typed: &str| sandbox.typing("--dict common --json wordle play --daily 2027-03-01", typed);
    let paused = play("一心一意\n").exits(3).json();
    assert!(paused["answer"].is_null() && play("悔棋\n").exits(3).json() == paused);
    let answer = play("认输\n").exits(1).json()["answer"].as_str().unwrap().to_owned();
    assert_eq!(
        sandbox.rows(&format!("SELECT tier <= 2 FROM idioms WHERE dict = 'xinhua' AND word = '{answer}'")),
        ["1"]
    );

    sandbox.ok(&format!("word remove {answer}"));
    let database = sandbox.library();
    let round =
        database.call("round/start", json!({"daily": "2027-03-01", "strict": true})).unwrap()["round"]
            .clone();
    let guess = |guess: &str| database.call("round/guess", json!({"round": round, "guess": guess})).unwrap();
    assert_eq!(
        [&guess("一心一意")["guesses"], &guess(&answer)["solved"]],
        [&paused["guesses"], &json!(true)]
    );
    assert_eq!(play(&format!("{answer}\n")).exits(0).json()["streak"], 0);
    sandbox.refuses("wordle play --daily 2027-02-30", "not a date");
}

#[test]
fn a_streak_counts_the_days_that_were_fairly_solved() {
    let sandbox = Sandbox::new();
    let database = sandbox.library();
    let call = |name, request| database.call(name, request).unwrap();
    let solve = |day: &str, peeks: bool| {
        let answer = call(
            "round/resign",
            json!({"round": call("round/start", json!({"daily": day}))["round"]}),
        )["answer"]
            .clone();
        let round = call("round/start", json!({"daily": day, "room": "class"}))["round"].clone();
        for step in ["round/resign", "round/undo"].into_iter().filter(|_| peeks) {
            call(step, json!({"round": round}));
        }
        call("round/guess", json!({"round": round, "guess": answer, "name": "甲"}))
    };
    assert_eq!(
        [solve("2027-12-31", false), solve("2028-01-01", false), solve("2028-01-01", false)]
            .map(|round| round["streak"].clone()),
        [1, 2, 2]
    );
    assert_eq!(solve("2028-01-02", true)["share"], "汉兜 2028-01-02 1/10 👀\n🟩🟩🟩🟩");
    assert_eq!(solve("2028-01-03", false)["streak"], 1);
    assert_eq!(sandbox.rows("SELECT name, points, rounds FROM scores"), ["甲,9,3"]);
}

#[test]
#[ignore = "needs a Chinese font"]
fn the_board_is_a_picture_with_a_row_for_each_guess() {
    let sandbox = Sandbox::with_common_idioms();
    sandbox
        .typing("--dict common wordle play --answer 画蛇添足 --png board.png", "画龙点睛\n画蛇添足\n")
        .exits(0);
    let file = std::io::BufReader::new(std::fs::File::open(sandbox.path("board.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (690, 350));
    // Only the edges of glyphs have more than a few shades.
    assert!(std::collections::HashSet::<_>::from_iter(pixels.chunks(3)).len() > 100);
}
