//! Sales and offers, and their sums by trait.

use super::{Batch, Scale, bulk::id_lists, column, held::CardRow};
use crate::{Error, facets};
use chimera_rules::{
    Card, Set, Sha2,
    protocol::{Address, Amount, CardId, Time},
};
use sqlx::Row;
use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

/// What a batch has yet to write.
#[derive(Default)]
pub(super) struct Market {
    sales: Vec<Sale>,
    /// The cards whose offers may have changed.
    pub repriced: BTreeSet<CardId>,
}

struct Sale {
    event: u64,
    id: CardId,
    card: Card,
    /// The seller, then the buyer.
    parties: [Address; 2],
    price: Amount,
    royalty: Amount,
    block: u32,
    time: Time,
}

#[derive(Default)]
struct Trade {
    sales: u64,
    volume: Amount,
    last_sale: u64,
}

impl Batch<'_> {
    pub(super) async fn record_sale(
        &mut self,
        id: CardId,
        parties: [Address; 2],
        price: Amount,
        royalty: Amount,
    ) -> Result<(), Error> {
        self.accounts.extend(parties);
        self.cards.insert(id);
        self.count("sales", 1);
        self.tell([parties[0]]);
        self.entries.prices.push((self.event, price));
        let Scale(card) = self.hold::<CardRow>(id).await?.card;
        let (event, block, time) = (self.event, self.block, self.time);
        self.market.sales.push(Sale { event, id, card, parties, price, royalty, block, time });
        self.totals.volume = self.totals.volume.saturating_add(price);
        Ok(())
    }

    pub(super) async fn write_market(&mut self) -> Result<(), Error> {
        let Market { sales, repriced } = mem::take(&mut self.market);
        self.insert("sales", 10, &sales, |query, sale| {
            let Sale { event, id, card, parties: [seller, buyer], price, royalty, block, time } =
                *sale;
            let (set, peers) = (card.set(), facets::peers(&card));
            bind!(query, event, id, set, peers, seller, buyer, price, royalty, block, time)
        })
        .await?;
        self.add_trade(&sales).await?;
        for ids in id_lists(repriced) {
            self.list_offers(&ids).await?;
        }
        Ok(())
    }

    /// Amounts are text, which the database can't add up.
    async fn add_trade(&mut self, sales: &[Sale]) -> Result<(), Error> {
        let mut trade = BTreeMap::<(Set, &str, String), Trade>::new();
        for sale in sales {
            for (name, value) in sale.card.traits::<Sha2>() {
                let sum = trade.entry((sale.card.set(), name, value.to_string())).or_default();
                sum.sales += 1;
                sum.volume = sum.volume.saturating_add(sale.price);
                sum.last_sale = sale.event;
            }
        }
        for ((set, name, value), sum) in &mut trade {
            let sql =
                "SELECT volume FROM trait_sales WHERE card_set = $1 AND name = $2 AND value = $3";
            if let Some(row) =
                sql!(sql, *set, *name, &**value).fetch_optional(&mut *self.db).await?
            {
                sum.volume = sum.volume.saturating_add(column::parse_amount(row.try_get(0)?)?);
            }
        }
        let add = "ON CONFLICT (card_set, name, value) DO UPDATE SET volume = excluded.volume,
                   sales = trait_sales.sales + excluded.sales, last_sale = excluded.last_sale";
        self.upsert(
            "trait_sales",
            6,
            add,
            &Vec::from_iter(trade),
            |query, ((set, name, value), sum)| {
                bind!(query, *set, *name, &**value, sum.sales, sum.volume, sum.last_sale)
            },
        )
        .await
    }

    async fn list_offers(&mut self, ids: &str) -> Result<(), Error> {
        let unlist = format!("DELETE FROM trait_offers WHERE card IN ({ids})");
        self.run(sqlx::query(&unlist).persistent(false)).await?;
        let offered = format!("SELECT id, card, price FROM cards WHERE id IN ({ids})");
        let mut rows = Vec::new();
        for row in sqlx::query(&offered).persistent(false).fetch_all(&mut *self.db).await? {
            let Some(price) = row.try_get::<Option<String>, _>(2)? else { continue };
            let (id, card): (i64, Card) = (row.try_get(0)?, column::decode(row.try_get(1)?)?);
            let traits = card.traits::<Sha2>().into_iter().map(|(name, it)| (name, it.to_string()));
            for (name, value) in traits.chain([("peers", facets::peers(&card))]) {
                rows.push((card.set(), name, value, price.clone(), id));
            }
        }
        self.insert("trait_offers", 5, &rows, |query, (set, name, value, price, id)| {
            bind!(query, *set, *name, &**value, &**price, *id)
        })
        .await
    }
}
