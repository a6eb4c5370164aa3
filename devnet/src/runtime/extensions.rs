//! What a transaction carries besides its call.

use super::{Balance, Runtime, RuntimeCall};
use codec::{Decode, DecodeWithMemTracking, Encode};
use frame_system::{
    CheckGenesis, CheckMortality, CheckNonce, CheckSpecVersion, CheckTxVersion, CheckWeight,
};
use pallet_revive::evm::{runtime::EthExtra, tx_extension::SetOrigin};
use pallet_transaction_payment::ChargeTransactionPayment;
use scale_info::TypeInfo;
use sp_runtime::{
    generic::Era,
    impl_tx_ext_default,
    traits::{InvalidVersion, TransactionExtension},
};

/// Does nothing. Paseo has an extension of this name and shape, which stock clients can't fill in.
#[derive(Clone, Debug, Decode, DecodeWithMemTracking, Encode, Eq, PartialEq, TypeInfo)]
pub struct RestrictOrigins(bool);

impl TransactionExtension<RuntimeCall> for RestrictOrigins {
    const IDENTIFIER: &'static str = "RestrictOrigins";
    type Implicit = ();
    type Pre = ();
    type Val = ();

    impl_tx_ext_default!(RuntimeCall; weight validate prepare);
}

/// pallet-revive's extrinsic type asks how to wrap an Ethereum transaction.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct ForEthereum;

impl EthExtra for ForEthereum {
    type Config = Runtime;
    type ExtensionOtherVersions = InvalidVersion;
    type ExtensionV0 = (
        RestrictOrigins,
        CheckSpecVersion<Runtime>,
        CheckTxVersion<Runtime>,
        CheckGenesis<Runtime>,
        CheckMortality<Runtime>,
        CheckNonce<Runtime>,
        CheckWeight<Runtime>,
        ChargeTransactionPayment<Runtime>,
        SetOrigin<Runtime>,
    );

    fn get_eth_extension(nonce: u32, tip: Balance) -> Self::ExtensionV0 {
        (
            RestrictOrigins(false),
            CheckSpecVersion::new(),
            CheckTxVersion::new(),
            CheckGenesis::new(),
            CheckMortality::from(Era::Immortal),
            CheckNonce::from(nonce),
            CheckWeight::new(),
            ChargeTransactionPayment::from(tip),
            SetOrigin::new_from_eth_transaction(),
        )
    }
}
