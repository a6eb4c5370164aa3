//! The outbox's decisions. `chimera_play::outbox` describes each.

use crate::Result;
use chimera_play::outbox::{self, Entry, Gist, Question};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(typescript_custom_section)]
const OUTBOX_TYPES: &str = r#"
type Gist = Action;
type Entry = { action: Action; stage: Stage };
type Reply = components["schemas"]["Followed" | "QueuedRequest"];
type Traffic = Record<"is_signing" | "has_own" | "has_any", boolean>;
type Question = "transaction" | "opening" | "request" | "index";
type Progress = "signed" | "sent" | "included" | "final" | "settled" | "done" | "failed" | "dropped" | "unknown";
"#;

#[derive(Deserialize, Tsify)]
#[serde(transparent)]
pub struct AnyAction(Gist);

#[derive(Deserialize, Tsify)]
#[serde(transparent)]
pub struct StoredEntry(Entry);

#[derive(Deserialize, Tsify)]
#[serde(transparent)]
pub struct ServerReply(outbox::Reply);

#[derive(Deserialize, Tsify)]
#[serde(transparent)]
pub struct PoolTraffic(outbox::Traffic);

#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct Stage(outbox::Progress);

/// What follows from a stored entry.
#[derive(Serialize, Tsify)]
pub struct EntryFacts {
    /// Null once the entry is over.
    question: Option<Question>,
    awaits_block: bool,
    has_lost_race: bool,
    about: ActionFacts,
}

#[derive(Serialize, Tsify)]
pub struct ActionFacts {
    cards: Vec<u32>,
    r#match: Option<u32>,
    is_match_step: bool,
    needs_queue: bool,
    is_repeatable: bool,
}

impl From<&Gist> for ActionFacts {
    fn from(gist: &Gist) -> Self {
        Self {
            cards: gist.cards(),
            r#match: gist.r#match(),
            is_match_step: gist.is_match_step(),
            needs_queue: gist.needs_queue(),
            is_repeatable: gist.is_repeatable(),
        }
    }
}

#[wasm_bindgen(js_name = actionFacts)]
pub fn action_facts(action: Ts<AnyAction>) -> Result<Ts<ActionFacts>> {
    Ok(ActionFacts::from(&action.to_rust()?.0).into_ts()?)
}

#[wasm_bindgen(js_name = entryFacts)]
pub fn entry_facts(entry: Ts<StoredEntry>) -> Result<Ts<EntryFacts>> {
    let StoredEntry(entry) = entry.to_rust()?;
    let (awaits_block, has_lost_race) = (entry.awaits_block(), entry.has_lost_race());
    let (question, about) = (entry.question(), (&entry.action).into());
    Ok(EntryFacts { question, awaits_block, has_lost_race, about }.into_ts()?)
}

#[wasm_bindgen(js_name = stageAfter)]
pub fn stage_after(entry: Ts<StoredEntry>, reply: Ts<ServerReply>) -> Result<Ts<Stage>> {
    Ok(Stage(entry.to_rust()?.0.stage_after(&reply.to_rust()?.0)).into_ts()?)
}

#[wasm_bindgen]
pub fn repeats(action: Ts<AnyAction>, earlier: Ts<AnyAction>) -> Result<bool> {
    Ok(action.to_rust()?.0.repeats(&earlier.to_rust()?.0))
}

#[wasm_bindgen(js_name = hasLostRace)]
pub fn has_lost_race(action: Ts<AnyAction>, code: &str) -> Result<bool> {
    Ok(action.to_rust()?.0.has_lost_race(code))
}

/// How often a transaction that no block has is sent again, in milliseconds.
#[wasm_bindgen(js_name = resendPeriod)]
pub fn resend_period() -> u32 {
    outbox::RESEND_MS as u32
}

/// When to sign a match's duty. Every time is `performance.now()`.
#[derive(Default)]
#[wasm_bindgen]
pub struct Errand(outbox::Errand);

#[wasm_bindgen]
impl Errand {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// With an answer, sign the duty now. One above 0 is the tip with which it replaces another.
    pub fn next(
        &mut self,
        has_duty: bool,
        traffic: Ts<PoolTraffic>,
        block: u32,
        now: f64,
    ) -> Result<Option<u8>> {
        Ok(self.0.next(has_duty, traffic.to_rust()?.0, block, now as u64))
    }

    pub fn failed(&mut self, has_asked_player: bool, now: f64) {
        self.0.failed(has_asked_player, now as u64);
    }

    pub fn release(&mut self, now: f64) {
        self.0.release(now as u64);
    }

    #[wasm_bindgen(js_name = wantsLook)]
    pub fn wants_look(&self, now: f64) -> bool {
        self.0.wants_look(now as u64)
    }

    pub fn looked(&mut self, began: f64) {
        self.0.looked(began as u64);
    }

    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&self) -> bool {
        self.0.is_busy()
    }

    #[wasm_bindgen(js_name = isHeld)]
    pub fn is_held(&self) -> bool {
        self.0.is_held()
    }
}
