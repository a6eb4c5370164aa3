//! Sending an account's transactions so that an interrupted program never pays twice.
//!
//! [`chimera_play::outbox`] makes the decisions, and this module reads and writes for it.

use super::{
    Folder,
    journal::{Entry, Record},
    turn::{Turn, Turns},
};
use crate::{
    Error, Game, Inclusion, Pace, Prepared, Progress, Receipt, Result, Signer, chain::Until, random,
};
use chimera_play::outbox::pause_to_sign_again;
use std::{mem, time::Duration};
use tokio::sync::mpsc;

/// One account's transactions. Call [`Outbox::resume`] first, and [`Outbox::send`] only if that
/// finds nothing.
pub struct Outbox {
    folder: Folder,
    game: Game,
    signer: Signer,
    turns: Turns,
}

/// A transaction that took effect. [`Outbox::resume`] finds it again until its entry is finished.
#[must_use]
pub struct Paid {
    pub receipt: Receipt<()>,
    pub entry: Entry,
    /// Only the methods that wait until inclusion give one whose block may yet be dropped.
    is_final: bool,
}

/// What an outbox tells its caller, together with the transaction's intent.
pub enum News<'a> {
    /// An interrupted transaction was found. `TookEffect` or `NeverTookEffect` gives its fate.
    Resuming,
    TookEffect {
        block: u32,
    },
    NeverTookEffect,
    /// The transaction is in the journal and may now reach a node.
    Saved,
    /// Told at every look at the chain, whether or not anything has changed.
    Progress(&'a Progress, Pace),
}

enum Fate {
    TookEffect(Box<Paid>),
    NeverWill(Error),
}

impl Outbox {
    pub fn new(folder: Folder, game: Game, signer: Signer) -> Self {
        Self { turns: Turns::new(&folder, signer.address()), folder, game, signer }
    }

    /// An interrupted transaction that took effect, for this `intent` or with `None` for any.
    ///
    /// Fails with [`Error::Unfinished`] if a transaction's fate can't be learned.
    pub async fn resume(
        &self,
        intent: Option<&str>,
        report: impl FnMut(&str, News<'_>),
    ) -> Result<Option<Paid>> {
        self.resume_until(Until::Final, intent, report).await
    }

    /// Like [`Outbox::resume`], but returns once any block has the transaction, as
    /// [`Outbox::send_until_included`] does.
    pub async fn resume_until_included(
        &self,
        intent: &str,
        report: impl FnMut(&str, News<'_>),
    ) -> Result<Option<Paid>> {
        self.resume_until(Until::Included, Some(intent), report).await
    }

    async fn resume_until(
        &self,
        until: Until,
        intent: Option<&str>,
        mut report: impl FnMut(&str, News<'_>),
    ) -> Result<Option<Paid>> {
        let (contract, sender) = (self.game.address(), self.signer.address());
        let wanted = |record: &Record| record.is_resumed_by(contract, sender, intent);
        while let Some(entry) = Entry::adopt(&self.folder, wanted)? {
            let intent = &entry.record.intent.clone();
            report(intent, News::Resuming);
            match self.deliver(entry, Some(self.turns.wait().await), until, &mut report).await? {
                Fate::TookEffect(paid) => {
                    report(intent, News::TookEffect { block: paid.receipt.block.number });
                    return Ok(Some(*paid));
                }
                Fate::NeverWill(_) => report(intent, News::NeverTookEffect),
            }
        }
        Ok(None)
    }

    /// Signs, saves, sends and waits for finality. A transaction that loses its nonce to another
    /// program with the same key has cost nothing, and is signed again.
    ///
    /// Fails with [`Error::Unfinished`] if the transaction's fate can't be learned.
    pub async fn send<R>(
        &self,
        intent: &str,
        prepared: &Prepared<R>,
        report: impl FnMut(&str, News<'_>),
    ) -> Result<Paid> {
        self.send_until(Until::Final, intent, prepared, report).await
    }

    /// Like [`Outbox::send`], but returns once the transaction has succeeded in any block. Pass the
    /// result to [`Outbox::confirm`] before finishing its entry.
    pub async fn send_until_included<R>(
        &self,
        intent: &str,
        prepared: &Prepared<R>,
        report: impl FnMut(&str, News<'_>),
    ) -> Result<Paid> {
        self.send_until(Until::Included, intent, prepared, report).await
    }

    /// Waits until an included transaction is final. If its block is dropped, the same bytes are sent
    /// again, and may then have another outcome. Nothing is signed again, so nothing is paid twice.
    pub async fn confirm(
        &self,
        paid: Paid,
        mut report: impl FnMut(&str, News<'_>),
    ) -> Result<Paid> {
        if paid.is_final {
            return Ok(paid);
        }
        match self.deliver(paid.entry, None, Until::Final, &mut report).await? {
            Fate::TookEffect(paid) => self.forget_superseded(&paid).map(|()| *paid),
            Fate::NeverWill(error) => Err(error),
        }
    }

    async fn send_until<R>(
        &self,
        until: Until,
        intent: &str,
        prepared: &Prepared<R>,
        mut report: impl FnMut(&str, News<'_>),
    ) -> Result<Paid> {
        let (contract, sender) = (self.game.address(), self.signer.address());
        let (pays, mut signings) = (prepared.cost.value > 0, 0);
        loop {
            let turn = self.turns.wait().await;
            let transaction = self.game.signed_by(&self.signer).sign(prepared).await?;
            signings += 1;
            let record = Record { contract, sender, intent: intent.into(), pays, transaction };
            let entry = Entry::begin(&self.folder, record)?;
            match self.deliver(entry, Some(turn), until, &mut report).await? {
                Fate::TookEffect(paid) => return self.forget_superseded(&paid).map(|()| *paid),
                Fate::NeverWill(Error::Dropped) => {
                    let pause =
                        pause_to_sign_again(signings, random()?[0]).ok_or(Error::Dropped)?;
                    tokio::time::sleep(Duration::from_millis(pause)).await;
                }
                Fate::NeverWill(error) => return Err(error),
            }
        }
    }

    fn forget_superseded(&self, later: &Paid) -> Result<()> {
        let is_superseded =
            |old: &Record| later.is_final && old.is_superseded_by(&later.entry.record);
        while let Some(entry) = Entry::adopt(&self.folder, is_superseded)? {
            entry.finish()?;
        }
        Ok(())
    }

    /// Follows a saved transaction to its fate. The entry is deleted only after a certain failure.
    async fn deliver(
        &self,
        mut entry: Entry,
        mut turn: Option<Turn<'_>>,
        until: Until,
        report: &mut impl FnMut(&str, News<'_>),
    ) -> Result<Fate> {
        let may_be_sent = mem::replace(&mut entry.may_be_sent, true);
        let (Record { intent, transaction, contract, .. }, chain) =
            (&entry.record, self.game.chain());
        report(intent, News::Saved);
        // The pace only words the wait, so failing to learn it must stop nothing.
        let pace = chain.pace().await.unwrap_or_default();
        let (included, mut inclusions) = mpsc::unbounded_channel();
        let on_progress = move |progress: &Progress| {
            // The node now has the transaction, so the next signer will get the next nonce.
            turn.take();
            report(intent, News::Progress(progress, pace));
            // A failure in a block that may be dropped decides nothing, so it is waited out.
            if let (Until::Included, Progress::Included(Inclusion { outcome: Ok(receipt), .. })) =
                (until, progress)
            {
                let _ = included.send(receipt.clone());
            }
        };
        let confirming = chain.confirm(transaction, Some(*contract), may_be_sent, on_progress);
        let (outcome, is_final) = tokio::select! {
            outcome = confirming => (outcome, true),
            Some(receipt) = inclusions.recv() => (Ok(receipt), false),
        };
        match outcome {
            Ok(receipt) => Ok(Fate::TookEffect(Box::new(Paid { receipt, entry, is_final }))),
            Err(error) if error.is_certain_failure() => {
                entry.finish().map(|()| Fate::NeverWill(error))
            }
            Err(error) => Err(Error::Unfinished { cause: error.into(), record: entry.path }),
        }
    }
}
