//! Keeps a user's SQL from changing anything but its own temporary tables.
//!
//! SQLite calls a statement read-only though it creates a file, changes a setting, or runs other
//! statements that write. So three guards stand together, and each covers what another might miss:
//! `query_only`, a limit of no attached files, and an authorizer.

use std::sync::{Arc, Mutex};

use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;

use super::connection::Store;
use crate::error::{ErrorKind, Problem, Result};
use crate::threads::lock;

/// Pragmas that take an argument and still only read.
const READING_PRAGMAS: [&str; 11] = [
    "foreign_key_check",
    "foreign_key_list",
    "index_info",
    "index_list",
    "index_xinfo",
    "integrity_check",
    "quick_check",
    "table_info",
    "table_list",
    "table_xinfo",
    "case_sensitive_like",
];

/// Pragmas that take no argument and still write.
const WRITING_PRAGMAS: [&str; 3] = ["incremental_vacuum", "optimize", "wal_checkpoint"];

/// The most that the statement in hand has asked to write.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Writes {
    #[default]
    Nothing,
    TemporaryTables,
    TheFile,
}

pub(super) struct ReadOnly(Arc<Mutex<Seen>>);

/// Shared with the authorizer.
#[derive(Default)]
struct Seen {
    writes: Writes,
    /// The statement in hand is miti's own, and not the user's.
    is_own: bool,
}

impl ReadOnly {
    pub fn impose(store: &mut Store) -> Result<Self> {
        store.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        let guard = Self(Arc::default());
        let seen = guard.0.clone();
        store.authorizer(Some(move |context: AuthContext<'_>| {
            let mut seen = lock(&seen);
            seen.writes = writes_of(&context).max(seen.writes);
            if has_side_effects(context.action) && !seen.is_own {
                Authorization::Deny
            } else {
                Authorization::Allow
            }
        }))?;
        guard.set_query_only(store, true).map(|()| guard)
    }

    pub fn lift(store: &mut Store) -> Result<()> {
        store.authorizer(None::<fn(AuthContext<'_>) -> Authorization>)?;
        Ok(store.pragma_update(None, "query_only", false)?)
    }

    /// Runs the statement that was prepared last, unless it would change the file.
    pub fn admit(&self, store: &Store, only_reads: bool, run: impl FnOnce() -> Result<()>) -> Result<()> {
        let writes = lock(&self.0).writes;
        let ran = match writes {
            _ if only_reads => run(),
            Writes::TheFile => Err(Problem::NeedsWrite.into()),
            Writes::TemporaryTables => {
                self.set_query_only(store, false)?;
                let ran = run();
                self.set_query_only(store, true).and(ran)
            }
            // `DROP TABLE IF EXISTS` of no table does nothing. `VACUUM` and its like fail on a guard.
            Writes::Nothing => run().map_err(|error| match error.kind() {
                ErrorKind::Cancelled => error,
                _ => Problem::NeedsWrite.into(),
            }),
        };
        lock(&self.0).writes = Writes::Nothing;
        ran
    }

    fn set_query_only(&self, store: &Store, is_on: bool) -> Result<()> {
        lock(&self.0).is_own = true;
        let set = store.pragma_update(None, "query_only", is_on);
        lock(&self.0).is_own = false;
        Ok(set?)
    }
}

fn has_side_effects(action: AuthAction<'_>) -> bool {
    match action {
        // An `ATTACH` whose file is not a literal comes as an unknown action.
        AuthAction::Attach { .. } | AuthAction::Unknown { .. } | AuthAction::CreateTempTrigger { .. } => true,
        AuthAction::Pragma { pragma_name, pragma_value } => {
            let name = pragma_name.to_lowercase();
            match pragma_value {
                Some(_) => !READING_PRAGMAS.contains(&name.as_str()),
                None => WRITING_PRAGMAS.contains(&name.as_str()),
            }
        }
        _ => false,
    }
}

fn writes_of(context: &AuthContext<'_>) -> Writes {
    let database = match context.action {
        AuthAction::Read { .. }
        | AuthAction::Select
        | AuthAction::Function { .. }
        | AuthAction::Recursive
        | AuthAction::Pragma { .. }
        | AuthAction::Transaction { .. }
        | AuthAction::Savepoint { .. }
        // Using a table-valued function asks for this. A real change of the schema asks for more.
        | AuthAction::Update { table_name: "sqlite_master", .. } => return Writes::Nothing,
        AuthAction::AlterTable { database_name, .. } => Some(database_name),
        _ => context.database_name,
    };
    if database == Some("temp") { Writes::TemporaryTables } else { Writes::TheFile }
}
