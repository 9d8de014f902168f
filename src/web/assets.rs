//! The page's files, embedded in the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

#[derive(rust_embed::Embed)]
#[folder = "src/web/page"]
struct Page;

pub(super) fn routes() -> Router {
    let files = Page::iter().filter_map(|name| Some((Page::get(&name)?, name)));
    files.fold(Router::new(), |router, (file, name)| {
        let media_type = format!("{}; charset=utf-8", file.metadata.mimetype());
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router.route(&path, get(([(CONTENT_TYPE, media_type)], file.data)))
    })
}
