//! Whom cards or tokens are to go to, as it was typed.

use crate::{app::App, failure::fail};
use anyhow::Result;
use chimera_client::{AccountId, Chain, Error, folder::keys};
use chimera_play::address::Recipient;

/// Reads the name of one of `accounts`, or an address in either form.
pub fn read(text: &str, accounts: &[(String, AccountId)]) -> Result<Recipient> {
    match accounts.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
        Some((_, account)) => Ok(Recipient::Account(account.0)),
        None => Ok(text.parse().map_err(Error::from)?),
    }
}

/// The account that a transfer of tokens must name.
///
/// A Polkadot account's hex address is a hash of it, which only the chain or this folder can undo.
/// If neither can, it is taken for an Ethereum wallet's once the user has agreed.
pub async fn payee(app: &App, chain: &Chain, text: &str) -> Result<AccountId> {
    let accounts = keys::named_accounts(&app.folder()?, chain)?;
    let address = match read(text, &accounts)? {
        Recipient::Account(account) => return Ok(AccountId(account)),
        Recipient::Address(address) => address,
    };
    if let Some((_, own)) = accounts.iter().find(|(_, account)| account.address() == address) {
        return Ok(*own);
    }
    if let Some(account) = chain.account_of(address).await? {
        return Ok(account);
    }
    let warning = format!(
        "The chain knows no account at {address}, so only an Ethereum wallet there would get the \
         tokens. For a Polkadot account, give its SS58 address."
    );
    if !app.out.yes && !app.out.is_interactive() {
        fail!("unknown_recipient", "{warning} To go ahead anyway, add --yes.");
    }
    app.out.warn(warning);
    app.out.confirm("Is it an Ethereum wallet's?")?;
    Ok(AccountId::of_ethereum(address))
}
