//! A store, the API over it, and a script that feeds it.

use crate::script::Script;
use axum::{
    Router,
    body::{Body, to_bytes},
    http::{Request, StatusCode},
    response::Response,
};
use chimera_client::Deployment;
use chimera_indexer::{Store, api};
use serde_json::{Value, json};
use sqlx::{Connection, Executor, PgConnection};
use tempfile::TempDir;
use tower::ServiceExt;

pub struct World {
    pub script: Script,
    pub store: Store,
    pub router: Router,
    pub location: String,
    _folder: TempDir,
}

pub fn deployment() -> Deployment {
    let hash = format!("0x{}", "11".repeat(32));
    let file = json!({
        "format": 1, "nodes": ["ws://127.0.0.1:1"], "genesis_hash": hash, "code_hash": hash,
        "contract": "22".repeat(20), "block": 1, "relays": [], "symbol": "DEV",
    });
    Deployment::parse(&file.to_string()).unwrap()
}

/// A deployed game on each database that is at hand. `name` is the test's own.
pub async fn worlds(name: &str) -> Vec<World> {
    let mut worlds = vec![World::new(None).await];
    if let Some(server) = std::env::var("CHIMERA_TEST_POSTGRES").ok().filter(|url| !url.is_empty())
    {
        let mut db = PgConnection::connect(&server).await.unwrap();
        db.execute(&*format!("DROP DATABASE IF EXISTS api_{name} WITH (FORCE)")).await.unwrap();
        db.execute(&*format!("CREATE DATABASE api_{name}")).await.unwrap();
        let mut url = reqwest::Url::parse(&server).unwrap();
        url.set_path(&format!("api_{name}"));
        worlds.push(World::new(Some(url.into())).await);
    }
    worlds
}

impl World {
    async fn new(postgres: Option<String>) -> Self {
        let folder = TempDir::new().unwrap();
        let location =
            postgres.unwrap_or_else(|| folder.path().join("index").display().to_string());
        let store = Store::open(&location, &deployment()).await.unwrap();
        let router = api::router(store.clone(), deployment());
        Self { script: Script::deployed(), store, router, location, _folder: folder }
    }

    /// Indexes what the script has written, as one block.
    pub async fn seal(&mut self) {
        self.store.apply(&[self.script.seal()]).await.unwrap();
    }

    pub async fn send(&self, request: Request<Body>) -> Response {
        self.router.clone().oneshot(request).await.unwrap()
    }

    pub async fn fetch(&self, url: &str) -> Response {
        self.send(Request::get(url).body(Body::empty()).unwrap()).await
    }

    pub async fn text(&self, url: &str) -> String {
        let response = self.fetch(url).await;
        let (status, text) = (response.status(), text_of(response).await);
        assert_eq!(status, StatusCode::OK, "{url} on {}: {text}", self.location);
        text
    }

    pub async fn get(&self, url: &str) -> Value {
        serde_json::from_str(&self.text(url).await).unwrap()
    }

    /// Every item of a list, following `next`. `url` must have a query.
    pub async fn all(&self, url: &str) -> Vec<Value> {
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.get(&format!("{url}{cursor}")).await;
            items.extend_from_slice(page["items"].as_array().unwrap());
            let Some(next) = page["next"].as_str() else { return items };
            cursor = format!("&cursor={next}");
        }
    }

    pub async fn ids(&self, url: &str) -> Vec<u64> {
        ids(&self.all(url).await)
    }
}

pub fn ids(items: &[Value]) -> Vec<u64> {
    items.iter().map(|item| item["id"].as_u64().unwrap()).collect()
}

pub async fn text_of(response: Response) -> String {
    String::from_utf8(to_bytes(response.into_body(), usize::MAX).await.unwrap().into()).unwrap()
}

/// The status, the code and any parameter: `400 bad_parameter limit`.
pub async fn refusal(response: Response) -> String {
    let status = response.status().as_u16();
    assert!(response.headers().contains_key("x-indexed-block"));
    let body: Value = serde_json::from_str(&text_of(response).await).unwrap();
    let field = |name: &str| body["error"][name].as_str().unwrap_or_default();
    assert!(field("message").contains(field("parameter")), "{body}");
    format!("{status} {} {}", field("code"), field("parameter")).trim().to_owned()
}

/// Asserts that `found` has each of `expected`'s fields.
#[track_caller]
pub fn assert_has(found: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(name), Some(value), "`{name}` of {found}");
    }
}
