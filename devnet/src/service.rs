//! Joins Substrate's client, pool, RPC server and manual seal into a node.

use crate::{
    Options,
    clock::Clock,
    executor::NativeExecutor,
    rpc,
    runtime::{OpaqueBlock, RuntimeApi},
    sealing::{Sealing, parent_first},
};
use futures::{StreamExt, channel::mpsc};
use sc_consensus_manual_seal::{
    ManualSealParams,
    rpc::{ManualSeal, ManualSealApiServer},
};
use sc_service::{Configuration, Error, TaskManager, TransactionPool};
use std::{sync::Arc, time::Duration};
use substrate_frame_rpc_system::{System, SystemApiServer};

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
    let follow_blocks = sc_transaction_pool::notification_future(
        client.clone(),
        pool.clone(),
        config.transaction_pool.use_all_block_notifications(),
    );
    tasks.spawn_handle().spawn("pool", None, follow_blocks);

    let sealing = Sealing::new(Clock::new(options.frozen_at));
    let (commands, commands_stream) = mpsc::channel(64);
    let methods = || {
        let mut methods = rpc::standard_methods(
            &config,
            &client,
            &backend,
            &pool,
            &keystore,
            tasks.spawn_handle(),
        )?;
        methods.merge(System::new(client.clone(), pool.clone()).into_rpc())?;
        methods.merge(ManualSeal::new(commands.clone()).into_rpc())?;
        methods.merge(sealing.clone().rpc()?).map(|()| methods)
    };
    let methods = methods().map_err(|error| Error::Application(error.into()))?;
    let threads =
        sc_service::create_rpc_runtime(config.rpc.max_connections).map_err(Error::from)?;
    let server = sc_service::start_rpc_servers(
        &config.rpc,
        None,
        &config.tokio_handle,
        methods,
        threads,
        None,
    )?;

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

    for address in server.listen_addrs() {
        crate::nagle::disable(address.port());
        println!("rpc ws://{address}");
    }
    tasks.keep_alive(server);
    Ok(tasks)
}
