//! Starting sealed contests in an older game, which only earlier releases of the client could do.

use crate::{BASE_URI, Script, World, ids, keys};
use anyhow::{Context, Result};
use chimera_client::{Message, Signer, messages};
use chimera_play::{
    calls::Call,
    older::{commitment, encodings},
};
use chimera_rules::{
    Deck, Set,
    protocol::{Amount, Beacon, CardId, ContestId, Kind, Lineup, MIN_WINDOW, Settings},
};

/// The seconds that a sealed duel's opener has to reveal.
pub const REVEAL_WINDOW: u32 = 10 * 60;

pub(crate) fn code_and_constructor(
    protocol: u32,
    settings: &Settings,
    beacon: &Beacon,
) -> (&'static [u8], Message<Vec<u8>>) {
    let settings = encodings::Settings::new(settings.clone(), REVEAL_WINDOW);
    let (code, constructor): (&[u8], _) = match protocol {
        1 => {
            (include_bytes!("../fixtures/v1/chimera.polkavm"), Call::new("new", (settings, beacon)))
        }
        _ => (
            include_bytes!("../fixtures/v2/chimera.polkavm"),
            Call::new("new_with_base_uri", (settings, beacon, BASE_URI)),
        ),
    };
    (code, constructor.into())
}

impl World {
    /// Opens a sealed duel for an hour, and gives its id and salt.
    pub async fn open_sealed_duel(
        &self,
        opener: &Signer,
        set: Set,
        deck: &Deck<CardId>,
        stake: Amount,
    ) -> Result<(ContestId, [u8; 32])> {
        let (commitment, salt) = self.seal(opener, deck).await?;
        let terms = encodings::Terms { set, commitment, stake, opponent: None, tier_cap: None };
        let payment = stake + self.settings.bond + self.settings.fees.base;
        let id =
            self.send_older(opener, Call::new("open_duel", (terms, 3600_u32)), payment).await?;
        Ok((id, salt))
    }

    pub async fn accept_sealed_duel(
        &self,
        accepter: &Signer,
        id: ContestId,
        deck: &Deck<CardId>,
    ) -> Result<()> {
        let stake = self.contest(id).await?.terms.stake;
        self.send_older(accepter, Call::new("accept_duel", (id.number, deck)), stake)
            .await
            .map(drop)
    }

    /// Alice opens a sealed match with the shortest window and the first of the [`keys`], and bob
    /// accepts it with the second. Gives its id and salt.
    pub async fn pair_sealed_match(
        &self,
        decks: &[Lineup; 2],
        stake: Amount,
    ) -> Result<(ContestId, [u8; 32])> {
        let (commitment, salt) = self.seal(&self.alice, &ids(&decks[0])).await?;
        let [key, accepters_key] = keys().each_ref().map(|key| key.address());
        let (opponent, fame_cap, window) = (None, None, MIN_WINDOW);
        let terms = encodings::MatchTerms { commitment, stake, opponent, key, fame_cap, window };
        let (opening, posted) =
            (Call::new("open_match", (terms, 3600_u32)), stake + self.settings.bond);
        let id = self.send_older(&self.alice, opening, posted + self.settings.fees.base).await?;
        let acceptance = Call::new("accept_match", (id.number, ids(&decks[1]), accepters_key));
        self.send_older(&self.bob, acceptance, posted).await?;
        Ok((id, salt))
    }

    /// [`Self::pair_sealed_match`], and alice's reveal.
    pub async fn start_sealed_match(&self, decks: &[Lineup; 2], stake: Amount) -> Result<Script> {
        let (id, salt) = self.pair_sealed_match(decks, stake).await?;
        let reveal = messages::older::reveal(id, &ids(&decks[0]), salt);
        self.game.signed_by(&self.alice).send(reveal).await?;
        Script::new(self.game.address(), &self.contest(id).await?)
    }

    /// A commitment that no earlier contest has, and its salt.
    async fn seal(&self, opener: &Signer, deck: &Deck<CardId>) -> Result<([u8; 32], [u8; 32])> {
        let (block, mut salt) = (self.chain().best_hash().await?, [0x5A; 32]);
        for kind in Kind::ALL {
            let count = self.game.newest_contest(block, kind).await?;
            salt[4 * kind as usize..][..4].copy_from_slice(&count.to_le_bytes());
        }
        Ok((commitment(self.game.address(), opener.address(), &salt, deck), salt))
    }

    async fn send_older(&self, signer: &Signer, call: Call, payment: Amount) -> Result<ContestId> {
        let receipt = self.game.signed_by(signer).send(Message::from(call).paying(payment)).await?;
        receipt.contest().context("the call was about no contest")
    }
}
