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
#[derive(Debug, Serialize, ToSchema)]
pub struct Tasks {
    /// What the account can do now.
    waiting: Vec<Task>,
    /// The contests that the account can close once their `deadline` has passed.
    upcoming: Vec<Task>,
}

/// The contests that may need an account now: those under way, its offers that have expired, and
/// its invitations. Anyone can add to the invitations, so only the most urgent are read.
pub(super) fn pressing(account: Address, kind: Kind, now: Time) -> [Select; 2] {
    let under_way = format!("k.status IN ('{Accepted}', '{Playing}')");
    let offers = offers(account, kind).and_with("(c.opener = k.account) = (c.deadline < ?)", now);
    [played_by(account, kind).and(&under_way), offers]
}

/// The account's own offers and those that name it, soonest deadline first.
fn offers(account: Address, kind: Kind) -> Select {
    let open = played_by(account, kind).and(&format!("k.status = '{Open}'"));
    open.then(&format!("ORDER BY c.deadline, c.id LIMIT {MAX_PAGE}"))
}

fn most_urgent_first(mut tasks: Vec<Task>) -> Vec<Task> {
    tasks.sort_by_key(|task| task.deadline.unwrap_or(u64::MAX));
    tasks
}

impl Snapshot {
    pub(super) async fn tasks(&mut self, account: Address) -> Result<Tasks> {
        let (now, mut waiting, mut upcoming) = (self.now(), Vec::new(), Vec::new());
        let past_every_deadline = Moment { time: u64::MAX / 2, block: u32::MAX / 2 };
        for kind in Kind::ALL {
            let mut stored = self.pressing(account, kind).await?;
            let at = |moment| move |it: &Stored| it.record.task_of(account, moment);
            waiting.extend(self.describe_tasks(&stored, at(now)).await?);

            let own = offers(account, kind)
                .and_with("c.opener = k.account AND c.deadline >= ?", now.time);
            stored.extend(self.all(own, Stored::read).await?);
            let begins =
                |it: &Stored| at(past_every_deadline)(it).filter(|&task| Some(task) != at(now)(it));
            upcoming.extend(self.describe_tasks(&stored, begins).await?);
        }
        Ok(Tasks { waiting: most_urgent_first(waiting), upcoming: most_urgent_first(upcoming) })
    }

    pub(super) async fn waiting_duels(&mut self, account: Address) -> Result<Vec<Task>> {
        let (stored, now) = (self.pressing(account, Kind::Duel).await?, self.now());
        self.describe_tasks(&stored, |it| it.record.task_of(account, now)).await
    }

    async fn pressing(&mut self, account: Address, kind: Kind) -> Result<Vec<Stored>> {
        let mut stored = Vec::new();
        for select in pressing(account, kind, self.position.time) {
            stored.extend(self.all(select, Stored::read).await?);
        }
        Ok(stored)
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
