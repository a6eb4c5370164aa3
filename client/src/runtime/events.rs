//! Reading a block's `System.Events`.

use super::{Dynamic, Runtime, Weight};
use crate::{BlockLog, Error, Result, decode_event};
use chimera_play::{Event, address};
use chimera_rules::protocol::Address;
use codec::{Decode, DecodeAll};
use subxt::{
    SubstrateConfig,
    error::EventsError,
    events::Phase,
    ext::scale_decode::{DecodeAsFields, DecodeAsType},
};

/// twox128("System"), then twox128("Events"). Being fixed, it can be read before the runtime is known.
pub const EVENTS_KEY: [u8; 32] =
    *b"\x26\xaa\x39\x4e\xea\x56\x30\xe0\x7c\x48\xae\x0c\x95\x58\xce\xf7\
    \x80\xd4\x1e\x5e\x16\x05\x67\x65\xbc\x84\x61\x85\x10\x72\xc9\xd7";

type ChainEvent<'a> = subxt::events::Event<'a, SubstrateConfig>;

/// What one transaction did.
#[derive(Debug, Default)]
pub struct Effects {
    pub events: Vec<Event>,
    pub weight: Weight,
    /// In the chain's own unit.
    pub fee: u128,
    /// The error's name, if the transaction failed.
    pub failure: Option<String>,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct FeePaid {
    actual_fee: u128,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct Ended {
    dispatch_info: DispatchInfo,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct DispatchInfo {
    weight: Weight,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct Failed {
    dispatch_error: Dynamic,
}

impl Runtime {
    pub fn contract_events(&self, bytes: Vec<u8>, contract: Address) -> Result<Vec<(u32, Event)>> {
        let mut records = Vec::new();
        for event in self.offline.events().from_bytes(bytes).iter() {
            let event = event.map_err(unreadable)?;
            if let Some((topics, data)) = emission(&event, contract)? {
                let extrinsic = match event.phase() {
                    Phase::ApplyExtrinsic(index) => index,
                    Phase::Initialization | Phase::Finalization => BlockLog::NO_EXTRINSIC,
                };
                records.extend(decode_event(&topics, &data)?.map(|event| (extrinsic, event)));
            }
        }
        Ok(records)
    }

    /// The sender and the recipient of each `Balances.Transfer`.
    pub fn parties_to_transfers(&self, bytes: Vec<u8>) -> Result<Vec<Address>> {
        let mut parties = Vec::new();
        for event in self.offline.events().from_bytes(bytes).iter() {
            let event = event.map_err(unreadable)?;
            if (event.pallet_name(), event.event_name()) == ("Balances", "Transfer") {
                let accounts = <[[u8; 32]; 2]>::decode(&mut event.field_bytes());
                let accounts = accounts.map_err(|_| Error::unreadable("Balances.Transfer"))?;
                parties.extend(accounts.iter().map(address::of_account));
            }
        }
        Ok(parties)
    }

    pub fn effects(
        &self,
        bytes: Vec<u8>,
        extrinsic: u32,
        contract: Option<Address>,
    ) -> Result<Effects> {
        let mut effects = Effects::default();
        for event in self.offline.events().from_bytes(bytes).iter() {
            let event = event.map_err(unreadable)?;
            if event.phase() != Phase::ApplyExtrinsic(extrinsic) {
                continue;
            }
            match (event.pallet_name(), event.event_name()) {
                ("TransactionPayment", "TransactionFeePaid") => {
                    effects.fee = fields::<FeePaid>(&event)?.actual_fee;
                }
                ("System", name @ ("ExtrinsicSuccess" | "ExtrinsicFailed")) => {
                    effects.weight = fields::<Ended>(&event)?.dispatch_info.weight;
                    if name == "ExtrinsicFailed" {
                        let Failed { dispatch_error } = fields(&event)?;
                        effects.failure = Some(self.error_name(&dispatch_error));
                    }
                    return Ok(effects);
                }
                _ => {
                    // The contract may not be the game, so an event that can't be read is passed over.
                    let emission =
                        contract.and_then(|contract| emission(&event, contract).transpose());
                    if let Some((topics, data)) = emission.transpose()? {
                        effects.events.extend(decode_event(&topics, &data).ok().flatten());
                    }
                }
            }
        }
        Err(Error::unreadable("the outcome of a transaction"))
    }
}

type Emission = (Vec<[u8; 32]>, Vec<u8>);

/// The topics and data of a `Revive.ContractEmitted`, if this is one of `contract`'s.
fn emission(event: &ChainEvent, contract: Address) -> Result<Option<Emission>> {
    if (event.pallet_name(), event.event_name()) != ("Revive", "ContractEmitted") {
        return Ok(None);
    }
    let (emitter, data, topics): (Address, _, _) = DecodeAll::decode_all(&mut event.field_bytes())
        .map_err(|_| Error::unreadable("Revive.ContractEmitted"))?;
    Ok((emitter == contract).then_some((topics, data)))
}

fn fields<T: DecodeAsFields>(event: &ChainEvent) -> Result<T> {
    event.decode_fields_unchecked_as().map_err(unreadable)
}

fn unreadable(error: EventsError) -> Error {
    Error::unreadable(format!("a block's events ({error})"))
}
