//! A cache for answers that never change.

use crate::Result;
use lru::LruCache;
use std::{
    fmt,
    hash::Hash,
    num::NonZeroUsize,
    sync::{Arc, Mutex, PoisonError},
};
use tokio::sync::OnceCell;

/// When full, it drops the answer that was used least recently.
pub struct Memo<K, V>(Mutex<LruCache<K, Arc<OnceCell<Result<V>>>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn with_capacity(most: usize) -> Self {
        Self(LruCache::new(NonZeroUsize::new(most).unwrap_or(NonZeroUsize::MIN)).into())
    }

    /// Concurrent callers with the same key share one `fetch` and its result. A failure is not cached.
    pub async fn get(&self, key: K, fetch: impl Future<Output = Result<V>>) -> Result<V> {
        let cell = {
            let mut cells = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let cell = cells.get_or_insert_mut(key, Arc::default);
            if matches!(cell.get(), Some(Err(_))) {
                *cell = Arc::default();
            }
            cell.clone()
        };
        cell.get_or_init(|| fetch).await.clone()
    }
}

impl<K, V> fmt::Debug for Memo<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}
