//! Plays 汉兜 as the real game would: with its word list, and its readings, right or wrong.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use miti::Database;
use miti::api::lookup::ShowRequest;
use miti::api::wordle::{AdviceRequest, MarkRequest, Method};
use pinyin::ToPinyin;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

const TRIES: usize = 10;

pub struct Referee {
    readings: HashMap<String, String>,
    /// THUOCL's idioms.
    counts: Vec<(String, u64)>,
}

/// One game. It is solved if its last guess is its answer.
pub struct Game {
    pub guesses: Vec<String>,
    pub is_solved: bool,
}

impl Referee {
    pub fn new(data: &Path) -> Self {
        let rows = |name| {
            let text = std::fs::read_to_string(data.join(name)).unwrap();
            let cells = text.lines().filter_map(|line| line.split_once('\t'));
            cells.map(|(word, value)| (word.trim().to_owned(), value.trim().to_owned())).collect::<Vec<_>>()
        };
        let counts =
            rows("thuocl/THUOCL_chengyu.txt").into_iter().map(|(word, count)| (word, count.parse().unwrap()));
        Self { readings: rows("handle/readings.tsv").into_iter().collect(), counts: counts.collect() }
    }

    /// Words of the game's list, drawn by THUOCL's counts.
    pub fn common_answers(&self, games: usize) -> Vec<String> {
        let listed: Vec<_> = self.counts.iter().filter(|(word, _)| self.accepts(word)).collect();
        let mut random = Pcg64::seed_from_u64(1);
        (0..games)
            .map(|_| listed.choose_weighted(&mut random, |(_, count)| *count).unwrap().0.clone())
            .collect()
    }

    /// The game's and THUOCL's set phrases.
    pub fn set_phrases(&self) -> impl Iterator<Item = &str> {
        self.readings.keys().chain(self.counts.iter().map(|(word, _)| word)).map(String::as_str)
    }

    pub fn accepts(&self, word: &str) -> bool {
        self.readings.contains_key(word)
    }

    /// A word that the game does not list is read character by character.
    pub fn as_read(&self, word: &str) -> String {
        match self.readings.get(word) {
            Some(pinyin) => format!("{word} {pinyin}"),
            None => word
                .to_pinyin()
                .flatten()
                .fold(word.to_owned(), |line, pinyin| line + " " + pinyin.with_tone()),
        }
    }

    pub fn play(&self, database: &Database, method: Method, answers: &[String]) -> Vec<Game> {
        let mut advised: HashMap<Vec<String>, Option<String>> = HashMap::new();
        let game = |answer: &String| {
            let mut clues: Vec<String> = Vec::new();
            let mut guesses = Vec::new();
            while guesses.len() < TRIES && guesses.last() != Some(answer) {
                let request = AdviceRequest::new(&clues).method(method).top(0);
                let advise = || database.wordle_next(&request).unwrap().guess.map(String::from);
                let Some(guess) = advised.entry(clues.clone()).or_insert_with(advise).clone() else { break };
                let request =
                    MarkRequest::new(self.as_read(&guess), self.as_read(answer)).symbols(method.symbols);
                clues.push(database.wordle_marks(&request).unwrap().clue);
                guesses.push(guess);
            }
            Game { is_solved: guesses.last() == Some(answer), guesses }
        };
        answers.iter().map(game).collect()
    }
}

/// At most so many of the four-character words, drawn from those that no built-in list has in either script.
pub fn unlisted<'a>(database: &Database, words: impl Iterator<Item = &'a str>, most: usize) -> Vec<String> {
    let is_four = |word: &&str| word.chars().count() == 4 && word.to_pinyin().all(|pinyin| pinyin.is_some());
    let mut words: Vec<&str> = words.filter(is_four).collect::<BTreeSet<_>>().into_iter().collect();
    words.shuffle(&mut Pcg64::seed_from_u64(1));
    let is_unlisted = |word: &&str| {
        database.gloss(word).unwrap().word == *word
            && database.show(&ShowRequest::new(*word)).unwrap().entry.is_none()
    };
    words.into_iter().filter(is_unlisted).take(most).map(str::to_owned).collect()
}

/// How many games were solved, and in how many guesses on average.
pub fn score(games: &[Game]) -> (usize, f64) {
    let solved: Vec<usize> =
        games.iter().filter(|game| game.is_solved).map(|game| game.guesses.len()).collect();
    (solved.len(), solved.iter().sum::<usize>() as f64 / solved.len() as f64)
}
