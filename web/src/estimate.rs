//! A deck's chances, from simulated duels.

use chimera_rules::{
    Hasher, Seed, Sha2, Side, duel,
    protocol::{DuelId, Lineup},
};
use serde::Serialize;

/// The fights of one estimate, shared among the rivals, so that any request costs the same.
const FIGHTS: usize = 1000;

/// A deck that was played in a duel.
pub struct Rival {
    pub duel: DuelId,
    pub side: Side,
    pub lineup: Lineup,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Estimate {
    fights: usize,
    wins: usize,
    draws: usize,
    win_percent: usize,
    rivals: Vec<Matchup>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Matchup {
    duel: DuelId,
    side: usize,
    deck: String,
    win_percent: usize,
}

/// `None` without rivals. The seeds are fixed, so two decks are compared on the same dice.
pub fn estimate(lineup: &Lineup, rivals: &[Rival]) -> Option<Estimate> {
    let each = FIGHTS.checked_div(rivals.len())?.max(1);
    let (mut wins, mut draws, mut matchups) = (0, 0, Vec::new());
    for (index, rival) in rivals.iter().enumerate() {
        let mut won = 0;
        for fight in index * each..(index + 1) * each {
            let seed = Seed::from_hash(Sha2::sha256(&(fight as u64).to_le_bytes()));
            match duel::<Sha2, _>([lineup, &rival.lineup], seed, &mut ()).winner {
                Some(Side::First) => won += 1,
                Some(Side::Second) => {}
                None => draws += 1,
            }
        }
        wins += won;
        let Ok(ids) = rival.lineup.try_map(|card| Ok::<_, std::convert::Infallible>(card.id));
        matchups.push(Matchup {
            duel: rival.duel,
            side: rival.side.index(),
            deck: ids.to_string(),
            win_percent: percent(won, each),
        });
    }
    let fights = each * rivals.len();
    Some(Estimate { fights, wins, draws, win_percent: percent(wins, fights), rivals: matchups })
}

fn percent(part: usize, whole: usize) -> usize {
    (100 * part + whole / 2) / whole
}

#[cfg(test)]
mod tests {
    use super::*;
    use chimera_rules::{Card, Condition, Deck, Set, protocol::Entrant};

    fn gabimon(number: u32) -> Lineup {
        let card = Card::parse(Set::Gabimon, &number.to_string()).unwrap();
        Deck::single(Entrant { id: number, card, condition: Condition::default() })
    }

    #[test]
    fn it_comes_close_to_known_odds() {
        // Of one species, a Shiny Gold has a bonus of 13 over a plain copy.
        let rivals = [Rival { duel: 4, side: Side::Second, lineup: gabimon(1) }];
        let found = estimate(&gabimon(166), &rivals).unwrap();
        assert!(found.win_percent.abs_diff(63) <= 4, "{found:?}");
        let win_percent = found.win_percent;
        assert_eq!(found.rivals, [Matchup { duel: 4, side: 1, deck: "1".into(), win_percent }]);
    }

    #[test]
    fn no_rivals_give_no_estimate() {
        assert_eq!(estimate(&gabimon(1), &[]), None);
    }
}
