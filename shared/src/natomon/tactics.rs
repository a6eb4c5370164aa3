//! Duels and challenges: the engine, with preset tactics making the choices.

use super::{
    Battle, Choice, Element, Fighter, Which,
    team::{Roster, Strength, Team},
};
use crate::{Deck, Dice, Hasher, Outcome, Playable, Side, Tactic, deck::MAX_MONSTERS, log::Log};

/// The tactic of each of a side's monsters. Tactics roll no dice, and never switch monsters.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Tactics([Tactic; MAX_MONSTERS]);

impl Tactics {
    pub fn of<C>(deck: &Deck<C>) -> Self {
        let mut tactics = Self::default();
        for (tactic, slot) in tactics.0.iter_mut().zip(&deck.0) {
            *tactic = slot.tactic;
        }
        tactics
    }

    /// The choice for `side` in the battle's next step.
    pub fn choose(&self, battle: &Battle, side: Side) -> Choice {
        let (Some(place), Some(foe)) = (battle.place_on_field(side), battle.fighter(side.other()))
        else {
            return match battle.fighter(side) {
                Some(_) => Choice::Wait,
                None => first_living(battle, side).map_or(Choice::Wait, Choice::Send),
            };
        };
        let fighter = &battle.team(side)[usize::from(place)];
        let element = element_against(fighter, foe);
        let which = match self.0[usize::from(place)] {
            Tactic::First => Which::First,
            Tactic::Second => Which::Second,
            Tactic::Best => best_attack(fighter, element, foe),
        };
        Choice::Attack { which, element: fighter.chameleon.then_some(element) }
    }
}

fn first_living(battle: &Battle, side: Side) -> Option<u8> {
    battle.team(side).iter().position(|fighter| fighter.hp > 0).map(|place| place as u8)
}

fn element_against(fighter: &Fighter, foe: &Fighter) -> Element {
    if fighter.chameleon {
        foe.element.weakness().unwrap_or(Element::Normal)
    } else {
        fighter.element
    }
}

fn best_attack(fighter: &Fighter, element: Element, foe: &Fighter) -> Which {
    // A foe that is a Chameleon is assumed to change element first, as its own tactics would.
    let foe = Fighter { element: element_against(foe, fighter), ..*foe };
    let score = |which: Which| {
        let attack = &fighter.stats.attacks[which.index()];
        foe.damage_from(attack.power, element).0.min(foe.hp) * attack.accuracy
    };
    if score(Which::Second) > score(Which::First) { Which::Second } else { Which::First }
}

pub(crate) fn duel<H: Hasher, C: Playable>(
    decks: [&Deck<C>; 2],
    dice: &mut Dice,
    log: &mut impl Log,
) -> Outcome {
    fight::<H>(&mut Battle::new(decks), decks.map(Tactics::of), dice, log)
}

pub(crate) fn challenge<H: Hasher, C: Playable>(
    deck: &Deck<C>,
    dice: &mut Dice,
    log: &mut impl Log,
) -> Outcome {
    let wild = Team::wild::<H>(deck.0.len(), dice);
    let level = |place: usize, starting_level| deck.0[place].card.level(starting_level);
    let challenger = Roster::of(deck).prepare::<H>(Strength::ByLevel(&level), dice);
    let battle = &mut Battle::between([challenger, wild]);
    Outcome { fame: 0, ..fight::<H>(battle, [Tactics::of(deck), Tactics::default()], dice, log) }
}

fn fight<H: Hasher>(
    battle: &mut Battle,
    [first, second]: [Tactics; 2],
    dice: &mut Dice,
    log: &mut impl Log,
) -> Outcome {
    while !battle.is_over() {
        let choices = [first.choose(battle, Side::First), second.choose(battle, Side::Second)];
        battle.step::<H>(choices, dice, log);
    }
    // A duel's log brings in the next monster after every knock-out, even one in turn 100. The
    // battle stops before that step, so it is logged here: a replay must never change.
    for side in Side::BOTH {
        if let (None, Some(place)) = (battle.place_on_field(side), first_living(battle, side)) {
            battle.enter(side, place, log);
        }
    }
    battle.outcome().unwrap_or_default()
}
