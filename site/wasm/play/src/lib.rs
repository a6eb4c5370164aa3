//! The site's binding of `chimera-play`. It decides nothing: it only turns values into JSON and back.
//!
//! `cargo xtask wasm` builds it into `site/generated/`, and generates its TypeScript types. A
//! function that fails throws an `Error` whose message can be shown to the player.

mod abilities;
mod bot;
mod cards;
mod decks;
mod growth;
mod guests;
mod market;
mod matches;
mod odds;
mod outbox;
mod practice;
mod seats;
mod secrets;
mod typed;

use wasm_bindgen::prelude::wasm_bindgen;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;

// Types shared with the API come from its schema, so that they are described once.
#[wasm_bindgen(typescript_custom_section)]
const API_TYPES: &str = r#"
import type { components } from "./api.js";
type Set = components["schemas"]["CardSet"];
type Tier = components["schemas"]["Tier"];
type Tactic = components["schemas"]["Tactic"];
type Estimate = components["schemas"]["Estimate"];
type Action = components["schemas"]["Action"];
type Side = components["schemas"]["Side"];
type Address = string;
type CardId = number;
type DuelId = number;
"#;
