//! Entries to the ladders: their seats, their fights and their seasons' ratings.

use super::{
    Batch, Scale, accounts::Table, entries::LadderFightRow, held::RequestRow, queue::card_ids,
};
use crate::{Error, elo, store::from_column::FromColumn};
use chimera_rules::{
    Set, Sha2,
    ladder::{Ladder, Seat, season_at},
    protocol::{Defence, Player, RequestId, Time},
};

impl Batch<'_> {
    pub(super) async fn enter_ladder(
        &mut self,
        id: RequestId,
        set: Set,
        entrant: &Player,
        defence: Option<&Defence>,
    ) -> Result<(), Error> {
        self.concern_player(entrant);
        let seat = Seat::new::<Sha2>(id, entrant.account, &entrant.lineup);
        self.ladder(set).await?.seat(seat, drop);
        let Some(Defence { rival, outcome, .. }) = defence else { return Ok(()) };
        self.concern_player(rival);
        self.count("ladder_fights", 1);

        // The time of entry decides the season, so that no settler can move a fight into the next.
        let entered_at = self.hold::<RequestRow>(id).await?.requested_at;
        let season = season_at(self.deployed_at().await?, entered_at);
        let players = [entrant.account, rival.account];
        let edge = elo::edge_of_might([seat.might, rival.lineup.might::<Sha2>().unwrap_or(0)]);
        let (rating_gain, ratings) =
            self.rate(Table::ladder(set, season), players, edge, outcome.winner).await?;
        let event = self.event;
        let fight = LadderFightRow { id, set, season, event, players, rating_gain, ratings };
        self.entries.ladder_fights.push(fight);
        self.tell(players);
        Ok(())
    }

    fn concern_player(&mut self, player: &Player) {
        self.accounts.insert(player.account);
        self.cards.extend(card_ids(&player.lineup));
    }

    async fn ladder(&mut self, set: Set) -> Result<&mut Ladder, Error> {
        if !self.totals.ladders.contains_key(&set) {
            let query = sql!("SELECT seats FROM ladders WHERE card_set = $1", set);
            if let Some(row) = query.fetch_optional(&mut *self.db).await? {
                self.totals.ladders.insert(set, Scale::read(&row, "seats")?.0);
            }
        }
        Ok(self.totals.ladders.entry(set).or_default())
    }

    async fn deployed_at(&mut self) -> Result<Time, Error> {
        if let Some(time) = self.totals.deployed_at {
            return Ok(time);
        }
        let game = self.row("deployment", sql!("SELECT deployed_at FROM game")).await?;
        Ok(*self.totals.deployed_at.insert(Time::read(&game, "deployed_at")?))
    }
}
