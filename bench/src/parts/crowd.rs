//! A crowd that mints from the command line, under `chimera dev --pace hub`.

use crate::{
    program::{Folder, first_line, http_client, stop},
    samples::Samples,
    table::Table,
};
use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use serde_json::Value;
use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};
use tokio::time::{sleep, timeout};

/// One for each block in five minutes, which puts at least one in every 3 s round.
const MINTS: u32 = 150;
const EVERY: Duration = Duration::from_secs(2);
const PLAYERS: [&str; 5] = ["alice", "bob", "charlie", "dave", "eve"];
const PATIENCE: Duration = Duration::from_secs(600);

pub async fn run(scale: u32) -> Result<Table> {
    let folder = Folder::new()?;
    let mut dev = folder.start("dev --pace hub --empty --port 0 --rpc-port 0")?;
    let ready = first_line(&mut dev).await?;
    let (site, client) = (ready["site"].as_str().context("dev did not start")?, http_client()?);

    let mint = async |turn: u32| {
        sleep(EVERY * turn).await;
        let (start, player) = (Instant::now(), PLAYERS[turn as usize % PLAYERS.len()]);
        let mut command = folder.start(&format!("mint natomon --count 3 --as {player}"))?;
        let card = first_line(&mut command).await?;
        let seen = start.elapsed().as_secs_f64();
        ensure!(command.wait().await?.success(), "a mint failed: {card}");
        let url = format!("{site}/v1/cards/{}", card["id"]);
        while !client.get(&url).send().await?.status().is_success() {
            sleep(Duration::from_millis(250)).await;
        }
        Ok([seen, start.elapsed().as_secs_f64()])
    };
    let mints = try_join_all((0..MINTS.div_ceil(scale)).map(mint));
    let times = timeout(EVERY * MINTS + PATIENCE, mints).await.context("the queue is stuck")??;

    let mut table = Table::default();
    let requests: Value =
        client.get(format!("{site}/v1/requests?limit=200")).send().await?.json().await?;
    let requests = requests["items"].as_array().context("no requests")?;
    ensure!(requests.len() == times.len(), "{} mints were paid for", requests.len());
    let rounds: BTreeSet<_> = requests.iter().filter_map(|item| item["round"].as_u64()).collect();
    let span = rounds.last().zip(rounds.first()).map_or(0, |(last, first)| last - first + 1);
    table.report("Mints", format!("{}, in {} of {span} rounds", times.len(), rounds.len()));

    for (index, work, target) in
        [(0, "Until the cards are shown", 80.0), (1, "Until the index has them", 110.0)]
    {
        let samples = |times: &[[f64; 2]]| Samples(times.iter().map(|time| time[index]).collect());
        let (all, fifth) = (samples(&times), times.len().div_ceil(5));
        let [first, last] =
            [&times[..fifth], &times[times.len() - fifth..]].map(|part| samples(part).median());
        let (p50, p95) = (all.median(), all.percentile(95));
        let figure = format!("p50 {p50:.1} s, p95 {p95:.1} s");
        table.judge(work, figure, &format!("{target} s"), p95 <= target);
        let trend = format!("{first:.1} s, then {last:.1} s");
        // A block's time is the finest step that the chain takes.
        let is_flat = last - first <= EVERY.as_secs_f64();
        table.judge(
            "The same, median of the first fifth and of the last",
            trend,
            "no rise",
            is_flat,
        );
    }
    // `dev` must stop its node before the folder is removed.
    stop(dev).await?;
    Ok(table)
}
