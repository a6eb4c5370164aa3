//! What the contract emits besides the events of the card standards.

use super::{
    Address, Amount, Beacon, CardId, ContestEvent, ContestId, Player, Predecessor, Request,
    RequestId, Settings, Time,
};
use crate::{Card, Condition, Outcome, Seed, Set, beacon::Signature, tournament::Prize};
use alloc::{string::String, vec::Vec};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// The one field of the contract's `Game` event. With PSP34's events, these are enough to rebuild
/// all state.
///
/// An index means the same in every game, so one decoder reads them all. The gaps are events that
/// only older games emit.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
#[repr(u8)]
pub enum Event {
    /// The first event of a block. `previous` is the last block that had any, or 0.
    Linked {
        previous: u32,
        time: Time,
    } = 0,
    /// The first draw may be requested one tournament period later.
    Deployed {
        owner: Address,
        settings: Settings,
        beacon: Beacon,
    } = 23,
    /// Follows `Deployed`.
    Configured {
        version: u32,
        base_uri: String,
    } = 24,
    /// Follows `Configured` in a successor, which opens once it has copied the predecessor's cards.
    PredecessorNamed {
        predecessor: Predecessor,
    } = 25,
    /// A predecessor's card arrived. Its `Transfer` follows.
    Copied {
        id: CardId,
        owner: Address,
        card: Card,
        condition: Condition,
    } = 26,
    /// Ends a batch of copies. Any id up to `newest` that was not copied stays burned.
    CopiedThrough {
        newest: CardId,
    } = 27,

    /// A request joined the queue. A draw's request takes the whole pot with it.
    Requested {
        id: RequestId,
        request: Request,
    } = 2,
    RoundVerified {
        round: u64,
        signature: Signature,
    } = 3,
    /// The request's results follow.
    Settled {
        request: RequestId,
        seed: Seed,
        settler: Address,
    } = 4,
    /// The waiting requests, up to `through`, can now only be refunded.
    QueueVoided {
        through: RequestId,
    } = 28,
    /// A voided request left the queue. Whatever it gives back follows.
    Refunded {
        request: RequestId,
    } = 29,

    /// The card's `Transfer` follows.
    Minted {
        request: RequestId,
        id: CardId,
        owner: Address,
        card: Card,
    } = 5,
    /// A card that a refunded request had burned exists again. Its `Transfer` follows.
    Restored {
        request: RequestId,
        id: CardId,
        owner: Address,
        card: Card,
    } = 30,
    /// An item wore, or a monster won a challenge.
    ConditionChanged {
        id: CardId,
        condition: Condition,
    } = 6,

    Contest {
        id: ContestId,
        event: ContestEvent,
    } = 31,
    ChallengeFought {
        request: RequestId,
        outcome: Outcome,
    } = 12,
    /// The entrant's deck became the newest seat, after a fight if there was a seat to meet.
    LadderEntered {
        request: RequestId,
        set: Set,
        entrant: Player,
        defence: Option<Defence>,
    } = 34,
    /// `champion` is a Gabimon's number. A `PrizePaid` follows for each prize.
    TournamentDrawn {
        tournament: u32,
        request: RequestId,
        champion: Option<u16>,
        prizes: Vec<Prize>,
    } = 13,
    /// A card's prize went to its holder, whose `Credited` follows.
    PrizePaid {
        id: CardId,
        owner: Address,
        amount: Amount,
    } = 14,
    Sponsored {
        sponsor: Address,
        amount: Amount,
    } = 15,
    /// The pot's new total, after any change.
    PotChanged {
        pot: Amount,
    } = 16,

    /// An offer was made or withdrawn. A `Transfer` also ends an offer and an approval.
    Offered {
        id: CardId,
        price: Option<Amount>,
    } = 17,
    /// The card's `Transfer` follows.
    Sold {
        id: CardId,
        seller: Address,
        buyer: Address,
        price: Amount,
        royalty: Amount,
    } = 18,
    /// Every rise of a credit.
    Credited {
        account: Address,
        amount: Amount,
    } = 19,
    /// Every fall of a credit.
    Withdrawn {
        account: Address,
        amount: Amount,
    } = 20,
    /// The recipient of the preceding `Withdrawn`.
    PaidTo {
        account: Address,
        to: Address,
        amount: Amount,
    } = 32,
    /// An empty name removes the account's name.
    Named {
        account: Address,
        name: String,
    } = 33,
}

/// A fight on a ladder, in which the rival is side 1. Both lineups are as listed.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Defence {
    /// The request that entered the rival's deck.
    pub seat: RequestId,
    pub rival: Player,
    pub outcome: Outcome,
}
