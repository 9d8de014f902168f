//! How typed values become columns.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use sha1::{Digest, Sha1};

use crate::reading::{Reading, Word};

/// Stores a type as the text that `Display` writes and `FromStr` reads.
macro_rules! stored_as_text {
    ($($name:ty),+) => {$(
        impl rusqlite::ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<rusqlite::types::ToSqlOutput<'_>> {
                Ok(self.to_string().into())
            }
        }

        impl rusqlite::types::FromSql for $name {
            fn column_result(value: rusqlite::types::ValueRef<'_>) -> rusqlite::types::FromSqlResult<Self> {
                value.as_str()?.parse().map_err(rusqlite::types::FromSqlError::other)
            }
        }
    )+};
}

/// Stores a newtype as the integer inside it.
macro_rules! stored_as_integer {
    ($($name:ty),+) => {$(
        impl rusqlite::ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<rusqlite::types::ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        impl rusqlite::types::FromSql for $name {
            fn column_result(value: rusqlite::types::ValueRef<'_>) -> rusqlite::types::FromSqlResult<Self> {
                rusqlite::types::FromSql::column_result(value).map(Self)
            }
        }
    )+};
}

pub(crate) use {stored_as_integer, stored_as_text};

stored_as_text!(Reading);

impl ToSql for Word {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.as_str().to_sql()
    }
}

/// Text that parsing would change is refused too: its row could never be found by its word.
impl FromSql for Word {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let text = value.as_str()?;
        let word: Self = text.parse().map_err(FromSqlError::other)?;
        if word == text { Ok(word) } else { Err(FromSqlError::InvalidType) }
    }
}

/// A 64-bit fingerprint of some texts that is the same in every release.
pub(crate) fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> i64 {
    let mut hasher = Sha1::new();
    for part in parts {
        hasher.update(part.as_ref());
        hasher.update(b"\0");
    }
    let [a, b, c, d, e, f, g, h, ..] = hasher.finalize().0;
    i64::from_le_bytes([a, b, c, d, e, f, g, h])
}
