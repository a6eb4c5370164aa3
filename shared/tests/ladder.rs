//! Who keeps a seat, and when a season turns. `vectors.rs` has the pairings and the fights.

use chimera_rules::{
    Card, Deck, Seed, Sha2,
    ladder::{Ladder, SEASON, SEATS, Seat, season_at},
    protocol::{Address, Entrant},
};
use std::collections::BTreeSet;

/// The seat of the account whose bytes are all `id`, with one card of that id.
fn seat(id: u8, might: u32) -> Seat {
    with_card(id, id.into(), might)
}

fn with_card(id: u8, card: u32, might: u32) -> Seat {
    let card = Entrant { id: card, card: Card::Natomon(60_482), condition: Default::default() };
    let mut seat = Seat::new::<Sha2>(id.into(), Address([id; 20]), &Deck::single(card));
    seat.might = might;
    seat
}

fn vacated_by(ladder: &mut Ladder, entrant: Seat) -> Vec<u32> {
    let mut vacated = Vec::new();
    ladder.seat(entrant, |id| vacated.push(id));
    vacated
}

#[test]
fn the_three_nearest_by_ratio_can_be_met_and_the_newer_among_equals() {
    let mights = [(6, 2001), (5, 500), (4, 2000), (3, 1900), (2, 510), (1, 2000)];
    let ladder = Ladder(mights.map(|(id, might)| seat(id, might)).into());
    assert_eq!(ladder.rivals(&seat(9, 1000)), [3, 2, 5]);
    assert_eq!(ladder.rivals(&seat(9, 2000)), [6, 4, 1], "2001 is as near, to the thousandth");

    let met =
        (1..=60).map(|byte| ladder.rival::<Sha2>(&seat(9, 1000), Seed::from_hash([byte; 32])));
    assert_eq!(BTreeSet::from_iter(met), BTreeSet::from([2, 3, 5].map(Some)));
}

#[test]
fn an_empty_ladder_gives_no_rival_and_nor_does_ones_own_seat() {
    let seed = Seed::from_hash([1; 32]);
    assert_eq!(Ladder::default().rival::<Sha2>(&seat(1, 700), seed), None);
    assert_eq!(Ladder(vec![with_card(1, 50, 700)]).rival::<Sha2>(&seat(1, 700), seed), None);
}

#[test]
fn one_deck_that_is_passed_round_holds_one_seat_and_never_meets_itself() {
    let mut ladder = Ladder::default();
    for id in 1..=40 {
        let entrant = with_card(id, 7, 700);
        assert!(ladder.rivals(&entrant).is_empty());
        ladder.seat(entrant, drop);
        assert_eq!(ladder.0, [entrant]);
    }
}

#[test]
fn the_oldest_seat_goes_only_if_no_other_does() {
    let mut ladder = Ladder((1..=SEATS as u8).rev().map(|id| seat(id, 700)).collect());
    assert_eq!(vacated_by(&mut ladder, with_card(40, 20, 700)), [20]);
    assert_eq!(vacated_by(&mut ladder, seat(41, 700)), [1]);
    assert_eq!((ladder.0.len(), ladder.0[0].id, ladder.0[SEATS - 1].id), (SEATS, 41, 2));
}

#[test]
fn a_season_lasts_28_days_from_the_deployment() {
    assert_eq!(SEASON, 28 * 86_400);
    let times = [1000, 999 + SEASON, 1000 + SEASON, 1000 + 2 * SEASON];
    assert_eq!(times.map(|time| season_at(1000, time)), [1, 1, 2, 3]);
}
