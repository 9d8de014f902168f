//! Ctrl-C and its kin.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::error::Result;
use crate::watch::Cancel;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only sets the switch.
pub fn catch_interrupt() -> Result<Cancel> {
    flag::register(SIGINT, INTERRUPTED.clone())?;
    Ok(INTERRUPTED.clone().into())
}

/// From now on Ctrl-C and SIGTERM only set the switch.
pub fn catch_termination() -> Result<Cancel> {
    flag::register(SIGTERM, INTERRUPTED.clone())?;
    // Nothing sends SIGTERM on Windows. There one program asks another to stop with Ctrl-Break.
    #[cfg(windows)]
    flag::register(signal_hook::consts::SIGBREAK, INTERRUPTED.clone())?;
    catch_interrupt()
}

/// Turns the switch off again, for a prompt that goes on after Ctrl-C.
pub fn forget_interrupt() {
    INTERRUPTED.store(false, Ordering::Relaxed);
}

/// Makes a write past a quota fail like one to a full disk, instead of killing the process.
pub fn survive_file_size_limit() -> Result<()> {
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}
