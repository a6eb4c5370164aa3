//! The keeper's jobs besides settling and closing.

use super::{Keeper, Snapshot};
use crate::{Error, Result, messages};
use chimera_play::{amount, market::pot_after_draw};
use chimera_rules::Set;

impl Keeper {
    pub(super) async fn request_draw(
        &self,
        Snapshot { status, time, .. }: &Snapshot,
    ) -> Result<()> {
        let (entrants, settings) =
            (status.supply[Set::Gabimon as usize], self.game.settings().await?);
        let is_open = status.last_draw <= status.settled && *time >= status.next_draw_at;
        if !is_open || pot_after_draw(entrants, status.pot, settings).is_err() {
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
