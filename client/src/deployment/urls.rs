//! Which of a game's nodes and relays anyone may be told of. Providers put keys in their URLs.

use crate::{Hash, beacon::evmnet_relays};
use reqwest::Url;
use serde::{Deserialize, Serialize};
use std::net::IpAddr;

/// The public nodes of Polkadot Hub's testnet, in the order in which they are tried.
pub const PASEO_NODES: [&str; 2] =
    ["wss://asset-hub-paseo-rpc.n.dwellir.com", "wss://sys.turboflakes.io/asset-hub-paseo"];
/// The testnet's first block. A node that is advertised for Paseo has been seen to serve another chain.
pub const PASEO_GENESIS: Hash = Hash(chimera_play::guest::PASEO_GENESIS);

/// Earlier releases listed this public relay among evmnet's, so their files name it.
const FORMER_DEFAULT_RELAY: &str =
    "https://drand.cloudflare.com/04f1e9062b8a81f848fded9c12306733282b2727ecced50032187751166ec8c3";

/// A chain's nodes and a beacon's relays, each in the order in which they are tried.
#[derive(Clone, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(default)]
pub struct Urls {
    /// WebSocket URLs.
    pub nodes: Vec<String>,
    /// HTTP URLs.
    pub relays: Vec<String>,
}

impl Urls {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.relays.is_empty()
    }

    /// Takes each list that is empty from `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        let either = |own: Vec<String>, other| if own.is_empty() { other } else { own };
        Self {
            nodes: either(self.nodes, fallback.nodes),
            relays: either(self.relays, fallback.relays),
        }
    }

    /// Empties each list that `other` has too, so that [`Urls::or`] can restore the list.
    pub(super) fn differing_from(self, other: &Self) -> Self {
        let differing = |own: Vec<String>, other| if &own == other { Vec::new() } else { own };
        Self {
            nodes: differing(self.nodes, &other.nodes),
            relays: differing(self.relays, &other.relays),
        }
    }

    /// Keeps the URLs that can't hold a provider's key: drand's relays, a known network's nodes, and on
    /// any other chain loopback addresses with no path, query or password.
    pub(super) fn safe_to_publish(mut self, genesis: Hash) -> Self {
        let (known_nodes, drands) = (known_nodes(genesis), evmnet_relays());
        let is_local = |url: &str| known_nodes.is_empty() && is_bare_loopback(url);
        self.nodes.retain(|url| known_nodes.contains(url) || is_local(url));
        self.relays
            .retain(|url| drands.contains(url) || url == FORMER_DEFAULT_RELAY || is_local(url));
        self.or(Self { nodes: known_nodes, relays: Vec::new() })
    }
}

fn known_nodes(genesis: Hash) -> Vec<String> {
    if genesis == PASEO_GENESIS { PASEO_NODES.map(String::from).into() } else { Vec::new() }
}

fn is_bare_loopback(text: &str) -> bool {
    Url::parse(text).is_ok_and(|url| {
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        // The text itself is compared, since parsing drops a path such as `/key/..`.
        text.trim().trim_end_matches('/') == url.origin().ascii_serialization()
            && (host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()))
    })
}
