//! Following a transaction into a block, and on to finality.
//!
//! Its fate is read from the blocks themselves, not from a subscription, so the answer is the
//! same after a lost connection or a restart.

use super::{Chain, Head, Inclusion, Pulse, Tips, Transaction, receipt::Place};
use crate::{Error, Result};
use chimera_play::replacing::BLOCKS_TO_INCLUDE;
use chimera_rules::protocol::Address;
use futures::{StreamExt, TryStreamExt, stream};
use std::time::Duration;
use tokio::time::Instant;

/// How often a transaction that is not in a block is sent again, in case the node dropped it.
pub(super) const RESEND_EVERY: Duration = Duration::from_secs(4);
/// How long the node may be unreachable, or finalize nothing, before the wait ends.
const PATIENCE: Duration = Duration::from_secs(120);
const BLOCKS_AT_ONCE: usize = 8;

/// How far a transaction has come. Only `Final` and `Dropped` are for good.
#[derive(Clone, Debug)]
pub enum Progress {
    /// No block of the best chain has it.
    Sent,
    /// Its block may yet be dropped. In another block its outcome and its ids may differ.
    Included(Inclusion),
    /// Its block is final.
    Final(Inclusion),
    /// It will never be in a block, and nothing was paid.
    Dropped(Error),
}

/// The stage at which a wait ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    Included,
    Final,
}

impl Chain {
    /// Looks for a transaction, and sends it if no block has it. It waits for nothing.
    ///
    /// If it `was_taken` before, another node may still hold it, and a refusal decides nothing.
    pub(crate) async fn advance(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        was_taken: bool,
    ) -> Result<Progress> {
        let tips = self.tips().await?;
        let progress = self.progress(transaction, contract, tips).await?;
        // A node that is outside its lifetime, as one that lags can be, would call its signature bad.
        if matches!(progress, Progress::Sent)
            && (transaction.born..transaction.last_chance()).contains(&tips.best.number)
            && let Err(refusal) = self.broadcast(transaction).await
            && !was_taken
        {
            if refusal.is_transient() {
                return Err(refusal);
            }
            // The node also refuses what has had its turn, and then only the blocks can tell.
            if self.next_nonce(transaction.account).await? <= transaction.nonce {
                return Ok(Progress::Dropped(refusal));
            }
        }
        Ok(progress)
    }

    /// Follows a transaction that has been sent, and gives `report` its progress at every look.
    pub(crate) async fn follow(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        until: Until,
        mut report: impl FnMut(&Progress),
    ) -> Result<Inclusion> {
        let mut pulse = Pulse::new(self);
        let (mut finalized, mut last_finality, mut last_sent) = (0, Instant::now(), Instant::now());
        let mut first_passed_over = None;
        while last_finality.elapsed() < PATIENCE {
            pulse.wait(RESEND_EVERY).await;
            let look = async {
                let tips = self.tips().await?;
                Ok::<_, Error>((tips, self.progress(transaction, contract, tips).await?))
            };
            let (tips, progress) = match look.await {
                Ok(seen) => seen,
                Err(error) if error.is_transient() => {
                    tracing::debug!(%error, "still following a transaction");
                    continue;
                }
                Err(error) => return Err(error),
            };
            if tips.finalized.number > finalized {
                (finalized, last_finality) = (tips.finalized.number, Instant::now());
            }
            report(&progress);
            match progress {
                Progress::Final(inclusion) => return Ok(inclusion),
                Progress::Included(inclusion) if until == Until::Included => return Ok(inclusion),
                Progress::Dropped(error) => return Err(error),
                Progress::Sent if last_sent.elapsed() >= RESEND_EVERY => {
                    let since = first_passed_over.get_or_insert(tips.best.number);
                    if tips.best.number >= *since + BLOCKS_TO_INCLUDE {
                        // The node may be losing transactions.
                        self.0.node.connection.move_on().await;
                        *since = tips.best.number;
                    }
                    // Another node may hold it, so a refusal here decides nothing.
                    let _ = self.broadcast(transaction).await;
                    last_sent = Instant::now();
                }
                Progress::Sent | Progress::Included(_) => {}
            }
        }
        Err(Error::Unconfirmed(transaction.hash()))
    }

    pub(super) async fn progress(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        Tips { finalized, best }: Tips,
    ) -> Result<Progress> {
        let nonce_is_used = async |block: Head| {
            Ok::<_, Error>(
                self.nonce_at(transaction.account, block.hash).await? > transaction.nonce.into(),
            )
        };
        let has_expired = finalized.number >= transaction.last_chance();
        if !has_expired && !nonce_is_used(best).await? {
            return Ok(Progress::Sent);
        }
        if let Some(place) = self.find(transaction, best).await? {
            let block = place.block;
            let inclusion = match self.inclusion(transaction, contract, place).await {
                Err(Error::Pruned) if block.number <= finalized.number => {
                    Inclusion { block, fee: 0, outcome: Err(Error::Pruned) }
                }
                inclusion => inclusion?,
            };
            return Ok(match inclusion.block.number <= finalized.number {
                true => Progress::Final(inclusion),
                false => Progress::Included(inclusion),
            });
        }
        // Another transaction has its nonce, but until that one is final this one has a chance.
        Ok(match has_expired || nonce_is_used(finalized).await? {
            true => Progress::Dropped(Error::Dropped),
            false => Progress::Sent,
        })
    }

    /// Searches every block that could hold a transaction, newest first.
    async fn find(&self, transaction: &Transaction, best: Head) -> Result<Option<Place>> {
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
                Ok::<_, Error>(index.map(|index| Place { parent, block, extrinsic: index as u32 }))
            }
        };
        let mut places = stream::iter((1..hashes.len()).rev()).map(search).buffered(BLOCKS_AT_ONCE);
        while let Some(place) = places.try_next().await? {
            if place.is_some() {
                return Ok(place);
            }
        }
        Ok(None)
    }
}
