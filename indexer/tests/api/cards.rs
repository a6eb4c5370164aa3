use crate::{script::*, world::*};
use base64::{Engine, prelude::BASE64_STANDARD};
use chimera_indexer::api::select_cards;
use chimera_rules::{
    Card, Condition,
    elemental::{Element, Recipe, Tier},
    natomon,
    protocol::{Amount, TOKEN},
};
use proptest::{prelude::*, sample, strategy::ValueTree, test_runner::TestRunner};
use serde_json::{Value, json};

/// Natomon are 1 to 60, Elementals 61 to 80 and Gabimon 81 to 100. Card 1 is a Ring.
fn collection(script: &mut Script) {
    script.mint(alice(), natomon::heights().take(40).map(Card::Natomon));
    script.mint(BOB, natomon::heights().skip(40).take(20).map(Card::Natomon));
    script.mint(alice(), (0..20).map(elemental));
    script.mint(BOB, (0..20).map(|n| gabimon(50 + 23 * n)));
    for id in (3..=100).step_by(4) {
        script.offer(id, Amount::from(id % 5 + 8) * 10 * TOKEN);
    }
    script.set_condition(1, Condition { wear: 30, wins: 0 });
    script.set_condition(3, Condition { wear: 0, wins: 60 });
}

#[tokio::test]
async fn a_card_has_its_face_its_ledger_and_its_history() {
    for mut world in worlds("card").await {
        world.script.mint(alice(), [Card::Natomon(60_480)]);
        world.script.offer(1, Amount::MAX);
        world.seal().await;
        let vectors = include_str!("../../../shared/tests/vectors/natomon.jsonl");
        let vector = vectors.lines().find(|line| line.contains("60480")).unwrap();
        let card = world.get("/v1/cards/1").await;
        assert_has(&card, serde_json::from_str(vector).unwrap());
        let minted = json!({"block": 1, "time": world.script.time, "request": 1});
        assert_has(
            &card,
            json!({"owner": alice(), "price": Amount::MAX.to_string(), "minted": minted}),
        );
        assert_eq!(card["rarity_score"], world.get("/v1/cards/1/rarity").await["score"]);

        world.script.set_condition(1, Condition { wear: 3, wins: 0 });
        world.script.buy(1, BOB);
        world.seal().await;
        let now = json!({"owner": BOB, "price": null, "wear": 3, "durability_left": 97});
        assert_has(&world.get("/v1/cards/1").await, now);
        let history = world.all("/v1/cards/1/history?limit=2").await;
        assert_eq!(
            history.iter().map(|event| &event["type"]).collect::<Vec<_>>(),
            ["transfer", "sold", "condition_changed", "offered", "transfer", "minted"]
        );
    }
}

#[tokio::test]
async fn a_crafted_card_knows_its_ancestors() {
    for mut world in worlds("ancestry").await {
        world.script.mint(BOB, (0..4).map(elemental));
        let (tier, primary) = (Tier::Common, Element::Air);
        world.script.craft(&[3, 1], Recipe::Fusion { tier, primaries: [primary, Element::Fire] });
        world.script.craft(&[2, 4, 5], Recipe::Evolution { tier, primary });
        world.seal().await;

        let fused = json!({"made_from": [1, 3], "became": 6, "burned": true, "owner": null});
        assert_has(&world.get("/v1/cards/5").await, fused);
        let living = world.all("/v1/cards?").await;
        assert_eq!(ids(&living), [6]);
        assert_has(&living[0], json!({"made_from": [2, 4, 5], "became": null}));
        assert_eq!(world.ids("/v1/cards?burned=true").await, [1, 2, 3, 4, 5]);
        assert_eq!(world.ids("/v1/cards?request=3").await, [6]);
        let fusions = world.all("/v1/requests?kind=fuse").await;
        assert_has(
            &fusions[0],
            json!({"id": 2, "burned": [3, 1], "cards": [5], "status": "settled"}),
        );
        assert_has(&world.get("/v1/requests/1").await, json!({"count": 4, "cards": [1, 2, 3, 4]}));
    }
}

#[tokio::test]
async fn filters_and_sorts_agree_with_the_cards_own_fields() {
    type Keep = fn(&Value) -> bool;
    let filters: [(&str, Keep); 7] = [
        ("class=Dragon,ring", |card| card["class"] == "dragon" || card["class"] == "ring"),
        ("element=fire", |card| card["element"] == "fire" || card["elements"][0] == "fire"),
        ("set=natomon&min_hp=100&max_hp=170", |card| {
            card["stats"]["hp"].as_u64().is_some_and(|hp| (100..=170).contains(&hp))
        }),
        ("for_sale=true&set=gabimon", |card| card["price"].is_string() && card["number"].is_u64()),
        ("max_price=90000000000000000000", |card| {
            card["price"].as_str().is_some_and(|p| p.len() == 20)
        }),
        ("max_bonus=-1", |card| card["bonus"] == -1),
        ("min_level=70", |card| card["id"] == 3),
    ];
    for mut world in worlds("filters").await {
        collection(&mut world.script);
        world.seal().await;
        let mut cards = world.all("/v1/cards?limit=200").await;
        for (query, keep) in filters {
            let expected: Vec<_> = cards.iter().filter(|card| keep(card)).cloned().collect();
            assert!(!expected.is_empty(), "{query}");
            assert_eq!(
                world.ids(&format!("/v1/cards?limit=7&{query}")).await,
                ids(&expected),
                "{query}"
            );
        }
        assert_eq!(world.ids("/v1/cards?sort=age&max_id=3").await, [3, 2, 1]);
        cards.retain(|card| card["fame"].is_u64());
        cards.sort_by_key(|card| card["fame"].as_u64());
        cards.reverse();
        assert_eq!(world.ids("/v1/cards?sort=-fame&limit=9").await, ids(&cards));
    }
}

#[tokio::test]
async fn any_query_pages_to_what_it_selects_in_memory() {
    let owner = format!("owner={ALICE_ID}");
    let filters = [
        "set=natomon",
        &owner,
        "for_sale=true",
        "has_prize=false",
        "kind=monster",
        "slots=1,2",
        "class=ring,sword",
        "height=60480,60482,60490",
        "rarity=common,rare",
        "min_hp=100",
        "max_hp=60",
        "min_price=3",
        "tier=common,legendary",
        "q=FIRE",
        "max_rarity_score=1200",
        "ids=1,3,7,11,63,83,999",
    ];
    let sorts = ["id", "rarity", "price", "prize", "level", "durability_left", "hp", "slots"];
    let query = (
        sample::subsequence(filters.map(String::from).to_vec(), 0..4),
        sample::select(vec!["", "-"]),
        sample::select(sorts.to_vec()),
    )
        .prop_map(|(filters, sign, sort)| format!("sort={sign}{sort}&{}", filters.join("&")));

    for mut world in worlds("queries").await {
        collection(&mut world.script);
        world.seal().await;
        let held: Vec<_> =
            (1..).zip(&world.script.cards).map(|(id, c)| (id, c.clone(), 0)).collect();
        let mut runner = TestRunner::deterministic();
        for _ in 0..150 {
            let (query, limit) = (&query, 3..30).new_tree(&mut runner).unwrap().current();
            let expected = select_cards(&query, held.clone()).unwrap();
            let expected: Vec<_> = expected.iter().map(|&(id, ..)| u64::from(id)).collect();
            assert_eq!(
                world.ids(&format!("/v1/cards?limit={limit}&{query}")).await,
                expected,
                "{query}"
            );
        }
        assert!(select_cards("sort=wins", held).unwrap_err().to_string().contains("indexer"));
    }
}

#[tokio::test]
async fn paging_through_ties_while_minting_shows_each_card_once() {
    for mut world in worlds("ties").await {
        // The first 60 copies of a species are plain, so nearly all of these tie.
        let mut unminted = (1..=3).flat_map(|n| 166 * n - 165..166 * n - 100).map(gabimon);
        world.script.mint(BOB, unminted.by_ref().take(20));
        world.seal().await;
        for sort in ["bonus", "-bonus", "rarity", "-rarity"] {
            let before = world.script.cards.len() as u64;
            let (mut seen, mut cursor) = (Vec::new(), String::new());
            loop {
                let page = world.get(&format!("/v1/cards?sort={sort}&limit=7{cursor}")).await;
                seen.extend(ids(page["items"].as_array().unwrap()));
                let Some(next) = page["next"].as_str() else { break };
                cursor = format!("&cursor={next}");
                world.script.mint(BOB, unminted.by_ref().take(3));
                world.seal().await;
            }
            seen.sort_unstable();
            assert!(seen.is_sorted_by(|a, b| a < b), "{sort} repeats: {seen:?}");
            assert_eq!(seen[before as usize - 1], before, "{sort} skips: {seen:?}");
        }
    }
}

#[tokio::test]
async fn an_export_has_every_match_across_pages() {
    for mut world in worlds("export").await {
        world.script.mint(BOB, (1..=260).map(gabimon));
        world.seal().await;
        let text = world.text("/v1/cards.csv?min_number=11&sort=-bonus").await;
        let mut csv = csv::Reader::from_reader(text.as_bytes());
        let rows: Vec<std::collections::HashMap<String, String>> =
            csv.deserialize().map(Result::unwrap).collect();
        let exported: Vec<u64> = rows.iter().map(|row| row["id"].parse().unwrap()).collect();
        assert_eq!(exported.len(), 250);
        assert_eq!(exported, world.ids("/v1/cards?min_number=11&sort=-bonus").await);
        assert_eq!(["bonus", "version", "hp"].map(|name| &*rows[0][name]), ["13", "gold", ""]);
        assert_eq!(world.text("/v1/cards.csv?set=natomon").await.lines().count(), 1);
    }
}

#[tokio::test]
async fn cards_are_drawn_and_counted() {
    for mut world in worlds("images").await {
        collection(&mut world.script);
        world.seal().await;
        let record = &world.script.cards[2];
        let face = chimera_art::svg(&record.card, record.condition);
        assert_eq!(world.text("/v1/cards/3/image.svg").await, face);
        let wild = world.fetch("/v1/art/natomon/427612/portrait.svg").await;
        assert_eq!(wild.headers()["content-type"], "image/svg+xml");
        assert_eq!(text_of(wild).await, chimera_art::portrait(&Card::Natomon(427_612)));
        let metadata = world.get("/v1/cards/3/metadata.json").await;
        let image = metadata["image"].as_str().unwrap().strip_prefix("data:image/svg+xml;base64,");
        assert_eq!(BASE64_STANDARD.decode(image.unwrap()).unwrap(), face.as_bytes());
        let class = json!({"trait_type": "class", "value": "manticore"});
        assert!(metadata["attributes"].as_array().unwrap().contains(&class));

        let stats = world.get("/v1/stats").await;
        let supply = json!({"minted": 20, "burned": 0, "for_sale": 5, "supply": 9960});
        assert_eq!(stats["cards"]["gabimon"], supply);
        let species = stats["traits"].as_array().unwrap().iter().find(|t| t["trait"] == "species");
        assert_eq!(species.unwrap()["label"], chimera_play::names::species(1));
        let items = world.ids("/v1/cards?kind=item").await.len();
        let tally =
            stats["traits"].as_array().unwrap().iter().find(|tally| tally["value"] == "item");
        assert_eq!(tally.unwrap()["count"], items);
        for (share, expected) in [("minted", items as f64 / 60.0), ("expected", 810.0 / 8064.0)] {
            assert!((tally.unwrap()[share].as_f64().unwrap() - expected).abs() < 1e-9);
        }
    }
}
