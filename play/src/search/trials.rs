//! Comparing decks by simulated fights.

use crate::{
    ladder::Field,
    odds::{nth_seed, shuffled_duel},
};
use chimera_rules::{Hasher, Seed, Sha2, Side, protocol::Lineup};
use std::{cmp::Reverse, ops::Range};

/// No deck fights more often than this in one ranking.
const MOST_FIGHTS: usize = 480;
/// The fewest fights for a deck in one round. With fewer, bad luck would rule out good decks.
const LEAST_FIGHTS: usize = 6;
const WIN: i64 = 100;
/// The most points that a lead in HP can add to a fight's score, or a deficit take away.
const MOST_HP_POINTS: i64 = 50;
const HP_PER_POINT: i64 = 20;

/// A series of fights. Every deck meets the same rivals with the same dice, so that luck favours none.
pub struct Trials {
    rivals: Vec<Lineup>,
    /// On a ladder, a deck meets the seats that it is paired with, if there are any.
    ladder: Option<Field>,
    seeds: Vec<Seed>,
}

impl Trials {
    /// `rivals` must not be empty.
    pub fn new(rivals: Vec<Lineup>) -> Self {
        let first = Seed::from_hash(Sha2::sha256(b"trials"));
        let seeds = (0..MOST_FIGHTS as u64).map(|run| nth_seed(first, run)).collect();
        Self { rivals, ladder: None, seeds }
    }

    pub fn on_ladder(self, field: &Field) -> Self {
        Self { ladder: Some(field.clone()), ..self }
    }

    /// Sorts decks, best first, in about `fights` fights. Each round keeps the best third, so most
    /// of the fights go to telling the best `wanted` from the rest. Ties keep their order.
    pub fn rank(&self, decks: Vec<Lineup>, wanted: usize, fights: usize) -> Vec<Lineup> {
        let fields = std::iter::successors(Some(decks.len()), |field| Some(field / 3));
        let fields: Vec<_> = fields.take_while(|&field| field > wanted).collect();
        let mut scored: Vec<_> = decks.into_iter().map(|deck| (0, deck)).collect();
        let mut fought = 0;
        for &field in &fields {
            let more = (fights / fields.len() / field).max(LEAST_FIGHTS);
            let round = fought..(fought + more).min(MOST_FIGHTS);
            for (score, deck) in &mut scored[..field] {
                *score += self.score(deck, round.clone());
            }
            scored[..field].sort_by_key(|(score, _)| Reverse(*score));
            fought = round.end;
        }
        scored.into_iter().map(|(_, deck)| deck).collect()
    }

    pub fn is_better(&self, deck: &Lineup, other: &Lineup) -> bool {
        self.score(deck, 0..MOST_FIGHTS) > self.score(other, 0..MOST_FIGHTS)
    }

    /// Wins count most. The HP left separates decks that win every fight, or lose every fight.
    fn score(&self, deck: &Lineup, fights: Range<usize>) -> i64 {
        let seats = self.ladder.as_ref().map(|field| field.met_by(deck)).unwrap_or_default();
        let points = |fight: usize| {
            let rival = match seats.len() {
                0 => &self.rivals[fight % self.rivals.len()],
                met => &seats[fight % met].lineup,
            };
            let outcome = shuffled_duel([deck, rival], self.seeds[fight]);
            let [ours, theirs] = outcome.hp_left.map(i64::from);
            let for_hp = ((ours - theirs) / HP_PER_POINT).clamp(-MOST_HP_POINTS, MOST_HP_POINTS);
            for_hp
                + match outcome.winner {
                    Some(Side::First) => WIN,
                    Some(Side::Second) => 0,
                    None => WIN / 2,
                }
        };
        fights.map(points).sum()
    }
}
