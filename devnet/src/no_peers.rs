//! The node runs no peer-to-peer network, which would only make it slower to build and to start.

use crate::runtime::OpaqueBlock;
use futures::{Stream, StreamExt};
use sc_rpc::system::{Health, NodeRole, Request, SyncState};

/// Answers the `system_*` methods that a network would, since wallets and explorers call them.
pub async fn answer(
    mut requests: impl Stream<Item = Request<OpaqueBlock>> + Unpin,
    best_block: impl Fn() -> u32,
) {
    let starting_block = best_block();
    while let Some(request) = requests.next().await {
        match request {
            Request::Health(reply) => {
                _ = reply.send(Health { peers: 0, is_syncing: false, should_have_peers: false });
            }
            Request::SyncState(reply) => {
                let current_block = best_block();
                let highest_block = current_block;
                _ = reply.send(SyncState { starting_block, current_block, highest_block });
            }
            Request::NodeRoles(reply) => _ = reply.send(vec![NodeRole::Authority]),
            Request::Peers(reply) => _ = reply.send(Vec::new()),
            Request::LocalListenAddresses(reply) | Request::NetworkReservedPeers(reply) => {
                _ = reply.send(Vec::new());
            }
            // A dropped request gives its caller an error.
            _ => {}
        }
    }
}
