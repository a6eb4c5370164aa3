//! Accounts' names, and the base of the cards' URIs.

use crate::support::*;
use anyhow::Result;
use chimera_client::{CODE, Error, Game, messages};
use chimera_play::{Event, Refusal};
use chimera_rules::{Set, protocol::MAX_BASE_URI};
use chimera_tests::World;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_name_is_announced_and_takes_no_storage() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, .. } = &world;
    for (signer, name) in [(alice, "SixteenLetters-_"), (bob, "SixteenLetters-_"), (alice, "")] {
        let cost = game.dry_run(signer.account(), messages::set_name(name)).await?.cost;
        assert_eq!(cost.deposit, 0);
        let receipt = game.signed_by(signer).send(messages::set_name(name)).await?;
        let named = Event::Named { account: signer.address(), name: name.into() };
        assert_eq!(after_link(&receipt), [named]);
        assert_eq!(game.read(messages::status()).await?.latest_link, receipt.block.number);
    }
    for name in ["SeventeenLettersX", "0x9621", "a b", "Zoë", "a\u{202e}", &"a".repeat(5_000)] {
        refused(&world, alice, messages::set_name(name), Refusal::BadName).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_cards_uri_has_the_longest_base_or_none() -> Result<()> {
    let world = World::seeded().await?;
    let (World { alice, settings, .. }, beacon) = (&world, world.beacon.beacon());
    let with_base = async |base: &str| {
        let constructor = messages::new_with_base_uri(settings, &beacon, base);
        let address = world.chain().instantiate(alice, CODE, constructor, [1; 32]).await?.value;
        Ok(Game::new(world.chain().clone(), address))
    };
    let longest = "a".repeat(MAX_BASE_URI);
    for base in [format!("{longest}a"), "https://a b/".into()] {
        assert_eq!(with_base(&base).await.err(), Some(Error::from(Refusal::BadBaseUri)));
    }

    let plain = chimera_tests::deploy(world.chain(), alice, settings, &beacon).await?.0;
    for (game, uri) in
        [(with_base(&longest).await?, format!("{longest}10/metadata.json")), (plain, String::new())]
    {
        game.signed_by(alice).send(messages::mint(Set::Natomon, 10)).await?;
        game.signed_by(alice).settle_next(&world.beacon).await?;
        assert_eq!(game.read(messages::token_uri(10)).await?, uri);
    }
    Ok(())
}
