//! The checks that only apply off the development chain, behind a proxy that renames it.

use crate::user::{User, text};
use anyhow::Result;
use chimera_client::{
    Deployment, FAUCET,
    beacon::{DevBeacon, evmnet_relays},
};
use chimera_rules::{beacon::EVMNET, protocol::TOKEN};
use chimera_tests::{Proxy, World};
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_public_chain_needs_a_funded_private_key_and_evmnet() -> Result<()> {
    let world = World::start().await?;
    // The chain makes no idle blocks, so its clock would fall behind this machine's.
    world.node.advance_clock(3600).await?;
    let (proxy, user) = (Proxy::public(world.node.url()).await?, User::new()?);
    let undecided = format!("deploy --node {} --relay {}", proxy.url, world.relay.url);
    let deploy = format!("{undecided} --no-api");
    assert_eq!(user.refusal(&format!("{deploy} --as alice")).await?, "development_account");
    let account = text(&user.one("account new").await?["ss58"]).parse()?;
    assert_eq!(user.refusal(&deploy).await?, "insufficient_funds");
    world.chain().transfer(&world.charlie, account, 100 * TOKEN).await?;
    let error = user.error(&format!("{undecided} --yes")).await?;
    assert!(error["code"] == "usage" && text(&error["message"]).contains("--no-api"), "{error}");
    assert_eq!(user.one(&format!("{undecided} --dry-run")).await?["sent"], false);
    assert_eq!(user.one(&deploy).await?["relays"], json!([world.relay.url]));
    assert_eq!(user.one("beacon").await?["public_key"], hex::encode(EVMNET.key));
    assert_eq!(user.one("mint natomon --no-wait").await?["request"], 1);

    let newcomer = User::new()?;
    let custom = Deployment { nodes: vec![proxy.url.clone()], ..world.deployment() };
    custom.save(&newcomer.path("custom.json"))?;
    assert_eq!(newcomer.refusal("join custom.json").await?, "untrusted_beacon");
    newcomer.one("join custom.json --allow-custom-beacon --dir elsewhere").await?;
    std::fs::copy(user.path("chimera/deployment.json"), newcomer.path("game.json"))?;
    assert_eq!(newcomer.refusal("join game.json --dir elsewhere").await?, "folder_in_use");
    newcomer.one("join game.json").await?;
    newcomer.one("account new").await?;
    assert_eq!(newcomer.one("account show").await?["faucet"], FAUCET);
    assert_eq!(newcomer.refusal("account fund").await?, "not_development");
    let error = newcomer.start("mint natomon --no-wait")?.next().await?;
    assert!(text(&error["error"]["message"]).contains(FAUCET), "{error}");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_node_that_is_not_on_paseo_is_refused_for_it() -> Result<()> {
    let (world, user) = (World::start().await?, User::new()?);
    let deploy = format!("deploy --network paseo --node {} --as alice", world.node.url());
    let error = user.start(&deploy)?.next().await?["error"].take();
    assert_eq!(error["code"], "wrong_chain");
    let paseo = "0xd6eec26135305a8ad257a20d003357284c8aa03d0bdb2b357ab0a22371e11ef2";
    assert!(text(&error["message"]).contains(paseo), "{error}");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_unmapped_account_can_play_and_deploy() -> Result<()> {
    let world = World::start().await?;
    world.chain().rpc::<()>("dev_setAutoMap", json!([false])).await?;
    let (player, deployer) = (User::joined(&world).await?, User::new()?);
    let mut accounts = Vec::new();
    for user in [&player, &deployer] {
        let account = text(&user.one("account new").await?["ss58"]).parse()?;
        world.chain().transfer(&world.charlie, account, 100 * TOKEN).await?;
        accounts.push(account);
    }
    assert_eq!(player.one("mint gabimon --no-wait").await?["request"], 1);

    let dry_run = format!("deploy --node {} --dry-run", world.node.url());
    deployer.one(&dry_run).await?;
    assert!(!world.chain().is_mapped(accounts[1]).await?, "nothing is sent unasked");
    deployer.one(&format!("{dry_run} --yes")).await?;
    assert!(world.chain().is_mapped(accounts[1]).await?);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn drands_relays_are_recorded_for_evmnet_and_not_for_a_custom_beacon() -> Result<()> {
    let (world, user) = (World::start().await?, User::new()?);
    let deploy = format!("deploy --node {} --as alice", world.node.url());
    let evmnet = format!("{deploy} --evmnet --relay http://127.0.0.1:1/key --dir evmnet");
    assert_eq!(user.one(&evmnet).await?["relays"], json!(evmnet_relays()));

    let beacon = DevBeacon::named("custom").beacon();
    let key = hex::encode(beacon.key);
    let custom =
        format!("{deploy} --public-key {key} --genesis-time {} --period 7", beacon.genesis);
    for partial in [format!("{deploy} --public-key {key}"), format!("{deploy} --period 7")] {
        assert_eq!(user.refusal(&format!("{partial} --allow-custom-beacon")).await?, "usage");
    }
    assert_eq!(user.refusal(&format!("{custom} --evmnet --allow-custom-beacon")).await?, "usage");
    assert_eq!(user.refusal(&format!("{custom} --yes")).await?, "untrusted_beacon");
    assert_eq!(user.one(&format!("{custom} --allow-custom-beacon")).await?["relays"], json!([]));
    assert_eq!(
        user.one("beacon").await?,
        json!({ "public_key": key, "genesis_time": beacon.genesis, "period": 7, "proposal": null })
    );
    Ok(())
}
