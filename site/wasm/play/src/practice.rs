//! A fight against the bot. `chimera_play::Practice` describes each method.

use crate::{Result, matches::BattleView};
use chimera_play::view;
use chimera_rules::{Card, Deck, Seed, Set, Side};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

/// The player is side 0.
#[wasm_bindgen]
pub struct Practice(chimera_play::Practice);

#[wasm_bindgen]
impl Practice {
    /// A deck names its Natomon by height, and a side with no deck is lent one. `seed` is 32 random
    /// bytes in hex.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: &str, own: Option<String>, bots: Option<String>) -> Result<Self> {
        let seed: Seed = seed.parse()?;
        let deck = |text: Option<String>| match text {
            Some(text) => Deck::parse(&text, |name| Card::parse(Set::Natomon, name)),
            None => Ok(chimera_play::Practice::lent_deck(seed)),
        };
        Ok(Self(chimera_play::Practice::new([&deck(own)?, &deck(bots)?], seed)))
    }

    pub fn choose(&mut self, choice: &str) -> Result<()> {
        Ok(self.0.choose(choice.parse()?)?)
    }

    pub fn battle(&self) -> Result<Ts<BattleView>> {
        Ok(BattleView(view::BattleView::new(self.0.fight(), Some(Side::First))).into_ts()?)
    }

    pub fn hint(&self) -> Option<String> {
        self.0.hint().map(String::from)
    }
}
