//! PSP34, and what the contract says of itself.

use crate::support::*;
use anyhow::Result;
use chimera_client::{
    Signer,
    messages::{self, allowance, approve, transfer},
};
use chimera_play::Event;
use chimera_rules::{
    Set, Sha2,
    protocol::{
        Address,
        psp34::{APPROVED_FOR_ALL, BAD_RECIPIENT, Id, PSP34Error},
    },
};
use chimera_tests::World;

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
