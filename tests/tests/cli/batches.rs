//! Many cards in one command, in as few transactions as the contract allows.

use crate::user::User;
use anyhow::Result;
use chimera_client::messages;
use chimera_rules::Set;
use chimera_tests::{World, WorldOptions, eventually};
use nix::sys::signal::Signal;
use serde_json::Value;
use std::collections::BTreeSet;

/// How many cards a command reported, and in how many transactions.
fn counts(results: &[Value]) -> (usize, usize) {
    let transactions: BTreeSet<_> = results.iter().map(|it| it["transaction"].as_str()).collect();
    (results.len(), transactions.len())
}

/// Cards 1 and 2 have prizes, and card 9 has none.
async fn assert_card_9_stops_no_other_claim(world: &World, user: &User) -> Result<()> {
    let mut claim = user.start("claim 9 2,1 2 --as alice")?;
    assert_eq!([claim.next().await?["id"].take(), claim.next().await?["id"].take()], [1, 2]);
    let error = claim.next().await?["error"].take();
    assert!(error["code"] == "no_prize" && error.to_string().contains("#9"), "{error}");
    assert_eq!(world.game.read(messages::older::prize(2)).await?, 0);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_protocol_2_eight_prizes_take_one_signature_and_a_card_without_one_stops_no_other()
-> Result<()> {
    let options = WorldOptions { protocol: 2, ..WorldOptions::seeded() };
    let world @ World { alice, .. } = &World::with(options).await?;
    let user = User::joined(world).await?;
    world.mint(alice, Set::Gabimon, 8).await?;
    world.mint(alice, Set::Natomon, 1).await?;
    let draw = async || world.request_draw().await.and(world.settle_all().await);

    draw().await?;
    let claimed = user.json("claim --as alice").await?;
    assert_eq!(counts(&claimed), (8, 1));
    assert_eq!(user.refusal("claim --as alice").await?, "no_prize");
    assert_eq!(user.refusal("claim 1 2 --as bob").await?, "not_owner");

    draw().await?;
    assert_card_9_stops_no_other_claim(world, &user).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn cards_are_offered_and_withdrawn_32_at_a_time() -> Result<()> {
    let world @ World { alice, .. } = &World::start().await?;
    let user = User::joined(world).await?;
    for _ in 0..2 {
        world.mint(alice, Set::Natomon, 17).await?;
    }
    let all = Vec::from_iter((1..=34).map(|id| id.to_string())).join(",");
    // With spaces, the second id could be taken for the price.
    assert_eq!(user.refusal("sell 1 2 3 --as alice").await?, "usage");
    assert_eq!(user.refusal("sell 1,2 3 --as bob").await?, "not_owner");
    assert_eq!(counts(&user.json(&format!("sell {all} 2,5 --as alice")).await?), (34, 2));
    assert_eq!(user.json("cards --for-sale min_price=2.5 --limit 50").await?.len(), 34);

    assert_eq!(counts(&user.json("unsell 1 #2,3 --as alice").await?), (3, 1));
    assert_eq!(counts(&user.json("unsell --all --as alice").await?), (31, 1));
    assert_eq!(user.refusal("unsell --all --as alice").await?, "not_for_sale");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_batch_that_is_interrupted_before_finality_is_picked_up_and_sent_once() -> Result<()> {
    let world @ World { alice, node, .. } = &World::start().await?;
    let user = User::joined(world).await?;
    world.mint(alice, Set::Gabimon, 3).await?;
    node.pause_sealing(true).await?;

    let mut sell = user.start("sell 1,2,3 5 --as alice")?;
    node.pending(1).await?;
    let block = node.create_block(false).await?;
    eventually("it is included", async || Ok(sell.log().contains("included").then_some(())))
        .await?;
    sell.end(Signal::SIGKILL).await?;
    node.finalize_block(block).await?;

    // No block is made now, so a second transaction would never end.
    assert_eq!(user.json("sell 1,2,3 5 --as alice").await?.len(), 3);
    assert!(user.files("pending")?.is_empty());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_protocol_1_each_card_takes_a_transaction() -> Result<()> {
    let world = &World::on_protocol(1).await?;
    let user = User::joined(world).await?;
    world.mint(&world.alice, Set::Gabimon, 8).await?;
    let draw = async || world.request_draw().await.and(world.settle_all().await);
    draw().await?;
    world.mint(&world.alice, Set::Natomon, 5).await?;
    for (line, cards) in
        [("claim", 8), ("sell 9,10,11,12,13 2", 5), ("unsell 9 #10,11", 3), ("unsell --all", 2)]
    {
        assert_eq!(
            counts(&user.json(&format!("{line} --as alice")).await?),
            (cards, cards),
            "{line}"
        );
    }
    draw().await?;
    assert_card_9_stops_no_other_claim(world, &user).await
}
