//! Worksheets and Anki packages.

use std::fs::{self, File};
use std::io::read_to_string;

use crate::sandbox::{Sandbox, strings};

const HOSTILE: &str = "<b>&\u{1}\"";

fn document(sandbox: &Sandbox) -> String {
    let mut archive = zip::ZipArchive::new(File::open(sandbox.path("sheet.docx")).unwrap()).unwrap();
    read_to_string(archive.by_name("word/document.xml").unwrap()).unwrap()
}

/// The sheet and its key.
fn pages(sandbox: &Sandbox, command: &str) -> (String, String) {
    sandbox.ok(&format!("{command} --output sheet.html"));
    let page = fs::read_to_string(sandbox.path("sheet.html")).unwrap();
    let (sheet, key) = page.split_once("<section class=\"key\">").unwrap_or((&page, ""));
    (sheet.to_owned(), key.to_owned())
}

#[test]
fn answers_stand_only_in_the_key() {
    let sandbox = Sandbox::new();
    let (sheet, key) = pages(&sandbox, "find 画蛇添足 --columns word,example,meaning --hide word --pinyin");
    assert!(
        !sheet.contains('蛇') && sheet.contains("＿＿＿＿") && key.contains("<ruby>蛇<rt>shé</rt></ruby>")
    );
    let (sheet, key) = pages(&sandbox, "quiz --kind reading --kind spelling --seed 1 --pinyin");
    assert!(
        !sheet.contains("<ruby>")
            && sheet.matches("class=\"question\"").count() == 10
            && key.matches("<tr>").count() == 11
    );
    let (sheet, key) = pages(&sandbox, "crossword make --seed 5 --count 2");
    let second = sandbox.json("crossword make --seed 6");
    assert!(strings(&second["words"]).iter().all(|word| key.contains(word) && !sheet.contains(word)));
    assert_eq!(pages(&sandbox, "solitaire chain 一心一意").1, "");
}

#[test]
fn a_users_text_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("word set 画蛇添足 --meaning '{}'", HOSTILE.replace('\u{1}', "")));
    sandbox.ok(&format!("find 画蛇添足 --title '{HOSTILE}' --pinyin --output sheet.docx"));
    for written in [document(&sandbox), pages(&sandbox, &format!("find 画蛇添足 --title '{HOSTILE}'")).0]
    {
        assert!(
            written.matches("&lt;b&gt;&amp;").count() >= 2
                && !written.contains("<b>")
                && !written.contains('\u{1}')
        );
    }
    assert_eq!(document(&sandbox).matches("<w:ruby>").count(), 4);
}

#[test]
fn what_a_format_cannot_hold_is_refused_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    for (command, cause) in [
        ("find 马 --pinyin -o out.csv", "for a worksheet"),
        ("sql 'SELECT 1' -o out.docx", "only find"),
        ("quiz -o out.apkg", "list of idioms"),
        ("find 马 --hide example -o out.docx", "not among the columns"),
        ("find --tier 3 -o out.docx", "at most 6000"),
    ] {
        sandbox.refuses(command, cause);
    }
    sandbox.run("find 蛇蛇蛇蛇 -o out.docx").exits(1);
    assert!(!sandbox.path("out.docx").exists());
}

#[test]
fn an_anki_package_imports_back() {
    let sandbox = Sandbox::new();
    sandbox.ok("find --theme 寓言 --output cards.apkg");
    sandbox.ok("import --dict back cards.apkg");
    let rows = |dict| {
        sandbox.rows(&format!("SELECT word, pinyin, explanation, example, english FROM idioms WHERE dict = '{dict}' AND word IN (SELECT word FROM themes WHERE dict = 'xinhua' AND theme = '寓言') ORDER BY word"))
    };
    assert!(rows("back").len() > 30 && rows("back") == rows("xinhua"));
}
