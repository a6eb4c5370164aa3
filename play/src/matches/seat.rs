//! All that a player must keep for one match. Without it they can't move, and may forfeit.

use super::{MatchError, MatchKey};
use crate::{
    Action, Contest,
    json::{DeckText, Hex32, Scale},
    older::commitment,
};
use chimera_rules::{
    Deck, Set, Side,
    natomon::Choice,
    protocol::{Address, Amount, CardId, MatchId, Mode, Terms},
    transcript::{Context, Move, Native, Proof, Verifier, next_sender},
};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use std::fmt;

const VERSION: u32 = 1;

/// A player's key, deck and transcript for one match, saved as JSON. Each try at opening or
/// accepting makes a new seat, and the key's address shows which one the chain took.
///
/// A transcript only grows, and the key signs only its next message. So a seat never signs two
/// transcripts of one length in one context, as long as only one copy of the seat is in use.
#[serde_as]
#[derive(Clone, Deserialize, Eq, PartialEq, Serialize)]
pub struct Seat {
    version: u32,
    pub contract: Address,
    pub account: Address,
    key: MatchKey,
    /// An opener's is `None` until the opening is final, since a reorg could change it. Until then,
    /// the contract finds the match by its key.
    pub id: Option<MatchId>,
    #[serde_as(as = "DeckText")]
    pub deck: Deck<CardId>,
    /// The salt of the deck's commitment. Only an opener in an older game has one.
    #[serde_as(as = "Option<Hex32>")]
    salt: Option<[u8; 32]>,
    /// The play under the latest acceptance that the seat has seen.
    #[serde(flatten)]
    line: Line,
    /// The play under acceptances that a reorg dropped. Another reorg could bring one back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dropped: Vec<Line>,
}

/// What has been played in one context.
#[serde_as]
#[derive(Clone, Default, Deserialize, Eq, PartialEq, Serialize)]
struct Line {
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
    /// The most might that each deck may have.
    pub might_cap: Option<u32>,
    /// How many seconds a hurried player has to answer.
    pub window: u32,
    /// How many seconds the match stays open to accept.
    pub lifetime: u32,
}

impl Seat {
    /// An opener's seat and the action that opens the match. `random` must be new random bytes.
    /// Save the seat before sending the action.
    pub fn open(
        contract: Address,
        account: Address,
        deck: Deck<CardId>,
        MatchOpening { stake, opponent, might_cap, window, lifetime }: MatchOpening,
        random: [u8; 32],
    ) -> (Self, Action) {
        let seat = Self::new(contract, account, deck.clone(), random);
        let (set, mode) = (Set::Natomon, Mode::Match { key: seat.key(), window });
        let terms = Terms { set, stake, opponent, tier_cap: None, might_cap, mode };
        (seat, Action::open(terms, deck, lifetime))
    }

    /// An accepter's seat and the action that accepts the match `id`, if its hash is still `offer`.
    /// `random` must be new random bytes. Save the seat before sending the action.
    pub fn accept(
        contract: Address,
        account: Address,
        deck: Deck<CardId>,
        (id, offer): (MatchId, Option<[u8; 32]>),
        random: [u8; 32],
    ) -> (Self, Action) {
        let seat = Self { id: Some(id), ..Self::new(contract, account, deck.clone(), random) };
        let key = seat.key();
        (seat, Action::AcceptMatch { id, deck, key, offer })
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
            line: Line::default(),
            dropped: Vec::new(),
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

    /// What an opener in an older game published in place of the deck.
    pub fn commitment(&self) -> Option<[u8; 32]> {
        Some(commitment(self.contract, self.account, self.salt.as_ref()?, &self.deck))
    }

    /// The longest transcript so far, with its signatures.
    pub fn proof(&self) -> &Proof {
        &self.line.proof
    }

    /// This seat's side, if the match has both its account and its key.
    pub fn side_in(&self, contest: &Contest) -> Option<Side> {
        contest.side_of(self.account).filter(|&side| contest.key(side) == Some(self.key()))
    }

    pub(super) fn reveal(&self, id: MatchId) -> Option<Action> {
        Some(Action::RevealMatch { id, deck: self.deck.clone(), salt: self.salt? })
    }

    /// Goes on with whatever has been played in `context`, and says whether the seat has changed.
    pub(super) fn enter(&mut self, context: Context) -> bool {
        if self.line.context == Some(context) {
            return false;
        }
        let known = self.dropped.iter().position(|line| line.context == Some(context));
        let next = known.map(|place| self.dropped.remove(place)).unwrap_or_default();
        let left = std::mem::replace(&mut self.line, Line { context: Some(context), ..next });
        self.dropped.extend(left.context.is_some().then_some(left));
        true
    }

    pub(super) fn sign_pass(&self, digest: &[u8; 32]) -> chimera_rules::transcript::Signature {
        self.key.sign(digest)
    }

    /// The player's choice in the step under way, if they have made it.
    pub(super) fn choice(&self) -> Option<Choice> {
        self.own_move().map(|own| Choice::from_byte(own[0]))
    }

    pub(super) fn choose(&mut self, own: Move) {
        self.line.chosen = Some((self.line.proof.transcript.step(), own));
    }

    /// `proof` must be verified, and longer than the seat's.
    pub(super) fn adopt(&mut self, proof: Proof) {
        self.line.proof = proof;
    }

    /// Signs the next message, if that is `side`'s to send and the player has chosen.
    pub(super) fn sign_next(&mut self, verifier: &Verifier, side: Side) -> bool {
        let own = self.own_move().filter(|_| next_sender(self.line.proof.length()) == side);
        let next = own.and_then(|own| {
            self.line.proof.transcript.with_next::<Native>(&verifier.context, &own)
        });
        let Some(transcript) = next else { return false };
        self.line.proof.signatures[side.index()] =
            self.key.sign(&verifier.context.digest::<Native>(&transcript));
        self.line.proof.transcript = transcript;
        true
    }

    fn own_move(&self) -> Option<Move> {
        self.line
            .chosen
            .filter(|&(step, _)| step == self.line.proof.transcript.step())
            .map(|(_, own)| own)
    }
}

/// Leaves out the salt and the move, so that no log gets them.
impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seat").field("id", &self.id).field("key", &self.key).finish_non_exhaustive()
    }
}
