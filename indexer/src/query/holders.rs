//! Accounts, by what they hold.

use super::{
    FromParams, Page, Paging, Params, Result, Row, Snapshot,
    leaderboard::Friends,
    page::{Key, Order},
    select::Select,
};
use chimera_rules::protocol::Address;
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct HolderOrder {
    /// `cards` or `fame`, with `-` before it for highest first. The default is `-cards`.
    #[param(value_type = Option<String>)]
    sort: &'static str,
}

impl FromParams for HolderOrder {
    fn from_params(params: &mut Params) -> Result<Self> {
        let sort = params.take_choice("sort", &["-cards", "cards", "-fame", "fame"])?;
        Ok(Self { sort: sort.unwrap_or("-cards") })
    }
}

/// An account that has had a card, a credit or fame.
#[derive(Debug, Serialize, ToSchema)]
pub struct Holder {
    /// Its place in the list, from 1.
    rank: u32,
    address: Address,
    #[schema(required)]
    name: Option<String>,
    cards: u32,
    fame: u64,
}

impl Snapshot {
    pub async fn holders(
        &mut self,
        (by, friends, paging): &(HolderOrder, Friends, Paging),
    ) -> Result<Page<Holder>> {
        let order = Order {
            name: format!("accounts{}", by.sort),
            keys: vec![Key::Integer(by.sort.trim_start_matches('-')), Key::Text("address")],
            descending: by.sort.starts_with('-'),
        };
        let read = |row: &Row| {
            let (address, cards, fame) = (row.get("address")?, row.get("cards")?, row.get("fame")?);
            Ok(Holder { rank: 0, address, name: None, cards, fame })
        };
        let select = friends.narrow(Select::new("address, cards, fame", "accounts"), "address");
        let mut page = self.page(select, &order, paging, read).await?;
        let addresses: Vec<_> = page.items.iter().map(|holder| holder.address).collect();
        let mut names = self.names_of(addresses).await?;
        let passed = order.read_cursor(paging.cursor.as_deref())?.passed;
        for (holder, place) in page.items.iter_mut().zip(1..) {
            (holder.rank, holder.name) =
                (passed.saturating_add(place), names.remove(&holder.address));
        }
        Ok(page)
    }
}
