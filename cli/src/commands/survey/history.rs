//! `history`: the game's events.

use super::question::{
    Length, Period, Question, account, address, date, learn_names, money, show, text,
};
use crate::{help::examples, input, online::Online, render::span};
use anyhow::Result;
use chimera_rules::protocol::CardId;
use clap::Args;
use serde_json::Value;

/// The events that players tell each other of. The rest are the steps between them.
const NEWS: &str = "minted,transfer,offered,sold,duel_opened,duel_fought,duel_closed,duel_voided,\
    match_opened,match_settled,match_closed,challenge_fought,tournament_drawn,prize_claimed,\
    sponsored,named,predecessor_named,copied,queue_voided,refunded,restored";
const AMOUNTS: [&str; 6] = ["price", "royalty", "stake", "amount", "pot", "prize"];
/// What every event has, and what is too long for a line.
const UNSHOWN: [&str; 11] = [
    "forged",
    "id",
    "block",
    "time",
    "transaction",
    "type",
    "request",
    "seed",
    "signature",
    "proof",
    "prizes",
];

#[derive(Args)]
#[command(after_help = examples![
    "history --since 7d",
    "history 12",
    "history --account alice --type sold,duel_fought --since 2026-12-01 --total",
])]
pub struct History {
    /// Only what happened to this card
    #[arg(value_parser = input::id)]
    card: Option<CardId>,
    /// Only what concerns this address, or this account of yours
    #[arg(long = "account", value_name = "ACCOUNT")]
    whose: Option<String>,
    /// The API's types of event, separated by commas [default: mints, sales, offers and results]
    #[arg(long = "type", value_name = "TYPES")]
    kinds: Option<String>,
    #[command(flatten)]
    period: Period,
    #[command(flatten)]
    length: Length,
}

impl History {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let whose = self.whose.map(|text| online.address(&text)).transpose()?;
        let question = Question::new(online).with_any("card", self.card).with_any("account", whose);
        let question = question.with("type", self.kinds.as_deref().unwrap_or(NEWS));
        let events = question.within(&self.period).await?.list("activity", &self.length).await?;
        let Some(mut events) = events else { return Ok(()) };
        if !online.app.out.json {
            events =
                events.iter().filter(|event| !is_told_twice(event, &events)).cloned().collect();
        }
        learn_names(online, &events).await;
        show(online, &events, ["Time (UTC)", "Event", "Details"], |event| {
            let kind = if event["forged"] == true { "forged".into() } else { text(&event["type"]) };
            [date(&event["time"]), kind, details(online, event)]
        });
        Ok(())
    }
}

/// A card's arrival and its sale each come with a transfer, which adds nothing.
fn is_told_twice(event: &Value, events: &[Value]) -> bool {
    let tells_it = |other: &Value| {
        ["minted", "copied", "restored", "sold"].iter().any(|&kind| other["type"] == kind)
            && ["transaction", "card"].iter().all(|&field| other[field] == event[field])
    };
    event["type"] == "transfer" && events.iter().any(tells_it)
}

fn details(online: &Online<'_>, event: &Value) -> String {
    let fields = event.as_object().into_iter().flatten();
    let shown =
        fields.filter(|(name, value)| !value.is_null() && !UNSHOWN.contains(&name.as_str()));
    let detail = |(name, value): (&String, &Value)| {
        let value = match name.as_str() {
            name if AMOUNTS.contains(&name) => money(online, value),
            "winner" | "forfeited_by" | "against" => side(event, value).into(),
            "champion" => format!("Gabimon number {}", text(value)),
            "window" => span(value.as_u64().unwrap_or(0)),
            "deadline" | "effective_at" => date(value),
            _ if address(value).is_some() => account(online, value),
            _ => text(value),
        };
        format!("{} {value}", text(&name.as_str().into()))
    };
    shown.map(detail).collect::<Vec<_>>().join(", ")
}

/// The API numbers a fight's sides.
fn side(event: &Value, side: &Value) -> &'static str {
    match (event["type"] == "challenge_fought", side == 0) {
        (true, true) => "the player",
        (true, false) => "the wild side",
        (false, true) => "the opener",
        (false, false) => "the accepter",
    }
}
