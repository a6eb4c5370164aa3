//! Matches, with both keys in the test's hands.

mod cards;
mod clocks;
mod money;
mod opening;
mod proofs;
mod results;

use crate::support::{credit, dice};
use anyhow::Result;
use chimera_client::{Message, messages};
use chimera_rules::{
    Set,
    protocol::{Amount, Lineup},
};
use chimera_tests::{Hand, Script, World};

/// A game in which alice and bob each hold 20 Natomon, and a deck of three monsters for each.
async fn dealt() -> Result<(World, [Lineup; 2])> {
    let world = World::seeded().await?;
    let hands = hands(&world, 1).await?;
    Ok((world, [hands[0].deck(3, 0, &mut dice())?, hands[1].deck(3, 0, &mut dice())?]))
}

async fn hands(world: &World, packs: usize) -> Result<[Hand; 2]> {
    let deal = |player| Hand::mint(world, player, Set::Natomon, packs);
    Ok([deal(&world.alice).await?, deal(&world.bob).await?])
}

/// Alice's and bob's.
async fn credits(world: &World) -> Result<[Amount; 2]> {
    Ok([credit(world, &world.alice).await?, credit(world, &world.bob).await?])
}

fn advance(script: &Script, length: usize, hurry: bool) -> Message<()> {
    messages::advance_match(script.id, &script.proofs[length], hurry)
}

fn settle(script: &Script) -> Message<()> {
    messages::advance_match(script.id, script.proof(), false)
}
