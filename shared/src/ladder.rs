//! A ladder: whom an entrant meets among its seats, and who keeps a seat afterwards.

use crate::{
    Deck, DeckLimits, Hasher, Outcome, Playable, Seed, Set,
    deck::MAX_CARDS,
    duel,
    elemental::SQUAD,
    fight::draw_dice,
    log::Log,
    protocol::{Address, CardId, Error, Lineup, RequestId, Time},
};
use alloc::vec::Vec;
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// The sets that have a ladder. Gabimon have no might to be paired by.
pub const SETS: [Set; 2] = [Set::Natomon, Set::Elemental];
pub const SEATS: usize = 32;
/// The dice choose among this many seats, so that no entrant can be sure whom they will meet.
pub const RIVALS: usize = 3;
/// Ratings start afresh after each span of these seconds from the deployment.
pub const SEASON: Time = 28 * 24 * 60 * 60;

/// What a set's ladder allows of a deck.
pub fn limits(set: Set) -> Result<DeckLimits, Error> {
    match set {
        Set::Natomon => Ok(DeckLimits::of(set)),
        Set::Elemental => Ok(DeckLimits { squad: Some(SQUAD as u8), ..DeckLimits::of(set) }),
        Set::Gabimon => Err(Error::NoLadder),
    }
}

/// The season, from 1, in which `time` falls.
pub fn season_at(deployed_at: Time, time: Time) -> u32 {
    (time.saturating_sub(deployed_at) / SEASON) as u32 + 1
}

/// Enough of a deck to pair it and to displace it.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Seat {
    /// The request that entered the deck, which has the cards themselves.
    pub id: RequestId,
    pub account: Address,
    pub might: u32,
    /// Padded with 0, which is no card's id.
    cards: [CardId; MAX_CARDS],
}

impl Seat {
    pub fn new<H: Hasher>(id: RequestId, account: Address, lineup: &Lineup) -> Self {
        Self::with_might(id, account, lineup, lineup.might::<H>().unwrap_or(0))
    }

    /// For a deck whose might is known already.
    pub fn with_might(id: RequestId, account: Address, lineup: &Lineup, might: u32) -> Self {
        let mut cards = [0; MAX_CARDS];
        for (place, card) in cards.iter_mut().zip(lineup.cards()) {
            *place = card.id;
        }
        Self { id, account, might, cards }
    }

    /// An account has one seat. So has a card, or one deck that is passed round could fill a ladder.
    fn displaces(&self, other: &Self) -> bool {
        let shares = |card: &CardId| *card != 0 && other.cards.contains(card);
        self.account == other.account || self.cards.iter().any(shares)
    }

    /// The greater might over the lesser, in thousandths.
    fn gap_to(&self, other: &Self) -> u64 {
        let (greater, lesser) = (self.might.max(other.might), self.might.min(other.might));
        1000 * u64::from(greater) / u64::from(lesser.max(1))
    }
}

/// The seats, newest first.
#[derive(Clone, Debug, Decode, Default, Encode, Eq, PartialEq)]
pub struct Ladder(pub Vec<Seat>);

impl Ladder {
    /// The ids of the seats that `entrant` may meet: the nearest in might first, and the newer
    /// among equals.
    pub fn rivals(&self, entrant: &Seat) -> Vec<RequestId> {
        let mut nearest = [(u64::MAX, None); RIVALS];
        for seat in &self.0 {
            let mut ranked = (entrant.gap_to(seat), Some(seat.id));
            // Most seats are too far, and the contract pays for each test of a seat's cards.
            let place = nearest.iter().position(|&(gap, _)| ranked.0 < gap);
            for other in
                &mut nearest[place.filter(|_| !entrant.displaces(seat)).unwrap_or(RIVALS)..]
            {
                core::mem::swap(other, &mut ranked);
            }
        }
        nearest.iter().filter_map(|&(_, id)| id).collect()
    }

    /// The id of the seat that `entrant` meets, unless there is none to meet.
    pub fn rival<H: Hasher>(&self, entrant: &Seat, seed: Seed) -> Option<RequestId> {
        let rivals = self.rivals(entrant);
        rivals.get(draw_dice::<H>(seed).below(rivals.len() as u32) as usize).copied()
    }

    /// Makes `entrant` the newest seat, and tells `vacate` the id of each seat that goes.
    pub fn seat(&mut self, entrant: Seat, mut vacate: impl FnMut(RequestId)) {
        let mut seats = Vec::with_capacity(SEATS);
        seats.push(entrant);
        for seat in &self.0 {
            match entrant.displaces(seat) || seats.len() == SEATS {
                true => vacate(seat.id),
                false => seats.push(*seat),
            }
        }
        self.0 = seats;
    }
}

/// The entrant's and the rival's listed decks, in the order in which they fight.
pub fn as_fought<H: Hasher, C: Clone>(decks: [&Deck<C>; 2], seed: Seed) -> [Deck<C>; 2] {
    let mut dice = draw_dice::<H>(seed);
    // The first roll chose the rival. A roll moves the dice on alike, whatever its bound.
    dice.below(1);
    let mut decks = [decks[0].clone(), decks[1].clone()];
    for deck in &mut decks {
        dice.shuffle(&mut deck.0);
    }
    decks
}

/// Fights the entrant's listed deck against the rival's. It earns no fame, since two accounts can
/// farm anything.
pub fn fight<H: Hasher, C: Playable + Clone>(
    decks: [&Deck<C>; 2],
    seed: Seed,
    log: &mut impl Log,
) -> Outcome {
    let [entrant, rival] = &as_fought::<H, C>(decks, seed);
    Outcome { fame: 0, ..duel::<H, C>([entrant, rival], seed, log) }
}
