//! A queue whose beacon has stopped: it stalls after an hour, and can be refunded after 30 days.

use crate::{
    crafting::{evolvable, fusable},
    support::*,
};
use anyhow::Result;
use chimera_client::{
    Message, Signer,
    messages::{self, mint, refund},
};
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Set,
    protocol::{
        Amount, ContestId, ContestStatus, Kind, Lineup, MAX_LIFETIME, Purchase, Status, TOKEN, Time,
    },
};
use chimera_tests::{Hand, World, WorldOptions, ids};

const HOUR: Time = 3600;
const THIRTY_DAYS: Time = 30 * 24 * HOUR;
const DUEL: ContestId = Kind::Duel.id(1);

/// Moves the clock to this many seconds after the head's round was due.
async fn be_overdue_by(world: &World, seconds: Time) -> Result<()> {
    let time = world.beacon.beacon().time_of(head_round(world).await?) + seconds;
    world.node.advance_clock((time - world.node.clock()()).try_into()?).await
}

async fn settle_head(world: &World) -> Result<Message<u32>> {
    let round = head_round(world).await?;
    Ok(messages::settle(round, world.beacon.sign(round), 1))
}

/// Prepares one request of each kind, with its sender: a mint, a fusion, an evolution, a challenge,
/// the acceptance of [`DUEL`], and a draw.
async fn every_request<'a>(
    world: &'a World,
    decks: &[Lineup; 2],
) -> Result<[(&'a Signer, Message<Vec<u8>>); 6]> {
    let World { game, alice, bob, charlie, .. } = world;
    let hand = &mut Hand::mint(world, alice, Set::Elemental, 2).await?;
    world.mint(bob, Set::Gabimon, 2).await?;
    game.signed_by(bob).send(messages::sponsor(10 * TOKEN)).await?;
    world.node.advance_clock(world.settings.tournament_period).await?;
    let opening =
        messages::open_contest(&world.terms(Set::Natomon, TOKEN), &ids(&decks[0]), MAX_LIFETIME);
    game.signed_by(alice).send(opening).await?;
    let acceptance = messages::accept_contest(&world.contest(DUEL).await?, &ids(&decks[1]), None);
    let (triple, pair) = (evolvable(hand)?, fusable(hand)?);
    Ok([
        (charlie, mint(Set::Gabimon, 3).into_raw()),
        (alice, messages::fuse(pair).into_raw()),
        (alice, messages::evolve(triple).into_raw()),
        (bob, messages::challenge(&ids(&decks[1])).into_raw()),
        (bob, acceptance.into_raw()),
        (charlie, messages::request_draw().into_raw()),
    ])
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_queue_that_is_over_an_hour_overdue_takes_no_request_until_it_is_settled() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let (requests, World { game, alice, .. }) = (every_request(world, decks).await?, world);
    game.signed_by(alice).send(mint(Set::Natomon, 1)).await?;
    be_overdue_by(world, HOUR).await?;
    game.signed_by(alice).send(mint(Set::Natomon, 1)).await?;

    be_overdue_by(world, HOUR + 1).await?;
    for (signer, message) in requests.clone() {
        refused(world, signer, message, Refusal::QueueStalled).await?;
    }
    // A match needs no dice from the beacon.
    world.start_match(decks, TOKEN).await?;

    game.signed_by(alice).send(settle_head(world).await?).await?;
    for (signer, message) in requests {
        game.signed_by(signer).send(message).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn each_refund_gives_back_what_its_request_took() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, charlie, owner, settler, settings, .. } = world;
    let requests = every_request(world, decks).await?;
    let everyones_credit = async || {
        let mut all = [0; 5];
        for (place, signer) in all.iter_mut().zip([alice, bob, charlie, owner, settler]) {
            *place = credit(world, signer).await?;
        }
        anyhow::Ok(all)
    };
    let (cards, before) = (world.cards().await?, game.read(messages::status()).await?);
    let mut owed = everyones_credit().await?;
    for (signer, message) in requests {
        game.signed_by(signer).send(message).await?;
    }
    assert_eq!(world.cards().await?.len(), cards.len() - 5);

    be_overdue_by(world, THIRTY_DAYS).await?;
    assert_eq!(game.signed_by(settler).send(refund(u32::MAX)).await?.value, 6);
    let (base, craft) = (settings.fees.base, settings.fee(Purchase::Craft));
    owed[0] += 2 * craft + TOKEN + base;
    owed[1] += base + TOKEN;
    owed[2] += settings.cost(Purchase::Mint { set: Set::Gabimon, count: 3 })?;
    assert_eq!(everyones_credit().await?, owed);
    assert_eq!(balance(world).await?, owed.iter().sum::<Amount>() + before.pot);

    assert_eq!(world.cards().await?, cards);
    let counts =
        |status: Status| (status.cards, status.burned, status.supply, status.drawn, status.pot);
    assert_eq!(counts(game.read(messages::status()).await?), counts(before));
    assert_eq!(game.read(messages::balance_of(alice.address())).await?, 60);
    assert_eq!(world.contest(DUEL).await?.status(), ContestStatus::Voided);
    refused(world, alice, messages::close(DUEL), Refusal::AlreadyClosed).await?;

    // The game goes on if its beacon comes back.
    world.mint(charlie, Set::Gabimon, 3).await?;
    world.request_draw().await?;
    crate::tournaments::settle_draw(world, 5).await.map(drop)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_voided_queue_is_refunded_in_order_and_in_batches_and_nobody_picks_among_results()
-> Result<()> {
    let world @ World { game, node, alice, bob, settings, .. } = &World::seeded().await?;
    refused(world, bob, refund(1), Refusal::NothingToRefund).await?;
    for wait in [0, 0, 0, 1000, 0, 1000, 0] {
        node.advance_clock(wait).await?;
        game.signed_by(alice).send(mint(Set::Natomon, 20)).await?;
    }
    be_overdue_by(world, THIRTY_DAYS - 1).await?;
    refused(world, bob, refund(1), Refusal::NothingToRefund).await?;

    // Until someone voids it, a queue can still be settled. That makes the next two results known.
    node.advance_clock(1).await?;
    game.signed_by(bob).send(settle_head(world).await?).await?;
    refused(world, bob, refund(0), Refusal::NothingToRefund).await?;
    assert_eq!(game.read(messages::voided()).await?, 0);

    let cost = settings.cost(Purchase::Mint { set: Set::Natomon, count: 20 })?;
    // The last four are not yet 30 days overdue themselves. Two such mints fill a call.
    for (limit, refunded) in [(1, 2..3), (u32::MAX, 3..5), (2, 5..7), (5, 7..8)] {
        let mut expected =
            Vec::from_iter((refunded.start == 2).then_some(Event::QueueVoided { through: 7 }));
        for request in refunded.clone() {
            expected.extend([
                Event::Refunded { request },
                Event::Credited { account: alice.address(), amount: cost },
            ]);
        }
        assert_eq!(after_link(&game.signed_by(bob).send(refund(limit)).await?), expected);
        if refunded.end <= 7 {
            refused(world, alice, settle_head(world).await?, Refusal::QueueVoided).await?;
            refused(world, alice, mint(Set::Natomon, 1), Refusal::QueueStalled).await?;
        }
    }
    assert_eq!((game.read(messages::voided()).await?, credit(world, alice).await?), (7, 6 * cost));

    // Voiding reaches no later request.
    game.signed_by(alice).send(mint(Set::Natomon, 1)).await?;
    refused(world, bob, refund(1), Refusal::NothingToRefund).await?;
    world.settle_all().await?;
    assert_eq!(game.read(messages::status()).await?.supply, [21, 0, 0]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn nothing_queues_behind_a_voided_request_that_is_not_yet_due() -> Result<()> {
    let options =
        WorldOptions { settings: |it| it.delay = 31 * 24 * 3600, ..WorldOptions::seeded() };
    let world @ World { game, alice, .. } = &World::with(options).await?;
    let player = game.signed_by(alice);
    player.send(mint(Set::Natomon, 1)).await?;
    be_overdue_by(world, 0).await?;
    player.send(mint(Set::Natomon, 1)).await?;
    be_overdue_by(world, THIRTY_DAYS).await?;

    assert_eq!(player.send(refund(1)).await?.value, 1);
    refused(world, alice, mint(Set::Natomon, 1), Refusal::QueueStalled).await?;
    assert_eq!(player.send(refund(1)).await?.value, 1);
    assert_eq!(player.send(mint(Set::Natomon, 1)).await?.value, 3);
    Ok(())
}
