//! Estimates, and the search for a deck.

use chimera_play::{Against, Collection, DeckRules, Played, Rivals, estimate, ids, suggest};
use chimera_rules::{
    Card, Condition, Deck, Seed, Set, Sha2, Side, Slot, Tactic,
    elemental::Tier,
    natomon::{self, ARTEFACT, GOD},
    pool::MemoryPool,
    protocol::{Address, Entrant, Lineup},
};

const NATOMON: fn() -> DeckRules = || DeckRules::new(Set::Natomon, None);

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
    estimate(lineup, rivals, NATOMON()).unwrap().win_percent
}

#[test]
fn an_estimate_comes_close_to_known_odds_and_leaves_out_the_players_own_decks() {
    let (me, rules) = (Some(Address([1; 20])), DeckRules::new(Set::Gabimon, None));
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
    let rules = DeckRules::new(Set::Gabimon, None);
    assert_eq!(estimate(&gabimon(1), &Rivals::Decks(Vec::new()), rules), None);
    assert_eq!(estimate(&gabimon(1), &Rivals::Random, NATOMON()), None);
}

#[test]
fn a_suggestion_is_legal_and_finds_the_strongest_cards() {
    let cards = numbered(natomon::heights().take(12).chain([GOD, ARTEFACT]).map(Card::Natomon));
    let lineup = suggest(&cards, &Rivals::Random, NATOMON()).unwrap();
    assert_eq!(cards.lineup(&ids(&lineup), NATOMON()).as_ref(), Ok(&lineup));
    assert!(lineup.cards().any(|entrant| entrant.card == Card::Natomon(GOD)), "{lineup:?}");
    assert!(percent(&lineup, &Rivals::Random) > 90);
}

#[test]
fn items_alone_or_another_set_make_no_deck() {
    let only = |height| numbered([Card::Natomon(height)]);
    assert_eq!(suggest(&only(ARTEFACT), &Rivals::Random, NATOMON()), None);
    assert_eq!(suggest(&only(GOD), &Rivals::Random, DeckRules::new(Set::Gabimon, None)), None);
    assert!(Rivals::likely_from(&only(ARTEFACT), NATOMON()).is_empty());
}

#[test]
fn a_tier_cap_binds_the_suggestion_and_the_rivals() {
    let (cards, rules) =
        (minted(Set::Elemental, 40, 0), DeckRules::new(Set::Elemental, Some(Tier::Common)));
    let (uncapped, Rivals::Decks(rivals)) =
        (DeckRules::new(Set::Elemental, None), Rivals::likely_from(&cards, rules))
    else {
        panic!("an account's decks are listed")
    };
    assert!(rules.check(&suggest(&cards, &Rivals::Random, uncapped).unwrap()).is_err());
    assert_eq!(rules.check(&suggest(&cards, &Rivals::Random, rules).unwrap()), Ok(()));
    assert!(!rivals.is_empty() && rivals.iter().all(|rival| rules.check(&rival.lineup).is_ok()));
}

#[test]
fn a_gabimon_is_chosen_for_its_type() {
    let (cards, rules) = (minted(Set::Gabimon, 60, 0), DeckRules::new(Set::Gabimon, None));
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
        let rival = ids(&suggest(&theirs, &Rivals::Random, NATOMON()).unwrap());
        let rivals = Rivals::one(&rival, &theirs, NATOMON()).unwrap();
        let odds = |against| percent(&suggest(&ours, against, NATOMON()).unwrap(), &rivals);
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
        let rivals = Rivals::likely_from(&theirs, NATOMON());
        let best = suggest(&ours, &rivals, NATOMON()).unwrap();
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
        for other in others.iter().filter(|other| NATOMON().check(other).is_ok()) {
            let (found, possible) = (percent(&best, &rivals), percent(other, &rivals));
            assert!(found + 4 >= possible, "{} has {possible}%, not {found}%", ids(other));
        }
    }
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
