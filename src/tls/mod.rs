//! The cryptography and the certificates behind `https` and `wss`.

mod platform;
mod trust;

pub(crate) use trust::{client_config, provider, trusted_roots};
