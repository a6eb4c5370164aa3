//! What long-lived responses share. Between batches a stream holds no connection to the database,
//! and it reads the next batch only once its client has taken the last.

use super::{
    Api,
    error::{Code, Refusal},
};
use crate::query::{self, Snapshot};
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, SemaphorePermit};

/// How many streams may read at once. A block wakes them all, and other requests need the pool too.
pub const READS_AT_ONCE: usize = 2;

/// One of the places that [`super::Limits::streams`] allows.
pub struct OpenStream {
    pub api: Arc<Api>,
    _place: OwnedSemaphorePermit,
}

impl OpenStream {
    pub fn admit(api: Arc<Api>) -> Result<Self, Refusal> {
        let Ok(place) = api.streams.clone().try_acquire_owned() else {
            return Err(Code::TooManyStreams.because("Too many streams are open. Try again later."));
        };
        api.metrics.open_streams.inc();
        Ok(Self { api, _place: place })
    }

    /// Waits for this stream's turn to read, which lasts until the permit is dropped.
    pub async fn turn(&self) -> query::Result<(Snapshot, Option<SemaphorePermit<'_>>)> {
        let turn = self.api.stream_reads.acquire().await.ok();
        Ok((Snapshot::take(&self.api.store).await?, turn))
    }
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        self.api.metrics.open_streams.dec();
    }
}
