//! Fusing, evolving, tier caps and the population cap.

use crate::support::*;
use anyhow::{Context, Result};
use chimera_client::messages::{self, evolve, fuse};
use chimera_play::Refusal;
use chimera_rules::{
    Card, Deck, DeckError, Set,
    elemental::{Elemental, Tier},
    protocol::{CardId, TOKEN, Terms},
};
use chimera_tests::{Hand, World, buy_out};

fn rolled(card: Card) -> Elemental {
    let Card::Elemental(origin) = card else { panic!("{card:?} is no Elemental") };
    origin.roll()
}

/// Removes the first card that is as wanted from the hand.
fn take(hand: &mut Hand, wanted: impl Fn(&Elemental) -> bool) -> Result<(CardId, Elemental)> {
    let index =
        hand.0.iter().position(|entrant| wanted(&rolled(entrant.card))).context("no such card")?;
    let entrant = hand.0.remove(index);
    Ok((entrant.id, rolled(entrant.card)))
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn crafting_burns_its_inputs_unless_it_is_refused() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, .. } = &world;
    let hand = &mut Hand::mint(&world, alice, Set::Elemental, 4).await?;
    let gabimon = world.mint(alice, Set::Gabimon, 1).await?[0].0;
    let (first, card) = take(hand, |card| card.tier == Tier::Common)?;
    let alike = |other: &Elemental| other.tier == Tier::Common && other.primary() == card.primary();
    let twins = [take(hand, alike)?.0, take(hand, alike)?.0, take(hand, alike)?.0];
    let (unlike, other) = take(hand, |other| other.tier == Tier::Common && !alike(other))?;
    let (higher, _) =
        take(hand, |other| other.tier > Tier::Common && other.primary() != card.primary())?;

    for partner in [first, twins[0], higher, gabimon] {
        refused(&world, alice, fuse([first, partner]), Refusal::CannotFuse).await?;
    }
    for third in [first, unlike, higher, gabimon] {
        refused(&world, alice, evolve([first, twins[0], third]), Refusal::CannotEvolve).await?;
    }
    refused(&world, bob, fuse([first, unlike]), Refusal::NotOwner(first)).await?;
    refused(&world, alice, fuse([first, 999]), Refusal::NoSuchCard(999)).await?;

    game.signed_by(alice).send(messages::offer(first, Some(TOKEN))).await?;
    let fused = rolled(world.request(alice, fuse([unlike, first])).await?.minted()[0].1);
    assert_eq!(fused.elements[..2], [other.primary(), card.primary()]);
    assert!(fused.tier <= Tier::Uncommon);
    let evolved = rolled(world.request(alice, evolve(twins)).await?.minted()[0].1);
    assert_eq!((evolved.tier, evolved.primary()), (Tier::Uncommon, card.primary()));

    for burned in [first, unlike].into_iter().chain(twins) {
        assert_eq!(game.read(messages::owner_of(burned)).await?, None);
    }
    assert_eq!(game.read(messages::balance_of(alice.address())).await?, 78);
    assert_eq!(game.read(messages::total_supply()).await?, 78);
    assert_eq!(game.read(messages::status()).await?.supply, [0, 77, 1]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_tier_cap_binds_both_sides() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, .. } = &world;
    let (ours, theirs) = (
        &mut Hand::mint(&world, alice, Set::Elemental, 1).await?,
        &mut Hand::mint(&world, bob, Set::Elemental, 1).await?,
    );
    let above =
        |hand: &mut Hand| anyhow::Ok(Deck::single(take(hand, |card| card.tier > Tier::Common)?.0));
    let deck = above(ours)?;
    let (terms, salt) = world.terms(alice, Set::Elemental, &deck, 0);
    let id = game
        .signed_by(alice)
        .send(messages::open_duel(&Terms { tier_cap: Some(Tier::Common), ..terms }, 60))
        .await?
        .value;

    refused(&world, bob, messages::accept_duel(id, &above(theirs)?, 0), DeckError::AboveTierCap)
        .await?;
    let common = Deck::single(take(theirs, |card| card.tier == Tier::Common)?.0);
    game.signed_by(bob).send(messages::accept_duel(id, &common, 0)).await?;
    refused(&world, alice, messages::reveal_duel(id, &deck, salt), DeckError::AboveTierCap).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn fusing_and_then_minting_stays_within_the_cap() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, .. } = &world;
    let hand = &mut Hand::mint(&world, alice, Set::Elemental, 2).await?;
    let (first, card) = take(hand, |card| card.tier == Tier::Common)?;
    let (second, _) =
        take(hand, |other| other.tier == Tier::Common && other.primary() != card.primary())?;
    buy_out(&world, Set::Elemental).await?;
    refused(&world, alice, messages::mint(Set::Elemental, 1), Refusal::SoldOut { left: 0 }).await?;

    game.signed_by(alice).send(fuse([first, second])).await?;
    refused(&world, alice, messages::mint(Set::Elemental, 2), Refusal::SoldOut { left: 1 }).await?;
    game.signed_by(alice).send(messages::mint(Set::Elemental, 1)).await?;
    assert_eq!(game.read(messages::status()).await?.supply[1], 10_000);
    refused(&world, alice, messages::mint(Set::Elemental, 1), Refusal::SoldOut { left: 0 }).await
}
