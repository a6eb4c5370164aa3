//! A newcomer's first fight.

use chimera_play::{Practice, bot, names};
use chimera_rules::{Card, Seed, Sha2, Side, natomon::Natomon};
use std::collections::BTreeSet;

fn hints_of_fight(number: u8) -> Vec<&'static str> {
    let seed = Seed::from_hash([number; 32]);
    let deck = Practice::lent_deck(seed);
    let (mut practice, mut hints) = (Practice::new([&deck, &deck], seed), Vec::new());
    while !practice.fight().battle().is_over() {
        hints.extend(practice.hint());
        practice.choose(bot::options(practice.fight().battle(), Side::First)[0]).unwrap();
    }
    assert_eq!(practice.hint(), None, "a fight that is over has nothing to teach");
    hints
}

#[test]
fn hints_start_with_the_first_two_choices_and_never_repeat() {
    let mut seen = BTreeSet::new();
    for hints in (1..=12).map(hints_of_fight) {
        assert!(hints[0].starts_with("Choose who goes in first"), "{hints:?}");
        assert!(hints[1].contains("faster attack strikes first"), "{hints:?}");
        assert_eq!(BTreeSet::from_iter(&hints).len(), hints.len());
        seen.extend(hints);
    }
    for topic in ["switch instead", "Your monster fell", "is weak to"] {
        assert!(seen.iter().any(|hint| hint.contains(topic)), "{topic}");
    }
}

#[test]
fn a_lent_deck_has_three_plain_monsters_whose_attacks_can_be_told_apart() {
    for deck in (0..100).map(|number| Practice::lent_deck(Seed::from_hash([number; 32]))) {
        assert_eq!(deck.0.len(), 3);
        for card in deck.cards() {
            let Card::Natomon(height) = *card else { panic!("{card:?}") };
            let Natomon::Monster(monster) = Natomon::new::<Sha2>(height) else {
                panic!("{card:?}")
            };
            assert_eq!(BTreeSet::from(names::attacks(&monster)).len(), 2);
        }
    }
}
