//! Asks GitHub, or a mirror, for a file.
//!
//! Redirects are followed here and not by ureq, which would keep the first URL's proxy for all of them.

use std::io::Read;
use std::time::Duration;

use ureq::http::{Response, Uri, header};
use ureq::tls::{Certificate, TlsConfig};
use ureq::{Agent, Body, Proxy, ProxyProtocol};
use url::Url;

use super::pinned::Pinned;
use super::proxy::{Variables, proxy_for};
use crate::error::Result;
use crate::tls;

const GITHUB: &str = "https://raw.githubusercontent.com";
const MAX_REDIRECTS: usize = 10;
const UNKNOWN_ISSUER_ADVICE: &str = "; if you trust that issuer, set SSL_CERT_FILE to its certificate";

pub(crate) struct Downloader {
    base: String,
    patience: Duration,
    variables: Variables,
}

/// A reply whose body is still to be read.
pub(crate) struct Download {
    pub length: Option<u64>,
    pub body: Box<dyn Read>,
}

impl Downloader {
    /// `mirror` stands in for GitHub's raw host. It is used as written, since it may hold a second URL:
    /// `https://proxy.example/https://raw.githubusercontent.com`.
    pub fn new(mirror: Option<&str>, patience: Duration) -> Self {
        let base = mirror.unwrap_or(GITHUB).trim_end_matches('/').to_owned();
        Self { base, patience, variables: |name| std::env::var(name).ok() }
    }

    /// URLs are not repeated in errors, since a mirror's may hold a password.
    pub fn request(&self, file: Pinned) -> Result<Download> {
        let mut uri = web_address(&format!("{}/{}/{}", self.base, file.folder, file.name))
            .ok_or_else(|| file.failed("the mirror is not an http:// or https:// URL"))?;
        for _ in 0..=MAX_REDIRECTS {
            let reply = self.get(file, &uri)?;
            if !reply.status().is_redirection() {
                let body = reply.into_body();
                return Ok(Download { length: body.content_length(), body: Box::new(body.into_reader()) });
            }
            uri = redirect_target(&uri, &reply)
                .ok_or_else(|| file.failed("the server redirects, but not to an http:// or https:// URL"))?;
        }
        Err(file.failed(format!("the server redirects more than {MAX_REDIRECTS} times")))
    }

    /// One request, through the proxy that this URL calls for.
    fn get(&self, file: Pinned, uri: &Uri) -> Result<Response<Body>> {
        let proxy = proxy_for(uri, self.variables).map_err(|malformed| file.failed(malformed))?;
        let route = match &proxy {
            Some(proxy) => format!(" (through the proxy {}:{})", proxy.host(), proxy.port()),
            None => String::new(),
        };
        self.agent(uri, proxy)?.get(uri).call().map_err(|error| {
            let advice = if is_from_unknown_issuer(&error) { UNKNOWN_ISSUER_ADVICE } else { "" };
            file.failed(format!("{error}{route}{advice}")).caused_by(error)
        })
    }

    fn agent(&self, uri: &Uri, proxy: Option<Proxy>) -> Result<Agent> {
        let is_proxy_secure = proxy.as_ref().is_some_and(|proxy| proxy.protocol() == ProxyProtocol::Https);
        let mut config = Agent::config_builder()
            .proxy(proxy)
            .max_redirects(0)
            .timeout_resolve(Some(self.patience))
            .timeout_connect(Some(self.patience))
            .timeout_per_read(Some(self.patience));
        // A mistake in SSL_CERT_FILE should not stop a download that needs no certificate.
        if is_proxy_secure || uri.scheme_str() == Some("https") {
            config = config.tls_config(tls_config()?);
        }
        Ok(config.build().new_agent())
    }
}

fn tls_config() -> Result<TlsConfig> {
    let roots = tls::trusted_roots()?;
    let certificates = roots.iter().map(|root| Certificate::from_der(root).to_owned());
    Ok(TlsConfig::builder()
        .unversioned_rustls_crypto_provider(tls::provider())
        .root_certs(certificates.into())
        .build())
}

fn web_address(text: &str) -> Option<Uri> {
    text.parse().ok().filter(|uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https")))
}

/// The `Location` header may be relative to the URL that was asked for.
fn redirect_target(asked: &Uri, reply: &Response<Body>) -> Option<Uri> {
    let location = reply.headers().get(header::LOCATION)?;
    let location = str::from_utf8(location.as_bytes()).ok()?;
    let target = Url::parse(&asked.to_string()).ok()?.join(location).ok()?;
    web_address(target.as_str())
}

fn is_from_unknown_issuer(error: &ureq::Error) -> bool {
    let cause = match error {
        ureq::Error::Rustls(cause) => Some(cause),
        ureq::Error::Io(error) => error.get_ref().and_then(|cause| cause.downcast_ref()),
        _ => None,
    };
    matches!(cause, Some(rustls::Error::InvalidCertificate(rustls::CertificateError::UnknownIssuer)))
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    #[test]
    fn a_reply_that_keeps_coming_may_take_longer_than_the_timeout() {
        const CONTENT: &str = "hello\n";
        const PAUSE: Duration = Duration::from_millis(400);
        let file =
            Pinned { folder: "data", name: "greeting", blob_id: "ce013625030ba8dba906f756967f9e9ca394464a" };
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let downloader = Downloader {
            base: format!("http://{}", listener.local_addr().unwrap()),
            patience: PAUSE * (CONTENT.len() as u32 - 1),
            variables: |_| None,
        };
        thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            BufReader::new(&stream).lines().map_while(io::Result::ok).find(String::is_empty);
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", CONTENT.len()).unwrap();
            for byte in CONTENT.bytes() {
                thread::sleep(PAUSE);
                stream.write_all(&[byte]).unwrap();
            }
        });
        let download = downloader.request(file).unwrap();
        assert_eq!(io::read_to_string(file.receive(download.body).unwrap()).unwrap(), CONTENT);
    }
}
