//! The types that protocols 1 and 2 encode otherwise than today's game does. Deployed contracts
//! speak them, so never reorder a field or a variant.

use chimera_rules::{
    Outcome, Seed, Set, Side,
    elemental::Tier,
    protocol::{
        Address, Amount, Beacon, CardId, DuelId, Fees, Lineup, MatchId, Moment, Recorded,
        RequestId, Time,
    },
    transcript::Proof,
};
use codec::{Decode, Encode};

#[derive(Clone, Debug, Decode, Encode)]
pub struct Settings {
    pub prices: [Amount; 3],
    pub fees: Fees,
    pub bond: Amount,
    pub royalty: u16,
    pub pot_share: u16,
    pub delay: u32,
    /// Seconds that a duel's opener has to reveal.
    pub reveal_window: u32,
    pub tournament_period: u32,
}

/// A replacement beacon that the deployment's owner has proposed.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Proposal {
    pub beacon: Beacon,
    /// The time from which anyone may adopt the beacon.
    pub effective_at: Time,
}

#[derive(Clone, Debug, Decode, Encode)]
pub struct Terms {
    pub set: Set,
    pub commitment: [u8; 32],
    pub stake: Amount,
    pub opponent: Option<Address>,
    pub tier_cap: Option<Tier>,
}

#[derive(Clone, Debug, Decode, Encode)]
pub struct Duel {
    pub opener: Address,
    pub accepter: Option<Address>,
    pub terms: Terms,
    pub newest_card: CardId,
    /// The last second to accept or, once accepted, to reveal.
    pub deadline: Time,
    /// Each side's deck, or an empty one until that side has shown it.
    pub lineups: [Lineup; 2],
    pub stage: DuelStage,
}

#[derive(Clone, Debug, Decode, Encode)]
pub enum DuelStage {
    Open,
    Accepted,
    Revealed { request: RequestId },
    Fought { seed: Seed, outcome: Outcome },
    Expired,
    Forfeited,
}

#[derive(Clone, Debug, Decode, Encode)]
pub struct MatchTerms {
    pub commitment: [u8; 32],
    pub stake: Amount,
    pub opponent: Option<Address>,
    pub key: Address,
    pub fame_cap: Option<u32>,
    pub window: u32,
}

#[derive(Clone, Debug, Decode, Encode)]
pub struct Accepter {
    pub account: Address,
    pub key: Address,
    pub lineup: Lineup,
}

#[derive(Clone, Debug, Decode, Encode)]
pub struct Match {
    pub opener: Address,
    pub terms: MatchTerms,
    pub newest_card: CardId,
    pub stage: MatchStage,
}

#[derive(Clone, Debug, Decode, Encode)]
pub enum MatchStage {
    Open { expires: Time },
    Accepted { accepter: Accepter, due: Moment },
    Revealed { accepter: Accepter, lineup: Lineup, recorded: Recorded, play: Play },
    Expired,
    Unrevealed { accepter: Accepter },
}

#[derive(Clone, Debug, Decode, Encode)]
pub enum Play {
    Free,
    Hurried { due: Moment },
    Settled { outcome: Outcome },
    Forfeited,
}

/// The `Game` events that today's game lacks. They fill the gaps among the indices of today's.
#[derive(Clone, Debug, Decode, Encode)]
#[repr(u8)]
pub enum Event {
    Deployed { owner: Address, settings: Settings, beacon: Beacon } = 1,
    DuelOpened { duel: DuelId, opener: Address, terms: Terms, deadline: Time } = 7,
    DuelAccepted { duel: DuelId, accepter: Address, lineup: Lineup, deadline: Time } = 8,
    DuelRevealed { duel: DuelId, lineup: Lineup, request: RequestId } = 9,
    DuelFought { duel: DuelId, request: RequestId, outcome: Outcome } = 10,
    DuelClosed { duel: DuelId, forfeited: bool } = 11,
    BeaconProposed { proposal: Proposal } = 21,
    BeaconAdopted { beacon: Beacon, round: u64 } = 22,
}

/// The one field of protocol 2's `GameV2` event.
#[derive(Clone, Debug, Decode, Encode)]
pub enum EventV2 {
    Configured { version: u32, base_uri: String },
    DuelCancelled { duel: DuelId, deadline: Time },
    PaidTo { account: Address, to: Address, amount: Amount },
    Named { account: Address, name: String },
    Match { id: MatchId, event: MatchEvent },
}

#[derive(Clone, Debug, Decode, Encode)]
pub enum MatchEvent {
    Opened { opener: Address, terms: MatchTerms, newest_card: CardId, expires: Time },
    Cancelled { expires: Time },
    Accepted { accepter: Accepter, due: Moment },
    Revealed { lineup: Lineup },
    Advanced { proof: Proof },
    Hurried { against: Side, due: Moment },
    Settled { outcome: Outcome, settler: Address },
    Closed { forfeited_by: Option<Side> },
}
