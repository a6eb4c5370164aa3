//! Which decks may be played.

use chimera_play::{Action, Collection, Fault, MightCap};
use chimera_rules::{
    Card, Condition, Deck, DeckLimits, Seed, Set, Sha2, Slot, Tactic,
    elemental::{Origin, Recipe, Tier},
    gabimon::Gabimon,
    natomon::{self, Element, ItemClass, Natomon},
    protocol::{CardId, Entrant, Error},
};
use proptest::{prelude::*, test_runner::RngSeed};

const NATOMON: DeckLimits = DeckLimits::of(Set::Natomon);

fn find(wanted: impl Fn(Natomon) -> bool) -> impl Iterator<Item = Card> {
    natomon::heights()
        .filter(move |&height| wanted(Natomon::new::<Sha2>(height)))
        .map(Card::Natomon)
}

fn monsters(element: Element, slots: u8) -> impl Iterator<Item = Card> {
    find(
        move |card| matches!(card, Natomon::Monster(it) if (it.element, it.slots) == (element, slots)),
    )
}

fn items(class: ItemClass) -> impl Iterator<Item = Card> {
    find(
        move |card| matches!(card, Natomon::Item(it) if it.class == class && it.durability == Some(50)),
    )
}

/// 1 to 5 are Fire with three slots, 6 is Water with none, 7 and 8 are Swords, 9 is a Ring with
/// one fight left, 10 a Ring with none, 11 a Rare Elemental, 12 a Gabimon, and 13 and 14 Common
/// Elementals.
fn own() -> Collection {
    let elemental = |byte, tier| {
        Card::Elemental(Origin { seed: Seed::from_hash([byte; 32]), recipe: Recipe::OfTier(tier) })
    };
    let cards = (monsters(Element::Fire, 3).take(5))
        .chain(monsters(Element::Water, 0).take(1))
        .chain(items(ItemClass::Sword).take(2))
        .chain(items(ItemClass::Ring).take(2))
        .chain([elemental(1, Tier::Rare), Card::Gabimon(Gabimon::new(1).unwrap())])
        .chain([2, 3].map(|byte| elemental(byte, Tier::Common)));
    let entrant = |(id, card)| {
        let wear = match id {
            9 => 49,
            10 => 50,
            _ => 0,
        };
        Entrant { id, card, condition: Condition { wear, wins: 0 } }
    };
    (1..).zip(cards).map(entrant).collect()
}

fn deck(text: &str) -> Deck<CardId> {
    text.parse().unwrap()
}

fn fault(text: &str, rules: DeckLimits) -> Fault {
    own().lineup(&deck(text), rules).unwrap_err()
}

#[test]
fn a_fault_names_the_cards_that_cause_it_and_no_others() {
    let commons = DeckLimits { tier_cap: Some(Tier::Common), ..DeckLimits::of(Set::Elemental) };
    for (text, rules, cards, words) in [
        ("1,2,3,4,5", NATOMON, &[4, 5][..], "no room for #4 and #5"),
        ("1+7+9,6,2", NATOMON, &[2], "no room for #2"),
        ("1,6,2+7", NATOMON, &[1, 2], "share an element"),
        ("6,1,6", NATOMON, &[6], "appears twice"),
        ("1,7", NATOMON, &[7], "#7 Sword is an item"),
        ("1+6", NATOMON, &[6], "can't be held"),
        ("1,6+7", NATOMON, &[6, 7], "has no slot for #7 Sword"),
        ("1+7+9+8", NATOMON, &[7, 8], "of one class"),
        ("6,1+7+10", NATOMON, &[10], "#10 Ring has no durability left"),
        ("1,12,6", NATOMON, &[12], "another set"),
        ("1+12", NATOMON, &[12], "another set"),
        ("1,99", NATOMON, &[99], "#99 is not yours"),
        ("11", commons, &[11], "above the duel's cap, which is common"),
        ("13,11,14", commons, &[11], "above the duel's cap, which is common"),
        ("13,14", commons, &[13, 14], "squad of three"),
        ("13", DeckLimits { squad: Some(3), ..commons }, &[13], "exactly as many"),
        ("1,6", DeckLimits { might_cap: Some(1), ..NATOMON }, &[1, 6], "the cap is 1"),
    ] {
        let fault = fault(text, rules);
        assert_eq!(fault.cards, cards, "{text}: {fault}");
        assert!(fault.to_string().contains(words), "{text}: {fault}");
    }
}

#[test]
fn a_sealed_deck_is_never_advised_to_change() {
    let hopeless = fault("1,2,3,4,5", NATOMON).at_reveal();
    assert!(hopeless.contains("never be revealed") && !hopeless.contains("Leave"), "{hopeless}");
    let sold = fault("1,99", NATOMON).at_reveal();
    assert!(sold.contains("#99") && sold.contains("get it back"), "{sold}");
}

#[test]
fn a_huge_deck_gets_a_short_answer() {
    let fault = fault(&["1"; 5000].join(","), NATOMON);
    assert!(fault.to_string().len() < 200, "{fault}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), cases: 2000, ..Default::default() })]

    #[test]
    fn the_verdict_is_the_rules_own(
        slots in prop::collection::vec((1..=14_u32, prop::collection::vec(1..=14_u32, 0..3)), 0..5),
        set in prop::sample::select(&[Set::Natomon, Set::Natomon, Set::Elemental, Set::Gabimon][..]),
    ) {
        static OWN: std::sync::LazyLock<Collection> = std::sync::LazyLock::new(own);
        let slots = slots.into_iter().map(|(card, items)| Slot { card, items, tactic: Tactic::Best });
        let deck = Deck(slots.collect());
        let lineup = deck.try_map(|&id| OWN.card(id).copied().ok_or(())).unwrap();
        let verdict = OWN.lineup(&deck, DeckLimits::of(set));
        let expected = lineup.check::<Sha2>(set, None).map_err(Error::from);
        prop_assert_eq!(verdict.clone().map(drop).map_err(|fault| fault.error), expected.map_err(Into::into));
        if let Err(fault) = verdict {
            prop_assert_eq!(fault.cards.is_empty(), deck.0.is_empty());
            prop_assert!(fault.cards.iter().all(|id| deck.cards().any(|card| card == id)));
        }
    }
}

#[test]
fn a_might_cap_is_a_number_or_none_and_defaults_to_the_decks_own() {
    let lineup = own().lineup(&deck("1,6"), NATOMON).unwrap();
    let cap = |json: &str| {
        let action = format!(
            r#"{{"type": "open_duel", "set": "natomon", "deck": "1,6", "stake": "0", "lifetime": 9{json}}}"#
        );
        let Action::OpenDuel { might_cap, .. } = serde_json::from_str(&action).ok()? else {
            panic!()
        };
        Some(MightCap::of_offer(might_cap, &lineup))
    };
    assert_eq!(cap(""), Some(Some(lineup.might::<Sha2>().unwrap())));
    assert_eq!(cap(r#", "might_cap": null"#), cap(""));
    assert_eq!(cap(r#", "might_cap": 900"#), Some(Some(900)));
    assert_eq!(cap(r#", "might_cap": "none""#), Some(None));
    for wrong in ["-1", "1.5", "true", r#""lots""#, "4294967296"] {
        assert_eq!(cap(&format!(r#", "might_cap": {wrong}"#)), None, "{wrong}");
    }
}
