//! Two thousand seeded calls on the real pallet, against a plain model.

mod calls;
mod contests;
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
    protocol::{CONTESTS_PER_PAGE, Kind, TOKEN},
};
use chimera_tests::World;
use futures::future::try_join_all;
use onlooker::Onlooker;
use plain::Plain;
use std::collections::BTreeMap;

/// Several short games, as reading back a large ledger after every call would take long.
const GAMES: u8 = 5;
const CALLS: usize = 420;
/// The beacon falls silent for the last calls of each run of this many.
const CALLS_PER_OUTAGE: usize = 140;
/// These are tallied like calls, to show that the games came upon them.
const OCCURRENCES: [&str; 10] = [
    "a prize",
    "a sale that a draw held up",
    "a request that a stall refused",
    "a refunded craft",
    "an expired offer",
    "a fought duel",
    "a voided duel",
    "a settled match",
    "a match that never began",
    "a forfeit",
];

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_contract_follows_the_model_and_holds_what_it_owes() -> Result<()> {
    let games = (1..=GAMES).map(|game| play(Dice::new(Seed::from_hash(Sha2::sha256(&[game])))));
    let mut tally: BTreeMap<_, [u32; 2]> = BTreeMap::new();
    for (label, succeeded) in try_join_all(games).await?.into_iter().flatten() {
        tally.entry(label).or_default()[usize::from(succeeded)] += 1;
    }
    for rare in OCCURRENCES {
        assert!(tally.remove(rare).is_some(), "no game had {rare}: {tally:?}");
    }
    assert_eq!(tally.len(), 29, "{tally:?}");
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
    let players = [&world.alice, &world.bob, &world.charlie];
    let mut chooser = Chooser { world: &world, players, dice, is_beacon_silent: false };
    let (mut gifts, mut calls, mut onlooker) = (0, Vec::new(), Onlooker::default());
    let mut roots = storage_roots(&world).await?;
    compare(&world, &model, "at first").await?;

    for step in 0..CALLS {
        let calls_left = CALLS_PER_OUTAGE - step % CALLS_PER_OUTAGE;
        chooser.is_beacon_silent = calls_left <= 45;
        let wait = match calls_left {
            15 => Some(3600),
            10 => Some(30 * 86_400),
            _ => chooser.dice.chance(6).then(|| 1 + chooser.dice.below(200)),
        };
        if let Some(seconds) = wait {
            world.node.advance_clock(seconds).await?;
            model.now = world.node.clock()();
        }
        if chooser.dice.chance(1) {
            let mut account = [0xEE; 32];
            account[..20].copy_from_slice(&world.game.address().0);
            world.chain().transfer(&world.bob, AccountId(account), TOKEN).await?;
            gifts += TOKEN;
        }

        model.block = world.chain().finalized_head().await?.number + 1;
        let mut next = model.clone();
        let (signer, message, verdict) = chooser.next(step, &mut next);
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
            Err(error) => model.seen.extend(match (label, error.refusal()) {
                ("buy", Some(Refusal::DrawPending)) => Some("a sale that a draw held up"),
                (_, Some(Refusal::QueueStalled)) => Some("a request that a stall refused"),
                _ => None,
            }),
        }
        onlooker.compare(&model, when);
        assert_eq!(balance(&world).await?, model.owed() + gifts, "{when}");
    }
    for account in players.map(|player| player.address()) {
        let live = model.contests.iter().filter(|it| it.id.kind == Kind::Match && !it.has_ended);
        let count = world.game.read(messages::unfinished_matches(account)).await?;
        assert_eq!(count as usize, live.filter(|it| it.has_player(account)).count());
    }
    calls.extend(model.seen.iter().map(|&occurrence| (occurrence, true)));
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

    for (&set, seats) in &model.ladders {
        assert_eq!(&world.game.read_at(block, messages::ladder(set)).await?, seats, "{when}");
    }
    for kind in Kind::ALL {
        let all = Vec::from_iter(model.contests.iter().filter(|it| it.id.kind == kind));
        let skipped = all.len().saturating_sub(CONTESTS_PER_PAGE as usize);
        let page = messages::contests(kind, skipped as u32 + 1, CONTESTS_PER_PAGE);
        let actual = world.game.read_at(block, page).await?.into_iter().map(|record| {
            let standing = (record.deadline(), record.status().has_ended());
            (standing, Vec::from_iter([record.opener].into_iter().chain(record.accepter)))
        });
        let expected =
            all[skipped..].iter().map(|it| ((it.deadline, it.has_ended), it.players.clone()));
        assert_eq!(Vec::from_iter(actual), Vec::from_iter(expected), "{when}");
    }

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
