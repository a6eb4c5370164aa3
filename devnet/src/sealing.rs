//! Decides when blocks are made, and the `dev_*` methods through which tests steer that.

use crate::clock::Clock;
use futures::{
    SinkExt, Stream, StreamExt,
    channel::{mpsc, oneshot},
};
use jsonrpsee::{RpcModule, core::RegisterMethodError, types::ErrorObjectOwned};
use sc_consensus_manual_seal::EngineCommand;
use sp_core::H256;
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

pub type Commands = mpsc::Sender<EngineCommand<H256>>;

pub struct Sealing {
    pub clock: Clock,
    /// While set, only `engine_createBlock` makes blocks.
    paused: AtomicBool,
}

impl Sealing {
    pub fn new(clock: Clock) -> Arc<Self> {
        Arc::new(Self { clock, paused: AtomicBool::new(false) })
    }

    /// Seals and finalizes a block for each new transaction, and an empty one when idle.
    pub async fn run(
        self: Arc<Self>,
        mut commands: Commands,
        mut arrivals: impl Stream + Unpin,
        idle: Option<Duration>,
    ) {
        loop {
            let wait = tokio::time::timeout(idle.unwrap_or(Duration::MAX), arrivals.next());
            let create_empty = match wait.await {
                Ok(None) => return,
                arrival => arrival.is_err(),
            };
            if self.paused.load(Ordering::Relaxed) {
                continue;
            }
            let (sender, sealed) = oneshot::channel();
            let sender = Some(sender);
            let seal = EngineCommand::SealNewBlock {
                create_empty,
                finalize: true,
                parent_hash: None,
                sender,
            };
            if commands.send(seal).await.is_err() {
                return;
            }
            // An error only means that an earlier block took the transaction.
            let _ = sealed.await;
        }
    }

    /// `dev_advanceClock(seconds)` and `dev_pauseSealing(paused)`.
    pub fn rpc(self: Arc<Self>) -> Result<RpcModule<Self>, RegisterMethodError> {
        let mut module = RpcModule::from_arc(self);
        module.register_method("dev_advanceClock", |params, sealing, _| {
            sealing.clock.advance(params.one()?);
            Ok::<_, ErrorObjectOwned>(())
        })?;
        module.register_method("dev_pauseSealing", |params, sealing, _| {
            sealing.paused.store(params.one()?, Ordering::Relaxed);
            Ok::<_, ErrorObjectOwned>(())
        })?;
        Ok(module)
    }
}
