//! Estimates, and the search for a deck.

use chimera_play::{
    Against, Collection, NoDeck, Played, Rival, Rivals, check_deck, estimate, ids,
    odds_against_counter, suggest,
};
use chimera_rules::{
    Card, Condition, Deck, DeckLimits, Seed, Set, Sha2, Side, Slot, Tactic,
    elemental::Tier,
    natomon::{self, ARTEFACT, GOD},
    pool::MemoryPool,
    protocol::{Address, Entrant, Lineup},
};

const NATOMON: DeckLimits = DeckLimits::of(Set::Natomon);
const ELEMENTAL: DeckLimits = DeckLimits::of(Set::Elemental);

fn numbered(cards: impl IntoIterator<Item = Card>) -> Collection {
    (1..)
        .zip(cards)
        .map(|(id, card)| Entrant { id, card, condition: Condition::default() })
        .collect()
}

fn minted(set: Set, count: u8, deal: u8) -> Collection {
    let mut pool = MemoryPool::new(set);
    let seed = |index| Seed::from_hash(<Sha2 as chimera_rules::Hasher>::sha256(&[deal, index]));
    numbered((0..count).map(|index| pool.draw(seed(index))))
}

fn gabimon(number: u32) -> Lineup {
    let card = Card::parse(Set::Gabimon, &number.to_string()).unwrap();
    Deck::single(Entrant { id: number, card, condition: Condition::default() })
}

fn percent(lineup: &Lineup, rivals: &Rivals) -> u64 {
    estimate(lineup, rivals, NATOMON).unwrap().win_percent
}

#[test]
fn an_estimate_comes_close_to_known_odds_and_leaves_out_the_players_own_decks() {
    let (me, rules) = (Some(Address([1; 20])), DeckLimits::of(Set::Gabimon));
    let duel = Played { id: 4, players: [me, None], lineups: [gabimon(900), gabimon(1)] };
    let rivals = Rivals::met_in([duel.clone(), duel], me, rules);
    // Of one species, a Shiny Gold has a bonus of 13 over a plain copy.
    let found = estimate(&gabimon(166), &rivals, rules).unwrap();
    assert!(found.win_percent.abs_diff(63) <= 4, "{found:?}");
    let [rival] = &found.rivals[..] else { panic!("{found:?}") };
    assert_eq!((rival.duel, rival.side, &*rival.deck), (Some(4), Some(Side::Second), "1"));
}

#[test]
fn no_rivals_or_an_illegal_deck_give_no_estimate() {
    let rules = DeckLimits::of(Set::Gabimon);
    assert_eq!(estimate(&gabimon(1), &Rivals::Decks(Vec::new()), rules), None);
    assert_eq!(estimate(&gabimon(1), &Rivals::Random, NATOMON), None);
}

#[test]
fn a_suggestion_is_legal_and_finds_the_strongest_cards() {
    let cards = numbered(natomon::heights().take(12).chain([GOD, ARTEFACT]).map(Card::Natomon));
    let lineup = suggest(&cards, &Rivals::Random, NATOMON).unwrap();
    assert_eq!(cards.lineup(&ids(&lineup), NATOMON).as_ref(), Ok(&lineup));
    assert!(lineup.cards().any(|entrant| entrant.card == Card::Natomon(GOD)), "{lineup:?}");
    assert!(percent(&lineup, &Rivals::Random) > 90);
}

#[test]
fn items_alone_or_another_set_make_no_deck() {
    let only = |height| numbered([Card::Natomon(height)]);
    assert_eq!(
        suggest(&only(ARTEFACT), &Rivals::Random, NATOMON),
        Err(NoDeck::NoFighter(Set::Natomon))
    );
    assert_eq!(
        suggest(&only(GOD), &Rivals::Random, ELEMENTAL),
        Err(NoDeck::NoFighter(Set::Elemental))
    );
    assert!(Rivals::likely_from(&only(ARTEFACT), NATOMON).is_empty());
}

#[test]
fn a_tier_cap_binds_the_suggestion_and_the_rivals() {
    let (cards, rules) =
        (minted(Set::Elemental, 40, 0), DeckLimits { tier_cap: Some(Tier::Common), ..ELEMENTAL });
    let (uncapped, Rivals::Decks(rivals)) = (ELEMENTAL, Rivals::likely_from(&cards, rules)) else {
        panic!("an account's decks are listed")
    };
    assert!(check_deck(&suggest(&cards, &Rivals::Random, uncapped).unwrap(), rules).is_err());
    assert_eq!(check_deck(&suggest(&cards, &Rivals::Random, rules).unwrap(), rules), Ok(()));
    assert!(
        !rivals.is_empty() && rivals.iter().all(|rival| check_deck(&rival.lineup, rules).is_ok())
    );
}

#[test]
fn a_gabimon_is_chosen_for_its_type() {
    let (cards, rules) = (minted(Set::Gabimon, 60, 0), DeckLimits::of(Set::Gabimon));
    for number in [1, 3000, 7000] {
        let chance = |card: &Entrant| match (card.card, gabimon(number).0[0].card.card) {
            (Card::Gabimon(ours), Card::Gabimon(theirs)) => ours.win_percent(theirs),
            _ => unreachable!(),
        };
        let rival = gabimon(number).cards().copied().collect();
        let rivals = Rivals::one(&Deck::single(number), &rival, rules).unwrap();
        let chosen = suggest(&cards, &rivals, rules).unwrap().0[0].card;
        assert_eq!(Some(chance(&chosen)), cards.cards().map(chance).max());
    }
}

/// Hands of 40 each, as two players might have minted.
#[test]
fn choosing_against_the_actual_rival_wins_more_than_choosing_against_random_decks() {
    let (mut blind, mut informed) = (0, 0);
    for deal in 0..6 {
        let (ours, theirs) = (minted(Set::Natomon, 40, deal), minted(Set::Natomon, 40, 100 + deal));
        let rival = ids(&suggest(&theirs, &Rivals::Random, NATOMON).unwrap());
        let rivals = Rivals::one(&rival, &theirs, NATOMON).unwrap();
        let odds = |against| percent(&suggest(&ours, against, NATOMON).unwrap(), &rivals);
        let (without, with) = (odds(&Rivals::Random), odds(&rivals));
        assert!(with + 3 >= without, "deal {deal}: {with}% against {without}%");
        (blind, informed) = (blind + without, informed + with);
    }
    assert!(informed >= blind + 6 * 5, "{informed} against {blind}");
}

#[test]
fn no_other_order_tactic_or_holder_does_clearly_better() {
    for deal in 0..3 {
        let (ours, theirs) = (minted(Set::Natomon, 30, deal), minted(Set::Natomon, 30, 100 + deal));
        let rivals = Rivals::likely_from(&theirs, NATOMON);
        let best = suggest(&ours, &rivals, NATOMON).unwrap();
        let mut others = Vec::new();
        for (place, slot) in best.0.iter().enumerate() {
            for tactic in Tactic::ALL {
                let mut other = best.clone();
                other.0[place] = Slot { tactic, ..slot.clone() };
                others.push(other);
            }
            for second in 0..place {
                let (mut reordered, mut handed_over) = (best.clone(), best.clone());
                reordered.0.swap(place, second);
                handed_over.0[place].items =
                    std::mem::replace(&mut handed_over.0[second].items, slot.items.clone());
                others.extend([reordered, handed_over]);
            }
        }
        for other in others.iter().filter(|other| check_deck(other, NATOMON).is_ok()) {
            let (found, possible) = (percent(&best, &rivals), percent(other, &rivals));
            assert!(found + 4 >= possible, "{} has {possible}%, not {found}%", ids(other));
        }
    }
}

#[test]
fn a_decks_listed_order_does_not_change_its_odds() {
    let (ours, theirs) = (minted(Set::Elemental, 10, 0), minted(Set::Elemental, 10, 1));
    let rivals = Rivals::likely_from(&theirs, ELEMENTAL);
    let mut squad = suggest(&ours, &rivals, ELEMENTAL).unwrap();
    let listed = estimate(&squad, &rivals, ELEMENTAL).unwrap().win_percent;
    squad.0.rotate_left(1);
    assert!(estimate(&squad, &rivals, ELEMENTAL).unwrap().win_percent.abs_diff(listed) <= 5);
}

#[test]
fn under_a_might_cap_the_suggestion_is_close_to_the_best_of_all_teams() {
    for deal in 0..3 {
        let lineup =
            suggest(&minted(Set::Natomon, 10, 100 + deal), &Rivals::Random, NATOMON).unwrap();
        let limits = DeckLimits { might_cap: lineup.might::<Sha2>(), ..NATOMON };
        let (ours, offer) =
            (minted(Set::Natomon, 14, deal), Rivals::Decks(vec![Rival { played: None, lineup }]));
        let odds = |deck: &Lineup| Some(estimate(deck, &offer, limits)?.win_percent);
        let found = odds(&suggest(&ours, &offer, limits).unwrap()).expect("it keeps to the cap");
        let teams = (1_u32..1 << 14).filter(|chosen| chosen.count_ones() <= 3).map(|chosen| {
            let cards = ours.cards().filter(|card| chosen >> (card.id - 1) & 1 == 1);
            Deck(
                cards.map(|&card| Slot { card, items: Vec::new(), tactic: Tactic::Best }).collect(),
            )
        });
        let best = teams.filter_map(|team| odds(&team)).max().unwrap();
        assert!(found + 5 >= best, "deal {deal}: {found}% against {best}%");
    }
}

#[test]
fn a_deck_is_found_under_any_cap_that_one_fits_and_else_the_reason_is_given() {
    for (set, squad) in [(Set::Natomon, None), (Set::Elemental, Some(3)), (Set::Elemental, Some(1))]
    {
        let cards = minted(set, 30, 0);
        let under = |cap| {
            let limits = DeckLimits { might_cap: Some(cap), squad, ..DeckLimits::of(set) };
            suggest(&cards, &Rivals::Random, limits)
        };
        let Err(NoDeck::AboveMightCap { least, cap: 0 }) = under(0) else { panic!("{set}") };
        assert_eq!(under(least).unwrap().might::<Sha2>(), Some(least));
        assert_eq!(under(least - 1), Err(NoDeck::AboveMightCap { least, cap: least - 1 }));
    }
}

#[test]
fn elementals_come_as_a_squad_where_the_player_has_three() {
    let size = |held, squad| {
        let limits = DeckLimits { squad, ..ELEMENTAL };
        suggest(&minted(Set::Elemental, held, 0), &Rivals::Random, limits).map(|deck| deck.0.len())
    };
    assert_eq!([size(2, None), size(3, None), size(9, Some(1))], [Ok(1), Ok(3), Ok(1)]);
    assert_eq!(size(2, Some(3)), Err(NoDeck::NoSquad { able: 2 }));
}

#[test]
fn a_shown_gabimon_does_worse_against_a_counter_than_against_a_random_card() {
    let lineup = gabimon(900);
    let blind = estimate(&lineup, &Rivals::Random, DeckLimits::of(Set::Gabimon)).unwrap();
    assert!(u64::from(odds_against_counter(&lineup).unwrap()) + 8 < blind.win_percent);
    let monster = suggest(&numbered([Card::Natomon(GOD)]), &Rivals::Random, NATOMON).unwrap();
    assert_eq!(odds_against_counter(&monster), None);
}

#[test]
fn a_rival_is_read_as_typed() {
    let alice = "5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY";
    let digits = "1".repeat(40);
    assert_eq!(" Recent".parse(), Ok(Against::Recent));
    assert_eq!("#4+5, 6".parse(), Ok(Against::Deck("4+5,6".parse().unwrap())));
    assert_eq!(digits.parse(), Ok(Against::Account(Address([0x11; 20]))));
    assert!(matches!(alice.parse(), Ok(Against::Account(_))));
    assert!(alice.replace('Y', "Z").parse::<Against>().unwrap_err().contains("typo"));
    assert!("bob".parse::<Against>().unwrap_err().contains("an account"));
}
