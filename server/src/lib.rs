//! Chimera's site: its pages, and the `/play` routes that they use beside the indexer's API.
//!
//! The server holds no player's key. It builds unsigned calls, and relays signed ones. `/docs`
//! describes each route, and `server/README.md` how they fit together.

mod accounts;
mod cards;
mod contests;
mod deck;
mod early;
mod error;
mod faucet;
mod feed;
mod genes;
mod home;
pub mod hosting;
mod index;
mod input;
mod limits;
mod listener;
mod local;
mod pages;
mod previews;
mod relay;
mod requests;
mod routes;
mod rules;
mod sending;
mod signing;
mod socket;
mod status;
mod wallets;

pub use faucet::{Faucet, FaucetTerms};
pub use listener::serve;
pub use routes::description;

use axum::{
    Router,
    http::{HeaderValue, header},
    middleware::from_fn_with_state,
    routing::get,
};
use chimera_client::{Game, beacon::Relays};
use chimera_rules::protocol::Address;
use std::sync::Arc;
use tower_http::{compression::CompressionLayer, set_header::SetResponseHeaderLayer};

/// Whether the server signs for the development accounts.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum DevAccounts {
    /// Only wallets sign.
    Disabled,
    /// The site's own pages, opened on this machine, may play as them. This is for `chimera dev`.
    Enabled,
}

/// What a site has besides its game.
pub struct Options {
    pub dev_accounts: DevAccounts,
    /// Where players who settle get the beacon's rounds.
    pub relays: Relays,
    pub faucet: Option<Faucet>,
    /// The account that the operator's bot plays as, which pages label.
    pub house: Option<Address>,
    /// Where the feed, the home page and the previews of shared links read the index.
    index: Option<index::Index>,
}

impl Options {
    /// With no faucet, house or index.
    pub fn new(dev_accounts: DevAccounts, relays: Relays) -> Self {
        Self { dev_accounts, relays, faucet: None, house: None, index: None }
    }
}

#[derive(Clone)]
struct Site {
    game: Game,
    dev_accounts: DevAccounts,
    relays: Relays,
    faucet: Option<Faucet>,
    house: Option<Address>,
    index: Option<index::Index>,
    status: Arc<status::Latest>,
    feed: Arc<feed::Feed>,
    rooms: Arc<relay::Rooms>,
    deck_checks: Arc<deck::Queue>,
}

/// The site. This router has a fallback, so merge it only with one that has none.
///
/// Development accounts and the faucet need the peer's address: serve the site with [`serve`], or
/// with [`Router::into_make_service_with_connect_info`] and [`std::net::SocketAddr`].
pub fn router(game: Game, options: Options) -> Router {
    let Options { dev_accounts, relays, faucet, house, index } = options;
    let game = game.sharing_reads();
    let previews =
        index.clone().map(|index| previews::router(index.api, game.chain().token().clone()));
    let limits = from_fn_with_state(limits::places(), limits::admit);
    let (status, feed, rooms, deck_checks) = Default::default();
    let site =
        Site { game, dev_accounts, relays, faucet, house, index, status, feed, rooms, deck_checks };
    let stamp = from_fn_with_state(site.clone(), status::stamp);
    let routes = Router::from(routes::all())
        .layer(stamp)
        .layer(limits)
        .route("/", get(home::page))
        .with_state(site);
    with_pages(routes.merge(previews.unwrap_or_default()))
}

/// The site before it has a chain. Practice and the rules work, and pages wait for the rest.
pub fn router_without_chain() -> Router {
    with_pages(early::router())
}

fn with_pages(routes: Router) -> Router {
    let always =
        |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    let policy = pages::content_security_policy();
    routes
        .merge(pages::router())
        .layer(CompressionLayer::new())
        .layer(SetResponseHeaderLayer::if_not_present(header::CONTENT_SECURITY_POLICY, policy))
        .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(always(header::REFERRER_POLICY, "same-origin"))
}
