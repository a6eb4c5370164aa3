//! How much a larger collection is worth, when both players let `auto` choose.

use crate::table::Table;
use chimera_play::{Collection, MightCap, Rival, Rivals, estimate, suggest};
use chimera_rules::{
    DeckLimits, Hasher, Seed, Set, Sha2,
    pool::MemoryPool,
    protocol::{Entrant, Lineup},
};

const PAIRINGS: u32 = 200;
const OPENERS_CARDS: u32 = 10;

pub fn run(scale: u32) -> Table {
    let (mut table, pairings) = (Table::default(), PAIRINGS.div_ceil(scale));
    let uncapped = Some(MightCap(None));
    for (set, held, cap) in [
        (Set::Natomon, 100, None),
        (Set::Natomon, 100, uncapped),
        (Set::Natomon, 10, None),
        (Set::Elemental, 100, None),
        (Set::Elemental, 10, None),
    ] {
        let mut odds: Vec<_> =
            (0..pairings).filter_map(|deal| accepters_odds(set, held, cap, deal)).collect();
        odds.sort_unstable();
        let median = odds.get(odds.len() / 2).copied().unwrap_or(0);
        let mean = odds.iter().sum::<u64>() as f64 / odds.len() as f64;
        let offers = if cap.is_none() { "default" } else { "uncapped" };
        let work = format!(
            "With {held} {set} cards, accepting the {offers} offers of players with {OPENERS_CARDS}"
        );
        let figure = format!(
            "wins {median}% at the median, and {mean:.1}% of all, in {} pairings",
            odds.len()
        );
        match (set, held, cap) {
            (Set::Natomon, 100, None) => {
                table.judge(work, figure, "72%", median <= 72 && mean <= 72.0)
            }
            _ => table.report(work, figure),
        }
    }
    table
}

/// `None` if either player has no deck for the duel.
fn accepters_odds(set: Set, held: u32, cap: Option<MightCap>, deal: u32) -> Option<u64> {
    let mut pool = MemoryPool::new(set);
    let mut mint = |ids: std::ops::Range<u32>| -> Collection {
        let seed = |id: u32| {
            Seed::from_hash(Sha2::sha256([deal, id].map(u32::to_le_bytes).as_flattened()))
        };
        ids.map(|id| Entrant { id, card: pool.draw(seed(id)), condition: Default::default() })
            .collect()
    };
    let (openers, accepters) = (mint(0..OPENERS_CARDS), mint(OPENERS_CARDS..OPENERS_CARDS + held));
    let lineup: Lineup = suggest(&openers, &Rivals::Random, DeckLimits::of(set)).ok()?;
    let squad = (set == Set::Elemental).then_some(lineup.0.len() as u8);
    let limits =
        DeckLimits { might_cap: MightCap::of_offer(cap, &lineup), squad, ..DeckLimits::of(set) };
    let offer = Rivals::Decks(vec![Rival { played: None, lineup }]);
    Some(estimate(&suggest(&accepters, &offer, limits).ok()?, &offer, limits)?.win_percent)
}
