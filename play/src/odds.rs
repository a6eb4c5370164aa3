//! Win rates, by simulation.

use crate::{Rival, Rivals, ids, legality::is_legal, rivals::random_decks};
use chimera_rules::{
    Card, Deck, DeckLimits, Hasher, Outcome, Playable, Seed, Set, Sha2, Side, duel,
    protocol::Lineup, shuffle_fighters,
};
use serde::Serialize;
use std::{iter::Sum, ops::Add};
use utoipa::ToSchema;

/// The fights of one estimate. They are divided among the rivals, so an estimate costs the same
/// however many rivals there are.
const FIGHTS: u64 = 1000;
/// How many random decks an estimate meets, once each.
const RANDOM_DECKS: usize = 200;
/// An accepter who counters a Gabimon is taken to choose among this many of their own.
const COUNTERING_HAND: usize = 10;

/// The results of a number of duels. Tallies can be added in any order, so threads can count apart.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Tally {
    /// By side.
    pub wins: [u64; 2],
    pub draws: u64,
    /// The total over all the duels.
    pub turns: u64,
}

impl Tally {
    /// Fights duel number `run` of the series that `seed` gives, with the decks in the order given.
    pub fn of_run<C: Playable>(decks: [&Deck<C>; 2], seed: Seed, run: u64) -> Self {
        Self::of_outcome(duel::<Sha2, _>(decks, nth_seed(seed, run), &mut ()))
    }

    /// Like [`Tally::of_run`], but the dice choose the order, as they do in the contract.
    pub fn of_shuffled_run<C: Playable + Clone>(
        decks: [&Deck<C>; 2],
        seed: Seed,
        run: u64,
    ) -> Self {
        Self::of_outcome(shuffled_duel(decks, nth_seed(seed, run)))
    }

    fn of(decks: [&Lineup; 2], seed: Seed) -> Self {
        Self::of_outcome(shuffled_duel(decks, seed))
    }

    pub(crate) fn of_outcome(Outcome { winner, turns, .. }: Outcome) -> Self {
        let wins = Side::BOTH.map(|side| u64::from(winner == Some(side)));
        Self { wins, draws: winner.is_none().into(), turns: turns.into() }
    }

    fn fights(self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The first side's share of wins, to the nearest percent.
    fn win_percent(self) -> u64 {
        (100 * self.wins[0] + self.fights() / 2) / self.fights()
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: [0, 1].map(|side| self.wins[side] + other.wins[side]),
            draws: self.draws + other.draws,
            turns: self.turns + other.turns,
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}

/// A duel as the contract fights it, with the dice choosing each deck's order.
pub(crate) fn shuffled_duel<C: Playable + Clone>(decks: [&Deck<C>; 2], seed: Seed) -> Outcome {
    let mut decks = decks.map(Deck::clone);
    shuffle_fighters::<Sha2, _>(decks.each_mut(), seed);
    duel::<Sha2, _>(decks.each_ref(), seed, &mut ())
}

pub(crate) fn nth_seed(seed: Seed, run: u64) -> Seed {
    Seed::from_hash(Sha2::sha256(&[&seed.to_bytes()[..], &run.to_le_bytes()].concat()))
}

/// How a deck fared in simulated duels.
#[derive(Clone, Debug, Eq, PartialEq, Serialize, ToSchema)]
pub struct Estimate {
    pub fights: u64,
    pub wins: u64,
    pub draws: u64,
    pub win_percent: u64,
    /// The result against each rival. Empty if the rivals were random decks.
    pub rivals: Vec<Matchup>,
}

/// How a deck fared against one rival.
#[derive(Clone, Debug, Eq, PartialEq, Serialize, ToSchema)]
pub struct Matchup {
    /// The duel that the rival's deck was taken from, if any.
    #[schema(required)]
    pub duel: Option<u32>,
    /// The rival's side in that duel.
    #[schema(required)]
    pub side: Option<Side>,
    /// The id of the rival's seat, on a ladder.
    #[schema(required)]
    pub seat: Option<u32>,
    pub deck: String,
    pub win_percent: u64,
}

/// A lineup's odds against `rivals`. `None` if the lineup is illegal, or there are no rivals.
///
/// Every estimate uses the same seeds, so two decks are compared fairly. [`crate::suggest`] uses
/// other seeds, so its choice can't score well just by being lucky on these.
pub fn estimate(lineup: &Lineup, rivals: &Rivals, limits: DeckLimits) -> Option<Estimate> {
    if !is_legal(lineup, limits) {
        return None;
    }
    let (total, rivals) = match rivals {
        Rivals::Random => {
            let decks = random_decks(limits, lineup.0.len(), b"rivals").take(RANDOM_DECKS);
            (decks.map(|(rival, seed)| Tally::of([lineup, &rival], seed)).sum(), Vec::new())
        }
        Rivals::Decks(_) => against_each(lineup, &rivals.able_to_meet(limits.set, lineup.0.len()))?,
        Rivals::Ladder(field) => {
            let seats = field.met_by(lineup);
            let rivals: Vec<_> = seats.iter().map(|&seat| seat.into()).collect();
            let (total, mut matchups) = against_each(lineup, &rivals)?;
            matchups.iter_mut().zip(seats).for_each(|(it, seat)| it.seat = Some(seat.id));
            (total, matchups)
        }
    };
    let Tally { wins: [wins, _], draws, .. } = total;
    Some(Estimate { fights: total.fights(), wins, draws, win_percent: total.win_percent(), rivals })
}

/// The percentage of duels that a Gabimon wins against accepters who see it, and each play the best
/// answer among ten random Gabimon. `None` for the other sets, whose decks the dice shuffle.
pub fn odds_against_counter(lineup: &Lineup) -> Option<u32> {
    let gabimon = |deck: &Lineup| match deck.0.first()?.card.card {
        Card::Gabimon(gabimon) => Some(gabimon),
        _ => None,
    };
    let ours = gabimon(lineup)?;
    let answers = random_decks(DeckLimits::of(Set::Gabimon), 1, b"counters");
    let chances: Vec<u32> = (answers.take(RANDOM_DECKS * COUNTERING_HAND))
        .filter_map(|(answer, _)| Some(ours.win_percent(gabimon(&answer)?)))
        .collect();
    let worst = chances.chunks(COUNTERING_HAND).filter_map(|hand| hand.iter().min());
    Some(worst.sum::<u32>() / RANDOM_DECKS as u32)
}

fn against_each(lineup: &Lineup, rivals: &[Rival]) -> Option<(Tally, Vec<Matchup>)> {
    let each = FIGHTS.checked_div(rivals.len() as u64)?.max(1);
    let (mut total, mut matchups) = (Tally::default(), Vec::new());
    for (index, rival) in (0..).zip(rivals) {
        let seeds = (index * each..(index + 1) * each)
            .map(|fight| Seed::from_hash(Sha2::sha256(&fight.to_le_bytes())));
        let tally: Tally = seeds.map(|seed| Tally::of([lineup, &rival.lineup], seed)).sum();
        total = total + tally;
        matchups.push(Matchup {
            duel: rival.played.map(|(duel, _)| duel),
            side: rival.played.map(|(_, side)| side),
            seat: None,
            deck: ids(&rival.lineup).to_string(),
            win_percent: tally.win_percent(),
        });
    }
    Some((total, matchups))
}
