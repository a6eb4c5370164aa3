//! Two players of a match, each with a seat and a bot.

use anyhow::{Context, Result};
use chimera_client::{Api, Game, MatchSession, Signer, messages};
use chimera_play::{
    Action,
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

/// Alice opens for one token, and bob accepts.
pub async fn pair(world: &World, decks: &[Lineup; 2]) -> Result<[Player; 2]> {
    let World { game, alice, bob, .. } = world;
    let id = game.read(messages::match_count()).await? + 1;
    let sit = async |signer: &Signer, (seat, action): (Seat, Action)| {
        game.signed_by(signer).send(game.message_for(action).await?.context("a call")?).await?;
        anyhow::Ok(Player { signer: signer.clone(), id, saved: Arc::new(Mutex::new(seat)) })
    };
    let offer = MatchOpening {
        stake: TOKEN,
        opponent: None,
        fame_cap: None,
        window: MIN_WINDOW,
        lifetime: 600,
    };
    Ok([
        sit(
            alice,
            Seat::open(game.address(), alice.address(), ids(&decks[0]), offer, [[id as u8; 32]; 2]),
        )
        .await?,
        sit(
            bob,
            Seat::accept(game.address(), bob.address(), ids(&decks[1]), id, [100 + id as u8; 32]),
        )
        .await?,
    ])
}

/// The bot plays, until `is_enough`.
pub async fn play_until(
    session: &mut MatchSession,
    is_enough: impl Fn(&MatchSession) -> bool,
) -> Result<()> {
    let playing = async {
        while !is_enough(session) {
            session.let_bot_play(Duration::ZERO)?;
            session.changed().await?;
        }
        Ok(())
    };
    timeout(Duration::from_secs(180), playing).await.context("the match is stuck")?
}

pub fn is_over(session: &MatchSession) -> bool {
    session.plan().is_some_and(|plan| plan.phase == Phase::Over)
}
