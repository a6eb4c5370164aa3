//! How long a player waits for a fight, on `chimera dev --pace hub`, which has the Hub's blocks,
//! delay and rounds.

use crate::{
    program::{Folder, first_line, stop},
    samples::Samples,
    table::Table,
};
use anyhow::{Result, ensure};
use futures::future::try_join_all;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const FIGHTS: u32 = 7;
/// Not a whole number of blocks or of the beacon's rounds, so that fights start at different points of both.
const BETWEEN_FIGHTS: Duration = Duration::from_millis(4_300);

pub async fn duel(scale: u32) -> Result<Table> {
    let fight = async |folder: &Folder, _| {
        let mut opening = folder.start("duel open natomon auto --as alice")?;
        let id = first_line(&mut opening).await?["id"].take();
        let fought =
            first_line(&mut folder.start(&format!("duel accept {id} auto --as bob"))?).await?;
        ensure!(fought["status"] == "fought", "duel {id} was not fought");
        Ok(())
    };
    measure(scale, "From `duel open` to the fight", 75, fight).await
}

pub async fn ladder(scale: u32) -> Result<Table> {
    // A command that is repeated while it waits follows its first try, so each fight has its own player.
    let fight = async |folder: &Folder, turn| {
        let entry =
            first_line(&mut folder.start(&format!("ladder natomon auto --as p{turn}"))?).await?;
        ensure!(entry["status"] == "fought" || turn == 0, "there was no fight: {entry}");
        Ok(())
    };
    measure(scale, "From `ladder` to the fight", 68, fight).await
}

/// Alice, Bob and a player for each turn, from `p0`, each have 20 Natomon before `fight` is timed.
async fn measure(
    scale: u32,
    work: &str,
    most_seconds: u8,
    fight: impl AsyncFn(&Folder, u32) -> Result<()>,
) -> Result<Table> {
    let (folder, turns) = (&Folder::new()?, 0..FIGHTS.div_ceil(scale));
    let mut dev = folder.start("dev --pace hub --empty --port 0 --rpc-port 0")?;
    first_line(&mut dev).await?;
    let run = async |command: String| {
        ensure!(
            folder.start(&command)?.wait_with_output().await?.status.success(),
            "{command} failed"
        );
        Ok(())
    };
    let players: Vec<_> = turns.clone().map(|turn| format!("p{turn}")).collect();
    for name in &players {
        run(format!("account new {name}")).await?;
    }
    try_join_all(players.iter().map(|name| run(format!("send 500 {name} --as charlie")))).await?;
    let everyone = players.iter().map(String::as_str).chain(["alice", "bob"]);
    try_join_all(everyone.map(|name| run(format!("mint natomon --count 20 --as {name}")))).await?;

    let time = async |turn| {
        sleep(BETWEEN_FIGHTS * turn).await;
        let start = Instant::now();
        fight(folder, turn).await.map(|()| start.elapsed().as_secs_f64())
    };
    let samples = Samples(try_join_all(turns.map(time)).await?);
    stop(dev).await?;
    let (median, slowest, mut table) =
        (samples.median(), samples.percentile(100), Table::default());
    let figure = format!("median {median:.1} s, slowest {slowest:.1} s");
    table.judge(work, figure, &format!("{most_seconds} s"), slowest <= most_seconds.into());
    Ok(table)
}
