//! How rare a card is. Traits are not independent (a species decides a type), so the cards that
//! share all traits are counted, instead of multiplying each trait's odds.

use crate::{
    Card, Sha2, TraitValue,
    elemental::{Element, Elemental, Odds, TIER_WEIGHTS},
    gabimon::{self, Gabimon},
    natomon,
};
use alloc::{collections::BTreeMap, vec::Vec};
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

const FRACTION_BITS: u32 = 16;

impl Card {
    /// The odds, as `(count, out_of)`, that a mint from a full set shares all of this card's
    /// [`Card::traits`]. For a Natomon or a Gabimon, these are the number of such cards and the
    /// set's size.
    pub fn joint_odds(&self) -> (u32, u32) {
        match *self {
            Self::Natomon(height) => (natomon_alike(height).into(), natomon::SUPPLY.into()),
            Self::Elemental(origin) => elemental_odds(&origin.roll()),
            Self::Gabimon(card) => (gabimon_alike(card), gabimon::SUPPLY.into()),
        }
    }

    /// `-log2` of [`Card::joint_odds`], in hundredths, so a card that is half as likely scores 100
    /// more. The score does not depend on what has been minted.
    ///
    /// ```
    /// use chimera_rules::{Card, natomon::GOD};
    ///
    /// assert_eq!(Card::Natomon(GOD).joint_odds(), (1, 8064));
    /// assert_eq!(Card::Natomon(GOD).rarity_score(), 1298);
    /// ```
    pub fn rarity_score(&self) -> u32 {
        let (count, out_of) = self.joint_odds();
        ((log2(out_of) - log2(count)) * 100 + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS
    }
}

/// How many cards of the set have this height's traits. A wild monster that matches none counts as
/// 1.
fn natomon_alike(height: u32) -> u16 {
    // Counting derives the whole set, so the counts are cached. `no_std` has no lock to guard the
    // cache, and needs none: threads that race here store the same numbers.
    static ALIKE: [AtomicU16; natomon::SUPPLY as usize] =
        [const { AtomicU16::new(0) }; natomon::SUPPLY as usize];
    let traits = |height| Card::Natomon(height).traits::<Sha2>();
    let Some(index) = natomon::index(height) else {
        return natomon_census().get(&traits(height)).map_or(1, |alike| alike.len() as u16);
    };
    if ALIKE[index].load(Relaxed) == 0 {
        for alike in natomon_census().values() {
            alike.iter().for_each(|&index| ALIKE[index].store(alike.len() as u16, Relaxed));
        }
    }
    ALIKE[index].load(Relaxed)
}

/// Groups the set's cards, given as their indexes in the set, by their traits.
fn natomon_census() -> BTreeMap<Vec<(&'static str, TraitValue)>, Vec<usize>> {
    let mut census = BTreeMap::<_, Vec<_>>::new();
    for (index, height) in natomon::heights().enumerate() {
        census.entry(Card::Natomon(height).traits::<Sha2>()).or_default().push(index);
    }
    census
}

fn gabimon_alike(card: Gabimon) -> u32 {
    let copies = gabimon::SUPPLY / u16::from(gabimon::SPECIES);
    let first = u16::from(card.species() - 1) * copies + 1;
    let species = (first..first + copies).filter_map(Gabimon::new);
    species.filter(|other| other.versions() == card.versions()).count() as u32
}

/// Given the tier, the other traits are independent, so their chances multiply. All three are in
/// percent.
fn elemental_odds(card: &Elemental) -> (u32, u32) {
    let odds = Odds::of(card.tier);
    let spells =
        odds.spells.values.iter().position(|&count| usize::from(count) == card.spells.len());
    let chances = [
        TIER_WEIGHTS[card.tier as usize],
        odds.element_bonus_bp.weights[card.elements.len() - 2],
        spells.map_or(1, |place| odds.spells.weights[place]),
    ];
    (chances.map(u32::from).iter().product(), 100 * 100 * 100 * Element::ALL.len() as u32)
}

/// The logarithm in fixed point, with [`FRACTION_BITS`]. Squaring the mantissa doubles its
/// logarithm, which brings out the next bit.
fn log2(number: u32) -> u32 {
    const ONE: u32 = 31;
    let mut log = number.ilog2();
    let mut mantissa = u64::from(number) << (ONE - log);
    for _ in 0..FRACTION_BITS {
        mantissa = (mantissa * mantissa) >> ONE;
        let bit = (mantissa >> (ONE + 1)) as u32;
        mantissa >>= bit;
        log = log << 1 | bit;
    }
    log
}
