//! The commands that move cards between accounts.

use super::committed;
use crate::{
    app::App,
    arguments::examples,
    failure::{fail, refused},
    input,
    online::entrant,
    player::Player,
    render::card::Face,
};
use anyhow::Result;
use chimera_client::{ContractEvent, format_amount, messages};
use chimera_rules::protocol::{self, CardId, Event, Listing, share};
use clap::Args;
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples![
    "transfer 12 bob --as alice",
    "transfer 12 5FHneW46xGXgs5mUiveU4sbTyGBzmstUspZC92UhjJM694ty",
])]
pub struct Transfer {
    /// The card's id
    #[arg(value_parser = input::id)]
    card: CardId,
    /// An address in hex or SS58, or the name of one of your accounts
    to: String,
}

impl Transfer {
    pub async fn run(self, app: &App) -> Result<()> {
        let player = Player::connect(app).await?;
        let (id, to) = (self.card, player.address(&self.to)?);
        let checked = async {
            committed::before_parting(&player, &[id]).await.map(|()| messages::transfer(to, id))
        };
        let paid = player.pay(&format!("transfer {id} {to}"), checked).await?;
        player.report(paid, json!({ "id": id, "owner": to }), || {
            format!("Card #{id} now belongs to {}.", player.name(to))
        })
    }
}

#[derive(Args)]
#[command(after_help = examples!["approve bob 12", "approve bob --all", "approve bob --all --revoke"])]
pub struct Approve {
    /// An address in hex or SS58, or the name of one of your accounts
    operator: String,
    /// The one card that it may transfer
    #[arg(value_parser = input::id, required_unless_present = "all", conflicts_with = "all")]
    card: Option<CardId>,
    /// All your cards, now and later
    #[arg(long)]
    all: bool,
    /// Withdraw the approval
    #[arg(long)]
    revoke: bool,
}

impl Approve {
    pub async fn run(self, app: &App) -> Result<()> {
        let player = Player::connect(app).await?;
        let (operator, approved) = (player.address(&self.operator)?, !self.revoke);
        let scope = self.card.map_or("--all".into(), |id| id.to_string());
        let intent =
            format!("approve {operator} {scope}{}", if approved { "" } else { " --revoke" });
        let paid = player
            .pay(&intent, async { Ok(messages::approve(operator, self.card, approved)) })
            .await?;
        player.report(
            paid,
            json!({ "id": self.card, "operator": operator, "approved": approved }),
            || {
                let cards = self.card.map_or("all your cards".into(), |id| format!("card #{id}"));
                format!(
                    "{} may {} transfer {cards}.",
                    player.name(operator),
                    if approved { "now" } else { "no longer" }
                )
            },
        )
    }
}

#[derive(Args)]
#[command(after_help = examples!["sell 12 2.5"])]
pub struct Sell {
    /// The card's id
    #[arg(value_parser = input::id)]
    card: CardId,
    /// In tokens, such as 2.5
    #[arg(allow_negative_numbers = true)]
    price: String,
}

impl Sell {
    pub async fn run(self, app: &App) -> Result<()> {
        let player = Player::connect(app).await?;
        let (id, price) = (self.card, player.amount(&self.price)?);
        let royalty = share(price, player.game.settings().await?.royalty);
        let checked = async {
            committed::before_parting(&player, &[id]).await?;
            let prize = player.game.read(messages::prize(id)).await?;
            if prize > 0 {
                app.out.warn(format!(
                    "Its unclaimed prize of {} goes to the buyer.",
                    player.money(prize)
                ));
            }
            Ok(messages::offer(id, Some(price)))
        };
        let paid = player.pay(&format!("sell {id} {}", format_amount(price)), checked).await?;
        player.report(paid, json!({ "id": id, "price": price.to_string(), "royalty": royalty.to_string() }), || {
            let [price, proceeds] = [price, price - royalty].map(|amount| player.money(amount));
            format!("Card #{id} is for sale at {price}. After the royalty, a sale credits you {proceeds}.")
        })
    }
}

#[derive(Args)]
#[command(after_help = examples!["unsell 12"])]
pub struct Unsell {
    /// The card's id
    #[arg(value_parser = input::id)]
    card: CardId,
}

impl Unsell {
    pub async fn run(self, app: &App) -> Result<()> {
        let (player, id) = (Player::connect(app).await?, self.card);
        let paid =
            player.pay(&format!("unsell {id}"), async { Ok(messages::offer(id, None)) }).await?;
        player.report(paid, json!({ "id": id, "price": null }), || {
            format!("Card #{id} is no longer for sale.")
        })
    }
}

#[derive(Args)]
#[command(after_help = examples!["cards --for-sale", "buy 12 --max-price 2.5"])]
pub struct Buy {
    /// The card's id
    #[arg(value_parser = input::id)]
    card: CardId,
    /// Refuse if the seller now asks more than this
    #[arg(long, visible_alias = "price", value_name = "TOKENS")]
    max_price: Option<String>,
}

impl Buy {
    pub async fn run(self, app: &App) -> Result<()> {
        let (player, id) = (Player::connect(app).await?, self.card);
        let limit = self.max_price.map(|text| player.amount(&text)).transpose()?;
        let seen = async {
            let record = player.game.card(id).await?;
            let price = record.price.ok_or_else(|| refused(protocol::Error::NotForSale))?;
            if limit.is_some_and(|limit| price > limit) {
                fail!(
                    "price_too_high",
                    "Card #{id} now costs {}, which is above your limit.",
                    player.money(price)
                );
            }
            let prize = player.game.read(messages::prize(id)).await?;
            let face = Face::from(entrant(id, &record));
            let extra = if prize > 0 {
                format!(", unclaimed prize {}", player.money(prize))
            } else {
                String::new()
            };
            app.out.note(format!(
                "{}: {}{extra}",
                console::strip_ansi_codes(&face.title()),
                face.summary()
            ));
            Ok(messages::buy(id, Listing { price, prize, wear: record.condition.wear }))
        };
        let paid = player.pay(&format!("buy {id}"), seen).await?;
        let sold = |event: &ContractEvent| match event {
            ContractEvent::Game(Event::Sold { price, .. }) => Some(*price),
            _ => None,
        };
        let price: u128 = paid.receipt.events.iter().filter_map(sold).sum();
        let json = json!({ "id": id, "owner": player.own_address(), "price": price.to_string() });
        player.report(paid, json, || format!("Card #{id} is yours, for {}.", player.money(price)))
    }
}
