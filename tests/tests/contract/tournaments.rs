//! Draws, and prizes that go to whoever holds a card at its draw.

use crate::{
    market::{AS_OFFERED, at_one_token},
    support::*,
};
use anyhow::{Context, Result};
use chimera_client::{
    Error, Signer,
    messages::{self, approve, buy, offer, offer_many, request_draw, sponsor, transfer},
};
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Card, Set,
    protocol::{
        Amount, CardId, Purchase, TOKEN, Work,
        psp34::{DRAW_PENDING, PSP34Error},
        share,
    },
    tournament,
};
use chimera_tests::{World, WorldOptions};

/// Settles the pending draw, checks it against a native one, and gives its prizes by card. No
/// request that adds to the pot may be waiting.
pub async fn settle_draw(world: &World, entrants: usize) -> Result<Vec<(CardId, Amount)>> {
    let game = &world.game;
    let before = game.read(messages::status()).await?;
    let work = game.read(messages::request(before.last_draw)).await?.context("no draw waits")?.work;
    let Work::Draw { pot, .. } = work else { panic!("{work:?}") };
    world.settle_all().await?;
    let settlement = game.settlement(before.last_draw).await?.context("it is settled")?;

    let mut field = Vec::new();
    for (id, record) in world.cards().await? {
        if let Card::Gabimon(card) = record.card {
            field.push((card, id, record.owner));
        }
    }
    let mut cards: Vec<_> = field[..entrants].iter().map(|&(card, ..)| card).collect();
    let (mut prizes, mut events) = (Vec::new(), Vec::new());
    for prize in tournament::play(&mut cards, settlement.seed, pot, |_| {}).prizes {
        let winner = field.iter().find(|(card, ..)| card.number() == prize.number);
        let (&(_, id, owner), amount) = (winner.context("an entrant")?, prize.amount);
        events.extend([
            Event::PrizePaid { id, owner, amount },
            Event::Credited { account: owner, amount },
        ]);
        prizes.push((id, amount));
    }
    assert!(settlement.events.windows(events.len()).any(|run| run == events), "{settlement:?}");
    let paid: Amount = prizes.iter().map(|(_, amount)| amount).sum();
    assert_eq!(game.read(messages::status()).await?.pot, before.pot + pot - paid);
    Ok(prizes)
}

async fn with_a_public_delay() -> Result<World> {
    World::with(WorldOptions { settings: |settings| settings.delay = 60, ..WorldOptions::seeded() })
        .await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_draw_needs_two_entrants_and_five_fees_and_later_mints_wait_for_the_next() -> Result<()> {
    let options =
        WorldOptions { settings: |settings| settings.pot_share = 0, ..WorldOptions::seeded() };
    let world @ World { game, node, alice, settings, .. } = &World::with(options).await?;
    let five_fees = 5 * settings.fee(Purchase::Draw);
    refused(world, alice, sponsor(0), Refusal::ZeroAmount).await?;
    node.advance_clock(settings.tournament_period).await?;
    game.signed_by(alice).send(sponsor(five_fees - PLANCK)).await?;
    for _ in 0..2 {
        refused(world, alice, request_draw(), Refusal::DrawTooEarly).await?;
        // One that is paid for counts, though it is not yet made.
        game.signed_by(alice).send(messages::mint(Set::Gabimon, 1)).await?;
    }
    refused(world, alice, request_draw(), Refusal::PotTooSmall).await?;

    for (entrants, gift) in [(2, PLANCK), (3, five_fees)] {
        game.signed_by(alice).send(sponsor(gift)).await?;
        game.signed_by(alice).send(request_draw()).await?;
        game.signed_by(alice).send(messages::mint(Set::Gabimon, 1)).await?;
        node.advance_clock(settings.tournament_period - 1).await?;
        refused(world, alice, request_draw(), Refusal::DrawPending).await?;

        assert_eq!(settle_draw(world, entrants).await?.len(), entrants);
        refused(world, alice, request_draw(), Refusal::DrawTooEarly).await?;
        node.advance_clock(1).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_prize_is_credited_to_whoever_holds_the_card_at_its_draw() -> Result<()> {
    let world @ World { game, alice, bob, charlie, settings, .. } = &World::seeded().await?;
    // Gabimon's ids must differ from their places in the mint order.
    world.mint(alice, Set::Natomon, 2).await?;
    world.mint(alice, Set::Gabimon, 3).await?;
    game.signed_by(alice).send(offer_many(&at_one_token(3..=5))).await?;
    game.signed_by(bob).send(buy(3, AS_OFFERED)).await?;
    let royalty = share(TOKEN, settings.royalty);
    let from_mints = share(3 * settings.prices[2], settings.pot_share);
    assert_eq!(game.read(messages::status()).await?.pot, from_mints + royalty);

    world.request_draw().await?;
    game.signed_by(alice).send(transfer(charlie.address(), 4)).await?;
    let mut prizes = settle_draw(world, 3).await?;
    prizes.sort();
    let [(3, sold), (4, given), (5, kept)] = prizes[..] else { panic!("{prizes:?}") };

    // An offer from before the draw still stands, and gives no prize away.
    game.signed_by(bob).send(buy(5, AS_OFFERED)).await?;
    assert_eq!(credits(world).await?, [2 * (TOKEN - royalty) + kept, sold]);
    assert_eq!(credit(world, charlie).await?, given);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn only_its_holder_moves_a_gabimon_while_the_draws_dice_may_be_public() -> Result<()> {
    let world @ World { game, node, alice, bob, charlie, .. } = &with_a_public_delay().await?;
    let [holder, operator, approved] = [alice, bob, charlie].map(Signer::address);
    world.mint(alice, Set::Natomon, 2).await?;
    world.mint(alice, Set::Gabimon, 12).await?;
    game.signed_by(alice).send(offer_many(&at_one_token(1..=14))).await?;
    game.signed_by(alice).send(approve(operator, None, true)).await?;
    for id in [5, 6] {
        game.signed_by(alice).send(approve(approved, Some(id), true)).await?;
    }
    let draw = world.request_draw().await?;
    let due =
        game.pending(world.chain().finalized_hash().await?, draw).await?.context("it waits")?.due;
    assert_eq!(due, node.clock()() + 60);

    // A Hub's clock may be 34 s behind the beacon's, so the freeze starts 40 s before the round.
    node.advance_clock(19).await?;
    game.signed_by(bob).send(buy(3, AS_OFFERED)).await?;
    game.signed_by(bob).send(transfer(operator, 4)).await?;
    game.signed_by(charlie).send(transfer(approved, 5)).await?;
    for seconds in [1, 40, 100_000] {
        node.advance_clock(seconds).await?;
        refused(world, bob, buy(6, AS_OFFERED), Refusal::DrawPending).await?;
        for mover in [bob, charlie] {
            let frozen = PSP34Error::Custom(DRAW_PENDING.into());
            denied(world, mover, transfer(mover.address(), 6), frozen).await?;
            for message in erc721_transfers(holder, mover.address(), 6) {
                let error = refusal(world, mover, message).await?;
                // The selector of `ERC721InsufficientApproval(address,uint256)`.
                let selector = 0x177e802f_u32.to_be_bytes();
                assert!(
                    matches!(&error, Error::Reverted(output) if output.starts_with(&selector)),
                    "{error}"
                );
            }
        }
    }

    // Other sets move as ever, and so does a Gabimon by its holder's own hand.
    game.signed_by(bob).send(buy(1, AS_OFFERED)).await?;
    game.signed_by(bob).send(transfer(operator, 2)).await?;
    game.signed_by(alice).send(offer(7, None)).await?;
    game.signed_by(alice).send(transfer(approved, 7)).await?;
    for (id, form) in [(8, 0), (9, 1)] {
        game.signed_by(alice).send(erc721_transfers(holder, approved, id)[form].clone()).await?;
    }
    assert_eq!(game.read(messages::balance_of(approved)).await?, 4);

    settle_draw(world, 12).await?;
    game.signed_by(charlie).send(transfer(approved, 6)).await?;
    game.signed_by(bob).send(erc721_transfers(holder, operator, 10)[0].clone()).await?;
    game.signed_by(bob).send(buy(11, AS_OFFERED)).await?;
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_round_that_is_verified_starts_the_freeze_whatever_the_clock_says() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &with_a_public_delay().await?;
    world.mint(alice, Set::Gabimon, 2).await?;
    game.signed_by(alice).send(offer(1, Some(TOKEN))).await?;
    game.signed_by(alice).send(sponsor(10 * TOKEN)).await?;
    world.node.advance_clock(world.settings.tournament_period).await?;
    game.signed_by(alice).send(messages::mint(Set::Natomon, 1)).await?;
    game.signed_by(alice).send(request_draw()).await?;
    let round = head_round(world).await?;
    game.signed_by(bob).send(messages::settle(round, world.beacon.sign(round), 1)).await?;
    assert_eq!(head_round(world).await?, round);
    refused(world, bob, buy(1, AS_OFFERED), Refusal::DrawPending).await
}
