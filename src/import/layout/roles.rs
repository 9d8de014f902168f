//! Gives each column the field that it fits best, adds up the score, and says what stays in doubt.

use super::column::Column;
use super::fit::{NAMED, PLAIN_PROSE, TONELESS, fits};
use super::headword::{self, Headword, NO_WORD};
use super::numbers::{self, Numbers};
use super::tidy::tidy;
use crate::error::Result;
use crate::import::cell::{IDIOM_CHARACTERS, as_count, as_word, characters_in, defines, is_idiom, mostly};
use crate::import::choice::{Choice, Columns};
use crate::import::field::{Field, Hint};
use crate::import::grid::Grid;
use crate::reading::is_han;

pub(in crate::import) struct Layout {
    /// The kind of entry.
    pub kind: Field,
    /// The columns that are read, the strongest claim first, which is the headword's.
    pub columns: Vec<(usize, Field)>,
    /// Whether a name or its idioms show that it is a word list, rather than, say, a table of people.
    pub is_sure: bool,
    /// Whether it looks like a log of games, with its guesses and answers, rather than a list.
    pub is_log: bool,
    /// What only the user can settle.
    pub doubt: Option<String>,
    /// How much of the text it explains. Only the scores of one text can be compared.
    pub score: f32,
}

impl Layout {
    /// `None` if no column has words. It first puts the grid in order.
    pub fn of(grid: &mut Grid, chosen: Option<&Columns>) -> Result<Option<Self>> {
        if let Some(chosen) = chosen {
            chosen.require_among(&grid.names).map_err(|error| error.in_file(&grid.file))?;
        }
        let width = grid.names.len();
        tidy(grid, chosen)?;
        let mut columns = Column::all_of(grid, chosen);
        columns.iter_mut().skip(width).for_each(|added| added.choice = None);
        Ok(headword::find(&columns)
            .filter(|_| !grid.rows.is_empty())
            .map(|headword| Self::new(grid, &columns, &headword)))
    }

    fn new(grid: &Grid, columns: &[Column<'_>], headword: &Headword) -> Self {
        let words = &columns[headword.column];
        let is_alike = |column: &&Column<'_>| {
            column.name.is_some()
                && matches!(column.hint, Hint::Unknown | Hint::Is(Field::Answer))
                && column.mostly(is_idiom)
        };
        let mut layout = Self {
            kind: headword.kind,
            columns: vec![(headword.column, headword.kind)],
            is_sure: words.mostly(is_idiom)
                || (words.hint.is_surely_headword() && words.mostly(|text| text.contains(is_han))),
            is_log: is_alike(&words) && columns.iter().filter(is_alike).count() > 1,
            doubt: None,
            score: 0.0,
        };
        let mut claims = claims(columns, headword);
        claims.sort_by(|a, b| b.2.total_cmp(&a.2));
        let mut points = headword.points + grid.regularity;
        for &(column, field, fit) in &claims {
            if layout.admits(column, field, fit, &claims) {
                layout.columns.push((column, field));
                points += worth(field) * fit.min(1.0) * columns[column].fill;
            }
        }
        if layout.kind == Field::Word {
            layout.doubt = layout.doubt(columns, &claims);
        }
        if layout.lists_ordinary_words(grid, words) {
            layout.kind = Field::Term;
            layout.columns.retain(|(_, field)| field.suits(Field::Term));
            layout.columns.insert(0, (headword.column, Field::Term));
        }
        let lines = grid.rows.chunk_by(|a, b| a.line == b.line).count();
        layout.score = points * lines as f32 + NO_WORD * grid.faults.len() as f32;
        layout
    }

    /// The name of a sheet, such as 三年级, is a label of all its rows.
    pub fn label_rows_by_sheet(&mut self, grid: &mut Grid) {
        let (column, sheet) = (grid.names.len(), grid.name.clone().unwrap_or_default());
        if self.kind == Field::Word {
            grid.names.push(Some("sheet".to_owned()));
            grid.rows.iter_mut().for_each(|row| row.add(column, sheet.clone()));
            self.columns.push((column, Field::Label));
        }
    }

    pub fn field_of(&self, column: usize) -> Option<Field> {
        self.columns.iter().find(|(read, _)| *read == column).map(|(_, field)| *field)
    }

    fn column_of(&self, field: Field) -> Option<usize> {
        self.columns.iter().find(|(_, read)| *read == field).map(|(column, _)| *column)
    }

    fn admits(&self, column: usize, field: Field, fit: f32, claims: &[Claim]) -> bool {
        let has_toneless = claims.iter().any(|claim| (claim.1, claim.2) == (Field::Pinyin, TONELESS));
        let has_details = claims.iter().any(|claim| !matches!(claim.1, Field::Word | Field::Label));
        let is_free = match field {
            // As in idiom-database, they then only repeat that pinyin, which nobody has audited.
            Field::First | Field::Last if fit <= NAMED => !has_toneless,
            Field::Pinyin if fit == TONELESS => {
                self.column_of(Field::Zhuyin).or(self.column_of(field)).is_none()
            }
            // Beside a meaning, other idioms are more likely its like or its opposite than more of the list.
            Field::Word => fit >= NAMED || !has_details,
            Field::Label | Field::Theme | Field::Example => true,
            // A second column of one name fills the gaps of the first.
            _ => fit >= NAMED || self.column_of(field).is_none(),
        };
        is_free && field.suits(self.kind) && self.field_of(column).is_none()
    }

    fn doubt(&self, columns: &[Column<'_>], claims: &[Claim]) -> Option<String> {
        let words = &columns[self.columns[0].0];
        let is_unsettled = |column: &&Column<'_>| {
            column.choice.is_none() && column.name.is_none() && column.mostly(|text| as_count(text).is_some())
        };
        let mut numeric =
            columns.iter().filter(is_unsettled).filter(|_| self.column_of(Field::Count).is_none());
        if let Some(column) = numeric.find(|column| numbers::judge(column, words.index) == Numbers::Doubtful)
        {
            return Some(format!("column {} could hold counts, ranks or other numbers", column.index + 1));
        }
        let meanings: Vec<&Claim> = claims.iter().filter(|claim| claim.1 == Field::Meaning).collect();
        let is_between = |column: usize| {
            meanings.iter().any(|claim| claim.0 < column) && meanings.iter().any(|claim| claim.0 > column)
        };
        if let Some(claim) =
            claims.iter().find(|claim| claim.1 == Field::Word && claim.2 < NAMED && is_between(claim.0))
        {
            return Some(format!("column {} could start a second list", claim.0 + 1));
        }
        let &&(meaning, _, fit) =
            meanings.iter().find(|claim| Some(claim.0) == self.column_of(Field::Meaning))?;
        let is_rival = |claim: &&&Claim| fit <= 1.0 && fit - claim.2 < 0.1 && columns[claim.0].name.is_some();
        let rivals: Vec<String> =
            meanings.iter().filter(is_rival).map(|claim| (claim.0 + 1).to_string()).collect();
        if rivals.len() > 1 {
            return Some(format!("any of the columns {} could be the meaning", rivals.join(", ")));
        }
        let meaning = &columns[meaning];
        let is_like_word = mostly(meaning.beside(words.index), |(text, word)| {
            as_word(text).is_some_and(|other| other.len() == word.len())
        });
        let is_in_a_grid = meaning.share(is_idiom) > 0.0 || meaning.index < words.index;
        let is_guess = fit == PLAIN_PROSE && meaning.name.is_none() && meaning.rows.len() > 1;
        if is_guess && is_like_word && (is_in_a_grid || !self.is_sure) {
            return Some(format!("column {} could hold meanings, or more words", meaning.index + 1));
        }
        let are_clauses =
            words.share(is_idiom) < 0.2 && words.mostly(|text| characters_in(text) > IDIOM_CHARACTERS);
        (is_guess && are_clauses && self.columns.len() == 2 && !meaning.mostly(defines)).then(|| {
            "the lines could be words with their meanings, 歇后语 (riddle,answer), or prose".to_owned()
        })
    }

    /// chinese-xinhua's `ci.csv` and its successor's `word.json` have the columns of a list of idioms, but shorter
    /// words. So has a class's vocabulary, which is far smaller, and is there to be played.
    fn lists_ordinary_words(&self, grid: &Grid, words: &Column<'_>) -> bool {
        const MORE_THAN_A_CLASS_LEARNS: usize = 10_000;
        let is_short = words.mostly(|word| word.chars().count() < IDIOM_CHARACTERS);
        let is_like_ci = words.name.is_none() && self.columns.len() == 2;
        let is_defined =
            self.kind == Field::Word && self.column_of(Field::Meaning).is_some() && words.choice.is_none();
        is_defined
            && match grid.file.rsplit(['/', '\\']).next() {
                Some("ci.csv") => is_like_ci,
                Some("word.json") => is_short,
                _ => is_like_ci && is_short && grid.rows.len() > MORE_THAN_A_CLASS_LEARNS,
            }
    }
}

/// A column, a field, and how well they fit.
type Claim = (usize, Field, f32);

fn claims(columns: &[Column<'_>], headword: &Headword) -> Vec<Claim> {
    const CHOSEN: f32 = NAMED + 1.0;
    let of_column = |column: &Column<'_>| {
        let fits = match column.choice {
            Some(Choice::Ignore) => Vec::new(),
            Some(Choice::Read(field)) => vec![(field, CHOSEN)],
            None if headword.answer == Some(column.index) => return Vec::new(),
            None => fits(column, headword.column),
        };
        // More words under a name of their own, or only on rows that have none, are meant as such.
        let is_apart =
            column.name.is_some() || column.rows.iter().all(|row| row.cell(headword.column).is_empty());
        let claim = |(field, fit): (Field, f32)| {
            (column.index, field, if field == Field::Word && is_apart { fit.max(NAMED) } else { fit })
        };
        fits.into_iter().map(claim).collect()
    };
    let others = columns.iter().filter(|column| column.index != headword.column).flat_map(of_column);
    others.chain(headword.answer.map(|answer| (answer, Field::Answer, CHOSEN))).collect()
}

/// What a row earns for a field. The fit of a reading cannot be chance.
fn worth(field: Field) -> f32 {
    match field {
        Field::Pinyin | Field::Zhuyin => 3.0,
        Field::Word => 1.5,
        Field::Meaning | Field::English | Field::Source | Field::Example | Field::Traditional => 1.0,
        Field::Answer => 0.0,
        _ => 0.7,
    }
}
