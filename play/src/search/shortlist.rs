//! The few fighters from which the search makes its teams.

use super::Trials;
use chimera_rules::{
    Deck, Sha2,
    elemental::SQUAD,
    protocol::{Entrant, Lineup},
};
use std::collections::BTreeMap;

const MOST_FIGHTERS: usize = 12;
const FIGHTERS_PER_ELEMENT: usize = 3;
/// The upper ends of the bands into which a cap divides fighters, in percent of the cap.
const BANDS: [u64; 6] = [15, 25, 35, 50, 75, 100];
const FIGHTERS_PER_BAND: usize = 4;

/// The strongest of `fighters`, in about `fights` fights.
///
/// Under a might cap the strongest may not fit together, so each band of might has its own places.
/// The weakest fighters are kept too, since they make a legal deck if any do.
pub fn of(fighters: &[Entrant], cap: Option<u32>, trials: &Trials, fights: usize) -> Vec<Entrant> {
    let might = |&card: &Entrant| Deck::single(card).might::<Sha2>().map_or(0, u64::from);
    let Some(cap) = cap.map(u64::from) else {
        return best(fighters, MOST_FIGHTERS, trials, fights);
    };
    let mut by_might: Vec<_> = fighters.iter().map(|card| (might(card), *card)).collect();
    by_might.sort_by_key(|&(might, _)| might);
    if by_might.iter().rev().take(SQUAD).map(|(might, _)| might).sum::<u64>() <= cap {
        return best(fighters, MOST_FIGHTERS, trials, fights);
    }

    let band = |might: u64| BANDS.iter().position(|percent| might * 100 <= cap * percent);
    by_might.retain(|&(might, _)| band(might).is_some());
    let mut kept: Vec<_> = by_might.iter().take(SQUAD).map(|&(_, card)| card).collect();
    for alike in by_might.chunk_by(|first, next| band(first.0) == band(next.0)) {
        let alike: Vec<_> = alike.iter().map(|&(_, card)| card).collect();
        kept.extend(best(&alike, FIGHTERS_PER_BAND, trials, fights * alike.len() / by_might.len()));
    }
    kept.sort_by_key(|card| card.id);
    kept.dedup();
    kept
}

/// Monsters of one element can't play together, so the best overall might make no legal team. Each
/// element therefore has only a few of the `wanted` places.
fn best(fighters: &[Entrant], wanted: usize, trials: &Trials, fights: usize) -> Vec<Entrant> {
    let mut by_element = BTreeMap::<_, Vec<Lineup>>::new();
    for &card in fighters {
        let element = card.card.traits::<Sha2>().into_iter().find(|(name, _)| *name == "element");
        by_element.entry(element).or_default().push(Deck::single(card));
    }
    let places = FIGHTERS_PER_ELEMENT.max(wanted / by_element.len());
    let mut best = Vec::new();
    for group in by_element.into_values() {
        let share = fights * group.len() / fighters.len();
        best.extend(trials.rank(group, places, share).into_iter().take(places));
    }
    let best = trials.rank(best, wanted, fights / 10).into_iter().take(wanted);
    best.map(|lone| lone.0[0].card).collect()
}
