//! What one command proves, the others know.

use crate::sandbox::{Sandbox, finish, signal, wait_until};
use crate::tangle::Tangle;

fn with(tangle: &Tangle) -> Sandbox {
    let sandbox = Sandbox::new();
    tangle.import(&sandbox);
    sandbox
}

#[test]
fn a_win_that_prove_found_is_played_out_by_moves_that_hardly_think() {
    let tangle = Tangle::WON;
    let sandbox = with(&tangle);
    assert_eq!(sandbox.json(&tangle.command("move --nodes 0"))["verdict"], "unknown");
    let proof = sandbox.json(&tangle.command("prove"));
    assert_eq!(sandbox.json(&tangle.command("analyze --nodes 0"))["replies"][0]["idiom"], proof["idiom"]);

    let mut history = tangle.history();
    for turn in 0.. {
        let (budget, verdict) = if turn % 2 == 0 { (0, "win") } else { (20_000, "loss") };
        let reply = sandbox
            .run(&format!("{} {history} --json", tangle.bare_command(&format!("move --nodes {budget}"))))
            .json();
        assert_eq!(reply["verdict"], verdict, "{history}");
        match reply["idiom"].as_str() {
            Some(idiom) => history += &format!(" {idiom}"),
            None => return assert!(turn > 2),
        }
    }
}

#[test]
fn a_loss_that_a_move_found_is_proven_without_a_search() {
    let sandbox = with(&Tangle::LOST);
    assert_eq!(sandbox.json(&Tangle::LOST.command("move --nodes 50000000"))["verdict"], "loss");
    let proof = sandbox.json(&Tangle::LOST.command("prove"));
    assert_eq!((&proof["verdict"], proof["nodes"].as_u64()), (&"loss".into(), Some(0)));
}

#[test]
fn a_resumed_proof_starts_from_its_checkpoint() {
    let sandbox = with(&Tangle::LOST);
    let nodes = || sandbox.json(&Tangle::LOST.command("prove"))["nodes"].as_u64().unwrap();
    let first = nodes();
    sandbox.ok("sql --write 'DELETE FROM lost_position'");
    assert_eq!(nodes(), first);
    sandbox
        .ok("sql --write 'DELETE FROM lost_position; DELETE FROM proof_checkpoint; DELETE FROM lemma_set'");
    assert!(nodes() > first);
}

#[test]
fn converting_a_win_that_cannot_be_found_again_ends() {
    let tangle = Tangle::ENDLESS;
    let sandbox = with(&tangle);
    let reply = sandbox.run(&tangle.command("prove --max-seconds 0 --json")).exits(3).json()["idiom"].clone();
    // A false proof that the reply loses stands for a true one that took days.
    sandbox.ok("sql --write \"INSERT INTO lost_position SELECT unhex(spec ->> 'key') FROM job\"");
    for budget in ["--time-ms 10", "--nodes 10"] {
        assert_eq!(
            sandbox.json(&format!("{} {reply} {budget}", tangle.command("move")))["verdict"],
            "unknown"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "sends a signal")]
fn ctrl_c_pauses_a_game_while_best_thinks() {
    let tangle = Tangle::ENDLESS;
    let sandbox = with(&tangle);
    let play = tangle.bare_command("play best best --time-ms 86400000 --json");
    let mut child = sandbox.spawn(&format!("{play} --opening {}", tangle.history()));
    // It shows the opening once it is catching the signal.
    std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    signal(&child, "INT");
    wait_until(|| child.try_wait().unwrap().is_some());
    assert_eq!(finish(child).exits(3).json()["chain"].as_array().unwrap().len(), 1);
}

#[test]
fn a_job_is_found_by_its_key_whatever_its_saved_text() {
    let sandbox = with(&Tangle::ENDLESS);
    let prove = Tangle::ENDLESS.command("prove --max-seconds 0 --memory-mb 1");
    let search = format!("hand search {} --space all --max-seconds 0", crate::hand::NO_HAND);
    for _ in 0..2 {
        sandbox.run(&prove).exits(3);
        sandbox.run(&search).exits(3);
        sandbox.ok("sql --write \"UPDATE job SET spec = json_pretty(json_set(spec, '$.later', 1))\"");
    }
    assert_eq!(sandbox.count("SELECT count(*) FROM jobs"), 2);
}

#[test]
fn an_analysis_by_nodes_repeats_exactly() {
    let sandbox = Sandbox::new();
    Tangle::WON.import(&sandbox);
    let saved = || sandbox.count("SELECT count(*) FROM lost_position");
    let analysis = sandbox.ok(&Tangle::WON.command("analyze --nodes 50000000"));
    assert!(analysis.contains("win"));
    assert_eq!(saved(), 0);
    assert_eq!(sandbox.ok(&Tangle::WON.command("analyze --nodes 50000000")), analysis);
}
