//! Ctrl-C and its kin.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::error::Result;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only raises the flag.
pub fn catch_interrupt() -> Result<&'static AtomicBool> {
    flag::register(SIGINT, INTERRUPTED.clone())?;
    Ok(&INTERRUPTED)
}

/// From now on Ctrl-C and SIGTERM only raise the flag.
pub fn catch_termination() -> Result<&'static AtomicBool> {
    flag::register(SIGTERM, INTERRUPTED.clone())?;
    catch_interrupt()
}

/// Makes a write past a quota fail like one to a full disk, instead of killing the process.
pub fn survive_file_size_limit() -> Result<()> {
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}
