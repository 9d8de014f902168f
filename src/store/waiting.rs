//! What a connection does while another holds the lock that it needs.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rusqlite::Connection;
use web_time::Instant;

use crate::threads::{HAS_THREADS, lock};
use crate::watch::{Event, Watch};

/// Long enough to sit out the largest import.
pub(crate) const USUAL_PATIENCE: Duration = Duration::from_secs(300);
/// Checkpoints and moves take less than this, so a shorter wait is not worth telling or breaking.
const NOTICEABLE: Duration = Duration::from_millis(250);
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// Shared between a connection's owner and its busy handler.
#[derive(Clone)]
pub(super) struct Waiting(Arc<Mutex<Terms>>);

struct Terms {
    watch: Watch,
    patience: Duration,
}

impl Waiting {
    pub fn install(connection: &mut Connection, watch: &Watch) -> rusqlite::Result<Self> {
        let waiting = Self(Arc::new(Mutex::new(Terms { watch: watch.clone(), patience: USUAL_PATIENCE })));
        let terms = waiting.clone();
        let mut since = Instant::now();
        let mut has_told = false;
        connection.busy_handler(Some(move |earlier_tries: i32| {
            if earlier_tries == 0 {
                since = Instant::now();
                has_told = false;
            }
            let waited = since.elapsed();
            let watch = terms.watch();
            let is_cancelled = waited >= NOTICEABLE && watch.cancel.is_cancelled();
            if waited >= lock(&terms.0).patience || is_cancelled || !HAS_THREADS {
                return false;
            }
            if waited >= NOTICEABLE && !has_told {
                watch.tell(Event::WaitingForWriter);
                has_told = true;
            }
            std::thread::sleep(waited.clamp(Duration::from_millis(1), LONGEST_SLEEP));
            true
        }))?;
        Ok(waiting)
    }

    pub fn watch(&self) -> Watch {
        lock(&self.0).watch.clone()
    }

    pub fn set_watch(&self, watch: &Watch) {
        lock(&self.0).watch = watch.clone();
    }

    /// Returns the patience that it had.
    pub fn set_patience(&self, patience: Duration) -> Duration {
        std::mem::replace(&mut lock(&self.0).patience, patience)
    }
}
