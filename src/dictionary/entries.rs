//! The built-in entries in `import/entries`: model-written meanings, English, themes and examples.
//!
//! They are copied into the database, where the views lay them beneath every dictionary's own texts.

use std::sync::LazyLock;

use rusqlite::params;

use super::builtin::rows;
use super::tags::TagKind;
use crate::error::Result;
use crate::store::Store;

#[derive(rust_embed::Embed)]
#[folder = "import/entries"]
struct Files;

static WORKS: &str = include_str!("../../import/works.tsv");

/// One of the fixed themes.
pub(crate) struct BuiltInTheme {
    pub name: &'static str,
    pub english: &'static str,
    pub group: &'static str,
}

pub(crate) static THEMES: LazyLock<Vec<BuiltInTheme>> = LazyLock::new(|| {
    let theme = |[name, english, group]: [&'static str; 3]| BuiltInTheme { name, english, group };
    rows(include_str!("../../import/themes.tsv")).map(theme).collect()
});

pub(crate) fn is_theme(name: &str) -> bool {
    THEMES.iter().any(|theme| theme.name == name)
}

fn files() -> impl Iterator<Item = (String, String)> {
    let text = |name: &str| Some(String::from_utf8_lossy(&Files::get(name)?.data).into_owned());
    Files::iter().filter_map(move |name| Some((name.to_string(), text(&name)?)))
}

/// Replaces those of any earlier edition.
pub(crate) fn install(store: &Store) -> Result<()> {
    store.execute_batch("DELETE FROM builtin_entry; DELETE FROM builtin_tag")?;
    let files: Vec<_> = files().collect();
    let mut entries: Vec<[&str; 8]> = files.iter().flat_map(|(_, text)| rows(text)).collect();
    // In the order of the key, each row goes to the end of its table.
    entries.sort_unstable();
    for [word, meaning, english, sentiment, themes, similar, opposite, example] in entries {
        store.run(
            "INSERT INTO builtin_entry (word, meaning, english, sentiment, example) VALUES (?, ?, ?, ?, nullif(?, ''))",
            [word, meaning, english, sentiment, example],
        )?;
        for (kind, values) in
            [(TagKind::Opposite, opposite), (TagKind::Similar, similar), (TagKind::Theme, themes)]
        {
            for (place, value) in values.split_whitespace().enumerate() {
                store
                    .run("INSERT INTO builtin_tag VALUES (?, ?, ?, ?)", params![word, kind, place, value])?;
            }
        }
    }
    let upsert = "INSERT INTO builtin_entry (word, derivation) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET derivation = ?2";
    rows(WORKS).try_for_each(|work: [&str; 2]| store.run(upsert, work).map(drop))
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::dictionary::audit::derive_reading;
    use crate::dictionary::{Sentiment, Tier, builtin};
    use crate::reading::{Word, is_han};

    fn listing(word: &str) -> Option<&'static builtin::Listing> {
        builtin::listing(&word.parse().ok()?).filter(|listing| listing.misspelling_of.is_none())
    }

    /// What is wrong with the form of one line.
    fn faults(file: &str, line: &str) -> Vec<&'static str> {
        let cells: Vec<&str> = line.split('\t').collect();
        let [word, meaning, english, sentiment, themes, similar, opposite, example] = cells[..] else {
            return vec!["has eight cells"];
        };
        let Some(tier) = listing(word).map(|listing| listing.tier) else {
            return vec!["is of a listed idiom, spelt right"];
        };
        let initial = derive_reading(&word.parse::<Word>().unwrap()).unwrap().abbreviation();
        let related: Vec<&str> = similar.split_whitespace().chain(opposite.split_whitespace()).collect();
        let bare_example: String = example.chars().filter(|character| is_han(*character)).collect();
        let rules = [
            ("stands in the file of its first letter", file[..1] == initial[..1]),
            (
                "has a meaning of 4 to 90 characters that ends a sentence",
                (4..=90).contains(&meaning.chars().count())
                    && meaning.trim_end_matches('”').ends_with(['。', '！', '？']),
            ),
            ("has English, without Chinese", !english.is_empty() && !english.contains(is_han)),
            ("has a sentiment", sentiment.is_ascii() && sentiment.parse::<Sentiment>().is_ok()),
            (
                "has one to three known themes",
                (1..=3).contains(&themes.split(' ').count()) && themes.split(' ').all(is_theme),
            ),
            (
                "is related to other listed idioms, spelt right",
                related.iter().all(|other| *other != word && listing(other).is_some()),
            ),
            ("is related to none twice", FxHashSet::from_iter(&related).len() == related.len()),
            (
                "has an example that uses it, within tier 2",
                bare_example.contains(word) || (example.is_empty() && tier > Tier::Everyday),
            ),
        ];
        rules.into_iter().filter(|(_, holds)| !holds).map(|(rule, _)| rule).collect()
    }

    #[test]
    fn every_idiom_within_tier_3_has_one_entry_in_good_form() {
        let mut written = FxHashSet::default();
        let mut complaints = Vec::new();
        for (file, text) in files() {
            let words = || rows(&text).map(|[word]| word);
            assert!(words().is_sorted_by(|a, b| a < b), "{file} is not sorted");
            written.extend(words().map(str::to_owned));
            for line in text.lines().skip(1) {
                complaints.extend(
                    faults(&file, line).iter().map(|rule| format!("{file}: an entry {rule}: {line}")),
                );
            }
        }
        let is_due = |word: &&str| {
            listing(word).is_some_and(|listing| listing.tier < Tier::Rare) && !written.contains(*word)
        };
        complaints.extend(builtin::idioms().filter(is_due).map(|word| format!("{word} has no entry")));
        assert!(complaints.is_empty(), "{}", complaints.join("\n"));
    }
}
