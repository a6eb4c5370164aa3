//! What an account has, and what waits for it.

use super::{
    BySet, Money, Paging, Period, Record, Result, Row, Snapshot,
    contests::Contest,
    requests::{Request, RequestFilter},
    select::Select,
    tasks::Task,
};
use chimera_play::forge::{self, Craft};
use chimera_rules::{
    Set,
    protocol::{Address, Entrant, Kind},
};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Debug, Serialize, ToSchema)]
pub struct Account {
    address: Address,
    /// What it calls itself. Names are not unique.
    #[schema(required)]
    name: Option<String>,
    /// What it may withdraw.
    credit: Money,
    fame: u64,
    /// The sum over its cards. Only an older game's cards hold prizes.
    unclaimed_prizes: Money,
    cards: u32,
    /// How many cards it holds of each set.
    collection: BySet<u32>,
    /// One for each set in which it has a duel's result.
    ratings: Vec<Rating>,
    /// Null until it has a match's result.
    #[schema(required)]
    match_rating: Option<Rating>,
    /// Its unsettled requests, newest first.
    pending: Vec<Request>,
    /// The duels that need it, soonest deadline first. Its inbox has the matches too.
    waiting: Vec<Waiting>,
}

/// An account's standing in one set. A forfeit is a loss.
#[derive(Debug, Serialize, ToSchema)]
pub struct Rating {
    set: Set,
    /// From 1500, with K = 32.
    elo: i64,
    #[serde(flatten)]
    record: Record,
}

#[derive(Debug, Serialize, ToSchema)]
struct Waiting {
    action: chimera_play::Task,
    deadline: u64,
    duel: Contest,
}

impl Waiting {
    fn of(Task { action, deadline, contest }: Task) -> Option<Self> {
        Some(Self { action, deadline: deadline?, duel: contest })
    }
}

impl Rating {
    pub(super) fn read(row: &Row) -> Result<Self> {
        Ok(Self { set: row.get("card_set")?, elo: row.get("elo")?, record: Record::read(row)? })
    }
}

impl Snapshot {
    pub async fn account(&mut self, address: Address) -> Result<Account> {
        let totals = Select::new("credit, fame", "accounts").and_with("address = ?", address);
        let (credit, fame) = match self.row(totals).await? {
            Some(row) => (row.get("credit")?, row.get("fame")?),
            None => Default::default(),
        };

        // Amounts are text, so the database counts each prize and this adds them up.
        let held = Select::new("card_set, prize, COUNT(*) AS cards", "cards")
            .and_with("owner = ?", address)
            .then("GROUP BY prize, card_set");
        let (mut collection, mut unclaimed_prizes) = ([0; 3], Money(0));
        for row in self.rows(held).await? {
            let cards: u32 = row.get("cards")?;
            collection[row.get::<Set>("card_set")? as usize] += cards;
            unclaimed_prizes.0 += row.get::<Money>("prize")?.0 * u128::from(cards);
        }

        let ratings = |kind: Kind| {
            let select = Select::new("*", "ratings").and_with("account = ?", address);
            select.and_with("kind = ? AND season = 0", kind.name()).then("ORDER BY card_set")
        };
        let pending = RequestFilter::pending_for(address);
        Ok(Account {
            address,
            name: self.names_of([address]).await?.remove(&address),
            credit,
            fame,
            unclaimed_prizes,
            cards: collection.iter().sum(),
            collection: BySet::new(|set| collection[set as usize]),
            ratings: self.all(ratings(Kind::Duel), Rating::read).await?,
            match_rating: self.all(ratings(Kind::Match), Rating::read).await?.pop(),
            pending: self.requests(&pending, Period::default(), &Paging::LARGEST).await?.items,
            waiting: self
                .waiting_duels(address)
                .await?
                .into_iter()
                .filter_map(Waiting::of)
                .collect(),
        })
    }

    /// What its Elementals can be fused or evolved into.
    pub async fn crafts(&mut self, address: Address) -> Result<Vec<Craft>> {
        // `||` hides the set's index from SQLite, since the owner's is narrower.
        let held = Select::new("id, card", "cards").and_with("owner = ?", address);
        let read = |row: &Row| {
            Ok(Entrant { id: row.get("id")?, card: row.decode("card")?, condition: <_>::default() })
        };
        let cards = self.all(held.and_with("card_set || '' = ?", Set::Elemental), read).await?;
        Ok(forge::crafts(&cards.into_iter().collect()))
    }
}
