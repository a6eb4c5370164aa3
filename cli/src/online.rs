//! A checked connection to the folder's deployment, and the names that its accounts go by.

use crate::{
    app::App,
    failure::{fail, failure, refused},
    folder::Folder,
    keys::{self, Identity},
    service,
};
use anyhow::Result;
use chimera_client::{Deployment, Error, Game, Signer, beacon::Relays, messages, parse_address};
use chimera_rules::protocol::{self, Address, Amount, CardId, CardRecord, Duel, DuelId, Entrant};

pub struct Online<'a> {
    pub app: &'a App,
    pub folder: Folder,
    pub deployment: Deployment,
    pub game: Game,
    names: Vec<(String, Address)>,
}

/// The deployment that the folder has joined.
pub fn joined(app: &App) -> Result<Deployment> {
    let folder = app.folder()?;
    folder.deployment()?.ok_or_else(|| {
        let (dev, join) = (app.command("dev"), app.command("join FILE"));
        let dir = folder.path().display();
        failure!(
            "no_deployment",
            "{dir} has no game yet. Start one with `{dev}`, or join one with `{join}`."
        )
    })
}

impl<'a> Online<'a> {
    pub async fn connect(app: &'a App) -> Result<Self> {
        Self::to(app, joined(app)?).await
    }

    pub async fn to(app: &'a App, deployment: Deployment) -> Result<Self> {
        let folder = app.folder()?;
        let game = match deployment.connect(app.options.allow_custom_beacon).await {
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
        let stored = keys::stored(&folder)?;
        let mut names: Vec<_> =
            stored.into_iter().map(|(name, account)| (name, account.address())).collect();
        if game.chain().is_development() {
            for name in Signer::DEV_NAMES {
                names.push((name.into(), Signer::dev(name)?.address()));
            }
        }
        Ok(Self { app, folder, deployment, game, names })
    }

    /// The user's address, for commands that only look.
    pub fn me(&self) -> Result<Address> {
        Ok(Identity::require(self.app)?.account().address())
    }

    /// An account's name in this folder, or its shortened address.
    pub fn name(&self, address: Address) -> String {
        let known = self.names.iter().find(|(_, known)| *known == address);
        let hex = address.to_string();
        known.map_or_else(|| format!("{}…{}", &hex[..6], &hex[38..]), |(name, _)| name.clone())
    }

    /// Reads an account's name, or an address in either form.
    pub fn address(&self, text: &str) -> Result<Address> {
        let known = self.names.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        match known {
            Some((_, address)) => Ok(*address),
            None => Ok(parse_address(text)?),
        }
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

    pub async fn cards_of(&self, owner: Address) -> Result<Vec<Entrant>> {
        let cards = self.game.all_cards().await?;
        Ok(cards
            .iter()
            .filter(|(_, record)| record.owner == owner)
            .map(|(id, record)| entrant(*id, record))
            .collect())
    }

    /// A development deployment that names no relay gets one inside this process.
    pub async fn relays(&self) -> Result<Relays> {
        if self.deployment.relays.is_empty() && self.game.chain().is_development() {
            return Ok(Relays::new(vec![service::dev_relay(self.game.chain()).await?]));
        }
        Ok(self.deployment.relays())
    }
}

pub fn entrant(id: CardId, record: &CardRecord) -> Entrant {
    Entrant { id, card: record.card, condition: record.condition }
}
