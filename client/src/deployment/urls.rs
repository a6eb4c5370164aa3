//! Which of a game's nodes and relays anyone may be told of. Providers put keys in their URLs.

use crate::{Hash, beacon::evmnet_relays};
use reqwest::Url;
use serde::{Deserialize, Serialize};
use std::net::IpAddr;

/// A public node of Polkadot Hub's testnet.
pub const PASEO_NODE: &str = "wss://asset-hub-paseo-rpc.n.dwellir.com";

/// The public nodes of that testnet, in the order in which they are tried.
pub const PASEO_NODES: [&str; 2] = [PASEO_NODE, "wss://sys.turboflakes.io/asset-hub-paseo"];
/// Its first block. A node that is advertised for it has been seen to serve another chain.
pub const PASEO_GENESIS: Hash = Hash([
    0xd6, 0xee, 0xc2, 0x61, 0x35, 0x30, 0x5a, 0x8a, 0xd2, 0x57, 0xa2, 0x0d, 0x00, 0x33, 0x57, 0x28,
    0x4c, 0x8a, 0xa0, 0x3d, 0x0b, 0xdb, 0x2b, 0x35, 0x7a, 0xb0, 0xa2, 0x23, 0x71, 0xe1, 0x1e, 0xf2,
]);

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
    /// Whether there is neither a node nor a relay.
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

    /// Empties each list that `other` has too, so that [`Urls::or`] puts it back.
    pub(super) fn unlike(self, other: &Self) -> Self {
        let differing = |own: Vec<String>, other| if &own == other { Vec::new() } else { own };
        Self {
            nodes: differing(self.nodes, &other.nodes),
            relays: differing(self.relays, &other.relays),
        }
    }

    /// What can be published though nobody has called it public: drand's relays, a known network's
    /// nodes, and on any other chain loopback addresses that have no room for a key.
    pub(super) fn harmless(mut self, genesis: Hash) -> Self {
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
