//! Checks an index against the rules, the beacon and the chain.

mod audit;
mod copies;
mod ledger;
mod report;
pub(crate) mod tables;
mod wording;

pub use report::Report;

use crate::{
    Error, Position, Store,
    store::{Identity, log},
};
use audit::Audit;
use chimera_client::{BlockLog, Error as ChainError, Game};
use copies::CopyChecker;
use futures::{StreamExt, TryStreamExt, stream};
use sqlx::AnyConnection;

/// How many blocks are in memory at a time.
const BLOCKS_A_PAGE: u32 = 256;
const REQUESTS_AT_ONCE: usize = 8;

/// Checks everything that an index holds, as it was at one block. Indexing may go on meanwhile.
///
/// 1. The cards, supplies, credits, unfinished duels and matches, and totals are compared with the contract's at that block.
/// 2. The log is compared with the chain's events, and each copied card with the predecessor's, wherever the node still has them.
/// 3. Every signature is checked, each mint, fight and tournament is replayed, and each refund and credit is worked out again.
/// 4. The tables are rebuilt from the log, in a temporary file, and compared row by row.
///
/// # Errors
///
/// Only if the node or the database fails, or the index awaits its writer. What is wrong with the index is in the [`Report`].
pub async fn verify(store: &Store, game: &Game) -> Result<Report, Error> {
    let identity = Identity::new(game.chain().genesis_hash(), game.address());
    store.identity().must_be(&identity)?;
    let mut index = store.snapshot().await?;
    let position = Position::read(&mut index).await?;
    let mut report = Report { block: position.block, ..Report::default() };
    if position.head == 0 || position.needs_rebuild() {
        return Err(Error::NotIndexed(store.to_string()));
    }

    // The ledger comes first, as a pruning node keeps a block's state for only a few minutes.
    let compared = ledger::compare(&mut index, position, game, &mut report).await;
    report.note_damage(compared)?;

    let folder = tempfile::tempdir().map_err(sqlx::Error::from)?;
    let path = folder.path().join("rebuilt.sqlite");
    let rebuilt = Store::open_at(&path.to_string_lossy(), identity, 0).await?;
    let replayed = replay(&mut index, position, game, &rebuilt, &mut report).await;
    rebuilt.close().await;
    report.note_damage(replayed)?;
    Ok(report)
}

async fn replay(
    index: &mut AnyConnection,
    position: Position,
    game: &Game,
    rebuilt: &Store,
    report: &mut Report,
) -> Result<(), Error> {
    let Some(first) = log::read(index, 0, 1).await?.pop() else {
        return Err(Error::Corrupt("the log is empty".into()));
    };
    let mut audit = Audit::new(game.address(), game.version().await?, &first)?;
    let mut copies = CopyChecker::default();
    loop {
        let blocks = log::read(index, rebuilt.position().block, BLOCKS_A_PAGE).await?;
        if blocks.is_empty() {
            break;
        }
        compare_with_chain(&blocks, game, report).await?;
        for block in &blocks {
            audit.check_block(block, report);
            copies.check_block(game, block, report).await?;
        }
        rebuilt.apply(&blocks).await?;
    }
    let expected = rebuilt.position();
    report.compare("the cursor's last event", position.last_event, "the log", expected.last_event);
    report.compare("the cursor's last link", position.last_link, "the log", expected.last_link);
    tables::compare(index, &mut *rebuilt.snapshot().await?, report).await
}

async fn compare_with_chain(
    blocks: &[BlockLog],
    game: &Game,
    report: &mut Report,
) -> Result<(), Error> {
    let numbers: Vec<_> = blocks.iter().map(|block| block.number).collect();
    let fetch = |number| async move {
        match game.chain().block_log(game.address(), number).await {
            Err(ChainError::Pruned) => Ok(None),
            other => other.map(Some),
        }
    };
    let fetched: Vec<_> =
        stream::iter(numbers).map(fetch).buffered(REQUESTS_AT_ONCE).try_collect().await?;
    for (logged, fetched) in blocks.iter().zip(fetched) {
        let Some(fetched) = fetched else {
            report.pruned_blocks += 1;
            continue;
        };
        report.blocks += 1;
        if fetched != *logged {
            report.differ(format!("The log of block {} is not what the chain has.", logged.number));
        }
    }
    Ok(())
}
