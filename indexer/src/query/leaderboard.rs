//! Accounts, best first.

use super::{
    Error, FromParams, Page, Paging, Params, Result, Row, Snapshot,
    accounts::Rating,
    page::{Key, Order},
    seasons::{Season, WhichLadder},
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
    /// A ladder's season, from 1. The default is the running one.
    #[param(minimum = 1)]
    season: Option<u32>,
}

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Friends {
    /// Ranks only these addresses, among themselves. They are separated by commas, and about 80 fit a URL.
    #[param(value_type = Option<Vec<String>>, style = Form, explode = false)]
    accounts: Option<Vec<Address>>,
}

impl FromParams for Friends {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok(Self { accounts: params.take("accounts")? })
    }
}

impl Friends {
    /// `column` holds the address.
    pub(super) fn narrow(&self, select: Select, column: &str) -> Select {
        match &self.accounts {
            Some(accounts) => select.and_in(column, accounts),
            None => select,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ToSchema)]
#[schema(rename_all = "snake_case")]
enum Ranking {
    Fame,
    Elo,
    MatchElo,
    Ladder,
}

impl FromParams for Board {
    fn from_params(params: &mut Params) -> Result<Self> {
        let by = match params.take_choice("by", &["fame", "elo", "match_elo", "ladder"])? {
            Some("elo") => Ranking::Elo,
            Some("match_elo") => Ranking::MatchElo,
            Some("ladder") => Ranking::Ladder,
            _ => Ranking::Fame,
        };
        let set = match by {
            Ranking::Ladder => WhichLadder::from_params(params)?.set,
            _ => params.take("set")?,
        };
        let (set, season) = (set.unwrap_or(Set::Natomon), params.take("season")?);
        if matches!(by, Ranking::Fame | Ranking::MatchElo) && set != Set::Natomon {
            return Err(Error::must_be(
                "set",
                "natomon, which alone has fame and matches, unless `by` is elo or ladder",
            ));
        }
        if by != Ranking::Ladder && season.is_some() {
            return Err(Error::must_be("season", "left out, unless `by` is ladder"));
        }
        Ok(Self { by, set, season })
    }
}

impl Board {
    /// `season` is 0 for anything but a ladder.
    fn plan(&self, friends: &Friends, season: u32) -> (Select, Order) {
        // `||` hides the ranking's index from SQLite, where that of the accounts is narrower.
        let set =
            if friends.accounts.is_some() { "r.card_set || '' = ?" } else { "r.card_set = ?" };
        let rated = |kind: &str| {
            let from = "ratings r LEFT JOIN accounts a ON a.address = r.account";
            let select = Select::new("r.*, a.fame", from).and_with("r.kind = ?", kind);
            friends.narrow(
                select.and_with(set, self.set).and_with("r.season = ?", season),
                "r.account",
            )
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
                            AND r.kind = 'duel' AND r.season = 0 AND r.card_set = 'natomon'";
                (
                    "fame",
                    friends.narrow(Select::new(&columns, from).and("a.fame > 0"), "a.address"),
                    vec![Key::Integer("a.fame"), Key::Text("a.address")],
                )
            }
            Ranking::Elo => ("elo", rated(Kind::Duel.name()), by_elo),
            Ranking::MatchElo => ("match_elo", rated(Kind::Match.name()), by_elo),
            Ranking::Ladder => ("ladder", rated("ladder"), by_elo),
        };
        // A cursor names its season, so that the next page can't come from one that has just begun.
        let season = if season > 0 { season.to_string() } else { String::new() };
        (select, Order { name: format!("{}-{by}{season}", self.set), keys, descending: true })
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

#[derive(Debug, Serialize, ToSchema)]
pub struct Standings {
    #[serde(flatten)]
    #[schema(inline)]
    page: Page<Standing>,
    /// Only a ladder has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    season: Option<Season>,
}

impl Snapshot {
    pub async fn leaderboard(
        &mut self,
        (board, friends, paging): &(Board, Friends, Paging),
    ) -> Result<Standings> {
        let season = match board.by {
            Ranking::Ladder => Some(self.season(board.season).await?),
            _ => None,
        };
        let (select, order) = board.plan(friends, season.map_or(0, |season| season.number));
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
        Ok(Standings { page, season })
    }
}
