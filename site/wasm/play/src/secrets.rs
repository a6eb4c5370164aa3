//! The secret of an older game's duel. Pages hold it as the file's JSON.

use crate::Result;
use chimera_play::older::{self, SecretError};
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
    older::Secret,
);

fn about_file(error: SecretError) -> JsError {
    JsError::new(&format!("That file {error}"))
}

/// Reads a secret that the browser has stored.
#[wasm_bindgen(js_name = parseSecret)]
pub fn parse_secret(text: &str) -> Result<Ts<Secret>> {
    Ok(Secret(older::Secret::parse(text).map_err(about_file)?).into_ts()?)
}

/// Reads a file's text, and refuses it unless it reveals `duel`, which has this `commitment`.
#[wasm_bindgen(js_name = importSecret)]
pub fn import_secret(
    text: &str,
    contract: &str,
    duel: DuelId,
    commitment: &str,
) -> Result<Ts<Secret>> {
    let mut secret = older::Secret::parse(text).map_err(about_file)?;
    secret.check_game(contract.parse()?).map_err(about_file)?;
    secret.check_duel(duel, parse_hex(commitment)?).map_err(about_file)?;
    secret.duel = Some(duel);
    Ok(Secret(secret).into_ts()?)
}
