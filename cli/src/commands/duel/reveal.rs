//! Revealing. Even a dry run shows the deck to a node, so it waits for a final acceptance.

use crate::{
    app::App,
    commands::{
        deck,
        results::{self, Wait},
    },
    failure::{self, fail, failure, refused},
    online::Online,
    output::Output,
    player::Player,
    service,
};
use anyhow::{Context, Result};
use chimera_client::folder::{outbox::Paid, sealed, secrets};
use chimera_play::{
    Action, Intent, Secret,
    sealed::{Contest, Step},
};
use chimera_rules::protocol::{Duel, DuelId, DuelStage, Error, RequestId};
use futures::{StreamExt, future::join_all, stream::FuturesUnordered};
use std::{collections::HashMap, time::Duration};
use tokio::sync::mpsc;

const POLL: Duration = Duration::from_secs(2);

pub fn secret_of(online: &Online<'_>, id: DuelId, duel: &Duel) -> Result<Secret> {
    secrets::find(&online.folder, duel.terms.commitment)?.ok_or_else(|| {
        let (opener, import) = (online.name(duel.opener), online.app.command("duel import FILE"));
        failure!(
            "no_secret",
            "This folder has no secret for duel {id}, which {opener} opened. If you have it, run \
             `{import}`."
        )
    })
}

pub async fn one(player: &Player<'_>, id: DuelId, wait: Wait) -> Result<()> {
    results::follow(player, reveal(player, id).await?, wait).await
}

async fn reveal(player: &Player<'_>, id: DuelId) -> Result<Paid> {
    let mut shown = None;
    let checked = async {
        let duel = player.duel(id).await?;
        match duel.stage {
            DuelStage::Accepted => {}
            DuelStage::Open if player.latest_duel(id).await?.stage == DuelStage::Accepted => {
                let watch = player.app.own_command("duel watch --until-done");
                fail!(
                    "not_accepted",
                    "Duel {id}'s acceptance is not final yet, so your deck must stay secret. This \
                     reveals it as soon as it is: `{watch}`."
                );
            }
            DuelStage::Open => return Err(refused(Error::NotAccepted)),
            DuelStage::Expired | DuelStage::Forfeited => return Err(refused(Error::AlreadyClosed)),
            DuelStage::Revealed { .. } | DuelStage::Fought { .. } => {
                let show = player.app.command(format!("duel show {id}"));
                fail!(
                    "already_revealed",
                    "Duel {id} has already been revealed. See it with `{show}`."
                );
            }
        }
        let secret = secret_of(player, id, &duel)?;
        // Holding back would forfeit this duel for certain, so these only warn.
        match sealed::risks(player, Step::Reveal(Contest::Duel, id)).await {
            Ok(risks) => risks.iter().for_each(|risk| player.app.out.warn(&risk.message)),
            Err(error) => player.app.out.warn(error),
        }
        let Secret { deck, salt, .. } = secret;
        shown = Some((duel, deck.clone()));
        Ok(Action::RevealDuel { duel: id, deck, salt })
    };
    let paid = player.send_chosen(Intent::RevealDuel { duel: id }, checked).await;
    if let (Err(error), Some((duel, deck))) = (&paid, &shown)
        && let Some(fault) =
            deck::fault_behind(player, error, (duel.opener, deck), (&duel.terms).into()).await
    {
        return Err(failure::unrevealable(&fault));
    }
    paid
}

/// Reveals duels as they are accepted. No failure ends it, and no fight holds it up.
pub async fn watch(app: &App, until_done: bool, all: bool) -> Result<()> {
    let mut unattended = App::new(app.options.clone());
    unattended.out.yes = true;
    let player = Player::connect(&unattended).await?;
    let stop = service::stop_on_signal()?;
    app.out.note("Watching for acceptances. Ctrl-C stops.");

    let (revealed, mut requests) = mpsc::unbounded_channel();
    let revealing = async {
        let mut complaints = Complaints { out: app.out, last: HashMap::new() };
        loop {
            let waiting = reveal_accepted(&player, all, &revealed, &mut complaints).await;
            if complaints.value_or_warn(None, waiting) == Some(0) && until_done {
                break drop(revealed);
            }
            tokio::time::sleep(POLL).await;
        }
    };
    let showing = async {
        let mut fights = FuturesUnordered::new();
        let show = async |request| {
            let (game, relays) = (&player.game, player.relays().await?);
            let settlement =
                game.signed_by(&player.signer).wait_for_result(request, &relays).await?;
            results::show(&player, &settlement).await
        };
        loop {
            tokio::select! {
                Some(request) = requests.recv() => fights.push(show(request)),
                Some(shown) = fights.next() => shown.unwrap_or_else(|error| app.out.warn(failure::message(&error))),
                else => break,
            }
        }
    };
    stop.run_until_cancelled(async { tokio::join!(revealing, showing) }).await;
    Ok(())
}

/// Gives how many duels still wait.
async fn reveal_accepted(
    player: &Player<'_>,
    all: bool,
    revealed: &mpsc::UnboundedSender<RequestId>,
    complaints: &mut Complaints,
) -> Result<usize> {
    let mut live = player.secrets(|secret| all || secret.opener == player.own_address()).await?;
    let now = player.game.chain().time().await?;
    live.retain(|live| !live.is_overdue(now));
    let mut waiting = live.len();
    live.retain(|live| live.can_reveal());
    // Side by side, so that no deadline passes while another reveal waits for finality.
    let attempts = live.iter().map(async |live| {
        let paid = reveal(player, live.id).await?;
        revealed.send(paid.receipt.request().context("The reveal made no request")?)?;
        anyhow::Ok(paid.entry.finish()?)
    });
    let outcomes = join_all(attempts).await;
    for (live, outcome) in live.iter().zip(outcomes) {
        if complaints.value_or_warn(Some(live.id), outcome).is_some() {
            player.app.out.note(format!("Revealed duel {}.", live.id));
            waiting -= 1;
        }
    }
    Ok(waiting)
}

/// Says what is wrong when it changes, and not at every try.
struct Complaints {
    out: Output,
    last: HashMap<Option<DuelId>, String>,
}

impl Complaints {
    fn value_or_warn<T>(&mut self, duel: Option<DuelId>, result: Result<T>) -> Option<T> {
        let error = match result {
            Ok(value) => {
                self.last.remove(&duel);
                return Some(value);
            }
            Err(error) => failure::message(&error),
        };
        if self.last.insert(duel, error.clone()).as_ref() != Some(&error) {
            let subject = duel.map(|id| format!("Can't reveal duel {id}. ")).unwrap_or_default();
            self.out.warn(format!("{subject}{error} Still trying."));
        }
        None
    }
}
