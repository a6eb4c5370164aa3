//! Answers to repeat until the next block is indexed.

use axum::{
    body::Bytes,
    http::HeaderMap,
    response::{IntoResponse, Response},
};
use std::{
    collections::HashMap,
    sync::{PoisonError, RwLock},
};

const CAPACITY_BYTES: usize = 16 << 20;
/// Roughly what an entry's headers and its place in the map take.
const ENTRY_BYTES: usize = 512;

/// An answer depends only on its URL and the block, so a new block is the only invalidation.
#[derive(Default)]
pub struct Cache(RwLock<Generation>);

#[derive(Default)]
struct Generation {
    block: u32,
    bytes: usize,
    answers: HashMap<String, (HeaderMap, Bytes)>,
}

impl Cache {
    /// The answer to `url`, unless it is from before `block`.
    pub fn get(&self, url: &str, block: u32) -> Option<Response> {
        let generation = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let answer = generation.answers.get(url).filter(|_| generation.block >= block)?;
        Some(answer.clone().into_response())
    }

    pub fn put(&self, url: String, block: u32, headers: HeaderMap, body: &[u8]) {
        let bytes = ENTRY_BYTES + url.len() + body.len();
        let mut generation = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if block < generation.block {
            return;
        }
        if block > generation.block || generation.bytes + bytes > CAPACITY_BYTES {
            *generation = Generation { block, ..Generation::default() };
        }
        generation.bytes += bytes;
        // A copy, because the body's own buffer has spare capacity that would go uncounted.
        generation.answers.insert(url, (headers, Bytes::copy_from_slice(body)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_answer_from_an_earlier_block_is_not_kept() {
        let cache = Cache::default();
        cache.put("/new".into(), 8, HeaderMap::new(), b"");
        cache.put("/old".into(), 7, HeaderMap::new(), b"");
        assert!(cache.get("/old", 8).is_none());
        assert!(cache.get("/new", 8).is_some());
        assert!(cache.get("/new", 9).is_none());
    }

    #[test]
    fn a_full_cache_starts_again() {
        let cache = Cache::default();
        let half = vec![0; CAPACITY_BYTES / 2];
        cache.put("/first".into(), 1, HeaderMap::new(), &half);
        cache.put("/second".into(), 1, HeaderMap::new(), &half);
        assert!(cache.get("/first", 1).is_none());
        assert!(cache.get("/second", 1).is_some());
    }
}
