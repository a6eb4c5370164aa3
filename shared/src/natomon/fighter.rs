//! A monster in a fight, and the blows that it strikes.

use super::{Element, Monster, Mutation, Stats, Which};
use crate::{
    Dice, Side,
    log::{Entry, Log},
};

/// A monster as it fights: with its items and level applied.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Fighter {
    /// For a Polymorph, the height of the wild monster that it became.
    pub height: u32,
    pub polymorph: bool,
    /// A Chameleon may change element as it attacks.
    pub chameleon: bool,
    /// The current element, which a Chameleon may have changed.
    pub element: Element,
    /// `stats.hp` is the starting HP.
    pub stats: Stats,
    /// The HP left.
    pub hp: u32,
}

impl Fighter {
    pub(super) fn new(monster: &Monster, polymorph: bool) -> Self {
        Self {
            height: monster.height,
            polymorph,
            chameleon: monster.mutation == Some(Mutation::Chameleon),
            element: monster.element,
            stats: monster.stats,
            hp: monster.stats.hp,
        }
    }

    /// The damage that this monster takes from a blow, and whether `element` is its weakness.
    pub fn damage_from(&self, power: u32, element: Element) -> (u32, bool) {
        let weak = self.element.weakness() == Some(element);
        let damage = power.saturating_sub(self.stats.armor).max(1);
        (if weak { 2 * damage } else { damage }, weak)
    }

    /// How often an attack neither misses nor is dodged by `foe`, to the nearest percent.
    pub fn chance_to_hit(&self, which: Which, foe: &Self) -> u32 {
        (self.stats.attacks[which.index()].accuracy * (100 - foe.stats.dodge) + 50) / 100
    }

    pub(super) fn shift(&mut self, side: Side, element: Element, log: &mut impl Log) {
        if self.chameleon && self.element != element {
            self.element = element;
            log.record(Entry::Shifts { side, element });
        }
    }

    pub(super) fn strike(
        &self,
        side: Side,
        which: Which,
        foe: &mut Self,
        dice: &mut Dice,
        log: &mut impl Log,
    ) {
        let (blow, attack) = (&self.stats.attacks[which.index()], which as u8);
        if !dice.chance(blow.accuracy) {
            return log.record(Entry::Misses { side, attack });
        }
        if dice.chance(foe.stats.dodge) {
            return log.record(Entry::Dodged { side, attack });
        }
        let critical = dice.chance(self.stats.crit_chance);
        let power = if critical { blow.power * self.stats.crit_damage / 100 } else { blow.power };
        let (damage, weak) = foe.damage_from(power, self.element);
        foe.hp = foe.hp.saturating_sub(damage);
        log.record(Entry::Hits { side, attack, damage, critical, weak, hp_left: foe.hp });
    }
}
