//! Whose certificates are believed: one answer, for downloads and for the contest's client.

use std::env;
use std::path::Path;
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, RootCertStore};

use crate::error::{Error, Result};

/// The cryptography is ring's, unless the program has installed another provider.
#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange; the other provider takes minutes to build"
)]
pub(crate) fn provider() -> Arc<CryptoProvider> {
    CryptoProvider::get_default().cloned().unwrap_or_else(|| rustls::crypto::ring::default_provider().into())
}

/// A client that trusts [`trusted_roots`].
pub(crate) fn client_config() -> Result<Arc<ClientConfig>> {
    let mut store = RootCertStore::empty();
    store.add_parsable_certificates(trusted_roots()?);
    let builder = ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .map_err(Error::connection_failed)?;
    Ok(Arc::new(builder.with_root_certificates(store).with_no_client_auth()))
}

/// Mozilla's roots, and the system's or else those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name.
///
/// Mozilla's are always there, since Windows holds only the roots that it has needed so far, and
/// naming a company's authority should not cut off every other server.
pub(crate) fn trusted_roots() -> Result<Vec<CertificateDer<'static>>> {
    // A bad file would otherwise show up later, as a puzzling "unknown issuer".
    if let Some(file) = env::var_os("SSL_CERT_FILE").filter(|file| !file.is_empty()) {
        let named = rustls_native_certs::load_certs_from_paths(Some(Path::new(&file)), None);
        if RootCertStore::empty().add_parsable_certificates(named.certs).0 == 0 {
            let fault = if named.errors.is_empty() { "holds no certificate" } else { "cannot be read" };
            let error = Error::io(format!("SSL_CERT_FILE names {}, which {fault}", file.display()));
            return Err(error.with_hint("point it at a file of PEM certificates, or unset it"));
        }
    }
    Ok([&rustls_native_certs::load_native_certs().certs, webpki_root_certs::TLS_SERVER_ROOT_CERTS].concat())
}
