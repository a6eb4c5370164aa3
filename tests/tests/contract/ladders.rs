//! The ladders: entering, pairing, and who keeps a seat.

use crate::support::*;
use anyhow::{Context, Result};
use chimera_client::{Signer, messages};
use chimera_play::{Event, Refusal, ladder::MemoryLadder};
use chimera_rules::{
    Deck, DeckError, Set, Sha2,
    ladder::{self, SEATS},
    protocol::{Defence, Lineup, Player, RequestId, VOIDABLE_AFTER},
};
use chimera_tests::{Hand, World, ids};

async fn seats(world: &World, set: Set) -> Result<Vec<RequestId>> {
    Ok(world.game.read(messages::ladder(set)).await?.iter().map(|seat| seat.id).collect())
}

/// Enters and settles. Gives the entry's id, and its fight if it had one.
async fn enter(world: &World, by: &Signer, deck: &Lineup) -> Result<(RequestId, Option<Defence>)> {
    let id = world.enter_ladder(by, deck).await?;
    let fight = world.settle_all().await?.into_iter().find_map(|event| match event {
        Event::LadderEntered { defence, .. } => Some(defence),
        _ => None,
    });
    Ok((id, fight.context("the entry has no event")?))
}

fn first_three(hand: &Hand) -> Lineup {
    squad(hand.0[..3].iter().copied())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_first_entrant_only_takes_a_seat_and_the_next_fights_its_copy() -> Result<()> {
    let (world, [hers, his]) = &dealt_with_items(1).await?;
    let World { game, alice, bob, charlie, .. } = world;
    let (first, fight) = enter(world, alice, hers).await?;
    assert_eq!(fight, None);
    let (again, fight) = enter(world, alice, &game.lineup(&ids(hers)).await?).await?;
    assert_eq!((fight, seats(world, Set::Natomon).await?), (None, vec![again]));
    assert_eq!(game.read(messages::request(first)).await?, None);
    assert_eq!(game.read(messages::request(again)).await?, None, "a seat is no waiting request");

    // The seat is a copy, which fights on after its cards have left.
    let seated = game.read(messages::ladder(Set::Natomon)).await?.remove(0).lineup;
    game.signed_by(alice).send(messages::transfer(charlie.address(), hers.0[0].card.id)).await?;
    let (id, fight) = enter(world, bob, his).await?;
    let seed = game.settlement(id).await?.context("it is settled")?.seed;
    let outcome = ladder::fight::<Sha2, _>([his, &seated], seed, &mut ());
    let rival = Player { account: alice.address(), lineup: seated };
    assert_eq!(fight, Some(Defence { seat: again, rival, outcome }));
    assert_eq!(seats(world, Set::Natomon).await?, [id, again]);
    assert!(seats(world, Set::Elemental).await?.is_empty());

    // Items wear with each entry, and not in a defence. Nobody gains fame or credit.
    for (deck, entries) in [(hers, 2), (his, 1)] {
        let item = deck.0.iter().flat_map(|slot| &slot.items).next().context("an item")?;
        let worn = (0..entries).fold(item.condition, |condition, _| condition.worn(&item.card));
        assert_eq!(game.lineup(&Deck::single(item.id)).await?.0[0].card.condition, worn);
    }
    for player in [alice, bob] {
        let account = game.read(messages::account(player.address())).await?;
        assert_eq!((account.fame, account.credit), (0, 0));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_entry_is_checked_and_a_voided_one_is_refunded_without_a_seat() -> Result<()> {
    let world = &World::seeded().await?;
    let World { game, alice, bob, settings, .. } = world;
    let deck = first_three(&Hand::mint(world, alice, Set::Elemental, 1).await?);
    let gabimon = Deck::single(world.mint(alice, Set::Gabimon, 1).await?[0].0);
    let (entry, lone) = (messages::enter_ladder(Set::Elemental, &ids(&deck)), deck.0[0].card.id);

    refused(world, alice, messages::enter_ladder(Set::Gabimon, &gabimon), Refusal::NoLadder)
        .await?;
    let alone = messages::enter_ladder(Set::Elemental, &Deck::single(lone));
    refused(world, alice, alone, Refusal::WrongSquadSize { expected: 3 }).await?;
    let misplaced = messages::enter_ladder(Set::Natomon, &ids(&deck));
    refused(world, alice, misplaced, DeckError::WrongSet).await?;
    refused(world, bob, entry.clone(), Refusal::NotOwner(lone)).await?;
    let expected = settings.fees.base;
    refused(world, alice, entry.paying(0), Refusal::WrongPayment { expected }).await?;

    let (seat, _) = enter(world, alice, &deck).await?;
    world.enter_ladder(alice, &deck).await?;
    world.node.advance_clock(VOIDABLE_AFTER + 3600).await?;
    game.signed_by(bob).send(messages::refund(1)).await?;
    assert_eq!(credit(world, alice).await?, expected);
    assert_eq!(seats(world, Set::Elemental).await?, [seat]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_fee_pays_a_new_settler_even_for_a_ladders_first_page() -> Result<()> {
    let (world, [deck, _]) = &dealt_with_items(1).await?;
    let settler = world.new_account(10).await?;
    world.chain().ensure_mapped(&settler).await?;
    world.enter_ladder(&world.alice, deck).await?;
    let round = head_round(world).await?;
    let settling = messages::settle(round, world.beacon.sign(round), 1);
    let cost = world.game.dry_run(settler.account(), settling).await?.cost;
    assert!(cost.deposit > 0 && cost.total() < world.settings.fees.base, "{cost:?}");
    Ok(())
}

/// Fills the Elemental ladder and goes past its end. Gives every entry's event.
async fn fill(world: &World, settler: &Signer, batch: u32) -> Result<Vec<Event>> {
    let crowd = world.crowd(SEATS + 2, Set::Elemental, 3).await?;
    let mut entries = Vec::new();
    for (player, hand) in &crowd {
        entries.push(world.enter_ladder(player, &first_three(hand)).await?);
    }
    // A second entry of the same player, in the same round.
    entries.push(world.enter_ladder(&crowd[20].0, &first_three(&crowd[20].1)).await?);

    let (mut events, mut seed, mut replayed) = (Vec::new(), None, MemoryLadder::default());
    while let Ok(round) = head_round(world).await {
        let settling = messages::settle(round, world.beacon.sign(round), batch);
        for event in world.game.signed_by(settler).send(settling).await?.events {
            match &event {
                Event::Settled { seed: next, .. } => seed = Some(*next),
                Event::LadderEntered { request, set, entrant, .. } => {
                    let seed = seed.context("a seed comes first")?;
                    assert_eq!(event, replayed.enter(*request, *set, entrant.clone(), seed));
                    events.push(event);
                }
                _ => {}
            }
        }
    }
    // The two oldest have been pushed off, and the second entry has replaced its player's first.
    entries.remove(20);
    let expected = Vec::from_iter(entries[2..].iter().rev().copied());
    assert_eq!((seats(world, Set::Elemental).await?, expected.len()), (expected.clone(), SEATS));
    assert_eq!(world.game.read(messages::ladder(Set::Elemental)).await?, replayed.seats());

    // A deck of three seated cards unseats all three, and its holder's own seat too.
    let (buyer, sellers) = (&crowd[5].0, [&crowd[10], &crowd[17], &crowd[33]]);
    for (seller, hand) in sellers {
        world
            .game
            .signed_by(seller)
            .send(messages::transfer(buyer.address(), hand.0[0].id))
            .await?;
    }
    let (id, fight) = enter(world, buyer, &squad(sellers.map(|(_, hand)| hand.0[0]))).await?;
    let gone = [5, 10, 17, 32].map(|place| entries[place]);
    let kept = expected.into_iter().filter(|seat| !gone.contains(seat));
    assert_eq!(seats(world, Set::Elemental).await?, Vec::from_iter([id].into_iter().chain(kept)));
    assert!(!gone.contains(&fight.context("28 seats are left to meet")?.seat));
    Ok(events)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_full_ladder_evicts_and_its_results_are_the_same_whoever_settles_in_any_batches()
-> Result<()> {
    let (first, second) = tokio::try_join!(World::seeded(), World::seeded())?;
    let (singly, together) =
        tokio::try_join!(fill(&first, &first.settler, 1), fill(&second, &second.bob, u32::MAX))?;
    assert_eq!(singly.len(), SEATS + 3);
    assert_eq!(singly, together);
    Ok(())
}
