//! The contests that wait for an account to do something.

use super::{search::Search, view};
use crate::online::Online;
use anyhow::Result;
use chimera_play::Contest;
use chimera_rules::{
    Side,
    protocol::{Address, ContestId, ContestStatus, Kind, Moment},
};
use serde_json::{Value, json};

/// With no API, only so many of each kind's newest are read, since the user asked for something else.
const MOST_READ: usize = 192;

/// A contest that waits for an account.
pub struct Waiting {
    id: ContestId,
    /// Where the contest stands, as a sentence.
    pub standing: String,
    /// The arguments of the command to run, such as `match play 3`.
    pub command: String,
}

impl Waiting {
    pub fn json(&self) -> Value {
        json!({ "kind": self.id.kind, "id": self.id.number, "command": self.command })
    }
}

/// Invitations to accept, matches to play, and overdue contests to close. Duels come first.
pub async fn waiting_for(online: &Online<'_>, account: Address) -> Result<Vec<Waiting>> {
    let (block, now) = view::best_block(online).await?;
    let find = async |kind| {
        let search = Search { most_read: MOST_READ, ..Search::unfinished(kind, account) };
        anyhow::Ok(search.run(online, block).await?.contests)
    };
    let (duels, matches) = tokio::try_join!(find(Kind::Duel), find(Kind::Match))?;
    online.learn_names(duels.iter().chain(&matches).flat_map(view::accounts)).await;
    let waiting = duels.iter().chain(&matches).filter_map(|contest| {
        let command = next_command(contest, account, now)?;
        Some(Waiting { id: contest.id, standing: view::standing(online, contest, now), command })
    });
    Ok(waiting.collect())
}

fn next_command(contest: &Contest, account: Address, now: Moment) -> Option<String> {
    let ContestId { kind, number } = contest.id;
    let is_open = contest.status() == ContestStatus::Open;
    Some(match (kind, contest.side_of(account)) {
        (_, None) if contest.seal.is_none() && contest.check_on_offer(now.time).is_ok() => {
            format!("{kind} accept {number} auto")
        }
        (_, None) => return None,
        (Kind::Match, _) if !is_open => format!("match play {number}"),
        _ if contest.is_overdue(now) => format!("{kind} close {number}"),
        (Kind::Duel, Some(Side::First)) if contest.awaits_reveal() => {
            format!("duel reveal {number}")
        }
        _ => return None,
    })
}
