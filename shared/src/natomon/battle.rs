//! The engine: one turn at a time, from both sides' choices. It knows nothing of tactics.

use super::{Element, Stats};
use crate::{
    Card, Dice, Outcome, Side,
    deck::MAX_MONSTERS,
    log::{Entry, Log},
};
use arrayvec::ArrayVec;
use core::cmp::Ordering;

const MAX_TURNS: u16 = 100;

/// A monster as it fights: with its items and level applied.
#[derive(Clone, Debug)]
pub(super) struct Fighter {
    pub height: u32,
    pub polymorph: bool,
    pub chameleon: bool,
    pub element: Element,
    pub stats: Stats,
    pub hp: u32,
}

pub(super) type Team = ArrayVec<Fighter, MAX_MONSTERS>;

/// What a side does with its turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    /// The element to take. Only a Chameleon can change.
    pub element: Element,
    /// 0 or 1.
    pub attack: u8,
}

/// The damage of a blow, and whether it found a weakness.
pub(super) fn damage(power: u32, element: Element, armor: u32, foe: Element) -> (u32, bool) {
    let weak = foe.weakness() == Some(element);
    (power.saturating_sub(armor).max(1) << u32::from(weak), weak)
}

pub(super) struct Battle {
    teams: [Team; 2],
    /// Each side's first living monster.
    front: [usize; 2],
    turns: u16,
}

impl Battle {
    pub fn new(teams: [Team; 2], log: &mut impl Log) -> Self {
        let battle = Self { teams, front: [0; 2], turns: 0 };
        Side::BOTH.into_iter().for_each(|side| battle.announce(side, log));
        battle
    }

    /// The place in its team and the state of each side's fighter, or `None` once it is over.
    pub fn fighters(&self) -> Option<[(usize, &Fighter); 2]> {
        let [first, second] = self.front;
        let fighters = [(first, self.teams[0].get(first)?), (second, self.teams[1].get(second)?)];
        (self.turns < MAX_TURNS).then_some(fighters)
    }

    /// Plays one turn, unless a side has nobody left.
    pub fn step(&mut self, choices: [Choice; 2], dice: &mut Dice, log: &mut impl Log) {
        let [ours, theirs] = &mut self.teams;
        let (Some(first), Some(second)) =
            (ours.get_mut(self.front[0]), theirs.get_mut(self.front[1]))
        else {
            return;
        };
        self.turns += 1;
        log.record(Entry::Turn { number: self.turns });
        first.shift(Side::First, choices[0].element, log);
        second.shift(Side::Second, choices[1].element, log);

        let speed = |fighter: &Fighter, choice: Choice| {
            fighter.stats.attacks[usize::from(choice.attack & 1)].speed
        };
        let mut side = match speed(first, choices[0]).cmp(&speed(second, choices[1])) {
            Ordering::Greater => Side::First,
            Ordering::Less => Side::Second,
            Ordering::Equal => Side::roll(dice),
        };
        let (mut striker, mut foe) =
            if side == Side::First { (first, second) } else { (second, first) };
        for _ in 0..2 {
            striker.strike(side, choices[side.index()].attack, foe, dice, log);
            // The two change places: the foe strikes back, unless that blow has felled it.
            (side, striker, foe) = (side.other(), foe, striker);
            if striker.hp == 0 {
                log.record(Entry::Faints { side });
                self.front[side.index()] += 1;
                return self.announce(side, log);
            }
        }
    }

    /// The larger share of starting HP wins, which a side with none left never has.
    pub fn outcome(&self) -> Outcome {
        let (mut left, mut total) = ([0; 2], [0; 2]);
        for (side, team) in self.teams.iter().enumerate() {
            for fighter in team {
                left[side] += fighter.hp;
                total[side] += fighter.stats.hp;
            }
        }
        let winner = match (left[0] * total[1]).cmp(&(left[1] * total[0])) {
            Ordering::Greater => Some(Side::First),
            Ordering::Less => Some(Side::Second),
            Ordering::Equal => None,
        };
        Outcome { winner, turns: self.turns, hp_left: left, fame: 0 }
    }

    fn announce(&self, side: Side, log: &mut impl Log) {
        let slot = self.front[side.index()];
        if let Some(&Fighter { height, hp, polymorph, .. }) = self.teams[side.index()].get(slot) {
            log.record(Entry::Enters {
                side,
                slot: slot as u8,
                card: Card::Natomon(height),
                hp,
                polymorph,
            });
        }
    }
}

impl Fighter {
    fn shift(&mut self, side: Side, element: Element, log: &mut impl Log) {
        if self.chameleon && self.element != element {
            self.element = element;
            log.record(Entry::Shifts { side, element });
        }
    }

    fn strike(&self, side: Side, attack: u8, foe: &mut Self, dice: &mut Dice, log: &mut impl Log) {
        let blow = &self.stats.attacks[usize::from(attack & 1)];
        if !dice.chance(blow.accuracy) {
            return log.record(Entry::Misses { side, attack });
        }
        if dice.chance(foe.stats.dodge) {
            return log.record(Entry::Dodged { side, attack });
        }
        let critical = dice.chance(self.stats.crit_chance);
        let power = if critical { blow.power * self.stats.crit_damage / 100 } else { blow.power };
        let (damage, weak) = damage(power, self.element, foe.stats.armor, foe.element);
        foe.hp = foe.hp.saturating_sub(damage);
        log.record(Entry::Hits { side, attack, damage, critical, weak, hp_left: foe.hp });
    }
}
