//! What cards have sold for.

use super::{
    FromParams, Moment, Money, Page, Paging, Params, Period, Result, Row, Snapshot,
    cards::CardConditions,
    page::{Key, Order},
    period::Clock,
    select::Select,
};
use chimera_play::names;
use chimera_rules::{Set, protocol::Address};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SaleFilter {
    /// The seller or the buyer.
    #[param(value_type = Option<String>)]
    account: Option<Address>,
    /// The card that was sold.
    card: Option<u32>,
    /// Only cards like the one with this id, as an estimate of its worth compares them.
    like: Option<u32>,
    /// `time` or `price`, with `-` before it for highest first. The default is `-time`.
    #[param(value_type = Option<String>)]
    sort: &'static str,
}

impl FromParams for SaleFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok(Self {
            account: params.take("account")?,
            card: params.take("card")?,
            like: params.take("like")?,
            sort: params
                .take_choice("sort", &["-time", "time", "-price", "price"])?
                .unwrap_or("-time"),
        })
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Sale {
    /// That of its `sold` event.
    pub id: u64,
    #[serde(flatten)]
    pub moment: Moment,
    pub card: u32,
    pub set: Set,
    /// The card's.
    pub name: String,
    pub seller: Address,
    pub buyer: Address,
    pub price: Money,
    /// The part of the price that the seller did not get.
    pub royalty: Money,
    #[serde(skip)]
    pub sold: chimera_rules::Card,
}

impl Sale {
    fn read(row: &Row) -> Result<Self> {
        let sold: chimera_rules::Card = row.decode("sold")?;
        Ok(Self {
            id: row.get("id")?,
            moment: Moment::read(row, "sold")?,
            card: row.get("card")?,
            set: sold.set(),
            name: names::card(&sold),
            seller: row.get("seller")?,
            buyer: row.get("buyer")?,
            price: row.get("price")?,
            royalty: row.get("royalty")?,
            sold,
        })
    }
}

/// Not `*`, since the indexes by seller and by buyer hold just these columns.
const COLUMNS: &str =
    "s.id, s.card, s.seller, s.buyer, s.price, s.royalty, s.sold_block, s.sold_at, c.card AS sold";

pub type SaleQuery = (SaleFilter, CardConditions, Period);

impl Snapshot {
    pub async fn sales(&mut self, query: &SaleQuery, paging: &Paging) -> Result<Page<Sale>> {
        let (filter, cards, period) = query;
        let (cards, prices) = cards.clone().with_price_apart();
        let path = self.access_path(&cards, None).await?;
        let by_price = filter.sort.ends_with("price");

        let from = if path.is_narrow() {
            "cards c CROSS JOIN sales s"
        } else {
            "sales s CROSS JOIN cards c"
        };
        let select = Select::new(COLUMNS, from)
            .and("c.id = s.card")
            .and_if("s.card = ?", filter.card)
            .and_if("s.peers = (SELECT peers FROM card_labels WHERE card = ?)", filter.like);
        let mut select = cards.apply(select, &path, None);
        let mut is_narrower = filter.account.is_some() || filter.card.or(filter.like).is_some();
        if let Some(prices) = prices {
            select = prices.bound(select, "s.price");
            if !by_price && !path.is_narrow() && self.has_few("sales", &prices, "price").await? {
                let (condition, bounds) = prices.condition("price");
                let few = format!("s.id IN (SELECT id FROM sales WHERE {condition})");
                (select, is_narrower) = (select.and_all(&few, bounds), true);
            }
        }
        // `||` hides the set's index from SQLite where another is narrower, or in the page's order.
        let hide_set = by_price || is_narrower || path.is_narrow();
        let set = if hide_set { "c.card_set || '' = ?" } else { "s.card_set = ?" };
        let select = select.and_if(set, cards.set());
        let select = period.bound(select, "s.id", &Clock::SALES);
        let selects = match filter.account {
            Some(account) => vec![
                select.clone().and_with("s.seller = ?", account),
                select.and_with("s.buyer = ? AND s.seller <> s.buyer", account),
            ],
            None => vec![select],
        };

        let keys =
            by_price.then_some(Key::Text("s.price")).into_iter().chain([Key::Integer("s.id")]);
        let (name, descending) = (format!("sales{}", filter.sort), filter.sort.starts_with('-'));
        self.merged_page(
            selects,
            &Order { name, keys: keys.collect(), descending },
            paging,
            Sale::read,
        )
        .await
    }
}
