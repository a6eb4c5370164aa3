//! Measures every figure in `docs/performance.md`, and prints them as Markdown.

mod fixtures;
mod parts;
mod program;
mod samples;
mod table;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use std::time::Instant;

/// Chimera's benchmarks. Run them on an idle Linux machine, with `cargo xtask bench`.
#[derive(Parser)]
struct Options {
    /// What to measure. The default is everything.
    parts: Vec<Part>,
    /// Divides the off-chain work by this, for a quick trial.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
    scale: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// The contract's size, and the weight of its calls.
    OnChain,
    /// The simulator, on one core and on two.
    Sim,
    /// Catch-up when every block has game events, and its memory.
    Busy,
    /// Catch-up when one block in a hundred has game events.
    Sparse,
    /// From a block's finality to its event on /v1/events.
    Latency,
    /// One card over HTTP. It needs wrk.
    Http,
    /// Queries and memory with a million duels. It needs 2 GB of temporary space.
    Queries,
    /// Rebuilding an older release's index of a million duels. It needs 8 GB of temporary space.
    Rebuild,
    /// A crowd that mints for five minutes at the Hub's pace.
    Crowd,
    /// A player's commands with 28,000 cards, 100,000 duels and a distant node.
    Commands,
    /// A match's turns through the relay, alone and among 500 matches.
    Relay,
    /// From opening a duel to seeing its fight, at the Hub's pace.
    Duel,
    /// From accepting a match to its first choice, at the Hub's pace.
    MatchStart,
    /// Moving a game of 28,000 cards to a successor.
    Move,
    /// How often the bot wins.
    Bot,
    /// How often a player with a larger collection wins.
    Fairness,
    /// From entering a ladder to seeing the fight, at the Hub's pace.
    Ladder,
    /// How even a season's fights are, and where rich players finish.
    Season,
}

impl Part {
    fn title(self) -> &'static str {
        match self {
            Self::OnChain => "On-chain",
            Self::Sim => "Simulation",
            Self::Busy => "Catching up with a busy chain",
            Self::Sparse => "Catching up with a quiet chain",
            Self::Latency => "From finality to the event stream",
            Self::Http => "One card over HTTP",
            Self::Queries => "Queries as the game grows tenfold",
            Self::Rebuild => "Rebuilding an index",
            Self::Crowd => "A crowd at the Hub's pace",
            Self::Commands => "Commands in a full game",
            Self::Relay => "A turn through the relay",
            Self::Duel => "A duel at the Hub's pace",
            Self::MatchStart => "Starting a match at the Hub's pace",
            Self::Move => "Moving a full game",
            Self::Bot => "The bot",
            Self::Fairness => "Fairness",
            Self::Ladder => "A ladder's fight at the Hub's pace",
            Self::Season => "A ladder's season",
        }
    }

    async fn run(self, scale: u32) -> Result<String> {
        let table = match self {
            Self::OnChain => return chimera_tests::weights::report().await,
            Self::Sim => parts::sim::run(scale).await,
            Self::Busy => parts::catch_up::busy(scale).await,
            Self::Sparse => parts::catch_up::sparse(scale).await,
            Self::Latency => parts::latency::run(scale).await,
            Self::Http => parts::http::run(scale).await,
            Self::Queries => parts::queries::run(scale).await,
            Self::Rebuild => parts::rebuild::run(scale).await,
            Self::Crowd => parts::crowd::run(scale).await,
            Self::Commands => parts::commands::run(scale).await,
            Self::Relay => parts::relay::run(scale).await,
            Self::Duel => parts::fights::duel(scale).await,
            Self::MatchStart => parts::match_start::run(scale).await,
            Self::Move => parts::succession::run(scale).await,
            Self::Bot => Ok(parts::bot::run(scale)),
            Self::Fairness => Ok(parts::fairness::run(scale)),
            Self::Ladder => parts::fights::ladder(scale).await,
            Self::Season => Ok(parts::season::run(scale)),
        };
        Ok(table?.to_string())
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let Options { parts, scale } = Options::parse();
    if cfg!(debug_assertions) || scale > 1 {
        eprintln!("This is a trial: only a release build at full scale gives figures to quote.");
    }
    let parts = if parts.is_empty() { Part::value_variants() } else { &parts };
    // Ctrl-C drops the part in hand, which stops its processes and removes its files.
    tokio::select! {
        measured = measure(parts, scale) => measured,
        _ = tokio::signal::ctrl_c() => anyhow::bail!("interrupted"),
    }
}

async fn measure(parts: &[Part], scale: u32) -> Result<()> {
    for part in parts {
        println!("### {}\n", part.title());
        let start = Instant::now();
        println!("{}", part.run(scale).await.context(part.title())?);
        eprintln!("That took {:.0} s.\n", start.elapsed().as_secs_f64());
    }
    Ok(())
}
