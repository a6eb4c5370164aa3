//! One card over HTTP, against the route that does nothing.

use super::REPEATS;
use crate::{
    fixtures::database::{Database, Size},
    program::{Service, output, word_after},
    samples::Samples,
    table::{Table, grouped},
};
use anyhow::{Context, Result, ensure};
use chimera_tests::World;
use std::io::Write;
use tokio::process::Command;

/// A tenth of the full size: the cost of one card does not depend on it.
const SMALLER: u32 = 10;

/// For wrk: every request has a URL of its own, so that the server's cache never answers.
const NEVER_REPEAT: &str = r#"
local sent = 0
request = function()
  sent = sent + 1
  local padding = string.rep("&", math.floor(sent / CARDS))
  return wrk.format("GET", "/v1/cards/" .. (sent % CARDS + 1) .. "?" .. padding)
end
"#;

pub async fn run(scale: u32) -> Result<Table> {
    let world = World::start().await?;
    let size = Size::FULL.divided(SMALLER * scale);
    let database = Database::generate(&world, size).await?;
    let server = Service::serve(&world.deployment(), &database.path, "warn").await?;
    let url = &server.url;

    let (mut health, mut card) = (Samples::default(), Samples::default());
    for _ in 0..REPEATS.div_ceil(scale as usize) {
        health.push(requests_per_second(&mut wrk(&format!("{url}/health"))).await?);
        card.push(requests_per_second(&mut wrk(&format!("{url}/v1/cards/1"))).await?);
    }
    let mut script = tempfile::NamedTempFile::new()?;
    write!(script, "local CARDS = {}{NEVER_REPEAT}", size.cards)?;
    let uncached = requests_per_second(wrk(url).arg("--script").arg(script.path())).await?;

    let (health, card) = (health.median(), card.median());
    let figure = |rate| format!("{} a second, {:.0}%", grouped(rate), rate / health * 100.0);
    let mut table = Table::default();
    table.report("`/health`", format!("{} a second", grouped(health)));
    table.judge("One card", figure(card), "40% of `/health`", card / health >= 0.4);
    table.report("A card that is not in the cache", figure(uncached));
    Ok(table)
}

fn wrk(url: &str) -> Command {
    let mut command = Command::new("wrk");
    command.args(["--threads=1", "--connections=32", "--duration=1s", url]);
    command
}

async fn requests_per_second(wrk: &mut Command) -> Result<f64> {
    let report = output(wrk).await?;
    let failed = report.contains("Non-2xx") || report.contains("Socket errors");
    ensure!(!failed, "some requests failed:\n{report}");
    Ok(word_after(&report, "Requests/sec:").context("wrk gave no rate")?.parse()?)
}
