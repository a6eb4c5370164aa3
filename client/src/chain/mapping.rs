//! Mapping: pallet-revive runs no call for an account until it has stored the account's address.

use super::{Chain, Prepared, Until};
use crate::{AccountId, Cost, Error, Result, Signer};
use chimera_rules::protocol::Address;

impl Chain {
    /// Whether an account may call contracts, at the best block.
    pub async fn is_mapped(&self, account: AccountId) -> Result<bool> {
        let key = (account.address().0,);
        Ok(account.is_padded_address()
            || self.entry::<[u8; 32]>("Revive", "OriginalAccount", key, None).await?.is_some())
    }

    /// The account behind an address, if the chain has mapped or funded one. An unknown address
    /// could be an Ethereum wallet's or the hash of an unmapped account, and the chain can't tell
    /// which.
    pub async fn account_of(&self, address: Address) -> Result<Option<AccountId>> {
        if let Some(mapped) = self.entry("Revive", "OriginalAccount", (address.0,), None).await? {
            return Ok(Some(AccountId(mapped)));
        }
        let padded = AccountId::of_ethereum(address);
        Ok(self.exists(padded).await?.then_some(padded))
    }

    /// Maps an account unless it is mapped, and waits for a block. Do this before a dry run, which
    /// some runtimes refuse to an unmapped account.
    pub async fn ensure_mapped(&self, signer: &Signer) -> Result<()> {
        if self.is_mapped(signer.account()).await? {
            return Ok(());
        }
        let call = self.runtime(None).await?.encode_mapping(signer.account())?;
        // The account's later transactions have later nonces, so none can overtake this one.
        match self.send(signer, &call, None, Until::Included).await {
            Err(Error::Dispatch(name)) if name == "Revive.AccountAlreadyMapped" => Ok(()),
            sent => sent.map(drop),
        }
    }

    /// The transaction by which an account maps itself, for a wallet to sign. Its output is empty.
    pub async fn prepare_mapping(&self, account: AccountId) -> Result<Prepared<Vec<u8>>> {
        let runtime = self.runtime(None).await?;
        let call = runtime.encode_mapping(account)?;
        let [fee, deposit] = [self.fee(&runtime, &call).await?, runtime.mapping_deposit()?]
            .map(|native| self.token().to_amount(native));
        self.prepare_plain(account, call, Cost { value: 0, deposit, fee }).await
    }
}
