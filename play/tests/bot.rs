//! The bot, and practice against it.

use chimera_play::{
    Practice, Tally,
    bot::{Player, simulate},
    matches::MatchError,
    view::BattleView,
};
use chimera_rules::{Hasher, Seed, Sha2, Side, log::Entry, natomon::Choice};

fn seed(number: u64) -> Seed {
    Seed::from_hash(Sha2::sha256(&number.to_le_bytes()))
}

/// The first player's wins, with one random deck on both sides, and the sides swapped every fight.
fn wins(players: [Player; 2], fights: u64) -> u64 {
    let fight = |run: u64| {
        let (deck, side) = (Practice::random_deck(seed(run)), run as usize % 2);
        simulate([&deck; 2], [players[side], players[1 - side]], seed(0), run).wins[side]
    };
    (0..fights).map(fight).sum()
}

/// The benchmarks play 2,000 such fights.
#[test]
fn the_bot_beats_the_preset_tactics_in_55_percent_of_fights() {
    let won = wins([Player::Bot, Player::Preset], 300);
    assert!(won >= 165, "{won}");
}

#[test]
fn preset_players_fight_a_duel() {
    for run in 0..200 {
        let decks = [run, run + 1_000].map(|number| Practice::random_deck(seed(number)));
        let played = simulate(decks.each_ref(), [Player::Preset; 2], seed(7), run);
        assert_eq!(played, Tally::of_run(decks.each_ref(), seed(7), run));
    }
    assert!(wins([Player::Preset, Player::Random], 200) > 120);
}

#[test]
fn practice_asks_only_for_real_choices_and_forecasts_what_lands() {
    let decks = [1, 2].map(|number| Practice::random_deck(seed(number)));
    let mut practice = Practice::new(decks.each_ref(), seed(3));
    assert_eq!(practice.choose(Choice::Wait), Err(MatchError::IllegalChoice(Choice::Wait)));
    let mut forecasts_checked = 0;
    loop {
        let before = BattleView::new(practice.fight(), Some(Side::First));
        if before.over {
            break;
        }
        assert!(before.options.len() > 1);
        practice.choose(before.options[0].choice.parse().unwrap()).unwrap();
        let news = &practice.fight().log()[before.log.len()..];
        if let [_, Entry::Hits { side: Side::First, damage, critical: false, .. }, ..] = *news {
            assert_eq!(before.options[0].attack.as_ref().unwrap().forecast.unwrap().damage, damage);
            forecasts_checked += 1;
        }
    }
    assert!(forecasts_checked > 0);
}
