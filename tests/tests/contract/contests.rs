//! What duels and matches share: an offer, its deck, its caps and its end.

use crate::{market::AS_OFFERED, support::*};
use anyhow::{Context, Result};
use chimera_client::{
    Message,
    messages::{self, cancel, close, open_contest},
};
use chimera_play::{Contest, Event, Refusal};
use chimera_rules::{
    Condition, Deck, DeckError, Outcome, Set, Sha2, Side, Tactic, duel, elemental::Tier,
    natomon::MAX_STEPS, protocol::*, shuffle_fighters,
};
use chimera_tests::{Script, World, ids, keys};
use futures::future::try_join_all;

/// Above any bond, so that a match posts the deployment's whole bond.
const STAKE: Amount = 5 * TOKEN;

/// Alice's terms for the next contest of this kind.
async fn terms(world: &World, kind: Kind) -> Result<Terms> {
    match kind {
        Kind::Duel => Ok(world.terms(Set::Natomon, STAKE)),
        Kind::Match => world.match_terms(STAKE).await,
    }
}

async fn open(world: &World, terms: &Terms, deck: &Lineup) -> Result<Contest> {
    world.contest(world.open(&world.alice, terms, &ids(deck)).await?).await
}

fn accept(offer: &Contest, deck: &Deck<CardId>) -> Message<()> {
    messages::accept_contest(
        offer,
        deck,
        (offer.id.kind == Kind::Match).then(|| keys()[1].address()),
    )
}

/// What the opener and the accepter pay.
fn payments(world: &World, kind: Kind) -> [Amount; 2] {
    let posted = by_kind(kind, STAKE, STAKE + world.settings.bond);
    [posted + world.settings.fees.base, posted]
}

fn by_kind<T>(kind: Kind, in_a_duel: T, in_a_match: T) -> T {
    if kind == Kind::Duel { in_a_duel } else { in_a_match }
}

/// Brings an accepted contest to its end, and gives the outcome that `decks` have natively.
async fn fight(world: &World, id: ContestId, mut decks: [Lineup; 2]) -> Result<Outcome> {
    if id.kind == Kind::Duel {
        world.settle_all().await?;
        let (seed, _) = world.contest(id).await?.as_fought().context("it was fought")?;
        shuffle_fighters::<Sha2, _>(decks.each_mut(), seed);
        return Ok(duel::<Sha2, _>(decks.each_ref(), seed, &mut ()));
    }
    let mut script = Script::new(world.game.address(), &world.contest(id).await?)?;
    script.lineups = decks;
    script.play_at_random(MAX_STEPS);
    let ending = messages::advance_match(id.number, script.proof(), false);
    world.game.signed_by(&world.settler).send(ending).await?;
    script.fight().battle().outcome().context("the fight is over")
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn each_misstep_in_opening_has_its_own_refusal() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, .. } = world;
    let deck = &ids(&decks[0]);
    let with = |terms| open_contest(&terms, deck, 60);
    for kind in Kind::ALL {
        let (terms, [expected, _]) = (terms(world, kind).await?, payments(world, kind));
        for (message, error) in [
            (open_contest(&terms, deck, 0), Refusal::BadLifetime),
            (open_contest(&terms, deck, MAX_LIFETIME + 1), Refusal::BadLifetime),
            (with(Terms { tier_cap: Some(Tier::Rare), ..terms }), Refusal::TierCapNotAllowed),
            (with(Terms { opponent: Some(alice.address()), ..terms }), Refusal::OwnDuel),
            (with(terms).paying(expected - PLANCK), Refusal::WrongPayment { expected }),
            (
                with(Terms { stake: u128::MAX, ..terms }).paying(0),
                Refusal::WrongPayment { expected: u128::MAX },
            ),
            (
                with(Terms { set: Set::Gabimon, might_cap: Some(1), ..terms }),
                Refusal::MightCapNotAllowed,
            ),
            (
                with(Terms { set: Set::Elemental, ..terms }),
                by_kind(kind, DeckError::WrongSet.into(), Refusal::MatchNotAllowed),
            ),
            (open_contest(&terms, &ids(&decks[1]), 60), Refusal::NotOwner(decks[1].0[0].card.id)),
            (open_contest(&terms, &Deck(vec![]), 60), DeckError::Empty.into()),
        ] {
            refused(world, alice, message, error).await?;
        }
    }

    let (terms, key) = (world.match_terms(STAKE).await?, keys()[0].address());
    for (key, window, error) in [
        (key, MIN_WINDOW - 1, Refusal::BadWindow),
        (key, MAX_WINDOW + 1, Refusal::BadWindow),
        (Address::default(), MIN_WINDOW, Refusal::ZeroKey),
    ] {
        refused(world, alice, with(Terms { mode: Mode::Match { key, window }, ..terms }), error)
            .await?;
    }
    // Copying a key does not use it up.
    world.open(bob, &terms, &ids(&decks[1])).await?;
    assert_eq!(
        game.signed_by(alice).send(open_contest(&terms, deck, MAX_LIFETIME)).await?.value,
        2
    );
    assert_eq!(game.read(messages::match_with_key(alice.address(), key)).await?, Some(2));
    refused(world, alice, with(terms), Refusal::KeyUsed).await?;
    assert_eq!(game.read(messages::status()).await?.duels, 0, "a match is not a duel");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn each_misstep_in_accepting_has_its_own_refusal() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, charlie, .. } = world;
    let [deck, reply] = &decks.each_ref().map(ids);
    for kind in Kind::ALL {
        let terms = Terms { opponent: Some(bob.address()), ..terms(world, kind).await? };
        let (offer, [_, expected]) =
            (&open(world, &terms, &decks[0]).await?, payments(world, kind));
        let unknown = &Contest { id: kind.id(99), ..offer.clone() };
        let repeated = |count| accept(offer, &Deck(vec![reply.0[0].clone(); count]));
        for (player, message, error) in [
            (bob, accept(unknown, reply), by_kind(kind, Refusal::NoSuchDuel, Refusal::NoSuchMatch)),
            (alice, accept(offer, deck), Refusal::OwnDuel),
            (charlie, accept(offer, reply), Refusal::NotInvited),
            (
                bob,
                accept(offer, reply).paying(expected + PLANCK),
                Refusal::WrongPayment { expected },
            ),
            (bob, accept(offer, deck), Refusal::NotOwner(deck.0[0].card)),
            (bob, accept(offer, &Deck::single(u32::MAX)), Refusal::NoSuchCard(u32::MAX)),
            (bob, repeated(0), DeckError::Empty.into()),
            (bob, repeated(2), DeckError::RepeatedCard.into()),
            (bob, repeated(2000), DeckError::TooManyCards.into()),
        ] {
            refused(world, player, message, error).await?;
        }
        if kind == Kind::Match {
            for key in [None, Some(Address::default())] {
                refused(world, bob, messages::accept_contest(offer, reply, key), Refusal::ZeroKey)
                    .await?;
            }
            let too_soon = Refusal::WrongStatus(ContestStatus::Open);
            refused(world, alice, messages::hurry_match(offer.id.number), too_soon).await?;
        }

        let receipt = game.signed_by(bob).send(accept(offer, reply)).await?;
        assert_eq!(receipt.request().is_some(), kind == Kind::Duel, "only a duel joins the queue");
        let taken =
            by_kind(kind, Refusal::AlreadyAccepted, Refusal::WrongStatus(ContestStatus::Playing));
        refused(world, bob, accept(offer, reply), taken.clone()).await?;
        refused(world, alice, cancel(offer.id), taken).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_deck_is_copied_and_worn_at_once_so_its_cards_may_go_to_the_accepter() -> Result<()> {
    for kind in Kind::ALL {
        let (world, decks) = &dealt_with_items(1).await?;
        let World { game, alice, bob, charlie, .. } = world;
        let assert_worn_once = async |deck: &Lineup| {
            let mut expected = deck.clone();
            for item in expected.0.iter_mut().flat_map(|slot| &mut slot.items) {
                item.condition = Condition::default().worn(&item.card);
            }
            assert_eq!(game.lineup(&ids(deck)).await?, expected);
            anyhow::Ok(())
        };
        let listed = decks[0].0[0].card.id;
        game.signed_by(alice).send(messages::offer(listed, Some(TOKEN))).await?;
        let offer = open(world, &terms(world, kind).await?, &decks[0]).await?;
        assert_worn_once(&decks[0]).await?;

        game.signed_by(bob).send(messages::buy(listed, AS_OFFERED)).await?;
        game.signed_by(bob).send(accept(&offer, &ids(&decks[1]))).await?;
        for card in decks[1].cards() {
            game.signed_by(bob).send(messages::transfer(charlie.address(), card.id)).await?;
        }
        let before = credits(world).await?;
        let outcome = fight(world, offer.id, decks.clone()).await?;

        let contest = world.contest(offer.id).await?;
        assert_eq!((contest.lineups(), contest.outcome()), (Some(decks.each_ref()), Some(outcome)));
        let owed = Side::BOTH.map(|side| {
            let stakes = outcome.winner.map_or(1, |winner| if winner == side { 2 } else { 0 });
            before[side.index()] + stakes * STAKE + by_kind(kind, 0, world.settings.bond)
        });
        assert_eq!((credits(world).await?, credit(world, charlie).await?), (owed, 0));
        try_join_all(decks.iter().map(&assert_worn_once)).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_might_cap_binds_both_decks() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let might = |deck: &Lineup| deck.might::<Sha2>().unwrap();
    // The weakest of the six monsters opens, alone, against the other player's three.
    let singles = [0, 1]
        .into_iter()
        .flat_map(|side| decks[side].0.iter().map(move |slot| (side, squad([slot.card]))));
    let (side, weak) = singles.min_by_key(|(_, deck)| might(deck)).context("six monsters")?;
    let (players, strong) = ([&world.alice, &world.bob], &decks[1 - side]);
    let (opener, accepter) = (players[side], players[1 - side]);
    let above = |deck| Refusal::AboveMightCap { might: might(deck), cap: might(deck) - 1 };

    for kind in Kind::ALL {
        let capped =
            async |cap| anyhow::Ok(Terms { might_cap: Some(cap), ..terms(world, kind).await? });
        let opening = open_contest(&capped(might(&weak) - 1).await?, &ids(&weak), 60);
        refused(world, opener, opening, above(&weak)).await?;
        world.open(opener, &capped(might(&weak)).await?, &ids(&weak)).await?;

        let id = world.open(opener, &capped(might(strong) - 1).await?, &ids(&weak)).await?;
        refused(world, accepter, accept(&world.contest(id).await?, &ids(strong)), above(strong))
            .await?;
        let id = world.open(opener, &capped(might(strong)).await?, &ids(&weak)).await?;
        world.accept(accepter, id, &ids(strong)).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_acceptance_is_of_the_offer_that_was_seen_whatever_its_wear_and_levels() -> Result<()> {
    let (world, decks) = &dealt_with_items(1).await?;
    let (bob, reply) = (&world.bob, &ids(&decks[1]));
    let others: [fn(&mut ContestRecord); 10] = [
        |seen| seen.opener.account = Address([7; 20]),
        |seen| seen.terms.stake += PLANCK,
        |seen| seen.terms.opponent = Some(Address([7; 20])),
        |seen| seen.terms.might_cap = Some(u32::MAX),
        |seen| seen.terms.mode = Mode::Match { key: keys()[0].address(), window: MAX_WINDOW },
        |seen| seen.opener.lineup.0.swap(0, 1),
        |seen| seen.opener.lineup.0[0].card.id += 1,
        |seen| seen.opener.lineup.0[0].card.card = seen.opener.lineup.0[1].card.card,
        |seen| seen.opener.lineup.0.iter_mut().for_each(|slot| slot.items.clear()),
        |seen| {
            let tactic = &mut seen.opener.lineup.0[0].tactic;
            *tactic = if *tactic == Tactic::Best { Tactic::First } else { Tactic::Best };
        },
    ];
    for kind in Kind::ALL {
        let mut offer = open(world, &terms(world, kind).await?, &decks[0]).await?;
        for change in others {
            let mut seen = offer.clone();
            change(&mut seen.record);
            refused(world, bob, accept(&seen, reply), Refusal::OfferChanged).await?;
        }

        let (condition, seen) = (Condition { wear: 3, wins: 4 }, &mut offer.record);
        seen.opener.lineup = seen.opener.lineup.map(|&card| Entrant { condition, ..card });
        seen.expires += 12;
        world.game.signed_by(bob).send(accept(&offer, reply)).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_offer_can_be_accepted_until_it_expires_and_then_returns_everything() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, node, alice, bob, .. } = world;
    for (kind, is_cancelled) in Kind::ALL.into_iter().flat_map(|kind| [(kind, false), (kind, true)])
    {
        let taken = open(world, &terms(world, kind).await?, &decks[0]).await?;
        let left = open(world, &terms(world, kind).await?, &decks[0]).await?;
        if is_cancelled {
            refused(world, bob, cancel(left.id), Refusal::NotOpener).await?;
            let event = ContestEvent::Cancelled { expires: node.clock()() + 60 };
            // Sent again later, a cancellation does not put the deadline back.
            for _ in 0..2 {
                for id in [taken.id, left.id] {
                    let receipt = game.signed_by(alice).send(cancel(id)).await?;
                    assert_eq!(after_link(&receipt), [Event::Contest { id, event: event.clone() }]);
                }
                node.advance_clock(CANCEL_NOTICE / 2).await?;
            }
        } else {
            node.advance_clock(3600).await?;
        }
        let early = by_kind(kind, Refusal::CloseTooEarly, Refusal::MatchNotOverdue);
        refused(world, alice, close(left.id), early).await?;
        world.accept(bob, taken.id, &ids(&decks[1])).await?;
        world.settle_all().await?;

        node.advance_clock(1).await?;
        let late = by_kind(kind, Refusal::DuelExpired, Refusal::MatchOverdue);
        refused(world, bob, accept(&left, &ids(&decks[1])), late.clone()).await?;
        refused(world, alice, cancel(left.id), late).await?;
        let [ours, theirs] = credits(world).await?;
        game.signed_by(bob).send(close(left.id)).await?;
        assert_eq!(credits(world).await?, [ours + payments(world, kind)[0], theirs]);
        let closed =
            by_kind(kind, Refusal::AlreadyClosed, Refusal::WrongStatus(ContestStatus::Expired));
        refused(world, bob, close(left.id), closed).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_page_has_up_to_32_contests_of_one_kind() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let mut all = Vec::new();
    for number in 0..=CONTESTS_PER_PAGE {
        all.push(
            open(world, &world.terms(Set::Natomon, Amount::from(number) * PLANCK), &decks[0])
                .await?
                .record,
        );
    }
    let only_match = open(world, &world.match_terms(0).await?, &decks[0]).await?.record;
    assert_eq!(world.game.read(messages::contests(Kind::Match, 1, 32)).await?, [only_match]);
    for (first, count, expected) in [
        (1, u32::MAX, &all[..32]),
        (31, 32, &all[30..]),
        (2, 1, &all[1..2]),
        (1, 0, &[]),
        (0, 5, &[]),
        (34, 5, &[]),
        (u32::MAX, u32::MAX, &[]),
    ] {
        let page = world.game.read(messages::contests(Kind::Duel, first, count)).await?;
        assert_eq!(page, expected, "{first} {count}");
    }
    Ok(())
}
