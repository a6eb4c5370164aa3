use crate::{script::*, world::*};
use chimera_rules::{Card, gabimon::SUPPLY};
use serde_json::{Value, json};

const POT: u128 = 100_000;

/// Checks that each round is played by the last one's winners, down to the champion.
async fn check_bracket(name: &str, entrants: u16, rounds: u64) {
    for mut world in worlds(name).await {
        world.script.mint(alice(), [Card::Natomon(60_480)]);
        world.script.mint(BOB, (1..=entrants).rev().map(gabimon));
        let champion = world.script.draw(POT).champion.unwrap();
        world.seal().await;

        let tournament = world.get("/v1/tournaments/1").await;
        assert_has(&tournament, json!({"status": "drawn", "entrants": entrants, "rounds": rounds}));
        assert_eq!(tournament["champion"]["number"], champion.number());
        assert_eq!(
            tournament["prizes"][0],
            json!({"card": tournament["champion"], "amount": "50000", "paid_to": BOB})
        );

        let mut field: Vec<u64> = (2..u64::from(entrants) + 2).collect();
        let (winner, mut path) = (&tournament["champion"], Vec::new());
        for round in 1..=rounds {
            let bouts = world.all(&format!("/v1/tournaments/1/rounds/{round}?limit=200")).await;
            let sides = |bout: &Value| [bout["first"].clone(), bout["second"].clone()];
            let mut played: Vec<_> =
                bouts.iter().flat_map(sides).filter_map(|c| c["id"].as_u64()).collect();
            played.sort_unstable();
            assert_eq!(played, field, "round {round}");
            let won = |bout: &Value| sides(bout)[bout["winner"].as_u64().unwrap() as usize].clone();
            field = ids(&bouts.iter().map(won).collect::<Vec<_>>());
            field.sort_unstable();
            path.extend(bouts.into_iter().find(|bout| sides(bout).contains(winner)));
        }
        assert_eq!(json!(field), json!([winner["id"]]));
        let run = world.get(&format!("/v1/tournaments/1/cards/{}", winner["id"])).await;
        assert_eq!(run, json!({"card": winner, "champion": true, "prize": "50000", "bouts": path}));
    }
}

#[tokio::test]
async fn a_bracket_leads_to_its_champion() {
    check_bracket("bracket", 403, 9).await;
}

#[tokio::test]
#[ignore = "slow: it mints every Gabimon"]
async fn a_full_bracket_leads_to_its_champion() {
    check_bracket("full_bracket", SUPPLY, 14).await;
}

#[tokio::test]
async fn a_tournament_holds_only_the_cards_minted_before_it() {
    for mut world in worlds("tournaments").await {
        world.script.draw(POT);
        world.script.mint(BOB, (1..=3).map(gabimon));
        let standings = world.script.draw(POT);
        world.script.mint(alice(), [gabimon(4)]);
        world.script.request_draw(POT);
        world.seal().await;

        let all = world.all("/v1/tournaments?limit=2").await;
        assert_has(&all[0], json!({"id": 3, "status": "pending", "entrants": 4, "prizes": []}));
        assert_eq!(all[1]["prizes"].as_array().unwrap().len(), 3);
        assert_has(&all[2], json!({"id": 1, "status": "drawn", "rounds": 0, "champion": null}));
        let first_round = world.all("/v1/tournaments/2/rounds/1?limit=1").await;
        assert_has(
            &first_round[1],
            json!({"index": 1, "second": null, "win_percent": 100, "winner": 0}),
        );
        let first_out = standings.prizes[2].number;
        let run = world.get(&format!("/v1/tournaments/2/cards/{first_out}")).await;
        assert_has(&run, json!({"champion": false, "prize": "10000", "bouts": [first_round[0]]}));
        for missing in ["2/cards/4", "2/rounds/0", "2/rounds/3", "1/rounds/1", "3/rounds/1", "4"] {
            let response = world.fetch(&format!("/v1/tournaments/{missing}")).await;
            assert_eq!(refusal(response).await, "404 not_found", "{missing}");
        }
        let outsider = world.fetch("/v1/tournaments/2/cards/4").await;
        assert!(!text_of(outsider).await.contains("indexed"), "it will never be there");

        let paid = json!({"credit": "80000", "unclaimed_prizes": "0"});
        assert_has(&world.get(&format!("/v1/accounts/{BOB}")).await, paid);
        assert_eq!(world.ids("/v1/cards?has_prize=true").await, [0; 0]);
    }
}

#[tokio::test]
async fn an_older_games_prize_stays_with_its_card_until_a_holder_claims_it() {
    for mut world in worlds("claims").await {
        world.script.mint(BOB, (1..=3).map(gabimon));
        let standings = world.script.draw_unpaid(POT);
        world.seal().await;
        assert_eq!(world.get(&format!("/v1/accounts/{BOB}")).await["unclaimed_prizes"], "80000");
        let by_prize: Vec<u64> = standings.prizes.iter().map(|prize| prize.number.into()).collect();
        assert_eq!(world.ids("/v1/cards?has_prize=true&set=gabimon&sort=-prize").await, by_prize);

        let first = standings.prizes[0];
        world.script.offer(first.number.into(), 1);
        world.script.buy(first.number.into(), CAROL);
        world.script.pay_prize(first.number, first.amount);
        world.seal().await;
        assert_eq!(world.ids("/v1/cards?has_prize=true&sort=-prize").await, by_prize[1..]);
        let prizes = world.get("/v1/tournaments/1").await["prizes"].take();
        assert_eq!([&prizes[0]["paid_to"], &prizes[1]["paid_to"]], [&json!(CAROL), &Value::Null]);
    }
}
