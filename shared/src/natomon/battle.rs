//! The engine of duels, challenges and matches, which plays one step at a time from both sides'
//! choices.

use super::{
    Choice, Fighter, Which,
    team::{Roster, Strength, Team},
};
use crate::{
    Card, Deck, Dice, Hasher, Outcome, Playable, Side,
    deck::MAX_MONSTERS,
    log::{Entry, Log},
};
use arrayvec::ArrayVec;
use core::cmp::Ordering;

/// A fight ends after this turn.
pub const MAX_TURNS: u16 = 100;
/// The most steps in a fight: one to prepare the teams, one to send the first monsters, every turn,
/// and one for each replacement of a knocked-out monster.
pub const MAX_STEPS: u16 = 2 + MAX_TURNS + 2 * (MAX_MONSTERS as u16 - 1);

/// A side's most legal choices: two attacks, two switches and `resign`.
const MAX_CHOICES: usize = 5;

/// A Natomon fight. No step allocates or can fail.
///
/// ```
/// use chimera_rules::{Card, Deck, Dice, Seed, Set, Sha2, Side, natomon::Battle};
///
/// let deck = |text| Deck::parse(text, |name| Card::parse(Set::Natomon, name));
/// let mut battle = Battle::new([&deck("61988")?, &deck("491870")?]);
/// let mut dice = Dice::new(Seed::from_hash([1; 32]));
/// while !battle.is_over() {
///     let first_legal = Side::BOTH.map(|side| battle.choices(side)[0]);
///     battle.step::<Sha2>(first_legal, &mut dice, &mut ());
/// }
/// assert!(battle.outcome().is_some());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Battle {
    /// The decks, until step 0 makes teams of them.
    unprepared: Option<[Roster; 2]>,
    teams: [Team; 2],
    /// The index in its team of each side's monster on the field. `None` until one is sent, and
    /// after a knock-out.
    field: [Option<u8>; 2],
    turns: u16,
    resigned: [bool; 2],
    is_over: bool,
}

impl Battle {
    /// A fight before step 0. Decks that [`Deck::check`] refuses give a meaningless result.
    pub fn new<C: Playable>(decks: [&Deck<C>; 2]) -> Self {
        Self {
            unprepared: Some(decks.map(Roster::of)),
            is_over: false,
            ..Self::between(<_>::default())
        }
    }

    /// A fight whose teams are prepared.
    pub(super) fn between(teams: [Team; 2]) -> Self {
        let is_over = teams.iter().any(Team::is_beaten);
        Self { unprepared: None, teams, field: [None; 2], turns: 0, resigned: [false; 2], is_over }
    }

    /// A side's monsters, in the order of its deck. There are none before step 0.
    pub fn team(&self, side: Side) -> &[Fighter] {
        &self.teams[side.index()].fighters
    }

    /// The index in [`Battle::team`] of the side's monster on the field, if there is one.
    pub fn place_on_field(&self, side: Side) -> Option<u8> {
        self.field[side.index()]
    }

    /// A side's monster on the field, if it has one.
    pub fn fighter(&self, side: Side) -> Option<&Fighter> {
        self.team(side).get(usize::from(self.place_on_field(side)?))
    }

    pub fn turns(&self) -> u16 {
        self.turns
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// A side's legal choices for the next step, or none once the fight is over. Attacks are listed
    /// with no element, though a Chameleon may name any.
    pub fn choices(&self, side: Side) -> ArrayVec<Choice, MAX_CHOICES> {
        let places = (0..MAX_MONSTERS as u8).map(Choice::Send);
        let all = [Choice::Wait].into_iter().chain(Which::BOTH.map(Choice::attack)).chain(places);
        all.chain([Choice::Resign]).filter(|&choice| self.allows(side, choice)).collect()
    }

    /// Whether a choice is legal in the next step.
    pub fn allows(&self, side: Side, choice: Choice) -> bool {
        let (own, other) = (self.place_on_field(side), self.place_on_field(side.other()));
        let must_wait = self.unprepared.is_some() || (own.is_some() && other.is_none());
        match choice {
            _ if self.is_over => false,
            Choice::Resign => true,
            Choice::Wait => must_wait,
            Choice::Attack { .. } => own.is_some() && other.is_some(),
            Choice::Send(place) => {
                let monster = self.team(side).get(usize::from(place));
                !must_wait && own != Some(place) && monster.is_some_and(|monster| monster.hp > 0)
            }
        }
    }

    /// Plays one step, and returns the choices that were played: an illegal choice is replaced by
    /// the first legal one. Does nothing once the fight is over.
    pub fn step<H: Hasher>(
        &mut self,
        mut choices: [Choice; 2],
        dice: &mut Dice,
        log: &mut impl Log,
    ) -> [Choice; 2] {
        if self.is_over {
            return [Choice::Wait; 2];
        }
        for (side, choice) in Side::BOTH.into_iter().zip(&mut choices) {
            if !self.allows(side, *choice) {
                *choice = self.choices(side)[0];
            }
        }
        if let Some([first, second]) = &self.unprepared {
            let first = first.prepare::<H>(Strength::Printed, dice);
            *self = Self::between([first, second.prepare::<H>(Strength::Printed, dice)]);
        }
        match choices {
            [Choice::Resign, _] | [_, Choice::Resign] => self.resign(choices, log),
            _ => self.play(choices, dice, log),
        }
        choices
    }

    /// `None` until the fight is over.
    pub fn outcome(&self) -> Option<Outcome> {
        if !self.is_over {
            return None;
        }
        let [(first_left, first_total), (second_left, second_total)] =
            [self.teams[0].hp(), self.teams[1].hp()];
        let lead = match self.resigned {
            // The side with the larger share of its starting HP wins. That covers a knock-out too,
            // since a beaten side's share is 0.
            [false, false] => (first_left * second_total).cmp(&(second_left * first_total)),
            [true, true] => Ordering::Equal,
            [false, true] => Ordering::Greater,
            [true, false] => Ordering::Less,
        };
        let winner = match lead {
            Ordering::Greater => Some(Side::First),
            Ordering::Less => Some(Side::Second),
            Ordering::Equal => None,
        };
        let fame = winner.map_or(0, |side| self.teams[side.index()].fame);
        Some(Outcome { winner, turns: self.turns, hp_left: [first_left, second_left], fame })
    }

    fn resign(&mut self, choices: [Choice; 2], log: &mut impl Log) {
        for side in Side::BOTH {
            if matches!(choices[side.index()], Choice::Resign) {
                self.resigned[side.index()] = true;
                log.record(Entry::Resigns { side });
            }
        }
        self.is_over = true;
    }

    /// Both `choices` must be legal.
    fn play(&mut self, choices: [Choice; 2], dice: &mut Dice, log: &mut impl Log) {
        if let [Some(_), Some(_)] = self.field {
            self.turns += 1;
            self.is_over = self.turns == MAX_TURNS;
            log.record(Entry::Turn { number: self.turns });
        }
        for side in Side::BOTH {
            if let Choice::Send(place) = choices[side.index()] {
                self.enter(side, place, log);
            }
        }
        if let Some(fallen) = self.exchange_blows(choices, dice, log) {
            log.record(Entry::Faints { side: fallen });
            self.field[fallen.index()] = None;
            self.is_over |= self.teams[fallen.index()].is_beaten();
        }
    }

    pub(super) fn enter(&mut self, side: Side, place: u8, log: &mut impl Log) {
        self.field[side.index()] = Some(place);
        if let Some(&Fighter { height, hp, polymorph, .. }) = self.fighter(side) {
            log.record(Entry::Enters {
                side,
                slot: place,
                card: Card::Natomon(height),
                hp,
                polymorph,
            });
        }
    }

    /// Returns the side whose monster was knocked out, if any.
    fn exchange_blows(
        &mut self,
        choices: [Choice; 2],
        dice: &mut Dice,
        log: &mut impl Log,
    ) -> Option<Side> {
        let [first_team, second_team] = &mut self.teams;
        let first = first_team.fighters.get_mut(usize::from(self.field[0]?))?;
        let second = second_team.fighters.get_mut(usize::from(self.field[1]?))?;
        let mut ready = |side: Side, fighter: &mut Fighter| {
            let Choice::Attack { which, element } = choices[side.index()] else { return None };
            if let Some(element) = element {
                fighter.shift(side, element, log);
            }
            Some(which)
        };
        let attacks = [ready(Side::First, first), ready(Side::Second, second)];

        let speed = |fighter: &Fighter, which: Which| fighter.stats.attacks[which.index()].speed;
        let faster = match attacks {
            [Some(one), Some(other)] => match speed(first, one).cmp(&speed(second, other)) {
                Ordering::Greater => Side::First,
                Ordering::Less => Side::Second,
                Ordering::Equal => Side::roll(dice),
            },
            _ => Side::First,
        };
        for side in [faster, faster.other()] {
            let Some(which) = attacks[side.index()] else { continue };
            let (striker, foe) = match side {
                Side::First => (&*first, &mut *second),
                Side::Second => (&*second, &mut *first),
            };
            striker.strike(side, which, foe, dice, log);
            if foe.hp == 0 {
                return Some(side.other());
            }
        }
        None
    }
}
