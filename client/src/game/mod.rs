//! A deployed contract: reading its state, and dry-running messages.

mod actions;
mod contests;
mod ledger;
mod pages;
mod queue;
mod reading;
mod sender;
mod settlement;
mod waiting;

pub(crate) use queue::KEEPERS_HEAD_START;
pub use queue::Pending;
pub use sender::Sender;
pub use settlement::Settlement;

use crate::{
    AccountId, Chain, DryRun, Error, Message, Prepared, Result, Signer, Successor, Wallets,
    chain::Call, memo::Memo, messages,
};
use chimera_play::{Ability, calls::Payment};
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
    moved_to: Option<Arc<Successor>>,
}

impl Game {
    /// Makes no check that the contract is Chimera's. Players use [`crate::Deployment::connect`].
    pub fn new(chain: Chain, address: Address) -> Self {
        let answers = Arc::new(Memo::with_capacity(reading::ANSWERS_REMEMBERED));
        let (settings, version) = Default::default();
        Self { chain, address, settings, version, answers, moved_to: None }
    }

    /// The same game, refusing to mint, craft or buy if its cards have moved to a `successor`.
    pub fn marked(self, successor: Option<Successor>) -> Self {
        Self { moved_to: successor.map(Arc::new), ..self }
    }

    pub fn moved_to(&self) -> Option<&Successor> {
        self.moved_to.as_deref()
    }

    /// The same game, on [`Chain::sharing_reads`].
    pub fn sharing_reads(&self) -> Self {
        Self { chain: self.chain.sharing_reads(), ..self.clone() }
    }

    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    pub fn address(&self) -> Address {
        self.address
    }

    /// Prices and periods. They never change, so they are read once.
    pub async fn settings(&self) -> Result<&Settings> {
        self.settings.get_or_try_init(|| self.read(messages::settings())).await
    }

    /// The contract's protocol version, read once. Fails for a version that this program doesn't know.
    pub async fn version(&self) -> Result<u32> {
        let read = async || {
            self.read_unchecked(self.chain.finalized_hash().await?, messages::version()).await
        };
        match *self.version.get_or_try_init(read).await? {
            known @ 1..=VERSION => Ok(known),
            unknown => Err(Error::WrongVersion(unknown)),
        }
    }

    pub async fn can(&self, ability: Ability) -> Result<bool> {
        Ok(ability.is_in(Box::pin(self.version()).await?))
    }

    /// Refuses what this game's contract is too old for, or has no use for.
    pub async fn require(&self, ability: Ability) -> Result<()> {
        if self.can(ability).await? {
            return Ok(());
        }
        Err(ability.why_retired().map_or(Error::ContractTooOld, Error::Retired))
    }

    async fn require_message(&self, data: &[u8]) -> Result<()> {
        for ability in Ability::needed_by(data) {
            self.require(ability).await?;
        }
        Ok(())
    }

    pub fn signed_by<'a>(&'a self, signer: &'a Signer) -> Sender<'a> {
        Sender { game: self, signer }
    }

    pub fn wallets(&self) -> Wallets<'_> {
        Wallets::new(&self.chain, self.address)
    }

    /// What would happen, and what it would cost, if `origin` sent this after the best block.
    pub async fn dry_run<R>(&self, origin: AccountId, message: Message<R>) -> Result<DryRun<R>> {
        self.chain.dry_run(origin, &self.call(&message).await?, &message).await
    }

    /// Dry-runs a message and checks that `origin` can pay. [`Chain::submit`] then sends it.
    ///
    /// For a message that rolls dice it also checks the chain's clock, which may take one slot.
    pub async fn prepare<R>(&self, origin: AccountId, message: Message<R>) -> Result<Prepared<R>> {
        if message.needs_true_clock() {
            self.chain.check_clock().await?;
        }
        self.prepare_without_clock_check(origin, message).await
    }

    /// Like [`Game::prepare`], but never waits: the chain's clock is checked only at signing.
    pub async fn prepare_without_clock_check<R>(
        &self,
        origin: AccountId,
        message: Message<R>,
    ) -> Result<Prepared<R>> {
        let prepared =
            Box::pin(self.chain.prepare(origin, &self.call(&message).await?, &message)).await?;
        if message.stakes_in_match() {
            self.check_reserve(origin, prepared.cost.total()).await?;
        }
        Ok(prepared)
    }

    async fn call<R>(&self, message: &Message<R>) -> Result<Call> {
        self.require_message(&message.data).await?;
        if let Some(successor) = self.moved_to().filter(|_| message.pays_for_card()) {
            return Err(Error::Moved(successor.clone()));
        }
        let value: Amount = match message.value {
            Payment::Exact(amount) => amount,
            // An invalid purchase has no price. Paying nothing lets the contract give the reason.
            Payment::Quoted(purchase) => self.settings().await?.cost(purchase).unwrap_or(0),
            Payment::Entry { kind, side, stake } => {
                self.settings().await?.purse(kind, stake).payment(side)
            }
        };
        Ok(Call::message(self.address, self.chain.token().to_native(value)?, message.data.clone()))
    }
}
