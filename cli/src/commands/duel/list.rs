use super::view::{accounts, detail, json, player};
use crate::{help::examples, input, online::Online, output::plural, render::table_or};
use anyhow::Result;
use chimera_client::{Hash, ledger::index, messages};
use chimera_play::Event;
use chimera_rules::{
    Set, Side,
    protocol::{Address, Duel, DuelId, DuelStatus},
};
use clap::Args;
use futures::{StreamExt, TryStreamExt, future::ready};
use std::collections::BTreeSet;

/// This many duels are read too quickly to need a progress bar.
const QUICK: usize = 200;
/// With no API, a search stops after this many that don't match.
const MOST_PASSED_OVER: usize = 1_000;

#[derive(Args)]
#[command(after_help = examples!["duel list --status open", "duel list --mine"])]
pub struct List {
    /// Only duels at this step
    #[arg(long, value_parser = input::duel_status())]
    status: Option<DuelStatus>,
    /// Only duels of this set
    #[arg(long, value_parser = input::set())]
    set: Option<Set>,
    /// Only duels that you play in, or are invited to
    #[arg(long)]
    mine: bool,
    /// The most duels to list
    #[arg(long, default_value = "20", value_name = "N", value_parser = input::number::<usize>)]
    limit: usize,
    /// Only duels older than this one, to go on with a search that was cut short
    #[arg(long, value_name = "ID", value_parser = input::id)]
    before: Option<DuelId>,
}

impl List {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let (game, me) = (&online.game, self.mine.then(|| online.me()).transpose()?);
        let best = async {
            let block = game.chain().best_hash().await?;
            let (status, now) = tokio::try_join!(
                game.read_at(block, messages::status()),
                game.chain().time_at(block)
            )?;
            Ok((block, status, now))
        };
        let (finalized, (block, status, now)) =
            tokio::try_join!(game.read(messages::status()), best)?;
        // A duel's id can change until its opening is final, so newer ones are not offered.
        let newest =
            finalized.duels.min(self.before.map_or(DuelId::MAX, |id| id.saturating_sub(1)));

        let duels = match self.candidates(online, me, status.latest_link).await {
            Some(ids) => {
                self.read(online, block, me, ids.range(..=newest).rev().copied().collect()).await?
            }
            None => self.search(online, block, me, newest).await?,
        };
        online.learn_names(duels.iter().flat_map(|(_, duel)| accounts(duel))).await;
        let row = |(id, duel): &(DuelId, Duel)| {
            let players =
                Side::BOTH.into_iter().filter_map(|side| Some(online.name(player(duel, side)?)));
            [
                id.to_string(),
                duel.terms.tier_cap.map_or(duel.terms.set.to_string(), |tier| {
                    format!("{} up to {tier}", duel.terms.set)
                }),
                players.collect::<Vec<_>>().join(" vs "),
                if duel.terms.stake > 0 { online.money(duel.terms.stake) } else { String::new() },
                format!("{}: {}", duel.stage.name(), detail(online, *id, duel, now)),
            ]
        };
        let headings = ["Id", "Set", "Players", "Stake", "Status"];
        let text = || table_or("No duels match.", headings, duels.iter().map(row));
        online.app.out.list(&duels, |(id, duel)| json(online, *id, duel), text);
        Ok(())
    }

    /// The duels that the index says may match, if there is an index and it would save reading.
    async fn candidates(
        &self,
        online: &Online<'_>,
        me: Option<Address>,
        latest: u32,
    ) -> Option<BTreeSet<DuelId>> {
        let filters = [
            ("status", self.status.map(|status| status.name().into())),
            ("set", self.set.map(|set| set.name().into())),
            ("account", me.map(|me| me.to_string())),
        ];
        let query: Vec<_> =
            filters.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
        // The API can't start its list at an id.
        if query.is_empty() || self.before.is_some() {
            return None;
        }
        let changed = |event: &Event| match event {
            Event::DuelOpened { duel, .. }
            | Event::DuelAccepted { duel, .. }
            | Event::DuelRevealed { duel, .. }
            | Event::DuelFought { duel, .. }
            | Event::DuelClosed { duel, .. } => Some(*duel),
            _ => None,
        };
        let ids = index::candidates(online, "duels", &query, self.limit, latest, changed).await;
        ids.map(BTreeSet::from_iter)
    }

    /// Reads back from `newest`, and says so if it gives up before the first duel.
    async fn search(
        &self,
        online: &Online<'_>,
        block: Hash,
        me: Option<Address>,
        newest: DuelId,
    ) -> Result<Vec<(DuelId, Duel)>> {
        let ids: Vec<_> =
            (1..=newest).rev().take(self.limit.saturating_add(MOST_PASSED_OVER)).collect();
        let (searched, oldest) = (ids.len(), ids.last().copied().unwrap_or(1));
        let duels = self.read(online, block, me, ids).await?;
        if duels.len() < self.limit && oldest > 1 {
            online.app.out.warn(format!(
                "Only {} were searched. For older ones, add --before {oldest}.",
                plural(searched, "duel")
            ));
        }
        Ok(duels)
    }

    /// The first of `ids` that match.
    async fn read(
        &self,
        online: &Online<'_>,
        block: Hash,
        me: Option<Address>,
        mut ids: Vec<DuelId>,
    ) -> Result<Vec<(DuelId, Duel)>> {
        let is_wanted = |duel: &Duel| {
            self.status.is_none_or(|status| status == duel.stage.status())
                && self.set.is_none_or(|set| set == duel.terms.set)
                && me.is_none_or(|me| accounts(duel).any(|account| account == me))
        };
        let is_filtered = self.status.is_some() || self.set.is_some() || me.is_some();
        if !is_filtered {
            ids.truncate(self.limit);
        }
        let bar = online.app.out.counting("Reading duels", ids.len(), QUICK);
        let duels = online.game.duels_at(block, ids).inspect(|_| bar.inc(1));
        let wanted = duels.try_filter(|(_, duel)| ready(is_wanted(duel)));
        Ok(wanted.take(self.limit).try_collect().await?)
    }
}
