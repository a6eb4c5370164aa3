use crate::user::{User, get, text};
use anyhow::Result;
use axum::{Json, Router, extract::Path, routing};
use chimera_client::{Deployment, Game, messages};
use chimera_tests::{Node, NodeOptions, Server, World, WorldOptions, eventually};
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use std::sync::Arc;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_parts_run_one_by_one_and_stop_cleanly() -> Result<()> {
    let node = Node::start(NodeOptions { block_time: 2000, ..NodeOptions::default() }).await?;
    let (operator, player) = (User::new()?, User::new()?);
    let deploy = format!("deploy --node {} --price 0,5 --royalty 1% --as eve", node.url());
    assert_eq!(operator.one(&format!("{deploy} --dry-run")).await?["sent"], false);
    assert_eq!(operator.refusal("index").await?, "no_deployment");
    let deployment = operator.one(&deploy).await?;

    assert_eq!(operator.refusal("serve --port 0").await?, "not_indexed");
    assert!(operator.one("index --once").await?["block"].as_u64() >= deployment["block"].as_u64());
    let mut parts = Vec::new();
    for line in ["keeper --as ferdie", "index", "serve"] {
        let mut part = operator.start(&format!("{line} --port 0"))?;
        parts.push((text(&part.next().await?["url"]).to_owned(), part));
    }
    let site = parts[2].0.clone();

    assert_eq!(player.one(&format!("join {site}")).await?, deployment);
    let card = player.one("mint natomon --as alice").await?;
    eventually("the card is served", async || {
        Ok((get(format!("{site}/v1/cards/1")).await?["dna"] == card["dna"]).then_some(()))
    })
    .await?;
    let settings = get(format!("{site}/v1/deployment")).await?["settings"].take();
    assert_eq!(settings["prices"]["gabimon"], "500000000000000000");
    assert_eq!(settings["royalty_bp"], 100);
    assert_eq!(operator.one("verify").await?["ok"], true);

    // An open stream must not hold up the stop.
    let _listener = reqwest::get(format!("{site}/v1/events")).await?;
    for (url, part) in &mut parts {
        assert!(reqwest::get(format!("{url}/metrics")).await?.text().await?.contains("chimera_"));
        assert!(part.end(Signal::SIGTERM).await?.success(), "{}", part.log());
        let log =
            part.log().lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
        assert!(log.iter().any(|line| line["level"] == "INFO" && line["message"] == "stopping"));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn settle_asks_for_no_early_round_and_gives_way_to_a_keeper() -> Result<()> {
    let options =
        WorldOptions { settings: |settings| settings.delay = 3600, ..WorldOptions::default() };
    let (world, user) = (Arc::new(World::with(options).await?), User::new()?);
    // Whenever this relay is asked, a keeper gets in first.
    let rival = world.clone();
    let answer = move |Path(round): Path<u64>| async move {
        rival.settle_all().await.unwrap();
        Json(json!({ "round": round, "signature": hex::encode(rival.beacon.sign(round)) }))
    };

    let relay = Server::start(Router::new().route("/public/{round}", routing::get(answer))).await?;
    Deployment { relays: vec![relay.url.clone()], ..world.deployment() }
        .save(&user.path("game.json"))?;
    user.one("join game.json").await?;

    user.one("mint gabimon --no-wait --as alice").await?;
    assert_eq!(user.one("settle --as bob").await?, json!({ "settled": 0, "pending": 1 }));
    world.node.advance_clock(3700).await?;
    assert_eq!(user.one("settle --as bob").await?, json!({ "settled": 0, "pending": 0 }));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_deployments_api_is_where_its_cards_uris_lead() -> Result<()> {
    let (world, user) = (World::start().await?, User::new()?);
    let deploy = format!("deploy --node {} --as alice --api", world.node.url());
    for wrong in ["cards.example", "http://me:secret@127.0.0.1:1", "http://127.0.0.1:1/?a"] {
        assert_eq!(user.refusal(&format!("{deploy} {wrong}")).await?, "usage");
    }
    let deployed = user.one(&format!("{deploy} http://127.0.0.1:1/game/v1/")).await?;
    user.one("mint gabimon --no-wait --as alice").await?;
    world.node.advance_clock(world.settings.delay + 5).await?;
    user.json("settle --as alice").await?;

    let game = Game::new(world.chain().clone(), text(&deployed["contract"]).parse()?);
    let uri = game.read(messages::token_uri(1)).await?;
    assert_eq!(uri, "http://127.0.0.1:1/game/v1/cards/1/metadata.json");
    Ok(())
}
