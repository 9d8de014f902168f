//! Which files are fetched, and the check that what arrived is them.
//!
//! A file is known by its git blob id, so a mirror need not be trusted: an error page, or anything else
//! that it sends in the file's place, is refused.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek};

use sha1::{Digest, Sha1};

use crate::error::{Error, Problem, Result};

const MAX_MIB: u64 = 256;
const MAX_BYTES: u64 = MAX_MIB << 20;

const XINHUA: &str = "pwxcoo/chinese-xinhua/fe6d6c2e8baa82187f4c96bbe042e43f96c05666/data";
const HANDLE: &str = "antfu/handle/78ea2f99959551d9370e6a415701ae39f7ed23d7/src/data";

const XINHUA_IDIOMS: Pinned =
    Pinned { folder: XINHUA, name: "idiom.json", blob_id: "c285f951f9aeba6303cb23821e96e9b62ed343f9" };
const XINHUA_FILES: &[Pinned] = &[
    XINHUA_IDIOMS,
    Pinned { folder: XINHUA, name: "word.json", blob_id: "257b3e8061dd631c1f0f607e05e9c04fd1e219dd" },
    Pinned { folder: XINHUA, name: "ci.json", blob_id: "f313a6770c55c129be1b455c202467ddea354406" },
    Pinned { folder: XINHUA, name: "xiehouyu.json", blob_id: "4ac66cfc8fab2aca04736551277f361a9a511527" },
];
const HANDLE_FILES: &[Pinned] = &[
    Pinned { folder: HANDLE, name: "idioms.txt", blob_id: "85483d94df492bdea0ec6c13b10294362c430062" },
    Pinned { folder: HANDLE, name: "polyphones.json", blob_id: "69170292c4cb49566de9129e3d26fb4e7b5b7869" },
];

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Upstream {
    /// pwxcoo/chinese-xinhua: only the idioms, with their meanings (10 MB)
    Meanings,
    /// pwxcoo/chinese-xinhua: idioms, characters, words and 歇后语
    Xinhua,
    /// antfu/handle: the word list of 汉兜
    Handle,
}

impl Upstream {
    pub fn files(self) -> &'static [Pinned] {
        match self {
            Self::Meanings => &[XINHUA_IDIOMS],
            Self::Xinhua => XINHUA_FILES,
            Self::Handle => HANDLE_FILES,
        }
    }
}

/// A file at a fixed commit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pinned {
    /// `owner/repository/commit/folder`
    pub(super) folder: &'static str,
    pub name: &'static str,
    /// What `git hash-object` prints for the file.
    pub(super) blob_id: &'static str,
}

impl Pinned {
    /// Saves the body to a temporary file, if it is whole and is the pinned content.
    pub fn receive(self, body: impl Read) -> Result<File> {
        let mut file = tempfile::tempfile()?;
        let length = io::copy(&mut body.take(MAX_BYTES + 1), &mut file)
            .map_err(|error| self.failed(&error).caused_by(error))?;
        if length > MAX_BYTES {
            return Err(self.failed(format!("it is larger than {MAX_MIB} MiB")));
        }
        file.rewind()?;
        let actual = blob_id(&mut file, length)?;
        if actual != self.blob_id {
            return Err(self.failed(format!(
                "the server sent something else: its git blob id is {actual}, not the pinned {}",
                self.blob_id
            )));
        }
        file.rewind()?;
        Ok(file)
    }

    pub(super) fn failed(self, cause: impl Display) -> Error {
        Problem::DownloadFailed { file: self.name.to_owned(), reason: cause.to_string() }.into()
    }
}

fn blob_id(mut content: impl Read, length: u64) -> io::Result<String> {
    let mut hasher = Sha1::new_with_prefix(format!("blob {length}\0"));
    let mut buffer = vec![0; 64 << 10];
    loop {
        match content.read(&mut buffer)? {
            0 => return Ok(data_encoding::HEXLOWER.encode(&hasher.finalize())),
            amount => hasher.update(&buffer[..amount]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_content_with_the_pinned_blob_id_is_accepted() {
        // From `echo hello | git hash-object --stdin`.
        let pinned =
            Pinned { folder: "", name: "greeting", blob_id: "ce013625030ba8dba906f756967f9e9ca394464a" };
        assert_eq!(io::read_to_string(pinned.receive(&b"hello\n"[..]).unwrap()).unwrap(), "hello\n");
        assert!(pinned.receive(&b"jello\n"[..]).unwrap_err().to_string().contains("not the pinned"));
    }
}
