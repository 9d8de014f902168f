//! What the static site needs of a database that has no file. None of it is part of the library's interface.

use std::io::Read;

use rusqlite::MAIN_DB;

use super::connections::Connections;
use super::database::Database;
use crate::error::Result;
use crate::store::memory::{self, Memory};
use crate::store::{Home, keepsake};
use crate::watch::Watch;

#[doc(hidden)]
impl Database {
    /// A database in memory, from so many bytes of an image. From none it is built.
    pub fn from_image(image: impl Read, bytes: usize) -> Result<Self> {
        Self::on(Connections::to(Home::Memory(Memory::new(image, bytes)?)), Watch::default())
    }

    /// Lends the image to `take`. A packed one is smaller, and slower to open.
    pub fn with_image<T>(&self, is_packed: bool, take: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let mut store = self.shared.connections.for_reading(&self.watch)?.into_store();
        if is_packed {
            store = store.into_copy()?;
            memory::pack(&store)?;
        }
        Ok(take(&store.serialize(MAIN_DB)?))
    }

    /// Its user's games and progress.
    pub fn keepsake(&self) -> Result<String> {
        self.read(keepsake::take)
    }

    /// Replaces those by what this or an earlier release gave.
    pub fn restore_keepsake(&self, text: &str) -> Result<()> {
        keepsake::restore(&*self.writable()?, text)
    }
}
