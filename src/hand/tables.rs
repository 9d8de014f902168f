//! The hand search's part of the database: pattern tables and checkpoints.

use rusqlite::params;

use super::enumeration::Enumeration;
use super::pattern::{Pattern, PatternTable, Shape};
use super::ranges::Ranges;
use super::space::{Space, SpaceKind};
use super::spelling::Spelling;
use super::sweep::Match;
use super::tile::Suit;
use crate::error::{Error, Result};
use crate::store::Store;
use crate::store::job::JobId;

/// The table is filled in two parts, since only the space of all hands needs the larger.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Shaped,
    Shapeless,
}

impl Part {
    /// The property that holds its checksum once it is filled.
    fn property(self) -> &'static str {
        if self == Self::Shaped { "shaped patterns" } else { "shapeless patterns" }
    }

    fn generate(self) -> PatternTable {
        PatternTable::generate(|shape| shape.is_empty() == (self == Self::Shapeless))
    }

    fn saved_checksum(self, store: &Store) -> Result<Option<String>> {
        store.first_row("SELECT value FROM property WHERE name = ?", [self.property()], |row| row.get(0))
    }

    fn fill(self, store: &Store) -> Result<()> {
        let table = self.generate();
        store.write(|| {
            let mut insert = store
                .prepare("INSERT OR IGNORE INTO suit_pattern (shape, honours, counts) VALUES (?, ?, ?)")?;
            for (shape, suit, digits) in rows_of(&table) {
                insert.execute(params![shape.bits(), suit == Suit::Honours, digits])?;
            }
            store
                .run(
                    "INSERT OR REPLACE INTO property (name, value) VALUES (?, ?)",
                    [self.property(), &checksum(&table)],
                )
                .map(drop)
        })
    }

    fn read(self, store: &Store) -> Result<PatternTable> {
        let condition = if self == Self::Shaped { "shape > 0" } else { "shape = 0" };
        let mut statement = store.prepare(&format!(
            "SELECT shape, honours, counts FROM suit_pattern WHERE \
             {condition} ORDER BY shape, honours, counts"
        ))?;
        let (mut rows, mut table) = (statement.query([])?, PatternTable::default());
        while let Some(row) = rows.next()? {
            let (suit, list) = if row.get(1)? {
                (Suit::Honours, &mut table.honours)
            } else {
                (Suit::Man, &mut table.numbers)
            };
            list.push((Shape::from_bits_truncate(row.get(0)?), Pattern::from_digits(row.get(2)?, suit)));
        }
        Ok(table)
    }

    /// A changed table would renumber the hands under every checkpoint, so it is refused.
    fn load(self, store: &Store) -> Result<PatternTable> {
        if self.saved_checksum(store)?.is_none() {
            self.fill(store)?;
        }
        let table = self.read(store)?;
        if self.saved_checksum(store)? != Some(checksum(&table)) {
            return Err(Error::database("the pattern tables have been changed")
                .with_hint("`miti db check --repair` makes them again"));
        }
        Ok(table)
    }
}

fn rows_of(table: &PatternTable) -> impl Iterator<Item = (Shape, Suit, u32)> {
    [Suit::Man, Suit::Honours].into_iter().flat_map(|suit| {
        table.of(suit).iter().map(move |(shape, pattern)| (*shape, suit, pattern.to_digits(suit)))
    })
}

/// FNV-1a, a row at a time.
fn checksum(table: &PatternTable) -> String {
    let rows = rows_of(table).map(|(shape, _, digits)| u64::from(shape.bits()) << 32 | u64::from(digits));
    format!(
        "{:016x}",
        rows.fold(0xcbf2_9ce4_8422_2325_u64, |hash, row| (hash ^ row).wrapping_mul(0x100_0000_01b3))
    )
}

/// Numbers a space from the stored pattern tables, filling them if this is their first use.
pub(crate) fn enumerate(store: &Store, space: &Space, spelling: &Spelling) -> Result<Enumeration> {
    spelling.require_one_block(space.size)?;
    let mut table = Part::Shaped.load(store)?;
    if space.kind == SpaceKind::All {
        let shapeless = Part::Shapeless.load(store)?;
        table.numbers.splice(..0, shapeless.numbers);
        table.honours.splice(..0, shapeless.honours);
    }
    Ok(Enumeration::new(&table, space, spelling))
}

pub(crate) fn mismatches(store: &Store) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    for part in [Part::Shaped, Part::Shapeless] {
        if part.saved_checksum(store)?.is_some() && part.read(store).ok() != Some(part.generate()) {
            problems.push(format!("the table of {} is not what it should be", part.property()));
        }
    }
    problems.extend(store.rows(
        "SELECT 'job ' || id || ' counts other hands than its checkpoint holds' FROM job
         WHERE kind = 'hand' AND done != (SELECT coalesce(sum(last - first), 0) FROM hand_range WHERE job_id = id)",
        [],
        |row| row.get(0),
    )?);
    Ok(problems)
}

pub(crate) fn forget_patterns(store: &Store) -> Result<()> {
    store.write(|| {
        store.run(
            "DELETE FROM property WHERE name IN (?, ?)",
            [Part::Shaped, Part::Shapeless].map(Part::property),
        )?;
        store.run("DELETE FROM suit_pattern", []).map(drop)
    })
}

pub(super) fn tested(store: &Store, job: JobId) -> Result<Ranges> {
    let mut ranges = Ranges::default();
    ranges.extend(store.rows("SELECT first, last FROM hand_range WHERE job_id = ?", [job], |row| {
        Ok(row.get(0)?..row.get(1)?)
    })?);
    Ok(ranges)
}

pub(super) fn matches(store: &Store, job: JobId) -> Result<Vec<Match>> {
    store.rows("SELECT md5, hand FROM hand_match WHERE job_id = ? ORDER BY md5", [job], |row| {
        Ok(Match { md5: row.get(0)?, hand: row.get(1)? })
    })
}

pub(super) fn save(store: &Store, job: JobId, tested: &Ranges, new_matches: &[Match]) -> Result<()> {
    store.run("DELETE FROM hand_range WHERE job_id = ?", [job])?;
    for range in tested.iter() {
        store.run(
            "INSERT INTO hand_range (job_id, first, last) VALUES (?, ?, ?)",
            params![job, range.start, range.end],
        )?;
    }
    for found in new_matches {
        store.run(
            "INSERT OR IGNORE INTO hand_match (job_id, md5, hand) VALUES (?, ?, ?)",
            params![job, found.md5, found.hand],
        )?;
    }
    Ok(())
}
