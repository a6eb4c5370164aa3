use crate::running::Running;
use anyhow::Result;
use axum::{Json, Router, routing::get};
use chimera_client::{Api, Chain, Game, beacon::DevBeacon, keeper::Keeper, messages};
use chimera_play::json::to_hex;
use chimera_rules::{
    Deck, Dice, Seed, Set, Side,
    protocol::{ContestStatus, Ending, Kind, Purchase, RequestId, TOKEN},
};
use chimera_tests::{Faults, Hand, Proxy, REVEAL_WINDOW, Script, Server, World, eventually};
use codec::Encode;
use serde_json::json;

async fn request(world: &World) -> Result<RequestId> {
    Ok(world.game.signed_by(&world.alice).send(messages::mint(Set::Natomon, 1)).await?.value)
}

async fn settled(world: &World, request: RequestId) -> Result<chimera_client::Settlement> {
    eventually("the keeper settles", async || Ok(world.game.settlement(request).await?)).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_settles_closes_duels_and_draws_the_tournament() -> Result<()> {
    let world @ World { game, alice, .. } = &World::start().await?;
    world.mint(alice, Set::Gabimon, 3).await?;
    game.signed_by(alice).send(messages::sponsor(10 * TOKEN)).await?;
    let unaccepted = world.open(alice, &world.terms(Set::Gabimon, 0), &Deck::single(1)).await?;
    let keeper = Running::start(game, &world.settler, &[&world.relay]).await?;
    assert_eq!(settled(world, request(world).await?).await?.settler, world.settler.address());

    world.node.advance_clock(world.settings.tournament_period).await?;
    keeper.reports("requested_draws").await?;
    settled(world, game.read(messages::status()).await?.last_draw).await?;
    let prizes = game.read(messages::account(alice.address())).await?.credit;
    assert!(prizes > world.settings.fee(Purchase::Draw));
    assert_eq!(world.contest(unaccepted).await?.status(), ContestStatus::Open);

    keeper.stop().await?;
    world.node.advance_clock(3600).await?;
    let keeper = Running::start(game, &world.settler, &[&world.relay]).await?;
    keeper.reports("closed_duels").await?;
    assert_eq!(world.contest(unaccepted).await?.status(), ContestStatus::Expired);
    assert_eq!(keeper.metric("errors").await?, 0.0);
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_settles_closes_and_draws_on_protocol_1() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::on_protocol(1).await?;
    world.mint(alice, Set::Gabimon, 2).await?;
    world.mint(bob, Set::Gabimon, 1).await?;
    game.signed_by(alice).send(messages::sponsor(10 * TOKEN)).await?;
    let (unrevealed, _) = world.open_sealed_duel(alice, Set::Gabimon, &Deck::single(1), 0).await?;
    let (unaccepted, _) = world.open_sealed_duel(alice, Set::Gabimon, &Deck::single(1), 0).await?;
    let keeper = Running::start(game, &world.settler, &[&world.relay]).await?;
    assert_eq!(settled(world, request(world).await?).await?.settler, world.settler.address());

    // The keeper has seen the duel as open, with a later deadline than this gives it.
    world.accept_sealed_duel(bob, unrevealed, &Deck::single(3)).await?;
    world.node.advance_clock(REVEAL_WINDOW + 1).await?;
    keeper.reports("closed_duels").await?;
    assert_eq!(world.contest(unrevealed).await?.status(), ContestStatus::Forfeited);
    assert_eq!(world.contest(unaccepted).await?.status(), ContestStatus::Open);

    keeper.reports("requested_draws").await?;
    settled(world, game.read(messages::status()).await?.last_draw).await?;
    let prizes = (1..=3).map(|id| game.read(messages::older::prize(id)));
    let prizes = futures::future::try_join_all(prizes).await?;
    assert!(prizes.iter().sum::<u128>() > world.settings.fee(Purchase::Draw));
    assert_eq!(keeper.metric("errors").await?, 0.0);
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_makes_both_closes_unless_its_relay_holds_an_answer() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::start().await?;
    let dice = &mut Dice::new(Seed::from_hash([1; 32]));
    let decks = [
        Hand::mint(world, alice, Set::Natomon, 1).await?.deck(2, 0, dice)?,
        Hand::mint(world, bob, Set::Natomon, 1).await?.deck(2, 0, dice)?,
    ];
    let mut scripts: Vec<Script> = Vec::new();
    for _ in 0..2 {
        let mut script = world.start_match(&decks, TOKEN).await?;
        script.play_at_random(2);
        scripts.push(script);
    }
    let [silent, answered] = [0, 1].map(|place| Kind::Match.id(scripts[place].id));
    let answer = json!({ "proof": to_hex(&scripts[1].proofs[4].encode()) });
    let route = format!("/play/matches/{}/proof", answered.number);
    let relay = Server::start(Router::new().route(&route, get(Json(answer)))).await?;
    let keeper = Keeper::new(game.clone(), world.settler.clone(), world.deployment().relays());
    let keeper = Running::of(keeper.with_api(Some(Api::new(&relay.url)))).await?;

    for script in &scripts {
        game.signed_by(alice)
            .send(messages::advance_match(script.id, &script.proofs[3], true))
            .await?;
    }
    world.pass_window().await?;
    eventually("one match has its last call, and the other its answer", async || {
        let (silent, answered) = (world.contest(silent).await?, world.contest(answered).await?);
        Ok(silent.last_call_ends().filter(|_| answered.recorded().length == 4))
    })
    .await?;
    world.pass_last_call().await?;
    keeper.reports("closed_matches").await?;
    let forfeit = Some(Ending::Forfeited { late: Side::Second });
    assert_eq!(world.contest(silent).await?.ending(), forfeit);
    assert_eq!(world.contest(answered).await?.deadline(), None);
    assert_eq!(world.contest(answered).await?.status(), ContestStatus::Playing);
    assert_eq!(keeper.metric("errors").await?, 0.0);
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_outlasts_relays_that_are_down_slow_behind_or_lying() -> Result<()> {
    let world = &World::start().await?;
    let slow = Server::start(Router::new().fallback(std::future::pending::<()>)).await?;
    let broken = Server::start(Router::new()).await?;
    let lying = Server::start(DevBeacon::named("liar").router_with_clock(|| u64::MAX / 2)).await?;
    let behind = Server::start(world.beacon.router_with_clock(|| 0)).await?;
    let id = request(world).await?;
    world.node.advance_clock(20).await?;

    for (relays, code) in
        [([&broken, &lying], "relays_failed"), ([&behind, &lying], "round_not_ready")]
    {
        let keeper = Running::start(&world.game, &world.settler, &relays).await?;
        keeper.reports(&format!(r#"job="settle",code="{code}""#)).await?;
        assert!(keeper.metric("overdue_seconds").await? >= 10.0);
        keeper.stop().await?;
    }
    assert_eq!(world.game.settlement(id).await?, None);

    let relays = [&slow, &broken, &lying, &behind, &world.relay];
    let keeper = Running::start(&world.game, &world.settler, &relays).await?;
    settled(world, id).await?;
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_waits_for_a_round_even_if_a_relay_leaks_it_early() -> Result<()> {
    let options = chimera_tests::WorldOptions {
        settings: |settings| settings.delay = 600,
        ..Default::default()
    };
    let world = &World::with(options).await?;
    let early = Server::start(world.beacon.router_with_clock(|| u64::MAX / 2)).await?;
    let id = request(world).await?;
    let keeper = Running::start(&world.game, &world.settler, &[&early]).await?;
    // The balance is read only after a turn at settling, which has passed over the request.
    keeper.reports("balance_tokens").await?;
    assert_eq!(
        (keeper.metric("waiting_requests").await?, world.game.settlement(id).await?),
        (1.0, None)
    );
    world.node.advance_clock(600).await?;
    settled(world, id).await?;
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_outlasts_dropped_transactions_cut_connections_and_a_nodes_restart() -> Result<()> {
    let mut world = World::start().await?;
    let proxy =
        Proxy::start(world.node.url(), Faults { swallow: 1, cut: 1, ..Faults::default() }).await?;
    let game = Game::new(Chain::connect(&proxy.url).await?, world.game.address());
    let keeper = Running::start(&game, &world.settler, &[&world.relay]).await?;
    request(&world).await?;
    keeper.reports("settled_requests").await?;
    assert_eq!(proxy.faults.lock().unwrap().cut, 0);

    world.node.stop().await?;
    keeper.reports(r#"job="follow",code="connection""#).await?;
    world.node.restart().await?;
    settled(&world, request(&world).await?).await?;
    assert_eq!(keeper.metric(r#"failing{job="follow"}"#).await?, 0.0);
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_rival_in_the_same_block_is_not_a_fault() -> Result<()> {
    let world = &World::start().await?;
    request(world).await?;
    world.node.pause_sealing(true).await?;
    let first = Running::start(&world.game, &world.settler, &[&world.relay]).await?;
    let second = Running::start(&world.game, &world.charlie, &[&world.relay]).await?;
    world.node.pending(2).await?;
    world.node.create_block(true).await?;

    let total = async |name| anyhow::Ok(first.metric(name).await? + second.metric(name).await?);
    eventually("one wins and one loses", async || {
        Ok((total("settled_requests").await? == 1.0 && total("lost_races").await? == 1.0)
            .then_some(()))
    })
    .await?;
    assert_eq!(total("errors").await?, 0.0);
    first.stop().await?;
    second.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_says_when_it_has_no_funds_and_once_funded_lives_on_its_fees() -> Result<()> {
    let world = &World::start().await?;
    let signer = world.new_account(0).await?;
    let keeper = Running::start(&world.game, &signer, &[&world.relay]).await?;
    world.game.signed_by(&world.alice).send(messages::mint(Set::Natomon, 20)).await?;
    keeper.reports(r#"job="settle",code="insufficient_funds""#).await?;

    world.chain().transfer(&world.charlie, signer.account(), 3 * TOKEN).await?;
    settled(world, 1).await?;
    eventually("it withdraws more than it spent", async || {
        Ok((world.chain().balance(signer.account()).await? > 3 * TOKEN).then_some(()))
    })
    .await?;
    keeper.stop().await
}
