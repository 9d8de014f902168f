//! Each named query against a plain model, made of the rows of `find`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::sandbox::{Sandbox, in_project};

struct Idiom {
    word: String,
    characters: Vec<char>,
    pinyin: String,
    /// Each as its initial, written final and tone.
    syllables: Vec<(String, String, char)>,
    frequency: u64,
    is_repaired: bool,
}

/// Those that are spelt right, since `find` lists no other.
fn idioms(sandbox: &Sandbox) -> Vec<Idiom> {
    const MARKED: [&str; 4] = ["āēīōūǖ", "áéíóúǘ", "ǎěǐǒǔǚ", "àèìòùǜ"];
    let syllable = |written: &str| {
        let mut tone = '0';
        let mut plain = |letter: char| {
            let marked = MARKED
                .iter()
                .zip('1'..)
                .find_map(|(row, tone)| Some((row.chars().position(|c| c == letter)?, tone)));
            marked.map_or(if letter == 'ü' { 'v' } else { letter }, |(vowel, its_tone)| {
                tone = its_tone;
                b"aeiouv"[vowel] as char
            })
        };
        let letters: String = written.chars().map(&mut plain).collect();
        let (initial, rest) = letters.split_at(letters.find(|letter| "aeiouv".contains(letter)).unwrap_or(0));
        (initial.to_owned(), rest.to_owned(), tone)
    };
    let idiom = |entry: &serde_json::Value| {
        let [word, pinyin] = ["word", "pinyin"].map(|key| entry[key].as_str().unwrap().to_owned());
        Idiom {
            characters: word.chars().collect(),
            syllables: pinyin.split(' ').map(syllable).collect(),
            frequency: entry["frequency"].as_u64().unwrap(),
            is_repaired: ["repaired", "ruling"].contains(&entry["origin"].as_str().unwrap())
                && entry["source_pinyin"].as_str().is_some_and(|source| source != pinyin),
            word,
            pinyin,
        }
    };
    sandbox.json("find '*'").as_array().unwrap().iter().map(idiom).collect()
}

/// The first `columns` cells of each row.
fn query(sandbox: &Sandbox, arguments: &str, columns: usize) -> BTreeSet<String> {
    let cells = |line: &str| Vec::from_iter(line.split('\t').take(columns)).join(" ");
    sandbox.ok(&format!("sql {arguments} --format tsv")).lines().skip(1).map(cells).collect()
}

#[track_caller]
fn assert_same(found: BTreeSet<String>, expected: impl IntoIterator<Item = String>) {
    let expected = BTreeSet::from_iter(expected);
    assert!(!expected.is_empty());
    assert_eq!(Vec::from_iter(found.symmetric_difference(&expected)), [""; 0]);
}

#[test]
fn the_queries_for_kinds_of_idiom_agree_with_a_plain_model() {
    let sandbox = Sandbox::new();
    let idioms = idioms(&sandbox);
    let check = |arguments: &str, holds: &dyn Fn(&Idiom) -> bool| {
        let expected = idioms.iter().filter(|idiom| holds(idiom)).map(|idiom| idiom.word.clone());
        assert_same(query(&sandbox, arguments, 1), expected);
    };
    check("aabb", &|idiom| matches!(idiom.characters[..], [a, b, c, d] if a == b && c == d && a != c));
    check(
        "abac",
        &|idiom| matches!(idiom.characters[..], [a, b, c, d] if a == c && a != b && a != d && b != d),
    );
    check("loops", &|idiom| idiom.characters.first() == idiom.characters.last());
    check("alliteration", &|idiom| {
        idiom.syllables.iter().all(|each| !each.0.is_empty() && each.0 == idiom.syllables[0].0)
    });
    for (given, tones) in [("4321", "4321"), ("--param tones=1511", "1011")] {
        check(&format!("tones {given}"), &|idiom| {
            idiom.syllables.iter().map(|each| each.2).eq(tones.chars())
        });
    }
    let rhyme = |idiom: &Idiom| {
        let (initial, written, tone) = idiom.syllables.last().unwrap();
        let hides_umlaut = ["j", "q", "x", "y"].contains(&initial.as_str()) && written.starts_with('u');
        (if hides_umlaut { written.replacen('u', "v", 1) } else { written.clone() }, *tone)
    };
    for (given, word) in [
        ("画蛇添足", "画蛇添足"),
        ("畫蛇添足", "画蛇添足"),
        ("深谋远虑", "深谋远虑"),
        ("花前月下", "花前月下"),
    ] {
        let wanted = rhyme(idioms.iter().find(|idiom| idiom.word == word).unwrap());
        check(&format!("rhymes --param word={given}"), &|idiom| rhyme(idiom) == wanted && idiom.word != word);
    }
    let words: BTreeSet<&str> = idioms.iter().map(|idiom| idiom.word.as_str()).collect();
    check("swapped-halves", &|idiom| {
        let [a, b, c, d] = idiom.characters[..] else { return false };
        let swapped = String::from_iter([c, d, a, b]);
        idiom.word < swapped && words.contains(swapped.as_str())
    });
    // This one is about the source, so it lists misspelt idioms too.
    let repaired = query(&sandbox, "repairs", 1).into_iter().filter(|word| words.contains(word.as_str()));
    assert_same(
        repaired.collect(),
        idioms.iter().filter(|idiom| idiom.is_repaired).map(|idiom| idiom.word.clone()),
    );
}

#[test]
fn the_queries_that_count_agree_with_a_plain_model() {
    let sandbox = Sandbox::new();
    let idioms = idioms(&sandbox);
    let mut by_pinyin: BTreeMap<&str, usize> = BTreeMap::new();
    let mut idioms_with: BTreeMap<char, usize> = BTreeMap::new();
    let mut readings: BTreeMap<char, BTreeSet<_>> = BTreeMap::new();
    for idiom in &idioms {
        *by_pinyin.entry(&idiom.pinyin).or_default() += 1;
        for character in BTreeSet::from_iter(&idiom.characters) {
            *idioms_with.entry(*character).or_default() += 1;
        }
        for (character, syllable) in idiom.characters.iter().zip(&idiom.syllables) {
            readings.entry(*character).or_default().insert(syllable);
        }
    }
    let homophones = by_pinyin.iter().filter(|(_, count)| **count > 1).map(|(pinyin, _)| pinyin.to_string());
    assert_same(query(&sandbox, "homophones", 1), homophones);
    let polyphones =
        readings.iter().filter(|(_, ways)| ways.len() > 1).map(|(character, _)| character.to_string());
    assert_same(query(&sandbox, "polyphones", 1), polyphones);
    let mut commonest = Vec::from_iter(idioms_with);
    commonest.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let first_fifty = commonest[..50].iter().map(|(character, count)| format!("{character} {count}"));
    assert_same(query(&sandbox, "common-characters", 2), first_fifty);

    for rule in ["sound", "tone", "char"] {
        let node = |idiom: &Idiom, place: usize| match (rule, &idiom.syllables[place]) {
            ("sound", (initial, rest, _)) => format!("{initial}{rest}"),
            ("tone", (initial, rest, tone)) => format!("{initial}{rest}{tone}"),
            _ => idiom.characters[place].to_string(),
        };
        let heads: BTreeSet<String> = idioms.iter().map(|idiom| node(idiom, 0)).collect();
        let mut dead_ends: BTreeMap<String, usize> = BTreeMap::new();
        for tail in idioms
            .iter()
            .map(|idiom| node(idiom, idiom.characters.len() - 1))
            .filter(|tail| !heads.contains(tail))
        {
            *dead_ends.entry(tail).or_default() += 1;
        }
        assert_same(
            query(&sandbox, &format!("dead-ends {rule}"), 2),
            dead_ends.iter().map(|(tail, count)| format!("{tail} {count}")),
        );
    }
    assert_eq!(
        sandbox.count("SELECT count(*) FROM edges WHERE dict = :dict AND rule = 'char'"),
        idioms.len() as u64
    );
    assert!(idioms.is_sorted_by_key(|idiom| std::cmp::Reverse(idiom.frequency)));
}

#[test]
fn the_queries_on_imported_and_solved_data_find_it() {
    let sandbox = Sandbox::new();
    let late = format!("{}画蛇添足", "甲".repeat(40));
    sandbox.typing("import -", &format!("riddle,answer\n给蛇穿鞋,{late}\n写错了,心甘情原\n")).exits(0);
    assert_same(query(&sandbox, "idiom-in-xiehouyu", 3), [format!("给蛇穿鞋 {late} 画蛇添足")]);
    let solved = sandbox.json("solitaire solve --tier 2");
    let openings = query(&sandbox, "openings", 2);
    let count = |verdict: &str| json!(openings.iter().filter(|row| row.ends_with(verdict)).count());
    assert_eq!([&count("win"), &count("loss")], [&solved["won"], &solved["lost"]]);

    // As the sqlite3 shell runs them, with no parameter bound.
    let listed = sandbox.json("sql --list");
    assert_eq!(
        std::fs::read_dir(in_project("db/queries")).unwrap().count(),
        listed.as_array().unwrap().len()
    );
    for recipe in listed.as_array().unwrap() {
        let connection = sandbox.shell_connection();
        let mut statement = connection.prepare(recipe["sql"].as_str().unwrap()).unwrap();
        let through_miti = sandbox.json(&format!("sql {}", recipe["name"]));
        assert_eq!(statement.raw_query().mapped(|_| Ok(())).count(), through_miti.as_array().unwrap().len());
        assert_ne!(through_miti, json!([]), "{}", recipe["name"]);
    }
}

#[test]
fn a_value_that_would_be_ignored_or_misread_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("rhymes --param wrod=画蛇添足", "no parameter \"wrod\"; it has dict, word"),
        ("\"SELECT ':a'\" --param a=1", "no parameter"),
        ("'SELECT ?' 1 2", "more values"),
        ("rhymes 画舌添足", "did you mean 画蛇添足"),
        ("dead-ends --param rule=pinyin", "sound, tone or char"),
        ("tones 12", "four digits"),
        ("openings sound 9", "a tier is"),
        ("aabb --param dict=none", "no dictionary"),
    ] {
        sandbox.refuses(&format!("sql {arguments}"), cause);
    }
}
