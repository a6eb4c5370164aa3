//! Where the dice come from: drand's relays, or a local beacon with a known key.

mod curve;
mod dev;
mod relays;

pub use curve::verify;
pub use dev::DevBeacon;
pub use relays::{Relays, evmnet_relays};

use crate::Result;
use chimera_rules::{beacon::Signature, protocol::Beacon};

pub trait Source: Sync {
    fn signature(
        &self,
        beacon: &Beacon,
        round: u64,
    ) -> impl Future<Output = Result<Signature>> + Send;
}
