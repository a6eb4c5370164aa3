//! The bot against simpler players, with one random deck on both sides.

use crate::table::{Table, grouped};
use chimera_play::{
    Practice,
    bot::{Player, simulate},
};
use chimera_rules::{Hasher, Seed, Sha2};

const FIGHTS: u32 = 2_000;

pub fn run(scale: u32) -> Table {
    let (mut table, fights) = (Table::default(), FIGHTS.div_ceil(scale));
    for rival in [Player::Preset, Player::Random] {
        let wins = (0..fights).filter(|&run| bot_wins(rival, run.into())).count();
        let percent = 100.0 * wins as f64 / f64::from(fights);
        let (work, figure) = (
            format!("{} fights against `{}`", grouped(fights), rival.name()),
            format!("wins {percent:.1}%"),
        );
        match rival {
            Player::Preset => table.judge(work, figure, "55%", percent >= 55.0),
            _ => table.report(work, figure),
        }
    }
    table
}

/// The bot takes each side in turn.
fn bot_wins(rival: Player, run: u64) -> bool {
    let seed = Seed::from_hash(Sha2::sha256(&run.to_le_bytes()));
    let (deck, side, mut players) = (Practice::random_deck(seed), run as usize % 2, [rival; 2]);
    players[side] = Player::Bot;
    simulate([&deck; 2], players, seed, run).wins[side] == 1
}
