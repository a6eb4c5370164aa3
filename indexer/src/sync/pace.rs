//! How much catch-up asks of a node at once.

/// The most parts that are fetched at a time. This and [`LONGEST_PART`] bound memory.
const MOST_PARTS: usize = 8;
const LONGEST_PART: u32 = 1024;
/// Enough blocks with events to make the cost of entering a part, and of its commit, small.
const EVENTFUL_BLOCKS: u32 = 32;
/// A sweep's blocks share a commit, which rewrites much the same pages however many they are.
const LONGEST_SWEEP: u32 = 128;
/// One sweep looks up its hashes while another is being read.
const SWEEPS: usize = 2;

/// Catch-up starts with one block at a time, so that even a node that fails often lets the cursor move.
#[derive(Debug, Eq, PartialEq)]
pub(super) struct Pace {
    /// How many parts to fetch at once.
    pub parts: usize,
    /// How many blocks the next part spans.
    pub span: u32,
    /// Whether to read all of a part's blocks at once, and not follow their links one by one.
    pub sweeps: bool,
}

impl Pace {
    pub const START: Self = Self { parts: 1, span: 1, sweeps: false };

    /// After a part of `span` blocks, of which `eventful` had events. A sweep asks the most of a
    /// node, so only a node that `is_willing` gets sweeps.
    pub fn adapt(&mut self, span: u32, eventful: usize, is_willing: bool) {
        self.sweeps = is_willing && span > 1 && eventful * 4 >= span as usize * 3;
        if self.sweeps {
            (self.parts, self.span) = (SWEEPS, LONGEST_SWEEP.min(self.span * 4));
            return;
        }
        let fitting = span.saturating_mul(EVENTFUL_BLOCKS) / (eventful as u32).max(1);
        let fitting = fitting.clamp(1, LONGEST_PART);
        self.span = fitting.min(self.span * 4);
        // Parts grow before they multiply, as entering one at an idle block costs several requests.
        let all_busy = span > 1 && eventful == span as usize;
        if self.span == fitting || all_busy {
            self.parts = MOST_PARTS;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_long_where_blocks_are_idle_and_short_where_they_are_busy() {
        let mut pace = Pace::START;
        (0..10).for_each(|_| pace.adapt(pace.span, 0, true));
        assert_eq!(pace, Pace { parts: MOST_PARTS, span: LONGEST_PART, sweeps: false });
        pace.adapt(LONGEST_PART, LONGEST_PART as usize / 2, true);
        assert_eq!(pace, Pace { parts: MOST_PARTS, span: EVENTFUL_BLOCKS * 2, sweeps: false });
        pace.adapt(64, 48, true);
        assert_eq!(pace, Pace { parts: SWEEPS, span: LONGEST_SWEEP, sweeps: true });
        pace.adapt(LONGEST_SWEEP, LONGEST_SWEEP as usize, false);
        assert_eq!(pace, Pace { parts: MOST_PARTS, span: EVENTFUL_BLOCKS, sweeps: false });
    }

    #[test]
    fn short_parts_multiply_only_where_every_block_is_busy() {
        for (eventful, parts) in [(3, 1), (4, MOST_PARTS)] {
            let mut pace = Pace::START;
            pace.adapt(1, 1, false);
            pace.adapt(4, eventful, false);
            assert_eq!(pace, Pace { parts, span: 16, sweeps: false });
        }
    }
}
