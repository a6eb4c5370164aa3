//! The pot, the draw, and prizes that belong to cards.

use crate::{
    batch,
    game::{Config, Game},
    host,
};
use chimera_rules::{
    Card, Seed, Set,
    protocol::{Amount, CardId, Error, ErrorV2, Event, Purchase, RequestId, Work},
    tournament::{self, MIN_ENTRANTS},
};

impl Game {
    pub fn add_to_pot(&mut self, amount: Amount) {
        if amount > 0 {
            self.status.pot += amount;
            self.emit(Event::PotChanged { pot: self.status.pot });
        }
    }

    pub fn sponsor(&mut self) -> Result<(), Error> {
        let amount = host::payment();
        if amount == 0 {
            return Err(Error::ZeroAmount);
        }
        self.emit(Event::Sponsored { sponsor: host::caller(), amount });
        self.add_to_pot(amount);
        Ok(())
    }

    pub fn request_draw(&mut self) -> Result<RequestId, Error> {
        let (config, now) = (self.config(), host::now());
        if self.status.last_draw > self.status.settled {
            return Err(Error::DrawPending);
        }
        // `supply` counts Gabimon that are paid for but not yet minted. Their mints are ahead in
        // the queue, so they all exist by the time of the draw.
        let entrants = self.status.supply[Set::Gabimon as usize];
        // Too few entrants has no error of its own, since protocol 1's programs couldn't decode a
        // new one. `DrawTooEarly` at least tells them to try later.
        if now < self.status.next_draw_at || entrants < MIN_ENTRANTS {
            return Err(Error::DrawTooEarly);
        }
        let fee = config.settings.fee(Purchase::Draw);
        let pot =
            core::mem::take(&mut self.status.pot).checked_sub(fee).ok_or(Error::PotTooSmall)?;
        self.emit(Event::PotChanged { pot: 0 });
        self.status.tournaments += 1;
        self.status.next_draw_at = now + u64::from(config.settings.tournament_period);

        let work = Work::Draw { tournament: self.status.tournaments, entrants, pot };
        self.status.last_draw = self.enqueue(&config, host::caller(), Purchase::Draw, work);
        Ok(self.status.last_draw)
    }

    pub fn draw(
        &mut self,
        tournament: u32,
        request: RequestId,
        entrants: u16,
        pot: Amount,
        seed: Seed,
    ) {
        let standings = tournament::play(&mut self.minted_gabimon(entrants), seed, pot, |_| {});
        let mut left = pot;
        for prize in &standings.prizes {
            left -= prize.amount;
            self.prizes.insert(prize.number, &(self.prize_of_number(prize.number) + prize.amount));
        }
        let champion = standings.champion.map(|card| card.number());
        self.emit(Event::TournamentDrawn {
            tournament,
            request,
            champion,
            prizes: standings.prizes.to_vec(),
        });
        for prize in &standings.prizes {
            self.lapse_offer(prize.number);
        }
        self.add_to_pot(left);
    }

    /// Whether a pending draw's beacon round may already be public, so that anyone could work out
    /// the winners.
    pub fn winners_may_be_known(&self, config: &Config) -> bool {
        self.request(self.status.last_draw).is_some_and(|draw| {
            let due = config.beacon.time_of(draw.round);
            draw.round == self.status.verified_round
                || host::now() >= config.settings.sales_stop_at(due)
        })
    }

    pub fn prize(&self, card: &Card) -> Amount {
        match card {
            Card::Gabimon(gabimon) => self.prize_of_number(gabimon.number()),
            _ => 0,
        }
    }

    #[inline(never)]
    pub fn prize_of_card(&self, id: CardId) -> Amount {
        self.card(id).map_or(0, |record| self.prize(&record.card))
    }

    pub fn claim_many(&mut self, ids: &[CardId]) -> Result<Amount, ErrorV2> {
        let mut total = 0;
        for &id in batch(ids)? {
            total += self.claim(id)?;
        }
        Ok(total)
    }

    pub fn claim(&mut self, id: CardId) -> Result<Amount, Error> {
        let owner = host::caller();
        let card = self.card_of(&owner, id)?.card;
        let (Card::Gabimon(gabimon), amount @ 1..) = (card, self.prize(&card)) else {
            return Err(Error::NoPrize);
        };
        self.prizes.remove(gabimon.number());
        self.emit(Event::PrizeClaimed { id, owner, amount });
        self.credit(owner, amount);
        Ok(amount)
    }

    #[inline(never)]
    fn prize_of_number(&self, number: u16) -> Amount {
        self.prizes.get(number).unwrap_or(0)
    }
}
