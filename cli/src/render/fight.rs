//! A fight, blow by blow, with each side's HP beside the story.

use super::{bar, card::Face, columns};
use crate::output::plural;
use chimera_play::view::{Lane, Replay};
use chimera_rules::{Card, Deck, Playable, Sha2, Side, Tactic, log::Entry};
use console::{Alignment, Style, measure_text_width, pad_str, style};
use std::collections::HashMap;

const GAUGE: usize = 8;

pub(super) fn color(side: Side) -> Style {
    [Style::new().cyan(), Style::new().magenta()][side.index()].clone()
}

/// A player's name and their deck's might, and under those each fighter with its items and tactic.
pub fn lineup<C: Playable + Copy + Into<Face>>(side: Side, player: &str, deck: &Deck<C>) -> String {
    let might = deck.might::<Sha2>().map(|might| format!(", might {might}")).unwrap_or_default();
    let mut lines = vec![format!("{}{might}", color(side).bold().apply_to(player))];
    for slot in &deck.0 {
        let cards = std::iter::once(&slot.card).chain(&slot.items);
        let mut line = cards.map(|&card| card.into().title()).collect::<Vec<_>>().join(" + ");
        if slot.tactic != Tactic::default() {
            line += &style(format!(" ({} attack)", slot.tactic)).dim().to_string();
        }
        lines.push(format!("  {line}"));
    }
    lines.join("\n")
}

/// Every step, and then who won.
pub fn story(players: [&str; 2], replay: &Replay) -> String {
    let has_hp = !replay
        .steps
        .iter()
        .any(|step| matches!(step.entry, Entry::Enters { card: Card::Gabimon(_), .. }));
    let mut lines = Vec::new();
    if has_hp {
        let heading = |side: Side| {
            let name = pad_str(players[side.index()], GAUGE, Alignment::Left, Some("…"));
            color(side).apply_to(name).to_string()
        };
        lines.push(
            format!("    {} {}", heading(Side::First), heading(Side::Second)).trim_end().into(),
        );
    }
    // Each side's fighter, as HP left and HP at its first entrance.
    let (mut health, mut full) = ([(0, 0); 2], HashMap::new());
    let mut turn = String::new();
    for step in &replay.steps {
        let mut look = Style::new();
        let actor = match step.entry {
            Entry::Turn { number } => {
                turn = number.to_string();
                continue;
            }
            Entry::Lane { number } => {
                (health, full) = Default::default();
                lines.push(style(format!("Lane {number}")).bold().to_string());
                continue;
            }
            Entry::Enters { side, slot, hp, .. } => {
                health[side.index()] = (hp, *full.entry((side.index(), slot)).or_insert(hp));
                Some(side)
            }
            Entry::Hits { side, hp_left, critical, .. }
            | Entry::Casts { side, hp_left, critical, .. } => {
                health[side.other().index()].0 = hp_left;
                look = if critical { look.yellow() } else { look };
                Some(side)
            }
            Entry::Misses { side, .. } | Entry::Dodged { side, .. } => {
                look = look.dim();
                Some(side)
            }
            Entry::Faints { side } | Entry::Resigns { side } => {
                look = look.bold();
                Some(side)
            }
            Entry::Shifts { side, .. } => Some(side),
            _ => None,
        };
        let gauge = |side: Side| {
            let (left, full) = health[side.index()];
            let (filled, empty) = bar(left, full, GAUGE);
            format!("{}{} ", color(side).apply_to(filled), style(empty).dim())
        };
        let gauges = if has_hp { Side::BOTH.map(gauge).concat() } else { String::new() };
        let mark = actor.map_or(style(" "), |side| color(side).apply_to(["›", "‹"][side.index()]));
        let turn = style(std::mem::take(&mut turn)).dim();
        let margin = format!("{turn:>3} {gauges}{mark} ");
        let indent = measure_text_width(&margin);
        let text = wrap(&step.text, columns().saturating_sub(indent).max(30));
        let text: Vec<_> = text.iter().map(|line| look.apply_to(line).to_string()).collect();
        lines.push(margin + &text.join(&format!("\n{:indent$}", "")));
    }
    lines.push(String::new());
    for (number, Lane { names, winner }) in (1..).zip(&replay.lanes) {
        let (won, lost) = (&names[winner.index()], &names[winner.other().index()]);
        let player = color(*winner).apply_to(players[winner.index()]);
        lines.push(format!("Lane {number} goes to {player}: {won} beat {lost}."));
    }
    lines.push(verdict(players, replay));
    lines.join("\n")
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if measure_text_width(line) + 1 + measure_text_width(word) <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

pub fn verdict(players: [&str; 2], replay: &Replay) -> String {
    let turns = plural(replay.turns, "turn");
    let Some(winner) = replay.winner else {
        return style(format!("A draw after {turns}.")).bold().to_string();
    };
    let fame =
        if replay.fame > 0 { format!(", earning {} fame", replay.fame) } else { String::new() };
    format!("{} won in {turns}{fame}.", color(winner).bold().apply_to(players[winner.index()]))
}
