//! Five pallets, with the limits and prices of Polkadot Hub.

mod apis;
mod crowd;
mod extensions;

pub use apis::{RuntimeApi, api};
pub use crowd::Crowd;

use frame_support::{
    derive_impl,
    dispatch::DispatchClass,
    parameter_types,
    traits::{ConstU32, ConstU64, ConstU128, Get},
    weights::{ConstantMultiplier, Weight, constants::ExtrinsicBaseWeight},
};
use frame_system::{EnsureSigned, limits::BlockWeights};
use pallet_revive::{AccountId32Mapper, AutoMapper, evm::fees};
use pallet_transaction_payment::{ConstFeeMultiplier, FungibleAdapter, Multiplier};
use sp_runtime::{
    AccountId32, MultiAddress, MultiSignature, OpaqueExtrinsic, Perbill, generic,
    traits::BlakeTwo256,
};
use sp_version::RuntimeVersion;
use std::{
    borrow::Cow,
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
};

type AccountId = AccountId32;
type Balance = u128;
type Address = MultiAddress<AccountId, ()>;
type Header = generic::Header<u32, BlakeTwo256>;
type Extrinsic = pallet_revive::evm::runtime::UncheckedExtrinsic<
    Address,
    MultiSignature,
    extensions::ForEthereum,
>;
type Block = generic::Block<Header, Extrinsic>;
pub type OpaqueBlock = generic::Block<Header, OpaqueExtrinsic>;

pub const TOKEN: Balance = 10_000_000_000;

/// Clients recognise the development chain by `spec_name`.
pub const VERSION: RuntimeVersion = RuntimeVersion {
    spec_name: Cow::Borrowed("chimera-devnet"),
    impl_name: Cow::Borrowed("chimera-devnet"),
    authoring_version: 1,
    spec_version: 1,
    impl_version: 1,
    apis: apis::VERSIONS,
    transaction_version: 1,
    system_version: 1,
};

frame_support::construct_runtime!(
    pub enum Runtime {
        System: frame_system,
        Timestamp: pallet_timestamp,
        Balances: pallet_balances,
        TransactionPayment: pallet_transaction_payment,
        Revive: pallet_revive,
    }
);

/// Two seconds and 10 MiB. Less the shares below, an extrinsic may use 8 MiB of proof.
const BLOCK_WEIGHT: Weight = Weight::from_parts(2_000_000_000_000, 10 * 1024 * 1024);

parameter_types! {
    pub const Version: RuntimeVersion = VERSION;
    pub Weights: BlockWeights = BlockWeights::builder()
        .for_class(DispatchClass::all(), |class| class.base_extrinsic = ExtrinsicBaseWeight::get())
        .for_class(DispatchClass::Normal, |class| {
            class.max_total = Some(Perbill::from_percent(85) * BLOCK_WEIGHT);
        })
        .for_class(DispatchClass::Operational, |class| class.max_total = Some(BLOCK_WEIGHT))
        .avg_block_initialization(Perbill::from_percent(5))
        .build_or_panic();
    pub FeeMultiplier: Multiplier = Multiplier::from_u32(1);
    pub const CodeLockup: Perbill = Perbill::from_percent(30);
}

#[derive_impl(frame_system::config_preludes::SolochainDefaultConfig)]
impl frame_system::Config for Runtime {
    type AccountData = pallet_balances::AccountData<Balance>;
    type Block = Block;
    type BlockHashCount = ConstU32<4096>;
    type BlockWeights = Weights;
    type OnKilledAccount = AutoMapper<Self>;
    type OnNewAccount = AutoMapper<Self>;
    type PostInherents = Crowd;
    type SS58Prefix = frame_support::traits::ConstU16<42>;
    type Version = Version;
}

impl pallet_timestamp::Config for Runtime {
    type MinimumPeriod = ConstU64<1>;
    type Moment = u64;
    type OnTimestampSet = ();
    type WeightInfo = ();
}

#[derive_impl(pallet_balances::config_preludes::TestDefaultConfig)]
impl pallet_balances::Config for Runtime {
    type AccountStore = System;
    type Balance = Balance;
    type ExistentialDeposit = ConstU128<{ TOKEN / 100 }>;
}

#[derive_impl(pallet_transaction_payment::config_preludes::TestDefaultConfig)]
impl pallet_transaction_payment::Config for Runtime {
    type FeeMultiplierUpdate = ConstFeeMultiplier<FeeMultiplier>;
    type LengthToFee = ConstantMultiplier<Balance, ConstU128<{ TOKEN / 200_000 }>>;
    type OnChargeTransaction = FungibleAdapter<Balances, ()>;
    /// An empty extrinsic costs 0.00005 tokens.
    type WeightToFee = fees::BlockRatioFee<
        { TOKEN / 20_000 },
        { ExtrinsicBaseWeight::get().ref_time() as u128 },
        Self,
        Balance,
    >;
}

/// Whether new accounts are mapped for free. Real chains differ in this, so tests can turn it off.
pub struct AutoMap;

static AUTO_MAP: AtomicBool = AtomicBool::new(true);

impl AutoMap {
    pub fn set(on: bool) {
        AUTO_MAP.store(on, Ordering::Relaxed);
    }
}

impl Get<bool> for AutoMap {
    fn get() -> bool {
        AUTO_MAP.load(Ordering::Relaxed)
    }
}

/// The deposit for one item of a contract's storage. Benchmarks set it to another chain's.
pub struct ItemDeposit;

static ITEM_DEPOSIT: AtomicU64 = AtomicU64::new((TOKEN / 50) as u64);

impl ItemDeposit {
    pub fn set(deposit: u64) {
        ITEM_DEPOSIT.store(deposit, Ordering::Relaxed);
    }
}

impl Get<Balance> for ItemDeposit {
    fn get() -> Balance {
        ITEM_DEPOSIT.load(Ordering::Relaxed).into()
    }
}

#[derive_impl(pallet_revive::config_preludes::TestDefaultConfig)]
impl pallet_revive::Config for Runtime {
    type AddressMapper = AccountId32Mapper<Self>;
    type AutoMap = AutoMap;
    type Balance = Balance;
    type CodeHashLockupDepositPercent = CodeLockup;
    type Currency = Balances;
    type DepositPerByte = ConstU128<{ TOKEN / 100_000 }>;
    type DepositPerChildTrieItem = ItemDeposit;
    type DepositPerItem = ConstU128<{ TOKEN / 5 }>;
    type FeeInfo = fees::Info<Address, MultiSignature, extensions::ForEthereum>;
    type InstantiateOrigin = EnsureSigned<AccountId>;
    type NativeToEthRatio = ConstU32<100_000_000>;
    type Time = Timestamp;
    type UploadOrigin = EnsureSigned<AccountId>;
}
