//! Listens, and serves until it is told to stop.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Router, middleware};
use serde_json::json;

use super::calls::{Calls, language_of};
use super::failure::refuse;
use super::guard::{Guard, admit};
use super::origin::Origin;
use super::{assets, listen, openapi};
use crate::api::operation::JSON;
use crate::api::{Database, Operation, Reach};
use crate::error::{Error, Problem, Result};
use crate::watch::Cancel;

pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
    guard: Guard,
}

impl Server {
    /// Port 0 picks a free one.
    pub fn bind(host: &str, port: u16, origin: Option<Origin>) -> Result<Self> {
        let host = host.trim_matches(['[', ']']);
        let listener = TcpListener::bind((host, port)).map_err(|error| {
            Error::invalid_request("port", format!("cannot listen on {host} port {port}: {error}"))
        })?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok(Self {
            guard: Guard::new(host, address.port(), address.ip().is_loopback(), origin)?,
            listener,
            address,
        })
    }

    /// Where the page is. A server on every interface has an address on each, and the first is this
    /// machine's own. A proxy's comes last.
    pub fn urls(&self) -> Vec<String> {
        let mut addresses = vec![self.address.ip()];
        if self.address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            let others =
                interfaces.iter().map(if_addrs::Interface::ip).filter(|ip| ip.is_ipv4() && !ip.is_loopback());
            addresses = [IpAddr::from(Ipv4Addr::LOCALHOST)].into_iter().chain(others).collect();
        }
        let query = self.guard.token.as_ref().map(|token| format!("?token={token}")).unwrap_or_default();
        let direct =
            addresses.into_iter().map(|ip| format!("http://{}/", SocketAddr::new(ip, self.address.port())));
        direct.chain(self.guard.origin.iter().map(Origin::to_string)).map(|url| url + &query).collect()
    }

    pub fn run(self, database: Database, stop: &Cancel) -> Result<()> {
        /// Work that is under way is cancelled, and has this long to notice.
        const GRACE: Duration = Duration::from_secs(1);
        const STOP_CHECKED_EVERY: Duration = Duration::from_millis(50);
        let router = router(database, self.guard.origin.as_ref())
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), admit));
        // The work is done on other threads, so one is enough for the networking.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let served = runtime.block_on(async {
            let serving =
                tokio::spawn(listen::serve(tokio::net::TcpListener::from_std(self.listener)?, router));
            while !stop.is_cancelled() && !serving.is_finished() {
                tokio::time::sleep(STOP_CHECKED_EVERY).await;
            }
            Ok(())
        });
        runtime.shutdown_timeout(GRACE);
        served
    }
}

fn router(database: Database, origin: Option<&Origin>) -> Router {
    let public = Operation::all().iter().filter(|operation| operation.reach == Reach::Public);
    let description = openapi::describe(public.clone(), origin).to_string();
    let catalogue = async |request: Request| {
        ([(CONTENT_TYPE, JSON)], json!(language_of(&request).catalogue()).to_string())
    };
    let mut router = assets::routes()
        .route("/openapi.json", get(([(CONTENT_TYPE, JSON)], description)))
        .route("/api/catalogue", get(catalogue));
    let calls = Arc::new(Calls::new(database));
    for operation in public {
        let calls = calls.clone();
        let answer = move |request| async move { calls.answer(operation, request).await };
        router = router.route(&format!("/api/{}", operation.name), post(answer));
    }
    let router = router
        .fallback(async || refuse(Problem::UnknownRoute.into()))
        .method_not_allowed_fallback(async || refuse(Problem::WrongMethod.into()));
    match origin.map(Origin::prefix) {
        None | Some("") => router,
        Some(prefix) => also_under(prefix, router),
    }
}

/// Some proxies take the sub-path off a request, and some leave it on.
fn also_under(prefix: &str, router: Router) -> Router {
    let folder = format!("{prefix}/");
    // The page's addresses are relative, so they hold only below the slash.
    let add_slash = move |request: Request| async move {
        let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
        Redirect::temporary(&format!("{}/{query}", request.uri().path()))
    };
    Router::new()
        .without_v07_checks()
        .route(prefix, get(add_slash))
        .nest_service(&folder, router.clone())
        .fallback_service(router)
}
