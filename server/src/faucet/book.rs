//! What the faucet has given in the last day, which its limits are counted from.

use crate::error::Error;
use axum::http::StatusCode;
use chimera_client::{AccountId, Hash, Transaction};
use chimera_play::matches::reserve;
use chimera_rules::{
    Set,
    protocol::{Amount, Purchase, Settings, TOKEN, Time},
};
use serde::{Deserialize, Serialize};
use std::net::IpAddr;

const VERSION: u32 = 1;
const DAY: Time = 24 * 60 * 60;

/// What a faucet gives. Each limit counts drips in any 24 hours.
#[derive(Clone, Copy, Debug)]
pub struct FaucetTerms {
    /// One drip.
    pub amount: Amount,
    pub per_account: u32,
    /// For one IPv4 address, or one IPv6 /64.
    pub per_client: u32,
    /// For everyone together.
    pub per_day: u32,
}

impl FaucetTerms {
    /// A day's drips are one file, which is written whole at each drip and must stay under 1 MiB.
    pub const MOST_PER_DAY: u32 = 1000;

    /// Enough for ten Natomon and a match, and a fifth more for the chain's fees and deposits.
    pub fn usual_amount(settings: &Settings) -> chimera_client::Result<Amount> {
        let needed = settings.cost(Purchase::Mint { set: Set::Natomon, count: 10 })?
            + settings.cost(Purchase::OpenDuel { stake: 0 })?
            + reserve(settings, 1);
        Ok((needed + needed / 5).div_ceil(TOKEN) * TOKEN)
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Book {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    /// Oldest first.
    drips: Vec<Drip>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Drip {
    pub time: Time,
    pub account: AccountId,
    pub client: IpAddr,
    /// Kept until its fate is known, so that a restart finishes it and signs nothing new.
    pub transaction: Option<Transaction>,
}

impl Default for Book {
    fn default() -> Self {
        Self { version: VERSION, drips: Vec::new() }
    }
}

fn known_version<'de, D: serde::Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        other => Err(serde::de::Error::custom(format!("it has version {other}, not {VERSION}"))),
    }
}

impl Book {
    /// Forgets drips that no longer count, and with them their clients' addresses.
    pub(crate) fn forget_old(&mut self, now: Time) {
        self.drips.retain(|drip| drip.time.saturating_add(DAY) > now);
    }

    pub(crate) fn left_today(&self, terms: FaucetTerms) -> u32 {
        terms.per_day.saturating_sub(self.drips.len() as u32)
    }

    /// Refuses a drip that would pass a limit, and says when there will be room for it.
    pub(crate) fn check(
        &self,
        terms: FaucetTerms,
        account: AccountId,
        client: IpAddr,
        now: Time,
    ) -> Result<(), Error> {
        let within = |limit: u32, counts: &dyn Fn(&Drip) -> bool, code, reason| {
            let mut newest_first = self.drips.iter().rev().filter(|drip| counts(drip));
            let Some(blocking) = newest_first.nth(limit.saturating_sub(1) as usize) else {
                return Ok(());
            };
            let wait = match blocking.time.saturating_add(DAY).saturating_sub(now).div_ceil(60) {
                minutes @ ..=90 => format!("{minutes} min"),
                minutes => format!("{} h", minutes.div_ceil(60)),
            };
            let message = format!("{reason}, which is {limit} a day. Try again in {wait}.");
            Err(Error::new(StatusCode::TOO_MANY_REQUESTS, code, message))
        };
        within(
            terms.per_account,
            &|drip| drip.account == account,
            "account_limit",
            "This account has had its share of the faucet",
        )?;
        within(
            terms.per_client,
            &|drip| drip.client == client,
            "client_limit",
            "Your network has had its share of the faucet",
        )?;
        within(terms.per_day, &|_| true, "daily_limit", "The faucet has given all that it may")
    }

    pub(crate) fn add(&mut self, drip: Drip) {
        self.drips.push(drip);
    }

    /// The transactions whose fate is not known, each with its recipient.
    pub(crate) fn under_way(&self) -> impl Iterator<Item = (AccountId, &Transaction)> {
        self.drips.iter().filter_map(|drip| Some((drip.account, drip.transaction.as_ref()?)))
    }

    /// A drip that never arrived counts against no limit.
    pub(crate) fn conclude(&mut self, hash: Hash, has_arrived: bool) {
        self.drips.retain_mut(|drip| {
            let is_concluded = drip.transaction.take_if(|it| it.hash() == hash).is_some();
            has_arrived || !is_concluded
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TERMS: FaucetTerms = FaucetTerms { amount: 1, per_account: 1, per_client: 2, per_day: 3 };

    fn ask(book: &mut Book, account: u8, client: u8, time: Time) -> Result<(), String> {
        let (account, client) = (AccountId([account; 32]), IpAddr::from([192, 0, 2, client]));
        book.forget_old(time);
        book.check(TERMS, account, client, time).map_err(|error| format!("{error:?}"))?;
        book.add(Drip { time, account, client, transaction: None });
        Ok(())
    }

    #[test]
    fn each_limit_holds_for_a_day_from_the_drip_that_it_counts() {
        let book = &mut Book::default();
        assert_eq!(ask(book, 1, 1, 0), Ok(()));
        assert!(ask(book, 1, 2, 60).unwrap_err().contains("account_limit"));
        assert_eq!(ask(book, 2, 1, 3600), Ok(()));
        assert!(ask(book, 3, 1, 3600).unwrap_err().contains("Try again in 23 h"));
        assert_eq!(ask(book, 3, 2, 7200), Ok(()));
        assert!(ask(book, 4, 3, DAY - 1).unwrap_err().contains("daily_limit"));
        assert_eq!(ask(book, 1, 1, DAY), Ok(()));
        assert!(ask(book, 4, 3, DAY).unwrap_err().contains("Try again in 60 min"));
    }

    #[test]
    fn a_later_releases_book_is_not_misread() {
        let read = serde_json::from_str::<Book>(r#"{"version": 2, "drips": []}"#);
        assert!(read.unwrap_err().to_string().contains("version 2"));
    }
}
