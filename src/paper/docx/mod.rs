//! A worksheet as a Word file. Its looks are styles, which a teacher can change in one place.
//!
//! The crates for Word files write no ruby, which is how pinyin stands above a character, so the XML is written here.

use std::io::Write;

use super::model::{Block, MARGIN, Paper, Run, Text, cell_side, escaped, widths};
use crate::error::Result;
use crate::sheet::write_zip;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const A4: [u32; 2] = [11_906, 16_838];
const LEAST_ROW_MILLIMETRES: u32 = 9;

/// Word measures in twentieths of a point.
fn twips(millimetres: u32) -> u32 {
    millimetres * 567 / 10
}

impl Paper {
    pub fn write_docx(&self, output: impl Write) -> Result<()> {
        let title = paragraph("Title", &plain(&self.title));
        let blocks = String::from_iter(self.blocks.iter().chain(&self.key).map(block));
        let margins = String::from_iter(
            ["top", "right", "bottom", "left"].map(|side| format!(r#" w:{side}="{}""#, twips(MARGIN))),
        );
        let [width, height] = A4;
        let page = format!(
            r#"<w:sectPr><w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar{margins} w:header="0" w:footer="0" w:gutter="0"/></w:sectPr>"#
        );
        let document = format!(
            r#"{DECLARATION}<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"><w:body>{title}{blocks}{page}</w:body></w:document>"#
        );
        let files = [
            ("[Content_Types].xml", include_str!("content-types.xml").to_owned()),
            ("_rels/.rels", relationship("officeDocument", "word/document.xml")),
            ("word/_rels/document.xml.rels", relationship("styles", "styles.xml")),
            ("word/styles.xml", include_str!("styles.xml").replace("LANGUAGE", self.language_tag())),
            ("word/document.xml", document),
        ];
        write_zip(&files, output)
    }
}

fn relationship(kind: &str, target: &str) -> String {
    let only = format!(
        r#"<Relationship Id="rId1" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#
    );
    format!(
        r#"{DECLARATION}<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{only}</Relationships>"#
    )
}

fn run(text: &str, properties: &str) -> String {
    format!(r#"<w:r>{properties}<w:t xml:space="preserve">{}</w:t></w:r>"#, escaped(text))
}

fn plain(text: &str) -> String {
    run(text, "")
}

/// A space after each syllable keeps it from running into the next.
fn runs(text: &Text) -> String {
    const RUBY: &str = r#"<w:rubyPr><w:rubyAlign w:val="center"/><w:hps w:val="14"/><w:hpsRaise w:val="26"/><w:hpsBaseText w:val="24"/><w:lid w:val="zh-CN"/></w:rubyPr>"#;
    const SMALL: &str =
        r#"<w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:eastAsia="Arial"/><w:sz w:val="14"/></w:rPr>"#;
    let each = |Run { text, pinyin }: &Run| match pinyin {
        Some(pinyin) => format!(
            "<w:r><w:ruby>{RUBY}<w:rt>{}</w:rt><w:rubyBase>{}</w:rubyBase></w:ruby></w:r>",
            run(&format!(" {pinyin} "), SMALL),
            plain(text)
        ),
        None => plain(text),
    };
    text.0.iter().map(each).collect()
}

fn paragraph(style: &str, runs: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>"#)
}

fn cell(width: u32, is_ruled: bool, paragraph: &str) -> String {
    let sides = ["top", "left", "bottom", "right"]
        .map(|side| format!(r#"<w:{side} w:val="single" w:sz="6" w:color="000000"/>"#));
    let borders =
        if is_ruled { format!("<w:tcBorders>{}</w:tcBorders>", sides.concat()) } else { String::new() };
    format!(
        r#"<w:tc><w:tcPr><w:tcW w:w="{}" w:type="dxa"/>{borders}<w:vAlign w:val="center"/></w:tcPr>{paragraph}</w:tc>"#,
        twips(width)
    )
}

fn row(height: u32, properties: &str, cells: impl Iterator<Item = String>) -> String {
    format!(
        r#"<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="{}"/>{properties}</w:trPr>{}</w:tr>"#,
        twips(height),
        String::from_iter(cells)
    )
}

fn table(widths: &[u32], padding: u32, rows: impl Iterator<Item = String>) -> String {
    let columns =
        String::from_iter(widths.iter().map(|width| format!(r#"<w:gridCol w:w="{}"/>"#, twips(*width))));
    let padding = ["left", "right"]
        .map(|side| format!(r#"<w:{side} w:w="{}" w:type="dxa"/>"#, twips(padding)))
        .concat();
    let layout = format!(
        r#"<w:tblW w:w="{}" w:type="dxa"/><w:jc w:val="center"/><w:tblLayout w:type="fixed"/>"#,
        twips(widths.iter().sum())
    );
    format!(
        "<w:tbl><w:tblPr>{layout}<w:tblCellMar>{padding}</w:tblCellMar></w:tblPr><w:tblGrid>{columns}</w:tblGrid>{}</w:tbl>",
        String::from_iter(rows)
    )
}

fn block(block: &Block) -> String {
    match block {
        // The only heading is the key's, so its style starts a page.
        Block::Heading(heading) => paragraph("Heading1", &plain(heading)),
        Block::Line(line) => paragraph("Normal", &runs(line)),
        Block::Question { instruction, prompt, choices } => {
            let choices = Vec::from_iter(choices.iter().map(runs)).join("<w:r><w:tab/></w:r>");
            [("Instruction", plain(instruction)), ("Prompt", runs(prompt)), ("Choices", choices)]
                .map(|(style, runs)| paragraph(style, &runs))
                .concat()
        }
        Block::Table { columns, rows } => {
            let widths = widths(columns);
            let ruled = |(runs, width): (String, &u32)| cell(*width, true, &paragraph("Cell", &runs));
            let names = columns.iter().map(|(name, _)| run(name, "<w:rPr><w:b/></w:rPr>"));
            let head = row(LEAST_ROW_MILLIMETRES, "<w:tblHeader/>", names.zip(&widths).map(ruled));
            let body = rows
                .iter()
                .map(|texts| row(LEAST_ROW_MILLIMETRES, "", texts.iter().map(runs).zip(&widths).map(ruled)));
            // Word wants a paragraph after a table.
            table(&widths, 1, [head].into_iter().chain(body)) + &paragraph("Cell", "")
        }
        Block::Crossword { caption, cells, below } => {
            let side = cell_side(cells);
            let square = |text: &Option<Text>| {
                cell(side, text.is_some(), &paragraph("Square", &text.as_ref().map(runs).unwrap_or_default()))
            };
            let grid = table(
                &vec![side; cells.first().map_or(0, Vec::len)],
                0,
                cells.iter().map(|cells| row(side, "", cells.iter().map(square))),
            );
            [paragraph("Caption", &plain(caption)), grid, paragraph("Bank", &runs(below))].concat()
        }
    }
}
