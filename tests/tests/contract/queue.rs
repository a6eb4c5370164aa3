//! Minting, and that nobody can steer it.

use crate::support::*;
use anyhow::Result;
use chimera_client::{Signer, messages};
use chimera_play::Refusal;
use chimera_rules::{
    Card, Set, Sha2,
    pool::MemoryPool,
    protocol::{Purchase, card_seed, request_seed},
};
use chimera_tests::{World, buy_out};
use std::collections::HashSet;

const ORDERS: [(Set, u8); 6] = [
    (Set::Natomon, 20),
    (Set::Gabimon, 3),
    (Set::Natomon, 1),
    (Set::Elemental, 2),
    (Set::Natomon, 20),
    (Set::Natomon, 20),
];

/// The cards from [`ORDERS`] on a new chain, after checking them against a native replay.
async fn cards_when_settled(limit: u32, wait: u32, settler: &str) -> Result<Vec<Card>> {
    let world = World::seeded().await?;
    let (game, settler) = (&world.game, Signer::dev(settler)?);
    let (mut pools, mut expected) = (Set::ALL.map(MemoryPool::new), Vec::new());
    for (set, count) in ORDERS {
        let request = game.signed_by(&world.alice).send(messages::mint(set, count)).await?.value;
        let seed = request_seed::<Sha2>(
            &world.beacon.sign(head_round(&world).await?),
            game.address(),
            request,
        );
        expected.extend(
            (0..count).map(|index| pools[set as usize].draw(card_seed::<Sha2>(seed, index))),
        );
    }

    world.node.advance_clock(wait).await?;
    let round = head_round(&world).await?;
    let mut settled = game
        .signed_by(&settler)
        .send(messages::settle(round, world.beacon.sign(round), limit))
        .await?
        .value;
    while settled < 6 {
        // Once a round is verified, whatever signature is offered, the stored one is used.
        settled +=
            game.signed_by(&settler).send(messages::settle(round, [7; 64], limit)).await?.value;
    }
    let fees = ORDERS.map(|(set, count)| world.settings.fee(Purchase::Mint { set, count }));
    assert_eq!(credit(&world, &settler).await?, fees.iter().sum::<u128>());

    let cards: Vec<_> = world.cards().await?.into_iter().map(|(_, record)| record.card).collect();
    assert_eq!(cards, expected);
    Ok(cards)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn how_when_and_by_whom_it_is_settled_changes_no_card() -> Result<()> {
    let at_once = cards_when_settled(u32::MAX, 0, "ferdie").await?;
    assert_eq!(at_once.iter().collect::<HashSet<_>>().len(), 66);
    assert_eq!(cards_when_settled(1, 0, "ferdie").await?, at_once);
    assert_eq!(cards_when_settled(2, 400 * 86_400, "ferdie").await?, at_once);
    assert_eq!(cards_when_settled(u32::MAX, 0, "alice").await?, at_once);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_mint_takes_its_exact_price_and_a_round_nobody_knows() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, .. } = &world;
    let (mint, purchase) =
        (messages::mint(Set::Natomon, 2), Purchase::Mint { set: Set::Natomon, count: 2 });
    let expected = game.read(messages::quote(purchase)).await?;
    assert_eq!(expected, 2 * world.settings.prices[0] + world.settings.fee(purchase));
    for payment in [0, expected - PLANCK, expected + PLANCK] {
        refused(&world, alice, mint.clone().paying(payment), Refusal::WrongPayment { expected })
            .await?;
    }
    for count in [0, 21, 255] {
        refused(&world, alice, messages::mint(Set::Natomon, count), Refusal::BadCount).await?;
    }

    let newcomer = world.new_account(100).await?;
    world.request(&newcomer, mint.clone().paying(expected)).await?;
    assert_eq!(credit(&world, &world.owner).await?, 2 * world.settings.prices[0]);
    assert_eq!(balance(&world).await?, expected);

    // The clock has not moved, yet the round that was just made public is not used again.
    game.signed_by(alice).send(mint).await?;
    assert_eq!(head_round(&world).await?, game.read(messages::status()).await?.verified_round + 1);
    // The owner is paid only when the cards are made.
    assert_eq!(credit(&world, &world.owner).await?, 2 * world.settings.prices[0]);
    world.settle_all().await?;

    refused(&world, alice, messages::withdraw(), Refusal::NoCredit).await?;
    let before = balance(&world).await?;
    let paid = game.signed_by(&world.owner).send(messages::withdraw()).await?.value;
    assert_eq!((paid, balance(&world).await?), (4 * world.settings.prices[0], before - paid));
    refused(&world, &world.owner, messages::withdraw(), Refusal::NoCredit).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_settlement_fee_covers_settling_that_request_alone() -> Result<()> {
    let world = World::seeded().await?;
    for (set, count) in [(Set::Natomon, 1), (Set::Gabimon, 20), (Set::Elemental, 20)] {
        // New accounts on both sides, so that every storage deposit falls due.
        let (minter, settler) = (world.new_account(500).await?, world.new_account(50).await?);
        world.game.signed_by(&minter).send(messages::mint(set, count)).await?;
        let before = world.chain().balance(settler.account()).await?;
        world.game.signed_by(&settler).settle_next(&world.beacon).await?;
        world.game.signed_by(&settler).send(messages::withdraw()).await?;
        assert!(world.chain().balance(settler.account()).await? > before, "{count} of {set}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_mint_past_the_supply_is_refused_before_it_is_paid_for() -> Result<()> {
    let world = World::seeded().await?;
    buy_out(&world, Set::Natomon).await?;
    let status = world.game.read(messages::status()).await?;
    assert_eq!((status.supply[0], status.cards), (8064, 0));
    refused(&world, &world.alice, messages::mint(Set::Natomon, 1), Refusal::SoldOut { left: 0 })
        .await
}
