//! A worksheet as one page, with its styles within it.

use std::io::Write;

use super::model::{Block, Paper, Run, Text, WIDTH, cell_side, escaped, widths};
use crate::error::Result;

impl Paper {
    pub fn write_html(&self, mut output: impl Write) -> Result<()> {
        let (title, lang, styles) = (escaped(&self.title), self.language_tag(), include_str!("print.css"));
        let blocks = |blocks: &[Block]| String::from_iter(blocks.iter().map(|each| block(each) + "\n"));
        writeln!(output, "<!doctype html>\n<html lang=\"{lang}\">\n<meta charset=\"utf-8\">")?;
        writeln!(output, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
        write!(
            output,
            "<title>{title}</title>\n<style>\n{styles}</style>\n<h1>{title}</h1>\n{}",
            blocks(&self.blocks)
        )?;
        if !self.key.is_empty() {
            writeln!(output, "<section class=\"key\">\n{}</section>", blocks(&self.key))?;
        }
        Ok(writeln!(output, "</html>")?)
    }
}

fn text(text: &Text) -> String {
    let run = |Run { text, pinyin }: &Run| match pinyin {
        Some(pinyin) => format!("<ruby>{}<rt>{}</rt></ruby>", escaped(text), escaped(pinyin)),
        None => escaped(text),
    };
    text.0.iter().map(run).collect()
}

fn rows<Cell>(rows: &[Vec<Cell>], cell: impl Fn(&Cell) -> String) -> String {
    rows.iter().map(|row| format!("<tr>{}</tr>\n", String::from_iter(row.iter().map(&cell)))).collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("<h2>{}</h2>", escaped(heading)),
        Block::Line(line) => format!("<p>{}</p>", text(line)),
        Block::Question { instruction, prompt, choices } => {
            let choices =
                String::from_iter(choices.iter().map(|choice| format!("<span>{}</span>", text(choice))));
            format!(
                r#"<div class="question"><p>{}</p><p>{}</p><div class="choices">{choices}</div></div>"#,
                escaped(instruction),
                text(prompt)
            )
        }
        Block::Table { columns, rows: body } => {
            let heading = |((name, _), width): (&(String, u32), u32)| {
                format!(r#"<th style="width: {}%">{}</th>"#, 100 * width / WIDTH, escaped(name))
            };
            let head = String::from_iter(columns.iter().zip(widths(columns)).map(heading));
            let body = rows(body, |cell| format!("<td>{}</td>", text(cell)));
            format!(r#"<table class="list"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"#)
        }
        Block::Crossword { caption, cells, below } => {
            let body = rows(cells, |cell| {
                cell.as_ref()
                    .map_or("<td></td>".to_owned(), |cell| format!(r#"<td class="cell">{}</td>"#, text(cell)))
            });
            let (caption, side, below) = (escaped(caption), cell_side(cells), text(below));
            format!(
                r#"<div class="crossword"><p>{caption}</p><table style="--side: {side}mm">{body}</table><p>{below}</p></div>"#
            )
        }
    }
}
