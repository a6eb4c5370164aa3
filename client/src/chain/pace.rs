//! How quickly a chain moves, and whether its clock keeps up.

use super::{Chain, connection::METHOD_NOT_FOUND};
use crate::{Error, Result, now};
use chimera_rules::protocol::Time;
use std::time::Duration;
use subxt::rpcs::client::RpcParams;
use tokio::time::{Instant, sleep};

/// A request's round is picked by the chain's clock, so a slow one could pick a public round.
const GREATEST_CLOCK_LAG: Time = 30;
/// A chain with no new block for this long is not merely slow.
const LONGEST_STANDSTILL: Duration = Duration::from_secs(30);

/// How long a transaction is expected to take. All is zero on an instant development chain.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Pace {
    /// From sending it until a block has it.
    pub inclusion: Duration,
    /// From then until that block is final.
    pub finality: Duration,
    /// A block carries the time at which its slot began, so the clock stands still for this long.
    slot: Duration,
}

impl Pace {
    const HUB: Self = Self {
        inclusion: Duration::from_secs(4),
        finality: Duration::from_secs(30),
        slot: Duration::from_secs(24),
    };
}

impl Chain {
    /// The development node's own pace, and for any other chain that of the Hubs.
    pub async fn pace(&self) -> Result<Pace> {
        if !self.is_development() {
            return Ok(Pace::HUB);
        }
        let answer = self.0.node.client.request::<[u64; 2]>("dev_pace", RpcParams::new()).await;
        match answer.map_err(super::rpc_error) {
            Ok(milliseconds) => {
                let [inclusion, finality] = milliseconds.map(Duration::from_millis);
                Ok(Pace { inclusion, finality, slot: 2 * inclusion })
            }
            // The first release's node is always instant.
            Err(Error::Rpc { code: METHOD_NOT_FOUND, .. }) => Ok(Pace::default()),
            Err(error) => Err(error),
        }
    }

    /// How many seconds the chain's clock is behind this machine's, if that is too many for fair
    /// dice. An instant development chain makes no promise about its clock.
    pub async fn clock_lag(&self) -> Result<Option<Time>> {
        let (pace, time) = tokio::try_join!(self.pace(), self.time())?;
        let lag = now().saturating_sub(time);
        Ok((pace != Pace::default() && lag > GREATEST_CLOCK_LAG).then_some(lag))
    }

    /// Fails once no node has had a new block for long. An instant development chain may be idle.
    pub(crate) async fn check_moving(&self) -> Result<()> {
        let standstill = self.heads().standstill();
        if standstill > LONGEST_STANDSTILL
            && let pace = self.pace().await?
            && pace != Pace::default()
            && standstill > pace.slot
        {
            return Err(Error::Standstill(standstill.as_secs()));
        }
        Ok(())
    }

    /// A healthy clock can look slow at the end of a slot, so it gets one slot to catch up.
    pub(crate) async fn check_clock(&self) -> Result<()> {
        let start = Instant::now();
        while let Some(lag) = self.clock_lag().await? {
            if start.elapsed() > self.pace().await?.slot {
                return Err(Error::ClockLag(lag));
            }
            sleep(Duration::from_secs(1)).await;
        }
        Ok(())
    }
}
