//! The chain's own state: its clock, accounts and contracts.

use super::{Chain, rpc_error};
use crate::{AccountId, Hash, Result};
use chimera_rules::protocol::{Address, Amount, Time};
use subxt::ext::{frame_decode::storage::IntoEncodableValues, scale_decode::DecodeAsType};

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct SystemAccount {
    nonce: u128,
    data: Balances,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct Balances {
    free: u128,
    reserved: u128,
    frozen: u128,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct ReviveAccount {
    account_type: AccountType,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
#[allow(clippy::upper_case_acronyms, reason = "variants are found by the chain's names")]
enum AccountType {
    Contract(ContractInfo),
    EOA,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct ContractInfo {
    code_hash: [u8; 32],
}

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
        let Some(SystemAccount { data, .. }) = self.system_account(account, None).await? else {
            return Ok(0);
        };
        let least = self.runtime(None).await?.constant("Balances", "ExistentialDeposit")?;
        let untouchable = data.frozen.saturating_sub(data.reserved).max(least);
        Ok(self.token().to_amount(data.free.saturating_sub(untouchable)))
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
        Ok(match self.entry("Revive", "AccountInfoOf", (address.0,), block).await? {
            Some(ReviveAccount { account_type: AccountType::Contract(contract) }) => {
                Some(Hash(contract.code_hash))
            }
            _ => None,
        })
    }

    /// Whether an account has a balance, even one too small to spend, at the best block.
    pub(super) async fn exists(&self, account: AccountId) -> Result<bool> {
        Ok(self.system_account(account, None).await?.is_some())
    }

    /// How many of an account's transactions are in the chain up to `block`.
    pub(super) async fn nonce_at(&self, account: AccountId, block: Hash) -> Result<u128> {
        Ok(self.system_account(account, Some(block)).await?.map_or(0, |account| account.nonce))
    }

    pub(super) async fn storage(&self, key: &[u8], at: Option<Hash>) -> Result<Option<Vec<u8>>> {
        self.methods().state_get_storage(key, at).await.map_err(rpc_error)
    }

    async fn system_account(
        &self,
        account: AccountId,
        at: Option<Hash>,
    ) -> Result<Option<SystemAccount>> {
        self.entry("System", "Account", (account.0,), at).await
    }

    async fn time_of(&self, at: Option<Hash>) -> Result<Time> {
        let milliseconds = self.entry::<u64>("Timestamp", "Now", (), at).await?;
        Ok(milliseconds.unwrap_or(0) / 1000)
    }

    pub(super) async fn entry<T: DecodeAsType>(
        &self,
        pallet: &str,
        name: &str,
        keys: impl IntoEncodableValues,
        at: Option<Hash>,
    ) -> Result<Option<T>> {
        let runtime = self.runtime(at).await?;
        let (key, value_type) = runtime.storage_key(pallet, name, keys)?;
        let bytes = self.storage(&key, at).await?;
        bytes.map(|bytes| runtime.decode(&bytes, value_type)).transpose()
    }
}
