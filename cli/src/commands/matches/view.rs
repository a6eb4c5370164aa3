//! Showing matches, straight from the contract.

use super::controls::Screen;
use crate::{
    online::Online,
    output::{self, merged},
    player::Player,
    render::{fight, relative, span},
};
use anyhow::Result;
use chimera_client::folder::outbox::Paid;
use chimera_play::view::{MatchFight, MatchSummary};
use chimera_rules::{
    Side, Tactic,
    protocol::{Address, Match, MatchId, MatchStatus, Moment, Settings},
    transcript::{Native, Proof},
};
use console::style;
use serde_json::{Value, json};

/// A match's players, and whoever is invited.
pub fn accounts(record: &Match) -> impl Iterator<Item = Address> + use<> {
    [Some(record.opener), record.player(Side::Second), record.terms.opponent].into_iter().flatten()
}

pub fn names(online: &Online<'_>, record: &Match) -> [String; 2] {
    Side::BOTH.map(|side| record.player(side).map(|player| online.name(player)).unwrap_or_default())
}

/// The fields that the API gives a match, as far as the contract keeps them, and its players' names.
pub fn json(online: &Online<'_>, id: MatchId, record: &Match, settings: &Settings) -> Value {
    let [opener, accepter] = Side::BOTH.map(|side| online.chosen_name(record.player(side)?));
    merged(
        json!(MatchSummary::new(id, record, settings)),
        json!({ "opener_name": opener, "accepter_name": accepter }),
    )
}

/// Where a match stands, as the end of a sentence such as `Match 3 is …`.
pub fn standing(online: &Online<'_>, record: &Match, now: Moment) -> String {
    let names = names(online, record);
    let name = |side: Option<Side>| side.map_or("", |side| &names[side.index()]);
    let when =
        record.deadline().map(|deadline| relative(deadline.time, now.time)).unwrap_or_default();
    match (record.status(), record.terms.opponent) {
        _ if record.is_overdue(now) => "overdue, and anyone may close it".into(),
        (MatchStatus::Open, Some(invited)) => {
            format!("open to {}, and expires {when}", online.name(invited))
        }
        (MatchStatus::Open, None) => format!("open, and expires {when}"),
        (MatchStatus::Accepted, _) => format!("accepted, and {}'s reveal is due {when}", names[0]),
        (MatchStatus::Playing, _) if when.is_empty() => "being played".into(),
        (MatchStatus::Playing, _) => {
            format!("being played, and {}'s move is due {when}", name(record.late_side()))
        }
        (MatchStatus::Settled, _) if record.winner().is_none() => "drawn".into(),
        (MatchStatus::Settled, _) => format!("won by {}", name(record.winner())),
        (MatchStatus::Forfeited, _) => format!("forfeited by {}", name(record.late_side())),
        (MatchStatus::Expired, _) => "expired".into(),
    }
}

/// Who was credited what, once the match has ended.
fn payouts(online: &Online<'_>, record: &Match, settings: &Settings) -> Option<String> {
    let paid = names(online, record)
        .into_iter()
        .zip(record.payouts(settings))
        .filter(|&(_, amount)| amount > 0);
    let paid: Vec<_> =
        paid.map(|(name, amount)| format!("{} to {name}", online.money(amount))).collect();
    (!paid.is_empty())
        .then(|| format!("Credited, with any stakes and bonds: {}.", paid.join(", and ")))
}

fn summary(
    online: &Online<'_>,
    id: MatchId,
    record: &Match,
    now: Moment,
    settings: &Settings,
) -> String {
    let fame = record.outcome().map(|outcome| outcome.fame).filter(|&fame| fame > 0);
    let fame = fame.map(|fame| format!(", for {fame} fame")).unwrap_or_default();
    let first = format!("Match {id} is {}{fame}.", standing(online, record, now));
    [first].into_iter().chain(payouts(online, record, settings)).collect::<Vec<_>>().join("\n")
}

fn lineups(online: &Online<'_>, record: &Match) -> String {
    let names = names(online, record);
    let of_side = |side: Side| match record.lineup(side) {
        Some(lineup) => {
            // A match ignores tactics.
            let mut lineup = lineup.clone();
            lineup.0.iter_mut().for_each(|slot| slot.tactic = Tactic::default());
            Some(fight::lineup(side, &names[side.index()], &lineup))
        }
        None => (side == Side::First)
            .then(|| format!("{}\n  {}", names[0], style("a secret deck").dim())),
    };
    Side::BOTH.into_iter().filter_map(of_side).collect::<Vec<_>>().join("\n")
}

pub async fn show(online: &Online<'_>, id: MatchId) -> Result<()> {
    let (sighting, settings) =
        tokio::try_join!(online.game.read_match(id, 0), online.game.settings())?;
    let (record, out) = (&sighting.record, online.app.out);
    if sighting.finalized != Some(record.status()) {
        out.note("Its latest step is included in a block, but is not final yet.");
    }
    online.learn_names(accounts(record)).await;
    let proof = match sighting.recorded.clone() {
        None if record.recorded().length > 0 => from_index(online, id, record).await,
        proof => proof,
    };
    let played =
        MatchFight::new(online.game.address(), id, record, &proof.unwrap_or_default().transcript);
    out.result(merged(json(online, id, record, settings), json!(played)), || {
        let terms = &record.terms;
        let mut title = format!("Match {id}, with a window of {}", span(terms.window.into()));
        title.extend(terms.fame_cap.map(|cap| format!(", up to {cap} fame")));
        title.extend(
            (terms.stake > 0).then(|| format!(", for {} a side", online.money(terms.stake))),
        );
        let [first, second] = &names(online, record);
        let ending = match &played.replay {
            Some(replay) => {
                let paid = payouts(online, record, settings).unwrap_or_default();
                format!("{}\n{paid}", fight::story([first, second], replay))
            }
            None => summary(online, id, record, sighting.now, settings),
        };
        format!("{}\n{}\n\n{ending}", style(title).bold(), lineups(online, record))
    });
    Ok(())
}

/// The recorded transcript, if the node has pruned its block. The index's copy is used only if
/// its signatures hold and it has the length that the contract recorded.
async fn from_index(online: &Online<'_>, id: MatchId, record: &Match) -> Option<Proof> {
    let verifier = record.verifier::<Native>(online.game.address(), id)?;
    let proof = async { online.deployment.api()?.match_proof(id).await.ok() }.await;
    let proof = proof.filter(|proof| {
        proof.length() == record.recorded().length && verifier.proves::<Native>(proof)
    });
    if proof.is_none() {
        online.app.out.warn(
            "The node has discarded this match's moves, and no API has them. Use an archive node.",
        );
    }
    proof
}

/// Prints where a match stands after a transaction.
pub async fn report(player: &Player<'_>, paid: Paid, id: MatchId) -> Result<()> {
    let read = tokio::try_join!(player.game.read_match(id, u16::MAX), player.game.settings());
    let (sighting, settings) = read.map_err(|error| player.unfinished(&paid, error))?;
    player.learn_names(accounts(&sighting.record)).await;
    let json = json(player, id, &sighting.record, settings);
    player.report(paid, json, || summary(player, id, &sighting.record, sighting.now, settings))
}

/// Prints both decks as the fight starts.
pub async fn introduce(online: &Online<'_>, record: &Match) -> Screen {
    online.learn_names(accounts(record)).await;
    if !online.app.out.json {
        output::print(format!("\n{}\n", lineups(online, record)));
    }
    Screen::new(online.app.out, names(online, record))
}

/// Prints how a match ended.
pub fn conclude(online: &Online<'_>, id: MatchId, record: &Match, settings: &Settings) {
    let never = Moment { time: 0, block: 0 };
    online.app.out.result(json(online, id, record, settings), || {
        format!("\n{}", summary(online, id, record, never, settings))
    });
    online.app.out.hint("Credit is paid out by `withdraw`.");
}
