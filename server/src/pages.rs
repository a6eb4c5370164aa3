//! The files of `site/dist/`. A release build embeds them, and a debug build reads them at each request.

use crate::{error::Error, rules};
use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use rust_embed::Embed;
use serde::Serialize;
use sha2::{Digest, Sha256};
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Embed)]
#[folder = "../site/dist"]
struct Built;

const INDEX: &str = "index.html";
const TITLE: &str = "<title>Chimera</title>";
const ANSWERS: &str = r#"<script type="application/json" id="answers">"#;

/// The first parts of the paths in site/src/app/routes.tsx.
const SECTIONS: &str = "accounts cards catalogue challenges decks duels forge guest history \
    ladder leaderboard market matches mint practice requests rules sell stats tournaments";
/// A mistyped route under these must not be answered with a page.
const NOT_PAGES: [&str; 6] = ["v1", "play", "assets", "previews", "keeper", "house"];

pub fn router() -> Router {
    Router::new().route("/assets/{*name}", get(asset)).fallback(page)
}

/// Allows only the site's own files, WebAssembly, and the one script that is written in the page.
pub fn content_security_policy() -> HeaderValue {
    let page = plain_index().unwrap_or_default();
    let inline = page.split_once("<script>").and_then(|(_, rest)| rest.split_once("</script>"));
    let hash = BASE64_STANDARD.encode(Sha256::digest(inline.unwrap_or_default().0));
    let policy = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' 'sha256-{hash}'; style-src 'self'; \
         img-src 'self' data: blob:; connect-src 'self'; form-action 'self'; base-uri 'none'; \
         frame-ancestors 'none'"
    );
    policy.try_into().expect("the policy is ASCII")
}

async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Result<Response, Error> {
    if let Some(page) = name.strip_prefix("rules/").and_then(|name| name.strip_suffix(".html")) {
        return Ok(revalidated(rules::html(page).ok_or_else(no_file)?, &headers));
    }
    let file = Built::get(&name).filter(|_| name != INDEX).ok_or_else(no_file)?;
    let media_type = file.metadata.mimetype();
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    // A file's name has the hash of its contents.
    let caching = [(header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
    Ok((caching, [(header::CONTENT_TYPE, format!("{media_type}{charset}"))], file.data)
        .into_response())
}

/// A person who mistypes an address gets the page, which says so. A program gets a 404 either way.
async fn page(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, Error> {
    let section = uri.path().split('/').nth(1).unwrap_or_default();
    let is_file = uri.path().contains('.');
    if is_file || NOT_PAGES.contains(&section) || !matches!(method, Method::GET | Method::HEAD) {
        return Err(Error::not_found("There is no such route. The API is described at /docs."));
    }
    if section.is_empty() || SECTIONS.split_whitespace().any(|known| known == section) {
        return index(None, &headers);
    }
    Ok((StatusCode::NOT_FOUND, index(None, &HeaderMap::new())?).into_response())
}

/// The page that every path gets. `head` is HTML to take the place of its title.
pub fn index(head: Option<&str>, request: &HeaderMap) -> Result<Response, Error> {
    Ok(revalidated(plain_index()?.replacen(TITLE, head.unwrap_or(TITLE), 1), request))
}

/// The page, with `answers` in it as JSON.
pub fn index_enclosing(answers: &impl Serialize, request: &HeaderMap) -> Result<Response, Error> {
    let json = serde_json::to_string(answers).expect("answers have only strings for keys");
    // A `<` could end the script. JSON has one only inside a string, where it can be escaped.
    let enclosure = ANSWERS.to_owned() + &json.replace('<', "\\u003c");
    Ok(revalidated(plain_index()?.replacen(ANSWERS, &enclosure, 1), request))
}

fn plain_index() -> Result<String, Error> {
    Ok(String::from_utf8_lossy(&Built::get(INDEX).ok_or_else(no_file)?.data).into_owned())
}

fn no_file() -> Error {
    Error::not_found("There is no such file.")
}

/// A page's address carries no version, so a browser must ask again to notice an upgrade.
fn revalidated(html: String, request: &HeaderMap) -> Response {
    let mut hasher = DefaultHasher::new();
    html.hash(&mut hasher);
    let tag = format!("W/\"{:x}\"", hasher.finish());
    let caching = [(header::CACHE_CONTROL, "no-cache"), (header::ETAG, &*tag)];
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == *tag) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(header::CONTENT_TYPE, "text/html; charset=utf-8")], html).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;
    use axum::{
        body::{Body, to_bytes},
        http::Request,
    };
    use tower::ServiceExt;

    async fn answer(request: axum::http::request::Builder) -> Response {
        router().oneshot(request.body(Body::empty()).unwrap()).await.unwrap()
    }

    async fn status_and_type(path: &str) -> (u16, String) {
        let response = answer(Request::get(path)).await;
        (
            response.status().as_u16(),
            response.headers()[header::CONTENT_TYPE].to_str().unwrap().into(),
        )
    }

    #[tokio::test]
    async fn only_the_sites_own_paths_succeed_with_the_page() {
        for (path, status) in [("/", 200), ("/cards/12", 200), ("/playground", 404)] {
            assert_eq!(
                status_and_type(path).await,
                (status, "text/html; charset=utf-8".into()),
                "{path}"
            );
        }
    }

    #[tokio::test]
    async fn unknown_routes_and_files_are_not_pages() {
        for path in [
            "/v1/nothing",
            "/play",
            "/assets/none.js",
            "/assets/..%2FREADME.md",
            "/abi.json",
            "/favicon.ico",
            "/cards/12.json",
        ] {
            assert_eq!(status_and_type(path).await, (404, "application/json".into()), "{path}");
        }
        assert_eq!(answer(Request::post("/cards")).await.status(), StatusCode::NOT_FOUND);
    }

    #[tokio::test]
    async fn an_unchanged_page_is_not_sent_again_and_its_files_are_kept_for_good() {
        let first = answer(Request::get("/")).await;
        let tag = &first.headers()[header::ETAG];
        let again = |path| answer(Request::get(path).header(header::IF_NONE_MATCH, tag));
        assert_eq!(again("/").await.status(), StatusCode::NOT_MODIFIED);
        assert_eq!(again("/assets/rules/natomon.html").await.status(), StatusCode::OK);

        let page = plain_index().unwrap();
        let names: Vec<_> =
            page.split('"').filter(|it| it.starts_with("/assets/") && it.contains('.')).collect();
        assert!(names.len() >= 3, "{names:?}");
        for name in names {
            let file = answer(Request::get(name)).await;
            assert!(file.headers()[header::CACHE_CONTROL].to_str().unwrap().contains("immutable"));
        }
    }

    #[tokio::test]
    async fn an_enclosed_answer_cannot_end_its_script() {
        let text = "</script><!-- <b>";
        let page = index_enclosing(&text, &HeaderMap::new()).unwrap().into_body();
        let page = String::from_utf8(to_bytes(page, usize::MAX).await.unwrap().into()).unwrap();
        let json = page.split_once(ANSWERS).unwrap().1.split_once('<').unwrap().0;
        assert_eq!(serde_json::from_str::<String>(json).unwrap(), text);
    }
}
