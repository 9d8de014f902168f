//! Lists the words that a damaged headword may stand for, by putting the deleted bytes back.

use encoding_rs::GBK;

use super::script::is_hanzi;

/// The GBK bytes of `：` and of `“`.
const DELETED: [[u8; 2]; 2] = [[0xA3, 0xBA], [0xA1, 0xB0]];

/// Deletions undone in one word. Two covers a chain, in which three characters became one.
const MOST_DELETIONS: usize = 2;

/// Every word that the damage would turn into `word`, shortest first. Nearly any word has some, so
/// the caller must choose by a word list or by the number of syllables.
pub(crate) fn whole_words(word: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut latest = vec![word.to_owned()];
    for _ in 0..MOST_DELETIONS {
        latest = latest.iter().flat_map(|word| undo_one_deletion(word)).collect();
        latest.sort_unstable();
        latest.dedup();
        found.extend_from_slice(&latest);
    }
    found
}

fn undo_one_deletion(word: &str) -> Vec<String> {
    let mut words = Vec::new();
    for (at, fused) in word.char_indices() {
        let before = &word[..at];
        let after = &word[at + fused.len_utf8()..];
        for pair in pairs_behind(fused) {
            if pair.chars().all(is_hanzi) {
                words.push([before, &pair, after].concat());
            }
        }
    }
    words
}

/// The pairs of characters that the damage fuses into this one.
pub(super) fn pairs_behind(fused: char) -> Vec<String> {
    let text = fused.to_string();
    let (bytes, _, _) = GBK.encode(&text);
    let &[lead, trail] = &bytes[..] else {
        return Vec::new();
    };
    let with_bytes_back = |&[first, second]: &[u8; 2]| {
        let bytes = [lead, first, second, trail];
        GBK.decode_without_bom_handling_and_without_replacement(&bytes).map(String::from)
    };
    DELETED.iter().filter_map(with_bytes_back).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_either_deletion_and_a_chain() {
        for (damaged, whole) in [("血肉凝", "血肉模糊"), ("七菜倒", "七病八倒"), ("凝", "模海糊")]
        {
            assert!(whole_words(damaged).iter().any(|word| word == whole), "{damaged}");
        }
    }

    #[test]
    fn lists_the_shortest_first() {
        assert!(whole_words("人急至").is_sorted_by_key(|word| word.chars().count()));
    }

    #[test]
    fn what_gbk_lacks_stands_for_nothing() {
        assert!(whole_words("ab𠮷").is_empty());
        assert!(whole_words("").is_empty());
    }
}
