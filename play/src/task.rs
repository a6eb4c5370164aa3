//! What a duel or a match waits for an account to do.

use crate::Contest;
use chimera_rules::{
    Side,
    protocol::{Address, ContestStatus, Kind, Moment},
};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = NextStep)]
pub enum Task {
    /// The offer names the account.
    Accept,
    /// Only in an older game: the opener must show their deck.
    Reveal,
    /// A clock runs against the account, or has run out and can still be answered.
    Move,
    /// The match is under way.
    Play,
    /// The deadline has passed, and closing pays the account.
    Close,
}

impl Contest {
    /// `None` if the contest has ended, or waits for someone else or for its dice.
    pub fn task_of(&self, account: Address, now: Moment) -> Option<Task> {
        let (status, is_overdue) = (self.status(), self.is_overdue(now));
        let Some(side) = self.side_of(account) else {
            let is_invited = status == ContestStatus::Open && self.rival() == Some(account);
            // Clients accept no offer in an older game.
            return (is_invited && !is_overdue && self.seal.is_none()).then_some(Task::Accept);
        };
        let late_side = if self.awaits_reveal() { Some(Side::First) } else { self.late_side() };
        match (is_overdue, late_side == Some(side)) {
            _ if status.has_ended() => None,
            // An older game takes no answer after the deadline.
            (true, true) if self.seal.is_some() => None,
            (_, true) if self.awaits_reveal() => Some(Task::Reveal),
            (_, true) => Some(Task::Move),
            _ if self.can_close(now) => Some(Task::Close),
            _ => {
                (self.id.kind == Kind::Match && status != ContestStatus::Open).then_some(Task::Play)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Event,
        older::{Seal, SealedEvent},
    };
    use chimera_rules::{
        Set,
        protocol::{Mode, Terms},
    };

    #[test]
    fn an_older_games_invitation_waits_only_to_be_closed() {
        let (opener, invited) = (Address([1; 20]), Address([2; 20]));
        let (opponent, tier_cap, might_cap) = (Some(invited), None, None);
        let terms =
            Terms { set: Set::Gabimon, stake: 0, opponent, tier_cap, might_cap, mode: Mode::Duel };
        let seal = Seal { commitment: [3; 32], fame_cap: None, due_block: 0 };
        let event = SealedEvent::Opened { terms, opener, expires: 10, seal };
        let offer = Contest::opened_by(&Event::Sealed { id: Kind::Duel.id(1), event }).unwrap();
        assert_eq!(offer.task_of(invited, Moment { time: 5, block: 1 }), None);
        assert_eq!(offer.task_of(opener, Moment { time: 11, block: 2 }), Some(Task::Close));
    }
}
