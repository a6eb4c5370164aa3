use crate::{app::App, help::examples, player::Player};
use anyhow::Result;
use chimera_client::Error;
use chimera_play::Action;
use chimera_rules::protocol::check_name;
use clap::Args;
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples!["name Ash --as alice", "name --clear"])]
pub struct Name {
    /// A letter, then letters, digits, - or _, up to 16 in all. Others may choose the same
    #[arg(required_unless_present = "clear", conflicts_with = "clear")]
    name: Option<String>,
    /// Remove your name. The chain's history keeps it
    #[arg(long)]
    clear: bool,
}

impl Name {
    pub async fn run(self, app: &App) -> Result<()> {
        let name = self.name.as_deref().unwrap_or_default().trim();
        check_name(name).map_err(Error::from)?;
        let player = Player::connect(app).await?;
        let paid = player.send(Action::SetName { name: name.into() }).await?;
        let name = Some(name).filter(|name| !name.is_empty());
        player.report(paid, json!({ "address": player.own_address(), "name": name }), || match name
        {
            Some(name) => format!("You are now {name}, shown beside part of your address."),
            None => "You have no name now.".into(),
        })
    }
}
