//! Cards' wins, losses and draws, and their sums by trait.

use super::{Batch, bulk::id_lists, column};
use crate::{Error, store::from_column::FromColumn};
use chimera_rules::{
    Card, Set, Sha2, Side, TraitValue,
    gabimon::Gabimon,
    protocol::{CardId, Lineup},
    tournament,
};
use sqlx::Row;
use std::{collections::BTreeMap, mem, ops::AddAssign};

/// What a batch has yet to add.
#[derive(Default)]
pub(super) struct Records {
    cards: BTreeMap<CardId, (Card, Results)>,
    traits: BTreeMap<(Set, &'static str, TraitValue), Results>,
}

#[derive(Clone, Copy, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Results {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Results {
    pub fn add(&mut self, side: Side, winner: Option<Side>) {
        match winner {
            Some(winner) if winner == side => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, more: Self) {
        self.wins += more.wins;
        self.losses += more.losses;
        self.draws += more.draws;
    }
}

impl Records {
    fn of(&mut self, id: CardId, card: Card) -> &mut Results {
        &mut self.cards.entry(id).or_insert((card, Results::default())).1
    }

    fn add_to_traits(&mut self, card: &Card, results: Results) {
        for (name, value) in card.traits::<Sha2>() {
            *self.traits.entry((card.set(), name, value)).or_default() += results;
        }
    }
}

impl Batch<'_> {
    /// Counts a fight in the record of each card of a side.
    pub(super) fn record_result(&mut self, lineup: &Lineup, side: Side, winner: Option<Side>) {
        for entrant in lineup.cards() {
            self.cards.insert(entrant.id);
            self.records.of(entrant.id, entrant.card).add(side, winner);
        }
    }

    /// No event lists a tournament's bouts, so the tournament is played again from its seed.
    pub(super) async fn record_bouts(&mut self, id: u32) -> Result<(), Error> {
        let query = sql!("SELECT entrants, seed FROM tournaments WHERE id = $1", id);
        let drawn = self.row("tournament", query).await?;
        let oldest = sql!(
            "SELECT id, number FROM cards WHERE card_set = 'gabimon' ORDER BY id LIMIT $1",
            drawn.try_get::<i64, _>(0)?,
        );
        let (mut field, mut ids) = (Vec::new(), BTreeMap::new());
        for row in oldest.fetch_all(&mut *self.db).await? {
            let card = Gabimon::read(&row, "number")?;
            ids.insert(card, CardId::read(&row, "id")?);
            field.push(card);
        }
        tournament::play(&mut field, column::decode(drawn.try_get(1)?)?, 0, |bout| {
            let winner = Some(if bout.first_won { Side::First } else { Side::Second });
            for (side, card) in Side::BOTH.into_iter().zip([Some(bout.first), bout.second]) {
                if let Some(card) = card {
                    self.records.of(ids[&card], Card::Gabimon(card)).add(side, winner);
                }
            }
        });
        Ok(())
    }

    pub(super) async fn write_records(&mut self) -> Result<(), Error> {
        // A tournament gives thousands of cards one of a dozen results.
        let mut alike = BTreeMap::<Results, Vec<CardId>>::new();
        for (id, (card, results)) in mem::take(&mut self.records.cards) {
            self.records.add_to_traits(&card, results);
            alike.entry(results).or_default().push(id);
        }
        for (Results { wins, losses, draws }, ids) in alike {
            for ids in id_lists(ids) {
                let sql = format!(
                    "UPDATE cards SET wins = wins + $1, losses = losses + $2, draws = draws + $3
                     WHERE id IN ({ids})"
                );
                self.run(sql!(&sql, wins, losses, draws).persistent(false)).await?;
            }
        }

        let add = "ON CONFLICT (card_set, name, value) DO UPDATE SET
                   wins = trait_results.wins + excluded.wins,
                   losses = trait_results.losses + excluded.losses,
                   draws = trait_results.draws + excluded.draws";
        let traits = Vec::from_iter(mem::take(&mut self.records.traits));
        self.upsert("trait_results", 6, add, &traits, |query, &((set, name, value), sum)| {
            bind!(query, set, name, value.to_string(), sum.wins, sum.losses, sum.draws)
        })
        .await
    }
}
