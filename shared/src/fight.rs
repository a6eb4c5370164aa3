//! Fighting a duel of any set, or a challenge.

use crate::{
    Card, Condition, Deck, Dice, Hasher, Seed, elemental, gabimon, log::Log, natomon,
    protocol::card_seed,
};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// A side of a fight. In JSON it is 0 or 1.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum Side {
    /// The opener, the challenger, or a ladder's entrant.
    First,
    /// The accepter, the wild monsters, or a ladder's seat.
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    pub const fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn roll(dice: &mut Dice) -> Self {
        if dice.below(2) == 0 { Self::First } else { Self::Second }
    }
}

#[derive(Clone, Copy, Debug, Decode, Default, Encode, Eq, PartialEq, TypeInfo)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    pub turns: u16,
    /// Each side's total HP at the end: in hundredths for Elementals, and 0 for Gabimon.
    pub hp_left: [u32; 2],
    /// What the winner of a Natomon duel earns.
    pub fame: u32,
}

/// A card that can fight: a bare [`Card`], or a minted one with its wear and wins.
pub trait Playable {
    fn card(&self) -> &Card;

    fn condition(&self) -> Condition {
        Condition::default()
    }

    /// The level in a challenge of a monster that began at `starting_level`.
    fn level(&self, starting_level: u8) -> u8 {
        self.condition().level(starting_level)
    }
}

impl Playable for Card {
    fn card(&self) -> &Card {
        self
    }
}

/// Puts a duel's listed decks in the order that its `seed` chooses. Neither player knows that order,
/// so an accepter gains little by seeing the opener's deck.
///
/// The shuffle has dice of its own, so [`duel`] replays the fight from the shuffled decks alone.
pub fn shuffle_fighters<H: Hasher, C>(decks: [&mut Deck<C>; 2], seed: Seed) {
    let mut dice = draw_dice::<H>(seed);
    for deck in decks {
        dice.shuffle(&mut deck.0);
    }
}

/// The dice that decide who meets whom, before the fight's own.
pub(crate) fn draw_dice<H: Hasher>(seed: Seed) -> Dice {
    Dice::new(card_seed::<H>(seed, 0))
}

/// Fights a duel with the decks in the order given, without allocating or failing. Decks that
/// [`Deck::check`] refuses give a meaningless result.
pub fn duel<H: Hasher, C: Playable>(
    decks: [&Deck<C>; 2],
    seed: Seed,
    log: &mut impl Log,
) -> Outcome {
    let dice = &mut Dice::new(seed);
    match decks.map(|deck| deck.0.first().map(|slot| slot.card.card())) {
        [Some(Card::Natomon(_)), Some(Card::Natomon(_))] => natomon::duel::<H, C>(decks, dice, log),
        [Some(Card::Elemental(_)), Some(Card::Elemental(_))] => elemental::duel(decks, dice, log),
        [Some(Card::Gabimon(a)), Some(Card::Gabimon(b))] => gabimon::duel([*a, *b], dice, log),
        _ => Outcome::default(),
    }
}

/// Fights a Natomon deck, at its levels, against as many wild monsters as it has monsters.
pub fn challenge<H: Hasher, C: Playable>(
    deck: &Deck<C>,
    seed: Seed,
    log: &mut impl Log,
) -> Outcome {
    natomon::challenge::<H, C>(deck, &mut Dice::new(seed), log)
}
