//! Battle Center challenges and their replays.

use super::{
    Error, FromParams, Moment, Page, Paging, Params, Period, Result, Row, Snapshot, dice_status,
    page::Order, period::Clock, select::Select,
};
use chimera_play::{
    ids,
    view::{Replay, Slot, slots},
};
use chimera_rules::{
    Seed, Side,
    protocol::{Address, Lineup, RequestId},
};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ChallengeFilter {
    /// The player.
    #[param(value_type = Option<String>)]
    account: Option<Address>,
    /// A card that played.
    card: Option<u32>,
}

impl FromParams for ChallengeFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok(Self { account: params.take("account")?, card: params.take("card")? })
    }
}

dice_status!(ChallengeStatus, Fought);

/// Side 0 is the player, and side 1 the wild monsters.
#[derive(Debug, Serialize, ToSchema)]
pub struct Challenge {
    /// Its request's.
    id: u32,
    account: Address,
    status: ChallengeStatus,
    deck: String,
    requested: Moment,
    #[schema(required)]
    seed: Option<Seed>,
    /// A side, or null for a draw.
    #[schema(required)]
    winner: Option<Side>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ChallengeInFull {
    #[serde(flatten)]
    challenge: Challenge,
    lineup: Vec<Slot>,
    #[schema(required)]
    replay: Option<Replay>,
}

impl Challenge {
    fn read(row: &Row) -> Result<Self> {
        let seed: Option<Seed> = row.decode_optional("seed")?;
        Ok(Self {
            id: row.get("request")?,
            account: row.get("account")?,
            status: ChallengeStatus::read(row)?,
            deck: ids(&row.decode("lineup")?).to_string(),
            requested: Moment::read(row, "requested")?,
            seed,
            winner: row.get("winner")?,
        })
    }
}

/// `first` is empty, or names the table that the query starts from, as `TABLE CROSS JOIN`.
fn select(first: &str) -> Select {
    let from = format!("{first} challenges h CROSS JOIN requests r");
    Select::new("h.*, r.requested_block, r.requested_at, r.ended_block", &from)
        .and("r.id = h.request")
}

impl Snapshot {
    pub async fn challenges(
        &mut self,
        filter: &ChallengeFilter,
        period: Period,
        paging: &Paging,
    ) -> Result<Page<Challenge>> {
        let (select, id) = match filter.card {
            Some(card) => {
                let select = select("challenge_cards k CROSS JOIN").and("h.request = k.request");
                (select.and_with("k.card = ?", card), "k.request")
            }
            None => (select(""), "h.request"),
        };
        let select =
            period.bound(select.and_if("h.account = ?", filter.account), id, &Clock::REQUESTS);
        self.page(select, &Order::newest_first("challenges", id), paging, Challenge::read).await
    }

    pub async fn challenge(&mut self, id: RequestId) -> Result<ChallengeInFull> {
        let row = self.row(select("").and_with("h.request = ?", id)).await?;
        let row = row.ok_or_else(|| Error::NotFound(format!("challenge {id}")))?;
        let (summary, lineup): (_, Lineup) = (Challenge::read(&row)?, row.decode("lineup")?);
        let replay = summary.seed.map(|seed| Replay::of_challenge(&lineup, seed));
        Ok(ChallengeInFull { challenge: summary, lineup: slots(&lineup), replay })
    }
}
