//! The readings by which a character links under the lenient rule.
//!
//! They are its usual one, those at either end of an idiom, and those inside an idiom that is not
//! rare. All known readings would bring in ancient ones, by which 家 follows 古.

use rustc_hash::FxHashMap;

/// For each character, the nodes that it can stand for, sorted.
#[derive(Debug, Default)]
pub(crate) struct Readings(FxHashMap<char, Vec<String>>);

impl Readings {
    pub fn add(&mut self, character: char, node: &str) {
        let nodes = self.0.entry(character).or_default();
        if let Err(place) = nodes.binary_search_by(|known| known.as_str().cmp(node)) {
            nodes.insert(place, node.to_owned());
        }
    }

    pub fn of(&self, character: char) -> &[String] {
        self.0.get(&character).map_or(&[], Vec::as_slice)
    }
}
