//! `match house`, and the check that `--house` shares with it.

use crate::{
    app::App, commands::contest::view, failure::fail, online::Online, player::Player, service,
};
use anyhow::Result;
use chimera_client::{
    Signer,
    house::{self, House, Policy},
};

pub async fn run(app: &App) -> Result<()> {
    let mut online = Online::connect(app).await?;
    online.game = online.game.sharing_reads();
    let player = Player::on(online)?;
    check_deck(&player, &player.signer, None).await?;
    let stop = service::stop_on_signal()?;
    app.out.note(
        "Accepting matches that have no stake. Ctrl-C stops, and the same command carries on.",
    );
    let house = House::new(&player, player.signer.clone(), Policy::Accept);
    let playing = house.run(|contest, settings| view::conclude(&player, contest, settings));
    stop.run_until_cancelled(playing).await;
    Ok(())
}

/// Refuses an account that could not play. `name` is the account's, unless the command acts as it.
pub async fn check_deck(online: &Online<'_>, signer: &Signer, name: Option<&str>) -> Result<()> {
    const MINT: &str = "mint natomon --count 8";
    if !house::has_deck(online, signer.address()).await? {
        let app = online.app;
        let mint =
            name.map_or(app.own_command(MINT), |it| app.command(format!("{MINT} --as {it}")));
        fail!("no_deck", "The house has no Natomon that can fight. Get some with `{mint}`.");
    }
    Ok(())
}
