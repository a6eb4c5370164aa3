//! Which cards make a deck illegal. The rules say only that it is, and why.

use crate::{Refusal, names, text::listed};
use chimera_rules::{
    Deck, DeckError, DeckLimits, Sha2, Slot,
    elemental::Tier,
    protocol::{CardId, Entrant, Error, Lineup},
};
use std::fmt;

/// Refuses a lineup as the contract would, and names the cards at fault.
pub fn check_deck(lineup: &Lineup, limits: DeckLimits) -> Result<(), Fault> {
    Fault::check_size(&crate::ids(lineup))?;
    match limits.check::<Sha2, _>(lineup) {
        Ok(()) => Ok(()),
        Err(Error::IllegalDeck(error)) => {
            Err(Fault::of_cards(error, &fewest_with(error, lineup, limits), limits))
        }
        // Every card adds to a deck's might and size, so all are at fault.
        Err(error) => {
            let cards = lineup.cards().map(|card| card.id).collect();
            Err(Fault { cause: error.to_string(), error: error.into(), cards, advice: "" })
        }
    }
}

pub(crate) fn is_legal(lineup: &Lineup, limits: DeckLimits) -> bool {
    limits.check::<Sha2, _>(lineup).is_ok()
}

/// Takes cards out for as long as the rules give the same error, so that those left are its cause.
fn fewest_with(error: DeckError, lineup: &Lineup, limits: DeckLimits) -> Vec<Entrant> {
    let still_fails = |less: &Lineup| less.check::<Sha2>(limits.set, limits.tier_cap) == Err(error);
    // No two Elementals are a legal deck, so a squad's cards are tried one by one.
    let alone = lineup.0.iter().filter(|_| lineup.0.len() > 2).map(|slot| Deck(vec![slot.clone()]));
    match with_one_card_less(lineup).into_iter().rev().chain(alone).find(still_fails) {
        Some(less) => fewest_with(error, &less, limits),
        None => lineup.cards().copied().collect(),
    }
}

/// A fighter takes its items with it.
fn with_one_card_less(lineup: &Lineup) -> Vec<Lineup> {
    let mut lineups = Vec::new();
    for (place, slot) in lineup.0.iter().enumerate() {
        let mut less = lineup.clone();
        less.0.remove(place);
        lineups.push(less);
        for item in 0..slot.items.len() {
            let mut less = lineup.clone();
            less.0[place].items.remove(item);
            lineups.push(less);
        }
    }
    lineups
}

/// Why a deck can't be played. It displays as the cause, and then what to do.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Fault {
    /// What the contract would answer.
    pub error: Refusal,
    /// The cards at fault.
    pub cards: Vec<CardId>,
    cause: String,
    advice: &'static str,
}

impl Fault {
    /// The same for an older game's sealed deck, which can't be changed.
    pub fn at_reveal(&self) -> String {
        let prospect = match self.is_curable() {
            true => "Unless you get it back before the deadline, you forfeit",
            false => "A sealed deck can't be changed, so this one can never be revealed",
        };
        format!("{} {prospect}.", self.cause)
    }

    /// Whether the same deck could yet become legal, as it does when a card that was sold returns.
    pub fn is_curable(&self) -> bool {
        matches!(self.error, Refusal::NotOwner(_))
    }

    /// The part of the check that needs no card to be looked up. The cards at fault are those
    /// that come after the deck is full.
    pub fn check_size(deck: &Deck<CardId>) -> Result<(), Self> {
        let Err(error) = deck.check_size() else { return Ok(()) };
        let (mut kept, mut cards) = (Deck(Vec::new()), Vec::new());
        for slot in &deck.0 {
            kept.0.push(Slot { card: slot.card, items: Vec::new(), tactic: slot.tactic });
            if kept.check_size().is_err() {
                kept.0.pop();
                cards.extend([slot.card].iter().chain(&slot.items));
                continue;
            }
            let holder = kept.0.len() - 1;
            for &item in &slot.items {
                kept.0[holder].items.push(item);
                if kept.check_size().is_err() {
                    cards.extend(kept.0[holder].items.pop());
                }
            }
        }
        if cards.is_empty() {
            let (cause, advice) = ("The deck is empty.".into(), "Name at least one card.");
            return Err(Self { error: error.into(), cards, cause, advice });
        }
        const MOST_NAMED: usize = 6;
        let mut named: Vec<_> = cards.iter().take(MOST_NAMED).map(|id| format!("#{id}")).collect();
        named.extend((cards.len() > MOST_NAMED).then(|| "more".into()));
        let cause = format!(
            "A deck has at most 4 cards, of which at most 3 are monsters, so there is no room for {}.",
            listed(&named)
        );
        Err(Self { error: error.into(), cards, cause, advice: "Leave some out." })
    }

    /// `least` is the fewest cards that give `error`, each fighter before its items.
    fn of_cards(error: DeckError, least: &[Entrant], limits: DeckLimits) -> Self {
        use DeckError::*;
        // An item can't be in a deck without a holder, which is not to blame for it.
        let blamed = match (error, least) {
            (MonsterAsItem | WornOut | RepeatedItemClass, [_holder, items @ ..]) => items,
            (WrongSet | RepeatedCard, [.., last]) => std::slice::from_ref(last),
            _ => least,
        };
        let named = |cards: &[Entrant]| {
            let title = |card: &Entrant| format!("#{} {}", card.id, names::card(&card.card));
            listed(&cards.iter().map(title).collect::<Vec<_>>())
        };
        let who = named(blamed);
        let (cause, advice) = match error {
            RepeatedCard => (format!("{who} appears twice."), "Name each card once."),
            WrongSet => (
                format!("{who} is from another set than {}.", limits.set),
                "Use only cards of the set being played.",
            ),
            OneCardOnly => (
                format!("A Gabimon fights alone, so {who} can't play together."),
                "Name one card, with no items.",
            ),
            ItemAsMonster => (
                format!("{who} is an item, and can't fight."),
                "Attach it to a monster, as MONSTER+ITEM.",
            ),
            MonsterAsItem => (
                format!("{who} is a monster, and can't be held as an item."),
                "Separate monsters with commas.",
            ),
            RepeatedElement => (format!("{who} share an element."), "Keep one of each element."),
            TooManyItems => {
                let (holder, last) = (&blamed[..1], &blamed[blamed.len() - 1..]);
                let cause = format!("{} has no slot for {}.", named(holder), named(last));
                (cause, "Move or drop an item.")
            }
            RepeatedItemClass => (
                format!("{who} are of one class, and one monster holds both."),
                "Move or drop one.",
            ),
            WornOut => (format!("{who} has no durability left."), "Replace it."),
            AboveTierCap => {
                let cap = limits.tier_cap.map(Tier::name).unwrap_or_default();
                (format!("{who} is above the duel's cap, which is {cap}."), "Play a lower tier.")
            }
            Arenabot => (
                format!("{who} is an Arenabot, and they only play in tournaments."),
                "Use a number up to 9960.",
            ),
            Empty | TooManyCards | NotSquad => (error.to_string(), ""),
        };
        let cards = blamed.iter().map(|card| card.id).collect();
        Self { error: error.into(), cards, cause, advice }
    }
}

/// For the refusals that are about who holds a card, and not about the deck.
impl From<Refusal> for Fault {
    fn from(error: Refusal) -> Self {
        let (card, cause, advice) = match error {
            Refusal::NotOwner(id) => {
                (Some(id), format!("Card #{id} is not yours."), "Use a card that you own.")
            }
            Refusal::NoSuchCard(id) => (
                Some(id),
                format!("There is no card #{id}."),
                "Check the id: the card may have been burned.",
            ),
            _ => (None, error.to_string(), ""),
        };
        Self { error, cards: Vec::from_iter(card), cause, advice }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.cause, self.advice).trim_end())
    }
}

impl std::error::Error for Fault {}
