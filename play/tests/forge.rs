//! The forge's list of recipes, checked against what the rules then do.

use chimera_play::{
    Collection,
    forge::{Craft, CraftKind, crafts, outlook},
};
use chimera_rules::{
    Card, Hasher, Seed, Sha2,
    elemental::{Origin, Recipe, Tier},
    protocol::Entrant,
};

fn origin(number: u32, recipe: Recipe) -> Origin {
    Origin { seed: Seed::from_hash(Sha2::sha256(&number.to_le_bytes())), recipe }
}

fn card(id: u32) -> Origin {
    origin(id, Recipe::OfTier([Tier::Common, Tier::Epic, Tier::Legendary][id as usize % 3]))
}

fn entrant(id: u32) -> Entrant {
    Entrant { id, card: Card::Elemental(card(id)), condition: <_>::default() }
}

fn crafts_of(count: u32) -> Vec<Craft> {
    crafts(&(0..count).map(entrant).collect::<Collection>())
}

fn recipe(ids: &[u32]) -> Option<Recipe> {
    match &ids.iter().map(|&id| card(id).roll()).collect::<Vec<_>>()[..] {
        [first, second] => Recipe::fusion(first, second),
        [first, second, third] => Recipe::evolution([first, second, third]),
        _ => None,
    }
}

#[test]
fn exactly_the_cards_that_the_rules_take_together_are_listed() {
    const CARDS: u32 = 24;
    let listed = crafts_of(CARDS);
    let is_listed = |ids: &[u32]| {
        listed.iter().any(|craft| {
            let taken = |cards: &[u32]| ids.iter().filter(|id| cards.contains(id)).count();
            craft.example().len() == ids.len()
                && craft.inputs.iter().all(|input| taken(&input.cards) == input.count)
        })
    };
    for first in 0..CARDS {
        for second in 0..first {
            let trios = (0..second).map(|third| vec![first, second, third]);
            for ids in trios.chain([vec![first, second]]) {
                assert_eq!(is_listed(&ids), recipe(&ids).is_some(), "{ids:?}");
            }
        }
    }
    assert!(listed.iter().any(|craft| craft.recipe == CraftKind::Evolve));
}

#[test]
fn the_odds_are_those_of_the_dice() {
    for craft in crafts_of(24) {
        let recipe = recipe(&craft.example()).unwrap();
        let tiers: Vec<_> = (0..1000).map(|number| origin(number, recipe).roll().tier).collect();
        assert_eq!(craft.odds.iter().map(|odds| odds.percent).sum::<u8>(), 100);
        for odds in &craft.odds {
            let rolled = tiers.iter().filter(|&&tier| tier == odds.tier).count();
            assert!(rolled.abs_diff(10 * usize::from(odds.percent)) < 50, "{craft:?}");
        }
    }
}

#[test]
fn an_outlook_promises_what_the_rules_give_or_names_the_rule_that_is_broken() {
    for ids in (0..24).flat_map(|first| (0..first).map(move |second| vec![first, second])) {
        let [first, second] = [ids[0], ids[1]].map(|id| card(id).roll());
        let told = outlook(&[entrant(ids[0]), entrant(ids[1])]).map_err(|it| it.to_string());
        assert_eq!(told.is_ok(), recipe(&ids).is_some());
        let (Ok(text) | Err(text)) = &told;
        let expected = match recipe(&ids) {
            Some(_) if first.tier == Tier::Legendary => "will be legendary. ".into(),
            Some(_) => format!("(50%). Its primary element is {}, as #{}", first.primary(), ids[0]),
            None if first.tier != second.tier => {
                format!("one tier, but #{} is {}", ids[0], first.tier)
            }
            None => format!("different primary elements, but #{} is {}", ids[0], first.primary()),
        };
        assert!(text.contains(&expected), "{text}");
    }
    let fault = |cards: &[Entrant]| outlook(cards).unwrap_err().to_string();
    assert!(fault(&[2, 5, 8].map(entrant)).contains("highest tier"));
    assert!(fault(&[1, 1].map(entrant)).contains("#1 is named twice"));
    let monster = Entrant { card: Card::Natomon(61_988), ..entrant(7) };
    assert!(fault(&[entrant(1), monster]).contains("#7 is no Elemental"));
}
