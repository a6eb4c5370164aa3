//! `cards`: the API's card query over the contract's own ledger, so that a player needs no indexer.

use crate::{
    app::App,
    failure::failure,
    filters,
    help::examples,
    input,
    online::Online,
    output::merged,
    render::{
        card::{Face, faces},
        table,
    },
};
use anyhow::Result;
use chimera_client::ledger::{Ledger, index};
use chimera_indexer::api::select_cards;
use chimera_play::view::Holding;
use chimera_rules::{
    Set,
    protocol::{Amount, CardId, CardRecord},
};
use clap::Args;
use serde_json::{Value, json};

/// A card's id, its record and its unclaimed prize.
type Row = (CardId, CardRecord, Amount);

#[derive(Args)]
#[command(after_help = examples![
    "cards --as alice",
    "cards 12 15",
    "cards --all class=dragon,hydra min_hp=200 --sort -fame --limit 5",
    "cards --search zapwit",
    "cards --for-sale max_price=2.5 --sort price",
])]
pub struct Cards {
    /// An id, a set, or one of the API's filters: TRAIT=VALUE,VALUE, min_NUMBER=N or max_NUMBER=N
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Whose cards: an address, or the name of one of your accounts [default: yours]
    #[arg(long, value_name = "ACCOUNT")]
    owner: Option<String>,
    /// Everyone's cards
    #[arg(long, conflicts_with = "owner")]
    all: bool,
    /// Only cards of this set
    #[arg(long, value_parser = input::set())]
    set: Option<Set>,
    /// Only cards with these words in their name, whoever has them
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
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

/// The API's parameters, and apart from them any cards that are named.
#[derive(Default)]
struct Query {
    ids: Vec<CardId>,
    parameters: Vec<(String, String)>,
}

impl Query {
    fn add(&mut self, name: &str, value: &str, online: &Online<'_>) -> Result<()> {
        self.parameters.push(filters::parameter(name, value, online)?);
        Ok(())
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    fn select(&self, rows: Vec<Row>) -> Result<Vec<Row>> {
        select_cards(&filters::query_string(&self.parameters)?, rows)
            .map_err(|error| failure!("bad_filter", "{error}"))
    }
}

impl Cards {
    pub async fn run(self, app: &App) -> Result<()> {
        let online = Online::connect(app).await?;
        let query = self.query(&online)?;
        // Refuses a bad query before the whole ledger is read.
        query.select(Vec::new())?;
        let ledger = self.ledger(&online, &query).await?;
        let records = match query.ids.is_empty() {
            true => ledger.records().collect(),
            false => query
                .ids
                .iter()
                .map(|&id| Ok((id, ledger.card(id)?)))
                .collect::<Result<Vec<_>>>()?,
        };
        let mut rows: Vec<_> =
            records.into_iter().map(|(id, record)| (id, record.clone(), 0)).collect();

        // Prizes take a call for each card, so they are read for as few as the query allows.
        let needs_prizes = index::is_about_prizes(&query.parameters);
        if needs_prizes {
            read_prizes(&online, &ledger, &mut rows).await?;
        }
        let mut rows = query.select(rows)?;
        rows.truncate(self.limit.unwrap_or(usize::MAX));
        if !needs_prizes {
            read_prizes(&online, &ledger, &mut rows).await?;
        }
        app.out.list(&rows, json, || match (rows.is_empty(), self.full || !query.ids.is_empty()) {
            (true, _) => "No cards match.".into(),
            (false, true) => {
                format!("{}\n{}", faces(rows.iter().map(face)), list(&online, &rows, &query, false))
            }
            (false, false) => list(&online, &rows, &query, true),
        });
        Ok(())
    }

    /// The least that must be read to answer the query.
    async fn ledger(&self, online: &Online<'_>, query: &Query) -> Result<Ledger> {
        if !query.ids.is_empty() {
            return Ok(Ledger::named(online, &query.ids).await?);
        }
        let is_everything = query.parameters.iter().all(|(name, _)| name == "sort");
        let ledger = match (query.get("owner"), self.limit) {
            (Some(owner), _) => Ledger::of(online, online.address(owner)?).await,
            (None, None) if is_everything => Ledger::whole(online).await,
            (None, most) => {
                Ledger::matching(online, &query.parameters, most.unwrap_or(index::ALL)).await
            }
        };
        Ok(ledger?)
    }

    fn query(&self, online: &Online<'_>) -> Result<Query> {
        let mut query = Query::default();
        let flags = [
            ("owner", self.owner.as_deref()),
            ("set", self.set.map(Set::name)),
            ("q", self.search.as_deref()),
            ("for_sale", self.for_sale.then_some("true")),
            ("has_prize", self.has_prize.then_some("true")),
            ("sort", self.sort.as_deref()),
        ];
        for (name, value) in flags {
            value.map(|value| query.add(name, value, online)).transpose()?;
        }
        let (ids, typed) = filters::read(&self.filters, online)?;
        query.ids = ids;
        query.parameters.extend(typed);
        let names_others =
            ["owner", "for_sale", "ids", "q"].iter().any(|name| query.get(name).is_some());
        if !self.all && !names_others && query.ids.is_empty() {
            query.add("owner", &online.me()?.to_string(), online)?;
        }
        Ok(query)
    }
}

async fn read_prizes(online: &Online<'_>, ledger: &Ledger, rows: &mut [Row]) -> Result<()> {
    let prizes = ledger.prizes(online, rows.iter().map(|(id, ..)| *id)).await?;
    for (id, _, prize) in rows {
        *prize = prizes.get(id).copied().unwrap_or(0);
    }
    Ok(())
}

fn face((id, record, _): &Row) -> Face {
    record.entrant(*id).into()
}

fn json(row @ (_, record, prize): &Row) -> Value {
    merged(face(row).json(), json!(Holding::new(record, *prize)))
}

fn list(online: &Online<'_>, rows: &[Row], query: &Query, with_traits: bool) -> String {
    let sorted_by = match query.get("sort").unwrap_or_default().trim_start_matches('-') {
        "rarity" => "rarity_score",
        "id" => "",
        name => name,
    };
    let cells = |row @ (id, record, prize): &Row| {
        let sheet = if sorted_by.is_empty() { Value::Null } else { json(row) };
        let number = sheet[sorted_by].as_i64().or(sheet["stats"][sorted_by].as_i64());
        [
            format!("#{id}"),
            face(row).name(),
            number.map(|number| number.to_string()).unwrap_or_default(),
            if with_traits && query.get("owner").is_some() {
                String::new()
            } else {
                online.name(record.owner)
            },
            record.price.map(|price| online.money(price)).unwrap_or_default(),
            if *prize > 0 { online.money(*prize) } else { String::new() },
            if with_traits { face(row).summary() } else { String::new() },
        ]
    };
    table(["Id", "Card", sorted_by, "Owner", "Price", "Prize", "Traits"], rows.iter().map(cells))
}
