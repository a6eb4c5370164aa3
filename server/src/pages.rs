//! The files of `web/assets/`. A release build embeds them, and a debug build reads them at each request.

use crate::{error::Error, rules};
use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use rust_embed::Embed;
use std::{
    borrow::Cow,
    hash::{DefaultHasher, Hash, Hasher},
};

#[derive(Embed)]
#[folder = "../web/assets"]
struct Assets;

const HTML: &str = "text/html";
const INDEX: &str = "index.html";
const TITLE: &str = "<title>Chimera</title>";

/// A mistyped route under these must not be answered with a page.
const NOT_PAGES: [&str; 6] = ["v1", "play", "assets", "previews", "keeper", "house"];

pub fn router() -> Router {
    Router::new().route("/assets/{*name}", get(asset)).fallback(page)
}

async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Result<Response, Error> {
    if let Some(page) = name.strip_prefix("rules/").and_then(|name| name.strip_suffix(".html")) {
        let html = rules::html(page).ok_or_else(no_file)?;
        return Ok(respond(HTML, html.into_bytes().into(), &headers));
    }
    let file = Assets::get(&name).ok_or_else(no_file)?;
    Ok(respond(file.metadata.mimetype(), file.data, &headers))
}

async fn page(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, Error> {
    let section = uri.path().split('/').nth(1).unwrap_or_default();
    if NOT_PAGES.contains(&section) || !matches!(method, Method::GET | Method::HEAD) {
        return Err(Error::not_found("There is no such route. The API is described at /docs."));
    }
    index(None, &headers)
}

/// The page that every path gets. `head` is HTML to take the place of its title.
pub fn index(head: Option<&str>, request: &HeaderMap) -> Result<Response, Error> {
    let plain = read(INDEX).ok_or_else(no_file)?;
    let page = String::from_utf8_lossy(&plain).replacen(TITLE, head.unwrap_or(TITLE), 1);
    Ok(respond(HTML, page.into_bytes().into(), request))
}

fn no_file() -> Error {
    Error::not_found("There is no such file.")
}

fn respond(media_type: &str, contents: Cow<'static, [u8]>, request: &HeaderMap) -> Response {
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    let tag = format!("W/\"{:x}\"", hasher.finish());
    let unchanged = request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == *tag);

    // Names carry no version, so a browser must ask again to notice an upgrade.
    let caching = [(header::CACHE_CONTROL, "no-cache"), (header::ETAG, &*tag)];
    if unchanged {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    (caching, [(header::CONTENT_TYPE, format!("{media_type}{charset}"))], contents).into_response()
}

pub fn read(name: &str) -> Option<Cow<'static, [u8]>> {
    Assets::get(name).map(|file| file.data)
}

#[cfg(test)]
mod tests {
    use super::*;
    use axum::{body::Body, http::Request};
    use tower::ServiceExt;

    async fn answer(request: axum::http::request::Builder) -> Response {
        router().oneshot(request.body(Body::empty()).unwrap()).await.unwrap()
    }

    #[tokio::test]
    async fn page_paths_get_the_index() {
        for path in ["/", "/cards/12", "/playground"] {
            let response = answer(Request::get(path)).await;
            assert_eq!(response.status(), StatusCode::OK, "{path}");
            assert_eq!(response.headers()[header::CONTENT_TYPE], "text/html; charset=utf-8");
        }
    }

    #[tokio::test]
    async fn unknown_routes_and_files_are_not_pages() {
        for path in ["/v1/nothing", "/play", "/assets/none.js", "/assets/..%2FREADME.md"] {
            assert_eq!(answer(Request::get(path)).await.status(), StatusCode::NOT_FOUND, "{path}");
        }
        assert_eq!(answer(Request::post("/cards")).await.status(), StatusCode::NOT_FOUND);
    }

    #[tokio::test]
    async fn an_unchanged_file_is_not_sent_again() {
        let first = answer(Request::get("/assets/wallet.js")).await;
        let tag = &first.headers()[header::ETAG];
        let again = |path| answer(Request::get(path).header(header::IF_NONE_MATCH, tag));
        assert_eq!(again("/assets/wallet.js").await.status(), StatusCode::NOT_MODIFIED);
        assert_eq!(again("/assets/play.js").await.status(), StatusCode::OK);
    }
}
