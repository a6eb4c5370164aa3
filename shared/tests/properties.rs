//! Seeded properties of the rules, the parsers and the stored records.

use chimera_rules::{
    Card, Condition, Deck, Outcome, Seed, Set, Sha2, Side, Slot, Tactic, beacon, challenge, duel,
    elemental::{Element, Origin, Recipe, Tier},
    gabimon::Gabimon,
    ladder, natomon,
    pool::MemoryPool,
    protocol::*,
    tournament,
};
use codec::{Decode, Encode};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use std::collections::HashSet;

fn seed() -> impl Strategy<Value = Seed> {
    any::<[u8; 32]>().prop_map(Seed::from_hash)
}

fn gabimon() -> impl Strategy<Value = Gabimon> {
    (1..=10_000_u16).prop_map(|number| Gabimon::new(number).unwrap())
}

fn card() -> impl Strategy<Value = Card> + Clone {
    let elemental = seed().prop_map(|seed| Card::Elemental(Origin { seed, recipe: Recipe::Mint }));
    prop_oneof![6 => any::<u32>().prop_map(Card::Natomon), 1 => elemental, 1 => gabimon().prop_map(Card::Gabimon)].boxed()
}

fn deck<C: std::fmt::Debug>(
    card: impl Strategy<Value = C> + Clone,
) -> impl Strategy<Value = Deck<C>> {
    let slot = (card.clone(), vec(card, 0..5), select(&Tactic::ALL));
    vec(slot.prop_map(|(card, items, tactic)| Slot { card, items, tactic }), 0..6).prop_map(Deck)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_two_decks_fight_to_a_consistent_end(first in deck(card()), second in deck(card()), seed in seed()) {
        let legal = Set::ALL.into_iter().filter(|&set| first.check::<Sha2>(set, None).is_ok()).count();
        prop_assert!(legal <= 1);
        let outcome = duel::<Sha2, _>([&first, &second], seed, &mut ());
        prop_assert_eq!(duel::<Sha2, _>([&first, &second], seed, &mut Vec::new()), outcome);
        prop_assert!(outcome.winner.is_some() || outcome.fame == 0);
        let wild = challenge::<Sha2, _>(&first, seed, &mut ());
        prop_assert!(wild.turns <= 100 && wild.fame == 0);
    }

    #[test]
    fn a_deck_reads_back_however_it_is_spaced(deck in deck(any::<u32>())) {
        prop_assume!(!deck.0.is_empty());
        let sloppy = format!(" #{} ", deck.to_string().to_uppercase().replace(',', " , #").replace('+', " + "));
        prop_assert_eq!(sloppy.parse(), Ok(deck));
    }

    #[test]
    fn whatever_parses_prints_as_something_that_parses_the_same(text in "[0-9a-fxX#+:, é]{0,12}|\\PC{0,70}") {
        if let Ok(deck) = text.parse::<Deck<CardId>>() {
            prop_assert_eq!(deck.to_string().parse(), Ok(deck));
        }
        for set in Set::ALL {
            if let Ok(card) = Card::parse(set, &text) {
                prop_assert_eq!(Card::parse(set, &card.to_string()), Ok(card));
            }
        }
        prop_assert!(text.parse::<Address>().is_err() || text.len() >= 40);
    }

    #[test]
    fn an_event_that_decodes_encodes_to_the_same_bytes(variant in 0..34_u8, rest in vec(prop_oneof![0..3_u8, any::<u8>()], 0..400)) {
        let bytes = [&[variant][..], &rest].concat();
        if let Ok(event) = Event::decode(&mut &bytes[..]) {
            prop_assert!(bytes.starts_with(&event.encode()));
        }
    }

    #[test]
    fn a_tournament_has_one_champion_and_stays_within_its_pot(mut entrants in vec(gabimon(), 0..70), seed in seed(), pot: u128) {
        let (size, mut battles) = (entrants.len(), 0);
        let standings = tournament::play(&mut entrants, seed, pot, |bout| battles += usize::from(bout.second.is_some()));
        prop_assert_eq!(battles, size.saturating_sub(1));
        prop_assert_eq!(standings.champion.is_some(), size >= 2);
        prop_assert!(standings.prizes.iter().try_fold(pot, |left, prize| left.checked_sub(prize.amount)).is_some());
    }

    /// The cards come from the pool's front, so that most draws displace a card that is asked for later.
    #[test]
    fn a_pool_gives_a_named_card_exactly_once(gabimon: bool, indices in vec(0..48_usize, 0..100), seeds in vec(seed(), 0..4)) {
        let (set, front) = match gabimon {
            true => (Set::Gabimon, Vec::from_iter(Gabimon::all().map(Card::Gabimon).take(48))),
            false => (Set::Natomon, Vec::from_iter(natomon::heights().map(Card::Natomon).take(48))),
        };
        let mut pool = MemoryPool::new(set);
        let mut drawn: HashSet<_> = seeds.into_iter().map(|seed| pool.draw(seed)).collect();
        for card in indices.into_iter().map(|index| front[index]).chain(drawn.clone()) {
            prop_assert_eq!(pool.draw_exactly(&card), drawn.insert(card));
        }
    }

    #[test]
    fn a_request_is_bound_to_the_first_round_not_before_it(offset in 0..1_u64 << 40) {
        let time = beacon::EVMNET.genesis + offset;
        let published = beacon::EVMNET.time_of(beacon::EVMNET.round_at(time));
        prop_assert!((time..time + 3).contains(&published));
    }
}

/// The pallet refuses a stored value of over 416 bytes, and settling must never fail.
#[test]
fn the_largest_of_each_record_fits_a_storage_slot() {
    let (address, seed) = (Address::default(), Seed::from_hash([1; 32]));
    let recipe = Recipe::Fusion { tier: Tier::Rare, primaries: [Element::Air; 2] };
    let (fused, condition) = (Card::Elemental(Origin { seed, recipe }), Condition::default());
    let entrant = |card| Entrant { id: 0, card, condition };
    let three = |card| Deck(vec![Deck::single(entrant(card)).0.remove(0); 3]);
    let (squad, mut natomon_deck) = (three(fused), three(Card::Natomon(natomon::GOD)));
    natomon_deck.0[0].items.push(entrant(Card::Natomon(natomon::ARTEFACT)));
    assert!(squad.encoded_size() >= natomon_deck.encoded_size());

    let contest = |mode, lineup: &Lineup, stage| {
        let (opponent, tier_cap, might_cap) = (Some(address), Some(Tier::Rare), Some(0));
        let terms = Terms { set: Set::Elemental, stake: 0, opponent, tier_cap, might_cap, mode };
        let opener = Player { account: address, lineup: lineup.clone() };
        let accepter = Some(opener.clone());
        ContestRecord { terms, opener, accepter, expires: 0, stage }.encoded_size()
    };
    let outcome = Outcome { winner: Some(Side::First), ..Default::default() };
    let largest_duel = contest(Mode::Duel, &squad, Stage::Fought { seed, outcome });
    assert_eq!(largest_duel, 416);

    let (recorded, play) = (Recorded::default(), Play::Settled { outcome });
    let settled = Stage::Paired { key: address, recorded, play };
    let settings = Settings {
        prices: [0; 3],
        fees: Fees { base: 0, card: 0, draw: 0 },
        bond: 0,
        royalty: 0,
        pot_share: 0,
        delay: 0,
        tournament_period: 0,
    };
    let card = CardRecord {
        owner: address,
        card: fused,
        condition,
        approved: Some(address),
        price: Some(0),
    };
    // The contract stores a request with the cards that it burned.
    let queued = |work, burned| {
        (Request { by: address, round: 0, fee: 0, work }, vec![entrant(fused); burned])
            .encoded_size()
    };
    let seated = Player { account: address, lineup: squad.clone() };
    let (set, seat) = (Set::Elemental, ladder::Seat::new::<Sha2>(0, address, &squad));
    let defence = Some(Defence { seat: 0, rival: seated.clone(), outcome });
    let sizes = [
        Event::LadderEntered { request: 0, set, entrant: seated.clone(), defence }.encoded_size(),
        queued(Work::Ladder { set, lineup: squad, might: 0 }, 0),
        // The contract stores a ladder in four pages.
        vec![seat; ladder::SEATS / 4].encoded_size(),
        Status::default().encoded_size(),
        (address, settings, beacon::EVMNET).encoded_size(),
        Predecessor { contract: address, beacon: beacon::EVMNET, cards: 0 }.encoded_size(),
        Account::default().encoded_size(),
        card.encoded_size(),
        contest(Mode::Match { key: address, window: 0 }, &natomon_deck, settled),
        queued(Work::Challenge { lineup: natomon_deck }, 0),
        queued(Work::Craft { recipe, burned: vec![0; 3] }, 3),
        queued(Work::Draw { tournament: 0, entrants: 0, pot: 0 }, 0),
    ];
    assert!(sizes.iter().all(|&size| size <= 416), "{sizes:?}");
    // ink! returns at most 16 KiB.
    assert!((card.encoded_size() + 1) * CARDS_PER_PAGE as usize + 3 <= 16 * 1024);
    assert!(largest_duel * CONTESTS_PER_PAGE as usize + 3 <= 16 * 1024);
    assert!(vec![(0_u32, seated); ladder::SEATS].encoded_size() < 16 * 1024);
}
