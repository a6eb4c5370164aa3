//! Showing a duel or a match, straight from the contract.

use super::entry::contest_of;
use crate::{
    failure::fail,
    online::Online,
    output::{merged, plural},
    player::Player,
    render::{fight, relative, span},
};
use anyhow::Result;
use chimera_client::{
    Api, Hash, Receipt,
    folder::{outbox::Paid, secrets},
};
use chimera_play::{
    Contest, ids,
    view::{ContestFight, ContestSummary},
};
use chimera_rules::{
    Card, Side, Tactic,
    protocol::{
        Address, ContestId, ContestStatus, Ending, Entrant, Kind, LAST_CALL_BLOCKS, Lineup, Moment,
        Settings, Stage,
    },
    transcript::{Native, Proof},
};
use console::style;
use serde_json::{Value, json};

/// A contest's players, and whoever is invited.
pub fn accounts(contest: &Contest) -> impl Iterator<Item = Address> + use<> {
    [Some(contest.opener.account), contest.rival()].into_iter().flatten()
}

/// An accepter's name is empty until there is one.
pub fn names(online: &Online<'_>, contest: &Contest) -> [String; 2] {
    Side::BOTH.map(|side| contest.account(side).map(|it| online.name(it)).unwrap_or_default())
}

pub async fn best_block(online: &Online<'_>) -> Result<(Hash, Moment)> {
    let chain = online.game.chain();
    let best = chain.tips().await?.best;
    Ok((best.hash, Moment { time: chain.time_at(best.hash).await?, block: best.number }))
}

/// A contest at the best block. It also looks up the names of the contest's accounts.
pub async fn read(online: &Online<'_>, id: ContestId) -> Result<(Contest, Moment)> {
    let (block, now) = best_block(online).await?;
    let contest = online.game.contest_at(block, id).await?;
    online.learn_names(accounts(&contest)).await;
    Ok((contest, now))
}

/// The fields that the API gives a contest, as far as the contract keeps them, and its players' names.
pub fn json(online: &Online<'_>, contest: &Contest, settings: &Settings) -> Value {
    let [opener, accepter] = Side::BOTH.map(|side| online.chosen_name(contest.account(side)?));
    let names = json!({ "opener_name": opener, "accepter_name": accepter });
    let of_stage = match (contest.request(), contest.stage) {
        (Some(request), _) => json!({ "request": request }),
        (_, Stage::Fought { seed, outcome }) => {
            json!({ "seed": seed, "turns": outcome.turns, "hp_left": outcome.hp_left })
        }
        _ => Value::Null,
    };
    merged(merged(json!(ContestSummary::new(contest, settings)), names), of_stage)
}

/// Such as `Duel 3`, to start a sentence.
fn title(id: ContestId) -> String {
    let kind = if id.kind == Kind::Duel { "Duel" } else { "Match" };
    format!("{kind} {}", id.number)
}

pub fn set_and_tier(contest: &Contest) -> String {
    let set = contest.terms.set;
    contest.terms.tier_cap.map_or(set.to_string(), |tier| format!("{set} up to {tier}"))
}

/// The terms on one line, and under it the decks that are known.
pub fn terms_and_decks(online: &Online<'_>, contest: &Contest, settings: &Settings) -> String {
    let terms = contest.terms;
    let bond = contest.seal.map_or(terms.purse(settings).bond, |_| 0);
    let parts = [
        Some(set_and_tier(contest)),
        terms.might_cap.map(|cap| format!("up to {cap} might")),
        contest.seal.and_then(|seal| seal.fame_cap).map(|cap| format!("up to {cap} fame")),
        (terms.stake > 0).then(|| format!("for {} a side", online.money(terms.stake))),
        (bond > 0).then(|| format!("with a bond of {}", online.money(bond))),
        terms.window().map(|window| format!("with a window of {}", span(window.into()))),
    ];
    let parts = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let heading = style(format!("{}: {parts}", title(contest.id))).bold();
    format!("{heading}\n{}", decks(online, contest))
}

/// Each known deck under its player's name. A fought duel's are in the order in which they fought.
pub fn decks(online: &Online<'_>, contest: &Contest) -> String {
    let (names, as_fought) = (names(online, contest), contest.as_fought());
    let of_side = |side: Side| {
        let name = &names[side.index()];
        let fought = as_fought.as_ref().map(|(_, lineups)| &lineups[side.index()]);
        let Some(mut lineup) = fought.or(contest.lineup(side)).cloned() else {
            let sealed = || format!("{name}\n  {}", style(sealed_deck(online, contest)).dim());
            return (side == Side::First).then(sealed);
        };
        if contest.id.kind == Kind::Match {
            // A match ignores tactics.
            lineup.0.iter_mut().for_each(|slot| slot.tactic = Tactic::default());
        }
        Some(fight::lineup(side, name, &lineup))
    };
    Side::BOTH.into_iter().filter_map(of_side).collect::<Vec<_>>().join("\n")
}

/// What stands for the opener's deck in an older game, until that deck is revealed.
fn sealed_deck(online: &Online<'_>, contest: &Contest) -> String {
    let is_own = online.me().is_ok_and(|me| me == contest.opener.account);
    let seal = contest.seal.filter(|_| is_own);
    match seal.and_then(|seal| secrets::find(&online.folder, seal.commitment).ok()?) {
        Some(secret) => format!("{}, which nobody else can see", secret.deck),
        None => "a secret deck".into(),
    }
}

/// Such as `Duel 3 is fought: alice won.`
pub fn standing(online: &Online<'_>, contest: &Contest, now: Moment) -> String {
    let status = match contest.status() {
        ContestStatus::Playing => "being played",
        status => status.name(),
    };
    format!("{} is {status}: {}.", title(contest.id), detail(online, contest, now))
}

/// How a contest ended, or what it waits for.
pub fn detail(online: &Online<'_>, contest: &Contest, now: Moment) -> String {
    let names = names(online, contest);
    let name = |side: Side| &names[side.index()];
    match contest.ending() {
        None => awaited(online, contest, now),
        Some(Ending::Unaccepted) => "nobody accepted".into(),
        Some(Ending::Voided) => "its dice never came, so both sides were refunded".into(),
        Some(Ending::NeverBegan { late }) => {
            format!("{} made no first move, so both sides were refunded", name(late))
        }
        Some(Ending::Forfeited { late }) if contest.lineup(late).is_none() => {
            format!("{} did not reveal", name(late))
        }
        Some(Ending::Forfeited { late }) => {
            format!("{} ran out of time, so {} won", name(late), name(late.other()))
        }
        Some(Ending::Decided { winner: None }) => "a draw".into(),
        Some(Ending::Decided { winner: Some(side) }) => match contest.outcome() {
            Some(outcome) if outcome.fame > 0 => {
                format!("{} won, for {} fame", name(side), outcome.fame)
            }
            _ => format!("{} won", name(side)),
        },
    }
}

fn awaited(online: &Online<'_>, contest: &Contest, now: Moment) -> String {
    let late = &names(online, contest)[contest.late_side().unwrap_or(Side::First).index()];
    let Some(when) = contest.deadline().map(|deadline| relative(deadline, now.time)) else {
        return contest.request().map_or("no clock runs".into(), |request| {
            format!("it waits for the dice of request {request}")
        });
    };
    let is_answerable = contest.seal.is_none() && contest.late_side().is_some();
    match contest.last_call_ends() {
        Some(ends) if now.block < ends => {
            let left = plural(ends - now.block, "block");
            format!("it is in its last call, and {late} has {left} left to move")
        }
        None if is_answerable && contest.is_overdue(now) => {
            format!("{late}'s move was due {when}, so anyone may start its last call")
        }
        _ if contest.is_overdue(now) => format!("its deadline was {when}, so anyone may close it"),
        _ if contest.status() == ContestStatus::Open => {
            let invited = contest.rival().map_or("anyone".into(), |it| online.name(it));
            format!("{invited} may accept, and it expires {when}")
        }
        _ if contest.awaits_reveal() => format!("{late}'s reveal is due {when}"),
        _ => format!("{late}'s move is due {when}"),
    }
}

/// Who was credited what, as a line of its own, once a contest has paid anything out.
fn payouts(online: &Online<'_>, contest: &Contest, settings: &Settings) -> String {
    let paid = names(online, contest).into_iter().zip(contest.payouts(settings));
    let paid = paid.filter(|&(_, amount)| amount > 0);
    let paid: Vec<_> =
        paid.map(|(name, amount)| format!("{} to {name}", online.money(amount))).collect();
    if paid.is_empty() { String::new() } else { format!("\nCredited: {}.", paid.join(", and ")) }
}

fn hint_at_credit(online: &Online<'_>, contest: &Contest, settings: &Settings) {
    if contest.payouts(settings) != [0; 2] {
        online.app.out.hint("Credit is paid out by `withdraw`.");
    }
}

pub async fn show(online: &Online<'_>, id: ContestId) -> Result<()> {
    let finalized = online.game.chain().finalized_hash().await?;
    let (at_finalized, at_best) =
        tokio::join!(online.game.contest_at(finalized, id), read(online, id));
    let (contest, now) = at_best?;
    if at_finalized.ok().as_ref() != Some(&contest) {
        online.app.out.note("Its latest step is included in a block, but is not final yet.");
    }
    print_whole(online, &contest, now, Value::Null).await
}

/// Prints a contest that the caller has read, with `more` fields in the JSON.
pub async fn present(online: &Online<'_>, contest: &Contest, more: Value) -> Result<()> {
    let (best, ()) = tokio::join!(best_block(online), online.learn_names(accounts(contest)));
    print_whole(online, contest, best?.1, more).await
}

/// The terms, the decks, and a finished fight blow by blow.
async fn print_whole(
    online: &Online<'_>,
    contest: &Contest,
    now: Moment,
    more: Value,
) -> Result<()> {
    let (out, settings) = (online.app.out, online.game.settings().await?);
    let transcript = recorded_proof(online, contest).await?.unwrap_or_default().transcript;
    let played = ContestFight::new(online.game.address(), contest, &transcript);
    let mut fields = merged(merged(json(online, contest, settings), json!(played)), more);
    if let Some(replay) = &played.replay {
        if Some(replay.outcome()) != contest.outcome() {
            fail!(
                "replay_differs",
                "{} replays to another result than the contract's. Use a matching release.",
                title(contest.id)
            );
        }
        if contest.id.kind == Kind::Duel {
            fields["steps"] = json!(replay.steps);
        }
    }
    out.result(fields, || {
        let [first, second] = &names(online, contest);
        let ending = match &played.replay {
            Some(replay) => fight::story([first, second], replay),
            None => standing(online, contest, now),
        };
        let (top, paid) =
            (terms_and_decks(online, contest, settings), payouts(online, contest, settings));
        format!("{top}\n\n{ending}{paid}")
    });
    hint_at_credit(online, contest, settings);
    if let Some(sim) = sim_command(online, contest) {
        out.hint(format!("Replay it with: {sim}"));
    }
    Ok(())
}

/// The command that replays a fought duel. Offline names outlast a burned card, but a crafted
/// Elemental has none, so its duel is replayed by ids.
fn sim_command(online: &Online<'_>, contest: &Contest) -> Option<String> {
    let ((seed, lineups), set) = (contest.as_fought()?, contest.terms.set);
    let has_name =
        |it: &Entrant| Card::parse(set, &it.card.to_string()).is_ok_and(|read| read == it.card);
    if lineups.iter().flat_map(Lineup::cards).all(has_name) {
        let [first, second] = lineups.map(|lineup| lineup.map(|entrant| entrant.card));
        return Some(
            online.app.offline_command(format!("sim {set} {first} {second} --seed {seed}")),
        );
    }
    let [first, second] = lineups.each_ref().map(ids);
    Some(online.app.command(format!("sim {set} {first} {second} --ids --seed {seed}")))
}

/// A match's recorded transcript. If the node has pruned its block, the index's copy is used, but only
/// if its signatures hold and it has the length that the contract recorded.
async fn recorded_proof(online: &Online<'_>, contest: &Contest) -> Result<Option<Proof>> {
    let (number, recorded) = (contest.id.number, contest.recorded());
    let verifier = contest.verifier(online.game.address()).filter(|_| recorded.length > 0);
    let Some(verifier) = verifier else { return Ok(None) };
    if let Some(proof) = online.game.recorded_proof(number, recorded).await? {
        return Ok(Some(proof));
    }
    let proof = async { online.deployment.api()?.match_proof(number).await.ok() }.await;
    let proof = proof.filter(|it| it.length() == recorded.length && verifier.proves::<Native>(it));
    if proof.is_none() {
        online.app.out.warn(
            "The node has discarded this match's moves, and no API has them. Use an archive node.",
        );
    }
    Ok(proof)
}

/// Prints where a transaction has left its contest, and finishes the transaction.
pub async fn report(player: &Player<'_>, paid: Paid) -> Result<()> {
    let told = tell(player, &paid.receipt, &Value::Null).await;
    told.map_err(|error| player.unfinished(&paid, error))?;
    Ok(paid.entry.finish()?)
}

/// Prints where a transaction has left its contest, with `more` fields in the JSON, and what to do next.
pub async fn tell(player: &Player<'_>, receipt: &Receipt<()>, more: &Value) -> Result<()> {
    let ((contest, now), settings) = tokio::try_join!(read(player, contest_of(receipt)?), async {
        Ok(player.game.settings().await?)
    })?;
    let text = standing(player, &contest, now) + &payouts(player, &contest, settings);
    player.print_result(receipt, merged(json(player, &contest, settings), more.clone()), text);
    hint_at_credit(player, &contest, settings);
    let is_opening = receipt.events.iter().any(|event| Contest::opened_by(event).is_some());
    let hints = next_steps(player, &contest, now, is_opening);
    hints.into_iter().for_each(|hint| player.app.out.hint(hint));
    Ok(())
}

fn next_steps(
    player: &Player<'_>,
    contest: &Contest,
    now: Moment,
    is_opening: bool,
) -> Vec<String> {
    let ContestId { kind, number } = contest.id;
    let own = |verb: &str| player.app.own_command(format!("{kind} {verb} {number}"));
    let mut hints = Vec::new();
    match contest.status() {
        ContestStatus::Open if contest.seal.is_some() => {
            let reveal = own(if kind == Kind::Duel { "reveal" } else { "play" });
            hints.push(format!("If it is accepted by then, you must still reveal it: {reveal}"));
            hints.push(format!("If not, its money comes back with: {}", own("close")));
        }
        ContestStatus::Open if !is_opening => {
            let close = own("close");
            hints.push(format!("A keeper then returns its money to your credit, or: {close}"));
        }
        ContestStatus::Open => {
            let accept = format!("{kind} accept {number} auto");
            let accept = player.opponents_command(&accept, contest.terms.opponent);
            hints.push(format!("Your opponent runs: {accept}"));
            hints.extend(player.deployment.api.as_ref().map(|site| {
                let (site, list) = (site.trim_end_matches('/'), Api::list_of(kind));
                format!("Or send them this link: {site}/{list}/{number}")
            }));
            if kind == Kind::Duel {
                let watch = player.app.own_command("duel watch --until-done");
                hints.push(format!("You need not stay. To see the fight as it comes: {watch}"));
            }
        }
        ContestStatus::Playing if contest.last_call_ends().is_some() => hints.push(format!(
            "A last call of {LAST_CALL_BLOCKS} blocks lets a move that is on its way arrive. If \
             none does, a keeper ends the match, and so does: {}",
            own("close")
        )),
        ContestStatus::Playing if contest.deadline().is_some_and(|due| due >= now.time) => {
            hints.push(format!(
                "The late side can answer until it is closed, so keep playing if you have a seat. A \
                 keeper closes it, or: {}",
                own("close")
            ));
        }
        _ if contest.request().is_some() => {
            hints.push(format!("Wait for the fight with: {}", own("reveal")));
        }
        _ => {}
    }
    hints
}

/// Prints how a match that was being followed has ended.
pub fn conclude(online: &Online<'_>, contest: &Contest, settings: &Settings) {
    // An ending does not depend on the time.
    let ending = standing(online, contest, Moment { time: 0, block: 0 });
    let text = || format!("\n{ending}{}", payouts(online, contest, settings));
    online.app.out.result(json(online, contest, settings), text);
    hint_at_credit(online, contest, settings);
}
