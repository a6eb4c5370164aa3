//! What a page needs to know before anyone can sign.

use crate::{DevAccounts, Site, error::Answer, local::IsLocal};
use axum::{
    Json,
    extract::{Path, State},
};
use chimera_client::{AccountId, FAUCET, Hash, Signer, messages, parse_address};
use chimera_play::json::Money;
use chimera_rules::protocol::Address;
use serde::Serialize;
use utoipa::ToSchema;

impl Site {
    pub(crate) fn signs_for(&self, IsLocal(is_local): IsLocal) -> bool {
        self.dev_accounts == DevAccounts::Enabled && is_local
    }
}

#[derive(Serialize, ToSchema)]
pub struct Config {
    contract: Address,
    genesis_hash: Hash,
    /// The contract's protocol.
    version: u32,
    /// Empty unless the server would sign for them.
    dev_accounts: Vec<DevAccount>,
    token: ChainToken,
    /// Whether `/play/faucet` gives tokens.
    has_faucet: bool,
    /// Where else test tokens come from. The development chain has no such place.
    #[schema(required)]
    public_faucet: Option<&'static str>,
    /// The account that this site's bot plays as.
    #[schema(required)]
    house: Option<Address>,
}

#[derive(Serialize, ToSchema)]
struct DevAccount {
    name: &'static str,
    ss58: AccountId,
    address: Address,
}

#[derive(Serialize, ToSchema)]
struct ChainToken {
    symbol: String,
    /// The chain's own decimals. An amount with more digits can't be paid exactly.
    decimals: u32,
}

/// The game, its chain's token, and any development accounts, faucet and house.
#[utoipa::path(get, path = "/play/config", responses((status = OK, body = Config)))]
pub async fn config(State(site): State<Site>, caller: IsLocal) -> Answer<Config> {
    let mut dev_accounts = Vec::new();
    if site.signs_for(caller) {
        for name in Signer::DEV_NAMES {
            let ss58 = Signer::dev(name)?.account();
            dev_accounts.push(DevAccount { name, ss58, address: ss58.address() });
        }
    }
    let chain = site.game.chain();
    Ok(Json(Config {
        contract: site.game.address(),
        genesis_hash: chain.genesis_hash(),
        version: site.game.version().await?,
        dev_accounts,
        token: ChainToken {
            symbol: chain.token().symbol.clone(),
            decimals: chain.token().decimals,
        },
        has_faucet: site.faucet.is_some(),
        public_faucet: (!chain.is_development()).then_some(FAUCET),
        house: site.house,
    }))
}

#[derive(Serialize, ToSchema)]
pub struct ContractAddress {
    address: Address,
}

/// The 20-byte form of an account. It asks no node.
#[utoipa::path(get, path = "/play/addresses/{address}",
    params(("address" = String, Path, description = "Hex or SS58.")),
    responses((status = OK, body = ContractAddress)))]
pub async fn contract_address(Path(text): Path<String>) -> Answer<ContractAddress> {
    Ok(Json(ContractAddress { address: parse_address(&text)? }))
}

#[derive(Serialize, ToSchema)]
pub struct Funds {
    address: Address,
    /// What it can spend.
    balance: Money,
    /// What it may withdraw.
    credit: Money,
}

/// An account's money, at the best block.
#[utoipa::path(get, path = "/play/accounts/{address}",
    params(("address" = String, Path, description = "Hex or SS58. An unmapped account's balance needs SS58.")),
    responses((status = OK, body = Funds)))]
pub async fn funds(State(site): State<Site>, Path(text): Path<String>) -> Answer<Funds> {
    let (address, chain) = (parse_address(&text)?, site.game.chain());
    // Both at one block, or a withdrawal could be counted in each.
    let block = chain.best_hash().await?;
    let (balance, account) = tokio::try_join!(
        chain.balance_at(block, address),
        site.game.read_at(block, messages::account(address)),
    )?;
    // An address leads to its account only once that is mapped, and until then it can't withdraw.
    let balance = match text.parse() {
        Ok(unmapped) if balance == 0 => chain.balance(unmapped).await?,
        _ => balance,
    };
    Ok(Json(Funds { address, balance: Money(balance), credit: Money(account.credit) }))
}
