//! The calls that only an older game takes, or that it encodes in its own way.

use crate::{CardOffer, calls::Call};
use chimera_rules::{
    Deck,
    protocol::{Amount, CardId, ContestId, Kind, Listing},
};

pub fn reveal(id: ContestId, deck: &Deck<CardId>, salt: [u8; 32]) -> Call {
    let label = match id.kind {
        Kind::Duel => "reveal_duel",
        Kind::Match => "reveal_match",
    };
    Call::new(label, (id.number, deck, salt))
}

/// Protocol 1 has no batches, so a single card is claimed by the message that both protocols have.
pub fn claim(ids: &[CardId]) -> Call {
    match ids {
        [id] => Call::new("claim", id),
        _ => Call::new("claim_many", ids),
    }
}

pub fn offer_many(offers: &[CardOffer]) -> Call {
    let encoded = |offer: &CardOffer| (offer.id, offer.price.map(|price| price.0), offer.prize.0);
    Call::new("offer_many", offers.iter().map(encoded).collect::<Vec<_>>())
}

/// `prize` is the card's unclaimed prize, as the buyer saw it.
pub fn buy(id: CardId, Listing { price, wear }: Listing, prize: Amount) -> Call {
    Call::new("buy", (id, price, prize, wear)).paying(price)
}
