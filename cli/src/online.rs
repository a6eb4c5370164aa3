//! A checked connection to the folder's deployment, and the names that its accounts go by.

use crate::{
    app::App,
    failure::{fail, failure},
    identity::Identity,
    output::Output,
    recipient,
};
use anyhow::Result;
use chimera_client::{
    AccountId, Api, Client, Deployment, Error, Meter, Observer, Urls, Wait, folder::keys,
    ledger::index, parse_address,
};
use chimera_play::address::{Recipient, abbreviated};
use chimera_rules::protocol::{Address, Amount};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Deref, DerefMut},
    sync::{Mutex, PoisonError},
};

/// Reading no more than these is over before a progress bar would help.
const FEW_CARDS: usize = 2_000;
const FEW_PRIZES: usize = 128;

pub struct Online<'a> {
    pub app: &'a App,
    client: Client,
    /// The folder's accounts, and the development chain's.
    accounts: Vec<(String, AccountId)>,
    /// What accounts call themselves, as far as it has been looked up.
    chosen_names: Mutex<BTreeMap<Address, String>>,
}

impl Deref for Online<'_> {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl DerefMut for Online<'_> {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.client
    }
}

impl Observer for Output {
    fn warn(&self, warning: &str) {
        Output::warn(*self, warning);
    }

    fn begin(&self, wait: Wait) -> Meter {
        let bar = match wait {
            Wait::Cards { at_most } => self.counting("Reading cards", at_most, FEW_CARDS),
            Wait::Prizes { at_most } => self.counting("Reading prizes", at_most, FEW_PRIZES),
        };
        Box::new(move |count| bar.inc(count as u64))
    }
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

/// An account as it is shown. Anyone can choose any name, so a chosen name comes with the address.
pub fn shown_name(address: Address, chosen: Option<&str>, local: Option<&str>) -> String {
    let short = abbreviated(address);
    match chosen {
        Some(name) => format!("{name} ({short})"),
        None => local.map_or(short, String::from),
    }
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
        let client = Client::new(folder, deployment, game).with_observer(app.out);
        Ok(Self { app, client, accounts, chosen_names: Mutex::default() })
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

    pub fn name(&self, address: Address) -> String {
        shown_name(address, self.chosen_name(address).as_deref(), self.local_name(address))
    }

    /// The deployment's API, for a command that can't do without.
    pub fn api(&self) -> Result<Api> {
        self.deployment.api().ok_or_else(|| {
            let join = self.app.command("join URL");
            failure!(
                "no_api",
                "This takes an indexer, and the game names none. Join its site with `{join}`."
            )
        })
    }

    /// Reads who is to be given something: one of the folder's accounts, or an address.
    pub fn recipient(&self, text: &str) -> Result<Recipient> {
        recipient::read(text, &self.accounts)
    }

    /// Reads a recipient, and gives the address by which contracts know it.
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
}
