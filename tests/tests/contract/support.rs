//! What these tests share.

use anyhow::{Context, Result};
use chimera_client::{AnyEvent, ContractEvent, Error, Message, Receipt, Signer, messages};
use chimera_rules::{
    Dice, Seed,
    protocol::{self, Amount, CardId, CardRecord, ErrorV2, Event, EventV2, Status},
};
use chimera_tests::{NodeOptions, World, WorldOptions};

/// The smallest amount that an extrinsic can pay.
pub const PLANCK: Amount = 100_000_000;

/// With the clock frozen, rounds and so cards are the same on every run.
pub fn frozen() -> WorldOptions {
    WorldOptions {
        node: NodeOptions { frozen_at: Some(1_800_000_000), ..Default::default() },
        ..Default::default()
    }
}

pub async fn world() -> Result<World> {
    World::with(frozen()).await
}

pub fn dice() -> Dice {
    Dice::new(Seed::from_hash([3; 32]))
}

pub async fn credit(world: &World, player: &Signer) -> Result<Amount> {
    Ok(world.game.read(messages::account(player.address())).await?.credit)
}

pub async fn balance(world: &World) -> Result<Amount> {
    Ok(world.chain().balance_of(world.game.address()).await?)
}

pub async fn head_round(world: &World) -> Result<u64> {
    let head = world.game.read(messages::status()).await?.settled + 1;
    Ok(world.game.read(messages::request(head)).await?.context("the queue is empty")?.round)
}

pub fn game_events(events: &[ContractEvent]) -> impl Iterator<Item = &Event> {
    events
        .iter()
        .filter_map(|event| if let ContractEvent::Game(event) = event { Some(event) } else { None })
}

pub async fn snapshot(world: &World) -> Result<(Status, Amount, Vec<(CardId, CardRecord)>)> {
    let mut cards = Vec::new();
    let status = world.game.read(messages::status()).await?;
    if status.cards < 1000 {
        cards = world.game.all_cards().await?;
    }
    Ok((status, balance(world).await?, cards))
}

/// Puts a message in a block, checks that it fails and changes nothing, and gives its error.
pub async fn refusal<R: Clone>(
    world: &World,
    signer: &Signer,
    message: Message<R>,
) -> Result<Error> {
    let (label, before) = (message.label, snapshot(world).await?);
    let error = world.game.dry_run(signer.account(), message.clone()).await?.result.err();
    let error = error.with_context(|| format!("{label} was not refused"))?;
    assert!(
        world.game.send_unchecked(signer, message).await.is_err(),
        "{label} succeeded in a block"
    );
    assert_eq!(snapshot(world).await?, before, "{label} changed something");
    Ok(error)
}

pub async fn refused<R: Clone>(
    world: &World,
    signer: &Signer,
    message: Message<R>,
    expected: impl Into<protocol::Error>,
) -> Result<()> {
    refused_v2(world, signer, message, ErrorV2::V1(expected.into())).await
}

pub async fn refused_v2<R: Clone>(
    world: &World,
    signer: &Signer,
    message: Message<R>,
    expected: ErrorV2,
) -> Result<()> {
    // Boxed, or a test with many refusals overflows its stack when unoptimised.
    let error = Box::pin(refusal(world, signer, message)).await?;
    assert_eq!(error, Error::from(expected), "{error}");
    Ok(())
}

/// What a transaction's block has that protocol 1 has no event for.
pub async fn v2_events<R>(world: &World, receipt: &Receipt<R>) -> Result<Vec<EventV2>> {
    let block = world.chain().block_log(world.game.address(), receipt.block.number).await?;
    assert!(block.link().is_some(), "{block:?}");
    let added = |(_, event)| if let AnyEvent::GameV2(event) = event { Some(event) } else { None };
    Ok(block.events.into_iter().filter_map(added).collect())
}
