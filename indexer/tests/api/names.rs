//! The names that accounts give themselves.

use crate::{
    script::{BOB, CAROL, alice, gabimon},
    world::{assert_has, refusal, worlds},
};
use chimera_play::Event;
use serde_json::json;

#[tokio::test]
async fn an_accounts_latest_name_stands_wherever_its_address_does() {
    for mut world in worlds("names").await {
        world.script.mint(alice(), [gabimon(1)]);
        world.script.mint(BOB, [gabimon(2)]);
        world.script.duel([alice(), BOB], ["1", "2"]);
        for (account, name) in
            [(alice(), "Red"), (BOB, "Ash"), (CAROL, "Misty"), (alice(), "Ash"), (CAROL, "")]
        {
            world.script.emit(Event::Named { account, name: name.into() });
        }
        world.seal().await;

        let names = world.get(&format!("/v1/names?accounts={BOB},{CAROL},{BOB}")).await;
        assert_eq!(names["items"], json!([{ "address": BOB, "name": "Ash" }]));
        let both = json!({ "opener_name": "Ash", "accepter_name": "Ash" });
        assert_has(&world.get("/v1/duels/1").await, both.clone());
        assert_has(&world.get("/v1/duels").await["items"][0], both);
        assert_has(&world.get(&format!("/v1/accounts/{CAROL}")).await, json!({ "name": null }));
        let ranked = world.all("/v1/leaderboard?by=elo&set=gabimon").await;
        assert_eq!(Vec::from_iter(ranked.iter().map(|row| &row["name"])), ["Ash", "Ash"]);
        let told = world.all(&format!("/v1/activity?type=named&account={CAROL}")).await;
        assert_eq!(
            Vec::from_iter(told.iter().map(|event| event["name"].as_str())),
            [None, Some("Misty")]
        );

        for query in ["", "?accounts=Ash"] {
            let answer = world.fetch(&format!("/v1/names{query}")).await;
            assert_eq!(refusal(answer).await, "400 bad_parameter accounts");
        }
    }
}
