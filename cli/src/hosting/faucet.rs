//! `--faucet`, and the flags that set its limits.

use crate::{failure::fail, input, online::Online};
use anyhow::{Context, Result};
use chimera_client::Signer;
use chimera_server::{Faucet, FaucetTerms};
use clap::Args;
use std::{net::IpAddr, num::NonZeroU32};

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
            None => FaucetTerms::usual_amount(online.game.settings().await?)?,
        };
        if amount == 0 {
            fail!("bad_amount", "--faucet-amount must be more than 0.");
        }
        if self.faucet_per_day.get() > FaucetTerms::MOST_PER_DAY {
            fail!("usage", "--faucet-per-day can be {} at most.", FaucetTerms::MOST_PER_DAY);
        }
        let terms = FaucetTerms {
            amount,
            per_account: self.faucet_per_account.get(),
            per_client: self.faucet_per_client.get(),
            per_day: self.faucet_per_day.get(),
        };
        tracing::info!(account = %signer.account(), drip = online.money(amount), "running a faucet");
        Ok(Faucet::start(online, signer, terms, self.proxies.clone())?)
    }
}
