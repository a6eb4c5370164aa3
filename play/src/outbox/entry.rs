//! A transaction that a page has saved. The server follows its [`Delivery`](super::Delivery), and the
//! page follows it on from there, until the index shows all that it did.

use super::Gist;
use serde::{Deserialize, Serialize};

/// Browsers have stored these names.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    /// The node may not have it yet.
    Signed,
    Sent,
    Included,
    Final,
    /// Its request's result is certain.
    Settled,
    /// The index shows all of its effects.
    Done,
    /// It was refused, or its request was refunded.
    Failed,
    /// It spent nothing, and never will.
    Dropped,
    /// It is in a final block so old that the node no longer knows what it did.
    Unknown,
}

/// What moves an entry on.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// How far its transaction has come. Asking also sends one that is in no block.
    Transaction,
    /// Which match it opened.
    Opening,
    /// Whether its request has been settled.
    Request,
    /// Whether the index has it.
    Index,
}

/// The parts of a stored entry that decide what happens next.
#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    pub action: Gist,
    pub stage: Progress,
    pub request: Option<u32>,
    /// The one that it opened, once that is final.
    pub r#match: Option<u32>,
    pub error: Option<Failure>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Failure {
    pub code: String,
}

/// The server's answer to [`Question::Transaction`] or [`Question::Request`].
#[derive(Clone, Debug, Deserialize)]
pub struct Reply {
    stage: Option<Progress>,
    error: Option<Failure>,
    status: Option<String>,
    #[serde(default)]
    r#final: bool,
}

impl Entry {
    /// `None` once it is over.
    pub fn question(&self) -> Option<Question> {
        Some(match self.stage {
            Progress::Signed | Progress::Sent | Progress::Included => Question::Transaction,
            Progress::Final if self.action.opens_match() && self.r#match.is_none() => {
                Question::Opening
            }
            Progress::Final if self.request.is_some() => Question::Request,
            Progress::Final | Progress::Settled => Question::Index,
            Progress::Done | Progress::Failed | Progress::Dropped | Progress::Unknown => {
                return None;
            }
        })
    }

    /// Whether no block is known to hold it, though one still may.
    pub fn awaits_block(&self) -> bool {
        matches!(self.stage, Progress::Signed | Progress::Sent)
    }

    /// Whether it failed only because its match had moved on, which the match's page shows.
    pub fn has_lost_race(&self) -> bool {
        self.error.as_ref().is_some_and(|error| self.action.has_lost_race(&error.code))
    }

    /// A failure ends an entry only once it is final, since a reorg could undo it.
    pub fn stage_after(&self, reply: &Reply) -> Progress {
        let code = reply.error.as_ref().map(|error| &*error.code);
        match (reply.stage, code, reply.status.as_deref()) {
            (Some(Progress::Final), Some("outcome_unknown"), _) => Progress::Unknown,
            (Some(Progress::Final), Some(_), _) => Progress::Failed,
            (Some(stage), ..) => stage,
            (.., Some("settled")) => Progress::Settled,
            (.., Some("refunded")) if reply.r#final => Progress::Failed,
            _ => self.stage,
        }
    }
}
