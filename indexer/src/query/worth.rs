//! What an account's cards might fetch.

use super::{Money, Result, Row, Snapshot, select::Select};
use chimera_rules::protocol::{Address, Amount};
use serde::Serialize;
use utoipa::ToSchema;

const SALES_COMPARED: usize = 9;
const METHOD: &str = "Each card is valued at the median of the latest 9 sales of cards like it, or at \
    the cheapest that someone else asks for one, whichever is lower. A card with neither is left \
    out, and so are unclaimed prizes.";

#[derive(Debug, Serialize, ToSchema)]
pub struct Worth {
    /// The sum over the cards that are `valued`, or null if none is.
    #[schema(required)]
    estimate: Option<Money>,
    cards: u32,
    /// How many of them have comparable sales or offers.
    valued: u32,
    /// How the estimate was made, in words.
    method: &'static str,
    /// The most valuable first.
    groups: Vec<PeerGroup>,
}

/// Those of the account's cards that are alike.
#[derive(Debug, Serialize, ToSchema)]
struct PeerGroup {
    /// The card filters that find cards like them, as a query string.
    like: String,
    cards: u32,
    /// The value of one.
    #[schema(required)]
    each: Option<Money>,
    /// Which of the two below gave it.
    #[schema(required)]
    basis: Option<Basis>,
    /// With an even number of sales, it is the lower of the middle two.
    #[schema(required)]
    median_sale: Option<Money>,
    /// How many sales that is the median of.
    sales: usize,
    /// The account's own offers are left out, or it could name its worth.
    #[schema(required)]
    cheapest_offer: Option<Money>,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Basis {
    Sales,
    Offers,
}

impl PeerGroup {
    fn sum(&self) -> Option<Amount> {
        Some(self.each?.0.saturating_mul(self.cards.into()))
    }
}

impl Snapshot {
    pub async fn worth(&mut self, owner: Address) -> Result<Worth> {
        let held = Select::new(
            "c.card_set, l.peers, COUNT(*) AS cards",
            "cards c CROSS JOIN card_labels l",
        )
        .and("l.card = c.id")
        .and_with("c.owner = ?", owner)
        .then("GROUP BY l.peers, c.card_set ORDER BY l.peers");
        let mut groups = Vec::new();
        for row in self.rows(held).await? {
            groups.push(self.appraise(&row, owner).await?);
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.sum()));
        let valued = groups.iter().filter(|group| group.each.is_some());
        Ok(Worth {
            estimate: groups
                .iter()
                .filter_map(PeerGroup::sum)
                .reduce(Amount::saturating_add)
                .map(Money),
            cards: groups.iter().map(|group| group.cards).sum(),
            valued: valued.map(|group| group.cards).sum(),
            method: METHOD,
            groups,
        })
    }

    async fn appraise(&mut self, held: &Row, owner: Address) -> Result<PeerGroup> {
        let (like, price) = (held.get::<String>("peers")?, |row: &Row| row.get::<Money>("price"));
        let latest = Select::new("price", "sales").and_with("peers = ?", &*like);
        let mut sales = self
            .all(latest.then(&format!("ORDER BY id DESC LIMIT {SALES_COMPARED}")), price)
            .await?;
        sales.sort_by_key(|price| price.0);
        let median_sale = sales.get(sales.len().saturating_sub(1) / 2).copied();

        let offers = Select::new("t.price", "trait_offers t CROSS JOIN cards c")
            .and_with("t.card_set = ?", held.get::<String>("card_set")?)
            .and_with("t.name = 'peers' AND t.value = ?", &*like)
            .and_with("c.id = t.card AND c.owner <> ?", owner);
        let cheapest_offer =
            self.row(offers.then("ORDER BY t.price")).await?.as_ref().map(price).transpose()?;

        let known = [median_sale.zip(Some(Basis::Sales)), cheapest_offer.zip(Some(Basis::Offers))];
        let (each, basis) = known.into_iter().flatten().min_by_key(|(price, _)| price.0).unzip();
        let (cards, sales) = (held.get("cards")?, sales.len());
        Ok(PeerGroup { like, cards, each, basis, median_sale, sales, cheapest_offer })
    }
}
