//! Relaying signed transactions, and saying how far they have come.

use crate::{
    Site,
    error::{Answer, Error, Failure},
    input::Body,
    local::IsLocal,
    signing::{DevAction, Signed},
};
use axum::{Json, extract::State};
use chimera_client::{Hash, Inclusion, Progress, Receipt, Transaction};
use chimera_play::Contest;
use chimera_rules::protocol::Kind;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
pub struct Saved {
    transaction: Transaction,
    /// Whether an earlier request was made for it, even one that got no answer.
    #[serde(default)]
    sent: bool,
}

/// Only `final` and `dropped` end a transaction.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum TransactionStage {
    Sent,
    Included,
    Final,
    Dropped,
}

#[derive(Serialize, ToSchema)]
pub struct Followed {
    hash: Hash,
    stage: TransactionStage,
    #[schema(required)]
    block: Option<u32>,
    #[serde(flatten)]
    made: Made,
    /// Why it was dropped, or why its call failed.
    #[schema(required)]
    error: Option<Failure>,
}

#[derive(Default, Serialize, ToSchema)]
struct Made {
    /// The request that it put in the queue.
    #[schema(required)]
    request: Option<u32>,
    /// The duel that it opened.
    #[schema(required)]
    duel: Option<u32>,
}

impl<R> From<&Receipt<R>> for Made {
    fn from(receipt: &Receipt<R>) -> Self {
        let opened = receipt.events.iter().find_map(Contest::opened_by).map(|contest| contest.id);
        let duel = opened.filter(|id| id.kind == Kind::Duel).map(|id| id.number);
        Self { request: receipt.request(), duel }
    }
}

/// Sends a transaction if no block has it, and says at once how far it has come.
///
/// It is safe to repeat.
#[utoipa::path(post, path = "/play/follow", request_body = Saved,
    responses((status = OK, body = Followed)))]
pub async fn follow(State(site): State<Site>, Body(saved): Body<Saved>) -> Answer<Followed> {
    let in_block = |stage, Inclusion { block, outcome, .. }| match outcome {
        Ok(receipt) => (stage, Some(block.number), Made::from(&receipt), None),
        Err(error) => (stage, Some(block.number), Made::default(), Some(error)),
    };
    let (stage, block, made, error) =
        match site.game.wallets().relay(&saved.transaction, saved.sent).await? {
            Progress::Sent => (TransactionStage::Sent, None, Made::default(), None),
            Progress::Included(inclusion) => in_block(TransactionStage::Included, inclusion),
            Progress::Final(inclusion) => in_block(TransactionStage::Final, inclusion),
            Progress::Dropped(error) => {
                (TransactionStage::Dropped, None, Made::default(), Some(error))
            }
        };
    let error = error.map(|error| Error::of_transaction(error).failure);
    Ok(Json(Followed { hash: saved.transaction.hash(), stage, block, made, error }))
}

#[derive(Serialize, ToSchema)]
pub struct FinalReceipt {
    block: u32,
    transaction: Hash,
    #[serde(flatten)]
    made: Made,
}

impl<R> From<Receipt<R>> for FinalReceipt {
    fn from(receipt: Receipt<R>) -> Self {
        let (block, transaction) = (receipt.block.number, receipt.transaction);
        Self { block, transaction, made: Made::from(&receipt) }
    }
}

/// Sends what a wallet signed, and answers once it is final.
#[utoipa::path(post, path = "/play/submit", request_body = Signed,
    responses((status = OK, body = FinalReceipt)))]
pub async fn submit(State(site): State<Site>, Body(signed): Body<Signed>) -> Answer<FinalReceipt> {
    Ok(Json(site.game.wallets().confirm(&signed.transaction(&site).await?).await?.into()))
}

/// Sends an action from a development account, and answers once it is final.
#[utoipa::path(post, path = "/play/dev/send", request_body = DevAction,
    responses((status = OK, body = FinalReceipt)))]
pub async fn send_as_dev(
    State(site): State<Site>,
    caller: IsLocal,
    Body(asked): Body<DevAction>,
) -> Answer<FinalReceipt> {
    let (signer, prepared) = asked.dry_run(&site, caller).await?;
    Ok(Json(site.game.chain().submit(&signer, prepared).await?.into()))
}
