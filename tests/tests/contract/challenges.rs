//! Challenges, and the levels and wear that they leave.

use crate::support::*;
use anyhow::{Context, Result};
use chimera_client::messages;
use chimera_play::{Event, Refusal};
use chimera_rules::{Deck, Seed, Sha2, Side, challenge, protocol::request_seed};
use chimera_tests::{Hand, World, ids};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn challenges_use_the_levels_of_their_request_and_raise_the_cards_wherever_they_are()
-> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, .. } = &world;
    let [hand] =
        Hand::chosen(&world, [alice], 3, |[hand]| hand.deck(2, 1, &mut dice()).is_ok()).await?;
    let strength = |deck: &Deck<_>| {
        let wins = |&byte: &u8| {
            challenge::<Sha2, _>(deck, Seed::from_hash([byte; 32]), &mut ()).winner
                == Some(Side::First)
        };
        (1..30).filter(wins).count()
    };
    let dice = &mut dice();
    let decks: Result<Vec<_>> = (0..30).map(|_| hand.deck(2, 1, dice)).collect();
    let lineup = decks?.into_iter().max_by_key(strength).context("thirty decks")?;
    let deck = ids(&lineup);
    refused(&world, bob, messages::challenge(&deck), Refusal::NotOwner(deck.0[0].card)).await?;

    // The test's beacon can sign any round early, so it asks until a win is sure. The last request
    // is then fought after the levels have risen.
    let (mut requests, mut sure_wins) = (0, 0);
    while requests < 7 || sure_wins == 0 {
        let id = game.signed_by(alice).send(messages::challenge(&deck)).await?.value;
        let round = game.read(messages::request(id)).await?.context("it waits")?.round;
        let seed = request_seed::<Sha2>(&world.beacon.sign(round), game.address(), id);
        requests += 1;
        sure_wins +=
            u8::from(challenge::<Sha2, _>(&lineup, seed, &mut ()).winner == Some(Side::First));
    }
    let block = game.signed_by(alice).send(messages::challenge(&deck)).await?.block.hash;
    let items = Vec::from_iter(deck.0.iter().flat_map(|slot| slot.items.clone()));
    assert_eq!(metadata_updates(&raw_events(&world, block).await?), items);
    game.signed_by(alice).send(messages::transfer(bob.address(), deck.0[0].card)).await?;
    let (mut events, mut settlements) = (Vec::new(), Vec::new());
    while let Some(receipt) = game.signed_by(&world.settler).settle_next(&world.beacon).await? {
        events.extend(receipt.events);
        settlements.push(receipt.block.hash);
    }
    let (mut seed, mut wins) = (None, 0);
    for event in &events {
        match event {
            Event::Settled { seed: next, .. } => seed = Some(*next),
            Event::ChallengeFought { outcome, .. } => {
                assert_eq!(
                    *outcome,
                    challenge::<Sha2, _>(&lineup, seed.context("a seed")?, &mut ())
                );
                wins += u8::from(outcome.winner == Some(Side::First));
            }
            _ => {}
        }
    }
    assert!(wins >= sure_wins);
    let mut raised = Vec::new();
    for block in settlements {
        raised.extend(metadata_updates(&raw_events(&world, block).await?));
    }
    assert_eq!(raised, [deck.0[0].card, deck.0[1].card].repeat(wins.into()));
    for slot in game.lineup(&deck).await?.0 {
        assert_eq!((slot.card.condition.wins, slot.card.condition.wear), (wins, 0));
        assert!(
            slot.items
                .iter()
                .all(|item| (item.condition.wins, item.condition.wear) == (0, requests + 1))
        );
    }
    assert_eq!(game.read(messages::account(alice.address())).await?.fame, 0);
    Ok(())
}
