//! A new game that copies an earlier one's cards.

use crate::{callers::prankster, crafting::fusable, support::*, tournaments::settle_draw};
use anyhow::Result;
use chimera_client::{
    CODE, Game,
    beacon::DevBeacon,
    messages::{self, copy_cards, mint, transfer},
};
use chimera_play::{Refusal, calls::Call};
use chimera_rules::{
    Set, Sha2,
    pool::MemoryPool,
    protocol::{
        Account, Address, CardRecord, Predecessor, TOKEN, VERSION, card_seed,
        psp34::{NOT_OPEN_YET, PSP34Error},
    },
};
use chimera_tests::{BASE_URI, Hand, World, WorldOptions, ids};
use std::mem::replace;

async fn deploy_successor(world: &World, predecessor: Address) -> chimera_client::Result<Game> {
    let constructor =
        messages::new_successor(&world.settings, &world.beacon.beacon(), BASE_URI, predecessor);
    let receipt = world.chain().instantiate(&world.owner, CODE, constructor, [2; 32]).await?;
    Ok(Game::new(world.chain().clone(), receipt.value))
}

/// Makes the world's game a new successor, and gives the predecessor.
async fn succeed(world: &mut World) -> Result<Game> {
    let successor = deploy_successor(world, world.game.address()).await?;
    Ok(replace(&mut world.game, successor))
}

async fn cards_move_from(protocol: u32) -> Result<()> {
    let mut world = World::with(WorldOptions { protocol, ..WorldOptions::seeded() }).await?;
    let World { game, alice, bob, charlie, .. } = &world;
    let [hand] =
        Hand::chosen(&world, [alice], 1, |[hand]| hand.deck(3, 1, &mut dice()).is_ok()).await?;
    let deck = ids(&hand.deck(3, 1, &mut dice())?);
    world.request(alice, messages::challenge(&deck)).await?;
    let elementals = &mut Hand::mint(&world, bob, Set::Elemental, 1).await?;
    world.request(bob, messages::fuse(fusable(elementals)?)).await?;
    world.mint(bob, Set::Gabimon, 4).await?;
    game.signed_by(alice).send(messages::offer(2, Some(TOKEN))).await?;
    game.signed_by(alice).send(messages::approve(bob.address(), Some(3), true)).await?;
    game.signed_by(alice).send(messages::approve(charlie.address(), None, true)).await?;
    let mut expected = world.cards().await?;
    assert!(expected.iter().any(|(_, record)| record.condition.wear > 0));

    let old = succeed(&mut world).await?;
    let world @ World { game, alice, bob, charlie, .. } = &world;
    let named = Predecessor { contract: old.address(), beacon: world.beacon.beacon(), cards: 45 };
    assert_eq!(game.read(messages::predecessor()).await?, Some(named));
    assert_eq!(game.dry_run(charlie.account(), copy_cards(20)).await?.result?, 25);
    game.signed_by(charlie).send(copy_cards(20)).await?;
    for message in [
        mint(Set::Natomon, 1).into_raw(),
        messages::challenge(&deck).into_raw(),
        messages::open_contest(&world.terms(Set::Natomon, 0), &deck, 60).into_raw(),
        messages::offer(1, Some(TOKEN)).into_raw(),
        messages::sponsor(TOKEN).into_raw(),
    ] {
        refused(world, alice, message, Refusal::NotOpenYet).await?;
    }
    denied(world, alice, transfer(bob.address(), 1), PSP34Error::Custom(NOT_OPEN_YET.into()))
        .await?;

    // The old game goes on. Only what happens to a card before its batch carries over.
    old.signed_by(alice).send(transfer(charlie.address(), 1)).await?;
    old.signed_by(bob).send(transfer(charlie.address(), 45)).await?;
    let burned = fusable(elementals)?;
    old.signed_by(bob).send(messages::fuse(burned)).await?;
    old.signed_by(bob).settle_next(&world.beacon).await?;
    assert_eq!(old.read(messages::status()).await?.cards, 46);
    game.signed_by(alice).send(copy_cards(u32::MAX)).await?;
    refused(world, alice, copy_cards(1), Refusal::NothingToCopy).await?;

    expected.retain(|(id, _)| !burned.contains(id));
    for (id, record) in &mut expected {
        let owner = if *id == 45 { charlie.address() } else { record.owner };
        *record = CardRecord { owner, approved: None, price: None, ..*record };
    }
    assert_eq!(world.cards().await?, expected);
    let status = game.read(messages::status()).await?;
    assert_eq!((status.cards, status.burned, status.supply, status.pot), (45, 4, [20, 17, 4], 0));
    for (holder, cards) in [(alice, 20), (bob, 20), (charlie, 1), (&world.owner, 0)] {
        let account = game.read(messages::account(holder.address())).await?;
        assert_eq!(account, Account { cards, ..Account::default() });
    }
    assert!(!game.read(messages::allowance(alice.address(), charlie.address(), None)).await?);

    // New cards take the next ids, from pools that the copies have left.
    for (set, first) in [(Set::Natomon, 46), (Set::Gabimon, 66)] {
        let mut pool = MemoryPool::new(set);
        let mut copies = expected.iter().filter(|(_, record)| record.card.set() == set);
        assert!(copies.all(|(_, record)| pool.draw_exactly(&record.card)));
        let settlement = world.request(alice, mint(set, 20)).await?;
        let cards = (0..20).map(|index| pool.draw(card_seed::<Sha2>(settlement.seed, index)));
        assert_eq!(settlement.minted(), Vec::from_iter((first..).zip(cards)));
    }
    world.request_draw().await?;
    settle_draw(world, 24).await.map(drop)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn cards_move_from_protocol_1() -> Result<()> {
    cards_move_from(1).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn cards_move_from_protocol_2() -> Result<()> {
    cards_move_from(2).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn cards_move_from_todays_protocol() -> Result<()> {
    cards_move_from(VERSION).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_batch_has_at_most_128_cards_and_copied_gabimon_win_prizes() -> Result<()> {
    let mut world = World::seeded().await?;
    Hand::mint(&world, &world.alice, Set::Gabimon, 7).await?;
    let cards = world.cards().await?;
    succeed(&mut world).await?;
    let world @ World { game, bob, .. } = &world;
    refused(world, bob, copy_cards(0), Refusal::NothingToCopy).await?;
    for copied in [128, 140] {
        game.signed_by(bob).send(copy_cards(u32::MAX)).await?;
        assert_eq!(world.cards().await?, cards[..copied]);
    }
    world.request_draw().await?;
    let won = settle_draw(world, 140).await?.iter().map(|(_, amount)| amount).sum();
    assert_eq!(credits(world).await?, [won, 0]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_recorded_beacon_stays_when_an_older_games_owner_replaces_theirs() -> Result<()> {
    const LONG_ENOUGH: u32 = 365 * 86_400;
    let mut world = World::with(WorldOptions { protocol: 2, ..WorldOptions::seeded() }).await?;
    let (trusted, owners) = (world.beacon.beacon(), DevBeacon::named("owner").beacon());
    world.beacon = DevBeacon::named("heir");
    let old = succeed(&mut world).await?;
    old.signed_by(&world.alice).send(mint(Set::Natomon, 1)).await?;
    for call in [Call::new("propose_beacon", &owners), Call::new("adopt_beacon", ())] {
        world.node.advance_clock(LONG_ENOUGH).await?;
        old.signed_by(&world.owner).send(call.into()).await?;
    }
    assert_eq!(old.read(messages::beacon()).await?, owners);
    let named = Predecessor { contract: old.address(), beacon: trusted, cards: 0 };
    assert_eq!(world.game.read(messages::predecessor()).await?, Some(named));

    // With no card to copy, a successor is open at once, on a beacon of its own.
    assert_eq!(world.mint(&world.alice, Set::Natomon, 1).await?.len(), 1);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_predecessor_must_be_a_game() -> Result<()> {
    let world = &World::seeded().await?;
    for address in [Address([7; 20]), world.alice.address(), prankster(world).await?.address()] {
        let error = deploy_successor(world, address).await.unwrap_err();
        assert_eq!(error.refusal(), Some(&Refusal::BadPredecessor), "{address}: {error}");
    }
    assert_eq!(world.game.read(messages::predecessor()).await?, None);
    refused(world, &world.alice, copy_cards(1), Refusal::NothingToCopy).await
}
