//! What a game can do.

use crate::Result;
use chimera_play::Ability::*;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

/// The abilities that pages ask about.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Ability {
    CancellingDuels,
    ClaimingPrizes,
    Ladders,
    ListingGabimon,
    Matches,
    Names,
    NewContests,
    RevealingDecks,
    TokenUris,
    Voiding,
    WithdrawingToOthers,
}

/// Whether a game of this `protocol` has the ability.
#[wasm_bindgen(js_name = hasAbility)]
pub fn has_ability(protocol: u32, ability: Ts<Ability>) -> Result<bool> {
    let ability = match ability.to_rust()? {
        Ability::CancellingDuels => CancellingDuels,
        Ability::ClaimingPrizes => ClaimingPrizes,
        Ability::Ladders => Ladders,
        Ability::ListingGabimon => ListingGabimon,
        Ability::Matches => Matches,
        Ability::Names => Names,
        Ability::NewContests => NewContests,
        Ability::RevealingDecks => RevealingDecks,
        Ability::TokenUris => TokenUris,
        Ability::Voiding => Voiding,
        Ability::WithdrawingToOthers => WithdrawingToOthers,
    };
    Ok(ability.is_in(protocol))
}
