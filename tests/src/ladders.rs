//! Enough players to fill a ladder.

use crate::{Hand, World, ids};
use anyhow::Result;
use chimera_client::{Signer, messages};
use chimera_rules::{
    Set,
    protocol::{Lineup, RequestId, TOKEN},
};

impl World {
    /// Accounts with `cards` new cards of `set` each. Their keys are the same in every run.
    pub async fn crowd(&self, players: usize, set: Set, cards: u8) -> Result<Vec<(Signer, Hand)>> {
        let mut signers = Vec::new();
        for number in 0..players {
            let signer = Signer::from_uri(&format!("//Crowd//{set}//{number}"))?;
            self.chain().transfer(&self.charlie, signer.account(), 100 * TOKEN).await?;
            self.game.signed_by(&signer).send(messages::mint(set, cards)).await?;
            signers.push(signer);
        }
        self.settle_all().await?;
        let cards = self.cards().await?;
        let with_hand = |signer: Signer| {
            let own = cards.iter().filter(|(_, record)| record.owner == signer.address());
            let hand = Hand(own.map(|(id, record)| record.entrant(*id)).collect());
            (signer, hand)
        };
        Ok(signers.into_iter().map(with_hand).collect())
    }

    /// Enters the ladder of the lineup's set, without settling.
    pub async fn enter_ladder(&self, entrant: &Signer, lineup: &Lineup) -> Result<RequestId> {
        let entry = messages::enter_ladder(lineup.0[0].card.card.set(), &ids(lineup));
        Ok(self.game.signed_by(entrant).send(entry).await?.value)
    }
}
