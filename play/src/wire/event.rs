use super::merged_enum;
use chimera_rules::{
    Card, Condition, Outcome, Seed,
    beacon::Signature,
    protocol::{
        Address, Amount, Beacon, CardId, DuelId, Event as GameEvent, EventV2, Lineup, MatchEvent,
        MatchId, Proposal, Request, RequestId, Settings, Terms, Time,
    },
    tournament::Prize,
};
use codec::{Decode, Encode, Input, Output};

merged_enum! {
    /// Anything that the contract emits. [`GameEvent`] and [`EventV2`] describe the game's events.
    #[derive(Clone, Debug, Eq, PartialEq)]
    #[allow(clippy::large_enum_variant)]
    pub enum Event {
        /// `from` is `None` for a mint, and `to` for a burn.
        Transfer { from: Option<Address>, to: Option<Address>, id: CardId },
        /// `id` is `None` for all of the owner's cards.
        Approval { owner: Address, operator: Address, id: Option<CardId>, approved: bool },
    }
    from GameEvent {
        Linked { previous: u32, time: Time },
        Deployed { owner: Address, settings: Settings, beacon: Beacon },
        Requested { id: RequestId, request: Request },
        RoundVerified { round: u64, signature: Signature },
        Settled { request: RequestId, seed: Seed, settler: Address },
        Minted { request: RequestId, id: CardId, owner: Address, card: Card },
        ConditionChanged { id: CardId, condition: Condition },
        DuelOpened { duel: DuelId, opener: Address, terms: Terms, deadline: Time },
        DuelAccepted { duel: DuelId, accepter: Address, lineup: Lineup, deadline: Time },
        DuelRevealed { duel: DuelId, lineup: Lineup, request: RequestId },
        DuelFought { duel: DuelId, request: RequestId, outcome: Outcome },
        DuelClosed { duel: DuelId, forfeited: bool },
        ChallengeFought { request: RequestId, outcome: Outcome },
        TournamentDrawn { tournament: u32, request: RequestId, champion: Option<u16>, prizes: Vec<Prize> },
        PrizeClaimed { id: CardId, owner: Address, amount: Amount },
        Sponsored { sponsor: Address, amount: Amount },
        PotChanged { pot: Amount },
        Offered { id: CardId, price: Option<Amount> },
        Sold { id: CardId, seller: Address, buyer: Address, price: Amount, royalty: Amount },
        Credited { account: Address, amount: Amount },
        Withdrawn { account: Address, amount: Amount },
        BeaconProposed { proposal: Proposal },
        BeaconAdopted { beacon: Beacon, round: u64 },
    }
    from EventV2 {
        Configured { version: u32, base_uri: String },
        DuelCancelled { duel: DuelId, deadline: Time },
        PaidTo { account: Address, to: Address, amount: Amount },
        Named { account: Address, name: String },
        Match { id: MatchId, event: MatchEvent },
    }
}

/// How an [`Event`] is encoded in an index's log. Released indexes hold these bytes.
#[derive(Decode, Encode)]
#[allow(clippy::large_enum_variant)]
enum Stored {
    Game(GameEvent),
    Transfer(Option<Address>, Option<Address>, CardId),
    Approval(Address, Address, Option<CardId>, bool),
    GameV2(EventV2),
}

impl Encode for Event {
    fn encode_to<T: Output + ?Sized>(&self, output: &mut T) {
        let stored = match self.clone() {
            Self::Transfer { from, to, id } => Stored::Transfer(from, to, id),
            Self::Approval { owner, operator, id, approved } => {
                Stored::Approval(owner, operator, id, approved)
            }
            event => match GameEvent::try_from(event) {
                Ok(event) => Stored::Game(event),
                Err(event) => Stored::GameV2(event.try_into().expect("no other enum is left")),
            },
        };
        stored.encode_to(output);
    }
}

impl Decode for Event {
    fn decode<I: Input>(input: &mut I) -> Result<Self, codec::Error> {
        Ok(match Stored::decode(input)? {
            Stored::Game(event) => event.into(),
            Stored::Transfer(from, to, id) => Self::Transfer { from, to, id },
            Stored::Approval(owner, operator, id, approved) => {
                Self::Approval { owner, operator, id, approved }
            }
            Stored::GameV2(event) => event.into(),
        })
    }
}
