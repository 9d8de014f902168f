//! Standard output, as a script of SQL needs it.
//!
//! A script prints while it runs, which raises two questions: what is left on the output if the
//! script then fails, and what becomes of the script if the reader leaves.

use std::io::{self, Write};

use crate::api::sql::Permission;
use crate::error::convert::is_closed_pipe;

/// Room for a whole dictionary with its explanations. A longer result streams, as it may never end.
const MOST_HELD_BYTES: usize = 64 << 20;

pub struct Destination {
    /// Output that is kept back, so that an error can take its place.
    held: Option<Vec<u8>>,
    permission: Permission,
    has_printed: bool,
    has_reader: bool,
}

impl Destination {
    /// Prints everything as it comes.
    pub fn streaming(permission: Permission) -> Self {
        Self { held: None, permission, has_printed: false, has_reader: true }
    }

    /// Prints nothing until [`Self::release`], or until there is too much to hold.
    pub fn holding(permission: Permission) -> Self {
        Self { held: Some(Vec::new()), ..Self::streaming(permission) }
    }

    /// Prints what was held, and streams from now on.
    pub fn release(&mut self) -> io::Result<()> {
        if let Some(held) = self.held.take() {
            self.write_all(&held)?;
        }
        self.flush()
    }

    /// Whether anything has reached standard output.
    pub fn has_printed(&self) -> bool {
        self.has_printed
    }

    /// A script that only reads ends with its reader. One that may write goes on unheard, since its
    /// changes must not depend on how much of its output was wanted.
    fn send(&mut self, action: impl FnOnce(&mut io::Stdout) -> io::Result<()>) -> io::Result<()> {
        if !self.has_reader {
            return Ok(());
        }
        match action(&mut io::stdout()) {
            Err(error) if is_closed_pipe(&error) && self.permission == Permission::Write => {
                self.has_reader = false;
                Ok(())
            }
            sent => sent,
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(held) = &mut self.held {
            held.extend_from_slice(bytes);
            if held.len() > MOST_HELD_BYTES {
                self.release()?;
            }
        } else {
            self.has_printed |= !bytes.is_empty();
            self.send(|stdout| stdout.write_all(bytes))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(|stdout| stdout.flush())
    }
}
