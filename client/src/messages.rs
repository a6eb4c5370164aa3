//! One constructor for each of the contract's messages. Payable ones pay the right amount.
//!
//! A message that needs an [`chimera_play::Ability`] which the game lacks fails with
//! [`crate::Error::ContractTooOld`].

use crate::Message;
use chimera_play::{
    Event,
    calls::{self, Call, Payment, TOKEN_URI},
};
use chimera_rules::{
    Deck, Set,
    beacon::Signature,
    protocol::{
        Account, Address, Amount, Beacon, CardId, CardRecord, Duel, DuelId, Listing, Match,
        MatchId, MatchTerms, Offer, Proposal, Purchase, Request, RequestId, Settings, Status,
        Terms, psp34::Id,
    },
    transcript::Proof,
};

/// The first game event that matches a pattern gives a message's result.
macro_rules! first {
    ($event:pat => $value:expr) => {
        |events| {
            events.iter().find_map(|event| match event {
                $event => Some($value),
                _ => None,
            })
        }
    };
}

fn action(call: Call) -> Message<()> {
    Message::fallible(call).with_outcome(|_| Some(()))
}

fn queued(call: Call) -> Message<RequestId> {
    Message::fallible(call).with_outcome(first!(Event::Requested { id, .. } => *id))
}

/// The constructor. Its caller becomes the deployment's owner.
pub fn new(settings: &Settings, beacon: &Beacon) -> Message<()> {
    action(Call::new("new", (settings, beacon)))
}

/// The constructor, with a base for ERC-721's `tokenURI`, which is `base_uri`, the id and
/// `/metadata.json`.
pub fn new_with_base_uri(settings: &Settings, beacon: &Beacon, base_uri: &str) -> Message<()> {
    action(Call::new("new_with_base_uri", (settings, beacon, base_uri)))
}

pub fn mint(set: Set, count: u8) -> Message<RequestId> {
    queued(calls::mint(set, count))
}

/// Burns two Elementals for one that has both their elements.
pub fn fuse(cards: [CardId; 2]) -> Message<RequestId> {
    queued(calls::fuse(cards))
}

/// Burns three Elementals for one of the next tier.
pub fn evolve(cards: [CardId; 3]) -> Message<RequestId> {
    queued(calls::evolve(cards))
}

/// Sends a deck against the house.
pub fn challenge(deck: &Deck<CardId>) -> Message<RequestId> {
    queued(calls::challenge(deck))
}

/// Offers a duel for `lifetime` seconds.
pub fn open_duel(terms: &Terms, lifetime: u32) -> Message<DuelId> {
    Message::fallible(calls::open_duel(terms, lifetime))
        .with_outcome(first!(Event::DuelOpened { duel, .. } => *duel))
}

/// Cuts the lifetime of the caller's unaccepted duel to 60 s from now.
pub fn cancel_duel(duel: DuelId) -> Message<()> {
    action(calls::cancel_duel(duel))
}

/// Accepts a duel, paying its `stake`.
pub fn accept_duel(duel: DuelId, deck: &Deck<CardId>, stake: Amount) -> Message<()> {
    action(calls::accept_duel(duel, deck, stake))
}

/// Shows the opener's deck. Even a dry run tells it to the node, so wait for a final acceptance.
pub fn reveal_duel(duel: DuelId, deck: &Deck<CardId>, salt: [u8; 32]) -> Message<RequestId> {
    queued(calls::reveal_duel(duel, deck, salt))
}

/// Ends a duel whose deadline has passed.
pub fn close_duel(duel: DuelId) -> Message<()> {
    action(calls::close_duel(duel))
}

/// Offers a match for `lifetime` seconds.
pub fn open_match(terms: &MatchTerms, lifetime: u32) -> Message<MatchId> {
    Message::fallible(calls::open_match(terms, lifetime))
        .with_outcome(first!(Event::Match { id, .. } => *id))
}

/// Cuts the lifetime of the caller's unaccepted match to 60 s from now.
pub fn cancel_match(id: MatchId) -> Message<()> {
    action(calls::cancel_match(id))
}

/// Accepts a match. `key` will sign the moves, and [`MatchTerms::payment`] gives the `payment`.
pub fn accept_match(
    id: MatchId,
    deck: &Deck<CardId>,
    key: Address,
    payment: Amount,
) -> Message<()> {
    action(calls::accept_match(id, deck, key, payment))
}

/// Shows the opener's deck. Even a dry run tells it to the node, so wait for a final acceptance.
pub fn reveal_match(id: MatchId, deck: &Deck<CardId>, salt: [u8; 32]) -> Message<()> {
    action(calls::reveal_match(id, deck, salt))
}

/// Records a longer transcript, which settles the match if its fight is over. With `hurry`, it also
/// starts the opponent's clock.
pub fn advance_match(id: MatchId, proof: &Proof, hurry: bool) -> Message<()> {
    action(calls::advance_match(id, proof, hurry))
}

/// Starts a clock against the caller's opponent, who must send the next message.
pub fn hurry_match(id: MatchId) -> Message<()> {
    action(Call::new("hurry_match", id))
}

/// Ends a match whose deadline has passed.
pub fn close_match(id: MatchId) -> Message<()> {
    action(calls::close_match(id))
}

/// Settles at most `limit` requests of `round` from the queue's head, and gives how many.
pub fn settle(round: u64, signature: Signature, limit: u32) -> Message<u32> {
    Message::fallible(calls::settle(round, signature, limit)).with_outcome(|events| {
        let settled = |event: &&_| matches!(event, Event::Settled { .. });
        events.iter().filter(settled).count().try_into().ok()
    })
}

/// Offers a card for sale, or with `None` withdraws the offer.
pub fn offer(id: CardId, price: Option<Amount>) -> Message<()> {
    action(calls::offer(id, price))
}

/// Makes or withdraws up to 32 offers, all or none.
pub fn offer_many(offers: &[Offer]) -> Message<()> {
    action(calls::offer_many(offers))
}

/// Buys a card, if it is still as `seen`.
pub fn buy(id: CardId, seen: Listing) -> Message<()> {
    action(calls::buy(id, seen))
}

/// Adds to the tournament's pot.
pub fn sponsor(amount: Amount) -> Message<()> {
    action(calls::sponsor(amount))
}

/// Asks for the tournament's draw, which the pot pays for.
pub fn request_draw() -> Message<RequestId> {
    queued(calls::request_draw())
}

/// Moves a card's prize to its owner's credit.
pub fn claim(id: CardId) -> Message<Amount> {
    Message::fallible(calls::claim(id))
        .with_outcome(first!(Event::PrizeClaimed { amount, .. } => *amount))
}

/// Claims the prizes of up to 32 cards, all or none, and gives their sum.
pub fn claim_many(ids: &[CardId]) -> Message<Amount> {
    Message::fallible(calls::claim_many(ids)).with_outcome(|events| {
        let claimed = |event: &Event| match event {
            Event::PrizeClaimed { amount, .. } => Some(*amount),
            _ => None,
        };
        Some(events.iter().filter_map(claimed).sum())
    })
}

/// Pays out the caller's credit.
pub fn withdraw() -> Message<Amount> {
    Message::fallible(calls::withdraw())
        .with_outcome(first!(Event::Withdrawn { amount, .. } => *amount))
}

/// Pays the caller's credit to another address.
pub fn withdraw_to(to: Address) -> Message<Amount> {
    Message::fallible(calls::withdraw_to(to))
        .with_outcome(first!(Event::Withdrawn { amount, .. } => *amount))
}

/// Announces the caller's name. An empty name removes it.
pub fn set_name(name: &str) -> Message<()> {
    action(calls::set_name(name))
}

/// Proposes a replacement for a beacon that has stopped.
pub fn propose_beacon(beacon: &Beacon) -> Message<()> {
    action(Call::new("propose_beacon", beacon))
}

/// Adopts the proposed beacon, once its notice has passed.
pub fn adopt_beacon() -> Message<()> {
    action(Call::new("adopt_beacon", ()))
}

pub fn transfer(to: Address, id: CardId) -> Message<()> {
    action(calls::transfer(to, id))
}

/// Lets `operator` transfer one card, or with `None` all of the caller's.
pub fn approve(operator: Address, id: Option<CardId>, approved: bool) -> Message<()> {
    action(calls::approve(operator, id, approved))
}

pub fn version() -> Message<u32> {
    Message::new("version", ())
}

/// Who deployed the contract.
pub fn owner() -> Message<Address> {
    Message::new("owner", ())
}

/// Prices and periods.
pub fn settings() -> Message<Settings> {
    Message::new("settings", ())
}

pub fn beacon() -> Message<Beacon> {
    Message::new("beacon", ())
}

pub fn proposal() -> Message<Option<Proposal>> {
    Message::new("proposal", ())
}

/// The contract's counters.
pub fn status() -> Message<Status> {
    Message::new("status", ())
}

/// The exact payment for a purchase.
pub fn quote(purchase: Purchase) -> Message<Amount> {
    Message::fallible(Call::new("quote", purchase))
}

/// An address's card count, credit and fame.
pub fn account(address: Address) -> Message<Account> {
    Message::new("account", address)
}

/// A page of the ledger, in which burned cards are `None`.
pub fn cards(first: CardId, count: u32) -> Message<Vec<Option<CardRecord>>> {
    Message::new("cards", (first, count))
}

/// A card's unclaimed prize.
pub fn prize(id: CardId) -> Message<Amount> {
    Message::new("prize", id)
}

/// The unclaimed prizes of up to 128 cards from `first`.
pub fn prizes(first: CardId, count: u32) -> Message<Vec<Amount>> {
    Message::new("prizes", (first, count))
}

/// Up to 32 duels from `first`.
pub fn duels(first: DuelId, count: u32) -> Message<Vec<Duel>> {
    Message::new("duels", (first, count))
}

/// A duel, at any stage.
pub fn duel(duel: DuelId) -> Message<Option<Duel>> {
    Message::new("duel", duel)
}

pub fn duel_of(opener: Address, commitment: [u8; 32]) -> Message<Option<DuelId>> {
    Message::new("duel_of", (opener, commitment))
}

/// The highest match id so far.
pub fn match_count() -> Message<MatchId> {
    Message::new("match_count", ())
}

/// Up to 32 matches from `first`.
pub fn matches(first: MatchId, count: u32) -> Message<Vec<Match>> {
    Message::new("matches", (first, count))
}

pub fn match_of(opener: Address, commitment: [u8; 32]) -> Message<Option<MatchId>> {
    Message::new("match_of", (opener, commitment))
}

/// A request, until it is settled.
pub fn request(id: RequestId) -> Message<Option<Request>> {
    Message::new("request", id)
}

pub fn collection_id() -> Message<Id> {
    Message::new("PSP34::collection_id", ())
}

pub fn balance_of(owner: Address) -> Message<u32> {
    Message::new("PSP34::balance_of", owner)
}

pub fn owner_of(id: CardId) -> Message<Option<Address>> {
    Message::new("PSP34::owner_of", Id::U32(id))
}

/// Whether `operator` may transfer one card, or with `None` all of `owner`'s.
pub fn allowance(owner: Address, operator: Address, id: Option<CardId>) -> Message<bool> {
    Message::new("PSP34::allowance", (owner, operator, id.map(Id::U32)))
}

pub fn total_supply() -> Message<u128> {
    Message::new("PSP34::total_supply", ())
}

/// One of a card's traits, as UTF-8.
pub fn get_attribute(id: CardId, key: &str) -> Message<Option<Vec<u8>>> {
    Message::new("PSP34Metadata::get_attribute", (Id::U32(id), key))
}

/// ERC-721's `tokenURI`, which is empty if the game was given no base.
pub fn token_uri(id: CardId) -> Message<String> {
    Message {
        label: "tokenURI",
        data: [&TOKEN_URI[..], &[0; 28], &id.to_be_bytes()].concat(),
        value: Payment::Exact(0),
        // Solidity's ABI encodes a string as a 32-byte offset, a 32-byte length, and then the text.
        decode: |output| {
            let length = u32::from_be_bytes(*output.get(60..)?.first_chunk()?);
            String::from_utf8(output[64..].get(..length as usize)?.to_vec()).ok()
        },
        from_events: |_| None,
    }
}
