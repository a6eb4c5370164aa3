//! Turns events into rows. The rows depend on the events alone, so all indexes of a chain agree.

mod accounts;
mod bulk;
mod cards;
mod contests;
mod entries;
mod game;
mod held;
mod ladders;
mod market;
mod queue;
mod records;
mod totals;

use super::{
    Position,
    column::{self, Scale},
    log::{self, LoggedEvent},
};
use crate::Error;
use chimera_client::BlockLog;
use chimera_play::Event;
use chimera_rules::{
    Condition,
    protocol::{Address, CardId, Time},
};
use entries::{Entries, EventRow};
use held::Held;
use market::Market;
use records::Records;
use sqlx::{
    Any, AnyConnection,
    any::{AnyArguments, AnyRow},
};
use std::collections::BTreeSet;
use totals::Totals;

type Query<'q> = sqlx::query::Query<'q, Any, AnyArguments<'q>>;

/// Logs and applies new blocks in the caller's transaction, and moves `position` past them.
pub(super) async fn blocks(
    db: &mut AnyConnection,
    position: &mut Position,
    blocks: &[BlockLog],
) -> Result<(), Error> {
    let mut batch = Batch::new(db);
    for block in blocks {
        batch.apply_block(block, position).await?;
    }
    batch.flush().await
}

/// Applies events that are in the log already, in the caller's transaction.
pub(super) async fn logged(db: &mut AnyConnection, events: &[LoggedEvent]) -> Result<(), Error> {
    let mut batch = Batch::new(db);
    for &LoggedEvent { id, block, time, ref event } in events {
        (batch.block, batch.time) = (block, time);
        batch.apply_event(id, event).await?;
    }
    batch.flush().await
}

struct Batch<'a> {
    db: &'a mut AnyConnection,
    block: u32,
    time: Time,
    /// The id of the event in hand, and the accounts and cards that the event concerns.
    event: u64,
    accounts: BTreeSet<Address>,
    cards: BTreeSet<CardId>,
    held: Held,
    entries: Entries<'a>,
    totals: Totals,
    market: Market,
    records: Records,
}

impl<'a> Batch<'a> {
    fn new(db: &'a mut AnyConnection) -> Self {
        let (accounts, cards, held, entries, totals, market, records) = Default::default();
        let (block, time, event) = (0, 0, 0);
        Self { db, block, time, event, accounts, cards, held, entries, totals, market, records }
    }

    /// Writes all that has been held back.
    async fn flush(&mut self) -> Result<(), Error> {
        self.write_held().await?;
        self.write_entries().await?;
        self.write_totals().await?;
        self.write_records().await?;
        self.write_market().await
    }

    async fn apply_block(&mut self, block: &'a BlockLog, at: &mut Position) -> Result<(), Error> {
        let (previous, time) = log::link(block)?;
        if previous != at.last_link || block.number <= at.block {
            let (block, indexed) = (block.number, at.last_link);
            return Err(Error::BrokenLink { block, previous, indexed });
        }
        (self.block, self.time) = (block.number, time);
        self.entries.blocks.push((block.number, block.hash, time));
        for &(extrinsic, ref event) in &block.events[1..] {
            let kind = log::kind(event).ok_or_else(|| self.misplaced())?;
            at.last_event += 1;
            self.apply_event(at.last_event, event).await?;
            let row = EventRow { id: at.last_event, block: block.number, extrinsic, kind, event };
            self.entries.events.push(row);
        }
        (at.block, at.last_link) = (block.number, block.number);
        Ok(())
    }

    async fn apply_event(&mut self, id: u64, event: &Event) -> Result<(), Error> {
        self.event = id;
        match *event {
            Event::Transfer { from, to, id } => self.transfer(from, to, id).await?,
            Event::Approval { owner, operator, id, approved } => {
                self.approve(owner, operator, id, approved).await?
            }
            // Queries read the configuration from the log.
            Event::Configured { .. } => {}
            Event::PredecessorNamed { ref predecessor } => {
                self.run(sql!("UPDATE game SET predecessor = $1", Scale(predecessor))).await?
            }
            Event::Copied { id, owner, card, condition } => {
                self.add_card(None, id, owner, card, condition)?
            }
            Event::CopiedThrough { newest } => {
                self.run(sql!("UPDATE game SET copied_through = $1", newest)).await?
            }
            Event::PaidTo { account, to, .. } => self.accounts.extend([account, to]),
            Event::Named { account, ref name } => self.set_name(account, name).await?,
            Event::Linked { .. } => return Err(self.misplaced()),
            Event::Deployed { owner, ref settings, ref beacon, reveal_window } => {
                self.deploy(owner, settings, beacon, reveal_window).await?
            }
            Event::Requested { id, ref request } => self.request(id, request).await?,
            Event::RoundVerified { round, signature } => {
                self.entries.rounds.push((id, round, signature));
                self.totals.proposal = Some(None);
            }
            Event::Settled { request, seed, settler } => {
                self.settle(request, seed, settler).await?
            }
            Event::QueueVoided { through } => {
                self.run(sql!("UPDATE game SET voided_through = $1", through)).await?
            }
            Event::Refunded { request } => self.end_request(request).await.map(drop)?,
            Event::Minted { request, id, owner, card } => {
                self.add_card(Some(request), id, owner, card, Condition::default())?
            }
            Event::Restored { id, owner, .. } => self.restore(id, owner).await?,
            Event::ConditionChanged { id, condition } => self.set_condition(id, condition).await?,
            Event::Contest { id, .. } | Event::Sealed { id, .. } => {
                self.apply_contest(id, event).await?
            }
            Event::ChallengeFought { request, ref outcome } => {
                self.fight_challenge(request, outcome).await?;
            }
            Event::LadderEntered { request, set, ref entrant, ref defence } => {
                self.enter_ladder(request, set, entrant, defence.as_ref()).await?
            }
            Event::TournamentDrawn { tournament, request, champion, ref prizes } => {
                self.draw_tournament(tournament, request, champion, prizes).await?;
            }
            Event::PrizePaid { id, owner, .. } => self.pay_prize(id, owner).await?,
            Event::Sponsored { sponsor, .. } => self.accounts.extend([sponsor]),
            Event::PotChanged { pot } => self.totals.pot = Some(pot),
            Event::Offered { id, price } => self.offer(id, price).await?,
            Event::Sold { id, seller, buyer, price, royalty } => {
                self.record_sale(id, [seller, buyer], price, royalty).await?;
            }
            Event::Credited { account, amount } => {
                self.change_credit(account, |credit| credit.checked_add(amount)).await?;
            }
            Event::Withdrawn { account, amount } => {
                self.change_credit(account, |credit| credit.checked_sub(amount)).await?;
            }
            Event::BeaconProposed { ref proposal } => {
                self.totals.proposal = Some(Some(proposal.clone()))
            }
            Event::BeaconAdopted { ref beacon, round } => self.adopt_beacon(beacon, round).await?,
        }
        self.file_under_subjects();
        Ok(())
    }

    async fn run(&mut self, query: Query<'_>) -> Result<(), Error> {
        match query.execute(&mut *self.db).await {
            Ok(_) => Ok(()),
            // Sync retries after a database's other failures, but no retry cures a duplicate.
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => {
                Err(self.unexpected(&format!("something that is already indexed ({error})")))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Reads the row of a `thing` that an earlier event must have made.
    async fn row(&mut self, thing: &str, query: Query<'_>) -> Result<AnyRow, Error> {
        let row = query.fetch_all(&mut *self.db).await?.pop();
        row.ok_or_else(|| self.unexpected(&format!("a {thing} that is not indexed")))
    }

    fn misplaced(&self) -> Error {
        self.unexpected("a second link")
    }

    fn unexpected(&self, what: &str) -> Error {
        Error::Corrupt(format!("block {} has {what}", self.block))
    }
}
