//! What an action is about, which tells whether another repeats it.

use chimera_rules::protocol::{CardId, MatchId};
use serde::Deserialize;

/// Enough of an [`Action`](crate::Action)'s JSON to compare it with others. It also reads the actions
/// that an earlier release stored, and those of a later one that runs in another tab.
#[derive(Clone, Debug, Default, Deserialize, Eq, PartialEq)]
#[serde(default)]
pub struct Gist {
    r#type: String,
    set: Option<String>,
    duel: Option<u32>,
    id: Option<u32>,
    #[serde(alias = "ids")]
    cards: Vec<CardId>,
    offers: Vec<Offer>,
}

#[derive(Clone, Debug, Deserialize, Eq, PartialEq)]
struct Offer {
    id: CardId,
}

impl Gist {
    fn is(&self, types: &[&str]) -> bool {
        types.contains(&&*self.r#type)
    }

    /// The cards that it names, apart from a deck's.
    pub fn cards(&self) -> Vec<CardId> {
        let own = self.id.filter(|_| self.r#match().is_none());
        self.offers.iter().map(|offer| offer.id).chain(self.cards.clone()).chain(own).collect()
    }

    /// A match's actions name it in `id`, where others name a card.
    pub fn r#match(&self) -> Option<MatchId> {
        self.id.filter(|_| self.r#type.ends_with("_match"))
    }

    pub fn opens_match(&self) -> bool {
        self.is(&["open_match"])
    }

    /// Whether it moves on a match that is under way.
    pub fn is_match_step(&self) -> bool {
        self.is(&["reveal_match", "advance_match", "hurry_match", "close_match"])
    }

    /// Whether it ties up money or cards until the queue moves.
    pub fn needs_queue(&self) -> bool {
        self.is(&[
            "mint",
            "fuse",
            "evolve",
            "challenge",
            "enter_ladder",
            "accept_duel",
            "request_draw",
        ])
    }

    /// Whether the chain would take payment for it again and again. It refuses a repeat of any other.
    pub fn is_repeatable(&self) -> bool {
        self.is(&["mint", "challenge", "enter_ladder", "open_duel", "open_match", "sponsor"])
    }

    /// Whether it does what `earlier` does, to any of its cards. Counts and amounts are not compared,
    /// since a player who thinks that the first was lost may not type them alike.
    pub fn repeats(&self, earlier: &Self) -> bool {
        let subject = |it: &Self| (it.set.clone(), it.duel, it.r#match());
        let (cards, earlier_cards) = (self.cards(), earlier.cards());
        self.deed() == earlier.deed()
            && subject(self) == subject(earlier)
            && (cards.is_empty() || cards.iter().any(|id| earlier_cards.contains(id)))
    }

    fn deed(&self) -> &str {
        self.r#type.trim_end_matches("_many").trim_end_matches("_to")
    }

    /// Whether a refusal with this code means only that the match had moved on.
    pub fn has_lost_race(&self, code: &str) -> bool {
        const RACES: [&str; 8] = [
            "dropped",
            "wrong_status",
            "not_longer",
            "not_waiting",
            "clock_running",
            "match_overdue",
            "match_not_overdue",
            "last_call_running",
        ];
        self.is_match_step() && RACES.contains(&code)
    }
}
