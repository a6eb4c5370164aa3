//! What the contract emits besides PSP34's `Transfer` and `Approval`.

use super::{
    Address, Amount, Beacon, CardId, DuelId, Lineup, Proposal, Request, RequestId, Settings, Terms,
    Time,
};
use crate::{Card, Condition, Outcome, Seed, beacon::Signature, tournament::Prize};
use alloc::vec::Vec;
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// The one field of the contract's `Game` event. With PSP34's events and [`EventV2`], these are
/// enough to rebuild all state. Protocol 1's programs can't decode a new variant, so later events
/// go in [`EventV2`].
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum Event {
    /// The first event of a block. `previous` is the last block that had any, or 0.
    Linked {
        previous: u32,
        time: Time,
    },
    /// The first draw may be requested one tournament period later.
    Deployed {
        owner: Address,
        settings: Settings,
        beacon: Beacon,
    },
    /// A request joined the queue. A draw's request takes the whole pot with it.
    Requested {
        id: RequestId,
        request: Request,
    },
    /// Also cancels any proposed beacon, as does every `Settled`.
    RoundVerified {
        round: u64,
        signature: Signature,
    },
    /// The request's results follow.
    Settled {
        request: RequestId,
        seed: Seed,
        settler: Address,
    },
    /// The card's `Transfer` follows.
    Minted {
        request: RequestId,
        id: CardId,
        owner: Address,
        card: Card,
    },
    /// An item wore, or a monster won a challenge.
    ConditionChanged {
        id: CardId,
        condition: Condition,
    },
    DuelOpened {
        duel: DuelId,
        opener: Address,
        terms: Terms,
        deadline: Time,
    },
    DuelAccepted {
        duel: DuelId,
        accepter: Address,
        lineup: Lineup,
        deadline: Time,
    },
    /// The duel's `Requested` comes before it.
    DuelRevealed {
        duel: DuelId,
        lineup: Lineup,
        request: RequestId,
    },
    /// The winner's account gains `outcome.fame`.
    DuelFought {
        duel: DuelId,
        request: RequestId,
        outcome: Outcome,
    },
    /// `forfeited` is true if the duel was accepted and never revealed, and false if it expired.
    DuelClosed {
        duel: DuelId,
        forfeited: bool,
    },
    ChallengeFought {
        request: RequestId,
        outcome: Outcome,
    },
    /// `champion` is a Gabimon's number.
    TournamentDrawn {
        tournament: u32,
        request: RequestId,
        champion: Option<u16>,
        prizes: Vec<Prize>,
    },
    /// The card's whole unclaimed prize went to its owner's credit.
    PrizeClaimed {
        id: CardId,
        owner: Address,
        amount: Amount,
    },
    Sponsored {
        sponsor: Address,
        amount: Amount,
    },
    /// The pot's new total, after any change.
    PotChanged {
        pot: Amount,
    },
    /// An offer was made or withdrawn, or lapsed because its card won a prize. A `Transfer` also
    /// ends an offer and an approval.
    Offered {
        id: CardId,
        price: Option<Amount>,
    },
    /// The card's `Transfer` follows.
    Sold {
        id: CardId,
        seller: Address,
        buyer: Address,
        price: Amount,
        royalty: Amount,
    },
    /// Every rise of a credit.
    Credited {
        account: Address,
        amount: Amount,
    },
    /// Every fall of a credit.
    Withdrawn {
        account: Address,
        amount: Amount,
    },
    BeaconProposed {
        proposal: Proposal,
    },
    /// Every pending request is now bound to `round` of the new beacon.
    BeaconAdopted {
        beacon: Beacon,
        round: u64,
    },
}
