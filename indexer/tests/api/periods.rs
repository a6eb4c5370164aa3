//! Spans of time, lists of statuses, and totals.

use crate::{
    script::{BOB, alice, gabimon},
    world::{refusal, worlds},
};
use chimera_rules::{Card, natomon};
use serde_json::Value;

#[tokio::test]
async fn every_list_keeps_to_a_span_of_time_and_counts_it() {
    for mut world in worlds("periods").await {
        let start = world.script.time;
        world.script.mint(BOB, [Card::Natomon(natomon::GOD)]);
        for day in 0..5 {
            world.script.mint(alice(), [gabimon(2 * day + 1), gabimon(2 * day + 2)]);
            world.script.duel([alice(), BOB], ["2", "3"]);
            world.script.open(alice(), "2", None);
            world.script.challenge(BOB, "1");
            world.script.draw(100);
            world.seal().await;
            world.script.time += 10;
        }
        let account = format!("account={}", alice());
        for (list, time) in [
            ("cards?", "/minted/time"),
            ("cards?species=1&sort=-bonus", "/minted/time"),
            ("cards?shiny=false", "/minted/time"),
            ("cards/2/history?", "/time"),
            ("duels?", "/opened/time"),
            (&format!("duels?status=fought,open&{account}"), "/opened/time"),
            ("challenges?", "/requested/time"),
            ("requests?kind=mint", "/requested/time"),
            ("tournaments?", "/requested/time"),
            ("activity?type=minted,duel_fought", "/time"),
            (&format!("activity?{account}"), "/time"),
        ] {
            let all = world.all(&format!("/v1/{list}&limit=200")).await;
            for (since, until) in [(10, 30), (11, 29), (0, 0), (41, 99), (5, 6)] {
                let span = start + since..=start + until;
                let is_within =
                    |it: &&Value| span.contains(&it.pointer(time).unwrap().as_u64().unwrap());
                let expected: Vec<_> = all.iter().filter(is_within).cloned().collect();
                assert!(since != 10 || !expected.is_empty(), "{list}");
                let url = format!(
                    "/v1/{list}&since={}&until={}&limit=4&total=true",
                    span.start(),
                    span.end()
                );
                assert_eq!(world.all(&url).await, expected, "{url}");
                assert_eq!(world.get(&url).await["total"], expected.len(), "{url}");
            }
        }
        for (query, parameter) in [
            ("since=2&until=1", "until"),
            ("since=1790000000000", "since"),
            ("until=soon", "until"),
        ] {
            let answer = world.fetch(&format!("/v1/duels?{query}")).await;
            assert_eq!(refusal(answer).await, format!("400 bad_parameter {parameter}"));
        }

        assert_eq!(
            world.ids("/v1/duels?status=open,fought,OPEN&limit=3").await,
            Vec::from_iter((1..=10).rev())
        );
        for (query, total) in [("", 10), ("status=open,expired", 5), ("set=natomon", 0)] {
            assert_eq!(
                world.get(&format!("/v1/duels?limit=1&total=true&{query}")).await["total"],
                total
            );
        }
        assert_eq!(world.get("/v1/duels").await.get("total"), None);
    }
}
