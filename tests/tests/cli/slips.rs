//! Slips that must lose nothing, and what commands say of prices and rules.

use crate::user::{User, text};
use anyhow::Result;
use chimera_client::{Deployment, Signer, messages};
use chimera_rules::{Set, protocol::TOKEN};
use chimera_tests::{World, WorldOptions};
use futures::future::try_join_all;
use serde_json::json;
use std::collections::BTreeSet;

const MISTYPED: &str = "0x664d30B74a1876D8f846A00E56916129229cd1b6";

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn nothing_goes_to_a_mistyped_address_or_to_its_own_owner() -> Result<()> {
    let world @ World { alice, .. } = &World::start().await?;
    let user = User::joined(world).await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    user.one("sell 1 2 --as alice").await?;
    for start in [
        "transfer 1",
        "approve --all",
        "send 1 --yes",
        "withdraw --to",
        "duel open gabimon 1 --opponent",
    ] {
        let error = user.error(&format!("{start} {MISTYPED} --as alice")).await?;
        assert!(
            error["code"] == "bad_address" && text(&error["message"]).contains("typo"),
            "{start}"
        );
    }
    assert_eq!(user.refusal("transfer 1 alice --as alice").await?, "already_owner");
    assert_eq!(world.game.card(1).await?.price, Some(2 * TOKEN));
    assert!(user.json(&format!("cards --owner {MISTYPED}")).await?.is_empty());
    user.one(&format!("transfer 1 {} --as alice", MISTYPED.to_lowercase())).await?;
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn credit_goes_to_an_unknown_hex_address_only_if_it_is_said_to_be_a_wallet() -> Result<()> {
    let world @ World { alice, bob, .. } = &World::start().await?;
    let user = User::joined(world).await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    user.one("sell 1 2 --as alice").await?;
    user.one("buy 1 --max-price 2 --as bob").await?;
    let credit = world.game.read(messages::account(alice.address())).await?.credit;

    let stranger = Signer::generate()?.0.address();
    let own = user.one("account new spare").await?;
    for (to, code) in [
        (stranger.to_string(), "unknown_recipient"),
        (format!("{} --yes", text(&own["address"])), "unmapped_recipient"),
    ] {
        assert_eq!(user.refusal(&format!("withdraw --to {to} --as alice")).await?, code);
    }
    let to_wallet = format!("withdraw --to 0x{} --yes --as alice", "07".repeat(20));
    assert_eq!(user.one(&to_wallet).await?["amount"], credit.to_string());

    user.one("sell 1 2 --as bob").await?;
    user.one("buy 1 --max-price 2 --as alice").await?;
    let paid = user.one(&format!("withdraw --to {} --as bob", alice.address())).await?;
    assert_eq!(paid["to"], alice.address().to_string());
    assert_eq!(world.game.read(messages::account(bob.address())).await?.credit, 0);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn thirty_mints_at_once_all_take_effect() -> Result<()> {
    let world = World::start().await?;
    let user = User::joined(&world).await?;
    world.node.set_pace(500, 1000).await?;
    let mints = (0..30).map(|_| user.one("mint gabimon --no-wait --as alice"));
    let requests: BTreeSet<_> =
        try_join_all(mints).await?.iter().map(|it| it["request"].as_u64()).collect();
    assert_eq!(requests, (1..=30).map(Some).collect());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn challenges_repeat_with_a_suggested_deck_and_a_refused_fusion_names_its_rule() -> Result<()>
{
    let world @ World { alice, .. } = &World::seeded().await?;
    let user = User::joined(world).await?;
    world.mint(alice, Set::Natomon, 8).await?;
    let sent = user.json("challenge auto --repeat 3 --no-wait --as alice").await?;
    assert_eq!(json!(sent.iter().map(|it| &it["request"]).collect::<Vec<_>>()), json!([2, 3, 4]));
    assert_eq!(user.refusal("challenge auto --repeat 0 --as alice").await?, "usage");
    assert_eq!(user.refusal("challenge auto --as bob").await?, "no_deck");

    let error = user.error("fuse 1 2 --as alice").await?;
    assert!(
        error["code"] == "cannot_fuse" && text(&error["message"]).contains("#1 is no Elemental")
    );
    assert_eq!(user.refusal("evolve 1 2 3 --as alice").await?, "cannot_evolve");
    assert_eq!(user.refusal("fuse 1 2 --as bob").await?, "not_owner");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn prices_and_hints_say_only_what_is_so() -> Result<()> {
    // Only an older game has a claim, which returns a deposit.
    let options = WorldOptions { protocol: 2, ..WorldOptions::seeded() };
    let world @ World { alice, .. } = &World::with(options).await?;
    let user = User::joined(world).await?;
    let joined = user.text("join game.json").await?;
    let fee = world.chain().token().format(world.settings.fees.base);
    assert!(
        joined.contains("gabimon 2 DEV.") && joined.contains(&format!("adds {fee}")),
        "{joined}"
    );

    // A tenth of a token, so that the deposit for one prize is more than a fee.
    world.chain().rpc::<()>("dev_setItemDeposit", json!([1_000_000_000])).await?;
    world.mint(alice, Set::Gabimon, 2).await?;
    world.request_draw().await?;
    world.settle_all().await?;
    assert!(world.game.read(messages::older::prize(1)).await? > 0);
    let before = world.chain().balance(alice.account()).await?;
    let output = user.command("claim 1")?.env("CHIMERA_ACCOUNT", "alice").output().await?;
    let said = String::from_utf8(output.stderr)?;
    assert!(world.chain().balance(alice.account()).await? > before);
    assert!(
        said.contains("`claim 1` adds at least") && said.ends_with("chimera withdraw\n"),
        "{said}"
    );
    assert!(user.hints("claim 2 --as alice").await?.ends_with("chimera withdraw --as alice\n"));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_frozen_development_chain_is_told_from_a_stopped_one() -> Result<()> {
    let world = World::start().await?;
    let user = User::joined(&world).await?;
    // The system takes its connections, as it does for a process that is suspended.
    let frozen = std::net::TcpListener::bind("127.0.0.1:0")?;
    let nodes = vec![format!("ws://{}", frozen.local_addr()?)];
    Deployment { nodes, ..world.deployment() }.save(&user.path("chimera/deployment.json"))?;
    std::fs::create_dir(user.path("chimera/chain"))?;
    assert!(user.complaint("mint gabimon --as alice").await?.contains("does not answer"));
    drop(frozen);
    assert!(user.complaint("mint gabimon --as alice").await?.contains("is not running"));
    Ok(())
}
