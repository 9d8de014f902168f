//! A database of each released format opens whole, jobs included.

use crate::sandbox::Sandbox;
use crate::tangle::Tangle;

#[test]
fn a_database_of_format_5_opens_whole_and_its_job_finishes() {
    let sandbox = Sandbox::of_format(5);
    sandbox.ok("db check");
    assert_eq!(
        sandbox.rows("SELECT word, pinyin FROM overrides JOIN idioms USING (dict, word, pinyin)"),
        ["一个顶俩,yī ge dǐng liǎ"]
    );
    sandbox.typing("solitaire play --resume", "意气风发\n").exits(0).prints("wins after 2 idioms");

    let before = sandbox.json("hand jobs")[0].clone();
    assert!(before["status"] == "paused" && before["done"].as_u64() > Some(0));
    let digests = "32d507429101d97bc40139713a18ec55 a68a7b05788dd88372da28436b46065a";
    let report = sandbox.json(&format!("hand search {digests} --space complete"));
    assert_eq!(report["job"], 1);
    assert_eq!((report["matches"].as_array().unwrap().len(), &report["tested"]), (2, &before["total"]));
}

#[test]
fn a_database_of_format_11_opens_whole() {
    let sandbox = Sandbox::of_format(11);
    sandbox.ok("db check");
    sandbox.run("show 一个顶俩").exits(0).prints("yī ge dǐng liǎ");
    sandbox.run("show 画蛇添足").exits(0).prints("多做反而坏事").prints("多此一举");
    sandbox.ok("word reset 画蛇添足");
    sandbox.run("show 画蛇添足").exits(0).prints("做多余的事");
    // Only the game's lenient rule lets 长幼有序 follow 意味深长.
    sandbox.typing("solitaire play --resume", "长幼有序\n").exits(0).prints("wins after 3 idioms");
    assert_eq!(sandbox.count("SELECT count(verdict) FROM solutions WHERE dict = 'xinhua'"), 9);
}

#[test]
fn the_jobs_of_format_11_finish() {
    let sandbox = Sandbox::of_format(11);
    let digests = "32d507429101d97bc40139713a18ec55 b3df88f86c04cf408bd95d46a8e737b8";
    let search = format!("hand search {digests} --space complete --letters MPSZ --winning-last");
    let report = sandbox.run(&format!("{search} --json")).json();
    assert_eq!(report["job"], 1);
    assert_eq!(report["matches"][0]["hand"], "1M1M1M2M3M4M5M6M7M8M9M9M9M5M");
    assert_eq!(report["tested"], 265_516_512);

    let tangle = Tangle::LOST;
    let proof = sandbox.json(&tangle.command("prove"));
    assert!(proof["job"] == 2 && proof["verdict"] == "loss", "{proof}");
    let solution = sandbox.json(&tangle.bare_command("solve"));
    assert!(solution["job"] == 3 && solution["won"] == 9 && solution["lost"] == 3, "{solution}");
}
