//! A queue that was voided, and what its refunds give back.

use crate::{script::*, world::*};
use chimera_play::Event;
use chimera_rules::{
    Card, Set,
    elemental::Recipe,
    protocol::{ContestEvent, TOKEN, Work},
};
use serde_json::json;

#[tokio::test]
async fn a_refunded_craft_gives_its_cards_back_and_they_can_be_crafted_again() {
    for mut world in worlds("restored").await {
        world.script.mint(BOB, (0..3).map(elemental));
        let request = world.script.request_craft(&[1, 2], Recipe::Mint);
        world.seal().await;
        assert_eq!(world.ids("/v1/cards?").await, [3]);

        world.script.refund(request);
        for id in [1, 2] {
            world.script.emit(Event::Restored { request, id, owner: BOB, card: elemental(id - 1) });
            world.script.emit(Event::Transfer { from: None, to: Some(BOB), id });
        }
        world.seal().await;
        assert_eq!(world.ids(&format!("/v1/cards?owner={BOB}")).await, [1, 2, 3]);
        assert_eq!(world.get("/v1/accounts").await["items"][0]["cards"], 3);
        let supply = json!({"minted": 3, "burned": 0});
        assert_has(&world.get("/v1/stats").await["cards"]["elemental"], supply);
        let refunded = json!({"status": "refunded", "seed": null, "burned": [], "cards": []});
        assert_has(&world.get("/v1/requests/2").await, refunded);
        assert_eq!(world.get("/v1/cards/1/history").await["items"][1]["type"], "restored");

        world.script.craft(&[2, 3], Recipe::Mint);
        world.seal().await;
        assert_has(&world.get("/v1/cards/1").await, json!({"burned": false, "became": null}));
        assert_eq!(world.get("/v1/cards/4").await["made_from"], json!([2, 3]));
    }
}

#[tokio::test]
async fn a_voided_queue_decides_nothing() {
    for mut world in worlds("voided").await {
        world.script.mint(alice(), [Card::Natomon(60_482)]);
        world.script.mint(BOB, [gabimon(1), gabimon(2)]);
        let (duel, lineup) = (world.script.open(alice(), "2", None), world.script.lineup("1"));
        let requests = [
            world.script.accept(duel, [alice(), BOB], "3"),
            world.script.request(alice(), Work::Challenge { lineup }),
            world.script.request_draw(100),
        ];
        world.script.request(BOB, Work::Mint { set: Set::Gabimon, count: 1 });
        world.script.refund(requests[0]);
        world.script.step(duel, ContestEvent::Voided);
        requests[1..].iter().for_each(|&request| world.script.emit(Event::Refunded { request }));
        world.seal().await;

        for (status, ids) in [("pending", &[6][..]), ("refunded", &[5, 4, 3]), ("settled", &[2, 1])]
        {
            assert_eq!(world.ids(&format!("/v1/requests?status={status}")).await, ids);
        }
        let stats = world.get("/v1/stats").await;
        assert_has(&stats, json!({"pending_requests": 1, "voided_through": 6}));
        assert_has(&stats["duels_by_status"], json!({"accepted": 0, "voided": 1}));

        let payouts = [TOKEN + 10, TOKEN].map(|amount| amount.to_string());
        let voided =
            json!({"request": 3, "winner": null, "payouts": payouts, "rating_changes": [0, 0]});
        assert_has(&world.all("/v1/duels?status=voided").await[0], voided);
        assert!(world.all("/v1/leaderboard?by=elo&set=gabimon").await.is_empty());
        assert_eq!(
            world.get("/v1/cards/2").await["record"],
            json!({"wins": 0, "losses": 0, "draws": 0})
        );

        assert_has(
            &world.get("/v1/challenges/4").await,
            json!({"status": "refunded", "replay": null}),
        );
        assert_has(
            &world.get("/v1/tournaments/1").await,
            json!({"status": "refunded", "prizes": []}),
        );
        let bracket = text_of(world.fetch("/v1/tournaments/1/rounds/1").await).await;
        assert!(bracket.contains("was refunded") && !bracket.contains("indexed"), "{bracket}");
    }
}
