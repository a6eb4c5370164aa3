//! Loopback sockets that fail on purpose: before the node, before PostgreSQL, and in a node's place.

use anyhow::Result;
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    sync::watch,
    task::JoinSet,
};
use tokio_tungstenite::{accept_async, connect_async_with_config, tungstenite::Message};

/// What to do with one JSON-RPC request.
pub enum Action {
    Forward,
    /// Drops the socket, with no closing handshake.
    Cut,
    /// Answers with this error in the node's place.
    Refuse(i32, &'static str),
    /// Changes the `result` of the node's answer.
    Rewrite(fn(&mut Value)),
}

type Rule = Box<dyn FnMut(&str, &Value) -> Action + Send>;

/// A WebSocket proxy that asks a rule about each request's method and parameters.
pub struct Proxy {
    pub url: String,
    rule: Arc<Mutex<Rule>>,
    _task: JoinSet<()>,
}

impl Proxy {
    pub async fn start(node: String) -> Result<Self> {
        let rule = Arc::new(Mutex::<Rule>::new(Box::new(|_, _| Action::Forward)));
        let shared = rule.clone();
        let (port, _task) =
            listen(move |socket| relay(socket, node.clone(), shared.clone())).await?;
        Ok(Self { url: format!("ws://127.0.0.1:{port}"), rule, _task })
    }

    pub fn set(&self, rule: impl FnMut(&str, &Value) -> Action + Send + 'static) {
        *self.rule.lock().unwrap() = Box::new(rule);
    }

    /// Takes `action` on the requests that `matches`, forwards the rest, and counts the matches.
    pub fn on(
        &self,
        mut matches: impl FnMut(&str, &Value) -> bool + Send + 'static,
        action: fn() -> Action,
    ) -> watch::Receiver<u32> {
        let (count, counted) = watch::channel(0);
        self.set(move |method, params| {
            if !matches(method, params) {
                return Action::Forward;
            }
            count.send_modify(|count| *count += 1);
            action()
        });
        counted
    }
}

async fn relay(socket: TcpStream, node: String, rule: Arc<Mutex<Rule>>) -> Result<()> {
    let mut client = accept_async(socket).await?;
    let (mut node, _) = connect_async_with_config(node, None, true).await?;
    let mut rewrites = HashMap::new();
    loop {
        tokio::select! {
            request = client.next() => {
                let Some(request) = request.transpose()? else { return Ok(()) };
                let Message::Text(text) = &request else { continue };
                let call: Value = serde_json::from_str(text)?;
                let method = call["method"].as_str().unwrap_or_default();
                let action = rule.lock().unwrap()(method, &call["params"]);
                match action {
                    Action::Forward => {}
                    Action::Cut => return Ok(()),
                    Action::Rewrite(change) => drop(rewrites.insert(call["id"].clone(), change)),
                    Action::Refuse(code, message) => {
                        let error = json!({ "code": code, "message": message });
                        let answer = json!({ "jsonrpc": "2.0", "id": call["id"], "error": error });
                        client.send(answer.to_string().into()).await?;
                        continue;
                    }
                }
                node.send(request).await?;
            }
            answer = node.next() => {
                let Some(answer) = answer.transpose()? else { return Ok(()) };
                let Message::Text(text) = answer else { continue };
                let mut answer: Value = serde_json::from_str(&text)?;
                if let Some(change) = rewrites.remove(&answer["id"]) {
                    change(&mut answer["result"]);
                }
                client.send(answer.to_string().into()).await?;
            }
        }
    }
}

/// A TCP proxy that drops every connection while it is off.
pub struct Switch {
    /// The database's URL, by way of the switch.
    pub url: String,
    on: watch::Sender<bool>,
    _task: JoinSet<()>,
}

impl Switch {
    pub async fn before(database: &str) -> Result<Self> {
        let mut url = reqwest::Url::parse(database)?;
        let server = url.socket_addrs(|| Some(5432))?;
        let (on, state) = watch::channel(true);
        let (port, _task) = listen(move |mut client| {
            let (server, mut state) = (server.clone(), state.clone());
            async move {
                let mut server = TcpStream::connect(&server[..]).await?;
                server.set_nodelay(true)?;
                tokio::select! {
                    biased;
                    _ = state.wait_for(|on| !on) => {}
                    _ = tokio::io::copy_bidirectional(&mut client, &mut server) => {}
                }
                Ok(())
            }
        })
        .await?;
        url.set_host(Some("127.0.0.1"))?;
        url.set_port(Some(port)).expect("it has a host");
        Ok(Self { url: url.into(), on, _task })
    }

    pub fn turn(&self, on: bool) {
        self.on.send_replace(on);
    }
}

/// A port that refuses connections, and that no other test can take meanwhile.
pub struct DeadNode {
    pub url: String,
    _socket: TcpSocket,
}

impl DeadNode {
    pub fn new() -> Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.bind("127.0.0.1:0".parse()?)?;
        Ok(Self { url: format!("ws://{}", socket.local_addr()?), _socket: socket })
    }
}

/// Serves a free port until the returned set is dropped.
async fn listen<F>(serve: impl Fn(TcpStream) -> F + Send + 'static) -> Result<(u16, JoinSet<()>)>
where
    F: Future<Output = Result<()>> + Send + 'static,
{
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let (port, mut task) = (listener.local_addr()?.port(), JoinSet::new());
    task.spawn(async move {
        let mut connections = JoinSet::new();
        while let Ok((socket, _)) = listener.accept().await {
            let _ = socket.set_nodelay(true);
            connections.spawn(serve(socket));
        }
    });
    Ok((port, task))
}
