//! Chooses the proxy for a URL by curl's variables, so that miti works where curl does.
//!
//! ureq's own choice is the first proxy variable that is set, whatever the URL's scheme.

use hyper_util::client::proxy::matcher::Matcher;
use ureq::Proxy;
use ureq::http::Uri;

// In each list the first variable that is set wins. `HTTP_PROXY` is left out, as curl leaves it out,
// because a CGI program gets it from a request's `Proxy` header.
const FOR_HTTP: &[&str] = &["http_proxy", "all_proxy", "ALL_PROXY"];
const FOR_HTTPS: &[&str] = &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];
const EXEMPTIONS: &[&str] = &["no_proxy", "NO_PROXY"];

/// Gives the value of an environment variable.
pub(super) type Variables = fn(&str) -> Option<String>;

/// `None` to connect directly. An error names the variable and not its value, which may hold a password.
pub(super) fn proxy_for(target: &Uri, variables: Variables) -> Result<Option<Proxy>, String> {
    let first_set = |names: &[&'static str]| {
        names.iter().find_map(|&name| Some((name, variables(name).filter(|value| !value.is_empty())?)))
    };
    let names = if target.scheme_str() == Some("https") { FOR_HTTPS } else { FOR_HTTP };
    let Some((name, address)) = first_set(names) else { return Ok(None) };
    let proxy = Proxy::new(&address).map_err(|_| {
        format!("{name} is not the address of a proxy, such as http://USER:PASSWORD@HOST:PORT")
    })?;
    let (_, exemptions) = first_set(EXEMPTIONS).unwrap_or_default();
    let matcher = Matcher::builder().all(format!("{}:{}", proxy.host(), proxy.port())).no(exemptions).build();
    Ok(matcher.intercept(target).map(|_| proxy))
}
