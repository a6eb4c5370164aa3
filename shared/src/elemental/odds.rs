//! The published table of attributes.

use super::Tier;
use crate::Dice;

/// The chance of each tier in a mint, in percent.
pub const TIER_WEIGHTS: [u8; 5] = [60, 25, 10, 4, 1];

/// The values that an attribute can take in one tier.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub values: &'static [u16],
    /// The chance of each value, in percent.
    pub weights: &'static [u8],
}

impl Row {
    pub(super) fn roll(&self, dice: &mut Dice) -> u32 {
        self.values[dice.pick(self.weights)].into()
    }
}

/// One tier's column of the table.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    pub hp: Row,
    pub attack_hundredths: Row,
    /// How many spells the card has.
    pub spells: Row,
    pub weakness_bp: Row,
    pub strength_bp: Row,
    /// The bonus for two, three and four elements, so this roll also sets the card's number of
    /// elements.
    pub element_bonus_bp: Row,
    pub crit_chance_bp: Row,
}

const FOUR_WAYS: &[u8] = &[50, 35, 10, 5];
const GENTLE: &[u8] = &[60, 30, 10];
const STEEP: &[u8] = &[80, 15, 5];

const fn row(values: &'static [u16], weights: &'static [u8]) -> Row {
    assert!(values.len() == weights.len());
    Row { values, weights }
}

static TABLE: [Odds; 5] = [
    Odds {
        hp: row(&[100, 115, 130, 145], FOUR_WAYS),
        attack_hundredths: row(&[300, 400, 500], STEEP),
        spells: row(&[1, 2, 3], &[80, 19, 1]),
        weakness_bp: row(&[5000, 4750, 4500], GENTLE),
        strength_bp: row(&[2500, 2750, 3000], GENTLE),
        element_bonus_bp: row(&[500, 600, 700], STEEP),
        crit_chance_bp: row(&[50, 75, 100], GENTLE),
    },
    Odds {
        hp: row(&[130, 150, 170, 190], FOUR_WAYS),
        attack_hundredths: row(&[400, 525, 650, 775], FOUR_WAYS),
        spells: row(&[1, 2, 3], GENTLE),
        weakness_bp: row(&[4750, 4500, 4250], GENTLE),
        strength_bp: row(&[2750, 3000, 3250], GENTLE),
        element_bonus_bp: row(&[600, 700, 800], STEEP),
        crit_chance_bp: row(&[75, 100, 125], GENTLE),
    },
    Odds {
        hp: row(&[170, 195, 220, 245], FOUR_WAYS),
        attack_hundredths: row(&[650, 800, 950, 1100], FOUR_WAYS),
        spells: row(&[2, 3, 4], STEEP),
        weakness_bp: row(&[4500, 4250, 4000], GENTLE),
        strength_bp: row(&[3000, 3250, 3500], GENTLE),
        element_bonus_bp: row(&[700, 800, 900], STEEP),
        crit_chance_bp: row(&[100, 125, 150], GENTLE),
    },
    Odds {
        hp: row(&[220, 250, 280, 310], FOUR_WAYS),
        attack_hundredths: row(&[950, 1150, 1350, 1550], FOUR_WAYS),
        spells: row(&[2, 3, 4, 5], FOUR_WAYS),
        weakness_bp: row(&[4250, 4000, 3750], GENTLE),
        strength_bp: row(&[3250, 3500, 3750], GENTLE),
        element_bonus_bp: row(&[800, 900, 1000], STEEP),
        crit_chance_bp: row(&[125, 150, 175], GENTLE),
    },
    Odds {
        hp: row(&[280, 330, 380, 430, 480], &[40, 30, 15, 10, 5]),
        attack_hundredths: row(&[1350, 1575, 1800, 2025], FOUR_WAYS),
        spells: row(&[3, 4, 5], &[40, 35, 25]),
        weakness_bp: row(&[4000, 3750, 3500], GENTLE),
        strength_bp: row(&[3500, 3750, 4000], GENTLE),
        element_bonus_bp: row(&[900, 1000, 1100], STEEP),
        crit_chance_bp: row(&[150, 175, 200], GENTLE),
    },
];

impl Odds {
    pub fn of(tier: Tier) -> &'static Self {
        &TABLE[tier as usize]
    }
}
