//! What a store refuses. These need no node.

use crate::support::Database;
use anyhow::Result;
use chimera_client::{BlockLog, Deployment, Hash};
use chimera_indexer::Store;
use chimera_play::Event;
use chimera_rules::protocol::{Address, Amount};

fn deployment() -> Deployment {
    Deployment {
        format: 1,
        nodes: Vec::new(),
        genesis_hash: Hash([1; 32]),
        contract: Address([2; 20]),
        code_hash: Hash([3; 32]),
        block: 10,
        relays: Vec::new(),
        symbol: "DEV".into(),
        api: None,
        public: None,
        moved_to: None,
    }
}

fn block(number: u32, previous: u32, event: Event) -> BlockLog {
    let events = [Event::Linked { previous, time: number.into() }, event];
    let events = events.map(|event| (1, event));
    BlockLog { number, hash: Hash([number as u8; 32]), events: events.into() }
}

fn credit(amount: Amount) -> Event {
    Event::Credited { account: Address([4; 20]), amount }
}

async fn with_one_block(database: &Database) -> Result<Store> {
    let store = Store::open(&database.location, &deployment()).await?;
    store.apply(&[block(10, 0, credit(5))]).await?;
    Ok(store)
}

async fn assert_refused(database: &Database, deployment: &Deployment, code: &str) -> Result<()> {
    let before = database.everything().await?;
    assert_eq!(Store::open(&database.location, deployment).await.unwrap_err().code(), code);
    assert_eq!(
        Store::open_read_only(&database.location, deployment).await.unwrap_err().code(),
        code
    );
    assert_eq!(database.everything().await?, before);
    Ok(())
}

#[tokio::test]
async fn another_chain_contract_or_newer_schema_is_refused_and_nothing_changes() -> Result<()> {
    for database in Database::each().await? {
        with_one_block(&database).await?.close().await;
        let other_chain = Deployment { genesis_hash: Hash([9; 32]), ..deployment() };
        assert_refused(&database, &other_chain, "other_chain").await?;
        let other_contract = Deployment { contract: Address([9; 20]), ..deployment() };
        assert_refused(&database, &other_contract, "other_contract").await?;
        database.execute("UPDATE chimera_schema SET version = version + 1").await?;
        assert_refused(&database, &deployment(), "newer_schema").await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_database_that_holds_something_else_is_left_alone() -> Result<()> {
    for database in Database::each().await? {
        let empty = Store::open_read_only(&database.location, &deployment()).await;
        assert_eq!(empty.unwrap_err().code(), "not_indexed");
        database.execute("CREATE TABLE cards (name TEXT)").await?;
        assert_refused(&database, &deployment(), "not_an_index").await?;
    }
    let notes = tempfile::tempdir()?;
    let (path, text) = (notes.path().join("notes.txt"), "Not a database. ".repeat(100));
    std::fs::write(&path, &text)?;
    let error = Store::open(&path.to_string_lossy(), &deployment()).await.unwrap_err();
    assert!(error.to_string().contains("notes.txt"), "{error}");
    assert_eq!(std::fs::read_to_string(path)?, text);
    Ok(())
}

#[tokio::test]
async fn there_is_one_writer_at_a_time_and_readers_follow_it() -> Result<()> {
    for database in Database::each().await? {
        let writer = with_one_block(&database).await?;
        let before = database.everything().await?;
        let second = Store::open(&database.location, &deployment()).await;
        assert_eq!(second.unwrap_err().code(), "second_writer");
        let reader = Store::open_read_only(&database.location, &deployment()).await?;
        let next = [block(12, 10, credit(1))];
        assert_eq!(reader.apply(&next).await.unwrap_err().code(), "read_only");
        assert_eq!(database.everything().await?, before);

        writer.close().await;
        let successor = Store::open(&database.location, &deployment()).await?;
        assert!(!successor.position().is_ready(), "it has yet to see the chain");
        let position = successor.apply(&next).await?;
        reader.subscribe().wait_for(|seen| *seen == position).await?;
        assert!(reader.position().is_ready());
    }
    Ok(())
}

#[tokio::test]
async fn blocks_commit_with_the_cursor_or_not_at_all() -> Result<()> {
    for database in Database::each().await? {
        let store = with_one_block(&database).await?;
        let (before, good) = (database.everything().await?, block(11, 10, credit(Amount::MAX - 5)));
        let overdrawn = Event::Withdrawn { account: Address([5; 20]), amount: 1 };
        let bad = [
            (block(13, 12, credit(0)), "broken_link"),
            (good.clone(), "broken_link"),
            (block(12, 11, overdrawn), "corrupt_index"),
            (block(12, 11, Event::Offered { id: 7, price: None }), "corrupt_index"),
        ];
        for (bad, code) in bad {
            assert_eq!(store.apply(&[good.clone(), bad]).await.unwrap_err().code(), code);
            assert_eq!(store.position().block, 10);
            assert_eq!(database.everything().await?, before);
        }
        assert_eq!(store.apply(&[good]).await?.last_event, 2);
        assert_eq!(database.rows("SELECT credit FROM accounts").await?, [Amount::MAX.to_string()]);
    }
    Ok(())
}
