//! A card's face, and the one line that stands for it in a table.

use super::frame::{Frame, grid};
use crate::output::merged;
use chimera_play::{names, view};
use chimera_rules::{
    Card, Condition, Sha2,
    elemental::{self, Elemental},
    gabimon::{Gabimon, Type},
    natomon::{self, Item, Monster, Natomon, Rarity},
    protocol::{CardId, Entrant},
};
use console::{Style, style};
use serde_json::{Value, json};

/// A card to show. Offline it has no id.
#[derive(Clone, Copy)]
pub struct Face {
    pub id: Option<CardId>,
    pub card: Card,
    pub condition: Condition,
}

impl From<Card> for Face {
    fn from(card: Card) -> Self {
        Self { id: None, card, condition: Condition::default() }
    }
}

impl From<Entrant> for Face {
    fn from(Entrant { id, card, condition }: Entrant) -> Self {
        Self { id: Some(id), card, condition }
    }
}

/// Whole cards, side by side.
pub fn faces(faces: impl IntoIterator<Item = Face>) -> String {
    grid(&faces.into_iter().map(|face| face.draw()).collect::<Vec<_>>())
}

impl Face {
    pub fn json(&self) -> Value {
        let face = json!(view::Face::new(&self.card, self.condition));
        merged(self.id.map_or(json!({}), |id| json!({ "id": id })), face)
    }

    /// Its name in its colour, after any id.
    pub fn title(&self) -> String {
        let id = self.id.map(|id| format!("#{id} ")).unwrap_or_default();
        format!("{id}{}", self.name())
    }

    pub fn name(&self) -> String {
        self.color().apply_to(names::card(&self.card)).to_string()
    }

    /// What a player compares it by.
    pub fn summary(&self) -> String {
        match self.card {
            Card::Natomon(height) => match Natomon::new::<Sha2>(height) {
                Natomon::Monster(Monster { rarity, stats, slots, fame, .. }) => {
                    let [first, second] = stats.attacks.map(|attack| attack.power);
                    format!(
                        "{rarity}, HP {}, power {first}/{second}, slots {slots}, fame {fame}",
                        stats.hp
                    )
                }
                Natomon::Polymorph(_) => "becomes a wild monster".into(),
                Natomon::Item(item) => {
                    let [major, minor] =
                        item.boosts.map(|boost| format!("{} +{}", stat(boost.stat), boost.amount));
                    format!("{major}, {minor}, {}", self.durability(&item))
                }
            },
            Card::Elemental(origin) => {
                let card = origin.roll();
                format!(
                    "HP {}, attack {}, {}",
                    card.hp,
                    hundredths(card.attack_hundredths),
                    joined(&card.elements, "/")
                )
            }
            Card::Gabimon(card) => {
                let kind = card.kind().map_or("every type", Type::name);
                format!("{kind}, bonus {:+}", card.versions().bonus())
            }
        }
    }

    fn draw(&self) -> Vec<String> {
        let frame = match self.card {
            Card::Natomon(height) => match Natomon::new::<Sha2>(height) {
                Natomon::Monster(monster) => self.monster(&monster),
                Natomon::Item(item) => self.item(&item),
                Natomon::Polymorph(polymorph) => {
                    let mut frame = self.frame(0);
                    frame.row(polymorph.gender, self.level(polymorph.starting_level));
                    frame.rule();
                    frame.row(style("DMTing").bold(), "");
                    frame.row("Becomes a wild monster, a new one", "");
                    frame.row("in every fight.", "");
                    frame
                }
            },
            Card::Elemental(origin) => self.elemental(&origin.roll()),
            Card::Gabimon(gabimon) => self.gabimon(gabimon),
        };
        frame.close()
    }

    fn frame(&self, stars: usize) -> Frame {
        let origin = match self.card {
            Card::Natomon(height) => format!("Natomon {height}"),
            Card::Elemental(_) => "Elemental".into(),
            Card::Gabimon(gabimon) => format!("Gabimon {}", gabimon.number()),
        };
        let id =
            self.id.map(|id| format!("{} ", style(format!("#{id}")).bold())).unwrap_or_default();
        Frame::new(
            self.color(),
            &format!("{id}{}", style(origin).dim()),
            &names::card(&self.card),
            stars,
        )
    }

    fn monster(&self, monster: &Monster) -> Frame {
        let stats = &monster.stats;
        let mut frame = self.frame(monster.rarity as usize + 1);
        frame.row(
            format!("{}, {}", monster.rarity, monster.gender),
            self.level(monster.starting_level),
        );
        frame.rule();
        frame.gauge("HP", stats.hp, 500, stats.hp);
        frame.gauge("Armor", stats.armor, 60, stats.armor);
        frame.gauge("Dodge", stats.dodge, 25, format!("{}%", stats.dodge));
        let critical = format!("{}% ×{}", stats.crit_chance, hundredths(stats.crit_damage));
        frame.gauge("Critical", stats.crit_chance, 40, critical);
        frame.rule();
        frame.row("", style("power speed  hit").dim());
        for (name, attack) in names::attacks(monster).iter().zip(stats.attacks) {
            frame.row(
                style(name).bold(),
                format!("{:>4} {:>5} {:>3}%", attack.power, attack.speed, attack.accuracy),
            );
        }
        frame.rule();
        let weakness =
            monster.element.weakness().map_or("no weakness".into(), |foe| format!("weak to {foe}"));
        frame.row(format!("slots {}, {weakness}", monster.slots), format!("fame {}", monster.fame));
        frame
    }

    fn item(&self, item: &Item) -> Frame {
        let mut frame = self.frame(item.rarity as usize + 1);
        frame.row(format!("{} item", item.rarity), "");
        frame.rule();
        for boost in item.boosts {
            frame.row(stat(boost.stat), style(format!("+{}", boost.amount)).bold());
        }
        frame.rule();
        frame.row(self.durability(item), format!("fame {}", item.fame));
        frame
    }

    fn elemental(&self, card: &Elemental) -> Frame {
        let percent = |basis_points| format!("{}%", hundredths(basis_points));
        let mut frame = self.frame(card.tier as usize + 1);
        frame.row(joined(&card.elements, ", "), format!("+{}", percent(card.element_bonus_bp)));
        frame.rule();
        frame.gauge("HP", card.hp, 480, card.hp);
        frame.gauge("Attack", card.attack_hundredths, 2025, hundredths(card.attack_hundredths));
        frame.gauge("Strength", card.strength_bp, 5000, percent(card.strength_bp));
        frame.gauge("Weakness", card.weakness_bp, 5000, percent(card.weakness_bp));
        frame.gauge("Critical", card.crit_chance_bp, 200, percent(card.crit_chance_bp));
        frame.rule();
        for &spell in &card.spells {
            frame.row(
                style(names::spell(spell)).bold(),
                format!("{}, rank {}", spell.element, spell.rank),
            );
        }
        frame
    }

    fn gabimon(&self, card: Gabimon) -> Frame {
        let versions = card.versions();
        let mut frame = self.frame(versions.bonus().max(0).unsigned_abs().div_ceil(5) as usize);
        frame.row(card.kind().map_or("every type", Type::name), names::species(card.species()));
        frame.rule();
        let marks = if versions.list().is_empty() {
            "plain".into()
        } else {
            joined(&versions.list(), ", ")
        };
        frame.row(marks, style(format!("{:+}%", versions.bonus())).bold());
        frame.rule();
        match card.kind() {
            Some(kind) => {
                let beaten: Vec<_> =
                    Type::ALL.into_iter().filter(|&foe| kind.percent_against(foe) > 50).collect();
                frame.row(format!("beats {}", joined(&beaten, ", ")), "");
            }
            None => frame.row("An Arenabot: it always loses.", ""),
        }
        frame
    }

    fn level(&self, starting_level: u8) -> String {
        format!("level {}", self.condition.level(starting_level))
    }

    fn durability(&self, item: &Item) -> String {
        match item.durability_left(self.condition).zip(item.durability) {
            Some((left, new)) => format!("{left}/{new} fights left"),
            None => "never wears out".into(),
        }
    }

    fn color(&self) -> Style {
        let plain = Style::new();
        match self.card {
            Card::Natomon(height) => match Natomon::new::<Sha2>(height) {
                Natomon::Monster(monster) => match monster.element {
                    natomon::Element::Fire => plain.red(),
                    natomon::Element::Water => plain.blue().bright(),
                    natomon::Element::Grass => plain.green(),
                    natomon::Element::Normal => plain,
                },
                Natomon::Item(item) if item.rarity == Rarity::Legendary => plain.yellow().bright(),
                Natomon::Item(_) => plain.yellow(),
                Natomon::Polymorph(_) => plain.magenta(),
            },
            Card::Elemental(origin) => match origin.roll().primary() {
                elemental::Element::Fire => plain.red(),
                elemental::Element::Water => plain.blue().bright(),
                elemental::Element::Earth => plain.yellow(),
                elemental::Element::Air => plain.cyan(),
            },
            Card::Gabimon(card) if card.versions().bonus() >= 10 => plain.yellow().bright(),
            Card::Gabimon(_) => plain.cyan(),
        }
    }
}

fn stat(stat: natomon::Stat) -> String {
    stat.name().replace('_', " ").replace("hp", "HP")
}

/// 525 is `5.25`, 450 is `4.5` and 300 is `3`.
fn hundredths(amount: u32) -> String {
    let text = format!("{}.{:02}", amount / 100, amount % 100);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

fn joined(names: &[impl ToString], separator: &str) -> String {
    names.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}
