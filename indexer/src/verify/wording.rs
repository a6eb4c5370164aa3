//! How a difference is put to a reader: the name of each fact, and its value in plain words.

use chimera_play::{Event, ids, json::to_hex, view::EventFields};
use chimera_rules::{
    Card, Outcome, Seed, Set, Side,
    protocol::{
        Account, Address, Beacon, CardRecord, ErrorV2, Match, MatchEvent, Moment, Proposal,
        Settings,
    },
};
use serde_json::{Map, Value, json};

/// Something that `verify` compares: a plain value, or a record that is an object of named facts.
pub(super) trait Facts: PartialEq {
    fn facts(&self) -> Value;
}

/// Cuts two records down to the facts in which they differ.
pub(super) fn differing(mut first: Value, mut second: Value) -> [Value; 2] {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, &mut second) {
        let whole_first = first.clone();
        first.retain(|name, fact| second.get(name) != Some(fact));
        second.retain(|name, fact| whole_first.get(name) != Some(fact));
    }
    [first, second]
}

/// `none`, `5`, or `period 3 and genesis time 1727521075`.
pub(super) fn words(facts: &Value) -> String {
    let nested = |fact: &Value| match fact {
        Value::Object(_) | Value::Array(_) => format!("({})", words(fact)),
        plain => words(plain),
    };
    match facts {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(nested).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => {
            let named =
                |(name, fact): (&String, _)| format!("{} {}", name.replace('_', " "), nested(fact));
            fields.iter().map(named).collect::<Vec<_>>().join(" and ")
        }
        number => number.to_string(),
    }
}

macro_rules! shown_as_they_print {
    ($($type:ty),+) => {
        $(impl Facts for $type {
            fn facts(&self) -> Value {
                self.to_string().into()
            }
        })+
    };
}
shown_as_they_print!(i64, u32, u64, u128, usize, String, Address, Seed, ErrorV2);

impl<T: Facts> Facts for &T {
    fn facts(&self) -> Value {
        T::facts(self)
    }
}

impl<T: Facts> Facts for Option<T> {
    fn facts(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::facts)
    }
}

impl<T: Facts, E: Facts> Facts for Result<T, E> {
    fn facts(&self) -> Value {
        self.as_ref().map_or_else(|error| json!({ "the refusal": [error.facts()] }), T::facts)
    }
}

/// The contract gives even one match as a page of them.
impl Facts for Vec<Match> {
    fn facts(&self) -> Value {
        self.first().facts()
    }
}

impl Facts for Settings {
    fn facts(&self) -> Value {
        let prices = Set::ALL.map(|set| (set.to_string(), self.prices[set as usize].facts()));
        json!({
            "prices": Map::from_iter(prices), "base_fee": self.fees.base.facts(),
            "card_fee": self.fees.card.facts(), "draw_fee": self.fees.draw.facts(),
            "bond": self.bond.facts(), "royalty": self.royalty, "pot_share": self.pot_share,
            "delay": self.delay, "reveal_window": self.reveal_window,
            "tournament_period": self.tournament_period,
        })
    }
}

impl Facts for Beacon {
    fn facts(&self) -> Value {
        json!({ "public_key": to_hex(&self.key), "genesis_time": self.genesis, "period": self.period })
    }
}

impl Facts for Proposal {
    fn facts(&self) -> Value {
        let mut facts = self.beacon.facts();
        facts["effective_at"] = self.effective_at.into();
        facts
    }
}

impl Facts for Account {
    fn facts(&self) -> Value {
        json!({ "cards": self.cards, "credit": self.credit.facts(), "fame": self.fame })
    }
}

impl Facts for Card {
    fn facts(&self) -> Value {
        format!("{} {self}", self.set()).into()
    }
}

impl Facts for CardRecord {
    fn facts(&self) -> Value {
        json!({
            "owner": self.owner, "card": self.card.facts(), "wear": self.condition.wear,
            "levels_gained": self.condition.wins, "approved": self.approved,
            "price": self.price.facts(),
        })
    }
}

impl Facts for Outcome {
    fn facts(&self) -> Value {
        json!(self)
    }
}

impl Facts for Moment {
    fn facts(&self) -> Value {
        json!({ "time": self.time, "block": self.block })
    }
}

impl Facts for Match {
    fn facts(&self) -> Value {
        let (terms, recorded) = (&self.terms, self.recorded());
        let decks = Side::BOTH.map(|side| self.lineup(side).map(|deck| ids(deck).to_string()));
        json!({
            "status": self.status(), "players": Side::BOTH.map(|side| self.player(side)),
            "keys": Side::BOTH.map(|side| self.key(side)), "decks": decks,
            "commitment": to_hex(&terms.commitment), "stake": terms.stake.facts(),
            "opponent": terms.opponent, "fame_cap": terms.fame_cap, "window": terms.window,
            "newest_card": self.newest_card, "deadline": self.deadline().facts(),
            "length": recorded.length, "recorded_in_block": recorded.block, "outcome": self.outcome(),
        })
    }
}

impl Facts for MatchEvent {
    fn facts(&self) -> Value {
        match self {
            Self::Hurried { against, due } => {
                json!({ "hurried_side": against, "deadline": due.facts() })
            }
            Self::Closed { forfeited_by } => json!({ "forfeiting_side": forfeited_by }),
            _ => "another event".into(),
        }
    }
}

impl Facts for Event {
    fn facts(&self) -> Value {
        let mut facts = json!(EventFields::of(self.clone()));
        // The API's events leave these out.
        if let Self::DuelFought { outcome, .. } | Self::ChallengeFought { outcome, .. } = self {
            (facts["turns"], facts["hp_left"]) = (json!(outcome.turns), json!(outcome.hp_left));
        }
        facts
    }
}
