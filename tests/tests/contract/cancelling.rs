//! An opener may take a duel back, but not from under an acceptance.

use crate::support::*;
use anyhow::{Context, Result};
use chimera_client::messages::{self, accept_duel, cancel_duel, close_duel};
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Deck, Set,
    protocol::{CANCEL_NOTICE, DuelId, Purchase, TOKEN, Time},
};
use chimera_tests::World;

async fn deadline(world: &World, duel: DuelId) -> Result<Time> {
    Ok(world.game.read(messages::duel(duel)).await?.context("it was opened")?.deadline)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_cancelled_duel_expires_after_its_notice_and_returns_everything() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, node, alice, bob, .. } = &world;
    world.mint(bob, Set::Gabimon, 1).await?;
    let (duel, _) = world.open_duel(alice, Set::Gabimon, &Deck::single(1), TOKEN).await?;
    refused(&world, alice, cancel_duel(duel + 1), Refusal::NoSuchDuel).await?;
    refused(&world, bob, cancel_duel(duel), Refusal::NotOpener).await?;

    let end = node.clock()() + 60;
    // Sent again later, it does not put the deadline back.
    for _ in 0..2 {
        let receipt = game.signed_by(alice).send(cancel_duel(duel)).await?;
        let cancelled = Event::DuelCancelled { duel, deadline: end };
        assert_eq!(after_link(&receipt), [cancelled]);
        assert_eq!(deadline(&world, duel).await?, end);
        node.advance_clock(CANCEL_NOTICE / 2).await?;
        refused(&world, alice, close_duel(duel), Refusal::CloseTooEarly).await?;
    }

    node.advance_clock(1).await?;
    refused(&world, bob, accept_duel(duel, &Deck::single(1), TOKEN), Refusal::DuelExpired).await?;
    refused(&world, alice, cancel_duel(duel), Refusal::DuelExpired).await?;
    game.signed_by(bob).send(close_duel(duel)).await?;
    let paid = world.settings.cost(Purchase::OpenDuel { stake: TOKEN })?;
    assert_eq!(credit(&world, alice).await?, paid);
    refused(&world, alice, cancel_duel(duel), Refusal::AlreadyClosed).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_acceptance_in_the_notices_last_second_stands_with_a_whole_window() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, node, alice, bob, settings, .. } = &world;
    world.mint(alice, Set::Gabimon, 1).await?;
    world.mint(bob, Set::Gabimon, 1).await?;
    let (duel, salt) = world.open_duel(alice, Set::Gabimon, &Deck::single(1), TOKEN).await?;
    game.signed_by(alice).send(cancel_duel(duel)).await?;
    node.advance_clock(CANCEL_NOTICE).await?;
    game.signed_by(bob).send(accept_duel(duel, &Deck::single(2), TOKEN)).await?;

    refused(&world, alice, cancel_duel(duel), Refusal::AlreadyAccepted).await?;
    let window = Time::from(settings.reveal_window);
    assert_eq!(deadline(&world, duel).await?, node.clock()() + window);
    game.signed_by(alice).send(messages::reveal_duel(duel, &Deck::single(1), salt)).await?;
    refused(&world, alice, cancel_duel(duel), Refusal::AlreadyRevealed).await
}
