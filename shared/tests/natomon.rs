//! Generation 1 against its published figures, the deck rules, and one fight told in full.

use chimera_rules::{
    Card, Condition, Deck, DeckError, Seed, Set, Sha2, Side, duel,
    log::Entry,
    natomon::{self, ItemClass, Monster, Mutation, Natomon, Rarity},
    protocol::Entrant,
};
use std::collections::{BTreeMap, BTreeSet};

fn generation() -> impl Iterator<Item = Natomon> {
    natomon::heights().map(Natomon::new::<Sha2>)
}

fn monsters() -> impl Iterator<Item = Monster> {
    generation()
        .filter_map(|card| if let Natomon::Monster(monster) = card { Some(monster) } else { None })
}

fn monster(wanted: impl Fn(&Monster) -> bool) -> u32 {
    monsters().find(wanted).unwrap().height
}

fn items(class: ItemClass) -> impl Iterator<Item = u32> {
    generation().filter_map(move |card| match card {
        Natomon::Item(item) if item.class == class => Some(item.height),
        _ => None,
    })
}

fn deck(text: &str) -> Deck<Card> {
    Deck::parse(text, |name| Card::parse(Set::Natomon, name)).unwrap()
}

#[test]
fn class_counts_are_the_published_ones() {
    let mut counts = BTreeMap::new();
    for card in generation() {
        let class = match card {
            Natomon::Monster(monster) => monster.class.name(),
            Natomon::Polymorph(_) => "polymorph",
            Natomon::Item(item) => item.class.name(),
        };
        *counts.entry(class).or_insert(0) += 1;
    }
    #[rustfmt::skip]
    let published = BTreeMap::from([
        ("dragon", 806), ("unicorn", 807), ("gryphon", 806), ("phoenix", 806), ("kraken", 806),
        ("hydra", 807), ("manticore", 805), ("minotaur", 805), ("polymorph", 805), ("god", 1),
        ("sunglasses", 134), ("shield", 134), ("sword", 134), ("crown", 134), ("necklace", 134),
        ("ring", 139), ("artefact", 1),
    ]);
    assert_eq!(counts, published);
    assert_eq!(counts.values().sum::<u16>(), 8064);
}

#[test]
fn base_stats_span_the_published_ranges() {
    let range = |stat: fn(&Monster) -> u32| {
        let values: BTreeSet<u32> = monsters().map(|monster| stat(&monster)).collect();
        (*values.first().unwrap(), *values.last().unwrap())
    };
    assert_eq!(range(|monster| monster.base.dodge), (1, 18));
    assert_eq!(range(|monster| monster.base.crit_chance), (1, 33));
    assert_eq!(range(|monster| monster.base.crit_damage), (101, 148));
    assert_eq!(range(|monster| monster.base.attacks[0].accuracy), (74, 99));
    assert_eq!(range(|monster| monster.base.attacks[1].accuracy), (35, 96));
}

#[test]
fn every_mutation_occurs_and_four_cards_are_albino() {
    let mutations: BTreeSet<_> = monsters().filter_map(|monster| monster.mutation).collect();
    assert_eq!(mutations, Mutation::ALL.into());
    let albinos: Vec<_> =
        monsters().filter(|monster| monster.albino).map(|m| (m.rarity, m.fame)).collect();
    assert_eq!(albinos, [(Rarity::Legendary, 5000); 4]);
}

#[test]
fn each_deck_rule_has_its_own_refusal() {
    use natomon::Element::{Fire, Grass, Water};
    let fire = monster(|m| m.element == Fire && m.slots == 3);
    let bare = monster(|m| m.element == Fire && m.slots == 0);
    let (water, grass) = (monster(|m| m.element == Water), monster(|m| m.element == Grass));
    let rings: Vec<_> = items(ItemClass::Ring).take(2).collect();
    let (ring, other_ring, sword) = (rings[0], rings[1], items(ItemClass::Sword).next().unwrap());
    let polymorphs: Vec<_> = generation()
        .filter_map(
            |card| if let Natomon::Polymorph(card) = card { Some(card.height) } else { None },
        )
        .collect();
    let artefact = natomon::ARTEFACT;

    for (text, expected) in [
        (format!("{fire}+{ring}+{artefact}+{sword}"), Ok(())),
        (format!("{fire}+{ring},{water},{grass}"), Ok(())),
        (format!("{},{},{fire}", polymorphs[0], polymorphs[1]), Ok(())),
        (format!("{}+{ring}+{sword}+{artefact}", polymorphs[0]), Ok(())),
        (format!("{fire},{water},{grass},{}", polymorphs[0]), Err(DeckError::TooManyCards)),
        (format!("{fire}+{ring}+{sword},{water},{grass}"), Err(DeckError::TooManyCards)),
        (format!("{fire},{fire}"), Err(DeckError::RepeatedCard)),
        (format!("{fire},{bare}"), Err(DeckError::RepeatedElement)),
        (format!("{ring}"), Err(DeckError::ItemAsMonster)),
        (format!("{fire}+{water}"), Err(DeckError::MonsterAsItem)),
        (format!("{bare}+{ring}"), Err(DeckError::TooManyItems)),
        (format!("{fire}+{ring}+{other_ring}"), Err(DeckError::RepeatedItemClass)),
    ] {
        assert_eq!(deck(&text).check::<Sha2>(Set::Natomon, None), expected, "{text}");
    }
    assert_eq!(deck("61988").check::<Sha2>(Set::Gabimon, None), Err(DeckError::WrongSet));
    assert_eq!(Deck::<Card>(vec![]).check::<Sha2>(Set::Natomon, None), Err(DeckError::Empty));
}

#[test]
fn an_item_lasts_exactly_its_durability_and_the_artefact_forever() {
    let holder = monster(|m| m.slots > 0);
    let legal_after = |item: u32, fights: u32| {
        let condition = (0..fights).fold(Condition::default(), |c, _| c.worn(&Card::Natomon(item)));
        let lineup = deck(&format!("{holder}+{item}"))
            .try_map(|&card| Ok::<_, ()>(Entrant { id: 0, card, condition }));
        lineup.unwrap().check::<Sha2>(Set::Natomon, None)
    };
    // 60480 is a Rare Ring.
    assert_eq!(legal_after(60480, 99), Ok(()));
    assert_eq!(legal_after(60480, 100), Err(DeckError::WornOut));
    assert_eq!(legal_after(natomon::ARTEFACT, 1000), Ok(()));
}

#[test]
fn levels_stop_at_100() {
    let veteran = (0..300).fold(Condition::default(), |condition, _| condition.promoted());
    assert_eq!((Condition::default().promoted().level(22), veteran.level(1)), (23, 100));
}

#[test]
fn the_log_accounts_for_every_point_of_hp() {
    let heights: Vec<_> = monsters().map(|monster| monster.height).step_by(31).collect();
    for (index, pair) in heights.windows(2).enumerate() {
        let decks = [pair[0], pair[1]].map(|height| Deck::single(Card::Natomon(height)));
        let mut log = Vec::new();
        let outcome =
            duel::<Sha2, _>(decks.each_ref(), Seed::from_hash([index as u8; 32]), &mut log);

        let (mut left, mut turns) = ([0; 2], 0);
        for entry in &log {
            match *entry {
                Entry::Enters { side, hp, .. } => left[side.index()] = hp,
                Entry::Turn { number } => turns = number,
                Entry::Hits { side, damage, hp_left, .. } => {
                    assert!(left[side.index()] > 0, "the fallen don't strike");
                    let foe = &mut left[side.other().index()];
                    *foe = foe.saturating_sub(damage);
                    assert_eq!(*foe, hp_left);
                }
                _ => {}
            }
        }
        assert_eq!((left, turns), (outcome.hp_left, outcome.turns));
        let fallen = Side::BOTH.into_iter().find(|side| left[side.index()] == 0);
        assert_eq!(
            fallen.is_some_and(|side| log.last() == Some(&Entry::Faints { side })),
            turns < 100 || fallen.is_some()
        );
    }
}
