//! Showing duels, straight from the contract.

use crate::{
    arguments::examples,
    commands::deck,
    input,
    online::Online,
    output::merged,
    player::{Paid, Player},
    render::{self, fight, table},
};
use anyhow::Result;
use chimera_client::messages;
use chimera_rules::{
    Set, Side,
    protocol::{Address, Duel, DuelId, DuelStage, Time},
};
use clap::Args;
use console::style;
use futures::{Stream, StreamExt, TryStreamExt, future::ready, stream};
use serde_json::{Value, json};

const AT_ONCE: usize = 8;

fn winner(duel: &Duel) -> Option<Side> {
    match duel.stage {
        DuelStage::Fought { outcome, .. } => outcome.winner,
        DuelStage::Forfeited => Some(Side::Second),
        _ => None,
    }
}

fn player(duel: &Duel, side: Side) -> Option<Address> {
    [Some(duel.opener), duel.accepter][side.index()]
}

/// The fields that the API gives a duel, as far as the contract keeps them.
pub fn json(id: DuelId, duel: &Duel) -> Value {
    let decks = duel
        .lineups
        .each_ref()
        .map(|lineup| (!lineup.0.is_empty()).then(|| deck::ids(lineup).to_string()));
    let json = json!({
        "id": id,
        "set": duel.terms.set,
        "status": duel.stage.name(),
        "opener": duel.opener,
        "accepter": duel.accepter,
        "opponent": duel.terms.opponent,
        "stake": duel.terms.stake.to_string(),
        "tier_cap": duel.terms.tier_cap,
        "deadline": duel.deadline,
        "decks": decks,
        "winner": winner(duel),
        "winner_address": winner(duel).and_then(|side| player(duel, side)),
    });
    match duel.stage {
        DuelStage::Revealed { request } => merged(json, json!({ "request": request })),
        DuelStage::Fought { seed, outcome } => {
            merged(merged(json, json!({ "seed": seed })), json!(outcome))
        }
        _ => json,
    }
}

pub async fn show(online: &Online<'_>, id: DuelId) -> Result<()> {
    let (duel, now) = (online.duel(id).await?, online.game.chain().time().await?);
    let names = Side::BOTH
        .map(|side| player(&duel, side).map(|address| online.name(address)).unwrap_or_default());
    let replay = match duel.stage {
        DuelStage::Fought { seed, outcome } => {
            let (replayed, replay) = fight::replay_duel(duel.lineups.each_ref(), seed);
            if replayed != outcome {
                crate::failure::fail!(
                    "replay_differs",
                    "Duel {id} replays to another result than the contract's. Use a matching \
                     release."
                );
            }
            Some(replay)
        }
        _ => None,
    };
    let steps = replay.as_ref().map_or(Value::Null, |replay| json!({ "steps": replay.steps }));
    online.app.out.result(merged(json(id, &duel), steps), || {
        let mut terms = format!("Duel {id}: {}", duel.terms.set);
        terms.extend(duel.terms.tier_cap.map(|tier| format!(" up to {tier}")));
        terms.extend(
            (duel.terms.stake > 0)
                .then(|| format!(", for {} a side", online.money(duel.terms.stake))),
        );
        let mut lines = vec![style(terms).bold().to_string()];
        for side in Side::BOTH.into_iter().filter(|&side| player(&duel, side).is_some()) {
            let lineup = &duel.lineups[side.index()];
            lines.push(fight::lineup(side, &names[side.index()], lineup));
            lines.extend(lineup.0.is_empty().then(|| style("  a secret deck").dim().to_string()));
        }
        lines.push(String::new());
        lines.push(match &replay {
            Some(replay) => fight::story([&names[0], &names[1]], replay),
            None => standing(online, id, &duel, now),
        });
        lines.join("\n")
    });
    if duel.terms.stake > 0 && winner(&duel).is_some() {
        online.app.out.hint("The stakes are in the winner's credit, which `withdraw` pays out.");
    }
    Ok(())
}

/// Prints where a duel stands after a transaction.
pub async fn report(player: &Player<'_>, paid: Paid, id: DuelId) -> Result<()> {
    let read = async {
        Ok::<_, anyhow::Error>((player.duel(id).await?, player.game.chain().time().await?))
    };
    let (duel, now) = read.await.map_err(|error| player.unfinished(&paid.entry, error))?;
    player.report(paid, json(id, &duel), || standing(player, id, &duel, now))?;
    let opener = player.name(duel.opener);
    player.app.out.hint(match duel.stage {
        DuelStage::Expired | DuelStage::Forfeited => {
            "Its money is in credit, which `withdraw` pays out.".into()
        }
        DuelStage::Accepted if !opener.starts_with("0x") => {
            format!(
                "{opener} runs: {}",
                player.app.command(format!("duel reveal {id} --as {opener}"))
            )
        }
        _ => format!("See the result with: {}", player.app.command(format!("duel show {id}"))),
    });
    Ok(())
}

fn standing(online: &Online<'_>, id: DuelId, duel: &Duel, now: Time) -> String {
    format!("Duel {id} is {}: {}.", duel.stage.name(), detail(online, duel, now))
}

fn detail(online: &Online<'_>, duel: &Duel, now: Time) -> String {
    let (opener, deadline) = (online.name(duel.opener), render::relative(duel.deadline, now));
    match duel.stage {
        DuelStage::Open | DuelStage::Accepted if now > duel.deadline => {
            format!("its deadline was {deadline}, so anyone may close it")
        }
        DuelStage::Open => {
            let invited =
                duel.terms.opponent.map_or("anyone".into(), |address| online.name(address));
            format!("{invited} may accept, and it expires {deadline}")
        }
        DuelStage::Accepted => {
            format!("{opener} must reveal within {}", render::span(duel.deadline - now))
        }
        DuelStage::Revealed { request } => format!("it waits for the dice of request {request}"),
        DuelStage::Expired => "nobody accepted".into(),
        DuelStage::Forfeited => format!("{opener} did not reveal"),
        DuelStage::Fought { .. } => match winner(duel).and_then(|side| player(duel, side)) {
            Some(address) => format!("{} won", online.name(address)),
            None => "a draw".into(),
        },
    }
}

async fn newest_first(online: &Online<'_>) -> Result<impl Stream<Item = Result<(DuelId, Duel)>>> {
    let newest = online.game.read(messages::status()).await?.duels;
    let read = move |id| async move { Ok((id, online.duel(id).await?)) };
    Ok(stream::iter((1..=newest).rev()).map(read).buffered(AT_ONCE))
}

#[derive(Args)]
#[command(after_help = examples!["duel list --status open", "duel list --mine"])]
pub struct List {
    /// Only duels at this step
    #[arg(long, ignore_case = true, value_parser = ["open", "accepted", "revealed", "fought", "expired", "forfeited"])]
    status: Option<String>,
    /// Only duels of this set
    #[arg(long, value_parser = input::set())]
    set: Option<Set>,
    /// Only duels that you play in, or are invited to
    #[arg(long)]
    mine: bool,
    /// The most duels to list
    #[arg(long, default_value = "20", value_name = "N", value_parser = input::number::<usize>)]
    limit: usize,
}

impl List {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let me = self.mine.then(|| online.me()).transpose()?;
        let is_wanted = |duel: &Duel| {
            self.status.as_ref().is_none_or(|status| status.eq_ignore_ascii_case(duel.stage.name()))
                && self.set.is_none_or(|set| set == duel.terms.set)
                && (me.is_none()
                    || [Some(duel.opener), duel.accepter, duel.terms.opponent].contains(&me))
        };
        let duels: Vec<_> = newest_first(online)
            .await?
            .try_filter(|(_, duel)| ready(is_wanted(duel)))
            .take(self.limit)
            .try_collect()
            .await?;
        let now = online.game.chain().time().await?;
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
                format!("{}: {}", duel.stage.name(), detail(online, duel, now)),
            ]
        };
        online.app.out.list(
            &duels,
            |(id, duel)| json(*id, duel),
            || match duels.is_empty() {
                true => "No duels match.".into(),
                false => table(
                    ["Id", "Set", "Players", "Stake", "Status"],
                    &duels.iter().map(row).collect::<Vec<_>>(),
                ),
            },
        );
        Ok(())
    }
}
