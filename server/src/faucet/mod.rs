//! Gives test tokens to whoever asks, within limits.

mod book;
mod client;
pub(crate) mod routes;

pub use book::FaucetTerms;

use crate::error::Error;
use axum::http::StatusCode;
use book::{Book, Drip};
use chimera_client::{
    AccountId, Client, Error as ClientError, Game, Hash, Prepared, Progress, Signer, Transaction,
    folder::files::{self, Save},
    now,
};
use std::{fs::File, net::IpAddr, path::PathBuf, sync::Arc, time::Duration};
use tokio::{
    sync::{Mutex, oneshot},
    time::{sleep, timeout},
};

/// How long the node gets to take a drip, before the next may be signed all the same.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(5);
const AFTER_FAILURE: Duration = Duration::from_secs(5);

/// A funded account, and the limits on what it gives. Clones share them.
#[derive(Clone)]
pub struct Faucet(Arc<Shared>);

struct Shared {
    game: Game,
    signer: Signer,
    terms: FaucetTerms,
    proxies: Vec<IpAddr>,
    /// Held from the check of the limits until the node has the drip, so that no two take one nonce.
    book: Mutex<Book>,
    book_file: PathBuf,
    /// Keeps other programs from running the folder's faucet for as long as this one can write.
    _lock: File,
}

impl Faucet {
    /// Goes on from the book in the client's folder, and finishes any drip that was interrupted.
    ///
    /// `X-Forwarded-For` is believed from loopback, and from these `proxies`.
    pub fn start(
        client: &Client,
        signer: Signer,
        terms: FaucetTerms,
        proxies: Vec<IpAddr>,
    ) -> Result<Self, ClientError> {
        let dir = client.folder.faucet();
        let running = || ClientError::FaucetRunning(client.folder.path().into());
        let _lock = files::lock_dir(&dir)?.ok_or_else(running)?;
        let book_file = dir.join("drips.json");
        let book = match book_file.exists() {
            true => serde_json::from_str(&files::read_text(&book_file)?).map_err(|cause| {
                let path = book_file.display();
                ClientError::Failed(format!(
                    "Can't use {path}. Deleting it resets the faucet's limits: {cause}"
                ))
            })?,
            false => Book::default(),
        };
        let interrupted: Vec<_> = book.under_way().map(|(_, sent)| sent.clone()).collect();
        let (game, book) = (client.game.clone(), Mutex::new(book));
        let faucet =
            Self(Arc::new(Shared { game, signer, terms, proxies, book, book_file, _lock }));
        for transaction in interrupted {
            tokio::spawn(faucet.clone().follow(transaction, None));
        }
        Ok(faucet)
    }

    fn save(&self, book: &Book) -> Result<(), ClientError> {
        files::save(&self.0.book_file, book, Save::Private).map(drop)
    }

    /// Sends a drip. Asking again while it is on its way gives the same one, so a lost reply is safe.
    async fn give(&self, account: AccountId, client: IpAddr) -> Result<Hash, Error> {
        let Shared { game, signer, terms, book, .. } = &*self.0;
        let mut book = book.lock().await;
        if let Some((_, sent)) = book.under_way().find(|(recipient, _)| *recipient == account) {
            return Ok(sent.hash());
        }
        book.forget_old(now());
        book.check(*terms, account, client, now())?;
        let prepared = self.prepare(account).await?.ok_or_else(|| {
            let message = "The faucet is empty, until the site's operator refills it.";
            Error::new(StatusCode::SERVICE_UNAVAILABLE, "faucet_empty", message)
        })?;
        let transaction = game.signed_by(signer).sign(&prepared).await?;
        let hash = transaction.hash();

        book.add(Drip { time: now(), account, client, transaction: Some(transaction.clone()) });
        if let Err(error) = self.save(&book) {
            tracing::error!(%error, "the faucet can't save its book, so it gives nothing");
            book.conclude(hash, false);
            let message = "The faucet is out of order. Try again later.";
            return Err(Error::new(StatusCode::SERVICE_UNAVAILABLE, "faucet_failed", message));
        }
        let (taken, is_taken) = oneshot::channel();
        tokio::spawn(self.clone().follow(transaction, Some(taken)));
        let _ = timeout(HANDOVER_TIMEOUT, is_taken).await;
        Ok(hash)
    }

    /// Gives `None` if the faucet can't pay.
    async fn prepare(&self, to: AccountId) -> Result<Option<Prepared<()>>, ClientError> {
        let Shared { game, signer, terms, .. } = &*self.0;
        match game.chain().prepare_transfer(signer.account(), to, terms.amount).await {
            Err(ClientError::InsufficientFunds { .. }) => Ok(None),
            prepared => prepared.map(Some),
        }
    }

    /// Sends a drip until its fate is known, and writes that in the book.
    async fn follow(self, transaction: Transaction, mut taken: Option<oneshot::Sender<()>>) {
        let has_arrived = loop {
            // `taken` is `Some` only for a new drip, until a node has been given that drip.
            let may_be_sent = taken.is_none();
            let report = |_: &Progress| drop(taken.take());
            match self.0.game.chain().confirm(&transaction, None, may_be_sent, report).await {
                Ok(_) | Err(ClientError::Pruned) => break true,
                Err(error) if error.is_certain_failure() => {
                    tracing::warn!(%error, "a drip of the faucet did not arrive");
                    break false;
                }
                Err(error) => tracing::debug!(%error, "the faucet is still following a drip"),
            }
            sleep(AFTER_FAILURE).await;
        };
        drop(taken);
        let mut book = self.0.book.lock().await;
        book.conclude(transaction.hash(), has_arrived);
        if let Err(error) = self.save(&book) {
            tracing::error!(%error, "the faucet can't save its book");
        }
    }
}
