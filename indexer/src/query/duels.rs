//! Duels and their replays.

use super::{
    Error, FromParams, Moment, Money, Page, Paging, Params, Result, Row, Snapshot,
    fights::{self, Replay, Slot},
    page::Order,
    select::Select,
};
use chimera_client::Hash;
use chimera_rules::{
    Outcome, Seed, Set, Sha2,
    elemental::Tier,
    protocol::{Address, DuelId, Lineup, Terms, Time},
};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

pub(super) const STATUSES: [&str; 6] =
    ["open", "accepted", "revealed", "fought", "expired", "forfeited"];

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct DuelFilter {
    /// `open`, `accepted`, `revealed`, `fought`, `expired` or `forfeited`.
    status: Option<&'static str>,
    /// `natomon`, `elemental` or `gabimon`.
    #[param(value_type = Option<String>)]
    set: Option<Set>,
    /// Either player, or the named opponent.
    #[param(value_type = Option<String>)]
    account: Option<Address>,
    /// A card that played.
    card: Option<u32>,
}

impl FromParams for DuelFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok(Self {
            status: params.take_choice("status", &STATUSES)?,
            set: params.take("set")?,
            account: params.take("account")?,
            card: params.take("card")?,
        })
    }
}

/// Side 0 is the opener, and side 1 the accepter.
#[derive(Debug, Serialize, ToSchema)]
pub struct Duel {
    id: u32,
    set: &'static str,
    /// `open`, `accepted`, `revealed`, `fought`, `expired` or `forfeited`.
    pub(super) status: String,
    opener: String,
    accepter: Option<String>,
    /// The only account that may accept.
    opponent: Option<String>,
    stake: Money,
    tier_cap: Option<&'static str>,
    commitment: String,
    opened: Moment,
    /// The last second to accept or, once accepted, to reveal.
    pub(super) deadline: u64,
    /// The deadline has passed, and all that is left is to close it.
    pub(super) overdue: bool,
    /// Each side's, once it is known.
    #[schema(value_type = Vec<Option<String>>)]
    decks: [Option<String>; 2],
    request: Option<u32>,
    #[schema(value_type = Option<String>)]
    seed: Option<Seed>,
    /// A side. It is 1 after a forfeit, and null for a draw.
    winner: Option<u8>,
    winner_address: Option<String>,
    /// What the winner earned.
    fame: u32,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DuelInFull {
    #[serde(flatten)]
    duel: Duel,
    /// Each side's cards as they entered. A side's is empty until it is known.
    #[schema(value_type = Vec<Vec<Slot>>)]
    lineups: [Vec<Slot>; 2],
    replay: Option<Replay>,
}

fn lineups(row: &Row) -> Result<[Option<Lineup>; 2]> {
    Ok([row.decode_optional("opener_lineup")?, row.decode_optional("accepter_lineup")?])
}

impl Duel {
    pub(super) fn read(row: &Row, now: Time) -> Result<Self> {
        let terms: Terms = row.decode("terms")?;
        let (status, deadline): (String, _) = (row.get("status")?, row.get("deadline")?);
        let winner = row.optional("winner")?;
        Ok(Self {
            id: row.get("id")?,
            set: terms.set.name(),
            overdue: matches!(&*status, "open" | "accepted") && now > deadline,
            status,
            opener: row.get("opener")?,
            accepter: row.optional("accepter")?,
            opponent: terms.opponent.map(|opponent| opponent.to_string()),
            stake: Money(terms.stake),
            tier_cap: terms.tier_cap.map(Tier::name),
            commitment: Hash(terms.commitment).to_string(),
            opened: Moment::read(row, "opened")?,
            deadline,
            decks: lineups(row)?.map(|lineup| lineup.as_ref().map(fights::deck_text)),
            request: row.optional("request")?,
            seed: row.decode_optional("seed")?,
            winner,
            winner_address: match winner {
                Some(0) => row.optional("opener")?,
                Some(_) => row.optional("accepter")?,
                None => None,
            },
            fame: row.decode_optional::<Outcome>("outcome")?.map_or(0, |outcome| outcome.fame),
        })
    }
}

/// The duels of an account, which is `p` in further conditions.
pub(super) fn played_by(account: Address) -> Select {
    Select::new("d.*", "duel_players p CROSS JOIN duels d")
        .and("d.id = p.duel")
        .and_with("p.account = ?", account)
}

impl DuelFilter {
    pub(super) fn plan(&self) -> (Select, Order) {
        // The table that a query starts from, and where it finds the status and the set.
        let (select, id, table) = match (self.card, self.account) {
            (Some(card), account) => {
                let select = Select::new("d.*", "duel_cards k CROSS JOIN duels d")
                    .and("d.id = k.duel")
                    .and_with("k.card = ?", card)
                    // A card that was sold in between is on both sides, but lists the duel once.
                    .and(
                        "NOT EXISTS (SELECT 1 FROM duel_cards e
                         WHERE e.card = k.card AND e.duel = k.duel AND e.side < k.side)",
                    )
                    .and_if(
                        "EXISTS (SELECT 1 FROM duel_players p WHERE p.account = ? AND p.duel = d.id)",
                        account,
                    );
                (select, "k.duel", "d")
            }
            (None, Some(account)) => (played_by(account), "p.duel", "p"),
            (None, None) => (Select::new("d.*", "duels d"), "d.id", "d"),
        };
        let select = select
            .and_if(&format!("{table}.status = ?"), self.status)
            .and_if(&format!("{table}.card_set = ?"), self.set);
        (select, Order::newest_first("duels", id))
    }
}

impl Snapshot {
    pub async fn duels(&mut self, filter: &DuelFilter, paging: &Paging) -> Result<Page<Duel>> {
        let ((select, order), now) = (filter.plan(), self.position.time);
        self.page(select, &order, paging, |row| Duel::read(row, now)).await
    }

    pub async fn duel(&mut self, id: DuelId) -> Result<DuelInFull> {
        let row = self.row(Select::new("*", "duels").and_with("id = ?", id)).await?;
        let row = row.ok_or_else(|| Error::NotFound(format!("duel {id}")))?;
        let (duel, lineups) = (Duel::read(&row, self.position.time)?, lineups(&row)?);
        let replay = match (&lineups, duel.seed) {
            ([Some(first), Some(second)], Some(seed)) => {
                Some(Replay::of(|log| chimera_rules::duel::<Sha2, _>([first, second], seed, log)))
            }
            _ => None,
        };
        let lineups = lineups.map(|lineup| lineup.as_ref().map(fights::slots).unwrap_or_default());
        Ok(DuelInFull { duel, lineups, replay })
    }
}
