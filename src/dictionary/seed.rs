//! Fills a database from the built-in lists.

use super::builtin;
use super::catalogue::DictName;
use super::change::Change;
use super::import::{ImportReport, Importer, Options};
use super::mend;
use crate::error::Result;
use crate::store::Store;

pub(crate) fn is_seeded(store: &Store) -> Result<bool> {
    store.has_row("SELECT 1 FROM property WHERE name = 'seeded'", [])
}

/// Does nothing if another first run has come first.
pub(crate) fn seed(change: &Change<'_>) -> Result<()> {
    if !is_seeded(change.store)? {
        import_built_in(change, &DictName::xinhua())?;
        let mark = "INSERT INTO property (name, value) VALUES ('seeded', ?)";
        change.store.run(mark, [env!("CARGO_PKG_VERSION")])?;
    }
    Ok(())
}

/// Loads the built-in idioms into `name`, and the built-in phrases into their own dictionary.
pub(crate) fn import_built_in(change: &Change<'_>, name: &DictName) -> Result<ImportReport> {
    let load = |name: &DictName, list: &str| {
        let mut importer = Importer::new(change, name, Options::default())?;
        importer.stream("the built-in list", list.as_bytes())?;
        Ok(importer.finish())
    };
    if *name == DictName::phrases() {
        return load(name, builtin::PHRASES);
    }
    let idioms = load(name, builtin::XINHUA)?;
    if *name == DictName::xinhua() {
        forget_given_links(change, name)?;
    }
    load(&DictName::phrases(), builtin::PHRASES)?;
    Ok(idioms)
}

/// Undoes an import of the contest's list into the default dictionary.
fn forget_given_links(change: &Change<'_>, name: &DictName) -> Result<()> {
    let dictionary = change.open(name)?;
    let forget = |table: &str| {
        let update = format!(
            "UPDATE {table} SET given_head = NULL, given_tail = NULL WHERE dictionary_id = ? AND given_head NOT NULL"
        );
        change.store.run(&update, [dictionary.id])
    };
    forget("original")?;
    if forget("idiom")? > 0 {
        mend::mend(&dictionary)?;
    }
    Ok(())
}
