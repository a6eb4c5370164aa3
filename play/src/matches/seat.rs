//! All that a player must keep for one match. Without it they can't move, and may forfeit.

use super::{MatchError, MatchKey};
use crate::{
    Action,
    json::{DeckText, Hex32, Money, Scale},
};
use chimera_rules::{
    Deck, Sha2, Side,
    natomon::Choice,
    protocol::{Address, Amount, CardId, Match, MatchId, commitment},
    transcript::{Context, Move, Native, Proof, Verifier, next_sender},
};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use std::fmt;

const VERSION: u32 = 1;

/// A player's key, deck and transcript for one match, saved as JSON. Each try at opening or
/// accepting makes a new seat, and the key's address shows which one the chain took.
///
/// The transcript only grows, and the key signs only its next message. So a seat never signs two
/// transcripts of one length, as long as only one copy of the seat is in use.
#[serde_as]
#[derive(Clone, Deserialize, Eq, PartialEq, Serialize)]
pub struct Seat {
    version: u32,
    pub contract: Address,
    pub account: Address,
    key: MatchKey,
    /// An opener learns the id once the opening is in a block, and it may change until that block
    /// is final.
    pub id: Option<MatchId>,
    #[serde_as(as = "DeckText")]
    pub deck: Deck<CardId>,
    /// The salt of the deck's commitment. Only an opener has one.
    #[serde_as(as = "Option<Hex32>")]
    salt: Option<[u8; 32]>,
    /// The one match that the key signs for, once its acceptance is final.
    #[serde_as(as = "Option<Scale>")]
    context: Option<Context>,
    #[serde_as(as = "Scale")]
    proof: Proof,
    /// The player's latest move, with the number of its step.
    #[serde_as(as = "Option<Scale>")]
    chosen: Option<(u16, Move)>,
}

/// What an opener decides, besides the deck.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct MatchOpening {
    /// What each side puts up.
    pub stake: Amount,
    /// The only account that may accept, if any.
    pub opponent: Option<Address>,
    /// The most fame that each deck may have.
    pub fame_cap: Option<u32>,
    /// How many seconds a hurried player has to answer.
    pub window: u32,
    /// How many seconds the match stays open to accept.
    pub lifetime: u32,
}

impl Seat {
    /// An opener's seat and the action that opens the match. `key` and `salt` must be new random
    /// bytes. Save the seat before sending the action.
    pub fn open(
        contract: Address,
        account: Address,
        deck: Deck<CardId>,
        MatchOpening { stake, opponent, fame_cap, window, lifetime }: MatchOpening,
        [key, salt]: [[u8; 32]; 2],
    ) -> (Self, Action) {
        let commitment = commitment::<Sha2>(contract, account, &salt, &deck);
        let seat = Self { salt: Some(salt), ..Self::new(contract, account, deck, key) };
        let (key, stake) = (seat.key(), Money(stake));
        (seat, Action::OpenMatch { commitment, key, stake, lifetime, window, opponent, fame_cap })
    }

    /// An accepter's seat and the action that accepts the match. `random` must be new random bytes.
    /// Save the seat before sending the action.
    pub fn accept(
        contract: Address,
        account: Address,
        deck: Deck<CardId>,
        id: MatchId,
        random: [u8; 32],
    ) -> (Self, Action) {
        let seat = Self { id: Some(id), ..Self::new(contract, account, deck.clone(), random) };
        let key = seat.key();
        (seat, Action::AcceptMatch { id, deck, key })
    }

    fn new(contract: Address, account: Address, deck: Deck<CardId>, random: [u8; 32]) -> Self {
        Self {
            version: VERSION,
            contract,
            account,
            key: MatchKey::new(random),
            id: None,
            deck,
            salt: None,
            context: None,
            proof: Proof::default(),
            chosen: None,
        }
    }

    pub fn parse(text: &str) -> Result<Self, MatchError> {
        let malformed = |error: serde_json::Error| MatchError::Malformed(error.to_string());
        match crate::json::version_of(text).map_err(malformed)? {
            version if version == u64::from(VERSION) => {
                serde_json::from_str(text).map_err(malformed)
            }
            version => Err(MatchError::Version(version)),
        }
    }

    /// The address of the key that signs the moves.
    pub fn key(&self) -> Address {
        self.key.address()
    }

    /// What an opener published in place of the deck.
    pub fn commitment(&self) -> Option<[u8; 32]> {
        Some(commitment::<Sha2>(self.contract, self.account, self.salt.as_ref()?, &self.deck))
    }

    /// The longest transcript so far, with its signatures.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// This seat's side, if the match has both its account and its key.
    pub fn side_in(&self, record: &Match) -> Option<Side> {
        record.side_of(self.account).filter(|&side| record.key(side) == Some(self.key()))
    }

    pub(super) fn reveal(&self, id: MatchId) -> Option<Action> {
        Some(Action::RevealMatch { id, deck: self.deck.clone(), salt: self.salt? })
    }

    /// Ties the seat to a match whose acceptance is final. Fails if it is tied to another.
    pub(super) fn bind(&mut self, id: MatchId, context: Context) -> Result<(), MatchError> {
        if *self.context.get_or_insert(context) != context {
            return Err(MatchError::OtherMatch(id));
        }
        self.id = Some(id);
        Ok(())
    }

    pub(super) fn sign_pass(&self, digest: &[u8; 32]) -> chimera_rules::transcript::Signature {
        self.key.sign(digest)
    }

    /// The player's choice in the step under way, if they have made it.
    pub(super) fn choice(&self) -> Option<Choice> {
        self.own_move().map(|own| Choice::from_byte(own[0]))
    }

    pub(super) fn choose(&mut self, own: Move) {
        self.chosen = Some((self.proof.transcript.step(), own));
    }

    /// `proof` must be verified, and longer than the seat's.
    pub(super) fn adopt(&mut self, proof: Proof) {
        self.proof = proof;
    }

    /// Signs the next message, if that is `side`'s to send and the player has chosen.
    pub(super) fn sign_next(&mut self, verifier: &Verifier, side: Side) -> bool {
        let own = self.own_move().filter(|_| next_sender(self.proof.length()) == side);
        let next =
            own.and_then(|own| self.proof.transcript.with_next::<Native>(&verifier.context, &own));
        let Some(transcript) = next else { return false };
        self.proof.signatures[side.index()] =
            self.key.sign(&verifier.context.digest::<Native>(&transcript));
        self.proof.transcript = transcript;
        true
    }

    fn own_move(&self) -> Option<Move> {
        self.chosen.filter(|&(step, _)| step == self.proof.transcript.step()).map(|(_, own)| own)
    }
}

/// Leaves out the deck, the salt and the move, so that no log gets them.
impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seat").field("id", &self.id).field("key", &self.key).finish_non_exhaustive()
    }
}
