//! The house: a bot that plays anyone, in matches with no stake, and sits on the ladders.

mod health;
mod ladders;

use crate::{
    Client, Error, MatchSession, Result, Signer,
    folder::seats,
    ledger::{Ledger, index},
    messages, random,
};
use chimera_play::{
    Ability, Action, Collection, Contest, Rivals, ids,
    matches::{MatchOpening, Phase, Route, Seat, reserve},
    suggest,
};
use chimera_rules::{
    Deck, DeckLimits, Set, Sha2,
    natomon::Natomon,
    protocol::{
        Address, CardId, ContestStatus, Entrant, Kind, MAX_LIFETIME, MatchId, Settings, Time,
    },
};
use futures::TryStreamExt;
use health::Health;
use std::{collections::BTreeSet, time::Duration};
use tokio::task::JoinSet;

const NAME: &str = "House-bot";
const POLL: Duration = Duration::from_secs(1);
/// Each match may cost a transaction for each message.
const MOST_AT_ONCE: usize = 16;
/// With longer windows, a few players who walk away could take up the house for days.
const LONGEST_WINDOW: u32 = 60 * 60;
/// Offers that stay open for longer are taken to be other houses'. Two would play each other for ever.
const LONGEST_OFFER: Time = 7 * 24 * 60 * 60;
/// At its start, the house looks for offers among only this many of the newest matches.
const RECENT_MATCHES: MatchId = 256;

/// How the house finds opponents.
#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    /// Accepts others' matches that have no stake. It leaves the ladders alone, since the account
    /// may be a person's, with a rating of their own.
    Accept,
    /// Always has a match of its own open, and a seat on each ladder.
    Offer,
    /// Does both, under a name that marks the account as a bot.
    Host,
}

pub struct House<'a> {
    client: &'a Client,
    signer: Signer,
    policy: Policy,
    playing: BTreeSet<MatchId>,
    sessions: JoinSet<(MatchId, Result<MatchSession>)>,
    /// Matches that the house may yet accept, and the newest that it has considered.
    offers: BTreeSet<MatchId>,
    newest: Option<MatchId>,
    needs_name: bool,
    health: Health,
}

impl<'a> House<'a> {
    pub fn new(client: &'a Client, signer: Signer, policy: Policy) -> Self {
        let (playing, sessions, offers, newest, health) = Default::default();
        let needs_name = policy == Policy::Host;
        Self { client, signer, policy, playing, sessions, offers, newest, needs_name, health }
    }

    pub fn address(&self) -> Address {
        self.signer.address()
    }

    /// Serves `/health`, in the form of a keeper's.
    pub fn health_router(&self) -> axum::Router {
        self.health.router()
    }

    /// Plays for ever, starting with the account's unfinished matches. A failure is warned of and
    /// tried again. `on_end` is told of each match that ends.
    pub async fn run(self, on_end: impl Fn(&Contest, &Settings)) {
        let (client, signer, policy) = (self.client, self.signer.clone(), self.policy);
        // An entry waits for finality and for dice, and a match's clock does not.
        let sitting = async {
            if policy != Policy::Accept {
                ladders::keep_seats(client, &signer).await;
            }
        };
        tokio::join!(self.play_matches(on_end), sitting);
    }

    async fn play_matches(mut self, on_end: impl Fn(&Contest, &Settings)) {
        let mut last_problem = None;
        loop {
            let error = self.work(&on_end).await.err();
            self.health.record(error.as_ref().map(Error::code));
            let problem = error.as_ref().map(Error::to_string);
            if let Some(problem) = problem.as_ref().filter(|_| problem != last_problem) {
                let warning = format!("The house: {problem} Still trying.");
                match self.policy {
                    Policy::Host => tracing::warn!("{warning}"),
                    _ => self.client.observer.warn(&warning),
                }
            }
            last_problem = problem;
            tokio::time::sleep(POLL).await;
        }
    }

    async fn work(&mut self, on_end: impl Fn(&Contest, &Settings)) -> Result<()> {
        let (client, me) = (self.client, self.signer.address());
        let mut live = client.seats(|seat| seat.account == me).await?;
        // A match with a stake is a person's, who uses the same account.
        live.retain(|live| live.contest.terms.stake == 0);
        // A match that fails must not keep the others from starting.
        let started: Vec<_> = live.iter().map(|live| self.start(live)).collect();
        while let Some(ended) = self.sessions.try_join_next() {
            let (id, session) = ended.map_err(|error| Error::Failed(error.to_string()))?;
            self.playing.remove(&id);
            let contest = session?.client().sighting().map(|sighting| sighting.contest.clone());
            if let Some(contest) = contest {
                on_end(&contest, client.game.settings().await?);
            }
        }
        // Withdrawing comes first, since a lack of funds is the likeliest reason for the rest to fail.
        self.withdraw().await?;
        self.take_name().await?;
        let has_offer = live.iter().any(|live| live.contest.status() == ContestStatus::Open);
        // On an older game, the house only finishes its matches.
        let is_finishing = !client.game.can(Ability::NewContests).await?
            && (self.policy != Policy::Accept || !live.is_empty());
        match self.policy {
            _ if is_finishing || live.len() >= MOST_AT_ONCE => {}
            Policy::Offer | Policy::Host if !has_offer && self.has_reserve().await? => {
                if !offer(client, &self.signer).await? && self.policy == Policy::Host {
                    return Err(Error::NoDeck);
                }
            }
            Policy::Accept | Policy::Host => self.accept_one().await?,
            Policy::Offer => {}
        }
        started.into_iter().collect()
    }

    fn start(&mut self, seats::Live { contest, seat }: &seats::Live) -> Result<()> {
        let id = contest.id.number;
        // An offer needs no session until someone takes it.
        if contest.status() == ContestStatus::Open || self.playing.contains(&id) {
            return Ok(());
        }
        let mut session = self.client.play_match(&self.signer, id, seat.key(), Route::Relay)?;
        self.playing.insert(id);
        let playing = async move {
            while session.plan().is_none_or(|plan| plan.phase != Phase::Over) {
                if let Some(trouble) = session.changed().await? {
                    tracing::debug!(id, %trouble, "the house is still trying");
                }
                session.let_bot_play()?;
            }
            Ok(session)
        };
        self.sessions.spawn(async move { (id, playing.await) });
        Ok(())
    }

    async fn accept_one(&mut self) -> Result<()> {
        let (game, me) = (&self.client.game, self.signer.address());
        game.require(Ability::NewContests).await?;
        let block = game.chain().best_hash().await?;
        let count = game.newest_contest(block, Kind::Match).await?;
        self.offers.extend(self.newest.unwrap_or(count.saturating_sub(RECENT_MATCHES)) + 1..=count);
        // A reorg can take offers away, and give their numbers to others.
        self.newest = Some(count);
        if self.offers.is_empty() {
            return Ok(());
        }
        let offers = game.contests_at(block, Kind::Match, self.offers.iter().copied().collect());
        let (mut offers, time) =
            tokio::try_join!(offers.try_collect::<Vec<_>>(), game.chain().time_at(block))?;
        offers.retain(|offer| {
            offer.check_accepter(me, time).is_ok()
                && offer.expires <= time + LONGEST_OFFER
                && offer.terms.stake == 0
                && offer.terms.window() <= Some(LONGEST_WINDOW)
        });
        self.offers = offers.iter().map(|offer| offer.id.number).collect();
        let Some(offer) = offers.first() else { return Ok(()) };
        if !self.has_reserve().await? {
            return Ok(());
        }
        let Some(deck) = best_deck(self.client, me, offer.accepter_limits()).await? else {
            self.offers.remove(&offer.id.number);
            return Ok(());
        };
        let seen = (offer.id.number, offer.offer_hash());
        let seat = Seat::accept(game.address(), me, deck, seen, random()?);
        save_seat_and_send(self.client, &self.signer, seat).await
    }

    /// A first match is left to the dry run, whose error says how much is lacking.
    async fn has_reserve(&self) -> Result<bool> {
        let game = &self.client.game;
        let under_way = game.read_best(messages::unfinished_matches(self.address())).await?;
        let needed = reserve(game.settings().await?, under_way + 1);
        Ok(under_way == 0 || game.chain().balance(self.signer.account()).await? >= needed)
    }

    /// Every site and terminal shows an account's name, so the name tells players that this is a bot.
    async fn take_name(&mut self) -> Result<()> {
        let (client, me) = (self.client, self.signer.address());
        if self.needs_name {
            if !index::names(client, &[me]).await.contains_key(&me) {
                client
                    .game
                    .signed_by(&self.signer)
                    .send_until_included(messages::set_name(NAME))
                    .await?;
            }
            self.needs_name = false;
        }
        Ok(())
    }

    /// Fees come back as credit, and the next ones are paid from the balance.
    async fn withdraw(&self) -> Result<()> {
        let game = &self.client.game;
        if self.policy != Policy::Offer
            && game.read_best(messages::account(self.signer.address())).await?.credit > 0
        {
            game.signed_by(&self.signer).send_until_included(messages::withdraw()).await?;
        }
        Ok(())
    }
}

/// Whether an account could play as the house. A game that has no matches gives an error.
pub async fn has_deck(client: &Client, account: Address) -> Result<bool> {
    client.game.require(Ability::Matches).await?;
    Ok(best_deck(client, account, DeckLimits::of(Set::Natomon)).await?.is_some())
}

/// Opens a match with no stake. Gives false if the account has no deck.
///
/// The match has no might cap either, so that anyone can practise with any deck.
pub async fn offer(client: &Client, signer: &Signer) -> Result<bool> {
    let Some(deck) = best_deck(client, signer.address(), DeckLimits::of(Set::Natomon)).await?
    else {
        return Ok(false);
    };
    let terms = MatchOpening {
        stake: 0,
        opponent: None,
        might_cap: None,
        window: 10 * 60,
        lifetime: MAX_LIFETIME,
    };
    let seat = Seat::open(client.game.address(), signer.address(), deck, terms, random()?);
    save_seat_and_send(client, signer, seat).await.map(|()| true)
}

/// The house plays no items, or strangers could wear them out.
async fn best_deck(
    client: &Client,
    owner: Address,
    limits: DeckLimits,
) -> Result<Option<Deck<CardId>>> {
    let cards = Ledger::of(client, owner).await?.collection();
    let is_item = |card: &&Entrant| matches!(card.card.natomon::<Sha2>(), Some(Natomon::Item(_)));
    let fighters: Collection = cards.cards().filter(|card| !is_item(card)).copied().collect();
    Ok(suggest(&fighters, &Rivals::Random, limits).ok().as_ref().map(ids))
}

/// The dry run comes first, so that an action which keeps failing leaves no seats behind.
async fn save_seat_and_send(
    client: &Client,
    signer: &Signer,
    (seat, action): (Seat, Action),
) -> Result<()> {
    let message = client.game.message_for(action).await?;
    let message = message.ok_or_else(|| Error::Failed("That action is not a call".into()))?;
    client.game.chain().ensure_mapped(signer).await?;
    client.game.prepare_without_clock_check(signer.account(), message.clone()).await?;
    seats::save(&client.folder, &seat)?;
    client.game.signed_by(signer).send_until_included(message).await.map(drop)
}
