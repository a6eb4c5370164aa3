//! `--faucet`: its flags, and the file in which its limits outlast a restart.

use crate::{
    failure::{self, fail},
    input,
    online::Online,
};
use anyhow::{Context, Result};
use chimera_client::{
    Signer,
    folder::files::{self, Save},
};
use chimera_play::matches::reserve;
use chimera_rules::{
    Set,
    protocol::{Amount, Purchase, TOKEN},
};
use chimera_server::{Faucet, FaucetBook, FaucetTerms};
use clap::Args;
use std::{io, net::IpAddr, num::NonZeroU32};

/// A day's drips are one file, which is written whole at each drip and must stay under 1 MiB.
pub const MOST_PER_DAY: u32 = 1000;

#[derive(Args)]
#[command(next_help_heading = "Faucet")]
pub struct FaucetFlags {
    /// Give players test tokens from this account, with one click
    #[arg(long, value_name = "ACCOUNT")]
    pub faucet: Option<String>,
    /// Tokens in one drip [default: enough for ten Natomon and a match]
    #[arg(long, requires = "faucet", value_name = "AMOUNT")]
    faucet_amount: Option<String>,
    /// Drips for one account in any 24 hours
    #[arg(long, requires = "faucet", default_value = "1", value_name = "N", value_parser = input::number::<NonZeroU32>)]
    faucet_per_account: NonZeroU32,
    /// Drips for one IP address in any 24 hours
    #[arg(long, requires = "faucet", default_value = "5", value_name = "N", value_parser = input::number::<NonZeroU32>)]
    faucet_per_client: NonZeroU32,
    /// Drips for everyone in any 24 hours, 1000 at most
    #[arg(long, requires = "faucet", default_value = "100", value_name = "N", value_parser = input::number::<NonZeroU32>)]
    faucet_per_day: NonZeroU32,
    /// Believe X-Forwarded-For from this proxy, as it is from loopback. Repeat it for more
    #[arg(long = "proxy", requires = "faucet", value_name = "IP")]
    proxies: Vec<IpAddr>,
}

impl FaucetFlags {
    pub async fn start(&self, online: &Online<'_>, signer: Signer) -> Result<Faucet> {
        let amount = match &self.faucet_amount {
            Some(text) => online.amount(text).context("Can't use --faucet-amount")?,
            None => usual_amount(online).await?,
        };
        if amount == 0 {
            fail!("bad_amount", "--faucet-amount must be more than 0.");
        }
        if self.faucet_per_day.get() > MOST_PER_DAY {
            fail!("usage", "--faucet-per-day can be {MOST_PER_DAY} at most.");
        }
        let terms = FaucetTerms {
            amount,
            per_account: self.faucet_per_account.get(),
            per_client: self.faucet_per_client.get(),
            per_day: self.faucet_per_day.get(),
        };
        tracing::info!(account = %signer.account(), drip = online.money(amount), "running a faucet");
        start(online, signer, terms, self.proxies.clone())
    }
}

/// Ten Natomon and a match, and a fifth more for the chain's fees and deposits.
async fn usual_amount(online: &Online<'_>) -> Result<Amount> {
    let settings = online.game.settings().await?;
    let cost = |purchase| settings.cost(purchase).map_err(failure::refused);
    let needed = cost(Purchase::Mint { set: Set::Natomon, count: 10 })?
        + cost(Purchase::OpenDuel { stake: 0 })?
        + reserve(settings);
    Ok((needed + needed / 5).div_ceil(TOKEN) * TOKEN)
}

pub fn start(
    online: &Online<'_>,
    signer: Signer,
    terms: FaucetTerms,
    proxies: Vec<IpAddr>,
) -> Result<Faucet> {
    let dir = online.folder.faucet();
    let Some(lock) = files::lock_dir(&dir)? else {
        let folder = online.folder.path().display();
        fail!("faucet_running", "Another program runs the faucet of {folder}. Only one may.");
    };
    let path = dir.join("drips.json");
    let book = match path.exists() {
        true => serde_json::from_str(&files::read_text(&path)?).with_context(|| {
            format!("Can't use {}. Deleting it resets the faucet's limits", path.display())
        })?,
        false => FaucetBook::default(),
    };
    let save = move |book: &FaucetBook| {
        // The lock lasts as long as the faucet can write.
        let _lock = &lock;
        let saved = files::save(&path, book, Save::Private);
        saved.map(drop).map_err(io::Error::other)
    };
    Ok(Faucet::start(online.game.clone(), signer, terms, proxies, book, save))
}
