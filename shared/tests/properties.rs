//! Seeded properties of the rules, the parsers and the stored records.

use chimera_rules::{
    Card, Condition, Deck, Outcome, Seed, Set, Sha2, Side, Slot, Tactic, beacon, challenge, duel,
    elemental::{Element, Origin, Recipe, Tier},
    gabimon::Gabimon,
    natomon,
    protocol::*,
    tournament,
};
use codec::{Decode, Encode};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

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
    fn an_event_that_decodes_encodes_to_the_same_bytes(variant in 0..24_u8, rest in vec(prop_oneof![0..3_u8, any::<u8>()], 0..400)) {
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
    let (elemental, condition) = (Card::Elemental(Origin { seed, recipe }), Condition::default());
    let entrant = |card| Entrant { id: 0, card, condition };
    let mut full = Deck::single(entrant(Card::Natomon(natomon::GOD)));
    full.0 = vec![full.0[0].clone(); 3];
    full.0[0].items.push(entrant(Card::Natomon(natomon::ARTEFACT)));
    assert!(full.encoded_size() >= Deck::single(entrant(elemental)).encoded_size());

    let terms = Terms {
        set: Set::Natomon,
        commitment: [0; 32],
        stake: 0,
        opponent: Some(address),
        tier_cap: Some(Tier::Rare),
    };
    let outcome = Outcome { winner: Some(Side::First), ..Default::default() };
    let (lineups, stage) = ([full.clone(), full.clone()], DuelStage::Fought { seed, outcome });
    let fees = Fees { base: 0, card: 0, draw: 0 };
    let settings = Settings {
        prices: [0; 3],
        fees,
        bond: 0,
        royalty: 0,
        pot_share: 0,
        delay: 0,
        reveal_window: 0,
        tournament_period: 0,
    };
    let request = |work| Request { by: address, round: 0, fee: 0, work }.encoded_size();

    let match_terms = MatchTerms {
        commitment: [0; 32],
        stake: 0,
        opponent: Some(address),
        key: address,
        fame_cap: Some(0),
        window: 0,
    };
    let match_stage = MatchStage::Revealed {
        accepter: Accepter { account: address, key: address, lineup: full.clone() },
        lineup: full.clone(),
        recorded: Recorded::default(),
        play: Play::Settled { outcome },
    };

    let sizes = [
        Status::default().encoded_size(),
        (address, settings, beacon::EVMNET).encoded_size(),
        Proposal { beacon: beacon::EVMNET, effective_at: 0 }.encoded_size(),
        Account::default().encoded_size(),
        CardRecord {
            owner: address,
            card: elemental,
            condition,
            approved: Some(address),
            price: Some(0),
        }
        .encoded_size(),
        Duel {
            opener: address,
            accepter: Some(address),
            terms,
            newest_card: 0,
            deadline: 0,
            lineups,
            stage,
        }
        .encoded_size(),
        Match { opener: address, terms: match_terms, newest_card: 0, stage: match_stage }
            .encoded_size(),
        request(Work::Challenge { lineup: full }),
        request(Work::Craft { recipe, burned: vec![0; 3] }),
        request(Work::Draw { tournament: 0, entrants: 0, pot: 0 }),
    ];
    assert!(sizes.iter().all(|&size| size <= 416), "{sizes:?}");
    // ink! returns at most 16 KiB.
    assert!((sizes[4] + 1) * CARDS_PER_PAGE as usize + 3 <= 16 * 1024);
}
