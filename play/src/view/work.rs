//! What a request in the queue does.

use chimera_rules::{Set, elemental::Recipe, protocol::Work};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RequestKind {
    Mint,
    Fuse,
    Evolve,
    Duel,
    Challenge,
    Draw,
    Ladder,
}

impl RequestKind {
    pub const ALL: &[Self] = &[
        Self::Mint,
        Self::Fuse,
        Self::Evolve,
        Self::Duel,
        Self::Challenge,
        Self::Draw,
        Self::Ladder,
    ];

    pub fn of(work: &Work) -> Self {
        match work {
            Work::Mint { .. } => Self::Mint,
            Work::Craft { recipe: Recipe::Fusion { .. }, .. } => Self::Fuse,
            Work::Craft { .. } => Self::Evolve,
            Work::Duel { .. } => Self::Duel,
            Work::Challenge { .. } => Self::Challenge,
            Work::Draw { .. } => Self::Draw,
            Work::Ladder { .. } => Self::Ladder,
        }
    }

    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mint => "mint",
            Self::Fuse => "fuse",
            Self::Evolve => "evolve",
            Self::Duel => "duel",
            Self::Challenge => "challenge",
            Self::Draw => "draw",
            Self::Ladder => "ladder",
        }
    }
}

/// Fields that don't apply to a request's kind are null.
#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema)]
pub struct WorkSummary {
    /// The set of the cards that the request makes, or of the ladder that it enters.
    #[schema(required)]
    pub set: Option<Set>,
    /// How many cards the request makes.
    #[schema(required)]
    pub count: Option<u8>,
    #[schema(required)]
    pub duel: Option<u32>,
}

impl WorkSummary {
    pub fn of(work: &Work) -> Self {
        let makes = |set, count| Self { set: Some(set), count: Some(count), duel: None };
        match *work {
            Work::Mint { set, count } => makes(set, count),
            Work::Craft { .. } => makes(Set::Elemental, 1),
            Work::Duel { duel } => Self { duel: Some(duel), ..Self::default() },
            Work::Ladder { set, .. } => Self { set: Some(set), ..Self::default() },
            Work::Challenge { .. } | Work::Draw { .. } => Self::default(),
        }
    }
}
