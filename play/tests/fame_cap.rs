//! Random decks are often a one-sided contest, which is the reason for a match's fame cap.

use chimera_play::{Practice, Tally};
use chimera_rules::{Dice, Hasher, Seed, Sha2, natomon::deck_fame, protocol::Lineup};

const RUNS: u64 = 100;

fn seed(number: u64) -> Seed {
    Seed::from_hash(Sha2::sha256(&number.to_le_bytes()))
}

/// One, two or three monsters.
fn random_deck(number: u64) -> Lineup {
    let mut deck = Practice::random_deck(seed(number));
    deck.0.truncate(1 + Dice::new(seed(!number)).below(3) as usize);
    deck
}

/// Pairs each deck with the next, and gives the percentage in which one side wins over 90% of duels.
fn lopsided_percent(decks: &[Lineup]) -> usize {
    let is_lopsided = |pair: &&[Lineup]| {
        let Tally { wins, .. } =
            (0..RUNS).map(|run| Tally::of_run([&pair[0], &pair[1]], seed(0), run)).sum();
        wins[0].max(wins[1]) > RUNS * 9 / 10
    };
    100 * decks.chunks_exact(2).filter(is_lopsided).count() / (decks.len() / 2)
}

#[test]
fn random_decks_are_often_a_poor_contest_and_decks_of_like_fame_less_often() {
    let mut decks: Vec<_> = (0..1_000).map(random_deck).collect();
    let by_chance = lopsided_percent(&decks);
    decks.sort_by_cached_key(deck_fame::<Sha2, _>);
    let by_fame = lopsided_percent(&decks);
    assert!((45..=65).contains(&by_chance), "{by_chance}");
    assert!(by_fame + 10 <= by_chance, "{by_fame} against {by_chance}");
}
