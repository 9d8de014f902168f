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

use super::failure::refuse;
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
}

impl Guard {
    pub fn new(host: &str, port: u16, is_loopback: bool) -> Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| Error::io(format!("cannot make a token: {error}")))?;
        let token = (!is_loopback).then(|| format!("{:032x}", u128::from_ne_bytes(random)));
        Ok(Self { host: host.to_owned(), cookie: format!("miti-{port}"), token })
    }

    fn is_own_name(&self, name: &str) -> bool {
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            // Only a name can be pointed here by someone else.
            Ok(address) => address.is_loopback() || self.token.is_some(),
            Err(_) => name.eq_ignore_ascii_case("localhost") || name.eq_ignore_ascii_case(&self.host),
        }
    }

    fn check_sender(&self, headers: &HeaderMap) -> Result<()> {
        let host = text(headers, header::HOST).unwrap_or_default();
        if !host.parse().is_ok_and(|host: Authority| self.is_own_name(host.host())) || host.contains('@') {
            return Err(Problem::ForeignRequest { header: "Host" }.into());
        }
        let is_own = |origin: &HeaderValue| {
            origin.as_bytes().eq_ignore_ascii_case(format!("http://{host}").as_bytes())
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
            return Ok(Some(format!("{}={token}; Path=/; HttpOnly; SameSite=Lax", self.cookie)));
        }
        let headers = request.headers();
        let bearer = text(headers, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        if bearer.is_some_and(is_right) || has(text(headers, header::COOKIE), ';', &self.cookie) {
            Ok(None)
        } else {
            Err(Problem::MissingToken.into())
        }
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

pub(super) async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let admitted = guard.check_sender(request.headers()).and_then(|()| guard.check_token(&request));
    let (cookie, mut response) = match admitted {
        Ok(cookie) => (cookie, next.run(request).await),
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
        let guard = Guard::new("games.example", 80, false).unwrap();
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
        let bearer = format!("Bearer {token}");
        assert_eq!(code("/", &[host, ("cookie", &sent_back)]), Ok(None));
        assert_eq!(code("/", &[("host", "games.example"), ("authorization", &bearer)]), Ok(None));
        for uri in ["/", "/?token=", &format!("/?token={}", &token[1..])] {
            assert_eq!(code(uri, &[host]), Err("missing-token"), "{uri}");
        }
        assert_eq!(
            code("/", &[("host", "other.example"), ("authorization", &bearer)]),
            Err("foreign-request")
        );
        assert_ne!(Guard::new("", 80, false).unwrap().token, guard.token);
    }
}
