//! What a successor does not copy.

use crate::{Client, Result, ledger::Ledger, messages};
use chimera_play::json::Money;
use chimera_rules::protocol::Kind;
use futures::TryStreamExt;
use serde::Serialize;
use std::future::ready;

/// What stays in a game whose cards move, besides its fame, names and history.
#[derive(Clone, Debug, Eq, PartialEq, Serialize)]
pub struct LeftBehind {
    /// Requests that are still pending. Any cards that they make stay too.
    pub requests: u32,
    /// Duels that have not ended.
    pub duels: usize,
    pub matches: usize,
    /// Cards that are for sale.
    pub offers: usize,
    /// Cards that have an approved address.
    pub approvals: usize,
    pub pot: Money,
    /// Unclaimed prizes, which only an older game has.
    pub prizes: Money,
    /// The rest of the contract's money: credit, stakes and prepaid requests.
    pub owed: Money,
}

impl Client {
    /// `ledger` is the whole of the game's.
    pub async fn left_behind(&self, ledger: &Ledger) -> Result<LeftBehind> {
        let (game, block) = (&self.game, self.game.chain().best_hash().await?);
        let unfinished = async |kind| {
            let all = (1..=game.newest_contest(block, kind).await?).collect();
            let contests = game.contests_at(block, kind, all);
            contests
                .try_fold(0, |sum, it| ready(Ok(sum + usize::from(it.ending().is_none()))))
                .await
        };
        let (status, balance, duels, matches) = tokio::try_join!(
            game.read_at(block, messages::status()),
            game.chain().balance_at(block, game.address()),
            unfinished(Kind::Duel),
            unfinished(Kind::Match),
        )?;
        let prizes = ledger.prizes(self, ledger.records().map(|(id, _)| id)).await?.values().sum();
        Ok(LeftBehind {
            requests: status.requests - status.settled,
            duels,
            matches,
            offers: ledger.records().filter(|(_, card)| card.price.is_some()).count(),
            approvals: ledger.records().filter(|(_, card)| card.approved.is_some()).count(),
            pot: Money(status.pot),
            prizes: Money(prizes),
            owed: Money(balance.saturating_sub(status.pot + prizes)),
        })
    }
}
