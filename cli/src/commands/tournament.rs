use super::results::{self, Wait};
use crate::{app::App, help::examples, online::Online, output::plural, player::Player, render};
use anyhow::Result;
use chimera_client::messages;
use chimera_play::{
    Action, Intent,
    json::Money,
    market::{NoDraw, pot_after_draw},
};
use chimera_rules::{
    Set,
    protocol::{Amount, Purchase},
};
use clap::{Args, Subcommand};
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples!["tournament", "tournament sponsor 5", "tournament draw"])]
pub struct Tournament {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show the pot, the entrants and the time of the next draw (the default)
    #[command(after_help = examples!["tournament show"])]
    Show,
    /// Add to the pot
    #[command(after_help = examples!["tournament sponsor 5"])]
    Sponsor {
        /// In tokens, such as 2.5
        #[arg(allow_negative_numbers = true)]
        amount: String,
    },
    /// Request the draw once its time has come. The pot pays for it
    #[command(after_help = examples!["tournament draw"])]
    Draw(Wait),
}

impl Tournament {
    pub async fn run(self, app: &App) -> Result<()> {
        match self.command.unwrap_or(Command::Show) {
            Command::Show => show(&Online::connect(app).await?).await,
            Command::Sponsor { amount } => {
                let player = Player::connect(app).await?;
                let amount = player.amount(&amount)?;
                let paid = player.send(Action::Sponsor { amount: Money(amount) }).await?;
                let json = json!({ "amount": amount.to_string() });
                player.report(paid, json, || format!("Added {} to the pot.", player.money(amount)))
            }
            Command::Draw(wait) => {
                let player = Player::connect(app).await?;
                let telling_cost = async {
                    let left = player.game.pot_after_draw().await?;
                    app.out.note(describe_draw(&player, left).await?);
                    Ok(Action::RequestDraw)
                };
                let paid =
                    player.send_chosen(Intent::Exactly(Action::RequestDraw), telling_cost).await?;
                results::follow(&player, paid, wait).await
            }
        }
    }
}

async fn describe_draw(online: &Online<'_>, left: Amount) -> Result<String> {
    let fee = online.game.settings().await?.fee(Purchase::Draw);
    let [fee, left] = [fee, left].map(|amount| online.money(amount));
    Ok(format!("A draw takes a fee of {fee} from the pot, which leaves {left} for prizes."))
}

async fn show(online: &Online<'_>) -> Result<()> {
    let status = online.game.read_best(messages::status()).await?;
    let now = online.game.chain().time().await?;
    let (number, entrants) = (status.tournaments + 1, status.supply[Set::Gabimon as usize]);
    let last_draw = (status.last_draw > 0).then_some(status.last_draw);
    let settings = online.game.settings().await?;
    let (fee, left) =
        (settings.fee(Purchase::Draw), pot_after_draw(entrants, status.pot, settings));
    let outlook = match left {
        Ok(left) => describe_draw(online, left).await?,
        Err(NoDraw::PotTooSmall) => {
            format!("A draw needs a pot of five fees: {}.", online.money(settings.least_pot()))
        }
        Err(reason) => reason.to_string(),
    };
    let json = json!({
        "tournament": number,
        "pot": status.pot.to_string(),
        "entrants": entrants,
        "next_draw_at": status.next_draw_at,
        "last_draw": last_draw,
        "draw_fee": fee.to_string(),
        "least_pot": settings.least_pot().to_string(),
        "pot_after_draw": left.ok().map(Money),
    });
    online.app.out.result(json, || {
        let when = if status.next_draw_at > now {
            format!(" It can be drawn {}.", render::relative(status.next_draw_at, now))
        } else if left.is_ok() {
            " It can be drawn now.".into()
        } else {
            String::new()
        };
        let (entrants, pot) = (plural(entrants, "entrant"), online.money(status.pot));
        format!("Tournament {number} has {entrants} and a pot of {pot}.{when}\n{outlook}")
    });
    if let Some(request) = last_draw {
        online.app.out.hint(format!(
            "See the last one with: {}",
            online.app.command(format!("request {request}"))
        ));
    }
    Ok(())
}
