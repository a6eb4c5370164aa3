//! An older game's unclaimed prizes, which are not in a card's record.

use super::{Ledger, index};
use crate::{Client, Result, Wait};
use chimera_play::{Ability, Event};
use chimera_rules::{
    Card,
    protocol::{Amount, CardId},
};
use futures::{StreamExt, TryStreamExt};
use std::collections::{BTreeSet, HashMap};

/// This many prizes are read in about one round trip.
const FEW: usize = 16;

impl Ledger {
    /// The unclaimed prizes of those of `ids` that have one.
    pub async fn prizes(
        &self,
        client: &Client,
        ids: impl IntoIterator<Item = CardId>,
    ) -> Result<HashMap<CardId, Amount>> {
        if !client.game.can(Ability::ClaimingPrizes).await? {
            return Ok(HashMap::new());
        }
        let number = |id| match self.cards.get(&id)?.card {
            Card::Gabimon(gabimon) if self.status.tournaments > 0 => Some((id, gabimon.number())),
            _ => None,
        };
        let mut contenders: Vec<_> = ids.into_iter().filter_map(number).collect();
        // Each prize may take a request of its own, so most cards are ruled out first.
        if contenders.len() > FEW {
            self.keep_possible_winners(client, &mut contenders).await;
        }
        let meter = client.observer.begin(Wait::Prizes { at_most: contenders.len() });
        let ids = contenders.into_iter().map(|(id, _)| id).collect();
        let prizes = client.game.prizes_at(self.block, ids).inspect(|_| meter(1));
        let mut prizes: HashMap<_, _> = prizes.try_collect().await?;
        prizes.retain(|_, prize| *prize > 0);
        Ok(prizes)
    }

    /// Keeps the cards that the index gives a prize, or that have won or changed hands since.
    async fn keep_possible_winners(&self, client: &Client, contenders: &mut Vec<(CardId, u16)>) {
        let mut query = vec![("has_prize".into(), "true".into())];
        let owners: BTreeSet<_> = self.cards.values().map(|record| record.owner).collect();
        if let (Some(owner), 1) = (owners.first(), owners.len()) {
            query.push(("owner".into(), owner.to_string()));
        }
        let Some(listed) = index::list(client, "cards", &query, index::ALL).await else { return };
        let latest = self.status.latest_link;
        let Some(events) = index::events_since(client, listed.block, latest).await else { return };
        let (mut ids, mut numbers) = (BTreeSet::from_iter(listed.ids), BTreeSet::new());
        for event in events {
            match event {
                Event::Transfer { id, .. } => ids.extend([id]),
                Event::TournamentDrawn { prizes, .. } => {
                    numbers.extend(prizes.iter().map(|prize| prize.number));
                }
                _ => {}
            }
        }
        contenders.retain(|(id, number)| ids.contains(id) || numbers.contains(number));
    }
}
