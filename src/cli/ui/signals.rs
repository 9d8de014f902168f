//! Ctrl-C and its kin.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

#[cfg(unix)]
use signal_hook::{consts, flag};

use crate::error::Result;
use crate::watch::Cancel;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only sets the switch.
pub fn catch_interrupt() -> Result<Cancel> {
    #[cfg(unix)]
    flag::register(consts::SIGINT, INTERRUPTED.clone())?;
    // This takes Ctrl-Break too, by which one program asks another to stop.
    #[cfg(windows)]
    if let Err(ctrlc::Error::System(error)) =
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
    {
        return Err(error.into());
    }
    Ok(INTERRUPTED.clone().into())
}

/// From now on Ctrl-C and SIGTERM only set the switch.
pub fn catch_termination() -> Result<Cancel> {
    #[cfg(unix)]
    flag::register(consts::SIGTERM, INTERRUPTED.clone())?;
    catch_interrupt()
}

/// Turns the switch off again, for a prompt that goes on after Ctrl-C.
pub fn forget_interrupt() {
    INTERRUPTED.store(false, Ordering::Relaxed);
}

/// Makes a write past a quota fail like one to a full disk, instead of killing the process.
pub fn survive_file_size_limit() -> Result<()> {
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default())?;
    Ok(())
}
