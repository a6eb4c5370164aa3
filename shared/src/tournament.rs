//! The Gabimon knockout, and how its pot is shared.

use crate::{
    Dice, Seed,
    gabimon::Gabimon,
    protocol::{Amount, share},
};
use arrayvec::ArrayVec;
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// The fewest cards that make a tournament.
pub const MIN_ENTRANTS: u16 = 2;

const CHAMPION_SHARE: u16 = 5000;
/// What each loser gets, in basis points, by the size of the field that began their round.
const fn loser_share(field: usize) -> Option<u16> {
    match field {
        2 => Some(2000),
        3..=4 => Some(1000),
        5..=8 => Some(250),
        _ => None,
    }
}

/// Money that belongs to a card until its owner claims it.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Prize {
    /// The Gabimon's number.
    pub number: u16,
    /// What it won.
    pub amount: Amount,
}

/// One battle of the bracket.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Bout {
    /// From 1.
    pub round: u8,
    /// The card listed first.
    pub first: Gabimon,
    /// Its opponent, or `None` for an Arenabot.
    pub second: Option<Gabimon>,
    /// Whether the first card won.
    pub first_won: bool,
}

/// How a tournament ended.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Standings {
    /// `None` with fewer than two entrants.
    pub champion: Option<Gabimon>,
    /// The champion's first, then by the round lost, latest first.
    pub prizes: ArrayVec<Prize, 8>,
}

/// Plays out a tournament. `entrants` comes in mint order, and is used as scratch space.
pub fn play(
    entrants: &mut [Gabimon],
    seed: Seed,
    pot: Amount,
    mut watch: impl FnMut(Bout),
) -> Standings {
    let mut standings = Standings::default();
    if entrants.len() < MIN_ENTRANTS.into() {
        return standings;
    }
    let dice = &mut Dice::new(seed);
    for last in (1..entrants.len()).rev() {
        entrants.swap(last, dice.below(last as u32 + 1) as usize);
    }
    let mut award = |card: Gabimon, points| {
        standings.prizes.push(Prize { number: card.number(), amount: share(pot, points) });
    };

    let (mut field, mut round) = (entrants.len(), 0);
    while field > 1 {
        round += 1;
        let (odd, consolation) = (field % 2, loser_share(field));
        let last = entrants[field - 1];
        // Winners are written at or behind the pair being read, so one list serves both rounds.
        for pair in 0..field / 2 {
            let (first, second) = (entrants[2 * pair], entrants[2 * pair + 1]);
            let first_won = dice.chance(first.win_percent(second));
            let (winner, loser) = if first_won { (first, second) } else { (second, first) };
            entrants[pair + odd] = winner;
            watch(Bout { round, first, second: Some(second), first_won });
            if let Some(points) = consolation {
                award(loser, points);
            }
        }
        if odd == 1 {
            entrants[0] = last;
            watch(Bout { round, first: last, second: None, first_won: true });
        }
        field = field.div_ceil(2);
    }
    award(entrants[0], CHAMPION_SHARE);
    standings.prizes.reverse();
    standings.champion = Some(entrants[0]);
    standings
}
