//! What a player can ask for.

use crate::{
    Contest, MightCap,
    address::Recipient,
    json::{CheckedAddress, DeckText, Hex32, Money, Scale},
};
use chimera_rules::{
    Deck, Set,
    elemental::Tier,
    protocol::{Address, Amount, CardId, ContestId, Kind, Mode, Terms},
    transcript::Proof,
};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use utoipa::ToSchema;

/// One transaction. An address is hex or SS58, and a deck is ids, as `MONSTER+ITEM:TACTIC,MONSTER`.
///
/// Unknown fields are refused, so that a misspelt `opponent` can't open a duel to everyone.
#[serde_as]
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    Mint {
        set: Set,
        count: u8,
    },
    Fuse {
        #[schema(value_type = Vec<u32>, min_items = 2, max_items = 2)]
        cards: [CardId; 2],
    },
    Evolve {
        #[schema(value_type = Vec<u32>, min_items = 3, max_items = 3)]
        cards: [CardId; 3],
    },
    Challenge {
        #[serde_as(as = "DeckText")]
        #[schema(value_type = String)]
        deck: Deck<CardId>,
    },
    /// Fights a seat of about the deck's might, and takes a seat. The deck's items wear at once.
    EnterLadder {
        set: Set,
        #[serde_as(as = "DeckText")]
        #[schema(value_type = String)]
        deck: Deck<CardId>,
    },
    /// The deck is shown at once, and its items wear even if nobody accepts.
    OpenDuel {
        set: Set,
        #[serde_as(as = "DeckText")]
        #[schema(value_type = String)]
        deck: Deck<CardId>,
        stake: Money,
        /// In seconds.
        lifetime: u32,
        #[serde_as(as = "Option<CheckedAddress>")]
        #[schema(value_type = Option<String>)]
        opponent: Option<Address>,
        tier_cap: Option<Tier>,
        /// By default, the deck's own might.
        might_cap: Option<MightCap>,
    },
    AcceptDuel {
        duel: u32,
        #[serde_as(as = "DeckText")]
        #[schema(value_type = String)]
        deck: Deck<CardId>,
        /// The `offer` of the duel that the player saw. By default, that of the best block.
        #[serde_as(as = "Option<Hex32>")]
        #[schema(value_type = Option<String>)]
        offer: Option<[u8; 32]>,
    },
    /// Only in an older game.
    RevealDuel {
        duel: u32,
        #[serde_as(as = "DeckText")]
        #[schema(value_type = String)]
        deck: Deck<CardId>,
        #[serde_as(as = "Hex32")]
        #[schema(value_type = String)]
        salt: [u8; 32],
    },
    CloseDuel {
        duel: u32,
    },
    Transfer {
        id: u32,
        #[serde_as(as = "CheckedAddress")]
        #[schema(value_type = String)]
        to: Address,
    },
    /// With no `id`, the approval covers all of the player's cards.
    Approve {
        id: Option<u32>,
        #[serde_as(as = "CheckedAddress")]
        #[schema(value_type = String)]
        operator: Address,
        approved: bool,
    },
    /// With no `price`, the offer is withdrawn.
    Offer {
        id: u32,
        price: Option<Money>,
    },
    /// The purchase is refused unless the card still has this price, prize and wear.
    Buy {
        id: u32,
        price: Money,
        /// Only an older game's cards hold prizes.
        #[serde(default)]
        prize: Money,
        wear: u8,
    },
    Sponsor {
        amount: Money,
    },
    /// Only in an older game.
    Claim {
        id: u32,
    },
    RequestDraw,
    Withdraw,
    /// Settles what is due at the head of the queue.
    Settle,
    /// Registers the account with pallet-revive, which some chains need before an account can call
    /// a contract.
    MapAccount,
    /// Cuts an unaccepted duel's lifetime to 60 s from now. Needs protocol 2.
    CancelDuel {
        duel: u32,
    },
    /// Makes or withdraws up to 32 offers, all or none. Protocol 1 takes just one.
    OfferMany {
        offers: Vec<CardOffer>,
    },
    /// Only in an older game. Claims the prizes of up to 32 cards, all or none. Protocol 1 takes just one.
    ClaimMany {
        ids: Vec<u32>,
    },
    /// Pays the player's credit to someone else. Needs protocol 2.
    WithdrawTo {
        #[schema(value_type = String)]
        to: Recipient,
        /// Confirms that `to` is an Ethereum wallet. Without this, a hex address that the chain
        /// does not know is refused: it may belong to an unmapped Polkadot account, which the
        /// payment would not reach.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_ethereum: bool,
    },
    /// An empty name removes the player's name. Needs protocol 2.
    SetName {
        name: String,
    },
    /// `key` is the Ethereum address of the key that will sign the moves.
    OpenMatch {
        #[serde_as(as = "DeckText")]
        #[schema(value_type = String)]
        deck: Deck<CardId>,
        key: Address,
        stake: Money,
        /// In seconds.
        lifetime: u32,
        /// In seconds.
        window: u32,
        #[serde_as(as = "Option<CheckedAddress>")]
        #[schema(value_type = Option<String>)]
        opponent: Option<Address>,
        /// By default, the deck's own might.
        might_cap: Option<MightCap>,
    },
    CancelMatch {
        id: u32,
    },
    AcceptMatch {
        id: u32,
        #[serde_as(as = "DeckText")]
        #[schema(value_type = String)]
        deck: Deck<CardId>,
        key: Address,
        /// The `offer` of the match that the player saw. By default, that of the best block.
        #[serde_as(as = "Option<Hex32>")]
        #[schema(value_type = Option<String>)]
        offer: Option<[u8; 32]>,
    },
    /// Only in an older game.
    RevealMatch {
        id: u32,
        #[serde_as(as = "DeckText")]
        #[schema(value_type = String)]
        deck: Deck<CardId>,
        #[serde_as(as = "Hex32")]
        #[schema(value_type = String)]
        salt: [u8; 32],
    },
    /// Records a longer transcript, which settles the match if its fight is over. With `hurry`, it
    /// also starts the opponent's clock.
    AdvanceMatch {
        id: u32,
        /// The transcript and both signatures, as the hex of their SCALE bytes.
        #[serde_as(as = "Scale")]
        #[schema(value_type = String)]
        proof: Proof,
        hurry: bool,
    },
    /// Starts a clock against whichever side must move next. It needs no seat.
    HurryMatch {
        id: u32,
    },
    /// Once a clock has run out, the first close starts the last call, and the second ends the match.
    CloseMatch {
        id: u32,
    },
}

impl Action {
    /// Offers a duel or a match for `lifetime` seconds.
    pub fn open(terms: Terms, deck: Deck<CardId>, lifetime: u32) -> Self {
        let Terms { set, opponent, tier_cap, .. } = terms;
        let (stake, might_cap) = (Money(terms.stake), Some(MightCap(terms.might_cap)));
        match terms.mode {
            Mode::Duel => {
                Self::OpenDuel { set, deck, stake, lifetime, opponent, tier_cap, might_cap }
            }
            Mode::Match { key, window } => {
                Self::OpenMatch { deck, key, stake, lifetime, window, opponent, might_cap }
            }
        }
    }

    /// Accepts exactly this duel. A match is accepted through [`crate::matches::Seat::accept`].
    pub fn accept_duel(offer: &Contest, deck: Deck<CardId>) -> Self {
        Self::AcceptDuel { duel: offer.id.number, deck, offer: offer.offer_hash() }
    }

    pub fn cancel(ContestId { kind, number }: ContestId) -> Self {
        match kind {
            Kind::Duel => Self::CancelDuel { duel: number },
            Kind::Match => Self::CancelMatch { id: number },
        }
    }

    pub fn close(ContestId { kind, number }: ContestId) -> Self {
        match kind {
            Kind::Duel => Self::CloseDuel { duel: number },
            Kind::Match => Self::CloseMatch { id: number },
        }
    }
}

/// One card's offer.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CardOffer {
    /// The card's id.
    pub id: u32,
    /// With no price, the offer is withdrawn.
    pub price: Option<Money>,
    /// Only in an older game: the unclaimed prize that the seller saw.
    #[serde(default)]
    pub prize: Money,
}

impl CardOffer {
    /// With no `price`, the offer is withdrawn.
    pub fn new(id: CardId, price: Option<Amount>, prize: Amount) -> Self {
        Self { id, price: price.map(Money), prize: Money(prize) }
    }
}
