//! How an Elemental is made: by minting, fusing or evolving.

use super::{Element, Elemental, TIER_WEIGHTS, Tier};
use crate::Dice;
use alloc::{vec, vec::Vec};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// The chance, in percent, that a fusion gives the next tier.
const FUSION_RISES: u8 = 50;

/// What a new card inherits. In a fusion or an evolution, `tier` is that of the burned cards.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, Hash, PartialEq, TypeInfo)]
pub enum Recipe {
    Mint,
    Fusion {
        tier: Tier,
        primaries: [Element; 2],
    },
    Evolution {
        tier: Tier,
        primary: Element,
    },
    /// A chosen tier and nothing inherited. Only offline tools roll these.
    OfTier(Tier),
}

impl Recipe {
    /// `None` unless the cards have the same tier and different primary elements.
    pub fn fusion(first: &Elemental, second: &Elemental) -> Option<Self> {
        let primaries = [first.primary(), second.primary()];
        (first.tier == second.tier && primaries[0] != primaries[1])
            .then_some(Self::Fusion { tier: first.tier, primaries })
    }

    /// `None` unless the cards have the same tier, below Legendary, and the same primary element.
    pub fn evolution(cards: [&Elemental; 3]) -> Option<Self> {
        let (tier, primary) = (cards[0].tier, cards[0].primary());
        let alike = cards.iter().all(|card| card.tier == tier && card.primary() == primary);
        (alike && tier != Tier::Legendary).then_some(Self::Evolution { tier, primary })
    }

    /// Each tier that the new card can have, lowest first, with its chance in percent.
    pub fn tier_odds(&self) -> Vec<(Tier, u8)> {
        match *self {
            Self::Mint => Tier::ALL.into_iter().zip(TIER_WEIGHTS).collect(),
            Self::Fusion { tier, .. } => match tier.next() {
                Some(next) => vec![(tier, 100 - FUSION_RISES), (next, FUSION_RISES)],
                None => vec![(tier, 100)],
            },
            Self::Evolution { tier, .. } => vec![(tier.next().unwrap_or(tier), 100)],
            Self::OfTier(tier) => vec![(tier, 100)],
        }
    }

    pub(super) fn roll_tier(&self, dice: &mut Dice) -> Tier {
        let (tier, rises) = match *self {
            Self::Mint => (Tier::ALL[dice.pick(&TIER_WEIGHTS)], false),
            Self::Fusion { tier, .. } => (tier, dice.chance(FUSION_RISES.into())),
            Self::Evolution { tier, .. } => (tier, true),
            Self::OfTier(tier) => (tier, false),
        };
        tier.next().filter(|_| rises).unwrap_or(tier)
    }

    pub(super) fn inherited(&self) -> &[Element] {
        match self {
            Self::Fusion { primaries, .. } => primaries,
            Self::Evolution { primary, .. } => core::slice::from_ref(primary),
            Self::Mint | Self::OfTier(_) => &[],
        }
    }
}
