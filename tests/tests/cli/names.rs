//! Accounts' names, as commands show them.

use crate::user::User;
use anyhow::Result;
use chimera_client::Deployment;
use chimera_rules::{
    Deck, Set,
    protocol::{CANCEL_NOTICE, TOKEN},
};
use chimera_tests::{Indexer, Server, World};
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_name_is_shown_beside_its_address_and_a_duel_is_taken_back() -> Result<()> {
    let world @ World { alice, bob, node, .. } = &World::start().await?;
    let indexer = Indexer::start(world).await?;
    let user = User::with(&indexer.deployment).await?;
    let indexed = async || indexer.reach(world.chain().finalized_head().await?.number).await;
    world.mint(alice, Set::Gabimon, 1).await?;
    assert_eq!(user.refusal("name 0x9621 --as alice").await?, "bad_name");
    assert_eq!(user.one("name bob --as alice").await?["name"], "bob");
    let opened = user.one("duel open gabimon 1 --stake 1 --as alice").await?;
    indexed().await?;
    for command in ["duel list", "duel show 1"] {
        assert!(user.text(command).await?.contains("bob (0x9621…f99d)"), "{command}");
        assert_eq!(user.one(command).await?["opener_name"], "bob");
    }
    assert_eq!(user.one("account show --as alice").await?["name"], "bob");

    assert_eq!(user.refusal("duel cancel 1 --as bob").await?, "not_opener");
    let cancelled = user.one("duel cancel 1 --as alice").await?;
    assert!(cancelled["deadline"].as_u64() < opened["deadline"].as_u64());
    node.advance_clock(CANCEL_NOTICE + 1).await?;
    assert_eq!(user.one("duel close 1 --as alice").await?["status"], "expired");

    let before = world.chain().balance(bob.account()).await?;
    let paid = TOKEN + world.settings.fees.base;
    let nowhere = format!("withdraw --to 0x{} --as alice", "00".repeat(20));
    assert_eq!(user.refusal(&nowhere).await?, "bad_recipient");
    assert_eq!(user.one("withdraw --to bob --as alice").await?["amount"], paid.to_string());
    assert_eq!(world.chain().balance(bob.account()).await?, before + paid);

    user.one("name --clear --as alice").await?;
    indexed().await?;
    assert_eq!(user.one("duel show 1").await?["opener_name"], json!(null));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_name_that_the_contract_would_refuse_never_reaches_the_terminal() -> Result<()> {
    let world @ World { alice, .. } = &World::start().await?;
    let page = json!({ "items": [{ "address": alice.address(), "name": "\x1b[2JAsh" }] });
    let answer = async move || ([("x-indexed-block", "1")], page.to_string());
    let liar = Server::start(axum::Router::new().fallback(answer)).await?;
    let user =
        User::with(&Deployment { api: Some(liar.url.clone()), ..world.deployment() }).await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    world.open(alice, &world.terms(Set::Gabimon, 0), &Deck::single(1)).await?;
    let listed = user.text("duel list").await?;
    assert!(listed.contains("alice") && !listed.contains("Ash"), "{listed}");
    Ok(())
}
