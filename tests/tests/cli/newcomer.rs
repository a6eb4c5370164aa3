use crate::user::{User, text};
use anyhow::Result;
use chimera_client::messages;
use chimera_rules::protocol::VERSION;
use chimera_tests::{World, WorldOptions};
use serde_json::{Value, json};
use std::time::Duration;

/// Runs a command while nobody else settles. The clock skips the wait that is left to keepers.
async fn unkept(world: &World, user: &User, line: &str) -> Result<Vec<Value>> {
    let hurry = async {
        loop {
            let status = world.game.read(messages::status()).await?;
            if status.settled < status.requests {
                world.node.advance_clock(40).await?;
                return std::future::pending().await;
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    };
    tokio::select! {
        result = user.json(line) => result,
        result = hurry => result,
    }
}

async fn play_a_whole_game(protocol: u32) -> Result<()> {
    let world = World::with(WorldOptions { protocol, ..WorldOptions::seeded() }).await?;
    let (user, rival) = (User::joined(&world).await?, User::joined(&world).await?);
    assert_eq!(user.refusal("mint gabimon").await?, "no_account");
    let account = user.one("account new").await?;
    assert_eq!(user.one("account show").await?["balance"], "0");
    assert_eq!(user.refusal("mint gabimon").await?, "insufficient_funds");
    user.one("account fund").await?;

    let minted = unkept(&world, &user, "mint gabimon --count 2").await?;
    assert_eq!(
        minted.iter().map(|card| &card["owner"]).collect::<Vec<_>>(),
        [&account["address"]; 2]
    );
    unkept(&world, &rival, "mint gabimon --as bob").await?;

    let is_older = protocol < VERSION;
    if is_older {
        assert_eq!(user.refusal("duel open gabimon 1").await?, "contract_too_old");
    } else {
        assert_eq!(user.refusal("duel open gabimon 3").await?, "not_owner");
        assert_eq!(user.one("duel open gabimon #1 --stake 1,5").await?["id"], 1);
        assert_eq!(rival.one("duel list --status open").await?["stake"], "1500000000000000000");
        let duel = unkept(&world, &rival, "duel accept 1 3 --as bob").await?.remove(0);
        let side = duel["winner"].as_u64().map(|side| ["opener", "accepter"][side as usize]);
        assert_eq!(side.map(|side| &duel[side]), Some(&duel["winner_address"]));
    }

    // With three entrants every card wins a prize.
    user.one("tournament sponsor 10").await?;
    let amount = |value: &Value| text(value).parse::<u128>();
    let credit = async || anyhow::Ok(amount(&user.one("account show").await?["credit"])?);
    let earlier = credit().await?;
    let draw = unkept(&world, &rival, "tournament draw --as bob").await?.remove(0);
    let prizes = draw["prizes"].as_array().into_iter().flatten();
    let won = prizes.filter(|prize| prize["owner"] == account["address"]);
    let won = won.map(|prize| amount(&prize["amount"])).collect::<Result<Vec<_>, _>>()?;
    if is_older {
        assert_eq!(user.json("claim").await?.len(), 2);
        assert_eq!(user.refusal("claim").await?, "no_prize");
    }
    assert_eq!((won.len(), credit().await? - earlier), (2, won.iter().sum()));

    let before = user.one("account show").await?;
    assert_eq!(user.one("withdraw").await?["amount"], before["credit"]);
    let after = user.one("account show").await?;
    assert_eq!(after["credit"], "0");
    assert!(amount(&after["balance"])? > amount(&before["balance"])?);
    assert!(user.files("pending")?.is_empty());

    let card = unkept(&world, &user, "mint elemental").await?.remove(0)["id"].take();
    user.one(&format!("sell {card} 2")).await?;
    rival.one(&format!("buy {card} --max-price 2 --as bob")).await?;
    user.one("index --once").await?;
    let report = user.one("verify").await?;
    assert_eq!(
        (&report["ok"], &report["duels"], &report["tournaments"]),
        (&json!(true), &json!(u8::from(!is_older)), &json!(1))
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_new_key_plays_a_whole_game_with_no_keeper() -> Result<()> {
    play_a_whole_game(VERSION).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_protocol_1_a_new_key_plays_a_whole_game() -> Result<()> {
    play_a_whole_game(1).await
}
