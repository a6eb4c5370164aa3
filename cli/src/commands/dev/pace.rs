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
use std::time::Duration;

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
    /// The pace at which a chain runs now.
    pub async fn of(chain: &Chain) -> Result<Self> {
        let pace = chain.pace().await?;
        let is_as_slow = pace.inclusion >= Duration::from_millis(HUB_BLOCK_MILLISECONDS)
            && pace.finality >= Duration::from_millis(HUB_FINALITY_MILLISECONDS);
        Ok(if is_as_slow { Self::Hub } else { Self::Instant })
    }

    /// The default settings of a new game at this pace.
    pub async fn settings(self, chain: &Chain) -> Result<Settings> {
        let settings = default_settings(chain).await?;
        Ok(if self == Self::Hub { Settings { delay: HUB_DELAY, ..settings } } else { settings })
    }

    /// The development beacon of a new game at this pace.
    pub fn beacon(self) -> Beacon {
        match self {
            Self::Instant => DevBeacon::new().beacon(),
            Self::Hub => DevBeacon::new().with_period(EVMNET.period).beacon(),
        }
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
