//! Version 4 extrinsics, built from a call's bytes so that a key and a wallet share one path.

use super::{Dynamic, Runtime};
use crate::{AccountId, Error, Hash, Result};
use chimera_play::{guest::hashed_if_long, outbox::LIFETIME};
use codec::{Compact, Decode, Encode};
use subxt::{
    ext::scale_decode::DecodeAsType,
    metadata::TransactionExtensionMetadata,
    utils::{Era, MultiSignature},
};

const SIGNED_V4: u8 = 0x84;
/// The variant of `MultiAddress` that holds 32 bytes.
const ACCOUNT_ID: u8 = 0;

/// What a signature binds, besides the call and the runtime's version.
#[derive(Clone, Copy, Debug, Default)]
pub struct Signing {
    pub nonce: u32,
    /// In the chain's own unit.
    pub tip: u32,
    /// The block from which [`LIFETIME`] counts.
    pub born: u32,
    pub born_hash: Hash,
    pub genesis: Hash,
}

impl Signing {
    pub fn era(&self) -> Vec<u8> {
        Era::mortal(LIFETIME.into(), self.born.into()).encode()
    }
}

pub struct Unsigned<'a> {
    call: &'a [u8],
    /// The extensions' bytes that are signed and sent.
    extra: Vec<u8>,
    /// The extensions' bytes that are signed but not sent, since the chain knows them.
    implicit: Vec<u8>,
}

impl Unsigned<'_> {
    pub fn bytes_to_sign(&self) -> Vec<u8> {
        hashed_if_long([self.call, &self.extra, &self.implicit].concat())
    }

    /// `signature` starts with the key's type.
    pub fn signed(&self, account: AccountId, signature: &[u8]) -> Vec<u8> {
        [&[SIGNED_V4, ACCOUNT_ID][..], &account.0, signature, &self.extra, self.call]
            .concat()
            .encode()
    }
}

/// The parts of a signed extrinsic that say what it does, and when.
pub struct Signed<'a> {
    pub account: AccountId,
    pub call: &'a [u8],
    era: &'a [u8],
    nonce: &'a [u8],
}

impl Signed<'_> {
    /// Whether the extrinsic has the nonce and the lifetime of `signing`.
    pub fn binds(&self, signing: &Signing) -> bool {
        self.era == signing.era() && self.nonce == Compact(signing.nonce).encode()
    }
}

impl Runtime {
    /// Takes apart a signed version 4 extrinsic. It does not check the signature.
    pub fn read_signed<'a>(&self, mut bytes: &'a [u8]) -> Option<Signed<'a>> {
        let rest = &mut bytes;
        let Compact(length) = Compact::<u32>::decode(rest).ok()?;
        let is_whole = rest.len() == length as usize;
        let (form, account, _signature): ([u8; 2], _, MultiSignature) =
            Decode::decode(rest).ok()?;
        let (mut era, mut nonce) = (&[][..], &[][..]);
        for extension in self.extensions() {
            let start = *rest;
            Dynamic::decode_as_type(rest, extension.extra_ty(), self.metadata.types()).ok()?;
            let value = &start[..start.len() - rest.len()];
            match extension.identifier() {
                "CheckMortality" => era = value,
                "CheckNonce" => nonce = value,
                _ => {}
            }
        }
        let signed = Signed { account: AccountId(account), call: rest, era, nonce };
        (is_whole && form == [SIGNED_V4, ACCOUNT_ID]).then_some(signed)
    }

    pub fn unsigned<'a>(&self, call: &'a [u8], signing: &Signing) -> Result<Unsigned<'a>> {
        let (mut extra, mut implicit) = (Vec::new(), Vec::new());
        for extension in self.extensions() {
            let name = extension.identifier();
            extra.extend(match name {
                "CheckMortality" => signing.era(),
                "CheckNonce" => Compact(signing.nonce).encode(),
                "ChargeTransactionPayment" => Compact(signing.tip).encode(),
                // The fee is paid in the chain's own token, and so names no asset.
                "ChargeAssetTxPayment" => (Compact(signing.tip), None::<()>).encode(),
                _ => self.zero(extension.extra_ty(), name)?,
            });
            implicit.extend(match name {
                "CheckSpecVersion" => self.version.spec_version.encode(),
                "CheckTxVersion" => self.version.transaction_version.encode(),
                "CheckGenesis" => signing.genesis.0.encode(),
                "CheckMortality" => signing.born_hash.0.encode(),
                _ => self.zero(extension.additional_ty(), name)?,
            });
        }
        Ok(Unsigned { call, extra, implicit })
    }

    pub fn extension_names(&self) -> Vec<String> {
        self.extensions().map(|extension| extension.identifier().into()).collect()
    }

    /// The extensions that polkadot.js does not know, and that are sent as one zero byte.
    pub fn one_byte_extensions(&self) -> Vec<String> {
        const KNOWN: [&str; 4] =
            ["CheckMortality", "CheckNonce", "ChargeTransactionPayment", "CheckMetadataHash"];
        self.extensions()
            .map(|extension| (extension.identifier(), extension.extra_ty()))
            .filter(|&(name, ty)| {
                !KNOWN.contains(&name) && self.zero(ty, name).is_ok_and(|zero| zero == [0])
            })
            .map(|(name, _)| name.into())
            .collect()
    }

    /// The bytes of [`Runtime::one_byte_extensions`], if no other extension's come before them.
    pub fn leading_unknown_bytes(&self) -> Option<Vec<u8>> {
        let unknown = self.one_byte_extensions();
        let is_sent = |extension: &TransactionExtensionMetadata| {
            !self.zero(extension.extra_ty(), "").is_ok_and(|zero| zero.is_empty())
        };
        let first = self.extensions().filter(is_sent).take(unknown.len());
        let are_first = first.map(|extension| extension.identifier()).eq(&unknown);
        (are_first && !unknown.is_empty()).then(|| vec![0; unknown.len()])
    }

    fn extensions(&self) -> impl Iterator<Item = TransactionExtensionMetadata<'_>> {
        self.metadata.extrinsic().transaction_extensions_by_version(0).into_iter().flatten()
    }

    /// The encoding that turns an extension off: `None`, `Disabled`, or the `false` of
    /// `RestrictOrigins`. Each is a zero byte, so this finds how many zeros decode as the
    /// extension's type.
    fn zero(&self, type_id: u32, extension: &str) -> Result<Vec<u8>> {
        const MOST_FIELDS: usize = 2;
        let mut zeros = (0..=MOST_FIELDS).map(|length| vec![0; length]);
        zeros
            .find(|zeros| self.decode::<Dynamic>(zeros, type_id).is_ok())
            .ok_or_else(|| Error::unreadable(format!("the transaction extension {extension}")))
    }
}
