//! A fight in progress, as a player or a spectator sees it.

use super::{Step, replay::narrate};
use crate::{Fight, bot, names};
use chimera_rules::{
    Card, Seed, Sha2, Side,
    natomon::{Battle, Choice, Element, Fighter, Natomon, Which},
};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BattleView {
    /// The number of the next step.
    pub step: u16,
    pub turns: u16,
    /// Each side's deck, with cards named by height.
    #[schema(min_items = 2, max_items = 2)]
    pub decks: [String; 2],
    #[schema(min_items = 2, max_items = 2)]
    pub benches: [Bench; 2],
    /// The viewer's legal choices, besides `resign`. Empty for a spectator.
    pub options: Vec<ChoiceView>,
    pub moves: Vec<MoveView>,
    /// Everything that has happened. Later views only add entries at the end.
    pub log: Vec<Step>,
    pub over: bool,
    /// Null until the fight is over, and for a draw.
    #[schema(required)]
    pub winner: Option<Side>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Bench {
    /// The index in `monsters` of the monster on the field.
    #[schema(required)]
    pub active: Option<u8>,
    /// Empty until step 0 has prepared the team.
    pub monsters: Vec<FighterView>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FighterView {
    /// For a Polymorph, the wild monster that it became.
    pub card: Card,
    pub name: String,
    pub polymorph: bool,
    pub chameleon: bool,
    pub element: Element,
    pub hp: u32,
    pub max_hp: u32,
    pub armor: u32,
    pub dodge: u32,
    pub crit_chance: u32,
    #[schema(min_items = 2, max_items = 2)]
    pub attacks: [AttackView; 2],
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct AttackView {
    pub name: String,
    pub element: Element,
    pub power: u32,
    pub speed: u32,
    /// What the attack would do to the opponent's monster on the field, if there is one.
    #[schema(required)]
    pub forecast: Option<Forecast>,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Forecast {
    /// The damage of a hit that is not critical.
    pub damage: u32,
    /// The chance that the attack neither misses nor is dodged, in percent.
    pub chance: u32,
    /// Whether the foe is weak to the attack's element. `damage` includes the doubling.
    pub weak: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ChoiceView {
    /// Such as `attack:1`, `attack:2:fire` or `send:3`.
    pub choice: String,
    /// The attack's name, or the monster's.
    pub name: String,
    #[schema(required)]
    pub attack: Option<AttackView>,
    /// The index in `monsters` of the monster that this choice sends in.
    #[schema(required)]
    pub send: Option<u8>,
}

/// One step of a match.
#[derive(Clone, Debug, Eq, PartialEq, Serialize, ToSchema)]
pub struct MoveView {
    /// Each side's choice as it was played, which replaces an illegal one with the first legal one.
    #[schema(min_items = 2, max_items = 2)]
    pub choices: [String; 2],
    pub seed: Seed,
}

pub fn moves(fight: &Fight) -> Vec<MoveView> {
    let view = |&(choices, seed): &([Choice; 2], Seed)| MoveView {
        choices: choices.map(|choice| choice.to_string()),
        seed,
    };
    fight.moves().iter().map(view).collect()
}

impl BattleView {
    /// `viewer` is the side whose options are listed, or `None` for a spectator.
    pub fn new(fight: &Fight, viewer: Option<Side>) -> Self {
        let battle = fight.battle();
        let bench = |side: Side| {
            let view = |fighter| FighterView::new(fighter, battle.fighter(side.other()));
            Bench {
                active: battle.place_on_field(side),
                monsters: battle.team(side).iter().map(view).collect(),
            }
        };
        let options = |side| {
            bot::options(battle, side)
                .into_iter()
                .map(move |choice| ChoiceView::new(battle, side, choice))
        };
        Self {
            step: fight.next_step(),
            turns: battle.turns(),
            decks: fight.decks().each_ref().map(ToString::to_string),
            benches: Side::BOTH.map(bench),
            options: viewer.into_iter().flat_map(options).collect(),
            moves: moves(fight),
            log: narrate(fight.log()),
            over: battle.is_over(),
            winner: battle.outcome().and_then(|outcome| outcome.winner),
        }
    }
}

impl FighterView {
    fn new(fighter: &Fighter, foe: Option<&Fighter>) -> Self {
        let (card, stats) = (Card::Natomon(fighter.height), fighter.stats);
        Self {
            card,
            name: names::card(&card),
            polymorph: fighter.polymorph,
            chameleon: fighter.chameleon,
            element: fighter.element,
            hp: fighter.hp,
            max_hp: stats.hp,
            armor: stats.armor,
            dodge: stats.dodge,
            crit_chance: stats.crit_chance,
            attacks: Which::BOTH.map(|which| AttackView::new(fighter, which, fighter.element, foe)),
        }
    }
}

impl AttackView {
    fn new(fighter: &Fighter, which: Which, element: Element, foe: Option<&Fighter>) -> Self {
        let attack = fighter.stats.attacks[which.index()];
        let name = match Natomon::new::<Sha2>(fighter.height) {
            Natomon::Monster(monster) => names::attacks(&monster)[which.index()].clone(),
            _ => String::new(),
        };
        let forecast = foe.map(|foe| {
            let (damage, weak) = foe.damage_from(attack.power, element);
            Forecast { damage, chance: fighter.chance_to_hit(which, foe), weak }
        });
        Self { name, element, power: attack.power, speed: attack.speed, forecast }
    }
}

impl ChoiceView {
    fn new(battle: &Battle, side: Side, choice: Choice) -> Self {
        let mut view =
            Self { choice: choice.to_string(), name: "Wait".into(), attack: None, send: None };
        match (choice, battle.fighter(side)) {
            (Choice::Attack { which, element }, Some(fighter)) => {
                let element = element.unwrap_or(fighter.element);
                let attack = AttackView::new(fighter, which, element, battle.fighter(side.other()));
                (view.name, view.attack) = (attack.name.clone(), Some(attack));
            }
            (Choice::Send(place), _) => {
                let card = Card::Natomon(battle.team(side)[usize::from(place)].height);
                (view.name, view.send) = (names::card(&card), Some(place));
            }
            _ => {}
        }
        view
    }
}
