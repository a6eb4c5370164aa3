//! Two and a half thousand seeded calls on the real pallet, against a plain model.

mod batches;
mod calls;
mod erc721;
mod onlooker;
mod plain;

use crate::support::*;
use anyhow::Result;
use calls::Chooser;
use chimera_client::{AccountId, messages};
use chimera_play::Refusal;
use chimera_rules::{
    Dice, Hasher, Seed, Set, Sha2,
    protocol::{CARDS_PER_PAGE, DUELS_PER_PAGE, TOKEN},
};
use chimera_tests::World;
use futures::future::try_join_all;
use onlooker::Onlooker;
use plain::Plain;
use std::collections::BTreeMap;

/// Several short games, as reading back a large ledger after every call would take long.
const GAMES: u8 = 5;
const CALLS: usize = 500;
/// These are tallied like calls, to show that the games came upon them.
const LAPSE: &str = "an offer that lapsed";
const HELD_UP: &str = "a sale that a draw held up";

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_contract_follows_the_model_and_holds_what_it_owes() -> Result<()> {
    let games = (1..=GAMES).map(|game| play(Dice::new(Seed::from_hash(Sha2::sha256(&[game])))));
    let mut tally: BTreeMap<_, [u32; 2]> = BTreeMap::new();
    for (label, succeeded) in try_join_all(games).await?.into_iter().flatten() {
        tally.entry(label).or_default()[usize::from(succeeded)] += 1;
    }
    for rare in [LAPSE, HELD_UP] {
        assert!(tally.remove(rare).is_some(), "no game had {rare}");
    }
    assert_eq!(tally.len(), 26, "{tally:?}");
    assert!(tally.values().all(|&[refused, done]| refused > 0 && done > 0), "{tally:?}");
    Ok(())
}

/// Gives each call's label, and whether it succeeded.
async fn play(dice: Dice) -> Result<Vec<(&'static str, bool)>> {
    let world = World::seeded().await?;
    let mut model = Plain::new(
        world.settings.clone(),
        world.beacon.beacon(),
        world.owner.address(),
        world.node.clock()(),
    );
    let mut chooser =
        Chooser { world: &world, players: [&world.alice, &world.bob, &world.charlie], dice };
    let (mut gifts, mut calls, mut onlooker) = (0, Vec::new(), Onlooker::default());
    let mut roots = storage_roots(&world).await?;
    compare(&world, &model, "at first").await?;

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
        let result =
            world.game.signed_by(signer).send_unchecked(message).await.map(|receipt| receipt.block);
        let when = &format!("after call {step}, {label}");
        assert_eq!(result.is_ok(), verdict.is_some(), "{when}: {result:?}");
        calls.push((label, result.is_ok()));
        let before = std::mem::replace(&mut roots, storage_roots(&world).await?);
        assert!(result.is_ok() || roots == before, "{when}: a refusal changed the storage");
        match result {
            Ok(block) => {
                model = next;
                onlooker.watch(&world, block).await?;
                compare(&world, &model, when).await?;
            }
            Err(error) if label == "buy" && error.refusal() == Some(&Refusal::DrawPending) => {
                calls.push((HELD_UP, false));
            }
            Err(_) => {}
        }
        onlooker.compare(&model, when);
        assert_eq!(balance(&world).await?, model.owed() + gifts, "{when}");
    }
    calls.extend((model.lapses > 0).then_some((LAPSE, true)));
    Ok(calls)
}

async fn compare(world: &World, model: &Plain, when: &str) -> Result<()> {
    let addresses =
        [&world.alice, &world.bob, &world.charlie, &world.owner].map(|signer| signer.address());
    let block = world.chain().finalized_hash().await?;
    let (status, cards) =
        (world.game.read_at(block, messages::status()).await?, world.cards().await?);
    assert_eq!(cards.into_iter().collect::<BTreeMap<_, _>>(), model.cards, "{when}");
    assert_eq!(
        (status.pot, status.settled, status.supply),
        (model.pot, model.settled, Set::ALL.map(|set| model.supply(set))),
        "{when}"
    );
    assert!(Set::ALL.into_iter().all(|set| model.supply(set) <= set.cap()));

    let first_duel = status.duels.saturating_sub(DUELS_PER_PAGE);
    let (prizes, duels) = tokio::try_join!(
        world.game.read_at(block, messages::prizes(1, CARDS_PER_PAGE)),
        world.game.read_at(block, messages::duels(first_duel + 1, DUELS_PER_PAGE)),
    )?;
    let expected =
        (1..=status.cards.min(CARDS_PER_PAGE)).map(|id| *model.prizes.get(&id).unwrap_or(&0));
    assert_eq!(prizes, Vec::from_iter(expected), "{when}");
    let expected = model.duels[first_duel as usize..].iter().map(|duel| duel.deadline);
    assert!(duels.iter().map(|duel| duel.deadline).eq(expected), "{when}");

    let accounts = try_join_all(
        addresses.map(|address| world.game.read_at(block, messages::account(address))),
    )
    .await?;
    for (address, account) in addresses.iter().zip(accounts) {
        let held = model.cards.values().filter(|record| record.owner == *address).count();
        let credit = model.credits.get(address).copied().unwrap_or(0);
        assert_eq!((account.cards as usize, account.credit), (held, credit), "{when}");
    }
    Ok(())
}
