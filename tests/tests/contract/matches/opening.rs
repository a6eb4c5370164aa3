//! From the opening to the reveal.

use super::*;
use crate::support::*;
use chimera_client::Error;
use chimera_play::Refusal;
use chimera_play::matches::reserve;
use chimera_rules::{
    Deck, DeckError, Sha2, Side,
    natomon::{MAX_STEPS, deck_fame},
    protocol::{Address, MAX_WINDOW, MIN_WINDOW, MatchStatus, MatchTerms, TOKEN},
};
use chimera_tests::{ids, keys};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn each_step_checks_what_a_duels_does_and_its_own_terms() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, charlie, settings, .. } = world;
    let (terms, salt) = world.match_terms(&decks[0], TOKEN);
    let open = |terms: MatchTerms| messages::open_match(&terms, 3600);
    let cost = TOKEN + settings.bond + settings.fees.base;
    for (message, error) in [
        (open(MatchTerms { window: MIN_WINDOW - 1, ..terms }), Refusal::BadWindow),
        (open(MatchTerms { window: MAX_WINDOW + 1, ..terms }), Refusal::BadWindow),
        (open(MatchTerms { key: Address::default(), ..terms }), Refusal::ZeroKey),
        (open(MatchTerms { opponent: Some(alice.address()), ..terms }), Refusal::OwnDuel),
        (messages::open_match(&terms, 0), Refusal::BadLifetime),
        (open(terms).paying(cost - PLANCK), Refusal::WrongPayment { expected: cost }),
    ] {
        refused(world, alice, message, error).await?;
    }
    let opened =
        world.open_match((MatchTerms { opponent: Some(bob.address()), ..terms }, salt)).await?;
    let id = opened.id;
    refused(world, alice, open(terms), Refusal::CommitmentUsed).await?;
    assert_eq!(game.read(messages::match_of(alice.address(), terms.commitment)).await?, Some(id));
    assert_eq!(game.read(messages::status()).await?.duels, 0, "a match is not a duel");

    let ([first, second], key, entry) =
        (decks.each_ref().map(ids), keys()[1].address(), TOKEN + settings.bond);
    let accept = |id, deck, key| messages::accept_match(id, deck, key, entry);
    let (reveal, empty) = (messages::reveal_match(id, &first, salt), Deck(Vec::new()));
    for (signer, message, error) in [
        (bob, accept(id + 1, &second, key), Refusal::NoSuchMatch),
        (charlie, accept(id, &second, key), Refusal::NotInvited),
        (alice, accept(id, &first, key), Refusal::OwnDuel),
        (bob, accept(id, &second, Address::default()), Refusal::ZeroKey),
        (bob, accept(id, &second, key).paying(TOKEN), Refusal::WrongPayment { expected: entry }),
        (bob, accept(id, &first, key), Refusal::NotOwner(first.0[0].card)),
        (bob, accept(id, &empty, key), Refusal::from(DeckError::Empty)),
        (alice, reveal.clone(), Refusal::WrongStatus(MatchStatus::Open)),
        (bob, messages::cancel_match(id), Refusal::NotOpener),
    ] {
        refused(world, signer, message, error).await?;
    }

    world.accept_match(&opened, &decks[1]).await?;
    for message in [accept(id, &second, key), messages::hurry_match(id), messages::cancel_match(id)]
    {
        refused(world, bob, message, Refusal::WrongStatus(MatchStatus::Accepted)).await?;
    }
    refused(world, alice, messages::reveal_match(id, &first, [0; 32]), Refusal::WrongSecret)
        .await?;
    let requests = game.read(messages::status()).await?.requests;
    game.signed_by(charlie).send(reveal).await?;
    assert_eq!(world.match_record(id).await?.lineups(), Some(decks.each_ref()));
    assert_eq!(credits(world).await?, [0, 0], "the reveal returns no bond");
    assert_eq!(game.read(messages::status()).await?.requests, requests, "and joins no queue");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_fame_cap_binds_both_decks() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let fames = decks.each_ref().map(deck_fame::<Sha2, _>);
    let capped = async |cap| {
        let (terms, salt) = world.match_terms(&decks[0], 0);
        world.open_match((MatchTerms { fame_cap: Some(cap), ..terms }, salt)).await
    };
    let too_low = capped(fames[1] - 1).await?;
    let accept = messages::accept_match(
        too_low.id,
        &ids(&decks[1]),
        keys()[1].address(),
        world.settings.bond,
    );
    refused(world, &world.bob, accept, Refusal::AboveFameCap { fame: fames[1], cap: fames[1] - 1 })
        .await?;
    world.accept_match(&capped(fames[1]).await?, &decks[1]).await?;

    let weakest = decks[1]
        .0
        .iter()
        .map(|slot| Deck(vec![slot.clone()]))
        .min_by_key(deck_fame::<Sha2, _>)
        .unwrap();
    let opened = capped(fames[0] - 1).await?;
    world.accept_match(&opened, &weakest).await?;
    let reveal = messages::reveal_match(opened.id, &ids(&decks[0]), opened.salt);
    refused(
        world,
        &world.alice,
        reveal,
        Refusal::AboveFameCap { fame: fames[0], cap: fames[0] - 1 },
    )
    .await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_cancelled_match_can_be_accepted_for_a_minute_and_then_returns_everything() -> Result<()>
{
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, node, settings, .. } = world;
    let open = || world.open_match(world.match_terms(&decks[0], TOKEN));
    let (taken, left) = (open().await?, open().await?);
    for id in [taken.id, left.id] {
        game.signed_by(alice).send(messages::cancel_match(id)).await?;
    }
    node.advance_clock(60).await?;
    game.signed_by(alice).send(messages::cancel_match(left.id)).await?;
    refused(world, bob, messages::close_match(left.id), Refusal::MatchNotOverdue).await?;
    world.accept_match(&taken, &decks[1]).await?;

    node.advance_clock(1).await?;
    let accept = messages::accept_match(
        left.id,
        &ids(&decks[1]),
        keys()[1].address(),
        TOKEN + settings.bond,
    );
    refused(world, bob, accept, Refusal::MatchOverdue).await?;
    game.signed_by(bob).send(messages::close_match(left.id)).await?;
    assert_eq!(credits(world).await?, [left.terms.payment(Side::First, settings), 0]);
    refused(world, bob, messages::close_match(left.id), Refusal::WrongStatus(MatchStatus::Expired))
        .await?;
    assert_eq!(game.read(messages::matches(1, 99)).await?.len(), 2);
    assert_eq!(game.read(messages::matches(0, 99)).await?, []);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_client_stakes_only_if_it_could_play_the_match_on_the_chain() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let kept = reserve(&world.settings);
    let poor = world.new_account(kept / TOKEN + 10).await?;
    let open = |stake| {
        world.game.prepare_without_clock_check(
            poor.account(),
            messages::open_match(&world.match_terms(&decks[0], stake).0, 60),
        )
    };
    open(TOKEN).await?;
    assert!(
        matches!(open(10 * TOKEN).await, Err(Error::NoReserve { reserve, left }) if reserve == kept && left < kept)
    );

    // The reserve counts a base fee for each message, and none costs more than the last of the longest match.
    let longest = world.match_of_length(&hands(world, 2).await?, MAX_STEPS).await?;
    let cost = world.game.dry_run(world.charlie.account(), settle(&longest)).await?.cost;
    assert!(cost.total() < world.settings.fees.base, "{cost:?}");
    Ok(())
}
