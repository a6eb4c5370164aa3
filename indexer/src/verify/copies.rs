//! Compares a successor's copies with the cards that its predecessor had when they were copied.

use super::Report;
use crate::Error;
use chimera_client::{BlockLog, Error as ChainError, Game, messages};
use chimera_play::Event;
use chimera_rules::protocol::{CardId, CardRecord};
use std::{collections::BTreeMap, mem, ops::RangeInclusive};

const PREDECESSOR: &str = "the predecessor";

#[derive(Default)]
pub(super) struct CopyChecker {
    predecessor: Option<Game>,
    copied_through: CardId,
    /// The copies since the last batch ended.
    batch: BTreeMap<CardId, CardRecord>,
}

impl CopyChecker {
    pub async fn check_block(
        &mut self,
        game: &Game,
        block: &BlockLog,
        report: &mut Report,
    ) -> Result<(), Error> {
        for (_, event) in &block.events {
            match *event {
                Event::PredecessorNamed { ref predecessor } => {
                    self.predecessor = Some(Game::new(game.chain().clone(), predecessor.contract));
                }
                Event::Copied { id, owner, card, condition } => {
                    let copy = CardRecord { owner, card, condition, approved: None, price: None };
                    self.batch.insert(id, copy);
                }
                Event::CopiedThrough { newest } => {
                    let first = mem::replace(&mut self.copied_through, newest).saturating_add(1);
                    match self.check_batch(first..=newest, block.number, report).await {
                        Err(ChainError::Pruned) => {}
                        checked => checked?,
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    async fn check_batch(
        &mut self,
        ids: RangeInclusive<CardId>,
        block: u32,
        report: &mut Report,
    ) -> Result<(), ChainError> {
        let mut copies = mem::take(&mut self.batch);
        let Some(predecessor) = &self.predecessor else { return Ok(()) };
        let hash = predecessor.chain().block_hash(block).await?;
        let page = messages::cards(*ids.start(), ids.clone().count() as u32);
        let (originals, status) = tokio::try_join!(
            predecessor.read_at(hash, page),
            predecessor.read_at(hash, messages::status()),
        )?;
        for (id, original) in ids.zip(originals) {
            let (subject, copy) = (format!("the copy of card {id}"), copies.remove(&id));
            report.copies += u64::from(copy.is_some());
            if status.latest_link != block {
                let original = original.map(|it| CardRecord { approved: None, price: None, ..it });
                report.compare(subject, copy, PREDECESSOR, original);
            } else if let Some((copy, original)) = copy.zip(original) {
                // A node gives only a block's last state, and by then the card may have moved on.
                report.compare(subject, copy.card, PREDECESSOR, original.card);
            }
        }
        Ok(())
    }
}
