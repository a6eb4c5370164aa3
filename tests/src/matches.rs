//! Matches whose two keys the test holds, so that it can sign whatever it likes.

use crate::{Hand, World, ids};
use anyhow::{Result, bail};
use chimera_client::messages;
use chimera_play::{Fight, bot, matches::MatchKey};
use chimera_rules::{
    Dice, Seed, Set, Sha2, Side,
    natomon::{Battle, Choice, MAX_STEPS, MAX_TURNS, Tactics},
    protocol::{
        Address, Amount, DEADLINE_BLOCKS, Lineup, MIN_WINDOW, Match, MatchId, MatchTerms, TOKEN,
    },
    transcript::{Move, Native, Proof, Verifier, new_move, next_sender},
};
use std::sync::LazyLock;

/// Every scripted match has these two, so only its context keeps its messages apart.
pub fn keys() -> &'static [MatchKey; 2] {
    static KEYS: LazyLock<[MatchKey; 2]> =
        LazyLock::new(|| [1, 2].map(|byte| MatchKey::new([byte; 32])));
    &KEYS
}

/// A match that alice has opened.
#[derive(Clone, Debug)]
pub struct OpenedMatch {
    pub id: MatchId,
    pub terms: MatchTerms,
    pub salt: [u8; 32],
}

/// Both sides of a match that has started.
#[derive(Clone, Debug)]
pub struct Script {
    pub id: MatchId,
    pub verifier: Verifier,
    pub lineups: [Lineup; 2],
    /// Every proof so far, by its length.
    pub proofs: Vec<Proof>,
    dice: Dice,
}

impl Script {
    /// For a match with the [`keys`].
    pub fn new(
        contract: Address,
        id: MatchId,
        commitment: &[u8; 32],
        lineups: [Lineup; 2],
    ) -> Self {
        let verifier = Verifier::new::<Native>(
            contract,
            id,
            keys().each_ref().map(MatchKey::address),
            commitment,
        );
        Self {
            id,
            verifier,
            lineups,
            proofs: vec![Proof::default()],
            dice: Dice::new(Seed::from_hash(verifier.context.0)),
        }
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
                keys()[side].sign(&context.digest::<Native>(&proof.transcript));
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
    /// Alice's terms for a match with the shortest window, and the new salt that they commit to.
    pub fn match_terms(&self, deck: &Lineup, stake: Amount) -> (MatchTerms, [u8; 32]) {
        let (duel, salt) = self.terms(&self.alice, Set::Natomon, &ids(deck), stake);
        let (commitment, key) = (duel.commitment, keys()[0].address());
        (
            MatchTerms {
                commitment,
                stake,
                opponent: None,
                key,
                fame_cap: None,
                window: MIN_WINDOW,
            },
            salt,
        )
    }

    /// Alice opens a match for an hour.
    pub async fn open_match(&self, (terms, salt): (MatchTerms, [u8; 32])) -> Result<OpenedMatch> {
        let id =
            self.game.signed_by(&self.alice).send(messages::open_match(&terms, 3600)).await?.value;
        Ok(OpenedMatch { id, terms, salt })
    }

    /// Bob accepts it.
    pub async fn accept_match(&self, opened: &OpenedMatch, deck: &Lineup) -> Result<()> {
        let payment = opened.terms.payment(Side::Second, &self.settings);
        let accept = messages::accept_match(opened.id, &ids(deck), keys()[1].address(), payment);
        Ok(self.game.signed_by(&self.bob).send(accept).await.map(drop)?)
    }

    /// Alice opens, bob accepts and alice reveals.
    pub async fn start_match(&self, decks: &[Lineup; 2], stake: Amount) -> Result<Script> {
        self.start_opened(self.open_match(self.match_terms(&decks[0], stake)).await?, decks).await
    }

    /// A match of full decks that both sides drag out for exactly this many steps, up to the most there can be.
    pub async fn match_of_length(&self, hands: &[Hand; 2], steps: u16) -> Result<Script> {
        assert!(steps <= MAX_STEPS);
        let dice = &mut Dice::new(Seed::from_hash([8; 32]));
        let id = self.game.read(messages::match_count()).await? + 1;
        for _ in 0..200 {
            let decks = [hands[0].deck(3, 1, dice)?, hands[1].deck(3, 1, dice)?];
            let offer = self.match_terms(&decks[0], TOKEN);
            let mut script =
                Script::new(self.game.address(), id, &offer.0.commitment, decks.clone());
            if script.drag_out(steps) {
                self.start_opened(self.open_match(offer).await?, &decks).await?;
                return Ok(script);
            }
        }
        bail!("no two decks last {steps} steps")
    }

    async fn start_opened(&self, opened: OpenedMatch, decks: &[Lineup; 2]) -> Result<Script> {
        self.accept_match(&opened, &decks[1]).await?;
        self.game
            .signed_by(&self.alice)
            .send(messages::reveal_match(opened.id, &ids(&decks[0]), opened.salt))
            .await?;
        Ok(Script::new(self.game.address(), opened.id, &opened.terms.commitment, decks.clone()))
    }

    /// A match at the best block.
    pub async fn match_record(&self, id: MatchId) -> Result<Match> {
        Ok(self.game.match_at(self.chain().best_hash().await?, id).await?)
    }

    /// Makes this many empty blocks.
    pub async fn pass_blocks(&self, count: u32) -> Result<()> {
        for _ in 0..count {
            self.node.create_block(true).await?;
        }
        Ok(())
    }

    /// Lets the shortest window pass, in time and in blocks.
    pub async fn pass_window(&self) -> Result<()> {
        self.node.advance_clock(MIN_WINDOW + 1).await?;
        self.pass_blocks(DEADLINE_BLOCKS).await
    }
}
