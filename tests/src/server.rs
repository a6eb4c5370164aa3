//! An HTTP server on loopback, for relays true and false.

use anyhow::Result;
use axum::{Router, serve::ListenerExt};
use tokio::{net::TcpListener, task::JoinHandle};

/// Serves a router on a free port until it is dropped.
#[derive(Debug)]
pub struct Server {
    /// Such as `http://127.0.0.1:40000`.
    pub url: String,
    task: JoinHandle<std::io::Result<()>>,
}

impl Server {
    /// Starts serving.
    pub async fn start(router: Router) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}", listener.local_addr()?);
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        Ok(Self { url, task: tokio::spawn(axum::serve(listener, router).into_future()) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}
