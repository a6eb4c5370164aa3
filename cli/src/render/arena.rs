//! A match as it is played: what happened, both benches, and what can be chosen.

use super::{bar, fight::color};
use chimera_play::view::{BattleView, ChoiceView, FighterView, Step};
use chimera_rules::{Side, log::Entry};
use console::{Style, style};

const GAUGE: usize = 12;
/// The keys of the options, in order. A Chameleon with two to switch to has ten.
const KEYS: &str = "1234567890";

/// One thing that happened.
pub fn step(players: &[String; 2], step: &Step) -> String {
    let (side, look) = match step.entry {
        Entry::Turn { .. } => return format!("\n{}", style(&step.text).bold()),
        Entry::Hits { side, critical: true, .. } => (side, Style::new().yellow()),
        Entry::Misses { side, .. } | Entry::Dodged { side, .. } => (side, Style::new().dim()),
        Entry::Resigns { side } => {
            return style(format!("{} resigned.", players[side.index()])).bold().to_string();
        }
        Entry::Faints { side } => (side, Style::new().bold()),
        Entry::Enters { side, .. } | Entry::Shifts { side, .. } | Entry::Hits { side, .. } => {
            (side, Style::new())
        }
        _ => return step.text.clone(),
    };
    format!("{} {}", color(side).apply_to(["›", "‹"][side.index()]), look.apply_to(&step.text))
}

/// Both sides' monsters, with `nearest` last.
pub fn benches(players: &[String; 2], battle: &BattleView, nearest: Side) -> String {
    let all = battle.benches.iter().flat_map(|bench| &bench.monsters);
    let width = all.map(|monster| name(monster).len()).max().unwrap_or(0);
    let mut lines = vec![String::new()];
    for side in [nearest.other(), nearest] {
        let bench = &battle.benches[side.index()];
        lines.push(color(side).bold().apply_to(&players[side.index()]).to_string());
        for (place, monster) in (0..).zip(&bench.monsters) {
            let mark = if bench.active == Some(place) { "▶" } else { " " };
            let (filled, empty) = bar(monster.hp, monster.max_hp, GAUGE);
            let look = if monster.hp == 0 { Style::new().dim() } else { Style::new() };
            lines.push(format!(
                " {mark} {} {}{} {:>3}/{}",
                look.apply_to(format!("{:width$}", name(monster))),
                color(side).apply_to(filled),
                style(empty).dim(),
                monster.hp,
                monster.max_hp,
            ));
        }
    }
    lines.join("\n")
}

/// A Chameleon's name has the element that it was born with.
fn name(monster: &FighterView) -> String {
    if monster.chameleon {
        format!("{} (now {})", monster.name, monster.element)
    } else {
        monster.name.clone()
    }
}

/// Each option after its key.
pub fn menu(options: &[ChoiceView]) -> String {
    let title = |option: &ChoiceView| match &option.attack {
        Some(attack) => format!("{} ({})", attack.name, attack.element),
        None => format!("Send {}", option.name),
    };
    let width = options.iter().map(|option| title(option).len()).max().unwrap_or(0);
    let line = |(key, option): (char, &ChoiceView)| {
        let detail = option.attack.as_ref().and_then(|attack| {
            let forecast = attack.forecast?;
            let weak = if forecast.weak { ", its weakness" } else { "" };
            Some(format!(
                "{:>3} damage, {}% to hit, speed {}{weak}",
                forecast.damage, forecast.chance, attack.speed
            ))
        });
        let line = format!(
            " {} {:width$}  {}",
            style(format!("[{key}]")).bold(),
            title(option),
            detail.unwrap_or_default()
        );
        line.trim_end().to_owned()
    };
    KEYS.chars().zip(options).map(line).collect::<Vec<_>>().join("\n")
}

/// The option that [`menu`] shows after this key.
pub fn option_of<'a>(key: &str, options: &'a [ChoiceView]) -> Option<&'a ChoiceView> {
    options.get(KEYS.find(key).filter(|_| key.len() == 1)?)
}
