//! The folder and the game that each release made, played on with today's program.

use crate::{
    successors::ledger,
    user::{User, get, text},
};
use anyhow::{Result, ensure};
use chimera_client::{Deployment, Hash, Message, Signer, now};
use chimera_play::calls::Call;
use chimera_rules::{Deck, protocol::Kind};
use chimera_tests::{Node, NodeOptions, eventually};
use serde_json::{Value, json};
use std::{fs, path::Path};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");

/// A node with the very blocks that a release's node made, and a user with a copy of its folder.
async fn restore(release: &str) -> Result<(Node, User)> {
    let fixture = Path::new(FIXTURES).join(release);
    let blocks = fs::read_to_string(fixture.join("blocks.jsonl"))?;
    let code = hex::encode(fs::read(fixture.join("chimera.polkavm"))?);
    assert!(blocks.contains(&code), "the blocks deploy the release's contract");

    let (node, user) = (rebuild_chain(&blocks).await?, User::new()?);
    copy(&fixture.join("folder"), &user.path("chimera"))?;
    edit(&user, "deployment.json", |game| {
        game["nodes"] = json!([node.url()]);
        // The release's own server is gone.
        game.get_mut("api").map(Value::take);
    })?;
    assert_eq!(user.refusal("verify").await?, "not_indexed", "its schema is an older one");
    user.one("index --once").await?;
    assert_eq!(user.one("verify").await?["ok"], true, "the index opens whole");
    Ok((node, user))
}

async fn rebuild_chain(blocks: &str) -> Result<Node> {
    let options = NodeOptions { frozen_at: Some(1_790_000_000), ..NodeOptions::default() };
    let node = Node::start(options).await?;
    node.pause_sealing(true).await?;
    for line in blocks.lines() {
        let block: Value = serde_json::from_str(line)?;
        if let Some(seconds) = block.get("seconds_later") {
            node.chain().rpc::<()>("dev_advanceClock", json!([seconds])).await?;
        }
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

/// Changes a file as plain JSON, since today's types would rewrite it in today's format.
fn edit(user: &User, file: &str, change: impl FnOnce(&mut Value)) -> Result<()> {
    let path = user.path("chimera").join(file);
    let mut json = serde_json::from_slice(&fs::read(&path)?)?;
    change(&mut json);
    Ok(fs::write(path, json.to_string())?)
}

/// The pending mint must be sent as it was signed, and not paid for again.
async fn finish_pending_mint(user: &User, request: u32) -> Result<()> {
    let pending = user.files("pending")?;
    let minted = user.one("mint natomon --count 3 --no-wait").await?;
    assert!(pending[0].ends_with(format!("{}.json", text(&minted["transaction"]))));
    assert_eq!((&minted["request"], user.files("pending")?.len()), (&json!(request), 0));
    Ok(())
}

/// Carries the released index on, over the blocks that the test has made.
async fn index_and_verify(user: &User) -> Result<Value> {
    user.one("index --once").await?;
    let report = user.one("verify").await?;
    assert_eq!(report["ok"], true);
    Ok(report)
}

/// Moves the folder's game to a successor, which must have every card as it was.
async fn move_on(node: &Node, user: &User) -> Result<()> {
    let old = serde_json::from_slice(&fs::read(user.path("chimera/deployment.json"))?)?;
    let deploy = "deploy --from chimera/deployment.json --key-file chimera/accounts/main.json";
    let moved = user.one(&format!("{deploy} --dir next")).await?;
    let cards = ledger(node.chain(), &old).await?;
    assert!(!cards.is_empty());
    assert_eq!(ledger(node.chain(), &moved).await?, cards);
    assert_eq!(user.refusal("mint natomon").await?, "moved");
    user.one("join next/deployment.json").await?;
    index_and_verify(user).await?;
    user.one("duel open natomon auto").await?;
    user.one("index --once --dir chimera/previous").await?;
    assert_eq!(user.one("verify --dir chimera/previous").await?["ok"], true);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_first_releases_folder_opens_whole_plays_on_and_moves() -> Result<()> {
    let (node, user) = restore("v1").await?;
    let account = user.one("account show").await?;
    assert_eq!(account["address"], "0x5ccd1c77f3c961e4e1711bd29e9e76b87812e3ae");
    assert_eq!(user.json("cards").await?.len(), 5);
    assert_eq!(user.one("duel show 1").await?["status"], "fought");

    finish_pending_mint(&user, 6).await?;
    assert_eq!(user.refusal("duel accept 2 3 --as bob").await?, "contract_too_old");
    // Bob accepts as the release's own program would.
    let game = Deployment::load(&user.path("chimera/deployment.json"))?.connect(false).await?;
    let stake = game.contest(Kind::Duel.id(2)).await?.terms.stake;
    let acceptance = Message::from(Call::new("accept_duel", (2_u32, Deck::single(3_u32))));
    game.signed_by(&Signer::dev("bob")?).send(acceptance.paying(stake)).await?;
    assert_eq!(user.one("duel reveal 2").await?["decks"], json!(["2", "3"]));
    assert_eq!(user.json("request 6").await?.len(), 3);
    user.one("buy 6 --max-price 2.5 --as bob").await?;
    user.one("withdraw").await?;
    assert_eq!(user.refusal("name Ash").await?, "contract_too_old");
    index_and_verify(&user).await?;
    move_on(&node, &user).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_second_releases_folder_opens_whole_plays_on_and_moves() -> Result<()> {
    let (node, user) = restore("v2").await?;
    let mut awaiting_drip = Value::Null;
    edit(&user, "faucet/drips.json", |book| {
        awaiting_drip = book["drips"][1]["account"].clone();
        // A drip counts for one day, by this machine's clock.
        for drip in book["drips"].as_array_mut().into_iter().flatten() {
            drip["time"] = json!(now());
        }
    })?;
    let mut serving = user.start("serve --port 0 --faucet faucet")?;
    let site = serving.next().await?["url"].take();
    edit(&user, "deployment.json", |game| game["api"] = site.clone())?;

    let newcomer = serde_json::from_value(awaiting_drip)?;
    eventually("the interrupted drip arrives", async || {
        Ok((node.chain().balance(newcomer).await? > 0).then_some(()))
    })
    .await?;
    assert_eq!(get(format!("{}/play/faucet", text(&site))).await?["left_today"], 98);

    finish_pending_mint(&user, 11).await?;
    let duel = user.one("duel reveal 2").await?;
    assert_eq!([&duel["decks"], &duel["opener_name"]], [&json!(["2", "4"]), &json!("Ash")]);
    assert_eq!(user.json("request 11").await?.len(), 3);

    tokio::try_join!(user.json("match play 2 --bot"), user.json("match play 2 --bot --as bob"))?;
    let played = user.one("match show 2").await?;
    assert_eq!(played["status"], "settled");
    let last_released_seed = "70c184b777b9d45c644415683dcc8f0ff3128b9ba7045f0caf1ebc8486af2e4a";
    assert_eq!(played["moves"][2]["seed"], last_released_seed, "the steps in the seats were kept");
    assert_eq!(played["moves"][3]["choices"][0], "attack:1", "and so was a choice not yet sent");

    let claimed = user.json("claim").await?;
    assert_eq!(claimed.len(), 2, "{claimed:?}");
    user.one("withdraw").await?;
    let report = index_and_verify(&user).await?;
    assert_eq!([&report["duels"], &report["matches"], &report["tournaments"]], [2, 2, 1]);
    drop(serving);
    move_on(&node, &user).await
}

/// A stored key holds its owner's cards and tokens, even in a form that `account import` no longer takes.
#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn each_key_that_the_second_release_stored_signs_for_the_same_account() -> Result<()> {
    let (node, user) = restore("v2").await?;
    for name in ["faucet", "derived", "seed", "seed-password", "noted", "exported"] {
        let file = fs::read(user.path(&format!("chimera/accounts/{name}.json")))?;
        let account =
            serde_json::from_value(serde_json::from_slice::<Value>(&file)?["account"].take())?;
        let before = node.chain().balance(account).await?;
        let mut send = user.command(&format!("send 1 bob --as {name}"))?;
        let output = send.env("CHIMERA_PASSWORD", "released").output().await?;
        ensure!(output.status.success(), "{name}: {output:?}");
        assert!(node.chain().balance(account).await? < before, "{name}");
    }
    Ok(())
}
