//! Moving a game's cards on, with `deploy --from` and `dev --upgrade`.

use crate::user::{User, get, text};
use anyhow::Result;
use chimera_client::{CODE, Chain, Deployment, Error, Game, Signer, Successor, messages};
use chimera_rules::{
    Card, Condition, Set,
    protocol::{Address, CardId, TOKEN},
};
use chimera_tests::{Faults, NodeOptions, Proxy, World, WorldOptions, eventually};
use futures::TryStreamExt;
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use std::{cell::RefCell, collections::BTreeSet};

/// Each card's id, traits, condition and holder.
pub async fn ledger(
    chain: &Chain,
    game: &Value,
) -> Result<Vec<(CardId, Card, Condition, Address)>> {
    let game = Game::new(chain.clone(), text(&game["contract"]).parse()?);
    let (block, newest) =
        (chain.finalized_hash().await?, game.read(messages::status()).await?.cards);
    let cards: Vec<_> = game.ledger_pages(block, newest).try_concat().await?;
    Ok(cards.into_iter().map(|(id, it)| (id, it.card, it.condition, it.owner)).collect())
}

/// A user with no game, whose `old.json` is the world's deployment.
fn deployer(world: &World) -> Result<User> {
    let user = User::new()?;
    world.deployment().save(&user.path("old.json"))?;
    Ok(user)
}

async fn nonce_of(world: &World, signer: &Signer) -> Result<u32> {
    Ok(world.chain().rpc("system_accountNextIndex", json!([signer.account()])).await?)
}

const MOVE: &str = "deploy --from old.json --as dave";

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_move_waits_for_requests_lists_what_stays_and_marks_the_old_game() -> Result<()> {
    let world @ World { game, alice, .. } = &World::start().await?;
    let (operator, player) = (deployer(world)?, User::joined(world).await?);
    world.mint(alice, Set::Elemental, 3).await?;
    world.open(alice, &world.terms(Set::Elemental, 0), &"1,2,3".parse()?).await?;
    game.signed_by(alice).send(messages::offer(1, Some(TOKEN))).await?;
    game.signed_by(alice).send(messages::sponsor(3 * TOKEN)).await?;
    game.signed_by(alice).send(messages::mint(Set::Natomon, 2)).await?;

    assert_eq!(operator.refusal("deploy --from nothing.json --as dave").await?, "usage");
    let outlook = operator.one(&format!("{MOVE} --dry-run")).await?;
    let left = &outlook["left_behind"];
    assert_eq!(
        [&left["requests"], &left["duels"], &left["offers"], &left["matches"]],
        [1, 1, 1, 0]
    );
    assert_eq!(left["pot"], (3 * TOKEN).to_string());
    assert_eq!(Deployment::load(&operator.path("old.json"))?.moved_to, None);

    let moved = operator.one(&format!("{MOVE} --api http://127.0.0.1:1 --royalty 7")).await?;
    let cards = ledger(world.chain(), &moved).await?;
    assert_eq!(
        (cards.len(), &cards),
        (5, &ledger(world.chain(), &json!(world.deployment())).await?)
    );
    let mark = Deployment::load(&operator.path("old.json"))?.moved_to;
    let (contract, api) = (text(&moved["contract"]).parse()?, Some("http://127.0.0.1:1".into()));
    assert_eq!(mark, Some(Successor { contract, api }));
    let settings = Game::new(world.chain().clone(), contract).settings().await?.clone();
    assert_eq!((settings.prices, settings.royalty), (world.settings.prices, 700));

    // The old game's server passes the mark on, even to a player whose file is older.
    let host = User::with(&Deployment::load(&operator.path("old.json"))?).await?;
    let mut hosting = host.start("host --as ferdie --port 0")?;
    let site = text(&hosting.next().await?["url"]).to_owned();
    eventually("the mark is served", async || {
        Ok((get(format!("{site}/v1/deployment")).await?["moved_to"] == json!(mark)).then_some(()))
    })
    .await?;
    let early = User::with(&Deployment { api: Some(site), ..world.deployment() }).await?;
    for user in [&host, &early] {
        for line in ["mint natomon", "fuse 1 2", "evolve 1 2 3", "buy 1 --max-price 1"] {
            let error = user.error(&format!("{line} --as bob")).await?;
            assert_eq!(error["code"], "moved", "{line}");
            assert!(text(&error["message"]).contains(&format!("{contract} (http://127.0.0.1:1)")));
        }
    }
    let marked = game.clone().marked(mark.clone());
    let refusal = marked.signed_by(alice).send(messages::mint(Set::Natomon, 1)).await;
    assert!(matches!(refusal, Err(Error::Moved(_))));
    host.one("duel cancel 1 --as alice").await?;
    host.one("withdraw --as eve").await?;

    // The successor takes over a player's folder, and the same keys work in both games.
    let account = player.one("account new").await?;
    let file = operator.path("chimera/deployment.json");
    let said = player.text(&format!("join {}", file.display())).await?;
    assert!(said.contains(&format!("succeeds the game at {}", game.address())), "{said}");
    assert_eq!(player.one("mint gabimon --no-wait --as alice").await?["request"], 1);
    assert_eq!(player.one("account show --dir chimera/previous").await?["ss58"], account["ss58"]);
    assert_eq!(player.one("duel show 1 --dir chimera/previous").await?["id"], 1);
    assert_eq!(player.refusal("mint gabimon --as bob --dir chimera/previous").await?, "moved");
    assert_eq!(player.refusal("join game.json").await?, "folder_in_use");
    let status = player.start("status")?.next_with("part", "game").await?;
    assert!(text(&status["detail"]).contains(&game.address().to_string()), "{status}");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_move_that_is_killed_at_each_transaction_carries_on_and_sends_none_twice() -> Result<()> {
    let world @ World { node, alice, .. } = &World::on_protocol(2).await?;
    let (user, dave) = (deployer(world)?, Signer::dev("dave")?);
    for set in Set::ALL.into_iter().cycle().take(7) {
        world.game.signed_by(alice).send(messages::mint(set, 20)).await?;
    }
    world.settle_all().await?;

    // 140 cards take the deployment and two batches.
    node.pause_sealing(true).await?;
    for step in 0..3 {
        let mut killed = user.start(MOVE)?;
        node.pending(1).await?;
        killed.end(Signal::SIGKILL).await?;
        if step == 0 {
            // Started while the first run's transaction is still in the pool.
            let mut hasty = user.start(MOVE)?;
            eventually("it has looked for that", async || {
                Ok(hasty.log().contains("earlier run").then_some(()))
            })
            .await?;
            hasty.end(Signal::SIGKILL).await?;
        }
        node.create_block(true).await?;
    }
    node.pause_sealing(false).await?;
    let plain = format!("deploy --node {} --as dave", node.url());
    assert_eq!(user.refusal(&plain).await?, "folder_in_use");
    let moved = user.one(MOVE).await?;
    // The mark is enough to find the successor, from a folder that knows nothing of it.
    assert_eq!(user.one(&format!("{MOVE} --dir elsewhere")).await?, moved);
    assert_eq!(nonce_of(world, &dave).await?, 4, "a deployment takes two nonces, and a batch one");
    let cards = ledger(world.chain(), &moved).await?;
    assert_eq!(
        (cards.len(), cards),
        (140, ledger(world.chain(), &json!(world.deployment())).await?)
    );
    user.one("index --once").await?;
    assert_eq!(user.one("verify").await?["ok"], true);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_move_carries_on_after_the_node_has_pruned_the_successors_first_block() -> Result<()> {
    let node = NodeOptions { keep_states: Some(8), ..NodeOptions::default() };
    let world @ World { node, alice, .. } =
        &World::with(WorldOptions { node, ..WorldOptions::default() }).await?;
    let user = deployer(world)?;
    world.mint(alice, Set::Gabimon, 2).await?;

    node.pause_sealing(true).await?;
    let mut killed = user.start(MOVE)?;
    node.pending(1).await?;
    killed.end(Signal::SIGKILL).await?;
    node.create_block(true).await?;
    let deployed_in = world.chain().finalized_head().await?.number;
    world.pass_blocks(20).await?;
    node.pause_sealing(false).await?;

    let moved = user.one(MOVE).await?;
    let log = world.chain().block_log(text(&moved["contract"]).parse()?, deployed_in).await;
    assert_eq!((log, &moved["block"]), (Err(Error::Pruned), &json!(deployed_in)));
    assert_eq!(ledger(world.chain(), &moved).await?.len(), 2);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_move_sends_smaller_batches_where_blocks_are_crowded() -> Result<()> {
    let world @ World { node, alice, .. } = &World::start().await?;
    for _ in 0..4 {
        world.game.signed_by(alice).send(messages::mint(Set::Elemental, 20)).await?;
    }
    world.settle_all().await?;
    let (beacon, mover) = (world.beacon.beacon(), &world.bob);
    let constructor = messages::new_successor(&world.settings, &beacon, "", world.game.address());
    let made = world.chain().instantiate(mover, CODE, constructor, [0; 32]).await?;
    let successor = Game::new(world.chain().clone(), made.value);

    // 80 cards ask for about 4.6 MB of proof, and half a batch for 2.8 MB.
    node.crowd_blocks(Some(3600)).await?;
    node.set_pace(20, 0).await?;
    let reports = RefCell::new(BTreeSet::new());
    successor.copy_all_cards(mover, |id| _ = reports.borrow_mut().insert(id)).await?;
    assert_eq!(reports.take(), [0, 48, 80].into());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_move_leaves_behind_a_queue_that_is_an_hour_overdue_and_has_no_dice() -> Result<()> {
    let world @ World { alice, .. } = &World::start().await?;
    let user = User::new()?;
    let relays = vec!["http://127.0.0.1:1".into()];
    Deployment { relays, ..world.deployment() }.save(&user.path("old.json"))?;
    world.mint(alice, Set::Gabimon, 1).await?;
    world.game.signed_by(alice).send(messages::mint(Set::Gabimon, 1)).await?;
    world.node.advance_clock(3700).await?;
    let said = user.remarks(MOVE).await?;
    assert!(said.contains("Pending requests, with any cards that they make: 1"), "{said}");
    assert_eq!(user.json("cards --as alice").await?.len(), 1);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_game_with_unknown_code_among_its_ancestors_is_refused() -> Result<()> {
    let world @ World { owner, settings, .. } = &World::start().await?;
    // One letter of a name makes other code, which still answers as a game does.
    let mut code = CODE.to_vec();
    let name = code.windows(7).position(|word| word == b"Chimera").expect("the collection's name");
    code[name] = b'K';
    let constructor = messages::new(settings, &world.beacon.beacon());
    let made = world.chain().instantiate(owner, &code, constructor, [2; 32]).await?;
    let code_hash = world.chain().code_hash(made.value).await?.expect("it is final");
    let user = User::new()?;
    Deployment { contract: made.value, code_hash, ..world.deployment() }
        .save(&user.path("old.json"))?;

    assert_eq!(user.refusal(MOVE).await?, "unknown_code");
    user.one(&format!("{MOVE} --allow-unknown-code --dir child")).await?;
    let again = "deploy --from child/deployment.json --as dave --dir grandchild";
    assert_eq!(user.refusal(again).await?, "unknown_code");
    user.one(&format!("{again} --allow-unknown-code")).await?;
    let error = user.error("join grandchild/deployment.json").await?;
    assert_eq!(error["code"], "unknown_code");
    assert!(text(&error["message"]).contains(&made.value.to_string()), "{error}");
    user.one("join grandchild/deployment.json --allow-unknown-code").await?;
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn deploy_refuses_a_runtime_that_removes_nothing_or_cuts_events_short() -> Result<()> {
    let (world, user) = (World::start().await?, User::new()?);
    let zeros = "00".repeat(18);
    for (from, to, lack) in [
        // The storage precompile's address becomes one with no code, as on a runtime without it.
        (format!("{zeros}0901"), format!("{zeros}dead"), "remove a stored value"),
        // The probe's input of 4,096 becomes one byte more than this node allows an event.
        ("100010000001".into(), "100100010001".into(), "emit an event of 4 KB"),
    ] {
        let faults = Faults { request_rewrite: Some((from, to)), ..Faults::default() };
        let node = Proxy::start(world.node.url(), faults).await?;
        let error = user.error(&format!("deploy --node {} --as dave", node.url)).await?;
        assert!(
            error["code"] == "unfit_runtime" && text(&error["message"]).contains(lack),
            "{error}"
        );
    }
    assert_eq!(nonce_of(&world, &Signer::dev("dave")?).await?, 0);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn dev_upgrades_an_older_folder_and_keeps_the_old_game_in_previous() -> Result<()> {
    const DEV: &str = "dev --port 0 --rpc-port 0";
    let user = User::new()?;
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/v2/chimera.polkavm");
    let mut dev = user.start_with_variable(DEV, ("CHIMERA_CONTRACT", released))?;
    let old = dev.next().await?;
    assert!(dev.log().contains("dev --upgrade"), "{}", dev.log());
    let minted = user.json("mint gabimon --count 2 --as alice").await?;
    user.one("account new").await?;
    assert!(dev.end(Signal::SIGINT).await?.success(), "{}", dev.log());

    let upgrade = format!("{DEV} --upgrade");
    let mut dev = user.start(&upgrade)?;
    let new = dev.next().await?;
    assert!(new["contract"].is_string() && new["contract"] != old["contract"], "{new}");
    let served = get(format!("{}/v1/cards", text(&new["site"]))).await?;
    assert_eq!(served["items"].as_array().map(Vec::len), Some(minted.len()), "no demo is added");
    let history = user.text("history 1").await?;
    assert!(history.contains("copied") && !history.contains("transfer"), "{history}");
    user.one("duel open gabimon 1 --opponent bob --as alice").await?;
    let waiting = user.one("account show --as bob").await?["waiting"].take();
    assert_eq!(waiting, json!([{ "kind": "duel", "id": 1, "command": "duel accept 1 auto" }]));
    assert_eq!(user.one("verify").await?["ok"], true);
    assert!(dev.end(Signal::SIGINT).await?.success(), "{}", dev.log());

    // The same command makes no further successor, and `previous/` follows the node's new port.
    let mut dev = user.start(&upgrade)?;
    assert_eq!(dev.next().await?["contract"], new["contract"]);
    let previous = |line: &str| format!("{line} --dir chimera/previous");
    assert_eq!(user.one(&previous("account list")).await?["name"], "main");
    assert_eq!(user.refusal(&previous("mint gabimon --as alice")).await?, "moved");
    assert_ne!(user.one(&previous("withdraw --as ferdie")).await?["amount"], "0");
    user.one(&previous("index --once")).await?;
    assert_eq!(user.one(&previous("verify")).await?["ok"], true);
    assert!(dev.end(Signal::SIGINT).await?.success(), "{}", dev.log());
    Ok(())
}
