use super::merged_enum;
use crate::older::{self, SealedEvent, encodings::Proposal};
use chimera_rules::{
    Card, Condition, Outcome, Seed, Set,
    beacon::Signature,
    protocol::{
        Address, Amount, Beacon, CardId, ContestEvent, ContestId, Defence, Event as GameEvent,
        Player, Predecessor, Request, RequestId, Settings, Time,
    },
    tournament::Prize,
};
use codec::{Decode, DecodeAll, Encode, Input, Output};

merged_enum! {
    /// Anything that a contract of any protocol emits. [`GameEvent`] describes today's events.
    #[derive(Clone, Debug, Eq, PartialEq)]
    #[allow(clippy::large_enum_variant)]
    pub enum Event {
        /// `from` is `None` for a mint, and `to` for a burn.
        Transfer { from: Option<Address>, to: Option<Address>, id: CardId },
        /// `id` is `None` for all of the owner's cards.
        Approval { owner: Address, operator: Address, id: Option<CardId>, approved: bool },
        /// Only an older game has a `reveal_window`.
        Deployed { owner: Address, settings: Settings, beacon: Beacon, reveal_window: Option<u32> },
        /// A step of an older game's contest that today's has no event for.
        Sealed { id: ContestId, event: SealedEvent },
        /// Only in an older game. Any `RoundVerified` or `Settled` cancels the proposal.
        BeaconProposed { proposal: Proposal },
        /// Only in an older game. Every pending request is now bound to `round` of the new beacon.
        BeaconAdopted { beacon: Beacon, round: u64 },
    }
    from GameEvent {
        Linked { previous: u32, time: Time },
        Configured { version: u32, base_uri: String },
        PredecessorNamed { predecessor: Predecessor },
        Copied { id: CardId, owner: Address, card: Card, condition: Condition },
        CopiedThrough { newest: CardId },
        Requested { id: RequestId, request: Request },
        RoundVerified { round: u64, signature: Signature },
        Settled { request: RequestId, seed: Seed, settler: Address },
        QueueVoided { through: RequestId },
        Refunded { request: RequestId },
        Minted { request: RequestId, id: CardId, owner: Address, card: Card },
        Restored { request: RequestId, id: CardId, owner: Address, card: Card },
        ConditionChanged { id: CardId, condition: Condition },
        Contest { id: ContestId, event: ContestEvent },
        ChallengeFought { request: RequestId, outcome: Outcome },
        LadderEntered { request: RequestId, set: Set, entrant: Player, defence: Option<Defence> },
        TournamentDrawn { tournament: u32, request: RequestId, champion: Option<u16>, prizes: Vec<Prize> },
        PrizePaid { id: CardId, owner: Address, amount: Amount },
        Sponsored { sponsor: Address, amount: Amount },
        PotChanged { pot: Amount },
        Offered { id: CardId, price: Option<Amount> },
        Sold { id: CardId, seller: Address, buyer: Address, price: Amount, royalty: Amount },
        Credited { account: Address, amount: Amount },
        Withdrawn { account: Address, amount: Amount },
        PaidTo { account: Address, to: Address, amount: Amount },
        Named { account: Address, name: String },
    }
    and GameEvent::Deployed { owner, settings, beacon }
        => Event::Deployed { owner, settings, beacon, reveal_window: None }
}

/// The first byte of an [`Event`] in an index's log. Released indexes hold these bytes.
const GAME: u8 = 0;
const TRANSFER: u8 = 1;
const APPROVAL: u8 = 2;
const GAME_V2: u8 = 3;
const SEALED: u8 = 4;

impl Event {
    /// Reads the data of any game's `Game` event.
    pub fn of_game(bytes: &[u8]) -> Option<Self> {
        let today = GameEvent::decode_all(&mut &*bytes).ok();
        today.map(Self::from).or_else(|| older::decode_game_event(bytes))
    }

    /// Reads the data of protocol 2's `GameV2` event.
    pub fn of_game_v2(bytes: &[u8]) -> Option<Self> {
        older::decode_v2_event(bytes)
    }

    /// The duel or the match that this event is a step of.
    pub fn contest(&self) -> Option<ContestId> {
        match *self {
            Self::Contest { id, .. } | Self::Sealed { id, .. } => Some(id),
            _ => None,
        }
    }

    fn game_bytes(&self) -> Vec<u8> {
        older::encode_game_event(self).unwrap_or_else(|| match self.clone() {
            Self::Deployed { owner, settings, beacon, .. } => {
                GameEvent::Deployed { owner, settings, beacon }.encode()
            }
            event => GameEvent::try_from(event).expect("no other kind of event is left").encode(),
        })
    }
}

/// An event's form in an index's log.
impl Encode for Event {
    fn encode_to<T: Output + ?Sized>(&self, output: &mut T) {
        match self {
            Self::Transfer { from, to, id } => (TRANSFER, from, to, id).encode_to(output),
            Self::Approval { owner, operator, id, approved } => {
                (APPROVAL, owner, operator, id, approved).encode_to(output);
            }
            Self::Sealed { id, event } => (SEALED, id, event).encode_to(output),
            _ => {
                output.push_byte(GAME);
                output.write(&self.game_bytes());
            }
        }
    }
}

/// An event takes up the whole of its input.
impl Decode for Event {
    fn decode<I: Input>(input: &mut I) -> Result<Self, codec::Error> {
        let tag = input.read_byte()?;
        let mut bytes = vec![0; input.remaining_len()?.unwrap_or(0)];
        input.read(&mut bytes)?;
        let (rest, unknown) = (&mut &bytes[..], || "not an event".into());
        match tag {
            GAME => Self::of_game(rest).ok_or_else(unknown),
            GAME_V2 => Self::of_game_v2(rest).ok_or_else(unknown),
            TRANSFER => {
                DecodeAll::decode_all(rest).map(|(from, to, id)| Self::Transfer { from, to, id })
            }
            APPROVAL => DecodeAll::decode_all(rest).map(|(owner, operator, id, approved)| {
                Self::Approval { owner, operator, id, approved }
            }),
            SEALED => DecodeAll::decode_all(rest).map(|(id, event)| Self::Sealed { id, event }),
            _ => Err(unknown()),
        }
    }
}
