//! The queue, past and present.

use super::{
    Error, FromParams, Moment, Money, Page, Paging, Params, Result, Row, Snapshot, page::Order,
    select::Select,
};
use chimera_rules::{
    Seed, Set,
    elemental::Recipe,
    protocol::{Address, RequestId, Work},
};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

const KINDS: [&str; 6] = ["mint", "fuse", "evolve", "duel", "challenge", "draw"];

pub fn kind(work: &Work) -> &'static str {
    match work {
        Work::Mint { .. } => "mint",
        Work::Craft { recipe: Recipe::Fusion { .. }, .. } => "fuse",
        Work::Craft { .. } => "evolve",
        Work::Duel { .. } => "duel",
        Work::Challenge { .. } => "challenge",
        Work::Draw { .. } => "draw",
    }
}

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RequestFilter {
    /// Who made it.
    #[param(value_type = Option<String>)]
    account: Option<Address>,
    /// `pending` or `settled`.
    status: Option<&'static str>,
    /// `mint`, `fuse`, `evolve`, `duel`, `challenge` or `draw`.
    kind: Option<&'static str>,
}

impl FromParams for RequestFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok(Self {
            account: params.take("account")?,
            status: params.take_choice("status", &["pending", "settled"])?,
            kind: params.take_choice("kind", &KINDS)?,
        })
    }
}

impl RequestFilter {
    pub(super) fn pending_for(account: Address) -> Self {
        Self { account: Some(account), status: Some("pending"), kind: None }
    }
}

/// Something that rolls dice. Fields that don't apply to its kind are null or empty.
#[derive(Debug, Serialize, ToSchema)]
pub struct Request {
    id: u32,
    /// `mint`, `fuse`, `evolve`, `duel`, `challenge` or `draw`.
    kind: String,
    /// `pending` or `settled`.
    status: &'static str,
    account: String,
    /// The beacon round that seeds it.
    round: u64,
    /// What its settler is credited.
    fee: Money,
    requested: Moment,
    #[schema(value_type = Option<String>)]
    seed: Option<Seed>,
    /// The set of the cards that it makes.
    set: Option<&'static str>,
    /// How many cards it makes.
    count: Option<u8>,
    /// The cards that it made.
    cards: Vec<u32>,
    /// The cards that it used up.
    burned: Vec<u32>,
    duel: Option<u32>,
    tournament: Option<u32>,
}

impl Request {
    /// `cards` is left empty.
    fn read(row: &Row) -> Result<Self> {
        let seed: Option<Seed> = row.decode_optional("seed")?;
        let bare = Self {
            id: row.get("id")?,
            kind: row.get("kind")?,
            status: if seed.is_some() { "settled" } else { "pending" },
            account: row.get("account")?,
            round: row.get("round")?,
            fee: row.get("fee")?,
            requested: Moment::read(row, "requested")?,
            seed,
            set: None,
            count: None,
            cards: Vec::new(),
            burned: Vec::new(),
            duel: None,
            tournament: None,
        };
        Ok(match row.decode("work")? {
            Work::Mint { set, count } => Self { set: Some(set.name()), count: Some(count), ..bare },
            Work::Craft { burned, .. } => {
                Self { set: Some(Set::Elemental.name()), count: Some(1), burned, ..bare }
            }
            Work::Duel { duel } => Self { duel: Some(duel), ..bare },
            Work::Draw { tournament, .. } => Self { tournament: Some(tournament), ..bare },
            Work::Challenge { .. } => bare,
        })
    }
}

impl Snapshot {
    pub async fn requests(
        &mut self,
        filter: &RequestFilter,
        paging: &Paging,
    ) -> Result<Page<Request>> {
        // `||` hides the kind's index from SQLite when another filter's is narrower.
        let narrow = filter.account.is_some() || filter.status == Some("pending");
        let select = Select::new("*", "requests")
            .and_if("account = ?", filter.account)
            .and_if(if narrow { "kind || '' = ?" } else { "kind = ?" }, filter.kind);
        let select = match filter.status {
            Some("pending") => select.and("settled_block IS NULL"),
            Some(_) => select.and("settled_block IS NOT NULL"),
            None => select,
        };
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
        let makers = requests.iter().filter(|request| request.count.and(request.seed).is_some());
        let makers: Vec<_> = makers.map(|request| request.id).collect();
        let made = self.cards_of("request", &makers).await?;
        for request in requests {
            request.cards = made.of(request.id);
        }
        Ok(())
    }
}
