//! Settling requests. Settlement calls no other contract and can't fail on any request. The results
//! don't depend on who settles, when, or how many requests at a time.

use crate::{
    game::Game,
    host::{self, Precompiles},
    ownership::Source,
    pools::Pool,
};
use alloc::vec::Vec;
use chimera_rules::{
    Card, Condition, Seed, Side,
    beacon::Signature,
    elemental::Origin,
    protocol::{Entrant, Error, Event, Lineup, Request, RequestId, Work, card_seed, request_seed},
};

/// The work that one call may do, in units of about four storage accesses. The largest request fits
/// twice, and the whole budget uses under half of an extrinsic's proof limit.
const BUDGET: u32 = 64;

fn units(work: &Work) -> u32 {
    match work {
        Work::Mint { count, .. } => 2 + u32::from(*count),
        Work::Craft { .. } | Work::Duel { .. } | Work::Challenge { .. } => 3,
        Work::Draw { .. } => 24,
    }
}

impl Game {
    pub fn settle(&mut self, round: u64, signature: &Signature, limit: u32) -> Result<u32, Error> {
        let head = self.head().filter(|_| limit > 0).ok_or(Error::NothingToSettle)?;
        if head.round != round {
            return Err(Error::WrongRound { expected: head.round });
        }
        let signature = self.verified_signature(round, signature)?;
        self.cancel_proposal();

        let (settler, contract) = (host::caller(), host::address());
        let (mut next, mut count, mut spent, mut fees) = (Some(head), 0, 0, 0);
        while let Some(request) = next {
            spent += units(&request.work);
            if request.round != round || spent > BUDGET {
                break;
            }
            let id = self.dequeue();
            let seed = request_seed::<Precompiles>(&signature, contract, id);
            self.emit(Event::Settled { request: id, seed, settler });
            fees += request.fee;
            self.perform(id, request, seed);
            count += 1;
            next = if count < limit { self.head() } else { None };
        }
        self.credit(settler, fees);
        Ok(count)
    }

    fn perform(&mut self, id: RequestId, request: Request, seed: Seed) {
        match request.work {
            Work::Mint { set, count } => {
                let mut pool = Pool::new(set);
                let mut cards = Vec::with_capacity(count.into());
                for index in 0..count {
                    let card = pool.draw(self, card_seed::<Precompiles>(seed, index));
                    cards.push(self.number_card(card));
                }
                pool.save(self);
                self.change_owner(&cards, Source::Mint(id), Some(request.by));
            }
            Work::Craft { recipe, .. } => {
                let seed = card_seed::<Precompiles>(seed, 0);
                let card = self.number_card(Card::Elemental(Origin { seed, recipe }));
                self.change_owner(&[card], Source::Mint(id), Some(request.by));
            }
            Work::Duel { duel } => self.fight(duel, id, seed),
            Work::Challenge { lineup } => self.fight_wild(&lineup, id, seed),
            Work::Draw { tournament, entrants, pot } => {
                self.draw(tournament, id, entrants, pot, seed)
            }
        }
    }

    fn number_card(&mut self, card: Card) -> Entrant {
        self.status.cards += 1;
        Entrant { id: self.status.cards, card, condition: Condition::default() }
    }

    /// A level belongs to the card, so a win raises it even if the card has changed hands since the
    /// challenge.
    fn fight_wild(&mut self, lineup: &Lineup, request: RequestId, seed: Seed) {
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
