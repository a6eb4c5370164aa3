//! The chain's own state: its clock, accounts and contracts.

use super::{Chain, rpc_error};
use crate::{AccountId, Error, Hash, Result, runtime::TIME_KEY};
use chimera_rules::protocol::{Address, Amount, Time};
use codec::Decode;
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

    pub async fn time_at(&self, block: Hash) -> Result<Time> {
        self.time_of(Some(block)).await
    }

    /// What an account can spend without being removed from the chain, at the best block.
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
        self.balance_at(self.best_hash().await?, address).await
    }

    /// The balance that contracts see an address as having, at a block.
    pub async fn balance_at(&self, block: Hash, address: Address) -> Result<Amount> {
        let api = self.runtime(Some(block)).await?.revive_api("balance");
        let input = api.input(&address.0);
        let fetch =
            async { self.0.node.state_call(&api.name(), &input, Some(block)).await.map(Some) };
        let output =
            self.cached_value(input.clone(), Some(block), fetch).await?.unwrap_or_default();
        // The low half of a 256-bit number.
        Amount::decode(&mut api.output(&output)?).map_err(|_| Error::unreadable("a balance"))
    }

    /// How much of a `freed` storage deposit goes back to the sender, in the chain's own unit. A
    /// Hub refunds no more than the account has paid in, whatever a dry run says.
    pub(super) async fn refund_of(
        &self,
        freed: u128,
        contract: Address,
        sender: AccountId,
    ) -> Result<u128> {
        const PAID_IN: &str = "NativeDepositOf";
        let keys = (AccountId::of_ethereum(contract).0, sender.0);
        // The development chain, and a runtime with no record of who paid, give it all back.
        if freed == 0
            || self.is_development()
            || self.runtime(None).await?.storage_key("Revive", PAID_IN, keys).is_err()
        {
            return Ok(freed);
        }
        Ok(freed.min(self.entry("Revive", PAID_IN, keys, None).await?.unwrap_or(0)))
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

    async fn storage(&self, key: &[u8], at: Option<Hash>) -> Result<Option<Vec<u8>>> {
        let at = self.block_to_read(at).await?;
        let fetch = async { self.methods().state_get_storage(key, at).await.map_err(rpc_error) };
        self.cached_value(key.into(), at, fetch).await
    }

    async fn system_account(
        &self,
        account: AccountId,
        at: Option<Hash>,
    ) -> Result<Option<SystemAccount>> {
        self.entry("System", "Account", (account.0,), at).await
    }

    async fn time_of(&self, at: Option<Hash>) -> Result<Time> {
        let Some(bytes) = self.storage(&TIME_KEY, at).await? else { return Ok(0) };
        let milliseconds = u64::decode(&mut &*bytes).map_err(|_| Error::unreadable("the time"))?;
        Ok(milliseconds / 1000)
    }

    pub(crate) async fn entry<T: DecodeAsType>(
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
