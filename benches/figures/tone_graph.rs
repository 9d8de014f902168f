//! The benchmark of `solitaire solve`: the first release's graph by toned syllable, as a word list.

use std::collections::HashMap;
use std::fmt::Write;

const GRAPH: &str = include_str!("../../tests/cases/tone-graph.tsv");
const VERDICTS: &str = include_str!("../../tests/cases/tone-verdicts.tsv");

/// Rare characters, less the traditional ones, which would share a node with their simplified forms.
fn characters() -> impl Iterator<Item = char> {
    ('\u{3400}'..).filter(|character| hanconv::tw2s(character.to_string()) == character.to_string())
}

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// A character for each syllable, so that the game by character is the benchmark's.
pub struct ToneGraph(HashMap<&'static str, char>);

impl ToneGraph {
    /// The arguments that import [`Self::word_list`], less the file's name.
    pub const IMPORT: &str = "import --strict --keep-readings --columns word,pinyin --dict tones";

    pub fn new() -> Self {
        let mut unused = characters();
        let mut by_syllable = HashMap::new();
        for name in rows(GRAPH).flat_map(|row| [row[0], row[1]]) {
            by_syllable.entry(name).or_insert_with(|| unused.next().unwrap());
        }
        Self(by_syllable)
    }

    pub fn word_list(&self) -> String {
        let mut list = String::new();
        for row in rows(GRAPH) {
            for middle in characters().take(row[2].parse().unwrap()) {
                writeln!(list, "{}{middle}{} yi1 yi1 yi1", self.0[row[0]], self.0[row[1]]).unwrap();
            }
        }
        list
    }

    /// Some nodes' verdicts, which another program proved.
    pub fn known_verdicts(&self) -> HashMap<String, &'static str> {
        rows(VERDICTS).map(|row| (self.0[row[0]].to_string(), row[1])).collect()
    }
}
