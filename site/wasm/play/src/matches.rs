//! The match client. `chimera_play::matches::MatchClient` describes each method.

use crate::{Result, seats::parse_seat};
use chimera_play::{
    Action,
    json::from_hex,
    matches::{self, Route, relay::FromRelay},
    view,
};
use chimera_rules::protocol::MatchId;
use codec::DecodeAll;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

#[wasm_bindgen(typescript_custom_section)]
const MATCH_TYPES: &str = r#"
export type Phase = "open" | "revealing" | "choosing" | "waiting" | "unrecorded" | "overdue" | "recording" | "over";
export interface Clock { against: Side | null; seconds: number; blocks: number }
"#;

/// What to show and do now.
#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct MatchPlan(
    #[tsify(
        type = "{ phase: Phase; message: string; notice: string | null; side: Side | null; clock: Clock | null; chosen: [boolean, boolean]; connected: [boolean, boolean] | null; spectators: number; silent_seconds: number; duty: Action | null; offer: Action | null }"
    )]
    matches::Plan,
);

/// A transaction that the player may choose to send.
#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct OfferedAction(Action);

/// The fight so far.
#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct BattleView(
    #[tsify(type = r#"components["schemas"]["BattleView"]"#)] pub(crate) view::BattleView,
);

/// One player's or spectator's part in one match. `now` is `performance.now()`.
#[wasm_bindgen]
pub struct MatchClient(matches::MatchClient);

fn decode<T: DecodeAll>(hex: &str) -> Result<T> {
    let value = from_hex::<Vec<u8>>(hex).ok().and_then(|bytes| T::decode_all(&mut &*bytes).ok());
    value.ok_or_else(|| JsError::new("The server's answer can't be read. Reload the page."))
}

#[wasm_bindgen]
impl MatchClient {
    /// A spectator has no `seat`. `entropy` is 32 new random bytes. Hold the seat's lock before reading it.
    #[wasm_bindgen(constructor)]
    pub fn new(
        contract: &str,
        id: MatchId,
        seat: Option<String>,
        entropy: &[u8],
        signs_unprompted: Option<bool>,
    ) -> Result<Self> {
        let (contract, seat) = (contract.parse()?, seat.as_deref().map(parse_seat).transpose()?);
        let client =
            matches::MatchClient::new(contract, id, seat, Route::Relay, entropy.try_into()?);
        Ok(Self(if signs_unprompted == Some(true) { client.signing_unprompted() } else { client }))
    }

    /// Takes the `sighting` of `/play/matches/{id}`. Returns false once it is final that the seat has
    /// no part in this match.
    pub fn see(&mut self, sighting: &str, now: f64) -> Result<bool> {
        Ok(self.0.see(decode(sighting)?, now as u64).is_ok())
    }

    /// Call this every second, so that the bot chooses for a player whose time runs short.
    pub fn tick(&mut self, now: f64) {
        self.0.tick(now as u64);
    }

    /// Takes a message from the relay. Unknown messages are ignored.
    pub fn hear(&mut self, message: &str, now: f64) {
        if let Ok(message) = serde_json::from_str(message) {
            self.0.hear(message, now as u64);
        }
    }

    /// Takes the `proof` of `/v1/matches/{id}`, for when the node has pruned the block that carried it.
    #[wasm_bindgen(js_name = takeProof)]
    pub fn take_proof(&mut self, proof: &str, now: f64) -> Result<()> {
        self.0.hear(FromRelay::Proof { proof: decode(proof)? }, now as u64);
        Ok(())
    }

    /// Takes one of the battle's `options`, for its `step`.
    pub fn choose(&mut self, step: u16, choice: &str, now: f64) -> Result<()> {
        Ok(self.0.choose(step, choice.parse()?, now as u64)?)
    }

    /// Resigns in the first step in which the player has not yet sent a move.
    pub fn resign(&mut self, now: f64) {
        self.0.resign(now as u64);
    }

    /// Says that the player is there, as a click or a key shows.
    pub fn attended(&mut self, now: f64) {
        self.0.attended(now as u64);
    }

    /// The seat, if it must be saved before anything more is sent.
    pub fn unsaved(&self) -> Result<Option<String>> {
        Ok(self.0.unsaved().map(serde_json::to_string).transpose()?)
    }

    /// Says that `seat` is stored. If the seat has changed meanwhile, it is still unsaved.
    pub fn saved(&mut self, seat: &str) -> Result<()> {
        if self.unsaved()?.as_deref() == Some(seat) {
            self.0.saved();
        }
        Ok(())
    }

    /// Whether to be connected to the relay.
    #[wasm_bindgen(js_name = wantsRelay)]
    pub fn wants_relay(&self) -> bool {
        self.0.wants_relay()
    }

    /// Says that the WebSocket has opened or closed.
    #[wasm_bindgen(js_name = setConnected)]
    pub fn set_connected(&mut self, is_connected: bool) {
        self.0.set_connected(is_connected);
    }

    /// The messages to send to the relay now.
    pub fn outgoing(&mut self) -> Result<Vec<String>> {
        self.0.outgoing().iter().map(|message| Ok(serde_json::to_string(message)?)).collect()
    }

    /// The transcript's length, to pass as `held` to `/play/matches/{id}`.
    pub fn length(&self) -> u16 {
        self.0.length()
    }

    /// `undefined` before the first `see`.
    pub fn plan(&self, now: f64) -> Result<Option<Ts<MatchPlan>>> {
        Ok(self.0.plan(now as u64).map(|plan| MatchPlan(plan).into_ts()).transpose()?)
    }

    /// What to offer an account whose seat, if it has one, is not here.
    #[wasm_bindgen(js_name = offerWithoutSeat)]
    pub fn offer_without_seat(&self, account: &str) -> Result<Option<Ts<OfferedAction>>> {
        let offer = self.0.offer_without_seat(account.parse()?);
        Ok(offer.map(|action| OfferedAction(action).into_ts()).transpose()?)
    }

    /// Whether running out of time would be a forfeit, and not a refund.
    #[wasm_bindgen(js_name = hasBegun)]
    pub fn has_begun(&self) -> bool {
        self.0.has_begun()
    }

    /// `undefined` until the best block has both decks.
    pub fn battle(&self) -> Result<Option<Ts<BattleView>>> {
        let view = |fight| BattleView(view::BattleView::new(fight, self.0.side())).into_ts();
        Ok(self.0.fight().map(view).transpose()?)
    }
}
