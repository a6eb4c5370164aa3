//! Checks each beacon signature, and works out what each request's settlement or refund must give.

use super::{Audit, Expected, REPLAY, Report};
use chimera_client::beacon;
use chimera_play::{Ability, Event};
use chimera_rules::{
    Card, Seed, Sha2,
    beacon::Signature,
    challenge,
    elemental::Origin,
    gabimon::Gabimon,
    protocol::{
        Address, Amount, Player, Request, RequestId, Time, VOIDABLE_AFTER, Work, card_seed,
        request_seed,
    },
    tournament::{self, Prize},
};

impl Audit {
    pub(super) fn check_round(&mut self, round: u64, signature: Signature, report: &mut Report) {
        report.rounds += 1;
        if !beacon::verify(&self.beacon, round, &signature) {
            report.differ(format!("The signature of round {round} is not the beacon's."));
        }
        self.verified = Some((round, signature));
    }

    pub(super) fn settle(
        &mut self,
        id: RequestId,
        seed: Seed,
        settler: Address,
        report: &mut Report,
    ) {
        let Some(request) = self.dequeue(id).filter(|_| id > self.voided_through) else {
            return report.differ(format!("Request {id} was settled out of turn."));
        };
        let signed = self.verified.filter(|&(round, _)| round == request.round);
        let expected =
            signed.map(|(_, signature)| request_seed::<Sha2>(&signature, self.contract, id));
        report.compare(format_args!("request {id}'s seed"), Some(seed), "its round", expected);
        self.seed = seed;
        self.book_settlement(&request, settler);
        self.replay(id, request, report);
    }

    pub(super) fn void_queue(&mut self, through: RequestId, report: &mut Report) {
        let overdue = |(_, head): &(_, Request)| {
            self.now.time.saturating_sub(self.beacon.time_of(head.round))
        };
        if self.queue.front().map_or(0, overdue) < Time::from(VOIDABLE_AFTER) {
            report.differ(format!("The queue was voided too early, in block {}.", self.now.block));
        }
        let last = self.queue.back().map(|&(id, _)| id);
        report.compare("the last voided request", Some(through), "the queue", last);
        self.voided_through = through;
    }

    pub(super) fn refund(&mut self, id: RequestId, report: &mut Report) {
        let Some(request) = self.dequeue(id).filter(|_| id <= self.voided_through) else {
            return report.differ(format!("Request {id} was refunded out of turn."));
        };
        report.refunds += 1;
        self.book_refund(&request);
        match request.work {
            Work::Craft { burned, .. } => {
                let restored =
                    |card| Expected::Restored { request: id, owner: request.by, id: card };
                self.results.extend(burned.into_iter().map(restored));
            }
            Work::Duel { duel } => self.results.push_back(Expected::Duel { id: duel, seed: None }),
            Work::Mint { .. }
            | Work::Challenge { .. }
            | Work::Draw { .. }
            | Work::Ladder { .. } => {}
        }
    }

    /// Removes the head of the queue, and gives its request if the head is `id`.
    fn dequeue(&mut self, id: RequestId) -> Option<Request> {
        self.queue.pop_front().filter(|&(head, _)| head == id).map(|(_, request)| request)
    }

    fn replay(&mut self, request: RequestId, asked: Request, report: &mut Report) {
        let (seed, made) = (self.seed, |card| Expected::Card { request, owner: asked.by, card });
        match asked.work {
            Work::Mint { set, count } => {
                for index in 0..count {
                    report.mints += 1;
                    let card = self.pools[set as usize].draw(card_seed::<Sha2>(seed, index));
                    self.results.push_back(made(card));
                }
            }
            Work::Craft { recipe, .. } => {
                report.mints += 1;
                let seed = card_seed::<Sha2>(seed, 0);
                self.results.push_back(made(Card::Elemental(Origin { seed, recipe })));
            }
            Work::Duel { duel: id } => {
                self.results.push_back(Expected::Duel { id, seed: Some(seed) })
            }
            Work::Challenge { ref lineup } => {
                report.challenges += 1;
                let outcome = challenge::<Sha2, _>(lineup, seed, &mut ());
                self.results.push_back(Event::ChallengeFought { request, outcome }.into());
            }
            Work::Ladder { set, ref lineup, might } => {
                let subject = format_args!("request {request}'s might");
                report.compare(subject, Some(might), REPLAY, lineup.might::<Sha2>());
                report.ladder_entries += 1;
                let entrant = Player { account: asked.by, lineup: lineup.clone() };
                let entered = self.ladders[set as usize].enter(request, set, entrant, seed);
                self.results.push_back(entered.into());
            }
            Work::Draw { tournament, entrants, pot } => {
                report.tournaments += 1;
                let subject = format_args!("tournament {tournament}'s entrants");
                report.compare(subject, entrants.into(), REPLAY, self.gabimon.len());
                self.replay_draw(tournament, request, pot);
            }
        }
    }

    fn replay_draw(&mut self, tournament: u32, request: RequestId, pot: Amount) {
        let mut field: Vec<_> = self.gabimon.values().map(|&(card, _)| card).collect();
        let standings = tournament::play(&mut field, self.seed, pot, |_| {});
        let (champion, prizes) =
            (standings.champion.map(Gabimon::number), standings.prizes.to_vec());
        self.books.add_to_pot(pot - prizes.iter().map(|prize| prize.amount).sum::<Amount>());
        self.results
            .push_back(Event::TournamentDrawn { tournament, request, champion, prizes }.into());
        if self.can(Ability::ClaimingPrizes) {
            return;
        }
        for &Prize { number, amount } in &standings.prizes {
            let winner = self.gabimon.iter().find(|(_, (card, _))| card.number() == number);
            let paid = winner.map(|(&id, &(_, owner))| Event::PrizePaid { id, owner, amount });
            self.results.extend(paid.map(Expected::from));
        }
    }
}
