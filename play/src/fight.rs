//! A fight that is played step by step, with its history.

use chimera_rules::{
    Card, Deck, Dice, Playable, Seed, Sha2,
    log::Entry,
    natomon::{Battle, Choice},
    transcript::{Context, Native, Transcript},
};

/// A [`Battle`] with its decks, moves and log. None of these is secret from either player.
#[derive(Clone, Debug)]
pub struct Fight {
    decks: [Deck<Card>; 2],
    battle: Battle,
    moves: Vec<([Choice; 2], Seed)>,
    log: Vec<Entry>,
}

impl Fight {
    /// A fight before step 0.
    pub fn new<C: Playable>(decks: [&Deck<C>; 2]) -> Self {
        let decks = decks.map(|deck| deck.map(|card| *card.card()));
        Self { battle: Battle::new(decks.each_ref()), decks, moves: Vec::new(), log: Vec::new() }
    }

    /// A match's fight after the finished steps of `transcript`.
    pub fn of<C: Playable>(
        decks: [&Deck<C>; 2],
        context: &Context,
        transcript: &Transcript,
    ) -> Self {
        let mut fight = Self::new(decks);
        for (choices, seed) in transcript.moves::<Native>(context) {
            fight.step(choices, seed);
        }
        fight
    }

    /// Plays one step, unless the fight is over.
    pub fn step(&mut self, choices: [Choice; 2], seed: Seed) {
        if !self.battle.is_over() {
            let counted = self.battle.step::<Sha2>(choices, &mut Dice::new(seed), &mut self.log);
            self.moves.push((counted, seed));
        }
    }

    pub(crate) fn decks(&self) -> &[Deck<Card>; 2] {
        &self.decks
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Each step's choices, with any illegal one replaced as the rules did, and its seed.
    pub fn moves(&self) -> &[([Choice; 2], Seed)] {
        &self.moves
    }

    pub fn next_step(&self) -> u16 {
        self.moves.len() as u16
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }
}
