//! What would spoil a sealed deck. It must still be legal at its reveal, or its opener forfeits.

use crate::{Collection, text::listed};
use chimera_rules::{Deck, Sha2, protocol::CardId};

/// What to say after any risks that spoil a deck.
pub const PENALTY: &str = "A duel or a match that you can't reveal costs you its stake and bond.";

/// What a deck is sealed for. Each has a sequence of ids of its own.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Contest {
    Duel,
    Match,
}

/// A deck that a player has committed to a duel or a match, and has yet to reveal.
#[derive(Clone, Debug)]
pub struct Sealed {
    pub contest: Contest,
    /// `None` while its opening is on its way to the chain.
    pub id: Option<u32>,
    pub deck: Deck<CardId>,
}

/// What a player is about to do.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// Sell, give away or burn these cards.
    Part(&'a [CardId]),
    /// Accept a duel or a match, or fight a challenge with this deck.
    Fight(&'a Deck<CardId>),
    /// Reveal the deck of this duel or match.
    Reveal(Contest, u32),
    /// Open a duel or a match with this deck.
    Seal(&'a Deck<CardId>),
}

/// Something to tell a player before a [`Step`].
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Risk {
    /// The cards that it is about.
    pub cards: Vec<CardId>,
    /// Whether it could make a sealed deck illegal. If not, it only gives part of one away.
    pub spoils: bool,
    pub message: String,
}

/// The risks of a step, for a player who holds `own` and has sealed these decks.
pub fn risks(step: Step<'_>, sealed: &[Sealed], own: &Collection) -> Vec<Risk> {
    match step {
        Step::Part(cards) => parted(cards, sealed, own),
        Step::Fight(deck) => [worn_out(deck, sealed, own), shown(deck, sealed, own)].concat(),
        Step::Reveal(contest, id) => {
            let (this, others): (Vec<_>, Vec<_>) = sealed
                .iter()
                .cloned()
                .partition(|sealed| (sealed.contest, sealed.id) == (contest, Some(id)));
            this.iter().flat_map(|this| worn_out(&this.deck, &others, own)).collect()
        }
        Step::Seal(deck) => [worn_out(deck, sealed, own), for_sale(deck, own)].concat(),
    }
}

impl Sealed {
    fn holds(&self, card: CardId) -> bool {
        self.deck.cards().any(|&id| id == card)
    }

    fn name(&self) -> String {
        let noun = if self.contest == Contest::Duel { "duel" } else { "match" };
        self.id.map_or(format!("the {noun} that you are opening"), |id| format!("{noun} {id}"))
    }
}

fn spoiling(card: CardId, message: String) -> Risk {
    Risk { cards: vec![card], spoils: true, message }
}

/// The names of the duels that need this card.
fn needing(card: CardId, sealed: &[Sealed]) -> Vec<String> {
    sealed.iter().filter(|sealed| sealed.holds(card)).map(Sealed::name).collect()
}

fn parted(cards: &[CardId], sealed: &[Sealed], own: &Collection) -> Vec<Risk> {
    let risk = |&card: &CardId| {
        own.card(card)?;
        let duels = needing(card, sealed);
        let message = format!("Card #{card} is in your deck for {}.", listed(&duels));
        (!duels.is_empty()).then(|| spoiling(card, message))
    };
    cards.iter().filter_map(risk).collect()
}

/// The items that one more fight would leave with too few for their duels.
fn worn_out(deck: &Deck<CardId>, sealed: &[Sealed], own: &Collection) -> Vec<Risk> {
    let risk = |&id: &CardId| {
        let (item, duels) = (own.card(id)?, needing(id, sealed));
        let left = usize::from(item.card.durability_left::<Sha2>(item.condition)?);
        let message =
            format!("This would wear out item #{id} before its part in {}.", listed(&duels));
        (1..=duels.len()).contains(&left).then(|| spoiling(id, message))
    };
    deck.0.iter().flat_map(|slot| &slot.items).filter_map(risk).collect()
}

fn for_sale(deck: &Deck<CardId>, own: &Collection) -> Vec<Risk> {
    let risk = |&card| {
        spoiling(card, format!("Card #{card} is for sale, and may be bought before you reveal."))
    };
    deck.cards().filter(|&&card| own.is_for_sale(card)).map(risk).collect()
}

fn shown(deck: &Deck<CardId>, sealed: &[Sealed], own: &Collection) -> Vec<Risk> {
    let risk = |sealed: &Sealed| {
        let is_shared = |&card: &CardId| sealed.holds(card) && own.card(card).is_some();
        let cards: Vec<_> = deck.cards().copied().filter(is_shared).collect();
        let named = listed(&cards.iter().map(|id| format!("#{id}")).collect::<Vec<_>>());
        let message = format!(
            "Everyone will see {named}, which your deck for {} keeps secret.",
            sealed.name()
        );
        (!cards.is_empty()).then_some(Risk { cards, spoils: false, message })
    };
    sealed.iter().filter_map(risk).collect()
}
