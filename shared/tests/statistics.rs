//! Seeded rolls against the published odds, which are written out again here.

use chimera_rules::{
    Card, Deck, Seed, Set, Sha2, Side, duel,
    elemental::{Elemental, Origin, Recipe, Tier},
    gabimon::{self, Finish, Foil, Gabimon, Negative, Positive, Type, Version, Versions},
    pool::MemoryPool,
    protocol::{Address, request_seed},
};
use std::collections::{BTreeMap, HashSet};

const ROLLS: u32 = 200_000;
/// Chi-squared at p = 0.0001, by degrees of freedom. There are 36 fits in all.
const CRITICAL: [f64; 5] = [0.0, 15.14, 18.42, 21.11, 23.51];

fn seeds(stream: u8) -> impl Iterator<Item = Seed> {
    (0..).map(move |number| request_seed::<Sha2>(&[stream; 64], Address::default(), number))
}

fn assert_fits(what: &str, samples: impl Iterator<Item = u32>, values: &[u32], percents: &[u32]) {
    let mut counts = BTreeMap::new();
    samples.for_each(|sample| *counts.entry(sample).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), values.len(), "{what}: {counts:?}");
    let total: f64 = counts.values().sum();
    let term = |(value, &percent)| {
        let expected = total * f64::from(percent) / 100.0;
        (counts[value] - expected).powi(2) / expected
    };
    let chi_squared: f64 = values.iter().zip(percents).map(term).sum();
    assert!(chi_squared < CRITICAL[values.len() - 1], "{what}: {chi_squared} from {counts:?}");
}

type Row = (&'static [u32], &'static [u32]);
const FOUR: &[u32] = &[50, 35, 10, 5];
const THREE: &[u32] = &[60, 30, 10];
const STEEP: &[u32] = &[80, 15, 5];

#[rustfmt::skip]
const PUBLISHED: [[Row; 7]; 5] = [
    [(&[100, 115, 130, 145], FOUR), (&[300, 400, 500], STEEP), (&[1, 2, 3], &[80, 19, 1]),
     (&[5000, 4750, 4500], THREE), (&[2500, 2750, 3000], THREE), (&[500, 600, 700], STEEP), (&[50, 75, 100], THREE)],
    [(&[130, 150, 170, 190], FOUR), (&[400, 525, 650, 775], FOUR), (&[1, 2, 3], THREE),
     (&[4750, 4500, 4250], THREE), (&[2750, 3000, 3250], THREE), (&[600, 700, 800], STEEP), (&[75, 100, 125], THREE)],
    [(&[170, 195, 220, 245], FOUR), (&[650, 800, 950, 1100], FOUR), (&[2, 3, 4], STEEP),
     (&[4500, 4250, 4000], THREE), (&[3000, 3250, 3500], THREE), (&[700, 800, 900], STEEP), (&[100, 125, 150], THREE)],
    [(&[220, 250, 280, 310], FOUR), (&[950, 1150, 1350, 1550], FOUR), (&[2, 3, 4, 5], FOUR),
     (&[4250, 4000, 3750], THREE), (&[3250, 3500, 3750], THREE), (&[800, 900, 1000], STEEP), (&[125, 150, 175], THREE)],
    [(&[280, 330, 380, 430, 480], &[40, 30, 15, 10, 5]), (&[1350, 1575, 1800, 2025], FOUR), (&[3, 4, 5], &[40, 35, 25]),
     (&[4000, 3750, 3500], THREE), (&[3500, 3750, 4000], THREE), (&[900, 1000, 1100], STEEP), (&[150, 175, 200], THREE)],
];

fn attributes(card: Elemental) -> [u32; 7] {
    let Elemental {
        hp,
        attack_hundredths,
        weakness_bp,
        strength_bp,
        element_bonus_bp,
        crit_chance_bp,
        ..
    } = card;
    [
        hp,
        attack_hundredths,
        card.spells.len() as u32,
        weakness_bp,
        strength_bp,
        element_bonus_bp,
        crit_chance_bp,
    ]
}

#[test]
fn elemental_attributes_fit_their_odds_in_every_tier() {
    for (tier, rows) in Tier::ALL.into_iter().zip(PUBLISHED) {
        let roll = |seed| attributes(Origin { seed, recipe: Recipe::OfTier(tier) }.roll());
        let cards: Vec<_> = seeds(tier as u8).take(ROLLS as usize).map(roll).collect();
        for (row, (values, percents)) in rows.into_iter().enumerate() {
            assert_fits(
                &format!("{tier}, row {row}"),
                cards.iter().map(|card| card[row]),
                values,
                percents,
            );
        }
    }
}

#[test]
fn minted_tiers_fit_their_odds() {
    let tier = |seed| Origin { seed, recipe: Recipe::Mint }.roll().tier as u32;
    assert_fits(
        "tier",
        seeds(9).take(ROLLS as usize).map(tier),
        &[0, 1, 2, 3, 4],
        &[60, 25, 10, 4, 1],
    );
}

#[test]
fn gabimon_battles_fit_their_stated_percentages() {
    // Even; a type's edge; and the widest gap, Shiny Gold Legendary Flame against Poisoned Nature.
    for (first, second, percent) in
        [(1, 2, 50), (6211, 5970, 46), (7896, 6972, 26), (4648, 7199, 94)]
    {
        let cards = [first, second].map(|number| Gabimon::new(number).unwrap());
        assert_eq!(cards[0].win_percent(cards[1]), percent);
        let decks = cards.map(|card| Deck::single(Card::Gabimon(card)));
        let lost = |seed| {
            u32::from(duel::<Sha2, _>(decks.each_ref(), seed, &mut ()).winner == Some(Side::Second))
        };
        assert_fits(
            "battle",
            seeds(percent as u8).take(50_000).map(lost),
            &[0, 1],
            &[percent, 100 - percent],
        );
    }
}

#[test]
fn gabimon_versions_match_the_published_examples() {
    let bonus = |legendary, finish| Versions { legendary, finish }.bonus();
    assert_eq!(bonus(true, Finish::Negative(Negative::Burnt)), 9);
    assert_eq!(bonus(true, Finish::Positive(Positive::Super)), 11);
    assert_eq!(bonus(true, Finish::Shiny(Some(Foil::Silver))), 22);
    assert_eq!(bonus(false, Finish::Shiny(Some(Foil::Gold))), 13);

    let count =
        |version| Gabimon::all().filter(|card| card.versions().list().contains(&version)).count();
    assert_eq!((count(Version::Legendary), count(Version::Shiny)), (870, 240));
    assert_eq!(Gabimon::all().map(Gabimon::versions).collect::<HashSet<_>>().len(), 32);
}

#[test]
fn the_chart_is_fair_and_nobody_is_without_a_chance() {
    for kind in Type::ALL {
        assert_eq!(
            Type::ALL.map(|other| kind.percent_against(other)).iter().sum::<u32>(),
            750,
            "{kind}"
        );
    }
    let mut seen = HashSet::new();
    let distinct: Vec<_> = Gabimon::all()
        .filter(|card| !card.is_arenabot() && seen.insert((card.kind(), card.versions())))
        .collect();
    for &first in &distinct {
        for &second in &distinct {
            assert_eq!(first.win_percent(second) + second.win_percent(first), 100);
            assert!(first.win_percent(second) > 0);
        }
        assert_eq!(first.win_percent(Gabimon::new(gabimon::SUPPLY + 1).unwrap()), 100);
    }
}

#[test]
fn a_pool_gives_every_card_once_even_after_copying_half_of_another() {
    let catalogue = Gabimon::all().filter(|card| !card.is_arenabot()).map(Card::Gabimon).collect();
    let generation = chimera_rules::natomon::heights().map(Card::Natomon).collect();
    let sets: [(_, HashSet<_>); 2] = [(Set::Gabimon, catalogue), (Set::Natomon, generation)];
    for (set, all) in sets {
        let (mut predecessor, cap) = (MemoryPool::new(set), usize::from(set.cap()));
        let minted = Vec::from_iter(seeds(0).take(cap).map(|seed| predecessor.draw(seed)));
        assert!(all.len() == cap && all == HashSet::from_iter(minted.iter().copied()));

        let (mut successor, copied) = (MemoryPool::new(set), &minted[..cap / 2]);
        assert!(copied.iter().all(|card| successor.draw_exactly(card)));
        let later = seeds(1).take(cap - copied.len()).map(|seed| successor.draw(seed));
        assert!(all == later.chain(copied.iter().copied()).collect());
        assert!(!minted.iter().any(|card| successor.draw_exactly(card)));
    }
}

#[test]
fn no_pool_has_a_wild_monster_or_an_arenabot() {
    let arenabot = Card::Gabimon(Gabimon::new(gabimon::SUPPLY + 1).unwrap());
    for card in [Card::Natomon(1), arenabot] {
        assert!(!MemoryPool::new(card.set()).draw_exactly(&card));
    }
}
