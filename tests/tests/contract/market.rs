//! Offers and sales.

use crate::support::*;
use anyhow::{Context, Result};
use chimera_client::messages::{self, approve, buy, offer, offer_many, transfer};
use chimera_play::Refusal;
use chimera_rules::{
    Set,
    protocol::{CardId, Listing, MAX_BATCH, Offer, TOKEN, share},
};
use chimera_tests::{World, ids};

pub const AS_OFFERED: Listing = Listing { price: TOKEN, wear: 0 };

pub fn at_one_token(ids: impl IntoIterator<Item = CardId>) -> Vec<Offer> {
    ids.into_iter().map(|id| Offer { id, price: Some(TOKEN) }).collect()
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_purchase_is_of_the_card_as_the_buyer_saw_it() -> Result<()> {
    let (world, decks) = dealt_with_items(1).await?;
    let World { game, alice, bob, charlie, .. } = &world;
    let deck = ids(&decks[0]);
    let (item, price) =
        (*deck.0.iter().flat_map(|slot| &slot.items).next().context("an item")?, 3 * TOKEN);
    let seen = Listing { price, wear: 0 };

    refused(&world, bob, buy(item, seen), Refusal::NotForSale).await?;
    refused(&world, bob, offer(item, Some(price)), Refusal::NotOwner(item)).await?;
    refused(&world, alice, offer(item, Some(0)), Refusal::ZeroAmount).await?;
    game.signed_by(alice).send(offer(item, Some(price))).await?;
    game.signed_by(alice).send(offer(item, None)).await?;
    refused(&world, bob, buy(item, seen), Refusal::NotForSale).await?;
    game.signed_by(alice).send(offer(item, Some(price))).await?;
    game.signed_by(alice).send(transfer(charlie.address(), item)).await?;
    game.signed_by(charlie).send(transfer(alice.address(), item)).await?;
    refused(&world, bob, buy(item, seen), Refusal::NotForSale).await?;

    game.signed_by(alice).send(offer(item, Some(price))).await?;
    game.signed_by(alice).send(approve(charlie.address(), Some(item), true)).await?;
    refused(&world, alice, buy(item, seen), Refusal::OwnCard).await?;
    refused(&world, bob, buy(item, Listing { price: TOKEN, ..seen }), Refusal::ListingChanged)
        .await?;
    refused(
        &world,
        bob,
        buy(item, seen).paying(price - PLANCK),
        Refusal::WrongPayment { expected: price },
    )
    .await?;
    game.signed_by(alice).send(messages::challenge(&deck)).await?;
    refused(&world, bob, buy(item, seen), Refusal::ListingChanged).await?;

    let (royalty, before) =
        (share(price, world.settings.royalty), credit(&world, &world.owner).await?);
    game.signed_by(bob).send(buy(item, Listing { wear: 1, ..seen })).await?;
    let record = game.card(item).await?;
    assert_eq!((record.owner, record.price, record.approved), (bob.address(), None, None));
    assert!(royalty > 0);
    assert_eq!(
        (credit(&world, alice).await?, credit(&world, &world.owner).await?),
        (price - royalty, before + royalty)
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn up_to_32_offers_are_made_or_withdrawn_together_or_not_at_all() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::seeded().await?;
    for (owner, count) in [(alice, 20), (alice, 13), (bob, 1)] {
        world.mint(owner, Set::Gabimon, count).await?;
    }
    for count in [0, MAX_BATCH as u32 + 1] {
        refused(world, alice, offer_many(&at_one_token(1..=count)), Refusal::BadBatch).await?;
    }
    let pair = |pair: [_; 2]| offer_many(&pair.map(|(id, price)| Offer { id, price }));
    for (last, error) in [
        ((34, Some(TOKEN)), Refusal::NotOwner(34)),
        ((2, Some(0)), Refusal::ZeroAmount),
        ((2, None), Refusal::NotForSale),
    ] {
        refused(world, alice, pair([(1, Some(TOKEN)), last]), error).await?;
    }

    game.signed_by(alice).send(offer_many(&at_one_token(1..=32))).await?;
    game.signed_by(alice).send(pair([(1, None), (2, Some(5 * TOKEN))])).await?;
    let prices = Vec::from_iter(world.cards().await?.into_iter().map(|(_, record)| record.price));
    assert_eq!(prices, [&[None, Some(5 * TOKEN)][..], &[Some(TOKEN); 30], &[None; 2]].concat());
    Ok(())
}
