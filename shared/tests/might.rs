//! The reasons for might, the dice's order and squads, on seeded fights.

use chimera_rules::{
    Card, Deck, Dice, Seed, Set, Sha2, Side, Slot, Tactic, duel,
    elemental::{Origin, Recipe},
    natomon::{self, Natomon},
    shuffle_fighters,
};
use std::{iter::repeat_with, sync::LazyLock};

/// Each monster of Generation 1, with its armor.
static MONSTERS: LazyLock<Vec<(Card, u32)>> = LazyLock::new(|| {
    let monster = |height| match Natomon::new::<Sha2>(height) {
        Natomon::Monster(monster) => Some((Card::Natomon(height), monster.stats.armor)),
        _ => None,
    };
    natomon::heights().filter_map(monster).collect()
});

fn deck(cards: impl IntoIterator<Item = Card>) -> Deck<Card> {
    Deck(cards.into_iter().map(|card| Slot { card, items: vec![], tactic: Tactic::Best }).collect())
}

fn might(deck: &Deck<Card>) -> u32 {
    deck.might::<Sha2>().unwrap()
}

struct Dealer(Dice);

impl Dealer {
    fn new() -> Self {
        Self(Dice::new(Seed::from_hash([9; 32])))
    }

    fn seed(&mut self) -> Seed {
        Seed::from_hash(std::array::from_fn(|_| self.0.below(256) as u8))
    }

    fn card(&mut self, set: Set) -> Card {
        match set {
            Set::Natomon => MONSTERS[self.0.below(MONSTERS.len() as u32) as usize].0,
            _ => Card::Elemental(Origin { seed: self.seed(), recipe: Recipe::Mint }),
        }
    }

    fn legal_deck(&mut self, set: Set, fighters: usize) -> Deck<Card> {
        let mut decks = repeat_with(|| deck((0..fighters).map(|_| self.card(set))));
        decks.find(|deck| deck.check::<Sha2>(set, None).is_ok()).unwrap()
    }

    /// The share of `fights` that the first deck wins, in percent. A draw counts half.
    fn wins(&mut self, decks: [&Deck<Card>; 2], fights: u32, is_shuffled: bool) -> u32 {
        let half_points = (0..fights).map(|_| {
            let (mut decks, seed) = (decks.map(Deck::clone), self.seed());
            if is_shuffled {
                shuffle_fighters::<Sha2, _>(decks.each_mut(), seed);
            }
            let winner = duel::<Sha2, _>(decks.each_ref(), seed, &mut ()).winner;
            winner.map_or(1, |side| 2 * u32::from(side == Side::First))
        });
        half_points.sum::<u32>() * 50 / fights
    }

    /// The percentage of random pairings in which one deck wins more than `limit` percent of the
    /// fights. With `within`, their mights differ by no more than that percentage.
    fn lopsided(&mut self, set: Set, fighters: usize, within: Option<u32>, limit: u32) -> usize {
        let is_close = |decks: &[Deck<Card>; 2]| {
            let [a, b] = decks.each_ref().map(might);
            within.is_none_or(|percent| a.max(b) * 100 <= a.min(b) * (100 + percent))
        };
        let pairings = repeat_with(|| [(); 2].map(|()| self.legal_deck(set, fighters)));
        let pairings = Vec::from_iter(pairings.filter(is_close).take(200));
        let shares = pairings.iter().map(|decks| self.wins(decks.each_ref(), 60, true));
        shares.filter(|share| !(100 - limit..=limit).contains(share)).count() / 2
    }
}

#[test]
fn natomon_decks_of_like_might_are_seldom_beyond_90_to_10() {
    let dealer = &mut Dealer::new();
    let [any, close] = [None, Some(20)].map(|within| dealer.lopsided(Set::Natomon, 3, within, 90));
    assert!(any >= 40 && close <= 8, "{any}% of all pairings, and {close}% of close ones");
}

#[test]
fn squads_of_like_might_are_seldom_beyond_95_to_5_and_single_elementals_nearly_always() {
    let dealer = &mut Dealer::new();
    let singles = dealer.lopsided(Set::Elemental, 1, None, 95);
    let close_singles = dealer.lopsided(Set::Elemental, 1, Some(10), 95);
    let close_squads = dealer.lopsided(Set::Elemental, 3, Some(10), 95);
    let figures = [singles, close_singles, close_squads];
    assert!(singles >= 80 && close_singles >= 50 && close_squads <= 20, "{figures:?}");
}

/// Under a cap, a player brings whichever monster does best against rivals of its own might.
#[test]
fn the_armor_term_keeps_a_weak_monster_that_cannot_be_hurt_from_winning_every_capped_fight() {
    let dealer = &mut Dealer::new();
    let monsters =
        Vec::from_iter(MONSTERS.iter().map(|&(card, armor)| (card, armor, might(&deck([card])))));
    let mut best_share = |rating: fn(u32, u32) -> u32| {
        let mut rated = Vec::from_iter(
            monsters.iter().map(|&(card, armor, might)| (rating(might, armor), armor, card)),
        );
        rated.sort_by_key(|&(rating, ..)| rating);
        let armored = rated.windows(41).filter(|neighbours| neighbours[20].1 >= 50);
        let shares = armored.map(|neighbours| {
            let ours = deck([neighbours[20].2]);
            let shares =
                neighbours.iter().map(|rival| dealer.wins([&ours, &deck([rival.2])], 2, false));
            shares.sum::<u32>() / 41
        });
        shares.max().unwrap()
    };
    let with_term = best_share(|might, _| might);
    let without = best_share(|might, armor| might - armor * armor / 50);
    assert!(without >= 90 && with_term <= 75, "{with_term}% with the term, and {without}% without");
}

/// The accepter tries every order of a squad against the opener's, and lists the best.
#[test]
fn the_dices_order_takes_away_what_an_accepter_gains_by_answering_lane_for_lane() {
    let dealer = &mut Dealer::new();
    let (mut listed, mut shuffled) = (0, 0);
    for _ in 0..200 {
        let [opener, squad] = [(); 2].map(|()| dealer.legal_deck(Set::Elemental, 3));
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let answers = orders.map(|order| deck(order.map(|slot| squad.0[slot].card)));
        let best = answers.iter().max_by_key(|answer| dealer.wins([answer, &opener], 5, false));
        let decks = [best.unwrap(), &opener];
        listed += dealer.wins(decks, 20, false);
        shuffled += dealer.wins(decks, 20, true);
    }
    let [listed, shuffled] = [listed, shuffled].map(|sum| sum / 200);
    assert!(
        listed >= 65 && (42..=58).contains(&shuffled),
        "{listed}% listed, {shuffled}% shuffled"
    );
}
