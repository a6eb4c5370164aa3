//! The contests that wait for an account to do something.

use super::{search::Search, view};
use crate::online::Online;
use anyhow::Result;
use chimera_client::{Inbox, ledger::index, messages};
use chimera_play::Task;
use chimera_rules::protocol::{Address, ContestId, Kind};
use serde_json::{Value, json};
use std::collections::BTreeSet;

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

/// Invitations to accept, matches to play, and overdue contests to close. Duels come first. The
/// `inbox` only says which contests are worth reading, and the best block says what each waits for.
pub async fn waiting_for(
    online: &Online<'_>,
    account: Address,
    inbox: Option<&Inbox>,
) -> Result<Vec<Waiting>> {
    let (block, now) = view::best_block(online).await?;
    let latest = online.game.read_at(block, messages::status()).await?.latest_link;
    let listed = async { index::contests_in(online, inbox?, latest).await }.await;
    let find = async |kind| {
        let search = Search { most_read: MOST_READ, ..Search::unfinished(kind, account) };
        let Some(listed) = &listed else { return Ok(search.run(online, block).await?.contests) };
        let numbers = BTreeSet::from_iter(listed.iter().filter(|id| id.kind == kind));
        let newest = online.game.newest_contest(block, kind).await?;
        let numbers = numbers.iter().rev().map(|id| id.number).filter(|&number| number <= newest);
        search.read(online, block, numbers.collect()).await
    };
    let (duels, matches) = tokio::try_join!(find(Kind::Duel), find(Kind::Match))?;
    online.learn_names(duels.iter().chain(&matches).flat_map(view::accounts)).await;
    let waiting = duels.iter().chain(&matches).filter_map(|contest| {
        let command = command_for(contest.task_of(account, now)?, contest.id);
        Some(Waiting { id: contest.id, standing: view::standing(online, contest, now), command })
    });
    Ok(waiting.collect())
}

fn command_for(task: Task, ContestId { kind, number }: ContestId) -> String {
    match task {
        Task::Accept => format!("{kind} accept {number} auto"),
        Task::Reveal if kind == Kind::Duel => format!("duel reveal {number}"),
        Task::Reveal | Task::Move | Task::Play => format!("match play {number}"),
        Task::Close => format!("{kind} close {number}"),
    }
}
