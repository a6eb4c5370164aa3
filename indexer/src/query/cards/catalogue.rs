//! Every Natomon and Gabimon, minted or not. The rules give the cards, and the index says which are out.

use super::{
    filter::{CardConditions, CardFilter, Number},
    profile::{CATALOGUE, Profile, Sieve, slot},
};
use crate::query::{
    Error, FromParams, Page, Paging, Params, Result, Snapshot,
    page::{Key, Order},
    select::Select,
};
use chimera_play::view::Face;
use chimera_rules::{Card, Condition, Set};
use serde::Serialize;
use std::collections::{HashMap, HashSet};
use utoipa::{IntoParams, ToSchema};

const HAS_CATALOGUE: &str = "natomon or gabimon, since each Elemental is rolled afresh";

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Availability {
    /// `false` for the cards that are still to be had from a mint.
    minted: Option<bool>,
}

impl FromParams for Availability {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok(Self { minted: params.take("minted")? })
    }
}

/// A card as a mint gives it.
#[derive(Debug, Serialize, ToSchema)]
pub struct CatalogueCard {
    #[serde(flatten)]
    face: Face,
    rarity_score: u32,
    minted: bool,
    /// Its id under `/v1/cards`, once it is minted.
    #[schema(required)]
    id: Option<u32>,
}

impl CardConditions {
    /// Whether they ask for something that only a minted card has.
    fn need_the_ledger(&self) -> bool {
        let ledger = &self.ledger;
        let is_fixed = |number| matches!(number, Number::Facet(_) | Number::RarityScore);
        ledger.owner.is_some()
            || ledger.ids.is_some()
            || ledger.request.is_some()
            || ledger.for_sale.or(ledger.has_prize).or(ledger.burned).is_some()
            || !self.ranges.iter().all(|range| is_fixed(range.number))
    }
}

type Measure = Box<dyn Fn(&Profile) -> Option<i64> + Send>;

fn measure(number: Number) -> Result<Measure> {
    Ok(match number {
        Number::Id => Box::new(|card| Some(card.number().into())),
        Number::RarityScore => Box::new(|card| Some(card.score.into())),
        Number::Facet(name) => {
            let slot = slot(name);
            Box::new(move |card| card.facet(slot))
        }
        _ => return Err(Error::must_be("sort", "rarity or a stat, which unminted cards have too")),
    })
}

impl Snapshot {
    pub async fn catalogue(
        &mut self,
        CardFilter { which, sort }: &CardFilter,
        &Availability { minted }: &Availability,
        paging: &Paging,
    ) -> Result<Page<CatalogueCard>> {
        if which.set() == Some(Set::Elemental) {
            return Err(Error::must_be("set", HAS_CATALOGUE));
        }
        let (sieve, measure) = (Sieve::new(which), measure(sort.by)?);
        let mut cards: Vec<_> = CATALOGUE.iter().filter(|card| sieve.keeps(card)).collect();
        let of_sets = which.set().map_or(vec![Set::Natomon, Set::Gabimon], |set| vec![set]);
        let of_sets = Select::new("", "cards c").and_in("c.card_set", &of_sets);
        if which.need_the_ledger() {
            let path = self.access_path(which, None).await?;
            let passing = self.numbers(which.apply(of_sets.clone(), &path, None)).await?;
            cards.retain(|card| passing.contains(&card.number()));
        }
        if let Some(minted) = minted {
            let out = self.numbers(of_sets).await?;
            cards.retain(|card| out.contains(&card.number()) == minted);
        }

        let name =
            format!("catalogue{}{}", if sort.descending { "-" } else { "_" }, sort.by.name());
        let keys = vec![Key::Integer("value"), Key::Integer("number")];
        let keyed = |card: &'static Profile| {
            Some((vec![measure(card)?.into(), card.number().into()], card))
        };
        let order = Order { name, keys, descending: sort.descending };
        let Page { items, next, total } =
            Page::of_all(cards.into_iter().filter_map(keyed).collect(), &order, paging)?;
        Ok(Page { items: self.describe(&items).await?, next, total })
    }

    pub async fn catalogue_card(&mut self, card: Card) -> Result<CatalogueCard> {
        if card.set() == Set::Elemental {
            return Err(Error::must_be("set", HAS_CATALOGUE));
        }
        let listed: Vec<_> = CATALOGUE.iter().filter(|listed| listed.card == card).collect();
        let unlisted = || Error::must_be("name", "that of a card which a mint can give");
        self.describe(&listed).await?.pop().ok_or_else(unlisted)
    }

    /// The numbers come as one text, since thousands of rows would cost ten times as much.
    async fn numbers(&mut self, cards: Select) -> Result<HashSet<u32>> {
        let all = "COALESCE(string_agg(CAST(c.number AS TEXT), ','), '') AS numbers";
        let row = self.row(cards.with_columns(all)).await?;
        let text: String = row.map(|row| row.get("numbers")).transpose()?.unwrap_or_default();
        Ok(text.split(',').filter_map(|number| number.parse().ok()).collect())
    }

    async fn describe(&mut self, cards: &[&Profile]) -> Result<Vec<CatalogueCard>> {
        if cards.is_empty() {
            return Ok(Vec::new());
        }
        let numbers: Vec<_> = cards.iter().map(|card| card.number()).collect();
        let minted = Select::new("number, id", "cards")
            .and_in("card_set", &[Set::Natomon, Set::Gabimon])
            .and_in("number", &numbers);
        let ids = self.all(minted, |row| Ok((row.get("number")?, row.get("id")?))).await?;
        let ids = HashMap::<u32, u32>::from_iter(ids);
        let describe = |card: &&Profile| {
            let (face, id) = (Face::new(&card.card, Condition::default()), ids.get(&card.number()));
            CatalogueCard { face, rarity_score: card.score, minted: id.is_some(), id: id.copied() }
        };
        Ok(cards.iter().map(describe).collect())
    }
}
