//! Secrets must stay out of what is printed, and others' text must stay text.

use crate::user::{User, text};
use anyhow::Result;
use axum::{Json, Router, response::Html, routing::get};
use chimera_client::Deployment;
use chimera_tests::{Faults, Proxy, Server, World};
use serde_json::json;

const FORGERY: &str = "\x1b[2K\r\x1b[32m\nJoined the game.\u{9b}8m";

#[track_caller]
fn assert_one_plain_line(shown: &str) {
    assert!(
        shown.starts_with("error:") && !shown.trim_end().contains(char::is_control),
        "{shown:?}"
    );
    assert!(shown.len() < 1200, "{} bytes", shown.len());
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn no_file_or_node_steers_the_terminal() -> Result<()> {
    let (world, user) = (World::start().await?, User::new()?);
    let game = || world.deployment();
    for deployment in [
        Deployment { nodes: vec![format!("ws://127.0.0.1:1/{FORGERY}")], ..game() },
        Deployment { api: Some("javascript:alert(1)".into()), ..game() },
        Deployment { relays: vec!["file:///relay".into()], ..game() },
    ] {
        Deployment { public: Some(deployment.urls()), ..deployment }
            .save(&user.path("game.json"))?;
        assert_one_plain_line(&user.complaint("join game.json").await?);
        assert_eq!(user.refusal("join game.json").await?, "bad_deployment");
    }
    assert!(!user.path("chimera/deployment.json").exists());

    let rewrites = vec![("\"DEV\"".into(), r#""\u001b[32m\nDEV""#)];
    let node = Proxy::start(world.node.url(), Faults { rewrites, ..Faults::default() }).await?;
    Deployment { nodes: vec![node.url.clone()], ..game() }.save(&user.path("game.json"))?;
    assert!(user.text("join game.json").await?.contains("natomon 1 tokens"));

    for (set, deck) in [(FORGERY, "1".into()), ("natomon", "1,".repeat(200_000))] {
        let (contract, opener, salt) = (game().contract, world.alice.address(), "00".repeat(32));
        let secret = json!({ "version": 1, "contract": contract, "opener": opener, "set": set, "deck": deck, "salt": salt });
        std::fs::write(user.path("secret.json"), secret.to_string())?;
        assert_one_plain_line(&user.complaint("duel import secret.json").await?);
        assert_eq!(user.refusal("duel import secret.json").await?, "bad_secret");
    }
    for deck in ["61988,".repeat(15_000), "x".repeat(90_000)] {
        assert_one_plain_line(&user.complaint(&format!("sim natomon {deck} 61988")).await?);
        assert_one_plain_line(&user.complaint(&format!("deck check {deck}x")).await?);
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn no_password_or_key_is_repeated() -> Result<()> {
    let world = World::start().await?;
    let user = User::joined(&world).await?;
    for line in [
        "index --database postgres://ann:12/hunter2@127.0.0.1:1/cards",
        "index --database postgres:/ann:hunter2@127.0.0.1:1/cards",
        "verify --database password=hunter2",
        "index postgres://ann:hunter2@127.0.0.1:1/cards",
        "verify --node ws://ann:hunter2@127.0.0.1:1/hunter2?key=hunter2",
        "join http://ann:hunter2@127.0.0.1:1/?key=hunter2",
    ] {
        let shown = user.complaint(line).await?;
        assert!(!shown.contains("hunter2"), "{shown}");
    }
    assert!(!user.path("password=hunter2").exists());

    let index = user.start("index --node ws://ann:hunter2@127.0.0.1:1/hunter2")?;
    let retried = async || Ok(index.log().contains("try again").then(|| index.log()));
    let log = chimera_tests::eventually("it has tried again", retried).await?;
    assert!(!log.contains("hunter2") && log.contains("127.0.0.1:1"), "{log}");

    std::fs::write(user.path("key"), format!("0x{}///hunter2", "07".repeat(32)))?;
    let said = user.complaint("account import --file key").await?;
    assert!(said.contains("///password") && !said.contains("hunter2"), "{said}");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn join_takes_a_pages_address_and_an_api_under_a_path() -> Result<()> {
    let world = World::start().await?;
    let deployment = world.deployment();
    let site = Router::new()
        .route("/v1/deployment", get(async move || Json(deployment)))
        .fallback(async || Html("<!doctype html>"));
    let (alone, nested) = (site.clone(), Router::new().nest("/games/chimera", site));
    let (alone, nested) = (Server::start(alone).await?, Server::start(nested).await?);
    for url in [
        format!("{}/cards/12?utm_source=chat", alone.url),
        format!("{}/games/chimera/", nested.url),
        format!("{}/games/chimera/duels/3", nested.url),
    ] {
        let joined = User::new()?.one(&format!("join {url}")).await?;
        assert_eq!(text(&joined["contract"]), world.game.address().to_string(), "{url}");
    }
    assert_eq!(User::new()?.refusal(&format!("join {}", nested.url)).await?, "bad_deployment");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_contract_of_unknown_code_is_joined_only_with_its_own_flag() -> Result<()> {
    const UNKNOWN: &str = "0707070707070707070707070707070707070707070707070707070707070707";
    let (world, user) = (World::start().await?, User::new()?);
    let rewrites = vec![(hex::encode(world.deployment().code_hash.0), UNKNOWN)];
    let node = Proxy::start(world.node.url(), Faults { rewrites, ..Faults::default() }).await?;
    Deployment { nodes: vec![node.url.clone()], code_hash: UNKNOWN.parse()?, ..world.deployment() }
        .save(&user.path("game.json"))?;

    assert_eq!(user.refusal("join game.json --yes --allow-custom-beacon").await?, "unknown_code");
    assert!(!user.path("chimera/deployment.json").exists());
    user.one("join game.json --allow-unknown-code").await?;
    assert_eq!(user.one("mint gabimon --no-wait --as alice").await?["request"], 1);
    user.one("join game.json").await?;
    Ok(())
}
