//! What commands ask of the node and the API, as a game grows.

use crate::user::User;
use anyhow::Result;
use chimera_client::{Deployment, messages};
use chimera_rules::{Deck, Set, protocol::TOKEN};
use chimera_tests::{Faults, Indexer, Proxy, Server, World};
use futures::future::try_join_all;
use serde_json::Value;

/// A player behind a proxy that records.
struct Watched {
    user: User,
    node: Proxy,
}

impl Watched {
    async fn join(world: &World, deployment: &Deployment) -> Result<Self> {
        let (user, node) = (User::new()?, Proxy::start(world.node.url(), Faults::default()).await?);
        let deployment = Deployment { nodes: vec![node.url.clone()], ..deployment.clone() };
        deployment.save(&user.path("game.json"))?;
        user.one("join game.json").await?;
        Ok(Self { user, node })
    }

    /// What a command printed, and the input of each call that it made to the contract before it
    /// sent anything. Other requests come and go with the timing of blocks.
    async fn run(&self, line: &str) -> Result<(Vec<Value>, Vec<String>, usize)> {
        self.run_as("alice", line).await
    }

    async fn run_as(&self, name: &str, line: &str) -> Result<(Vec<Value>, Vec<String>, usize)> {
        self.node.take_requests();
        let printed = self.user.json(&format!("{line} --as {name}")).await?;
        let mut requests = self.node.take_requests();
        let sent =
            requests.iter().position(|request| request["method"] == "author_submitExtrinsic");
        requests.truncate(sent.unwrap_or(usize::MAX));
        let calls = requests.iter().filter(|request| request["params"][0] == "ReviveApi_call");
        let mut calls: Vec<_> = calls.map(|request| request["params"][1].to_string()).collect();
        calls.sort();
        Ok((printed, calls, requests.len()))
    }

    async fn ids(&self, line: &str) -> Result<Vec<u64>> {
        Ok(self.run(line).await?.0.iter().filter_map(|item| item["id"].as_u64()).collect())
    }
}

/// Other players mint 260 cards and open 40 duels.
async fn grow(world: &World) -> Result<()> {
    for _ in 0..13 {
        world.game.signed_by(&world.bob).send(messages::mint(Set::Elemental, 20)).await?;
    }
    world.settle_all().await?;
    let deck = Deck::single(1);
    try_join_all((0..40).map(|_| world.open_duel(&world.bob, Set::Gabimon, &deck, 0))).await?;
    Ok(())
}

async fn draw(world: &World) -> Result<()> {
    world.game.signed_by(&world.bob).send(messages::sponsor(10 * TOKEN)).await?;
    world.node.advance_clock(world.settings.tournament_period).await?;
    world.request(&world.bob, messages::request_draw()).await.map(drop)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn with_an_api_a_larger_game_takes_no_more_requests() -> Result<()> {
    let world = &World::seeded().await?;
    world.mint(&world.alice, Set::Gabimon, 20).await?;
    world.mint(&world.alice, Set::Elemental, 1).await?;
    let index = Indexer::start(world).await?;
    let player = Watched::join(world, &index.deployment).await?;
    let open = "duel open gabimon auto --expires 1d";
    player.run(open).await?;

    let measure = async || {
        draw(world).await?;
        let mut counts = Vec::new();
        for line in ["cards", "duel list --mine --limit 1", "sell 21 1", "claim", open] {
            index.reach(world.chain().finalized_head().await?.number).await?;
            index.requests.lock().unwrap().clear();
            let (printed, calls, requests) = player.run(line).await?;
            let of_api = index.requests.lock().unwrap().len();
            assert!(!printed.is_empty() && (1..=3).contains(&of_api), "{line}: {of_api}");
            // Each prize takes a transaction, and each of those its own checks.
            let most = if line == "claim" { 100 } else { 55 };
            assert!(requests <= most, "`{line}` made {requests} requests");
            counts.push((line, calls.len()));
        }
        // So that the next round has as many secrets to check.
        std::fs::remove_file(&player.user.files("duels")?[0])?;
        anyhow::Ok(counts)
    };
    let small = measure().await?;
    grow(world).await?;
    let large = measure().await?;
    for ((line, small), (_, large)) in small.into_iter().zip(large) {
        // Claims are sent side by side, so the first can go before the last is checked.
        let spare = if line == "claim" { 8 } else { 0 };
        assert!(large <= small + spare, "`{line}` went from {small} calls to {large}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_api_that_is_stale_wrong_or_down_changes_no_answer() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::seeded().await?;
    world.mint(alice, Set::Gabimon, 20).await?;
    // Not Gabimon, whose offers the draw below might end.
    world.mint(bob, Set::Elemental, 2).await?;
    game.signed_by(bob).send(messages::offer(21, Some(TOKEN))).await?;
    game.signed_by(bob).send(messages::offer(22, Some(2 * TOKEN))).await?;
    let mut stale = Indexer::start(world).await?;
    stale.fall_behind();

    game.signed_by(alice).send(messages::transfer(bob.address(), 1)).await?;
    game.signed_by(bob).send(messages::transfer(alice.address(), 21)).await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    world.open_duel(alice, Set::Gabimon, &Deck::single(2), 0).await?;
    draw(world).await?;

    let plain = Watched::join(world, &world.deployment()).await?;
    let own: Vec<u64> = (2..=21).chain([23]).collect();
    assert_eq!(plain.ids("cards").await?, own);
    assert!(!plain.ids("cards --has-prize").await?.is_empty());
    let broken = Server::start(axum::Router::new()).await?;
    let down = Deployment { api: Some(broken.url.clone()), ..world.deployment() };
    for deployment in [&stale.deployment, &down] {
        let player = Watched::join(world, deployment).await?;
        for line in [
            "cards",
            "cards --for-sale --sort price --limit 1",
            "cards --all --has-prize",
            "duel list --mine",
        ] {
            let printed = player.run(line).await?.0;
            assert!(!printed.is_empty() && printed == plain.run(line).await?.0, "{line}");
        }
        assert_eq!(player.user.refusal("duel open gabimon 1 --as alice").await?, "not_owner");
        assert_eq!(player.user.refusal("duel open gabimon 99 --as alice").await?, "no_such_card");
    }

    // It is up to date by its own account, and names the wrong cards.
    let page =
        axum::Json(serde_json::json!({ "items": [{ "id": 1 }, { "id": 99 }], "next": null }));
    let lie = axum::Router::new().fallback(([("x-indexed-block", "9999")], page));
    let liar = Server::start(lie).await?;
    let wrong = Deployment { api: Some(liar.url.clone()), ..world.deployment() };
    assert_eq!(Watched::join(world, &wrong).await?.ids("cards").await?, own);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn no_request_depends_on_what_is_in_a_sealed_deck() -> Result<()> {
    let world = &World::start().await?;
    world.mint(&world.alice, Set::Gabimon, 3).await?;
    world.mint(&world.alice, Set::Elemental, 1).await?;
    world.mint(&world.bob, Set::Gabimon, 1).await?;
    let index = Indexer::start(world).await?;
    let is_of_cards = |call: &String| {
        [messages::cards(0, 0).data, messages::prize(0).data]
            .iter()
            .any(|data| call.contains(&hex::encode(&data[..4])))
    };
    for deployment in [index.deployment.clone(), world.deployment()] {
        let mut seen = Vec::new();
        for card in [1, 3] {
            let player = Watched::join(world, &deployment).await?;
            let mut asked = Vec::new();
            for (name, line) in [
                ("alice", format!("deck check {card}")),
                ("alice", format!("duel open gabimon {card}")),
                ("alice", format!("deck suggest gabimon --against {card}")),
                ("bob", format!("deck suggest gabimon --against {card}")),
                ("alice", "sell 4 1".into()),
            ] {
                asked.extend(player.run_as(name, &line).await?.1.into_iter().filter(is_of_cards));
            }
            assert!(!asked.is_empty());
            seen.push((asked, std::mem::take(&mut *index.requests.lock().unwrap())));
        }
        assert_eq!(seen[0], seen[1]);
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn with_no_api_reading_stops_once_it_has_the_answer() -> Result<()> {
    let world = &World::start().await?;
    world.mint(&world.alice, Set::Gabimon, 1).await?;
    world.open_duel(&world.alice, Set::Gabimon, &Deck::single(1), 0).await?;
    grow(world).await?;
    let player = Watched::join(world, &world.deployment()).await?;

    let (duels, _, requests) = player.run("duel list --mine").await?;
    assert_eq!((duels.len(), &duels[0]["id"]), (1, &Value::from(1)));
    assert!(requests <= 41 + 25, "a request for each duel, but {requests} in all");
    assert_eq!(player.ids("duel list --before 4").await?, [3, 2, 1]);
    let (cards, _, requests) = player.run("cards").await?;
    assert!(cards.len() == 1 && requests <= 3 + 25, "{requests} requests for three pages");
    let (cards, _, requests) = player.run("request 1").await?;
    assert!(cards.len() == 1 && requests <= 60, "{requests} requests to find the oldest result");
    Ok(())
}
