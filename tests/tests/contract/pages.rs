//! Paged reads, for clients with no indexer.

use anyhow::Result;
use chimera_client::messages::{self, duels, prizes};
use chimera_rules::{
    Deck, Set,
    protocol::{CARDS_PER_PAGE, DUELS_PER_PAGE},
};
use chimera_tests::World;
use futures::future::try_join_all;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_page_of_duels_equals_single_reads() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, .. } = &world;
    for _ in 0..=DUELS_PER_PAGE {
        world.open_duel(alice, Set::Natomon, &Deck::single(1), 0).await?;
    }
    let all = try_join_all((1..=33).map(|id| game.read(messages::duel(id)))).await?;
    let all: Vec<_> = all.into_iter().flatten().collect();
    for (first, count, expected) in [
        (1, u32::MAX, &all[..32]),
        (31, 32, &all[30..]),
        (2, 1, &all[1..2]),
        (1, 0, &[]),
        (0, 5, &[]),
        (34, 5, &[]),
        (u32::MAX, u32::MAX, &[]),
    ] {
        assert_eq!(game.read(duels(first, count)).await?, expected, "{first} {count}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_page_of_prizes_equals_single_reads() -> Result<()> {
    let world = World::seeded().await?;
    let World { game, alice, .. } = &world;
    world.mint(alice, Set::Natomon, 1).await?;
    for _ in 0..7 {
        world.mint(alice, Set::Gabimon, 20).await?;
    }
    world.request_draw().await?;
    world.settle_all().await?;
    let all = try_join_all((1..=141).map(|id| game.read(messages::prize(id)))).await?;
    assert!(all.iter().filter(|&&prize| prize > 0).count() >= 5);
    assert_eq!(game.read(prizes(1, u32::MAX)).await?, all[..CARDS_PER_PAGE as usize]);
    assert_eq!(game.read(prizes(100, CARDS_PER_PAGE)).await?, all[99..]);
    assert!(game.read(prizes(u32::MAX, u32::MAX)).await?.is_empty());
    Ok(())
}
