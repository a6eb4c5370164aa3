//! Win rates by simulation, and the deck that they favour.

use chimera_rules::{
    Deck, Hasher, Playable, Seed, Set, Sha2, Slot, Tactic, duel,
    elemental::Tier,
    pool::MemoryPool,
    protocol::{Entrant, Lineup},
};
use std::{
    cmp::Reverse,
    collections::HashSet,
    iter,
    num::NonZero,
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

/// How many random decks each candidate fights.
pub const RIVALS: u64 = 200;
/// How many duels a core takes at a time.
const BATCH: u64 = 256;

/// How a number of duels ended.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Tally {
    pub wins: [u64; 2],
    pub draws: u64,
    pub turns: u64,
}

/// The seed of one run among many.
fn nth_seed(seed: Seed, run: u64) -> Seed {
    Seed::from_hash(Sha2::sha256(&[&seed.to_bytes()[..], &run.to_le_bytes()].concat()))
}

/// Fights `runs` duels on all cores. The result does not depend on how many there are.
pub fn tally<C: Playable + Sync>(decks: [&Deck<C>; 2], seed: Seed, runs: u64) -> Tally {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    // Cores take batches as they finish them, so that a slow core does not hold up the rest.
    let taken = AtomicU64::new(0);
    let next_batch = || {
        let first = taken.fetch_add(BATCH, Ordering::Relaxed);
        (first < runs).then(|| first..runs.min(first + BATCH))
    };
    let share = || {
        let mut tally = Tally::default();
        for run in iter::from_fn(next_batch).flatten() {
            let outcome = duel::<Sha2, _>(decks, nth_seed(seed, run), &mut ());
            *outcome.winner.map_or(&mut tally.draws, |side| &mut tally.wins[side.index()]) += 1;
            tally.turns += u64::from(outcome.turns);
        }
        tally
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(share)).collect();
        let shares = workers.into_iter().map(|worker| worker.join().expect("a duel can't panic"));
        shares.fold(Tally::default(), |sum, share| Tally {
            wins: [0, 1].map(|side| sum.wins[side] + share.wins[side]),
            draws: sum.draws + share.draws,
            turns: sum.turns + share.turns,
        })
    })
}

/// A strong legal deck from `cards`, and how many of [`RIVALS`] random decks it beat.
///
/// It takes the best lone fighters that may play together, then adds items and swaps places for
/// as long as that wins more. The rules alone say what is legal, so it serves every set.
pub fn suggest(cards: &[Entrant], set: Set, tier_cap: Option<Tier>) -> Option<(Lineup, u64)> {
    let is_legal = |deck: &Lineup| deck.check::<Sha2>(set, tier_cap).is_ok();
    let (mut fighters, mut items): (Vec<Entrant>, Vec<Entrant>) = cards
        .iter()
        .filter(|entrant| entrant.card.set() == set)
        .partition(|&&entrant| is_legal(&Deck::single(entrant)));

    let lone_rivals = rivals(set, 1);
    fighters.sort_by_cached_key(|&fighter| Reverse(wins(&Deck::single(fighter), &lone_rivals)));
    let mut deck = fighters
        .into_iter()
        .fold(Deck(Vec::new()), |deck, card| with_fighter(deck, card, is_legal));
    deck.0.first()?;

    // Items with the same traits give the same boosts, so the least worn stands for them all.
    let mut kinds = HashSet::new();
    items.sort_by_key(|item| item.condition.wear);
    items.retain(|item| kinds.insert(item.card.traits::<Sha2>()));

    let rivals = rivals(set, deck.0.len());
    let mut score = wins(&deck, &rivals);
    loop {
        let candidates = neighbours(&deck, &items).into_iter().filter(is_legal);
        match candidates.map(|deck| (wins(&deck, &rivals), deck)).max_by_key(|(score, _)| *score) {
            Some(better) if better.0 > score => (score, deck) = better,
            _ => return Some((deck, score)),
        }
    }
}

fn with_fighter(mut deck: Lineup, card: Entrant, is_legal: impl Fn(&Lineup) -> bool) -> Lineup {
    deck.0.push(Slot { card, items: Vec::new(), tactic: Tactic::Best });
    if !is_legal(&deck) {
        deck.0.pop();
    }
    deck
}

/// The decks that have one more item, or two fighters in each other's place.
fn neighbours(deck: &Lineup, items: &[Entrant]) -> Vec<Lineup> {
    let mut decks = Vec::new();
    for place in 0..deck.0.len() {
        for &item in items {
            let mut equipped = deck.clone();
            equipped.0[place].items.push(item);
            decks.push(equipped);
        }
        for earlier in 0..place {
            let mut swapped = deck.clone();
            swapped.0.swap(earlier, place);
            decks.push(swapped);
        }
    }
    decks
}

/// Legal decks of `size` fighters as mints would give them, each with the seed of its duel.
fn rivals(set: Set, size: usize) -> Vec<(Lineup, Seed)> {
    let mut pool = MemoryPool::new(set);
    let mut seed = Seed::from_hash(Sha2::sha256(b"rivals"));
    let rival = |_| {
        let mut deck = Deck(Vec::new());
        while deck.0.len() < size {
            let card = Entrant { id: 0, card: pool.draw(seed), condition: Default::default() };
            deck = with_fighter(deck, card, |deck| deck.check::<Sha2>(set, None).is_ok());
            seed = nth_seed(seed, 0);
        }
        (deck, nth_seed(seed, 1))
    };
    (0..RIVALS).map(rival).collect()
}

fn wins(deck: &Lineup, rivals: &[(Lineup, Seed)]) -> u64 {
    let winner =
        |(rival, seed): &(Lineup, Seed)| duel::<Sha2, _>([deck, rival], *seed, &mut ()).winner;
    rivals.iter().filter(|rival| winner(rival) == Some(chimera_rules::Side::First)).count() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use chimera_rules::{Card, natomon};

    fn collection(heights: impl IntoIterator<Item = u32>) -> Vec<Entrant> {
        let entrant = |(id, height)| Entrant {
            id,
            card: Card::Natomon(height),
            condition: Default::default(),
        };
        (1..).zip(heights).map(entrant).collect()
    }

    #[test]
    fn a_suggestion_is_legal_and_finds_the_strongest_card() {
        let cards = collection(natomon::heights().take(12).chain([natomon::GOD]));
        let (deck, wins) = suggest(&cards, Set::Natomon, None).unwrap();
        assert_eq!(deck.check::<Sha2>(Set::Natomon, None), Ok(()));
        assert_eq!(deck.0.len(), 3);
        assert!(deck.cards().any(|entrant| entrant.card == Card::Natomon(natomon::GOD)));
        assert!(wins > RIVALS / 2);
    }

    #[test]
    fn items_alone_or_another_set_make_no_deck() {
        assert_eq!(suggest(&collection([natomon::ARTEFACT]), Set::Natomon, None), None);
        assert_eq!(suggest(&collection([natomon::GOD]), Set::Gabimon, None), None);
    }

    #[test]
    fn sharing_runs_among_cores_counts_each_once() {
        let decks = [61_988, 491_870].map(|height| Deck::single(Card::Natomon(height)));
        let (decks, seed) = ([&decks[0], &decks[1]], Seed::from_hash([1; 32]));
        let turns = (0..101)
            .map(|run| u64::from(duel::<Sha2, _>(decks, nth_seed(seed, run), &mut ()).turns));
        let tally = tally(decks, seed, 101);
        assert_eq!((tally.wins[0] + tally.wins[1] + tally.draws, tally.turns), (101, turns.sum()));
    }
}
