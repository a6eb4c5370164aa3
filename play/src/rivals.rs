//! The decks that a deck is tried against.

use crate::{
    Collection, Contest, Fault, Refusal, address,
    ladder::{Field, Seated},
    legality::is_legal,
    odds::nth_seed,
    search,
};
use chimera_rules::{
    Deck, DeckError, DeckLimits, Hasher, Seed, Set, Sha2, Side, Slot, Tactic,
    pool::MemoryPool,
    protocol::{Address, CardId, DuelId, Entrant, Lineup},
};
use codec::{Decode, Encode};
use std::str::FromStr;

/// How many of a set's latest fought duels count as recent.
pub const RECENT_DUELS: usize = 10;
/// Under a might cap, each random rival is the first of this many decks that keeps to the cap, or
/// else the weakest of them.
const TRIES_UNDER_CAP: usize = 8;

/// Whom a player wants to be tried against, as they type it.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Against {
    /// `random`: decks as mints would give them.
    Random,
    /// `recent`: what others played in the [`RECENT_DUELS`].
    Recent,
    /// `ladder`: the seats that each deck would meet there.
    Ladder,
    /// One deck of anyone's cards.
    Deck(Deck<CardId>),
    /// The strongest decks among an account's cards.
    Account(Address),
}

impl FromStr for Against {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // No deck is written with as many letters and digits in a row as an address is.
        let is_address = text.trim().len() > 20 && text.trim().chars().all(char::is_alphanumeric);
        match &*text.trim().to_lowercase() {
            "random" => Ok(Self::Random),
            "recent" => Ok(Self::Recent),
            "ladder" => Ok(Self::Ladder),
            _ if is_address => {
                address::parse(text).map(Self::Account).map_err(|error| error.to_string())
            }
            _ => text.parse().map(Self::Deck).map_err(|error| {
                format!(
                    "Give a deck, an account, `ladder`, `recent` or `random`. As a deck, {error}."
                )
            }),
        }
    }
}

/// Who played what in a duel.
#[derive(Clone, Debug)]
pub struct Played {
    pub id: DuelId,
    pub players: [Option<Address>; 2],
    pub lineups: [Lineup; 2],
}

impl Played {
    /// `None` until both decks are known.
    pub fn of(duel: &Contest) -> Option<Self> {
        let players = Side::BOTH.map(|side| duel.account(side));
        Some(Self { id: duel.id.number, players, lineups: duel.lineups()?.map(Lineup::clone) })
    }
}

/// A deck to be tried against.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Rival {
    /// The duel that it was played in and its side, if it was.
    pub played: Option<(DuelId, Side)>,
    pub lineup: Lineup,
}

impl From<&Seated> for Rival {
    fn from(seat: &Seated) -> Self {
        Self { played: None, lineup: seat.lineup.clone() }
    }
}

/// What [`Against`] comes to, once the cards have been read.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub enum Rivals {
    /// Decks as mints would give them, with as many fighters as the player's.
    Random,
    /// Legal decks, which count equally. There may be none.
    Decks(Vec<Rival>),
    /// Each deck meets the seats that are nearest to it in might.
    Ladder(Field),
}

impl Rivals {
    /// One deck, whose cards are looked up in `cards`, whoever holds them.
    pub fn one(deck: &Deck<CardId>, cards: &Collection, limits: DeckLimits) -> Result<Self, Fault> {
        let lineup = cards.lineup(deck, limits).map_err(|fault| match fault.error {
            Refusal::NotOwner(id) => Refusal::NoSuchCard(id).into(),
            _ => fault,
        })?;
        Ok(Self::Decks(vec![Rival { played: None, lineup }]))
    }

    /// The deck of an offer, which its accepter will meet.
    pub fn of_offer(offer: &Contest) -> Self {
        let lineup = offer.lineup(Side::First).cloned();
        Self::Decks(lineup.map(|lineup| Rival { played: None, lineup }).into_iter().collect())
    }

    /// What `player` would meet by entering a ladder that has these `seats`, newest first.
    pub fn on_ladder(seats: Vec<Seated>, player: Address) -> Self {
        Self::Ladder(Field::new(seats, player))
    }

    /// The distinct ones among `rivals` that could be met within `limits`.
    fn among(rivals: impl IntoIterator<Item = Rival>, limits: DeckLimits) -> Self {
        let mut kept: Vec<Rival> = Vec::new();
        for rival in rivals {
            if is_legal(&rival.lineup, limits)
                && kept.iter().all(|seen| seen.lineup != rival.lineup)
            {
                kept.push(rival);
            }
        }
        Self::Decks(kept)
    }

    /// What others than `player` brought to these duels.
    pub fn met_in(
        duels: impl IntoIterator<Item = Played>,
        player: Option<Address>,
        limits: DeckLimits,
    ) -> Self {
        let mut rivals = Vec::new();
        for Played { id, players, lineups } in duels {
            for (side, lineup) in Side::BOTH.into_iter().zip(lineups) {
                if player.is_none() || players[side.index()] != player {
                    rivals.push(Rival { played: Some((id, side)), lineup });
                }
            }
        }
        Self::among(rivals, limits)
    }

    /// What the holder of these cards is likely to play: a few of their strongest decks.
    pub fn likely_from(cards: &Collection, limits: DeckLimits) -> Self {
        let lineups = search::strongest(cards, limits);
        Self::among(lineups.into_iter().map(|lineup| Rival { played: None, lineup }), limits)
    }

    /// The listed rivals that a deck of so many `fighters` can meet. Elementals meet only as many
    /// as they are.
    pub(crate) fn able_to_meet(&self, set: Set, fighters: usize) -> Vec<Rival> {
        let mut rivals = match self {
            Self::Random => Vec::new(),
            Self::Decks(rivals) => rivals.clone(),
            Self::Ladder(field) => field.seats.iter().map(Rival::from).collect(),
        };
        rivals.retain(|rival| set != Set::Elemental || rival.lineup.0.len() == fighters);
        rivals
    }

    /// Whether there is nothing to be tried against.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Random => false,
            Self::Decks(rivals) => rivals.is_empty(),
            Self::Ladder(field) => field.seats.is_empty(),
        }
    }
}

/// Decks of `fighters` as mints would give them, each with a seed for its duel. Another `series`
/// gives other decks. `fighters` must be a number that a legal deck can have.
pub(crate) fn random_decks(
    limits: DeckLimits,
    fighters: usize,
    series: &[u8],
) -> Box<dyn Iterator<Item = (Lineup, Seed)>> {
    let decks = uncapped_decks(limits, fighters, series);
    let Some(cap) = limits.might_cap else { return Box::new(decks) };
    let excess = move |deck: &Lineup| deck.might::<Sha2>().unwrap_or(0).saturating_sub(cap);
    Box::new(decks.filter_map(move |(_, seed)| {
        let tries = uncapped_decks(limits, fighters, &seed.to_bytes()).take(TRIES_UNDER_CAP);
        tries.min_by_key(|(deck, _)| excess(deck))
    }))
}

fn uncapped_decks(
    DeckLimits { set, tier_cap, .. }: DeckLimits,
    fighters: usize,
    series: &[u8],
) -> impl Iterator<Item = (Lineup, Seed)> + use<> {
    let mut pool = MemoryPool::new(set);
    let mut seed = Seed::from_hash(Sha2::sha256(series));
    std::iter::repeat_with(move || {
        let mut deck = Deck(Vec::new());
        while deck.0.len() < fighters {
            let card = Entrant { id: 0, card: pool.draw(seed), condition: Default::default() };
            deck.0.push(Slot { card, items: Vec::new(), tactic: Tactic::Best });
            let verdict = match deck.check::<Sha2>(set, tier_cap) {
                // Two Elementals are on their way to being a squad.
                Err(DeckError::NotSquad) => Deck::single(card).check::<Sha2>(set, tier_cap),
                verdict => verdict,
            };
            if verdict.is_err() {
                deck.0.pop();
            }
            seed = nth_seed(seed, 0);
        }
        (deck, nth_seed(seed, 1))
    })
}
