//! Waiting for fights: one duel's, or with `duel watch` all of an account's.

use super::sealed;
use crate::{
    app::App,
    commands::{
        contest::{search::Search, view},
        results,
    },
    failure,
    online::Online,
    output::Output,
    player::Player,
    service,
};
use anyhow::Result;
use chimera_client::Error;
use chimera_play::{Ability, Contest, Refusal};
use chimera_rules::protocol::{ContestId, ContestStatus, Kind};
use futures::{StreamExt, stream::FuturesUnordered};
use serde_json::Value;
use std::{cell::Cell, collections::BTreeSet, time::Duration};
use tokio::{sync::mpsc, time::sleep};

const POLL: Duration = Duration::from_secs(1);

/// Waits until a duel has ended or is overdue. On the way it settles the fight if no keeper does, and
/// reveals an older game's deck.
///
/// It acts only on finalized steps, since a dropped block could give the duel another request. The
/// fight itself is taken from the best block.
pub async fn conclusion(player: &Player<'_>, id: ContestId) -> Result<Contest> {
    let (game, out, mut unaccepted) = (&player.game, player.app.out, None);
    loop {
        let finalized = match game.contest_at(game.chain().finalized_hash().await?, id).await {
            Err(Error::Refused(Refusal::NoSuchDuel)) => None,
            duel => Some(duel?),
        };
        let (block, now) = view::best_block(player).await?;
        let latest = game.contest_at(block, id).await?;
        if latest.status() != ContestStatus::Open {
            unaccepted = None;
        }
        match (finalized.as_ref().and_then(Contest::request), finalized) {
            (_, Some(duel)) if duel.status().has_ended() => return Ok(duel),
            (Some(request), Some(mut duel)) => {
                match results::settled(player, request).await {
                    Ok(settlement) => {
                        results::apply(&mut duel, &settlement);
                        return Ok(duel);
                    }
                    // The duel is voided, which a finalized block will soon show.
                    Err(error) if failure::code(&error) == "refunded" => {}
                    Err(error) => return Err(error),
                }
            }
            _ if latest.is_overdue(now) => return Ok(latest),
            (_, Some(duel)) if duel.awaits_reveal() && latest.awaits_reveal() => {
                sealed::reveal(player, id).await?.entry.finish()?;
                out.note(format!("Revealed {id}."));
            }
            _ if latest.status() == ContestStatus::Open => {
                let text = || format!("Waiting for someone to accept {id}");
                unaccepted.get_or_insert_with(|| out.waiting(text()));
            }
            _ => {}
        }
        sleep(POLL).await;
    }
}

/// Prints each of the account's duels as it ends. No failure ends the watch, and no duel holds up another.
pub async fn run(app: &App, until_done: bool, all: bool) -> Result<()> {
    let mut unattended = App::new(app.options.clone());
    unattended.out.yes = true;
    let mut online = Online::connect(&unattended).await?;
    online.game = online.game.sharing_reads();
    let player = &Player::on(online)?;
    let stop = service::stop_on_signal()?;
    app.out.note("Watching your duels. Ctrl-C stops.");

    let ((found, mut to_follow), followed) = (mpsc::unbounded_channel(), &Cell::new(0));
    let finding = async move {
        let (mut seen, mut searched, mut complaint) = (BTreeSet::new(), None, Complaint::default());
        loop {
            let duels = find(player, all, &mut searched).await;
            if let Some(duels) = complaint.value_or_warn(app.out, "", duels) {
                duels.into_iter().filter(|&id| seen.insert(id)).for_each(|id| _ = found.send(id));
                if until_done && followed.get() == seen.len() {
                    break;
                }
            }
            sleep(POLL).await;
        }
    };
    let following = async {
        let mut duels = FuturesUnordered::new();
        loop {
            tokio::select! {
                Some(id) = to_follow.recv() => duels.push(follow(player, id)),
                Some(()) = duels.next() => followed.set(followed.get() + 1),
                else => break,
            }
        }
    };
    stop.run_until_cancelled(async { tokio::join!(finding, following) }).await;
    Ok(())
}

/// The duels to follow. `searched` is the newest finalized duel that an earlier call has looked at.
async fn find(
    player: &Player<'_>,
    all: bool,
    searched: &mut Option<u32>,
) -> Result<Vec<ContestId>> {
    let (game, me) = (&player.game, player.own_address());
    let (block, now) = view::best_block(player).await?;
    if game.can(Ability::RevealingDecks).await? {
        let live = player.secrets(|secret| all || secret.opener == me).await?.into_iter();
        let duels = live.filter(|duel| !duel.is_overdue(now));
        return Ok(duels.map(|duel| duel.id).collect());
    }
    let finalized = game.newest_contest(game.chain().finalized_hash().await?, Kind::Duel).await?;
    let search = Search::unfinished(Kind::Duel, me);
    let mut duels = match *searched {
        None => search.run(player, block).await?.contests,
        Some(searched) => {
            // A duel may have been opened and fought since the last call.
            let search = Search { statuses: Vec::new(), ..search };
            let newer = searched + 1..=game.newest_contest(block, Kind::Duel).await?;
            search.read(player, block, newer.collect()).await?
        }
    };
    *searched = Some(finalized);
    duels.retain(|duel| !duel.is_overdue(now));
    Ok(duels.into_iter().filter(|duel| duel.side_of(me).is_some()).map(|duel| duel.id).collect())
}

async fn follow(player: &Player<'_>, id: ContestId) {
    let (subject, mut complaint) = (format!("Can't finish {id}. "), Complaint::default());
    loop {
        let shown =
            async { view::present(player, &conclusion(player, id).await?, Value::Null).await };
        if complaint.value_or_warn(player.app.out, &subject, shown.await).is_some() {
            return;
        }
        sleep(2 * POLL).await;
    }
}

/// Says what is wrong when that changes, and not at every try.
#[derive(Default)]
struct Complaint(Option<String>);

impl Complaint {
    fn value_or_warn<T>(&mut self, out: Output, subject: &str, result: Result<T>) -> Option<T> {
        let problem = result.as_ref().err().map(failure::message);
        if let Some(problem) = problem.as_ref().filter(|_| problem != self.0) {
            out.warn(format!("{subject}{problem} Still trying."));
        }
        self.0 = problem;
        result.ok()
    }
}
