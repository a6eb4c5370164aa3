use super::view;
use crate::{
    help::examples,
    input,
    online::Online,
    render::{span, table_or},
};
use anyhow::Result;
use chimera_client::{ledger::index, messages};
use chimera_rules::protocol::{Match, MatchId, MatchStatus, Moment};
use clap::Args;
use futures::{StreamExt, TryStreamExt, future::ready};
use std::collections::BTreeSet;

/// The newest matches are read whatever an index says, since it lags the best block.
const ALWAYS_READ: usize = 64;
/// With no index, a search stops after this many.
const MOST_SEARCHED: usize = 2_048;

#[derive(Args)]
#[command(after_help = examples!["match list --status open", "match list --mine"])]
pub struct List {
    /// Only matches at this step
    #[arg(long, value_parser = input::match_status())]
    status: Option<MatchStatus>,
    /// Only matches that you play in, or are invited to
    #[arg(long)]
    mine: bool,
    /// The most matches to list
    #[arg(long, default_value = "20", value_name = "N", value_parser = input::number::<usize>)]
    limit: usize,
}

impl List {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let (game, me) = (&online.game, self.mine.then(|| online.me()).transpose()?);
        let best = game.chain().tips().await?.best;
        // A match's id can change until its opening is final, so newer ones are not offered.
        let (newest, time, settings) = tokio::try_join!(
            game.read(messages::match_count()),
            game.chain().time_at(best.hash),
            game.settings()
        )?;
        let filters = [
            ("status", self.status.map(|it| it.to_string())),
            ("account", me.map(|it| it.to_string())),
        ];
        let query: Vec<_> =
            filters.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
        let listed = index::list(online, "matches", &query, self.limit).await;
        let searched = if listed.is_some() { ALWAYS_READ } else { MOST_SEARCHED.max(self.limit) };
        let is_cut_short = listed.is_none() && newest as usize > searched;
        let ids: BTreeSet<_> = (1..=newest)
            .rev()
            .take(searched)
            .chain(listed.into_iter().flat_map(|it| it.ids))
            .collect();

        let is_wanted = |(_, record): &(MatchId, Match)| {
            let is_mine = me.is_none_or(|me| view::accounts(record).any(|account| account == me));
            ready(is_mine && self.status.is_none_or(|status| status == record.status()))
        };
        let read = game.matches_at(best.hash, ids.range(..=newest).rev().copied().collect());
        let matches: Vec<_> = read.try_filter(is_wanted).take(self.limit).try_collect().await?;
        if is_cut_short && matches.len() < self.limit {
            online
                .app
                .out
                .warn(format!("With no API, only the newest {searched} matches were searched."));
        }
        online.learn_names(matches.iter().flat_map(|(_, record)| view::accounts(record))).await;

        let row = |(id, record): &(MatchId, Match)| {
            let players = view::names(online, record).into_iter().filter(|name| !name.is_empty());
            [
                id.to_string(),
                players.collect::<Vec<_>>().join(" vs "),
                if record.terms.stake > 0 {
                    online.money(record.terms.stake)
                } else {
                    String::new()
                },
                record.terms.fame_cap.map(|cap| cap.to_string()).unwrap_or_default(),
                span(record.terms.window.into()),
                view::standing(online, record, Moment { time, block: best.number }),
            ]
        };
        let headings = ["Id", "Players", "Stake", "Fame cap", "Window", "Status"];
        let text = || table_or("No matches were found.", headings, matches.iter().map(row));
        online.app.out.list(
            &matches,
            |(id, record)| view::json(online, *id, record, settings),
            text,
        );
        Ok(())
    }
}
