//! The games that a game's cards came from, and whether their code can be trusted.

use crate::{failure::fail, output::plural};
use anyhow::Result;
use chimera_client::{Ancestor, Deployment, is_known_code};
use clap::Args;

#[derive(Args)]
pub struct UnknownCode {
    /// Trust a contract that is not one of Chimera's own, and so could keep all that you pay it, or invent cards
    #[arg(long)]
    allow_unknown_code: bool,
}

impl UnknownCode {
    pub fn check(&self, game: &Deployment, ancestors: &[Ancestor]) -> Result<()> {
        let (contract, hash, danger) = match ancestors.last() {
            _ if self.allow_unknown_code => return Ok(()),
            _ if !is_known_code(game.code_hash) => {
                ("This game's contract".into(), game.code_hash, "keep all that you pay it")
            }
            Some(Ancestor { record, code_hash }) if !is_known_code(*code_hash) => (
                format!("This game's cards came from the contract at {}. That", record.contract),
                *code_hash,
                "have invented them",
            ),
            _ => return Ok(()),
        };
        fail!(
            "unknown_code",
            "{contract} has the code hash {hash}, which is none that this program knows, so it \
             could {danger}. Update Chimera, or if you trust whoever made it, add \
             --allow-unknown-code."
        )
    }
}

/// A sentence for each ancestor.
pub fn describe(ancestors: &[Ancestor]) -> Vec<String> {
    let sentence = |(age, Ancestor { record, .. }): (usize, &Ancestor)| {
        let (subject, ids) = (if age == 0 { "It" } else { "That" }, plural(record.cards, "card"));
        format!("{subject} succeeds the game at {}, which had made {ids}.", record.contract)
    };
    ancestors.iter().enumerate().map(sentence).collect()
}
