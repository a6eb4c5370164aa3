//! Moving a game's cards to a successor, and knowing that they have moved.

mod copying;
mod left_behind;

pub use left_behind::LeftBehind;

use crate::{Client, Error, Game, Result, Signer, chain::NewBlocks, messages};
use chimera_play::json::AnyAddress;
use chimera_rules::protocol::Address;
use reqwest::Url;
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use std::{fmt, time::Duration};
use tokio::time::timeout;
use utoipa::ToSchema;

const POLL: Duration = Duration::from_secs(1);
/// A purchase needs no API, so it waits only this long for one.
const API_PATIENCE: Duration = Duration::from_secs(2);

/// The game, on the same chain, to which a game's cards have moved.
#[serde_as]
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize, ToSchema)]
pub struct Successor {
    /// The successor's contract.
    #[serde_as(as = "AnyAddress")]
    pub contract: Address,
    /// The URL of the successor's site and API, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub api: Option<String>,
}

impl fmt::Display for Successor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let site = self.api.as_deref().and_then(|text| Url::parse(text).ok());
        match site.filter(|url| matches!(url.scheme(), "http" | "https")) {
            Some(url) => write!(f, "{} ({})", self.contract, url.as_str().trim_end_matches('/')),
            None => self.contract.fmt(f),
        }
    }
}

impl Client {
    /// Fails with [`Error::Moved`] if the game has moved. A player's copy of the deployment file may
    /// be older than the move, so the game's API is asked too.
    pub async fn check_not_moved(&self) -> Result<()> {
        let successor = match self.game.moved_to() {
            Some(marked) => Some(marked.clone()),
            None => timeout(API_PATIENCE, self.served_successor()).await.unwrap_or(None),
        };
        successor.map_or(Ok(()), |successor| Err(Error::Moved(successor)))
    }

    /// The API may serve this game with its mark, or serve the successor in its place. Either way
    /// the chain must confirm the succession.
    async fn served_successor(&self) -> Option<Successor> {
        let (api, own) = (self.deployment.api()?, self.game.address());
        let served = api.deployment().await.ok()?;
        let successor = match served.contract == own {
            true => served.moved_to?,
            false => Successor { contract: served.contract, api: self.deployment.api.clone() },
        };
        let game = Game::new(self.game.chain().clone(), successor.contract);
        (game.predecessor().await.ok()??.contract == own).then_some(successor)
    }

    /// Waits until the requests that are pending have been settled for good, so that a successor
    /// gets their cards. `signer` settles them if no keeper does. It gives up on a queue that is an
    /// hour overdue and can't be settled.
    pub async fn drain_queue(&self, signer: &Signer) -> Result<()> {
        let (game, chain) = (&self.game, self.game.chain());
        let last = game.read_best(messages::status()).await?.requests;
        let (relays, mut new_blocks) = (self.relays().await?, NewBlocks::new(chain));
        loop {
            let best = game.read_best(messages::status()).await?;
            // A dropped block can take the last requests with it.
            let last = last.min(best.requests);
            if game.read(messages::status()).await?.settled >= last {
                return Ok(());
            }
            // The development chain's keeper may be the very program that is waiting here.
            let head = game.queue_head().await?.filter(|head| {
                head.is_stalled() || chain.is_development() && head.overdue.is_some()
            });
            if let Some(head) = head.filter(|_| best.settled < last) {
                match game.signed_by(signer).include_settlement(&relays).await {
                    Ok(_) => continue,
                    Err(error) if error.is_lost_race() => {}
                    Err(_) if head.blocks_queue() => return Ok(()),
                    Err(error) if error.is_transient() => tracing::debug!(%error, "still waiting"),
                    Err(error) => return Err(error),
                }
            }
            new_blocks.wait(POLL).await;
        }
    }
}
