//! `market`, `sales` and `worth`.

use super::question::{
    Length, Period, Question, account, date, items, label, learn_names, money, show, text,
};
use crate::{help::examples, input, online::Online, render::table};
use anyhow::Result;
use chimera_rules::{Set, protocol::CardId};
use clap::Args;
use serde_json::Value;

#[derive(Args)]
#[command(after_help = examples!["market natomon", "market gabimon --by species"])]
pub struct Market {
    #[arg(default_value = "natomon", value_parser = input::set())]
    set: Set,
    /// One of the set's traits [default: class, tier or type]
    #[arg(long, value_name = "TRAIT")]
    by: Option<String>,
}

impl Market {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let question = Question::new(online).with("set", self.set).with_any("by", self.by);
        let headings =
            ["Cards", "Floor", "For sale", "Last price", "Sold (UTC)", "Sales", "Volume"];
        show(online, items(&question.ask("market").await?), headings, |row| {
            [
                label(row),
                money(online, &row["floor"]),
                text(&row["for_sale"]),
                money(online, &row["last_price"]),
                date(&row["last_sold_at"]),
                text(&row["count"]),
                money(online, &row["volume"]),
            ]
        });
        Ok(())
    }
}

#[derive(Args)]
#[command(after_help = examples![
    "sales --like 12",
    "sales natomon class=dragon min_price=2 --since 7d --sort -price",
])]
pub struct Sales {
    /// A set, a word of a card's name, or a filter as `cards` takes them. Prices are those paid
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Only cards like this one
    #[arg(long, value_name = "CARD", value_parser = input::id)]
    like: Option<CardId>,
    /// Only this seller's or buyer's
    #[arg(long = "account", value_name = "ACCOUNT")]
    party: Option<String>,
    /// time or price. With - before it, the highest comes first [default: -time]
    #[arg(long, allow_hyphen_values = true)]
    sort: Option<String>,
    #[command(flatten)]
    period: Period,
    #[command(flatten)]
    length: Length,
}

impl Sales {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let party = self.party.map(|text| online.address(&text)).transpose()?;
        let question =
            Question::new(online).with_filters(&self.filters)?.within(&self.period).await?;
        let question = question
            .with_any("like", self.like)
            .with_any("account", party)
            .with_any("sort", self.sort);
        let Some(sales) = question.list("sales", &self.length).await? else { return Ok(()) };
        learn_names(online, &sales).await;
        show(online, &sales, ["Sold (UTC)", "Card", "Price", "Seller", "Buyer"], |sale| {
            [
                date(&sale["time"]),
                format!("#{} {}", text(&sale["card"]), text(&sale["name"])),
                money(online, &sale["price"]),
                account(online, &sale["seller"]),
                account(online, &sale["buyer"]),
            ]
        });
        Ok(())
    }
}

#[derive(Args)]
#[command(after_help = examples!["worth --as alice", "worth bob"])]
pub struct Worth {
    /// An address, or the name of one of your accounts [default: yours]
    #[arg(value_name = "ACCOUNT")]
    owner: Option<String>,
}

impl Worth {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let owner = self.owner.map_or_else(|| online.me(), |text| online.address(&text))?;
        let worth = Question::new(online).ask(&format!("accounts/{owner}/worth")).await?;
        online.app.out.result(worth.clone(), || describe(online, &worth));
        Ok(())
    }
}

fn describe(online: &Online<'_>, worth: &Value) -> String {
    let [cards, valued, method] = ["cards", "valued", "method"].map(|field| text(&worth[field]));
    if worth["cards"] == 0 {
        return "There is no estimate, as the account has no cards.".into();
    }
    if worth["estimate"].is_null() {
        return format!(
            "There is no estimate: no card like any of these {cards} has been sold or offered by others."
        );
    }
    let row = |group: &Value| {
        let basis = match group["basis"].as_str()? {
            "sales" => format!("median of {} sold", text(&group["sales"])),
            _ => "cheapest offer".into(),
        };
        Some([
            text(&group["cards"]),
            money(online, &group["each"]),
            basis,
            text(&group["like"]).replace('&', " "),
        ])
    };
    let rows = worth["groups"].as_array().into_iter().flatten().filter_map(row);
    let table = table(["Cards", "Each", "From", "Like"], rows);
    let estimate = money(online, &worth["estimate"]);
    format!("About {estimate}, for {valued} of {cards} cards.\n\n{table}\n\n{method}")
}
