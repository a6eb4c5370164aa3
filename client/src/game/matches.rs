//! Reading a match from the chain.

use super::Game;
use crate::{AccountId, Error, Hash, Result, Tips, messages};
use chimera_play::{
    Event, Refusal,
    matches::{Sighting, reserve},
};
use chimera_rules::{
    protocol::{Amount, Match, MatchEvent, MatchId, Moment, Recorded},
    transcript::Proof,
};

impl Game {
    pub async fn match_at(&self, block: Hash, id: MatchId) -> Result<Match> {
        let record = self.read_at(block, messages::matches(id, 1)).await?.pop();
        Ok(record.ok_or(Refusal::NoSuchMatch)?)
    }

    /// Reads a match's state. `held` is the length of the caller's transcript: the chain's
    /// transcript is fetched only if it is longer.
    pub async fn read_match(&self, id: MatchId, held: u16) -> Result<Sighting> {
        let Tips { finalized, best } = self.chain.tips().await?;
        let (record, time, mut finalized) = tokio::try_join!(
            self.match_at(best.hash, id),
            self.chain.time_at(best.hash),
            self.read_at(finalized.hash, messages::matches(id, 1)),
        )?;
        let recorded = match record.recorded() {
            recorded if recorded.length > held => self.recorded_proof(id, recorded).await?,
            _ => None,
        };
        let (now, finalized) =
            (Moment { time, block: best.number }, finalized.pop().map(|it| it.status()));
        Ok(Sighting { record, now, finalized, recorded })
    }

    /// The transcript recorded on the chain. The contract stores only its length and block, so it
    /// is read from that block's events. `None` if there is none, or if the node has pruned the
    /// block.
    pub async fn recorded_proof(&self, id: MatchId, recorded: Recorded) -> Result<Option<Proof>> {
        let block = match self.chain.block_log(self.address, recorded.block).await {
            Err(Error::Pruned) => return Ok(None),
            block => block?,
        };
        Ok(block.events.into_iter().rev().find_map(|(_, event)| match event {
            Event::Match { id: of, event: MatchEvent::Advanced { proof } } => {
                (of == id).then_some(proof)
            }
            _ => None,
        }))
    }

    /// Refuses a stake that would leave too little to answer an opponent who hurries every message.
    pub(super) async fn check_reserve(&self, account: AccountId, cost: Amount) -> Result<()> {
        let (reserve, balance) =
            (reserve(self.settings().await?), self.chain.balance(account).await?);
        match balance.checked_sub(cost) {
            Some(left) if left >= reserve => Ok(()),
            left => Err(Error::NoReserve { reserve, left: left.unwrap_or(0) }),
        }
    }
}
