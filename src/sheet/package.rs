//! An Anki package (`.apkg`).
//!
//! Anki knows a note again by its GUID and its note type, and takes the newer text while it keeps the card's history.
//! So a GUID goes by the idiom alone, and the note type must stay as it is.

use std::io::Write;

use rusqlite::{Connection, MAIN_DB, params};
use serde_json::{Value, json};

use super::archive::write_zip;
use super::cards::as_html;
use crate::error::Result;

const NOTE_TYPE: i64 = 1_798_675_200_001;
const DECK: i64 = NOTE_TYPE + 1;
const FIELDS: [&str; 6] = ["Word", "Pinyin", "Meaning", "Example", "English", "Source"];
const FRONT: &str = r#"<div class="word">{{Word}}</div>"#;
const BACK: &str = r#"{{FrontSide}}<div class="pinyin">{{Pinyin}}</div><hr id="answer">
<p>{{Meaning}}</p><p class="faint">{{Example}}</p><p>{{English}}</p><p class="faint">{{Source}}</p>"#;
const STYLES: &str =
    ".card { font-size: 20px; text-align: center; }\n.word { font-size: 44px; }\n.faint { opacity: 0.7; }";

pub(crate) struct Note {
    /// The idiom in the one script that tells notes apart.
    pub identity: String,
    /// Its word, pinyin, meaning, example, English and source.
    pub fields: [String; FIELDS.len()],
}

/// Returns how many notes it wrote.
pub(crate) fn write_package(
    deck: &str,
    notes: impl Iterator<Item = Result<Note>>,
    output: impl Write,
) -> Result<usize> {
    let mut collection = Connection::open_in_memory()?;
    collection.execute_batch(include_str!("package.sql"))?;
    let now_ms: i64 =
        collection.query_row("SELECT CAST(unixepoch('subsec') * 1000 AS INTEGER)", [], |row| row.get(0))?;
    let now = now_ms / 1000;
    let decks = json!({"1": deck_named(1, "Default"), DECK.to_string(): deck_named(DECK, deck)});
    collection.execute(
        "INSERT INTO col VALUES (1, ?1, ?2, ?2, 11, 0, 0, 0, '{}', ?3, ?4, '{}', '{}')",
        params![now, now_ms, json!({NOTE_TYPE.to_string(): note_type()}).to_string(), decks.to_string()],
    )?;
    let mut add_note = collection.prepare("INSERT INTO notes VALUES (?, ?, ?, ?, -1, '', ?, ?, 0, 0, '')")?;
    let mut add_card = collection
        .prepare("INSERT INTO cards VALUES (?1, ?1, ?2, 0, ?3, -1, 0, 0, ?4, 0, 0, 0, 0, 0, 0, 0, 0, '')")?;
    let mut count = 0;
    for note in notes {
        let Note { identity, fields } = note?;
        let (id, text) = (
            now_ms + count as i64,
            fields.each_ref().map(|field| as_html(field).replace('\x1f', " ")).join("\x1f"),
        );
        count += 1;
        add_note.execute(params![id, format!("miti:{identity}"), NOTE_TYPE, now, text, fields[0]])?;
        add_card.execute(params![id, DECK, now, count])?;
    }
    drop((add_note, add_card));
    write_zip(&[("collection.anki2", &*collection.serialize(MAIN_DB)?), ("media", b"{}")], output)
        .map(|()| count)
}

fn note_type() -> Value {
    let field = |(ord, name)| json!({"name": name, "ord": ord, "sticky": false, "rtl": false, "font": "Arial", "size": 20});
    json!({
        "id": NOTE_TYPE, "name": "miti", "type": 0, "mod": NOTE_TYPE / 1000, "usn": -1, "sortf": 0, "did": DECK,
        "flds": Vec::from_iter(FIELDS.iter().enumerate().map(field)),
        "tmpls": [{"name": "Meaning", "ord": 0, "qfmt": FRONT, "afmt": BACK, "bqfmt": "", "bafmt": "", "did": null}],
        "css": STYLES, "latexPre": "", "latexPost": "", "req": [[0, "any", [0]]], "tags": [], "vers": [],
    })
}

fn deck_named(id: i64, name: &str) -> Value {
    json!({
        "id": id, "name": name, "desc": "", "mod": 0, "usn": -1, "dyn": 0, "conf": 1, "collapsed": false,
        "newToday": [0, 0], "revToday": [0, 0], "lrnToday": [0, 0], "timeToday": [0, 0],
    })
}
