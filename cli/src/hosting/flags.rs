//! Where a service keeps its database, and where it listens.

use crate::{app::App, failure::failure};
use anyhow::Result;
use clap::Args;
use serde_json::json;
use std::net::{IpAddr, SocketAddr};
use tokio::net::TcpListener;

#[derive(Args)]
pub struct Database {
    /// An SQLite file or a postgres:// URL [default: index.sqlite in the folder]
    #[arg(long, env = "CHIMERA_DATABASE", hide_env_values = true, value_name = "FILE|URL")]
    database: Option<String>,
}

impl Database {
    pub fn location(&self, app: &App) -> Result<String> {
        self.database.clone().map_or_else(|| Ok(app.folder()?.database()), Ok)
    }
}

#[derive(Args)]
pub struct Interface {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1", value_name = "IP")]
    host: IpAddr,
}

impl Interface {
    pub async fn listen(&self, app: &App, port: u16) -> Result<TcpListener> {
        let listener = listen(SocketAddr::new(self.host, port), "--port").await?;
        let url = format!("http://{}", listener.local_addr()?);
        app.out.result(json!({ "url": url }), || format!("Listening at {url}"));
        Ok(listener)
    }
}

/// Binds an address, or names the flag that chooses another.
pub async fn listen(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|error| {
        failure!(
            "port_unavailable",
            "Can't listen on {address}: {error}. Choose another with {flag}."
        )
    })
}
