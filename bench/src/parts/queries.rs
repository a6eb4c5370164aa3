//! Whether answers slow down as the game grows, and the indexer's memory at full size.

use super::plans;
use crate::{
    fixtures::database::{Database, START, Size, player},
    program::{Service, http_client},
    samples::{Samples, milliseconds_since},
    table::{Table, grouped},
};
use anyhow::{Result, ensure};
use chimera_tests::World;
use std::time::Instant;

const REQUESTS: u32 = 1000;
/// How far behind `chimera index` starts.
const BLOCKS_BEHIND: u32 = 500;
const MOST_MEGABYTES: f64 = 150.0;
/// One request in so many is about the busiest player, which is enough to set the p99.
const BUSIEST_EVERY: u32 = 20;

const PATHS: &[&str] = &[
    "/v1/cards?set=natomon&class=dragon&min_hp=200&sort=-fame&limit=20",
    "/v1/cards?set=elemental&tier=common",
    "/v1/cards?for_sale=true&sort=price",
    "/v1/cards?owner={player}",
    "/v1/duels?status=open&set=natomon",
    "/v1/duels?account={player}&status=fought",
    "/v1/accounts/{player}",
    "/v1/leaderboard?by=fame",
    "/v1/leaderboard?by=elo&set=gabimon",
    "/v1/cards?min_hp=9999",
    "/v1/cards?class=dragon&kind=item&sort=-rarity",
    "/v1/cards?set=elemental&tier=common&min_hp=300",
    "/v1/cards?set=natomon&min_wins=999999999&sort=-id",
    "/v1/cards?q=nothing",
    "/v1/cards?q=zapwit&limit=10",
    "/v1/cards?q=fire",
    "/v1/catalogue?set=natomon&minted=false&sort=-rarity&limit=1",
    "/v1/catalogue?set=gabimon&shiny=true",
    "/v1/sales?set=natomon&class=dragon",
    "/v1/sales?like={card}&limit=10",
    "/v1/sales?account={player}",
    "/v1/sales?min_hp=9999",
    "/v1/sales?set=natomon&min_price=999000000000000000000",
    "/v1/sales?set=gabimon&shiny=true&sort=-price",
    "/v1/market?set=natomon&by=class",
    "/v1/win-rates?set=natomon&by=class",
    "/v1/accounts?sort=-cards",
    "/v1/accounts/{player}/worth",
    "/v1/accounts/{player}/forge",
    "/v1/duels?account={player}&versus={rival}",
    "/v1/duels?status=open,accepted&total=true",
    "/v1/duels?{week}&total=true",
    "/v1/activity?type=sold&{week}",
    "/v1/activity?account={friends}&story=true",
    "/v1/activity?type=offered&class=dragon&max_price=5000000000000000000&limit=10",
    "/v1/activity?min_hp=9999",
    "/v1/ladder?set=natomon",
    "/v1/ladder/fights?set=natomon",
    "/v1/ladder/fights?account={player}&season=1&limit=20",
    "/v1/leaderboard?by=ladder",
    "/v1/leaderboard?by=ladder&accounts={friends}",
    "/v1/leaderboard?by=fame&accounts={friends}",
    "/v1/accounts/{player}/seasons",
    "/v1/accounts/{player}/inbox",
];

/// A server over a generated game.
struct Site {
    server: Service,
    size: Size,
    database: Database,
}

pub async fn run(scale: u32) -> Result<Table> {
    let world = World::start().await?;
    let size = Size::FULL.divided(scale);
    let (small, large) =
        tokio::try_join!(Site::start(&world, size.divided(10)), Site::start(&world, size))?;

    let mut table = Table::default();
    let client = http_client()?;
    for path in PATHS {
        let (mut before, mut after) = (Samples::default(), Samples::default());
        // In turns, so that a disturbance falls on both.
        for request in 0..REQUESTS.div_ceil(scale) {
            before.push(small.time(&client, path, request).await?);
            after.push(large.time(&client, path, request).await?);
        }
        let (before, after) = (before.percentile(99), after.percentile(99));
        let figure = format!("p99 {before:.2} ms, then {after:.2} ms: {:.1}×", after / before);
        table.judge(format!("`{path}`"), figure, "2×", after <= before * 2.0);
    }

    plans::check(&world, &large.database, PATHS, &mut table).await?;

    let serving = large.server.peak_memory()?;
    let indexing = large.indexing_memory(&world, scale).await?;
    let (cards, duels) = (grouped(size.cards), grouped(size.duels));
    for (command, memory) in [("serve", serving), ("index", indexing)] {
        let work =
            format!("Peak memory of `chimera {command}`, with {cards} cards and {duels} duels");
        table.judge(work, format!("{memory:.0} MB"), "150 MB", memory <= MOST_MEGABYTES);
    }
    Ok(table)
}

/// A path as it is asked about the player with this number.
pub fn fill(path: &str, number: u32) -> String {
    const WEEK: u64 = 7 * 24 * 60 * 60;
    let friends: Vec<_> = (number..number + 12).map(|friend| player(friend).to_string()).collect();
    path.replace("{player}", &player(number).to_string())
        .replace("{friends}", &friends.join(","))
        .replace("{rival}", &player(number + 1).to_string())
        .replace("{card}", &(number + 1).to_string())
        .replace("{week}", &format!("since={START}&until={}", START + WEEK))
}

impl Site {
    async fn start(world: &World, size: Size) -> Result<Self> {
        let database = Database::generate(world, size).await?;
        let server = Service::serve(&world.deployment(), &database.path, "warn").await?;
        Ok(Self { server, size, database })
    }

    /// The megabytes that `chimera index` takes to catch up, and then to answer the same requests.
    async fn indexing_memory(mut self, world: &World, scale: u32) -> Result<f64> {
        self.database.fall_behind(world, BLOCKS_BEHIND.div_ceil(scale)).await?;
        self.server = Service::index(&world.deployment(), &self.database.path).await?;
        let client = http_client()?;
        for path in PATHS {
            for request in 0..REQUESTS.div_ceil(scale) {
                self.time(&client, path, request).await?;
            }
        }
        self.server.peak_memory()
    }

    /// The milliseconds that one answer takes to come from the database.
    async fn time(&self, client: &reqwest::Client, path: &str, request: u32) -> Result<f64> {
        let busiest = request.is_multiple_of(BUSIEST_EVERY);
        let path = fill(path, if busiest { 0 } else { request % self.size.players() });
        // The server keeps answers by URL. Empty parameters make a new URL, and mean nothing.
        let start = if path.contains('?') { "" } else { "?" };
        let url = format!("{}{path}{start}{}", self.server.url, "&".repeat(request as usize));

        let sent = Instant::now();
        let response = client.get(url).send().await?;
        let (status, body) = (response.status(), response.text().await?);
        let milliseconds = milliseconds_since(sent);
        ensure!(status.is_success(), "{path} answered {status}: {body}");
        Ok(milliseconds)
    }
}
