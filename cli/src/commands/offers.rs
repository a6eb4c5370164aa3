//! `sell` and `unsell`.

use super::batches;
use crate::{app::App, failure::fail, help::examples, input, player::Player};
use anyhow::Result;
use chimera_client::{folder::outbox::Paid, ledger::Ledger};
use chimera_play::{Action, CardOffer};
use chimera_rules::protocol::{Amount, CardId, share};
use clap::{ArgAction, Args};
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples!["sell 12 2.5", "sell 12,15,40 2.5"])]
pub struct Sell {
    /// The card's id, or several with commas between them
    #[arg(value_name = "CARDS", required = true, value_parser = input::id)]
    #[arg(action = ArgAction::Set, num_args = 1, value_delimiter = ',')]
    cards: Vec<CardId>,
    /// For each, in tokens, such as 2.5
    #[arg(allow_negative_numbers = true)]
    price: String,
}

impl Sell {
    pub async fn run(self, app: &App) -> Result<()> {
        let player = &Player::connect(app).await?;
        let price = player.amount(&self.price)?;
        let royalty = share(price, player.game.settings().await?.royalty);
        let send = async |ids: &[CardId]| player.send(offers(ids, Some(price))).await;
        let result = |&id: &CardId| {
            let json =
                json!({ "id": id, "price": price.to_string(), "royalty": royalty.to_string() });
            let [price, proceeds] = [price, price - royalty].map(|amount| player.money(amount));
            let credit = format!("After the royalty, a sale credits you {proceeds}.");
            (json, format!("Card #{id} is for sale at {price}. {credit}"))
        };
        let report = |ids: &[CardId], paid: Paid| player.report_each(paid, ids.iter().map(result));
        batches::send(player, self.cards, send, report).await
    }
}

#[derive(Args)]
#[command(after_help = examples!["unsell 12", "unsell 12 15 40", "unsell --all"])]
pub struct Unsell {
    /// The cards' ids
    #[arg(value_name = "CARD", value_parser = input::id, value_delimiter = ',')]
    #[arg(required_unless_present = "all", conflicts_with = "all")]
    cards: Vec<CardId>,
    /// All of your cards that are for sale
    #[arg(long)]
    all: bool,
}

impl Unsell {
    pub async fn run(mut self, app: &App) -> Result<()> {
        let player = &Player::connect(app).await?;
        if self.all {
            let own = Ledger::of(player, player.own_address()).await?;
            self.cards.extend(own.records().filter_map(|(id, record)| record.price.map(|_| id)));
        }
        if self.cards.is_empty() {
            fail!("not_for_sale", "None of your cards is for sale.");
        }
        let send = async |ids: &[CardId]| player.send(offers(ids, None)).await;
        let result = |&id: &CardId| {
            (json!({ "id": id, "price": null }), format!("Card #{id} is no longer for sale."))
        };
        let report = |ids: &[CardId], paid: Paid| player.report_each(paid, ids.iter().map(result));
        batches::send(player, self.cards, send, report).await
    }
}

fn offers(ids: &[CardId], price: Option<Amount>) -> Action {
    Action::OfferMany { offers: ids.iter().map(|&id| CardOffer::new(id, price, 0)).collect() }
}
