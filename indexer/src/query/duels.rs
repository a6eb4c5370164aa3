//! Duels and their replays.

use super::{
    Error, FromParams, Moment, Page, Paging, Params, Period, Record, Result, Row, Snapshot,
    page::Order, params::one_or_more, period::Clock, rivalry, select::Select,
};
use chimera_client::Hash;
use chimera_play::view::{DuelSummary, Replay, Slot, slots};
use chimera_rules::{
    Deck, Seed, Set,
    protocol::{self, Address, DuelId, DuelStage, DuelStatus, Time},
};
use serde::Serialize;
use utoipa::{
    IntoParams, PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

const HAS_RESULT: &str = "d.status || '' IN ('fought', 'forfeited')";

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct DuelFilter {
    #[param(value_type = Option<Statuses>, inline, style = Form, explode = false)]
    status: Vec<DuelStatus>,
    set: Option<Set>,
    /// Either player, or the named opponent.
    #[param(value_type = Option<String>)]
    account: Option<Address>,
    /// Only where `account` met this address, which also gives the page a `record`.
    #[param(value_type = Option<String>)]
    versus: Option<Address>,
    /// A card that played.
    card: Option<u32>,
}

struct Statuses;

impl PartialSchema for Statuses {
    fn schema() -> RefOr<Schema> {
        one_or_more("DuelStatus").into()
    }
}

impl FromParams for DuelFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        let account = params.take("account")?;
        Ok(Self {
            status: params.take_list("status")?,
            set: params.take("set")?,
            account,
            versus: rivalry::versus(params, account)?,
            card: params.take("card")?,
        })
    }
}

/// A duel, with what the index adds to the contract's record.
#[derive(Debug, Serialize, ToSchema)]
pub struct Duel {
    #[serde(flatten)]
    pub summary: DuelSummary,
    /// What the players call themselves now. Names are not unique.
    #[schema(required)]
    opener_name: Option<String>,
    #[schema(required)]
    accepter_name: Option<String>,
    commitment: Hash,
    pub opened: Moment,
    /// The deadline has passed, and all that is left is to close it.
    pub(super) overdue: bool,
    #[schema(required)]
    request: Option<u32>,
    #[schema(required)]
    seed: Option<Seed>,
    /// What the winner earned.
    pub fame: u32,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DuelPage {
    #[serde(flatten)]
    #[schema(inline)]
    pub page: Page<Duel>,
    /// That of `account` over all the pages, where a forfeit is a loss. Only `versus` gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    record: Option<Record>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DuelInFull {
    #[serde(flatten)]
    duel: Duel,
    /// Each side's cards as they entered. A side's is empty until it is known.
    #[schema(min_items = 2, max_items = 2)]
    lineups: [Vec<Slot>; 2],
    #[schema(required)]
    replay: Option<Replay>,
}

/// The contract's record, but for `newest_card`, which no event has.
fn record(row: &Row) -> Result<protocol::Duel> {
    let lineup = |column| Ok::<_, Error>(row.decode_optional(column)?.unwrap_or(Deck(Vec::new())));
    Ok(protocol::Duel {
        opener: row.get("opener")?,
        accepter: row.get("accepter")?,
        terms: row.decode("terms")?,
        newest_card: 0,
        deadline: row.get("deadline")?,
        lineups: [lineup("opener_lineup")?, lineup("accepter_lineup")?],
        stage: match row.get("status")? {
            DuelStatus::Open => DuelStage::Open,
            DuelStatus::Accepted => DuelStage::Accepted,
            DuelStatus::Revealed => DuelStage::Revealed { request: row.get("request")? },
            DuelStatus::Fought => {
                DuelStage::Fought { seed: row.decode("seed")?, outcome: row.decode("outcome")? }
            }
            DuelStatus::Expired => DuelStage::Expired,
            DuelStatus::Forfeited => DuelStage::Forfeited,
        },
    })
}

impl Duel {
    /// [`Snapshot::name_players`] adds the names.
    pub(super) fn read(row: &Row, now: Time) -> Result<Self> {
        let record = record(row)?;
        let summary = DuelSummary::new(row.get("id")?, &record);
        let (seed, fame) = match record.stage {
            DuelStage::Fought { seed, outcome } => (Some(seed), outcome.fame),
            _ => (None, 0),
        };
        Ok(Self {
            overdue: summary.is_overdue(now),
            summary,
            opener_name: None,
            accepter_name: None,
            commitment: Hash(record.terms.commitment),
            opened: Moment::read(row, "opened")?,
            request: row.get("request")?,
            seed,
            fame,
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
    pub(super) fn plan(&self, period: Period) -> (Vec<Select>, Order) {
        // The table that a query starts from, and where it finds the status and the set.
        let (select, id, table) = match (self.card, self.account.filter(|_| self.versus.is_none()))
        {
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
        let (select, order) =
            (period.bound(select, id, &Clock::DUELS), Order::newest_first("duels", id));
        if let Some((account, rival)) = self.account.zip(self.versus) {
            // `||` hides these two indexes from SQLite, since that of the players is narrower.
            let statuses: Vec<_> = self.status.iter().map(|status| status.name()).collect();
            let select = select.and_if("d.card_set || '' = ?", self.set);
            let select = if statuses.is_empty() {
                select
            } else {
                select.and_in("d.status || ''", &statuses)
            };
            return (rivalry::meetings(&select, "d", [account, rival]), order);
        }
        let select = select.and_if(&format!("{table}.card_set = ?"), self.set);
        (select.for_each(&format!("{table}.status"), self.status.iter().map(|it| it.name())), order)
    }

    /// The counters that add up to the list's length, if any do.
    fn counters(&self, period: Period) -> Option<Vec<String>> {
        let is_narrower = self.set.is_some() || self.account.is_some() || self.card.is_some();
        let statuses = if self.status.is_empty() { &DuelStatus::ALL } else { &self.status[..] };
        let names = statuses.iter().map(|status| format!("duels.{status}"));
        (!is_narrower && period == Period::default()).then(|| names.collect())
    }
}

impl Snapshot {
    pub async fn duels(
        &mut self,
        filter: &DuelFilter,
        period: Period,
        paging: &Paging,
    ) -> Result<DuelPage> {
        let ((selects, order), now) = (filter.plan(period), self.position.time);
        let record = match filter.versus.and(filter.account) {
            Some(account) => Some(self.record_in(&selects, "d", HAS_RESULT, account).await?),
            None => None,
        };
        let counters = filter.counters(period).filter(|_| paging.total);
        let paging = Paging { total: paging.total && counters.is_none(), ..paging.clone() };
        let mut page =
            self.merged_page(selects, &order, &paging, |row| Duel::read(row, now)).await?;
        if let Some(names) = counters {
            let select = Select::new("total", "counters").and_in("name", &names);
            page.total = Some(self.all(select, |row| row.get::<u64>("total")).await?.iter().sum());
        }
        self.name_players(&mut page.items).await?;
        Ok(DuelPage { page, record })
    }

    pub(super) async fn name_players(&mut self, duels: &mut [Duel]) -> Result<()> {
        let players = |duel: &Duel| [Some(duel.summary.opener), duel.summary.accepter];
        let all: Vec<_> = duels.iter().flat_map(players).flatten().collect();
        let names = self.names_of(all).await?;
        for duel in duels {
            [duel.opener_name, duel.accepter_name] =
                players(duel).map(|player| names.get(&player?).cloned());
        }
        Ok(())
    }

    pub async fn duel(&mut self, id: DuelId) -> Result<DuelInFull> {
        let row = self.row(Select::new("*", "duels").and_with("id = ?", id)).await?;
        let row = row.ok_or_else(|| Error::NotFound(format!("duel {id}")))?;
        let (mut duel, lineups) = (Duel::read(&row, self.position.time)?, record(&row)?.lineups);
        self.name_players(std::slice::from_mut(&mut duel)).await?;
        let replay = duel.seed.map(|seed| Replay::of_duel(lineups.each_ref(), seed));
        Ok(DuelInFull { duel, lineups: lineups.each_ref().map(slots), replay })
    }
}
