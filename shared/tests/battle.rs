//! The engine, step by step.

use chimera_rules::{
    Card, Deck, Dice, Seed, Set, Sha2, Side,
    log::Entry,
    natomon::{self, Battle, Choice, Element, MAX_STEPS, MAX_TURNS, Mutation, Natomon, Which},
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

const TRIO: &str = "60987,61059,490563";

fn deck(text: &str) -> Deck<Card> {
    Deck::parse(text, |name| Card::parse(Set::Natomon, name)).unwrap()
}

fn dice(byte: u8) -> Dice {
    Dice::new(Seed::from_hash([byte; 32]))
}

fn step(battle: &mut Battle, choices: [&str; 2]) -> Vec<Entry> {
    let mut log = Vec::new();
    battle.step::<Sha2>(choices.map(|text| text.parse().unwrap()), &mut dice(1), &mut log);
    log
}

fn started(first: &str, second: &str) -> Battle {
    let mut battle = Battle::new([&deck(first), &deck(second)]);
    step(&mut battle, ["wait", "wait"]);
    step(&mut battle, ["send:1", "send:1"]);
    battle
}

fn choices(battle: &Battle, side: Side) -> String {
    battle.choices(side).iter().map(Choice::to_string).collect::<Vec<_>>().join(" ")
}

fn height_of(wanted: impl Fn(&Natomon) -> bool) -> String {
    natomon::heights().find(|&height| wanted(&Natomon::new::<Sha2>(height))).unwrap().to_string()
}

#[test]
fn each_stage_of_a_fight_has_its_choices_in_order() {
    let mut battle = Battle::new([&deck(TRIO), &deck("660511")]);
    assert_eq!(choices(&battle, Side::First), "wait resign");
    step(&mut battle, ["wait", "wait"]);
    assert_eq!(choices(&battle, Side::First), "send:1 send:2 send:3 resign");
    step(&mut battle, ["send:2", "send:1"]);
    assert_eq!(choices(&battle, Side::First), "attack:1 attack:2 send:1 send:3 resign");
    assert_eq!(
        (choices(&battle, Side::Second).as_str(), battle.turns()),
        ("attack:1 attack:2 resign", 0)
    );

    let mut dice = dice(2);
    while battle.fighter(Side::First).is_some() {
        battle.step::<Sha2>([Choice::attack(Which::First); 2], &mut dice, &mut ());
    }
    assert_eq!(
        Side::BOTH.map(|side| choices(&battle, side)),
        ["send:1 send:3 resign", "wait resign"]
    );
}

#[test]
fn a_monster_that_is_sent_takes_the_blow_and_keeps_its_hp_on_the_bench() {
    let mut battle = started(TRIO, "60482");
    let mut dice = dice(3);
    let is_hurt = |battle: &Battle, place: usize| {
        battle.team(Side::First)[place].hp < battle.team(Side::First)[place].stats.hp
    };
    while !is_hurt(&battle, 1) && !is_hurt(&battle, 2) {
        let place = if battle.place_on_field(Side::First) == Some(1) { 2 } else { 1 };
        battle.step::<Sha2>(
            [Choice::Send(place), Choice::attack(Which::First)],
            &mut dice,
            &mut (),
        );
    }
    assert!(!is_hurt(&battle, 0), "it had left the field");
    let foe = battle.fighter(Side::Second).unwrap();
    assert_eq!(foe.hp, foe.stats.hp, "a side that sends does not attack");
    let bench = battle.team(Side::First)[1..].to_vec();
    step(&mut battle, ["send:1", "attack:1"]);
    assert_eq!(battle.team(Side::First)[1..], bench);
}

#[test]
fn only_a_chameleon_changes_element_and_only_by_a_legal_choice() {
    let chameleon = height_of(
        |card| matches!(card, Natomon::Monster(it) if it.mutation == Some(Mutation::Chameleon) && it.element == Element::Fire),
    );
    let mut battle = Battle::new([&deck(&chameleon), &deck("60482")]);
    step(&mut battle, ["wait", "wait"]);
    step(&mut battle, ["attack:1:water", "send:1"]);
    assert_eq!(battle.fighter(Side::First).unwrap().element, Element::Fire);
    let log = step(&mut battle, ["attack:1:grass", "attack:2:grass"]);
    assert_eq!(log[1], Entry::Shifts { side: Side::First, element: Element::Grass });
    assert_eq!(log.iter().filter(|entry| matches!(entry, Entry::Shifts { .. })).count(), 1);
    assert_eq!(battle.team(Side::First)[0].element, Element::Grass);
}

#[test]
fn resigning_is_no_turn_and_gives_the_other_side_its_fame() {
    let decks = [deck(TRIO), deck("61988")];
    let fame_of = |card: &Card| match card.natomon::<Sha2>() {
        Some(Natomon::Monster(monster)) => monster.fame,
        other => panic!("{other:?} is no monster"),
    };
    for (choices, winner) in [
        (["resign", "wait"], Some(Side::Second)),
        (["wait", "resign"], Some(Side::First)),
        (["resign"; 2], None),
    ] {
        let mut battle = Battle::new(decks.each_ref());
        step(&mut battle, choices);
        let outcome = battle.outcome().unwrap();
        let fame = winner.map_or(0, |side| decks[side.index()].cards().map(fame_of).sum());
        assert_eq!((outcome.winner, outcome.turns, outcome.fame), (winner, 0, fame));
        assert!(outcome.hp_left[0] > 0 && battle.choices(Side::First).is_empty());
    }
    assert_eq!(
        step(&mut started(TRIO, TRIO), ["attack:1", "resign"]),
        [Entry::Resigns { side: Side::Second }]
    );
}

#[test]
fn every_byte_is_a_choice_that_reads_back() {
    for choice in (0..=u8::MAX).map(Choice::from_byte) {
        assert_eq!(Choice::from_byte(choice.to_byte()), choice);
        assert_eq!(format!(" {} ", choice.to_string().to_uppercase()).parse(), Ok(choice));
    }
    for text in
        ["", "attack", "attack:0", "attack:3", "attack:1:ice", "send:0", "send:1:fire", "wait:1"]
    {
        assert!(text.parse::<Choice>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_bytes_can_stall_a_fight_and_an_illegal_choice_is_the_first_legal_one(
        bytes in vec([0..0x40_u8, 0..0x40_u8], usize::from(MAX_STEPS)),
        seed: u8,
    ) {
        let (mut battle, mut dice) = (Battle::new([&deck(TRIO), &deck("491436,61924,659373")]), dice(seed));
        for choices in bytes.into_iter().map(|pair| pair.map(Choice::from_byte)) {
            let legal = |side: Side| match choices[side.index()] {
                choice if battle.allows(side, choice) => choice,
                _ => battle.choices(side).first().copied().unwrap_or(Choice::Wait),
            };
            let expected = Side::BOTH.map(legal);
            prop_assert_eq!(battle.step::<Sha2>(choices, &mut dice, &mut ()), expected);
        }
        prop_assert!(battle.outcome().is_some_and(|outcome| outcome.turns <= MAX_TURNS));
    }
}
