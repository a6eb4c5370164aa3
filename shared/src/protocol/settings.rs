//! What is fixed when a contract is deployed.

use super::{Amount, MAX_MINT, TOKEN, Time};
use crate::{Set, beacon::PublicKey};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// Prices and periods.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Settings {
    /// The price of one card, indexed by [`Set`].
    pub prices: [Amount; 3],
    /// What requests prepay for whoever settles them.
    pub fees: Fees,
    /// The most that a player loses, besides the stake, by forfeiting a match.
    pub bond: Amount,
    /// The share of each sale that is a royalty, in basis points.
    pub royalty: u16,
    /// The share of each Gabimon's price that goes to the pot, in basis points.
    pub pot_share: u16,
    /// Seconds from a request to the earliest round that may settle it.
    pub delay: u32,
    /// The least number of seconds between tournament draws.
    pub tournament_period: u32,
}

/// The parts of a settlement fee.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Fees {
    /// Paid by every request, to cover the settler's transaction, the beacon's pairing check and
    /// the longest fight.
    pub base: Amount,
    /// Added for each card made.
    pub card: Amount,
    /// Added for a tournament draw.
    pub draw: Amount,
}

/// Something that the contract quotes a cost for.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum Purchase {
    Mint {
        set: Set,
        count: u8,
    },
    /// A fusion or an evolution.
    Craft,
    /// A challenge, or an entry to a ladder: a fight that one player pays for.
    Challenge,
    OpenDuel {
        stake: Amount,
    },
    /// Paid by the pot, not by the caller.
    Draw,
}

impl Settings {
    /// Whether a contract may be deployed with these settings. Amounts are bounded so that no cost
    /// can overflow.
    pub fn is_valid(&self) -> bool {
        let [natomon, elemental, gabimon] = self.prices;
        let Fees { base, card, draw } = self.fees;
        let amounts = [natomon, elemental, gabimon, base, card, draw, self.bond];
        amounts.iter().all(|&amount| amount <= 1_000_000_000 * TOKEN)
            && self.bond > 0
            && self.royalty.max(self.pot_share) <= 10_000
            && self.delay.min(self.tournament_period) > 0
    }

    /// The part of a cost that goes to whoever settles the request.
    pub fn fee(&self, purchase: Purchase) -> Amount {
        self.fees.base
            + match purchase {
                Purchase::Mint { count, .. } => self.fees.card * Amount::from(count),
                Purchase::Craft => self.fees.card,
                Purchase::Challenge | Purchase::OpenDuel { .. } => 0,
                Purchase::Draw => self.fees.draw,
            }
    }

    /// What `count` new cards of `set` cost, besides the fee.
    pub fn price(&self, set: Set, count: u8) -> Amount {
        self.prices[set as usize] * Amount::from(count)
    }

    /// The least pot from which a draw may be requested, so that its fee takes at most a fifth.
    pub fn least_pot(&self) -> Amount {
        5 * self.fee(Purchase::Draw)
    }

    /// The time, by the chain's clock, from which only its holder can move a Gabimon, for a draw
    /// whose round is published at `due`.
    ///
    /// Once the round is public, anyone can work out the winners. drand publishes by the real time,
    /// and a healthy Hub's clock lags that by up to 34 s. So the freeze starts two thirds of the
    /// delay early, which is 40 s on a public deployment.
    pub fn freeze_starts_at(&self, due: Time) -> Time {
        due.saturating_sub(Time::from(self.delay) * 2 / 3)
    }

    /// The exact payment for `purchase`. Refuses a mint of no cards, or of too many.
    pub fn cost(&self, purchase: Purchase) -> Result<Amount, super::Error> {
        let rest = match purchase {
            Purchase::Mint { set, count: count @ 1..=MAX_MINT } => self.price(set, count),
            Purchase::Mint { .. } => return Err(super::Error::BadCount),
            Purchase::OpenDuel { stake } => stake,
            Purchase::Craft | Purchase::Challenge | Purchase::Draw => 0,
        };
        // No account holds `Amount::MAX`, so a sum that saturates is refused as a wrong payment.
        Ok(rest.saturating_add(self.fee(purchase)))
    }
}

/// A drand chain that signs on BN254.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Beacon {
    /// The public key that verifies every round's signature.
    pub key: PublicKey,
    /// The time of round 1.
    pub genesis: Time,
    /// Seconds between rounds.
    pub period: u32,
}

impl Beacon {
    /// The first round at or after `time`.
    pub fn round_at(&self, time: Time) -> u64 {
        time.saturating_sub(self.genesis).div_ceil(self.period.max(1).into()).saturating_add(1)
    }

    /// When `round` is published.
    pub fn time_of(&self, round: u64) -> Time {
        self.genesis.saturating_add(round.saturating_sub(1).saturating_mul(self.period.into()))
    }
}
