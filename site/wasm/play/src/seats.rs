//! A match's seat. Pages store it as JSON text, and never look inside.

use crate::Result;
use chimera_play::{
    Action,
    json::{AnyAddress, Money, to_hex},
    matches::{MatchOpening, Seat},
};
use chimera_rules::{
    Side, parse_hex,
    protocol::{Address, DEFAULT_WINDOW, Kind, MAX_WINDOW, MIN_WINDOW, MatchId, Purse},
};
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
    /// Null for no cap.
    #[tsify(type = "number | null")]
    might_cap: Option<u32>,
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
    /// Null for an opener until the opening is final.
    #[tsify(type = "number | null")]
    id: Option<MatchId>,
    deck: String,
    /// Only an opener in an older game has one.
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

/// What a match costs, in the contract's unit.
#[derive(Serialize, Tsify)]
pub struct MatchPrices {
    #[tsify(type = "string")]
    bond: Money,
    #[tsify(type = "string")]
    opening: Money,
    #[tsify(type = "string")]
    accepting: Money,
}

pub fn parse_seat(text: &str) -> Result<Seat> {
    Seat::parse(text)
        .map_err(|error| JsError::new(&format!("What is saved for this match {error}")))
}

fn new_seat((seat, action): (Seat, Action)) -> Result<Ts<NewSeat>> {
    Ok(NewSeat { seat: serde_json::to_string(&seat)?, action }.into_ts()?)
}

/// `key` is 32 new random bytes.
#[wasm_bindgen(js_name = openSeat)]
pub fn open_seat(
    contract: &str,
    account: &str,
    deck: &str,
    offer: Ts<MatchOffer>,
    key: &[u8],
) -> Result<Ts<NewSeat>> {
    let MatchOffer { stake: Money(stake), opponent, might_cap, window, lifetime } =
        offer.to_rust()?;
    let (opening, key) =
        (MatchOpening { stake, opponent, might_cap, window, lifetime }, key.try_into()?);
    new_seat(Seat::open(contract.parse()?, account.parse()?, deck.parse()?, opening, key))
}

/// `offer` is the hash of the match that the player was shown. `key` is 32 new random bytes.
#[wasm_bindgen(js_name = acceptSeat)]
pub fn accept_seat(
    contract: &str,
    account: &str,
    deck: &str,
    id: MatchId,
    offer: &str,
    key: &[u8],
) -> Result<Ts<NewSeat>> {
    let (shown, key) = ((id, Some(parse_hex(offer)?)), key.try_into()?);
    new_seat(Seat::accept(contract.parse()?, account.parse()?, deck.parse()?, shown, key))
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

/// `bond` is the deployment's, and `fee` is what its opener pays for a match to be settled.
#[wasm_bindgen(js_name = matchPrices)]
pub fn match_prices(stake: &str, bond: &str, fee: &str) -> Result<Ts<MatchPrices>> {
    let purse = Purse::new(Kind::Match, stake.parse()?, bond.parse()?, fee.parse()?);
    let [opening, accepting] = Side::BOTH.map(|side| Money(purse.payment(side)));
    Ok(MatchPrices { bond: Money(purse.bond), opening, accepting }.into_ts()?)
}

#[wasm_bindgen]
pub fn windows() -> Result<Ts<Windows>> {
    Ok(Windows { least: MIN_WINDOW, usual: DEFAULT_WINDOW, most: MAX_WINDOW }.into_ts()?)
}
