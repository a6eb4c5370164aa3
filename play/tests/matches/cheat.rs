//! A cheat controls one key, the relay and the order of transactions. It never wins by cheating.

use crate::scene::*;
use chimera_play::{
    Action, bot,
    matches::{Phase, Route},
};
use chimera_rules::{
    Side,
    protocol::{Ending, Error},
    transcript::{Move, Native, Proof, Transcript, next_sender},
};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

#[derive(Clone, Debug)]
enum Trick {
    /// Signs the next message after the longest transcript that it can, or after an older one: a fork.
    Extend {
        back: usize,
        choice: u8,
        salt: u8,
    },
    /// Unseals a move that it never sealed.
    Swap,
    /// Adds a step that the honest side never signed.
    Overlong,
    /// Takes any transcript that it has ever held.
    Stale {
        back: usize,
    },
    OddSignature {
        kind: u8,
    },
    Silence {
        blocks: u32,
    },
    /// Starts a clock with no proof, even against itself.
    BareHurry,
    /// The chain halts, and its next block is this much later.
    Halt {
        seconds: u64,
    },
    /// The honest player walks away from a running client, or comes back.
    Doze,
    /// The latest blocks are dropped.
    Reorg,
    /// The honest client crashes and starts again.
    Reload,
}

#[derive(Clone, Copy, Debug)]
enum Delivery {
    Relay,
    Chain,
    ChainWithHurry,
    Withheld,
}

fn trick() -> impl Strategy<Value = Trick> {
    let choice = prop_oneof![30 => 0x10..0x35_u8, 1 => any::<u8>()];
    let back = prop_oneof![4 => Just(0), 1 => 1..4_usize];
    prop_oneof![
        20 => (back, choice, any::<u8>()).prop_map(|(back, choice, salt)| Trick::Extend { back, choice, salt }),
        1 => Just(Trick::Swap),
        1 => Just(Trick::Overlong),
        3 => (0..20_usize).prop_map(|back| Trick::Stale { back }),
        2 => (0..4_u8).prop_map(|kind| Trick::OddSignature { kind }),
        1 => (1..120_u32).prop_map(|blocks| Trick::Silence { blocks }),
        2 => Just(Trick::BareHurry),
        1 => (1..1000_u64).prop_map(|seconds| Trick::Halt { seconds }),
        1 => Just(Trick::Doze),
        1 => Just(Trick::Reorg),
        1 => Just(Trick::Reload),
    ]
}

struct Game {
    scene: Scene,
    /// The cheat's moves, and every proof that it has made.
    moves: Vec<Move>,
    made: Vec<Proof>,
    /// The honest side's transaction. The cheat sees it, and goes first in the next block.
    in_flight: Option<Action>,
    history: Vec<Ledger>,
    is_dozing: bool,
}

impl Game {
    /// Makes a block, and lets the honest side react to it.
    fn block(&mut self) {
        let scene = &mut self.scene;
        self.history.push(scene.ledger.clone());
        if let Some(action) = self.in_flight.take() {
            let _ = scene.send(scene.side, action);
        }
        scene.pass(1);
        let _ = scene.send(scene.side.other(), Action::CloseMatch { id: ID });
        if let (Phase::Choosing, Some(fight)) = (scene.look().phase, scene.client.fight())
            && !self.is_dozing
        {
            let options = bot::options(fight.battle(), scene.side);
            let choice = options[scene.now.block as usize % options.len()];
            scene.client.choose(fight.next_step(), choice, scene.clock()).unwrap();
        }
        let plan = scene.flush();
        self.in_flight = plan.duty;
    }

    /// The `back`th longest transcript that the honest side signed. A cheat who moves first can
    /// also start from nothing.
    fn base(&self, back: usize) -> Option<Proof> {
        let empty = (self.scene.side == Side::Second).then(Proof::default);
        self.scene.signed.values().rev().cloned().chain(empty).nth(back)
    }

    fn extend(&mut self, back: usize, own: Move) -> Option<Proof> {
        let base = self.base(back)?;
        self.moves.push(own);
        let proof = self.moves.iter().rev().find_map(|own| self.scene.reply(&base, own))?;
        self.made.push(proof.clone());
        Some(proof)
    }

    /// A proof, and whether it is a forgery.
    fn perform(&mut self, trick: Trick) -> Option<(Proof, bool)> {
        let with_bytes = |game: &Self, base: &Proof, kept: usize, added: usize| {
            let bytes = [&base.transcript.as_bytes()[..kept], &vec![0x20; added]].concat();
            Some((game.scene.signed_by_rival(base, Transcript::from_bytes(bytes)?), true))
        };
        match trick {
            Trick::Extend { back, choice, salt } => {
                let mut own = [salt; 17];
                own[0] = choice;
                return Some((self.extend(back, own)?, false));
            }
            Trick::Stale { back } => {
                return Some((
                    self.made.iter().rev().nth(back).cloned().unwrap_or_default(),
                    false,
                ));
            }
            Trick::Swap => {
                let base = self.base(0).filter(|base| base.length() % 3 == 2)?;
                return with_bytes(self, &base, 34 * usize::from(base.transcript.step()), 34);
            }
            Trick::Overlong => {
                let base = self.base(0)?;
                return with_bytes(self, &base, 34 * usize::from(base.transcript.step()), 2 * 34);
            }
            Trick::OddSignature { kind } => {
                let mut proof = self.extend(0, [0x20; 17])?;
                let own = &mut proof.signatures[self.scene.side.other().index()];
                match kind {
                    0 => own.v -= 27,
                    1 => *own = Default::default(),
                    2 => {
                        // The signature with `s` negated, which recovers to the same key.
                        let signature = k256::ecdsa::Signature::from_scalars(own.r, own.s).unwrap();
                        (own.s, own.v) = ((-signature.s()).to_bytes().into(), 55 - own.v);
                    }
                    _ => proof.signatures.reverse(),
                }
                return Some((proof, true));
            }
            Trick::Silence { blocks } => (0..blocks).for_each(|_| self.block()),
            Trick::BareHurry => {
                let _ = self.scene.send(self.scene.side.other(), Action::HurryMatch { id: ID });
            }
            Trick::Halt { seconds } => self.scene.now.time += seconds,
            Trick::Doze => self.is_dozing = !self.is_dozing,
            Trick::Reorg => {
                self.scene.ledger = self.history.iter().rev().nth(2)?.clone();
                self.history.clear();
            }
            Trick::Reload => {
                self.scene.reload();
                self.in_flight = None;
            }
        }
        None
    }

    fn deliver(&mut self, (proof, is_forged): (Proof, bool), delivery: Delivery) {
        let scene = &mut self.scene;
        let held = scene.client.length();
        match delivery {
            Delivery::Relay => {
                scene.hear(&proof);
                assert!(!is_forged || scene.client.length() == held, "the client took a forgery");
            }
            Delivery::Chain | Delivery::ChainWithHurry => {
                let recorded = scene.ledger.recorded.clone();
                let sent =
                    scene.rival_advances(&proof, matches!(delivery, Delivery::ChainWithHurry));
                assert!(
                    !is_forged || scene.ledger.recorded == recorded,
                    "the contract took a forgery"
                );
                assert!(is_forged || sent != Err(Error::BadProof));
            }
            Delivery::Withheld => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_honest_client_never_loses_on_time_or_to_a_line_that_it_did_not_answer(
        side in select(&Side::BOTH),
        route in select(&[Route::Relay, Route::Relay, Route::Chain]),
        tricks in vec((trick(), select(&[Delivery::Relay, Delivery::Relay, Delivery::Chain, Delivery::ChainWithHurry, Delivery::Withheld])), 0..160),
    ) {
        let mut scene = Scene::playing(side, route);
        scene.signs_unprompted = true;
        scene.reload();
        let mut game = Game { scene, moves: Vec::new(), made: Vec::new(), in_flight: None, history: Vec::new(), is_dozing: false };
        for (trick, delivery) in tricks {
            if let Some(made) = game.perform(trick) {
                game.deliver(made, delivery);
            }
            game.block();
        }
        // Then the cheat walks away, which must not lock up the stakes.
        game.is_dozing = false;
        (0..130).for_each(|_| game.block());

        let Scene { ledger: Ledger { record, recorded }, signed, verifier, client, .. } = game.scene;
        match record.ending() {
            Some(Ending::Forfeited { late }) => prop_assert_eq!(late, side.other()),
            // The first step has no choice in it, so a refund can undo no play.
            Some(Ending::NeverBegan { late }) => prop_assert!(late != side && client.length() <= 3),
            Some(Ending::Decided { .. }) => {
                let mut line = recorded.transcript;
                while line.length() > 0 {
                    if next_sender(line.length()) != side {
                        prop_assert_eq!(signed.get(&line.length()).map(|it| &it.transcript), Some(&line));
                    }
                    line = line.earlier::<Native>(&verifier.context);
                }
            }
            ending => prop_assert!(false, "its ending is {ending:?}"),
        }
    }
}
