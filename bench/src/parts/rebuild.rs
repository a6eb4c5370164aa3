//! How long an upgrade keeps the API of a large game out of service.

use crate::{
    fixtures::database::{Database, Size},
    program::{Service, http_client},
    table::{Table, grouped},
};
use anyhow::{Result, ensure};
use chimera_client::Deployment;
use chimera_tests::{World, back_to_first_schema};
use reqwest::StatusCode;
use sqlx::{Connection, Executor};
use std::{
    fs::{self, File},
    time::{Duration, Instant},
};
use tokio::net::TcpListener;

const POLL: Duration = Duration::from_millis(100);

pub async fn run(scale: u32) -> Result<Table> {
    let (world, size) = (World::start().await?, Size::FULL.divided(scale));
    let database = Database::with_whole_log(&world, size).await?;
    // The game is invented, so its deployment names a node that never answers.
    let silent = TcpListener::bind("127.0.0.1:0").await?;
    let nodes = vec![format!("ws://{}", silent.local_addr()?)];
    let deployment = Deployment { nodes, ..world.deployment() };
    drop(world);

    let mut db = database.connect().await?;
    db.execute(&*back_to_first_schema()).await?;
    db.close().await?;
    // Else the kernel would write the file out while the rebuild is being timed.
    File::open(&database.path)?.sync_all()?;

    let (client, started) = (http_client()?, Instant::now());
    let mut index = Service::start("index", &deployment, &database.path, "warn").await?;
    let stats = format!("{}/v1/stats", index.url);
    while client.get(&stats).send().await?.status() == StatusCode::SERVICE_UNAVAILABLE {
        index.check_running()?;
        tokio::time::sleep(POLL).await;
    }
    let (seconds, memory) = (started.elapsed().as_secs_f64(), index.peak_memory()?);
    index.stop().await?;

    let counts = "SELECT (SELECT COUNT(*) FROM contests WHERE status = 'fought'), last_event
                  FROM sync_state";
    let (duels, events): (u32, u32) =
        sqlx::query_as(counts).fetch_one(&mut database.connect().await?).await?;
    ensure!(duels == size.duels, "the rebuilt index has {duels} duels");

    let mut table = Table::default();
    let [cards, duels, sales, events] = [size.cards, duels, size.sales, events].map(grouped);
    let game = format!("{cards} cards, {duels} duels and {sales} sales, in {events} events");
    table.report(format!("Until the API answers, with {game}"), format!("{seconds:.1} s"));
    table.report("Peak memory of `chimera index`", format!("{memory:.0} MB"));
    let megabytes = fs::metadata(&database.path)?.len() as f64 / 1e6;
    table.report("The SQLite file", format!("{} MB", grouped(megabytes)));
    Ok(table)
}
