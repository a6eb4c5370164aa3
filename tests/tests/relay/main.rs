//! Matches as they are really played: clients, the relay and the keeper, on the node.

mod limits;
mod outages;
mod players;
mod sessions;
mod viewers;

use anyhow::Result;
use chimera_client::{Api, Game, beacon::Relays};
use chimera_rules::{Dice, Seed, Set, protocol::Lineup};
use chimera_server::{DevAccounts, Options};
use chimera_tests::{Hand, Server, World};

/// A game with a deck of three monsters each for alice and bob.
async fn dealt(world: World) -> Result<(World, [Lineup; 2])> {
    let deck = async |player| {
        Hand::mint(&world, player, Set::Natomon, 1).await?.deck(
            3,
            0,
            &mut Dice::new(Seed::from_hash([3; 32])),
        )
    };
    let decks = [deck(&world.alice).await?, deck(&world.bob).await?];
    Ok((world, decks))
}

fn router(game: Game) -> axum::Router {
    chimera_server::router(game, Options::new(DevAccounts::Disabled, Relays::new(Vec::new())))
}

async fn site(world: &World) -> Result<(Server, Api)> {
    let server = Server::start(router(world.game.clone())).await?;
    let api = Api::new(&server.url);
    Ok((server, api))
}
