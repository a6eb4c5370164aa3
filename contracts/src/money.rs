//! Money is only ever credited, and leaves only when its owner withdraws it.

use crate::{
    game::{Game, Stored},
    host,
    ownership::would_lose_assets,
};
use chimera_rules::protocol::{Account, Address, Amount, Error, Event};

/// Payments must be exact, so that the contract's balance always equals what it owes.
pub fn require_payment(expected: Amount) -> Result<(), Error> {
    if host::payment() == expected { Ok(()) } else { Err(Error::WrongPayment { expected }) }
}

/// Whether `address` is in the range of the chain's precompiles, where nobody could spend a
/// payment. The first four bytes are ignored, since some precompiles put an asset's id there.
fn is_precompile(address: Address) -> bool {
    address.0[4..16] == [0; 12]
}

impl Game {
    #[inline(never)]
    pub fn account(&self, address: &Address) -> Account {
        self.accounts.get(address).unwrap_or_default().0
    }

    #[inline(never)]
    fn save_account(&mut self, address: &Address, account: Account) {
        self.accounts.insert(address, &Stored(account));
    }

    pub fn change_card_count(&mut self, address: &Address, change: i32) {
        let mut account = self.account(address);
        account.cards = account.cards.strict_add_signed(change);
        self.save_account(address, account);
    }

    pub fn credit(&mut self, address: Address, amount: Amount) {
        self.credit_with_fame(address, amount, 0);
    }

    pub fn credit_with_fame(&mut self, address: Address, amount: Amount, fame: u32) {
        if amount > 0 || fame > 0 {
            let mut account = self.account(&address);
            account.credit += amount;
            account.fame += u64::from(fame);
            self.save_account(&address, account);
        }
        if amount > 0 {
            self.emit(Event::Credited { account: address, amount });
        }
    }

    pub fn withdraw_to(&mut self, to: Address) -> Result<Amount, Error> {
        if would_lose_assets(to) || is_precompile(to) {
            return Err(Error::BadRecipient);
        }
        let amount = self.withdraw(to)?;
        self.emit(Event::PaidTo { account: host::caller(), to, amount });
        Ok(amount)
    }

    /// Pays the caller's credit to `to`.
    pub fn withdraw(&mut self, to: Address) -> Result<Amount, Error> {
        let caller = host::caller();
        let mut account = self.account(&caller);
        let amount = core::mem::take(&mut account.credit);
        if amount == 0 {
            return Err(Error::NoCredit);
        }
        self.save_account(&caller, account);
        self.emit(Event::Withdrawn { account: caller, amount });
        if host::pay(to, amount) { Ok(amount) } else { Err(Error::PaymentRefused) }
    }
}
