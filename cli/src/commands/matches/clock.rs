//! `match hurry` and `match close`, which free a match's money when a player has left.

use crate::{commands::contest::view, player::Player};
use anyhow::Result;
use chimera_play::{Action, Contest, Intent};
use chimera_rules::{
    protocol::{ContestId, Ending, timed_out_at},
    transcript::{Proof, next_sender},
};

pub async fn hurry(player: &Player<'_>, id: ContestId) -> Result<()> {
    let bare = Action::HurryMatch { id: id.number };
    let choosing = async {
        let contest = player.game.contest(id).await?;
        if let Some(proof) = unrecorded_proof(player, &contest).await? {
            return Ok(Action::AdvanceMatch { id: id.number, proof, hurry: true });
        }
        let length = contest.recorded().length;
        let is_own_move = contest.account(next_sender(length)) == Some(player.own_address());
        let would_start = contest.seal.is_none() && contest.hurry(player.own_address(), 0).is_ok();
        if would_start && is_own_move && matches!(timed_out_at(length), Ending::Forfeited { .. }) {
            player.app.out.warn("The next move is yours, so you forfeit unless you then make it.");
            player.app.out.confirm("Start your own clock?")?;
        }
        Ok(bare.clone())
    };
    view::report(player, player.send_chosen(Intent::Exactly(bare.clone()), choosing).await?).await
}

pub async fn close(player: &Player<'_>, id: ContestId) -> Result<()> {
    let choosing = async {
        let (contest, now) = view::read(player, id).await?;
        // An older game takes no proof once its deadline has passed.
        let is_answerable =
            contest.late_side().is_some() && !(contest.seal.is_some() && contest.is_overdue(now));
        match unrecorded_proof(player, &contest).await?.filter(|_| is_answerable) {
            Some(proof) => {
                player.app.out.note(
                    "Your seat has moves that the chain lacks, so those go first. They stop the \
                     clock, and start your opponent's if the next move is theirs.",
                );
                Ok(Action::AdvanceMatch { id: id.number, proof, hurry: true })
            }
            None => {
                let late = contest.late_side().and_then(|side| contest.account(side));
                let is_forfeit =
                    matches!(timed_out_at(contest.recorded().length), Ending::Forfeited { .. });
                let is_own_loss = is_forfeit && late == Some(player.own_address());
                if is_own_loss && is_answerable && contest.can_close(now) {
                    let play = player.app.own_command(format!("match play {}", id.number));
                    player
                        .app
                        .out
                        .warn(format!("You are the late side. `{play}` can still answer."));
                    player.app.out.confirm("Close it, and forfeit?")?;
                }
                Ok(Action::close(id))
            }
        }
    };
    let paid = player.send_chosen(Intent::Exactly(Action::close(id)), choosing).await?;
    view::report(player, paid).await
}

/// The transcript of the player's seat, if the folder has one that the contract would record.
async fn unrecorded_proof(player: &Player<'_>, contest: &Contest) -> Result<Option<Proof>> {
    let me = player.own_address();
    let seats = player.seats(|seat| seat.account == me && seat.side_in(contest).is_some()).await?;
    let mut proofs = seats.iter().map(|live| live.seat.proof());
    Ok(proofs.find(|proof| contest.judge(player.game.address(), proof).is_ok()).cloned())
}
