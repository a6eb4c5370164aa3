use crate::user::{Running, User, get, text};
use anyhow::Result;
use chimera_client::{AccountId, Signer};
use chimera_rules::protocol::TOKEN;
use chimera_tests::{World, eventually};
use nix::sys::signal::Signal;
use serde_json::{Value, json};

async fn host(user: &User, flags: &str) -> Result<(Running, String)> {
    let mut host = user.start(&format!("host --as ferdie --port 0 {flags}"))?;
    let site = text(&host.next().await?["url"]).to_owned();
    Ok((host, site))
}

/// Asks as a proxy on this machine would for a visitor. It gives the error's code, or null.
async fn drip(site: &str, account: AccountId, visitor: u8) -> Result<Value> {
    let request = reqwest::Client::new()
        .post(format!("{site}/play/faucet/drips"))
        .header("x-forwarded-for", format!("192.0.2.{visitor}"))
        .json(&json!({ "account": account }));
    Ok(request.send().await?.json::<Value>().await?["error"]["code"].clone())
}

/// Waits until `status` finds exactly these parts unwell.
async fn expect_unwell(user: &User, site: &str, parts: &[&str]) -> Result<()> {
    eventually(&format!("only {parts:?} are unwell"), async || {
        let mut status = user.start(&format!("status {site}"))?;
        let mut unwell = Vec::new();
        while let Ok(line) = status.next().await {
            unwell.extend((line["ok"] == false).then(|| text(&line["part"]).to_owned()));
        }
        assert_eq!(status.exit().await?.success(), unwell.is_empty());
        Ok((unwell == parts).then_some(()))
    })
    .await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_faucets_limits_and_drips_outlast_a_crash() -> Result<()> {
    const FLAGS: &str = "--faucet bob --faucet-amount 7 --faucet-per-client 2 --faucet-per-day 3";
    let world = World::start().await?;
    let user = User::joined(&world).await?;
    let [first, second, third, fourth] = [(); 4].map(|()| Signer::generate().unwrap().0.account());
    let (mut running, site) = host(&user, FLAGS).await?;

    // Killed with two drips on their way, one of them asked for twice.
    world.node.pause_sealing(true).await?;
    let answers =
        tokio::try_join!(drip(&site, first, 1), drip(&site, second, 1), drip(&site, first, 1))?;
    assert_eq!(answers, (Value::Null, Value::Null, Value::Null));
    assert_eq!(world.node.pending(2).await?.len(), 2);
    running.end(Signal::SIGKILL).await?;
    world.node.pause_sealing(false).await?;
    world.node.create_block(true).await?;

    let (_running, site) = host(&user, FLAGS).await?;
    eventually("the first drip is final", async || {
        Ok((drip(&site, first, 2).await? == "account_limit").then_some(()))
    })
    .await?;
    assert_eq!(drip(&site, third, 1).await?, "client_limit");
    assert_eq!(drip(&site, third, 2).await?, Value::Null);
    assert_eq!(drip(&site, fourth, 3).await?, "daily_limit");
    for account in [first, second] {
        assert!((6 * TOKEN..=7 * TOKEN).contains(&world.chain().balance(account).await?));
    }
    assert_eq!(get(format!("{site}/play/faucet")).await?["left_today"], 0);
    assert_eq!(user.refusal("serve --port 0 --faucet bob").await?, "faucet_running");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn status_names_the_part_that_is_unwell() -> Result<()> {
    let mut world = World::start().await?;
    let user = User::joined(&world).await?;
    assert_eq!(user.refusal("host --as bob --faucet bob").await?, "shared_account");
    assert_eq!(user.refusal("host --as bob --faucet nobody").await?, "no_account");
    assert_eq!(user.refusal("host --as bob --house alice").await?, "no_deck");

    user.one("account new tap").await?;
    let (mut running, site) = host(&user, "--faucet tap").await?;
    assert_eq!(drip(&site, world.alice.account(), 1).await?, "faucet_empty");
    expect_unwell(&user, &site, &["faucet"]).await?;
    user.one("account fund tap").await?;
    assert_eq!(drip(&site, world.alice.account(), 1).await?, Value::Null);
    expect_unwell(&user, &site, &[]).await?;

    world.node.stop().await?;
    let mut status = user.start(&format!("status {site}"))?;
    assert_eq!(status.next_with("part", "site").await?["ok"], true);
    eventually("the node is missed", async || {
        let mut status = user.start(&format!("status {site}"))?;
        Ok((status.next_with("part", "node").await?["ok"] == false).then_some(()))
    })
    .await?;
    assert!(running.end(Signal::SIGTERM).await?.success(), "{}", running.log());
    expect_unwell(&user, &site, &["site"]).await
}
