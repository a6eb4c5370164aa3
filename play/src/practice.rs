//! A fight against the bot, with no chain.

use crate::{
    Fight, Rivals, bot, hints::Hint, matches::MatchError, names, odds::nth_seed,
    rivals::random_decks, view::BattleView,
};
use chimera_rules::{
    Card, Deck, DeckLimits, Dice, Hasher, Playable, Seed, Set, Sha2, Side,
    natomon::{Choice, Natomon},
    protocol::Lineup,
};

/// The player is side 0, and the bot side 1.
#[derive(Clone, Debug)]
pub struct Practice {
    fight: Fight,
    seed: Seed,
    hint: Option<Hint>,
    given: Vec<Hint>,
}

impl Practice {
    /// Starts a fight, and plays on until the player has more than one option.
    pub fn new<C: Playable>(decks: [&Deck<C>; 2], seed: Seed) -> Self {
        let mut practice = Self { fight: Fight::new(decks), seed, hint: None, given: Vec::new() };
        practice.reach_next_choice();
        practice
    }

    /// A legal deck of three random monsters, with a mint's odds.
    pub fn random_deck(seed: Seed) -> Lineup {
        let mut decks = random_decks(DeckLimits::of(Set::Natomon), 3, &seed.to_bytes());
        decks.next().map_or(Deck(Vec::new()), |(deck, _)| deck)
    }

    /// A lent deck, chosen by the seed. Both sides borrow the same one.
    pub fn lent_deck(seed: Seed) -> Deck<Card> {
        let decks = random_decks(DeckLimits::of(Set::Natomon), 3, &deck_seed(seed).to_bytes());
        let mut decks = decks.map(|(lineup, _)| Self::deck_of(&lineup));
        decks.find(|deck| deck.cards().all(is_easy_to_read)).unwrap_or(Deck(Vec::new()))
    }

    /// The bot's deck, chosen from `rivals` by the seed. `None` if the rivals are random, or there
    /// are none.
    pub fn deck_among(rivals: &Rivals, seed: Seed) -> Option<Deck<Card>> {
        let rivals = rivals.able_to_meet(Set::Natomon, 1);
        let pick = Dice::new(deck_seed(seed)).below(rivals.len() as u32);
        rivals.get(pick as usize).map(|rival| Self::deck_of(&rival.lineup))
    }

    /// A lineup without its ids and conditions, since practice wears no items.
    pub fn deck_of(lineup: &Lineup) -> Deck<Card> {
        lineup.map(|entrant| entrant.card)
    }

    /// A hint about the player's current choice. No hint is given twice.
    pub fn hint(&self) -> Option<&'static str> {
        self.hint.map(Hint::text)
    }

    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// Plays the player's choice, and goes on until they have another to make.
    pub fn choose(&mut self, choice: Choice) -> Result<(), MatchError> {
        if !self.fight.battle().allows(Side::First, choice) {
            return Err(MatchError::IllegalChoice(choice));
        }
        self.step(choice);
        self.reach_next_choice();
        Ok(())
    }

    fn reach_next_choice(&mut self) {
        while let [only] = bot::options(self.fight.battle(), Side::First)[..] {
            self.step(only);
        }
        self.hint = Hint::next(&BattleView::new(&self.fight, Some(Side::First)), &self.given);
        self.given.extend(self.hint);
    }

    fn step(&mut self, choice: Choice) {
        // The bot and the step get different seeds, so that the bot can't foresee the dice.
        let step = 2 * u64::from(self.fight.next_step());
        let reply = bot::choose(self.fight.battle(), Side::Second, nth_seed(self.seed, step));
        self.fight.step([choice, reply], nth_seed(self.seed, step + 1));
    }
}

/// A newcomer is lent only monsters that are easy to follow: no Polymorph, and none whose two
/// attacks share a name.
fn is_easy_to_read(card: &Card) -> bool {
    let Some(Natomon::Monster(monster)) = card.natomon::<Sha2>() else { return false };
    let [first, second] = names::attacks(&monster);
    first != second
}

/// The seed for choosing decks, hashed so that it is unrelated to the fight's dice.
fn deck_seed(seed: Seed) -> Seed {
    Seed::from_hash(Sha2::sha256(&seed.to_bytes()))
}
