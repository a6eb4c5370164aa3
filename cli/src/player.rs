//! The one way that a command pays: dry run, cost, signature, journal, and then the chain.

use crate::{
    app::App,
    commands::fund,
    failure::{self, fail},
    identity::Identity,
    online::Online,
    output::merged,
    precautions,
    render::cost::describe_effect,
    stages::Stages,
};
use anyhow::{Context, Result};
use chimera_client::{
    Error, Message, Prepared, Receipt, Signer,
    folder::{
        journal::how_to_resume,
        outbox::{News, Outbox, Paid},
    },
    shortfall,
};
use chimera_play::{Action, Intent};
use chimera_rules::protocol::Address;
use serde_json::{Value, json};
use std::ops::Deref;

pub struct Player<'a> {
    online: Online<'a>,
    pub signer: Signer,
    outbox: Outbox,
}

/// A transaction that a block has. That block may yet be dropped, so [`Player::confirm`] must follow.
#[must_use]
pub struct Included {
    paid: Paid,
    stages: Stages,
}

impl Included {
    pub fn receipt(&self) -> &Receipt<()> {
        &self.paid.receipt
    }
}

impl<'a> Deref for Player<'a> {
    type Target = Online<'a>;

    fn deref(&self) -> &Online<'a> {
        &self.online
    }
}

impl<'a> Player<'a> {
    pub async fn connect(app: &'a App) -> Result<Self> {
        Self::on(Online::connect(app).await?)
    }

    pub fn on(online: Online<'a>) -> Result<Self> {
        let signer = Identity::require(online.app)?.signer(online.app.out)?;
        online.game.chain().check_signer(&signer)?;
        let outbox = online.outbox(signer.clone());
        Ok(Self { online, signer, outbox })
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

    /// Sends an action that the user gave in full, or picks up its interrupted transaction.
    pub async fn send(&self, action: Action) -> Result<Paid> {
        self.send_chosen(Intent::Exactly(action.clone()), async { Ok(action) }).await
    }

    /// Sends the action that `choosing` gives, or picks up the intent's interrupted transaction.
    pub async fn send_chosen(
        &self,
        intent: Intent,
        choosing: impl Future<Output = Result<Action>>,
    ) -> Result<Paid> {
        let intent = &intent.to_string();
        self.send_prepared(intent, async { self.prepare_action(intent, choosing.await?).await })
            .await
    }

    /// Sends the transaction that `preparing` gives, or picks up the intent's interrupted one.
    /// Then `preparing` never runs, since its checks may fail once a transaction has taken effect.
    pub async fn send_prepared<R>(
        &self,
        intent: &str,
        preparing: impl Future<Output = Result<Prepared<R>>>,
    ) -> Result<Paid> {
        if let Some(paid) = self.resume(Some(intent)).await? {
            return Ok(paid);
        }
        let (prepared, mut stages) = (preparing.await?, Stages::new(self.app.out));
        Ok(self.outbox.send(intent, &prepared, |intent, news| stages.tell(intent, news)).await?)
    }

    /// Like [`Player::send_prepared`], but the transaction is waited for only until a block has it.
    pub async fn send_until_included<R>(
        &self,
        intent: &str,
        preparing: impl Future<Output = Result<Prepared<R>>>,
    ) -> Result<Included> {
        let mut stages = Stages::new(self.app.out);
        let mut tell = |intent: &str, news: News<'_>| stages.tell(intent, news);
        let paid = match self.outbox.resume_until_included(intent, &mut tell).await? {
            Some(paid) => paid,
            None => self.outbox.send_until_included(intent, &preparing.await?, tell).await?,
        };
        Ok(Included { paid, stages })
    }

    /// Waits for finality. If the block is dropped, the same bytes are sent again.
    pub async fn confirm(&self, Included { paid, mut stages }: Included) -> Result<Paid> {
        Ok(self.outbox.confirm(paid, |intent, news| stages.tell(intent, news)).await?)
    }

    /// An interrupted transaction that took effect: for this intent, or with `None` for any.
    pub async fn resume(&self, intent: Option<&str>) -> Result<Option<Paid>> {
        let mut stages = Stages::new(self.app.out);
        Ok(self.outbox.resume(intent, |intent, news| stages.tell(intent, news)).await?)
    }

    pub async fn prepare_action(&self, intent: &str, action: Action) -> Result<Prepared<Vec<u8>>> {
        let message = self.game.message_for(action).await?;
        self.prepare(intent, message.context("That action is not a call to the contract")?).await
    }

    /// Maps the account if need be, dry-runs a message, and has the user approve its cost.
    pub async fn prepare<R>(&self, intent: &str, message: Message<R>) -> Result<Prepared<R>> {
        let (out, chain, account) = (self.app.out, self.game.chain(), self.signer.account());
        let ready = async {
            // Settling the queue would map the account without asking.
            precautions::map_account(out, chain, &self.signer).await?;
            precautions::tend_queue(self, &message).await;
            anyhow::Ok(())
        };
        let (mapped, lag) = tokio::join!(ready, precautions::clock_lag(chain, &message));
        mapped?;
        let dry_run = match lag {
            None => self.game.prepare_without_clock_check(account, message).await,
            Some(lag) => {
                out.warn(format!("The chain's clock is {lag} s behind yours."));
                let _waiting = out.waiting("Preparing the transaction");
                self.game.prepare(account, message).await
            }
        };
        self.approve(intent, dry_run).await
    }

    /// Shows a dry run's cost, and lets a person back out unless the tokens are play money.
    pub async fn approve<R>(
        &self,
        intent: &str,
        dry_run: Result<Prepared<R>, Error>,
    ) -> Result<Prepared<R>> {
        let (out, chain) = (self.app.out, self.game.chain());
        if let Err(Error::InsufficientFunds { account, balance, needed, .. }) = &dry_run
            && fund::is_offered(self).await
        {
            let (lack, fund) =
                (shortfall(account, *balance, *needed), self.app.own_command("account fund"));
            fail!("insufficient_funds", "{lack} Get test tokens with: {fund}");
        }
        let prepared = dry_run?;
        out.note(format!("`{intent}` {}.", describe_effect(chain.token(), &prepared)));
        if !chain.is_development() {
            out.confirm("Send it?")?;
        }
        Ok(prepared)
    }

    /// Prints the result of a transaction, with its block and hash in JSON, and finishes it.
    pub fn report(&self, paid: Paid, json: Value, text: impl FnOnce() -> String) -> Result<()> {
        self.report_each(paid, [(json, text())])
    }

    /// Prints a transaction's result for each of several cards, and finishes the transaction.
    pub fn report_each(
        &self,
        paid: Paid,
        results: impl IntoIterator<Item = (Value, String)>,
    ) -> Result<()> {
        results.into_iter().for_each(|(json, text)| self.print_result(&paid.receipt, json, text));
        Ok(paid.entry.finish()?)
    }

    pub fn print_result(&self, receipt: &Receipt<()>, json: Value, text: String) {
        self.app.out.result(merged(json, Self::place_of(receipt)), || text);
    }

    /// The JSON fields that say where to find a transaction.
    pub fn place_of(receipt: &Receipt<()>) -> Value {
        json!({ "block": receipt.block.number, "transaction": receipt.transaction })
    }

    /// Words an error that came after a payment, whose record stays for the same command to pick up.
    pub fn unfinished(&self, paid: &Paid, error: impl Into<anyhow::Error>) -> anyhow::Error {
        let error = error.into();
        let (message, advice) = (failure::message(&error), how_to_resume(&paid.entry.path));
        error.context(format!("{message} {advice}"))
    }
}
