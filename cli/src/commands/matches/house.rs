//! `match house`: the bot as an opponent for anyone. `dev`'s demo uses it too.

use super::{live, view};
use crate::{
    app::App, commands::committed, failure, ledger::Ledger, online::Online, player::Player, seats,
    secrets, service,
};
use anyhow::{Context, Result};
use chimera_client::{MatchSession, Signer, messages};
use chimera_play::{
    Action, Arena, Rivals, ids,
    matches::{Offer, Phase, Route, Seat, reserve},
    sealed::Step,
    suggest,
};
use chimera_rules::{
    Deck, Set,
    protocol::{
        Amount, CardId, MAX_DUEL_LIFETIME, Match, MatchId, MatchStatus, Moment, check_accepter,
    },
};
use futures::TryStreamExt;
use std::{collections::BTreeSet, time::Duration};
use tokio::task::JoinSet;

const POLL: Duration = Duration::from_secs(1);
/// Each match locks a bond, and may cost a transaction for each message.
const MOST_AT_ONCE: usize = 16;
/// With longer windows, a few players who walk away could take up the house for days.
const LONGEST_WINDOW: u32 = 60 * 60;
/// Offers that are older than these are not looked for at the start.
const RECENT_MATCHES: MatchId = 256;
/// People think for longer than a bot's opponent does.
const PATIENCE: Duration = Duration::from_secs(3 * 60);

/// How the house finds opponents.
#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    /// It accepts others' matches that have no stake.
    Accept,
    /// It always has a match of its own open.
    Offer,
}

pub async fn run(app: &App) -> Result<()> {
    let player = Player::connect(app).await?;
    player.game.read(messages::match_count()).await?;
    best_deck(&player, &player.signer, Arena::new(Set::Natomon, None)).await?.ok_or_else(|| {
        let mint = app.own_command("mint natomon --count 8");
        failure::failure!(
            "no_deck",
            "The house has no Natomon that can fight. Get some with `{mint}`."
        )
    })?;
    let stop = service::stop_on_signal()?;
    app.out.note(
        "Accepting matches that have no stake. Ctrl-C stops, and the same command carries on.",
    );
    stop.run_until_cancelled(House::new(&player, player.signer.clone(), Policy::Accept).keep())
        .await;
    Ok(())
}

pub struct House<'a> {
    online: &'a Online<'a>,
    signer: Signer,
    policy: Policy,
    playing: BTreeSet<MatchId>,
    sessions: JoinSet<(MatchId, Result<MatchSession>)>,
    /// Matches that the house may yet accept, and the newest that it has considered.
    offers: BTreeSet<MatchId>,
    newest: Option<MatchId>,
}

impl<'a> House<'a> {
    pub fn new(online: &'a Online<'a>, signer: Signer, policy: Policy) -> Self {
        let (playing, sessions, offers) = Default::default();
        Self { online, signer, policy, playing, sessions, offers, newest: None }
    }

    /// It never returns. It picks up its unfinished matches, and no failure stops it.
    pub async fn keep(mut self) {
        let mut complaint = None;
        loop {
            let problem = self.take_turn().await.err().map(|error| failure::message(&error));
            if let Some(problem) = problem.as_ref().filter(|_| problem != complaint) {
                self.online.app.out.warn(format!("The house: {problem} Still trying."));
            }
            complaint = problem;
            tokio::time::sleep(POLL).await;
        }
    }

    async fn take_turn(&mut self) -> Result<()> {
        let (online, me) = (self.online, self.signer.address());
        let mut live = seats::live(online, |seat| seat.account == me).await?;
        // A match with a stake is a person's, who uses the same account.
        live.retain(|live| live.record.terms.stake == 0);
        // One that fails must not keep the others from starting.
        let started: Vec<_> = live.iter().map(|live| self.start(live.id, &live.record)).collect();
        while let Some(ended) = self.sessions.try_join_next() {
            let (id, session) = ended?;
            self.playing.remove(&id);
            if let (Some(sighting), Policy::Accept) = (session?.client().sighting(), self.policy) {
                view::conclude(online, id, &sighting.record).await?;
            }
        }
        // First, since a lack of funds is the likeliest reason for what follows to fail.
        self.withdraw().await?;
        match self.policy {
            _ if live.len() >= MOST_AT_ONCE => {}
            Policy::Accept => self.accept_one(live.len()).await?,
            Policy::Offer if live.iter().any(|live| live.record.status() == MatchStatus::Open) => {}
            Policy::Offer => offer(online, &self.signer).await?,
        }
        started.into_iter().collect()
    }

    fn start(&mut self, id: MatchId, record: &Match) -> Result<()> {
        // An offer needs no session until someone takes it.
        if record.status() == MatchStatus::Open || self.playing.contains(&id) {
            return Ok(());
        }
        let mut session = live::sit(self.online, &self.signer, (id, record), Route::Relay)?;
        self.playing.insert(id);
        let playing = async move {
            while session.plan().is_none_or(|plan| plan.phase != Phase::Over) {
                if let Some(trouble) = session.changed().await? {
                    tracing::debug!(id, %trouble, "the house is still trying");
                }
                session.let_bot_play(PATIENCE)?;
            }
            Ok(session)
        };
        self.sessions.spawn(async move { (id, playing.await) });
        Ok(())
    }

    /// Only offers whose opening is final are considered. Each match under way keeps a reserve of its own.
    async fn accept_one(&mut self, under_way: usize) -> Result<()> {
        let (game, me) = (&self.online.game, self.signer.address());
        let count = game.read(messages::match_count()).await?;
        self.offers.extend(self.newest.unwrap_or(count.saturating_sub(RECENT_MATCHES)) + 1..=count);
        self.newest = self.newest.max(Some(count));
        if self.offers.is_empty() {
            return Ok(());
        }
        let best = game.chain().tips().await?.best;
        let (mut offers, time) = tokio::try_join!(
            game.matches_at(best.hash, self.offers.iter().copied().collect())
                .try_collect::<Vec<_>>(),
            game.chain().time_at(best.hash)
        )?;
        offers.retain(|(_, record @ Match { opener, terms, .. })| {
            record.require(MatchStatus::Open, Moment { time, block: best.number }).is_ok()
                && terms.stake == 0
                && terms.window <= LONGEST_WINDOW
                && check_accepter(me, *opener, terms.opponent).is_ok()
        });
        self.offers = offers.iter().map(|&(id, _)| id).collect();
        let Some((id, record)) = offers.first() else { return Ok(()) };
        let needed = reserve(game.settings().await?).saturating_mul(under_way as Amount + 1);
        if under_way > 0 && game.chain().balance(self.signer.account()).await? < needed {
            return Ok(());
        }
        let Some(deck) = self.harmless_deck(record).await? else {
            self.offers.remove(id);
            return Ok(());
        };
        sit_down(
            self.online,
            &self.signer,
            Seat::accept(game.address(), me, deck, *id, secrets::random()?),
        )
        .await
    }

    /// Strangers must not be able to make it show or wear out a deck that the folder has sealed.
    async fn harmless_deck(&self, offer: &Match) -> Result<Option<Deck<CardId>>> {
        let Some(deck) = best_deck(self.online, &self.signer, (&offer.terms).into()).await? else {
            return Ok(None);
        };
        let risks = committed::risks(self.online, Step::Fight(&deck)).await?;
        for risk in &risks {
            self.online.app.out.warn(format!("The house passes over a match. {}", risk.message));
        }
        Ok(risks.is_empty().then_some(deck))
    }

    /// Bonds come back as credit, and the next ones are paid from the balance.
    async fn withdraw(&self) -> Result<()> {
        let game = &self.online.game;
        if self.policy == Policy::Accept
            && game.read_best(messages::account(self.signer.address())).await?.credit > 0
        {
            game.include(&self.signer, messages::withdraw()).await?;
        }
        Ok(())
    }
}

/// Opens a match with no stake, unless the account has no deck.
pub async fn offer(online: &Online<'_>, signer: &Signer) -> Result<()> {
    let Some(deck) = best_deck(online, signer, Arena::new(Set::Natomon, None)).await? else {
        return Ok(());
    };
    let terms = Offer {
        stake: 0,
        opponent: None,
        fame_cap: None,
        window: 10 * 60,
        lifetime: MAX_DUEL_LIFETIME,
    };
    let random = [secrets::random()?, secrets::random()?];
    sit_down(
        online,
        signer,
        Seat::open(online.game.address(), signer.address(), deck, terms, random),
    )
    .await
}

async fn best_deck(
    online: &Online<'_>,
    signer: &Signer,
    arena: Arena,
) -> Result<Option<Deck<CardId>>> {
    let cards = Ledger::of(online, signer.address()).await?.collection();
    Ok(suggest(&cards, &Rivals::Random, arena).as_ref().map(ids))
}

/// The dry run comes first, so that an action which keeps failing leaves no seats behind.
async fn sit_down(
    online: &Online<'_>,
    signer: &Signer,
    (seat, action): (Seat, Action),
) -> Result<()> {
    let message = online.game.message_for(action).await?.context("That action is not a call")?;
    online.game.chain().ensure_mapped(signer).await?;
    online.game.quote(signer.account(), message.clone()).await?;
    seats::save(&online.folder, &seat)?;
    Ok(online.game.include(signer, message).await.map(drop)?)
}
