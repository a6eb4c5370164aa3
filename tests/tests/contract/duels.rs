//! What only duels have: the dice's order, squads, and a place in the queue.

use crate::{
    crafting::{fusable, rolled},
    support::*,
};
use anyhow::{Context, Result};
use chimera_client::messages::{self, accept_contest, open_contest};
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Condition, Deck, DeckError, Dice, Hasher, Seed, Set, Sha2, duel,
    elemental::Tier,
    log::Entry,
    protocol::{ContestStatus, Kind, Lineup, TOKEN, Terms},
};
use chimera_tests::{Hand, Indexer, PlayedDuel, World, ids};
use codec::Encode;
use serde_json::{Value, json};

/// Written out again here, from the rules' page.
fn in_the_dices_order(mut decks: [Lineup; 2], seed: Seed) -> [Lineup; 2] {
    let hash = Sha2::sha256(&[&seed.to_bytes()[..], &[0]].concat());
    let mut dice = Dice::new(Seed::from_hash(hash));
    decks.iter_mut().for_each(|deck| dice.shuffle(&mut deck.0));
    decks
}

/// Compares each replay that the index serves with the chain's result and the native log.
async fn assert_indexer_agrees(world: &World, played: &[PlayedDuel]) -> Result<()> {
    let assert_holds = |served: &Value, expected: Value| {
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&served[field], value, "{field} of {served}");
        }
    };
    let indexer = Indexer::start(world).await?;
    for fought in played {
        let served = get(&indexer, &format!("duels/{}", fought.id)).await?;
        let replay = &served["replay"];
        assert_holds(replay, json!(fought.outcome));
        assert_eq!(served["winner"], replay["winner"]);

        let mut log = Vec::new();
        duel::<Sha2, _>(fought.lineups.each_ref(), fought.seed, &mut log);
        let steps = replay["steps"].as_array().context("a replay has steps")?;
        assert_eq!(steps.len(), log.len());
        steps.iter().zip(log).for_each(|(step, entry)| assert_holds(step, json!(entry)));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn every_duel_is_fought_in_the_dices_order_as_it_is_natively_and_in_the_indexer() -> Result<()>
{
    let world @ World { game, alice, bob, .. } = &World::seeded().await?;
    let shapes = [(1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (1, 3)];
    let deal = |[ours, theirs]: &[Hand; 2]| {
        let dice = &mut dice();
        let mut pairs = vec![ours.stalemate(theirs)?.map(|deck| Deck(deck.0[..1].to_vec()))];
        for index in 0..50 {
            let ((monsters, items), (foes, foe_items)) = (shapes[index % 9], shapes[index / 6]);
            pairs.push([ours.deck(monsters, items, dice)?, theirs.deck(foes, foe_items, dice)?]);
        }
        anyhow::Ok(pairs)
    };
    let mut pairs =
        deal(&Hand::chosen(world, [alice, bob], 5, |hands| deal(hands).is_ok()).await?)?;
    for (set, sizes) in [(Set::Elemental, &[1, 1, 3, 3, 3, 3][..]), (Set::Gabimon, &[1; 3])] {
        let mut cards = hands(world, set).await?.map(|hand| hand.0.into_iter());
        pairs.extend(
            sizes.iter().map(|&size| cards.each_mut().map(|cards| squad(cards.take(size)))),
        );
    }

    let (mut played, mut owed, mut fame, mut order_mattered) = (Vec::new(), [0; 2], [0; 2], 0);
    while let Some(decks) = pairs.get(played.len()).cloned() {
        let set = decks[0].0[0].card.card.set();
        let fought =
            world.play_duel(set, (alice, &ids(&decks[0])), (bob, &ids(&decks[1])), TOKEN).await?;
        let (shuffled, mut log) = (in_the_dices_order(decks.clone(), fought.seed), Vec::new());
        assert_eq!(fought.outcome, duel::<Sha2, _>(shuffled.each_ref(), fought.seed, &mut log));
        assert_eq!(fought.lineups.each_ref().map(ids), shuffled.each_ref().map(ids));
        let as_listed = duel::<Sha2, _>(decks.each_ref(), fought.seed, &mut ());
        order_mattered += usize::from(fought.outcome != as_listed);
        let lanes = log.iter().filter(|entry| matches!(entry, Entry::Lane { .. })).count();
        assert_eq!(lanes, if set == Set::Elemental && decks[0].0.len() == 3 { 3 } else { 0 });

        match fought.outcome.winner {
            Some(side) => {
                owed[side.index()] += 2 * TOKEN;
                fame[side.index()] += u64::from(fought.outcome.fame);
            }
            None => owed = owed.map(|credit| credit + TOKEN),
        }
        // A stalemate is likely and not certain, so it is fought again until one lasts.
        if decks == pairs[0] && fought.outcome.turns < 100 {
            pairs.push(decks);
        }
        played.push(fought);
    }
    assert!(order_mattered >= 10, "{order_mattered}");
    for (side, player) in [alice, bob].into_iter().enumerate() {
        let account = game.read(messages::account(player.address())).await?;
        assert_eq!((account.credit, account.fame), (owed[side], fame[side]));
    }
    for (id, record) in world.cards().await? {
        let items = pairs.iter().flatten().flat_map(|deck| &deck.0).flat_map(|slot| &slot.items);
        let fights = items.filter(|item| item.id == id);
        let worn =
            fights.fold(Default::default(), |so_far, item| Condition::worn(so_far, &item.card));
        assert_eq!(record.condition, worn, "#{id}");
    }
    assert_indexer_agrees(world, &played).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_accepted_duel_needs_neither_player_again_and_cannot_be_forfeited() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, node, alice, bob, settings, .. } = world;
    let before = balance(world).await?;
    let id = world.open(alice, &world.terms(Set::Natomon, TOKEN), &ids(&decks[0])).await?;
    node.advance_clock(50 * 60).await?;
    let acceptance = accept_contest(&world.contest(id).await?, &ids(&decks[1]), None);
    let receipt = game.signed_by(bob).send(acceptance).await?;
    assert!(matches!(after_link(&receipt), [Event::Requested { .. }, Event::Contest { .. }]));
    assert_eq!(balance(world).await?, before + 2 * TOKEN + settings.fees.base, "there is no bond");

    node.advance_clock(365 * 86_400).await?;
    refused(world, bob, messages::close(id), Refusal::AlreadyAccepted).await?;
    let fees = credit(world, &world.settler).await?;
    world.settle_all().await?;
    assert_eq!(world.contest(id).await?.status(), ContestStatus::Fought);
    assert_eq!(credits(world).await?.iter().sum::<u128>(), 2 * TOKEN);
    assert_eq!(credit(world, &world.settler).await?, fees + settings.fees.base);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn squads_are_of_one_size_and_each_elemental_keeps_to_the_tier_cap() -> Result<()> {
    let world @ World { alice, bob, .. } = &World::seeded().await?;
    // Each player's cards, lowest tier first. The cap lets in both players' first three.
    let cards = hands(world, Set::Elemental).await?.map(|hand| {
        let mut cards = Vec::from_iter(hand.0.iter().map(|it| (rolled(it.card).tier, it.id)));
        cards.sort();
        cards
    });
    let tier_cap = Some(cards[0][2].0.max(cards[1][2].0));
    let terms = Terms { tier_cap, ..world.terms(Set::Elemental, TOKEN) };
    let deck =
        |side: usize, places: &[usize]| squad(places.iter().map(|&place| cards[side][place].1));

    let id = world.open(alice, &terms, &deck(0, &[0, 1, 2])).await?;
    let offer = world.contest(id).await?;
    for (places, error) in [
        (&[0, 1][..], DeckError::NotSquad),
        (&[0, 1, 2, 3], DeckError::TooManyCards),
        (&[0, 1, 0], DeckError::RepeatedCard),
        (&[19], DeckError::AboveTierCap),
        (&[0, 1, 19], DeckError::AboveTierCap),
    ] {
        refused(world, alice, open_contest(&terms, &deck(0, places), 60), error).await?;
        refused(world, bob, accept_contest(&offer, &deck(1, places), None), error).await?;
    }

    let lone = world.contest(world.open(alice, &terms, &deck(0, &[0])).await?).await?;
    for (offer, wrong, right) in [(offer, &[0][..], &[0, 1, 2][..]), (lone, &[0, 1, 2], &[0])] {
        let error = Refusal::WrongSquadSize { expected: right.len() as u8 };
        refused(world, bob, accept_contest(&offer, &deck(1, wrong), None), error).await?;
        world.accept(bob, offer.id, &deck(1, right)).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_duel_of_six_fused_elementals_with_every_term_is_settled_though_its_cards_are_burned()
-> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::seeded().await?;
    let mut fused = Vec::new();
    for player in [alice, bob] {
        // Of eight fusions, two nearly always fuse again.
        let hand = &mut Hand::mint(world, player, Set::Elemental, 2).await?;
        for _ in 0..8 {
            game.signed_by(player).send(messages::fuse(fusable(hand)?)).await?;
        }
        world.settle_all().await?;
        let cards = world.cards().await?;
        fused.push(Hand(
            cards.iter().rev().take(8).map(|(id, record)| record.entrant(*id)).collect(),
        ));
    }
    let burned = fusable(&mut fused[0])?;
    let listed = game.lineup(&squad([burned[0], burned[1], fused[0].0[0].id])).await?;
    let decks = [listed, squad(fused[1].0[..3].to_vec())];

    let terms = Terms {
        opponent: Some(bob.address()),
        tier_cap: Some(Tier::Legendary),
        might_cap: Some(u32::MAX),
        ..world.terms(Set::Elemental, TOKEN)
    };
    let id = world.open(alice, &terms, &ids(&decks[0])).await?;
    world.request(alice, messages::fuse(burned)).await?;
    world.accept(bob, id, &ids(&decks[1])).await?;
    world.settle_all().await?;

    let record = game.read(messages::contests(Kind::Duel, id.number, 1)).await?.remove(0);
    assert_eq!((record.encoded_size(), record.lineups()), (416, Some(decks.each_ref())));
    let (seed, _) = world.contest(id).await?.as_fought().context("it was fought")?;
    let outcome = duel::<Sha2, _>(in_the_dices_order(decks, seed).each_ref(), seed, &mut ());
    assert_eq!(record.outcome(), Some(outcome));
    assert_eq!(
        credits(world).await?[outcome.winner.context("lanes never draw")?.index()],
        2 * TOKEN
    );
    Ok(())
}
