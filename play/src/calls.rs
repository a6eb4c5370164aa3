//! The contract's call for each thing that a player can ask for.
//!
//! `chimera_client::messages` describes each message.

use crate::{Ability, Action, CardOffer};
use blake2::{Blake2b, Digest, digest::consts::U32};
use chimera_rules::{
    Deck, Set,
    beacon::Signature,
    protocol::{
        Address, Amount, CardId, DuelId, Listing, MatchId, MatchTerms, Offer, Purchase, Terms,
        psp34::Id,
    },
    transcript::Proof,
};
use codec::Encode;

/// The selector of ERC-721's `tokenURI(uint256)`.
pub const TOKEN_URI: [u8; 4] = 0xc87b_56dd_u32.to_be_bytes();

/// One of the contract's messages, with its arguments.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Call {
    /// The message's name in the contract's metadata.
    pub label: &'static str,
    /// The selector, then the SCALE arguments.
    pub data: Vec<u8>,
    /// What it pays the contract.
    pub value: Payment,
}

/// What a message pays.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Payment {
    /// This much.
    Exact(Amount),
    /// What the deployment's settings ask for this.
    Quoted(Purchase),
}

impl Call {
    /// Any ink! message or constructor. It pays nothing.
    pub fn new(label: &'static str, arguments: impl Encode) -> Self {
        Self { label, data: (selector(label), arguments).encode(), value: Payment::Exact(0) }
    }

    fn paying(self, amount: Amount) -> Self {
        Self { value: Payment::Exact(amount), ..self }
    }

    fn costing(self, purchase: Purchase) -> Self {
        Self { value: Payment::Quoted(purchase), ..self }
    }
}

/// The bytes with which a call to the message of this name starts.
pub fn selector(label: &str) -> [u8; 4] {
    let [a, b, c, d, ..] = blake2(label.as_bytes());
    [a, b, c, d]
}

/// Substrate's hash.
pub fn blake2(bytes: &[u8]) -> [u8; 32] {
    Blake2b::<U32>::digest(bytes).into()
}

impl Action {
    /// The call that does it under this protocol `version`. `acceptance` is what accepting the duel
    /// or the match pays, and other actions ignore it.
    ///
    /// `Settle` has none, since its arguments come from the beacon, and nor has `MapAccount`.
    pub fn call(&self, version: u32, acceptance: Amount) -> Option<Call> {
        Some(match *self {
            Self::Mint { set, count } => mint(set, count),
            Self::Fuse { cards } => fuse(cards),
            Self::Evolve { cards } => evolve(cards),
            Self::Challenge { ref deck } => challenge(deck),
            Self::OpenDuel { set, commitment, stake, lifetime, opponent, tier_cap } => {
                open_duel(&Terms { set, commitment, stake: stake.0, opponent, tier_cap }, lifetime)
            }
            Self::AcceptDuel { duel, ref deck } => accept_duel(duel, deck, acceptance),
            Self::RevealDuel { duel, ref deck, salt } => reveal_duel(duel, deck, salt),
            Self::CloseDuel { duel } => close_duel(duel),
            Self::CancelDuel { duel } => cancel_duel(duel),
            Self::Transfer { id, to } => transfer(to, id),
            Self::Approve { id, operator, approved } => approve(operator, id, approved),
            Self::Offer { id, price } => offer(id, price.map(|it| it.0)),
            Self::OfferMany { ref offers } => match offers[..] {
                [CardOffer { id, price, .. }] if !Ability::Batches.is_in(version) => {
                    offer(id, price.map(|it| it.0))
                }
                _ => offer_many(&offers.iter().copied().map(Offer::from).collect::<Vec<_>>()),
            },
            Self::Buy { id, price, prize, wear } => {
                buy(id, Listing { price: price.0, prize: prize.0, wear })
            }
            Self::Sponsor { amount } => sponsor(amount.0),
            Self::RequestDraw => request_draw(),
            Self::Claim { id } => claim(id),
            Self::ClaimMany { ref ids } => match ids[..] {
                [id] => claim(id),
                _ => claim_many(ids),
            },
            Self::Withdraw => withdraw(),
            Self::WithdrawTo { to, .. } => withdraw_to(to.address()),
            Self::SetName { ref name } => set_name(name),
            Self::OpenMatch { commitment, key, stake, lifetime, window, opponent, fame_cap } => {
                let stake = stake.0;
                let terms = MatchTerms { commitment, stake, opponent, key, fame_cap, window };
                open_match(&terms, lifetime)
            }
            Self::CancelMatch { id } => cancel_match(id),
            Self::AcceptMatch { id, ref deck, key } => accept_match(id, deck, key, acceptance),
            Self::RevealMatch { id, ref deck, salt } => reveal_match(id, deck, salt),
            Self::AdvanceMatch { id, ref proof, hurry } => advance_match(id, proof, hurry),
            Self::CloseMatch { id } => close_match(id),
            Self::Settle | Self::MapAccount => return None,
        })
    }
}

pub fn mint(set: Set, count: u8) -> Call {
    Call::new("mint", (set, count)).costing(Purchase::Mint { set, count })
}

pub fn fuse(cards: [CardId; 2]) -> Call {
    Call::new("fuse", cards).costing(Purchase::Craft)
}

pub fn evolve(cards: [CardId; 3]) -> Call {
    Call::new("evolve", cards).costing(Purchase::Craft)
}

pub fn challenge(deck: &Deck<CardId>) -> Call {
    Call::new("challenge", deck).costing(Purchase::Challenge)
}

pub fn open_duel(terms: &Terms, lifetime: u32) -> Call {
    Call::new("open_duel", (terms, lifetime)).costing(Purchase::OpenDuel { stake: terms.stake })
}

pub fn cancel_duel(duel: DuelId) -> Call {
    Call::new("cancel_duel", duel)
}

pub fn accept_duel(duel: DuelId, deck: &Deck<CardId>, stake: Amount) -> Call {
    Call::new("accept_duel", (duel, deck)).paying(stake)
}

pub fn reveal_duel(duel: DuelId, deck: &Deck<CardId>, salt: [u8; 32]) -> Call {
    Call::new("reveal_duel", (duel, deck, salt))
}

pub fn close_duel(duel: DuelId) -> Call {
    Call::new("close_duel", duel)
}

pub fn open_match(terms: &MatchTerms, lifetime: u32) -> Call {
    Call::new("open_match", (terms, lifetime)).costing(Purchase::OpenDuel { stake: terms.stake })
}

pub fn cancel_match(id: MatchId) -> Call {
    Call::new("cancel_match", id)
}

pub fn accept_match(id: MatchId, deck: &Deck<CardId>, key: Address, payment: Amount) -> Call {
    Call::new("accept_match", (id, deck, key)).paying(payment)
}

pub fn reveal_match(id: MatchId, deck: &Deck<CardId>, salt: [u8; 32]) -> Call {
    Call::new("reveal_match", (id, deck, salt))
}

pub fn advance_match(id: MatchId, proof: &Proof, hurry: bool) -> Call {
    Call::new("advance_match", (id, proof, hurry))
}

pub fn close_match(id: MatchId) -> Call {
    Call::new("close_match", id)
}

pub fn settle(round: u64, signature: Signature, limit: u32) -> Call {
    Call::new("settle", (round, signature, limit))
}

pub fn offer(id: CardId, price: Option<Amount>) -> Call {
    Call::new("offer", (id, price))
}

pub fn offer_many(offers: &[Offer]) -> Call {
    Call::new("offer_many", offers)
}

pub fn buy(id: CardId, seen: Listing) -> Call {
    Call::new("buy", (id, seen)).paying(seen.price)
}

pub fn sponsor(amount: Amount) -> Call {
    Call::new("sponsor", ()).paying(amount)
}

pub fn request_draw() -> Call {
    Call::new("request_draw", ())
}

pub fn claim(id: CardId) -> Call {
    Call::new("claim", id)
}

pub fn claim_many(ids: &[CardId]) -> Call {
    Call::new("claim_many", ids)
}

pub fn withdraw() -> Call {
    Call::new("withdraw", ())
}

pub fn withdraw_to(to: Address) -> Call {
    Call::new("withdraw_to", to)
}

pub fn set_name(name: &str) -> Call {
    Call::new("set_name", name)
}

pub fn transfer(to: Address, id: CardId) -> Call {
    Call::new("PSP34::transfer", (to, Id::U32(id), Vec::<u8>::new()))
}

pub fn approve(operator: Address, id: Option<CardId>, approved: bool) -> Call {
    Call::new("PSP34::approve", (operator, id.map(Id::U32), approved))
}
