//! What a fight reports, blow by blow. The contract logs to `()`, which costs nothing.

use crate::{Card, Side, elemental::Spell, natomon::Element};
use alloc::vec::Vec;
#[cfg(feature = "openapi")]
use std::prelude::rust_2024::*;

/// One thing that happened. In JSON, `type` names the variant, in snake case.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "type", rename_all = "snake_case")
)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = LogEntry))]
pub enum Entry {
    /// The fighter in `slot` of its deck steps up. For a Polymorph, `card` is what it became.
    /// In JSON, `card` is the name that [`Card::parse`] reads.
    Enters { side: Side, slot: u8, card: Card, hp: u32, polymorph: bool },
    /// The next two Elementals of the squads meet, and turns count from 1 again.
    Lane { number: u8 },
    /// A turn begins.
    Turn { number: u16 },
    /// A Chameleon changes element.
    Shifts { side: Side, element: Element },
    /// `side`'s attack (0 or 1) misses.
    Misses { side: Side, attack: u8 },
    /// `side`'s attack is dodged.
    Dodged { side: Side, attack: u8 },
    /// `side`'s attack lands, leaving the foe `hp_left`.
    Hits { side: Side, attack: u8, damage: u32, critical: bool, weak: bool, hp_left: u32 },
    /// An Elemental's spell lands, leaving the foe `hp_left`. Amounts are in hundredths.
    Casts { side: Side, spell: Spell, damage: u32, critical: bool, hp_left: u32 },
    /// The first side's chance in a Gabimon battle.
    Odds { win_percent: u32 },
    /// `side`'s fighter is out.
    Faints { side: Side },
    /// `side` gives a match up.
    Resigns { side: Side },
}

pub trait Log {
    fn record(&mut self, entry: Entry);
}

impl Log for () {
    #[inline(always)]
    fn record(&mut self, _: Entry) {}
}

impl Log for Vec<Entry> {
    fn record(&mut self, entry: Entry) {
        self.push(entry);
    }
}
