//! Matches whose two keys the test holds, so that it can sign whatever it likes.

use crate::{Hand, World, ids};
use anyhow::{Context, Result, bail};
use chimera_play::{Contest, Fight, bot, matches::MatchKey};
use chimera_rules::{
    Dice, Seed, Set, Sha2, Side,
    natomon::{Battle, Choice, MAX_STEPS, MAX_TURNS, Tactics},
    protocol::{
        Address, Amount, ContestEvent, ContestRecord, Kind, LAST_CALL_BLOCKS, Lineup, MIN_WINDOW,
        MatchId, Mode, Player, TOKEN, Terms,
    },
    transcript::{Move, Native, Proof, Verifier, new_move, next_sender},
};
use std::sync::LazyLock;

/// The keys of a game's first scripted match. Bob has the second in every match.
pub fn keys() -> &'static [MatchKey; 2] {
    static KEYS: LazyLock<[MatchKey; 2]> =
        LazyLock::new(|| [1, 2].map(|byte| MatchKey::new([byte; 32])));
    &KEYS
}

/// Alice's key in a match. An opener can't use a key twice, so each match has its own.
fn openers_key(id: MatchId) -> MatchKey {
    let mut secret = [1; 32];
    secret[..4].copy_from_slice(&(0x0101_0100 + id).to_be_bytes());
    MatchKey::new(secret)
}

/// Both sides of a match that has started.
#[derive(Clone, Debug)]
pub struct Script {
    pub id: MatchId,
    pub verifier: Verifier,
    pub lineups: [Lineup; 2],
    /// Every proof so far, by its length.
    pub proofs: Vec<Proof>,
    pub keys: [MatchKey; 2],
    dice: Dice,
}

impl Script {
    /// For a match that [`World`] has started.
    pub fn new(contract: Address, contest: &Contest) -> Result<Self> {
        let (verifier, lineups) = contest
            .verifier(contract)
            .zip(contest.lineups())
            .context("the match has not started")?;
        let id = contest.id.number;
        let first = if contest.seal.is_some() { keys()[0].clone() } else { openers_key(id) };
        Ok(Self {
            id,
            verifier,
            lineups: lineups.map(Lineup::clone),
            proofs: vec![Proof::default()],
            keys: [first, keys()[1].clone()],
            dice: Dice::new(Seed::from_hash(verifier.context.0)),
        })
    }

    /// The longest.
    pub fn proof(&self) -> &Proof {
        &self.proofs[self.proofs.len() - 1]
    }

    /// The fight so far.
    pub fn fight(&self) -> Fight {
        Fight::of(self.lineups.each_ref(), &self.verifier.context, &self.proof().transcript)
    }

    /// Signs the three messages of a step.
    pub fn sign_step(&mut self, moves: [Move; 2]) {
        for _ in 0..3 {
            let (mut proof, context) = (self.proof().clone(), &self.verifier.context);
            let side = next_sender(proof.length()).index();
            proof.transcript = proof
                .transcript
                .with_next::<Native>(context, &moves[side])
                .expect("it is not too long");
            proof.signatures[side] =
                self.keys[side].sign(&context.digest::<Native>(&proof.transcript));
            self.proofs.push(proof);
        }
    }

    /// A step with new salts.
    pub fn step(&mut self, choices: [Choice; 2]) {
        let moves = self.salted(choices);
        self.sign_step(moves);
    }

    /// Chooses at random for both sides, for at most this many steps.
    pub fn play_at_random(&mut self, steps: u16) {
        for _ in 0..steps {
            let fight = self.fight();
            if fight.battle().is_over() {
                break;
            }
            let options = Side::BOTH.map(|side| bot::options(fight.battle(), side));
            let choices =
                options.map(|options| options[self.dice.below(options.len() as u32) as usize]);
            self.step(choices);
        }
    }

    /// Both sides attack in every turn, with salts that keep the fight from ending before step `steps`.
    /// Gives whether it then ended.
    pub fn drag_out(&mut self, steps: u16) -> bool {
        let mut battle = Battle::new(self.lineups.each_ref());
        for step in 0..steps {
            let choices = Side::BOTH.map(|side| Tactics::default().choose(&battle, side));
            let attempt = |script: &mut Self| {
                let (moves, mut next) = (script.salted(choices), battle.clone());
                let seed = script
                    .verifier
                    .context
                    .seed::<Native>(step, moves.as_flattened().try_into().ok()?);
                next.step::<Sha2>(choices, &mut Dice::new(seed), &mut ());
                (next.is_over() == (step + 1 == steps)).then_some((moves, next))
            };
            let tries = if battle.turns() + 1 == MAX_TURNS { 1 } else { 2_000 };
            let Some((moves, next)) = (0..tries).find_map(|_| attempt(self)) else { return false };
            self.sign_step(moves);
            battle = next;
        }
        true
    }

    fn salted(&mut self, choices: [Choice; 2]) -> [Move; 2] {
        choices.map(|choice| new_move(choice, std::array::from_fn(|_| self.dice.below(256) as u8)))
    }
}

impl World {
    /// Alice's terms for the game's next match, with the shortest window and no cap.
    pub async fn match_terms(&self, stake: Amount) -> Result<Terms> {
        let id = self.game.newest_contest(self.chain().best_hash().await?, Kind::Match).await? + 1;
        let mode = Mode::Match { key: openers_key(id).address(), window: MIN_WINDOW };
        Ok(Terms { mode, ..self.terms(Set::Natomon, stake) })
    }

    /// Alice opens, and bob accepts.
    pub async fn start_match(&self, decks: &[Lineup; 2], stake: Amount) -> Result<Script> {
        let id = self.open(&self.alice, &self.match_terms(stake).await?, &ids(&decks[0])).await?;
        self.accept(&self.bob, id, &ids(&decks[1])).await?;
        Script::new(self.game.address(), &self.contest(id).await?)
    }

    /// A match of full decks that both sides drag out for exactly this many steps, up to the most there can be.
    pub async fn match_of_length(&self, hands: &[Hand; 2], steps: u16) -> Result<Script> {
        assert!(steps <= MAX_STEPS);
        let dice = &mut Dice::new(Seed::from_hash([8; 32]));
        let id = self.game.newest_contest(self.chain().best_hash().await?, Kind::Match).await? + 1;
        let terms = self.match_terms(TOKEN).await?;
        let stage = ContestRecord::paired_with(Some(keys()[1].address()))?;
        for _ in 0..200 {
            let decks = [hands[0].deck(3, 1, dice)?, hands[1].deck(3, 1, dice)?];
            let opener = Player { account: self.alice.address(), lineup: decks[0].clone() };
            let accepter = Player { account: self.bob.address(), lineup: decks[1].clone() };
            let mut record = ContestRecord::opened(terms, opener, 0);
            record.apply(&ContestEvent::Accepted { accepter, stage }, 0);
            let mut script =
                Script::new(self.game.address(), &Contest::new(Kind::Match.id(id), record))?;
            if script.drag_out(steps) {
                self.start_match(&decks, TOKEN).await?;
                return Ok(script);
            }
        }
        bail!("no two decks last {steps} steps")
    }

    /// A match at the best block.
    pub async fn match_record(&self, id: MatchId) -> Result<Contest> {
        self.contest(Kind::Match.id(id)).await
    }

    /// Makes this many empty blocks.
    pub async fn pass_blocks(&self, count: u32) -> Result<()> {
        for _ in 0..count {
            self.node.create_block(true).await?;
        }
        Ok(())
    }

    /// Lets the shortest window pass, so that a close starts the last call.
    pub async fn pass_window(&self) -> Result<()> {
        self.node.advance_clock(MIN_WINDOW + 1).await?;
        self.pass_blocks(1).await
    }

    /// Lets a last call pass, or the blocks of an older game's deadline.
    pub async fn pass_last_call(&self) -> Result<()> {
        self.pass_blocks(LAST_CALL_BLOCKS).await
    }
}
