//! Chooses the proxy for a URL by curl's rules, so that miti works where curl does.
//!
//! ureq's own choice is the first proxy variable that is set, whatever the URL's scheme.

use std::collections::HashMap;
use std::env;
use std::net::IpAddr;

use ureq::Proxy;
use ureq::http::Uri;

// In each list the first variable that is set wins. `HTTP_PROXY` is left out, as curl leaves it out,
// because a CGI program gets it from a request's `Proxy` header.
const FOR_HTTP: &[&str] = &["http_proxy", "all_proxy", "ALL_PROXY"];
const FOR_HTTPS: &[&str] = &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];
const EXEMPTIONS: &[&str] = &["no_proxy", "NO_PROXY"];

/// curl's port for every kind of proxy but `https://`, even `http://`.
const DEFAULT_PORT: u16 = 1080;
const HTTPS_PORT: u16 = 443;

/// The values of the variables, by name. It has no `Debug`, so a password cannot be printed.
#[derive(Default)]
pub(super) struct ProxyVariables(HashMap<&'static str, String>);

/// Names the variable and not its value, in which there is no telling where a password is.
#[derive(Debug, derive_more::Display)]
#[display(
    "{variable} is not the address of a proxy, such as http://USER:PASSWORD@HOST:PORT or socks5h://HOST:PORT"
)]
pub(super) struct MalformedProxy {
    variable: &'static str,
}

impl ProxyVariables {
    pub fn from_environment() -> Self {
        let names = [FOR_HTTP, FOR_HTTPS, EXEMPTIONS].concat();
        let read = |name| Some((name, env::var_os(name)?.to_string_lossy().into_owned()));
        Self(names.into_iter().filter_map(read).collect())
    }

    /// The proxy for `target`, or `None` to connect directly.
    pub fn choose(&self, target: &Uri) -> Result<Option<Proxy>, MalformedProxy> {
        let host = target.host().unwrap_or_default();
        if self.first_set(EXEMPTIONS).is_some_and(|(_, list)| is_exempt(host, list)) {
            return Ok(None);
        }
        let names = if target.scheme_str() == Some("https") { FOR_HTTPS } else { FOR_HTTP };
        self.first_set(names)
            .map(|(variable, value)| parse_proxy(value).ok_or(MalformedProxy { variable }))
            .transpose()
    }

    /// A name and its value. An empty variable counts as unset.
    fn first_set(&self, names: &[&'static str]) -> Option<(&'static str, &str)> {
        names.iter().find_map(|&name| {
            let value = self.0.get(name)?;
            (!value.is_empty()).then_some((name, value.as_str()))
        })
    }
}

/// Reads `[scheme://][user:password@]host[:port]`.
fn parse_proxy(value: &str) -> Option<Proxy> {
    let (scheme, rest) = value.split_once("://").unwrap_or(("http", value));
    let uri: Uri = format!("{scheme}://{rest}").parse().ok()?;
    // An `@` after the host means that a `/`, `?` or `#` in the password was taken for the host's end.
    let authority = uri.authority()?.as_str();
    if rest.strip_prefix(authority)?.contains('@') {
        return None;
    }
    let host = uri.host().filter(|host| !host.is_empty())?;
    let (credentials, address) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    // ureq would quietly use its own default in place of a port that is not a number.
    let port = match address.strip_prefix(host)? {
        "" | ":" if scheme.eq_ignore_ascii_case("https") => HTTPS_PORT,
        "" | ":" => DEFAULT_PORT,
        written => written.strip_prefix(':')?.parse().ok()?,
    };
    Proxy::new(&format!("{scheme}://{credentials}{host}:{port}")).ok()
}

/// Whether `no_proxy` lists the host. `*` is a wildcard only as the whole list, and names are not resolved.
fn is_exempt(host: &str, list: &str) -> bool {
    if list == "*" {
        return true;
    }
    let mut entries = list.split([',', ' ', '\t']);
    match host.trim_matches(['[', ']']).parse() {
        Ok(address) => entries.any(|entry| is_in_network(address, entry)),
        Err(_) => entries.any(|entry| is_in_domain(host, entry)),
    }
}

/// `example.com` and `.example.com` both cover that name and all under it, but not `myexample.com`.
fn is_in_domain(host: &str, domain: &str) -> bool {
    let with_leading_dot = |name: &str| format!(".{}", name.trim_matches('.').to_ascii_lowercase());
    with_leading_dot(host).ends_with(&with_leading_dot(domain))
}

/// `network` is one address, or a CIDR block such as `10.0.0.0/8`.
fn is_in_network(address: IpAddr, network: &str) -> bool {
    let Some((base, prefix_length)) = network.split_once('/') else {
        return network.parse() == Ok(address);
    };
    let shared_bits = match (address, base.parse()) {
        (IpAddr::V4(address), Ok(IpAddr::V4(base))) => (address.to_bits() ^ base.to_bits()).leading_zeros(),
        (IpAddr::V6(address), Ok(IpAddr::V6(base))) => (address.to_bits() ^ base.to_bits()).leading_zeros(),
        _ => return false,
    };
    prefix_length.parse().is_ok_and(|length: u32| shared_bits >= length)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `settings` is `name=value;name=value`. Nothing is connected to.
    fn choose(settings: &'static str, url: &str) -> Result<Option<Proxy>, MalformedProxy> {
        let pairs = settings.split(';').filter_map(|setting| setting.split_once('='));
        let variables = ProxyVariables(pairs.map(|(name, value)| (name, value.to_owned())).collect());
        variables.choose(&url.parse().unwrap())
    }

    #[test]
    fn the_proxy_is_the_one_that_curl_would_choose() {
        const HTTP: &str = "http://files.example/a";
        const HTTPS: &str = "https://files.example/a";
        for (settings, url, expected) in [
            ("", HTTPS, "direct"),
            ("https_proxy=a:1;HTTPS_PROXY=b:2;all_proxy=c:3", HTTPS, "HTTP a:1"),
            ("HTTPS_PROXY=b:2;all_proxy=c:3;ALL_PROXY=d:4", HTTPS, "HTTP b:2"),
            ("http_proxy=a:1;all_proxy=c:3;ALL_PROXY=d:4", HTTPS, "HTTP c:3"),
            ("https_proxy=;HTTPS_PROXY=;all_proxy=;ALL_PROXY=d:4", HTTPS, "HTTP d:4"),
            ("http_proxy=a:1;HTTP_PROXY=b:2", HTTPS, "direct"),
            ("http_proxy=a:1;https_proxy=b:2;ALL_PROXY=d:4", HTTP, "HTTP a:1"),
            ("HTTP_PROXY=a:1;https_proxy=b:2", HTTP, "direct"),
            ("HTTP_PROXY=a:1;ALL_PROXY=d:4", HTTP, "HTTP d:4"),
            ("all_proxy=a", HTTP, "HTTP a:1080"),
            ("all_proxy=http://a/", HTTP, "HTTP a:1080"),
            ("all_proxy=https://a", HTTP, "HTTPS a:443"),
            ("all_proxy=user:secret@[::1]:8", HTTP, "HTTP [::1]:8"),
            ("all_proxy=socks5://a", HTTPS, "SOCKS5 a:1080"),
            ("all_proxy=SOCKS5H://a:9", HTTPS, "SOCKS5h a:9"),
            ("all_proxy=socks4a://a:9", HTTPS, "SOCKS4a a:9"),
            ("all_proxy=a:1;NO_PROXY=files.example", HTTPS, "direct"),
            ("all_proxy=a:1;no_proxy=other;NO_PROXY=*", HTTPS, "HTTP a:1"),
            ("all_proxy=a:1;no_proxy=;NO_PROXY=*", HTTPS, "direct"),
            ("all_proxy=://;no_proxy=*", HTTPS, "direct"),
            ("http_proxy=://", HTTPS, "direct"),
        ] {
            let chosen = match choose(settings, url).unwrap() {
                Some(proxy) => format!("{} {}:{}", proxy.protocol(), proxy.host(), proxy.port()),
                None => "direct".to_owned(),
            };
            assert_eq!(chosen, expected, "{settings} for {url}");
        }
    }

    #[test]
    fn no_proxy_takes_domains_addresses_and_networks() {
        for (list, host, expected) in [
            ("*", "a.example", true),
            ("other,*", "a.example", false),
            ("*.example", "a.example", false),
            ("a.example", "a.example", true),
            (".a.example", "a.example", true),
            ("example", "b.a.example", true),
            ("other, .EXAMPLE.", "a.Example", true),
            ("a.example", "a.example.", true),
            ("a.example", "ba.example", false),
            ("a.example", "example", false),
            (",,.", "a.example", false),
            ("localhost", "127.0.0.1", false),
            ("127.0.0.1", "127.0.0.1", true),
            ("0.0.1", "127.0.0.1", false),
            ("10.16.0.0/12", "10.31.255.255", true),
            ("10.16.0.0/12", "10.32.0.0", false),
            ("10.0.0.1/32", "10.0.0.1", true),
            ("10.0.0.1/33", "10.0.0.1", false),
            ("10.0.0.1/x", "10.0.0.1", false),
            ("0:0::1", "[::1]", true),
            ("fd00::/8", "[fd12::1]", true),
            ("fd00::/8", "[fe80::1]", false),
            ("::/1", "10.0.0.1", false),
        ] {
            assert_eq!(is_exempt(host, list), expected, "{host} in {list}");
        }
    }

    #[test]
    fn a_password_is_decoded() {
        let proxy = choose("all_proxy=user:se%2Fcret@a", "http://files.example").unwrap().unwrap();
        assert_eq!(proxy.username(), Some("user"));
        assert_eq!(proxy.password(), Some("se/cret"));
    }

    #[test]
    fn a_malformed_proxy_is_named_and_not_quoted() {
        for settings in [
            "all_proxy=ftp://user:secret@a",
            "all_proxy=http://user:secret@",
            "all_proxy=user:secret@a:port",
            "all_proxy=user:secret@a:65536",
            "all_proxy=user:123/secret@a",
            "all_proxy=user:se cret@a",
            "all_proxy=user:secret",
            "all_proxy=://a",
        ] {
            let message = choose(settings, "https://files.example").expect_err(settings).to_string();
            assert!(message.starts_with("all_proxy is not the address of a proxy"), "{message}");
            assert!(!message.contains("cret"), "{message}");
        }
    }
}
