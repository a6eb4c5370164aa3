//! The contract's balance is what it owes, after any sequence of match calls.

use super::*;
use crate::support::*;
use chimera_rules::{
    Dice, Seed, Side,
    natomon::Choice,
    protocol::{MatchStatus, TOKEN},
};
use chimera_tests::{OpenedMatch, ids, keys};
use std::collections::BTreeSet;

/// Credits, and what was paid into each match that has not ended.
async fn owed(world: &World) -> Result<Amount> {
    let mut sum = 0;
    for signer in [&world.alice, &world.bob, &world.charlie, &world.owner, &world.settler] {
        sum += credit(world, signer).await?;
    }
    for record in world.game.read(messages::matches(1, 32)).await? {
        let (entry, fee) = (record.terms.stake + world.settings.bond, world.settings.fees.base);
        sum += match record.status() {
            MatchStatus::Open => entry + fee,
            MatchStatus::Accepted | MatchStatus::Playing => 2 * entry + fee,
            MatchStatus::Settled | MatchStatus::Expired | MatchStatus::Forfeited => 0,
        };
    }
    Ok(sum)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_balance_is_what_is_owed_after_any_calls() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let (dice, mut matches) =
        (&mut Dice::new(Seed::from_hash([5; 32])), Vec::<(OpenedMatch, Script)>::new());
    let mut succeeded = BTreeSet::new();
    for call in 0..320 {
        if call % 16 == 0 {
            let opened = world
                .open_match(world.match_terms(&decks[0], Amount::from(dice.below(3)) * TOKEN))
                .await?;
            let mut script = Script::new(
                world.game.address(),
                opened.id,
                &opened.terms.commitment,
                decks.clone(),
            );
            script.play_at_random(2);
            script
                .step([0, 1].map(|_| if dice.chance(70) { Choice::Resign } else { Choice::Wait }));
            matches.push((opened, script));
        }
        let (opened, script) = &matches[matches.len().saturating_sub(1 + dice.pick(&[6, 1, 1, 1]))];
        let (id, anyone) =
            (opened.id, [&world.alice, &world.bob, &world.charlie][dice.below(3) as usize]);
        let payment = opened.terms.payment(Side::Second, &world.settings);
        let (signer, message) = match dice.pick(&[12, 14, 10, 4, 12, 4, 10, 3, 2]) {
            0 => (
                &world.bob,
                messages::accept_match(id, &ids(&decks[1]), keys()[1].address(), payment)
                    .into_raw(),
            ),
            1 => (anyone, messages::reveal_match(id, &ids(&decks[0]), opened.salt).into_raw()),
            2 => (anyone, advance(script, dice.below(9) as usize, dice.chance(60)).into_raw()),
            3 => (anyone, settle(script).into_raw()),
            4 => (anyone, messages::hurry_match(id).into_raw()),
            5 => (anyone, messages::cancel_match(id).into_raw()),
            6 => (anyone, messages::close_match(id).into_raw()),
            7 => (anyone, messages::withdraw().into_raw()),
            _ => {
                world.pass_window().await?;
                continue;
            }
        };
        let label = message.label;
        match world.game.signed_by(signer).send(message).await {
            Ok(_) => succeeded.insert(label),
            Err(chimera_client::Error::Refused(_)) => {
                continue;
            }
            Err(error) => return Err(error.into()),
        };
        assert_eq!(balance(world).await?, owed(world).await?, "after {label} on match {id}");
    }
    assert_eq!(succeeded.len(), 7, "{succeeded:?}");

    world.node.advance_clock(3600).await?;
    world.pass_window().await?;
    for (id, record) in (1..).zip(world.game.read(messages::matches(1, 32)).await?) {
        if record.deadline().is_some() {
            world.game.signed_by(&world.charlie).send(messages::close_match(id)).await?;
            assert_eq!(balance(world).await?, owed(world).await?, "after closing match {id}");
        }
    }
    let statuses: BTreeSet<_> =
        world.game.read(messages::matches(1, 32)).await?.iter().map(|it| it.status()).collect();
    assert!(
        MatchStatus::ALL.iter().all(|status| !status.has_ended() || statuses.contains(status)),
        "{statuses:?}"
    );
    Ok(())
}
