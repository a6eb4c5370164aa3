//! Fusing, evolving and the population cap.

use crate::support::*;
use anyhow::{Context, Result};
use chimera_client::messages::{self, evolve, fuse};
use chimera_play::Refusal;
use chimera_rules::{
    Card, Set,
    elemental::{Elemental, Recipe, Tier},
    protocol::{CardId, TOKEN},
};
use chimera_tests::{Hand, World, buy_out};

pub fn rolled(card: Card) -> Elemental {
    let Card::Elemental(origin) = card else { panic!("{card:?} is no Elemental") };
    origin.roll()
}

/// Removes two cards that fuse from the hand.
pub fn fusable(hand: &mut Hand) -> Result<[CardId; 2]> {
    take_alike(hand, |first, other| Recipe::fusion(first, other).is_some())
}

/// Removes three cards that evolve from the hand. Any 33 cards below Legendary have three.
pub fn evolvable(hand: &mut Hand) -> Result<[CardId; 3]> {
    take_alike(hand, |first, other| Recipe::evolution([first, other, other]).is_some())
}

fn take_alike<const N: usize>(
    hand: &mut Hand,
    go_together: fn(&Elemental, &Elemental) -> bool,
) -> Result<[CardId; N]> {
    let group = hand.0.iter().find_map(|first| {
        let partners = hand.0.iter().filter(|other| {
            other.id != first.id && go_together(&rolled(first.card), &rolled(other.card))
        });
        let ids = [first].into_iter().chain(partners).map(|entrant| entrant.id);
        <[CardId; N]>::try_from(Vec::from_iter(ids.take(N))).ok()
    });
    let group = group.context("the hand has no such cards")?;
    hand.0.retain(|entrant| !group.contains(&entrant.id));
    Ok(group)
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
    let is_like = |card: &Elemental, other: &Elemental| {
        [card.tier, other.tier] == [Tier::Common; 2] && other.primary() == card.primary()
    };
    let all = Vec::from_iter(hand.0.iter().map(|entrant| rolled(entrant.card)));
    let (first, card) =
        take(hand, |card| all.iter().filter(|other| is_like(card, other)).count() >= 4)?;
    let alike = |other: &Elemental| is_like(&card, other);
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
async fn a_fusions_cards_count_against_the_cap_until_it_is_settled() -> Result<()> {
    let world @ World { game, alice, .. } = &World::seeded().await?;
    let pair = fusable(&mut Hand::mint(world, alice, Set::Elemental, 1).await?)?;
    game.signed_by(alice).send(fuse(pair)).await?;
    buy_out(world, Set::Elemental).await?;
    let mint = |count| messages::mint(Set::Elemental, count);
    refused(world, alice, mint(1), Refusal::SoldOut { left: 0 }).await?;

    let round = head_round(world).await?;
    game.signed_by(alice).send(messages::settle(round, world.beacon.sign(round), 1)).await?;
    refused(world, alice, mint(2), Refusal::SoldOut { left: 1 }).await?;
    game.signed_by(alice).send(mint(1)).await?;
    assert_eq!(game.read(messages::status()).await?.supply[1], 10_000);
    Ok(())
}
