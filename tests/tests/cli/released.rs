//! A folder and a game that the first release made, played on with today's program.

use crate::user::{User, text};
use anyhow::Result;
use chimera_client::{Deployment, Hash};
use chimera_tests::{Node, NodeOptions};
use serde_json::{Value, json};
use std::{fs, path::Path};

const V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/v1");

/// A node with the very blocks that the release's node made.
async fn released_chain() -> Result<Node> {
    let options = NodeOptions { frozen_at: Some(1_790_000_000), ..NodeOptions::default() };
    let node = Node::start(options).await?;
    node.pause_sealing(true).await?;
    for line in include_str!("../../fixtures/v1/blocks.jsonl").lines() {
        let block: Value = serde_json::from_str(line)?;
        for transaction in block["transactions"].as_array().into_iter().flatten() {
            node.chain().rpc::<Hash>("author_submitExtrinsic", json!([transaction])).await?;
        }
        assert_eq!(node.create_block(true).await?.to_string(), block["hash"]);
    }
    node.pause_sealing(false).await?;
    Ok(node)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return Ok(fs::write(to, fs::read(from)?)?);
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_first_releases_folder_opens_whole_and_plays_on() -> Result<()> {
    let (node, user) = (released_chain().await?, User::new()?);
    copy(&Path::new(V1).join("folder"), &user.path("chimera"))?;
    let file = user.path("chimera/deployment.json");
    Deployment { nodes: vec![node.url()], ..Deployment::load(&file)? }.save(&file)?;
    let code = hex::encode(fs::read(Path::new(V1).join("chimera.polkavm"))?);
    assert!(include_str!("../../fixtures/v1/blocks.jsonl").contains(&code), "it is that contract");

    assert_eq!(user.one("verify").await?["ok"], true, "the index opens as it is");
    let account = user.one("account show").await?;
    assert_eq!(account["address"], "0x5ccd1c77f3c961e4e1711bd29e9e76b87812e3ae");
    assert_eq!(user.json("cards").await?.len(), 5);
    assert_eq!(user.one("duel show 1").await?["status"], "fought");

    // The pending mint is sent as it was signed, and not paid for again.
    let pending = user.files("pending")?;
    let minted = user.one("mint natomon --count 3 --no-wait").await?;
    assert!(pending[0].ends_with(format!("{}.json", text(&minted["transaction"]))));
    assert_eq!((&minted["request"], user.files("pending")?.len()), (&json!(6), 0));

    user.one("duel accept 2 3 --as bob").await?;
    assert_eq!(user.one("duel reveal 2").await?["decks"], json!(["2", "3"]));
    assert_eq!(user.json("request 6").await?.len(), 3);
    user.one("buy 6 --max-price 2.5 --as bob").await?;
    user.one("withdraw").await?;
    assert_eq!(user.refusal("name Ash").await?, "contract_too_old");
    user.one("index --once").await?;
    assert_eq!(user.one("verify").await?["ok"], true);
    Ok(())
}
