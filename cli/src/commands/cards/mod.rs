//! `cards`: the ledger, read from the contract, so that a player needs no indexer.

mod query;

use super::{duel, tournament};
use crate::{
    app::App,
    arguments::examples,
    input,
    online::{Online, entrant},
    output::merged,
    render::{
        card::{Face, faces},
        table,
    },
};
use anyhow::Result;
use chimera_rules::{Set, protocol::CardRecord};
use clap::Args;
use query::{Query, Row};
use serde_json::{Value, json};

#[derive(Args)]
#[command(after_help = examples![
    "cards --as alice",
    "cards 12 15",
    "cards --all class=dragon,hydra min_hp=200 --sort -fame --limit 5",
    "cards --for-sale max_price=2.5 --sort price",
])]
pub struct Cards {
    /// An id, a set, or one of the API's filters: TRAIT=VALUE,VALUE, min_NUMBER=N or max_NUMBER=N
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Whose cards, by address or name [default: yours]
    #[arg(long, value_name = "ACCOUNT")]
    owner: Option<String>,
    /// Everyone's cards
    #[arg(long, conflicts_with = "owner")]
    all: bool,
    /// Only cards of this set
    #[arg(long, value_parser = input::set())]
    set: Option<Set>,
    /// Only cards that are for sale, by anyone
    #[arg(long)]
    for_sale: bool,
    /// Only cards with an unclaimed prize
    #[arg(long)]
    has_prize: bool,
    /// A stat, or fame, rarity, price or age. With - before it, the highest comes first
    #[arg(long, allow_hyphen_values = true, value_name = "NUMBER")]
    sort: Option<String>,
    /// The most cards to list
    #[arg(long, value_name = "N", value_parser = input::number::<usize>)]
    limit: Option<usize>,
    /// Draw each card, as is done for those named by id
    #[arg(long)]
    full: bool,
}

impl Cards {
    pub async fn run(self, app: &App) -> Result<()> {
        let online = Online::connect(app).await?;
        let mut query = Query::default();
        self.filters.iter().try_for_each(|filter| query.filter(filter, &online))?;
        self.sort.iter().try_for_each(|sort| query.sort(sort))?;
        let mut rows = self.read(&online, &query).await?;
        // Prizes take a call for each card, so they are read as late as the query allows.
        let needs_prizes = self.has_prize || query.uses("prize");
        if needs_prizes {
            read_prizes(&online, &mut rows).await?;
            rows.retain(|row| row.prize > 0 || !self.has_prize);
        }
        query.apply(&mut rows);
        rows.truncate(self.limit.unwrap_or(usize::MAX));
        if !needs_prizes {
            read_prizes(&online, &mut rows).await?;
        }
        app.out.list(&rows, json, || match (rows.is_empty(), self.full || !query.ids.is_empty()) {
            (true, _) => {
                format!("No cards match. Mint some with: {}", app.own_command("mint natomon"))
            }
            (false, true) => {
                format!("{}\n{}", faces(rows.iter().map(face)), list(&online, &rows, &query, false))
            }
            (false, false) => list(&online, &rows, &query, true),
        });
        Ok(())
    }

    async fn read(&self, online: &Online<'_>, query: &Query) -> Result<Vec<Row>> {
        let owner = match &self.owner {
            Some(owner) => Some(online.address(owner)?),
            None if self.all || self.for_sale || !query.ids.is_empty() => None,
            None => Some(online.me()?),
        };
        let mut records =
            if query.ids.is_empty() { online.game.all_cards().await? } else { Vec::new() };
        for &id in &query.ids {
            records.push((id, online.game.card(id).await?));
        }
        let is_wanted = |(_, record): &(_, CardRecord)| {
            owner.is_none_or(|owner| owner == record.owner)
                && self.set.is_none_or(|set| set == record.card.set())
                && (record.price.is_some() || !self.for_sale)
        };
        let wins =
            if query.uses("wins") { duel::wins_by_card(online).await? } else { Default::default() };
        let row =
            |(id, record)| Row { id, record, prize: 0, wins: wins.get(&id).copied().unwrap_or(0) };
        Ok(records.into_iter().filter(is_wanted).map(row).collect())
    }
}

async fn read_prizes(online: &Online<'_>, rows: &mut [Row]) -> Result<()> {
    let cards: Vec<_> = rows.iter().map(|row| entrant(row.id, &row.record)).collect();
    for (row, prize) in rows.iter_mut().zip(tournament::prizes(online, &cards).await?) {
        row.prize = prize;
    }
    Ok(())
}

fn face(row: &Row) -> Face {
    entrant(row.id, &row.record).into()
}

fn json(row: &Row) -> Value {
    let ledger = json!({
        "owner": row.record.owner,
        "approved": row.record.approved,
        "price": row.record.price.map(|price| price.to_string()),
        "prize": row.prize.to_string(),
        "wear": row.record.condition.wear,
        "rarity_score": row.record.card.rarity_score(),
    });
    merged(face(row).json(), ledger)
}

fn list(online: &Online<'_>, rows: &[Row], query: &Query, with_traits: bool) -> String {
    let sorted_by =
        query.order.map(|(name, _)| name).filter(|name| !["id", "price", "prize"].contains(name));
    let cells = |row: &Row| {
        [
            format!("#{}", row.id),
            face(row).name(),
            sorted_by
                .and_then(|name| row.number(name))
                .map(|number| number.to_string())
                .unwrap_or_default(),
            online.name(row.record.owner),
            row.record.price.map(|price| online.money(price)).unwrap_or_default(),
            if row.prize > 0 { online.money(row.prize) } else { String::new() },
            if with_traits { face(row).summary() } else { String::new() },
        ]
    };
    let headings =
        ["Id", "Card", sorted_by.unwrap_or_default(), "Owner", "Price", "Prize", "Traits"];
    table(headings, &rows.iter().map(cells).collect::<Vec<_>>())
}
