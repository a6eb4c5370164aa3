//! The screen and the keys of a fight, which a match and a practice share.

use crate::{
    failure::failure,
    keyboard::Keyboard,
    output::{self, Output},
    render::arena,
};
use anyhow::{Context, Result};
use chimera_play::view::BattleView;
use chimera_rules::{Side, natomon::Choice};
use console::style;
use serde_json::json;

const CTRL_Z: &str = "\u{1a}";

pub enum Order {
    Choose(Choice),
    Resign,
    /// Hurry the opponent, or close the match.
    TakeOffer,
    /// Ctrl-Z: go to the shell for a while.
    Suspend,
    Quit,
}

/// Prints each thing that happens once, and asks for each choice once.
pub struct Screen {
    out: Output,
    pub players: [String; 2],
    entries_told: usize,
    steps_told: usize,
    asked: Option<u16>,
}

impl Screen {
    pub fn new(out: Output, players: [String; 2]) -> Self {
        Self { out, players, entries_told: 0, steps_told: 0, asked: None }
    }

    /// Tells what has happened since the last call.
    pub fn tell(&mut self, battle: &BattleView) {
        let news = battle.log.get(self.entries_told..).unwrap_or_default();
        if self.out.json && battle.moves.len() > self.steps_told {
            let moves = &battle.moves[self.steps_told..];
            output::print(json!({ "type": "steps", "moves": moves, "log": news }));
        } else if !self.out.json {
            news.iter().map(|step| arena::step(&self.players, step)).for_each(output::print);
        }
        self.entries_told = self.entries_told.max(battle.log.len());
        self.steps_told = self.steps_told.max(battle.moves.len());
    }

    /// Shows the benches and the options, unless it has for this step.
    pub fn ask(&mut self, battle: &BattleView, side: Side) {
        if self.asked.replace(battle.step) == Some(battle.step) {
            return;
        }
        let BattleView { step, benches, options, .. } = battle;
        let json = json!({ "type": "choose", "step": step, "side": side, "benches": benches, "options": options });
        self.out.result(json, || {
            let others = style(" [r] Resign  [q] Leave").dim();
            format!(
                "{}\n\n{}\n{others}",
                arena::benches(&self.players, battle, side),
                arena::menu(options)
            )
        });
    }
}

/// Turns what is typed into orders.
pub struct Controls {
    out: Output,
    keyboard: Keyboard,
    /// One slip of a finger must not give a match away.
    is_asking_to_resign: bool,
}

impl Controls {
    pub fn new(out: Output) -> Self {
        Self { out, keyboard: Keyboard::new(out), is_asking_to_resign: false }
    }

    /// Whether keys are taken at any time. A script's lines are read only when there is a use for one.
    pub fn is_live(&self) -> bool {
        self.keyboard.is_live()
    }

    /// Returns once the player is back from the shell, whose output has pushed any question off the `screen`.
    pub fn suspend(&self, screen: Option<&mut Screen>) -> Result<()> {
        if let Some(screen) = screen {
            screen.asked = None;
        }
        self.keyboard.suspend().context("Can't suspend")
    }

    /// The next order, for a player who has been shown `battle`. Dropping the future loses nothing.
    pub async fn next(&mut self, battle: Option<&BattleView>) -> Result<Order> {
        loop {
            let typed = self.keyboard.next().await.ok_or_else(|| {
                failure!(
                    "no_input",
                    "The input ended before the fight. Give a choice on each line, or add --bot."
                )
            })?;
            let options = battle.map_or(&[][..], |battle| &battle.options);
            let text = arena::option_of(&typed, options).map_or(&*typed, |option| &option.choice);
            match (std::mem::take(&mut self.is_asking_to_resign), text) {
                (_, CTRL_Z) if self.is_live() => return Ok(Order::Suspend),
                (true, "y") | (_, "resign") => return Ok(Order::Resign),
                (true, _) => self.out.note("You play on."),
                (_, "r") => {
                    self.out.note("Resign? Press y if so.");
                    self.is_asking_to_resign = true;
                }
                (_, "h" | "hurry" | "c" | "close") => return Ok(Order::TakeOffer),
                (_, "q" | "quit" | "\u{4}") => return Ok(Order::Quit),
                _ => match text.parse() {
                    Ok(choice) => return Ok(Order::Choose(choice)),
                    Err(_) if self.is_live() => {}
                    Err(error) => self.out.warn(format!("{}.", error.to_string().escape_debug())),
                },
            }
        }
    }
}
