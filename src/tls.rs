//! The cryptography behind `https` and `wss`.

/// Chooses ring, unless the program has chosen already.
#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange; the other provider takes minutes to build"
)]
pub(crate) fn install_provider() {
    let _already_chosen = rustls::crypto::ring::default_provider().install_default();
}
