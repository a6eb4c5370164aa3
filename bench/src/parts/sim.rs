//! `chimera sim --runs`, on one core and on two.

use super::REPEATS;
use crate::{
    program::{chimera, output},
    samples::{Samples, rate_since},
    table::{Table, grouped},
};
use anyhow::Result;
use std::time::Instant;
use tokio::process::Command;

const RUNS: u32 = 300_000;
/// Four cards a side.
const DECKS: [&str; 2] =
    ["660333:second,701764:first,701967+61899:best", "61985:first,702318+61268:best,660754:best"];

pub async fn run(scale: u32) -> Result<Table> {
    let runs = RUNS.div_ceil(scale);
    let [mut one, mut two, mut apart] = <[Samples; 3]>::default();
    for _ in 0..REPEATS {
        // A virtual machine's cores can differ in speed, so neither stands for both.
        let (first, second) =
            (duels_per_second("0", runs).await?, duels_per_second("1", runs).await?);
        one.push(first.midpoint(second));
        two.push(duels_per_second("0,1", runs).await?);
        let (first, second) =
            tokio::try_join!(duels_per_second("0", runs / 2), duels_per_second("1", runs / 2))?;
        apart.push(first + second);
    }
    let (one, two, apart) = (one.median(), two.median(), apart.median());
    let figure = |rate| format!("{} a second, {:.2}×", grouped(rate), rate / one);
    let mut table = Table::default();
    table.report("Natomon duels on one core", format!("{} a second", grouped(one)));
    table.judge("On two cores", figure(two), "1.8×", two / one >= 1.8);
    table.report("Two separate processes, a core each", figure(apart));
    Ok(table)
}

async fn duels_per_second(cores: &str, runs: u32) -> Result<f64> {
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", cores]).arg(chimera()?).args(["sim", "natomon"]).args(DECKS);
    command.args(["--json", "--runs", &runs.to_string()]);
    let start = Instant::now();
    output(&mut command).await?;
    Ok(rate_since(start, runs))
}
