//! The contract's events.

use super::RequestKind;
use crate::{
    Event, ids,
    json::{Money, to_hex},
    names,
};
use chimera_rules::{
    Card, Seed, Set, Side,
    elemental::Recipe,
    protocol::{Address, MatchEvent, MatchId},
    tournament::Prize,
};
use codec::Encode;
use serde::Serialize;
use utoipa::ToSchema;

/// An event's `type`, and the fields of that type.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum EventFields {
    /// `from` is null for a mint, and `to` for a burn.
    Transfer { card: u32, #[schema(required)] from: Option<Address>, #[schema(required)] to: Option<Address> },
    /// `card` is null for all of the owner's cards.
    Approval { #[schema(required)] card: Option<u32>, owner: Address, operator: Address, approved: bool },
    Deployed { owner: Address },
    Requested { request: u32, kind: RequestKind, account: Address, round: u64 },
    RoundVerified { round: u64, signature: String },
    Settled { request: u32, seed: Seed, settler: Address },
    /// It is `forged` if a fusion or an evolution made it.
    Minted { card: u32, request: u32, owner: Address, set: Set, name: String, forged: bool },
    ConditionChanged { card: u32, wear: u8, levels_gained: u8 },
    DuelOpened { duel: u32, opener: Address, set: Set, stake: Money, #[schema(required)] opponent: Option<Address>, deadline: u64 },
    DuelAccepted { duel: u32, accepter: Address, deck: String, deadline: u64 },
    DuelRevealed { duel: u32, deck: String, request: u32 },
    DuelFought { duel: u32, request: u32, #[schema(required)] winner: Option<Side>, fame: u32 },
    DuelClosed { duel: u32, forfeited: bool },
    ChallengeFought { request: u32, #[schema(required)] winner: Option<Side> },
    /// `champion` is a Gabimon's number.
    TournamentDrawn { tournament: u32, request: u32, #[schema(required)] champion: Option<u16>, prizes: Vec<DrawnPrize> },
    PrizeClaimed { card: u32, owner: Address, amount: Money },
    Sponsored { sponsor: Address, amount: Money },
    PotChanged { pot: Money },
    /// `price` is null when the offer is withdrawn, or lapses because the card has won a prize.
    Offered { card: u32, #[schema(required)] price: Option<Money> },
    Sold { card: u32, seller: Address, buyer: Address, price: Money, royalty: Money },
    Credited { account: Address, amount: Money },
    Withdrawn { account: Address, amount: Money },
    BeaconProposed { effective_at: u64 },
    BeaconAdopted { round: u64 },
    /// It follows `deployed`, from protocol 2 on.
    Configured { version: u32, base_uri: String },
    /// The duel can still be accepted until `deadline`.
    DuelCancelled { duel: u32, deadline: u64 },
    /// Where the `withdrawn` before it went.
    PaidTo { account: Address, to: Address, amount: Money },
    /// `name` is null when it is removed.
    Named { account: Address, #[schema(required)] name: Option<String> },
    MatchOpened { r#match: u32, opener: Address, stake: Money, #[schema(required)] opponent: Option<Address>, #[schema(required)] fame_cap: Option<u32>, window: u32, deadline: u64 },
    /// The match can still be accepted until `deadline`.
    MatchCancelled { r#match: u32, deadline: u64 },
    MatchAccepted { r#match: u32, accepter: Address, deck: String, deadline: u64 },
    MatchRevealed { r#match: u32, deck: String },
    /// `proof` is the transcript and both signatures, as the hex of their SCALE bytes.
    MatchAdvanced { r#match: u32, length: u16, proof: String },
    MatchHurried { r#match: u32, against: Side, deadline: u64 },
    MatchSettled { r#match: u32, #[schema(required)] winner: Option<Side>, fame: u32, settler: Address },
    /// `forfeited_by` is null for a match that nobody accepted.
    MatchClosed { r#match: u32, #[schema(required)] forfeited_by: Option<Side> },
}

/// What a Gabimon won, by its number.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct DrawnPrize {
    pub number: u16,
    pub amount: Money,
}

impl From<Prize> for DrawnPrize {
    fn from(Prize { number, amount }: Prize) -> Self {
        Self { number, amount: Money(amount) }
    }
}

impl EventFields {
    /// `None` for a block's link, which is not shown.
    #[rustfmt::skip]
    pub fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Linked { .. } => return None,
            Event::Transfer { from, to, id } => Self::Transfer { card: id, from, to },
            Event::Approval { owner, operator, id, approved } => {
                Self::Approval { card: id, owner, operator, approved }
            }
            Event::Deployed { owner, .. } => Self::Deployed { owner },
            Event::Requested { id, request } => Self::Requested {
                request: id, kind: RequestKind::of(&request.work), account: request.by,
                round: request.round,
            },
            Event::RoundVerified { round, signature } => {
                Self::RoundVerified { round, signature: to_hex(&signature) }
            }
            Event::Settled { request, seed, settler } => Self::Settled { request, seed, settler },
            Event::Minted { request, id, owner, card } => {
                let forged = matches!(card, Card::Elemental(it) if it.recipe != Recipe::Mint);
                let (set, name) = (card.set(), names::card(&card));
                Self::Minted { card: id, request, owner, set, name, forged }
            }
            Event::ConditionChanged { id, condition } => {
                Self::ConditionChanged { card: id, wear: condition.wear, levels_gained: condition.wins }
            }
            Event::DuelOpened { duel, opener, terms, deadline } => Self::DuelOpened {
                duel, opener, set: terms.set, stake: Money(terms.stake), opponent: terms.opponent,
                deadline,
            },
            Event::DuelAccepted { duel, accepter, lineup, deadline } => {
                Self::DuelAccepted { duel, accepter, deck: ids(&lineup).to_string(), deadline }
            }
            Event::DuelRevealed { duel, lineup, request } => {
                Self::DuelRevealed { duel, deck: ids(&lineup).to_string(), request }
            }
            Event::DuelFought { duel, request, outcome } => {
                Self::DuelFought { duel, request, winner: outcome.winner, fame: outcome.fame }
            }
            Event::DuelClosed { duel, forfeited } => Self::DuelClosed { duel, forfeited },
            Event::ChallengeFought { request, outcome } => {
                Self::ChallengeFought { request, winner: outcome.winner }
            }
            Event::TournamentDrawn { tournament, request, champion, prizes } => {
                let prizes = prizes.into_iter().map(DrawnPrize::from).collect();
                Self::TournamentDrawn { tournament, request, champion, prizes }
            }
            Event::PrizeClaimed { id, owner, amount } => {
                Self::PrizeClaimed { card: id, owner, amount: Money(amount) }
            }
            Event::Sponsored { sponsor, amount } => Self::Sponsored { sponsor, amount: Money(amount) },
            Event::PotChanged { pot } => Self::PotChanged { pot: Money(pot) },
            Event::Offered { id, price } => Self::Offered { card: id, price: price.map(Money) },
            Event::Sold { id, seller, buyer, price, royalty } => {
                Self::Sold { card: id, seller, buyer, price: Money(price), royalty: Money(royalty) }
            }
            Event::Credited { account, amount } => Self::Credited { account, amount: Money(amount) },
            Event::Withdrawn { account, amount } => Self::Withdrawn { account, amount: Money(amount) },
            Event::BeaconProposed { proposal } => {
                Self::BeaconProposed { effective_at: proposal.effective_at }
            }
            Event::BeaconAdopted { round, .. } => Self::BeaconAdopted { round },
            Event::Configured { version, base_uri } => Self::Configured { version, base_uri },
            Event::DuelCancelled { duel, deadline } => Self::DuelCancelled { duel, deadline },
            Event::PaidTo { account, to, amount } => {
                Self::PaidTo { account, to, amount: Money(amount) }
            }
            Event::Named { account, name } => {
                Self::Named { account, name: Some(name).filter(|name| !name.is_empty()) }
            }
            Event::Match { id, event } => Self::of_match(id, event),
        })
    }

    #[rustfmt::skip]
    fn of_match(r#match: MatchId, event: MatchEvent) -> Self {
        match event {
            MatchEvent::Opened { opener, terms, expires, .. } => Self::MatchOpened {
                r#match, opener, stake: Money(terms.stake), opponent: terms.opponent,
                fame_cap: terms.fame_cap, window: terms.window, deadline: expires,
            },
            MatchEvent::Cancelled { expires } => Self::MatchCancelled { r#match, deadline: expires },
            MatchEvent::Accepted { accepter, due } => Self::MatchAccepted {
                r#match, accepter: accepter.account, deck: ids(&accepter.lineup).to_string(),
                deadline: due.time,
            },
            MatchEvent::Revealed { lineup } => Self::MatchRevealed { r#match, deck: ids(&lineup).to_string() },
            MatchEvent::Advanced { proof } => {
                Self::MatchAdvanced { r#match, length: proof.length(), proof: to_hex(&proof.encode()) }
            }
            MatchEvent::Hurried { against, due } => Self::MatchHurried { r#match, against, deadline: due.time },
            MatchEvent::Settled { outcome, settler } => {
                Self::MatchSettled { r#match, winner: outcome.winner, fame: outcome.fame, settler }
            }
            MatchEvent::Closed { forfeited_by } => Self::MatchClosed { r#match, forfeited_by },
        }
    }
}
