//! The root certificates that the operating system trusts.
//!
//! rustls-native-certs reads them, but not once `SSL_CERT_FILE` or `SSL_CERT_DIR` is set: then it reads
//! only what those name. miti wants both, so in that case it goes to the store itself.

use std::env;

use rustls::pki_types::CertificateDer;

pub(super) const FILE_VARIABLE: &str = "SSL_CERT_FILE";
pub(super) const DIRECTORY_VARIABLE: &str = "SSL_CERT_DIR";

/// Windows starts with few roots, and fetches another only when its own verifier first needs it.
pub(super) const IS_STORE_PARTIAL: bool = cfg!(windows);

pub(super) type Roots = Vec<CertificateDer<'static>>;

/// What cannot be read is left out, since one bad entry should not spoil the rest.
pub(super) fn roots() -> Roots {
    if is_store_hidden() { read_store() } else { rustls_native_certs::load_native_certs().certs }
}

fn is_store_hidden() -> bool {
    env::var_os(FILE_VARIABLE).is_some() || env::var_os(DIRECTORY_VARIABLE).is_some()
}

#[cfg(all(unix, not(target_os = "macos")))]
fn read_store() -> Roots {
    use std::path::Path;

    use rustls_native_certs::load_certs_from_paths;

    /// Bundles that some systems keep outside the usual directories: OpenBSD and Alpine, Fedora, openSUSE.
    const BUNDLES: [&str; 3] =
        ["/etc/ssl/cert.pem", "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/ca-bundle.pem"];

    let directories =
        openssl_probe::candidate_cert_dirs().map(|path| load_certs_from_paths(None, Some(path)));
    let bundles = BUNDLES.map(|path| load_certs_from_paths(Some(Path::new(path)), None));
    directories.chain(bundles).flat_map(|loaded| loaded.certs).collect()
}

#[cfg(target_os = "macos")]
fn read_store() -> Roots {
    use std::collections::HashMap;

    use security_framework::trust_settings::TrustSettingsForCertificate::{TrustAsRoot, TrustRoot};
    use security_framework::trust_settings::{Domain, TrustSettings};

    let mut verdicts = HashMap::new();
    // The user's verdict overrides the administrator's, which overrides the system's.
    for domain in [Domain::System, Domain::Admin, Domain::User] {
        let settings = TrustSettings::new(domain);
        for certificate in settings.iter().into_iter().flatten() {
            let verdict = settings.tls_trust_settings_for_certificate(&certificate);
            // To Apple, no setting means "always trust".
            let is_trusted = matches!(verdict, Ok(None | Some(TrustRoot | TrustAsRoot)));
            verdicts.insert(certificate.to_der(), is_trusted);
        }
    }
    verdicts.retain(|_, is_trusted| *is_trusted);
    verdicts.into_keys().map(CertificateDer::from).collect()
}

#[cfg(windows)]
fn read_store() -> Roots {
    use schannel::cert_context::ValidUses;
    use schannel::cert_store::CertStore;

    /// The object identifier of the use "authenticates servers".
    const SERVER_AUTHENTICATION: &str = "1.3.6.1.5.5.7.3.1";

    let Ok(store) = CertStore::open_current_user("ROOT") else {
        return Vec::new();
    };
    let mut roots = Vec::new();
    for certificate in store.certs() {
        let is_for_servers = match certificate.valid_uses() {
            Ok(ValidUses::All) => true,
            Ok(ValidUses::Oids(uses)) => uses.iter().any(|id| id == SERVER_AUTHENTICATION),
            Err(_) => false,
        };
        if is_for_servers && certificate.is_time_valid().unwrap_or(false) {
            roots.push(CertificateDer::from(certificate.to_der().to_vec()));
        }
    }
    roots
}

#[cfg(not(any(unix, windows)))]
fn read_store() -> Roots {
    Vec::new()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn reading_the_store_directly_loses_no_root() {
        // With a variable set, the crate would not give the store to compare with.
        if !is_store_hidden() {
            let read_directly = read_store();
            assert!(roots().iter().all(|root| read_directly.contains(root)));
        }
    }
}
