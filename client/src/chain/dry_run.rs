//! Trying a call before paying for it, and choosing its limits.

use super::{Call, Chain, Receipt, Until};
use crate::{
    AccountId, Error, Hash, Message, Result, Signer, Weight,
    message::refusal,
    messages,
    runtime::{Execution, Limits, Runtime, Signing},
};
use chimera_play::{Ability, Event, calls::Payment, older::is_added_by_v2};
use chimera_rules::protocol::{Address, Amount};
use codec::Encode;

/// What the real call may need beyond the dry run's path: the block's link event, and a few
/// storage items that another transaction has emptied or filled meanwhile.
const SPARE_WEIGHT: Weight = Weight { ref_time: 3_000_000_000, proof_size: 96 * 1024 };
const SPARE_ITEMS: u128 = 2;
const LARGEST_ITEM: u128 = 416;

/// What would happen if a message were sent.
#[derive(Clone, Debug)]
pub struct DryRun<R> {
    /// The message's answer, or why it would fail.
    pub result: Result<R>,
    pub consumed: Weight,
    /// The least weight limit that the call needs, which can be more than it consumes.
    pub required: Weight,
    pub cost: Cost,
}

/// What a transaction takes from its sender.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Cost {
    /// The payment to the contract.
    pub value: Amount,
    /// The chain's deposit for new storage.
    pub deposit: Amount,
    /// The chain's fee, at most. The part for unused weight comes back.
    pub fee: Amount,
}

impl Cost {
    pub fn total(&self) -> Amount {
        self.value.saturating_add(self.deposit).saturating_add(self.fee)
    }
}

/// A call that passed its dry run, and is ready to sign.
#[derive(Clone, Debug)]
pub struct Prepared<R> {
    /// What the dry run returned. The real call may be given other ids.
    pub expected: R,
    pub cost: Cost,
    /// The deposit that comes back for storage that the call frees.
    pub refund: Amount,
    pub(crate) call: Vec<u8>,
    pub(super) contract: Address,
    /// Only calls to a contract need their sender to be mapped.
    pub(super) needs_mapping: bool,
    pub(super) needs_true_clock: bool,
    pub(super) from_events: fn(&[Event]) -> Option<R>,
    /// The tip to offer, if this replaces a stuck transaction.
    pub(super) replacing: Option<u8>,
}

impl<R> Prepared<R> {
    /// Has the call signed with the nonce of the account's oldest pending transaction. The pool
    /// drops that transaction for this one, if this one is lighter or has a higher `tip`.
    pub fn replacing(self, tip: u8) -> Self {
        Self { replacing: Some(tip), ..self }
    }
}

impl Chain {
    /// Prepares a call that goes to no contract, such as a transfer. Fails unless `from` can pay.
    pub(super) async fn prepare_plain<R: Default>(
        &self,
        from: AccountId,
        call: Vec<u8>,
        cost: Cost,
    ) -> Result<Prepared<R>> {
        if self.balance(from).await? < cost.total() {
            return Err(self.short_of_funds(from, Some(cost.total())).await?);
        }
        Ok(Prepared {
            expected: R::default(),
            cost,
            refund: 0,
            call,
            contract: Address::default(),
            needs_mapping: false,
            needs_true_clock: false,
            from_events: |_| None,
            replacing: None,
        })
    }

    /// Dry-runs the upload and construction of any contract. [`Chain::submit`] then sends it.
    pub async fn prepare_instantiate<R>(
        &self,
        origin: AccountId,
        code: &[u8],
        constructor: Message<R>,
        salt: [u8; 32],
    ) -> Result<Prepared<Address>> {
        let value = match constructor.value {
            Payment::Exact(amount) => self.token().to_native(amount)?,
            Payment::Quoted(_) | Payment::Entry { .. } => 0,
        };
        let call = Call::instantiate(code.to_vec(), salt, value, constructor.data);
        let Prepared { cost, call, contract, .. } =
            self.prepare(origin, &call, &Message::raw(Vec::new(), 0)).await?;
        Ok(Prepared {
            expected: contract,
            cost,
            refund: 0,
            call,
            contract,
            needs_mapping: true,
            needs_true_clock: false,
            from_events: |_| None,
            replacing: None,
        })
    }

    /// Uploads and constructs any contract, and gives its address.
    pub async fn instantiate<R>(
        &self,
        signer: &Signer,
        code: &[u8],
        constructor: Message<R>,
        salt: [u8; 32],
    ) -> Result<Receipt<Address>> {
        self.ensure_mapped(signer).await?;
        let prepared = self.prepare_instantiate(signer.account(), code, constructor, salt).await?;
        self.send_prepared(signer, prepared, Until::Final).await
    }

    pub(crate) async fn execute(
        &self,
        origin: AccountId,
        call: &Call,
        at: Option<Hash>,
    ) -> Result<Execution> {
        let mut execution = self.execute_raw(origin, call, at).await?;
        if let Err(Error::Reverted(output)) = &execution.output {
            let is_v2_error =
                is_added_by_v2(&call.data) && self.is_older_game(execution.contract, at).await?;
            execution.output = Err(refusal(&call.data, output, is_v2_error));
        }
        Ok(execution)
    }

    async fn is_older_game(&self, contract: Address, at: Option<Hash>) -> Result<bool> {
        let question = messages::version();
        let call = Call::message(contract, 0, question.data.clone());
        let answer = Box::pin(self.execute_raw(AccountId::READER, &call, at)).await?.output;
        let version = answer.and_then(|output| question.output(&output));
        Ok(version.is_ok_and(|version| Ability::RevealingDecks.is_in(version)))
    }

    /// Leaves the output of a revert undecoded.
    async fn execute_raw(
        &self,
        origin: AccountId,
        call: &Call,
        at: Option<Hash>,
    ) -> Result<Execution> {
        // Upgrades seldom change the dry-run API, so the first runtime's form is tried while the
        // current runtime is fetched. That saves a round trip.
        let likely = self.0.first_runtime.dry_run(call, origin);
        let ask =
            async |(name, input): &(String, Vec<u8>)| self.0.node.state_call(name, input, at).await;
        let (runtime, output) = tokio::join!(self.runtime(at), ask(&likely));
        let runtime = runtime?;
        let right = runtime.dry_run(call, origin);
        runtime.execution(call, &if right == likely { output } else { ask(&right).await }?)
    }

    pub(crate) async fn dry_run<R>(
        &self,
        origin: AccountId,
        call: &Call,
        message: &Message<R>,
    ) -> Result<DryRun<R>> {
        let (execution, _, cost) = self.estimate(origin, call).await?;
        let result = execution.output.and_then(|output| message.output(&output));
        Ok(DryRun { result, consumed: execution.consumed, required: execution.required, cost })
    }

    pub(crate) async fn prepare<R>(
        &self,
        origin: AccountId,
        call: &Call,
        message: &Message<R>,
    ) -> Result<Prepared<R>> {
        let ((execution, encoded, cost), balance) =
            tokio::try_join!(self.estimate(origin, call), self.balance(origin))?;
        let expected = message.output(&execution.output?)?;
        if balance < cost.total() {
            return Err(self.short_of_funds(origin, Some(cost.total())).await?);
        }
        let (contract, from_events) = (execution.contract, message.from_events);
        let refund = self.refund_of(execution.refund, contract, origin).await?;
        Ok(Prepared {
            expected,
            cost,
            refund: self.token().to_amount(refund),
            call: encoded,
            contract,
            needs_mapping: true,
            needs_true_clock: message.needs_true_clock(),
            from_events,
            replacing: None,
        })
    }

    /// The chain's fee for an encoded call, in its own unit, if it uses all of its weight.
    pub(crate) async fn fee(&self, runtime: &Runtime, call: &[u8]) -> Result<u128> {
        Ok(self.weight_and_fee(runtime, call).await?.1)
    }

    pub(crate) async fn weight_and_fee(
        &self,
        runtime: &Runtime,
        call: &[u8],
    ) -> Result<(Weight, u128)> {
        let unsigned = runtime.unsigned(call, &Signing::default())?;
        let mut input = unsigned.signed(AccountId::READER, &[1; 65]);
        (input.len() as u32).encode_to(&mut input);
        let (weight, _class, fee): (Weight, u8, u128) =
            self.runtime_api("TransactionPaymentApi_query_info", &input).await?;
        Ok((weight, fee))
    }

    /// Builds an [`Error::InsufficientFunds`]. Fails only if the balance can't be read.
    pub(crate) async fn short_of_funds(
        &self,
        origin: AccountId,
        needed: Option<Amount>,
    ) -> Result<Error> {
        let (account, development) = (origin.to_ss58(self.ss58_prefix()), self.is_development());
        let balance = self.balance(origin).await?;
        Ok(Error::InsufficientFunds { account, balance, needed, development })
    }

    /// Restates the runtime's several ways of saying that an account can't pay or is not mapped.
    pub(super) async fn explain_account_error(
        &self,
        origin: AccountId,
        error: Error,
    ) -> Result<Error> {
        const SHORT: [&str; 5] = [
            "Revive.TransferFailed",
            "Revive.StorageDepositNotEnoughFunds",
            "Token.FundsUnavailable",
            "Token.NotExpendable",
            "Arithmetic.Underflow",
        ];
        let Error::Dispatch(name) = &error else { return Ok(error) };
        // Some runtimes also call an account unmapped when it has never had tokens.
        let is_unmapped = name == "Revive.AccountUnmapped";
        if is_unmapped && self.balance(origin).await? > 0 {
            return Ok(Error::Unmapped);
        }
        match is_unmapped || SHORT.contains(&&**name) {
            true => self.short_of_funds(origin, None).await,
            false => Ok(error),
        }
    }

    pub(super) async fn estimate(
        &self,
        origin: AccountId,
        call: &Call,
    ) -> Result<(Execution, Vec<u8>, Cost)> {
        let (runtime, mut execution) =
            tokio::try_join!(self.runtime(None), self.execute(origin, call, None))?;
        if let Err(error) = execution.output {
            execution.output = Err(self.explain_account_error(origin, error).await?);
        }
        let encoded = runtime.encode_call(call, limits(&runtime, &execution)?)?;
        let [value, deposit, fee] =
            [call.value, execution.deposit, self.fee(&runtime, &encoded).await?]
                .map(|native| self.token().to_amount(native));
        Ok((execution, encoded, Cost { value, deposit, fee }))
    }
}

/// A dry run's needs, plus a fifth and a fixed margin.
fn limits(runtime: &Runtime, execution: &Execution) -> Result<Limits> {
    let (needed, most) = (execution.required, runtime.greatest_weight()?);
    let widen = |needed: u64, spare: u64, most: u64| {
        needed.saturating_add(needed / 5 + spare).min(most).max(needed)
    };
    let weight = Weight {
        ref_time: widen(needed.ref_time, SPARE_WEIGHT.ref_time, most.ref_time),
        proof_size: widen(needed.proof_size, SPARE_WEIGHT.proof_size, most.proof_size),
    };
    let spare = runtime.storage_deposit(SPARE_ITEMS, SPARE_ITEMS * LARGEST_ITEM)?;
    let peak = execution.peak_deposit;
    Ok(Limits { weight, deposit: peak.saturating_add(peak / 5).saturating_add(spare) })
}
