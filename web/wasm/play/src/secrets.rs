//! A duel's secret. Pages hold it as the file's JSON.

use crate::Result;
use chimera_play::{SecretError, json::to_hex};
use chimera_rules::{parse_hex, protocol::DuelId};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// A secret file's JSON, in the format that the command line uses too.
#[derive(Deserialize, Serialize, Tsify)]
#[serde(transparent)]
pub struct Secret(
    #[tsify(
        type = "{ version: number; contract: Address; opener: Address; set: Set; deck: string; salt: string; duel: DuelId | null }"
    )]
    chimera_play::Secret,
);

fn about_file(error: SecretError) -> JsError {
    JsError::new(&format!("That file {error}"))
}

/// `salt` is 32 new random bytes.
#[wasm_bindgen(js_name = newSecret)]
pub fn new_secret(
    contract: &str,
    opener: &str,
    #[wasm_bindgen(unchecked_param_type = "Set")] set: &str,
    deck: &str,
    salt: &[u8],
) -> Result<Ts<Secret>> {
    let (contract, opener, set) = (contract.parse()?, opener.parse()?, set.parse()?);
    let secret = chimera_play::Secret::new(contract, opener, set, deck.parse()?, salt.try_into()?);
    Ok(Secret(secret).into_ts()?)
}

/// Reads a secret that the browser has stored.
#[wasm_bindgen(js_name = parseSecret)]
pub fn parse_secret(text: &str) -> Result<Ts<Secret>> {
    Ok(Secret(chimera_play::Secret::parse(text).map_err(about_file)?).into_ts()?)
}

/// Reads a file's text, and refuses it unless it reveals `duel`, which has this `commitment`.
#[wasm_bindgen(js_name = importSecret)]
pub fn import_secret(
    text: &str,
    contract: &str,
    duel: DuelId,
    commitment: &str,
) -> Result<Ts<Secret>> {
    let mut secret = chimera_play::Secret::parse(text).map_err(about_file)?;
    secret.check_game(contract.parse()?).map_err(about_file)?;
    secret.check_duel(duel, parse_hex(commitment)?).map_err(about_file)?;
    secret.duel = Some(duel);
    Ok(Secret(secret).into_ts()?)
}

/// What the opener publishes in place of the deck.
#[wasm_bindgen]
pub fn commitment(secret: Ts<Secret>) -> Result<String> {
    Ok(to_hex(&secret.to_rust()?.0.commitment()))
}
