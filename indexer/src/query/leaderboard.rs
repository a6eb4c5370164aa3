//! Accounts, best first.

use super::{
    Error, FromParams, Page, Paging, Params, Result, Row, Snapshot,
    accounts::Rating,
    page::{Key, Order},
    select::Select,
};
use crate::elo;
use chimera_rules::{
    Set,
    protocol::{Address, Kind},
};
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
    MatchElo,
}

impl FromParams for Board {
    fn from_params(params: &mut Params) -> Result<Self> {
        let by = match params.take_choice("by", &["fame", "elo", "match_elo"])? {
            Some("elo") => Ranking::Elo,
            Some("match_elo") => Ranking::MatchElo,
            _ => Ranking::Fame,
        };
        let set = params.take("set")?.unwrap_or(Set::Natomon);
        if by != Ranking::Elo && set != Set::Natomon {
            return Err(Error::must_be(
                "set",
                "natomon, which alone has fame and matches, unless `by` is elo",
            ));
        }
        Ok(Self { by, set })
    }
}

impl Board {
    fn plan(&self) -> (Select, Order) {
        let rated = |kind: Kind| {
            Select::new("r.*, a.fame", "ratings r LEFT JOIN accounts a ON a.address = r.account")
                .and_with("r.kind = ?", kind.name())
                .and_with("r.card_set = ?", self.set)
        };
        let by_elo = vec![Key::Integer("r.elo"), Key::Text("r.account")];
        let (by, select, keys) = match self.by {
            Ranking::Fame => {
                // An account whose fame is all from matches has no rating in duels.
                let columns = format!(
                    "a.address AS account, a.fame, 'natomon' AS card_set, COALESCE(r.elo, {}) AS elo,
                     COALESCE(r.wins, 0) AS wins, COALESCE(r.losses, 0) AS losses,
                     COALESCE(r.draws, 0) AS draws",
                    elo::START
                );
                let from = "accounts a LEFT JOIN ratings r ON r.account = a.address
                            AND r.kind = 'duel' AND r.card_set = 'natomon'";
                (
                    "fame",
                    Select::new(&columns, from).and("a.fame > 0"),
                    vec![Key::Integer("a.fame"), Key::Text("a.address")],
                )
            }
            Ranking::Elo => ("elo", rated(Kind::Duel), by_elo),
            Ranking::MatchElo => ("match_elo", rated(Kind::Match), by_elo),
        };
        (select, Order { name: format!("{}-{by}", self.set), keys, descending: true })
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
        let (select, order) = board.plan();
        let read = |row: &Row| {
            let fame = row.get::<Option<_>>("fame")?.unwrap_or(0);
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
