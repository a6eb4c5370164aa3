//! The pot, the draw and its prizes.

use crate::{game::Game, host};
use alloc::vec::Vec;
use chimera_rules::{
    Seed, Set,
    protocol::{Amount, Error, Event, Purchase, RequestId, Work},
    tournament::{self, MIN_ENTRANTS, Prize},
};

impl Game {
    pub fn add_to_pot(&mut self, amount: Amount) {
        if amount > 0 {
            self.status.pot += amount;
            self.emit(Event::PotChanged { pot: self.status.pot });
        }
    }

    pub fn sponsor(&mut self) -> Result<(), Error> {
        self.require_open()?;
        let amount = host::payment();
        if amount == 0 {
            return Err(Error::ZeroAmount);
        }
        self.emit(Event::Sponsored { sponsor: host::caller(), amount });
        self.add_to_pot(amount);
        Ok(())
    }

    #[inline(never)]
    pub fn request_draw(&mut self) -> Result<RequestId, Error> {
        let (config, now) = (self.config(), host::now());
        if self.status.last_draw > self.status.settled {
            return Err(Error::DrawPending);
        }
        // `supply` counts Gabimon that are paid for but not yet minted. Their mints are ahead in
        // the queue, so they all exist by the time of the draw.
        let entrants = self.status.supply[Set::Gabimon as usize];
        if now < self.status.next_draw_at || entrants < MIN_ENTRANTS {
            return Err(Error::DrawTooEarly);
        }
        if self.status.pot < config.settings.least_pot() {
            return Err(Error::PotTooSmall);
        }
        let pot = core::mem::take(&mut self.status.pot) - config.settings.fee(Purchase::Draw);
        self.emit(Event::PotChanged { pot: 0 });
        self.status.tournaments += 1;
        self.status.next_draw_at = now + u64::from(config.settings.tournament_period);

        let work = Work::Draw { tournament: self.status.tournaments, entrants, pot };
        self.status.last_draw =
            self.enqueue(&config, host::caller(), Purchase::Draw, work, Vec::new())?;
        Ok(self.status.last_draw)
    }

    pub fn draw_tournament(
        &mut self,
        tournament: u32,
        request: RequestId,
        entrants: u16,
        pot: Amount,
        seed: Seed,
    ) {
        let standings = tournament::standings(&mut self.minted_gabimon(entrants), seed, pot);
        let champion = standings.champion.map(|card| card.number());
        let prizes = standings.prizes.to_vec();
        self.emit(Event::TournamentDrawn { tournament, request, champion, prizes });
        let mut left = pot;
        for &Prize { number, amount } in &standings.prizes {
            // Every entrant has an id and a holder, since no Gabimon is ever burned.
            let id = self.gabimon_ids.get(number).unwrap_or(0);
            let Ok(record) = self.card(id) else { continue };
            self.emit(Event::PrizePaid { id, owner: record.owner, amount });
            self.credit(record.owner, amount);
            left -= amount;
        }
        self.add_to_pot(left);
    }

    /// Whether a pending draw's beacon round may already be public, so that anyone could work out
    /// the winners.
    #[inline(never)]
    pub fn winners_may_be_known(&self) -> bool {
        self.queued(self.status.last_draw).is_some_and(|draw| {
            let (config, round) = (self.config(), draw.request.round);
            round == self.status.verified_round
                || host::now() >= config.settings.freeze_starts_at(config.beacon.time_of(round))
        })
    }
}
