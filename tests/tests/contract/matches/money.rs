//! The bond, and the reserve that a player keeps for each unfinished match.

use super::*;
use chimera_client::Error;
use chimera_play::matches::reserve;
use chimera_rules::{
    Set,
    natomon::{Choice, MAX_STEPS},
};
use chimera_tests::ids;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn leaving_costs_the_bond_besides_the_stake_but_never_more_than_the_stake_again() -> Result<()>
{
    let (world, decks) = &dealt().await?;
    let World { game, alice, settings, .. } = world;
    let small = settings.bond / 2;
    for (stake, bond) in [(0, 0), (small, small), (STAKE, settings.bond)] {
        let (held, [ours, theirs]) = (balance(world).await?, credits(world).await?);
        let mut script = world.start_match(decks, stake).await?;
        let paid = 2 * (stake + bond) + settings.fees.base;
        assert_eq!(balance(world).await?, held + paid);
        script.play_at_random(1);
        game.signed_by(alice).send(advance(&script, 3, true)).await?;
        time_out(world, &script).await?;
        assert_eq!(credits(world).await?, [ours + paid, theirs]);
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn withholding_the_last_unseal_costs_more_than_losing() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let mut scripts =
        [world.start_match(decks, STAKE).await?, world.start_match(decks, STAKE).await?];
    scripts.iter_mut().for_each(|script| script.step([Choice::Resign, Choice::Wait]));

    world.game.signed_by(&world.bob).send(advance(&scripts[0], 2, true)).await?;
    time_out(world, &scripts[0]).await?;
    assert_eq!(credits(world).await?[0], 0);
    world.game.signed_by(&world.bob).send(settle(&scripts[1])).await?;
    assert_eq!(credits(world).await?[0], world.settings.bond);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_is_unfinished_from_joining_it_until_any_ending() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, .. } = world;
    let counts = async || {
        let [ours, theirs] =
            [alice, bob].map(|it| game.read(messages::unfinished_matches(it.address())));
        anyhow::Ok([ours.await?, theirs.await?])
    };
    world.play_duel(Set::Natomon, (alice, &ids(&decks[0])), (bob, &ids(&decks[1])), 0).await?;
    let unaccepted = world.open(alice, &world.match_terms(0).await?, &ids(&decks[0])).await?;
    assert_eq!(counts().await?, [1, 0]);
    let (mut fought, left) =
        (world.start_match(decks, 0).await?, world.start_match(decks, 0).await?);
    assert_eq!((counts().await?, game.read(messages::match_count()).await?), ([3, 2], 3));

    fought.step([Choice::Resign; 2]);
    game.signed_by(bob).send(settle(&fought)).await?;
    assert_eq!(counts().await?, [2, 1]);
    game.signed_by(bob).send(messages::hurry_match(left.id)).await?;
    time_out(world, &left).await?;
    assert_eq!(counts().await?, [1, 0]);
    world.node.advance_clock(3600).await?;
    game.signed_by(bob).send(messages::close(unaccepted)).await?;
    assert_eq!(counts().await?, [0, 0]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_client_stakes_only_if_it_could_play_all_its_matches_on_the_chain() -> Result<()> {
    let world @ World { game, alice, settings, .. } = &World::seeded().await?;
    let hands = full_hands(world).await?;
    // The reserve counts a base fee for each message, and none costs more than the last of the longest match.
    let longest = world.match_of_length(&hands, MAX_STEPS).await?;
    let cost = game.dry_run(world.charlie.account(), settle(&longest)).await?.cost;
    assert!(cost.total() < settings.fees.base, "{cost:?}");

    let poor = world.new_account(reserve(settings, 1) / TOKEN + 10).await?;
    let deck = ids(&hands[0].deck(1, 0, &mut dice())?);
    game.signed_by(alice).send(messages::transfer(poor.address(), deck.0[0].card)).await?;
    for (stake, matches) in [(10 * TOKEN, 1), (0, 2)] {
        let opening = messages::open_contest(&world.match_terms(stake).await?, &deck, 60);
        let error = game.signed_by(&poor).send(opening).await.unwrap_err();
        let kept = reserve(settings, matches);
        assert!(
            matches!(error, Error::NoReserve { reserve, left } if reserve == kept && left < kept),
            "{error}"
        );
        if matches == 1 {
            world.open(&poor, &world.match_terms(TOKEN).await?, &deck).await?;
        }
    }
    Ok(())
}
