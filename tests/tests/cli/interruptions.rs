use crate::user::{User, text};
use anyhow::Result;
use chimera_client::{Deployment, Hash, messages};
use chimera_rules::{Set, protocol::Kind};
use chimera_tests::{Faults, Node, NodeOptions, Proxy, World, eventually};
use nix::sys::signal::Signal;
use std::os::unix::fs::PermissionsExt;

/// Kills a command once the node has its transaction, which is left waiting for a block.
pub async fn kill_after_sending(node: &Node, user: &User, line: &str) -> Result<()> {
    node.pause_sealing(true).await?;
    let mut command = user.start(line)?;
    node.pending(1).await?;
    command.end(Signal::SIGKILL).await?;
    node.pause_sealing(false).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_interrupted_command_is_never_paid_for_twice() -> Result<()> {
    let mut world = World::start().await?;
    let user = User::joined(&world).await?;
    let game = world.game.clone();
    let status = async || game.read(messages::status()).await;

    // Killed before its block, and typed another way the second time.
    kill_after_sending(&world.node, &user, "mint gabimon --count 2 --as alice").await?;
    world.node.create_block(true).await?;
    world.settle_all().await?;
    assert_eq!(user.json("mint Gabimon -n 2 --as ALICE").await?.len(), 2);
    assert_eq!(status().await?.requests, 1);

    // Ctrl-C while it waits for the dice.
    let mut mint = user.start("mint gabimon --as alice")?;
    eventually("it waits", async || Ok(mint.log().contains("dice").then_some(()))).await?;
    assert_eq!(mint.end(Signal::SIGINT).await?.code(), Some(130));
    assert_eq!(mint.next().await?["error"]["code"], "interrupted");
    world.settle_all().await?;
    assert!(user.json("resume --as bob").await?.is_empty());
    assert_eq!(user.one("resume --as alice").await?["id"], 3);
    assert_eq!(user.one("request 2").await?["id"], 3);
    assert_eq!(status().await?.requests, 2);

    // The node loses the transaction.
    let open = "duel open gabimon 1 --stake 5 --as alice";
    kill_after_sending(&world.node, &user, open).await?;
    world.node.restart().await?;
    assert_eq!(user.one(open).await?["id"], 1);
    assert_eq!(status().await?.duels, 1);

    // An old offer, since withdrawn, does not pass for a new one.
    kill_after_sending(&world.node, &user, "sell 2 1 --as alice").await?;
    world.node.create_block(true).await?;
    user.one("unsell 2 --as alice").await?;
    user.one("sell 2 1 --as alice").await?;
    assert!(game.card(2).await?.price.is_some());

    // Commands that were not interrupted are each paid for, even side by side.
    let mint = || user.one("mint gabimon --no-wait --as alice");
    let (first, second) = tokio::try_join!(mint(), mint())?;
    assert_ne!(first["request"], second["request"]);
    assert_eq!(status().await?.requests, 4);

    // The duel is over before its `open` is picked up.
    let open = "duel open gabimon 3 --expires 1m --as alice";
    kill_after_sending(&world.node, &user, open).await?;
    world.node.create_block(true).await?;
    world.node.advance_clock(3700).await?;
    game.signed_by(&world.bob).send(messages::close(Kind::Duel.id(2))).await?;
    assert_eq!(user.one(open).await?["status"], "expired");
    assert!(user.files("pending")?.is_empty());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn one_nodes_refusal_does_not_end_a_transaction_that_another_holds() -> Result<()> {
    let world = World::start().await?;
    let holding = Faults { swallow: u32::MAX, ..Faults::default() };
    let proxy = Proxy::start(world.node.url(), holding).await?;
    let nodes = vec![proxy.url.clone()];
    let user = User::with(&Deployment { nodes, ..world.deployment() }).await?;
    let next_submitted = async || {
        eventually("it sends", async || {
            let mut requests = proxy.take_requests().into_iter();
            let submission = requests.find(|it| it["method"] == "author_submitExtrinsic");
            Ok(submission.map(|mut it| it["params"].take()))
        })
        .await
    };
    let mint = "mint gabimon --no-wait --as alice";
    let mut interrupted = user.start(mint)?;
    let held = next_submitted().await?;
    interrupted.end(Signal::SIGKILL).await?;

    proxy.faults.lock().unwrap().refuse = u32::MAX;
    let mut resumed = user.start(mint)?;
    for _ in 0..2 {
        assert_eq!(next_submitted().await?, held, "it signs nothing new");
    }
    world.chain().rpc::<Hash>("author_submitExtrinsic", held).await?;
    assert_eq!(resumed.next().await?["request"], 1);
    assert!(resumed.exit().await?.success());
    assert_eq!(world.game.read(messages::status()).await?.requests, 1);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_seat_is_on_the_disk_before_any_block_has_its_match() -> Result<()> {
    let world = World::seeded().await?;
    let user = User::joined(&world).await?;
    world.mint(&world.alice, Set::Natomon, 8).await?;
    let open = "match open auto --as alice";
    kill_after_sending(&world.node, &user, open).await?;
    let seats = user.files("matches")?;
    assert_eq!(seats[0].metadata()?.permissions().mode() & 0o777, 0o600);
    world.node.create_block(true).await?;
    let key = user.one(open).await?["keys"][0].take();
    assert!(seats[0].ends_with(format!("{}.json", text(&key))) && user.files("matches")? == seats);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_interrupted_deployment_is_found_again() -> Result<()> {
    let (node, user) = (Node::start(NodeOptions::default()).await?, User::new()?);
    let deploy = format!("deploy --node {} --as alice", node.url());
    kill_after_sending(&node, &user, &deploy).await?;
    node.create_block(true).await?;
    let deployed_in = node.chain().finalized_head().await?.number;
    assert_eq!(user.one(&deploy).await?["block"], deployed_in);
    assert_eq!(node.chain().finalized_head().await?.number, deployed_in);
    assert_eq!(user.refusal(&deploy).await?, "folder_in_use");
    Ok(())
}
