//! Matches, their moves and their ratings.

use super::{
    Error, FromParams, Moment, Page, Paging, Params, Period, Record, Result, Row, Snapshot,
    accounts::Rating, page::Order, params::one_or_more, period::Clock, rivalry, select::Select,
};
use crate::elo;
use chimera_play::{
    json::to_hex,
    view::{MatchFight, MatchSummary},
};
use chimera_rules::{
    protocol::{self, Address, MatchId, MatchStatus, Settings},
    transcript::Proof,
};
use codec::Encode;
use serde::Serialize;
use std::collections::BTreeMap;
use utoipa::{
    IntoParams, PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

/// All but the proof, which a list does not need.
const COLUMNS: &str = "m.id, m.record, m.rating_gain, m.opened_block, m.opened_at";

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct MatchFilter {
    #[param(value_type = Option<Statuses>, inline, style = Form, explode = false)]
    status: Vec<MatchStatus>,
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
        one_or_more("MatchStatus").into()
    }
}

impl FromParams for MatchFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        let account = params.take("account")?;
        Ok(Self {
            status: params.take_list("status")?,
            account,
            versus: rivalry::versus(params, account)?,
            card: params.take("card")?,
        })
    }
}

/// A match, with what the index adds to the contract's record.
#[derive(Debug, Serialize, ToSchema)]
pub struct Match {
    #[serde(flatten)]
    summary: MatchSummary,
    /// What the players call themselves now. Names are not unique.
    #[schema(required)]
    opener_name: Option<String>,
    #[schema(required)]
    accepter_name: Option<String>,
    /// Each side's Elo in matches now, once the side is known.
    #[schema(min_items = 2, max_items = 2)]
    ratings: [Option<i64>; 2],
    /// What its result did to them. Both are 0 until there is one.
    #[schema(min_items = 2, max_items = 2)]
    rating_changes: [i64; 2],
    opened: Moment,
    /// The deadline has passed, and all that is left is to close it.
    overdue: bool,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct MatchPage {
    #[serde(flatten)]
    #[schema(inline)]
    pub page: Page<Match>,
    /// That of `account` over all the pages, where a forfeit is a loss. Only `versus` gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    record: Option<Record>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct MatchInFull {
    #[serde(flatten)]
    summary: Match,
    #[serde(flatten)]
    fight: MatchFight,
    /// The recorded transcript and both signatures, as the hex of their SCALE bytes.
    proof: String,
}

impl MatchFilter {
    pub(super) fn plan(&self, period: Period) -> (Vec<Select>, Order) {
        // The table that a query starts from, and where it finds the status.
        let from = |first: &str| {
            Select::new(COLUMNS, &format!("{first} k CROSS JOIN matches m"))
                .and("m.id = k.match_id")
        };
        let (select, id, table) = match (self.card, self.account) {
            (card, _) if self.versus.is_some() => {
                let played =
                    "EXISTS (SELECT 1 FROM match_cards p WHERE p.card = ? AND p.match_id = m.id)";
                (from("match_pairs").and_if(played, card), "k.match_id", "m")
            }
            (Some(card), account) => {
                let plays = "EXISTS (SELECT 1 FROM match_players p WHERE p.account = ? AND p.match_id = m.id)";
                (
                    from("match_cards").and_with("k.card = ?", card).and_if(plays, account),
                    "k.match_id",
                    "m",
                )
            }
            (None, Some(account)) => {
                (from("match_players").and_with("k.account = ?", account), "k.match_id", "k")
            }
            (None, None) => (Select::new(COLUMNS, "matches m"), "m.id", "m"),
        };
        let select = period.bound(select, id, &Clock::MATCHES);
        let mut selects =
            select.for_each(&format!("{table}.status"), self.status.iter().map(|it| it.name()));
        if let Some((account, rival)) = self.account.zip(self.versus) {
            let both_ways = |select| rivalry::meetings(select, "k", [account, rival]);
            selects = selects.iter().flat_map(both_ways).collect();
        }
        (selects, Order::newest_first("matches", id))
    }
}

impl Match {
    /// [`Snapshot::introduce_players`] adds the names and ratings.
    fn read(row: &Row, settings: &Settings, now: protocol::Moment) -> Result<Self> {
        let (record, gain): (protocol::Match, i64) =
            (row.decode("record")?, row.get::<Option<_>>("rating_gain")?.unwrap_or(0));
        Ok(Self {
            summary: MatchSummary::new(row.get("id")?, &record, settings),
            opener_name: None,
            accepter_name: None,
            ratings: [None; 2],
            rating_changes: [gain, -gain],
            opened: Moment::read(row, "opened")?,
            overdue: record.is_overdue(now),
        })
    }
}

impl Snapshot {
    pub async fn matches(
        &mut self,
        filter: &MatchFilter,
        period: Period,
        paging: &Paging,
    ) -> Result<MatchPage> {
        let ((selects, order), mut record) = (filter.plan(period), None);
        if let Some(account) = filter.versus.and(filter.account) {
            record =
                Some(self.record_in(&selects, "k", "m.rating_gain IS NOT NULL", account).await?);
        }
        let Some(settings) = self.match_settings().await? else {
            return Ok(MatchPage { page: Page::of_all(Vec::new(), &order, paging)?, record });
        };
        let now = self.moment();
        let mut page = self
            .merged_page(selects, &order, paging, |row| Match::read(row, &settings, now))
            .await?;
        self.introduce_players(&mut page.items).await?;
        Ok(MatchPage { page, record })
    }

    pub async fn one_match(&mut self, contract: Address, id: MatchId) -> Result<MatchInFull> {
        let missing = || Error::NotFound(format!("match {id}"));
        let settings = self.match_settings().await?.ok_or_else(missing)?;
        let row = self
            .row(Select::new("*", "matches").and_with("id = ?", id))
            .await?
            .ok_or_else(missing)?;
        let (mut summary, proof): (_, Proof) =
            (Match::read(&row, &settings, self.moment())?, row.decode("proof")?);
        self.introduce_players(std::slice::from_mut(&mut summary)).await?;
        let fight = MatchFight::new(contract, id, &row.decode("record")?, &proof.transcript);
        Ok(MatchInFull { summary, fight, proof: to_hex(&proof.encode()) })
    }

    /// An account that has no result is left out.
    pub(super) async fn match_ratings(
        &mut self,
        accounts: &[Address],
    ) -> Result<BTreeMap<Address, Rating>> {
        if accounts.is_empty() {
            return Ok(BTreeMap::new());
        }
        let select =
            Select::new("*, 'natomon' AS card_set", "match_ratings").and_in("account", accounts);
        Ok(self
            .all(select, |row| Ok((row.get("account")?, Rating::read(row)?)))
            .await?
            .into_iter()
            .collect())
    }

    /// `None` until the deployment's block is indexed.
    async fn match_settings(&mut self) -> Result<Option<Settings>> {
        self.row(Select::new("settings", "game"))
            .await?
            .map(|row| row.decode("settings"))
            .transpose()
    }

    fn moment(&self) -> protocol::Moment {
        protocol::Moment { time: self.position.time, block: self.position.block }
    }

    async fn introduce_players(&mut self, matches: &mut [Match]) -> Result<()> {
        let players = |it: &Match| [Some(it.summary.opener), it.summary.accepter];
        let all: Vec<_> = matches.iter().flat_map(players).flatten().collect();
        let (ratings, names) = (self.match_ratings(&all).await?, self.names_of(all).await?);
        for it in matches {
            [it.opener_name, it.accepter_name] =
                players(it).map(|player| names.get(&player?).cloned());
            it.ratings = players(it)
                .map(|player| Some(ratings.get(&player?).map_or(elo::START, |rating| rating.elo)));
        }
        Ok(())
    }
}
