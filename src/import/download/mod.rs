//! Fetches the pinned upstream files.

mod client;
mod pinned;
mod proxy;

pub(crate) use client::Downloader;
pub(crate) use pinned::Upstream;
