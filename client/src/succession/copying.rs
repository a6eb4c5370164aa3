//! Sending a successor its batches. The contract counts what it has copied, so any run carries on
//! from where the last one stopped.

use super::POLL;
use crate::{
    Chain, Error, Game, Result, Signer, Weight, chain::NewBlocks, ledger::Ledger, messages,
};
use chimera_play::Refusal;
use chimera_rules::{
    Set,
    protocol::{Account, Amount, CardId, TOKEN},
};
use codec::Encode;
use std::collections::BTreeSet;

/// The cards in a batch. They need about 5.5 MB of proof, which leaves a Hub's block room for others.
const BATCH: u32 = 96;
/// Batches that fail in a row, each half the size of the one before, until the move gives up.
const MOST_FAILURES: u32 = 5;

/// What copying one card weighs, with its share of the batch and a small margin.
const CARD_WEIGHT: Weight = Weight { ref_time: 1_100_000_000, proof_size: 64_000 };
/// The chain charges for a stored value's key too.
const KEY_BYTES: usize = 24;
/// A set's pool has an entry of 2 bytes for each card, and this many entries to a stored value.
const POOL_ENTRIES: usize = 208;

impl Chain {
    /// Roughly what a successor's deployer pays to copy the cards of `ledger`.
    pub async fn cost_of_copying(&self, ledger: &Ledger) -> Result<Amount> {
        let records = || ledger.records().map(|(_, record)| record);
        let holders = BTreeSet::from_iter(records().map(|record| record.owner));
        let of_set = |set| records().filter(move |record| record.card.set() == set);
        let pool = |set: Set| of_set(set).take(usize::from(set.cap()).div_ceil(POOL_ENTRIES));
        let sizes: Vec<usize> = (records().map(Encode::encoded_size))
            .chain(holders.iter().map(|_| Account::default().encoded_size()))
            .chain(of_set(Set::Gabimon).map(|_| size_of::<CardId>()))
            .chain(pool(Set::Natomon).chain(pool(Set::Gabimon)).map(|_| 2 * POOL_ENTRIES))
            .collect();
        let bytes = sizes.iter().map(|size| size + KEY_BYTES).sum::<usize>();
        let deposit =
            self.runtime(None).await?.storage_deposit(sizes.len() as u128, bytes as u128)?;
        let fee: u128 = self
            .runtime_api("TransactionPaymentApi_query_weight_to_fee", &CARD_WEIGHT.encode())
            .await?;
        let cost = self.token().to_amount(deposit + fee * records().count() as u128);
        Ok(cost.next_multiple_of(TOKEN / 100))
    }
}

impl Game {
    /// Copies the rest of the predecessor's cards, and waits until the last batch is final. `report`
    /// is told the highest id that has been copied.
    pub async fn copy_all_cards(&self, signer: &Signer, report: impl Fn(CardId)) -> Result<()> {
        let Some(predecessor) = self.predecessor().await? else { return Ok(()) };
        let (mut limit, mut failures) = (BATCH, 0);
        let mut new_blocks = NewBlocks::new(self.chain());
        loop {
            let copied = self.read_best(messages::status()).await?.cards;
            report(copied.min(predecessor.cards));
            if copied >= predecessor.cards {
                if self.read(messages::status()).await?.cards >= predecessor.cards {
                    return Ok(());
                }
                new_blocks.wait(POLL).await;
                continue;
            }
            match self.signed_by(signer).send_until_included(messages::copy_cards(limit)).await {
                Ok(_) => failures = 0,
                // Anyone may send a batch, and someone else sent the last.
                Err(Error::Refused(Refusal::NothingToCopy)) => {}
                // The batch is too heavy for this runtime, or for the room that its blocks have left.
                Err(Error::Dispatch(_) | Error::Rejected(_) | Error::Dropped)
                    if failures < MOST_FAILURES =>
                {
                    (limit, failures) = (limit.div_ceil(2), failures + 1);
                }
                Err(error) => return Err(error),
            }
        }
    }
}
