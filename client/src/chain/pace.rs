//! How quickly a chain moves, and whether its clock keeps up.

use super::{Chain, connection::METHOD_NOT_FOUND};
use crate::{Error, Result, now};
use chimera_rules::protocol::Time;
use std::time::Duration;
use subxt::rpcs::client::RpcParams;
use tokio::time::{Instant, sleep};

/// The contract picks a request's beacon round by the chain's clock. If that clock lags, the round
/// may be published already, and the dice known in advance.
const GREATEST_CLOCK_LAG: Time = 30;
/// A chain with no new block for this long is reported as halted.
const LONGEST_STANDSTILL: Duration = Duration::from_secs(30);

/// How long a transaction is expected to take. All is zero on an instant development chain.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Pace {
    /// From sending until inclusion in a block.
    pub inclusion: Duration,
    /// From inclusion until that block is final.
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
    /// A development node reports its own pace. Any other chain is taken to be a Hub.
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

    /// The Unix time that a development node would give a block now, since its clock can be stopped
    /// or set ahead. `None` from any other node, and from an older release's.
    pub async fn development_clock(&self) -> Option<Duration> {
        let ask = || self.0.node.client.request("dev_clock", RpcParams::new());
        self.is_development().then(ask)?.await.ok().map(Duration::from_millis)
    }

    /// How many seconds the chain's clock is behind this machine's, if that is too many for fair
    /// dice. An instant development chain makes no promise about its clock.
    pub async fn clock_lag(&self) -> Result<Option<Time>> {
        let (pace, time) = tokio::try_join!(self.pace(), self.time())?;
        let lag = now().saturating_sub(time);
        Ok((pace != Pace::default() && lag > GREATEST_CLOCK_LAG).then_some(lag))
    }

    /// Fails if no block has come for too long, except on an instant development chain, which may
    /// be idle.
    pub(crate) async fn check_moving(&self) -> Result<()> {
        let standstill = self.tip_watch().standstill();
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
