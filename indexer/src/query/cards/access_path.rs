//! Chooses how a query finds its cards. A walk in the page's order stops only when the page is full,
//! so a query that matches few cards would read every card. Such a query starts from those few.

use super::{
    filter::{CardConditions, CardFilter, Number, Range, Sort},
    profile::{CATALOGUE, Sieve},
};
use crate::query::{
    Period, Result, Snapshot,
    select::{NEVER, Select},
};
use chimera_rules::{Frequency, Set, protocol::CardId};
use std::sync::LazyLock;

/// The most cards that are worth finding and sorting for each page.
const FEW: u32 = 320;

#[derive(Debug)]
pub(in crate::query) enum AccessPath {
    /// Many cards match, so the query walks the cards in the page's order.
    Order,
    /// One of the query's conditions names few cards, and has an index.
    Condition,
    /// In the whole catalogue, only the cards with these numbers would pass.
    Numbers(Vec<u32>),
    /// Few cards are in this range now.
    Range(Range),
}

impl AccessPath {
    pub fn is_narrow(&self) -> bool {
        !matches!(self, Self::Order)
    }

    /// The best path that can be chosen without asking the database.
    pub fn foreseen(which: &CardConditions) -> Self {
        let (ledger, sieve) = (&which.ledger, Sieve::new(which));
        let names_cards =
            ledger.owner.is_some() || ledger.ids.is_some() || ledger.request.is_some();
        if names_cards || ledger.has_prize == Some(true) {
            return Self::Condition;
        }
        if !sieve.is_coarse() && !sieve.may_keep_elementals() {
            let kept = CATALOGUE.iter().filter(|card| sieve.keeps(card)).take(FEW as usize + 1);
            let numbers: Vec<_> = kept.map(|card| card.number()).collect();
            if numbers.len() <= FEW as usize {
                return Self::Numbers(numbers);
            }
        }
        let has_rare_trait = which.values.iter().any(|(name, values)| is_rare(name, values));
        if has_rare_trait { Self::Condition } else { Self::Order }
    }

    /// Makes a statement over `cards c` start from the few cards.
    pub(super) fn apply(&self, select: Select) -> Select {
        match self {
            Self::Order | Self::Condition => select,
            Self::Numbers(numbers) if numbers.is_empty() => select.and(NEVER),
            Self::Numbers(numbers) => {
                let numbers = numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
                select.and(&format!(
                    "c.id IN (SELECT id FROM cards
                              WHERE card_set IN ('natomon', 'gabimon') AND number IN ({numbers}))"
                ))
            }
            Self::Range(range) => {
                let (condition, args) = range.condition(range.number.key().column());
                select
                    .and_all(&format!("c.id IN (SELECT c.id FROM cards c WHERE {condition})"), args)
            }
        }
    }
}

/// Whether few cards would have any of `values`, even with every set sold out.
pub(super) fn is_rare(name: &str, values: &[String]) -> bool {
    static ODDS: LazyLock<Vec<Frequency>> =
        LazyLock::new(|| Set::ALL.map(Set::frequencies).concat());
    let of_trait = ODDS.iter().filter(|odds| odds.name == name);
    let chosen = of_trait.filter(|odds| values.contains(&odds.value.to_string()));
    (1..=FEW).contains(&chosen.map(|odds| u32::from(odds.count)).sum())
}

impl Snapshot {
    /// A range on the `sorted_by` number is never chosen, since the walk starts within that range.
    pub(in crate::query) async fn access_path(
        &mut self,
        which: &CardConditions,
        sorted_by: Option<Number>,
    ) -> Result<AccessPath> {
        let foreseen = AccessPath::foreseen(which);
        let is_unknown = |it: &&Range| {
            !matches!(it.number, Number::Id | Number::Facet(_)) && Some(it.number) != sorted_by
        };
        for range in which.ranges.iter().filter(is_unknown).filter(|_| !foreseen.is_narrow()) {
            if self.has_few("cards c", range, range.number.key().column()).await? {
                return Ok(AccessPath::Range(range.clone()));
            }
        }
        Ok(foreseen)
    }

    /// The ids of the cards that pass, burned ones included, unless there are more than a few.
    pub(in crate::query) async fn few_cards(
        &mut self,
        which: &CardConditions,
    ) -> Result<Option<Vec<CardId>>> {
        let path = self.access_path(which, None).await?;
        let filter =
            CardFilter { which: which.clone(), sort: Sort { by: Number::Id, descending: false } };
        let select =
            filter.plan("c.id", &path, Period::default()).0.then(&format!("LIMIT {}", FEW + 1));
        let ids = self.all(select, |row| row.get("id")).await?;
        Ok((ids.len() <= FEW as usize).then_some(ids))
    }

    /// Whether few of a table's rows are in a range of a `column` that has an index.
    pub(in crate::query) async fn has_few(
        &mut self,
        table: &str,
        range: &Range,
        column: &str,
    ) -> Result<bool> {
        let within = range.bound(Select::new("1", table), column);
        Ok(self.count(within.then(&format!("LIMIT {}", FEW + 1)).nested("*")).await? <= FEW.into())
    }
}
