//! Foreseeing an entry to a ladder.

use chimera_play::{
    Collection, Event, Rivals, estimate,
    ladder::{MemoryLadder, Seated},
    suggest,
};
use chimera_rules::{
    Deck, Hasher, Seed, Set, Sha2, ladder,
    pool::MemoryPool,
    protocol::{Address, Entrant, Player},
};
use std::collections::BTreeSet;

const ME: Address = Address([99; 20]);

fn seed(number: u32) -> Seed {
    Seed::from_hash(Sha2::sha256(&number.to_le_bytes()))
}

/// Eight seats, newest first, and a hand of twelve cards.
fn table(set: Set, deal: u32) -> (Vec<Seated>, Collection) {
    let (mut pool, limits) = (MemoryPool::new(set), ladder::limits(set).unwrap());
    let mut cards = (1..).map(|id| Entrant {
        id,
        card: pool.draw(seed(1000 * deal + id)),
        condition: <_>::default(),
    });
    let mut seat = |id: u32| {
        let hand = cards.by_ref().take(5).collect();
        let lineup = suggest(&hand, &Rivals::Random, limits).unwrap();
        Seated { id, account: Address([id as u8; 20]), lineup }
    };
    ((1..=8).rev().map(&mut seat).collect(), cards.take(12).collect())
}

#[test]
fn the_likely_rivals_are_those_that_the_dice_choose_among() {
    let (set, (seats, hand)) = (Set::Elemental, table(Set::Elemental, 1));
    let (rivals, limits) = (Rivals::on_ladder(seats.clone(), ME), ladder::limits(set).unwrap());
    let lineup = suggest(&hand, &rivals, limits).unwrap();
    let foreseen = estimate(&lineup, &rivals, limits).unwrap().rivals;

    let met = (0..40).map(|roll| {
        let mut ladder = MemoryLadder::default();
        for Seated { id, account, lineup } in seats.iter().rev().cloned() {
            ladder.enter(id, set, Player { account, lineup }, seed(0));
        }
        match ladder.enter(50, set, Player { account: ME, lineup: lineup.clone() }, seed(roll)) {
            Event::LadderEntered { defence, .. } => defence.map(|defence| defence.seat),
            _ => None,
        }
    });
    assert_eq!(foreseen.len(), 3);
    assert_eq!(BTreeSet::from_iter(met), foreseen.iter().map(|rival| rival.seat).collect());
}

#[test]
fn the_suggestion_does_better_against_its_rivals_than_the_strongest_deck_against_its_own() {
    for set in ladder::SETS {
        let (limits, mut lead) = (ladder::limits(set).unwrap(), 0);
        for deal in 1..=3 {
            let (seats, hand) = table(set, deal);
            let rivals = Rivals::on_ladder(seats, ME);
            let odds = |searched: &Rivals| {
                let lineup = suggest(&hand, searched, limits).unwrap();
                estimate(&lineup, &rivals, limits).unwrap().win_percent as i64
            };
            let ahead = odds(&rivals) - odds(&Rivals::Random);
            assert!(ahead >= -3, "{set}, deal {deal}: {ahead}");
            lead += ahead;
        }
        assert!(lead > 0, "{set}: {lead}");
    }
}

#[test]
fn a_deck_with_nobody_to_meet_is_still_suggested_and_has_no_odds() {
    let ((seats, hand), limits) = (table(Set::Natomon, 1), ladder::limits(Set::Natomon).unwrap());
    let own = Seated { account: ME, ..seats[0].clone() };
    assert!(Rivals::on_ladder(vec![own], ME).is_empty());
    let lineup = suggest(&hand, &Rivals::on_ladder(vec![], ME), limits).unwrap();

    // Its last holder's seat goes when the card is entered again.
    let sold = Seated { lineup: Deck::single(lineup.0[0].card), ..seats[0].clone() };
    assert_eq!(estimate(&lineup, &Rivals::on_ladder(vec![sold], ME), limits), None);
}
