//! An older game's settings, duels and matches, as today's types.

use super::{Seal, encodings as old};
use crate::Contest;
use chimera_rules::{
    Deck, Set,
    protocol::{
        Address, ContestRecord, DuelId, Kind, Lineup, MatchId, Mode, Play, Player, Recorded,
        Settings, Stage, Status, Terms,
    },
};
use codec::{Decode, DecodeAll};

/// Any game's settings, and the reveal window that only an older game has. The two encodings
/// differ in length, so neither can pass for the other.
pub fn decode_settings(bytes: &[u8]) -> Option<(Settings, Option<u32>)> {
    match old::Settings::decode_all(&mut &*bytes) {
        Ok(settings) => Some(settings.split()),
        Err(_) => Some((Settings::decode_all(&mut &*bytes).ok()?, None)),
    }
}

/// Any game's counters. An older game's go on with three fields about replacing its beacon.
pub fn decode_status(mut bytes: &[u8]) -> Option<Status> {
    let status = Status::decode(&mut bytes).ok()?;
    (bytes.is_empty() || <(bool, u32, u64)>::decode_all(&mut bytes).is_ok()).then_some(status)
}

impl old::Settings {
    pub fn new(settings: Settings, reveal_window: u32) -> Self {
        let Settings { prices, fees, bond, royalty, pot_share, delay, tournament_period } =
            settings;
        Self { prices, fees, bond, royalty, pot_share, delay, reveal_window, tournament_period }
    }

    pub(super) fn split(self) -> (Settings, Option<u32>) {
        let Self { prices, fees, bond, royalty, pot_share, delay, tournament_period, .. } = self;
        let settings =
            Settings { prices, fees, bond, royalty, pot_share, delay, tournament_period };
        (settings, Some(self.reveal_window))
    }
}

impl old::Terms {
    pub(super) fn split(self) -> (Terms, Seal) {
        let Self { set, commitment, stake, opponent, tier_cap } = self;
        let terms = Terms { set, stake, opponent, tier_cap, might_cap: None, mode: Mode::Duel };
        (terms, Seal { commitment, fame_cap: None, due_block: 0 })
    }
}

impl old::MatchTerms {
    pub(super) fn split(self) -> (Terms, Seal) {
        let Self { commitment, stake, opponent, key, fame_cap, window } = self;
        let (set, mode) = (Set::Natomon, Mode::Match { key, window });
        let terms = Terms { set, stake, opponent, tier_cap: None, might_cap: None, mode };
        (terms, Seal { commitment, fame_cap, due_block: 0 })
    }
}

impl old::Accepter {
    pub(super) fn split(self, recorded: Recorded, play: Play) -> (Player, Stage) {
        let Self { account, key, lineup } = self;
        (Player { account, lineup }, Stage::Paired { key, recorded, play })
    }
}

/// An opener whose deck is still sealed.
pub(super) fn sealed_opener(account: Address) -> Player {
    Player { account, lineup: Deck(Vec::new()) }
}

/// An accepted duel that has yet to be revealed is in no queue, and no request has the id 0.
pub(super) const UNREVEALED_DUEL: Stage = Stage::Queued { request: 0 };

impl old::Duel {
    pub fn into_contest(self, id: DuelId) -> Contest {
        let ((terms, seal), [first, second]) = (self.terms.split(), self.lineups);
        let stage = match self.stage {
            old::DuelStage::Open => Stage::Open,
            old::DuelStage::Accepted => UNREVEALED_DUEL,
            old::DuelStage::Revealed { request } => Stage::Queued { request },
            old::DuelStage::Fought { seed, outcome } => Stage::Fought { seed, outcome },
            old::DuelStage::Expired | old::DuelStage::Forfeited => Stage::Expired,
        };
        let record = ContestRecord {
            terms,
            opener: Player { account: self.opener, lineup: first },
            accepter: self.accepter.map(|account| Player { account, lineup: second }),
            expires: self.deadline,
            stage,
        };
        Contest { id: Kind::Duel.id(id), record, seal: Some(seal) }
    }
}

impl old::Match {
    /// The contract forgets when the offer would have expired, so `expires` is 0 once it is not open.
    pub fn into_contest(self, id: MatchId) -> Contest {
        let (terms, mut seal) = self.terms.split();
        let mut record = ContestRecord::opened(terms, sealed_opener(self.opener), 0);
        let mut pair = |accepter: old::Accepter, lineup: Lineup, recorded, play| {
            let play = match play {
                old::Play::Free => Play::Free,
                old::Play::Hurried { due } => {
                    seal.due_block = due.block;
                    Play::Hurried { due: due.time }
                }
                old::Play::Settled { outcome } => Play::Settled { outcome },
                old::Play::Forfeited => Play::TimedOut,
            };
            let (accepter, stage) = accepter.split(recorded, play);
            (record.opener.lineup, record.accepter, record.stage) = (lineup, Some(accepter), stage);
        };
        let (sealed, nothing) = (Deck(Vec::new()), Recorded::default());
        match self.stage {
            old::MatchStage::Open { expires } => record.expires = expires,
            old::MatchStage::Expired => record.stage = Stage::Expired,
            old::MatchStage::Accepted { accepter, due } => {
                pair(accepter, sealed, nothing, old::Play::Hurried { due });
            }
            old::MatchStage::Unrevealed { accepter } => {
                pair(accepter, sealed, nothing, old::Play::Forfeited);
            }
            old::MatchStage::Revealed { accepter, lineup, recorded, play } => {
                pair(accepter, lineup, recorded, play);
            }
        }
        Contest { id: Kind::Match.id(id), record, seal: Some(seal) }
    }
}
