//! One match between an honest client and a rival whose every message the test writes.

use chimera_play::{
    Action, Contest, Practice,
    matches::{
        MatchClient, MatchKey, MatchOpening, Plan, Route, Seat, Sighting,
        relay::{FromRelay, ToRelay},
    },
};
use chimera_rules::{
    Deck, Seed, Set, Side,
    protocol::*,
    transcript::{Move, Native, Proof, Transcript, Verifier},
};
use std::collections::BTreeMap;

pub const CONTRACT: Address = Address([9; 20]);
pub const ACCOUNTS: [Address; 2] = [Address([1; 20]), Address([2; 20])];
pub const ID: MatchId = 7;
pub const BLOCK_SECONDS: u64 = 2;

/// The match at the best block.
#[derive(Clone)]
pub struct Ledger {
    pub record: ContestRecord,
    pub recorded: Proof,
}

pub struct Scene {
    pub ledger: Ledger,
    pub now: Moment,
    pub finalized: Option<ContestStatus>,
    pub verifier: Verifier,
    /// The honest player's side. `client` and `saved` are that player's.
    pub side: Side,
    pub client: MatchClient,
    pub saved: Seat,
    route: Route,
    rival: MatchKey,
    pub signs_unprompted: bool,
    /// Every transcript that the honest side has signed and sent, by length.
    pub signed: BTreeMap<u16, Proof>,
}

pub fn lineup(byte: u8) -> Lineup {
    Practice::random_deck(Seed::from_hash([byte; 32]))
}

impl Scene {
    /// The best block has the acceptance, and the finalized one only the opening.
    pub fn accepted(side: Side, route: Route) -> Self {
        let (account, deck) = (ACCOUNTS[side.index()], Deck::single(1));
        let offer = MatchOpening {
            stake: TOKEN,
            opponent: None,
            might_cap: None,
            window: MIN_WINDOW,
            lifetime: 60,
        };
        let (saved, _) = match side {
            Side::First => Seat::open(CONTRACT, account, deck, offer, [3; 32]),
            Side::Second => Seat::accept(CONTRACT, account, deck, (ID, None), [3; 32]),
        };
        let rival = MatchKey::new([4; 32]);
        let [key, accepters] =
            Side::BOTH.map(|it| if it == side { saved.key() } else { rival.address() });
        let (set, mode) = (Set::Natomon, Mode::Match { key, window: MIN_WINDOW });
        let terms =
            Terms { set, stake: TOKEN, opponent: None, tier_cap: None, might_cap: None, mode };
        let now = Moment { time: 1_000, block: 10 };
        let [opener, accepter] =
            [0, 1].map(|it| Player { account: ACCOUNTS[it], lineup: lineup(it as u8 + 1) });
        let mut record = ContestRecord::opened(terms, opener, 2_000);
        let stage = ContestRecord::paired_with(Some(accepters)).unwrap();
        record.apply(&ContestEvent::Accepted { accepter, stage }, now.block);
        let mut scene = Self {
            verifier: record.verifier::<Native>(CONTRACT, ID).unwrap(),
            ledger: Ledger { record, recorded: Proof::default() },
            now,
            finalized: Some(ContestStatus::Open),
            side,
            client: MatchClient::new(CONTRACT, ID, None, route, [0; 32]),
            saved,
            route,
            signs_unprompted: false,
            rival,
            signed: BTreeMap::new(),
        };
        scene.reload();
        scene
    }

    /// The client has seen the acceptance, and has saved and sent whatever that led to.
    pub fn playing(side: Side, route: Route) -> Self {
        let mut scene = Self::accepted(side, route);
        scene.look();
        scene
    }

    /// A reorg puts another acceptance in the best block, with this deck.
    pub fn replace_acceptance(&mut self, deck: Lineup) {
        let record = &mut self.ledger.record;
        record.stage = ContestRecord::paired_with(record.key(Side::Second)).unwrap();
        record.accepter.as_mut().unwrap().lineup = deck;
        self.verifier = record.verifier::<Native>(CONTRACT, ID).unwrap();
        self.ledger.recorded = Proof::default();
    }

    /// Starts a new client on what was saved.
    pub fn reload(&mut self) {
        let seat = Seat::parse(&serde_json::to_string(&self.saved).unwrap()).unwrap();
        self.client =
            MatchClient::new(CONTRACT, ID, Some(seat), self.route, [self.now.block as u8; 32]);
        if self.signs_unprompted {
            self.client = self.client.clone().signing_unprompted();
        }
        self.client.set_connected(self.route == Route::Relay);
        self.client.see(self.sighting(), self.clock()).unwrap();
    }

    pub fn clock(&self) -> u64 {
        1000 * self.now.time
    }

    pub fn sighting(&self) -> Sighting {
        let Ledger { record, recorded } = self.ledger.clone();
        Sighting {
            contest: Contest::new(Kind::Match.id(ID), record),
            now: self.now,
            finalized: self.finalized,
            recorded: Some(recorded),
        }
    }

    pub fn pass(&mut self, blocks: u32) {
        self.now = Moment {
            time: self.now.time + BLOCK_SECONDS * u64::from(blocks),
            block: self.now.block + blocks,
        };
    }

    /// The client reads the chain, saves and sends.
    pub fn look(&mut self) -> Plan {
        self.client.see(self.sighting(), self.clock()).unwrap();
        self.client.tick(self.clock());
        self.flush()
    }

    pub fn hear(&mut self, proof: &Proof) -> Plan {
        self.client.hear(FromRelay::Proof { proof: proof.clone() }, self.clock());
        self.flush()
    }

    /// Saves the seat and records what the client sends, asserting that it never signs two
    /// transcripts of one length.
    pub fn flush(&mut self) -> Plan {
        if let Some(seat) = self.client.unsaved() {
            self.saved = seat.clone();
            self.client.saved();
        }
        let plan = self.client.plan(self.clock()).unwrap();
        let relayed = self.client.outgoing().into_iter().filter_map(|message| match message {
            ToRelay::Proof { proof } => Some(proof),
            _ => None,
        });
        let sent = [&plan.duty, &plan.offer].into_iter().filter_map(|action| match action {
            Some(Action::AdvanceMatch { proof, .. }) => Some(proof.clone()),
            _ => None,
        });
        for proof in relayed.chain(sent) {
            assert_eq!(&proof, self.saved.proof(), "it is saved before it is sent");
            if proof.length() > 0 && usize::from((proof.length() - 1) % 2) == self.side.index() {
                let first = self.signed.entry(proof.length()).or_insert(proof.clone());
                assert_eq!(first.transcript, proof.transcript, "two of one length");
            }
        }
        plan
    }

    /// `proof`, with the rival's signature on another transcript.
    pub fn signed_by_rival(&self, proof: &Proof, transcript: Transcript) -> Proof {
        let mut signatures = proof.signatures;
        signatures[self.side.other().index()] =
            self.rival.sign(&self.verifier.context.digest::<Native>(&transcript));
        Proof { transcript, signatures }
    }

    /// The rival's next message after `proof`.
    pub fn reply(&self, proof: &Proof, own: &Move) -> Option<Proof> {
        Some(self.signed_by_rival(
            proof,
            proof.transcript.with_next::<Native>(&self.verifier.context, own)?,
        ))
    }

    /// Does what the contract would with a transaction.
    pub fn send(&mut self, sender: Side, action: Action) -> Result<(), Error> {
        let (record, caller) = (&self.ledger.record, ACCOUNTS[sender.index()]);
        let (event, next) = match action {
            Action::AdvanceMatch { proof, hurry, .. } => {
                record.advance::<Native>((CONTRACT, ID), caller, proof, hurry, self.now.time)?
            }
            Action::HurryMatch { .. } => (record.hurry(caller, self.now.time)?, None),
            Action::CloseMatch { .. } => (record.close(self.now)?, None),
            other => panic!("{other}"),
        };
        for event in [event].into_iter().chain(next) {
            self.ledger.record.apply(&event, self.now.block);
            if let ContestEvent::Advanced { proof } = event {
                self.ledger.recorded = proof;
            }
        }
        Ok(())
    }

    pub fn rival_advances(&mut self, proof: &Proof, hurry: bool) -> Result<(), Error> {
        self.send(self.side.other(), Action::AdvanceMatch { id: ID, proof: proof.clone(), hurry })
    }
}
