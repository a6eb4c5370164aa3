//! Matches as they are really played: clients, the relay and the keeper, on the node.

mod clocks;
mod limits;
mod listener;
mod older;
mod outages;
mod players;
mod reorgs;
mod sessions;
mod viewers;

use anyhow::Result;
use chimera_client::{Api, Game, Signer, beacon::Relays, keeper::Keeper};
use chimera_rules::{Dice, Seed, Set, protocol::Lineup};
use chimera_server::{DevAccounts, Options};
use chimera_tests::{Hand, Server, World};
use tokio_util::sync::{CancellationToken, DropGuard};

/// Mints a deck of three monsters.
async fn deal(world: &World, player: &Signer) -> Result<Lineup> {
    let dice = &mut Dice::new(Seed::from_hash([3; 32]));
    Hand::mint(world, player, Set::Natomon, 1).await?.deck(3, 0, dice)
}

/// A game with a deck each for alice and bob.
async fn dealt(world: World) -> Result<(World, [Lineup; 2])> {
    let decks = [deal(&world, &world.alice).await?, deal(&world, &world.bob).await?];
    Ok((world, decks))
}

fn keeper(world: &World, api: Option<Api>) -> DropGuard {
    let (stop, relays) = (CancellationToken::new(), world.deployment().relays());
    let keeper = Keeper::new(world.game.clone(), world.settler.clone(), relays).with_api(api);
    tokio::spawn(keeper.run(stop.clone()));
    stop.drop_guard()
}

fn router(game: Game) -> axum::Router {
    chimera_server::router(game, Options::new(DevAccounts::Disabled, Relays::new(Vec::new())))
}

async fn site(world: &World) -> Result<(Server, Api)> {
    let server = Server::start(router(world.game.clone())).await?;
    let api = Api::new(&server.url);
    Ok((server, api))
}
