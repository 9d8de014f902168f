//! Listens, and serves until it is told to stop.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use serde_json::json;

use super::assets::ASSETS;
use super::dispatch::{Dispatcher, language_of};
use super::failure::refuse;
use super::guard::{Guard, admit};
use super::route::JSON;
use super::{openapi, routes};
use crate::api::Database;
use crate::error::{Error, Problem, Result};
use crate::watch::Cancel;

pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
    guard: Guard,
}

impl Server {
    /// Port 0 picks a free one.
    pub fn bind(host: &str, port: u16) -> Result<Self> {
        let host = host.trim_matches(['[', ']']);
        let listener = TcpListener::bind((host, port)).map_err(|error| {
            Error::invalid_request("port", format!("cannot listen on {host} port {port}: {error}"))
        })?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok(Self { guard: Guard::new(host, address.port(), address.ip().is_loopback())?, listener, address })
    }

    /// Where the page is. A server on every interface has an address on each, and the first is this machine's own.
    pub fn urls(&self) -> Vec<String> {
        let mut addresses = vec![self.address.ip()];
        if self.address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            let others =
                interfaces.iter().map(if_addrs::Interface::ip).filter(|ip| ip.is_ipv4() && !ip.is_loopback());
            addresses = [IpAddr::from(Ipv4Addr::LOCALHOST)].into_iter().chain(others).collect();
        }
        let query = self.guard.token.as_ref().map(|token| format!("?token={token}")).unwrap_or_default();
        addresses
            .into_iter()
            .map(|ip| format!("http://{}/{query}", SocketAddr::new(ip, self.address.port())))
            .collect()
    }

    pub fn run(self, database: Database, stop: &Cancel) -> Result<()> {
        /// Work that is under way is cancelled, and has this long to notice.
        const GRACE: Duration = Duration::from_secs(1);
        const STOP_CHECKED_EVERY: Duration = Duration::from_millis(50);
        let router = router(database).layer(middleware::from_fn_with_state(Arc::new(self.guard), admit));
        // The work is done on other threads, so one is enough for the networking.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            let serving = tokio::spawn(axum::serve(listener, router).into_future());
            while !stop.is_cancelled() && !serving.is_finished() {
                tokio::time::sleep(STOP_CHECKED_EVERY).await;
            }
            Ok(())
        });
        runtime.shutdown_timeout(GRACE);
        served
    }
}

fn router(database: Database) -> Router {
    let routes = routes::all();
    let description = openapi::describe(&routes).to_string();
    let catalogue = async |request: Request| {
        ([(CONTENT_TYPE, JSON)], json!(language_of(&request).catalogue()).to_string())
    };
    let mut router = Router::new()
        .route("/openapi.json", get(([(CONTENT_TYPE, JSON)], description)))
        .route("/api/catalogue", get(catalogue));
    for asset in ASSETS {
        router = router.route(&asset.path(), get(([(CONTENT_TYPE, asset.media_type())], asset.text)));
    }
    let dispatcher = Arc::new(Dispatcher::new(database));
    for route in routes {
        let dispatcher = dispatcher.clone();
        router = router
            .route(route.path, post(move |request| async move { dispatcher.answer(&route, request).await }));
    }
    router
        .fallback(async || refuse(Problem::UnknownRoute.into()))
        .method_not_allowed_fallback(async || refuse(Problem::WrongMethod.into()))
}
