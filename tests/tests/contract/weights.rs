//! Weight is deterministic, so each figure is pinned. After a change to the contract, a failure
//! prints the new figures: put them in the `.weights` file and in docs/performance.md.

use crate::{support::*, tournaments::settle_draw};
use anyhow::Result;
use chimera_client::{CODE, messages};
use chimera_play::Refusal;
use chimera_rules::{Deck, Set, protocol::Purchase};
use chimera_tests::weights::{CODE_TARGET, Figure, Scales, table};
use serde_json::json;
use std::collections::HashSet;

fn assert_pinned(figures: &[Figure], pinned: &str) {
    let line = |figure: &Figure| {
        format!("{} {} {}\n", figure.weight.ref_time, figure.weight.proof_size, figure.name)
    };
    let measured: String = figures.iter().map(line).collect();
    assert!(measured == pinned, "the figures are now:\n{measured}\n{}", table(figures));
    assert!(figures.iter().all(Figure::is_met), "{}", table(figures));
}

#[test]
fn the_code_is_within_135_kib() {
    assert!(CODE.len() <= CODE_TARGET, "{} bytes", CODE.len());
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn everyday_calls_weigh_what_is_pinned() -> Result<()> {
    let figures = Scales::start().await?.everyday().await?;
    assert_pinned(&figures, include_str!("everyday.weights"));
    assert!(figures.last().is_some_and(|card| card.weight.proof_size <= 64_000));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_ladders_calls_weigh_what_is_pinned() -> Result<()> {
    assert_pinned(&Scales::start().await?.ladders().await?, include_str!("ladders.weights"));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_matchs_calls_weigh_what_is_pinned() -> Result<()> {
    assert_pinned(&Scales::start().await?.matches().await?, include_str!("matches.weights"));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_full_field_of_9960_settles_in_one_transaction_and_slows_nothing_else() -> Result<()> {
    let scales = Scales::start().await?;
    let sparse = scales.common().await?;
    let (crowded, draw) = scales.crowded().await?;
    for (before, after) in sparse.iter().zip(&crowded) {
        assert!(
            before.weight.ref_time.abs_diff(after.weight.ref_time) * 20 <= before.weight.ref_time,
            "{before:?} {after:?}"
        );
        assert!(
            before.weight.proof_size.abs_diff(after.weight.proof_size) * 20
                <= before.weight.proof_size,
            "{before:?} {after:?}"
        );
    }

    let world = &scales.world;
    let round = head_round(world).await?;
    let settling = messages::settle(round, world.beacon.sign(round), 1);
    // The fees were set for this chain's own deposit, and not Paseo's.
    world.chain().rpc::<()>("dev_setItemDeposit", json!([200_000_000])).await?;
    let cost = world.game.dry_run(world.settler.account(), settling).await?.cost;
    assert!(cost.total() < world.settings.fee(Purchase::Draw), "{cost:?}");
    // The last rounds have fields of 5, 3 and 2, so four cards lose in them.
    assert_eq!(settle_draw(world, 9960).await?.len(), 5);
    refused(world, &world.alice, messages::mint(Set::Gabimon, 1), Refusal::SoldOut { left: 0 })
        .await?;
    let cards = world.cards().await?;
    assert_eq!(
        cards.iter().map(|(_, record)| record.card).collect::<HashSet<_>>().len(),
        cards.len()
    );

    // Large ids play like any other.
    let newest = |player: &chimera_client::Signer| {
        let held = cards.iter().rfind(|(_, record)| {
            record.owner == player.address() && record.card.set() == Set::Gabimon
        });
        Deck::single(held.unwrap().0)
    };
    let (alice, bob) = (&world.alice, &world.bob);
    let fought =
        world.play_duel(Set::Gabimon, (alice, &newest(alice)), (bob, &newest(bob)), 0).await?;
    assert!(fought.lineups[0].0[0].card.id > 10_000 && fought.outcome.winner.is_some());

    assert!(draw.weight.proof_size <= 1_000_000);
    assert_pinned(&[draw], include_str!("tournament.weights"));
    Ok(())
}
