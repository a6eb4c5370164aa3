//! A WebSocket proxy in front of a test's node, which misbehaves on request.

use anyhow::Result;
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinHandle,
};
use tokio_tungstenite::{accept_async, connect_async, tungstenite::Message};

#[derive(Default)]
pub struct Faults {
    /// Tells the client that it has taken this many transactions, and loses them.
    pub swallow: u32,
    /// Answers that the pool is full for this many transactions.
    pub full: u32,
    /// Passes this many transactions on, and then hangs up before answering.
    pub cut: u32,
    /// Replaces text in the node's answers.
    pub rewrites: Vec<(String, &'static str)>,
    /// Every request that came.
    pub requests: Vec<Value>,
}

pub struct Proxy {
    pub url: String,
    pub faults: Arc<Mutex<Faults>>,
    task: JoinHandle<()>,
}

impl Proxy {
    pub async fn start(node: String, faults: Faults) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("ws://{}", listener.local_addr()?);
        let faults = Arc::new(Mutex::new(faults));
        let shared = faults.clone();
        let task = tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, node.clone(), shared.clone()));
            }
        });
        Ok(Self { url, faults, task })
    }

    /// Makes the development chain look like any other.
    pub async fn public(node: String) -> Result<Self> {
        let rewrites = vec![("chimera-devnet".into(), "asset-hub-paseo")];
        Self::start(node, Faults { rewrites, ..Faults::default() }).await
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn relay(client: TcpStream, node: String, faults: Arc<Mutex<Faults>>) -> Result<()> {
    client.set_nodelay(true)?;
    let mut client = accept_async(client).await?;
    let (mut node, _) = connect_async(node).await?;
    let mut cut_at = None;
    loop {
        tokio::select! {
            request = client.next() => {
                let Some(Message::Text(text)) = request.transpose()? else { return Ok(()) };
                let request: Value = serde_json::from_str(&text)?;
                let own_answer = {
                    let mut faults = faults.lock().unwrap();
                    faults.requests.push(request.clone());
                    if request["method"] != "author_submitExtrinsic" {
                        None
                    } else if spend(&mut faults.full) {
                        Some(("error", json!({ "code": 1016, "message": "Immediately Dropped" })))
                    } else if spend(&mut faults.swallow) {
                        Some(("result", json!(chimera_client::Hash::default())))
                    } else {
                        if spend(&mut faults.cut) {
                            cut_at = Some(request["id"].clone());
                        }
                        None
                    }
                };
                if let Some((field, value)) = own_answer {
                    let answer = json!({ "jsonrpc": "2.0", "id": request["id"], field: value });
                    client.send(answer.to_string().into()).await?;
                } else {
                    node.send(Message::Text(text)).await?;
                }
            }
            answer = node.next() => {
                let Some(answer) = answer.transpose()? else { return Ok(()) };
                let Message::Text(text) = answer else { continue };
                if cut_at.as_ref() == Some(&serde_json::from_str::<Value>(&text)?["id"]) {
                    return Ok(());
                }
                let rewrites = faults.lock().unwrap().rewrites.clone();
                let text = rewrites.iter().fold(text.to_string(), |text, (from, to)| text.replace(from, to));
                client.send(text.into()).await?;
            }
        }
    }
}

fn spend(count: &mut u32) -> bool {
    count.checked_sub(1).map(|left| *count = left).is_some()
}
