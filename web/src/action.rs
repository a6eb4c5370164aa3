//! What a page can ask for, and the contract's message for each.

use crate::{Site, error::Error, input::Text};
use chimera_client::{AccountId, Prepared, messages};
use chimera_rules::{
    Deck, Set,
    elemental::Tier,
    protocol::{self, Address, Amount, CardId, DuelId, Listing, Terms},
};
use serde::Deserialize;

/// Unknown fields are refused, so that a misspelt `opponent` can't open a duel to everyone.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    Mint {
        set: Set,
        count: u8,
    },
    Fuse {
        cards: [CardId; 2],
    },
    Evolve {
        cards: [CardId; 3],
    },
    Challenge {
        deck: Text<Deck<CardId>>,
    },
    OpenDuel {
        set: Set,
        commitment: Text<[u8; 32]>,
        stake: Text<Amount>,
        lifetime: u32,
        opponent: Option<Text<Address>>,
        tier_cap: Option<Tier>,
    },
    AcceptDuel {
        duel: DuelId,
        deck: Text<Deck<CardId>>,
    },
    RevealDuel {
        duel: DuelId,
        deck: Text<Deck<CardId>>,
        salt: Text<[u8; 32]>,
    },
    CloseDuel {
        duel: DuelId,
    },
    Transfer {
        id: CardId,
        to: Text<Address>,
    },
    Offer {
        id: CardId,
        price: Option<Text<Amount>>,
    },
    Buy {
        id: CardId,
        price: Text<Amount>,
        prize: Text<Amount>,
        wear: u8,
    },
    Sponsor {
        amount: Text<Amount>,
    },
    Claim {
        id: CardId,
    },
    RequestDraw,
    Withdraw,
    Settle,
    MapAccount,
}

impl Action {
    /// Dry-runs it for an account.
    pub async fn quote(self, site: &Site, account: AccountId) -> Result<Prepared<Vec<u8>>, Error> {
        let game = &site.game;
        let message = match self {
            Self::Mint { set, count } => messages::mint(set, count).into_raw(),
            Self::Fuse { cards } => messages::fuse(cards).into_raw(),
            Self::Evolve { cards } => messages::evolve(cards).into_raw(),
            Self::Challenge { deck } => messages::challenge(&deck.0).into_raw(),
            Self::OpenDuel { set, commitment, stake, lifetime, opponent, tier_cap } => {
                let opponent = opponent.map(|opponent| opponent.0);
                let terms =
                    Terms { set, commitment: commitment.0, stake: stake.0, opponent, tier_cap };
                messages::open_duel(&terms, lifetime).into_raw()
            }
            Self::AcceptDuel { duel, deck } => {
                let offer = game.read(messages::duel(duel)).await?;
                let stake = offer.ok_or(protocol::Error::NoSuchDuel)?.terms.stake;
                messages::accept_duel(duel, &deck.0, stake).into_raw()
            }
            Self::RevealDuel { duel, deck, salt } => {
                messages::reveal_duel(duel, &deck.0, salt.0).into_raw()
            }
            Self::CloseDuel { duel } => messages::close_duel(duel).into_raw(),
            Self::Transfer { id, to } => messages::transfer(to.0, id).into_raw(),
            Self::Offer { id, price } => messages::offer(id, price.map(|it| it.0)).into_raw(),
            Self::Buy { id, price, prize, wear } => {
                messages::buy(id, Listing { price: price.0, prize: prize.0, wear }).into_raw()
            }
            Self::Sponsor { amount } => messages::sponsor(amount.0).into_raw(),
            Self::Claim { id } => messages::claim(id).into_raw(),
            Self::RequestDraw => messages::request_draw().into_raw(),
            Self::Withdraw => messages::withdraw().into_raw(),
            Self::Settle => {
                let next = game.next_settlement(account, &site.relays).await?;
                next.ok_or(protocol::Error::NothingToSettle)?.into_raw()
            }
            Self::MapAccount => return Ok(game.chain().prepare_mapping(account).await?),
        };
        Ok(game.quote(account, message).await?)
    }
}
