//! `match house`: the bot as an opponent for anyone. `--house` and `dev`'s demo use it too.

use super::{house_health::HouseHealth, live, view};
use crate::{
    app::App,
    commands::committed,
    failure::{self, fail},
    ledger::Ledger,
    online::Online,
    player::Player,
    service,
};
use anyhow::{Context, Result};
use chimera_client::{MatchSession, Signer, folder::seats, messages, random};
use chimera_play::{
    Action, DeckRules, Rivals, ids,
    matches::{Offer, Phase, Route, Seat, reserve},
    sealed::Step,
    suggest,
};
use chimera_rules::{
    Deck, Set,
    protocol::{
        Address, Amount, CardId, MAX_DUEL_LIFETIME, Match, MatchId, MatchStage, MatchStatus,
        Moment, Time, check_accepter,
    },
};
use futures::TryStreamExt;
use std::{collections::BTreeSet, time::Duration};
use tokio::task::JoinSet;

const NAME: &str = "House-bot";
const POLL: Duration = Duration::from_secs(1);
/// Each match locks a bond, and may cost a transaction for each message.
const MOST_AT_ONCE: usize = 16;
/// With longer windows, a few players who walk away could take up the house for days.
const LONGEST_WINDOW: u32 = 60 * 60;
/// Offers that stay open for longer are taken to be other houses'. Two would play each other for ever.
const LONGEST_OFFER: Time = 7 * 24 * 60 * 60;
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
    /// It does both, under a name that says that it is a bot.
    Host,
}

pub async fn run(app: &App) -> Result<()> {
    let mut online = Online::connect(app).await?;
    online.game = online.game.sharing_reads();
    let player = Player::on(online)?;
    check_deck(&player, &player.signer, None).await?;
    let stop = service::stop_on_signal()?;
    app.out.note(
        "Accepting matches that have no stake. Ctrl-C stops, and the same command carries on.",
    );
    stop.run_until_cancelled(House::new(&player, player.signer.clone(), Policy::Accept).keep())
        .await;
    Ok(())
}

/// Refuses an account that could not play. `name` is its name, unless the command acts as it.
pub async fn check_deck(online: &Online<'_>, signer: &Signer, name: Option<&str>) -> Result<()> {
    const MINT: &str = "mint natomon --count 8";
    online.game.read(messages::match_count()).await?;
    if best_deck(online, signer, DeckRules::new(Set::Natomon, None)).await?.is_none() {
        let app = online.app;
        let mint =
            name.map_or(app.own_command(MINT), |it| app.command(format!("{MINT} --as {it}")));
        fail!("no_deck", "The house has no Natomon that can fight. Get some with `{mint}`.");
    }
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
    needs_name: bool,
    health: HouseHealth,
}

impl<'a> House<'a> {
    pub fn new(online: &'a Online<'a>, signer: Signer, policy: Policy) -> Self {
        let (playing, sessions, offers, newest, health) = Default::default();
        let needs_name = policy == Policy::Host;
        Self { online, signer, policy, playing, sessions, offers, newest, needs_name, health }
    }

    pub fn address(&self) -> Address {
        self.signer.address()
    }

    /// Serves `/health`, in the form of a keeper's.
    pub fn health_router(&self) -> axum::Router {
        self.health.router()
    }

    /// It never returns. It picks up its unfinished matches, and no failure stops it.
    pub async fn keep(mut self) {
        let mut complaint = None;
        loop {
            let error = self.take_turn().await.err();
            self.health.record(error.as_ref().map(failure::code));
            let problem = error.as_ref().map(failure::message);
            if let Some(problem) = problem.as_ref().filter(|_| problem != complaint) {
                let warning = format!("The house: {problem} Still trying.");
                match self.policy {
                    Policy::Host => tracing::warn!("{warning}"),
                    _ => self.online.app.out.warn(warning),
                }
            }
            complaint = problem;
            tokio::time::sleep(POLL).await;
        }
    }

    async fn take_turn(&mut self) -> Result<()> {
        let (online, me) = (self.online, self.signer.address());
        let mut live = online.seats(|seat| seat.account == me).await?;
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
        self.take_name().await?;
        let has_offer = live.iter().any(|live| live.record.status() == MatchStatus::Open);
        match self.policy {
            _ if live.len() >= MOST_AT_ONCE => {}
            Policy::Offer | Policy::Host if !has_offer && self.has_reserve(live.len()).await? => {
                if !offer(online, &self.signer).await? && self.policy == Policy::Host {
                    fail!("no_deck", "It has no Natomon that can fight.");
                }
            }
            Policy::Accept | Policy::Host => self.accept_one(live.len()).await?,
            Policy::Offer => {}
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

    /// Only offers whose opening is final are considered.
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
                && matches!(record.stage, MatchStage::Open { expires } if expires <= time + LONGEST_OFFER)
                && terms.stake == 0
                && terms.window <= LONGEST_WINDOW
                && check_accepter(me, *opener, terms.opponent).is_ok()
        });
        self.offers = offers.iter().map(|&(id, _)| id).collect();
        let Some((id, record)) = offers.first() else { return Ok(()) };
        if !self.has_reserve(under_way).await? {
            return Ok(());
        }
        let Some(deck) = self.harmless_deck(record).await? else {
            self.offers.remove(id);
            return Ok(());
        };
        sit_down(self.online, &self.signer, Seat::accept(game.address(), me, deck, *id, random()?))
            .await
    }

    /// Each match under way keeps a reserve of its own. For a first match, the dry run says what lacks.
    async fn has_reserve(&self, under_way: usize) -> Result<bool> {
        let game = &self.online.game;
        let needed = reserve(game.settings().await?).saturating_mul(under_way as Amount + 1);
        Ok(under_way == 0 || game.chain().balance(self.signer.account()).await? >= needed)
    }

    /// Every site and terminal shows an account's name, so it tells them all that this is a bot.
    async fn take_name(&mut self) -> Result<()> {
        let (online, me) = (self.online, self.signer.address());
        if self.needs_name {
            online.learn_names([me]).await;
            if online.chosen_name(me).is_none() {
                online.game.signed_by(&self.signer).include(messages::set_name(NAME)).await?;
            }
            self.needs_name = false;
        }
        Ok(())
    }

    /// Strangers must not be able to make it show or wear out a deck that the folder has sealed.
    async fn harmless_deck(&self, offer: &Match) -> Result<Option<Deck<CardId>>> {
        let Some(deck) = best_deck(self.online, &self.signer, (&offer.terms).into()).await? else {
            return Ok(None);
        };
        // Its key is its own, so the only deck that it could give away is that of its own offer.
        if self.policy == Policy::Host {
            return Ok(Some(without_items(deck)));
        }
        let risks = committed::risks(self.online, Step::Fight(&deck)).await?;
        for risk in &risks {
            self.online.app.out.warn(format!("The house passes over a match. {}", risk.message));
        }
        Ok(risks.is_empty().then_some(deck))
    }

    /// Bonds come back as credit, and the next ones are paid from the balance.
    async fn withdraw(&self) -> Result<()> {
        let game = &self.online.game;
        if self.policy != Policy::Offer
            && game.read_best(messages::account(self.signer.address())).await?.credit > 0
        {
            game.signed_by(&self.signer).include(messages::withdraw()).await?;
        }
        Ok(())
    }
}

/// Opens a match with no stake. It is false if the account has no deck.
pub async fn offer(online: &Online<'_>, signer: &Signer) -> Result<bool> {
    let Some(deck) = best_deck(online, signer, DeckRules::new(Set::Natomon, None)).await? else {
        return Ok(false);
    };
    let terms = Offer {
        stake: 0,
        opponent: None,
        fame_cap: None,
        window: 10 * 60,
        lifetime: MAX_DUEL_LIFETIME,
    };
    let random = [random()?, random()?];
    sit_down(
        online,
        signer,
        Seat::open(online.game.address(), signer.address(), without_items(deck), terms, random),
    )
    .await?;
    Ok(true)
}

async fn best_deck(
    online: &Online<'_>,
    signer: &Signer,
    rules: DeckRules,
) -> Result<Option<Deck<CardId>>> {
    let cards = Ledger::of(online, signer.address()).await?.collection();
    Ok(suggest(&cards, &Rivals::Random, rules).as_ref().map(ids))
}

/// A house that always has a deck sealed can't use items: any other match could wear one out.
fn without_items(mut deck: Deck<CardId>) -> Deck<CardId> {
    deck.0.iter_mut().for_each(|slot| slot.items.clear());
    deck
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
    Ok(online.game.signed_by(signer).include(message).await.map(drop)?)
}
