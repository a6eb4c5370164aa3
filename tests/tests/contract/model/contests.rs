//! Duels and matches: random calls, and a plain model that shares no code with the referee.

use super::{
    calls::{Call, Chooser},
    plain::{Plain, require},
};
use chimera_client::messages;
use chimera_play::{Contest, matches::MatchKey};
use chimera_rules::{
    Deck, Hasher, Outcome, Seed, Set, Sha2, duel,
    natomon::Choice,
    protocol::*,
    shuffle_fighters,
    transcript::{Native, Proof},
};
use chimera_tests::{Script, keys};

#[derive(Clone)]
pub struct PlainContest {
    pub id: ContestId,
    /// The opener, and then any accepter.
    pub players: Vec<Player>,
    /// The offer's expiry, or the end of a running clock.
    pub deadline: Option<Time>,
    pub has_ended: bool,
    terms: Terms,
    bond: Amount,
    fee: Amount,
    /// The length of a match's recorded transcript.
    length: usize,
    last_call_ends: Option<u32>,
}

impl PlainContest {
    pub fn held(&self) -> Amount {
        let paid = self.fee + (self.terms.stake + self.bond) * self.players.len() as Amount;
        if self.has_ended { 0 } else { paid }
    }

    pub fn has_player(&self, account: Address) -> bool {
        self.players.iter().any(|player| player.account == account)
    }

    fn is_open(&self, now: Time) -> bool {
        !self.has_ended && self.players.len() == 1 && Some(now) <= self.deadline
    }

    fn is_playing(&self) -> bool {
        !self.has_ended && self.players.len() == 2 && self.id.kind == Kind::Match
    }

    /// Left to chance, nearly every match would be played out. So in turn one is left before it
    /// begins, one after it has begun, and one is not left.
    fn is_abandoned(&self) -> bool {
        self.length >= [0, 2, usize::MAX][self.id.number as usize % 3]
    }

    fn is_overdue(&self, now: Time) -> bool {
        self.deadline.is_some_and(|deadline| now > deadline)
    }

    /// The contest as a client has it, with the parts that go into its hashes.
    fn as_seen(&self) -> Contest {
        let mut record = ContestRecord::opened(self.terms, self.players[0].clone(), 0);
        record.accepter = self.players.get(1).cloned();
        record.stage = ContestRecord::paired_with(Some(keys()[1].address())).unwrap();
        Contest::new(self.id, record)
    }
}

fn openers_key(id: ContestId) -> MatchKey {
    MatchKey::new(Sha2::sha256(&id.number.to_le_bytes()))
}

impl Chooser<'_> {
    pub fn call_contest(&mut self, by: Address, model: &mut Plain) -> Call {
        let (now, step) = (model.now, self.dice.pick(&[4, 12, 6, 10, 7, 6]));
        let suits = |contest: &PlainContest| match step {
            1 => contest.is_open(now) && !contest.has_player(by),
            2 => contest.is_open(now) && contest.has_player(by),
            3 => contest.is_overdue(now),
            4 => contest.is_playing() && !contest.is_abandoned(),
            5 => contest.is_playing() && contest.has_player(by) && contest.deadline.is_none(),
            _ => false,
        };
        let suitable =
            Vec::from_iter((0..model.contests.len()).filter(|&at| suits(&model.contests[at])));
        if step == 0 || model.contests.is_empty() || (suitable.is_empty() && self.dice.chance(60)) {
            return self.open(by, model);
        }
        let at = self.usually(suitable, model.contests.len());
        let contest = model.contests[at].clone();
        match (step, contest.id) {
            (1, id) => {
                let fighters =
                    if self.dice.chance(90) { contest.players[0].lineup.0.len() } else { 1 };
                let deck = self.deck(model, by, contest.terms.set, fighters);
                let key = (id.kind == Kind::Match).then(|| keys()[1].address());
                (
                    messages::accept_contest(&contest.as_seen(), &deck, key).into_raw(),
                    model.accept(by, at, &deck),
                )
            }
            (2, id) => (messages::cancel(id).into_raw(), model.cancel(by, at)),
            (4, _) if contest.id.kind == Kind::Match => self.advance(by, at, model),
            (5, id) if id.kind == Kind::Match => {
                (messages::hurry_match(id.number).into_raw(), model.hurry(by, at))
            }
            (_, id) => (messages::close(id).into_raw(), model.close(at)),
        }
    }

    fn open(&mut self, by: Address, model: &mut Plain) -> Call {
        let kind = Kind::ALL[self.dice.pick(&[1, 2])];
        let id = kind.id(model.contests.iter().filter(|it| it.id.kind == kind).count() as u32 + 1);
        let (set, mode) = match kind {
            Kind::Duel => (Set::ALL[self.below(3)], Mode::Duel),
            Kind::Match => {
                (Set::Natomon, Mode::Match { key: openers_key(id).address(), window: MIN_WINDOW })
            }
        };
        let fighters = if set == Set::Elemental && self.dice.chance(30) { 3 } else { 1 };
        let (deck, lifetime) = (self.deck(model, by, set, fighters), 200 * self.dice.below(8));
        let might_cap = self.dice.chance(15).then(|| self.dice.below(1000));
        let stake = [0, TOKEN / 2, 3 * TOKEN][self.below(3)];
        let terms = Terms { mode, might_cap, ..self.world.terms(set, stake) };
        (
            messages::open_contest(&terms, &deck, lifetime).into_raw(),
            model.open(by, id, terms, &deck, lifetime),
        )
    }

    /// Sends some part of a match whose third step is a resignation, if the fight lasts that long.
    fn advance(&mut self, by: Address, at: usize, model: &mut Plain) -> Call {
        let (contest, hurry) = (&model.contests[at], self.dice.chance(60));
        let Ok(mut script) = Script::new(self.world.game.address(), &contest.as_seen()) else {
            return (
                messages::advance_match(contest.id.number, &Proof::default(), hurry).into_raw(),
                None,
            );
        };
        script.keys[0] = openers_key(contest.id);
        script.play_at_random(2);
        script.step([2, 5].map(|period| match contest.id.number % period {
            0 => Choice::Wait,
            _ => Choice::Resign,
        }));
        let length = (contest.length + self.below(7)).min(script.proofs.len() - 1);
        let (proof, context) = (&script.proofs[length], &script.verifier.context);
        let battle =
            proof.transcript.replay::<Native, _>(context, script.lineups.each_ref(), &mut ());
        (
            messages::advance_match(script.id, proof, hurry).into_raw(),
            model.advance(by, at, length, battle.outcome(), hurry),
        )
    }
}

impl Plain {
    fn open(
        &mut self,
        by: Address,
        id: ContestId,
        terms: Terms,
        deck: &Deck<CardId>,
        lifetime: u32,
    ) -> Option<()> {
        let lineup = self.enter(by, deck, terms.set, terms.might_cap)?;
        self.contests.push(PlainContest {
            id,
            players: vec![Player { account: by, lineup }],
            deadline: Some(self.now + u64::from(lifetime)),
            has_ended: false,
            terms,
            bond: if id.kind == Kind::Match { terms.stake.min(self.settings.bond) } else { 0 },
            fee: self.settings.fees.base,
            length: 0,
            last_call_ends: None,
        });
        require(lifetime > 0)
    }

    fn accept(&mut self, by: Address, at: usize, deck: &Deck<CardId>) -> Option<()> {
        let offer @ PlainContest { id, terms, .. } = &self.contests[at].clone();
        let opener = &offer.players[0];
        require(offer.is_open(self.now) && by != opener.account)?;
        require(terms.set != Set::Elemental || deck.0.len() == opener.lineup.0.len())?;
        let lineup = self.enter(by, deck, terms.set, terms.might_cap)?;
        self.contests[at].players.push(Player { account: by, lineup });
        self.contests[at].deadline = None;
        match id.kind {
            Kind::Duel => self.enqueue(
                opener.account,
                Purchase::OpenDuel { stake: 0 },
                Work::Duel { duel: id.number },
            ),
            Kind::Match => Some(()),
        }
    }

    fn cancel(&mut self, by: Address, at: usize) -> Option<()> {
        let offer = &mut self.contests[at];
        require(offer.is_open(self.now) && offer.has_player(by))?;
        offer.deadline = offer.deadline.min(Some(self.now + 60));
        Some(())
    }

    fn hurry(&mut self, by: Address, at: usize) -> Option<()> {
        let contest = &mut self.contests[at];
        let running = contest.deadline.replace(self.now + u64::from(MIN_WINDOW));
        require(contest.is_playing() && contest.has_player(by) && running.is_none())
    }

    fn advance(
        &mut self,
        by: Address,
        at: usize,
        length: usize,
        outcome: Option<Outcome>,
        hurry: bool,
    ) -> Option<()> {
        let contest = &mut self.contests[at];
        require(contest.is_playing())?;
        let is_longer = length > contest.length;
        if is_longer {
            (contest.length, contest.deadline, contest.last_call_ends) = (length, None, None);
        }
        match outcome {
            Some(outcome) => {
                self.credit(by, self.settings.fees.base);
                self.decide(at, outcome);
                self.seen.push("a settled match");
                Some(())
            }
            None if hurry && contest.players[1 - contest.length % 2].account == by => {
                self.hurry(by, at)
            }
            None => require(is_longer),
        }
    }

    fn close(&mut self, at: usize) -> Option<()> {
        let contest = &mut self.contests[at];
        require(contest.is_overdue(self.now))?;
        let (held, posted) = (contest.held(), contest.terms.stake + contest.bond);
        let (late, ending, for_late) = match (contest.players.len(), contest.last_call_ends) {
            (1, _) => (1, "an expired offer", 0),
            (_, None) => {
                contest.last_call_ends = Some(self.block + 30);
                return Some(());
            }
            (_, Some(ends)) if self.block < ends => return None,
            _ if contest.length < 2 => (contest.length, "a match that never began", posted),
            _ => (contest.length % 2, "a forfeit", 0),
        };
        self.end(at, [0, 1].map(|side| if side == late { for_late } else { held - for_late }));
        self.seen.push(ending);
        Some(())
    }

    pub fn fight_duel(&mut self, number: DuelId, seed: Seed) -> Option<()> {
        let at = self.contests.iter().position(|it| it.id == Kind::Duel.id(number))?;
        let mut decks = [0, 1].map(|side| self.contests[at].players[side].lineup.clone());
        shuffle_fighters::<Sha2, _>(decks.each_mut(), seed);
        self.decide(at, duel::<Sha2, _>(decks.each_ref(), seed, &mut ()));
        self.seen.push("a fought duel");
        Some(())
    }

    pub fn void_duel(&mut self, number: DuelId) -> Option<()> {
        let at = self.contests.iter().position(|it| it.id == Kind::Duel.id(number))?;
        let PlainContest { terms, fee, .. } = self.contests[at];
        self.end(at, [terms.stake + fee, terms.stake]);
        self.seen.push("a voided duel");
        Some(())
    }

    fn decide(&mut self, at: usize, outcome: Outcome) {
        let PlainContest { terms, bond, .. } = self.contests[at];
        let stakes =
            |side| outcome.winner.map_or(1, |winner| if winner.index() == side { 2 } else { 0 });
        self.end(at, [0, 1].map(|side| stakes(side) * terms.stake + bond));
    }

    fn end(&mut self, at: usize, payouts: [Amount; 2]) {
        (self.contests[at].has_ended, self.contests[at].deadline) = (true, None);
        for (player, payout) in self.contests[at].players.clone().iter().zip(payouts) {
            self.credit(player.account, payout);
        }
    }
}
