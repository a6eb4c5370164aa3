//! What these tests share.

use anyhow::{Context, Result};
use chimera_client::{Error, Message, Receipt, Signer, messages};
use chimera_play::{Event, Refusal};
use chimera_rules::{Dice, Seed, protocol::Amount};
use chimera_tests::World;
use futures::future::try_join_all;
use serde_json::json;

/// The smallest amount that an extrinsic can pay.
pub const PLANCK: Amount = 100_000_000;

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

/// The root hash of each contract's storage, which any write would change.
pub async fn storage_roots(world: &World) -> Result<Vec<String>> {
    let prefix = format!("0x{}", hex::encode(":child_storage:default:"));
    let keys: Vec<String> = world.chain().rpc("state_getKeysPaged", json!([prefix, 10])).await?;
    assert!(!keys.is_empty(), "no contract has storage");
    let root = |key| world.chain().rpc("state_getStorage", json!([key]));
    Ok(try_join_all(keys.iter().map(root)).await?)
}

pub async fn snapshot(world: &World) -> Result<(Vec<String>, Amount)> {
    tokio::try_join!(storage_roots(world), balance(world))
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
        world.game.signed_by(signer).send_unchecked(message).await.is_err(),
        "{label} succeeded in a block"
    );
    assert_eq!(snapshot(world).await?, before, "{label} changed something");
    Ok(error)
}

pub async fn refused<R: Clone>(
    world: &World,
    signer: &Signer,
    message: Message<R>,
    expected: impl Into<Refusal>,
) -> Result<()> {
    // Boxed, or a test with many refusals overflows its stack when unoptimised.
    let error = Box::pin(refusal(world, signer, message)).await?;
    assert_eq!(error, Error::Refused(expected.into()), "{error}");
    Ok(())
}

/// The events of a transaction that was the first of its block, but for the block's link.
pub fn after_link<R>(receipt: &Receipt<R>) -> &[Event] {
    assert!(matches!(receipt.events[0], Event::Linked { .. }), "{:?}", receipt.events);
    &receipt.events[1..]
}
