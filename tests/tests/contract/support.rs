//! What these tests share.

use anyhow::{Context, Result};
use chimera_client::{Error, Hash, Message, Receipt, Signer, messages};
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Deck, Dice, Seed, Set, Slot, Tactic,
    protocol::{Address, Amount, CardId, Lineup, psp34::PSP34Error},
};
use chimera_tests::{Hand, Indexer, World};
use futures::future::try_join_all;
use serde_json::{Value, json};

/// The smallest amount that an extrinsic can pay.
pub const PLANCK: Amount = 100_000_000;

pub fn dice() -> Dice {
    Dice::new(Seed::from_hash([3; 32]))
}

/// A deck of these fighters, with no items.
pub fn squad<C>(cards: impl IntoIterator<Item = C>) -> Deck<C> {
    Deck(cards.into_iter().map(|card| Slot { card, items: vec![], tactic: Tactic::Best }).collect())
}

/// Mints 20 cards for alice, and 20 for bob.
pub async fn hands(world: &World, set: Set) -> Result<[Hand; 2]> {
    let deal = |player| Hand::mint(world, player, set, 1);
    Ok([deal(&world.alice).await?, deal(&world.bob).await?])
}

/// A game in which alice and bob each have a deck of three Natomon monsters.
pub async fn dealt() -> Result<(World, [Lineup; 2])> {
    dealt_with_items(0).await
}

pub async fn dealt_with_items(items: usize) -> Result<(World, [Lineup; 2])> {
    let world = World::seeded().await?;
    let deck = |hand: &Hand| hand.deck(3, items, &mut dice());
    let have_decks = |hands: &[Hand; 2]| hands.iter().all(|hand| deck(hand).is_ok());
    let hands = Hand::chosen(&world, [&world.alice, &world.bob], 1, have_decks).await?;
    Ok((world, [deck(&hands[0])?, deck(&hands[1])?]))
}

/// Alice's credit and bob's.
pub async fn credits(world: &World) -> Result<[Amount; 2]> {
    Ok([credit(world, &world.alice).await?, credit(world, &world.bob).await?])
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

pub async fn denied(
    world: &World,
    signer: &Signer,
    message: Message<()>,
    expected: PSP34Error,
) -> Result<()> {
    refused(world, signer, message, Refusal::Psp34(expected)).await
}

/// A call in Solidity's ABI. Each argument is padded to a word.
pub fn solidity(label: &'static str, selector: u32, arguments: &[&[u8]]) -> Message<Vec<u8>> {
    let words = arguments.iter().flat_map(|bytes| [&vec![0; 32 - bytes.len()], *bytes].concat());
    let mut message = Message::raw(selector.to_be_bytes().into_iter().chain(words).collect(), 0);
    message.label = label;
    message
}

/// ERC-721's `transferFrom` and `safeTransferFrom`.
pub fn erc721_transfers(from: Address, to: Address, id: CardId) -> [Message<Vec<u8>>; 2] {
    [("transferFrom", 0x23b872dd), ("safeTransferFrom", 0x42842e0e)]
        .map(|(label, selector)| solidity(label, selector, &[&from.0, &to.0, &id.to_be_bytes()]))
}

/// A block's encoded events, which include the Ethereum logs that the client passes over.
pub async fn raw_events(world: &World, block: Hash) -> Result<Vec<u8>> {
    const SYSTEM_EVENTS: &str =
        "0x26aa394eea5630e07c48ae0c9558cef780d41e5e16056765bc8461851072c9d7";
    let text: String = world.chain().rpc("state_getStorage", json!([SYSTEM_EVENTS, block])).await?;
    Ok(hex::decode(&text[2..])?)
}

/// The cards for which a block's [`raw_events`] have ERC-4906's `MetadataUpdate`.
pub fn metadata_updates(events: &[u8]) -> Vec<CardId> {
    let topic =
        hex::decode("f8e1a15aba9398e019f0b49df1a4fde98ee17ae345cb5f6b5e2c27f5033e8ce7").unwrap();
    // A log's data ends in the id. The count of its topics follows, and then the topic.
    let logs = events.windows(4 + 1 + 32).filter(|window| window.ends_with(&topic));
    logs.map(|log| CardId::from_be_bytes([log[0], log[1], log[2], log[3]])).collect()
}

pub async fn get(indexer: &Indexer, path: &str) -> Result<Value> {
    let api = indexer.deployment.api.as_ref().context("an indexer serves the API")?;
    Ok(reqwest::get(format!("{api}/v1/{path}")).await?.error_for_status()?.json().await?)
}

/// The events of a transaction that was the first of its block, but for the block's link.
pub fn after_link<R>(receipt: &Receipt<R>) -> &[Event] {
    assert!(matches!(receipt.events[0], Event::Linked { .. }), "{:?}", receipt.events);
    &receipt.events[1..]
}
