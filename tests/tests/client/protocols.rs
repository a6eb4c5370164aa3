//! What the client and the keeper do under each protocol.

use crate::running::Running;
use anyhow::Result;
use chimera_client::{Chain, Error, Game, Signer, messages};
use chimera_play::{Action, CardOffer, Refusal, address::Recipient};
use chimera_rules::{
    Deck, Set,
    protocol::{CANCEL_NOTICE, DuelStage, TOKEN, Work},
};
use chimera_tests::{Faults, Proxy, World, WorldOptions, eventually};
use futures::TryStreamExt;

async fn act(world: &World, signer: &Signer, action: Action) -> chimera_client::Result<()> {
    let message = world.game.message_for(action).await?.expect("it is a message");
    world.game.signed_by(signer).send(message).await.map(drop)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_protocol_1_what_is_new_says_that_the_contract_is_too_old() -> Result<()> {
    let world = &World::on_protocol(1).await?;
    let World { game, alice, bob, .. } = world;
    world.mint(alice, Set::Gabimon, 2).await?;
    let offer = |id| CardOffer::new(id, Some(TOKEN), 0);
    for action in [
        Action::CancelDuel { duel: 1 },
        Action::OfferMany { offers: vec![offer(1), offer(2)] },
        Action::ClaimMany { ids: vec![1, 2] },
        Action::WithdrawTo { to: Recipient::Address(bob.address()), is_ethereum: false },
        Action::SetName { name: "Ash".into() },
    ] {
        assert_eq!(act(world, alice, action).await, Err(Error::ContractTooOld));
    }
    assert_eq!(game.read(messages::duels(1, 2)).await, Err(Error::ContractTooOld));
    assert_eq!(game.read(messages::token_uri(1)).await, Err(Error::ContractTooOld));

    act(world, alice, Action::OfferMany { offers: vec![offer(2)] }).await?;
    assert_eq!(game.card(2).await?.price, Some(TOKEN));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn no_draw_is_sent_for_fewer_than_two_entrants() -> Result<()> {
    for protocol in [1, 2] {
        let world @ World { game, alice, node, settings, .. } =
            &World::with(WorldOptions { protocol, ..WorldOptions::seeded() }).await?;
        let too_early = Err(Refusal::DrawTooEarly.into());
        assert_eq!(act(world, alice, Action::RequestDraw).await, too_early);
        game.signed_by(alice).send(messages::sponsor(10 * TOKEN)).await?;
        node.advance_clock(settings.tournament_period).await?;
        for _ in 0..2 {
            assert_eq!(act(world, alice, Action::RequestDraw).await, Err(Error::TooFewEntrants));
            game.signed_by(alice).send(messages::mint(Set::Gabimon, 1)).await?;
        }
        let left = game.pot_after_draw().await?;
        act(world, alice, Action::RequestDraw).await?;
        let work = game.read(messages::request(3)).await?.map(|request| request.work);
        assert_eq!(work, Some(Work::Draw { tournament: 1, entrants: 2, pot: left }));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn many_duels_take_a_request_for_each_page() -> Result<()> {
    assert_eq!(requests_for_many_duels(&World::start().await?).await?, 2);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_protocol_1_many_duels_take_a_request_each() -> Result<()> {
    assert_eq!(requests_for_many_duels(&World::on_protocol(1).await?).await?, 45);
    Ok(())
}

/// Opens 40 duels, and asks for the ids from 45 down to 0.
async fn requests_for_many_duels(world: &World) -> Result<usize> {
    let World { alice, node, .. } = world;
    for _ in 0..40 {
        world.open_duel(alice, Set::Gabimon, &Deck::single(1), 0).await?;
    }
    let proxy = Proxy::start(node.url(), Faults::default()).await?;
    let game = Game::new(Chain::connect(&proxy.url).await?, world.game.address());
    let block = game.chain().best_hash().await?;
    let seventh = game.read_at(block, messages::duel(7)).await?;
    game.version().await?;
    proxy.take_requests();

    let duels: Vec<_> = game.duels_at(block, (0..=45).rev().collect()).try_collect().await?;
    assert!(duels.iter().map(|(id, _)| *id).eq((1..=40).rev()));
    assert_eq!(Some(&duels[33].1), seventh.as_ref());
    let calls = proxy.take_requests().into_iter().filter(|it| it["method"] == "state_call");
    Ok(calls.count())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_payment_to_an_account_that_is_not_mapped_is_not_sent() -> Result<()> {
    let world = &World::start().await?;
    world.mint(&world.alice, Set::Natomon, 1).await?;
    let (friend, _) = Signer::generate()?;
    let pay = Action::WithdrawTo { to: Recipient::Account(friend.account().0), is_ethereum: false };
    assert_eq!(act(world, &world.owner, pay.clone()).await, Err(Error::UnmappedRecipient));

    world.chain().transfer(&world.bob, friend.account(), TOKEN).await?;
    let before = world.chain().balance(friend.account()).await?;
    act(world, &world.owner, pay).await?;
    assert_eq!(world.chain().balance(friend.account()).await?, before + world.settings.prices[0]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_keeper_closes_a_cancelled_duel_that_it_had_seen_with_a_later_deadline() -> Result<()> {
    let world @ World { game, alice, node, .. } = &World::start().await?;
    let mut duels = Vec::new();
    for lifetime in [3600, 3600, 1] {
        let (terms, _) = world.terms(alice, Set::Gabimon, &Deck::single(1), 0);
        duels.push(game.signed_by(alice).send(messages::open_duel(&terms, lifetime)).await?.value);
    }
    node.advance_clock(2).await?;
    let keeper = Running::start(game, &world.settler, &[&world.relay]).await?;
    // Closing the last shows that it has read all three.
    keeper.reports("closed_duels").await?;

    game.signed_by(alice).send(messages::cancel_duel(duels[0])).await?;
    game.signed_by(alice).send(messages::set_name("Ash")).await?;
    node.advance_clock(CANCEL_NOTICE + 1).await?;
    let stage = async |id| anyhow::Ok(game.read(messages::duel(id)).await?.map(|duel| duel.stage));
    let closed = async || Ok(stage(duels[0]).await?.filter(|it| *it == DuelStage::Expired));
    eventually("the keeper closes it", closed).await?;
    assert_eq!(stage(duels[1]).await?, Some(DuelStage::Open));
    assert_eq!(keeper.metric("errors").await?, 0.0);
    keeper.stop().await
}
