use crate::{script::*, world::*};
use chimera_rules::{
    Card, Side,
    protocol::{Address, ContestEvent, Kind, Mode, TOKEN},
};
use serde_json::{Value, json};

const MATCH: Mode = Mode::Match { key: Address([3; 20]), window: 600 };

async fn inbox(world: &World, account: Address) -> Value {
    world.get(&format!("/v1/accounts/{account}/inbox")).await
}

/// Each task of a list, as `accept duel 1`.
fn tasks(list: &Value) -> Vec<String> {
    let task = |it: &Value| {
        format!("{} {} {}", it["action"], it["contest"]["kind"], it["contest"]["id"])
            .replace('"', "")
    };
    list.as_array().unwrap().iter().map(task).collect()
}

fn deal(script: &mut Script) {
    script.mint(alice(), [Card::Natomon(60_482)]);
    script.mint(BOB, [Card::Natomon(60_547)]);
}

#[tokio::test]
async fn offers_and_matches_wait_for_whoever_must_act() {
    for mut world in worlds("inbox_tasks").await {
        let script = &mut world.script;
        deal(script);
        script.open(alice(), "1", Some(BOB));
        script.open_with(alice(), "1", |terms| (terms.mode, terms.opponent) = (MATCH, Some(BOB)));
        for is_hurried in [false, true] {
            let id = script.open_with(alice(), "1", |terms| terms.mode = MATCH);
            script.accept(id, [alice(), BOB], "2");
            if is_hurried {
                script.step(
                    id,
                    ContestEvent::Hurried { against: Side::First, due: script.time + 50 },
                );
            }
        }
        let queued = script.open(alice(), "1", None);
        script.accept(queued, [alice(), BOB], "2");
        world.seal().await;

        let (hers, his) = (inbox(&world, alice()).await, inbox(&world, BOB).await);
        assert_eq!(tasks(&hers["waiting"]), ["move match 3", "play match 2"]);
        assert_eq!(tasks(&hers["upcoming"]), ["close duel 1", "close match 1"]);
        let waiting = ["play match 3", "accept duel 1", "accept match 1", "play match 2"];
        assert_eq!(tasks(&his["waiting"]), waiting);
        assert_eq!(tasks(&his["upcoming"]), ["close match 3"]);
        assert_eq!(
            inbox(&world, CAROL).await,
            json!({ "waiting": [], "upcoming": [], "items": [], "next": null })
        );

        world.script.time += WINDOW + 1;
        world.seal().await;
        let (hers, his) = (inbox(&world, alice()).await, inbox(&world, BOB).await);
        let waiting = ["move match 3", "close duel 1", "close match 1", "play match 2"];
        assert_eq!(tasks(&hers["waiting"]), waiting);
        assert_eq!(tasks(&his["waiting"]), ["close match 3", "play match 2"]);
        assert_eq!((&hers["upcoming"], &his["upcoming"]), (&json!([]), &json!([])));

        // The contract refuses a close during the last call.
        world
            .script
            .step(Kind::Match.id(3), ContestEvent::LastCall { ends: world.script.block + 30 });
        world.seal().await;
        let his = inbox(&world, BOB).await;
        assert_eq!(tasks(&his["waiting"]), ["play match 3", "play match 2"]);
        assert_eq!(tasks(&his["upcoming"]), ["close match 3"]);
    }
}

#[tokio::test]
async fn results_defences_sales_and_prizes_are_told_to_those_whom_they_befell() {
    for mut world in worlds("inbox_items").await {
        let script = &mut world.script;
        deal(script);
        let winner = script.duel([alice(), BOB], ["1", "2"]).winner.unwrap();
        let unanswered = script.open(alice(), "1", Some(BOB));
        script.step(unanswered, ContestEvent::Closed { forfeited_by: None });
        script.forfeit_sealed([alice(), BOB], "2");
        script.enter_ladder(alice(), "1");
        let fight = script.enter_ladder(BOB, "2");
        script.offer(1, 7 * TOKEN);
        script.buy(1, CAROL);
        script.mint(alice(), [1, 2].map(gabimon));
        let prizes: u128 = script.draw(1000).prizes.iter().map(|prize| prize.amount).sum();
        world.seal().await;

        let fought = world.get(&format!("/v1/ladder/fights/{fight}")).await;
        let duel = world.get("/v1/duels/1").await;
        let outcome = |winner: &Value, side| if *winner == side { "won" } else { "lost" };
        let lost = |side| if winner == side { "0".into() } else { TOKEN.to_string() };
        let hers = world.all(&format!("/v1/accounts/{}/inbox?limit=2", alice())).await;
        let expected = [
            json!({ "about": "tournament", "number": 1, "outcome": "prize", "credited": prizes.to_string() }),
            json!({ "about": "card", "number": 1, "outcome": "sold", "other": CAROL, "credited": (7 * TOKEN).to_string() }),
            json!({ "about": "defence", "number": fight, "outcome": outcome(&fought["winner"], 1), "other": BOB,
                    "rating_change": fought["rating_changes"][1] }),
            json!({ "about": "duel", "number": 3, "outcome": "forfeited", "lost_stake": TOKEN.to_string() }),
            json!({ "number": 2, "outcome": "expired", "other": null, "credited": (TOKEN + 10).to_string(),
                    "rating_change": null }),
            json!({ "number": 1, "outcome": outcome(&duel["winner"], 0), "credited": duel["payouts"][0],
                    "lost_stake": lost(Side::First), "rating_change": duel["rating_changes"][0] }),
        ];
        assert_eq!(hers.len(), expected.len());
        hers.iter().zip(expected).for_each(|(item, expected)| assert_has(item, expected));
        assert_eq!(hers[5]["event"]["players"], json!([alice(), BOB]));

        // An invitation that ran out is no news to its guest, nor is a purchase to its buyer.
        let his = inbox(&world, BOB).await["items"].take();
        let told = Vec::from_iter(
            his.as_array().unwrap().iter().map(|it| json!([it["about"], it["outcome"]])),
        );
        let (entry, first) = (outcome(&fought["winner"], 0), outcome(&duel["winner"], 1));
        assert_eq!(json!(told), json!([["ladder", entry], ["duel", "walkover"], ["duel", first]]));
        assert_eq!(inbox(&world, CAROL).await["items"], json!([]));

        let newer = format!("/v1/accounts/{}/inbox?after={}", alice(), hers[2]["event"]["id"]);
        assert_eq!(world.all(&newer).await, hers[..2]);
    }
}
