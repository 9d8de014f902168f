//! Guesses that are no words, and only ask which of several characters the answer has.
//!
//! Once the sounds are known, only the marks on characters say more, and a character is marked
//! wherever it stands. So one guess can try four homophones for a single place.

use rustc_hash::FxHashMap;

use crate::wordle::rules::{PLACES, ReadChar, ReadWord};

/// So many of the most doubtful characters are tried, four at a time.
const CHARACTERS_TRIED: usize = 10;

/// `candidates` come with their weights.
pub(in crate::wordle) fn probes(candidates: &[(ReadWord, f64)]) -> Vec<ReadWord> {
    let total: f64 = candidates.iter().map(|(_, weight)| weight).sum();
    let mut presence: FxHashMap<char, (ReadChar, f64)> = FxHashMap::default();
    for (ReadWord(tiles), weight) in candidates {
        for tile in tiles {
            presence.entry(tile.character).or_insert((*tile, 0.0)).1 += weight / total;
        }
    }
    let doubt = |chance: f64| chance * (1.0 - chance);
    let mut doubtful = Vec::from_iter(presence.into_values());
    doubtful.sort_by(|(a, chance_of_a), (b, chance_of_b)| {
        doubt(*chance_of_b).total_cmp(&doubt(*chance_of_a)).then(a.character.cmp(&b.character))
    });
    doubtful.truncate(CHARACTERS_TRIED);
    let is_four = |chosen: &u32| chosen.count_ones() as usize == PLACES;
    let probe = |chosen: u32| {
        let tiles = doubtful.iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
        tiles.map(|(_, (tile, _))| *tile).collect::<Vec<_>>().try_into().ok().map(ReadWord)
    };
    (0..1 << doubtful.len()).filter(is_four).filter_map(probe).collect()
}
