//! Decides when blocks are made and finalized, and the `dev_*` methods that steer that.

use crate::{
    clock::Clock,
    runtime::{AutoMap, Crowd, ItemDeposit},
};
use futures::{
    SinkExt, Stream, StreamExt,
    channel::{mpsc, oneshot},
    stream,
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
use tokio::{
    sync::watch,
    time::{MissedTickBehavior, interval, sleep, timeout},
};

pub type Commands = mpsc::Sender<EngineCommand<H256>>;

/// Milliseconds between blocks, and from a block to its finality.
type Pace = (u64, u64);

/// A final block for each transaction, at once.
const INSTANT: Pace = (0, 0);

/// Finalizes a named parent before a final block is made on it. If Substrate's client did both at
/// once on a rival fork, it would take the parent for the best block, and could seal no more.
pub fn parent_first(command: EngineCommand<H256>) -> impl Stream<Item = EngineCommand<H256>> {
    let first = match command {
        EngineCommand::SealNewBlock { finalize: true, parent_hash: Some(hash), .. } => {
            Some(EngineCommand::FinalizeBlock { hash, sender: None, justification: None })
        }
        _ => None,
    };
    stream::iter(first.into_iter().chain([command]))
}

pub struct Sealing {
    pub clock: Clock,
    /// While set, only `engine_createBlock` makes blocks.
    paused: AtomicBool,
    pace: watch::Sender<Pace>,
}

impl Sealing {
    pub fn new(clock: Clock) -> Arc<Self> {
        Arc::new(Self { clock, paused: AtomicBool::new(false), pace: watch::Sender::new(INSTANT) })
    }

    /// Makes blocks at whichever pace was set last.
    pub async fn run(
        self: Arc<Self>,
        commands: Commands,
        mut arrivals: impl Stream + Unpin,
        idle: Option<Duration>,
    ) {
        let mut paces = self.pace.subscribe();
        loop {
            let pace = *paces.borrow_and_update();
            let sealing = async {
                match pace {
                    INSTANT => self.seal_instantly(&commands, &mut arrivals, idle).await,
                    _ => self.seal_by_the_clock(&commands, pace).await,
                }
            };
            tokio::select! {
                () = sealing => return,
                _ = paces.changed() => {}
            }
        }
    }

    /// Seals and finalizes a block for each new transaction, and an empty one when idle.
    async fn seal_instantly(
        &self,
        commands: &Commands,
        arrivals: &mut (impl Stream + Unpin),
        idle: Option<Duration>,
    ) {
        loop {
            let is_idle = match timeout(idle.unwrap_or(Duration::MAX), arrivals.next()).await {
                Ok(None) => return,
                arrival => arrival.is_err(),
            };
            self.seal(commands.clone(), is_idle, true).await;
        }
    }

    async fn seal_by_the_clock(&self, commands: &Commands, (block_time, finality): Pace) {
        let mut slots = interval(Duration::from_millis(block_time.max(1)));
        slots.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            slots.tick().await;
            let Some(hash) = self.seal(commands.clone(), true, false).await else { continue };
            let mut commands = commands.clone();
            tokio::spawn(async move {
                sleep(Duration::from_millis(finality)).await;
                // It fails if a rival block was finalized meanwhile, and then has nothing to do.
                let finalize =
                    EngineCommand::FinalizeBlock { hash, sender: None, justification: None };
                let _ = commands.send(finalize).await;
            });
        }
    }

    /// It makes no block while paused, or if an earlier block took the transaction that it was for.
    async fn seal(
        &self,
        mut commands: Commands,
        create_empty: bool,
        finalize: bool,
    ) -> Option<H256> {
        if self.paused.load(Ordering::Relaxed) {
            return None;
        }
        let (sender, sealed) = oneshot::channel();
        let sender = Some(sender);
        let seal =
            EngineCommand::SealNewBlock { create_empty, finalize, parent_hash: None, sender };
        commands.send(seal).await.ok()?;
        Some(sealed.await.ok()?.ok()?.hash)
    }

    /// The `dev_*` methods, which `docs/developing.md` describes.
    pub fn rpc(self: Arc<Self>) -> Result<RpcModule<Self>, RegisterMethodError> {
        let mut module = RpcModule::from_arc(self);
        module.register_method("dev_advanceClock", |params, sealing, _| {
            sealing.clock.advance(params.one()?);
            Ok::<_, ErrorObjectOwned>(())
        })?;
        module.register_method("dev_clock", |_, sealing, _| {
            Ok::<_, ErrorObjectOwned>(sealing.clock.now().as_millis())
        })?;
        module.register_method("dev_pauseSealing", |params, sealing, _| {
            sealing.paused.store(params.one()?, Ordering::Relaxed);
            Ok::<_, ErrorObjectOwned>(())
        })?;
        module.register_method("dev_setPace", |params, sealing, _| {
            sealing.pace.send_replace(params.parse()?);
            Ok::<_, ErrorObjectOwned>(())
        })?;
        module.register_method("dev_pace", |_, sealing, _| {
            Ok::<_, ErrorObjectOwned>(*sealing.pace.borrow())
        })?;
        module.register_method("dev_setAutoMap", |params, _, _| {
            AutoMap::set(params.one()?);
            Ok::<_, ErrorObjectOwned>(())
        })?;
        module.register_method("dev_setItemDeposit", |params, _, _| {
            ItemDeposit::set(params.one()?);
            Ok::<_, ErrorObjectOwned>(())
        })?;
        module.register_method("dev_setBlockRoom", |params, _, _| {
            Crowd::leave(params.one()?);
            Ok::<_, ErrorObjectOwned>(())
        })?;
        Ok(module)
    }
}
