//! What a match does to its cards, and what they can't do to it.

use super::*;
use crate::support::*;
use chimera_play::Refusal;
use chimera_rules::{
    Condition, Deck,
    natomon::MAX_STEPS,
    protocol::{MatchTerms, TOKEN},
};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn items_wear_once_and_cards_that_are_given_away_still_fight() -> Result<()> {
    let world @ World { game, alice, bob, charlie, .. } = &World::seeded().await?;
    let hands = hands(world, 3).await?;
    let decks = [hands[0].deck(2, 1, &mut dice())?, hands[1].deck(2, 1, &mut dice())?];
    let mut script = world.start_match(&decks, TOKEN).await?;
    for (player, deck) in [alice, bob].into_iter().zip(&decks) {
        for card in deck.cards() {
            game.signed_by(player).send(messages::transfer(charlie.address(), card.id)).await?;
        }
    }

    script.play_at_random(MAX_STEPS);
    game.signed_by(alice).send(advance(&script, 4, false)).await?;
    game.signed_by(alice).send(settle(&script)).await?;
    let record = world.match_record(script.id).await?;
    assert_eq!(record.lineups(), Some(decks.each_ref()));
    assert_eq!(record.outcome(), Some(script.fight().battle().outcome().unwrap()));
    assert_eq!(credit(world, charlie).await?, 0, "the players are paid, and not the holder");

    for slot in decks.iter().flat_map(|deck| &deck.0) {
        assert_eq!(game.card(slot.card.id).await?.condition, Condition::default());
        for item in &slot.items {
            assert_eq!(game.card(item.id).await?.condition, Condition::default().worn(&item.card));
        }
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_card_minted_after_the_opening_cannot_be_revealed() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let next = world.game.read(messages::status()).await?.cards + 1;
    let deck = Deck::single(next);
    let (duel, salt) = world.terms(&world.alice, Set::Natomon, &deck, 0);
    let terms = MatchTerms { commitment: duel.commitment, ..world.match_terms(&decks[0], 0).0 };
    let opened = world.open_match((terms, salt)).await?;
    world.accept_match(&opened, &decks[1]).await?;
    world.mint(&world.alice, Set::Natomon, 1).await?;
    let reveal = messages::reveal_match(opened.id, &deck, salt);
    refused(world, &world.alice, reveal, Refusal::CardTooNew(next)).await
}
