//! The API's events, told as sentences by `watch`, `history` and `account show`.

mod lately;
mod names;
mod sentences;

pub use lately::lately;
pub use names::Names;

use crate::{printable, render::date};
use chimera_play::{json::Money, view::EventFields};
use chimera_rules::protocol::{Address, Time};
use serde::Deserialize;
use serde_json::Value;

/// An event, as far as this release can read it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct News {
    #[serde(rename = "type")]
    kind: String,
    time: Time,
    /// A fight's sides, or an offer's seller.
    players: Vec<Option<Address>>,
    /// The type of the event that made an offer lapse.
    cause: Option<String>,
    /// What the card won in a tournament, in a list of one card's events.
    prize: Option<Money>,
    /// `None` for a type that only a later release knows.
    #[serde(skip)]
    fields: Option<EventFields>,
}

impl News {
    pub fn read(event: &Value) -> Self {
        let fields = EventFields::deserialize(event).ok();
        Self { fields, ..Self::deserialize(event).unwrap_or_default() }
    }

    pub fn kind(&self) -> String {
        printable::line(&self.kind)
    }

    pub fn date(&self) -> String {
        date(self.time)
    }

    /// One line, in which the server's text can't steer the terminal.
    pub fn sentence(&self, names: &Names) -> String {
        printable::line(match &self.fields {
            Some(fields) => sentences::tell(self, fields, names) + ".",
            None => format!("This release can't tell an event of type {}.", self.kind),
        })
    }

    /// The path of the site's page on which a reader can answer the event, or watch its fight.
    pub fn page(&self) -> Option<String> {
        use EventFields::*;
        Some(match self.fields.as_ref()? {
            DuelOpened { duel, .. } | DuelFought { duel, .. } => format!("duels/{duel}"),
            MatchOpened { r#match: id, .. }
            | MatchAccepted { r#match: id, .. }
            | MatchSettled { r#match: id, .. } => format!("matches/{id}"),
            LadderFought { request, .. } => format!("ladder/{request}"),
            Offered { card, price: Some(_) } => format!("cards/{card}"),
            TournamentDrawn { tournament, .. } => format!("tournaments/{tournament}"),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests;
