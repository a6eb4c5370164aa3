//! What a contest's players pay in, and what each ending pays out.

use super::{Amount, ContestRecord, ContestStatus, Kind, Play, Settings, Stage, Terms};
use crate::{Side, transcript::next_sender};

/// A match has begun once both sides have sent a message.
const BEGUN_AT_LENGTH: u16 = 2;

/// How a contest ended.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Ending {
    Unaccepted,
    /// A duel's dice never came.
    Voided,
    /// A match's clock ran out before both sides had moved. It is refunded, so that neither side can
    /// win by waiting for the other to go to bed.
    NeverBegan {
        late: Side,
    },
    Forfeited {
        late: Side,
    },
    /// A fight ended it. No `winner` is a draw.
    Decided {
        winner: Option<Side>,
    },
}

impl Ending {
    pub const fn winner(self) -> Option<Side> {
        match self {
            Self::Forfeited { late } => Some(late.other()),
            Self::Decided { winner } => winner,
            Self::Unaccepted | Self::Voided | Self::NeverBegan { .. } => None,
        }
    }
}

/// The money that a contest holds.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Purse {
    /// From each side.
    pub stake: Amount,
    /// From each side. A forfeit loses the bond too, so withholding a move costs more than losing.
    pub bond: Amount,
    /// From the opener, for whoever settles the fight.
    pub fee: Amount,
}

impl Purse {
    /// A duel can't be forfeited, and has no bond. A match's bond is the deployment's `bond` but no
    /// more than its stake, so that leaving a match with no stake costs nothing.
    pub fn new(kind: Kind, stake: Amount, bond: Amount, fee: Amount) -> Self {
        Self { stake, bond: if kind == Kind::Match { bond.min(stake) } else { 0 }, fee }
    }

    /// What a side pays to open or to accept.
    pub fn payment(&self, side: Side) -> Amount {
        let fee = if side == Side::First { self.fee } else { 0 };
        // No account holds `Amount::MAX`, so a sum that saturates is refused as a wrong payment.
        self.stake.saturating_add(self.bond + fee)
    }

    /// What a side is credited. After a fight, the fee goes to the settler and is not counted here.
    pub fn payout(&self, side: Side, ending: Ending) -> Amount {
        let Self { stake, bond, fee } = *self;
        match ending {
            Ending::Unaccepted if side == Side::Second => 0,
            Ending::Unaccepted | Ending::Voided => self.payment(side),
            Ending::NeverBegan { late } => stake + bond + if side == late { 0 } else { fee },
            Ending::Forfeited { late } if side == late => 0,
            Ending::Forfeited { .. } => self.payment(Side::First) + self.payment(Side::Second),
            Ending::Decided { winner: None } => stake + bond,
            Ending::Decided { winner } if winner == Some(side) => stake + stake + bond,
            Ending::Decided { .. } => bond,
        }
    }
}

impl Settings {
    pub fn purse(&self, kind: Kind, stake: Amount) -> Purse {
        Purse::new(kind, stake, self.bond, self.fees.base)
    }
}

impl Terms {
    pub fn purse(&self, settings: &Settings) -> Purse {
        settings.purse(self.kind(), self.stake)
    }
}

impl ContestRecord {
    /// `None` while the contest goes on.
    pub const fn ending(&self) -> Option<Ending> {
        match (self.stage, self.outcome()) {
            (_, Some(outcome)) => Some(Ending::Decided { winner: outcome.winner }),
            (Stage::Expired, _) => Some(Ending::Unaccepted),
            (Stage::Voided, _) => Some(Ending::Voided),
            (Stage::Paired { recorded, play: Play::TimedOut, .. }, _) => {
                Some(timed_out_at(recorded.length))
            }
            _ => None,
        }
    }

    pub const fn status(&self) -> ContestStatus {
        match (self.stage, self.ending()) {
            (Stage::Open, _) => ContestStatus::Open,
            (Stage::Queued { .. }, _) => ContestStatus::Accepted,
            (Stage::Fought { .. }, _) => ContestStatus::Fought,
            (_, None) => ContestStatus::Playing,
            (_, Some(Ending::Unaccepted | Ending::NeverBegan { .. })) => ContestStatus::Expired,
            (_, Some(Ending::Voided)) => ContestStatus::Voided,
            (_, Some(Ending::Forfeited { .. })) => ContestStatus::Forfeited,
            (_, Some(Ending::Decided { .. })) => ContestStatus::Settled,
        }
    }
}

/// How a match ends if its clock runs out while the recorded transcript has `length` messages.
pub const fn timed_out_at(length: u16) -> Ending {
    let late = next_sender(length);
    if length < BEGUN_AT_LENGTH { Ending::NeverBegan { late } } else { Ending::Forfeited { late } }
}
