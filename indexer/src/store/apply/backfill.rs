//! Gives an index from before version 4 the rows that applying its events would now have made.

use super::{Batch, Query, column, market::Sale, records::Results};
use crate::Error;
use chimera_play::Event;
use chimera_rules::Card;
use sqlx::{AnyConnection, Row, any::AnyRow};

/// How many rows are in memory at a time.
const ROWS_AT_ONCE: u32 = 2000;

/// Each selects an id first, and takes the id to start after as `$1`.
const CARDS: &str = "SELECT id, card, wins, losses, draws, price FROM cards WHERE id > $1";
const SALES: &str = "SELECT id, data, block, (SELECT time FROM blocks WHERE number = block)
                     FROM events WHERE kind = 'sold' AND id > $1";
const MATCHES: &str = "SELECT id, record FROM matches WHERE id > $1";
const TOURNAMENTS: &str = "SELECT id FROM tournaments WHERE seed IS NOT NULL AND id > $1";

pub async fn backfill(db: &mut AnyConnection) -> Result<(), Error> {
    let mut batch = Batch::new(db);
    // Cards come before tournaments, or their bouts would reach the traits' sums twice.
    for select in [CARDS, SALES, MATCHES, TOURNAMENTS] {
        let (sql, mut after) = (format!("{select} ORDER BY id LIMIT {ROWS_AT_ONCE}"), 0_i64);
        loop {
            let query: Query<'_> = sql!(&sql, after);
            let rows = query.fetch_all(&mut *batch.db).await?;
            let Some(last) = rows.last() else { break };
            after = last.try_get(0)?;
            for row in &rows {
                let id = column::narrow(row.try_get(0)?);
                match select {
                    CARDS => batch.upgrade_card(id?, row).await?,
                    SALES => batch.upgrade_sale(row).await?,
                    MATCHES => batch.pair_players(id?, &column::decode(row.try_get(1)?)?).await?,
                    _ => batch.record_bouts(id?).await?,
                }
            }
            batch.flush().await?;
        }
    }
    Ok(())
}

impl Batch<'_> {
    async fn upgrade_card(&mut self, id: u32, row: &AnyRow) -> Result<(), Error> {
        let card: Card = column::decode(row.try_get(1)?)?;
        let count = |index| column::narrow(row.try_get(index)?);
        let results = Results { wins: count(2)?, losses: count(3)?, draws: count(4)? };
        if results != Results::default() {
            self.records.add_to_traits(&card, results);
        }
        self.entries.labels.push((id, card));
        self.market.repriced.extend(row.try_get::<Option<&str>, _>(5)?.map(|_| id));
        self.run(sql!("UPDATE cards SET rarity_score = $2 WHERE id = $1", id, card.rarity_score()))
            .await
    }

    async fn upgrade_sale(&mut self, row: &AnyRow) -> Result<(), Error> {
        let Event::Sold { id, seller, buyer, price, royalty } = column::decode(row.try_get(1)?)?
        else {
            return Err(Error::Corrupt("the log has a sale that is none".into()));
        };
        let sold = self.row("card", sql!("SELECT card FROM cards WHERE id = $1", id)).await?;
        self.market.sales.push(Sale {
            event: column::narrow(row.try_get(0)?)?,
            id,
            card: column::decode(sold.try_get(0)?)?,
            parties: [seller, buyer],
            price,
            royalty,
            block: column::narrow(row.try_get(2)?)?,
            time: column::narrow(row.try_get(3)?)?,
        });
        Ok(())
    }
}
