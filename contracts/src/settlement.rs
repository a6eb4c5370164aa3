//! Settling requests. Settlement calls no other contract and can't fail on any request. The results
//! don't depend on who settles, when, or how many requests at a time.

use crate::{
    game::Game,
    host::{self, Precompiles},
    ownership::Source,
    pools::Pool,
    queue::Queued,
};
use alloc::vec::Vec;
use chimera_rules::{
    Card, Condition, Seed, Set, Side,
    beacon::Signature,
    elemental::Origin,
    protocol::{
        BUDGET_PER_CALL, Entrant, Error, Event, Lineup, Player, Request, RequestId, Work,
        card_seed, request_seed, share,
    },
};

impl Game {
    #[inline(never)]
    pub fn settle(&mut self, round: u64, signature: &Signature, limit: u32) -> Result<u32, Error> {
        let head = self.head().filter(|_| limit > 0).ok_or(Error::NothingToSettle)?;
        if self.is_head_voided() {
            return Err(Error::QueueVoided);
        }
        if head.request.round != round {
            return Err(Error::WrongRound { expected: head.request.round });
        }
        let signature = self.verified_signature(round, signature)?;

        let (settler, contract) = (host::caller(), host::address());
        let (mut next, mut count, mut spent, mut fees) = (Some(head), 0, 0, 0);
        while let Some(Queued { request, .. }) = next {
            spent += request.work.budget_units();
            if request.round != round || spent > BUDGET_PER_CALL {
                break;
            }
            let id = self.dequeue();
            let seed = request_seed::<Precompiles>(&signature, contract, id);
            self.emit(Event::Settled { request: id, seed, settler });
            fees += request.fee;
            self.fulfil(id, request, seed);
            count += 1;
            next = if count < limit { self.head() } else { None };
        }
        self.credit(settler, fees);
        Ok(count)
    }

    fn fulfil(&mut self, id: RequestId, request: Request, seed: Seed) {
        if !matches!(request.work, Work::Ladder { .. }) {
            self.forget_request(id);
        }
        match request.work {
            Work::Mint { set, count } => {
                let mut pool = Pool::new(set);
                let mut cards = Vec::with_capacity(count.into());
                for index in 0..count {
                    let card = pool.draw(self, card_seed::<Precompiles>(seed, index));
                    cards.push(self.assign_id(card));
                }
                pool.save(self);
                self.change_owner(&cards, Source::Mint(id), Some(request.by));
                self.share_out_price(set, count);
            }
            Work::Craft { recipe, burned } => {
                // The burned cards counted against the supply until now, and one takes their place.
                self.status.supply[Set::Elemental as usize] -= burned.len() as u16 - 1;
                let seed = card_seed::<Precompiles>(seed, 0);
                let card = self.assign_id(Card::Elemental(Origin { seed, recipe }));
                self.change_owner(&[card], Source::Mint(id), Some(request.by));
            }
            Work::Duel { duel } => self.fight_duel(duel, id, seed),
            Work::Challenge { lineup } => self.fight_challenge(&lineup, id, seed),
            Work::Ladder { set, lineup, might } => {
                self.settle_entry(id, set, Player { account: request.by, lineup }, might, seed)
            }
            Work::Draw { tournament, entrants, pot } => {
                self.draw_tournament(tournament, id, entrants, pot, seed)
            }
        }
    }

    /// A mint's price is held until its cards are made, so that a refund can give it back.
    fn share_out_price(&mut self, set: Set, count: u8) {
        let config = self.config();
        let price = config.settings.price(set, count);
        let for_pot = if set == Set::Gabimon { share(price, config.settings.pot_share) } else { 0 };
        self.add_to_pot(for_pot);
        self.credit(config.owner, price - for_pot);
    }

    fn assign_id(&mut self, card: Card) -> Entrant {
        self.status.cards += 1;
        Entrant { id: self.status.cards, card, condition: Condition::default() }
    }

    /// A level belongs to the card, so a win raises it even if the card has changed hands since the
    /// challenge.
    fn fight_challenge(&mut self, lineup: &Lineup, request: RequestId, seed: Seed) {
        let outcome = chimera_rules::challenge::<Precompiles, _>(lineup, seed, &mut ());
        self.emit(Event::ChallengeFought { request, outcome });
        if outcome.winner == Some(Side::First) {
            for slot in &lineup.0 {
                if let Ok(record) = self.card(slot.card.id) {
                    let condition = record.condition.promoted();
                    self.set_condition(slot.card.id, record, condition);
                }
            }
        }
    }
}
