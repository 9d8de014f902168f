//! Archives, and the containers that hold several tables.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use rusqlite::Connection;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::sandbox::Sandbox;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn words_of(sandbox: &Sandbox, dict: &str) -> Vec<String> {
    sandbox.rows(&format!("SELECT word, meaning FROM imported WHERE dict = '{dict}' ORDER BY word"))
}

#[test]
fn a_list_is_read_out_of_an_archive_and_an_anki_package() {
    let sandbox = Sandbox::new();
    let list = "守株待兔,坐等。\n".as_bytes();
    let notes = "CREATE TABLE notes (mid, flds, tags); CREATE TABLE fields (ntid INTEGER, ord, name);
        INSERT INTO notes VALUES (1, concat_ws(char(31), '<b>守株待兔</b>', '别等了。', '坐等。'), '');
        INSERT INTO fields VALUES (1, 0, 'Hanzi'), (1, 1, 'Example'), (1, 2, 'Meaning')";
    Connection::open(sandbox.path("collection")).unwrap().execute_batch(notes).unwrap();
    let collection = std::fs::read(sandbox.path("collection")).unwrap();
    let compressed =
        ruzstd::encoding::compress_to_vec(&collection[..], ruzstd::encoding::CompressionLevel::Fastest);
    for (name, bytes) in [
        ("gz", gzip(list)),
        ("zip", zip(&[("a/README.txt", b"Read me"), ("a/list.csv", list), ("a/cover.png", b"")])),
        ("apkg", zip(&[("collection.anki2", &collection)])),
        ("colpkg", zip(&[("collection.anki2", b"a notice"), ("collection.anki21b", &compressed)])),
    ] {
        sandbox.write(name, bytes);
        sandbox.script(&format!("cat {name} | miti import --dict {name} -")).exits(0);
        assert_eq!(words_of(&sandbox, name), ["守株待兔,坐等。"], "{name}");
    }
    sandbox.write("list.docx", zip(&[("word/document.xml", b"")]));
    sandbox.refuses("import list.docx", "is a Word document");
    sandbox.write("twice.gz", gzip(&gzip(list)));
    sandbox.refuses("import twice.gz", "an archive within an archive");
    sandbox.write("cut.gz", &gzip(list)[..20]);
    sandbox.refuses("import cut.gz", "cannot be unpacked");
}

#[test]
fn a_small_archive_that_unpacks_to_gigabytes_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("list.gz", gzip(&[b'\n'; 1 << 20]).repeat(4096));
    sandbox.refuses("import list.gz", "unpacks to more than 256 MiB");

    // The size that the directory at the archive's end declares for its first entry.
    let mut workbook = zip(&[("xl/workbook.xml", b"")]);
    let directory = workbook.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    workbook[directory + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    sandbox.write("list.xlsx", workbook);
    sandbox.refuses("import list.xlsx", "unpacks to more than 256 MiB");
}

#[test]
fn of_several_tables_the_word_lists_are_read_and_a_doubt_is_settled_by_name() {
    let sandbox = Sandbox::new();
    let other = Connection::open(sandbox.path("app.db")).unwrap();
    other
        .execute_batch(
            "PRAGMA journal_mode = wal;
             CREATE TABLE people (name); INSERT INTO people VALUES ('张三'), ('李四');
             CREATE TABLE \"new \"\"ones\" (a, b); INSERT INTO \"new \"\"ones\" VALUES ('喜大普奔', '大家都高兴。'), ('不明觉厉', '不懂。');
             CREATE VIEW endless AS WITH RECURSIVE n(word) AS (SELECT '一心一意' UNION ALL SELECT word FROM n) SELECT * FROM n",
        )
        .unwrap();
    sandbox.run("import --dict a app.db").exits(2).notes("could be the word list").notes("--table");
    sandbox.refuses("import --dict a --table missing app.db", "only \"people\"");
    sandbox.ok("import --dict a --table 'new \"ones' app.db");
    assert_eq!(words_of(&sandbox, "a"), ["不明觉厉,不懂。", "喜大普奔,大家都高兴。"]);

    other.execute_batch("CREATE TABLE known (x, y); INSERT INTO known VALUES ('坐等。', '守株待兔'), ('', 'oops'), ('', '一心一意')").unwrap();
    sandbox.run("import --dict b app.db").exits(0).notes("passed over people").notes("app.db, known, row 2");
    assert_eq!(words_of(&sandbox, "b"), ["一心一意,", "守株待兔,坐等。"]);
    sandbox.refuses("import miti.db", "a database of miti's own");
}

#[test]
fn every_sheet_of_a_workbook_is_read() {
    let sandbox = Sandbox::new();
    let script = "SELECT '守株待兔' AS 成语, '坐等。' AS 解释; SELECT '谢谢使用。' AS 说明; SELECT 3 AS 序号, '一心一意' AS 成语";
    sandbox.ok(&format!("sql \"{script}\" --output list.xlsx"));
    sandbox.run("import --dict a list.xlsx").exits(0).notes("passed over");
    assert_eq!(words_of(&sandbox, "a"), ["一心一意,", "守株待兔,坐等。"]);
    sandbox.script("head -c 900 list.xlsx | miti import -").exits(2).notes("damaged");
}

#[test]
fn a_cell_that_is_merged_down_a_sheet_stands_on_each_of_its_rows() {
    let sandbox = Sandbox::new();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["成语", "主题", "解释"]).unwrap();
    sheet.write_column(1, 0, ["守株待兔", "守株待兔", "鸟语花香"]).unwrap();
    sheet.merge_range(1, 0, 2, 0, "守株待兔", &Default::default()).unwrap();
    sheet.merge_range(1, 1, 3, 1, "课内", &Default::default()).unwrap();
    sheet.write_column(1, 2, ["坐等。", "死守。", "春景。"]).unwrap();
    workbook.save(sandbox.path("list.xlsx")).unwrap();
    sandbox.ok("import --strict --dict a list.xlsx");
    assert_eq!(sandbox.json("show --dict a 守株待兔")["explanation"], "坐等。\n死守。");
    assert_eq!(
        sandbox.rows("SELECT word FROM word_labels WHERE value = '课内' ORDER BY 1"),
        ["守株待兔", "鸟语花香"]
    );
}
