//! A card query over cards that were read from the contract, for those who run no indexer.

use super::{
    filter::{CardFilter, Number},
    profile::{Profile, Sieve, slot},
};
use crate::{
    query::{Error, Params, Result, select::Arg},
    store::column,
};
use chimera_rules::{
    Sha2,
    protocol::{Amount, CardId, CardRecord},
};

/// A card's id, its record and its unclaimed prize.
type Held = (CardId, CardRecord, Amount);

/// Filters and sorts `cards` as `/v1/cards?{query}` would, and gives every match.
///
/// Each card is its id, its record and its unclaimed prize.
///
/// # Errors
///
/// A parameter is refused as the API refuses it. So are `limit` and `cursor`, and what only an
/// indexer knows: `request`, `burned` and `wins`.
pub fn select_cards(query: &str, cards: Vec<Held>) -> Result<Vec<Held>> {
    let filter: CardFilter = Params::read(query)?;
    filter.check_needs_no_index()?;
    let sieve = Sieve::new(&filter.which);
    let mut found: Vec<_> = cards
        .into_iter()
        .filter_map(|held| Some(((filter.sort_key(&sieve, &held)?, held.0), held)))
        .collect();
    found.sort_unstable_by(|(first, _), (second, _)| first.cmp(second));
    if filter.sort.descending {
        found.reverse();
    }
    Ok(found.into_iter().map(|(_, held)| held).collect())
}

impl CardFilter {
    fn check_needs_no_index(&self) -> Result<()> {
        let wins = self.which.ranges.iter().find(|range| range.number == Number::Wins);
        let needs = [
            ("request", self.which.ledger.request.is_some()),
            ("burned", self.which.ledger.burned == Some(true)),
            ("sort", self.sort.by == Number::Wins),
            ("min_wins", wins.is_some_and(|range| range.min.is_some())),
            ("max_wins", wins.is_some()),
        ];
        match needs.into_iter().find(|&(_, needed)| needed) {
            Some((name, _)) => {
                Err(Error::must_be(name, "sent to an indexer, which has the history"))
            }
            None => Ok(()),
        }
    }

    /// `None` if the card is left out.
    fn sort_key(&self, sieve: &Sieve<'_>, held: &Held) -> Option<Arg> {
        let (ledger, (id, record, prize)) = (&self.which.ledger, held);
        let profile = Profile::of(record.card);
        let kept = sieve.keeps(&profile)
            && ledger.owner.is_none_or(|owner| owner == record.owner)
            && ledger.ids.as_ref().is_none_or(|ids| ids.contains(id))
            && ledger.for_sale.is_none_or(|for_sale| for_sale == record.price.is_some())
            && ledger.has_prize.is_none_or(|has_prize| has_prize == (*prize > 0))
            && self.which.ranges.iter().all(|range| {
                measure(range.number, held, &profile).is_some_and(|value| range.contains(&value))
            });
        kept.then(|| measure(self.sort.by, held, &profile))?
    }
}

/// The number as the database holds it.
fn measure(number: Number, (id, record, prize): &Held, profile: &Profile) -> Option<Arg> {
    let CardRecord { card, condition, price, .. } = record;
    Some(match number {
        Number::Id => (*id).into(),
        Number::RarityScore => profile.score.into(),
        Number::Price => Arg::Text(column::amount((*price)?)),
        Number::Prize => Arg::Text(column::amount(*prize)),
        Number::Level => u32::from(card.level::<Sha2>(*condition)?).into(),
        Number::Durability => u32::from(card.durability_left::<Sha2>(*condition)?).into(),
        Number::Facet(name) => profile.facet(slot(name))?.into(),
        Number::Wins => return None,
    })
}
