//! What a player asked for, written as the command that asks for it.
//!
//! The command line saves this text with each pending transaction, and finds the transaction by it
//! when the command is run again. So the wording must not change between releases.

use crate::{Action, CardOffer, MightCap, amount};
use chimera_rules::{
    Deck, ParseDeckError, Set,
    elemental::Tier,
    protocol::{Address, Amount, CardId, ContestId, Kind},
};
use std::{fmt, str::FromStr};

/// What the player typed, without what is chosen afresh on each try: a match's key, or a suggested
/// deck.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Intent {
    /// An action that is the same on every try.
    Exactly(Action),
    Open {
        kind: Kind,
        set: Set,
        deck: DeckChoice,
        stake: Amount,
        opponent: Option<Address>,
        tier_cap: Option<Tier>,
        might_cap: Option<MightCap>,
    },
    Accept {
        id: ContestId,
        deck: DeckChoice,
    },
    Buy {
        id: CardId,
    },
    Challenge {
        deck: DeckChoice,
    },
    Ladder {
        set: Set,
        deck: DeckChoice,
    },
}

/// A deck, or `auto` for a suggested one.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum DeckChoice {
    Auto,
    Deck(Deck<CardId>),
}

impl FromStr for DeckChoice {
    type Err = ParseDeckError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().eq_ignore_ascii_case("auto") {
            true => Ok(Self::Auto),
            false => text.parse().map(Self::Deck),
        }
    }
}

impl fmt::Display for DeckChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Deck(deck) => deck.fmt(f),
        }
    }
}

impl fmt::Display for Intent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(action) => action.fmt(f),
            Self::Open { kind, set, deck, stake, opponent, tier_cap, might_cap } => {
                match kind {
                    Kind::Duel => write!(f, "duel open {set} {deck}")?,
                    Kind::Match => write!(f, "match open {deck}")?,
                }
                write_flag(f, "stake", (*stake > 0).then(|| amount::format(*stake)))?;
                write_flag(f, "opponent", *opponent)?;
                write_flag(f, "tier-cap", *tier_cap)?;
                write_flag(f, "might-cap", *might_cap)
            }
            Self::Accept { id, deck } => write!(f, "{} accept {} {deck}", id.kind, id.number),
            Self::Buy { id } => write!(f, "buy {id}"),
            Self::Challenge { deck } => write!(f, "challenge {deck}"),
            Self::Ladder { set, deck } => write!(f, "ladder {set} {deck}"),
        }
    }
}

fn write_flag(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    value: Option<impl fmt::Display>,
) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " --{name} {value}"))
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.clone() {
            Self::Mint { set, count } => write!(f, "mint {set} --count {count}"),
            Self::Fuse { cards: [first, second] } => write!(f, "fuse {first} {second}"),
            Self::Evolve { cards: [first, second, third] } => {
                write!(f, "evolve {first} {second} {third}")
            }
            Self::Challenge { deck } => Intent::Challenge { deck: DeckChoice::Deck(deck) }.fmt(f),
            Self::EnterLadder { set, deck } => {
                Intent::Ladder { set, deck: DeckChoice::Deck(deck) }.fmt(f)
            }
            Self::OpenDuel { set, .. } => write!(f, "duel open {set}"),
            Self::AcceptDuel { duel, deck, .. } => {
                Intent::Accept { id: Kind::Duel.id(duel), deck: DeckChoice::Deck(deck) }.fmt(f)
            }
            Self::RevealDuel { duel, .. } => write!(f, "duel reveal {duel}"),
            Self::CloseDuel { duel } => write!(f, "duel close {duel}"),
            Self::Transfer { id, to } => write!(f, "transfer {id} {to}"),
            Self::Approve { id, operator, approved } => {
                let scope = id.map_or("--all".into(), |id| id.to_string());
                write!(f, "approve {operator} {scope}{}", if approved { "" } else { " --revoke" })
            }
            Self::Offer { id, price: Some(price) } => {
                write!(f, "sell {id} {}", amount::format(price.0))
            }
            Self::Offer { id, price: None } => write!(f, "unsell {id}"),
            Self::Buy { id, .. } => Intent::Buy { id }.fmt(f),
            Self::Sponsor { amount } => {
                write!(f, "tournament sponsor {}", amount::format(amount.0))
            }
            Self::Claim { id } => write!(f, "claim {id}"),
            Self::RequestDraw => f.write_str("tournament draw"),
            Self::Withdraw => f.write_str("withdraw"),
            Self::Settle => f.write_str("settle"),
            Self::MapAccount => f.write_str("map the account"),
            Self::CancelDuel { duel } => write!(f, "duel cancel {duel}"),
            Self::OfferMany { offers } => {
                let at_one_price = offers.chunk_by(|first, next| first.price == next.price);
                f.write_str(&at_one_price.map(offer_command).collect::<Vec<_>>().join("; "))
            }
            Self::ClaimMany { ids } => write!(f, "claim {}", join(ids, " ")),
            Self::WithdrawTo { to, .. } => write!(f, "withdraw --to {to}"),
            Self::SetName { name } if name.is_empty() => f.write_str("name --clear"),
            Self::SetName { name } => write!(f, "name {name}"),
            Self::OpenMatch { .. } => f.write_str("match open"),
            Self::CancelMatch { id } => write!(f, "match cancel {id}"),
            Self::AcceptMatch { id, deck, .. } => {
                Intent::Accept { id: Kind::Match.id(id), deck: DeckChoice::Deck(deck) }.fmt(f)
            }
            Self::RevealMatch { id, .. } | Self::AdvanceMatch { id, .. } => {
                write!(f, "match play {id}")
            }
            Self::HurryMatch { id } => write!(f, "match hurry {id}"),
            Self::CloseMatch { id } => write!(f, "match close {id}"),
        }
    }
}

/// `offers` share one price.
fn offer_command(offers: &[CardOffer]) -> String {
    let ids = offers.iter().map(|offer| offer.id);
    match offers.first().and_then(|offer| offer.price) {
        Some(price) => format!("sell {} {}", join(ids, ","), amount::format(price.0)),
        None => format!("unsell {}", join(ids, " ")),
    }
}

fn join(ids: impl IntoIterator<Item = CardId>, separator: &str) -> String {
    ids.into_iter().map(|id| id.to_string()).collect::<Vec<_>>().join(separator)
}
