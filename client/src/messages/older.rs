//! The messages that only games of protocols 1 and 2 take. Today's game fails them with
//! [`crate::Error::Retired`].

use super::action;
use crate::Message;
use chimera_play::{
    Event,
    calls::Call,
    older::{
        calls, decode_settings,
        encodings::{Duel, Match, Proposal},
    },
};
use chimera_rules::{
    Deck,
    protocol::{Address, Amount, CardId, ContestId, DuelId, MatchId},
};

/// Shows the opener's deck. Even a dry run tells it to the node, so wait for a final acceptance.
pub fn reveal(id: ContestId, deck: &Deck<CardId>, salt: [u8; 32]) -> Message<()> {
    // A duel's reveal returns its request, which the receipt has too.
    Message { decode: |_| Some(()), ..action(calls::reveal(id, deck, salt)) }
}

/// Moves the prizes of up to 32 cards to their owner's credit, all or none, and gives their sum.
pub fn claim(ids: &[CardId]) -> Message<Amount> {
    Message::fallible(calls::claim(ids)).with_outcome(|events| {
        let claimed = |event: &Event| match event {
            Event::PrizePaid { amount, .. } => Some(*amount),
            _ => None,
        };
        Some(events.iter().filter_map(claimed).sum())
    })
}

/// A card's unclaimed prize.
pub fn prize(id: CardId) -> Message<Amount> {
    Message::new("prize", id)
}

/// The unclaimed prizes of up to 128 cards from `first`.
pub fn prizes(first: CardId, count: u32) -> Message<Vec<Amount>> {
    Message::new("prizes", (first, count))
}

/// The beacon that the owner has proposed in place of the game's own.
pub fn proposal() -> Message<Option<Proposal>> {
    Message::new("proposal", ())
}

/// The seconds that a duel's opener has to reveal. Today's game answers `None`.
pub fn reveal_window() -> Message<Option<u32>> {
    Message::with_decoder(Call::new("settings", ()), |output| {
        Some(decode_settings(output.strip_prefix(&[0])?)?.1)
    })
}

pub fn duel_of(opener: Address, commitment: [u8; 32]) -> Message<Option<DuelId>> {
    Message::new("duel_of", (opener, commitment))
}

pub fn match_of(opener: Address, commitment: [u8; 32]) -> Message<Option<MatchId>> {
    Message::new("match_of", (opener, commitment))
}

pub fn duel(id: DuelId) -> Message<Option<Duel>> {
    Message::new("duel", id)
}

pub fn duels(first: DuelId, count: u32) -> Message<Vec<Duel>> {
    Message::new("duels", (first, count))
}

pub fn matches(first: MatchId, count: u32) -> Message<Vec<Match>> {
    Message::new("matches", (first, count))
}
