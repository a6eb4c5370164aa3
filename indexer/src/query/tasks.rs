//! The duels and matches that wait for an account.

use super::{
    MAX_PAGE, Result, Snapshot,
    contest_filter::played_by,
    contests::{Contest, Stored},
    select::Select,
};
use chimera_rules::protocol::{
    Address,
    ContestStatus::{Accepted, Open, Playing},
    Kind, Moment, Time,
};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Debug, Serialize, ToSchema)]
pub struct Task {
    pub(super) action: chimera_play::Task,
    /// Null for a match in which no clock runs.
    #[schema(required)]
    pub(super) deadline: Option<u64>,
    pub(super) contest: Contest,
}

/// Each list has its soonest deadline first.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Tasks {
    /// What the account can do now.
    pub(super) waiting: Vec<Task>,
    /// The contests that the account can close once their `deadline` has passed.
    upcoming: Vec<Task>,
}

/// The contests that an account has joined, and then its invitations. Anyone can add to those, so
/// only the most urgent are read.
pub(super) fn unfinished(account: Address, kind: Kind, now: Time) -> [Select; 2] {
    let joined = played_by(account, kind)
        .and(&format!("k.status IN ('{Open}', '{Accepted}', '{Playing}')"))
        .and("(c.opener = k.account OR c.accepter = k.account)");
    let invited = played_by(account, kind)
        .and_with(
            &format!("k.status = '{Open}' AND c.opener <> k.account AND c.deadline >= ?"),
            now,
        )
        .then(&format!("ORDER BY c.deadline, c.id LIMIT {MAX_PAGE}"));
    [joined, invited]
}

impl Snapshot {
    pub(super) async fn tasks(&mut self, account: Address, kinds: &[Kind]) -> Result<Tasks> {
        let now = Moment { time: self.position.time, block: self.position.block };
        let past_every_deadline = Moment { time: u64::MAX / 2, block: u32::MAX / 2 };
        let mut tasks = Tasks::default();
        for &kind in kinds {
            let mut stored = Vec::new();
            for select in unfinished(account, kind, now.time) {
                stored.extend(self.all(select, Stored::read).await?);
            }
            let at = |moment| move |it: &Stored| it.record.task_of(account, moment);
            let begins =
                |it: &Stored| at(past_every_deadline)(it).filter(|&task| Some(task) != at(now)(it));
            tasks.waiting.extend(self.describe_tasks(&stored, at(now)).await?);
            tasks.upcoming.extend(self.describe_tasks(&stored, begins).await?);
        }
        for list in [&mut tasks.waiting, &mut tasks.upcoming] {
            list.sort_by_key(|task| task.deadline.unwrap_or(u64::MAX));
        }
        Ok(tasks)
    }

    /// The most urgent of the contests for which `task_of` gives a task.
    async fn describe_tasks(
        &mut self,
        stored: &[Stored],
        task_of: impl Fn(&Stored) -> Option<chimera_play::Task>,
    ) -> Result<Vec<Task>> {
        let mut due: Vec<_> = stored.iter().filter(|it| task_of(it).is_some()).cloned().collect();
        due.sort_by_key(|it| (it.record.deadline().unwrap_or(u64::MAX), it.record.id));
        due.truncate(MAX_PAGE as usize);
        let contests = self.describe_contests(&due).await?;
        let task = |(stored, contest): (&Stored, _)| {
            Some(Task { action: task_of(stored)?, deadline: stored.record.deadline(), contest })
        };
        Ok(due.iter().zip(contests).filter_map(task).collect())
    }
}
