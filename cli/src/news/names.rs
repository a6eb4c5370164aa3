//! What sentences call accounts, cards and amounts.

use crate::online::Online;
use chimera_client::Token;
use chimera_play::json::Money;
use chimera_rules::protocol::{Address, CardId};
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub struct Names {
    /// What accounts call themselves.
    pub(super) chosen: BTreeMap<Address, String>,
    /// What `--as` calls the folder's accounts.
    pub(super) local: BTreeMap<Address, String>,
    pub(super) cards: BTreeMap<CardId, String>,
    pub(super) token: Token,
}

impl Names {
    /// Asks afresh each time, since a player may change their name and a failed API may return.
    /// Whatever the API does not name goes by its address or id.
    pub async fn look_up<'a>(
        online: &Online<'_>,
        events: impl IntoIterator<Item = &'a Value>,
    ) -> Self {
        let (mut accounts, mut ids) = (BTreeSet::new(), BTreeSet::new());
        for event in events {
            let fields = event.as_object().into_iter().flat_map(|fields| fields.values());
            let values = fields.chain(event["players"].as_array().into_iter().flatten());
            accounts.extend(values.filter_map(|value| Address::deserialize(value).ok()));
            if event["name"].is_null() {
                ids.extend(CardId::deserialize(&event["card"]).ok());
            }
        }
        let (accounts, ids) = (Vec::from_iter(accounts), Vec::from_iter(ids));
        let (chosen, cards) = match online.deployment.api() {
            Some(api) => {
                let (chosen, cards) = tokio::join!(api.names(&accounts), api.card_names(&ids));
                (chosen.unwrap_or_default(), cards.unwrap_or_default())
            }
            None => Default::default(),
        };
        let local = accounts.into_iter().filter_map(|it| Some((it, online.local_name(it)?.into())));
        Self { chosen, local: local.collect(), cards, token: online.game.chain().token().clone() }
    }

    /// For readers who don't know whom this folder calls `main`, and so need the address too.
    pub fn for_others(&self) -> Self {
        let chosen = self.local.clone().into_iter().chain(self.chosen.clone()).collect();
        Self { chosen, ..self.clone() }
    }

    pub(super) fn account(&self, address: Address) -> String {
        let [chosen, local] = [&self.chosen, &self.local].map(|names| names.get(&address));
        crate::online::shown_name(address, chosen.map(String::as_str), local.map(String::as_str))
    }

    pub(super) fn card(&self, id: CardId) -> String {
        self.cards.get(&id).map_or(format!("card #{id}"), |name| format!("#{id} {name}"))
    }

    pub(super) fn money(&self, Money(amount): Money) -> String {
        self.token.format(amount)
    }
}
