//! The keeper: it settles requests, closes overdue duels and asks for tournament draws.
//!
//! It holds no power and keeps no state, so any number may run, and each may stop at any moment.
//! It says what it does, and what is wrong, through `tracing`.

mod duels;
mod health;

use crate::{Error, Game, Head, Result, Signer, beacon::Relays, format_amount, messages, now};
use chimera_rules::{
    Set,
    protocol::{Amount, Purchase, Status, Time},
};
use duels::Watchlist;
use health::{Health, Job};
use std::time::Duration;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

/// A draw is worth asking for once its fee is at most a third of the pot.
const POT_TO_FEE: Amount = 3;
/// Relays publish a moment after a round's time. Only after this many seconds is that a fault.
const RELAY_GRACE: Time = 10;
/// A node may refuse to take back a transaction that it dropped, so a job stops waiting for it.
const JOB_TIMEOUT: Duration = Duration::from_secs(90);
const IDLE: Duration = Duration::from_secs(5);
const AWAITING_ROUND: Duration = Duration::from_millis(500);
const AFTER_FAILURE: Duration = Duration::from_secs(2);

/// Runs a keeper until `shutdown`. It fails only if `signer` can't be used on this chain.
pub async fn run(
    game: Game,
    signer: Signer,
    relays: Relays,
    shutdown: CancellationToken,
) -> Result<()> {
    Keeper::new(game, signer, relays).run(shutdown).await
}

/// A keeper whose metrics can be served.
#[derive(Debug)]
pub struct Keeper {
    game: Game,
    signer: Signer,
    relays: Relays,
    health: Health,
}

/// The game at a finalized block.
struct View {
    head: Head,
    time: Time,
    status: Status,
    first_seen: Instant,
}

impl View {
    /// The later of this machine's clock and the chain's, which a development node can put ahead.
    fn clock(&self) -> Time {
        now().max(self.time + self.first_seen.elapsed().as_secs())
    }
}

impl Keeper {
    /// A keeper that pays its transactions' fees, and earns the settlement fees, as `signer`.
    pub fn new(game: Game, signer: Signer, relays: Relays) -> Self {
        Self { game, signer, relays, health: Health::new() }
    }

    /// Serves Prometheus metrics at `/metrics`.
    pub fn metrics_router(&self) -> axum::Router {
        self.health.router()
    }

    /// As [`run`].
    pub async fn run(self, shutdown: CancellationToken) -> Result<()> {
        self.game.chain().check_signer(&self.signer)?;
        shutdown.run_until_cancelled(Box::pin(self.keep())).await;
        Ok(())
    }

    async fn keep(&self) {
        let (mut duels, mut last_view) = (Watchlist::default(), None);
        loop {
            last_view = self.attempt(Job::Follow, self.look(last_view)).await;
            let Some(view) = &last_view else {
                sleep(AFTER_FAILURE).await;
                continue;
            };
            let pauses = [
                self.attempt(Job::Settle, self.settle(view)).await,
                self.attempt(Job::Close, self.close_duels(view, &mut duels)).await,
                self.attempt(Job::Draw, self.request_draw(view)).await.map(|()| IDLE),
                self.attempt(Job::Withdraw, self.withdraw()).await.map(|()| IDLE),
            ];
            let pause =
                pauses.map(|pause| pause.unwrap_or(AFTER_FAILURE)).into_iter().fold(IDLE, Ord::min);
            // If the node is gone, the next look says so.
            if self.game.chain().finalized_after(view.head.number, pause).await.is_err() {
                sleep(pause.min(AFTER_FAILURE)).await;
            }
        }
    }

    /// Runs a job so that its failure stops no other.
    async fn attempt<T>(&self, job: Job, work: impl Future<Output = Result<T>>) -> Option<T> {
        let result = timeout(JOB_TIMEOUT, Box::pin(work)).await.unwrap_or(Err(Error::Stalled));
        self.health.record(job, result.as_ref().err());
        result.ok()
    }

    async fn look(&self, last: Option<View>) -> Result<View> {
        let head = self.game.chain().finalized_head().await?;
        if let Some(last) = last.filter(|last| last.head == head) {
            return Ok(last);
        }
        let time = self.game.chain().time_at(head.hash).await?;
        let status = self.game.read_at(head.hash, messages::status()).await?;
        self.health.block.set(head.number.into());
        self.health.waiting.set(status.requests.saturating_sub(status.settled).into());
        Ok(View { head, time, status, first_seen: Instant::now() })
    }

    /// Gives how long it can be left alone, if no block comes.
    async fn settle(&self, view: &View) -> Result<Duration> {
        let due = match view.status.settled < view.status.requests {
            true => self.game.due_at(view.status.settled + 1).await?,
            false => None,
        };
        let overdue = due.map_or(0, |due| view.clock().saturating_sub(due));
        self.health.overdue.set(overdue.try_into().unwrap_or(i64::MAX));
        let Some(due) = due else { return Ok(IDLE) };
        if let wait @ 1.. = due.saturating_sub(view.clock()) {
            return Ok(Duration::from_secs(wait - 1) + AWAITING_ROUND);
        }
        match self.game.settle_next(&self.signer, &self.relays).await {
            Ok(Some(receipt)) => {
                self.health.settled.inc_by(receipt.value.into());
                tracing::info!(requests = receipt.value, block = receipt.block.number, "settled");
                Ok(Duration::ZERO)
            }
            Ok(None) => Ok(IDLE),
            Err(Error::RoundNotReady(_)) if overdue < RELAY_GRACE => Ok(AWAITING_ROUND),
            Err(error) if error.is_lost_race() => {
                self.health.lost_races.inc();
                Ok(AWAITING_ROUND)
            }
            Err(error) => Err(error),
        }
    }

    async fn close_duels(&self, view: &View, duels: &mut Watchlist) -> Result<Duration> {
        if let Some(duel) = duels.next_overdue(&self.game, view).await? {
            if let Some(()) = self.unless_forestalled(messages::close_duel(duel)).await? {
                self.health.closed.inc();
                tracing::info!(duel, "closed an overdue duel");
            }
            return Ok(AWAITING_ROUND);
        }
        Ok(if duels.is_behind(view) { Duration::ZERO } else { IDLE })
    }

    async fn request_draw(&self, View { status, time, .. }: &View) -> Result<()> {
        let fee = self.game.settings().await?.fee(Purchase::Draw);
        let is_open = status.last_draw <= status.settled && *time >= status.next_draw_at;
        let is_worth_it =
            status.supply[Set::Gabimon as usize] >= 2 && status.pot >= fee * POT_TO_FEE;
        if is_open
            && is_worth_it
            && let Some(request) = self.unless_forestalled(messages::request_draw()).await?
        {
            self.health.draws.inc();
            tracing::info!(request, pot = format_amount(status.pot), "requested a tournament draw");
        }
        Ok(())
    }

    /// Fees are earned as credit but costs are paid from the balance, which would else run dry.
    async fn withdraw(&self) -> Result<()> {
        let balance = self.game.chain().balance(self.signer.account()).await?;
        let credit = self.game.read(messages::account(self.signer.address())).await?.credit;
        self.health.set_funds(balance, credit);
        if credit > (balance / 4).max(self.game.settings().await?.fees.base)
            && let Some(amount) = self.unless_forestalled(messages::withdraw()).await?
        {
            tracing::info!(amount = format_amount(amount), "withdrew earnings");
        }
        Ok(())
    }

    /// The view showed the message to be allowed, so a refusal means that someone was quicker.
    async fn unless_forestalled<R>(&self, message: crate::Message<R>) -> Result<Option<R>> {
        match self.game.send(&self.signer, message).await {
            Ok(receipt) => Ok(Some(receipt.value)),
            Err(Error::Refused(_)) => {
                self.health.lost_races.inc();
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
