//! What lets many threads share one database: values loaded once, and parallel work that cannot
//! deadlock with its caller.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};

/// Every mutex here guards data that is whole between statements, so one caller's panic need not
/// fail all later callers.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A value that is loaded by the first thread to ask, while any others wait for it.
pub(crate) struct Lazy<T> {
    value: OnceLock<Arc<T>>,
    loading: Mutex<()>,
}

impl<T> Lazy<T> {
    /// If `load` fails, the next caller tries again.
    pub fn get_or_load(&self, load: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        if self.value.get().is_none() {
            let _only_loader = lock(&self.loading);
            if self.value.get().is_none() {
                let loaded = Arc::new(load()?);
                self.value.get_or_init(|| loaded);
            }
        }
        Ok(self.value.wait().clone())
    }
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), loading: Mutex::default() }
    }
}

/// A [`Lazy`] for each key. Loading one does not hold up the others.
pub(crate) struct LazyMap<K, T>(Mutex<FxHashMap<K, Arc<Lazy<T>>>>);

impl<K: Eq + Hash, T> LazyMap<K, T> {
    pub fn get_or_load(&self, key: K, load: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let slot = lock(&self.0).entry(key).or_default().clone();
        slot.get_or_load(load)
    }
}

impl<K, T> Default for LazyMap<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

/// How many threads a search should use: as many as the caller's rayon pool has.
pub(crate) fn search_threads() -> usize {
    rayon::current_num_threads()
}

/// Runs parallel iterators on a pool of their own.
///
/// The caller may itself be a worker of a rayon pool whose other workers all wait for this result.
/// Work sent to that pool would never run, and a worker that waits inside rayon takes up other
/// tasks, which may want a lock that it holds. So it waits on a plain thread instead.
pub(crate) fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(search_threads()).build();
    let pool = pool.map_err(|error| Error::io(format!("cannot start threads: {error}")).caused_by(error))?;
    Ok(std::thread::scope(|scope| join(scope.spawn(|| pool.install(work)))))
}

/// Waits for a thread, and passes on its panic if it had one.
pub(crate) fn join<T>(thread: std::thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
