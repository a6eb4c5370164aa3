//! Reading from the contract, with a cache for handles that share their reads.

use super::Game;
use crate::{AccountId, Hash, Message, Result, chain::Call, memo::Memo, messages};

/// An answer has at most 16 KiB, so the cache holds at most 32 MiB.
pub(super) const ANSWERS_REMEMBERED: usize = 2048;

/// The contract's output for each input, in one of its states.
pub(super) type Answers = Memo<(ContractState, Vec<u8>), Vec<u8>>;

#[derive(Eq, Hash, PartialEq)]
pub(super) enum ContractState {
    At(Hash),
    /// The state from this finalized block with events until the next block with events. Answers
    /// can't change in between, since every change emits an event and no read depends on the clock.
    Since(u32),
}

impl Game {
    /// A message's answer at the latest finalized block.
    pub async fn read<R>(&self, message: Message<R>) -> Result<R> {
        self.read_at(self.chain.finalized_hash().await?, message).await
    }

    /// A message's answer at the best block, which may yet be dropped.
    pub async fn read_best<R>(&self, message: Message<R>) -> Result<R> {
        self.read_at(self.chain.best_hash().await?, message).await
    }

    pub async fn read_at<R>(&self, block: Hash, message: Message<R>) -> Result<R> {
        self.require_message(&message.data).await?;
        self.read_unchecked(block, message).await
    }

    pub(super) async fn read_unchecked<R>(&self, block: Hash, message: Message<R>) -> Result<R> {
        let Some(tips) = self.chain.shared_tips().await? else {
            return message.output(&self.output(block, &message.data).await?);
        };
        let (status, mut state) = (messages::status(), ContractState::At(block));
        if [tips.best.hash, tips.finalized.hash].contains(&block) && message.data != status.data {
            let link =
                self.read_cached(ContractState::At(block), block, &status).await?.latest_link;
            if link <= tips.finalized.number {
                state = ContractState::Since(link);
            }
        }
        self.read_cached(state, block, &message).await
    }

    async fn read_cached<R>(
        &self,
        state: ContractState,
        block: Hash,
        message: &Message<R>,
    ) -> Result<R> {
        let fetch = self.output(block, &message.data);
        message.output(&self.answers.get((state, message.data.clone()), fetch).await?)
    }

    async fn output(&self, block: Hash, data: &[u8]) -> Result<Vec<u8>> {
        let call = Call::message(self.address, 0, data.into());
        Box::pin(self.chain.execute(AccountId::READER, &call, Some(block))).await?.output
    }
}
