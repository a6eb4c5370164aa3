//! Joins Substrate's client, pool, RPC server and manual seal into a node.

use crate::{
    Options,
    clock::Clock,
    executor::NativeExecutor,
    runtime::{OpaqueBlock, RuntimeApi},
    sealing::{Sealing, parent_first},
};
use futures::{StreamExt, channel::mpsc};
use sc_consensus_manual_seal::{
    ManualSealParams,
    rpc::{ManualSeal, ManualSealApiServer},
};
use sc_network::{NetworkWorker, NotificationMetrics, config::FullNetworkConfiguration};
use sc_service::{
    BuildNetworkParams, Configuration, Error, SpawnTasksParams, TaskManager, TransactionPool,
};
use std::{sync::Arc, time::Duration};
use substrate_frame_rpc_system::{System, SystemApiServer};

#[expect(clippy::result_large_err, reason = "sc-service fixes the error type of the RPC builder")]
pub fn start(config: Configuration, options: &Options) -> Result<TaskManager, Box<Error>> {
    let (client, backend, keystore, mut tasks) = sc_service::new_full_parts::<
        OpaqueBlock,
        RuntimeApi,
        _,
    >(&config, None, NativeExecutor, vec![])?;
    let client = Arc::new(client);
    let essential = tasks.spawn_essential_handle();
    let pool = Arc::new(
        sc_transaction_pool::Builder::new(essential.clone(), client.clone(), true.into())
            .with_options(config.transaction_pool.clone())
            .build(),
    );

    let (network, system_rpc_tx, tx_handler_controller, sync_service) =
        sc_service::build_network(BuildNetworkParams {
            config: &config,
            net_config: FullNetworkConfiguration::<_, _, NetworkWorker<_, _>>::new(
                &config.network,
                None,
            ),
            client: client.clone(),
            transaction_pool: pool.clone(),
            spawn_handle: tasks.spawn_handle(),
            spawn_essential_handle: essential.clone(),
            import_queue: sc_consensus_manual_seal::import_queue(
                Box::new(client.clone()),
                &essential,
                None,
            ),
            block_announce_validator_builder: None,
            warp_sync_config: None,
            block_relay: None,
            metrics: NotificationMetrics::new(None),
        })?;

    let sealing = Sealing::new(Clock::new(options.frozen_at));
    let (commands, commands_stream) = mpsc::channel(64);
    let mut rpc = System::new(client.clone(), pool.clone()).into_rpc().remove_context();
    sealing
        .clone()
        .rpc()
        .and_then(|dev| rpc.merge(dev))
        .and_then(|()| rpc.merge(ManualSeal::new(commands.clone()).into_rpc()))
        .map_err(|error| Error::Application(error.into()))?;

    let server = sc_service::spawn_tasks(SpawnTasksParams {
        config,
        client: client.clone(),
        backend: backend.clone(),
        task_manager: &mut tasks,
        keystore: keystore.keystore(),
        transaction_pool: pool.clone(),
        rpc_builder: Box::new(move |_| Ok(rpc.clone())),
        network,
        system_rpc_tx,
        tx_handler_controller,
        sync_service,
        telemetry: None,
        tracing_execute_block: None,
    })?;

    let idle = (options.block_time > 0).then(|| Duration::from_millis(options.block_time));
    essential.spawn(
        "sealing",
        None,
        sealing.clone().run(commands, pool.import_notification_stream(), idle),
    );
    let env = sc_basic_authorship::ProposerFactory::new(
        tasks.spawn_handle(),
        client.clone(),
        pool.clone(),
        None,
        None,
    );
    let authoring = sc_consensus_manual_seal::run_manual_seal(ManualSealParams {
        block_import: client.clone(),
        env,
        client,
        pool,
        commands_stream: commands_stream.flat_map(parent_first),
        select_chain: sc_consensus::LongestChain::new(backend),
        consensus_data_provider: None,
        create_inherent_data_providers: move |_, ()| {
            std::future::ready(Ok(sp_timestamp::InherentDataProvider::new(sealing.clock.now())))
        },
    });
    essential.spawn_blocking("authoring", None, authoring);

    // A multiaddress: /ip4/127.0.0.1/tcp/PORT.
    for address in server.listen_addresses() {
        if let Some(port) = address.to_string().split('/').nth(4).and_then(|port| port.parse().ok())
        {
            crate::nagle::disable(port);
            println!("rpc ws://127.0.0.1:{port}");
        }
    }
    Ok(tasks)
}
