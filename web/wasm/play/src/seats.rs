//! A match's seat. Pages store it as JSON text, and never look inside.

use crate::Result;
use chimera_play::{
    Action,
    json::{AnyAddress, Money, to_hex},
    matches::{MatchOpening, Seat},
};
use chimera_rules::protocol::{Address, DEFAULT_WINDOW, MAX_WINDOW, MIN_WINDOW, MatchId};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use tsify::{Ts, Tsify};
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// What an opener decides, besides the deck. Times are in seconds.
#[serde_as]
#[derive(Deserialize, Tsify)]
pub struct MatchOffer {
    #[tsify(type = "string")]
    stake: Money,
    #[serde_as(as = "Option<AnyAddress>")]
    #[tsify(type = "string | null")]
    opponent: Option<Address>,
    #[tsify(type = "number | null")]
    fame_cap: Option<u32>,
    window: u32,
    lifetime: u32,
}

/// Save `seat` before `action` is signed.
#[derive(Serialize, Tsify)]
pub struct NewSeat {
    seat: String,
    action: Action,
}

/// What a page may know of a seat.
#[derive(Serialize, Tsify)]
pub struct SeatFacts {
    contract: Address,
    account: Address,
    /// The address of the seat's key, as listed in the match's `keys`.
    key: Address,
    /// Null for an opener until the acceptance is final.
    #[tsify(type = "number | null")]
    id: Option<MatchId>,
    deck: String,
    /// Null for an accepter.
    #[tsify(type = "string | null")]
    commitment: Option<String>,
}

/// The limits and the default for a match's window: the seconds that a hurried player has to answer.
#[derive(Serialize, Tsify)]
pub struct Windows {
    least: u32,
    usual: u32,
    most: u32,
}

pub fn parse_seat(text: &str) -> Result<Seat> {
    Seat::parse(text)
        .map_err(|error| JsError::new(&format!("What is saved for this match {error}")))
}

fn new_seat((seat, action): (Seat, Action)) -> Result<Ts<NewSeat>> {
    Ok(NewSeat { seat: serde_json::to_string(&seat)?, action }.into_ts()?)
}

/// `key` and `salt` are 32 new random bytes each. The caller must have checked the deck.
#[wasm_bindgen(js_name = openSeat)]
pub fn open_seat(
    contract: &str,
    account: &str,
    deck: &str,
    offer: Ts<MatchOffer>,
    key: &[u8],
    salt: &[u8],
) -> Result<Ts<NewSeat>> {
    let MatchOffer { stake: Money(stake), opponent, fame_cap, window, lifetime } =
        offer.to_rust()?;
    let (offer, random) = (
        MatchOpening { stake, opponent, fame_cap, window, lifetime },
        [key.try_into()?, salt.try_into()?],
    );
    new_seat(Seat::open(contract.parse()?, account.parse()?, deck.parse()?, offer, random))
}

/// `key` is 32 new random bytes.
#[wasm_bindgen(js_name = acceptSeat)]
pub fn accept_seat(
    contract: &str,
    account: &str,
    deck: &str,
    id: MatchId,
    key: &[u8],
) -> Result<Ts<NewSeat>> {
    new_seat(Seat::accept(contract.parse()?, account.parse()?, deck.parse()?, id, key.try_into()?))
}

#[wasm_bindgen(js_name = seatFacts)]
pub fn seat_facts(seat: &str) -> Result<Ts<SeatFacts>> {
    let seat = parse_seat(seat)?;
    let (key, deck, commitment) =
        (seat.key(), seat.deck.to_string(), seat.commitment().map(|it| to_hex(&it)));
    Ok(SeatFacts {
        contract: seat.contract,
        account: seat.account,
        key,
        id: seat.id,
        deck,
        commitment,
    }
    .into_ts()?)
}

#[wasm_bindgen]
pub fn windows() -> Result<Ts<Windows>> {
    Ok(Windows { least: MIN_WINDOW, usual: DEFAULT_WINDOW, most: MAX_WINDOW }.into_ts()?)
}
