//! One constructor for each of the contract's messages. Payable ones pay the right amount.
//!
//! A message that needs an [`chimera_play::Ability`] which the game lacks fails with
//! [`crate::Error::ContractTooOld`].

pub mod older;

use crate::Message;
use chimera_play::{
    Contest, Event,
    calls::{self, Call, Payment, TOKEN_URI},
    ladder::Seated,
    older::{decode_settings, decode_status},
};
use chimera_rules::{
    Deck, Set,
    beacon::Signature,
    protocol::{
        Account, Address, Amount, Beacon, CardId, CardRecord, ContestId, ContestRecord, Kind,
        Listing, MatchId, Offer, Predecessor, Purchase, Request, RequestId, Settings, Status,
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

/// The constructor of a game that opens once it has copied the cards of the one at `predecessor`.
pub fn new_successor(
    settings: &Settings,
    beacon: &Beacon,
    base_uri: &str,
    predecessor: Address,
) -> Message<()> {
    action(Call::new("new_successor", (settings, beacon, base_uri, predecessor)))
}

/// Copies up to `limit` of the predecessor's next cards. Its dry run gives how many would be left.
pub fn copy_cards(limit: u32) -> Message<u32> {
    Message::fallible(Call::new("copy_cards", limit))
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

/// Fights a seat of about the deck's might, and takes a seat.
pub fn enter_ladder(set: Set, deck: &Deck<CardId>) -> Message<RequestId> {
    queued(calls::enter_ladder(set, deck))
}

/// Offers a duel or a match for `lifetime` seconds, and gives its number.
pub fn open_contest(terms: &Terms, deck: &Deck<CardId>, lifetime: u32) -> Message<u32> {
    Message::fallible(calls::open_contest(terms, deck, lifetime))
        .with_outcome(first!(Event::Contest { id, .. } => id.number))
}

/// Accepts exactly this `offer`. A match takes the `key` that will sign the caller's moves.
pub fn accept_contest(offer: &Contest, deck: &Deck<CardId>, key: Option<Address>) -> Message<()> {
    // An older game's offer has no hash, and that game lacks the message too.
    let hash = offer.offer_hash().unwrap_or_default();
    action(calls::accept_contest(offer.id, hash, deck, key, offer.terms.stake))
}

/// Cuts the lifetime of the caller's unaccepted contest to 60 s from now.
pub fn cancel(id: ContestId) -> Message<()> {
    action(calls::cancel(id))
}

/// Ends a contest whose deadline has passed. A hurried match's first close only starts its last call.
pub fn close(id: ContestId) -> Message<()> {
    action(calls::close(id))
}

/// Records a longer transcript, which settles the match if its fight is over. With `hurry`, it also
/// starts the opponent's clock.
pub fn advance_match(id: MatchId, proof: &Proof, hurry: bool) -> Message<()> {
    action(calls::advance_match(id, proof, hurry))
}

/// Starts a clock against the side that must send the next message, which may be the caller's.
pub fn hurry_match(id: MatchId) -> Message<()> {
    action(calls::hurry_match(id))
}

/// Settles at most `limit` requests of `round` from the queue's head, and gives how many.
pub fn settle(round: u64, signature: Signature, limit: u32) -> Message<u32> {
    Message::fallible(calls::settle(round, signature, limit)).with_outcome(|events| {
        let settled = |event: &&_| matches!(event, Event::Settled { .. });
        events.iter().filter(settled).count().try_into().ok()
    })
}

/// Voids a queue whose head is 30 days overdue, refunds at most `limit` of the voided requests, and
/// gives how many.
pub fn refund(limit: u32) -> Message<u32> {
    Message::fallible(Call::new("refund", limit)).with_outcome(|events| {
        let refunded = |event: &&_| matches!(event, Event::Refunded { .. });
        events.iter().filter(refunded).count().try_into().ok()
    })
}

/// Offers a card for sale, or with `None` withdraws the offer.
pub fn offer(id: CardId, price: Option<Amount>) -> Message<()> {
    action(calls::offer(id, price))
}

/// Makes or withdraws up to 32 offers, all or none. [`crate::Game::message_for`] has this message
/// and [`buy`] for a game of any protocol.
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
    Message::with_decoder(Call::new("settings", ()), |output| {
        Some(decode_settings(output.strip_prefix(&[0])?)?.0)
    })
}

pub fn beacon() -> Message<Beacon> {
    Message::new("beacon", ())
}

pub fn predecessor() -> Message<Option<Predecessor>> {
    Message::new("predecessor", ())
}

/// The contract's counters.
pub fn status() -> Message<Status> {
    Message::with_decoder(Call::new("status", ()), |output| {
        decode_status(output.strip_prefix(&[0])?)
    })
}

/// A ladder's seats, newest first.
pub fn ladder(set: Set) -> Message<Vec<Seated>> {
    Message::new("ladder", set)
}

/// The highest request that has been voided, or 0.
pub fn voided() -> Message<RequestId> {
    Message::new("voided", ())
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

/// Up to 32 records from `first`. [`crate::Game::contests_at`] reads a game of any protocol.
pub fn contests(kind: Kind, first: u32, count: u32) -> Message<Vec<ContestRecord>> {
    Message::new("contests", (kind, first, count))
}

/// The highest match id so far.
pub fn match_count() -> Message<MatchId> {
    Message::new("match_count", ())
}

/// The match that `opener` opened with this `key`.
pub fn match_with_key(opener: Address, key: Address) -> Message<Option<MatchId>> {
    Message::new("match_with_key", (opener, key))
}

/// How many matches an account has opened or accepted that have not ended.
pub fn unfinished_matches(account: Address) -> Message<u32> {
    Message::new("unfinished_matches", account)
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
