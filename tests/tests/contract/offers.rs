//! An offer never gives a prize away.

use crate::{support::*, tournaments::settle_draw};
use anyhow::{Context, Result};
use chimera_client::messages::{self, buy, offer, offer_many};
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Set,
    protocol::{Amount, CardId, Listing, MAX_BATCH, Offer, TOKEN},
};
use chimera_tests::{World, WorldOptions};

const AS_OFFERED: Listing = Listing { price: TOKEN, prize: 0, wear: 0 };

fn at_one_token(ids: impl IntoIterator<Item = CardId>) -> Vec<Offer> {
    ids.into_iter().map(|id| Offer::new(id, TOKEN, 0)).collect()
}

async fn prices(world: &World) -> Result<Vec<Option<Amount>>> {
    Ok(world.cards().await?.into_iter().map(|(_, record)| record.price).collect())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_winners_offer_lapses_and_a_losers_stands() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, .. } = &world;
    // Gabimon's ids must differ from their places in the mint order.
    world.mint(alice, Set::Natomon, 2).await?;
    world.mint(alice, Set::Gabimon, 16).await?;
    game.signed_by(alice).send(offer_many(&at_one_token(1..=18))).await?;
    let request = world.request_draw().await?;
    let prizes = settle_draw(&world, 16).await?;

    let events = game.settlement(request).await?.context("it is settled")?.events;
    let lapsed = events.iter().filter_map(|event| match event {
        Event::Offered { id, price: None } => Some(*id),
        _ => None,
    });
    assert!(lapsed.eq(prizes.iter().map(|&(id, _)| id)) && prizes.len() == 8);
    for &(id, prize) in &prizes {
        refused(&world, bob, buy(id, Listing { prize, ..AS_OFFERED }), Refusal::NotForSale).await?;
    }
    for id in (1..=18).filter(|id| prizes.iter().all(|(winner, _)| winner != id)) {
        game.signed_by(bob).send(buy(id, AS_OFFERED)).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn no_gabimon_is_sold_while_the_draws_dice_may_be_public() -> Result<()> {
    let options =
        WorldOptions { settings: |settings| settings.delay = 60, ..WorldOptions::seeded() };
    let world = World::with(options).await?;
    let World { game, node, alice, bob, .. } = &world;
    world.mint(alice, Set::Natomon, 1).await?;
    world.mint(alice, Set::Gabimon, 12).await?;
    game.signed_by(alice).send(offer_many(&at_one_token(1..=13))).await?;
    let draw = world.request_draw().await?;
    let due =
        game.pending(world.chain().finalized_hash().await?, draw).await?.context("it waits")?.due;
    assert_eq!(due, node.clock()() + 60);

    // A Hub's clock may be 34 s behind the beacon's, so sales stop 40 s before the round.
    node.advance_clock(19).await?;
    game.signed_by(bob).send(buy(2, AS_OFFERED)).await?;
    for seconds in [1, 40, 100_000] {
        node.advance_clock(seconds).await?;
        refused(&world, bob, buy(3, AS_OFFERED), Refusal::DrawPending).await?;
    }
    game.signed_by(bob).send(buy(1, AS_OFFERED)).await?;
    game.signed_by(alice).send(offer(3, None)).await?;

    world.settle_all().await?;
    let standing = (1..).zip(prices(&world).await?).find(|(_, price)| price.is_some());
    game.signed_by(bob).send(buy(standing.context("some won nothing")?.0, AS_OFFERED)).await?;
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_round_that_is_verified_stops_sales_whatever_the_clock_says() -> Result<()> {
    let options =
        WorldOptions { settings: |settings| settings.delay = 60, ..WorldOptions::seeded() };
    let world = World::with(options).await?;
    let World { game, node, alice, bob, settings, .. } = &world;
    world.mint(alice, Set::Gabimon, 2).await?;
    game.signed_by(alice).send(offer(1, Some(TOKEN))).await?;
    node.advance_clock(settings.tournament_period).await?;
    game.signed_by(alice).send(messages::mint(Set::Natomon, 1)).await?;
    game.signed_by(alice).send(messages::request_draw()).await?;
    let round = head_round(&world).await?;
    game.signed_by(bob).send(messages::settle(round, world.beacon.sign(round), 1)).await?;
    assert_eq!(head_round(&world).await?, round);
    refused(&world, bob, buy(1, AS_OFFERED), Refusal::DrawPending).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_offer_that_lands_after_a_win_is_refused_unless_it_names_the_prize() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, .. } = &world;
    world.mint(alice, Set::Gabimon, 2).await?;
    world.request_draw().await?;
    let (id, prize) = settle_draw(&world, 2).await?[0];
    for seen in [0, prize - 1] {
        let offers = offer_many(&[Offer::new(id, TOKEN, seen)]);
        refused(&world, alice, offers, Refusal::ListingChanged).await?;
    }
    game.signed_by(alice).send(offer_many(&[Offer::new(id, TOKEN, prize)])).await?;
    game.signed_by(alice).send(offer_many(&[Offer::withdrawn(id)])).await?;
    assert_eq!(prices(&world).await?, [None, None]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn up_to_32_offers_are_made_or_withdrawn_together_or_not_at_all() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, .. } = &world;
    for (owner, count) in [(alice, 20), (alice, 13), (bob, 1)] {
        world.mint(owner, Set::Gabimon, count).await?;
    }
    for count in [0, MAX_BATCH as u32 + 1] {
        refused(&world, alice, offer_many(&at_one_token(1..=count)), Refusal::BadBatch).await?;
    }
    for (last, error) in [
        (Offer::new(34, TOKEN, 0), Refusal::NotOwner(34)),
        (Offer::new(2, 0, 0), Refusal::ZeroAmount),
        (Offer::withdrawn(2), Refusal::NotForSale),
    ] {
        refused(&world, alice, offer_many(&[Offer::new(1, TOKEN, 0), last]), error).await?;
    }

    game.signed_by(alice).send(offer_many(&at_one_token(1..=32))).await?;
    game.signed_by(alice)
        .send(offer_many(&[Offer::withdrawn(1), Offer::new(2, 5 * TOKEN, 0)]))
        .await?;
    let expected = [&[None, Some(5 * TOKEN)][..], &[Some(TOKEN); 30], &[None; 2]].concat();
    assert_eq!(prices(&world).await?, expected);
    Ok(())
}
