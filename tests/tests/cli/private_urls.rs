//! A node's or a relay's URL may hold a key, which only the folder's owner may learn.

use crate::user::{User, get, text};
use anyhow::Result;
use chimera_client::Deployment;
use chimera_tests::{Faults, Proxy, World, eventually};
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use std::{fs, os::unix::fs::PermissionsExt};

const KEY: &str = "hunter2";
const NO_PUBLIC_NODE: &str = "names no public node";

/// Hosts the folder's game, and checks that the key is nowhere but in the private file. Gives
/// what the site tells players, and the log.
async fn host_without_leaks(user: &User, flags: &str) -> Result<(Value, String)> {
    let mut host = user.start(&format!("host --as ferdie --port 0 {flags}"))?;
    let site = text(&host.next().await?["url"]).to_owned();
    let served = eventually("the deployment is indexed", async || {
        let served = get(format!("{site}/v1/deployment")).await?;
        Ok(served["settings"].is_object().then_some(served))
    })
    .await?;
    let config = get(format!("{site}/play/config")).await?;
    assert!(host.end(Signal::SIGTERM).await?.success(), "{}", host.log());
    for shown in [served.to_string(), config.to_string(), host.log()] {
        assert!(!shown.contains(KEY), "{shown}");
    }
    for file in user.files("")? {
        let is_private = file.ends_with("deployment.private.json");
        assert_eq!(
            String::from_utf8_lossy(&fs::read(&file)?).contains(KEY),
            is_private,
            "{file:?}"
        );
        assert!(!is_private || file.metadata()?.permissions().mode() & 0o777 == 0o600);
    }
    Ok((served, host.log()))
}

fn keyed_flags(world: &World) -> String {
    format!("--node {}/{KEY} --relay {}/{KEY}", world.node.url(), world.relay.url)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_deployers_own_node_is_used_and_never_published() -> Result<()> {
    let (world, owner) = (World::start().await?, User::new()?);
    let deployed = owner.one(&format!("deploy {} --as alice", keyed_flags(&world))).await?;
    assert_eq!((&deployed["nodes"], &deployed["relays"]), (&json!([]), &json!([])));
    let (served, log) = host_without_leaks(&owner, "").await?;
    assert_eq!(served["nodes"], json!([]));
    assert!(log.contains(NO_PUBLIC_NODE), "{log}");
    // A program that loads the folder's file finds the private node too.
    Deployment::load(&owner.path("chimera/deployment.json"))?.connect(false).await?;

    let player = User::new()?;
    fs::write(player.path("game.json"), served.to_string())?;
    assert!(player.complaint("join game.json").await?.contains(NO_PUBLIC_NODE));
    let said = player.remarks(&format!("join game.json --node {}", world.node.url())).await?;
    assert!(said.contains(NO_PUBLIC_NODE), "{said}");

    let (node, relay) = (format!("{}/open", world.node.url()), "http://127.0.0.1:1/open");
    assert_eq!(owner.refusal("join --public-node ws://ann:pw@127.0.0.1:1").await?, "usage");
    owner.one(&format!("join --public-node {node}")).await?;
    owner.one(&format!("join chimera/deployment.json --public-relay {relay}")).await?;
    let (served, log) = host_without_leaks(&owner, "").await?;
    assert_eq!((&served["nodes"], &served["relays"]), (&json!([node]), &json!([relay])));
    assert!(!log.contains(NO_PUBLIC_NODE), "{log}");
    assert!(owner.path("chimera/deployment.private.json").exists());

    fs::write(player.path("game.json"), served.to_string())?;
    assert_eq!(player.one("join game.json").await?["nodes"], json!([node]));
    assert!(!player.path("chimera/deployment.private.json").exists());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_host_that_joined_through_its_own_node_serves_the_games() -> Result<()> {
    let world = World::start().await?;
    let user = User::joined(&world).await?;
    let joined = user.one(&format!("join game.json {}", keyed_flags(&world))).await?;
    assert_eq!(joined, json!(world.deployment()));
    for flags in [String::new(), keyed_flags(&world)] {
        let (served, _) = host_without_leaks(&user, &flags).await?;
        assert_eq!((&served["nodes"], &served["relays"]), (&joined["nodes"], &joined["relays"]));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_earlier_releases_folder_or_file_works_on_and_gives_no_key_away() -> Result<()> {
    let world = World::start().await?;
    let Deployment { genesis_hash, contract, code_hash, block, .. } = world.deployment();
    let file = json!({
        "format": 1, "genesis_hash": genesis_hash, "symbol": "DEV", "contract": contract,
        "code_hash": code_hash, "block": block,
        "nodes": [format!("{}/{KEY}", world.node.url())],
        "relays": [format!("{}/{KEY}", world.relay.url)],
    });
    let (upgraded, joiner) = (User::new()?, User::new()?);
    fs::create_dir(upgraded.path("chimera"))?;
    fs::write(upgraded.path("chimera/deployment.json"), file.to_string())?;
    fs::write(joiner.path("game.json"), file.to_string())?;
    assert!(!joiner.one("join game.json").await?.to_string().contains(KEY));
    for user in [upgraded, joiner] {
        let (served, log) = host_without_leaks(&user, "").await?;
        assert_eq!((&served["nodes"], &served["relays"]), (&json!([]), &json!([])));
        assert!(log.contains(NO_PUBLIC_NODE), "{log}");
        assert_eq!(user.one("verify").await?["ok"], true);
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn any_command_takes_a_node_for_itself_alone() -> Result<()> {
    let world = World::start().await?;
    let user = User::joined(&world).await?;
    let own = Proxy::start(world.node.url(), Faults::default()).await?;
    for line in ["mint gabimon --no-wait", "cards", "duel list", "account fund bob", "index --once"]
    {
        user.json(&format!("{line} --as alice --node {}/{KEY}", own.url)).await?;
        assert!(!own.take_requests().is_empty(), "{line}");
    }
    assert!(!user.path("chimera/deployment.private.json").exists());
    assert_eq!(user.refusal(&format!("dev --node {}", own.url)).await?, "usage");
    Ok(())
}
