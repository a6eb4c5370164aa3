use crate::user::{User, get, text};
use anyhow::Result;
use chimera_tests::eventually;
use nix::sys::signal::Signal;
use serde_json::Value;
use tokio::net::TcpStream;

const DEV: &str = "dev --port 0 --rpc-port 0";

async fn node_is_up(ready: &Value) -> bool {
    TcpStream::connect(text(&ready["node"]).trim_start_matches("ws://")).await.is_ok()
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_printed_commands_play_a_duel_that_survives_a_restart() -> Result<()> {
    let user = User::new()?;
    let mut dev = user.start(DEV)?;
    let ready = dev.next().await?;
    let site = text(&ready["site"]);
    for set in ["natomon", "elemental", "gabimon"] {
        let duels = get(format!("{site}/v1/duels?status=fought&set={set}")).await?;
        assert_eq!(duels["items"].as_array().map(Vec::len), Some(1), "the demo's {set} duel");
    }
    assert_eq!(user.refusal(DEV).await?, "folder_in_use");

    let mut duel = Value::Null;
    for command in ready["commands"].as_array().into_iter().flatten() {
        if let Some(line) = text(command).strip_prefix("chimera ") {
            duel = user.json(line).await?.remove(0);
        }
    }
    assert_eq!(duel["status"], "fought");
    let indexed = eventually("the duel is indexed", async || {
        let indexed = get(format!("{site}/v1/duels/{}", duel["id"])).await?;
        Ok((indexed["status"] == "fought").then_some(indexed))
    })
    .await?;
    for field in ["winner", "winner_address", "seed", "decks"] {
        assert_eq!(indexed[field], duel[field], "{field}");
    }
    assert_eq!(indexed["replay"]["steps"], duel["steps"]);
    let early = get(format!("{site}/play/requests/{}", indexed["request"])).await?;
    for field in ["lineups", "replay"] {
        assert_eq!(early["result"]["duel"][field], indexed[field], "{field} before the index");
    }
    let show = format!("duel show {}", duel["id"]);
    let (cards, shown) = (user.json("cards --as bob").await?, user.one(&show).await?);
    assert_eq!(cards.len(), 5);

    assert!(dev.end(Signal::SIGINT).await?.success(), "{}", dev.log());
    assert!(!node_is_up(&ready).await);
    assert_eq!(user.refusal("cards --as bob").await?, "connection");

    let mut dev = user.start(DEV)?;
    let again = dev.next().await?;
    assert_eq!(again["contract"], ready["contract"]);
    assert_eq!(user.json("cards --as bob").await?, cards);
    assert_eq!(user.one(&show).await?, shown);
    assert_eq!(user.one("mint gabimon --as bob").await?["set"], "gabimon");
    assert_eq!(user.one("verify").await?["ok"], true);

    dev.end(Signal::SIGKILL).await?;
    eventually(
        "the node follows its parent",
        async || Ok((!node_is_up(&again).await).then_some(())),
    )
    .await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_first_start_that_left_half_a_database_is_made_again() -> Result<()> {
    let (user, line) = (User::new()?, format!("{DEV} --empty"));
    let mut dev = user.start(&line)?;
    dev.next().await?;
    dev.end(Signal::SIGINT).await?;
    // What a kill leaves if it comes before the database's first write: the layout, and no game.
    let chain = std::fs::read_dir(user.path("chimera/chain/chains"))?.next().expect("one chain")?;
    for file in std::fs::read_dir(chain.path().join("paritydb/full"))? {
        let file = file?;
        if file.file_name() != "metadata" {
            std::fs::remove_file(file.path())?;
        }
    }
    assert_eq!(user.refusal(&line).await?, "node_failed", "a game is never set aside");

    std::fs::remove_file(user.path("chimera/deployment.json"))?;
    for file in user.files("")?.iter().filter(|it| it.to_string_lossy().contains("index.sqlite")) {
        std::fs::remove_file(file)?;
    }
    let mut dev = user.start(&line)?;
    assert!(dev.next().await?["site"].is_string(), "{}", dev.log());
    assert!(dev.end(Signal::SIGINT).await?.success());
    Ok(())
}
