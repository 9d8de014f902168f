//! The hand search's part of the database: pattern tables and checkpoints.

use rusqlite::params;

use super::enumeration::Enumeration;
use super::pattern::{Pattern, PatternTable, Shape};
use super::progress::HandProgress;
use super::ranges::Ranges;
use super::space::{Space, SpaceKind};
use super::spelling::Spelling;
use super::sweep::Match;
use super::tile::Suit;
use crate::error::{Error, Result};
use crate::job::{Checkpoint, JobId};
use crate::store::Store;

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

    fn save(self, store: &Store, table: &PatternTable) -> Result<()> {
        let mut insert =
            store.prepare("INSERT OR IGNORE INTO suit_pattern (shape, honours, counts) VALUES (?, ?, ?)")?;
        for (shape, suit, digits) in rows_of(table) {
            insert.execute(params![shape.bits(), suit == Suit::Honours, digits])?;
        }
        let remember = "INSERT OR REPLACE INTO property (name, value) VALUES (?, ?)";
        store.run(remember, [self.property(), &checksum(table)]).map(drop)
    }

    fn read(self, store: &Store) -> Result<PatternTable> {
        let condition = if self == Self::Shaped { "shape > 0" } else { "shape = 0" };
        let mut statement = store.prepare(&format!(
            "SELECT shape, honours, counts FROM suit_pattern WHERE \
             {condition} ORDER BY shape, honours, counts"
        ))?;
        let mut rows = statement.query([])?;
        let mut table = PatternTable::default();
        while let Some(row) = rows.next()? {
            let (shape, is_honours, digits) = row.try_into()?;
            let suit = if is_honours { Suit::Honours } else { Suit::Man };
            let list = if is_honours { &mut table.honours } else { &mut table.numbers };
            list.push((Shape::from_bits_truncate(shape), Pattern::from_digits(digits, suit)));
        }
        Ok(table)
    }

    /// `None` before its first use. A changed table would renumber the hands under every
    /// checkpoint, so it is refused.
    fn read_checked(self, store: &Store) -> Result<Option<PatternTable>> {
        let Some(saved) = self.saved_checksum(store)? else { return Ok(None) };
        let table = self.read(store)?;
        if saved != checksum(&table) {
            return Err(Error::damaged_data("the pattern tables have been changed"));
        }
        Ok(Some(table))
    }

    fn load(self, store: &Store) -> Result<PatternTable> {
        if let Some(table) = store.read(|| self.read_checked(store))? {
            return Ok(table);
        }
        let table = self.generate();
        store.save_if_free(|| self.save(store, &table));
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
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let rows = rows_of(table).map(|(shape, _, digits)| u64::from(shape.bits()) << 32 | u64::from(digits));
    format!("{:016x}", rows.fold(OFFSET_BASIS, |hash, row| (hash ^ row).wrapping_mul(PRIME)))
}

/// Numbers a space from the stored pattern tables, filling them if this is their first use.
pub(crate) fn enumerate(store: &Store, space: &Space, spelling: &Spelling) -> Result<Enumeration> {
    spelling.require_fit(space)?;
    Ok(Enumeration::new(&patterns_for(store, space)?, space, spelling))
}

pub(super) fn patterns_for(store: &Store, space: &Space) -> Result<PatternTable> {
    let mut table = Part::Shaped.load(store)?;
    if space.kind == SpaceKind::All {
        let shapeless = Part::Shapeless.load(store)?;
        table.numbers.splice(..0, shapeless.numbers);
        table.honours.splice(..0, shapeless.honours);
    }
    Ok(table)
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
    store.run(
        "DELETE FROM property WHERE name IN (?, ?)",
        [Part::Shaped, Part::Shapeless].map(Part::property),
    )?;
    store.run("DELETE FROM suit_pattern", []).map(drop)
}

impl Checkpoint for HandProgress {
    fn load(store: &Store, job: JobId) -> Result<Self> {
        let query = "SELECT first, last FROM hand_range WHERE job_id = ?";
        let mut tested = Ranges::default();
        tested.extend(store.rows(query, [job], |row| Ok(row.get(0)?..row.get(1)?))?);
        let query = "SELECT md5, hand FROM hand_match WHERE job_id = ?";
        let matches = store.rows(query, [job], |row| Ok(Match::new(row.get(0)?, row.get(1)?)))?;
        Ok(Self { tested, matches })
    }

    fn save(&self, store: &Store, job: JobId) -> Result<()> {
        store.run("DELETE FROM hand_range WHERE job_id = ?", [job])?;
        for range in self.tested.iter() {
            let insert = "INSERT INTO hand_range (job_id, first, last) VALUES (?, ?, ?)";
            store.run(insert, params![job, range.start, range.end])?;
        }
        let count = "SELECT count(*) FROM hand_match WHERE job_id = ?";
        let already_saved = store.query_row(count, [job], |row| row.get(0))?;
        for found in self.matches.iter().skip(already_saved) {
            let insert = "INSERT OR IGNORE INTO hand_match (job_id, md5, hand) VALUES (?, ?, ?)";
            store.run(insert, params![job, found.md5, found.hand])?;
        }
        Ok(())
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(&(self.tested.iter().collect::<Vec<_>>(), &self.matches))?)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (ranges, matches): (Vec<_>, _) = serde_json::from_slice(bytes).ok()?;
        let mut tested = Ranges::default();
        tested.extend(ranges);
        Some(Self { tested, matches })
    }
}
