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
        self.node.take_requests();
        let printed = self.user.json(&format!("{line} --as alice")).await?;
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
    let newest = world.game.read(messages::status()).await?.cards;
    let (terms, deck) = (world.terms(Set::Elemental, 0), Deck::single(newest));
    try_join_all((0..40).map(|_| world.open(&world.bob, &terms, &deck))).await?;
    Ok(())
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
        let mut counts = Vec::new();
        for line in ["cards", "duel list --mine --limit 1", "sell 21 1", open] {
            index.reach(world.chain().finalized_head().await?.number).await?;
            index.requests.lock().unwrap().clear();
            let (printed, calls, requests) = player.run(line).await?;
            let of_api = index.requests.lock().unwrap().len();
            let expected = if line.starts_with("sell") { 0..=0 } else { 1..=3 };
            assert!(!printed.is_empty() && expected.contains(&of_api), "{line}: {of_api}");
            assert!(requests <= 55, "`{line}` made {requests} requests");
            counts.push((line, calls.len()));
        }
        anyhow::Ok(counts)
    };
    let small = measure().await?;
    grow(world).await?;
    let large = measure().await?;
    for ((line, small), (_, large)) in small.into_iter().zip(large) {
        assert!(large <= small, "`{line}` went from {small} calls to {large}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_api_that_is_stale_wrong_or_down_changes_no_answer() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::seeded().await?;
    world.mint(alice, Set::Gabimon, 20).await?;
    world.mint(bob, Set::Elemental, 2).await?;
    game.signed_by(bob).send(messages::offer(21, Some(TOKEN))).await?;
    game.signed_by(bob).send(messages::offer(22, Some(2 * TOKEN))).await?;
    let mut stale = Indexer::start(world).await?;
    stale.fall_behind();

    game.signed_by(alice).send(messages::transfer(bob.address(), 1)).await?;
    game.signed_by(bob).send(messages::transfer(alice.address(), 21)).await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    world.open(alice, &world.terms(Set::Gabimon, 0), &Deck::single(2)).await?;

    let plain = Watched::join(world, &world.deployment()).await?;
    let own: Vec<u64> = (2..=21).chain([23]).collect();
    assert_eq!(plain.ids("cards").await?, own);
    let broken = Server::start(axum::Router::new()).await?;
    let down = Deployment { api: Some(broken.url.clone()), ..world.deployment() };
    for deployment in [&stale.deployment, &down] {
        let player = Watched::join(world, deployment).await?;
        for line in ["cards", "cards --for-sale --sort price --limit 1", "duel list --mine"] {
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
async fn a_stale_api_hides_none_of_an_older_games_prizes() -> Result<()> {
    let world = &World::on_protocol(2).await?;
    world.mint(&world.alice, Set::Gabimon, 3).await?;
    let mut stale = Indexer::start(world).await?;
    stale.fall_behind();
    world.request_draw().await?;
    world.settle_all().await?;
    let player = Watched::join(world, &stale.deployment).await?;
    assert_eq!(player.ids("cards --all --has-prize").await?, [1, 2, 3]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn with_no_api_reading_stops_once_it_has_the_answer() -> Result<()> {
    let world = &World::start().await?;
    world.mint(&world.alice, Set::Gabimon, 1).await?;
    world.open(&world.alice, &world.terms(Set::Gabimon, 0), &Deck::single(1)).await?;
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
