//! The contract's call for each thing that a player can ask for.
//!
//! `chimera_client::messages` describes each message.

use crate::{Ability, Action, CardOffer, older};
use blake2::{Blake2b, Digest, digest::consts::U32};
use chimera_rules::{
    Deck, Set, Side,
    beacon::Signature,
    protocol::{
        Address, Amount, CardId, ContestId, Kind, Listing, MatchId, Mode, Offer, Purchase, Terms,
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
    /// What this side of a contest with this stake pays in.
    Entry { kind: Kind, side: Side, stake: Amount },
}

impl Call {
    /// Any ink! message or constructor. It pays nothing.
    pub fn new(label: &'static str, arguments: impl Encode) -> Self {
        Self { label, data: (selector(label), arguments).encode(), value: Payment::Exact(0) }
    }

    pub(crate) fn paying(self, amount: Amount) -> Self {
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

/// Whether `data` is a call to a message with one of these names.
pub fn is_call_to(data: &[u8], labels: &[&str]) -> bool {
    labels.iter().any(|label| data.starts_with(&selector(label)))
}

/// Substrate's hash.
pub fn blake2(bytes: &[u8]) -> [u8; 32] {
    Blake2b::<U32>::digest(bytes).into()
}

impl Action {
    /// The call that does this in a game of this protocol `version`. `stake` is that of the contest
    /// being accepted, and other actions ignore it.
    ///
    /// `Settle` has no call, since its arguments come from the beacon, and nor has `MapAccount`. An
    /// opening has none until its `might_cap` is filled in, nor an acceptance until its `offer` is.
    pub fn call(&self, version: u32, stake: Amount) -> Option<Call> {
        let cards_hold_prizes = Ability::ClaimingPrizes.is_in(version);
        Some(match *self {
            Self::Mint { set, count } => mint(set, count),
            Self::Fuse { cards } => fuse(cards),
            Self::Evolve { cards } => evolve(cards),
            Self::Challenge { ref deck } => challenge(deck),
            Self::EnterLadder { set, ref deck } => enter_ladder(set, deck),
            Self::OpenDuel { set, ref deck, stake, lifetime, opponent, tier_cap, might_cap } => {
                let (stake, might_cap, mode) = (stake.0, might_cap?.0, Mode::Duel);
                let terms = Terms { set, stake, opponent, tier_cap, might_cap, mode };
                open_contest(&terms, deck, lifetime)
            }
            Self::OpenMatch { ref deck, key, stake, lifetime, window, opponent, might_cap } => {
                let (stake, might_cap, mode) = (stake.0, might_cap?.0, Mode::Match { key, window });
                let (set, tier_cap) = (Set::Natomon, None);
                let terms = Terms { set, stake, opponent, tier_cap, might_cap, mode };
                open_contest(&terms, deck, lifetime)
            }
            Self::AcceptDuel { duel, ref deck, offer } => {
                accept_contest(Kind::Duel.id(duel), offer?, deck, None, stake)
            }
            Self::AcceptMatch { id, ref deck, key, offer } => {
                accept_contest(Kind::Match.id(id), offer?, deck, Some(key), stake)
            }
            Self::CancelDuel { duel } => cancel(Kind::Duel.id(duel)),
            Self::CancelMatch { id } => cancel(Kind::Match.id(id)),
            Self::CloseDuel { duel } => close(Kind::Duel.id(duel)),
            Self::CloseMatch { id } => close(Kind::Match.id(id)),
            Self::AdvanceMatch { id, ref proof, hurry } => advance_match(id, proof, hurry),
            Self::HurryMatch { id } => hurry_match(id),
            Self::Transfer { id, to } => transfer(to, id),
            Self::Approve { id, operator, approved } => approve(operator, id, approved),
            Self::Offer { id, price } => offer(id, price.map(|price| price.0)),
            Self::OfferMany { ref offers } => {
                let plain =
                    |&CardOffer { id, price, .. }| Offer { id, price: price.map(|it| it.0) };
                match offers.iter().map(plain).collect::<Vec<_>>()[..] {
                    [Offer { id, price }] if !Ability::Batches.is_in(version) => offer(id, price),
                    _ if cards_hold_prizes => older::calls::offer_many(offers),
                    ref offers => offer_many(offers),
                }
            }
            Self::Buy { id, price, prize, wear } => match cards_hold_prizes {
                true => older::calls::buy(id, Listing { price: price.0, wear }, prize.0),
                false => buy(id, Listing { price: price.0, wear }),
            },
            Self::Sponsor { amount } => sponsor(amount.0),
            Self::RequestDraw => request_draw(),
            Self::Withdraw => withdraw(),
            Self::WithdrawTo { to, .. } => withdraw_to(to.address()),
            Self::SetName { ref name } => set_name(name),
            Self::RevealDuel { duel, ref deck, salt } => {
                older::calls::reveal(Kind::Duel.id(duel), deck, salt)
            }
            Self::RevealMatch { id, ref deck, salt } => {
                older::calls::reveal(Kind::Match.id(id), deck, salt)
            }
            Self::Claim { id } => older::calls::claim(&[id]),
            Self::ClaimMany { ref ids } => older::calls::claim(ids),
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

pub fn enter_ladder(set: Set, deck: &Deck<CardId>) -> Call {
    Call::new("enter_ladder", (set, deck)).costing(Purchase::Challenge)
}

pub fn open_contest(terms: &Terms, deck: &Deck<CardId>, lifetime: u32) -> Call {
    let value = Payment::Entry { kind: terms.kind(), side: Side::First, stake: terms.stake };
    Call { value, ..Call::new("open_contest", (terms, deck, lifetime)) }
}

pub fn accept_contest(
    id: ContestId,
    offer: [u8; 32],
    deck: &Deck<CardId>,
    key: Option<Address>,
    stake: Amount,
) -> Call {
    let value = Payment::Entry { kind: id.kind, side: Side::Second, stake };
    Call { value, ..Call::new("accept_contest", (id, offer, deck, key)) }
}

pub fn cancel(ContestId { kind, number }: ContestId) -> Call {
    Call::new(if kind == Kind::Duel { "cancel_duel" } else { "cancel_match" }, number)
}

pub fn close(ContestId { kind, number }: ContestId) -> Call {
    Call::new(if kind == Kind::Duel { "close_duel" } else { "close_match" }, number)
}

pub fn advance_match(id: MatchId, proof: &Proof, hurry: bool) -> Call {
    Call::new("advance_match", (id, proof, hurry))
}

pub fn hurry_match(id: MatchId) -> Call {
    Call::new("hurry_match", id)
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
