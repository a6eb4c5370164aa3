//! Following a transaction into a block and on to finality. [`Delivery`] decides, and this does the
//! I/O.

use super::{Chain, Head, Inclusion, NewBlocks, Receipt, Tips, Transaction, receipt::Location};
use crate::{Error, Hash, Result, millis};
use chimera_play::outbox::{Delivery, Look, RESEND_MS, Stage, Step};
use chimera_rules::protocol::Address;
use futures::{StreamExt, TryStreamExt, stream};
use std::{mem, time::Duration};
use tokio::time::Instant;

/// How often a transaction is looked for while the chain stands still.
pub(super) const BETWEEN_LOOKS: Duration = Duration::from_millis(RESEND_MS);
const BLOCKS_AT_ONCE: usize = 8;

/// A transaction's [`Stage`], with what it did or why it was dropped.
#[derive(Clone, Debug)]
pub enum Progress {
    Sent,
    Included(Inclusion),
    Final(Inclusion),
    Dropped(Error),
}

/// The stage at which a wait ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    Included,
    Final,
}

impl Chain {
    /// Sends a transaction unless a block already has it, and waits for finality, so it is safe to
    /// repeat. `report` is told its progress at every look, and the receipt has `contract`'s events.
    ///
    /// After an error that [`Error::is_certain_failure`], the transaction can never take effect. A
    /// node's refusal is such an error only if `may_be_sent` is false, since another node may hold
    /// a transaction that was sent before.
    pub async fn confirm(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        may_be_sent: bool,
        report: impl FnMut(&Progress),
    ) -> Result<Receipt<()>> {
        let delivery = transaction.delivery(may_be_sent);
        Box::pin(self.follow(transaction, contract, delivery, Until::Final, report)).await?.outcome
    }

    pub(super) async fn follow(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        mut delivery: Delivery,
        until: Until,
        mut report: impl FnMut(&Progress),
    ) -> Result<Inclusion> {
        let (mut new_blocks, mut may_wait) = (None, delivery.is_sent_by_this_run());
        while !delivery.is_out_of_patience(millis()) {
            if mem::replace(&mut may_wait, true) {
                new_blocks.get_or_insert_with(|| NewBlocks::new(self)).wait(BETWEEN_LOOKS).await;
            }
            let progress = match self.advance(transaction, contract, &mut delivery).await {
                Err(error) if error.is_transient() => {
                    tracing::debug!(%error, "still following a transaction");
                    continue;
                }
                progress => progress?,
            };
            report(&progress);
            match progress {
                Progress::Final(inclusion) => return Ok(inclusion),
                Progress::Included(inclusion) if until == Until::Included => return Ok(inclusion),
                Progress::Dropped(error) => return Err(error),
                Progress::Sent | Progress::Included(_) => {}
            }
        }
        Err(Error::Unconfirmed(transaction.hash()))
    }

    /// Looks for a transaction once, and does what its `delivery` then asks. Nothing is waited for.
    pub(super) async fn advance(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        delivery: &mut Delivery,
    ) -> Result<Progress> {
        let tips = self.tips().await?;
        let (mut look, mut inclusion) = (self.look(transaction, tips).await?, None);
        if delivery.must_search(&look) {
            inclusion = self.find_inclusion(transaction, contract, tips).await?;
            look.found_in = inclusion.as_ref().map(|inclusion| inclusion.block.number);
            look.is_nonce_final = inclusion.is_none()
                && self.nonce_at(transaction.account, tips.finalized.hash).await?
                    > transaction.nonce.into();
        }
        let mut cause = Error::Dropped;
        match delivery.see(&look, millis()) {
            Step::Wait => {}
            Step::HandOver => match self.broadcast(transaction).await {
                Ok(()) => delivery.handed_over(millis()),
                Err(error) if error.is_transient() => return Err(error),
                Err(refusal) => {
                    delivery.refused(self.next_nonce(transaction.account).await?, millis());
                    cause = refusal;
                }
            },
            Step::Resend => drop(self.broadcast(transaction).await),
            Step::Stuck { .. } => {
                self.0.node.connection.switch_node().await;
                drop(self.broadcast(transaction).await);
            }
        }
        Ok(match (delivery.stage(), inclusion) {
            (Stage::Final, Some(inclusion)) => Progress::Final(inclusion),
            (Stage::Included, Some(inclusion)) => Progress::Included(inclusion),
            (Stage::Dropped, _) => Progress::Dropped(cause),
            _ => Progress::Sent,
        })
    }

    /// Reads the tips' numbers and the account's nonce. The caller adds the result of any search.
    pub(super) async fn look(&self, transaction: &Transaction, tips: Tips) -> Result<Look> {
        let awaited_nonce = self.nonce_at(transaction.account, tips.best.hash).await? as u32;
        let (best, finalized) = (tips.best.number, tips.finalized.number);
        Ok(Look { best, finalized, awaited_nonce, ..Look::default() })
    }

    pub(super) async fn find_inclusion(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        Tips { finalized, best }: Tips,
    ) -> Result<Option<Inclusion>> {
        let Some(location) = self.find(transaction, best).await? else { return Ok(None) };
        let block = location.block;
        match self.inclusion(transaction, contract, location).await {
            Err(Error::Pruned) if block.number <= finalized.number => {
                Ok(Some(Inclusion { block, fee: 0, outcome: Err(Error::Pruned) }))
            }
            inclusion => inclusion.map(Some),
        }
    }

    /// The finalized block that holds a transaction. A node that prunes state still knows this.
    pub async fn block_of(&self, transaction: &Transaction) -> Result<Option<u32>> {
        let location = self.find(transaction, self.finalized_head().await?).await?;
        Ok(location.map(|location| location.block.number))
    }

    /// Whether someone else's transaction becomes final within three minutes. The search starts a
    /// little before block `since`, because a sender that is asked twice may name one that was
    /// final a moment ago.
    pub async fn sees_finalized(&self, transaction: Hash, since: u32) -> Result<bool> {
        let deadline = Instant::now() + Duration::from_secs(180);
        let mut searched = since.saturating_sub(BLOCKS_AT_ONCE as u32);
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            for number in searched + 1..=self.finalized_after(searched, left).await? {
                let held = self.transaction_hashes(self.block_hash(number).await?).await?;
                if held.contains(&transaction) {
                    return Ok(true);
                }
                searched = number;
            }
        }
        Ok(false)
    }

    /// Searches every block that could hold a transaction, newest first.
    async fn find(&self, transaction: &Transaction, best: Head) -> Result<Option<Location>> {
        let (wanted, born) = (transaction.hash(), transaction.born);
        let hashes =
            self.0.node.block_hashes(born, best.number.min(transaction.last_chance())).await?;
        let _turn = match best.number >= transaction.last_chance() {
            true => Some(self.0.long_searches.lock().await),
            false => None,
        };
        let search = |offset: usize| {
            let (parent, hash) = (hashes[offset - 1], hashes[offset]);
            async move {
                let held = self.transaction_hashes(hash).await?;
                let block = Head { number: born + offset as u32, hash };
                let index = held.iter().position(|held| *held == wanted);
                Ok::<_, Error>(index.map(|at| Location { parent, block, extrinsic: at as u32 }))
            }
        };
        let mut locations =
            stream::iter((1..hashes.len()).rev()).map(search).buffered(BLOCKS_AT_ONCE);
        while let Some(location) = locations.try_next().await? {
            if location.is_some() {
                return Ok(location);
            }
        }
        Ok(None)
    }
}
