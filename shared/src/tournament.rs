//! The Gabimon knockout, and how its pot is shared.

use crate::{
    Dice, Seed,
    gabimon::{Gabimon, Strengths},
    protocol::{Amount, share},
};
use alloc::{vec, vec::Vec};
use arrayvec::ArrayVec;
use codec::{Decode, Encode};
use core::cell::Cell;
use scale_info::TypeInfo;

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

/// What a Gabimon won.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Prize {
    /// The Gabimon's number.
    pub number: u16,
    pub amount: Amount,
}

/// One battle of the bracket.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Bout {
    /// From 1.
    pub round: u8,
    pub first: Gabimon,
    /// `None` is an Arenabot, which gives `first` a bye.
    pub second: Option<Gabimon>,
    pub first_won: bool,
}

#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Standings {
    /// `None` with fewer than two entrants.
    pub champion: Option<Gabimon>,
    /// The champion's prize comes first, then the losers', from the final backwards.
    pub prizes: ArrayVec<Prize, 8>,
}

/// [`play`], with nobody watching. A generic function would be compiled in the contract's crate, and
/// so for size. This one is compiled here, for speed.
#[inline(never)]
pub fn standings(entrants: &mut [Gabimon], seed: Seed, pot: Amount) -> Standings {
    play(entrants, seed, pot, |_| {})
}

/// Plays out a tournament, and passes each bout to `watch`. `entrants` must be in mint order, and
/// is overwritten.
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
    shuffle(entrants, dice);
    let strengths = &Strengths::new();
    let mut award = |card: Gabimon, points| {
        standings.prizes.push(Prize { number: card.number(), amount: share(pot, points) });
    };

    let (mut field, mut round) = (entrants.len(), 0);
    while field > 1 {
        round += 1;
        let cards = &mut entrants[..field];
        // Only a field of up to eight has prizes, and so needs to know its losers.
        let before: ArrayVec<Gabimon, 8> = ArrayVec::try_from(&*cards).unwrap_or_default();
        let odds = odds(cards, strengths);
        play_round(cards, round, &odds, dice, &mut watch);
        if let Some(points) = loser_share(field) {
            for (&[first, second], &winner) in before.as_chunks().0.iter().zip(&cards[field % 2..])
            {
                award(if winner == first { second } else { first }, points);
            }
        }
        field = field.div_ceil(2);
    }
    award(entrants[0], CHAMPION_SHARE);
    standings.prizes.reverse();
    standings.champion = Some(entrants[0]);
    standings
}

// Each loop below runs 10,000 times, and has a function to itself so that its variables fit the
// contract's 13 registers.

#[inline(never)]
fn shuffle(entrants: &mut [Gabimon], dice: &mut Dice) {
    dice.shuffle(entrants);
}

/// In each of a round's bouts, the first card's chance of winning, in percent.
#[inline(never)]
fn odds(field: &[Gabimon], strengths: &Strengths) -> Vec<u8> {
    let mut odds = vec![0; field.len() / 2];
    for (percent, &[first, second]) in odds.iter_mut().zip(field.as_chunks().0) {
        *percent = strengths.win_percent(first, second) as u8;
    }
    odds
}

/// Leaves the next round's field at the start of `field`: any card with a bye, then the winners.
#[inline(never)]
fn play_round(
    field: &mut [Gabimon],
    round: u8,
    odds: &[u8],
    dice: &mut Dice,
    watch: &mut impl FnMut(Bout),
) {
    let places = Cell::from_mut(field).as_slice_of_cells();
    let (pairs, odd_one) = places.as_chunks();
    let bye = odd_one.first().map(Cell::get);
    // A winner only overwrites a card that has already been read.
    for (([first, second], place), &percent) in pairs.iter().zip(&places[odd_one.len()..]).zip(odds)
    {
        let (first, second) = (first.get(), second.get());
        let first_won = dice.below_inline(100) < percent.into();
        place.set(if first_won { first } else { second });
        watch(Bout { round, first, second: Some(second), first_won });
    }
    if let Some(first) = bye {
        places[0].set(first);
        watch(Bout { round, first, second: None, first_won: true });
    }
}
