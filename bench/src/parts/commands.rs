//! A player's commands in a full game, with a distant node and API.

use crate::{
    fixtures::{database::Database, full_game},
    program::{Folder, Service, first_line},
    samples::Samples,
    table::{Table, grouped},
};
use anyhow::{Result, bail};
use chimera_client::{Deployment, messages};
use chimera_rules::protocol::TOKEN;
use chimera_tests::{Faults, Indexer, Proxy, World};
use std::time::{Duration, Instant};
use tokio::time::sleep;

const ROUND_TRIP: Duration = Duration::from_millis(100);
const REPEATS: usize = 5;
const MOST_SECONDS: f64 = 4.0;

pub async fn run(scale: u32) -> Result<Table> {
    let (world, database) = (&World::start().await?, Database::absent()?);
    let game = full_game::play(world, scale).await?;
    let catching_up = Service::index(&world.deployment(), &database.path).await?;
    catching_up.stop().await?;
    let duels = full_game::copy_duels(&database, scale).await?;
    let index = Indexer::on(world, database.location()?, ROUND_TRIP).await?;

    let faults = Faults { round_trip: ROUND_TRIP, ..Faults::default() };
    let node = Proxy::start(world.node.url(), faults).await?;
    let folder = Folder::new()?;
    folder.join(&Deployment { nodes: vec![node.url.clone()], ..index.deployment.clone() })?;
    // So that `duel list --mine` has a recent duel to find.
    let mut opening = folder.start("duel open gabimon auto --as alice")?;
    first_line(&mut opening).await?;
    opening.wait().await?;

    // From now on the player's transactions are lost, so that every repeat meets the same game.
    node.faults.lock().unwrap().swallow = u32::MAX;
    let measure = async {
        let mut table = Table::default();
        let size = format!("{} cards, {} duels", grouped(game.cards), grouped(duels));
        table.report("The game", format!("{size}, {} of the cards the player's", game.own_cards));
        // Until the index is as far behind the best block as it is on the Hub.
        sleep(Duration::from_secs(32)).await;
        let sell = format!("sell {} 1", game.spare);
        for line in ["cards", "duel list --mine", "duel open natomon auto", &sell, "account show"] {
            let (mut seconds, mut requests) = (Samples::default(), Samples::default());
            for _ in 0..REPEATS {
                node.take_requests();
                index.requests.lock().unwrap().clear();
                seconds.push(time(&folder, &node, line).await?);
                let count = node.take_requests().len() + index.requests.lock().unwrap().len();
                requests.push(count as f64);
            }
            let (median, most) = (seconds.median(), seconds.percentile(100));
            let figure =
                format!("{median:.2} s (at most {most:.2}), {:.0} requests", requests.median());
            table.judge(format!("`{line}`"), figure, "4 s", most <= MOST_SECONDS);
        }
        Ok(table)
    };
    world.node.set_pace(2_000, 30_000).await?;
    tokio::select! {
        table = measure => table,
        failed = keep_busy(world) => failed,
    }
}

/// Puts game events in every block.
async fn keep_busy(world: &World) -> Result<Table> {
    loop {
        world.game.signed_by(&world.bob).send_until_included(messages::sponsor(TOKEN)).await?;
    }
}

/// Seconds until a command has ended, or has signed and sent a transaction.
async fn time(folder: &Folder, node: &Proxy, line: &str) -> Result<f64> {
    let start = Instant::now();
    let mut command = folder.start(&format!("{line} --as alice"))?;
    let sent = async {
        let is_sending =
            |request: &serde_json::Value| request["method"] == "author_submitExtrinsic";
        while !node.faults.lock().unwrap().requests.iter().any(is_sending) {
            sleep(Duration::from_millis(5)).await;
        }
    };
    let stdout = command.stdout.take();
    let printed = async {
        let mut text = String::new();
        if let Some(mut stdout) = stdout {
            tokio::io::AsyncReadExt::read_to_string(&mut stdout, &mut text).await?;
        }
        anyhow::Ok(text)
    };
    tokio::select! {
        text = printed => {
            let text = text?;
            if text.is_empty() || !command.wait().await?.success() {
                bail!("`{line}` printed {text:?}");
            }
        }
        () = sent => {}
    }
    let seconds = start.elapsed().as_secs_f64();
    command.kill().await?;
    folder.forget_pending()?;
    Ok(seconds)
}
