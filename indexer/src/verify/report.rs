//! What `verify` found.

use super::wording::{Facts, differing, words};
use crate::Error;
use serde::Serialize;
use std::fmt;

/// One wrong event can make every later row differ.
const MOST_LISTED: usize = 100;

/// How much was checked, and what differs.
#[derive(Clone, Debug, Default, Eq, PartialEq, Serialize)]
pub struct Report {
    /// The indexed block, at which everything was compared.
    pub block: u32,
    /// Blocks whose events were compared with the chain's.
    pub blocks: u64,
    /// Blocks whose events the node no longer has. They were still replayed.
    pub pruned_blocks: u64,
    /// Beacon signatures checked.
    pub rounds: u64,
    /// Cards rolled again from their seeds, be they minted, fused or evolved.
    pub mints: u64,
    /// Duels replayed.
    pub duels: u64,
    /// Finished matches whose signatures were checked, and whose moves were replayed.
    pub matches: u64,
    /// Challenges replayed.
    pub challenges: u64,
    /// Entries to the ladders whose pairings and fights were replayed.
    pub ladder_entries: u64,
    /// Tournaments replayed.
    pub tournaments: u64,
    /// Refunded requests checked.
    pub refunds: u64,
    /// Credits worked out again. An account's credits in one block count as one.
    pub credits: u64,
    /// Copied cards compared with the predecessor's, where the node still had them.
    pub copies: u64,
    /// Cards compared with the contract's.
    pub cards: u64,
    /// Accounts compared with the contract's.
    pub accounts: u64,
    /// Rows compared with those rebuilt from the log.
    pub rows: u64,
    /// The first 100 differences, a sentence each.
    pub differences: Vec<String>,
    pub more_differences: u64,
}

impl Report {
    pub fn is_clean(&self) -> bool {
        self.differences.is_empty()
    }

    pub(super) fn differ(&mut self, sentence: String) {
        if self.differences.len() < MOST_LISTED {
            self.differences.push(sentence);
        } else {
            self.more_differences += 1;
        }
    }

    /// Notes a difference if `source` does not have what is `indexed` for the `subject`.
    pub(super) fn compare<T: Facts>(
        &mut self,
        subject: impl fmt::Display,
        indexed: T,
        source: &str,
        expected: T,
    ) {
        if indexed == expected {
            return;
        }
        let facts = differing(indexed.facts(), expected.facts());
        self.differ(match facts.each_ref().map(words) {
            // The facts leave out some details, such as the wear of a match's cards.
            [indexed, expected] if indexed == expected => {
                format!("For {subject}, the index does not have what {source} gives.")
            }
            [indexed, expected] => {
                format!("For {subject}, the index has {indexed}, but {source} gives {expected}.")
            }
        });
    }

    /// A row that can't even be read is a finding, not a failure to check.
    pub(super) fn note_damage(&mut self, result: Result<(), Error>) -> Result<(), Error> {
        match result {
            Err(Error::Corrupt(what)) => self.differ(format!("The index is damaged: {what}.")),
            Err(Error::Database(error @ sqlx::Error::ColumnDecode { .. })) => {
                self.differ(format!("The index is damaged: {error}."));
            }
            other => return other,
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Checked at block {}:", self.block)?;
        let counts = [
            (self.rounds, "beacon signatures"),
            (self.mints, "cards rolled again"),
            (self.duels, "duels replayed"),
            (self.matches, "matches replayed"),
            (self.challenges, "challenges replayed"),
            (self.ladder_entries, "ladder entries replayed"),
            (self.tournaments, "tournaments replayed"),
            (self.refunds, "refunds checked"),
            (self.credits, "credits worked out again"),
            (self.copies, "copies compared with the predecessor"),
            (self.cards, "cards compared with the contract"),
            (self.accounts, "accounts compared with the contract"),
            (self.blocks, "blocks compared with the chain"),
            (self.rows, "rows rebuilt from the log"),
        ];
        for (count, what) in counts {
            writeln!(f, "{count:>10} {what}")?;
        }
        if self.pruned_blocks > 0 {
            writeln!(f, "{:>10} blocks not compared, as the node is pruned", self.pruned_blocks)?;
        }
        for difference in &self.differences {
            writeln!(f, "{difference}")?;
        }
        match self.differences.len() as u64 + self.more_differences {
            0 => write!(f, "No differences."),
            1 => write!(f, "1 difference."),
            count => write!(f, "{count} differences."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use chimera_play::older::encodings::Proposal;
    use chimera_rules::{
        Card,
        beacon::EVMNET,
        elemental::{Origin, Recipe, Tier},
        protocol::Beacon,
    };

    fn difference<T: Facts>(indexed: T, expected: T) -> String {
        let mut report = Report::default();
        report.compare("it", indexed, "the contract", expected);
        report.differences.concat()
    }

    #[test]
    fn a_difference_names_only_the_facts_that_differ_in_plain_words() {
        let beacon = Beacon { key: [0xab; 128], genesis: 5, period: 3 };
        assert_eq!(difference(&beacon, &beacon), "");
        assert_eq!(
            difference(&Beacon { genesis: 6, period: 1, ..beacon }, &beacon),
            "For it, the index has genesis time 6 and period 1, but the contract gives genesis time 5 and period 3."
        );
        let key = format!("public key 0x{}", "ab".repeat(128));
        assert!(difference(&EVMNET, &beacon).contains(&key));
        assert_eq!(
            difference(None, Some(Proposal { beacon, effective_at: 9 })),
            format!(
                "For it, the index has none, but the contract gives {key} and genesis time 5 and period 3 and effective at 9."
            )
        );
    }

    #[test]
    fn a_difference_in_what_is_not_shown_is_still_reported() {
        let seed = "1".repeat(64).parse().unwrap();
        let made_by = |recipe| Card::Elemental(Origin { seed, recipe });
        assert_eq!(
            difference(made_by(Recipe::Mint), made_by(Recipe::OfTier(Tier::Rare))),
            "For it, the index does not have what the contract gives."
        );
    }
}
