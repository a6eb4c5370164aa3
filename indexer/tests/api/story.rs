use crate::{script::*, world::*};
use chimera_play::Event;
use chimera_rules::{Card, protocol::TOKEN};
use serde_json::json;

#[tokio::test]
async fn a_story_names_who_acted_and_leaves_out_what_only_repeats() {
    for mut world in worlds("story").await {
        world.script.mint(alice(), [60_482, 60_547].map(Card::Natomon));
        world.script.offer(2, TOKEN);
        world.script.buy(2, BOB);
        world.seal().await;
        world.script.duel([alice(), BOB], ["1", "2"]);
        world.script.challenge(BOB, "2");
        world.script.emit(Event::Offered { id: 2, price: None });
        world.seal().await;
        world.script.emit(Event::Transfer { from: Some(BOB), to: Some(CAROL), id: 2 });
        world.seal().await;

        let told = world.all("/v1/activity?story=true&limit=4").await;
        let told: Vec<_> = told.iter().rev().map(|it| json!([it["type"], it["players"]])).collect();
        let both = [alice(), BOB];
        let expected = json!([
            ["minted", null],
            ["minted", null],
            ["offered", [alice()]],
            ["sold", null],
            ["duel_opened", [alice(), null]],
            ["duel_accepted", both],
            ["duel_fought", both],
            ["challenge_fought", [BOB]],
            ["offered", [BOB]],
            ["transfer", null],
        ]);
        assert_eq!(json!(told[told.len() - 10..]), expected);
        // A type that is asked for is no bookkeeping, and an echo is still one.
        let kinds = world.all("/v1/activity?story=true&type=credited,transfer").await;
        assert_eq!(
            json!(Vec::from_iter(kinds.iter().map(|it| &it["type"]))),
            json!(["transfer", "credited"])
        );
    }
}

#[tokio::test]
async fn a_result_keeps_the_ratings_that_it_left() {
    for mut world in worlds("ratings_after").await {
        world.script.mint(alice(), [Card::Natomon(60_482)]);
        world.script.mint(BOB, [Card::Natomon(60_547)]);
        world.script.duel([alice(), BOB], ["1", "2"]);
        world.seal().await;
        let then = world.get("/v1/duels/1").await["ratings"].clone();
        world.script.duel([alice(), BOB], ["1", "2"]);
        world.script.open(alice(), "1", None);
        world.seal().await;

        let first = world.get("/v1/duels/1").await;
        assert_eq!(first["ratings_after"], then);
        assert_ne!(first["ratings"], then);
        assert_eq!(world.get("/v1/duels/2").await["ratings_after"], first["ratings"]);
        assert_has(&world.get("/v1/duels/3").await, json!({"ratings_after": null}));
    }
}
