//! The one way that a command pays: dry run, cost, signature, journal, and then the chain.

use crate::{
    app::App,
    failure::{self, fail},
    identity::Identity,
    online::Online,
    output::merged,
    precautions, service,
    stages::Stages,
};
use anyhow::{Context, Result};
use chimera_client::{
    Cost, Error, Message, Prepared, Progress, Receipt, Signer, Token,
    folder::{
        journal::{Entry, Record},
        turn::{Turn, Turns},
    },
    random,
};
use chimera_play::{Action, Intent};
use chimera_rules::protocol::{Address, TOKEN};
use serde_json::{Value, json};
use std::{ops::Deref, time::Duration};

/// A command with the same key in another folder may take the nonce first, which costs nothing.
const ATTEMPTS: u32 = 10;
/// Fees are told to four decimals.
const STEP: u128 = TOKEN / 10_000;
const PICK_UP: &str = "Run the same command again to pick it up without paying twice";

/// A connection and a key.
pub struct Player<'a> {
    online: Online<'a>,
    pub signer: Signer,
    turns: Turns,
}

impl<'a> Deref for Player<'a> {
    type Target = Online<'a>;

    fn deref(&self) -> &Online<'a> {
        &self.online
    }
}

/// A transaction that took effect. Until it is finished, the same command finds it again.
#[must_use]
pub struct Paid {
    pub receipt: Receipt<()>,
    pub entry: Entry,
}

impl<'a> Player<'a> {
    pub async fn connect(app: &'a App) -> Result<Self> {
        Self::on(Online::connect(app).await?)
    }

    pub fn on(online: Online<'a>) -> Result<Self> {
        let signer = Identity::require(online.app)?.signer(online.app.out)?;
        online.game.chain().check_signer(&signer)?;
        let turns = Turns::new(&online.folder, signer.address());
        Ok(Self { online, signer, turns })
    }

    pub fn own_address(&self) -> Address {
        self.signer.address()
    }

    /// A command line for whoever may accept the player's offer. On the development chain it works as pasted.
    pub fn opponents_command(&self, arguments: &str, invited: Option<Address>) -> String {
        let name = match invited {
            Some(address) => self.local_name(address),
            None => (self.local_name(self.own_address()) == Some("alice")).then_some("bob"),
        };
        match name.filter(|_| self.game.chain().is_development()) {
            Some(name) => self.app.command_elsewhere(format!("{arguments} --as {name}")),
            None => self.app.offline_command(arguments),
        }
    }

    /// Picks up an interrupted `action`, or else sends it.
    pub async fn act(&self, action: Action) -> Result<Paid> {
        self.act_after(async { Ok(()) }, action).await
    }

    /// As [`Player::act`]. `checks` run only before a new transaction, since they may no longer
    /// hold once one has taken effect.
    pub async fn act_after(
        &self,
        checks: impl Future<Output = Result<()>>,
        action: Action,
    ) -> Result<Paid> {
        self.pursue(Intent::Exactly(action.clone()), async { checks.await.map(|()| action) }).await
    }

    /// Picks up an interrupted `intent`, or else awaits the `action` that it comes to, and sends it.
    pub async fn pursue(
        &self,
        intent: Intent,
        action: impl Future<Output = Result<Action>>,
    ) -> Result<Paid> {
        self.pay(&intent.to_string(), async { self.message_for(action.await?).await }).await
    }

    pub async fn message_for(&self, action: Action) -> Result<Message<Vec<u8>>> {
        self.game.message_for(action).await?.context("That action is not a call to the contract")
    }

    /// As [`Player::pursue`], for any message. An operator's commands are no player's actions.
    pub async fn pay<R>(
        &self,
        intent: &str,
        message: impl Future<Output = Result<Message<R>>>,
    ) -> Result<Paid> {
        if let Some(paid) = self.resume(Some(intent)).await? {
            return Ok(paid);
        }
        let prepared = self.prepare(intent, message.await?).await?;
        self.send(intent, &prepared).await
    }

    /// An interrupted transaction that took effect: for this intent, or with `None` for any.
    pub async fn resume(&self, intent: Option<&str>) -> Result<Option<Paid>> {
        let wanted = |record: &Record| {
            self.owns(record) && intent.is_none_or(|intent| intent == record.intent)
        };
        while let Some(entry) = Entry::adopt(&self.folder, wanted)? {
            let out = self.app.out;
            out.note(format!("Picking up the interrupted `{}`.", entry.record.intent));
            match self.confirm(entry, self.turns.wait().await).await? {
                Ok(paid) => {
                    out.note(format!(
                        "It took effect in block {}, so nothing more is paid.",
                        paid.receipt.block.number
                    ));
                    return Ok(Some(paid));
                }
                Err(_) => out.note("It never took effect."),
            }
        }
        Ok(None)
    }

    /// Dry-runs a message, shows its cost, and lets a person back out unless the tokens are play money.
    pub async fn prepare<R>(&self, intent: &str, message: Message<R>) -> Result<Prepared<R>> {
        let (out, chain, account) = (self.app.out, self.game.chain(), self.signer.account());
        let (mapped, (), lag) = tokio::join!(
            precautions::map_account(out, chain, &self.signer),
            precautions::warn_of_stall(self, &message),
            precautions::clock_lag(chain, &message),
        );
        mapped?;
        let dry_run = match lag {
            None => self.game.quote(account, message).await,
            Some(lag) => {
                out.warn(format!("The chain's clock is {lag} s behind yours."));
                let _waiting = out.waiting("Preparing the transaction");
                self.game.prepare(account, message).await
            }
        };
        self.approve(intent, dry_run)
    }

    /// The part of [`Player::prepare`] that follows the dry run.
    pub fn approve<R>(
        &self,
        intent: &str,
        dry_run: Result<Prepared<R>, Error>,
    ) -> Result<Prepared<R>> {
        let (out, chain) = (self.app.out, self.game.chain());
        let prepared = match dry_run {
            Err(error @ Error::InsufficientFunds { development: true, .. }) => {
                fail!(
                    "insufficient_funds",
                    "{error} This does so: {}",
                    self.app.own_command("account fund")
                )
            }
            prepared => prepared?,
        };
        out.note(format!("`{intent}` {}.", describe_effect(chain.token(), &prepared)));
        if !chain.is_development() {
            out.confirm("Send it?")?;
        }
        Ok(prepared)
    }

    pub async fn send<R>(&self, intent: &str, prepared: &Prepared<R>) -> Result<Paid> {
        let (pays, mut attempt) = (prepared.cost.value > 0, 1);
        loop {
            let turn = self.turns.wait().await;
            let transaction = self.game.signed_by(&self.signer).sign(prepared).await?;
            let (contract, sender) = (self.game.address(), self.own_address());
            let record = Record { contract, sender, intent: intent.into(), pays, transaction };
            match self.confirm(Entry::begin(&self.folder, record)?, turn).await? {
                Err(Error::Dropped) if attempt < ATTEMPTS => {
                    // All who lost a nonce learn of it at once, and would otherwise clash again.
                    let pause = u64::from(random()?[0]) * u64::from(attempt);
                    tokio::time::sleep(Duration::from_millis(pause)).await;
                    attempt += 1;
                }
                fate => {
                    let paid = fate?;
                    self.forget_superseded()?;
                    return Ok(paid);
                }
            }
        }
    }

    /// An interrupted `sell` must not answer for a new one after an `unsell`. What only cost a fee
    /// is therefore forgotten once a later transaction has had its turn.
    fn forget_superseded(&self) -> Result<()> {
        while let Some(entry) =
            Entry::adopt(&self.folder, |record| self.owns(record) && !record.pays)?
        {
            entry.finish()?;
        }
        Ok(())
    }

    fn owns(&self, record: &Record) -> bool {
        (record.contract, record.sender) == (self.game.address(), self.own_address())
    }

    /// Prints the result of a transaction, with its block and hash in JSON, and finishes it.
    pub fn report(&self, paid: Paid, json: Value, text: impl FnOnce() -> String) -> Result<()> {
        self.report_each(paid, [(json, text())])
    }

    /// As [`Player::report`], for a transaction with a result for each of several cards.
    pub fn report_each(
        &self,
        paid: Paid,
        results: impl IntoIterator<Item = (Value, String)>,
    ) -> Result<()> {
        let Receipt { block, transaction, .. } = &paid.receipt;
        let place = json!({ "block": block.number, "transaction": transaction });
        for (json, text) in results {
            self.app.out.result(merged(json, place.clone()), || text);
        }
        paid.entry.finish()
    }

    /// An error after which the journal's entry stays, since the transaction may have taken effect.
    pub fn unfinished(&self, entry: &Entry, error: impl Into<anyhow::Error>) -> anyhow::Error {
        let error = error.into();
        let (message, path) = (failure::message(&error), entry.path.display());
        error.context(format!("{message} {PICK_UP}, or delete {path} to forget it."))
    }

    /// The inner error is a certain failure, and the outer one leaves the fate unknown.
    async fn confirm(&self, entry: Entry, turn: Turn<'_>) -> Result<Result<Paid, Error>> {
        service::exit_on_interrupt(self.app.out, PICK_UP);
        // The pace only words the wait, so failing to learn it must stop nothing.
        let pace = self.game.chain().pace().await.unwrap_or_default();
        let mut stages = Stages::new(self.app.out, &entry.record.intent, pace);
        let mut turn = Some(turn);
        let report = move |progress: &Progress| {
            turn.take();
            stages.show(progress);
        };
        match self
            .game
            .chain()
            .confirm(&entry.record.transaction, Some(self.game.address()), report)
            .await
        {
            Ok(receipt) => Ok(Ok(Paid { receipt, entry })),
            Err(error) if error.is_certain_failure() => entry.finish().map(|()| Err(error)),
            Err(error) => Err(self.unfinished(&entry, error)),
        }
    }
}

/// What a transaction does to the balance, as the rest of a sentence about it.
fn describe_effect<R>(token: &Token, Prepared { cost, refund, .. }: &Prepared<R>) -> String {
    let rounded_down = |amount: u128| token.format(amount / STEP * STEP);
    match refund.checked_sub(cost.total()) {
        _ if *refund < STEP => format!("costs {}", describe_cost(token, *cost)),
        Some(gain) => format!(
            "adds at least {} to your balance: the chain returns a deposit that is more than its fee",
            rounded_down(gain)
        ),
        None => format!(
            "costs {}, and the chain returns a deposit of {}",
            describe_cost(token, *cost),
            rounded_down(*refund)
        ),
    }
}

/// Such as `3 PAS, plus a storage deposit of 0.0402 PAS and a fee of at most 0.0211 PAS`. The chain gives
/// back the part of the fee that is for unused weight, which no dry run can foretell.
pub fn describe_cost(token: &Token, cost: Cost) -> String {
    let rounded_up = |amount: u128| token.format(amount.div_ceil(STEP) * STEP);
    let mut text = format!("a fee of at most {}", rounded_up(cost.fee));
    if cost.deposit > 0 {
        text = format!("a storage deposit of {} and {text}", rounded_up(cost.deposit));
    }
    if cost.value > 0 {
        text = format!("{}, plus {text}", token.format(cost.value));
    }
    text
}
