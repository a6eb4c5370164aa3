//! How even a ladder's fights are, and where rich players finish.

use crate::table::Table;
use chimera_indexer::elo;
use chimera_play::{Collection, Event, Rival, Rivals, estimate, ladder::MemoryLadder, suggest};
use chimera_rules::{
    Dice, Hasher, Seed, Set, Sha2, ladder,
    pool::MemoryPool,
    protocol::{Address, Entrant, Player},
};

/// The cards that each player holds. The rich come last.
const HELD: [u32; 14] = [10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 100, 100];
const RICH: std::ops::Range<usize> = 12..14;
const DAYS: u32 = 28;
/// The share of lopsided fights differs much from deal to deal, so a figure takes many.
const SEASONS: u32 = 20;

#[derive(Default)]
struct Season {
    fights: u32,
    /// The fights in which one side had over nine chances in ten.
    lopsided: u32,
    /// Each rich player's final place, from 1.
    places: Vec<usize>,
}

/// How every player chooses a deck.
#[derive(Clone, Copy)]
enum Choice {
    /// As `ladder SET auto` does: the best against the seats that it would meet.
    Suggested,
    /// The best against random decks, whatever the seats are.
    Strongest,
}

pub fn run(scale: u32) -> Table {
    let mut table = Table::default();
    for (set, target) in [(Set::Natomon, 10.0), (Set::Elemental, 25.0)] {
        for (choice, decks) in [(Choice::Suggested, "suggested"), (Choice::Strongest, "strongest")]
        {
            let deals = 0..SEASONS.div_ceil(scale);
            let seasons: Vec<_> = std::thread::scope(|scope| {
                let playing =
                    Vec::from_iter(deals.map(|deal| scope.spawn(move || play(set, choice, deal))));
                playing.into_iter().map(|it| it.join().expect("a season can't fail")).collect()
            });
            let fights: u32 = seasons.iter().map(|season| season.fights).sum();
            let lopsided: u32 = seasons.iter().map(|season| season.lopsided).sum();
            let share = 100.0 * f64::from(lopsided) / f64::from(fights);
            let work = format!("With the {decks} {set} decks, fights beyond 90:10");
            table.judge(
                work,
                format!("{share:.1}% of {fights}"),
                &format!("{target}%"),
                share < target,
            );

            let mut places: Vec<_> = seasons.into_iter().flat_map(|season| season.places).collect();
            places.sort_unstable();
            let (median, count) = (places[places.len() / 2], places.len());
            let in_top_two = places.iter().filter(|&&place| place <= 2).count();
            table.report(
                format!("The rich players' places among {}", HELD.len()),
                format!("median {median}, and first or second in {in_top_two} of {count}"),
            );
        }
    }
    table
}

/// Each player enters once a day, in an order that is new each day.
fn play(set: Set, choice: Choice, deal: u32) -> Season {
    let seed = |purpose: u32, number: u32| {
        Seed::from_hash(Sha2::sha256([deal, purpose, number].map(u32::to_le_bytes).as_flattened()))
    };
    let (mut pool, mut ids) = (MemoryPool::new(set), 1..);
    let mut mint = |id| Entrant { id, card: pool.draw(seed(0, id)), condition: <_>::default() };
    let mut hands: [Vec<_>; _] =
        HELD.map(|held| ids.by_ref().take(held as usize).map(&mut mint).collect());

    let limits = ladder::limits(set).expect("the set has a ladder");
    let (mut ladder, mut ratings) = (MemoryLadder::default(), [elo::START; HELD.len()]);
    let (mut season, mut dice) = (Season::default(), Dice::new(seed(1, 0)));
    let each_day = (0..DAYS).flat_map(|_| {
        let mut order: [usize; HELD.len()] = std::array::from_fn(|player| player);
        dice.shuffle(&mut order);
        order
    });
    for (request, player) in (1..).zip(each_day) {
        let account = Address([player as u8; 20]);
        let cards: Collection = hands[player].iter().copied().collect();
        let rivals = match choice {
            Choice::Suggested => Rivals::on_ladder(ladder.seats(), account),
            Choice::Strongest => Rivals::Random,
        };
        let Ok(lineup) = suggest(&cards, &rivals, limits) else { continue };
        let items = Vec::from_iter(lineup.0.iter().flat_map(|slot| &slot.items));
        for item in hands[player].iter_mut().filter(|card| items.iter().any(|it| it.id == card.id))
        {
            item.condition = item.condition.worn(&item.card);
        }
        let entrant = Player { account, lineup: lineup.clone() };
        let entered = ladder.enter(request, set, entrant, seed(2, request));
        let Event::LadderEntered { defence: Some(defence), .. } = entered else { continue };

        let mights = [&lineup, &defence.rival.lineup].map(|it| it.might::<Sha2>().unwrap_or(0));
        let rival = usize::from(defence.rival.account.0[0]);
        let before = [ratings[player], ratings[rival]];
        [ratings[player], ratings[rival]] =
            elo::after(before, elo::edge_of_might(mights), defence.outcome.winner);

        let met = Rivals::Decks(vec![Rival { played: None, lineup: defence.rival.lineup }]);
        let odds = estimate(&lineup, &met, limits).expect("both decks are legal");
        let losses = odds.fights - odds.wins - odds.draws;
        season.fights += 1;
        season.lopsided += u32::from(10 * odds.wins.max(losses) > 9 * odds.fights);
    }
    let place = |rich: usize| 1 + ratings.iter().filter(|&&elo| elo > ratings[rich]).count();
    Season { places: RICH.map(place).collect(), ..season }
}
