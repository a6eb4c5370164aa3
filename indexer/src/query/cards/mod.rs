//! Cards, one at a time or by the page.

mod access_path;
mod catalogue;
mod describe;
mod filter;
mod in_memory;
mod plan;
mod profile;

pub use catalogue::{Availability, CatalogueCard};
pub(super) use filter::Range;
pub use filter::{CardConditions, CardFilter, facet_names};
pub use in_memory::select_cards;

use super::{Error, Moment, Page, Paging, Period, Record, Result, Row, Snapshot, select::Select};
use chimera_play::view::{Entrant, Holding};
use chimera_rules::{
    Condition, Set,
    protocol::{self, CardId, RequestId},
};
use serde::Serialize;
use utoipa::ToSchema;

const COLUMNS: &str = "c.id, c.card, c.condition, c.owner, c.approved, c.price, c.prize,
    c.rarity_score, c.wins, c.losses, c.draws, c.request, c.minted_block, c.minted_at,
    (SELECT MIN(made.id) FROM cards made WHERE made.request = c.burned_by) AS became";

/// A card and what the ledger says of it.
#[derive(Debug, Serialize, ToSchema)]
pub struct Card {
    #[serde(flatten)]
    pub entrant: Entrant,
    #[serde(flatten)]
    pub holding: Holding,
    burned: bool,
    pub record: Record,
    minted: Minted,
    /// The cards that were fused or evolved into it.
    made_from: Vec<u32>,
    /// The card that it was fused or evolved into.
    #[schema(required)]
    became: Option<u32>,
    #[serde(skip)]
    pub card: chimera_rules::Card,
    #[serde(skip)]
    pub condition: Condition,
}

#[derive(Debug, Serialize, ToSchema)]
struct Minted {
    #[serde(flatten)]
    moment: Moment,
    /// Null for a copy of a predecessor's card, whose block and time are those of the copying.
    #[schema(required)]
    request: Option<u32>,
}

impl Card {
    /// `made_from` is left empty.
    fn read(row: &Row) -> Result<Self> {
        let (card, condition): (_, Condition) = (row.decode("card")?, row.decode("condition")?);
        let holding = Holding {
            owner: row.get("owner")?,
            approved: row.get("approved")?,
            price: row.get("price")?,
            prize: row.get("prize")?,
            wear: condition.wear,
            rarity_score: row.get("rarity_score")?,
        };
        Ok(Self {
            entrant: protocol::Entrant { id: row.get("id")?, card, condition }.into(),
            burned: holding.owner.is_none(),
            holding,
            record: Record::read(row)?,
            minted: Minted { moment: Moment::read(row, "minted")?, request: row.get("request")? },
            made_from: Vec::new(),
            became: row.get("became")?,
            card,
            condition,
        })
    }
}

impl Snapshot {
    pub async fn cards(
        &mut self,
        filter: &CardFilter,
        period: Period,
        paging: &Paging,
    ) -> Result<Page<Card>> {
        let path = self.access_path(&filter.which, Some(filter.sort.by)).await?;
        let (mut select, order) = filter.plan(COLUMNS, &path, period);
        if filter.which.ledger.burned.is_none() {
            select = select.and("c.owner IS NOT NULL");
        }
        let mut page = self.page(select, &order, paging, Card::read).await?;
        self.add_ancestry(&mut page.items).await?;
        Ok(page)
    }

    pub async fn card(&mut self, id: CardId) -> Result<Card> {
        let row = self.row(Select::new(COLUMNS, "cards c").and_with("c.id = ?", id)).await?;
        let Some(row) = row else { return Err(self.why_no_card(id).await?) };
        let mut card = Card::read(&row)?;
        self.add_ancestry(std::slice::from_mut(&mut card)).await?;
        Ok(card)
    }

    async fn why_no_card(&mut self, id: CardId) -> Result<Error> {
        let passed = Select::new("id", "game").and_with("? BETWEEN 1 AND copied_through", id);
        Ok(match self.row(passed).await? {
            Some(_) => Error::Absent(format!("card {id}, which was burned in an earlier game")),
            None => Error::NotFound(format!("card {id}")),
        })
    }

    async fn add_ancestry(&mut self, cards: &mut [Card]) -> Result<()> {
        let elementals = cards.iter().filter(|card| card.card.set() == Set::Elemental);
        let requests: Vec<_> = elementals.filter_map(|card| card.minted.request).collect();
        let burned = self.cards_of("burned_by", &requests).await?;
        for card in cards {
            card.made_from = card.minted.request.map(|it| burned.of(it)).unwrap_or_default();
        }
        Ok(())
    }

    /// The cards that `requests` made or burned, as `column` is `request` or `burned_by`.
    pub(super) async fn cards_of(
        &mut self,
        column: &str,
        requests: &[RequestId],
    ) -> Result<Linked> {
        let select = Select::new("id", "cards").column(column).and_in(column, requests);
        let select = select.then(&format!("ORDER BY {column}, id"));
        Ok(Linked(self.all(select, |row| Ok((row.get(column)?, row.get("id")?))).await?))
    }
}

#[cfg(test)]
impl CardFilter {
    pub(super) fn foreseen_plan(&self) -> (Select, super::page::Order) {
        self.plan("c.*", &access_path::AccessPath::foreseen(&self.which), Period::default())
    }
}

/// Cards, each with a request.
pub(super) struct Linked(Vec<(RequestId, CardId)>);

impl Linked {
    pub fn of(&self, request: RequestId) -> Vec<CardId> {
        self.0.iter().filter(|link| link.0 == request).map(|link| link.1).collect()
    }
}
