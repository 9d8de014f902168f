//! The public address under which a proxy serves the page.

use std::str::FromStr;

use url::{Position, Url};

use crate::error::{Error, Result};

/// Such as `https://school.example/miti/`. Its path ends in a slash.
#[derive(Clone, Debug, derive_more::Display)]
pub(crate) struct Origin(Url);

impl FromStr for Origin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url[Position::BeforeUsername..Position::BeforeHost].is_empty()
                && url[Position::AfterPath..].is_empty()
        };
        let url = Url::parse(&format!("{}/", text.trim_end_matches('/'))).ok().filter(is_plain);
        url.map(Self).ok_or_else(|| {
            Error::invalid_request("origin", "expected an address such as https://school.example/miti/")
        })
    }
}

impl Origin {
    pub(super) fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    /// What a browser on that page sends as its `Origin`.
    pub(super) fn header(&self) -> &str {
        &self.0[..Position::BeforePath]
    }

    /// The path without its last slash, so empty at the root.
    pub(super) fn prefix(&self) -> &str {
        self.0.path().trim_end_matches('/')
    }

    pub(super) fn is_secure(&self) -> bool {
        self.0.scheme() == "https"
    }
}
