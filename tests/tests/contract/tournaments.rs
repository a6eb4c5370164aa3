//! Draws, and prizes that follow the card.

use crate::support::*;
use anyhow::{Context, Result};
use chimera_client::messages::{self, buy, claim, claim_many, offer, request_draw, sponsor};
use chimera_play::Refusal;
use chimera_rules::{
    Card, Set,
    protocol::{Amount, CardId, Listing, MAX_BATCH, Purchase, TOKEN, Work, share},
    tournament,
};
use chimera_tests::{World, WorldOptions};

/// Settles the pending draw, checks it against a native one, and gives its prizes by card.
pub async fn settle_draw(world: &World, entrants: usize) -> Result<Vec<(CardId, Amount)>> {
    let game = &world.game;
    let before = game.read(messages::status()).await?;
    let work = game.read(messages::request(before.last_draw)).await?.context("no draw waits")?.work;
    let Work::Draw { pot, .. } = work else { panic!("{work:?}") };
    world.settle_all().await?;
    let seed = game.settlement(before.last_draw).await?.context("it is settled")?.seed;

    let mut field = Vec::new();
    for (id, record) in world.cards().await? {
        if let Card::Gabimon(card) = record.card {
            field.push((id, card));
        }
    }
    let mut cards: Vec<_> = field[..entrants].iter().map(|&(_, card)| card).collect();
    let mut prizes = Vec::new();
    for prize in tournament::play(&mut cards, seed, pot, |_| {}).prizes {
        let (id, _) =
            field.iter().find(|(_, card)| card.number() == prize.number).context("an entrant")?;
        assert_eq!(game.read(messages::prize(*id)).await?, prize.amount);
        prizes.push((*id, prize.amount));
    }
    let paid: Amount = prizes.iter().map(|(_, amount)| amount).sum();
    assert_eq!(game.read(messages::status()).await?.pot, before.pot + pot - paid);
    Ok(prizes)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_draw_needs_two_entrants_and_later_mints_wait_for_the_next() -> Result<()> {
    let options =
        WorldOptions { settings: |settings| settings.pot_share = 0, ..WorldOptions::seeded() };
    let world = World::with(options).await?;
    let World { game, node, alice, settings, .. } = &world;
    refused(&world, alice, sponsor(0), Refusal::ZeroAmount).await?;
    node.advance_clock(settings.tournament_period).await?;
    game.signed_by(alice).send(sponsor(settings.fee(Purchase::Draw) - PLANCK)).await?;
    for _ in 0..2 {
        refused(&world, alice, request_draw(), Refusal::DrawTooEarly).await?;
        // One that is paid for counts, though it is not yet made.
        game.signed_by(alice).send(messages::mint(Set::Gabimon, 1)).await?;
    }
    refused(&world, alice, request_draw(), Refusal::PotTooSmall).await?;

    for (entrants, prize_count) in [(2, 2), (3, 3)] {
        game.signed_by(alice).send(sponsor(10 * TOKEN)).await?;
        game.signed_by(alice).send(request_draw()).await?;
        game.signed_by(alice).send(messages::mint(Set::Gabimon, 1)).await?;
        node.advance_clock(settings.tournament_period - 1).await?;
        refused(&world, alice, request_draw(), Refusal::DrawPending).await?;

        let prizes = settle_draw(&world, entrants).await?;
        assert_eq!(prizes.len(), prize_count);
        for (id, amount) in prizes {
            assert_eq!(game.signed_by(alice).send(claim(id)).await?.value, amount);
        }
        refused(&world, alice, request_draw(), Refusal::DrawTooEarly).await?;
        node.advance_clock(1).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_prize_is_paid_once_to_whoever_holds_the_card() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, charlie, settings, .. } = &world;
    world.mint(alice, Set::Gabimon, 3).await?;
    let pot = game.read(messages::status()).await?.pot;
    assert_eq!(pot, share(3 * settings.prices[2], settings.pot_share));
    for id in 1..=3 {
        game.signed_by(alice).send(offer(id, Some(TOKEN))).await?;
    }
    let listing = |prize| Listing { price: TOKEN, prize, wear: 0 };
    let royalty = share(TOKEN, settings.royalty);

    // Card 1 is sold before the draw.
    game.signed_by(bob).send(buy(1, listing(0))).await?;
    assert_eq!(game.read(messages::status()).await?.pot, pot + royalty);
    game.signed_by(charlie).send(sponsor(10 * TOKEN)).await?;
    world.node.advance_clock(settings.tournament_period).await?;
    game.signed_by(charlie).send(request_draw()).await?;
    let mut prizes = settle_draw(&world, 3).await?;
    prizes.sort();
    let [(1, first), (2, second), (3, third)] = prizes[..] else { panic!("{prizes:?}") };

    // Card 2 is offered again, and sold, between the draw and the claim.
    for id in [2, 3] {
        refused(&world, charlie, buy(id, listing(0)), Refusal::NotForSale).await?;
        game.signed_by(alice).send(offer(id, Some(TOKEN))).await?;
    }
    refused(&world, charlie, buy(2, listing(0)), Refusal::ListingChanged).await?;
    game.signed_by(charlie).send(buy(2, listing(second))).await?;
    for (id, buyer, prize) in [(1, bob, first), (2, charlie, second)] {
        refused(&world, alice, claim(id), Refusal::NotOwner(id)).await?;
        game.signed_by(buyer).send(claim(id)).await?;
        refused(&world, buyer, claim(id), Refusal::NoPrize).await?;
        assert_eq!(credit(&world, buyer).await?, prize);
    }

    // Card 3's seller claims just before the purchase.
    game.signed_by(alice).send(claim(3)).await?;
    refused(&world, bob, buy(3, listing(third)), Refusal::ListingChanged).await?;
    assert_eq!(credit(&world, alice).await?, 2 * (TOKEN - royalty) + third);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn eight_prizes_are_claimed_at_once_or_not_at_all() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, .. } = &world;
    world.mint(alice, Set::Gabimon, 16).await?;
    world.request_draw().await?;
    let (winners, amounts): (Vec<_>, Vec<_>) = settle_draw(&world, 16).await?.into_iter().unzip();
    let loser = (1..=16).find(|id| !winners.contains(id)).context("half win nothing")?;
    let and = |id| claim_many(&[&winners[..], &[id]].concat());

    refused(&world, alice, claim_many(&[]), Refusal::BadBatch).await?;
    refused(&world, alice, claim_many(&[winners[0]; MAX_BATCH + 1]), Refusal::BadBatch).await?;
    refused(&world, alice, and(winners[0]), Refusal::NoPrize).await?;
    refused(&world, alice, and(loser), Refusal::NoPrize).await?;
    refused(&world, alice, and(17), Refusal::NoSuchCard(17)).await?;
    refused(&world, bob, claim_many(&winners), Refusal::NotOwner(winners[0])).await?;
    assert_eq!(credit(&world, alice).await?, 0);

    let total: Amount = amounts.iter().sum();
    assert_eq!(game.dry_run(alice.account(), claim_many(&winners)).await?.result?, total);
    assert_eq!(game.signed_by(alice).send(claim_many(&winners)).await?.value, total);
    assert_eq!((winners.len(), credit(&world, alice).await?), (8, total));
    assert_eq!(game.read(messages::prizes(1, 16)).await?, [0; 16]);
    Ok(())
}
