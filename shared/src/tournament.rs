//! The Gabimon knockout, and how its pot is shared.

use crate::{
    Dice, Seed,
    gabimon::Gabimon,
    protocol::{Amount, share},
};
use arrayvec::ArrayVec;
use codec::{Decode, Encode};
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
    dice.shuffle(entrants);
    let mut award = |card: Gabimon, points| {
        standings.prizes.push(Prize { number: card.number(), amount: share(pot, points) });
    };

    let (mut field, mut round) = (entrants.len(), 0);
    while field > 1 {
        round += 1;
        let (odd, consolation) = (field % 2, loser_share(field));
        let last = entrants[field - 1];
        // The next round's field is built in place: a winner only overwrites a card that has
        // already been read.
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
