//! `--pace`: an instant chain, or one that keeps players waiting as a public one does.

use crate::{online::Online, render::span};
use anyhow::{Context, Result};
use chimera_client::{Chain, beacon::DevBeacon, default_settings};
use chimera_rules::{
    beacon::EVMNET,
    protocol::{Beacon, Settings},
};
use clap::ValueEnum;
use serde_json::{Value, json};

const HUB_BLOCK_MILLISECONDS: u64 = 2_000;
const HUB_FINALITY_MILLISECONDS: u64 = 30_000;
const HUB_DELAY: u32 = 60;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Pace {
    /// A final block for each transaction, at once
    #[default]
    Instant,
    /// A block every 2 s, final 30 s later. A new game gets a 60 s delay and 3 s rounds
    Hub,
}

impl Pace {
    pub async fn new_game(self, chain: &Chain) -> Result<(Settings, Beacon)> {
        let (settings, beacon) = (default_settings(chain).await?, DevBeacon::new());
        Ok(match self {
            Self::Instant => (settings, beacon.beacon()),
            Self::Hub => (
                Settings { delay: HUB_DELAY, ..settings },
                beacon.with_period(EVMNET.period).beacon(),
            ),
        })
    }

    /// The node always starts instant, so that deploying and the demo take seconds at any pace.
    pub async fn apply(self, online: &Online<'_>) -> Result<()> {
        let delay = online.game.settings().await?.delay;
        if (self == Self::Hub) != (delay >= HUB_DELAY) {
            online.app.out.note(format!(
                "This game was made at another pace, so its dice still take {}. For a new game, \
                 choose another --dir.",
                span(delay.into())
            ));
        }
        if self == Self::Hub {
            let pace = json!([HUB_BLOCK_MILLISECONDS, HUB_FINALITY_MILLISECONDS]);
            let set = online.game.chain().rpc::<()>("dev_setPace", pace).await;
            set.context("The development node may be too old for --pace. Build it again")?;
        }
        Ok(())
    }
}

pub async fn finalize_best(chain: &Chain) -> Result<()> {
    let tips = chain.tips().await?;
    if tips.best != tips.finalized {
        chain.rpc::<Value>("engine_finalizeBlock", json!([tips.best.hash, null])).await?;
    }
    Ok(())
}
