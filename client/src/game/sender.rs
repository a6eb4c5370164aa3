//! Signing the game's messages with a key, and sending them.

use super::Game;
use crate::{
    Error, Message, Prepared, Receipt, Result, Signer, Transaction,
    beacon::Source,
    chain::{Until, Urgent},
};

/// A game, and the key that signs for one of its players. See [`Game::signed_by`].
#[derive(Clone, Copy, Debug)]
pub struct Sender<'a> {
    pub(super) game: &'a Game,
    pub(super) signer: &'a Signer,
}

impl Sender<'_> {
    /// Maps the account if the chain needs that, dry-runs, signs, sends and waits for finality.
    pub async fn send<R>(self, message: Message<R>) -> Result<Receipt<R>> {
        Box::pin(self.send_until(message, Until::Final)).await
    }

    /// Sends a message and waits only for a block, which may yet be dropped.
    pub async fn send_until_included<R>(self, message: Message<R>) -> Result<Receipt<R>> {
        Box::pin(self.send_until(message, Until::Included)).await
    }

    /// Sends with no dry run and generous limits, so a refusal reaches a block and pays its fee.
    pub async fn send_unchecked<R>(self, message: Message<R>) -> Result<Receipt<R>> {
        let call = self.game.call(&message).await?;
        let receipt = self.game.chain.submit_unchecked(self.signer, &call).await?;
        let value = message.outcome(&receipt.events);
        Ok(receipt.with(value.ok_or_else(|| Error::unreadable("a read-only message's receipt"))?))
    }

    /// Signs without sending. Save the result before calling [`crate::Chain::confirm`], so that it
    /// can be confirmed again after an interruption without paying twice.
    pub async fn sign<R>(self, prepared: &Prepared<R>) -> Result<Transaction> {
        self.game.chain.make_ready(self.signer, prepared).await?;
        self.game.chain.sign(self.signer, prepared).await
    }

    /// Sends [`Game::next_settlement`], waits for finality, and gives how many requests it settled.
    pub async fn settle_next(self, source: &impl Source) -> Result<Option<Receipt<u32>>> {
        Box::pin(self.settle_until(source, Until::Final)).await
    }

    /// Sends [`Game::next_settlement`] and waits only for a block, so that the next round can follow.
    pub async fn include_settlement(self, source: &impl Source) -> Result<Option<Receipt<u32>>> {
        Box::pin(self.settle_until(source, Until::Included)).await
    }

    /// Sends a message and waits for a block. If this transaction or an earlier one of the account
    /// gets stuck, it is replaced.
    pub(crate) async fn send_urgently<R: Clone>(self, message: Message<R>) -> Result<R> {
        let (urgent, expected) = Box::pin(self.hand_over(&message)).await?;
        let receipt = self.game.chain.follow_urgent(self.signer, urgent).await?.outcome?;
        Ok(message.outcome(&receipt.events).unwrap_or(expected))
    }

    /// Dry-runs and sends, for [`crate::Chain::follow_urgent`] to follow. Also gives the dry run's
    /// answer.
    pub(crate) async fn hand_over<R: Clone>(self, message: &Message<R>) -> Result<(Urgent, R)> {
        let Self { game, signer } = self;
        game.chain.ensure_mapped(signer).await?;
        let call = game.call(message).await?;
        let prepared = game.prepare(signer.account(), message.clone()).await?;
        let transaction = game.chain.hand_over(signer, &prepared.call).await?;
        let (contract, calls) = (game.address, vec![call]);
        Ok((Urgent { transaction, contract, calls, builds_on_earlier: false }, prepared.expected))
    }

    async fn send_until<R>(self, message: Message<R>, until: Until) -> Result<Receipt<R>> {
        let Self { game, signer } = self;
        game.chain.ensure_mapped(signer).await?;
        let prepared = game.prepare(signer.account(), message).await?;
        game.chain.send_prepared(signer, prepared, until).await
    }

    async fn settle_until(
        self,
        source: &impl Source,
        until: Until,
    ) -> Result<Option<Receipt<u32>>> {
        self.game.chain.ensure_mapped(self.signer).await?;
        match self.game.next_settlement(self.signer.account(), source).await? {
            Some(message) => self.send_until(message, until).await.map(Some),
            None => Ok(None),
        }
    }
}
