//! Encoding and decoding for one version of a chain's runtime. Nothing here does I/O.
//!
//! Pallets, calls, events and fields are found by name, since their places differ between chains.

mod calls;
mod events;
mod execution;
mod extrinsic;
#[cfg(test)]
mod hub_tests;
mod revive_api;

pub use calls::{Call, Limits};
pub use events::EVENTS_KEY;
pub use execution::Execution;
pub use extrinsic::Signing;

use crate::{Error, Result};
use codec::{Decode, Encode};
use subxt::{
    ArcMetadata, Metadata, OfflineClient, OfflineClientAtBlock, SubstrateConfig,
    config::substrate::SpecVersionForRange,
    ext::{
        frame_decode::storage::{IntoEncodableValues, encode_storage_key},
        scale_decode::DecodeAsType,
        scale_value::{At, Value, ValueDef},
    },
    rpcs::methods::legacy::RuntimeVersion,
};

/// twox128("Timestamp"), then twox128("Now"). Being fixed, it can be read before the runtime is known.
pub const TIME_KEY: [u8; 32] = *b"\xf0\xc3\x65\xc3\xcf\x59\xd6\x71\xeb\x72\xda\x0e\x7a\x41\x13\xc4\
    \x9f\x1f\x05\x15\xf4\x62\xcd\xcf\x84\xe0\xf1\xd6\x04\x5d\xfc\xbb";

/// A value of any type, for chain types whose shape is not known in advance.
type Dynamic = Value<()>;

/// What a call uses of a block.
#[derive(Clone, Copy, Debug, Decode, DecodeAsType, Default, Encode, Eq, PartialEq)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
pub struct Weight {
    /// Picoseconds on the reference machine.
    #[codec(compact)]
    pub ref_time: u64,
    /// Bytes of storage proof.
    #[codec(compact)]
    pub proof_size: u64,
}

pub struct Version {
    pub spec_name: String,
    pub spec_version: u32,
    pub transaction_version: u32,
}

impl From<RuntimeVersion> for Version {
    fn from(RuntimeVersion { spec_version, transaction_version, other }: RuntimeVersion) -> Self {
        let spec_name = other.get("specName").and_then(|name| name.as_str()).unwrap_or_default();
        Self { spec_name: spec_name.into(), spec_version, transaction_version }
    }
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct BlockWeights {
    max_block: Weight,
    per_class: PerClass,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct PerClass {
    normal: ClassWeights,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct ClassWeights {
    max_extrinsic: Option<Weight>,
}

pub struct Runtime {
    pub version: Version,
    metadata: ArcMetadata,
    offline: OfflineClientAtBlock<SubstrateConfig>,
}

impl Runtime {
    pub fn new(version: Version, metadata: &[u8]) -> Result<Self> {
        let unreadable = || Error::unreadable("the chain's metadata");
        let metadata = Metadata::decode_from(metadata).map_err(|_| unreadable())?.arc();
        let Version { spec_version, transaction_version, .. } = version;
        let config = SubstrateConfig::builder()
            .set_metadata_for_spec_versions([(spec_version, metadata.clone())])
            .set_spec_version_for_block_ranges([SpecVersionForRange {
                block_range: 0..1,
                spec_version,
                transaction_version,
            }])
            .build();
        let offline =
            OfflineClient::new_with_config(config).at_block(0u64).map_err(|_| unreadable())?;
        Ok(Self { version, metadata, offline })
    }

    /// Decodes the fields that `T` names, and skips any others.
    pub fn decode<T: DecodeAsType>(&self, mut bytes: &[u8], type_id: u32) -> Result<T> {
        T::decode_as_type(&mut bytes, type_id, self.metadata.types())
            .map_err(|error| Error::unreadable(format!("a value of the chain ({error})")))
    }

    pub fn constant(&self, pallet: &str, name: &str) -> Result<u128> {
        self.constant_as(pallet, name)
    }

    /// The highest weight limit for a contract's work: a transaction's maximum, less a tenth for
    /// overhead.
    pub fn greatest_weight(&self) -> Result<Weight> {
        let weights: BlockWeights = self.constant_as("System", "BlockWeights")?;
        let most = weights.per_class.normal.max_extrinsic.unwrap_or(weights.max_block);
        Ok(Weight { ref_time: most.ref_time / 10 * 9, proof_size: most.proof_size / 10 * 9 })
    }

    /// The deposit for new contract storage, in the chain's own unit.
    pub fn storage_deposit(&self, items: u128, bytes: u128) -> Result<u128> {
        let per_item = self.constant("Revive", "DepositPerChildTrieItem");
        let per_item = per_item.or_else(|_| self.constant("Revive", "DepositPerItem"))?;
        let per_byte = self.constant("Revive", "DepositPerByte")?;
        Ok(per_item.saturating_mul(items).saturating_add(per_byte.saturating_mul(bytes)))
    }

    /// An entry's key, and the type of its value.
    pub fn storage_key(
        &self,
        pallet: &str,
        name: &str,
        keys: impl IntoEncodableValues,
    ) -> Result<(Vec<u8>, u32)> {
        let metadata = &*self.metadata;
        let entry = metadata
            .pallet_by_name(pallet)
            .and_then(|pallet| pallet.storage()?.entry_by_name(name));
        let key = encode_storage_key(pallet, name, keys, metadata, metadata.types()).ok();
        key.zip(entry.map(|entry| entry.value_ty()))
            .ok_or_else(|| Error::unreadable(format!("the storage {pallet}.{name}")))
    }

    fn constant_as<T: DecodeAsType>(&self, pallet: &str, name: &str) -> Result<T> {
        let constant =
            self.metadata.pallet_by_name(pallet).and_then(|found| found.constant_by_name(name));
        let constant =
            constant.ok_or_else(|| Error::unreadable(format!("the constant {pallet}.{name}")))?;
        self.decode(constant.value(), constant.ty())
    }

    /// A `DispatchError` as a name such as `Revive.OutOfGas` or `Token.FundsUnavailable`.
    fn error_name(&self, error: &Dynamic) -> String {
        let variant = |value: &Dynamic| match &value.value {
            ValueDef::Variant(variant) => Some(variant.name.clone()),
            _ => None,
        };
        let (kind, detail) = (variant(error).unwrap_or_default(), error.at(0));
        let byte = |value: Option<&Dynamic>| u8::try_from(value?.as_u128()?).ok();
        if let Some((pallet, index)) = byte(detail.at("index")).zip(byte(detail.at("error").at(0)))
        {
            let named = self.metadata.pallet_by_error_index(pallet).and_then(|pallet| {
                Some(format!("{}.{}", pallet.name(), pallet.error_variant_by_index(index)?.name))
            });
            return named.unwrap_or_else(|| format!("error {index} of pallet {pallet}"));
        }
        detail.and_then(variant).map_or(kind.clone(), |detail| format!("{kind}.{detail}"))
    }
}
