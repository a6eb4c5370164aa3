//! The keeper's jobs besides settling.

use super::{Keeper, View, duels::Watchlist};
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
    /// Gives whether there is more to read at once.
    pub(super) async fn close_duels(&self, duels: &mut Watchlist) -> Result<bool> {
        let overdue = duels.overdue(&self.game, self.api.as_ref()).await?;
        // One by one, so that a settlement never queues behind more than one for the key's nonce.
        let (mut sent, mut failure) = (Vec::new(), Ok(()));
        for &duel in &overdue {
            let handed =
                self.game.signed_by(&self.signer).hand_over(&messages::close_duel(duel)).await;
            match self.unless_forestalled(handed) {
                Ok(handed) => sent.extend(handed.map(|(urgent, ())| (duel, urgent))),
                // Those that are on their way are still followed, or the next turn would send them again.
                Err(error) => {
                    failure = Err(error);
                    break;
                }
            }
        }
        let close = async |(duel, urgent)| {
            let chain = self.game.chain();
            let closing = chain.press(&self.signer, urgent).await;
            let Some(closing) = self.unless_forestalled(closing)? else { return Ok(()) };
            // The watchlist goes by finalized blocks, and would name this duel again until then.
            chain.finalized_after(closing.block.number - 1, Duration::MAX).await?;
            if self.unless_forestalled(closing.outcome)?.is_some() {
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

    pub(super) async fn request_draw(&self, View { status, time, .. }: &View) -> Result<()> {
        let fee = self.game.settings().await?.fee(Purchase::Draw);
        let is_open = status.last_draw <= status.settled && *time >= status.next_draw_at;
        let is_worth_it =
            status.supply[Set::Gabimon as usize] >= MIN_ENTRANTS && status.pot >= fee * POT_TO_FEE;
        if !(is_open && is_worth_it) {
            return Ok(());
        }
        let sent = self.game.signed_by(&self.signer).press(messages::request_draw()).await;
        if let Some(request) = self.unless_forestalled(sent)? {
            self.health.draws.inc();
            tracing::info!(
                request,
                pot = amount::format(status.pot),
                "requested a tournament draw"
            );
        }
        Ok(())
    }

    /// Fees are earned as credit but costs are paid from the balance, which would else run dry.
    pub(super) async fn withdraw(&self) -> Result<()> {
        let (balance, account) = tokio::try_join!(
            self.game.chain().balance(self.signer.account()),
            self.game.read_best(messages::account(self.signer.address())),
        )?;
        self.health.set_funds(balance, account.credit);
        if account.credit <= (balance / 4).max(self.game.settings().await?.fees.base) {
            return Ok(());
        }
        let sent = self.game.signed_by(&self.signer).press(messages::withdraw()).await;
        if let Some(amount) = self.unless_forestalled(sent)? {
            tracing::info!(amount = amount::format(amount), "withdrew earnings");
        }
        Ok(())
    }

    /// Says that it could not settle before a player is kept waiting to find that out.
    pub(super) async fn check_funds(&self) -> Result<()> {
        let (chain, account) = (self.game.chain(), self.signer.account());
        // A request's base fee is what one small settlement is expected to cost.
        let needed = self.game.settings().await?.fees.base.max(1);
        if chain.balance(account).await? < needed {
            return Err(chain.short_of_funds(account, Some(needed)).await?);
        }
        Ok(())
    }

    /// The message was seen to be allowed, so a refusal means that someone was quicker.
    pub(super) fn unless_forestalled<R>(&self, sent: Result<R>) -> Result<Option<R>> {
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
