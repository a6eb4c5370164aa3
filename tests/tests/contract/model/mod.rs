//! Two thousand seeded calls on the real pallet, against a plain model.

mod calls;
mod plain;

use crate::support::*;
use anyhow::Result;
use calls::Chooser;
use chimera_client::{AccountId, messages};
use chimera_rules::{
    Dice, Hasher, Seed, Set, Sha2,
    protocol::{Amount, TOKEN},
};
use chimera_tests::World;
use futures::future::try_join_all;
use plain::Plain;
use std::collections::BTreeMap;

/// Several short games, as reading back a large ledger after every call would take long.
const GAMES: u8 = 5;
const CALLS: usize = 400;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_contract_follows_the_model_and_holds_what_it_owes() -> Result<()> {
    let games = (1..=GAMES).map(|game| play(Dice::new(Seed::from_hash(Sha2::sha256(&[game])))));
    let mut tally: BTreeMap<_, [u32; 2]> = BTreeMap::new();
    for (label, succeeded) in try_join_all(games).await?.into_iter().flatten() {
        tally.entry(label).or_default()[usize::from(succeeded)] += 1;
    }
    assert_eq!(tally.len(), 17, "{tally:?}");
    assert!(tally.values().all(|&[refused, done]| refused > 0 && done > 0), "{tally:?}");
    Ok(())
}

/// Gives each call's label, and whether it succeeded.
async fn play(dice: Dice) -> Result<Vec<(&'static str, bool)>> {
    let world = world().await?;
    let mut model = Plain::new(
        world.settings.clone(),
        world.beacon.beacon(),
        world.owner.address(),
        world.node.clock()(),
    );
    let mut chooser =
        Chooser { world: &world, players: [&world.alice, &world.bob, &world.charlie], dice };
    let (mut gifts, mut calls) = (0, Vec::new());

    for step in 0..CALLS {
        if chooser.dice.chance(6) {
            world.node.advance_clock(1 + chooser.dice.below(200)).await?;
            model.now = world.node.clock()();
        }
        if chooser.dice.chance(1) {
            let mut account = [0xEE; 32];
            account[..20].copy_from_slice(&world.game.address().0);
            world.chain().transfer(&world.bob, AccountId(account), TOKEN).await?;
            gifts += TOKEN;
        }

        let mut next = model.clone();
        let (signer, message, verdict) = chooser.next(&mut next);
        let label = message.label;
        let result = world.game.send_unchecked(signer, message).await.map(drop);
        assert_eq!(result.is_ok(), verdict.is_some(), "call {step}, {label}: {result:?}");
        calls.push((label, result.is_ok()));
        if result.is_ok() {
            model = next;
        }
        compare(&world, &model, gifts, &format!("after call {step}, {label}")).await?;
    }
    Ok(calls)
}

async fn compare(world: &World, model: &Plain, gifts: Amount, when: &str) -> Result<()> {
    let addresses =
        [&world.alice, &world.bob, &world.charlie, &world.owner].map(|signer| signer.address());
    let (status, balance, cards) = snapshot(world).await?;
    assert_eq!(balance, model.owed() + gifts, "{when}");
    assert_eq!(cards.into_iter().collect::<BTreeMap<_, _>>(), model.cards, "{when}");
    assert_eq!(
        (status.pot, status.settled, status.supply),
        (model.pot, model.settled, Set::ALL.map(|set| model.supply(set))),
        "{when}"
    );
    assert!(Set::ALL.into_iter().all(|set| model.supply(set) <= set.cap()));

    let accounts =
        try_join_all(addresses.map(|address| world.game.read(messages::account(address)))).await?;
    for (address, account) in addresses.iter().zip(accounts) {
        let held = model.cards.values().filter(|record| record.owner == *address).count();
        let credit = model.credits.get(address).copied().unwrap_or(0);
        assert_eq!((account.cards as usize, account.credit), (held, credit), "{when}");
    }
    Ok(())
}
