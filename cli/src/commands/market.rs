//! The commands that move cards between accounts.

use crate::{
    app::App,
    failure::{fail, refused},
    help::examples,
    input,
    player::Player,
    render::card::Face,
};
use anyhow::Result;
use chimera_client::ledger::Ledger;
use chimera_play::{Action, Event, Intent, json::Money};
use chimera_rules::{
    Sha2,
    protocol::{self, CardId},
};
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
        let (id, to) = (self.card, player.recipient_address(&self.to)?);
        let paid = player.send(Action::Transfer { id, to }).await?;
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
        let (operator, approved) = (player.recipient_address(&self.operator)?, !self.revoke);
        let paid = player.send(Action::Approve { id: self.card, operator, approved }).await?;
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
#[command(after_help = examples!["cards --for-sale", "buy 12", "buy 12 --max-price 2.5"])]
pub struct Buy {
    /// The card's id
    #[arg(value_parser = input::id)]
    card: CardId,
    /// Refuse if the seller now asks more than this. It is needed where nobody can be asked
    #[arg(long, visible_alias = "price", value_name = "TOKENS")]
    max_price: Option<String>,
    /// In an older game, refuse if the card's unclaimed prize is now less than this
    #[arg(long, default_value = "0", value_name = "TOKENS")]
    min_prize: String,
    /// Refuse if the item now has fewer fights left than this
    #[arg(long, default_value = "0", value_name = "FIGHTS", value_parser = input::number::<u8>)]
    min_durability: u8,
}

impl Buy {
    pub async fn run(self, app: &App) -> Result<()> {
        let (player, id) = (Player::connect(app).await?, self.card);
        let paid = player.send_chosen(Intent::Buy { id }, self.agree(&player)).await?;
        let sold = |event: &Event| match event {
            Event::Sold { price, .. } => Some(*price),
            _ => None,
        };
        let price: u128 = paid.receipt.events.iter().filter_map(sold).sum();
        let json = json!({ "id": id, "owner": player.own_address(), "price": price.to_string() });
        player.report(paid, json, || format!("Card #{id} is yours, for {}.", player.money(price)))
    }

    /// The seller may have changed the offer since the buyer chose it, so the buyer must either
    /// see it now or have set limits. The contract refuses any later change.
    async fn agree(&self, player: &Player<'_>) -> Result<Action> {
        let (id, out) = (self.card, player.app.out);
        let max_price = self.max_price.as_ref().map(|text| player.amount(text)).transpose()?;
        let min_prize = player.amount(&self.min_prize)?;
        let named = [id];
        let (ledger, ()) =
            tokio::try_join!(Ledger::named(player, &named), player.check_not_moved())?;
        let record = ledger.card(id)?;
        let price = record.price.ok_or_else(|| refused(protocol::Error::NotForSale))?;
        let prize = ledger.prizes(player, [id]).await?.remove(&id).unwrap_or(0);
        let [price_text, prize_text] = [price, prize].map(|amount| player.money(amount));

        if max_price.is_none() && (out.yes || !out.is_interactive()) {
            fail!(
                "no_max_price",
                "Card #{id} costs {price_text}. Say what you will pay with --max-price."
            );
        }
        if max_price.is_some_and(|limit| price > limit) {
            fail!("price_too_high", "Card #{id} now costs {price_text}, above your limit.");
        }
        if prize < min_prize {
            fail!("prize_too_low", "Card #{id}'s prize is now {prize_text}, below your limit.");
        }
        let durability = record.card.durability_left::<Sha2>(record.condition);
        if let Some(left) = durability.filter(|&left| left < self.min_durability) {
            fail!("too_worn", "Card #{id}'s durability is now {left}, below your limit.");
        }
        let face = Face::from(record.entrant(id));
        let title = face.title();
        let mut offer = format!("{}: {}", console::strip_ansi_codes(&title), face.summary());
        offer.extend((prize > 0).then(|| format!(", unclaimed prize {prize_text}")));
        out.note(offer);
        // On any other chain, the question comes with the cost.
        if max_price.is_none() && player.game.chain().is_development() {
            out.confirm(&format!("Buy it for {price_text}?"))?;
        }
        Ok(Action::Buy {
            id,
            price: Money(price),
            prize: Money(prize),
            wear: record.condition.wear,
        })
    }
}
