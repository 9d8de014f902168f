//! Building the database, and importing beside sqlite-utils.

use std::io::{BufWriter, Write};

use serde_json::Value;

use crate::measure::{Bench, data, measure, median, show, typical};

const RUNS: usize = 5;

pub fn run(bench: &Bench) {
    let new_database = || {
        bench.remove("miti.db");
        bench.miti("db info")
    };
    show("first command, building the database", typical(RUNS, |_| new_database()));
    let Some(file) = data("xinhua/idiom.json") else { return };
    let import = |words: &str, file: &str| {
        new_database();
        bench.miti_with(words, &[file])
    };
    let mut onto_built_in = Vec::new();
    let mut into_new = Vec::new();
    let mut peer = Vec::new();
    for _ in 0..RUNS {
        onto_built_in.push(import("import", &file));
        into_new.push(import("import --dict new", &file));
        bench.remove("raw.db");
        peer.extend(measure(
            bench.command("sqlite-utils", &["insert", "raw.db", "idioms", &file, "--silent"]),
        ));
    }
    let onto_built_in = median(onto_built_in, |run| run.seconds);
    let into_new = median(into_new, |run| run.seconds);
    show("idiom.json onto the built-in list", &onto_built_in);
    show("idiom.json into a new dictionary", &into_new);
    if peer.is_empty() {
        show("sqlite-utils insert", "skipped: not installed");
    } else {
        let peer = median(peer, |run| run.seconds);
        show(
            "sqlite-utils insert",
            format!(
                "{peer}; miti takes {:.2}× and {:.2}× that",
                onto_built_in.seconds / peer.seconds,
                into_new.seconds / peer.seconds
            ),
        );
    }
    write_tenfold(bench, &file);
    let tenfold = import("import --dict new", "tenfold.json");
    show("ten times the rows", format!("{tenfold}; {:.1}× the time", tenfold.seconds / into_new.seconds));
}

/// Each idiom ten times, with a different last character. It goes record by record, because a
/// child process's peak memory counts this one's.
fn write_tenfold(bench: &Bench, file: &str) {
    let text = std::fs::read_to_string(file).unwrap();
    let records: Vec<&serde_json::value::RawValue> = serde_json::from_str(&text).unwrap();
    let mut output = BufWriter::new(std::fs::File::create(bench.path("tenfold.json")).unwrap());
    let mut separator = '[';
    for (character, pinyin) in
        "甲乙丙丁戊己庚辛壬癸".chars().zip("jiǎ yǐ bǐng dīng wù jǐ gēng xīn rén guǐ".split(' '))
    {
        for record in &records {
            let mut record: Value = serde_json::from_str(record.get()).unwrap();
            record["word"] = format!("{}{character}", record["word"].as_str().unwrap()).into();
            record["pinyin"] = format!("{} {pinyin}", record["pinyin"].as_str().unwrap()).into();
            write!(output, "{separator}{record}").unwrap();
            separator = ',';
        }
    }
    writeln!(output, "]").unwrap();
}
