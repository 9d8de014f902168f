//! Whose certificates are believed: one answer, for downloads and for the contest's client.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, RootCertStore};
use rustls_native_certs::load_certs_from_paths;

use super::platform::{self, DIRECTORY_VARIABLE, FILE_VARIABLE, Roots};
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

/// The platform's roots, and those in `SSL_CERT_FILE` and `SSL_CERT_DIR`.
///
/// The variables add to the store and do not replace it, so that naming a company's authority does not
/// cut off every other server.
pub(crate) fn trusted_roots() -> Result<Roots> {
    let mut roots = with_bundled(platform::roots(), platform::IS_STORE_PARTIAL);
    if let Some(file) = setting(FILE_VARIABLE) {
        roots.extend(roots_in_file(Path::new(&file))?);
    }
    if let Some(directories) = setting(DIRECTORY_VARIABLE) {
        // As in OpenSSL, these are places to look, and one that yields nothing is no error.
        for directory in env::split_paths(&directories) {
            roots.extend(load_certs_from_paths(None, Some(&directory)).certs);
        }
    }
    Ok(roots)
}

/// An empty variable counts as unset.
fn setting(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// Mozilla's roots stand in where the platform has none, as in a bare container, and fill out a
/// store that is partial.
fn with_bundled(mut roots: Roots, is_partial: bool) -> Roots {
    roots.retain(is_usable);
    if is_partial || roots.is_empty() {
        roots.extend_from_slice(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    }
    roots
}

/// A bad file is an error here, or it would show up later as a puzzling "unknown issuer".
fn roots_in_file(path: &Path) -> Result<Roots> {
    let refusal = |fault: &str| {
        Error::io(format!("{FILE_VARIABLE} names {}, which {fault}", path.display()))
            .with_hint("point it at a file of PEM certificates, or unset it")
    };
    let loaded = load_certs_from_paths(Some(path), None);
    if let Some(error) = loaded.errors.into_iter().next() {
        let cause = std::error::Error::source(&error).unwrap_or(&error);
        return Err(refusal(&format!("cannot be read: {cause}")).caused_by(error));
    }
    if !loaded.certs.iter().any(is_usable) {
        return Err(refusal("holds no certificate"));
    }
    Ok(loaded.certs)
}

fn is_usable(certificate: &CertificateDer<'_>) -> bool {
    RootCertStore::empty().add(certificate.clone()).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bundled_roots_serve_only_where_the_platform_has_none_or_only_some() {
        let bundled = webpki_root_certs::TLS_SERVER_ROOT_CERTS;
        assert_eq!(with_bundled(Vec::new(), false), bundled);
        assert_eq!(with_bundled(vec![b"not a certificate".to_vec().into()], false), bundled);
        assert_eq!(with_bundled(bundled[..1].to_vec(), false), bundled[..1]);
        assert_eq!(with_bundled(bundled[..1].to_vec(), true), [&bundled[..1], bundled].concat());
    }
}
