//! SQL dumps of MySQL, PostgreSQL, SQLite and SQL Server.
//!
//! No statement is run. The rows of `INSERT` and `COPY` are picked out, and the names of their
//! columns from there or from `CREATE TABLE`; all else is passed over, so any dialect will do.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::sql_tokens::{Backslash, Token, Tokens, evaluate, unescaped};
use crate::error::{Error, Result};
use crate::import::grid::{Container, Grid, Row};
use crate::import::limits::{MAX_COLUMNS, cut_short, require_few_tables, too_wide};

/// Functions in a value may nest this deep.
const MAX_DEPTH: usize = 8;

pub(super) fn read(file: &str, text: &str) -> Option<Result<Vec<Grid>>> {
    static SIGNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let opening = r"\A\s*(--|/\*|#|(set|use|drop|create|insert|replace|start|pragma|lock|copy)\s|begin)";
        let rows = r"(^|;)\s*((insert|replace)\s+(into|ignore|or|\[)|create\s+table|copy\s.*from\s+stdin)";
        [opening, rows].map(|sign| Regex::new(&format!("(?im){sign}")).expect("it is tested"))
    });
    SIGNS.iter().all(|sign| sign.is_match(text)).then(|| {
        let tokens = Tokens::new(file, text, Backslash::in_dump(text));
        let mut dump =
            Dump { tokens, declared: FxHashMap::default(), targets: Vec::new(), grids: Vec::new() };
        while let Some(token) = dump.tokens.next()? {
            if token.is("create") {
                dump.create()?;
            } else if token.is("insert") || token.is("replace") {
                dump.insert()?;
            } else if token.is("copy") {
                dump.copy()?;
            }
        }
        Ok(dump.grids)
    })
}

/// A table with the columns that a statement fills.
#[derive(Clone, PartialEq, Eq)]
struct Target {
    table: String,
    columns: Vec<String>,
}

struct Dump<'a> {
    tokens: Tokens<'a>,
    /// The columns of each table, by its `CREATE TABLE`.
    declared: FxHashMap<String, Vec<String>>,
    /// One for each grid.
    targets: Vec<Target>,
    grids: Vec<Grid>,
}

impl Dump<'_> {
    /// Takes words up to one of the keywords or a symbol, of which the last is the name, as in
    /// `INTO db.idiom`. Then takes the first word of each item in brackets, but for a table's constraints.
    fn target(&mut self, keywords: &[&str]) -> Result<Target> {
        const CONSTRAINTS: [&str; 6] = ["primary", "unique", "constraint", "foreign", "check", "fulltext"];
        let mut target = Target { table: String::new(), columns: Vec::new() };
        let is_name =
            |token: &Token<'_>| token.text().is_some() && !keywords.iter().any(|word| token.is(word));
        while let Some(token) = self.tokens.next_if(|token| *token == Token::Symbol('.') || is_name(token))? {
            target.table = token.text().unwrap_or_default().to_owned();
        }
        let mut depth = usize::from(self.tokens.skip('(')?);
        let mut starts_item = true;
        while depth > 0 {
            let token = self.tokens.required()?;
            let is_first = std::mem::replace(&mut starts_item, depth == 1 && token == Token::Symbol(','));
            match token {
                Token::Symbol('(') => depth += 1,
                Token::Symbol(')') => depth -= 1,
                _ if is_first && !CONSTRAINTS.iter().any(|keyword| token.is(keyword)) => {
                    target.columns.extend(token.text().map(str::to_owned));
                }
                _ => {}
            }
            if target.columns.len() > MAX_COLUMNS {
                return Err(too_wide(self.tokens.file, self.tokens.line()));
            }
        }
        Ok(target)
    }

    fn create(&mut self) -> Result<()> {
        if self.tokens.required()?.is("table") {
            let Target { table, mut columns } = self.target(&["as"])?;
            // MySQL lists its indexes last. Further up, these are names of columns.
            let is_index = |name: &mut String| ["key", "index"].contains(&name.to_lowercase().as_str());
            while columns.pop_if(is_index).is_some() {}
            self.declared.insert(table, columns);
        }
        Ok(())
    }

    fn insert(&mut self) -> Result<()> {
        let target = self.target(&["values", "value", "select", "set", "on"])?;
        let is_values = |keyword: Token<'_>| keyword.is("values") || keyword.is("value");
        let mut has_row = !target.table.is_empty() && is_values(self.tokens.required()?);
        while has_row {
            if self.tokens.required()? != Token::Symbol('(') {
                return Err(self.fault("a row of values must open with a bracket"));
            }
            let row = Row { line: self.tokens.line(), cells: self.values(0)? };
            self.add(&target, row)?;
            has_row = self.tokens.skip(',')?;
        }
        Ok(())
    }

    /// The values up to the closing bracket. `NULL` is empty.
    fn values(&mut self, depth: usize) -> Result<Vec<String>> {
        if depth > MAX_DEPTH {
            return Err(self.fault("the brackets are nested too deeply"));
        }
        let mut cells = Vec::new();
        let mut value = String::new();
        let mut is_in_cast = false;
        loop {
            let token = self.tokens.required()?;
            is_in_cast |= token.is("as") || token == Token::Symbol(':');
            let piece = match token {
                Token::Symbol(end @ (',' | ')')) => {
                    cells.push(std::mem::take(&mut value));
                    if end == ')' {
                        return Ok(cells);
                    }
                    is_in_cast = false;
                    continue;
                }
                Token::Symbol(';') => return Err(self.fault("a quote or bracket is not closed")),
                Token::Symbol('(') => self.values(depth + 1)?.concat(),
                Token::Symbol(sign @ ('.' | '-')) => sign.to_string(),
                Token::Bare(function) if self.tokens.skip('(')? => {
                    evaluate(function, self.values(depth + 1)?)
                }
                Token::Bare(word) if !token.is("null") && !word.starts_with('_') => word.to_owned(),
                Token::Quoted(text) => text,
                _ => continue,
            };
            if !is_in_cast {
                value += &piece;
            }
        }
    }

    /// PostgreSQL's `COPY … FROM stdin;` is followed by tab-separated lines, and then by `\.`.
    fn copy(&mut self) -> Result<()> {
        let target = self.target(&["from", "to"])?;
        if !self.tokens.required()?.is("from") || !self.tokens.required()?.is("stdin") {
            return Ok(());
        }
        self.tokens.rest_of_line();
        loop {
            let line = self.tokens.line();
            let text = self.tokens.rest_of_line().ok_or_else(|| cut_short(self.tokens.file, line))?;
            if text.trim() == "\\." {
                return Ok(());
            }
            let cell =
                |raw| if raw == "\\N" { String::new() } else { unescaped(raw, None, Backslash::Escapes) };
            self.add(&target, Row { line, cells: text.split('\t').map(cell).collect() })?;
        }
    }

    fn add(&mut self, target: &Target, row: Row) -> Result<()> {
        let index = self.targets.iter().rposition(|known| known == target).unwrap_or_else(|| {
            let declared = self.declared.get(&target.table).filter(|names| names.len() == row.cells.len());
            let names = declared.filter(|_| target.columns.is_empty()).unwrap_or(&target.columns);
            self.grids.push(
                Grid::new(self.tokens.file, Container::SqlDump).called(&target.table).with_names(names),
            );
            self.targets.push(target.clone());
            self.grids.len() - 1
        });
        require_few_tables(self.tokens.file, self.grids.len())?;
        let (values, columns) = (row.cells.len(), target.columns.len());
        if columns == 0 || values == columns {
            return self.grids[index].push(row);
        }
        self.grids[index].faults.push((row.line, format!("it has {values} values for {columns} columns")));
        Ok(())
    }

    fn fault(&mut self, reason: &str) -> Error {
        Error::bad_file(reason).at_line(self.tokens.file, self.tokens.line())
    }
}
