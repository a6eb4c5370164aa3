//! The queue, past and present.

use super::{
    Error, FromParams, Moment, Money, Page, Paging, Params, Period, Result, Row, Snapshot,
    dice_status, page::Order, period::Clock, select::Select,
};
use chimera_play::view::{RequestKind, WorkSummary};
use chimera_rules::{
    Seed,
    protocol::{Address, RequestId, Work},
};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

dice_status!(RequestStatus, Settled);

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RequestFilter {
    /// Who made it.
    #[param(value_type = Option<String>)]
    account: Option<Address>,
    status: Option<RequestStatus>,
    kind: Option<RequestKind>,
}

impl FromParams for RequestFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        let status = |name| match name {
            "pending" => RequestStatus::Pending,
            "settled" => RequestStatus::Settled,
            _ => RequestStatus::Refunded,
        };
        Ok(Self {
            account: params.take("account")?,
            status: params.take_choice("status", &["pending", "settled", "refunded"])?.map(status),
            kind: params.take("kind")?,
        })
    }
}

impl RequestFilter {
    pub(super) fn pending_for(account: Address) -> Self {
        Self { account: Some(account), status: Some(RequestStatus::Pending), kind: None }
    }
}

/// Something that rolls dice. Fields that don't apply to its kind are null or empty.
#[derive(Debug, Serialize, ToSchema)]
pub struct Request {
    id: u32,
    kind: RequestKind,
    status: RequestStatus,
    account: Address,
    /// The beacon round that seeds it.
    round: u64,
    /// What its settler is credited.
    fee: Money,
    requested: Moment,
    #[schema(required)]
    seed: Option<Seed>,
    #[serde(flatten)]
    work: WorkSummary,
    /// The cards that it made.
    cards: Vec<u32>,
    /// The cards that it used up. A refund gives them back, and leaves none here.
    burned: Vec<u32>,
    #[schema(required)]
    tournament: Option<u32>,
}

impl Request {
    /// `cards` is left empty.
    fn read(row: &Row) -> Result<Self> {
        let (seed, work): (Option<Seed>, Work) =
            (row.decode_optional("seed")?, row.decode("work")?);
        let status = RequestStatus::read(row)?;
        Ok(Self {
            id: row.get("id")?,
            kind: RequestKind::of(&work),
            status,
            account: row.get("account")?,
            round: row.get("round")?,
            fee: row.get("fee")?,
            requested: Moment::read(row, "requested")?,
            seed,
            work: WorkSummary::of(&work),
            cards: Vec::new(),
            tournament: match work {
                Work::Draw { tournament, .. } => Some(tournament),
                _ => None,
            },
            burned: match work {
                Work::Craft { burned, .. } if status != RequestStatus::Refunded => burned,
                _ => Vec::new(),
            },
        })
    }
}

impl Snapshot {
    pub async fn requests(
        &mut self,
        filter: &RequestFilter,
        period: Period,
        paging: &Paging,
    ) -> Result<Page<Request>> {
        // `||` hides the kind's index from SQLite when another filter's is narrower.
        let narrow = filter.account.is_some()
            || filter.status.is_some_and(|it| it != RequestStatus::Settled);
        let select = Select::new("*", "requests").and_if("account = ?", filter.account).and_if(
            if narrow { "kind || '' = ?" } else { "kind = ?" },
            filter.kind.map(RequestKind::name),
        );
        let select = match filter.status {
            Some(RequestStatus::Pending) => select.and("ended_block IS NULL"),
            Some(RequestStatus::Settled) => select.and("seed IS NOT NULL"),
            Some(RequestStatus::Refunded) => select.and("seed IS NULL AND ended_block IS NOT NULL"),
            None => select,
        };
        let select = period.bound(select, "id", &Clock::REQUESTS);
        let order = Order::newest_first("requests", "id");
        let mut page = self.page(select, &order, paging, Request::read).await?;
        self.add_cards(&mut page.items).await?;
        Ok(page)
    }

    pub async fn request(&mut self, id: RequestId) -> Result<Request> {
        let row = self.row(Select::new("*", "requests").and_with("id = ?", id)).await?;
        let mut request =
            Request::read(&row.ok_or_else(|| Error::NotFound(format!("request {id}")))?)?;
        self.add_cards(std::slice::from_mut(&mut request)).await?;
        Ok(request)
    }

    async fn add_cards(&mut self, requests: &mut [Request]) -> Result<()> {
        let makers =
            requests.iter().filter(|request| request.work.count.and(request.seed).is_some());
        let makers: Vec<_> = makers.map(|request| request.id).collect();
        let made = self.cards_of("request", &makers).await?;
        for request in requests {
            request.cards = made.of(request.id);
        }
        Ok(())
    }
}
