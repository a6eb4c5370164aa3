//! The preset tactics that make a side's choices, so that a fight needs no further transactions.

use super::{
    Element,
    battle::{Battle, Choice, Fighter, Team, damage},
};
use crate::{Dice, Outcome, Tactic, deck::MAX_MONSTERS, log::Log};

/// The tactic of each monster in a team.
pub(super) type Orders = [Tactic; MAX_MONSTERS];

pub(super) fn fight(
    teams: [Team; 2],
    orders: [Orders; 2],
    dice: &mut Dice,
    log: &mut impl Log,
) -> Outcome {
    let mut battle = Battle::new(teams, log);
    while let Some([(first_slot, first), (second_slot, second)]) = battle.fighters() {
        let (ours, theirs) = (element(first, second), element(second, first));
        let choices = [
            choose(orders[0][first_slot], first, ours, second, theirs),
            choose(orders[1][second_slot], second, theirs, first, ours),
        ];
        battle.step(choices, dice, log);
    }
    battle.outcome()
}

fn element(fighter: &Fighter, foe: &Fighter) -> Element {
    if fighter.chameleon {
        foe.element.weakness().unwrap_or(Element::Normal)
    } else {
        fighter.element
    }
}

fn choose(
    tactic: Tactic,
    fighter: &Fighter,
    element: Element,
    foe: &Fighter,
    foe_element: Element,
) -> Choice {
    let worth = |attack: usize| {
        let attack = &fighter.stats.attacks[attack];
        damage(attack.power, element, foe.stats.armor, foe_element).0.min(foe.hp) * attack.accuracy
    };
    let attack = match tactic {
        Tactic::First => 0,
        Tactic::Second => 1,
        Tactic::Best => u8::from(worth(1) > worth(0)),
    };
    Choice { element, attack }
}
