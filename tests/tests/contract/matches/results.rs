//! The chain, the rules crate and the index agree on every match.

use super::*;
use chimera_play::view::{BattleView, Replay};
use chimera_rules::{
    Side,
    natomon::{Choice, MAX_STEPS, MAX_TURNS},
};
use chimera_tests::Indexer;
use serde_json::json;
use std::collections::HashMap;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn thirty_three_matches_end_on_the_chain_and_in_the_index_as_they_do_natively() -> Result<()>
{
    let world @ World { game, alice, bob, charlie, settings, .. } = &World::seeded().await?;
    let (hands, dice) = (full_hands(world).await?, &mut dice());
    let (mut scripts, mut owed, mut fame) = (Vec::new(), [0; 2], [0; 2]);
    for number in 0..33_u16 {
        let (monsters, items) =
            [(3, 1), (1, 0), (2, 2), (3, 0), (1, 1), (2, 1)][usize::from(number % 6)];
        let decks = [
            hands[0].deck(monsters, items, dice)?,
            hands[1].deck(3, usize::from(number % 2), dice)?,
        ];
        let (mut script, stake) = match number {
            32 => (world.match_of_length(&hands, MAX_STEPS).await?, TOKEN),
            _ => (
                world.start_match(&decks, Amount::from(number % 3) * TOKEN).await?,
                Amount::from(number % 3) * TOKEN,
            ),
        };
        let resignations =
            [[Choice::Resign, Choice::Wait], [Choice::Wait, Choice::Resign], [Choice::Resign; 2]];
        if let Some(&choices) = resignations.get(usize::from(number)) {
            script.play_at_random(number);
            script.step(choices);
        }
        script.play_at_random(MAX_STEPS);
        game.signed_by(charlie).send(settle(&script)).await?;

        let outcome = script.fight().battle().outcome().unwrap();
        assert_eq!(world.match_record(script.id).await?.outcome(), Some(outcome));
        for side in Side::BOTH {
            let stakes = outcome.winner.map_or(1, |winner| if winner == side { 2 } else { 0 });
            owed[side.index()] += stakes * stake + settings.bond.min(stake);
            fame[side.index()] += if stakes == 2 { u64::from(outcome.fame) } else { 0 };
        }
        assert_eq!(credits(world).await?, owed);
        scripts.push(script);
    }
    assert_eq!(credit(world, charlie).await?, 33 * settings.fees.base);
    let longest = scripts[32].fight();
    assert_eq!((longest.next_step(), longest.battle().turns()), (MAX_STEPS, MAX_TURNS));

    let indexer = Indexer::start(world).await?;
    let (mut wins, mut card_wins, mut rating) = ([0; 2], HashMap::<u32, u32>::new(), 1500);
    for script in &scripts {
        let (indexed, fight) =
            (get(&indexer, &format!("matches/{}", script.id)).await?, script.fight());
        assert_eq!(indexed["replay"], json!(Replay::of_fight(&fight)));
        assert_eq!(indexed["moves"], json!(BattleView::new(&fight, None).moves));
        assert_eq!(
            (&indexed["status"], &indexed["winner"]),
            (&json!("settled"), &indexed["replay"]["winner"])
        );
        rating += indexed["rating_changes"][0].as_i64().unwrap();
        if let Some(side) = fight.battle().outcome().unwrap().winner {
            wins[side.index()] += 1;
            script.lineups[side.index()]
                .cards()
                .for_each(|card| *card_wins.entry(card.id).or_default() += 1);
        }
    }
    assert!(wins[0] >= 3 && wins[1] >= 3, "{wins:?}");
    for (side, player) in [alice, bob].into_iter().enumerate() {
        let account = get(&indexer, &format!("accounts/{}", player.address())).await?;
        assert_eq!(game.read(messages::account(player.address())).await?.fame, fame[side]);
        assert_eq!((&account["fame"], &account["ratings"]), (&json!(fame[side]), &json!([])));
        let expected =
            [json!(wins[side]), json!(wins[1 - side]), json!([rating, 3000 - rating][side])];
        assert_eq!(
            ["wins", "losses", "elo"].map(|field| account["match_rating"][field].clone()),
            expected
        );
    }
    for (card, wins) in card_wins {
        assert_eq!(get(&indexer, &format!("cards/{card}")).await?["record"]["wins"], wins);
    }
    let card = scripts[0].lineups[0].0[0].card.id;
    let played_in =
        scripts.iter().filter(|script| script.lineups[0].cards().any(|it| it.id == card)).count();
    for (path, count) in [
        ("leaderboard".into(), 2),
        ("leaderboard?by=match_elo".into(), 2),
        ("leaderboard?by=elo".into(), 0),
        ("duels".into(), 0),
        ("matches?status=playing".into(), 0),
        (format!("matches?status=settled&account={}", bob.address()), 33),
        (format!("matches?account={}", charlie.address()), 0),
        (format!("matches?card={card}"), played_in),
    ] {
        assert_eq!(
            get(&indexer, &path).await?["items"].as_array().map(Vec::len),
            Some(count),
            "{path}"
        );
    }
    Ok(())
}
