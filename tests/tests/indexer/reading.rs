//! What API users see while the chain moves and the database comes and goes.

use crate::support::{Database, Follower, Switch, assert_fresh, get_json, story, until_ready_is};
use anyhow::{Context, Result};
use chimera_client::messages;
use chimera_indexer::{Store, api};
use chimera_rules::Set;
use chimera_tests::{Server, World};
use sqlx::Executor;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn paging_through_ties_while_minting_shows_each_card_once_and_prices_exactly() -> Result<()> {
    let world = World::start().await?;
    for database in Database::each().await? {
        let newest =
            *story::mint(&world, &world.alice, Set::Elemental, 12).await?.last().context("none")?;
        // JavaScript would round this as a number.
        let price = (1 << 70) + 1;
        world.game.signed_by(&world.alice).send(messages::offer(newest, Some(price))).await?;
        let mut follower = Follower::start(&database.location, world.deployment()).await?;
        follower.catch_up(&world).await?;
        let api = follower.serve(&world).await?;
        let card = get_json(format!("{}/v1/cards/{newest}", api.url)).await?;
        assert_eq!(card["price"], price.to_string());

        // There are only three counts of elements.
        let first_page = format!("{}/v1/cards?sort=-element_count&limit=5", api.url);
        let (mut seen, mut url) = (Vec::new(), first_page.clone());
        loop {
            let page = get_json(url).await?;
            let items = page["items"].as_array().context("no items")?;
            seen.extend(items.iter().filter_map(|card| card["id"].as_u64()));
            let Some(cursor) = page["next"].as_str() else { break };
            url = format!("{first_page}&cursor={cursor}");
            story::mint(&world, &world.bob, Set::Elemental, 2).await?;
            follower.catch_up(&world).await?;
        }
        seen.sort_unstable();
        assert!(seen.windows(2).all(|pair| pair[0] != pair[1]), "{seen:?}");
        assert!(seen.starts_with(&Vec::from_iter(1..=newest.into())), "{seen:?}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_sqlite_file_that_is_locked_for_a_while_loses_no_block() -> Result<()> {
    let (world, database) = (World::start().await?, Database::sqlite()?);
    let mut follower = Follower::start(&database.location, world.deployment()).await?;
    follower.catch_up(&world).await?;

    let mut other_program = database.connect().await?;
    other_program.execute("BEGIN IMMEDIATE").await?;
    story::short(&world).await?;
    follower.store.subscribe().wait_for(|position| !position.is_ready()).await?;
    other_program.execute("ROLLBACK").await?;

    follower.catch_up(&world).await?;
    assert_fresh(&world, &database).await
}

mod postgres {
    use super::*;

    #[tokio::test]
    #[ignore = "needs the development node: run `cargo xtask test`"]
    async fn a_server_going_away_and_coming_back_loses_no_block() -> Result<()> {
        let database = Database::postgres().await?;
        let (world, switch) = (World::start().await?, Switch::before(&database.location).await?);
        let cards = story::short(&world).await?;
        let mut follower = Follower::start(&switch.url, world.deployment()).await?;
        let reader = Store::open_read_only(&switch.url, &world.deployment()).await?;
        let api = Server::start(api::router(reader, world.deployment())).await?;
        until_ready_is(200, &api.url).await?;

        switch.turn(false);
        story::give_away(&world, cards[0]).await?;
        follower.store.subscribe().wait_for(|position| !position.is_ready()).await?;
        until_ready_is(503, &api.url).await?;
        story::give_away(&world, cards[1]).await?;

        switch.turn(true);
        follower.catch_up(&world).await?;
        until_ready_is(200, &api.url).await?;
        let card = get_json(format!("{}/v1/cards/{}", api.url, cards[1])).await?;
        assert_eq!(card["owner"], world.bob.address().to_string());
        let second = Store::open(&database.location, &world.deployment()).await;
        assert_eq!(second.unwrap_err().code(), "second_writer", "the lock is taken again");
        assert_fresh(&world, &database).await
    }
}
