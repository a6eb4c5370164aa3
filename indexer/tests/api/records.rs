//! Who and what wins: head to head, by trait, and in tournaments.

use crate::{
    script::{BOB, CAROL, alice, gabimon},
    world::{assert_has, refusal, worlds},
};
use chimera_rules::Side;
use serde_json::json;

#[tokio::test]
async fn a_record_against_one_rival_counts_both_sides_and_forfeits() {
    for mut world in worlds("versus").await {
        let me = alice();
        for (owner, number) in [(me, 1), (BOB, 167), (CAROL, 333)] {
            world.script.mint(owner, [gabimon(number)]);
        }
        let mut wins = 0;
        for _ in 0..6 {
            wins += u32::from(world.script.duel([me, BOB], ["1", "2"]).winner == Some(Side::First));
            wins +=
                u32::from(world.script.duel([BOB, me], ["2", "1"]).winner == Some(Side::Second));
            world.script.duel([me, CAROL], ["1", "3"]);
        }
        world.script.forfeit_sealed([BOB, me], "1");
        let unfinished = world.script.open(BOB, "2", None);
        world.script.accept(unfinished, [BOB, me], "1");
        world.script.open(me, "1", Some(BOB));
        world.seal().await;

        let url = format!("/v1/duels?account={me}&versus={BOB}&limit=3&total=true");
        let record = json!({"wins": wins + 1, "losses": 12 - wins, "draws": 0});
        assert_has(&world.get(&url).await, json!({"record": record, "total": 14}));
        assert_eq!(world.ids(&url).await, [20, 19, 17, 16, 14, 13, 11, 10, 8, 7, 5, 4, 2, 1]);
        assert_eq!(
            world.get(&format!("{url}&status=accepted,forfeited")).await["record"]["wins"],
            1
        );
        assert_eq!(world.get(&format!("{url}&set=natomon")).await["total"], 0);
        assert_eq!(world.get(&format!("{url}&card=2")).await["total"], 13);
        assert_eq!(world.get("/v1/duels").await.get("record"), None);
        for (query, parameter) in [
            (format!("versus={BOB}"), "account"),
            (format!("account={BOB}&versus={BOB}"), "versus"),
        ] {
            let answer = world.fetch(&format!("/v1/duels?{query}")).await;
            assert_eq!(refusal(answer).await, format!("400 bad_parameter {parameter}"));
        }
    }
}

#[tokio::test]
async fn bouts_count_in_a_cards_record_and_in_its_traits_and_its_history_has_the_prize() {
    for mut world in worlds("win_rates").await {
        world.script.mint(alice(), (0..11).map(|place| gabimon(83 * place + 1)));
        world.script.duel([alice(), BOB], ["1", "3"]);
        world.seal().await;
        let before = world.all("/v1/cards?limit=200").await;
        world.script.draw(1000);
        world.seal().await;

        let cards = world.all("/v1/cards?limit=200").await;
        for (card, before) in cards.iter().zip(&before) {
            let run = world.get(&format!("/v1/tournaments/1/cards/{}", card["id"])).await;
            let gained = |result: &str| {
                card["record"][result].as_u64().unwrap()
                    - before["record"][result].as_u64().unwrap()
            };
            let (bouts, losses) = (
                run["bouts"].as_array().unwrap().len() as u64,
                u64::from(run["champion"] == false),
            );
            assert_eq!((gained("wins"), gained("losses")), (bouts - losses, losses));
            let history = world.get(&format!("/v1/cards/{}/history", card["id"])).await;
            let drawn = history["items"]
                .as_array()
                .unwrap()
                .iter()
                .find(|it| it["type"] == "tournament_drawn");
            assert_eq!(drawn.and_then(|it| it.get("prize")).unwrap_or(&json!("0")), &run["prize"]);
        }

        let rates = world.all("/v1/win-rates?set=gabimon&by=species").await;
        for rate in &rates {
            let alike = cards.iter().filter(|card| card["species"] == rate["value"]);
            let [wins, losses] = ["wins", "losses"].map(|result| {
                alike.clone().map(|card| card["record"][result].as_u64().unwrap()).sum::<u64>()
            });
            let share = (wins + losses > 0).then(|| wins as f64 / (wins + losses) as f64);
            assert_has(rate, json!({"wins": wins, "losses": losses, "win_rate": share}));
        }
        assert!(rates.is_sorted_by(|a, b| a["win_rate"].as_f64() >= b["win_rate"].as_f64()));
        assert_eq!(rates.len(), 60);
    }
}
