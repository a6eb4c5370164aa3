//! Indexing a chain from its start, against only fetching its events.

use super::{REPEATS, fetching};
use crate::{
    fixtures::{database::Database, history::History},
    program::Service,
    samples::{Samples, rate_since},
    table::{Table, grouped},
};
use anyhow::{Result, ensure};
use chimera_indexer::{Position, Store, sync};
use std::{ops::RangeInclusive, time::Instant};
use subxt::OnlineClient;
use tokio_util::sync::CancellationToken;

const BUSY_BLOCKS: u32 = 1000;
const SPARSE_BLOCKS: u32 = 20_000;
/// On the sparse chain, one block in so many has game events.
const SPARSE_EVERY: u32 = 100;
/// Memory counts as flat if four times the blocks take no more than this much of it.
const FLAT: f64 = 1.25;

/// Every block has game events.
pub async fn busy(scale: u32) -> Result<Table> {
    let blocks = BUSY_BLOCKS.div_ceil(scale);
    let mut history = History::start(1).await?;
    history.grow_to(blocks / 4).await?;
    let (early_blocks, early_memory) = (history.blocks(), peak_memory(&history).await?);
    history.grow_to(blocks).await?;
    let memory = peak_memory(&history).await?;

    let mut table = Table::default();
    let (floor, indexer) = race(&history, &mut table).await?;
    let figure = format!("{}, {:.0}% of that", per_second(indexer), indexer / floor * 100.0);
    table.judge("Catching up", figure, "85%", indexer / floor >= 0.85);

    let plain = plain_loop(&history).await?;
    let figure = format!("{}; catching up is {:.1}× that", per_second(plain), indexer / plain);
    table.report("A plain subxt loop that stores nothing", figure);

    let figure = format!(
        "{early_memory:.0} MB over {} blocks, {memory:.0} MB over {}",
        grouped(early_blocks),
        grouped(history.blocks()),
    );
    let flat = memory <= early_memory * FLAT;
    table.judge("Peak memory of `chimera index`", figure, "flat (within 25%)", flat);
    Ok(table)
}

/// One block in a hundred has game events.
pub async fn sparse(scale: u32) -> Result<Table> {
    let mut history = History::start(SPARSE_EVERY).await?;
    history.grow_to(SPARSE_BLOCKS.div_ceil(scale)).await?;
    let mut table = Table::default();
    let (floor, indexer) = race(&history, &mut table).await?;
    let figure = format!("{}, {:.1}× that", per_second(indexer), indexer / floor);
    table.judge("Catching up", figure, "10×", indexer / floor >= 10.0);
    Ok(table)
}

/// The rates of only fetching and of indexing, measured in turns. It reports the first.
async fn race(history: &History, table: &mut Table) -> Result<(f64, f64)> {
    let (blocks, contract) = (range(history).await?, history.world.game.address().to_string());
    let (mut floor, mut indexer, mut active) = (Samples::default(), Samples::default(), 0);
    for _ in 0..REPEATS {
        let start = Instant::now();
        active =
            fetching::concurrently(history.world.chain(), blocks.clone(), &contract[2..]).await?;
        floor.push(rate_since(start, history.blocks()));
        indexer.push(index(history, active).await?);
    }
    let (blocks, active) = (grouped(history.blocks()), grouped(active));
    let work = format!("Only fetching the events of {blocks} blocks, {active} with game events");
    table.report(work, per_second(floor.median()));
    Ok((floor.median(), indexer.median()))
}

/// The rate of filling a new database. Connecting and reading the metadata are part of it.
async fn index(history: &History, active: u32) -> Result<f64> {
    let (database, deployment) = (Database::absent()?, history.world.deployment());
    let store = Store::open(database.location()?, &deployment).await?;
    let (head, done) = (history.head().await?, CancellationToken::new());
    let stop_at_head = |position: Position| {
        if position.block >= head {
            done.cancel();
        }
    };
    let start = Instant::now();
    sync::run(store.clone(), deployment, stop_at_head, done.clone()).await?;
    let rate = rate_since(start, history.blocks());
    store.close().await;

    let stored = sqlx::query_scalar("SELECT COUNT(*) FROM blocks");
    let stored: u32 = stored.fetch_one(&mut database.connect().await?).await?;
    ensure!(stored == active, "{active} blocks have game events, but {stored} were indexed");
    Ok(rate)
}

async fn plain_loop(history: &History) -> Result<f64> {
    let client = OnlineClient::from_insecure_url(history.world.node.url()).await?;
    let blocks = range(history).await?;
    let start = Instant::now();
    let emitted = fetching::one_by_one(&client, blocks).await?;
    ensure!(emitted >= history.blocks(), "the plain loop saw only {emitted} events");
    Ok(rate_since(start, history.blocks()))
}

/// The megabytes that a new process takes to index the whole history.
async fn peak_memory(history: &History) -> Result<f64> {
    let database = Database::absent()?;
    Service::index(&history.world.deployment(), &database.path).await?.peak_memory()
}

async fn range(history: &History) -> Result<RangeInclusive<u32>> {
    Ok(history.world.deployment().block..=history.head().await?)
}

fn per_second(rate: f64) -> String {
    format!("{} blocks a second", grouped(rate))
}
