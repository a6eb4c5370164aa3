//! A fight against the bot, with no chain.

use crate::{Arena, Fight, bot, matches::MatchError, odds::nth_seed, rivals::random_decks};
use chimera_rules::{Deck, Playable, Seed, Set, Side, natomon::Choice, protocol::Lineup};

/// The player is side 0, and the bot side 1.
#[derive(Clone, Debug)]
pub struct Practice {
    fight: Fight,
    seed: Seed,
}

impl Practice {
    /// A fight that waits for the player's first real choice.
    pub fn new<C: Playable>(decks: [&Deck<C>; 2], seed: Seed) -> Self {
        let mut practice = Self { fight: Fight::new(decks), seed };
        practice.skip_forced_steps();
        practice
    }

    /// A legal deck of three monsters, as mints would give them.
    pub fn random_deck(seed: Seed) -> Lineup {
        let mut decks = random_decks(Arena::new(Set::Natomon, None), 3, &seed.to_bytes());
        decks.next().map_or(Deck(Vec::new()), |(deck, _)| deck)
    }

    /// How it stands.
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// Plays the player's choice, and goes on until they have another to make.
    pub fn choose(&mut self, choice: Choice) -> Result<(), MatchError> {
        if !self.fight.battle().allows(Side::First, choice) {
            return Err(MatchError::IllegalChoice(choice));
        }
        self.step(choice);
        self.skip_forced_steps();
        Ok(())
    }

    fn skip_forced_steps(&mut self) {
        while let [only] = bot::options(self.fight.battle(), Side::First)[..] {
            self.step(only);
        }
    }

    fn step(&mut self, choice: Choice) {
        // The bot's seed is not the step's, or it could foresee the dice.
        let step = 2 * u64::from(self.fight.next_step());
        let reply = bot::choose(self.fight.battle(), Side::Second, nth_seed(self.seed, step));
        self.fight.step([choice, reply], nth_seed(self.seed, step + 1));
    }
}
