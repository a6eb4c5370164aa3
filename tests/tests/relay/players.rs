//! Two players of a match, each with a seat and a bot.

use anyhow::{Context, Result};
use chimera_client::{Api, Game, MatchSession, Signer, messages, random};
use chimera_play::{
    Action, Contest,
    matches::{MatchOpening, Phase, Route, Seat},
};
use chimera_rules::protocol::{Lineup, MIN_WINDOW, MatchId, TOKEN};
use chimera_tests::{World, ids};
use std::{
    sync::{Arc, Mutex},
    time::Duration,
};
use tokio::time::timeout;

/// A player, and what they have saved.
pub struct Player {
    pub signer: Signer,
    pub id: MatchId,
    pub saved: Arc<Mutex<Seat>>,
}

impl Player {
    pub fn new(signer: &Signer, id: MatchId, seat: Seat) -> Self {
        Self { signer: signer.clone(), id, saved: Arc::new(Mutex::new(seat)) }
    }

    pub fn session(&self, game: &Game, api: Option<&Api>, route: Route) -> Result<MatchSession> {
        let (seat, saved) = (self.saved.lock().unwrap().clone(), self.saved.clone());
        let store = Box::new(move |seat: &Seat| {
            *saved.lock().unwrap() = seat.clone();
            Ok(())
        });
        Ok(MatchSession::play(
            game.clone(),
            self.id,
            api.cloned(),
            route,
            (self.signer.clone(), seat, store),
        )?)
    }
}

/// Alice's seat in the next match, and the action that opens it for one token.
pub async fn opening(world: &World, deck: &Lineup) -> Result<(Player, Action)> {
    let World { game, alice, .. } = world;
    let id = game.read_best(messages::match_count()).await? + 1;
    let offer = MatchOpening {
        stake: TOKEN,
        opponent: None,
        might_cap: None,
        window: MIN_WINDOW,
        lifetime: 600,
    };
    let (seat, action) = Seat::open(game.address(), alice.address(), ids(deck), offer, random()?);
    Ok((Player::new(alice, id, seat), action))
}

pub fn acceptance(
    world: &World,
    signer: &Signer,
    id: MatchId,
    deck: &Lineup,
) -> Result<(Player, Action)> {
    let (contract, account) = (world.game.address(), signer.address());
    let (seat, action) = Seat::accept(contract, account, ids(deck), (id, None), random()?);
    Ok((Player::new(signer, id, seat), action))
}

/// Sends a player's opening or acceptance, and waits only for a block.
pub async fn sit(world: &World, (player, action): (Player, Action)) -> Result<Player> {
    let message = world.game.message_for(action).await?.context("a call")?;
    world.game.signed_by(&player.signer).send_until_included(message).await?;
    Ok(player)
}

/// Alice opens, and bob accepts.
pub async fn pair(world: &World, decks: &[Lineup; 2]) -> Result<[Player; 2]> {
    let alice = sit(world, opening(world, &decks[0]).await?).await?;
    let bob = sit(world, acceptance(world, &world.bob, alice.id, &decks[1])?).await?;
    Ok([alice, bob])
}

/// The bot plays, until `is_enough`.
pub async fn play_until(
    session: &mut MatchSession,
    is_enough: impl Fn(&MatchSession) -> bool,
) -> Result<()> {
    run_until(session, MatchSession::let_bot_play, is_enough).await
}

/// The session runs with nobody to choose, until `is_enough`.
pub async fn idle_until(
    session: &mut MatchSession,
    is_enough: impl Fn(&MatchSession) -> bool,
) -> Result<()> {
    run_until(session, |_| Ok(()), is_enough).await
}

async fn run_until(
    session: &mut MatchSession,
    choose: fn(&mut MatchSession) -> chimera_client::Result<()>,
    is_enough: impl Fn(&MatchSession) -> bool,
) -> Result<()> {
    let running = async {
        while !is_enough(session) {
            choose(session)?;
            session.changed().await?;
        }
        Ok(())
    };
    timeout(Duration::from_secs(180), running).await.context("the match is stuck")?
}

pub fn is_in(session: &MatchSession, phase: Phase) -> bool {
    session.plan().is_some_and(|plan| plan.phase == phase)
}

pub fn is_over(session: &MatchSession) -> bool {
    is_in(session, Phase::Over)
}

/// The match at the latest block that the session has read.
pub fn seen(session: &MatchSession) -> Option<&Contest> {
    Some(&session.client().sighting()?.contest)
}

/// The length of the transcript that the session has seen recorded.
pub fn recorded(session: &MatchSession) -> u16 {
    seen(session).map_or(0, |contest| contest.recorded().length)
}

pub async fn assert_settled_as_played(world: &World, sessions: [&MatchSession; 2]) -> Result<()> {
    let outcome =
        world.match_record(sessions[0].id()).await?.outcome().context("it is not settled")?;
    for session in sessions {
        let fight = session.client().fight();
        assert_eq!(fight.and_then(|fight| fight.battle().outcome()), Some(outcome));
    }
    Ok(())
}

pub async fn transactions_of(world: &World, signer: &Signer) -> Result<u32> {
    Ok(world.chain().rpc("system_accountNextIndex", serde_json::json!([signer.account()])).await?)
}
