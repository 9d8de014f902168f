//! Finds the rows among a dump's tokens.

use rustc_hash::FxHashMap;

use super::tokens::{Backslash, Token, Tokens, unescaped};
use crate::error::{Error, Result};
use crate::import::format::limits::{MAX_COLUMNS, MAX_RECORD_BYTES, too_wide};
use crate::import::format::readers::lines::Decoded;
use crate::import::format::readers::scanner::Scanner;
use crate::import::format::table::{Cells, Container, Table, TableId, Tables};

/// Functions in a value may nest this deep.
const MAX_DEPTH: usize = 8;

pub(in crate::import::format::readers) fn recognises(preview: &str) -> bool {
    const OPENINGS: [&str; 13] = [
        "--", "/*", "#", "set ", "use ", "drop ", "create ", "insert ", "replace ", "begin", "start ",
        "pragma ", "lock ",
    ];
    const STATEMENTS: [&str; 6] =
        ["create table", "insert into", "insert ignore", "insert or ", "insert [", "replace into"];
    let opens_with = |line: &str, starts: &[&str]| {
        let line = line.trim_start().as_bytes();
        starts.iter().any(|start| {
            line.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
        })
    };
    let is_statement = |line: &str| opens_with(line, &STATEMENTS) || line.ends_with("FROM stdin;");
    let is_of_anki = preview.starts_with("#separator");
    let opens_like_sql = opens_with(preview, &OPENINGS) && !is_of_anki;
    (opens_like_sql && preview.split(['\n', ';']).any(is_statement))
        || preview.lines().next().is_some_and(is_statement)
}

pub(in crate::import::format::readers) fn read(
    text: &mut Decoded<'_>,
    tables: &mut dyn Tables,
) -> Result<()> {
    let backslash = backslash_in(text.preview());
    let tokens = Tokens::new(Scanner::new(text.name, 1, text), backslash);
    let mut dump = Dump { tokens, tables, declared: FxHashMap::default(), opened: FxHashMap::default() };
    while let Some(token) = dump.tokens.next()? {
        if token.is("create") {
            dump.create()?;
        } else if token.is("insert") || token.is("replace") {
            dump.insert()?;
        } else if token.is("copy") {
            dump.copy()?;
        }
    }
    Ok(())
}

/// Only MySQL escapes with it. Bare `INSERT`s show their dialect by nothing but those escapes.
fn backslash_in(preview: &str) -> Backslash {
    const OF_MYSQL: [&str; 6] = ["`", "/*!", "ENGINE=", "MySQL", r#"\""#, r"\r\n"];
    const OF_OTHERS: [&str; 4] = ["PRAGMA ", "BEGIN TRANSACTION", "PostgreSQL", "[dbo]"];
    let shows = |signs: &[&str]| signs.iter().any(|sign| preview.contains(sign));
    if shows(&OF_MYSQL) && !shows(&OF_OTHERS) { Backslash::Escapes } else { Backslash::Itself }
}

/// A table with the columns that a statement fills.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Target {
    table: String,
    columns: Vec<String>,
}

struct Dump<'a> {
    tokens: Tokens<'a>,
    tables: &'a mut dyn Tables,
    /// The columns of each table, by its `CREATE TABLE`.
    declared: FxHashMap<String, Vec<String>>,
    opened: FxHashMap<Target, TableId>,
}

impl Dump<'_> {
    /// Takes words up to one of the keywords or a symbol, and returns the last: the name in `INTO db.idiom`.
    fn name_before(&mut self, keywords: &[&str]) -> Result<String> {
        let mut name = String::new();
        while let Some(token) = self.tokens.next()? {
            match token {
                Token::Symbol(b'.') => {}
                _ if matches!(token, Token::Symbol(_))
                    || keywords.iter().any(|keyword| token.is(keyword)) =>
                {
                    self.tokens.put_back(token);
                    break;
                }
                _ => name = token.into_text().unwrap_or_default(),
            }
        }
        Ok(name)
    }

    /// The first word of each item in brackets, leaving out a table's constraints.
    fn column_names(&mut self) -> Result<Vec<String>> {
        const CONSTRAINTS: [&str; 6] = ["primary", "unique", "constraint", "foreign", "check", "fulltext"];
        let mut names = Vec::new();
        let mut depth = usize::from(self.tokens.skip(b'(')?);
        let mut starts_item = true;
        while depth > 0 {
            let token = self.tokens.required()?;
            let is_first = std::mem::replace(&mut starts_item, depth == 1 && token == Token::Symbol(b','));
            match token {
                Token::Symbol(b'(') => depth += 1,
                Token::Symbol(b')') => depth -= 1,
                _ if is_first && !CONSTRAINTS.iter().any(|keyword| token.is(keyword)) => {
                    names.extend(token.into_text())
                }
                _ => {}
            }
            if names.len() > MAX_COLUMNS {
                return Err(too_wide(self.tokens.scanner.name, self.tokens.scanner.line));
            }
        }
        Ok(names)
    }

    fn create(&mut self) -> Result<()> {
        if self.tokens.required()?.is("table") {
            let table = self.name_before(&["as"])?;
            let mut columns = self.column_names()?;
            // MySQL lists its indexes last. Further up, these are names of columns.
            let is_index = |name: &mut String| ["key", "index"].contains(&name.to_lowercase().as_str());
            while columns.pop_if(is_index).is_some() {}
            self.declared.insert(table, columns);
        }
        Ok(())
    }

    fn insert(&mut self) -> Result<()> {
        let table = self.name_before(&["values", "value", "select", "set", "on"])?;
        if table.is_empty() {
            return Ok(());
        }
        let target = Target { table, columns: self.column_names()? };
        let keyword = self.tokens.required()?;
        if !keyword.is("values") && !keyword.is("value") {
            return Ok(());
        }
        loop {
            if self.tokens.required()? != Token::Symbol(b'(') {
                return Err(self.tokens.scanner.fault("a row of values must open with a bracket"));
            }
            let line = self.tokens.scanner.line;
            let cells = self.values(0)?;
            self.row(&target, line, cells)?;
            if !self.tokens.skip(b',')? {
                return Ok(());
            }
        }
    }

    /// The values up to the closing bracket. `NULL` is empty.
    fn values(&mut self, depth: usize) -> Result<Cells> {
        if depth > MAX_DEPTH {
            return Err(self.tokens.scanner.fault("the brackets are nested too deeply"));
        }
        let mut cells = Cells::new();
        let mut value = String::new();
        let mut bytes = 0;
        let mut is_in_cast = false;
        loop {
            let piece = match self.tokens.required()? {
                Token::Symbol(end @ (b',' | b')')) => {
                    cells.push(std::mem::take(&mut value));
                    if end == b')' {
                        return Ok(cells);
                    }
                    is_in_cast = false;
                    bytes += 1;
                    String::new()
                }
                Token::Symbol(b';') => {
                    return Err(self.tokens.scanner.fault("a quote or bracket is not closed"));
                }
                Token::Symbol(b'(') => self.values(depth + 1)?.concat(),
                token if token.is("as") || token == Token::Symbol(b':') => {
                    is_in_cast = true;
                    String::new()
                }
                token if token.is("null") => String::new(),
                Token::Bare(function) if self.tokens.skip(b'(')? => {
                    evaluate(&function, self.values(depth + 1)?)
                }
                Token::Bare(charset) if charset.starts_with('_') => String::new(),
                Token::Symbol(sign @ (b'.' | b'-')) => char::from(sign).to_string(),
                token => token.into_text().unwrap_or_default(),
            };
            bytes += piece.len();
            if bytes > MAX_RECORD_BYTES {
                return Err(self.tokens.scanner.overlong());
            }
            if !is_in_cast {
                value += &piece;
            }
        }
    }

    /// PostgreSQL's `COPY … FROM stdin;` is followed by tab-separated lines, and then by `\.`.
    fn copy(&mut self) -> Result<()> {
        let table = self.name_before(&["from", "to"])?;
        let target = Target { table, columns: self.column_names()? };
        if !self.tokens.required()?.is("from") || !self.tokens.required()?.is("stdin") {
            return Ok(());
        }
        self.tokens.scanner.take_until(|byte| byte == b'\n')?;
        loop {
            let scanner = &mut self.tokens.scanner;
            scanner.take_closer()?;
            let line = scanner.line;
            let text = String::from_utf8_lossy(scanner.take_until(|byte| byte == b'\n')?).into_owned();
            if text.trim_end() == "\\." {
                return Ok(());
            }
            let cell = |raw: &str| {
                if raw == "\\N" { String::new() } else { unescaped(raw, None, Backslash::Escapes) }
            };
            self.row(&target, line, text.split('\t').map(cell).collect())?;
        }
    }

    fn row(&mut self, target: &Target, line: u64, cells: Cells) -> Result<()> {
        let declared = self.declared.get(&target.table).filter(|_| target.columns.is_empty());
        let names = declared.unwrap_or(&target.columns);
        let table = match self.opened.get(target) {
            Some(table) => *table,
            None => {
                let table = self.tables.open(Table::named(Container::SqlDump, &target.table))?;
                if declared.is_none() || names.len() == cells.len() {
                    self.tables.name_columns(table, names);
                }
                self.opened.insert(target.clone(), table);
                table
            }
        };
        if !target.columns.is_empty() && cells.len() != names.len() {
            let reason = format!("it has {} values for {} columns", cells.len(), names.len());
            return self.tables.row(table, line, Err(Error::bad_record(reason)));
        }
        self.tables.row(table, line, Ok(cells))
    }
}

/// The functions with which dumps write awkward text. Any other has no value.
fn evaluate(function: &str, arguments: Cells) -> String {
    match (function.to_lowercase().as_str(), arguments.as_slice()) {
        ("cast" | "concat", _) => arguments.concat(),
        ("char" | "chr" | "nchar", _) => {
            arguments.iter().filter_map(|code| char::from_u32(code.parse().ok()?)).collect()
        }
        // It only ever shortens a text, by putting a line end back for its escape.
        ("replace", [text, from, to]) if (1..=from.len()).contains(&to.len()) => text.replace(from, to),
        ("unistr", [text]) => text.split("\\\\").map(with_code_points).collect::<Vec<_>>().join("\\"),
        _ => String::new(),
    }
}

/// Reads `\u000a` and `\000a`.
fn with_code_points(text: &str) -> String {
    let mut pieces = text.split('\\');
    let first = pieces.next().unwrap_or_default().to_owned();
    let decoded = |piece: &str| {
        let (digits, rest) = piece.strip_prefix('u').unwrap_or(piece).split_at_checked(4)?;
        Some(format!("{}{rest}", char::from_u32(u32::from_str_radix(digits, 16).ok()?)?))
    };
    pieces.fold(first, |text, piece| text + &decoded(piece).unwrap_or_else(|| format!("\\{piece}")))
}
