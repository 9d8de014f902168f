//! Lets Ctrl-C stop a long call.
//!
//! Python runs a signal's handler only on its main thread, and only when that thread asks. So the
//! work goes to another thread, and the main one keeps asking.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// What the command has on its main thread.
const STACK_BYTES: usize = 8 << 20;

/// A switch that stops work from another thread. A job pauses; anything else fails as `cancelled`.
#[pyclass(frozen, module = "miti")]
pub struct Cancel(pub miti::Cancel);

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self(miti::Cancel::new())
    }

    /// Asks the work to stop soon.
    fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether `cancel` has been called.
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// Runs `work` until it ends, `callers_switch` is set, or a signal's handler raises an exception.
///
/// The work has a switch of its own, so that Ctrl-C does not spoil the caller's for later calls.
/// The exception is raised only once the work has stopped, by which time a job has been saved.
pub fn until_interrupted<T: Send>(
    callers_switch: &miti::Cancel,
    work: impl FnOnce(miti::Cancel) -> T + Send,
) -> PyResult<T> {
    let switch = miti::Cancel::new();
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let pass_on_cancel = || {
            if callers_switch.is_cancelled() {
                switch.cancel();
            }
        };
        pass_on_cancel();
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let _dropped_at_the_end = running;
            work(switch.clone())
        })?;
        while ended.recv_timeout(SIGNAL_CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            pass_on_cancel();
            if let Err(exception) = Python::attach(|py| py.check_signals()) {
                switch.cancel();
                return Err(exception);
            }
        }
        Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
