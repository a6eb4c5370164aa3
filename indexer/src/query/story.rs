//! Whom an event is about and why it happened, where its own fields don't say.

use super::{Result, Row, Snapshot, contest_filter::all_of, events::Event, select::Select};
use chimera_play::view::EventFields::*;
use chimera_rules::protocol::{Address, ContestId, Kind};
use std::collections::BTreeMap;

impl Snapshot {
    pub(super) async fn add_players_and_causes(&mut self, events: &mut [Event]) -> Result<()> {
        let both = |row: &Row| Ok([row.get("opener")?, row.get("accepter")?]);
        let contests = self.contests_of(events, "c.id, c.opener, c.accepter", both).await?;
        let has_one = |it: &&Event| matches!(it.fields, Offered { .. } | ChallengeFought { .. });
        let ids: Vec<_> = events.iter().filter(has_one).map(|event| event.id).collect();
        let select = Select::new("*", "event_accounts").and_in("event", &ids);
        let actors = self.all(select, |row| Ok((row.get("event")?, row.get("account")?))).await?;
        let actors: BTreeMap<u64, Option<Address>> = actors.into_iter().collect();

        for event in events {
            let pair = event.contest.and_then(|id| contests.get(&id));
            event.players = match (&event.fields, pair) {
                // An event reads the same whenever it is asked for, so it names no later accepter.
                (
                    DuelOpened { .. }
                    | DuelCancelled { .. }
                    | MatchOpened { .. }
                    | MatchCancelled { .. },
                    Some(&[opener, _]),
                ) => Some(vec![opener, None]),
                (_, Some(pair)) => Some(pair.into()),
                (&LadderFought { entrant, rival, .. }, _) => Some(vec![Some(entrant), Some(rival)]),
                _ => actors.get(&event.id).map(|&actor| vec![actor]),
            };
            if matches!(event.fields, Offered { price: None, .. }) {
                let draw = Select::new("kind", "events")
                    .and_all(
                        "block = ? AND tx_index = ?",
                        [event.block.into(), event.tx_index.into()],
                    )
                    .and("kind || '' = 'tournament_drawn'");
                event.cause = self.row(draw).await?.map(|row| row.get("kind")).transpose()?;
            }
        }
        Ok(())
    }

    /// The duels and matches that `events` are steps of. `columns` of `contests c` include the id.
    pub(super) async fn contests_of<T>(
        &mut self,
        events: &[Event],
        columns: &str,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<BTreeMap<ContestId, T>> {
        let mut contests = BTreeMap::new();
        for kind in Kind::ALL {
            let ids = events.iter().filter_map(|event| event.contest).filter(|id| id.kind == kind);
            let numbers: Vec<_> = ids.map(|id| id.number).collect();
            for row in
                self.rows(all_of(kind).with_columns(columns).and_in("c.id", &numbers)).await?
            {
                contests.insert(kind.id(row.get("id")?), read(&row)?);
            }
        }
        Ok(contests)
    }
}
