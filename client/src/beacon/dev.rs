//! A beacon for the development chain. Its key is public, so its dice are not fair.

use super::{Source, curve};
use crate::{Result, now};
use axum::{Json, Router, extract::Path, http::StatusCode, routing::get};
use chimera_rules::{
    Hasher, Sha2,
    beacon::Signature,
    protocol::{Beacon, Time},
};
use serde_json::json;
use substrate_bn::Fr;

/// Earlier than evmnet's genesis, so that this beacon also serves a chain whose clock is frozen there.
const GENESIS: Time = 1_600_000_000;

/// Signs a round every second, by default. As a [`Source`] it also signs rounds whose time has not come.
#[derive(Clone, Debug)]
pub struct DevBeacon {
    secret: Fr,
    beacon: Beacon,
}

impl Default for DevBeacon {
    fn default() -> Self {
        Self::named("development")
    }
}

impl DevBeacon {
    pub fn new() -> Self {
        Self::default()
    }

    /// A beacon whose key is derived from a name.
    pub fn named(name: &str) -> Self {
        let mut wide = [0; 64];
        wide[32..].copy_from_slice(&Sha2::sha256(format!("chimera beacon {name}").as_bytes()));
        let secret = Fr::interpret(&wide);
        Self {
            secret,
            beacon: Beacon { key: curve::public_key(secret), genesis: GENESIS, period: 1 },
        }
    }

    /// The same key, with a round every `period` seconds.
    pub fn with_period(self, period: u32) -> Self {
        Self { beacon: Beacon { period, ..self.beacon }, ..self }
    }

    /// The public key and schedule, as a contract takes them.
    pub fn beacon(&self) -> Beacon {
        self.beacon.clone()
    }

    pub fn sign(&self, round: u64) -> Signature {
        curve::sign(self.secret, round)
    }

    /// A relay in drand's format, with `/info` and `/public/{round}`, for rounds whose time has come.
    pub fn router(&self) -> Router {
        self.router_with_clock(now)
    }

    /// Like [`DevBeacon::router`], for a chain whose clock is not this machine's.
    pub fn router_with_clock(
        &self,
        clock: impl Fn() -> Time + Clone + Send + Sync + 'static,
    ) -> Router {
        let Beacon { key, genesis, period } = self.beacon;
        let info =
            json!({ "public_key": hex::encode(key), "period": period, "genesis_time": genesis });
        let this = self.clone();
        let public = move |Path(round): Path<String>| async move {
            let latest = this.beacon.round_at(clock() + 1) - 1;
            let round = match round.as_str() {
                "latest" | "0" => latest,
                number => number.parse().map_err(|_| StatusCode::BAD_REQUEST)?,
            };
            if round > latest {
                return Err(StatusCode::TOO_EARLY);
            }
            let signature = this.sign(round);
            let randomness = hex::encode(Sha2::sha256(&signature));
            Ok(Json(
                json!({ "round": round, "randomness": randomness, "signature": hex::encode(signature) }),
            ))
        };
        Router::new().route("/info", get(Json(info))).route("/public/{round}", get(public))
    }
}

impl Source for DevBeacon {
    async fn signature(&self, _: &Beacon, round: u64) -> Result<Signature> {
        Ok(self.sign(round))
    }
}
