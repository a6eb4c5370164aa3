//! What a player can ask for.

use crate::{
    address::Recipient,
    json::{CheckedAddress, DeckText, Hex32, Money, Scale},
};
use chimera_rules::{
    Deck, Set,
    elemental::Tier,
    protocol::{Address, Amount, CardId, Offer},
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
    OpenDuel {
        set: Set,
        #[serde_as(as = "Hex32")]
        #[schema(value_type = String)]
        commitment: [u8; 32],
        stake: Money,
        /// In seconds.
        lifetime: u32,
        #[serde_as(as = "Option<CheckedAddress>")]
        #[schema(value_type = Option<String>)]
        opponent: Option<Address>,
        tier_cap: Option<Tier>,
    },
    AcceptDuel {
        duel: u32,
        #[serde_as(as = "DeckText")]
        #[schema(value_type = String)]
        deck: Deck<CardId>,
    },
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
        prize: Money,
        wear: u8,
    },
    Sponsor {
        amount: Money,
    },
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
    /// Claims the prizes of up to 32 cards, all or none. Protocol 1 takes just one.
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
    /// Matches need protocol 2. `key` is the Ethereum address of the key that will sign the moves.
    OpenMatch {
        #[serde_as(as = "Hex32")]
        #[schema(value_type = String)]
        commitment: [u8; 32],
        key: Address,
        stake: Money,
        /// In seconds.
        lifetime: u32,
        /// In seconds.
        window: u32,
        #[serde_as(as = "Option<CheckedAddress>")]
        #[schema(value_type = Option<String>)]
        opponent: Option<Address>,
        fame_cap: Option<u32>,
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
    },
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
    CloseMatch {
        id: u32,
    },
}

/// One card's offer.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CardOffer {
    /// The card's id.
    pub id: u32,
    /// With no price, the offer is withdrawn.
    pub price: Option<Money>,
    /// The unclaimed prize that the seller saw, or 0. Protocol 2 refuses the offer if the prize has
    /// grown.
    #[serde(default)]
    pub prize: Money,
}

impl CardOffer {
    /// With no `price`, the offer is withdrawn.
    pub fn new(id: CardId, price: Option<Amount>, prize: Amount) -> Self {
        Self { id, price: price.map(Money), prize: Money(prize) }
    }
}

impl From<CardOffer> for Offer {
    fn from(CardOffer { id, price, prize }: CardOffer) -> Self {
        price.map_or(Self::withdrawn(id), |price| Self::new(id, price.0, prize.0))
    }
}
