//! Moving a full game of the previous release to a successor.

use crate::{
    fixtures::full_game,
    program::{Folder, first_line},
    table::{Table, grouped},
};
use anyhow::{Context, Result, ensure};
use chimera_client::{CODE, Deployment, Game, Signer, messages};
use chimera_play::amount;
use chimera_rules::protocol::{Amount, TOKEN};
use chimera_tests::{World, weights::PASEO_ITEM_DEPOSIT};
use serde_json::json;
use std::time::{Duration, Instant};
use tokio::sync::watch;

const HUB_BLOCK: Duration = Duration::from_secs(2);
const HUB_FINALITY: Duration = Duration::from_secs(30);
const CENT: Amount = TOKEN / 100;
/// Batches that are timed at the Hub's pace. The rest would take as long each.
const BATCHES_TIMED: u32 = 15;

pub async fn run(scale: u32) -> Result<Table> {
    let (world, mover) = (World::on_protocol(2).await?, Signer::dev("dave")?);
    let (chain, cards) = (world.chain(), full_game::play(&world, scale).await?.cards);
    let (folder, old) = (Folder::new()?, tempfile::NamedTempFile::new()?);
    world.deployment().save(old.path())?;
    let line = format!("deploy --from {} --as dave", old.path().display());
    let estimate = async || {
        let outlook = first_line(&mut folder.start(&format!("{line} --dry-run"))?).await?;
        let part = |name: &str| outlook[name].as_str()?.parse::<Amount>().ok();
        anyhow::Ok(part("cost").context("no cost")? + part("copying").context("no cost")?)
    };
    let on_devnet = estimate().await?;
    chain.rpc::<()>("dev_setItemDeposit", json!([PASEO_ITEM_DEPOSIT])).await?;
    let on_paseo = estimate().await?;

    let (before, started) = (chain.balance(mover.account()).await?, Instant::now());
    let moved: Deployment = serde_json::from_value(first_line(&mut folder.start(&line)?).await?)?;
    let (time, cost) = (started.elapsed(), before - chain.balance(mover.account()).await?);
    // A deployment takes two nonces.
    let sent = chain.rpc::<u32>("system_accountNextIndex", json!([mover.account()])).await? - 1;
    let copied = Game::new(chain.clone(), moved.contract).read(messages::status()).await?.cards;
    ensure!(copied == cards, "{copied} of {cards} cards were copied");

    let batch = batch_time_at_hub_pace(&world, &mover, sent - 1).await?;
    // The deployment and the last batch each wait for finality.
    let at_hub_pace = batch * sent + 2 * HUB_FINALITY;
    let tokens = |amount: Amount| format!("{} tokens", amount::format(amount / CENT * CENT));
    let mut table = Table::default();
    let whole = format!("`deploy --from` with {} cards, on an instant chain", grouped(cards));
    table.report(whole, format!("{:.0} s", time.as_secs_f64()));
    table.report("Transactions", grouped(sent));
    table.report("A batch at the Hub's pace", format!("{:.1} s", batch.as_secs_f64()));
    table.report("So the whole move", format!("{:.1} min", at_hub_pace.as_secs_f64() / 60.0));
    table.report("Cost, with Paseo's deposits", tokens(cost));
    table.report("`--dry-run`'s estimate of that", tokens(on_paseo));
    table.report("Its estimate with the development chain's deposits", tokens(on_devnet));
    Ok(table)
}

/// Starts a second successor, and times its first batches.
async fn batch_time_at_hub_pace(world: &World, mover: &Signer, batches: u32) -> Result<Duration> {
    let (chain, timed) = (world.chain(), BATCHES_TIMED.min(batches - 1));
    let constructor =
        messages::new_successor(&world.settings, &world.beacon.beacon(), "", world.game.address());
    let game =
        Game::new(chain.clone(), chain.instantiate(mover, CODE, constructor, [7; 32]).await?.value);
    world.node.set_pace(HUB_BLOCK.as_millis() as u64, HUB_FINALITY.as_millis() as u64).await?;
    // The first report comes before the first batch.
    let ((count, mut reports), started) = (watch::channel(0), Instant::now());
    tokio::select! {
        copied = game.copy_all_cards(mover, |_| count.send_modify(|it| *it += 1)) => copied?,
        enough = reports.wait_for(|&reports| reports > timed) => drop(enough?),
    }
    Ok(started.elapsed() / timed)
}
