//! Sending a successor its batches. The contract counts what it has copied, so any run carries on
//! from where the last one stopped.

use super::POLL;
use crate::{Error, Game, Result, Signer, chain::NewBlocks, messages};
use chimera_play::Refusal;
use chimera_rules::protocol::{CARDS_PER_PAGE, CardId};

/// Batches that fail in a row, each half the size of the one before, until the move gives up.
const MOST_FAILURES: u32 = 5;

impl Game {
    /// Copies the rest of the predecessor's cards, and waits until the last batch is final. `report`
    /// is told the highest id that has been copied.
    pub async fn copy_all_cards(&self, signer: &Signer, report: impl Fn(CardId)) -> Result<()> {
        let Some(predecessor) = self.predecessor().await? else { return Ok(()) };
        let (mut limit, mut failures) = (CARDS_PER_PAGE, 0);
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
