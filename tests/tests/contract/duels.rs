//! Duels and challenges.

use crate::support::*;
use anyhow::{Context, Result};
use chimera_client::messages::{self, accept_duel, close_duel, open_duel, reveal_duel};
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Deck, DeckError, Set, Sha2, Side, challenge, duel,
    elemental::Tier,
    protocol::{DuelStage, MAX_DUEL_LIFETIME, Purchase, TOKEN, Terms, request_seed},
};
use chimera_tests::{Hand, World, ids};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn every_duel_ends_as_it_does_natively_and_in_the_indexer() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, .. } = &world;
    let shapes = [(1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (1, 3)];
    let deal = |[ours, theirs]: &[Hand; 2]| {
        let dice = &mut dice();
        let mut pairs = vec![ours.stalemate(theirs)?];
        for index in 0..50 {
            let ((monsters, items), (foes, foe_items)) = (shapes[index % 9], shapes[index / 6]);
            pairs.push([ours.deck(monsters, items, dice)?, theirs.deck(foes, foe_items, dice)?]);
        }
        anyhow::Ok(pairs)
    };
    let mut pairs =
        deal(&Hand::chosen(&world, [alice, bob], 5, |hands| deal(hands).is_ok()).await?)?;
    for set in [Set::Elemental, Set::Gabimon] {
        let (ours, theirs) =
            (Hand::mint(&world, alice, set, 1).await?, Hand::mint(&world, bob, set, 1).await?);
        pairs.extend(
            (0..3).map(|index| [Deck::single(ours.0[index]), Deck::single(theirs.0[index])]),
        );
    }

    let (mut played, mut credits, mut fame) = (Vec::new(), [0; 2], [0; 2]);
    while let Some(decks) = pairs.get(played.len()).cloned() {
        let set = decks[0].0[0].card.card.set();
        let fought =
            world.play_duel(set, (alice, &ids(&decks[0])), (bob, &ids(&decks[1])), TOKEN).await?;
        assert_eq!(fought.outcome, duel::<Sha2, _>(decks.each_ref(), fought.seed, &mut ()));
        credits[0] += world.settings.bond;
        match fought.outcome.winner {
            Some(side) => {
                credits[side.index()] += 2 * TOKEN;
                fame[side.index()] += u64::from(fought.outcome.fame);
            }
            None => credits = credits.map(|credit| credit + TOKEN),
        }
        // A stalemate is likely and not certain, so it is fought again until one lasts.
        if decks == pairs[0] && fought.outcome.turns < 100 {
            pairs.push(decks);
        }
        played.push(fought);
    }
    assert!(played.iter().any(|fought| fought.outcome.turns == 100));
    for (side, player) in [alice, bob].into_iter().enumerate() {
        let account = game.read(messages::account(player.address())).await?;
        assert_eq!((account.credit, account.fame), (credits[side], fame[side]));
    }
    for (id, record) in world.cards().await? {
        let slots = pairs.iter().flatten().flat_map(|deck| &deck.0);
        let fights = slots.flat_map(|slot| &slot.items).filter(|item| item.id == id).count();
        assert_eq!(usize::from(record.condition.wear), fights, "wear of #{id}");
    }
    crate::replays::assert_indexer_agrees(&world, &played).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn each_misstep_in_a_duel_has_its_own_refusal() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, bob, charlie, .. } = &world;
    let (ours, theirs) = (
        Hand::mint(&world, alice, Set::Natomon, 1).await?,
        Hand::mint(&world, bob, Set::Natomon, 1).await?,
    );
    let (deck, reply) =
        (ids(&ours.deck(2, 0, &mut dice())?), ids(&theirs.deck(1, 0, &mut dice())?));
    let (terms, salt) = world.terms(alice, Set::Natomon, &deck, TOKEN);
    let terms = Terms { opponent: Some(bob.address()), ..terms };

    let expected = world.settings.cost(Purchase::OpenDuel { stake: TOKEN })?;
    for (message, error) in [
        (open_duel(&terms, 0), Refusal::BadLifetime),
        (open_duel(&terms, MAX_DUEL_LIFETIME + 1), Refusal::BadLifetime),
        (
            open_duel(&Terms { tier_cap: Some(Tier::Rare), ..terms.clone() }, 60),
            Refusal::TierCapNotAllowed,
        ),
        (
            open_duel(&Terms { opponent: Some(alice.address()), ..terms.clone() }, 60),
            Refusal::OwnDuel,
        ),
        (open_duel(&terms, 60).paying(expected - PLANCK), Refusal::WrongPayment { expected }),
        (
            open_duel(&Terms { stake: u128::MAX, ..terms.clone() }, 60).paying(0),
            Refusal::WrongPayment { expected: u128::MAX },
        ),
    ] {
        refused(&world, alice, message, error).await?;
    }
    // Copying a commitment does not use it up.
    game.signed_by(charlie).send(open_duel(&terms, 60)).await?;
    let id = game.signed_by(alice).send(open_duel(&terms, 60)).await?.value;
    assert_eq!(game.read(messages::duel_of(alice.address(), terms.commitment)).await?, Some(id));
    refused(&world, alice, open_duel(&terms, 60), Refusal::CommitmentUsed).await?;
    refused(&world, alice, reveal_duel(id, &deck, salt), Refusal::NotAccepted).await?;
    refused(&world, alice, close_duel(id), Refusal::CloseTooEarly).await?;

    let with = |deck: &Deck<u32>| accept_duel(id, deck, TOKEN);
    let repeated = |count| Deck(vec![reply.0[0].clone(); count]);
    for (player, message, error) in [
        (bob, accept_duel(99, &reply, TOKEN), Refusal::NoSuchDuel),
        (alice, with(&deck), Refusal::OwnDuel),
        (charlie, with(&reply), Refusal::NotInvited),
        (bob, accept_duel(id, &reply, TOKEN + PLANCK), Refusal::WrongPayment { expected: TOKEN }),
        (bob, with(&deck), Refusal::NotOwner(deck.0[0].card)),
        (bob, with(&Deck::single(u32::MAX)), Refusal::NoSuchCard(u32::MAX)),
        (bob, with(&repeated(0)), DeckError::Empty.into()),
        (bob, with(&repeated(2)), DeckError::RepeatedCard.into()),
        (bob, with(&repeated(2000)), DeckError::TooManyCards.into()),
    ] {
        refused(&world, player, message, error).await?;
    }
    game.signed_by(bob).send(with(&reply)).await?;
    refused(&world, bob, with(&reply), Refusal::AlreadyAccepted).await?;
    refused(&world, bob, close_duel(id), Refusal::CloseTooEarly).await?;
    refused(&world, alice, reveal_duel(id, &deck, [0; 32]), Refusal::WrongSecret).await?;
    refused(
        &world,
        alice,
        reveal_duel(id, &Deck(deck.0[..1].to_vec()), salt),
        Refusal::WrongSecret,
    )
    .await?;

    // The opener must still own their deck. The accepter need not.
    game.signed_by(alice).send(messages::transfer(charlie.address(), deck.0[1].card)).await?;
    refused(&world, alice, reveal_duel(id, &deck, salt), Refusal::NotOwner(deck.0[1].card)).await?;
    game.signed_by(charlie).send(messages::transfer(alice.address(), deck.0[1].card)).await?;
    game.signed_by(bob).send(messages::transfer(charlie.address(), reply.0[0].card)).await?;
    game.signed_by(charlie).send(reveal_duel(id, &deck, salt)).await?;
    assert_eq!(credit(&world, alice).await?, world.settings.bond);

    refused(&world, alice, reveal_duel(id, &deck, salt), Refusal::AlreadyRevealed).await?;
    world.node.advance_clock(MAX_DUEL_LIFETIME).await?;
    refused(&world, bob, close_duel(id), Refusal::AlreadyRevealed).await?;
    world.settle_all().await?;
    assert!(matches!(
        game.read(messages::duel(id)).await?.context("kept")?.stage,
        DuelStage::Fought { .. }
    ));
    assert_eq!(
        credit(&world, alice).await? + credit(&world, bob).await?,
        world.settings.bond + 2 * TOKEN
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn withholding_a_reveal_costs_more_than_losing_and_expiry_costs_nothing() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, node, alice, bob, charlie, settings, .. } = &world;
    let reply = Deck::single(world.mint(bob, Set::Gabimon, 1).await?[0].0);
    // Alice commits to a card that she will mint only afterwards.
    let deck = Deck::single(2);
    let (ignored, _) = world.open_duel(alice, Set::Gabimon, &deck, TOKEN).await?;
    let (id, salt) = world.open_duel(alice, Set::Gabimon, &deck, TOKEN).await?;
    let paid = settings.cost(Purchase::OpenDuel { stake: TOKEN })?;
    world.mint(alice, Set::Gabimon, 1).await?;

    node.advance_clock(3600).await?;
    refused(&world, charlie, close_duel(id), Refusal::CloseTooEarly).await?;
    game.signed_by(bob).send(accept_duel(id, &reply, TOKEN)).await?;
    node.advance_clock(1).await?;
    refused(&world, bob, accept_duel(ignored, &reply, TOKEN), Refusal::DuelExpired).await?;
    game.signed_by(charlie).send(close_duel(ignored)).await?;
    assert_eq!(credit(&world, alice).await?, paid);

    node.advance_clock(settings.reveal_window - 1).await?;
    refused(&world, alice, reveal_duel(id, &deck, salt), Refusal::CardTooNew(2)).await?;
    node.advance_clock(1).await?;
    refused(&world, alice, reveal_duel(id, &deck, salt), Refusal::RevealTooLate).await?;
    game.signed_by(charlie).send(close_duel(id)).await?;
    let accepter = game.read(messages::account(bob.address())).await?;
    assert_eq!((accepter.credit, accepter.fame), (paid + TOKEN, 0));
    assert_eq!(credit(&world, alice).await?, paid);
    refused(&world, bob, close_duel(id), Refusal::AlreadyClosed).await?;
    refused(&world, alice, reveal_duel(id, &deck, salt), Refusal::AlreadyClosed).await
}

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
            challenge::<Sha2, _>(deck, chimera_rules::Seed::from_hash([byte; 32]), &mut ()).winner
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
    game.signed_by(alice).send(messages::challenge(&deck)).await?;
    game.signed_by(alice).send(messages::transfer(bob.address(), deck.0[0].card)).await?;
    let (mut seed, mut wins) = (None, 0);
    for event in &world.settle_all().await? {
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
