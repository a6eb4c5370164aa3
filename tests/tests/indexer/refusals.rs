//! `index --once` succeeds only if it has caught up, and says what stands in its way.

use crate::support::{
    Database, DeadNode, Pooler, Process, assert_fresh, fresh_index, story, through,
};
use anyhow::Result;
use chimera_rules::Set;
use chimera_tests::World;
use nix::sys::signal::Signal;

/// What the command printed, if it failed.
async fn index_once(world: &World, location: &str) -> Result<Option<String>> {
    let output =
        Process::start(&["index", "--once"], &world.deployment(), location)?.output().await?;
    Ok((!output.status.success()).then_some(String::from_utf8(output.stdout)?))
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_run_that_is_stopped_early_does_not_succeed() -> Result<()> {
    let (world, database) = (World::start().await?, Database::sqlite()?);
    let dead = DeadNode::new()?;
    let nowhere = through(&world, &[&dead.url]);
    let mut index =
        Process::start(&["index", "--once", "--port", "0"], &nowhere, &database.location)?;
    index.url().await?;
    assert_eq!(index.signal(Signal::SIGTERM).await?.status.code(), Some(130));
    assert_eq!(index_once(&world, &database.location).await?, None);
    Ok(())
}

mod postgres {
    use super::*;

    #[tokio::test]
    #[ignore = "needs the development node: run `cargo xtask test`"]
    async fn a_write_that_can_never_succeed_ends_the_run_with_its_remedy() -> Result<()> {
        let database = Database::postgres().await?;
        let world = World::start().await?;
        fresh_index(&world, &database).await?;
        story::mint(&world, &world.alice, Set::Gabimon, 1).await?;
        for (option, remedy) in [
            ("role=pg_read_all_data", "lacks a permission"),
            ("default_transaction_read_only=on", "read-only"),
        ] {
            let mut location = reqwest::Url::parse(&database.location)?;
            location.query_pairs_mut().append_pair("options", &format!("-c {option}"));
            let error = index_once(&world, location.as_str()).await?.unwrap_or_default();
            assert!(error.contains(remedy) && !error.contains("is up"), "{error}");
        }
        let fill_the_disk = "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN RAISE disk_full; END';
            CREATE TRIGGER no_room BEFORE INSERT ON events EXECUTE FUNCTION no_room()";
        database.execute(fill_the_disk).await?;
        let error = index_once(&world, &database.location).await?.unwrap_or_default();
        assert!(error.contains("Make room"), "{error}");
        Ok(())
    }
}

mod pooler {
    use super::*;

    #[tokio::test]
    #[ignore = "needs the development node: run `cargo xtask test`"]
    async fn pgbouncer_works_in_session_mode_and_is_named_otherwise() -> Result<()> {
        const IGNORING: &str = "ignore_startup_parameters = extra_float_digits";
        let database = Database::postgres().await?;
        let world = World::start().await?;
        story::mint(&world, &world.alice, Set::Gabimon, 1).await?;
        for (settings, remedy) in [
            (String::new(), Some(IGNORING)),
            (format!("{IGNORING}\npool_mode = transaction"), Some("pool_mode = session")),
            (IGNORING.into(), None),
        ] {
            let pooler = Pooler::start(&database, &settings).await?;
            match (index_once(&world, &pooler.location).await?, remedy) {
                (Some(error), Some(remedy)) => assert!(error.contains(remedy), "{error}"),
                (error, remedy) => assert_eq!(error.as_deref(), remedy),
            }
        }
        assert_fresh(&world, &database).await
    }
}
