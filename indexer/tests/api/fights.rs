use crate::{script::*, world::*};
use chimera_play::Event;
use chimera_rules::{
    Card, Set,
    protocol::{Address, Work},
};
use serde_json::{Value, json};

/// Alice has a Manticore (1) and a Ring (2), and Bob a Dragon (3).
fn deal(script: &mut Script) {
    script.mint(alice(), [60_482, 60_480].map(Card::Natomon));
    script.mint(BOB, [Card::Natomon(60_547)]);
}

#[tokio::test]
async fn a_duel_is_replayed_and_rated() {
    for mut world in worlds("duel").await {
        deal(&mut world.script);
        let outcome = world.script.duel([alice(), BOB], ["1+2:first", "3"]);
        world.seal().await;
        let side = outcome.winner.unwrap().index();
        let (winner, loser) = ([alice(), BOB][side], [BOB, alice()][side]);

        let duel = world.get("/v1/duels/1").await;
        assert_has(&duel, json!({"status": "fought", "winner": side, "winner_address": winner}));
        assert_has(&duel, json!({"stake": "1000000000000000000", "fame": outcome.fame}));
        assert_eq!(duel["decks"][0], "1+2:first");
        assert_has(&duel["lineups"][0][0]["items"][0], json!({"id": 2, "class": "ring"}));
        assert_has(&duel["replay"], json!(outcome));
        assert!(duel["replay"]["steps"][0]["text"].as_str().unwrap().contains("Manticore"));

        let by_fame = world.all("/v1/leaderboard?").await;
        assert_eq!(by_fame.len(), 1);
        assert_has(&by_fame[0], json!({"rank": 1, "address": winner, "fame": outcome.fame}));
        let by_elo = world.all("/v1/leaderboard?by=elo&limit=1").await;
        assert_has(&by_elo[0], json!({"rank": 1, "address": winner, "elo": 1516, "wins": 1}));
        assert_has(&by_elo[1], json!({"rank": 2, "address": loser, "elo": 1484, "losses": 1}));
        assert!(world.all("/v1/leaderboard?by=elo&set=gabimon").await.is_empty());
        assert_eq!(world.ids("/v1/cards?min_wins=1").await, [&[1, 2][..], &[3]][side]);
    }
}

#[tokio::test]
async fn duels_are_filtered() {
    for mut world in worlds("duels").await {
        deal(&mut world.script);
        world.script.duel([alice(), BOB], ["1", "3"]);
        world.script.open(CAROL, Set::Gabimon, Some(BOB));
        world.script.open(alice(), Set::Natomon, None);
        // The accepter's card was sold to the opener before the reveal.
        world.script.duel([CAROL, BOB], ["3", "3"]);
        let forfeited = world.script.open(CAROL, Set::Natomon, None);
        world.script.accept(forfeited, alice(), "1");
        world.script.emit(Event::DuelClosed { duel: forfeited, forfeited: true });
        world.seal().await;

        for (query, expected) in [
            ("", &[5, 4, 3, 2, 1][..]),
            ("status=open", &[3, 2]),
            ("status=open&set=gabimon", &[2]),
            (&format!("account={BOB}"), &[4, 2, 1]),
            (&format!("account={BOB}&status=fought&set=natomon"), &[4, 1]),
            ("card=3", &[4, 1]),
            (&format!("card=3&account={CAROL}"), &[4]),
            ("card=1&status=forfeited", &[5]),
        ] {
            assert_eq!(world.ids(&format!("/v1/duels?limit=2&{query}")).await, expected, "{query}");
        }
        let lost =
            json!({"winner": 1, "winner_address": alice(), "replay": null, "overdue": false});
        assert_has(&world.get("/v1/duels/5").await, lost);
        assert_eq!(world.get("/v1/stats").await["duels"], 5);
    }
}

async fn waiting(world: &World, account: Address) -> Vec<String> {
    let account = world.get(&format!("/v1/accounts/{account}")).await;
    let line =
        |item: &Value| format!("{} {}", item["action"].as_str().unwrap(), item["duel"]["id"]);
    account["waiting"].as_array().unwrap().iter().map(line).collect()
}

#[tokio::test]
async fn an_account_shows_what_waits_for_it() {
    for mut world in worlds("account").await {
        deal(&mut world.script);
        world.script.open(alice(), Set::Natomon, Some(BOB));
        let accepted = world.script.open(alice(), Set::Natomon, None);
        world.script.accept(accepted, BOB, "3");
        let pending = world.script.request(alice(), Work::Mint { set: Set::Gabimon, count: 2 });
        world.script.emit(Event::Credited { account: alice(), amount: 77 });
        world.seal().await;

        let account = world.get(&format!("/v1/accounts/{}", alice())).await;
        let collection = json!({"natomon": 2, "elemental": 0, "gabimon": 0});
        assert_has(&account, json!({"credit": "77", "cards": 2, "collection": collection}));
        assert_eq!(ids(account["pending"].as_array().unwrap()), [u64::from(pending)]);
        for form in
            [alice().to_string().to_uppercase(), ALICE_ID.to_ss58(0), ALICE_ID.to_ss58(1284)]
        {
            assert_eq!(world.get(&format!("/v1/accounts/{form}")).await, account);
        }
        let stranger = world.get(&format!("/v1/accounts/{}", Address([7; 20]))).await;
        assert_has(&stranger, json!({"credit": "0", "cards": 0, "waiting": []}));

        // The deadline's own second is still in time.
        world.script.time += WINDOW;
        world.seal().await;
        assert_eq!(waiting(&world, alice()).await, ["reveal 2"]);
        assert_eq!(waiting(&world, BOB).await, ["accept 1"]);
        world.script.time += 1;
        world.seal().await;
        assert_eq!(waiting(&world, alice()).await, ["close 1"]);
        assert_eq!(waiting(&world, BOB).await, ["close 2"]);
    }
}

#[tokio::test]
async fn a_challenge_is_replayed_at_the_levels_it_was_made_with() {
    for mut world in worlds("challenge").await {
        deal(&mut world.script);
        let (fought, outcome) = world.script.challenge(alice(), "1+2");
        world.script.set_condition(1, chimera_rules::Condition { wear: 0, wins: 80 });
        let lineup = world.script.lineup("3");
        let pending = world.script.request(BOB, Work::Challenge { lineup });
        world.seal().await;

        let challenge = world.get(&format!("/v1/challenges/{fought}")).await;
        assert_has(&challenge, json!({"status": "fought", "winner": outcome.winner}));
        assert_has(&challenge["replay"], json!(outcome));
        assert_eq!(challenge["lineup"][0]["card"]["level"], 16);
        let waiting = world.get(&format!("/v1/challenges/{pending}")).await;
        assert_has(&waiting, json!({"status": "pending", "replay": null}));
        assert_eq!(world.ids("/v1/challenges?limit=1").await, [4, 3]);
        assert_eq!(world.ids("/v1/challenges?card=2").await, [3]);
        assert_eq!(world.ids(&format!("/v1/challenges?account={BOB}")).await, [4]);
        assert_eq!(world.ids("/v1/requests?status=pending&kind=challenge").await, [4]);
    }
}

#[tokio::test]
async fn a_cancelled_duel_stays_open_until_its_new_deadline() {
    for mut world in worlds("cancelled").await {
        let duel = world.script.open(BOB, Set::Gabimon, None);
        let deadline = world.script.time + 60;
        world.script.emit(Event::DuelCancelled { duel, deadline });
        world.seal().await;
        let open = |overdue| json!({ "status": "open", "deadline": deadline, "overdue": overdue });
        assert_has(&world.get("/v1/duels/1").await, open(false));

        world.script.time = deadline + 1;
        world.seal().await;
        assert_has(&world.get("/v1/duels/1").await, open(true));
        assert_eq!(
            world.get(&format!("/v1/accounts/{BOB}")).await["waiting"][0]["action"],
            "close"
        );
    }
}
