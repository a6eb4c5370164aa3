//! Replays the log with the rules crate: every roll of the dice, step of a contest and payment.

mod contests;
mod money;
mod queue;

use super::{
    Report,
    wording::{Facts, words},
};
use crate::Error;
use chimera_client::BlockLog;
use chimera_play::{Ability, Contest, Event, ladder::MemoryLadder};
use chimera_rules::{
    Card, Outcome, Seed, Set,
    beacon::Signature,
    gabimon::Gabimon,
    pool::MemoryPool,
    protocol::{
        Address, Beacon, CardId, ContestId, DuelId, MatchId, Moment, Request, RequestId, Settings,
    },
};
use money::Books;
use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};

const REPLAY: &str = "a replay";

/// Keeps only what is unfinished and the order of minting, so memory does not grow with the log.
pub(super) struct Audit {
    contract: Address,
    protocol: u32,
    owner: Address,
    settings: Settings,
    beacon: Beacon,
    now: Moment,
    verified: Option<(u64, Signature)>,
    queue: VecDeque<(RequestId, Request)>,
    voided_through: RequestId,
    /// The seed of the latest settlement.
    seed: Seed,
    contests: BTreeMap<ContestId, Contest>,
    pools: [MemoryPool; 3],
    ladders: [MemoryLadder; 3],
    /// Each Gabimon and its holder, in the order in which they enter a tournament.
    gabimon: BTreeMap<CardId, (Gabimon, Address)>,
    /// What the latest settlement, refund or transcript should still emit.
    results: VecDeque<Expected>,
    books: Books,
}

/// The part of a result that is known before its event.
#[derive(PartialEq)]
enum Expected {
    Card {
        request: RequestId,
        owner: Address,
        card: Card,
    },
    Restored {
        request: RequestId,
        owner: Address,
        id: CardId,
    },
    /// A voided duel has no seed.
    Duel {
        id: DuelId,
        seed: Option<Seed>,
    },
    Match {
        id: MatchId,
        outcome: Outcome,
    },
    Event(Box<Event>),
}

impl Audit {
    /// `first` is the log's first block, which has the deployment.
    pub fn new(contract: Address, protocol: u32, first: &BlockLog) -> Result<Self, Error> {
        let Some((_, Event::Deployed { owner, settings, beacon, .. })) =
            first.events.get(1).cloned()
        else {
            return Err(Error::Corrupt("the log does not start with the deployment".into()));
        };
        Ok(Self {
            contract,
            protocol,
            owner,
            settings,
            beacon,
            now: Moment { time: 0, block: 0 },
            verified: None,
            queue: VecDeque::new(),
            voided_through: 0,
            seed: Seed::from_hash([1; 32]),
            contests: BTreeMap::new(),
            pools: Set::ALL.map(MemoryPool::new),
            ladders: Default::default(),
            gabimon: BTreeMap::new(),
            results: VecDeque::new(),
            books: Books::default(),
        })
    }

    pub fn check_block(&mut self, block: &BlockLog, report: &mut Report) {
        self.now.block = block.number;
        for (_, event) in &block.events {
            self.check_event(event, report);
        }
        for missing in self.results.drain(..) {
            let missing = words(&missing.facts());
            report.differ(format!("Block {} lacks the result with {missing}.", block.number));
        }
        self.books.balance(block.number, report);
    }

    fn check_event(&mut self, event: &Event, report: &mut Report) {
        match *event {
            Event::Linked { time, .. } => self.now.time = time,
            Event::BeaconAdopted { ref beacon, round } => {
                (self.beacon, self.verified) = (beacon.clone(), None);
                self.queue.iter_mut().for_each(|(_, request)| request.round = round);
            }
            Event::RoundVerified { round, signature } => self.check_round(round, signature, report),
            Event::Requested { id, ref request } => {
                self.book_request(request, report);
                self.queue.push_back((id, request.clone()));
            }
            Event::Settled { request, seed, settler } => {
                self.settle(request, seed, settler, report)
            }
            Event::QueueVoided { through } => self.void_queue(through, report),
            Event::Refunded { request } => self.refund(request, report),
            Event::Minted { request, id, owner, card } => {
                self.add_card(id, card, owner);
                self.check_result(Expected::Card { request, owner, card }, report);
            }
            Event::Restored { request, id, owner, .. } => {
                self.check_result(Expected::Restored { request, owner, id }, report);
            }
            Event::Copied { id, owner, card, .. } => {
                self.add_card(id, card, owner);
                let set = card.set();
                if set != Set::Elemental && !self.pools[set as usize].draw_exactly(&card) {
                    report.differ(format!("Card {id} is a copy of a card that exists already."));
                }
            }
            Event::Transfer { to: Some(to), id, .. } => {
                self.gabimon.entry(id).and_modify(|(_, holder)| *holder = to);
            }
            Event::Contest { id, .. } | Event::Sealed { id, .. } => {
                self.check_contest(id, event, report);
            }
            Event::ChallengeFought { .. }
            | Event::LadderEntered { .. }
            | Event::TournamentDrawn { .. } => {
                self.check_result(event.clone().into(), report);
            }
            Event::PrizePaid { owner, amount, .. } => {
                self.books.owe(owner, amount);
                if !self.can(Ability::ClaimingPrizes) {
                    self.check_result(event.clone().into(), report);
                }
            }
            Event::Sold { id, seller, price, royalty, .. } => {
                self.book_sale(id, seller, price, royalty, report);
            }
            Event::Sponsored { amount, .. } => self.books.add_to_pot(amount),
            Event::PotChanged { pot } => self.books.logged_pot = pot,
            Event::Credited { account, amount } => self.books.note_credit(account, amount),
            _ => {}
        }
    }

    fn can(&self, ability: Ability) -> bool {
        ability.is_in(self.protocol)
    }

    fn add_card(&mut self, id: CardId, card: Card, owner: Address) {
        if let Card::Gabimon(gabimon) = card {
            self.gabimon.insert(id, (gabimon, owner));
        }
    }

    fn check_result(&mut self, logged: Expected, report: &mut Report) {
        let subject = format!("a result in block {}", self.now.block);
        report.compare(subject, Some(logged), REPLAY, self.results.pop_front());
    }
}

impl Facts for Expected {
    fn facts(&self) -> Value {
        match self {
            Self::Card { request, owner, card } => {
                json!({ "request": request, "owner": owner, "card": card.facts() })
            }
            Self::Restored { request, owner, id } => {
                json!({ "request": request, "owner": owner, "restored_card": id })
            }
            Self::Duel { id, seed } => json!({ "duel": id, "seed": seed }),
            Self::Match { id, outcome } => {
                let mut facts = outcome.facts();
                facts["match"] = json!(id);
                facts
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
