//! A database's connections, one for each call that is under way.
//!
//! A reader may find the file in an older format, or a dictionary that plain SQL has left stale. It
//! puts that right if the write lock is free. If not, it does so in a private copy, which serves
//! until the file changes. So a read never waits for a writer, and never sees wrong derived data.

use std::fs;
use std::ops::Deref;
use std::path::Path;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::Duration;

use crate::dictionary::Dictionary;
use crate::dictionary::change::{self, Change};
use crate::error::{Error, Problem, Result};
use crate::import::built_in;
use crate::solitaire::tables::save_labels;
use crate::store::migrate::{self, CURRENT_FORMAT};
use crate::store::query;
use crate::store::{Home, Store};
use crate::threads::lock;
use crate::watch::{Event, Watch};

const MOST_IDLE: usize = 32;

/// The one owner of change: every write to a dictionary comes through here, and leaves its
/// syllables, edges and labels right in the same transaction.
pub(super) fn change<T>(store: &Store, work: impl FnOnce(&Change<'_>) -> Result<T>) -> Result<T> {
    change::apply(store, save_labels, work)
}

/// Derives what plain SQL has left stale, waiting for the write lock if it must.
pub(super) fn rederive(store: &Store) -> Result<()> {
    if Dictionary::any_stale(store)? { change(store, |_| Ok(())) } else { Ok(()) }
}

/// The same, if it can be done at once. Tells whether nothing is stale now.
pub(super) fn rederive_if_free(store: &Store) -> bool {
    store.is_writable() && store.with_patience(Duration::ZERO, || rederive(store)).is_ok()
}

pub(super) fn rederived_copy(store: Store) -> Result<Store> {
    let copy = store.into_copy()?;
    rederive(&copy).map(|()| copy)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Read,
    Write,
}

pub(super) struct Connections {
    home: Home,
    /// Each with the thread that used it last.
    idle: Mutex<Vec<(ThreadId, Store)>>,
    /// Those that have run a caller's SQL, whose limits suit no other work.
    idle_for_sql: Mutex<Vec<Store>>,
    /// Keeps the other threads from making copies while one rederives the file.
    rederiving: Mutex<()>,
    /// Held for the microsecond in which a read begins or ends. SQLite has a mutex of its own there,
    /// on which a second thread goes to sleep for longer than a whole call takes; this one spins first.
    turnstile: Mutex<()>,
}

/// A connection that goes back to its pool when dropped.
pub(super) struct Lease<'a> {
    store: Option<Store>,
    /// `None` for a copy that has been written to, which no reader may see.
    home: Option<&'a Connections>,
}

impl Connections {
    pub fn to_file(path: &Path, watch: &Watch) -> Result<Self> {
        let path = std::path::absolute(path)?;
        if !path.exists() {
            watch.tell(Event::Building);
            if let Some(folder) = path.parent() {
                fs::create_dir_all(folder).map_err(|error| {
                    Error::from(Problem::CannotOpen)
                        .at(format!("cannot create its folder ({error})"))
                        .caused_by(error)
                })?;
            }
        }
        Ok(Self::to(Home::File(path)))
    }

    pub fn to(home: Home) -> Self {
        Self {
            home,
            idle: Mutex::default(),
            idle_for_sql: Mutex::default(),
            rederiving: Mutex::default(),
            turnstile: Mutex::default(),
        }
    }

    /// A connection that sees the file as it is now.
    pub fn for_reading(&self, watch: &Watch) -> Result<Lease<'_>> {
        let store = match self.take_idle(watch, |store| !store.is_outdated()) {
            Some(store) => store,
            None => self.connect(watch, Purpose::Read)?,
        };
        Ok(Lease { store: Some(store), home: Some(self) })
    }

    /// A connection that takes writes. If the file is read-only, they go to a copy of its own.
    pub fn for_writing(&self, watch: &Watch) -> Result<Lease<'_>> {
        let store = match self.take_idle(watch, Store::is_writable) {
            Some(store) => store,
            None => self.connect(watch, Purpose::Write)?,
        };
        if store.is_writable() {
            return Ok(Lease { store: Some(store), home: Some(self) });
        }
        Ok(Lease { store: Some(store.into_copy()?), home: None })
    }

    /// A connection for SQL that only reads. [`Self::keep_for_sql`] takes it back.
    pub fn for_sql(&self, watch: &Watch) -> Result<Store> {
        let idle = lock(&self.idle_for_sql).pop();
        let Some(store) = idle else { return Ok(self.for_reading(watch)?.into_store()) };
        store.set_watch(watch);
        Ok(store)
    }

    /// A copy is not kept: it is large, and soon outdated.
    pub fn keep_for_sql(&self, store: Store) {
        store.set_watch(&Watch::default());
        if !store.is_copy() && query::forget_script(&store).unwrap_or(false) {
            let mut idle = lock(&self.idle_for_sql);
            if idle.len() < MOST_IDLE {
                idle.push(store);
            }
        }
    }

    /// Runs `work` on one state of the database in which all derived data is right.
    pub fn read<T>(&self, watch: &Watch, mut work: impl FnMut(&Store) -> Result<T>) -> Result<T> {
        let mut lease = self.for_reading(watch)?;
        loop {
            match self.read_unless_stale(&lease, &mut work)? {
                Some(value) => return Ok(value),
                None => lease.store = Some(self.rederived(lease.take())?),
            }
        }
    }

    fn read_unless_stale<T>(
        &self,
        store: &Store,
        work: impl FnOnce(&Store) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut passing = Some(lock(&self.turnstile));
        let value = store.read(|| {
            let is_stale = Dictionary::any_stale(store)?;
            passing = None;
            let value = if is_stale { None } else { Some(work(store)?) };
            passing = Some(lock(&self.turnstile));
            Ok(value)
        });
        drop(passing);
        value
    }

    /// The connection, or else a copy, in which nothing is stale. It does not wait for a writer.
    fn rederived(&self, store: Store) -> Result<Store> {
        let is_fresh = !Dictionary::any_stale(&store)? || {
            let _one_at_a_time = lock(&self.rederiving);
            rederive_if_free(&store)
        };
        if is_fresh { Ok(store) } else { rederived_copy(store) }
    }

    /// Closes the idle connections that it passes over.
    fn take_idle(&self, watch: &Watch, will_do: fn(&Store) -> bool) -> Option<Store> {
        let store = std::iter::from_fn(|| self.pop_idle()).find(will_do)?;
        store.set_watch(watch);
        Some(store)
    }

    /// Prefers the one that this thread used last, whose pages are still in its core's cache.
    fn pop_idle(&self) -> Option<Store> {
        let this_thread = thread::current().id();
        let mut idle = lock(&self.idle);
        let own = idle.iter().position(|(user, _)| *user == this_thread);
        let (_, store) = own.map(|place| idle.swap_remove(place)).or_else(|| idle.pop())?;
        Some(store)
    }

    /// A new connection, to a database of the current format that has the latest built-in lists.
    fn connect(&self, watch: &Watch, purpose: Purpose) -> Result<Store> {
        let mut store = Store::open_at(&self.home, watch)?;
        let format = migrate::format(&store)?;
        if format < CURRENT_FORMAT {
            // An empty file has nothing to read, so there even a reader waits for whoever builds it.
            let may_wait = store.is_writable() && (purpose == Purpose::Write || format == 0);
            if !may_wait && !migrate::upgrade_if_free(&mut store) {
                watch.tell(Event::UpgradingACopy);
                store = store.into_copy()?;
            }
            if migrate::format(&store)? < CURRENT_FORMAT {
                migrate::upgrade(&mut store)?;
            }
        }
        if !built_in::is_up_to_date(&store)? {
            let update = |store: &Store| change(store, built_in::bring_up_to_date);
            if store.is_writable() && (purpose == Purpose::Write || !built_in::is_built(&store)?) {
                update(&store)?;
            } else if !store.is_writable() || store.with_patience(Duration::ZERO, || update(&store)).is_err()
            {
                if !store.is_copy() {
                    watch.tell(Event::UpgradingACopy);
                }
                store = store.into_copy()?;
                update(&store)?;
            }
        }
        Ok(store)
    }
}

impl Lease<'_> {
    /// Keeps the connection from going back.
    pub fn into_store(mut self) -> Store {
        self.take()
    }

    fn take(&mut self) -> Store {
        self.store.take().expect("a lease has its connection until it ends")
    }
}

impl Deref for Lease<'_> {
    type Target = Store;

    fn deref(&self) -> &Store {
        self.store.as_ref().expect("a lease has its connection until it ends")
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        // After a panic its settings are not known.
        if let (Some(store), Some(home), false) = (self.store.take(), self.home, thread::panicking()) {
            // A listener may hold the database, which would then keep itself alive.
            store.set_watch(&Watch::default());
            let mut idle = lock(&home.idle);
            if idle.len() < MOST_IDLE {
                idle.push((thread::current().id(), store));
            }
        }
    }
}
