//! Checks each beacon signature, and replays each settled request from its seed with the rules crate.

use super::{
    Report,
    wording::{Facts, words},
};
use chimera_client::{BlockLog, beacon};
use chimera_play::Event;
use chimera_rules::{
    Card, Deck, Seed, Set, Sha2,
    beacon::Signature,
    challenge, duel,
    elemental::Origin,
    gabimon::Gabimon,
    pool::MemoryPool,
    protocol::{
        Address, Beacon, DuelId, Lineup, Request, RequestId, Work, card_seed, request_seed,
    },
    tournament,
};
use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};

const REPLAY: &str = "a replay";

/// Keeps only what is unfinished and the order of minting, so memory does not grow with the log.
pub(super) struct SettlementChecker {
    contract: Address,
    beacon: Option<Beacon>,
    verified: Option<(u64, Signature)>,
    queue: VecDeque<(RequestId, Request)>,
    /// The opener's and the accepter's lineups, until the duel ends.
    lineups: BTreeMap<DuelId, [Lineup; 2]>,
    pools: [MemoryPool; 3],
    gabimon: Vec<Gabimon>,
    /// What the latest settlement should still emit.
    results: VecDeque<Expected>,
}

/// The part of a result that the dice decide.
#[derive(PartialEq)]
enum Expected {
    Card { request: RequestId, owner: Address, card: Card },
    Event(Box<Event>),
}

impl SettlementChecker {
    pub fn new(contract: Address) -> Self {
        Self {
            contract,
            beacon: None,
            verified: None,
            queue: VecDeque::new(),
            lineups: BTreeMap::new(),
            pools: Set::ALL.map(MemoryPool::new),
            gabimon: Vec::new(),
            results: VecDeque::new(),
        }
    }

    pub fn check_block(&mut self, block: &BlockLog, report: &mut Report) {
        for (_, event) in &block.events {
            self.check_event(event, block.number, report);
        }
        for missing in self.results.drain(..) {
            let missing = words(&missing.facts());
            report.differ(format!("Block {} lacks the result with {missing}.", block.number));
        }
    }

    fn check_event(&mut self, event: &Event, block: u32, report: &mut Report) {
        match *event {
            Event::Deployed { ref beacon, .. } => self.beacon = Some(beacon.clone()),
            Event::BeaconAdopted { ref beacon, round } => {
                (self.beacon, self.verified) = (Some(beacon.clone()), None);
                self.queue.iter_mut().for_each(|(_, request)| request.round = round);
            }
            Event::RoundVerified { round, signature } => {
                report.rounds += 1;
                if !self.beacon.as_ref().is_some_and(|key| beacon::verify(key, round, &signature)) {
                    report.differ(format!("The signature of round {round} is not the beacon's."));
                }
                self.verified = Some((round, signature));
            }
            Event::Requested { id, ref request } => self.queue.push_back((id, request.clone())),
            Event::DuelAccepted { duel, ref lineup, .. } => {
                self.lineups.insert(duel, [Deck(Vec::new()), lineup.clone()]);
            }
            Event::DuelRevealed { duel, ref lineup, .. } => {
                self.lineups.entry(duel).and_modify(|[opener, _]| opener.clone_from(lineup));
            }
            Event::DuelClosed { duel, .. } => drop(self.lineups.remove(&duel)),
            Event::Settled { request, seed, .. } => self.settle(request, seed, report),
            Event::Minted { request, owner, card, .. } => {
                self.check_result(Expected::Card { request, owner, card }, block, report);
            }
            Event::DuelFought { .. }
            | Event::ChallengeFought { .. }
            | Event::TournamentDrawn { .. } => {
                self.check_result(event.clone().into(), block, report)
            }
            _ => {}
        }
    }

    fn check_result(&mut self, logged: Expected, block: u32, report: &mut Report) {
        let subject = format_args!("a result in block {block}");
        report.compare(subject, Some(logged), REPLAY, self.results.pop_front());
    }

    fn settle(&mut self, id: RequestId, seed: Seed, report: &mut Report) {
        let Some((_, request)) = self.queue.pop_front().filter(|&(head, _)| head == id) else {
            return report.differ(format!("Request {id} was settled out of turn."));
        };
        let signed = self.verified.filter(|&(round, _)| round == request.round);
        let expected =
            signed.map(|(_, signature)| request_seed::<Sha2>(&signature, self.contract, id));
        report.compare(format_args!("request {id}'s seed"), Some(seed), "its round", expected);
        self.replay(id, request, seed, report);
    }

    fn replay(&mut self, request: RequestId, asked: Request, seed: Seed, report: &mut Report) {
        let made = |card| Expected::Card { request, owner: asked.by, card };
        match asked.work {
            Work::Mint { set, count } => {
                for index in 0..count {
                    report.mints += 1;
                    let card = self.pools[set as usize].draw(card_seed::<Sha2>(seed, index));
                    if let Card::Gabimon(gabimon) = card {
                        self.gabimon.push(gabimon);
                    }
                    self.results.push_back(made(card));
                }
            }
            Work::Craft { recipe, .. } => {
                report.mints += 1;
                let seed = card_seed::<Sha2>(seed, 0);
                self.results.push_back(made(Card::Elemental(Origin { seed, recipe })));
            }
            Work::Duel { duel: id } => {
                let Some(lineups) = self.lineups.remove(&id) else {
                    return report.differ(format!("Duel {id} was fought, but never accepted."));
                };
                report.duels += 1;
                let outcome = duel::<Sha2, _>(lineups.each_ref(), seed, &mut ());
                self.results.push_back(Event::DuelFought { duel: id, request, outcome }.into());
            }
            Work::Challenge { ref lineup } => {
                report.challenges += 1;
                let outcome = challenge::<Sha2, _>(lineup, seed, &mut ());
                self.results.push_back(Event::ChallengeFought { request, outcome }.into());
            }
            Work::Draw { tournament, entrants, pot } => {
                report.tournaments += 1;
                let mut field = self.gabimon.clone();
                let subject = format_args!("tournament {tournament}'s entrants");
                report.compare(subject, entrants.into(), REPLAY, field.len());
                let standings = tournament::play(&mut field, seed, pot, |_| {});
                let champion = standings.champion.map(Gabimon::number);
                let prizes = standings.prizes.to_vec();
                let drawn = Event::TournamentDrawn { tournament, request, champion, prizes };
                self.results.push_back(drawn.into());
            }
        }
    }
}

impl Facts for Expected {
    fn facts(&self) -> Value {
        match self {
            Self::Card { request, owner, card } => {
                json!({ "request": request, "owner": owner, "card": card.facts() })
            }
            Self::Event(event) => event.facts(),
        }
    }
}

impl From<Event> for Expected {
    fn from(event: Event) -> Self {
        Self::Event(event.into())
    }
}
