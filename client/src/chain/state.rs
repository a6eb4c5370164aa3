//! The chain's own state: its clock, accounts and contracts.

use super::{Bytes, Chain};
use crate::{
    AccountId, Hash, Result,
    runtime::{Dynamic, Fields},
};
use chimera_play::json::to_hex;
use chimera_rules::protocol::{Address, Amount, Time};
use serde_json::json;
use subxt::ext::frame_decode::storage::IntoEncodableValues;

impl Chain {
    /// The time of the best block.
    pub async fn time(&self) -> Result<Time> {
        self.time_of(None).await
    }

    /// The time of a block.
    pub async fn time_at(&self, block: Hash) -> Result<Time> {
        self.time_of(Some(block)).await
    }

    /// What an account can spend and stay alive, at the best block.
    pub async fn balance(&self, account: AccountId) -> Result<Amount> {
        let Some(info) = self.entry("System", "Account", (account.0,), None).await? else {
            return Ok(0);
        };
        let part = |name| info.field(&["data"])?.field(&[name])?.number();
        let least = self.runtime(None).await?.constant("Balances", "ExistentialDeposit")?;
        let untouchable = part("frozen")?.saturating_sub(part("reserved")?).max(least);
        Ok(self.token().to_amount(part("free")?.saturating_sub(untouchable)))
    }

    /// The balance that contracts see an address as having, at the best block.
    pub async fn balance_of(&self, address: Address) -> Result<Amount> {
        // The low half of a 256-bit number.
        self.runtime_api("ReviveApi_balance", &address.0).await
    }

    /// As [`Chain::balance_of`], at a block.
    pub async fn balance_at(&self, block: Hash, address: Address) -> Result<Amount> {
        self.runtime_api_at("ReviveApi_balance", &address.0, Some(block)).await
    }

    /// The hash of the code at an address, if there is a contract at the latest finalized block.
    pub async fn code_hash(&self, address: Address) -> Result<Option<Hash>> {
        let block = Some(self.finalized_hash().await?);
        let info = self.entry("Revive", "AccountInfoOf", (address.0,), block).await?;
        let Some(info) = info else { return Ok(None) };
        match info.field(&["account_type"])?.variant()? {
            ("Contract", Some(contract)) => {
                Ok(Some(Hash(contract.field(&["code_hash"])?.array()?)))
            }
            _ => Ok(None),
        }
    }

    /// How many of an account's transactions are in the chain up to `block`.
    pub(super) async fn nonce_at(&self, account: AccountId, block: Hash) -> Result<u128> {
        let info = self.entry("System", "Account", (account.0,), Some(block)).await?;
        info.map_or(Ok(0), |info| info.field(&["nonce"])?.number())
    }

    pub(super) async fn storage(&self, key: &[u8], at: Option<Hash>) -> Result<Option<Vec<u8>>> {
        let value: Option<Bytes> =
            self.request("state_getStorage", json!([to_hex(key), at])).await?;
        Ok(value.map(|bytes| bytes.0))
    }

    async fn time_of(&self, at: Option<Hash>) -> Result<Time> {
        let milliseconds = self.entry("Timestamp", "Now", (), at).await?;
        Ok((milliseconds.map_or(Ok(0), |value| value.number())? / 1000) as Time)
    }

    pub(super) async fn entry(
        &self,
        pallet: &str,
        name: &str,
        keys: impl IntoEncodableValues,
        at: Option<Hash>,
    ) -> Result<Option<Dynamic>> {
        let runtime = self.runtime(at).await?;
        let (key, value_type) = runtime.storage_key(pallet, name, keys)?;
        let bytes = self.storage(&key, at).await?;
        bytes.map(|bytes| runtime.decode(&bytes, value_type)).transpose()
    }
}
