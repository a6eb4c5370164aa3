use crate::{script::*, world::*};
use chimera_play::Event;
use chimera_rules::{
    Card, Set, Sha2, Side,
    protocol::{Address, ContestEvent, Kind, Mode, TOKEN, Work},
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
        let might =
            ["1+2:first", "3"].map(|deck| world.script.lineup(deck).might::<Sha2>().unwrap());
        let gain = [16, -16][side];
        assert_has(&duel, json!({"might": might, "request": 3, "seed": seed(3), "proof": null}));
        assert_has(
            &duel,
            json!({"ratings": [1500 + gain, 1500 - gain], "rating_changes": [gain, -gain]}),
        );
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
        world.script.mint(CAROL, [gabimon(1)]);
        world.script.open(CAROL, "4", Some(BOB));
        world.script.open(alice(), "1", None);
        // The opener sold their card to the accepter.
        world.script.duel([CAROL, BOB], ["3", "3"]);
        world.script.forfeit_sealed([CAROL, alice()], "1");
        world
            .script
            .open_with(BOB, "3", |terms| terms.mode = Mode::Match { key: BOB, window: 120 });
        world.seal().await;

        for (query, expected) in [
            ("", &[5, 4, 3, 2, 1][..]),
            ("status=open", &[3, 2]),
            ("status=open&set=gabimon", &[2]),
            (&format!("account={BOB}"), &[4, 2, 1]),
            (&format!("account={BOB}&status=fought&set=natomon"), &[4, 1]),
            ("card=3", &[4, 1]),
            (&format!("card=3&account={CAROL}"), &[4]),
            ("card=1", &[5, 3, 1]),
            ("card=1&status=forfeited", &[5]),
        ] {
            assert_eq!(world.ids(&format!("/v1/duels?limit=2&{query}")).await, expected, "{query}");
        }
        let lost =
            json!({"winner": 1, "winner_address": alice(), "replay": null, "overdue": false});
        assert_has(&world.get("/v1/duels/5").await, lost);
        assert_has(&world.get("/v1/stats").await, json!({"duels": 5, "matches": 1}));
        for query in ["", "status=open", "card=3", &format!("account={BOB}")] {
            let page = world.get(&format!("/v1/matches?total=true&{query}")).await;
            assert_has(&page["items"][0], json!({"kind": "match", "id": 1, "window": 120}));
            assert_eq!(page["total"], 1, "{query}");
        }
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
        world.script.open(alice(), "1", Some(BOB));
        world.script.accept_sealed([alice(), BOB], "3");
        // Nobody has anything left to do for a duel of today's that is accepted.
        let queued = world.script.open(BOB, "3", None);
        world.script.accept(queued, [BOB, alice()], "1");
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
        deal(&mut world.script);
        let duel = world.script.open(BOB, "3", None);
        let deadline = world.script.time + 60;
        world.script.step(duel, ContestEvent::Cancelled { expires: deadline });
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

#[tokio::test]
async fn an_offer_shows_its_deck_its_cap_and_the_hash_that_accepts_it() {
    for mut world in worlds("offer").await {
        deal(&mut world.script);
        world.script.open_with(alice(), "1+2", |terms| terms.might_cap = Some(900));
        let block = world.script.seal();
        let opened = block.events.iter().find_map(|(_, it)| chimera_play::Contest::opened_by(it));
        let offer = chimera_play::json::to_hex(&opened.unwrap().offer_hash().unwrap());
        world.store.apply(&[block]).await.unwrap();

        let duel = world.get("/v1/duels/1").await;
        assert_has(&duel, json!({"offer": offer, "might_cap": 900, "commitment": null}));
        assert_eq!(duel["decks"], json!(["1+2", null]));
        assert_eq!(world.get("/v1/cards/2/history").await["items"][0]["type"], "duel_opened");
    }
}

#[tokio::test]
async fn a_squads_decks_are_as_listed_and_its_lineups_and_lanes_as_fought() {
    for mut world in worlds("squad").await {
        world.script.mint(alice(), (0..3).map(elemental));
        world.script.mint(BOB, (3..6).map(elemental));
        let outcome = world.script.duel([alice(), BOB], ["1,2,3", "4,5,6"]);
        world.seal().await;

        let mut fought = ["1,2,3", "4,5,6"].map(|deck| world.script.lineup(deck));
        let listed = fought.each_ref().map(|it| chimera_play::ids(it).to_string());
        chimera_rules::shuffle_fighters::<Sha2, _>(fought.each_mut(), seed(3));
        let fought = fought.map(|lineup| Vec::from_iter(lineup.cards().map(|card| card.id)));
        assert_ne!(fought, [[1, 2, 3], [4, 5, 6]], "this seed would not show a missing shuffle");

        let duel = world.get("/v1/duels/1").await;
        assert_eq!(duel["decks"], json!(listed));
        let shown =
            [0, 1].map(|side| [0, 1, 2].map(|slot| &duel["lineups"][side][slot]["card"]["id"]));
        assert_eq!(json!(shown), json!(fought));
        assert_has(&duel["replay"], json!(outcome));
        let lanes = duel["replay"]["lanes"].as_array().unwrap();
        let won = lanes.iter().filter(|lane| lane["winner"] == json!(outcome.winner)).count();
        assert!(lanes.len() == 3 && won >= 2, "{lanes:?}");
    }
}

#[tokio::test]
async fn a_match_that_never_began_is_refunded_and_changes_no_rating_or_record() {
    for mut world in worlds("never_began").await {
        deal(&mut world.script);
        let mode = Mode::Match { key: alice(), window: 120 };
        let (id, due) = (Kind::Match.id(1), world.script.time + 120);
        world.script.open_with(alice(), "1", |terms| terms.mode = mode);
        world.script.accept(id, [alice(), BOB], "3");
        world.script.step(id, ContestEvent::Hurried { against: Side::First, due });
        world.script.time = due + 1;
        world.script.step(id, ContestEvent::LastCall { ends: 31 });
        world.seal().await;
        let last_call = json!({"status": "playing", "overdue": true, "last_call_ends": 31});
        assert_has(&world.get("/v1/matches/1").await, last_call);

        world.script.step(id, ContestEvent::Closed { forfeited_by: None });
        world.seal().await;
        let page = world.get(&format!("/v1/matches?account={BOB}&versus={}", alice())).await;
        assert_eq!(page["record"], json!({"wins": 0, "losses": 0, "draws": 0}));
        // Each side has its stake and bond back, and bob has the fee.
        let payouts = [TOKEN + 50, TOKEN + 60].map(|amount| amount.to_string());
        assert_has(
            &page["items"][0],
            json!({"status": "expired", "winner": null, "payouts": payouts}),
        );
        assert_has(&page["items"][0], json!({"ratings": [1500, 1500], "rating_changes": [0, 0]}));
        assert!(world.all("/v1/leaderboard?by=match_elo").await.is_empty());
        assert_eq!(world.get("/v1/cards/1").await["record"], page["record"]);
    }
}
