//! How a difference is put to a reader: the name of each fact, and its value in plain words.

use chimera_play::{
    Contest, Event, ids, json::to_hex, older::encodings::Proposal, view::EventFields,
};
use chimera_rules::{
    Card, Outcome, Seed, Set, Side,
    protocol::{
        Account, Address, Beacon, CardRecord, ContestEvent, Defence, Error, Predecessor, Settings,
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
shown_as_they_print!(i64, u32, u64, u128, usize, String, Address, Seed, Error);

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

impl Facts for Settings {
    fn facts(&self) -> Value {
        let prices = Set::ALL.map(|set| (set.to_string(), self.prices[set as usize].facts()));
        json!({
            "prices": Map::from_iter(prices), "base_fee": self.fees.base.facts(),
            "card_fee": self.fees.card.facts(), "draw_fee": self.fees.draw.facts(),
            "bond": self.bond.facts(), "royalty": self.royalty, "pot_share": self.pot_share,
            "delay": self.delay, "tournament_period": self.tournament_period,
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

impl Facts for Predecessor {
    fn facts(&self) -> Value {
        json!({ "contract": self.contract, "cards": self.cards, "beacon": self.beacon.facts() })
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

impl Facts for Contest {
    fn facts(&self) -> Value {
        let (terms, recorded) = (&self.terms, self.recorded());
        let decks = Side::BOTH.map(|side| self.lineup(side).map(|deck| ids(deck).to_string()));
        json!({
            "status": self.status(), "players": Side::BOTH.map(|side| self.account(side)),
            "keys": Side::BOTH.map(|side| self.key(side)), "decks": decks,
            "stake": terms.stake.facts(), "opponent": terms.opponent, "tier_cap": terms.tier_cap,
            "might_cap": terms.might_cap, "window": terms.window(), "deadline": self.deadline(),
            "last_call_ends": self.last_call_ends(), "request": self.request(),
            "length": recorded.length, "recorded_in_block": recorded.block,
            "commitment": self.seal.map(|seal| to_hex(&seal.commitment)),
        })
    }
}

impl Facts for ContestEvent {
    fn facts(&self) -> Value {
        match self {
            Self::Opened { .. } => "an opening".into(),
            Self::Accepted { .. } => "an acceptance".into(),
            Self::Advanced { .. } => "a transcript".into(),
            Self::Cancelled { expires } => json!({ "deadline": expires }),
            Self::Hurried { against, due } => json!({ "hurried_side": against, "deadline": due }),
            Self::LastCall { ends } => json!({ "a_last_call_until_block": ends }),
            Self::Closed { forfeited_by } => json!({ "forfeiting_side": forfeited_by }),
            Self::Fought { .. } | Self::Voided | Self::Settled { .. } => "a result".into(),
        }
    }
}

impl Facts for Event {
    fn facts(&self) -> Value {
        let mut facts = json!(EventFields::of(self.clone()));
        // The API's events leave these out.
        if let Self::ChallengeFought { outcome, .. }
        | Self::LadderEntered { defence: Some(Defence { outcome, .. }), .. } = self
        {
            (facts["turns"], facts["hp_left"]) = (json!(outcome.turns), json!(outcome.hp_left));
        }
        facts
    }
}
