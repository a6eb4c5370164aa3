//! Substrate's usual RPC methods. `sc-service` assembles them only for a node with a peer-to-peer
//! network, which would make this one slower to build and to start.

use crate::{
    executor::NativeExecutor,
    runtime::{OpaqueBlock, RuntimeApi},
};
use futures::{Stream, StreamExt};
use jsonrpsee::{RpcModule, core::RegisterMethodError};
use sc_rpc::{
    author::{Author, AuthorApiServer},
    chain::ChainApiServer,
    state::{ChildStateApiServer, StateApiServer},
    system::{Health, NodeRole, Request, SyncState, System, SystemApiServer, SystemInfo},
};
use sc_rpc_spec_v2::{
    archive::{Archive, ArchiveApiServer},
    chain_head::{ChainHead, ChainHeadApiServer, ChainHeadConfig},
    chain_spec::{ChainSpec, ChainSpecApiServer},
    transaction::{
        Transaction, TransactionApiServer, TransactionBroadcast, TransactionBroadcastApiServer,
    },
};
use sc_service::{Configuration, KeystoreContainer, SpawnTaskHandle, TFullBackend, TFullClient};
use sc_transaction_pool::TransactionPoolHandle;
use std::sync::Arc;

type Client = TFullClient<OpaqueBlock, RuntimeApi, NativeExecutor>;

const BROADCASTS_PER_CONNECTION: usize = 16;

pub fn standard_methods(
    config: &Configuration,
    client: &Arc<Client>,
    backend: &Arc<TFullBackend<OpaqueBlock>>,
    pool: &Arc<TransactionPoolHandle<OpaqueBlock, Client>>,
    keys: &KeystoreContainer,
    tasks: SpawnTaskHandle,
) -> Result<RpcModule<()>, RegisterMethodError> {
    let (ask_network, requests) = sc_utils::mpsc::tracing_unbounded("system-rpc", 10_000);
    let chain = client.clone();
    tasks.spawn(
        "no-peers",
        None,
        answer_for_network(requests, move || chain.chain_info().best_number),
    );

    let (spec, genesis) = (&config.chain_spec, client.chain_info().genesis_hash);
    let info = SystemInfo {
        chain_name: spec.name().into(),
        impl_name: config.impl_name.clone(),
        impl_version: config.impl_version.clone(),
        properties: spec.properties(),
        chain_type: spec.chain_type(),
    };
    let spawner: sc_rpc::SubscriptionTaskExecutor = Arc::new(tasks);
    let (client, pool, tasks) = (|| client.clone(), || pool.clone(), || spawner.clone());
    let (state, child_state) = sc_rpc::state::new_full(client(), tasks(), None);
    let chain_head = ChainHead::new(client(), backend.clone(), tasks(), ChainHeadConfig::default());
    let broadcast = TransactionBroadcast::new(client(), pool(), tasks(), BROADCASTS_PER_CONNECTION);

    let mut methods = RpcModule::new(());
    methods.merge(System::new(info, ask_network).into_rpc())?;
    methods.merge(sc_rpc::chain::new_full(client(), tasks()).into_rpc())?;
    methods.merge(state.into_rpc())?;
    methods.merge(child_state.into_rpc())?;
    methods.merge(Author::new(client(), pool(), keys.keystore(), tasks()).into_rpc())?;
    methods.merge(ChainSpec::new(spec.name().into(), genesis, spec.properties()).into_rpc())?;
    methods.merge(chain_head.into_rpc())?;
    methods.merge(Transaction::new(client(), pool(), tasks(), None).into_rpc())?;
    methods.merge(broadcast.into_rpc())?;
    if config.state_pruning.as_ref().is_some_and(|pruning| pruning.is_archive()) {
        methods.merge(Archive::new(client(), backend.clone(), genesis, tasks()).into_rpc())?;
    }
    Ok(methods)
}

/// Answers the `system_*` methods that a network would, since wallets and explorers call them.
async fn answer_for_network(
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
