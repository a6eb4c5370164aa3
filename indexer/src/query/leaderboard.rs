//! Accounts, best first.

use super::{
    Error, FromParams, Page, Paging, Params, Result, Row, Snapshot,
    accounts::Rating,
    page::{Key, Order},
    select::Select,
};
use chimera_rules::{Set, protocol::Address};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Board {
    /// The default is `fame`.
    #[param(value_type = Option<Ranking>, inline)]
    by: Ranking,
    /// Whose Elo. The default is `natomon`.
    #[param(required = false)]
    set: Set,
}

#[derive(Clone, Copy, Debug, PartialEq, ToSchema)]
#[schema(rename_all = "snake_case")]
enum Ranking {
    Fame,
    Elo,
}

impl FromParams for Board {
    fn from_params(params: &mut Params) -> Result<Self> {
        let by = match params.take_choice("by", &["fame", "elo"])? {
            Some("elo") => Ranking::Elo,
            _ => Ranking::Fame,
        };
        let set = params.take("set")?.unwrap_or(Set::Natomon);
        if by == Ranking::Fame && set != Set::Natomon {
            return Err(Error::must_be(
                "set",
                "natomon, which alone earns fame, unless `by` is elo",
            ));
        }
        Ok(Self { by, set })
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Standing {
    /// From 1.
    rank: u32,
    address: Address,
    #[schema(required)]
    name: Option<String>,
    fame: u64,
    #[serde(flatten)]
    rating: Rating,
}

impl Snapshot {
    pub async fn leaderboard(&mut self, board: &Board, paging: &Paging) -> Result<Page<Standing>> {
        let select = |from| Select::new("r.*, a.fame", from).and_with("r.card_set = ?", board.set);
        let (by, select, keys) = if board.by == Ranking::Fame {
            (
                "fame",
                select("accounts a CROSS JOIN ratings r")
                    .and("r.account = a.address AND a.fame > 0"),
                vec![Key::Integer("a.fame"), Key::Text("a.address")],
            )
        } else {
            (
                "elo",
                select("ratings r LEFT JOIN accounts a ON a.address = r.account"),
                vec![Key::Integer("r.elo"), Key::Text("r.account")],
            )
        };
        let order = Order { name: format!("{}-{by}", board.set), keys, descending: true };
        let read = |row: &Row| {
            let fame = row.optional("fame")?.unwrap_or(0);
            let (address, rating) = (row.get("account")?, Rating::read(row)?);
            Ok(Standing { rank: 0, address, name: None, fame, rating })
        };
        let mut page = self.page(select, &order, paging, read).await?;
        let mut rank = order.read_cursor(paging.cursor.as_deref())?.passed;
        let addresses: Vec<_> = page.items.iter().map(|standing| standing.address).collect();
        let mut names = self.names_of(addresses).await?;
        for standing in &mut page.items {
            standing.name = names.remove(&standing.address);
            rank = rank.saturating_add(1);
            standing.rank = rank;
        }
        Ok(page)
    }
}
