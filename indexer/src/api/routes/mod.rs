//! The handlers. Each one's doc comment and attribute are its entry in the OpenAPI description.

mod cards;
mod events;
mod export;
mod fights;
mod game;
mod images;
mod ladders;
mod market;
mod operations;
mod tournaments;

use super::Api;
use std::sync::Arc;
use utoipa_axum::{router::OpenApiRouter, routes};

type Routes = OpenApiRouter<Arc<Api>>;

/// The routes whose answer depends only on the URL and the block.
pub fn cached() -> Routes {
    Routes::new()
        .routes(routes!(cards::cards))
        .routes(routes!(cards::card))
        .routes(routes!(cards::card_history))
        .routes(routes!(cards::card_rarity))
        .routes(routes!(cards::catalogue))
        .routes(routes!(cards::catalogue_card))
        .routes(routes!(market::sales))
        .routes(routes!(market::market))
        .routes(routes!(market::worth))
        .routes(routes!(images::card_image))
        .routes(routes!(images::card_portrait))
        .routes(routes!(images::card_metadata))
        .routes(routes!(images::art_image))
        .routes(routes!(images::art_portrait))
        .routes(routes!(fights::duels))
        .routes(routes!(fights::duel))
        .routes(routes!(fights::matches))
        .routes(routes!(fights::one_match))
        .routes(routes!(fights::challenges))
        .routes(routes!(fights::challenge))
        .routes(routes!(ladders::ladder))
        .routes(routes!(ladders::ladder_fights))
        .routes(routes!(ladders::ladder_fight))
        .routes(routes!(ladders::seasons))
        .routes(routes!(fights::win_rates))
        .routes(routes!(tournaments::tournaments))
        .routes(routes!(tournaments::tournament))
        .routes(routes!(tournaments::tournament_round))
        .routes(routes!(tournaments::tournament_run))
        .routes(routes!(game::accounts))
        .routes(routes!(game::account))
        .routes(routes!(game::inbox))
        .routes(routes!(game::forge))
        .routes(routes!(game::names))
        .routes(routes!(game::leaderboard))
        .routes(routes!(game::requests))
        .routes(routes!(game::request))
        .routes(routes!(game::stats))
        .routes(routes!(game::deployment))
        .routes(routes!(events::activity))
}

pub fn streamed() -> Routes {
    Routes::new()
        .routes(routes!(events::events))
        .routes(routes!(export::cards_csv))
        .routes(routes!(export::sales_csv))
        .routes(routes!(export::duels_csv))
}

/// The routes that read no database, and answer however busy the server is.
pub fn operations() -> Routes {
    Routes::new()
        .routes(routes!(operations::health))
        .routes(routes!(operations::ready))
        .routes(routes!(operations::metrics))
}
