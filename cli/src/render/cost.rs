//! What a transaction costs, in words.

use chimera_client::{Cost, Prepared, Token};
use chimera_rules::protocol::TOKEN;

/// Fees are told to four decimals.
const STEP: u128 = TOKEN / 10_000;

/// What a transaction does to the balance, as the rest of a sentence about it.
pub fn describe_effect<R>(token: &Token, Prepared { cost, refund, .. }: &Prepared<R>) -> String {
    let rounded_down = |amount: u128| token.format(amount / STEP * STEP);
    match refund.checked_sub(cost.total()) {
        _ if *refund < STEP => format!("costs {}", describe_cost(token, *cost)),
        Some(gain) => format!(
            "adds at least {} to your balance: the chain returns a deposit that is more than its fee",
            rounded_down(gain)
        ),
        None => format!(
            "costs {}, and the chain returns a deposit of {}",
            describe_cost(token, *cost),
            rounded_down(*refund)
        ),
    }
}

/// Such as `3 PAS, plus a storage deposit of 0.0402 PAS and a fee of at most 0.0211 PAS`. The chain gives
/// back the part of the fee that is for unused weight, which no dry run can foretell.
pub fn describe_cost(token: &Token, cost: Cost) -> String {
    let rounded_up = |amount: u128| token.format(amount.div_ceil(STEP) * STEP);
    let mut text = format!("a fee of at most {}", rounded_up(cost.fee));
    if cost.deposit > 0 {
        text = format!("a storage deposit of {} and {text}", rounded_up(cost.deposit));
    }
    if cost.value > 0 {
        text = format!("{}, plus {text}", token.format(cost.value));
    }
    text
}
