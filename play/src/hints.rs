//! The hints that teach a newcomer in practice: one at a time, each when it first matters.

use crate::view::BattleView;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Hint {
    Leading,
    Attacking,
    Replacing,
    Weakness,
    Chameleon,
    Switching,
}

impl Hint {
    /// In order of priority, for when several apply.
    const ALL: [Self; 6] = [
        Self::Leading,
        Self::Attacking,
        Self::Replacing,
        Self::Weakness,
        Self::Chameleon,
        Self::Switching,
    ];

    /// The first hint that applies to the player's options, and has not been `given`.
    pub fn next(battle: &BattleView, given: &[Self]) -> Option<Self> {
        Self::ALL.into_iter().find(|hint| !given.contains(hint) && hint.applies(battle))
    }

    fn applies(self, BattleView { options, turns, .. }: &BattleView) -> bool {
        let attacks: Vec<_> = options.iter().filter_map(|option| option.attack.as_ref()).collect();
        let (can_attack, can_send) = (!attacks.is_empty(), options.len() > attacks.len());
        match self {
            Self::Leading => can_send && !can_attack && *turns == 0,
            Self::Replacing => can_send && !can_attack && *turns > 0,
            Self::Attacking => can_attack,
            Self::Weakness => {
                attacks.iter().any(|attack| attack.forecast.is_some_and(|hit| hit.weak))
            }
            Self::Chameleon => attacks.iter().any(|attack| attack.element != attacks[0].element),
            Self::Switching => can_send && can_attack,
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Leading => {
                "Choose who goes in first. You win by knocking out all of the bot's monsters."
            }
            Self::Attacking => {
                "You and the bot choose at once, in secret. The faster attack strikes first, and \
                 a monster that falls does not strike back."
            }
            Self::Replacing => "Your monster fell. Sending in the next one costs you no turn.",
            Self::Weakness => {
                "The bot's monster is weak to an element of yours. The damage shown counts that."
            }
            Self::Chameleon => {
                "This monster is a Chameleon. It can attack in any element, and then becomes it."
            }
            Self::Switching => {
                "You can switch instead of attacking. The monster that comes in takes the blow, \
                 and the one that leaves keeps its HP."
            }
        }
    }
}
