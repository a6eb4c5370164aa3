//! A data folder together with its game: what the ledger, the house and a bot work from.

use crate::{
    Deployment, Error, Game, MatchSession, Result, Signer,
    beacon::{Relays, evmnet_relays},
    deployment::serve_dev_beacon,
    folder::{Folder, outbox::Outbox, seats, secrets},
    messages,
};
use chimera_play::{
    Contest,
    matches::{Route, Seat},
    older::Secret,
};
use chimera_rules::{
    beacon::EVMNET,
    protocol::{Address, MatchId},
};
use std::sync::atomic::AtomicBool;

pub struct Client {
    pub folder: Folder,
    pub deployment: Deployment,
    pub game: Game,
    pub(crate) observer: Box<dyn Observer>,
    /// A faulty API is waited for, and warned of, only once.
    pub(crate) has_api_failed: AtomicBool,
}

/// Hears what a person at the program would want to know. By default, warnings go to the log.
pub trait Observer: Send + Sync {
    fn warn(&self, warning: &str) {
        tracing::warn!("{warning}");
    }

    /// The wait lasts until the returned meter is dropped.
    fn begin(&self, _wait: Wait) -> Meter {
        Box::new(|_| ())
    }
}

/// Something that may take long.
pub enum Wait {
    Cards { at_most: usize },
    Prizes { at_most: usize },
}

/// Is called with each further number of cards or prizes that have been read.
pub type Meter = Box<dyn Fn(usize) + Send + Sync>;

struct Log;

impl Observer for Log {}

impl Client {
    /// `game` is what [`Deployment::connect`] gave.
    pub fn new(folder: Folder, deployment: Deployment, game: Game) -> Self {
        Self { folder, deployment, game, observer: Box::new(Log), has_api_failed: false.into() }
    }

    pub fn with_observer(self, observer: impl Observer + 'static) -> Self {
        Self { observer: Box::new(observer), ..self }
    }

    pub fn outbox(&self, signer: Signer) -> Outbox {
        Outbox::new(self.folder.clone(), self.game.clone(), signer)
    }

    /// The folder's unfinished matches whose seats are `wanted`.
    pub async fn seats(&self, wanted: impl Fn(&Seat) -> bool) -> Result<Vec<seats::Live>> {
        let warn = |error: Error| self.observer.warn(&error.to_string());
        seats::live(&self.folder, &self.game, wanted, warn).await
    }

    /// An older game's unrevealed duels whose secrets are `wanted`.
    pub async fn secrets(&self, wanted: impl Fn(&Secret) -> bool) -> Result<Vec<Contest>> {
        let warn = |error: Error| self.observer.warn(&error.to_string());
        secrets::live(&self.folder, &self.game, wanted, warn).await
    }

    /// Starts to play a match from the folder's seat that has this `key`.
    pub fn play_match(
        &self,
        signer: &Signer,
        id: MatchId,
        key: Address,
        route: Route,
    ) -> Result<MatchSession> {
        let (seat, store) = seats::take(&self.folder, id, key)?;
        let (game, api) = (self.game.clone(), self.deployment.api());
        MatchSession::play(game, id, api, route, (signer.clone(), seat, store))
    }

    /// Settles a queue that has stalled, since it refuses new requests until then. Fails if the
    /// beacon has no dice for it.
    pub async fn clear_stalled_queue(&self, signer: &Signer) -> Result<()> {
        while self.game.queue_head().await?.is_some_and(|head| head.blocks_queue()) {
            match self.game.signed_by(signer).include_settlement(&self.relays().await?).await {
                Err(error) if !error.is_lost_race() => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    /// The beacon's relays. A game that names none gets drand's if its dice are evmnet's, and else
    /// on the development chain one inside this process.
    pub async fn relays(&self) -> Result<Relays> {
        if !self.deployment.relays.is_empty() {
            return Ok(self.deployment.relays());
        }
        Ok(Relays::new(match self.game.read(messages::beacon()).await? {
            beacon if beacon == EVMNET => evmnet_relays(),
            _ if self.game.chain().is_development() => vec![serve_dev_beacon(&self.game).await?],
            _ => Vec::new(),
        }))
    }
}
