//! Keeps other sites and other people out.
//!
//! A foreign page can make a browser send requests here, under its own `Origin`, or under its own
//! `Host` by pointing its name at this address. Beyond loopback, anyone can, so a token is needed.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use subtle::ConstantTimeEq;

use super::failure::{refuse, refuse_in_words};
use super::origin::Origin;
use crate::error::{Error, Problem, Result};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) struct Guard {
    /// As the user gave it, which may be a name.
    host: String,
    /// Browsers share cookies between ports, so each server needs a name of its own.
    cookie: String,
    /// `None` on loopback.
    pub token: Option<String>,
    /// Where a proxy serves the page, which is then this server's own address too.
    pub origin: Option<Origin>,
}

impl Guard {
    pub fn new(host: &str, port: u16, is_loopback: bool, origin: Option<Origin>) -> Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| Error::io(format!("cannot make a token: {error}")))?;
        let token = (!is_loopback).then(|| format!("{:032x}", u128::from_ne_bytes(random)));
        Ok(Self { host: host.to_owned(), cookie: format!("miti-{port}"), token, origin })
    }

    fn is_own_name(&self, name: &str) -> bool {
        self.is_proxys_name(name)
            || match name.trim_matches(['[', ']']).parse::<IpAddr>() {
                // Only a name can be pointed here by someone else.
                Ok(address) => address.is_loopback() || self.token.is_some(),
                Err(_) => name.eq_ignore_ascii_case("localhost") || name.eq_ignore_ascii_case(&self.host),
            }
    }

    fn is_proxys_name(&self, name: &str) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.host().eq_ignore_ascii_case(name))
    }

    /// Without a `Path`, the cookie holds for the page's own folder, and not for a proxy's other sites.
    fn cookie_for(&self, token: &str, headers: &HeaderMap) -> String {
        let host = text(headers, header::HOST).and_then(|host| host.parse::<Authority>().ok());
        let came_by_proxy = host.is_some_and(|host| self.is_proxys_name(host.host()))
            || headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        let is_secure = came_by_proxy && self.origin.as_ref().is_some_and(Origin::is_secure);
        format!("{}={token}; HttpOnly; SameSite=Lax{}", self.cookie, if is_secure { "; Secure" } else { "" })
    }

    fn check_sender(&self, headers: &HeaderMap) -> Result<()> {
        let host = text(headers, header::HOST).unwrap_or_default();
        if !host.parse().is_ok_and(|host: Authority| self.is_own_name(host.host())) || host.contains('@') {
            return Err(Problem::ForeignRequest { header: "Host" }.into());
        }
        let direct = format!("http://{host}");
        let is_own = |given: &HeaderValue| {
            let mut own = self.origin.iter().map(Origin::header).chain([direct.as_str()]);
            own.any(|origin| given.as_bytes().eq_ignore_ascii_case(origin.as_bytes()))
        };
        if !headers.get_all(header::ORIGIN).iter().all(is_own) {
            return Err(Problem::ForeignRequest { header: "Origin" }.into());
        }
        Ok(())
    }

    /// Returns the cookie to set, if the token came in the address: the page's own requests then carry it.
    fn check_token(&self, request: &Request) -> Result<Option<String>> {
        let Some(token) = &self.token else { return Ok(None) };
        let is_right = |given: &str| bool::from(given.as_bytes().ct_eq(token.as_bytes()));
        let has = |pairs: Option<&str>, separator: char, name: &str| {
            let mut pairs =
                pairs.unwrap_or_default().split(separator).filter_map(|pair| pair.trim().split_once('='));
            pairs.any(|(key, value)| key == name && is_right(value))
        };
        if has(request.uri().query(), '&', "token") {
            return Ok(Some(self.cookie_for(token, request.headers())));
        }
        let headers = request.headers();
        let credentials = text(headers, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        let is_bearer =
            |(scheme, given): (&str, &str)| scheme.eq_ignore_ascii_case("bearer") && is_right(given.trim());
        if credentials.is_some_and(is_bearer) || has(text(headers, header::COOKIE), ';', &self.cookie) {
            Ok(None)
        } else {
            Err(Problem::MissingToken.into())
        }
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

fn wants_a_page(headers: &HeaderMap) -> bool {
    text(headers, header::ACCEPT).is_some_and(|accepted| accepted.starts_with("text/html"))
}

pub(super) async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let admitted = guard.check_sender(request.headers()).and_then(|()| guard.check_token(&request));
    let (cookie, mut response) = match admitted {
        Ok(cookie) => (cookie, next.run(request).await),
        Err(error) if wants_a_page(request.headers()) => (None, refuse_in_words(error)),
        Err(error) => (None, refuse(error)),
    };
    let headers = response.headers_mut();
    headers.extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    headers.extend(cookie.and_then(|cookie| Some((header::SET_COOKIE, cookie.parse().ok()?))));
    response
}

#[cfg(test)]
mod tests {
    use axum::body::Body;

    use super::*;

    #[test]
    fn beyond_loopback_every_request_needs_the_token() {
        let guard = Guard::new("games.example", 80, false, None).unwrap();
        let token = guard.token.clone().unwrap();
        let code = |uri: &str, headers: &[(&str, &str)]| {
            let builder = headers
                .iter()
                .fold(Request::builder().uri(uri), |builder, (name, value)| builder.header(*name, *value));
            let request = builder.body(Body::empty()).unwrap();
            let admitted = guard.check_sender(request.headers()).and_then(|()| guard.check_token(&request));
            admitted.map_err(|error| error.code())
        };
        let host = ("host", "192.0.2.7:80");
        let cookie = code(&format!("/?lang=zh&token={token}"), &[host]).unwrap().unwrap();
        let sent_back = format!("other=1; {}", cookie.split(';').next().unwrap());
        let bearer = format!("bEARER  {token}");
        assert_eq!(code("/", &[host, ("cookie", &sent_back)]), Ok(None));
        assert_eq!(code("/", &[("host", "games.example"), ("authorization", &bearer)]), Ok(None));
        for uri in ["/", "/?token=", &format!("/?token={}", &token[1..])] {
            assert_eq!(code(uri, &[host]), Err("missing-token"), "{uri}");
        }
        assert_eq!(
            code("/", &[("host", "other.example"), ("authorization", &bearer)]),
            Err("foreign-request")
        );
        assert_ne!(Guard::new("", 80, false, None).unwrap().token, guard.token);
    }
}
