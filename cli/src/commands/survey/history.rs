//! `history`: the game's events.

use super::question::{Length, Period, Question, show};
use crate::{
    filters,
    help::examples,
    input,
    news::{Names, News},
    online::Online,
};
use anyhow::Result;
use chimera_rules::protocol::CardId;
use clap::Args;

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
    /// Only what concerns these addresses or accounts of yours, separated by commas
    #[arg(long = "account", value_name = "ACCOUNT")]
    whose: Option<String>,
    /// The API's types of event, separated by commas [default: all but bookkeeping]
    #[arg(long = "type", value_name = "TYPES")]
    kinds: Option<String>,
    #[command(flatten)]
    period: Period,
    #[command(flatten)]
    length: Length,
}

impl History {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let whose = self.whose.map(|list| filters::accounts(&list, online)).transpose()?;
        let question = Question::new(online).with_any("card", self.card).with_any("account", whose);
        let question = question.with_any("type", self.kinds).with("story", true);
        let events = question.within(&self.period).await?.list("activity", &self.length).await?;
        let Some(events) = events else { return Ok(()) };
        let names = Names::look_up(online, events.iter().filter(|_| !online.app.out.json)).await;
        show(online, &events, ["Time (UTC)", "Event", "Details"], |event| {
            let news = News::read(event);
            [news.date(), news.kind(), news.sentence(&names)]
        });
        Ok(())
    }
}
