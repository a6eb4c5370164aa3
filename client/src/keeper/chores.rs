//! The keeper's jobs besides settling.

use super::{Keeper, Snapshot, duels::DuelWatchlist};
use crate::{Error, Result, messages};
use chimera_play::amount;
use chimera_rules::{
    Set,
    protocol::{Amount, Purchase},
    tournament::MIN_ENTRANTS,
};
use futures::future::join_all;
use std::time::Duration;

/// A draw is worth asking for once its fee is at most a third of the pot.
const POT_TO_FEE: Amount = 3;

impl Keeper {
    /// Returns true if duels remain unread, so that the caller should call again without a pause.
    pub(super) async fn close_duels(&self, duels: &mut DuelWatchlist) -> Result<bool> {
        let overdue = duels.overdue(&self.game, self.api.as_ref()).await?;
        // Sent one by one, so that a settlement waits behind at most one of these for the sending lock.
        let (mut sent, mut failure) = (Vec::new(), Ok(()));
        for &duel in &overdue {
            let handed =
                self.game.signed_by(&self.signer).hand_over(&messages::close_duel(duel)).await;
            match self.unless_race_lost(handed) {
                Ok(handed) => sent.extend(handed.map(|(urgent, ())| (duel, urgent))),
                // Closings already sent must still be followed, or the next turn would send them again.
                Err(error) => {
                    failure = Err(error);
                    break;
                }
            }
        }
        let close = async |(duel, urgent)| {
            let chain = self.game.chain();
            let closing = chain.follow_urgent(&self.signer, urgent).await;
            let Some(closing) = self.unless_race_lost(closing)? else { return Ok(()) };
            // The watchlist reads finalized blocks, so it would list this duel again until the
            // block is final.
            chain.finalized_after(closing.block.number - 1, Duration::MAX).await?;
            if self.unless_race_lost(closing.outcome)?.is_some() {
                self.health.closed.inc();
                tracing::info!(duel, "closed an overdue duel");
            }
            Ok(())
        };
        join_all(sent.into_iter().map(close))
            .await
            .into_iter()
            .collect::<Result<()>>()
            .and(failure)?;
        Ok(overdue.is_empty() && duels.has_unread())
    }

    pub(super) async fn request_draw(
        &self,
        Snapshot { status, time, .. }: &Snapshot,
    ) -> Result<()> {
        let fee = self.game.settings().await?.fee(Purchase::Draw);
        let is_open = status.last_draw <= status.settled && *time >= status.next_draw_at;
        let is_worth_it =
            status.supply[Set::Gabimon as usize] >= MIN_ENTRANTS && status.pot >= fee * POT_TO_FEE;
        if !(is_open && is_worth_it) {
            return Ok(());
        }
        let sent = self.game.signed_by(&self.signer).send_urgently(messages::request_draw()).await;
        if let Some(request) = self.unless_race_lost(sent)? {
            self.health.draws.inc();
            tracing::info!(
                request,
                pot = amount::format(status.pot),
                "requested a tournament draw"
            );
        }
        Ok(())
    }

    /// Fees are earned as credit in the contract, but costs are paid from the balance, which must
    /// be refilled.
    pub(super) async fn withdraw(&self) -> Result<()> {
        let (balance, account) = tokio::try_join!(
            self.game.chain().balance(self.signer.account()),
            self.game.read_best(messages::account(self.signer.address())),
        )?;
        self.health.set_funds(balance, account.credit);
        if account.credit <= (balance / 4).max(self.game.settings().await?.fees.base) {
            return Ok(());
        }
        let sent = self.game.signed_by(&self.signer).send_urgently(messages::withdraw()).await;
        if let Some(amount) = self.unless_race_lost(sent)? {
            tracing::info!(amount = amount::format(amount), "withdrew earnings");
        }
        Ok(())
    }

    /// Reports a balance too low to settle with, before any player's request is kept waiting by it.
    pub(super) async fn check_funds(&self) -> Result<()> {
        let (chain, account) = (self.game.chain(), self.signer.account());
        // A request's base fee is what one small settlement is expected to cost.
        let needed = self.game.settings().await?.fees.base.max(1);
        if chain.balance(account).await? < needed {
            return Err(chain.short_of_funds(account, Some(needed)).await?);
        }
        Ok(())
    }

    /// Gives `None` for a refusal. The keeper sends only what it saw was allowed, so a refusal
    /// means that someone else did the work first.
    pub(super) fn unless_race_lost<R>(&self, sent: Result<R>) -> Result<Option<R>> {
        match sent {
            Ok(value) => Ok(Some(value)),
            Err(Error::Refused(_) | Error::Displaced) => {
                self.health.lost_races.inc();
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
