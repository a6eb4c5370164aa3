//! The names that accounts have given themselves.

use super::{Error, FromParams, Page, Params, Result, Snapshot, select::Select};
use chimera_rules::protocol::Address;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use utoipa::{IntoParams, ToSchema};

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Whose {
    /// Addresses in hex or SS58, separated by commas. About 80 fit a URL.
    #[param(value_type = Vec<String>, style = Form, explode = false)]
    accounts: Vec<Address>,
}

impl FromParams for Whose {
    fn from_params(params: &mut Params) -> Result<Self> {
        let accounts = params.take("accounts")?;
        let missing = || Error::must_be("accounts", "given: addresses, separated by commas");
        Ok(Self { accounts: accounts.ok_or_else(missing)? })
    }
}

/// Names are not unique, so show one beside part of its address.
#[derive(Debug, Serialize, ToSchema)]
pub struct NamedAccount {
    address: Address,
    name: String,
}

impl Snapshot {
    pub async fn names(&mut self, whose: &Whose) -> Result<Page<NamedAccount>> {
        let names = self.names_of(whose.accounts.iter().copied()).await?.into_iter();
        let items = names.map(|(address, name)| NamedAccount { address, name }).collect();
        Ok(Page::whole(items))
    }

    /// An account that has no name is left out.
    pub(super) async fn names_of(
        &mut self,
        accounts: impl IntoIterator<Item = Address>,
    ) -> Result<BTreeMap<Address, String>> {
        let accounts = Vec::from_iter(BTreeSet::from_iter(accounts));
        let select = Select::new("account, name", "names").and_in("account", &accounts);
        let names = self.all(select, |row| Ok((row.get("account")?, row.get("name")?))).await?;
        Ok(names.into_iter().collect())
    }
}
