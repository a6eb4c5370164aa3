//! What only matches have, with both keys in the test's hands.

mod clocks;
mod money;
mod proofs;
mod results;

use crate::support::*;
use anyhow::Result;
use chimera_client::{Message, messages};
use chimera_rules::protocol::{Amount, Kind, TOKEN};
use chimera_tests::{Hand, Script, World};

/// Above any bond, so that a match posts the deployment's whole bond.
const STAKE: Amount = 5 * TOKEN;

/// What a match of [`STAKE`] holds: both stakes, both bonds and the fee.
fn everything(world: &World) -> Amount {
    2 * (STAKE + world.settings.bond) + world.settings.fees.base
}

/// Deals a game's first cards: 60 Natomon each for alice and bob, with items among them.
async fn full_hands(world: &World) -> Result<[Hand; 2]> {
    let has_items = |hand: &Hand| hand.deck(2, 2, &mut dice()).is_ok();
    Hand::chosen(world, [&world.alice, &world.bob], 3, |hands| hands.iter().all(has_items)).await
}

fn advance(script: &Script, length: usize, hurry: bool) -> Message<()> {
    messages::advance_match(script.id, &script.proofs[length], hurry)
}

fn settle(script: &Script) -> Message<()> {
    messages::advance_match(script.id, script.proof(), false)
}

fn close(script: &Script) -> Message<()> {
    messages::close(Kind::Match.id(script.id))
}

/// Lets a running clock run out, and has charlie make both closes.
async fn time_out(world: &World, script: &Script) -> Result<()> {
    world.pass_window().await?;
    world.game.signed_by(&world.charlie).send(close(script)).await?;
    world.pass_last_call().await?;
    Ok(world.game.signed_by(&world.charlie).send(close(script)).await.map(drop)?)
}
