//! Fetches the pinned upstream files.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::time::Duration;

use crate::error::{Error, Problem, Result};

const GITHUB: &str = "https://raw.githubusercontent.com";
const MAX_BYTES: u64 = 256 << 20;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Upstream {
    /// pwxcoo/chinese-xinhua: idioms, characters, words and 歇后语
    Xinhua,
    /// antfu/handle: the word list of 汉兜
    Handle,
}

/// A file at a fixed commit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pinned<'a> {
    /// `owner/repository/commit/folder`
    folder: &'a str,
    pub name: &'a str,
    blob_id: Option<&'a str>,
}

impl Upstream {
    pub fn files(self) -> Vec<Pinned<'static>> {
        let (folder, files): (_, &[_]) = match self {
            Self::Xinhua => (
                "pwxcoo/chinese-xinhua/fe6d6c2e8baa82187f4c96bbe042e43f96c05666/data",
                &[
                    ("idiom.json", Some("c285f951f9aeba6303cb23821e96e9b62ed343f9")),
                    ("word.json", Some("257b3e8061dd631c1f0f607e05e9c04fd1e219dd")),
                    ("ci.json", Some("f313a6770c55c129be1b455c202467ddea354406")),
                    ("xiehouyu.json", Some("4ac66cfc8fab2aca04736551277f361a9a511527")),
                ],
            ),
            Self::Handle => (
                "antfu/handle/78ea2f99959551d9370e6a415701ae39f7ed23d7/src/data",
                &[("idioms.txt", None), ("polyphones.json", None)],
            ),
        };
        files.iter().map(|&(name, blob_id)| Pinned { folder, name, blob_id }).collect()
    }
}

pub(crate) struct Downloader {
    agent: ureq::Agent,
    base: String,
}

/// A reply whose body is still to be read.
pub(crate) struct Download {
    pub length: Option<u64>,
    pub body: Box<dyn Read>,
}

impl Downloader {
    /// `mirror` stands in for GitHub's raw host. The usual proxy variables are honoured.
    pub fn new(mirror: Option<&str>, patience: Duration) -> Self {
        crate::tls::install_provider();
        let config = ureq::Agent::config_builder()
            .timeout_resolve(Some(patience))
            .timeout_connect(Some(patience))
            .timeout_per_read(Some(patience));
        Self {
            agent: config.build().new_agent(),
            base: mirror.unwrap_or(GITHUB).trim_end_matches('/').to_owned(),
        }
    }

    pub fn request(&self, file: Pinned<'_>) -> Result<Download> {
        let reply = self
            .agent
            .get(format!("{}/{}/{}", self.base, file.folder, file.name))
            .call()
            .map_err(|error| failed(file, &error).caused_by(error))?;
        let body = reply.into_body();
        Ok(Download { length: body.content_length(), body: Box::new(body.into_reader()) })
    }
}

impl Pinned<'_> {
    /// Saves the body to a temporary file, if it is whole and is the pinned content.
    pub fn receive(self, body: impl Read) -> Result<File> {
        let mut file = tempfile::tempfile()?;
        let length = io::copy(&mut body.take(MAX_BYTES + 1), &mut file)
            .map_err(|error| failed(self, &error).caused_by(error))?;
        if length > MAX_BYTES {
            return Err(failed(self, format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        }
        if let Some(pinned) = self.blob_id {
            file.rewind()?;
            let actual = blob_id(&mut file, length)?;
            if actual != pinned {
                return Err(failed(self, format!("its git blob id is {actual}, not the pinned {pinned}")));
            }
        }
        file.rewind()?;
        Ok(file)
    }
}

fn failed(file: Pinned<'_>, cause: impl std::fmt::Display) -> Error {
    Problem::DownloadFailed { file: file.name.to_owned(), reason: cause.to_string() }.into()
}

fn blob_id(mut content: impl Read, length: u64) -> io::Result<String> {
    let mut hasher = sha1_smol::Sha1::from(format!("blob {length}\0"));
    let mut buffer = vec![0; 64 << 10];
    loop {
        match content.read(&mut buffer)? {
            0 => return Ok(hasher.digest().to_string()),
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
        let pinned = Pinned {
            folder: "",
            name: "greeting",
            blob_id: Some("ce013625030ba8dba906f756967f9e9ca394464a"),
        };
        assert_eq!(io::read_to_string(pinned.receive(&b"hello\n"[..]).unwrap()).unwrap(), "hello\n");
        assert!(pinned.receive(&b"jello\n"[..]).unwrap_err().to_string().contains("not the pinned"));
    }
}
