//! PSP34 and sales.

use crate::support::*;
use anyhow::Result;
use chimera_client::{
    Error, Message, Signer,
    messages::{self, allowance, approve, buy, offer, transfer},
};
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Set, Sha2,
    protocol::{
        Address, Listing, TOKEN,
        psp34::{APPROVED_FOR_ALL, BAD_RECIPIENT, Id, PSP34Error},
        share,
    },
};
use chimera_tests::{Hand, World, ids};

async fn denied(
    world: &World,
    signer: &Signer,
    message: Message<()>,
    expected: PSP34Error,
) -> Result<()> {
    let error = refusal(world, signer, message).await?;
    assert!(
        matches!(&error, Error::Refused(Refusal::Psp34(actual)) if *actual == expected),
        "{error}"
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn cards_move_only_by_their_owner_or_with_approval() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, charlie, .. } = &world;
    let [a, b, c] = [alice, bob, charlie].map(Signer::address);
    world.mint(alice, Set::Natomon, 3).await?;

    denied(&world, bob, transfer(b, 1), PSP34Error::NotApproved).await?;
    denied(&world, bob, approve(b, Some(1), true), PSP34Error::NotApproved).await?;
    denied(&world, alice, transfer(b, 4), PSP34Error::TokenNotExists).await?;
    denied(&world, alice, approve(a, None, true), PSP34Error::SelfApprove).await?;
    for void in [Address::default(), game.address()] {
        denied(&world, alice, transfer(void, 1), PSP34Error::Custom(BAD_RECIPIENT.into())).await?;
    }

    game.signed_by(alice).send(approve(b, Some(1), true)).await?;
    assert!(
        game.read(allowance(a, b, Some(1))).await? && !game.read(allowance(a, b, Some(2))).await?
    );
    let moved = game.signed_by(bob).send(transfer(c, 1)).await?.events;
    assert!(
        matches!(moved.last(), Some(Event::Transfer { from, to, .. }) if (*from, *to) == (Some(a), Some(c)))
    );
    game.signed_by(charlie).send(transfer(a, 1)).await?;
    denied(&world, bob, transfer(b, 1), PSP34Error::NotApproved).await?;
    game.signed_by(alice).send(approve(b, Some(1), true)).await?;
    game.signed_by(alice).send(approve(b, Some(1), false)).await?;
    denied(&world, bob, transfer(b, 1), PSP34Error::NotApproved).await?;

    game.signed_by(alice).send(approve(b, None, true)).await?;
    denied(&world, alice, approve(b, Some(2), false), PSP34Error::Custom(APPROVED_FOR_ALL.into()))
        .await?;
    game.signed_by(bob).send(transfer(b, 2)).await?;
    game.signed_by(alice).send(approve(b, None, false)).await?;
    assert!(!game.read(allowance(a, b, None)).await?);
    denied(&world, bob, transfer(b, 3), PSP34Error::NotApproved).await?;

    game.signed_by(alice).send(transfer(a, 3)).await?;
    assert_eq!(
        (game.read(messages::balance_of(a)).await?, game.read(messages::balance_of(b)).await?),
        (2, 1)
    );
    assert_eq!(
        (game.read(messages::owner_of(2)).await?, game.read(messages::owner_of(0)).await?),
        (Some(b), None)
    );
    assert_eq!(game.read(messages::total_supply()).await?, 3);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_contract_describes_itself_and_its_cards() -> Result<()> {
    let world = World::seeded().await?;
    let game = &world.game;
    assert_eq!(game.read(messages::version()).await?, chimera_rules::protocol::VERSION);
    assert_eq!(game.read(messages::owner()).await?, world.owner.address());
    assert_eq!(game.read(messages::settings()).await?, world.settings);
    assert_eq!(game.read(messages::collection_id()).await?, Id::Bytes(game.address().0.into()));
    for set in Set::ALL {
        let (id, card) = world.mint(&world.alice, set, 1).await?[0];
        for (name, value) in card.traits::<Sha2>() {
            assert_eq!(
                game.read(messages::get_attribute(id, name)).await?,
                Some(value.to_string().into())
            );
        }
        assert_eq!(game.read(messages::get_attribute(id, "colour")).await?, None);
    }
    assert_eq!(game.read(messages::cards(0, u32::MAX)).await?.len(), 4);
    assert_eq!(game.read(messages::cards(u32::MAX, u32::MAX)).await?, []);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_purchase_is_of_the_card_as_the_buyer_saw_it() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, charlie, .. } = &world;
    let deck = ids(&Hand::mint(&world, alice, Set::Natomon, 3).await?.deck(1, 1, &mut dice())?);
    let (item, price) = (deck.0[0].items[0], 3 * TOKEN);
    let seen = Listing { price, prize: 0, wear: 0 };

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
