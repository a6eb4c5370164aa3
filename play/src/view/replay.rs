//! A fight's log, told as sentences.

use chimera_rules::log::Entry;
use chimera_rules::natomon::Natomon;
use chimera_rules::{Card, Deck, Outcome, Playable, Seed, Sha2, Side};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Fight, names};

/// A whole fight: how it ended, and each thing that happened.
#[derive(Clone, Debug, Eq, PartialEq, Serialize, ToSchema)]
pub struct Replay {
    /// Null for a draw.
    #[schema(required)]
    pub winner: Option<Side>,
    /// How many turns were played.
    pub turns: u16,
    /// Each side's total HP at the end: in hundredths for Elementals, and 0 for Gabimon.
    #[schema(min_items = 2, max_items = 2)]
    pub hp_left: [u32; 2],
    /// The fame that the winner earned.
    pub fame: u32,
    /// One step for each entry of the fight's log.
    pub steps: Vec<Step>,
    /// Each lane of a duel between squads. Left out of other fights.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub lanes: Vec<Lane>,
}

/// Two Elementals that met in a duel between squads.
#[derive(Clone, Debug, Eq, PartialEq, Serialize, ToSchema)]
pub struct Lane {
    /// Each side's fighter.
    #[schema(min_items = 2, max_items = 2)]
    pub names: [String; 2],
    pub winner: Side,
}

/// `steps` are one lane's.
fn lane(steps: &[Step]) -> Option<Lane> {
    let mut names = steps.iter().filter_map(|step| step.name.clone());
    let Entry::Faints { side } = steps.last()?.entry else { return None };
    Some(Lane { names: [names.next()?, names.next()?], winner: side.other() })
}

/// One entry of the log. In JSON, the entry's own fields sit beside `text`.
#[derive(Clone, Debug, Eq, PartialEq, Serialize, ToSchema)]
pub struct Step {
    /// What happened.
    #[serde(flatten)]
    pub entry: Entry,
    /// What happened, as a sentence.
    pub text: String,
    /// The name of the fighter that this step brings in. Left out of other steps.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Replay {
    pub fn of_duel<C: Playable>(decks: [&Deck<C>; 2], seed: Seed) -> Self {
        let mut log = Vec::new();
        replay(&chimera_rules::duel::<Sha2, _>(decks, seed, &mut log), &log)
    }

    pub fn of_challenge<C: Playable>(deck: &Deck<C>, seed: Seed) -> Self {
        let mut log = Vec::new();
        replay(&chimera_rules::challenge::<Sha2, _>(deck, seed, &mut log), &log)
    }

    /// `None` until the fight is over.
    pub fn of_fight(fight: &Fight) -> Option<Self> {
        Some(replay(&fight.battle().outcome()?, fight.log()))
    }

    pub fn outcome(&self) -> Outcome {
        let Self { winner, turns, hp_left, fame, .. } = *self;
        Outcome { winner, turns, hp_left, fame }
    }
}

/// Writes an amount that is held in hundredths: 1234 is "12.34".
pub fn hundredths(amount: u32) -> String {
    format!("{}.{:02}", amount / 100, amount % 100)
}

/// The replay of the fight that wrote `log` and ended in `outcome`.
pub fn replay(outcome: &Outcome, log: &[Entry]) -> Replay {
    let Outcome { winner, turns, hp_left, fame } = *outcome;
    let steps = narrate(log);
    let lanes = steps.split(|step| matches!(step.entry, Entry::Lane { .. })).skip(1);
    let lanes = lanes.filter_map(lane).collect();
    Replay { winner, turns, hp_left, fame, steps, lanes }
}

pub(super) fn narrate(log: &[Entry]) -> Vec<Step> {
    let mut narrator = Narrator::default();
    log.iter().map(|&entry| narrator.step(entry)).collect()
}

/// Turns entries into sentences, and remembers who is on the field in order to name them.
#[derive(Default)]
struct Narrator {
    fighters: [Fighter; 2],
    /// The side and slot of each fighter that has been on the field.
    entered: Vec<(Side, u8)>,
}

#[derive(Default)]
struct Fighter {
    name: String,
    attacks: [String; 2],
}

impl Narrator {
    fn step(&mut self, entry: Entry) -> Step {
        let mut name = None;
        match entry {
            Entry::Enters { side, card, .. } => name = Some(self.introduce(side, &card)),
            Entry::Lane { .. } => self.fighters = Default::default(),
            _ => {}
        }
        let text = self.sentence(entry);
        if let Entry::Enters { side, slot, .. } = entry {
            self.entered.push((side, slot));
        }
        Step { entry, text, name }
    }

    /// Returns the card's plain name. Sentences call the fighter "Rival …" if its foe has the same
    /// name.
    fn introduce(&mut self, side: Side, card: &Card) -> String {
        let name = names::card(card);
        let prefix = if name == self.name(side.other()) { "Rival " } else { "" };
        let attacks = match card.natomon::<Sha2>() {
            Some(Natomon::Monster(monster)) => names::attacks(&monster),
            _ => Default::default(),
        };
        self.fighters[side.index()] = Fighter { name: format!("{prefix}{name}"), attacks };
        name
    }

    fn name(&self, side: Side) -> &str {
        &self.fighters[side.index()].name
    }

    fn attack(&self, side: Side, attack: u8) -> String {
        let fighter = &self.fighters[side.index()];
        format!("{}'s {}", fighter.name, fighter.attacks[usize::from(attack & 1)])
    }

    fn sentence(&self, entry: Entry) -> String {
        let foe = |side: Side| self.name(side.other());
        match entry {
            Entry::Enters { side, slot, hp, .. } if self.entered.contains(&(side, slot)) => {
                format!("{} returns with {hp} HP.", self.name(side))
            }
            Entry::Enters { side, card, hp, polymorph, .. } => {
                entrance(self.name(side), &card, hp, polymorph)
            }
            Entry::Lane { number } => format!("Lane {number}."),
            Entry::Turn { number } => format!("Turn {number}."),
            Entry::Shifts { side, element } => {
                format!("{} shifts to {}.", self.name(side), names::title([element.name()]))
            }
            Entry::Misses { side, attack } => format!("{} goes wide.", self.attack(side, attack)),
            Entry::Dodged { side, attack } => {
                format!("{} dodges {}.", foe(side), self.attack(side, attack))
            }
            Entry::Hits { side, attack, damage, critical, weak, hp_left } => {
                let (attack, remark) = (self.attack(side, attack), remark(critical, weak));
                format!("{attack} hits {} for {damage}{remark}. {hp_left} HP left.", foe(side))
            }
            Entry::Casts { side, spell, damage, critical, hp_left } => format!(
                "{} casts {} at {} for {}{}. {} HP left.",
                self.name(side),
                names::spell(spell),
                foe(side),
                hundredths(damage),
                remark(critical, false),
                hundredths(hp_left),
            ),
            Entry::Odds { win_percent } => {
                let [first, second] = Side::BOTH.map(|side| self.name(side));
                format!("{first}'s chance against {second} is {win_percent}%.")
            }
            Entry::Faints { side } => format!("{} is knocked out!", self.name(side)),
            Entry::Resigns { side: Side::First } => "The opener resigns.".into(),
            Entry::Resigns { side: Side::Second } => "The accepter resigns.".into(),
        }
    }
}

fn entrance(name: &str, card: &Card, hp: u32, polymorph: bool) -> String {
    match card {
        Card::Natomon(_) if polymorph => {
            format!("Polymorph uses {} and becomes {name}, with {hp} HP.", names::POLYMORPH_MOVE)
        }
        Card::Natomon(_) => format!("{name} steps up with {hp} HP."),
        Card::Elemental(_) => format!("{name} rises with {} HP.", hundredths(hp)),
        Card::Gabimon(_) => format!("{name} bounds into the arena."),
    }
}

fn remark(critical: bool, weak: bool) -> &'static str {
    match (critical, weak) {
        (true, true) => ", a critical hit on its weakness",
        (true, false) => ", a critical hit",
        (false, true) => ", right on its weakness",
        (false, false) => "",
    }
}
