//! The columns of the CSV files. New ones go last, for programs that count them.
//!
//! Spreadsheets round the 18-decimal unit, so each amount is also given in tokens. No cell holds text
//! that a player wrote, which a spreadsheet could take for a formula.

use crate::{
    facets,
    query::{
        Moment, Money,
        cards::{Card, facet_names},
        contests::Contest,
        sales::Sale,
    },
};
use chimera_play::amount;
use chimera_rules::Sha2;
use std::time::{Duration, UNIX_EPOCH};

type Column<T> = (&'static str, fn(&T) -> String);

pub trait Tabular {
    fn header() -> Vec<&'static str>;
    fn cells(&self) -> Vec<String>;
}

const CARD: &[Column<Card>] = &[
    ("id", |card| card.entrant.id.to_string()),
    ("set", |card| card.card.set().to_string()),
    ("name", |card| card.entrant.face.name.clone()),
    ("owner", |card| or_empty(card.holding.owner.as_ref())),
    ("price", |card| or_empty(card.holding.price.map(|price| price.0))),
    ("prize", |card| card.holding.prize.0.to_string()),
    ("rarity_score", |card| card.holding.rarity_score.to_string()),
    ("level", |card| or_empty(card.card.level::<Sha2>(card.condition))),
    ("durability_left", |card| or_empty(card.card.durability_left::<Sha2>(card.condition))),
    ("wins", |card| card.record.wins.to_string()),
    ("losses", |card| card.record.losses.to_string()),
    ("draws", |card| card.record.draws.to_string()),
];

const CARD_AFTER_FACETS: &[Column<Card>] = &[
    ("price_tokens", |card| or_empty(card.holding.price.map(tokens))),
    ("prize_tokens", |card| tokens(card.holding.prize)),
];

const SALE: &[Column<Sale>] = &[
    ("id", |sale| sale.id.to_string()),
    ("date", |sale| date(sale.moment)),
    ("time", |sale| sale.moment.time.to_string()),
    ("block", |sale| sale.moment.block.to_string()),
    ("card", |sale| sale.card.to_string()),
    ("set", |sale| sale.set.to_string()),
    ("name", |sale| sale.name.clone()),
    ("seller", |sale| sale.seller.to_string()),
    ("buyer", |sale| sale.buyer.to_string()),
    ("price_tokens", |sale| tokens(sale.price)),
    ("royalty_tokens", |sale| tokens(sale.royalty)),
    ("price", |sale| sale.price.0.to_string()),
    ("royalty", |sale| sale.royalty.0.to_string()),
];

const DUEL: &[Column<Contest>] = &[
    ("id", |duel| duel.summary.id.to_string()),
    ("date", |duel| date(duel.opened)),
    ("time", |duel| duel.opened.time.to_string()),
    ("block", |duel| duel.opened.block.to_string()),
    ("set", |duel| duel.summary.set.to_string()),
    ("status", |duel| duel.summary.status.to_string()),
    ("opener", |duel| duel.summary.opener.to_string()),
    ("accepter", |duel| or_empty(duel.summary.accepter)),
    ("winner", |duel| or_empty(duel.summary.winner.map(|side| side.index()))),
    ("winner_address", |duel| or_empty(duel.summary.winner_address)),
    ("fame", |duel| duel.summary.fame.to_string()),
    ("opener_deck", |duel| or_empty(duel.summary.decks[0].as_ref())),
    ("accepter_deck", |duel| or_empty(duel.summary.decks[1].as_ref())),
    ("stake_tokens", |duel| tokens(duel.summary.stake)),
    ("stake", |duel| duel.summary.stake.0.to_string()),
    ("opener_might", |duel| or_empty(duel.summary.might[0])),
    ("accepter_might", |duel| or_empty(duel.summary.might[1])),
    ("might_cap", |duel| or_empty(duel.summary.might_cap)),
];

impl Tabular for Card {
    fn header() -> Vec<&'static str> {
        [names(CARD), facet_names().collect(), names(CARD_AFTER_FACETS)].concat()
    }

    fn cells(&self) -> Vec<String> {
        [cells(CARD, self), facet_cells(&self.card), cells(CARD_AFTER_FACETS, self)].concat()
    }
}

impl Tabular for Sale {
    fn header() -> Vec<&'static str> {
        [names(SALE), facet_names().collect()].concat()
    }

    fn cells(&self) -> Vec<String> {
        [cells(SALE, self), facet_cells(&self.sold)].concat()
    }
}

impl Tabular for Contest {
    fn header() -> Vec<&'static str> {
        names(DUEL)
    }

    fn cells(&self) -> Vec<String> {
        cells(DUEL, self)
    }
}

fn names<T>(columns: &[Column<T>]) -> Vec<&'static str> {
    columns.iter().map(|&(name, _)| name).collect()
}

fn cells<T>(columns: &[Column<T>], item: &T) -> Vec<String> {
    columns.iter().map(|(_, cell)| cell(item)).collect()
}

fn facet_cells(card: &chimera_rules::Card) -> Vec<String> {
    let facets = facets::of(card);
    let facet = |name| facets.iter().find(|facet| facet.name == name).map(|facet| &facet.value);
    facet_names().map(|name| or_empty(facet(name))).collect()
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn tokens(money: Money) -> String {
    amount::format(money.0)
}

/// In UTC, as `2026-09-21 14:13:20`, which spreadsheets read as a time.
fn date(moment: Moment) -> String {
    let time = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(moment.time));
    time.to_string().replace('T', " ").replace('Z', "")
}
