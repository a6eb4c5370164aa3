//! The keeper's jobs besides settling.

use super::{Keeper, View, duels::Watchlist};
use crate::{Error, Result, chain::Until, format_amount, messages};
use chimera_rules::{
    Set,
    protocol::{Amount, Purchase},
    tournament::MIN_ENTRANTS,
};

/// A draw is worth asking for once its fee is at most a third of the pot.
const POT_TO_FEE: Amount = 3;

impl Keeper {
    /// Gives whether there is more to read at once.
    pub(super) async fn close_duels(&self, duels: &mut Watchlist) -> Result<bool> {
        let overdue = duels.overdue(&self.game, self.api.as_ref()).await?;
        let (chain, contract) = (self.game.chain(), Some(self.game.address()));
        if !overdue.is_empty() {
            chain.ensure_mapped(&self.signer).await?;
        }
        // One by one, so that a settlement never queues behind more than one for the key's nonce.
        let mut sent = Vec::new();
        for &duel in &overdue {
            let prepared = self.game.prepare(self.signer.account(), messages::close_duel(duel));
            if let Some(prepared) = self.unless_forestalled(prepared.await)? {
                sent.push((duel, chain.hand_over(&self.signer, &prepared.call).await?));
            }
        }
        // The watchlist goes by finalized blocks, and would name these duels again until then.
        // Once the last is final so are the others, and they take one look each.
        for (duel, transaction) in sent.iter().rev() {
            let closing = chain.follow(transaction, contract, Until::Final, |_| ()).await?;
            if self.unless_forestalled(closing.outcome)?.is_some() {
                self.health.closed.inc();
                tracing::info!(duel, "closed an overdue duel");
            }
        }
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
        let sent = self.game.include(&self.signer, messages::request_draw()).await;
        if let Some(request) = self.unless_forestalled(sent.map(|receipt| receipt.value))? {
            self.health.draws.inc();
            tracing::info!(request, pot = format_amount(status.pot), "requested a tournament draw");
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
        let sent = self.game.include(&self.signer, messages::withdraw()).await;
        if let Some(amount) = self.unless_forestalled(sent.map(|receipt| receipt.value))? {
            tracing::info!(amount = format_amount(amount), "withdrew earnings");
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
            Err(Error::Refused(_) | Error::RefusedV2(_)) => {
                self.health.lost_races.inc();
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
