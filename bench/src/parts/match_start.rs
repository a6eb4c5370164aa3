//! From accepting a match to its first choice, between two command lines at the Hub's pace.

use crate::{
    fixtures::database::Database,
    program::{Folder, Service, first_line},
    samples::Samples,
    table::Table,
};
use anyhow::{Context, Result};
use chimera_client::Deployment;
use chimera_rules::Set;
use chimera_tests::{Hand, World};
use futures::future::try_join_all;
use std::time::{Duration, Instant};
use tokio::io::{AsyncBufReadExt, BufReader};

const MATCHES: u32 = 7;
/// Not a whole number of blocks, so that the acceptances come at different points of a slot.
const BETWEEN_STARTS: Duration = Duration::from_millis(4_300);

pub async fn run(scale: u32) -> Result<Table> {
    let (world, database, folder) = (World::start().await?, Database::absent()?, Folder::new()?);
    for player in [&world.alice, &world.bob] {
        Hand::mint(&world, player, Set::Natomon, 1).await?;
    }
    let _indexer = Service::index(&world.deployment(), &database.path).await?;
    let server = Service::serve(&world.deployment(), &database.path, "warn").await?;
    folder.join(&Deployment { api: Some(server.url.clone()), ..world.deployment() })?;
    let ids = 1..=MATCHES.div_ceil(scale);
    for _ in ids.clone() {
        // Cut short, the next command would take this one for an interrupted try of its own.
        let mut opening = folder.start("match open auto --yes --as alice")?;
        first_line(&mut opening).await?;
        opening.wait().await?;
    }
    world.node.set_pace(2_000, 30_000).await?;

    let samples = Samples(try_join_all(ids.map(|id| time_one(&folder, id))).await?);
    let (median, slowest, mut table) =
        (samples.median(), samples.percentile(100), Table::default());
    let figure = format!("median {median:.1} s, slowest {slowest:.1} s");
    table.judge("From `match accept` to the first choice", figure, "8 s", slowest <= 8.0);
    Ok(table)
}

/// The time includes the command's start and its search for a deck, which come before the sending.
async fn time_one(folder: &Folder, id: u32) -> Result<f64> {
    let _opener = folder.start(&format!("match play {id} --bot --as alice"))?;
    tokio::time::sleep(BETWEEN_STARTS * id).await;
    let start = Instant::now();
    let mut playing = folder.start(&format!("match accept {id} auto --play --as bob"))?;
    let mut lines = BufReader::new(playing.stdout.take().context("no output")?).lines();
    while !lines
        .next_line()
        .await?
        .context("it asked for no choice")?
        .contains(r#""type":"choose""#)
    {}
    Ok(start.elapsed().as_secs_f64())
}
