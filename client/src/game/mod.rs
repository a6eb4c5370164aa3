//! A deployed contract: reading it, and sending it messages.

mod actions;
mod ledger;
mod matches;
mod pages;
mod queue;
mod reading;
mod settlement;
mod settling;

pub(crate) use queue::KEEPERS_HEAD_START;
pub use queue::Pending;
pub use settlement::Settlement;

use crate::{
    AccountId, Chain, DryRun, Error, Message, Payment, Prepared, Progress, Receipt, Result, Signer,
    SignerPayload, Transaction,
    chain::{Call, Until, Urgent},
    memo::Memo,
    messages,
};
use chimera_rules::protocol::{Address, Amount, Settings, VERSION};
use std::sync::Arc;
use tokio::sync::OnceCell;

/// A chain and a contract on it. Clones share the connection.
#[derive(Clone, Debug)]
pub struct Game {
    chain: Chain,
    address: Address,
    settings: Arc<OnceCell<Settings>>,
    version: Arc<OnceCell<u32>>,
    answers: Arc<reading::Answers>,
}

impl Game {
    /// Checks nothing, so it serves for any contract. Players use [`crate::Deployment::connect`].
    pub fn new(chain: Chain, address: Address) -> Self {
        let answers = Arc::new(Memo::holding(reading::ANSWERS_REMEMBERED));
        Self { chain, address, settings: Arc::default(), version: Arc::default(), answers }
    }

    /// The same game, on [`Chain::sharing_reads`].
    pub fn sharing_reads(&self) -> Self {
        Self { chain: self.chain.sharing_reads(), ..self.clone() }
    }

    /// The chain that it is on.
    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// The contract's address.
    pub fn address(&self) -> Address {
        self.address
    }

    /// Prices and periods. They never change, so they are read once.
    pub async fn settings(&self) -> Result<&Settings> {
        self.settings.get_or_try_init(|| self.read(messages::settings())).await
    }

    /// The protocol that the contract speaks, if this program knows it. It is read once.
    pub async fn version(&self) -> Result<u32> {
        let read = async || self.ask(self.chain.finalized_hash().await?, messages::version()).await;
        match *self.version.get_or_try_init(read).await? {
            known @ 1..=VERSION => Ok(known),
            unknown => Err(Error::WrongVersion(unknown)),
        }
    }

    async fn require_v2(&self) -> Result<()> {
        if Box::pin(self.version()).await? == 1 { Err(Error::ContractTooOld) } else { Ok(()) }
    }

    /// What would happen, and what it would cost, if `origin` sent this after the best block.
    pub async fn dry_run<R>(&self, origin: AccountId, message: Message<R>) -> Result<DryRun<R>> {
        self.chain.dry_run(origin, &self.call(&message).await?, &message).await
    }

    /// Dry-runs a message and checks that `origin` can pay. [`Game::submit`] then sends it.
    ///
    /// For a message that rolls dice it also checks the chain's clock, which may take one slot.
    pub async fn prepare<R>(&self, origin: AccountId, message: Message<R>) -> Result<Prepared<R>> {
        if message.needs_true_clock() {
            self.chain.check_clock().await?;
        }
        self.quote(origin, message).await
    }

    /// As [`Game::prepare`], but it leaves the clock to be checked at signing.
    pub async fn quote<R>(&self, origin: AccountId, message: Message<R>) -> Result<Prepared<R>> {
        let prepared =
            Box::pin(self.chain.prepare(origin, &self.call(&message).await?, &message)).await?;
        if message.stakes_in_match() {
            self.check_reserve(origin, prepared.cost.total()).await?;
        }
        Ok(prepared)
    }

    /// Signs and sends, mapping the account first if the chain needs that, and waits for finality.
    pub async fn submit<R>(&self, signer: &Signer, prepared: Prepared<R>) -> Result<Receipt<R>> {
        self.chain.submit(signer, prepared).await
    }

    /// Maps the account if it needs that, dry-runs, signs, sends and waits for finality.
    pub async fn send<R>(&self, signer: &Signer, message: Message<R>) -> Result<Receipt<R>> {
        Box::pin(self.send_until(signer, message, Until::Final)).await
    }

    /// As [`Game::send`], but it waits only for a block, which may yet be dropped.
    pub async fn include<R>(&self, signer: &Signer, message: Message<R>) -> Result<Receipt<R>> {
        Box::pin(self.send_until(signer, message, Until::Included)).await
    }

    /// As [`Game::include`], for a message that must not be kept waiting. A transaction that is
    /// stuck, this one or an earlier one of the account, is replaced.
    pub(crate) async fn press<R: Clone>(&self, signer: &Signer, message: Message<R>) -> Result<R> {
        let (urgent, expected) = Box::pin(self.hand_over(signer, &message)).await?;
        let receipt = self.chain.press(signer, urgent).await?.outcome?;
        Ok(message.outcome(&receipt.events).unwrap_or(expected))
    }

    /// Dry-runs and sends, for [`Chain::press`] to follow. It also gives the dry run's answer.
    pub(crate) async fn hand_over<R: Clone>(
        &self,
        signer: &Signer,
        message: &Message<R>,
    ) -> Result<(Urgent, R)> {
        self.chain.ensure_mapped(signer).await?;
        let call = self.call(message).await?;
        let prepared = self.prepare(signer.account(), message.clone()).await?;
        let transaction = self.chain.hand_over(signer, &prepared.call).await?;
        let (contract, calls) = (self.address, vec![call]);
        Ok((Urgent { transaction, contract, calls, builds_on_earlier: false }, prepared.expected))
    }

    async fn send_until<R>(
        &self,
        signer: &Signer,
        message: Message<R>,
        until: Until,
    ) -> Result<Receipt<R>> {
        self.chain.ensure_mapped(signer).await?;
        let prepared = self.prepare(signer.account(), message).await?;
        self.chain.send_prepared(signer, prepared, until).await
    }

    /// Sends with no dry run and generous limits, so a refusal reaches a block and pays its fee.
    pub async fn send_unchecked<R>(
        &self,
        signer: &Signer,
        message: Message<R>,
    ) -> Result<Receipt<R>> {
        let receipt = self.chain.submit_unchecked(signer, &self.call(&message).await?).await?;
        let value = message.outcome(&receipt.events);
        Ok(receipt.with(value.ok_or_else(|| Error::unreadable("a read-only message's receipt"))?))
    }

    /// Signs without sending. Save the result before [`Game::confirm`], and a program that is
    /// interrupted can confirm it again without paying twice.
    pub async fn sign<R>(&self, signer: &Signer, prepared: &Prepared<R>) -> Result<Transaction> {
        self.chain.make_ready(signer, prepared).await?;
        self.chain.sign(signer, prepared).await
    }

    /// Sends a transaction unless it is already in a block, and waits for finality. It is safe to
    /// repeat. After [`Error::Dropped`] the transaction can never take effect, and after
    /// [`Error::Rejected`] or [`Error::InsufficientFunds`] the node has not taken it.
    pub async fn confirm(&self, transaction: &Transaction) -> Result<Receipt<()>> {
        self.confirm_with(transaction, |_| ()).await
    }

    /// As [`Game::confirm`], and `report` is told how far it has come at every look.
    pub async fn confirm_with(
        &self,
        transaction: &Transaction,
        report: impl FnMut(&Progress),
    ) -> Result<Receipt<()>> {
        Box::pin(self.chain.confirm(transaction, Some(self.address), report)).await
    }

    /// Says at once how far anyone's transaction has come, and sends it if no block has it. It is
    /// safe to repeat. Only a call to this contract, or its sender's mapping, is accepted.
    ///
    /// A node's refusal counts as [`Progress::Dropped`], unless the transaction `was_taken` before.
    pub async fn relay(&self, transaction: &Transaction, was_taken: bool) -> Result<Progress> {
        self.chain.check_relayed(transaction, self.address).await?;
        self.chain.advance(transaction, Some(self.address), was_taken).await
    }

    /// What a browser wallet's `signPayload` takes.
    pub async fn signer_payload<R>(
        &self,
        account: AccountId,
        prepared: &Prepared<R>,
    ) -> Result<SignerPayload> {
        self.chain.signer_payload(account, prepared).await
    }

    /// Joins a payload and a wallet's signature, which starts with the key's type. It sends nothing.
    pub async fn assemble(&self, payload: &SignerPayload, signature: &[u8]) -> Result<Transaction> {
        self.chain.assemble(payload, signature, self.address).await
    }

    /// Takes a wallet's whole `signedTransaction`, if it has the payload's call, account, nonce and
    /// lifetime. It sends nothing.
    pub async fn adopt(&self, payload: &SignerPayload, signed: &[u8]) -> Result<Transaction> {
        self.chain.adopt(payload, signed, self.address).await
    }

    /// Sends what a wallet signed, and waits for finality. `signature` is the wallet's bytes,
    /// which start with the key's type. Only calls to this contract are sent. It is safe to repeat.
    pub async fn submit_signed(
        &self,
        payload: &SignerPayload,
        signature: &[u8],
    ) -> Result<Receipt<()>> {
        self.confirm(&self.assemble(payload, signature).await?).await
    }

    async fn call<R>(&self, message: &Message<R>) -> Result<Call> {
        if message.needs_v2() {
            self.require_v2().await?;
        }
        let value: Amount = match message.value {
            Payment::Exact(amount) => amount,
            // Where there is no price, the contract is left to say why.
            Payment::Quoted(purchase) => self.settings().await?.cost(purchase).unwrap_or(0),
        };
        Ok(Call::message(self.address, self.chain.token().to_native(value)?, message.data.clone()))
    }
}
