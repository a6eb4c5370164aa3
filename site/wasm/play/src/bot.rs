//! The bot's advice.

use crate::Result;
use chimera_play::{Fight, bot};
use chimera_rules::{Card, Deck, Seed, Set, Side};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

/// A fight so far. A `BattleView` has this shape.
#[derive(Deserialize, Tsify)]
pub struct Position {
    #[tsify(type = "string[]")]
    decks: [String; 2],
    moves: Vec<PlayedStep>,
}

#[derive(Deserialize, Tsify)]
pub struct PlayedStep {
    #[tsify(type = "string[]")]
    choices: [String; 2],
    #[tsify(type = "string")]
    seed: Seed,
}

/// What the bot would choose for `side`. `random` is 32 bytes.
#[wasm_bindgen(js_name = botChoice)]
pub fn bot_choice(
    position: Ts<Position>,
    #[wasm_bindgen(unchecked_param_type = "Side")] side: u8,
    random: &[u8],
) -> Result<String> {
    let Position { decks: [first, second], moves } = position.to_rust()?;
    let deck = |text| Deck::parse(text, |name| Card::parse(Set::Natomon, name));
    let mut fight = Fight::new([&deck(&first)?, &deck(&second)?]);
    for PlayedStep { choices: [first, second], seed } in moves {
        fight.step([first.parse()?, second.parse()?], seed);
    }
    let side = if side == 0 { Side::First } else { Side::Second };
    Ok(bot::choose(fight.battle(), side, Seed::from_hash(random.try_into()?)).to_string())
}
