//! All that a battle reads of a card: its type, and the bonus of its versions.

use super::{
    COPIES, Gabimon, SUPPLY, Type,
    chart::{SPECIES_TRAITS, SpeciesTraits},
    versions::BONUSES,
};
use alloc::boxed::Box;

#[derive(Clone, Copy)]
pub(super) struct Strength {
    kind: Type,
    bonus: i8,
}

impl Strength {
    pub fn of(species: &SpeciesTraits, copy: u8) -> Self {
        Self {
            kind: species.kind,
            bonus: BONUSES[usize::from(species.legendary)][usize::from(copy)],
        }
    }
}

/// The first card's chance of winning. `None` is an Arenabot.
#[inline(always)]
pub(super) fn win_percent(first: Option<Strength>, second: Option<Strength>) -> u32 {
    match (first, second) {
        (Some(first), Some(second)) => {
            let edge = i32::from(first.bonus) - i32::from(second.bonus);
            first.kind.percent_against(second.kind).wrapping_add_signed(edge)
        }
        (None, _) => 0,
        (_, None) => 100,
    }
}

/// The strength of every card that can be minted, for a tournament's thousands of battles. The tables
/// are built when they are needed, since they would add 20 KB to the contract's code.
pub(crate) struct Strengths {
    /// Both tables go by number, so their first entries are unused.
    kinds: [Type; SUPPLY as usize + 1],
    bonuses: [i8; SUPPLY as usize + 1],
}

impl Strengths {
    #[inline(never)]
    pub fn new() -> Box<Self> {
        let mut tables = Box::new(Self { kinds: [Type::Aerial; _], bonuses: [0; _] });
        let kinds = tables.kinds[1..].chunks_exact_mut(COPIES.into());
        let bonuses = tables.bonuses[1..].chunks_exact_mut(COPIES.into());
        for ((species, kinds), bonuses) in SPECIES_TRAITS.iter().zip(kinds).zip(bonuses) {
            kinds.fill(species.kind);
            bonuses.copy_from_slice(&BONUSES[usize::from(species.legendary)]);
        }
        tables
    }

    /// The same as [`Gabimon::win_percent`].
    #[inline(always)]
    pub fn win_percent(&self, first: Gabimon, second: Gabimon) -> u32 {
        let of = |card: Gabimon| {
            let number = usize::from(card.number());
            Some(Strength { kind: *self.kinds.get(number)?, bonus: self.bonuses[number] })
        };
        win_percent(of(first), of(second))
    }
}
