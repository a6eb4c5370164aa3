//! Callers that are contracts: they revert after the fact, refuse payment and re-enter.

use crate::support::*;
use anyhow::Result;
use chimera_client::{Game, Message, messages};
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Set, Sha2,
    pool::MemoryPool,
    protocol::{Address, Amount, Purchase, TOKEN, card_seed, request_seed},
};
use chimera_tests::World;

/// The modes of contracts/prankster.
enum Prank {
    Call,
    CallAndRevert,
    CallWhenPaid,
    RefusePayment,
    Report,
}

pub async fn prankster(world: &World) -> Result<Game> {
    let code = include_bytes!("../../../contracts/prankster/prankster.polkavm");
    let address =
        world.chain().instantiate(&world.bob, code, Message::raw(vec![], 0), [0; 32]).await?.value;
    Ok(Game::new(world.chain().clone(), address))
}

fn order<R>(world: &World, prank: Prank, message: Message<R>, value: Amount) -> Message<Vec<u8>> {
    Message::raw([&world.game.address().0[..], &[prank as u8], &message.data].concat(), value)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_minter_that_reverts_until_it_likes_its_card_gets_the_same_card() -> Result<()> {
    let world = World::seeded().await?;
    let (prankster, bob) = (prankster(&world).await?, &world.bob);
    let cost = world.settings.cost(Purchase::Mint { set: Set::Natomon, count: 1 })?;
    prankster
        .signed_by(bob)
        .send(order(&world, Prank::Call, messages::mint(Set::Natomon, 1), cost))
        .await?;
    let round = head_round(&world).await?;
    let signature = world.beacon.sign(round);

    let before = snapshot(&world).await?;
    for _ in 0..3 {
        let peek = order(&world, Prank::CallAndRevert, messages::settle(round, signature, 1), 0);
        assert!(prankster.signed_by(bob).send_unchecked(peek).await.is_err());
        assert_eq!(snapshot(&world).await?, before);
        world.node.advance_clock(1000).await?;
    }
    // A receiver that refuses everything can't hold up the queue either.
    prankster
        .signed_by(bob)
        .send(order(&world, Prank::RefusePayment, messages::version(), 0))
        .await?;
    prankster
        .signed_by(bob)
        .send(order(&world, Prank::Call, messages::settle(round, signature, 1), 0))
        .await?;

    let seed = card_seed::<Sha2>(request_seed::<Sha2>(&signature, world.game.address(), 1), 0);
    let record = world.game.card(1).await?;
    assert_eq!(
        (record.owner, record.card),
        (prankster.address(), MemoryPool::new(Set::Natomon).draw(seed))
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_receiver_can_neither_withdraw_twice_nor_lose_its_credit() -> Result<()> {
    let world = World::seeded().await?;
    let (prankster, World { game, alice, bob, .. }) = (prankster(&world).await?, &world);
    game.signed_by(alice).send(messages::mint(Set::Natomon, 20)).await?;
    let round = head_round(&world).await?;
    prankster
        .signed_by(bob)
        .send(order(&world, Prank::Call, messages::settle(round, world.beacon.sign(round), 1), 0))
        .await?;
    let owed = game.read(messages::account(prankster.address())).await?.credit;
    let (held, withdraw) =
        (balance(&world).await?, order(&world, Prank::Call, messages::withdraw(), 0));

    for prank in [Prank::RefusePayment, Prank::CallWhenPaid] {
        prankster.signed_by(bob).send(order(&world, prank, messages::withdraw(), 0)).await?;
        let error = prankster.dry_run(bob.account(), withdraw.clone()).await?.result.unwrap_err();
        assert_eq!(error.refusal(), Some(&Refusal::PaymentRefused), "{error}");
        assert!(prankster.signed_by(bob).send_unchecked(withdraw.clone()).await.is_err());
        assert_eq!(game.read(messages::account(prankster.address())).await?.credit, owed);
        assert_eq!(balance(&world).await?, held);
    }

    // The same receiver is paid once it calls anyone but the game.
    let elsewhere = [&alice.address().0[..], &[Prank::CallWhenPaid as u8]].concat();
    prankster.signed_by(bob).send(Message::raw(elsewhere, 0)).await?;
    prankster.signed_by(bob).send(withdraw).await?;
    assert_eq!(prankster.read(order(&world, Prank::Report, messages::version(), 0)).await?, [1]);
    assert_eq!(world.chain().balance_of(prankster.address()).await?, owed);
    assert_eq!(balance(&world).await?, held - owed);
    assert_eq!(game.read(messages::account(prankster.address())).await?.credit, 0);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_caller_that_cannot_be_paid_withdraws_to_another_address() -> Result<()> {
    let world = World::seeded().await?;
    let (prankster, World { game, alice, bob, charlie, .. }) = (prankster(&world).await?, &world);
    game.signed_by(alice).send(messages::mint(Set::Natomon, 20)).await?;
    let round = head_round(&world).await?;
    let settle = messages::settle(round, world.beacon.sign(round), 1);
    prankster.signed_by(bob).send(order(&world, Prank::Call, settle, 0)).await?;
    prankster
        .signed_by(bob)
        .send(order(&world, Prank::RefusePayment, messages::version(), 0))
        .await?;

    let owed = game.read(messages::account(prankster.address())).await?.credit;
    let before = world.chain().balance_of(charlie.address()).await?;
    let withdrawal = order(&world, Prank::Call, messages::withdraw_to(charlie.address()), 0);
    let receipt = prankster.signed_by(bob).send(withdrawal).await?;
    let paid = Event::PaidTo { account: prankster.address(), to: charlie.address(), amount: owed };
    let log = world.chain().block_log(game.address(), receipt.block.number).await?;
    let events: Vec<_> = log.events.into_iter().skip(1).map(|(_, event)| event).collect();
    assert_eq!(events, [Event::Withdrawn { account: prankster.address(), amount: owed }, paid]);
    assert!(owed > TOKEN && world.chain().balance_of(charlie.address()).await? == before + owed);
    assert_eq!(game.read(messages::account(prankster.address())).await?.credit, 0);
    refused(&world, charlie, messages::withdraw_to(bob.address()), Refusal::NoCredit).await?;

    // The game's owner has the mint's price.
    let (owner, price) = (&world.owner, 20 * world.settings.prices[0]);
    let identity_precompile = "0x0000000000000000000000000000000000000004".parse()?;
    let asset_precompile = "0x000007c000000000000000000000000001200000".parse()?;
    for lost in [Address::default(), game.address(), identity_precompile, asset_precompile] {
        refused(&world, owner, messages::withdraw_to(lost), Refusal::BadRecipient).await?;
    }
    for prank in [Prank::RefusePayment, Prank::CallWhenPaid] {
        prankster.signed_by(bob).send(order(&world, prank, messages::withdraw(), 0)).await?;
        let withdrawal = messages::withdraw_to(prankster.address());
        refused(&world, owner, withdrawal, Refusal::PaymentRefused).await?;
    }
    let new_wallet = Address([0xAB; 20]);
    assert_eq!(game.signed_by(owner).send(messages::withdraw_to(new_wallet)).await?.value, price);
    assert_eq!(world.chain().balance_of(new_wallet).await?, price);
    Ok(())
}
