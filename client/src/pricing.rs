//! What settling needs of a chain, and settings that suit its prices.

use crate::{
    Chain, Result, Weight,
    deployment::LEAST_PUBLIC_DELAY,
    messages,
    runtime::{Call, Limits, Runtime},
};
use chimera_rules::protocol::{Address, Amount, Fees, Request, Settings, TOKEN, Work};
use codec::Encode;

/// The most that one part of a settlement needs.
struct Budget {
    milliseconds: u64,
    kilobytes: u64,
    new_items: u128,
    /// The total size of the new items, with their keys.
    new_bytes: u128,
}

/// One request: the beacon's signature check and the longest fight.
const BASE: Budget = Budget { milliseconds: 45, kilobytes: 400, new_items: 3, new_bytes: 3 * 128 };
/// A card's record, and a page of its set's pool.
const CARD: Budget = Budget { milliseconds: 2, kilobytes: 64, new_items: 2, new_bytes: 128 + 448 };
/// A full tournament, and the accounts to which it credits its prizes.
const DRAW: Budget = Budget { milliseconds: 250, kilobytes: 1280, new_items: 8, new_bytes: 8 * 64 };

/// A fee multiplier of 1, in the chain's fixed-point form.
const USUAL_MULTIPLIER: u128 = 10u128.pow(18);

const MINUTE: u32 = 60;
const DAY: u32 = 24 * 60 * MINUTE;

impl Budget {
    fn weight(&self) -> Weight {
        Weight { ref_time: self.milliseconds * 1_000_000_000, proof_size: self.kilobytes * 1024 }
    }
}

pub(crate) fn cards_made(work: &Work) -> u8 {
    match work {
        Work::Mint { count, .. } => *count,
        Work::Craft { .. } => 1,
        Work::Duel { .. } | Work::Challenge { .. } | Work::Draw { .. } | Work::Ladder { .. } => 0,
    }
}

/// Limits for a settlement that can't be dry-run. It must hold no draw. Time and deposits get 50%
/// over their budgets. Proof size gets no margin, since crowded blocks run out of that first, and a
/// transaction waits for a block with room for its whole limit.
pub(crate) fn settlement_limits(runtime: &Runtime, requests: &[Request]) -> Result<Limits> {
    /// Kilobytes of proof for each call (the code and the round), each request and each card.
    const PROOF: [u64; 3] = [200, 300, 32];
    let cards: u64 = requests.iter().map(|request| u64::from(cards_made(&request.work))).sum();
    let (count, most) = (requests.len() as u64, runtime.greatest_weight()?);
    let (mut time, mut deposit) = (0, 0);
    for (budget, times) in [(BASE, count), (CARD, cards)] {
        time += budget.weight().ref_time * times;
        deposit += runtime.storage_deposit(budget.new_items, budget.new_bytes)? * u128::from(times);
    }
    let proof = (PROOF[0] + PROOF[1] * count + PROOF[2] * cards) * 1024;
    let weight = Weight {
        ref_time: most.ref_time.min(time / 2 * 3),
        proof_size: most.proof_size.min(proof),
    };
    Ok(Limits { weight, deposit: deposit / 2 * 3 })
}

/// What the chain charges for weight at its present fee multiplier, and at the one to plan for.
struct WeightFee {
    present: u128,
    planned: u128,
}

impl WeightFee {
    /// Plans for a multiplier of at least 1. An idle chain's is far lower, but a game's fees are
    /// fixed for good, and must still pay once the chain is busy.
    async fn of(chain: &Chain, weight: Weight, multiplier: u128) -> Result<Self> {
        let usual: u128 = chain
            .runtime_api("TransactionPaymentApi_query_weight_to_fee", &weight.encode())
            .await?;
        let present = usual.saturating_mul(multiplier) / USUAL_MULTIPLIER;
        Ok(Self { present, planned: present.max(usual) })
    }
}

/// The chain's fee for a transaction that settles one request, at the multiplier to plan for.
async fn planned_base_fee(chain: &Chain, runtime: &Runtime, multiplier: u128) -> Result<u128> {
    let settle = Call::message(Address::default(), 0, messages::settle(0, [0; 64], 0).data);
    let settle =
        runtime.encode_call(&settle, Limits { weight: BASE.weight(), deposit: u128::MAX })?;
    let (weight, whole) = chain.weight_and_fee(runtime, &settle).await?;
    // The multiplier applies only to the part of a fee that pays for weight.
    let WeightFee { present, planned } = WeightFee::of(chain, weight, multiplier).await?;
    Ok(whole.saturating_sub(present).saturating_add(planned))
}

/// Settings whose fees cover settling on this chain, with a 50% margin over its usual prices, or
/// over its present ones if those are higher. The development chain gets short periods.
pub async fn default_settings(chain: &Chain) -> Result<Settings> {
    let runtime = chain.runtime(None).await?;
    let multiplier = chain.entry::<u128>("TransactionPayment", "NextFeeMultiplier", (), None);
    let multiplier = multiplier.await?.unwrap_or(USUAL_MULTIPLIER);
    let fee = |budget: &Budget, for_weight: u128| -> Result<Amount> {
        let deposit = runtime.storage_deposit(budget.new_items, budget.new_bytes)?;
        let cost = chain.token().to_amount(for_weight.saturating_add(deposit));
        let step = (TOKEN / 1000).max(chain.token().ratio);
        Ok(cost.saturating_add(cost / 2).div_ceil(step).saturating_mul(step))
    };
    let weight_fee = |budget: &Budget| WeightFee::of(chain, budget.weight(), multiplier);
    let fees = Fees {
        base: fee(&BASE, planned_base_fee(chain, &runtime, multiplier).await?)?,
        card: fee(&CARD, weight_fee(&CARD).await?.planned)?,
        draw: fee(&DRAW, weight_fee(&DRAW).await?.planned)?,
    };
    let (delay, tournament_period) = match chain.is_development() {
        true => (1, MINUTE),
        false => (LEAST_PUBLIC_DELAY, DAY),
    };
    Ok(Settings {
        prices: [TOKEN, TOKEN, 2 * TOKEN],
        // Withholding a move must cost more than making it.
        bond: fees.base.saturating_mul(2).max(TOKEN),
        fees,
        royalty: 250,
        pot_share: 5_000,
        delay,
        tournament_period,
    })
}
