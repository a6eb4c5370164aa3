//! Faces and replays add names to what the rules say, and lose nothing.

use chimera_play::{
    names,
    view::{self, Face},
};
use chimera_rules::elemental::{Element, Origin, Recipe, Spell, Tier};
use chimera_rules::gabimon::Gabimon;
use chimera_rules::log::Entry;
use chimera_rules::natomon::{ARTEFACT, GOD};
use chimera_rules::{Card, Condition, Deck, Outcome, Seed, Sha2, Side, duel};
use serde_json::json;

fn seed() -> Seed {
    Seed::from_hash([7; 32])
}

fn elemental() -> Card {
    Card::Elemental(Origin { seed: seed(), recipe: Recipe::OfTier(Tier::Rare) })
}

fn gabimon(number: u16) -> Card {
    Card::Gabimon(Gabimon::new(number).unwrap())
}

fn face(card: &Card, condition: Condition) -> serde_json::Value {
    json!(Face::new(card, condition))
}

fn texts(log: &[Entry]) -> Vec<String> {
    view::replay(&Outcome::default(), log).steps.into_iter().map(|step| step.text).collect()
}

#[test]
fn natomon_show_their_condition() {
    let describe = |height| face(&Card::Natomon(height), Condition { wear: 3, wins: 5 });
    assert_eq!(describe(60_480)["durability_left"], 97);
    assert_eq!(describe(ARTEFACT)["durability_left"], json!(null));
    assert_eq!(describe(60_481)["level"], 27);
    let god = describe(GOD);
    assert_eq!((&god["level"], &god["weakness"]), (&json!(37), &json!(null)));
    assert_eq!(
        god["stats"]["attacks"][0],
        json!({"power": 208, "speed": 139, "accuracy": 100, "name": "Rowdy Dominion"})
    );
}

#[test]
fn spells_and_species_are_named() {
    let Card::Elemental(origin) = elemental() else { unreachable!() };
    let sheet = face(&elemental(), Condition::default());
    assert_eq!(sheet["spells"][1]["name"], names::spell(origin.roll().spells[1]));
    assert_eq!(face(&gabimon(10_000), Condition::default())["species_name"], "Divinizos");
}

#[test]
fn every_step_keeps_its_entry_and_is_a_sentence() {
    let natomon = [60_481, GOD].map(Card::Natomon);
    for cards in [natomon, [elemental(); 2], [gabimon(1), gabimon(900)]] {
        let ([first, second], mut log) = (cards.map(Deck::single), Vec::new());
        let outcome = duel::<Sha2, _>([&first, &second], seed(), &mut log);
        let replay = view::replay(&outcome, &log);
        assert_eq!((replay.winner, replay.steps.len()), (outcome.winner, log.len()));
        for (step, entry) in replay.steps.iter().zip(log) {
            assert!(step.text.ends_with(['.', '!']), "{}", step.text);
            let mut expected = json!(entry);
            expected["text"] = json!(step.text);
            if let Entry::Enters { card, .. } = entry {
                expected["name"] = names::card(&card).into();
            }
            assert_eq!(json!(step), expected);
        }
    }
}

#[test]
fn blows_name_both_fighters_even_when_they_are_namesakes() {
    let card = Card::Natomon(GOD);
    let enters = |side| Entry::Enters { side, slot: 0, card, hp: 645, polymorph: false };
    let (side, critical) = (Side::First, true);
    let spell = Spell { element: Element::Air, rank: 2 };
    assert_eq!(
        texts(&[
            enters(Side::First),
            enters(Side::Second),
            Entry::Hits { side, attack: 0, damage: 84, critical, weak: false, hp_left: 120 },
            Entry::Casts { side, spell, damage: 1234, critical: false, hp_left: 5 },
        ]),
        [
            "GOD steps up with 645 HP.",
            "Rival GOD steps up with 645 HP.",
            "GOD's Rowdy Dominion hits Rival GOD for 84, a critical hit. 120 HP left.",
            "GOD casts Updraft at Rival GOD for 12.34. 0.05 HP left.",
        ]
    );
}

#[test]
fn a_squads_replay_shows_its_lanes_and_a_single_cards_shows_none() {
    let squad = |first: u8| {
        let origin = |byte| Origin { seed: Seed::from_hash([byte; 32]), recipe: Recipe::Mint };
        Deck(
            (first..first + 3)
                .flat_map(|byte| Deck::single(Card::Elemental(origin(byte))).0)
                .collect(),
        )
    };
    let decks = [squad(1), squad(4)];
    let replay = view::Replay::of_duel(decks.each_ref(), seed());
    for (place, lane) in replay.lanes.iter().enumerate() {
        assert_eq!(lane.names, decks.each_ref().map(|deck| names::card(&deck.0[place].card)));
    }
    let won = replay.lanes.iter().filter(|lane| Some(lane.winner) == replay.winner).count();
    assert!(replay.lanes.len() == 3 && won >= 2 && replay.steps[0].text == "Lane 1.");

    let lone = Deck::single(elemental());
    assert_eq!(json!(view::Replay::of_duel([&lone; 2], seed())).get("lanes"), None);
}
