//! The bot, which plays Natomon by searching, and the simpler players that it is measured against.
//!
//! A player sees only the battle, which is public, and rolls dice of its own. The bot's budget is
//! in steps and not in time, so a seed gives the same choice on every machine.

use crate::{Tally, odds::nth_seed};
use chimera_rules::{
    Deck, Dice, Playable, Seed, Sha2, Side,
    natomon::{Battle, Choice, Element, Tactics},
};
use std::str::FromStr;

/// The bot stops once its play-outs have taken this many steps, or each choice has had `PLAY_OUTS`.
const MOST_STEPS: u32 = 40_000;
const PLAY_OUTS: u64 = 400;
/// How often a play-out has the opponent reply at random, instead of by the default tactics.
const SURPRISE_PERCENT: u32 = 20;
/// A win is worth more than any lead in HP, which only breaks ties.
const WIN: u64 = 1 << 20;

/// Who makes a side's choices in a simulation.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Player {
    /// `preset`: the deck's tactics, as in a duel.
    Preset,
    /// `bot`: see [`choose`].
    Bot,
    /// `random`: any of the [`options`].
    Random,
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = [Self::Preset, Self::Bot, Self::Random].into_iter();
        let mut named = named.filter(|player| player.name().eq_ignore_ascii_case(text.trim()));
        named.next().ok_or_else(|| format!("`{}` is not one of: preset, bot, random", text.trim()))
    }
}

impl Player {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Preset => "preset",
            Self::Bot => "bot",
            Self::Random => "random",
        }
    }
}

/// A side's legal choices, without `resign`. A Chameleon's attacks are listed once for each
/// element.
pub fn options(battle: &Battle, side: Side) -> Vec<Choice> {
    let is_chameleon = battle.fighter(side).is_some_and(|fighter| fighter.chameleon);
    let mut options = Vec::new();
    for choice in battle.choices(side) {
        match choice {
            Choice::Resign => {}
            Choice::Attack { which, .. } if is_chameleon => {
                options.extend(
                    Element::ALL.map(|element| Choice::Attack { which, element: Some(element) }),
                );
            }
            choice => options.push(choice),
        }
    }
    options
}

/// The bot's choice. It tries each option, lets the default tactics play the fight out many times,
/// and takes the one that won most. It never resigns.
pub fn choose(battle: &Battle, side: Side, seed: Seed) -> Choice {
    let (own, replies) = (options(battle, side), options(battle, side.other()));
    if own.len() < 2 {
        return own.first().copied().unwrap_or(Choice::Wait);
    }
    let expected = Tactics::default().choose(battle, side.other());
    let (mut scores, mut steps) = (vec![0; own.len()], 0);
    for run in 0..PLAY_OUTS {
        // Every option meets the same reply and the same dice, so that luck mostly cancels out.
        let mut dice = Dice::new(nth_seed(seed, run));
        let reply =
            if dice.chance(SURPRISE_PERCENT) { any_of(&replies, &mut dice) } else { expected };
        for (score, &choice) in scores.iter_mut().zip(&own) {
            let choices = if side == Side::First { [choice, reply] } else { [reply, choice] };
            *score += play_out(battle.clone(), choices, dice.clone(), side, &mut steps);
        }
        if steps >= MOST_STEPS {
            break;
        }
    }
    own.into_iter()
        .zip(scores)
        .rev()
        .max_by_key(|&(_, score)| score)
        .map_or(Choice::Wait, |(choice, _)| choice)
}

fn play_out(
    mut battle: Battle,
    mut choices: [Choice; 2],
    mut dice: Dice,
    side: Side,
    steps: &mut u32,
) -> u64 {
    loop {
        battle.step::<Sha2>(choices, &mut dice, &mut ());
        *steps += 1;
        if let Some(outcome) = battle.outcome() {
            let [own, other] =
                [side, side.other()].map(|side| u64::from(outcome.hp_left[side.index()]));
            let result =
                outcome.winner.map_or(WIN, |winner| if winner == side { 2 * WIN } else { 0 });
            return (WIN + result + own).saturating_sub(other);
        }
        choices = Side::BOTH.map(|side| Tactics::default().choose(&battle, side));
    }
}

fn any_of(options: &[Choice], dice: &mut Dice) -> Choice {
    options.get(dice.below(options.len() as u32) as usize).copied().unwrap_or(Choice::Wait)
}

/// Plays match number `run` of the series that `seed` gives.
pub fn simulate<C: Playable>(
    decks: [&Deck<C>; 2],
    players: [Player; 2],
    seed: Seed,
    run: u64,
) -> Tally {
    let seed = nth_seed(seed, run);
    let (mut battle, mut dice, mut step) = (Battle::new(decks), Dice::new(seed), 0);
    loop {
        if let Some(outcome) = battle.outcome() {
            return Tally::of_outcome(outcome);
        }
        let choices = Side::BOTH.map(|side| {
            let own_seed = || nth_seed(seed, 2 * step + side.index() as u64);
            match players[side.index()] {
                Player::Preset => Tactics::of(decks[side.index()]).choose(&battle, side),
                Player::Bot => choose(&battle, side, own_seed()),
                Player::Random => any_of(&options(&battle, side), &mut Dice::new(own_seed())),
            }
        });
        battle.step::<Sha2>(choices, &mut dice, &mut ());
        step += 1;
    }
}
