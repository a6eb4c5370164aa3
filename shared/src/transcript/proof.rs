//! The two signatures that prove a transcript. The contract, the relay and clients share this check.

use super::{Context, Transcript, next_sender};
use crate::{
    Hasher, Side,
    protocol::{Address, MatchId},
};
use codec::{Decode, Encode};
use hex_literal::hex;
use scale_info::TypeInfo;

/// Half of secp256k1's order.
const GREATEST_S: [u8; 32] =
    hex!("7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0");

/// The cryptography that a match needs besides SHA-256. The contract gets it from the chain.
pub trait Cryptography: Hasher {
    fn keccak256(bytes: &[u8]) -> [u8; 32];

    /// The Ethereum address of the key that signed `digest`, if any did. Use [`Signature::is_by`],
    /// which checks the signature's form first.
    fn recover(digest: &[u8; 32], signature: &Signature) -> Option<Address>;
}

/// A secp256k1 signature, as Ethereum writes it. The default, all zeros, stands for a side that has
/// not yet signed.
#[derive(Clone, Copy, Debug, Decode, Default, Encode, Eq, PartialEq, TypeInfo)]
pub struct Signature {
    pub r: [u8; 32],
    pub s: [u8; 32],
    pub v: u8,
}

impl Signature {
    /// Whether `key` signed `digest`.
    ///
    /// Libraries disagree about a high `s` and about a `v` other than 27 or 28. Both are refused
    /// here, so that no client relies on a proof that the contract would refuse.
    pub fn is_by<C: Cryptography>(&self, key: Address, digest: &[u8; 32]) -> bool {
        matches!(self.v, 27 | 28) && self.s <= GREATEST_S && C::recover(digest, self) == Some(key)
    }
}

/// A transcript with signatures, which a [`Verifier`] has yet to check. The default is the empty
/// transcript, which needs no signature.
#[derive(Clone, Debug, Decode, Default, Encode, Eq, PartialEq, TypeInfo)]
pub struct Proof {
    pub transcript: Transcript,
    /// Each side's latest signature. The last sender signed the whole transcript, and the other
    /// side signed it as it stood one message earlier.
    pub signatures: [Signature; 2],
}

impl Proof {
    /// The number of messages.
    pub fn length(&self) -> u16 {
        self.transcript.length()
    }
}

/// Checks the proofs of one accepted match.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Verifier {
    pub context: Context,
    /// Each side's key, as its Ethereum address.
    pub keys: [Address; 2],
}

impl Verifier {
    /// `pairing` is a hash of who plays what on which terms.
    pub fn new<C: Cryptography>(
        contract: Address,
        id: MatchId,
        keys: [Address; 2],
        pairing: &[u8; 32],
    ) -> Self {
        let parts =
            [&b"chimera/game"[..], &contract.0, &id.to_le_bytes(), &keys[0].0, &keys[1].0, pairing];
        Self { context: Context(C::keccak256(&parts.concat())), keys }
    }

    /// Whether the match's two keys signed `proof`.
    pub fn proves<C: Cryptography>(&self, proof: &Proof) -> bool {
        self.proves_after::<C>(proof, &Proof::default())
    }

    /// [`Verifier::proves`], with one signature check instead of two if `proof` is one message
    /// after `proved`. `proved` must already have passed this verifier.
    pub fn proves_after<C: Cryptography>(&self, proof: &Proof, proved: &Proof) -> bool {
        let is_signed = |side: Side, transcript: &Transcript| {
            let (key, signature) = (self.keys[side.index()], &proof.signatures[side.index()]);
            transcript.length() == 0
                || signature.is_by::<C>(key, &self.context.digest::<C>(transcript))
        };
        let (next, earlier) =
            (next_sender(proof.length()), proof.transcript.earlier::<C>(&self.context));
        let is_known = earlier == proved.transcript
            && proof.signatures[next.index()] == proved.signatures[next.index()];
        is_signed(next.other(), &proof.transcript) && (is_known || is_signed(next, &earlier))
    }
}
