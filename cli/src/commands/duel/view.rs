//! Showing duels, straight from the contract.

use crate::{
    failure::fail,
    online::Online,
    output::merged,
    player::Player,
    render::{self, fight},
};
use anyhow::Result;
use chimera_client::{
    folder::{outbox::Paid, secrets},
    messages,
};
use chimera_play::view::{DuelRecord, DuelSummary, Replay};
use chimera_rules::{
    Side,
    protocol::{Address, Duel, DuelId, DuelStage, Time},
};
use console::style;
use serde_json::{Value, json};

pub fn player(duel: &Duel, side: Side) -> Option<Address> {
    [Some(duel.opener), duel.accepter][side.index()]
}

/// A duel's players, and whoever is invited.
pub fn accounts(duel: &Duel) -> impl Iterator<Item = Address> + use<> {
    [Some(duel.opener), duel.accepter, duel.terms.opponent].into_iter().flatten()
}

/// The fields that the API gives a duel, as far as the contract keeps them, and its players' names.
pub fn json(online: &Online<'_>, id: DuelId, duel: &Duel) -> Value {
    let [opener, accepter] = Side::BOTH.map(|side| online.chosen_name(player(duel, side)?));
    let names = json!({ "opener_name": opener, "accepter_name": accepter });
    merged(json!(DuelRecord::new(id, duel)), names)
}

/// The chain's time. It looks up the names of a duel's accounts meanwhile.
async fn time_and_names(online: &Online<'_>, duel: &Duel) -> Result<Time> {
    Ok(tokio::join!(online.game.chain().time(), online.learn_names(accounts(duel))).0?)
}

pub async fn show(online: &Online<'_>, id: DuelId) -> Result<()> {
    let finalized = online.game.read(messages::duel(id)).await?;
    let duel = online.latest_duel(id).await?;
    if finalized.as_ref() != Some(&duel) {
        online.app.out.note("Its latest step is included in a block, but is not final yet.");
    }
    present(online, id, duel).await
}

/// Prints a duel, blow by blow if it has been fought.
pub async fn present(online: &Online<'_>, id: DuelId, duel: Duel) -> Result<()> {
    let now = time_and_names(online, &duel).await?;
    let names = Side::BOTH
        .map(|side| player(&duel, side).map(|address| online.name(address)).unwrap_or_default());
    let replay = match duel.stage {
        DuelStage::Fought { seed, outcome } => {
            let replay = Replay::of_duel(duel.lineups.each_ref(), seed);
            if replay.outcome() != outcome {
                fail!(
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
    online.app.out.result(merged(json(online, id, &duel), steps), || {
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
            lines.extend(
                lineup.0.is_empty().then(|| style(sealed(online, &duel)).dim().to_string()),
            );
        }
        lines.push(String::new());
        lines.push(match &replay {
            Some(replay) => fight::story([&names[0], &names[1]], replay),
            None => standing(online, id, &duel, now),
        });
        lines.join("\n")
    });
    if duel.terms.stake > 0 && DuelSummary::new(id, &duel).winner.is_some() {
        online.app.out.hint("The stakes are in the winner's credit, which `withdraw` pays out.");
    }
    Ok(())
}

/// What stands for the opener's deck until it is revealed.
fn sealed(online: &Online<'_>, duel: &Duel) -> String {
    match secrets::find(&online.folder, duel.terms.commitment) {
        Ok(Some(secret)) if online.me().is_ok_and(|me| me == duel.opener) => {
            format!("  {}, which nobody else can see", secret.deck)
        }
        _ => "  a secret deck".into(),
    }
}

/// Prints where a duel stands after a transaction, with `more` fields in the JSON.
pub async fn report(player: &Player<'_>, paid: Paid, id: DuelId, more: Value) -> Result<()> {
    let read = async {
        let duel = player.duel(id).await?;
        anyhow::Ok((time_and_names(player, &duel).await?, duel))
    };
    let (now, duel) = read.await.map_err(|error| player.unfinished(&paid, error))?;
    player
        .report(paid, merged(json(player, id, &duel), more), || standing(player, id, &duel, now))?;
    player.app.out.hint(match (&duel.stage, player.local_name(duel.opener)) {
        (DuelStage::Expired | DuelStage::Forfeited, _) => {
            "Its money is in credit, which `withdraw` pays out.".into()
        }
        (DuelStage::Open, _) => format!(
            "If it is accepted by then, you must still reveal it: {}\nIf not, a keeper returns its \
             money to your credit, and so does: {}",
            player.app.own_command("duel watch --until-done"),
            player.app.own_command(format!("duel close {id}")),
        ),
        (DuelStage::Accepted, Some(opener)) => {
            let reveal = player.app.command(format!("duel reveal {id} --as {opener}"));
            format!("{opener} runs: {reveal}")
        }
        _ => format!("See the result with: {}", player.app.command(format!("duel show {id}"))),
    });
    Ok(())
}

fn standing(online: &Online<'_>, id: DuelId, duel: &Duel, now: Time) -> String {
    format!("Duel {id} is {}: {}.", duel.stage.name(), detail(online, id, duel, now))
}

pub fn detail(online: &Online<'_>, id: DuelId, duel: &Duel, now: Time) -> String {
    let (opener, deadline) = (online.name(duel.opener), render::relative(duel.deadline, now));
    let summary = DuelSummary::new(id, duel);
    match duel.stage {
        _ if summary.is_overdue(now) => {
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
        DuelStage::Fought { .. } => match summary.winner_address {
            Some(address) => format!("{} won", online.name(address)),
            None => "a draw".into(),
        },
    }
}
