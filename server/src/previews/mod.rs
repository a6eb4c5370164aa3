//! What a shared link shows: Open Graph tags in the page of a card, a contest or a ladder's fight.

mod picture;
mod wording;

use crate::{error::Error, index, pages};
use axum::{
    Router,
    body::Bytes,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, Uri, header, uri::Authority},
    response::{IntoResponse, Response},
    routing::get,
};
use chimera_client::Token;
use chimera_rules::protocol::CardId;
use pulldown_cmark_escape::escape_html;
use std::{sync::Arc, time::Duration};
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};
use wording::Preview;

/// Drawing takes a whole core, so it is done for one picture at a time, and others wait this long.
const TURN_TIMEOUT: Duration = Duration::from_secs(3);
/// In a picture's name, a side whose deck is not known.
const UNKNOWN: &str = "unknown";

struct Previews {
    index: Router,
    token: Token,
    turn_to_draw: Arc<Semaphore>,
}

pub fn router(index: Router, token: Token) -> Router {
    Router::new()
        .route("/cards/{id}", get(page))
        .route("/duels/{id}", get(page))
        .route("/ladder/{id}", get(page))
        .route("/matches/{id}", get(page))
        .route("/previews/{name}", get(png))
        .with_state(Arc::new(Previews { index, token, turn_to_draw: Arc::new(Semaphore::new(1)) }))
}

impl Previews {
    /// Sites that show links remember a 404, so only what the index truly lacks may get one.
    async fn ask_index(&self, path: &str) -> Result<Bytes, Error> {
        index::ask(&self.index, &format!("/v1{path}")).await?.ok_or_else(missing)
    }

    async fn of_page(&self, path: &str) -> Option<Preview> {
        let (kind, id) = path.strip_prefix('/')?.split_once('/')?;
        id.parse::<u32>().ok()?;
        let route = if kind == "ladder" { "ladder/fights" } else { kind };
        let json = self.ask_index(&format!("/{route}/{id}")).await.ok()?;
        match kind {
            "cards" => wording::card(&json, &self.token),
            "ladder" => wording::ladder_fight(&json),
            _ => wording::contest(&json, &self.token),
        }
    }
}

/// Whatever goes wrong, the page itself is sent, and its script says what is the matter.
async fn page(
    State(previews): State<Arc<Previews>>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Error> {
    let preview = previews.of_page(uri.path()).await;
    let head = preview.map(|preview| head(&preview, &origin(&headers), uri.path()));
    pages::index(head.as_deref(), &headers)
}

/// The site as the visitor named it, since Open Graph takes only whole URLs.
fn origin(headers: &HeaderMap) -> String {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    let scheme = if is_secure { "https" } else { "http" };
    host.map(|host| format!("{scheme}://{host}")).unwrap_or_default()
}

fn head(Preview { title, description, cards }: &Preview, origin: &str, path: &str) -> String {
    let name = |card: &Option<CardId>| card.map_or(UNKNOWN.into(), |id| id.to_string());
    let picture = cards.iter().map(name).collect::<Vec<_>>().join("-");
    let properties = [
        ("site_name", "Chimera"),
        ("type", "website"),
        ("title", title),
        ("description", description),
        ("url", &format!("{origin}{path}")),
        ("image", &format!("{origin}/previews/{picture}.png")),
        ("image:width", &picture::WIDTH.to_string()),
        ("image:height", &picture::HEIGHT.to_string()),
    ];
    let mut head = format!("<title>{} · Chimera</title>", escaped(title));
    for (property, content) in properties {
        head +=
            &format!("\n    <meta property=\"og:{property}\" content=\"{}\" />", escaped(content));
    }
    head + "\n    <meta name=\"twitter:card\" content=\"summary_large_image\" />"
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    escape_html(&mut html, text).expect("a string takes any write");
    html
}

/// `12.png` is one card, and `12-7.png` two that face each other.
async fn png(
    State(previews): State<Arc<Previews>>,
    Path(name): Path<String>,
) -> Result<Response, Error> {
    let mut portraits = Vec::new();
    for card in name.strip_suffix(".png").ok_or_else(missing)?.splitn(2, '-') {
        portraits.push(match card.parse::<CardId>() {
            Ok(id) => Some(previews.ask_index(&format!("/cards/{id}/portrait.svg")).await?),
            Err(_) if card == UNKNOWN => None,
            Err(_) => return Err(missing()),
        });
    }
    let turn = timeout(TURN_TIMEOUT, previews.turn_to_draw.clone().acquire_owned()).await;
    let turn = turn.map_err(|_| Error::busy())?;
    let drawing = spawn_blocking(move || {
        let _turn = turn;
        picture::draw(&portraits)
    });
    let png = drawing.await.ok().flatten().ok_or_else(|| {
        Error::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "The picture could not be drawn.")
    })?;
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=86400")];
    Ok((headers, png).into_response())
}

fn missing() -> Error {
    Error::not_found("There is no such picture.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use axum::{body::Body, http::Request};
    use tower::ServiceExt;

    async fn status_of(path: &str, index: &Router) -> u16 {
        let token = Token { symbol: "DEV".into(), decimals: 18, ratio: 1 };
        let request = Request::get(path).body(Body::empty()).unwrap();
        router(index.clone(), token).oneshot(request).await.unwrap().status().as_u16()
    }

    #[tokio::test]
    async fn a_picture_is_missing_only_if_the_index_lacks_its_card() {
        let answering = |status: StatusCode| Router::new().fallback(async move || status);
        for (index, expected) in [
            (answering(StatusCode::NOT_FOUND), 404),
            (answering(StatusCode::SERVICE_UNAVAILABLE), 503),
            (answering(StatusCode::INTERNAL_SERVER_ERROR), 503),
            (Router::new().fallback(std::future::pending::<()>), 503),
            (Router::new().fallback(async || "not a drawing"), 500),
        ] {
            assert_eq!(status_of("/previews/unknown-1.png", &index).await, expected);
            assert_eq!(status_of("/cards/1", &index).await, 200, "the page needs no preview");
        }
    }

    #[test]
    fn text_stays_text_in_the_tags() {
        let text = r#""><script>alert(1)</script>"#.to_owned();
        let preview = Preview { title: text.clone(), description: text, cards: vec![Some(1)] };
        let head = head(&preview, "http://a\"b", "/cards/1");
        assert!(!head.contains("<script") && !head.contains("a\"b"), "{head}");
        assert!(head.contains("content=\"&quot;&gt;&lt;script&gt;"), "{head}");
    }
}
