//! A call to a contract, and how to read its answer.

use crate::{Error, Result};
use chimera_play::{
    Event, Refusal,
    calls::{Call, Payment, is_call_to},
    older::renumber_v2_error,
};
use chimera_rules::protocol::{Amount, Kind};
use codec::{Decode, DecodeAll, Encode};

/// A call that gives an `R` when it succeeds. [`crate::messages`] has one for each of the game's.
#[derive(Clone, Debug)]
pub struct Message<R> {
    /// The message's name in the contract's metadata.
    pub label: &'static str,
    /// The selector, then the SCALE arguments.
    pub data: Vec<u8>,
    pub value: Payment,
    pub(crate) decode: fn(&[u8]) -> Option<R>,
    /// Recovers the result from events, since the chain keeps no output and a dry run's may be out
    /// of date.
    pub(crate) from_events: fn(&[Event]) -> Option<R>,
}

/// ink! wraps every output in a `Result` whose error means that it could not read the input.
type Dispatched<T> = std::result::Result<T, u8>;

impl<R> Message<R> {
    /// Pays `amount`, in place of the right price.
    pub fn paying(self, amount: Amount) -> Self {
        Self { value: Payment::Exact(amount), ..self }
    }

    /// The same call, with its output left as bytes.
    pub fn into_raw(self) -> Message<Vec<u8>> {
        Call { label: self.label, data: self.data, value: self.value }.into()
    }

    /// What this message returned, judging by the events of its transaction.
    pub fn outcome(&self, events: &[Event]) -> Option<R> {
        (self.from_events)(events)
    }

    pub(crate) fn with_outcome(self, from_events: fn(&[Event]) -> Option<R>) -> Self {
        Self { from_events, ..self }
    }

    pub(crate) fn output(&self, bytes: &[u8]) -> Result<R> {
        (self.decode)(bytes).ok_or_else(|| Error::unreadable(format!("`{}`'s output", self.label)))
    }

    /// Whether the message adds a request to the queue, and so waits for dice.
    pub fn joins_queue(&self) -> bool {
        let accepts_duel = is_call_to(&self.data, &["accept_contest"]) && !self.stakes_in_match();
        accepts_duel
            || is_call_to(
                &self.data,
                &[
                    "mint",
                    "fuse",
                    "evolve",
                    "challenge",
                    "enter_ladder",
                    "reveal_duel",
                    "request_draw",
                ],
            )
    }

    pub(crate) fn pays_for_card(&self) -> bool {
        is_call_to(&self.data, &["mint", "fuse", "evolve", "buy"])
    }

    /// Whether to hold the message back while the chain's clock lags. A reveal is never held back:
    /// this machine's clock may be the wrong one, and a late reveal forfeits the duel.
    pub(crate) fn needs_true_clock(&self) -> bool {
        self.joins_queue() && !is_call_to(&self.data, &["reveal_duel"])
    }

    /// Whether the message stakes in a match, so that its sender needs funds left to play to the end.
    pub(crate) fn stakes_in_match(&self) -> bool {
        matches!(self.value, Payment::Entry { kind: Kind::Match, .. })
    }
}

impl<R: Decode> Message<R> {
    /// Any ink! message or constructor that returns a plain `R`.
    pub fn new(label: &'static str, arguments: impl Encode) -> Self {
        Self::with_decoder(Call::new(label, arguments), |mut bytes| {
            Dispatched::decode_all(&mut bytes).ok()?.ok()
        })
    }

    /// A message that returns a `Result`. An `Err` reverts the call, so only `Ok` is decoded here.
    pub(crate) fn fallible(call: Call) -> Self {
        Self::with_decoder(call, |mut bytes| {
            Dispatched::<Dispatched<R>>::decode_all(&mut bytes).ok()?.ok()?.ok()
        })
    }

    pub(crate) fn with_decoder(
        Call { label, data, value }: Call,
        decode: fn(&[u8]) -> Option<R>,
    ) -> Self {
        Self { label, data, value, decode, from_events: |_| None }
    }
}

impl From<Call> for Message<Vec<u8>> {
    fn from(Call { label, data, value }: Call) -> Self {
        Self { label, value, ..Self::raw(data, 0) }
    }
}

impl Message<Vec<u8>> {
    /// Any call data. A read or a dry run gives the output's bytes, and a transaction gives none.
    pub fn raw(data: Vec<u8>, value: Amount) -> Self {
        Self {
            label: "raw",
            data,
            value: Payment::Exact(value),
            decode: |bytes| Some(bytes.to_vec()),
            from_events: |_| Some(Vec::new()),
        }
    }
}

/// Why the call with this `data` reverted with this `output`. `is_v2_error` says that the output is
/// of the enum that protocol 2 had for its own messages.
pub(crate) fn refusal(data: &[u8], output: &[u8], is_v2_error: bool) -> Error {
    let known = output.strip_prefix(&[0, 1]).and_then(|error| match is_v2_error {
        true => Refusal::decode(data, &renumber_v2_error(error)),
        false => Refusal::decode(data, error),
    });
    known.map_or_else(|| Error::Reverted(output.to_vec()), Error::Refused)
}
