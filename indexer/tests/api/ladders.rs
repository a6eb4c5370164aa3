use crate::{script::*, world::*};
use chimera_rules::{Card, Side, ladder::SEASON, protocol::Address};
use serde_json::{Value, json};

/// Alice has card 1, Bob card 2 and Carol card 3, and each has a squad from 4, 7 and 10.
fn deal(script: &mut Script) {
    let players = [alice(), BOB, CAROL];
    for (player, height) in players.into_iter().zip([60_482, 60_547, 61_988]) {
        script.mint(player, [Card::Natomon(height)]);
    }
    for (player, first) in players.into_iter().zip([4, 7, 10]) {
        script.mint(player, (first..first + 3).map(elemental));
    }
}

fn standings(board: &Value) -> Vec<(Address, u64)> {
    let standing = |it: &Value| {
        (it["address"].as_str().unwrap().parse().unwrap(), it["rank"].as_u64().unwrap())
    };
    board["items"].as_array().unwrap().iter().map(standing).collect()
}

#[tokio::test]
async fn a_fight_changes_both_ratings_by_might_and_is_replayed() {
    for mut world in worlds("ladder_fight").await {
        world.seal().await;
        assert_has(&world.get("/v1/ladder").await, json!({ "set": "natomon", "items": [] }));
        deal(&mut world.script);
        let seat = world.script.enter_ladder(alice(), "1");
        world.seal().await;
        let id = world.script.enter_ladder(BOB, "2");
        world.seal().await;

        let seats = world.get("/v1/ladder?set=natomon").await["items"].take();
        assert_eq!(ids(seats.as_array().unwrap()), [id, seat].map(u64::from));
        assert_has(&seats[1], json!({ "account": alice(), "deck": "1" }));
        assert_eq!(world.get("/v1/ladder?set=elemental").await["items"], json!([]));

        let fight = world.get(&format!("/v1/ladder/fights/{id}")).await;
        let might = json!([seats[0]["might"], seats[1]["might"]]);
        assert_has(
            &fight,
            json!({ "entrant": BOB, "rival": alice(), "seat": seat, "decks": ["2", "1"], "might": might,
                    "seed": seed(id), "season": 1, "lineups": [seats[0]["lineup"], seats[1]["lineup"]] }),
        );
        assert_has(&fight["replay"], json!({ "winner": fight["winner"], "fame": 0 }));
        let edge = 640.0 * (might[0].as_f64().unwrap() / might[1].as_f64().unwrap()).ln();
        let score = fight["winner"].as_f64().map_or(0.5, |winner| 1.0 - winner);
        let gain = (32.0 * (score - 1.0 / (1.0 + 10_f64.powf(-edge / 400.0)))).round() as i64;
        assert!(gain.abs() != 16, "the mights differ");
        assert_has(
            &fight,
            json!({ "rating_changes": [gain, -gain], "ratings_after": [1500 + gain, 1500 - gain] }),
        );

        // The ladder's ratings and fame are apart from the duels'.
        assert_has(
            &world.get(&format!("/v1/accounts/{BOB}")).await,
            json!({ "ratings": [], "fame": 0 }),
        );
        assert_eq!(world.get("/v1/leaderboard?by=elo").await["items"], json!([]));
        for (query, expected) in [
            (String::new(), 1),
            (format!("account={}", alice()), 1),
            (format!("account={BOB}&set=natomon"), 1),
            (format!("account={CAROL}"), 0),
            ("set=elemental".into(), 0),
        ] {
            assert_eq!(
                world.all(&format!("/v1/ladder/fights?{query}")).await.len(),
                expected,
                "{query}"
            );
        }
        for (url, expected) in [
            (&*format!("/v1/ladder/fights/{seat}"), "404 not_found"),
            ("/v1/ladder?set=gabimon", "400 bad_parameter set"),
            ("/v1/leaderboard?by=ladder&set=gabimon", "400 bad_parameter set"),
            ("/v1/leaderboard?by=ladder&season=2", "400 bad_parameter season"),
            ("/v1/leaderboard?by=ladder&season=0", "400 bad_parameter season"),
            ("/v1/leaderboard?by=elo&season=1", "400 bad_parameter season"),
            ("/v1/leaderboard?accounts=bob", "400 bad_parameter accounts"),
        ] {
            assert_eq!(refusal(world.fetch(url).await).await, expected, "{url}");
        }
    }
}

#[tokio::test]
async fn a_season_holds_the_fights_entered_in_it_and_keeps_its_standings() {
    for mut world in worlds("seasons").await {
        let (start, board) = (world.script.time, "/v1/leaderboard?by=ladder&set=elemental");
        deal(&mut world.script);
        world.script.enter_ladder(alice(), "4,5,6");
        world.seal().await;
        // An entry in the season's last second, which is settled in the next season.
        world.script.time = start + SEASON - 1;
        let last = world.script.request_entry(BOB, "7,8,9");
        world.seal().await;
        let first_season =
            json!({ "number": 1, "starts": start, "ends": start + SEASON, "current": 1 });
        assert_eq!(world.get("/v1/ladder").await["season"], first_season);
        world.script.time += 1;
        world.script.settle_entry(last, BOB, "7,8,9");
        world.seal().await;
        let running = world.get(board).await;
        assert_eq!((&running["items"], &running["season"]["number"]), (&json!([]), &json!(2)));
        let past = world.get(&format!("{board}&season=1")).await;
        assert_eq!(standings(&past).len(), 2);
        let cursor = world.get(&format!("{board}&season=1&limit=1")).await["next"].take();
        let next_page = world.fetch(&format!("{board}&cursor={}", cursor.as_str().unwrap())).await;
        assert_eq!(refusal(next_page).await, "400 bad_parameter cursor");

        // The seats stay, and the ratings start afresh.
        let next = world.script.enter_ladder(BOB, "7,8,9");
        world.seal().await;
        let fight = world.get(&format!("/v1/ladder/fights/{next}")).await;
        let gain = fight["rating_changes"][0].as_i64().unwrap();
        assert_has(&fight, json!({ "season": 2, "ratings_after": [1500 + gain, 1500 - gain] }));
        assert_eq!(world.get(&format!("{board}&season=1")).await, past);
        for (season, id) in [(1, last), (2, next)] {
            assert_eq!(
                world.ids(&format!("/v1/ladder/fights?season={season}")).await,
                [u64::from(id)]
            );
        }

        for player in [alice(), BOB] {
            let places = world.all(&format!("/v1/accounts/{player}/seasons?limit=1")).await;
            assert_eq!(places.len(), 2);
            for (place, season) in places.iter().zip([2, 1]) {
                let board = world.get(&format!("{board}&season={season}")).await;
                let row = &board["items"][place["rank"].as_u64().unwrap() as usize - 1];
                assert_has(row, json!({ "address": player, "elo": place["elo"] }));
                assert_has(place, json!({ "season": season, "set": "elemental" }));
            }
        }
        assert!(world.all(&format!("/v1/accounts/{BOB}/seasons?set=natomon")).await.is_empty());
    }
}

#[tokio::test]
async fn friends_are_ranked_among_themselves_on_any_board() {
    for mut world in worlds("friends").await {
        deal(&mut world.script);
        let players = [(alice(), "1"), (BOB, "2"), (CAROL, "3")];
        for round in 0..12 {
            let [(first, hers), (second, his)] = [round, round + 1].map(|it| players[it % 3]);
            world.script.duel([first, second], [hers, his]);
            world.script.enter_ladder(first, hers);
            world.script.finish_match([first, second], [hers, his], Side::First);
        }
        world.seal().await;
        let boards =
            ["fame", "elo", "match_elo", "ladder"].map(|by| format!("/v1/leaderboard?by={by}"));
        for board in boards.into_iter().chain(["/v1/accounts?sort=-cards".into()]) {
            let all = standings(&world.get(&board).await);
            let (second, third) = (all[1].0, all[2].0);
            let stranger = Address([7; 20]);
            let friends =
                world.get(&format!("{board}&accounts={third},{stranger},{second},{third}")).await;
            assert_eq!(standings(&friends), [(second, 1), (third, 2)], "{board}");
        }
    }
}
