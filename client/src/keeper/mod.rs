//! The keeper: it settles requests and matches, closes overdue duels and matches, and asks for tournament draws.
//!
//! A keeper has no privileges and saves no state, so any number may run, and each may stop at any
//! moment. It logs through `tracing`.

mod chores;
mod contests;
mod health;
mod profit;
mod settler;
mod watchlist;

use crate::{
    Api, Error, Game, Head, Result, Signer, beacon::Relays, chain::NewBlocks, messages, now,
};
use chimera_rules::protocol::{Beacon, Status, Time};
use health::{Health, Job};
use settler::Settler;
use std::{collections::BTreeSet, sync::Arc, time::Duration};
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};
use tokio_util::sync::CancellationToken;
use watchlist::Watchlist;

/// A slower job is reported, but not restarted, since a new try would queue behind its transaction.
const JOB_PATIENCE: Duration = Duration::from_secs(90);
const AFTER_FAILURE: Duration = Duration::from_secs(2);
const BETWEEN_CHORES: Duration = Duration::from_secs(2);
/// A balance can change without a game event, so it can't be cached, and is polled less often.
const BETWEEN_LOOKS_AT_FUNDS: Duration = Duration::from_secs(6);

#[derive(Debug)]
pub struct Keeper {
    game: Game,
    signer: Signer,
    relays: Relays,
    api: Option<Api>,
    health: Arc<Health>,
}

/// The game at the best block.
#[derive(Clone)]
struct Snapshot {
    head: Head,
    time: Time,
    status: Status,
    beacon: Beacon,
    first_seen: Instant,
}

impl Snapshot {
    /// The later of this machine's clock and the chain's, which a development node can put ahead.
    fn clock(&self) -> Time {
        now().max(self.time + self.first_seen.elapsed().as_secs())
    }
}

type Snapshots = watch::Receiver<Option<Snapshot>>;

impl Keeper {
    /// A keeper that pays its transactions' fees, and earns the settlement fees, as `signer`.
    pub fn new(game: Game, signer: Signer, relays: Relays) -> Self {
        Self {
            game: game.sharing_reads(),
            signer,
            relays,
            api: None,
            health: Arc::new(Health::new()),
        }
    }

    /// With an API, the keeper asks the index which contests are unfinished, in place of reading all
    /// old ones, and asks the relay for matches' transcripts.
    pub fn with_api(self, api: Option<Api>) -> Self {
        Self { api, ..self }
    }

    /// Serves Prometheus metrics at `/metrics`, and what is wrong at `/health`.
    pub fn metrics_router(&self) -> axum::Router {
        self.health.clone().router()
    }

    /// Runs until `shutdown`. Fails only if the signer can't be used on this chain.
    pub async fn run(self, shutdown: CancellationToken) -> Result<()> {
        self.game.chain().check_signer(&self.signer)?;
        let (latest, snapshots) = watch::channel(None);
        // The jobs run concurrently, so that none waits for another's transactions.
        let jobs = async {
            tokio::join!(
                self.keep_settling(latest),
                self.keep_closing(snapshots.clone()),
                self.keep_settling_matches(),
                self.keep_drawing(snapshots.clone()),
                self.keep_funded(snapshots.clone()),
            )
        };
        shutdown.run_until_cancelled(Box::pin(jobs)).await;
        Ok(())
    }

    async fn keep_settling(&self, latest: watch::Sender<Option<Snapshot>>) {
        let (mut settler, mut new_blocks) = (Settler::new(self), NewBlocks::new(self.game.chain()));
        loop {
            let last = latest.borrow().clone();
            let Some(snapshot) = self.attempt(Job::Follow, self.read_snapshot(last)).await else {
                sleep(AFTER_FAILURE).await;
                continue;
            };
            self.attempt(Job::Blocks, self.game.chain().check_moving()).await;
            let pause = self.attempt(Job::Settle, settler.send_due(&snapshot)).await;
            latest.send_replace(Some(snapshot));
            tokio::select! {
                // Outcomes come first, or busy blocks could keep them waiting.
                biased;
                () = settler.next_outcome() => {}
                () = new_blocks.wait(pause.unwrap_or(AFTER_FAILURE)) => {}
            }
        }
    }

    async fn keep_closing(&self, mut snapshots: Snapshots) {
        let mut watchlist = Watchlist::default();
        while next_snapshot(&mut snapshots).await.is_some() {
            while self.attempt(Job::Close, self.close_overdue(&mut watchlist)).await == Some(true) {
            }
            sleep(BETWEEN_CHORES).await;
        }
    }

    /// Fights end off the chain, so this waits for no block.
    async fn keep_settling_matches(&self) {
        let mut done = BTreeSet::new();
        loop {
            self.attempt(Job::Relay, self.settle_matches(&mut done)).await;
            sleep(BETWEEN_CHORES).await;
        }
    }

    async fn keep_drawing(&self, mut snapshots: Snapshots) {
        while let Some(snapshot) = next_snapshot(&mut snapshots).await {
            self.attempt(Job::Draw, self.request_draw(&snapshot)).await;
            sleep(BETWEEN_CHORES).await;
        }
    }

    async fn keep_funded(&self, mut snapshots: Snapshots) {
        while next_snapshot(&mut snapshots).await.is_some() {
            self.attempt(Job::Withdraw, self.withdraw()).await;
            self.attempt(Job::Funds, self.check_funds()).await;
            sleep(BETWEEN_LOOKS_AT_FUNDS).await;
        }
    }

    /// Runs a job so that its failure stops no other.
    async fn attempt<T>(&self, job: Job, work: impl Future<Output = Result<T>>) -> Option<T> {
        let mut work = Box::pin(work);
        let result = match timeout(JOB_PATIENCE, &mut work).await {
            Ok(result) => result,
            Err(_) => {
                self.health.record(job, Some(&Error::Stalled));
                work.await
            }
        };
        self.health.record(job, result.as_ref().err());
        result.ok()
    }

    async fn read_snapshot(&self, last: Option<Snapshot>) -> Result<Snapshot> {
        let tips = self.game.chain().tips().await?;
        self.health.block.set(tips.finalized.number.into());
        let head = tips.best;
        if let Some(last) = last.filter(|last| last.head == head) {
            return Ok(last);
        }
        let (time, status, beacon) = tokio::try_join!(
            self.game.chain().time_at(head.hash),
            self.game.read_at(head.hash, messages::status()),
            self.game.read_at(head.hash, messages::beacon()),
        )?;
        self.health.waiting.set(status.requests.saturating_sub(status.settled).into());
        Ok(Snapshot { head, time, status, beacon, first_seen: Instant::now() })
    }
}

/// No snapshot comes while the node is down, so the other jobs pause and only one reports the outage.
async fn next_snapshot(snapshots: &mut Snapshots) -> Option<Snapshot> {
    snapshots.changed().await.ok()?;
    snapshots.borrow_and_update().clone()
}
