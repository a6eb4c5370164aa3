//! What has lately happened to an account, from the items of its inbox.

use super::{Names, News};
use crate::{online::Online, output::merged};
use chimera_play::json::Money;
use serde::Deserialize;
use serde_json::{Value, json};

/// What an event meant for the account.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Effect {
    credited: Option<Money>,
    lost_stake: Option<Money>,
    rating_change: Option<f64>,
}

/// An item of an inbox.
pub struct Happening {
    /// The API's item, with its sentence in `text`.
    pub json: Value,
    pub line: String,
}

pub async fn lately(online: &Online<'_>, items: &[Value]) -> Vec<Happening> {
    let names = Names::look_up(online, items.iter().map(|item| &item["event"])).await;
    let tell = |item: &Value| {
        let news = News::read(&item["event"]);
        let effect = Effect::deserialize(item).unwrap_or_default().sentence(&names);
        let text = news.sentence(&names) + &effect;
        let line = format!("{}  {text}", news.date());
        Happening { json: merged(item.clone(), json!({ "text": text })), line }
    };
    items.iter().map(tell).collect()
}

impl Effect {
    /// Empty, or a sentence with a space before it.
    fn sentence(&self, names: &Names) -> String {
        let money = |amount: Option<Money>| amount.filter(|it| it.0 > 0).map(|it| names.money(it));
        let parts = [
            money(self.credited).map(|amount| format!("{amount} credited")),
            money(self.lost_stake).map(|amount| format!("{amount} lost")),
            self.rating_change.map(|change| format!("rating {change:+.0}")),
        ];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        if parts.is_empty() { String::new() } else { format!(" For you: {}.", parts.join(", ")) }
    }
}
