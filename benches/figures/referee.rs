//! Plays 汉兜 as the real game would: with its word list, and its readings, right or wrong.

use std::collections::HashMap;
use std::path::Path;

use miti::{Database, WordleRules};
use pinyin::ToPinyin;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

const TRIES: usize = 10;

/// How many guesses each game took; `None` if it was lost. Answers are drawn by THUOCL's counts.
pub fn play(database: &Database, data: &Path, games: usize) -> Vec<Option<usize>> {
    let read = |name| std::fs::read_to_string(data.join(name)).unwrap();
    let readings = read("handle/readings.tsv");
    let counts = read("thuocl/THUOCL_chengyu.txt");
    let readings: HashMap<&str, &str> = readings.lines().filter_map(|line| line.split_once('\t')).collect();
    let counted = counts
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .map(|(word, count)| (word.trim(), count.trim().parse::<u64>().unwrap()));
    let answers: Vec<(&str, u64)> = counted.filter(|(word, _)| readings.contains_key(word)).collect();

    // A word that the game does not list is read character by character.
    let as_read = |word: &str| match readings.get(word) {
        Some(pinyin) => format!("{word} {pinyin}"),
        None => {
            word.to_pinyin().flatten().fold(word.to_owned(), |line, pinyin| line + " " + pinyin.with_tone())
        }
    };
    let mut advised: HashMap<Vec<String>, Option<String>> = HashMap::new();
    let mut game = |answer: &str| {
        let mut clues: Vec<String> = Vec::new();
        for tries in 1..=TRIES {
            let advise = || {
                database
                    .wordle_advice(&Vec::from_iter(clues.iter().map(String::as_str)), WordleRules::Handle)
                    .unwrap()
                    .guess
            };
            let guess = advised.entry(clues.clone()).or_insert_with(advise).clone()?;
            if guess == answer {
                return Some(tries);
            }
            clues
                .push(database.wordle_mark(&as_read(&guess), &as_read(answer), WordleRules::Handle).unwrap());
        }
        None
    };
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let mut results = Vec::new();
    for _ in 0..games {
        let (answer, _) = answers.choose_weighted(&mut random, |(_, count)| *count).unwrap();
        results.push(game(answer));
    }
    results
}
