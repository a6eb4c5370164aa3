//! Sales, floors, estimates and holders.

use crate::{
    script::{BOB, CAROL, Script, alice, elemental, gabimon},
    world::{World, assert_has, refusal, worlds},
};
use chimera_rules::{
    elemental::Recipe,
    protocol::{Address, Amount, CardId, TOKEN},
};
use serde_json::{Value, json};
use std::collections::HashMap;

fn sell(script: &mut Script, id: CardId, price: Amount, buyer: Address) {
    script.offer(id, price);
    script.buy(id, buyer);
}

/// Cards 1 to 4 are plain Gabimon of species 1, card 5 a shiny one, and card 6 a plain one of species 2.
async fn trade(world: &mut World) {
    world.script.mint(alice(), [1, 2, 3, 4, 163, 167].map(gabimon));
    world.script.mint(alice(), [elemental(0), elemental(1)]);
    for (id, price, buyer) in
        [(1, 30, BOB), (2, 10, BOB), (5, 900, CAROL), (1, 20, CAROL), (7, 7, BOB)]
    {
        world.script.time += 10;
        sell(&mut world.script, id, price, buyer);
        world.seal().await;
    }
}

#[tokio::test]
async fn sales_take_the_card_filters_and_their_own() {
    for mut world in worlds("sales").await {
        trade(&mut world).await;
        world.script.craft(&[7], Recipe::Mint);
        world.seal().await;
        let start = world.script.time - 40;
        for (query, prices) in [
            ("", &[7, 20, 900, 10, 30][..]),
            ("sort=time&set=gabimon", &[30, 10, 900, 20]),
            ("sort=-price&min_price=10&max_price=30", &[30, 20, 10]),
            ("shiny=true", &[900]),
            ("q=shiny", &[900]),
            ("like=3", &[20, 10, 30]),
            ("like=99", &[]),
            ("card=1", &[20, 30]),
            ("burned=false&max_price=10", &[10]),
            (&format!("account={BOB}"), &[7, 20, 10, 30]),
            (&format!("account={BOB}&sort=price&set=gabimon"), &[10, 20, 30]),
            (&format!("owner={CAROL}"), &[20, 900, 30]),
            (&format!("since={}&until={}", start + 10, start + 20), &[900, 10]),
            ("min_hp=9999", &[]),
        ] {
            let url = format!("/v1/sales?limit=2&total=true&{query}");
            let found: Vec<_> =
                world.all(&url).await.iter().map(|sale| sale["price"].clone()).collect();
            assert_eq!(
                found,
                Vec::from_iter(prices.iter().map(|price| price.to_string())),
                "{query}"
            );
            assert_eq!(world.get(&url).await["total"], prices.len(), "{query}");
        }
        let sale =
            json!({"card": 1, "set": "gabimon", "seller": BOB, "buyer": CAROL, "time": start + 30});
        assert_has(&world.get("/v1/sales?card=1").await["items"][0], sale);
    }
}

#[tokio::test]
async fn the_market_follows_offers_and_sales() {
    for mut world in worlds("market").await {
        trade(&mut world).await;
        let quote = async |world: &World, by: &str, value: Value| {
            let all = world.all(&format!("/v1/market?set=gabimon&by={by}")).await;
            all.into_iter().find(|quote| quote["value"] == value).unwrap()
        };
        let sold =
            json!({"floor": null, "for_sale": 0, "last_price": "20", "count": 4, "volume": "960"});
        assert_has(&quote(&world, "species", json!(1)).await, sold);

        [(3, 100), (4, 9), (6, 50)]
            .into_iter()
            .for_each(|(id, price)| world.script.offer(id, price));
        world.seal().await;
        assert_has(
            &quote(&world, "shiny", json!("false")).await,
            json!({"floor": "9", "for_sale": 3, "volume": "60"}),
        );
        let unsold = json!({"floor": "50", "last_price": null, "count": 0, "volume": "0"});
        assert_has(&quote(&world, "species", json!(2)).await, unsold);

        world.script.buy(4, BOB);
        world.script.offer(3, 40);
        world.seal().await;
        let whole =
            json!({"floor": "40", "for_sale": 2, "last_price": "9", "count": 5, "volume": "969"});
        assert_has(&quote(&world, "set", json!("gabimon")).await, whole);
        for (query, parameter) in [("", "set"), ("set=gabimon&by=class", "by")] {
            let answer = world.fetch(&format!("/v1/market?{query}")).await;
            assert_eq!(refusal(answer).await, format!("400 bad_parameter {parameter}"));
        }
    }
}

#[tokio::test]
async fn an_estimate_rests_on_comparable_sales_and_on_others_offers() {
    for mut world in worlds("worth").await {
        let worth =
            async |world: &World, owner| world.get(&format!("/v1/accounts/{owner}/worth")).await;
        let dave = Address([0xda; 20]);
        world.script.mint(dave, [165, 166 + 165].map(gabimon));
        world.script.offer(1, 1000 * TOKEN);
        world.seal().await;
        assert_has(&worth(&world, dave).await, json!({"estimate": null, "cards": 2, "valued": 0}));

        world.script.mint(alice(), (1..=13).chain([165 + 332]).map(gabimon));
        for (id, price) in (3..).zip([1, 1, 1, 90, 20, 30, 40, 50, 60, 70, 80, 9999]) {
            sell(&mut world.script, id, price, BOB);
        }
        world.seal().await;
        let bobs = worth(&world, BOB).await;
        assert_has(&bobs, json!({"estimate": "720", "cards": 12, "valued": 12}));
        assert_has(&bobs["groups"][0], json!({"each": "60", "basis": "sales", "sales": 9}));
        let like = bobs["groups"][0]["like"].as_str().unwrap();
        assert_eq!(world.all(&format!("/v1/sales?{like}")).await.len(), 12);

        world.script.offer(15, 25);
        world.seal().await;
        assert_has(
            &worth(&world, BOB).await["groups"][0],
            json!({"each": "25", "basis": "offers"}),
        );
        let hers = worth(&world, alice()).await;
        assert!(
            hers["groups"].as_array().unwrap().iter().any(|group| group["each"] == "60"),
            "{hers}"
        );
        assert_has(
            &worth(&world, CAROL).await,
            json!({"estimate": null, "cards": 0, "groups": []}),
        );
    }
}

#[tokio::test]
async fn holders_are_ranked_across_pages() {
    for mut world in worlds("holders").await {
        trade(&mut world).await;
        let ranked = world.all("/v1/accounts?limit=2").await;
        let rows: Vec<_> =
            ranked.iter().map(|it| json!([it["rank"], it["address"], it["cards"]])).collect();
        assert_eq!(rows, [json!([1, alice(), 4]), json!([2, CAROL, 2]), json!([3, BOB, 2])]);
        assert_eq!(world.get("/v1/accounts?sort=cards").await["items"][0]["address"], json!(BOB));
    }
}

#[tokio::test]
async fn exports_give_amounts_in_tokens_too() {
    for mut world in worlds("tokens").await {
        world.script.mint(alice(), [gabimon(1), gabimon(2)]);
        sell(&mut world.script, 2, 3 * TOKEN / 2, BOB);
        world.script.offer(1, TOKEN / 4);
        for _ in 0..201 {
            world.script.duel([alice(), BOB], ["1", "2"]);
        }
        world.seal().await;
        for (file, rows, cells) in [
            (
                "cards",
                2,
                [("price_tokens", "0.25"), ("price", "250000000000000000"), ("prize_tokens", "0")],
            ),
            (
                "sales",
                1,
                [("price_tokens", "1.5"), ("date", "2026-09-21 14:13:20"), ("species", "1")],
            ),
            ("duels", 201, [("stake_tokens", "1"), ("status", "fought"), ("id", "201")]),
        ] {
            let text = world.text(&format!("/v1/{file}.csv")).await;
            let mut csv = csv::Reader::from_reader(text.as_bytes());
            let read: Vec<HashMap<String, String>> =
                csv.deserialize().map(Result::unwrap).collect();
            assert_eq!((read.len(), cells.map(|(name, _)| (name, &*read[0][name]))), (rows, cells));
        }
    }
}
