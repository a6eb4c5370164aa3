//! What a player asked for, written as the command that asks for it.
//!
//! The command line saves this text with each pending transaction, and finds the transaction by it
//! when the command is run again. So the wording must not change between releases.

use crate::{Action, CardOffer, amount};
use chimera_rules::{
    Deck, ParseDeckError, Set,
    elemental::Tier,
    protocol::{Address, Amount, CardId, DuelId, MatchId},
};
use std::{fmt, str::FromStr};

/// What the player typed, without what is chosen afresh on each try: a salt, or a suggested deck.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Intent {
    /// An action that is the same on every try.
    Exactly(Action),
    /// Each try has a new salt, and so a new commitment.
    OpenDuel {
        set: Set,
        deck: DeckChoice,
        stake: Amount,
        opponent: Option<Address>,
        tier_cap: Option<Tier>,
    },
    AcceptDuel {
        duel: DuelId,
        deck: DeckChoice,
    },
    RevealDuel {
        duel: DuelId,
    },
    Buy {
        id: CardId,
    },
    /// Each try has a new salt and a new key.
    OpenMatch {
        deck: DeckChoice,
        stake: Amount,
        opponent: Option<Address>,
        fame_cap: Option<u32>,
    },
    /// Each try has a new key.
    AcceptMatch {
        id: MatchId,
        deck: DeckChoice,
    },
    Challenge {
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
            Self::OpenDuel { set, deck, stake, opponent, tier_cap } => {
                write!(f, "duel open {set} {deck}")?;
                write_offer(f, *stake, *opponent)?;
                if let Some(tier) = tier_cap {
                    write!(f, " --tier-cap {tier}")?;
                }
                Ok(())
            }
            Self::AcceptDuel { duel, deck } => write!(f, "duel accept {duel} {deck}"),
            Self::RevealDuel { duel } => write!(f, "duel reveal {duel}"),
            Self::Buy { id } => write!(f, "buy {id}"),
            Self::OpenMatch { deck, stake, opponent, fame_cap } => {
                write!(f, "match open {deck}")?;
                write_offer(f, *stake, *opponent)?;
                fame_cap.map_or(Ok(()), |cap| write!(f, " --fame-cap {cap}"))
            }
            Self::AcceptMatch { id, deck } => write!(f, "match accept {id} {deck}"),
            Self::Challenge { deck } => write!(f, "challenge {deck}"),
        }
    }
}

fn write_offer(
    f: &mut fmt::Formatter<'_>,
    stake: Amount,
    opponent: Option<Address>,
) -> fmt::Result {
    if stake > 0 {
        write!(f, " --stake {}", amount::format(stake))?;
    }
    opponent.map_or(Ok(()), |opponent| write!(f, " --opponent {opponent}"))
}

/// Never shows a sealed deck or a salt.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.clone() {
            Self::Mint { set, count } => write!(f, "mint {set} --count {count}"),
            Self::Fuse { cards: [first, second] } => write!(f, "fuse {first} {second}"),
            Self::Evolve { cards: [first, second, third] } => {
                write!(f, "evolve {first} {second} {third}")
            }
            Self::Challenge { deck } => Intent::Challenge { deck: DeckChoice::Deck(deck) }.fmt(f),
            Self::OpenDuel { set, .. } => write!(f, "duel open {set}"),
            Self::AcceptDuel { duel, deck } => {
                Intent::AcceptDuel { duel, deck: DeckChoice::Deck(deck) }.fmt(f)
            }
            Self::RevealDuel { duel, .. } => Intent::RevealDuel { duel }.fmt(f),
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
                Intent::AcceptMatch { id, deck: DeckChoice::Deck(deck) }.fmt(f)
            }
            Self::RevealMatch { id, .. } | Self::AdvanceMatch { id, .. } => {
                write!(f, "match play {id}")
            }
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
