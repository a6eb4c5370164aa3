//! Sending the chain's own tokens from one account to another.

use super::{Chain, Cost, Prepared, Receipt, Until};
use crate::{AccountId, Error, Result, Signer};
use chimera_rules::protocol::Amount;

impl Chain {
    /// Sends tokens to an account, and waits for finality.
    pub async fn transfer(
        &self,
        signer: &Signer,
        to: AccountId,
        amount: Amount,
    ) -> Result<Receipt<()>> {
        let call =
            self.runtime(None).await?.encode_transfer(to, self.token().to_native(amount)?)?;
        self.send(signer, &call, None, Until::Final).await
    }

    /// A transfer that `from` can pay for and that `to` can receive, ready to sign.
    pub async fn prepare_transfer(
        &self,
        from: AccountId,
        to: AccountId,
        amount: Amount,
    ) -> Result<Prepared<()>> {
        let runtime = self.runtime(None).await?;
        let call = runtime.encode_transfer(to, self.token().to_native(amount)?)?;
        let least = self.token().to_amount(runtime.constant("Balances", "ExistentialDeposit")?);
        if amount < least && !self.exists(to).await? {
            return Err(Error::BelowMinimum(least));
        }
        let fee = self.token().to_amount(self.fee(&runtime, &call).await?);
        self.prepare_plain(from, call, Cost { value: amount, deposit: 0, fee }).await
    }
}
