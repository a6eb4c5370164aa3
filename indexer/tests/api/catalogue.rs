//! The catalogue, names, and the odds of traits.

use crate::{
    script::{BOB, alice, elemental, gabimon},
    world::{assert_has, refusal, worlds},
};
use chimera_play::names;
use chimera_rules::{Card, natomon};
use serde_json::{Value, json};

#[tokio::test]
async fn the_catalogue_tells_minted_cards_from_the_rest() {
    for mut world in worlds("catalogue").await {
        world.script.mint(alice(), [gabimon(163), gabimon(1)]);
        world.script.mint(BOB, [Card::Natomon(natomon::GOD)]);
        world.script.offer(1, 5);
        world.seal().await;

        let total = async |query: &str| {
            world.get(&format!("/v1/catalogue?total=true&{query}")).await["total"].take()
        };
        for (query, cards) in [
            ("", 18_024),
            ("set=natomon", 8064),
            ("set=gabimon&minted=false", 9958),
            ("minted=true", 3),
            ("set=natomon&rarity=legendary&minted=false", 314),
            ("for_sale=true", 1),
            (&format!("owner={BOB}&minted=false"), 0),
            ("class=dragon&kind=item", 0),
        ] {
            assert_eq!(total(query).await, cards, "{query}");
        }
        let rarest = world.all("/v1/catalogue?species=1&minted=false&sort=-rarity&limit=50").await;
        let numbers: Vec<_> = rarest.iter().map(|card| card["number"].as_u64().unwrap()).collect();
        assert_eq!((numbers.len(), &numbers[..3]), (164, &[166, 165, 164][..]));
        assert!(rarest.is_sorted_by_key(|card| -card["rarity_score"].as_i64().unwrap()));

        let god = json!({"name": "GOD", "minted": true, "id": 3, "rarity_score": 1298});
        assert_has(&world.get(&format!("/v1/catalogue/natomon/{}", natomon::GOD)).await, god);
        assert_has(
            &world.get("/v1/catalogue/gabimon/2").await,
            json!({"minted": false, "id": null}),
        );
        for (path, parameter) in [
            ("?set=elemental", "set"),
            ("?sort=price", "sort"),
            ("?cursor=id.1.1", "cursor"),
            ("/natomon/1", "name"),
            ("/gabimon/10000", "name"),
        ] {
            let answer = world.fetch(&format!("/v1/catalogue{path}")).await;
            assert_eq!(refusal(answer).await, format!("400 bad_parameter {parameter}"));
        }
    }
}

#[tokio::test]
async fn a_card_is_found_by_any_words_of_its_name_in_any_case() {
    for mut world in worlds("search").await {
        world.script.mint(BOB, [gabimon(1), gabimon(166), gabimon(167)]);
        world.script.mint(BOB, (0..20).map(elemental));
        world.script.mint(BOB, natomon::heights().take(40).map(Card::Natomon));
        world.seal().await;
        let (all, species) =
            (world.all("/v1/cards?limit=200").await, names::species(1).to_uppercase());

        for query in ["q", "species"].map(|name| format!("/v1/cards?{name}={species}")) {
            assert_eq!(world.ids(&query).await, [1, 2], "{query}");
        }
        assert_eq!(world.ids(&format!("/v1/cards?species={species},2")).await, [1, 2, 3]);
        assert_eq!(world.ids(&format!("/v1/cards?q=+gold+{species}+SHINY")).await, [2]);
        for word in ["fire", "Elemental", "on"] {
            let has_it = |card: &&Value| {
                card["name"].as_str().unwrap().to_lowercase().contains(&word.to_lowercase())
            };
            let expected: Vec<_> = all.iter().filter(has_it).cloned().collect();
            assert!(expected.len() > 3);
            assert_eq!(world.all(&format!("/v1/cards?limit=7&q={word}")).await, expected);
        }
        for text in ["%25", "_", "%27", "%5C", "%C3%A9", "%3F"] {
            for more in [String::new(), format!("&owner={BOB}")] {
                assert_eq!(world.ids(&format!("/v1/cards?q={text}{more}")).await, [0; 0], "{text}");
            }
        }
        for (name, text) in [("q", "%00"), ("q", &"a".repeat(101)), ("species", "Nobody")] {
            let answer = world.fetch(&format!("/v1/cards?{name}={text}")).await;
            assert_eq!(refusal(answer).await, format!("400 bad_parameter {name}"));
        }
    }
}

#[tokio::test]
async fn as_many_copies_give_the_same_score_and_a_share_is_of_the_cards_with_the_trait() {
    for mut world in worlds("scores").await {
        world.script.mint(BOB, (0..60).map(|species| gabimon(166 * species + 1)));
        world.script.mint(BOB, natomon::heights().take(40).map(Card::Natomon));
        world.seal().await;
        assert_eq!(
            world
                .ids("/v1/cards?set=gabimon&min_rarity_score=738&max_rarity_score=738")
                .await
                .len(),
            60
        );
        assert_has(&world.get("/v1/cards/1/rarity").await, json!({"score": 738, "copies": 60}));

        let stats = world.get("/v1/stats").await;
        let is_plain = |it: &&Value| it["trait"] == "albino" && it["value"] == "false";
        let plain = stats["traits"].as_array().unwrap().iter().find(is_plain).unwrap();
        assert_eq!(plain["minted"], 1.0);
        assert!(plain["expected"].as_f64().unwrap() > 0.999);
    }
}
