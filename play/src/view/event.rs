//! The contract's events.

use super::RequestKind;
use crate::{
    Event, ids,
    json::{Money, to_hex},
    names,
    older::SealedEvent,
};
use chimera_rules::{
    Card, Seed, Set, Sha2, Side,
    elemental::Recipe,
    protocol::{
        Address, ContestEvent, ContestId, Defence, Kind, Lineup, Player, Stage, Terms, Time,
    },
    tournament::Prize,
};
use codec::Encode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// An event's `type`, and the fields of that type.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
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
    /// In an older game, `deck` and `might` are null.
    DuelOpened { duel: u32, set: Set, #[serde(flatten)] offer: OfferFields },
    /// The duel joins the queue as `request`. In an older game that is null, and `deadline` is the
    /// last second to reveal.
    DuelAccepted { duel: u32, #[serde(flatten)] acceptance: AcceptanceFields, #[schema(required)] request: Option<u32> },
    /// Only in an older game.
    DuelRevealed { duel: u32, deck: String, request: u32 },
    DuelFought { duel: u32, request: u32, #[schema(required)] winner: Option<Side>, fame: u32 },
    /// Only an older game's duel can be `forfeited`.
    DuelClosed { duel: u32, forfeited: bool },
    /// The duel's request was refunded, and both players have their payments back.
    DuelVoided { duel: u32 },
    ChallengeFought { request: u32, #[schema(required)] winner: Option<Side> },
    /// The entrant is side 0, and took a seat. `request` is the id of the fight, and `seat` the rival's.
    LadderFought { request: u32, set: Set, entrant: Address, rival: Address, seat: u32, #[schema(required)] winner: Option<Side> },
    /// The entrant took a seat with no fight, since there was none to meet.
    LadderSeated { request: u32, set: Set, entrant: Address },
    /// `champion` is a Gabimon's number.
    TournamentDrawn { tournament: u32, request: u32, #[schema(required)] champion: Option<u16>, prizes: Vec<DrawnPrize> },
    /// A prize was credited to the card's holder: by the draw, or in an older game by a claim.
    PrizeClaimed { card: u32, owner: Address, amount: Money },
    Sponsored { sponsor: Address, amount: Money },
    PotChanged { pot: Money },
    /// `price` is null when the offer is withdrawn.
    Offered { card: u32, #[schema(required)] price: Option<Money> },
    Sold { card: u32, seller: Address, buyer: Address, price: Money, royalty: Money },
    Credited { account: Address, amount: Money },
    Withdrawn { account: Address, amount: Money },
    /// Only in an older game.
    BeaconProposed { effective_at: u64 },
    /// Only in an older game.
    BeaconAdopted { round: u64 },
    /// The game opens once it has copied the first `cards` ids of the game at `predecessor`.
    PredecessorNamed { predecessor: Address, cards: u32 },
    /// A card arrived from the predecessor.
    Copied { card: u32, owner: Address, set: Set, name: String },
    /// Every id up to `newest` has been copied, or stays burned.
    CopiedThrough { newest: u32 },
    /// The waiting requests, up to `through`, can now only be refunded.
    QueueVoided { through: u32 },
    Refunded { request: u32 },
    /// A card that a refunded fusion or evolution had burned exists again.
    Restored { card: u32, request: u32, owner: Address, set: Set, name: String },
    /// It follows `deployed`, from protocol 2 on.
    Configured { version: u32, base_uri: String },
    /// The duel can still be accepted until `deadline`.
    DuelCancelled { duel: u32, deadline: u64 },
    /// Where the `withdrawn` before it went.
    PaidTo { account: Address, to: Address, amount: Money },
    /// `name` is null when it is removed.
    Named { account: Address, #[schema(required)] name: Option<String> },
    /// Only an older game has a `fame_cap`, and there `deck` and `might` are null.
    MatchOpened { r#match: u32, #[serde(flatten)] offer: OfferFields, #[schema(required)] fame_cap: Option<u32>, window: u32 },
    /// The match can still be accepted until `deadline`.
    MatchCancelled { r#match: u32, deadline: u64 },
    MatchAccepted { r#match: u32, #[serde(flatten)] acceptance: AcceptanceFields },
    /// Only in an older game.
    MatchRevealed { r#match: u32, deck: String },
    /// `proof` is the transcript and both signatures, as the hex of their SCALE bytes.
    MatchAdvanced { r#match: u32, length: u16, proof: String },
    MatchHurried { r#match: u32, against: Side, deadline: u64 },
    /// The clock has run out. From block `ends`, a close ends the match.
    MatchLastCall { r#match: u32, ends: u32 },
    MatchSettled { r#match: u32, #[schema(required)] winner: Option<Side>, fame: u32, settler: Address },
    /// `forfeited_by` is null for a refund: nobody accepted, or the match never began.
    MatchClosed { r#match: u32, #[schema(required)] forfeited_by: Option<Side> },
}

/// What the openings of duels and of matches both say.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
pub struct OfferFields {
    pub opener: Address,
    pub stake: Money,
    #[schema(required)]
    pub opponent: Option<Address>,
    #[schema(required)]
    pub deck: Option<String>,
    #[schema(required)]
    pub might: Option<u32>,
    #[schema(required)]
    pub might_cap: Option<u32>,
    /// The last second to accept.
    pub deadline: u64,
}

/// What the acceptances of duels and of matches both say.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
pub struct AcceptanceFields {
    pub accepter: Address,
    pub deck: String,
    #[schema(required)]
    pub might: Option<u32>,
    /// Only in an older game: the last second to reveal.
    #[schema(required)]
    pub deadline: Option<u64>,
}

/// What a Gabimon won, by its number.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, ToSchema)]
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
            Event::ChallengeFought { request, outcome } => {
                Self::ChallengeFought { request, winner: outcome.winner }
            }
            Event::LadderEntered { request, set, entrant, defence } => match defence {
                Some(Defence { seat, rival, outcome }) => Self::LadderFought {
                    request, set, entrant: entrant.account, rival: rival.account, seat,
                    winner: outcome.winner,
                },
                None => Self::LadderSeated { request, set, entrant: entrant.account },
            },
            Event::TournamentDrawn { tournament, request, champion, prizes } => {
                let prizes = prizes.into_iter().map(DrawnPrize::from).collect();
                Self::TournamentDrawn { tournament, request, champion, prizes }
            }
            Event::PrizePaid { id, owner, amount } => {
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
            Event::PredecessorNamed { predecessor } => {
                Self::PredecessorNamed { predecessor: predecessor.contract, cards: predecessor.cards }
            }
            Event::Copied { id, owner, card, .. } => {
                Self::Copied { card: id, owner, set: card.set(), name: names::card(&card) }
            }
            Event::CopiedThrough { newest } => Self::CopiedThrough { newest },
            Event::QueueVoided { through } => Self::QueueVoided { through },
            Event::Refunded { request } => Self::Refunded { request },
            Event::Restored { request, id, owner, card } => {
                Self::Restored { card: id, request, owner, set: card.set(), name: names::card(&card) }
            }
            Event::PaidTo { account, to, amount } => {
                Self::PaidTo { account, to, amount: Money(amount) }
            }
            Event::Named { account, name } => {
                Self::Named { account, name: Some(name).filter(|name| !name.is_empty()) }
            }
            Event::Contest { id, event } => Self::of_contest(id, event),
            Event::Sealed { id, event } => Self::of_sealed(id, event),
        })
    }

    #[rustfmt::skip]
    fn of_contest(id: ContestId, event: ContestEvent) -> Self {
        let (duel, r#match, is_duel) = (id.number, id.number, id.kind == Kind::Duel);
        match event {
            ContestEvent::Opened { terms, opener, expires } => {
                Self::opened(id, terms, (opener.account, Some(&opener.lineup)), expires, None)
            }
            ContestEvent::Cancelled { expires } if is_duel => Self::DuelCancelled { duel, deadline: expires },
            ContestEvent::Cancelled { expires } => Self::MatchCancelled { r#match, deadline: expires },
            ContestEvent::Accepted { accepter, stage } => Self::accepted(id, &accepter, stage, None),
            ContestEvent::Fought { request, outcome, .. } => {
                Self::DuelFought { duel, request, winner: outcome.winner, fame: outcome.fame }
            }
            ContestEvent::Voided => Self::DuelVoided { duel },
            ContestEvent::Advanced { proof } => {
                Self::MatchAdvanced { r#match, length: proof.length(), proof: to_hex(&proof.encode()) }
            }
            ContestEvent::Hurried { against, due } => Self::MatchHurried { r#match, against, deadline: due },
            ContestEvent::LastCall { ends } => Self::MatchLastCall { r#match, ends },
            ContestEvent::Settled { outcome, settler } => {
                Self::MatchSettled { r#match, winner: outcome.winner, fame: outcome.fame, settler }
            }
            ContestEvent::Closed { forfeited_by } if is_duel => {
                Self::DuelClosed { duel, forfeited: forfeited_by.is_some() }
            }
            ContestEvent::Closed { forfeited_by } => Self::MatchClosed { r#match, forfeited_by },
        }
    }

    #[rustfmt::skip]
    fn of_sealed(id: ContestId, event: SealedEvent) -> Self {
        match event {
            SealedEvent::Opened { terms, opener, expires, seal } => {
                Self::opened(id, terms, (opener, None), expires, seal.fame_cap)
            }
            SealedEvent::Accepted { accepter, stage, due } => Self::accepted(id, &accepter, stage, Some(due)),
            SealedEvent::Revealed { lineup, request: Some(request) } => {
                Self::DuelRevealed { duel: id.number, deck: ids(&lineup).to_string(), request }
            }
            SealedEvent::Revealed { lineup, request: None } => {
                Self::MatchRevealed { r#match: id.number, deck: ids(&lineup).to_string() }
            }
            SealedEvent::Fought { request, outcome } => {
                Self::DuelFought { duel: id.number, request, winner: outcome.winner, fame: outcome.fame }
            }
        }
    }

    fn opened(
        id: ContestId,
        terms: Terms,
        (opener, lineup): (Address, Option<&Lineup>),
        deadline: Time,
        fame_cap: Option<u32>,
    ) -> Self {
        let offer = OfferFields {
            opener,
            stake: Money(terms.stake),
            opponent: terms.opponent,
            deck: lineup.map(|lineup| ids(lineup).to_string()),
            might: lineup.and_then(Lineup::might::<Sha2>),
            might_cap: terms.might_cap,
            deadline,
        };
        match terms.window() {
            None => Self::DuelOpened { duel: id.number, set: terms.set, offer },
            Some(window) => Self::MatchOpened { r#match: id.number, offer, fame_cap, window },
        }
    }

    fn accepted(id: ContestId, accepter: &Player, stage: Stage, deadline: Option<Time>) -> Self {
        let (deck, might) = (ids(&accepter.lineup).to_string(), accepter.lineup.might::<Sha2>());
        let acceptance = AcceptanceFields { accepter: accepter.account, deck, might, deadline };
        match stage {
            Stage::Queued { request } => {
                let request = deadline.is_none().then_some(request);
                Self::DuelAccepted { duel: id.number, acceptance, request }
            }
            _ => Self::MatchAccepted { r#match: id.number, acceptance },
        }
    }
}
