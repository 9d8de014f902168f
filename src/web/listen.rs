//! Accepts connections, and closes those that stall.

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;

use super::limits::{TIME_FOR_HEADERS, TIME_TO_RECEIVE};

pub(super) async fn serve(mut listener: TcpListener, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIME_FOR_HEADERS);
    loop {
        // Unlike the listener's own method, this one sits out a failure such as too many open files.
        let (stream, _) = Listener::accept(&mut listener).await;
        let _only_slower_without = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(TIME_TO_RECEIVE));
        tokio::spawn(
            http.serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(router.clone())),
        );
    }
}
