//! What lets many threads share one database: values loaded once, and parallel work that cannot
//! deadlock with its caller. A browser has no threads to give, so there the caller does all the work.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::watch::Cancel;

pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");
/// How often a thread that waits for a long load looks at its switch.
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(10);

/// Every mutex here guards data that is whole between statements, so one caller's panic need not
/// fail all later callers.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Like [`lock`], but `cancel` ends the wait.
fn lock_unless_cancelled<'a, T>(mutex: &'a Mutex<T>, cancel: &Cancel) -> Result<MutexGuard<'a, T>> {
    loop {
        match mutex.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => cancel.check()?,
        }
        std::thread::sleep(CANCEL_CHECK_INTERVAL);
    }
}

/// A value that is loaded by the first thread to ask, while any others wait for it.
pub(crate) struct Lazy<T> {
    value: OnceLock<Arc<T>>,
    loading: Mutex<()>,
}

impl<T> Lazy<T> {
    /// If `load` fails, the next caller tries again.
    pub fn get_or_load(&self, load: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        self.load_in_turn(|| Ok(lock(&self.loading)), load)
    }

    fn load_in_turn<'a>(
        &self,
        wait_for_turn: impl FnOnce() -> Result<MutexGuard<'a, ()>>,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        if self.value.get().is_none() {
            let _only_loader = wait_for_turn()?;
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
        self.slot(key).get_or_load(load)
    }

    /// The same, for a load that takes seconds: `cancel` ends the wait for another thread's.
    pub fn get_or_load_slowly(
        &self,
        key: K,
        cancel: &Cancel,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let slot = self.slot(key);
        slot.load_in_turn(|| lock_unless_cancelled(&slot.loading, cancel), load)
    }

    fn slot(&self, key: K) -> Arc<Lazy<T>> {
        lock(&self.0).entry(key).or_default().clone()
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

/// Runs `work` on as many threads as a search should use, the caller's among them.
///
/// They are threads of its own. In a shared pool, a search would spend its time waiting behind
/// other callers' searches.
pub(crate) fn on_each_search_thread<T: Send>(work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        // A helper that the system refuses is done without.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..search_threads()).filter_map(spawn).collect();
        let mut results = vec![work()];
        results.extend(helpers.into_iter().map(join));
        results
    })
}

/// Runs parallel iterators on a pool of their own.
///
/// The caller may itself be a worker of a rayon pool whose other workers all wait for this result.
/// Work sent to that pool would never run, and a worker that waits inside rayon takes up other
/// tasks, which may want a lock that it holds. So it waits on a plain thread instead.
pub(crate) fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    if !HAS_THREADS {
        return Ok(work());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(search_threads()).build();
    let pool = pool.map_err(|error| Error::io(format!("cannot start threads: {error}")).caused_by(error))?;
    Ok(std::thread::scope(|scope| join(scope.spawn(|| pool.install(work)))))
}

/// Runs `here` on the caller's thread, and `there` on another if the system has one to give.
pub(crate) fn side_by_side<A, B: Send>(here: impl FnOnce() -> A, there: impl FnOnce() -> B + Send) -> (A, B) {
    let there = Mutex::new(Some(there));
    let run_there = || lock(&there).take().expect("it runs once")();
    std::thread::scope(|scope| {
        let helper = std::thread::Builder::new().spawn_scoped(scope, run_there);
        (here(), helper.map_or_else(|_| run_there(), join))
    })
}

/// Waits for a thread, and passes on its panic if it had one.
pub(crate) fn join<T>(thread: std::thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Gives `consume` what `prepare` makes of each item, in order, while another thread prepares the next ones.
pub(crate) fn prepare_ahead<T: Send, U: Send>(
    items: Vec<T>,
    prepare: impl Fn(T) -> U + Sync,
    mut consume: impl FnMut(U) -> Result<()>,
) -> Result<()> {
    const BATCH: usize = 512;
    if items.len() <= BATCH || !HAS_THREADS {
        return items.into_iter().map(prepare).try_for_each(consume);
    }
    let (sender, batches) = std::sync::mpsc::sync_channel::<Vec<U>>(4);
    let (mut items, prepare) = (items.into_iter(), &prepare);
    std::thread::scope(|scope| {
        // Sending fails only once `consume` has.
        scope.spawn(move || {
            while items.len() > 0 && sender.send(items.by_ref().take(BATCH).map(prepare).collect()).is_ok() {}
        });
        batches.into_iter().flatten().try_for_each(&mut consume)
    })
}
