//! A checked connection to the folder's deployment, and the names that its accounts go by.

use crate::{
    app::App,
    failure::{fail, failure, refused},
    identity::Identity,
    index, recipient, service,
    stages::about,
};
use anyhow::Result;
use chimera_client::{
    AccountId, Deployment, Error, Game, Urls,
    beacon::{Relays, evmnet_relays},
    folder::{Folder, keys, seats, secrets},
    messages, parse_address,
};
use chimera_play::{
    Secret,
    address::{Recipient, abbreviated},
    matches::Seat,
};
use chimera_rules::{
    beacon::EVMNET,
    protocol::{self, Address, Amount, Duel, DuelId},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Mutex, PoisonError, atomic::AtomicBool},
    time::Duration,
};

pub struct Online<'a> {
    pub app: &'a App,
    pub folder: Folder,
    pub deployment: Deployment,
    pub game: Game,
    /// So that a command waits for a faulty API, and warns of it, only once.
    pub api_has_failed: AtomicBool,
    /// The folder's accounts, and the development chain's.
    accounts: Vec<(String, AccountId)>,
    /// What accounts call themselves, as far as it has been looked up.
    chosen_names: Mutex<BTreeMap<Address, String>>,
}

/// The deployment that the folder has joined, reached through any `--node`.
pub fn joined(app: &App) -> Result<Deployment> {
    let folder = app.folder()?;
    let deployment = folder.deployment()?.ok_or_else(|| {
        let (dev, join) = (app.command("dev"), app.command("join FILE"));
        let dir = folder.path().display();
        failure!(
            "no_deployment",
            "{dir} has no game yet. Start one with `{dev}`, or join one with `{join}`."
        )
    })?;
    Ok(deployment.with_private(Urls { nodes: app.options.nodes.clone(), relays: Vec::new() }))
}

impl<'a> Online<'a> {
    pub async fn connect(app: &'a App) -> Result<Self> {
        Self::to(app, joined(app)?).await
    }

    pub async fn to(app: &'a App, deployment: Deployment) -> Result<Self> {
        let folder = app.folder()?;
        let game = match deployment.connect(app.options.allow_custom_beacon).await {
            Err(error) if error.is_silence() && folder.dev_chain().exists() => {
                fail!(
                    "connection",
                    "The development chain takes connections, but does not answer. It may be \
                     suspended or overloaded: look at the terminal that runs `dev`."
                )
            }
            Err(Error::Connection { .. }) if folder.dev_chain().exists() => {
                fail!(
                    "connection",
                    "The development chain is not running. Start it with `{}`.",
                    app.command("dev")
                )
            }
            Err(error @ Error::UntrustedBeacon(_)) => {
                fail!("untrusted_beacon", "{error} The flag is --allow-custom-beacon.")
            }
            connected => connected?,
        };
        let accounts = keys::named_accounts(&folder, game.chain())?;
        let (api_has_failed, chosen_names) = Default::default();
        Ok(Self { app, folder, deployment, game, api_has_failed, accounts, chosen_names })
    }

    /// The user's address, for commands that only look.
    pub fn me(&self) -> Result<Address> {
        Ok(Identity::require(self.app)?.account().address())
    }

    /// What `--as` calls an account, if it is one of this folder's.
    pub fn local_name(&self, address: Address) -> Option<&str> {
        let known = self.accounts.iter().find(|(_, account)| account.address() == address);
        known.map(|(name, _)| name.as_str())
    }

    /// Looks up what these accounts call themselves. With no API to ask, they go without.
    pub async fn learn_names(&self, accounts: impl IntoIterator<Item = Address>) {
        let accounts = Vec::from_iter(BTreeSet::from_iter(accounts));
        let names = index::names(self, &accounts).await;
        self.chosen_names.lock().unwrap_or_else(PoisonError::into_inner).extend(names);
    }

    /// What [`Online::learn_names`] found.
    pub fn chosen_name(&self, address: Address) -> Option<String> {
        self.chosen_names.lock().unwrap_or_else(PoisonError::into_inner).get(&address).cloned()
    }

    /// An account as it is shown. Anyone can choose any name, so that never stands alone.
    pub fn name(&self, address: Address) -> String {
        let short = abbreviated(address);
        match self.chosen_name(address) {
            Some(name) => format!("{name} ({short})"),
            None => self.local_name(address).map_or(short, String::from),
        }
    }

    /// Reads who is to be given something: one of the folder's accounts, or an address.
    pub fn recipient(&self, text: &str) -> Result<Recipient> {
        recipient::read(text, &self.accounts)
    }

    /// As [`Online::recipient`], as contracts see it.
    pub fn recipient_address(&self, text: &str) -> Result<Address> {
        Ok(self.recipient(text)?.address())
    }

    /// Reads an account that is only looked up, and so may be in any letter case.
    pub fn address(&self, text: &str) -> Result<Address> {
        parse_address(text).or_else(|_| self.recipient_address(text))
    }

    pub fn amount(&self, text: &str) -> Result<Amount> {
        Ok(self.game.chain().token().parse(text)?)
    }

    pub fn money(&self, amount: Amount) -> String {
        self.game.chain().token().format(amount)
    }

    /// The duel as it is in the latest finalized block.
    pub async fn duel(&self, id: DuelId) -> Result<Duel> {
        self.game
            .read(messages::duel(id))
            .await?
            .ok_or_else(|| refused(protocol::Error::NoSuchDuel))
    }

    /// The duel as it is in the best block.
    pub async fn latest_duel(&self, id: DuelId) -> Result<Duel> {
        let duel = self.game.read_best(messages::duel(id)).await?;
        duel.ok_or_else(|| refused(protocol::Error::NoSuchDuel))
    }

    /// The folder's unfinished matches whose seats are `wanted`.
    pub async fn seats(&self, wanted: impl Fn(&Seat) -> bool) -> Result<Vec<seats::Live>> {
        Ok(seats::live(&self.folder, &self.game, wanted, |error| self.app.out.warn(error)).await?)
    }

    /// The folder's unfinished duels whose secrets are `wanted`.
    pub async fn secrets(&self, wanted: impl Fn(&Secret) -> bool) -> Result<Vec<secrets::Live>> {
        Ok(secrets::live(&self.folder, &self.game, wanted, |error| self.app.out.warn(error))
            .await?)
    }

    /// Says `why`, and waits until the chain is final as far as `block`.
    pub async fn wait_for_finality(&self, why: &str, block: u32) -> Result<()> {
        const PATIENCE: Duration = Duration::from_secs(120);
        let chain = self.game.chain();
        let wait = about(chain.pace().await?.finality);
        let _waiting = self.app.out.waiting(format!("{why}. Waiting for finality{wait}"));
        if chain.finalized_after(block.saturating_sub(1), PATIENCE).await? < block {
            return Err(Error::Stalled.into());
        }
        Ok(())
    }

    /// A game that names no relay gets drand's if its dice are evmnet's, and else on the
    /// development chain one inside this process.
    pub async fn relays(&self) -> Result<Relays> {
        if !self.deployment.relays.is_empty() {
            return Ok(self.deployment.relays());
        }
        Ok(Relays::new(match self.game.read(messages::beacon()).await? {
            beacon if beacon == EVMNET => evmnet_relays(),
            _ if self.game.chain().is_development() => vec![service::dev_relay(&self.game).await?],
            _ => Vec::new(),
        }))
    }
}
