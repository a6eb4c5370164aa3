//! Duels and matches, with their replays.

use super::{
    Error, Moment, Page, Paging, Period, Record, Result, Row, Snapshot,
    contest_filter::{ContestFilter, all_of},
    select::Select,
};
use crate::elo;
use chimera_play::{
    json::to_hex,
    view::{ContestFight, ContestSummary},
};
use chimera_rules::{
    Seed, Set, Side,
    protocol::{Address, ContestId, Kind, Settings, Stage},
    transcript::Proof,
};
use codec::Encode;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use utoipa::ToSchema;

/// A duel or a match, with what the index adds to the contract's record.
#[derive(Debug, Serialize, ToSchema)]
pub struct Contest {
    #[serde(flatten)]
    pub summary: ContestSummary,
    /// What the players call themselves now. Names are not unique.
    #[schema(required)]
    opener_name: Option<String>,
    #[schema(required)]
    accepter_name: Option<String>,
    /// Each side's Elo now, in this kind of contest and this set, once the side is known.
    #[schema(min_items = 2, max_items = 2)]
    ratings: [Option<i64>; 2],
    /// What the result did to each rating. Both are 0 until there is one, and after a refund.
    #[schema(min_items = 2, max_items = 2)]
    rating_changes: [i64; 2],
    /// Each side's Elo just after the result. Null until there is one, and after a refund.
    #[schema(required, min_items = 2, max_items = 2)]
    ratings_after: Option<[i64; 2]>,
    pub opened: Moment,
    /// The deadline has passed, and nobody has closed the contest yet.
    overdue: bool,
    /// A duel's place in the queue, once it has one.
    #[schema(required)]
    request: Option<u32>,
    /// A fought duel's.
    #[schema(required)]
    seed: Option<Seed>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ContestPage {
    #[serde(flatten)]
    #[schema(inline)]
    pub page: Page<Contest>,
    /// That of `account` over all the pages, where a forfeit is a loss. Only `versus` gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    record: Option<Record>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ContestInFull {
    #[serde(flatten)]
    contest: Contest,
    #[serde(flatten)]
    fight: ContestFight,
    /// A match's recorded transcript and both signatures, as the hex of their SCALE bytes.
    #[schema(required)]
    proof: Option<String>,
}

/// A row of `contests`.
#[derive(Clone)]
pub(super) struct Stored {
    pub record: chimera_play::Contest,
    request: Option<u32>,
    pub rating_gain: Option<i64>,
    ratings_after: Option<[i64; 2]>,
    opened: Moment,
}

impl Stored {
    pub fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            record: row.decode("record")?,
            request: row.get("request")?,
            rating_gain: row.get("rating_gain")?,
            ratings_after: row.decode_optional("ratings")?,
            opened: Moment::read(row, "opened")?,
        })
    }

    fn players(&self) -> [Option<Address>; 2] {
        Side::BOTH.map(|side| self.record.account(side))
    }
}

impl Snapshot {
    pub async fn contests(
        &mut self,
        filter: &ContestFilter,
        period: Period,
        paging: &Paging,
    ) -> Result<ContestPage> {
        let (selects, order) = filter.plan(period);
        let record = match filter.account_with_rival() {
            Some(account) => Some(self.record_in(&selects, account).await?),
            None => None,
        };
        let counters = filter.counters(period).filter(|_| paging.total);
        let paging = Paging { total: paging.total && counters.is_none(), ..paging.clone() };
        let Page { items, next, mut total } =
            self.merged_page(selects, &order, &paging, Stored::read).await?;
        if let Some(names) = counters {
            let select = Select::new("total", "counters").and_in("name", &names);
            total = Some(self.all(select, |row| row.get::<u64>("total")).await?.iter().sum());
        }
        let items = self.describe_contests(&items).await?;
        Ok(ContestPage { page: Page { items, next, total }, record })
    }

    pub async fn contest(&mut self, contract: Address, id: ContestId) -> Result<ContestInFull> {
        let stored =
            self.all(all_of(id.kind).and_with("c.id = ?", id.number), Stored::read).await?;
        let contest = self.describe_contests(&stored).await?.pop();
        let contest = contest.ok_or_else(|| Error::NotFound(id.to_string()))?;
        let mut proof = Proof::default();
        if stored[0].record.recorded().length > 0 {
            let select = Select::new("proof", "match_proofs").and_with("id = ?", id.number);
            proof = self.row(select).await?.map_or(Ok(proof), |row| row.decode("proof"))?;
        }
        Ok(ContestInFull {
            contest,
            fight: ContestFight::new(contract, &stored[0].record, &proof.transcript),
            proof: (id.kind == Kind::Match).then(|| to_hex(&proof.encode())),
        })
    }

    /// The contests must be of one kind.
    pub(super) async fn describe_contests(&mut self, stored: &[Stored]) -> Result<Vec<Contest>> {
        let Some(kind) = stored.first().map(|it| it.record.id.kind) else { return Ok(Vec::new()) };
        let settings = self.settings().await?;
        let players: BTreeSet<_> = stored.iter().flat_map(Stored::players).flatten().collect();
        let elos = self.elos(kind, &Vec::from_iter(players.clone())).await?;
        let names = self.names_of(players).await?;
        let now = self.now();

        let describe = |stored: &Stored| {
            let (record, players) = (&stored.record, stored.players());
            let [opener_name, accepter_name] = players.map(|player| names.get(&player?).cloned());
            let elo = |player| elos.get(&(player, record.terms.set)).copied().unwrap_or(elo::START);
            Contest {
                summary: ContestSummary::new(record, &settings),
                opener_name,
                accepter_name,
                ratings: players.map(|player| player.map(elo)),
                rating_changes: stored.rating_gain.map_or([0; 2], |gain| [gain, -gain]),
                ratings_after: stored.ratings_after,
                opened: stored.opened,
                overdue: record.is_overdue(now),
                request: stored.request,
                seed: match record.stage {
                    Stage::Fought { seed, .. } => Some(seed),
                    _ => None,
                },
            }
        };
        Ok(stored.iter().map(describe).collect())
    }

    /// The deployment must be indexed.
    pub(super) async fn settings(&mut self) -> Result<Settings> {
        let game = self.row(Select::new("settings", "game")).await?;
        game.ok_or_else(|| crate::Error::Corrupt("the deployment has no row".into()))?
            .decode("settings")
    }

    async fn elos(
        &mut self,
        kind: Kind,
        accounts: &[Address],
    ) -> Result<BTreeMap<(Address, Set), i64>> {
        // `||` hides the leaderboard's index from SQLite, since that of the accounts is narrower.
        let select = Select::new("account, card_set, elo", "ratings")
            .and_in("account", accounts)
            .and_with("kind || '' = ?", kind.name());
        let read = |row: &Row| Ok(((row.get("account")?, row.get("card_set")?), row.get("elo")?));
        Ok(self.all(select, read).await?.into_iter().collect())
    }
}
