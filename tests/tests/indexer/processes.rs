//! `chimera index`, `serve`, `host` and `verify` as separate processes.

use crate::support::{
    Action, Database, Process, Proxy, assert_fresh, fresh_index, get_json, story, through,
    until_ready_is,
};
use anyhow::{Context, Result};
use chimera_indexer::Store;
use chimera_rules::{Dice, Seed, Set};
use chimera_tests::{World, back_to_first_schema, eventually};
use nix::sys::signal::Signal;
use std::{os::unix::process::ExitStatusExt, time::Duration};

const CURSOR_MATCHES_THE_LOG: &str = "SELECT block FROM sync_state
    WHERE last_event = (SELECT COUNT(*) FROM events)
    AND last_link = (SELECT COALESCE(MAX(number), 0) FROM blocks)";

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_indexer_killed_at_20_seeded_moments_ends_equal_to_a_fresh_one() -> Result<()> {
    let (world, databases) = (World::start().await?, Database::each().await?);
    let proxy = Proxy::start(world.node.url()).await?;
    let (deployment, mut dice) =
        (through(&world, &[&proxy.url]), Dice::new(Seed::from_hash([9; 32])));
    let mut cursors = std::collections::BTreeSet::new();
    for (round, set) in (1..=20).zip(Set::ALL.into_iter().cycle()) {
        // Two more blocks to fetch, of which the second takes a while to write.
        story::mint(&world, &world.alice, set, 10).await?;
        for database in &databases {
            let (reads, delay) = (1 + dice.below(2), Duration::from_millis(dice.below(80).into()));
            let mut seen = proxy.on(|method, _| method == "state_getStorage", || Action::Forward);
            let indexer = Process::start(&["index"], &deployment, &database.location)?;
            let moment =
                tokio::time::timeout(Duration::from_secs(120), seen.wait_for(|&n| n >= reads));
            let reached = moment.await.is_ok();
            // On a slow machine, all the earlier runs may have died before their first commit.
            if reached && round == 20 && cursors.len() == 1 {
                eventually("the cursor moves", async || {
                    Ok(database
                        .rows(CURSOR_MATCHES_THE_LOG)
                        .await?
                        .into_iter()
                        .find(|at| !cursors.contains(at)))
                })
                .await?;
            }
            tokio::time::sleep(delay).await;
            let output = indexer.signal(Signal::SIGKILL).await?;
            assert!(reached && output.status.signal() == Some(9), "{output:?}");
            let cursor = database.rows(CURSOR_MATCHES_THE_LOG).await?.pop();
            cursors.insert(cursor.context("the cursor and the rows disagree")?);
        }
    }
    assert!(cursors.len() > 1, "every run died before it wrote anything");
    for database in &databases {
        fresh_index(&world, database).await?;
        assert_fresh(&world, database).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn two_servers_follow_one_indexer_and_all_stop_cleanly() -> Result<()> {
    let world = World::start().await?;
    let deployment = world.deployment();
    for database in Database::each().await? {
        let run = |command| Process::start(command, &deployment, &database.location);
        let cards = story::mint(&world, &world.alice, Set::Gabimon, 2).await?;
        let indexer = run(&["index"])?;
        eventually("the index exists", async || {
            Ok(Store::open_read_only(&database.location, &deployment).await.ok().map(drop))
        })
        .await?;
        let mut servers = [run(&["serve", "--port", "0"])?, run(&["serve", "--port", "0"])?];
        let urls = [servers[0].url().await?, servers[1].url().await?];
        let mut listeners = Vec::new();
        for url in &urls {
            until_ready_is(200, url).await?;
            listeners.push(reqwest::get(format!("{url}/v1/events?type=transfer")).await?);
        }

        let second = run(&["index"])?.output().await?;
        assert!(!second.status.success() && format!("{second:?}").contains("second_writer"));

        story::give_away(&world, cards[0]).await?;
        let bob = world.bob.address().to_string();
        for (url, mut listener) in urls.iter().zip(listeners) {
            let mut heard = String::new();
            while !heard.contains(&bob) {
                heard +=
                    &String::from_utf8_lossy(&listener.chunk().await?.context("the stream ended")?);
            }
            assert_eq!(get_json(format!("{url}/v1/cards/{}", cards[0])).await?["owner"], bob);
        }
        let verified = run(&["verify"])?.output().await?;
        assert!(verified.status.success(), "{verified:?}");

        for process in servers.into_iter().chain([indexer]) {
            let output = process.signal(Signal::SIGTERM).await?;
            assert!(output.status.success(), "{output:?}");
        }
        assert_fresh(&world, &database).await?;

        database.execute("UPDATE cards SET rarity_score = 1 WHERE id = 1").await?;
        let caught = run(&["verify"])?.output().await?;
        assert!(!caught.status.success() && format!("{caught:?}").contains("cards.rarity_score"));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn verify_refuses_an_old_index_and_host_rebuilds_it() -> Result<()> {
    let (world, database) = (World::start().await?, Database::sqlite()?);
    let run = |command| Process::start(command, &world.deployment(), &database.location);
    let card = story::mint(&world, &world.alice, Set::Gabimon, 1).await?[0];
    fresh_index(&world, &database).await?;
    database.execute(&back_to_first_schema()).await?;
    story::give_away(&world, card).await?;

    let refused = run(&["verify"])?.output().await?;
    assert!(!refused.status.success() && format!("{refused:?}").contains("not_indexed"));
    let mut host = run(&["host", "--as", "ferdie", "--port", "0"])?;
    until_ready_is(200, &host.url().await?).await?;
    assert_fresh(&world, &database).await
}
