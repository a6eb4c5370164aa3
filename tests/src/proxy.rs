//! A WebSocket proxy in front of a test's node, which misbehaves on request.

use anyhow::Result;
use chimera_client::Tips;
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinHandle,
    time::{Instant, sleep, sleep_until},
};
use tokio_tungstenite::{accept_async, connect_async_with_config, tungstenite::Message};

/// A fault that lasts.
#[derive(Clone, Copy, Debug)]
pub enum Outage {
    /// It answers as a node would that stopped syncing at these tips, and loses transactions.
    Frozen(Tips),
    /// It turns every call down for a rate limit.
    Throttled,
    /// It does not know this method.
    Blocking(&'static str),
    /// It keeps its sockets open, and says nothing.
    Silent,
}

/// What a [`Proxy`] does wrong.
#[derive(Default)]
pub struct Faults {
    /// Tells the client that it has taken this many transactions, and loses them.
    pub swallow: u32,
    /// Answers that the pool is full for this many transactions.
    pub full: u32,
    /// Calls this many transactions invalid.
    pub refuse: u32,
    /// Passes this many transactions on, and then hangs up before answering.
    pub cut: u32,
    /// Until it is taken away again.
    pub outage: Option<Outage>,
    /// Replaces text in the node's answers.
    pub rewrites: Vec<(String, &'static str)>,
    /// Replaces text in the client's requests.
    pub request_rewrite: Option<(String, String)>,
    /// Holds back the handshake and each answer, as a distant node would.
    pub round_trip: Duration,
    /// Every request that came.
    pub requests: Vec<Value>,
}

/// It serves until it is dropped.
pub struct Proxy {
    /// Its WebSocket URL.
    pub url: String,
    /// They may be changed while it runs.
    pub faults: Arc<Mutex<Faults>>,
    task: JoinHandle<()>,
}

impl Proxy {
    /// Starts in front of the node with this URL.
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

    /// The requests that have come since this was last called.
    pub fn take_requests(&self) -> Vec<Value> {
        std::mem::take(&mut self.faults.lock().unwrap().requests)
    }

    /// Starts an outage.
    pub fn suffer(&self, outage: Outage) {
        self.faults.lock().unwrap().outage = Some(outage);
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
    let round_trip = faults.lock().unwrap().round_trip;
    // One for TCP's handshake, and one for WebSocket's.
    sleep(2 * round_trip).await;
    let mut client = accept_async(client).await?;
    let (mut node, _) = connect_async_with_config(node, None, true).await?;
    let (mut cut_at, mut held) = (None, VecDeque::<(Instant, String)>::new());
    loop {
        let release = held.front().map(|(release, _)| *release);
        tokio::select! {
            () = sleep_until(release.unwrap_or_else(Instant::now)), if release.is_some() => {
                client.send(held.pop_front().expect("one is held").1.into()).await?;
            }
            request = client.next() => {
                let Some(Message::Text(text)) = request.transpose()? else { return Ok(()) };
                let rewrite = faults.lock().unwrap().request_rewrite.clone();
                let text = rewrite.map_or(text.to_string(), |(from, to)| text.replace(&from, &to));
                let mut request: Value = serde_json::from_str(&text)?;
                let own_answer = {
                    let mut faults = faults.lock().unwrap();
                    faults.requests.push(request.clone());
                    if let Some(outage) = faults.outage {
                        match outage {
                            Outage::Frozen(tips) => freeze(&mut request, tips).map(|it| ("result", it)),
                            Outage::Throttled => Some(("error", json!({ "code": -32999, "message": "RPC rate limit exceeded" }))),
                            Outage::Blocking(method) => (request["method"] == method).then(|| ("error", json!({ "code": -32601, "message": "Method not found" }))),
                            Outage::Silent => continue,
                        }
                    } else if request["method"] != "author_submitExtrinsic" {
                        None
                    } else if spend(&mut faults.full) {
                        Some(("error", json!({ "code": 1016, "message": "Immediately Dropped" })))
                    } else if spend(&mut faults.refuse) {
                        Some(("error", json!({ "code": 1010, "message": "Invalid Transaction" })))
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
                    node.send(request.to_string().into()).await?;
                }
            }
            answer = node.next() => {
                let Some(answer) = answer.transpose()? else { return Ok(()) };
                let Message::Text(text) = answer else { continue };
                let id = serde_json::from_str::<Value>(&text)?["id"].take();
                if cut_at.as_ref() == Some(&id) {
                    return Ok(());
                }
                // A throttling node still tells of new blocks, which are the messages with no id.
                if id.is_null() && matches!(faults.lock().unwrap().outage, Some(Outage::Frozen(_) | Outage::Silent)) {
                    continue;
                }
                let rewrites = faults.lock().unwrap().rewrites.clone();
                let text = rewrites.iter().fold(text.to_string(), |text, (from, to)| text.replace(from, to));
                held.push_back((Instant::now() + round_trip, text));
            }
        }
    }
}

/// A frozen node's own answer. Any other request is changed to name the block that it stopped at.
fn freeze(request: &mut Value, Tips { finalized, best }: Tips) -> Option<Value> {
    let place = match request["method"].as_str()? {
        "author_submitExtrinsic" => return Some(json!(chimera_client::Hash::default())),
        "chain_getFinalizedHead" => return Some(json!(finalized.hash)),
        "chain_getBlockHash" if request["params"][0].is_null() => return Some(json!(best.hash)),
        "state_getStorage" => 1,
        "state_call" => 2,
        _ => return None,
    };
    if request["params"][place].is_null() {
        request["params"][place] = json!(best.hash);
    }
    None
}

fn spend(count: &mut u32) -> bool {
    count.checked_sub(1).map(|left| *count = left).is_some()
}
