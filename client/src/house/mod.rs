//! The house: a bot that plays anyone, in matches with no stake.

mod health;

use crate::{
    Client, Error, MatchSession, Result, Signer,
    folder::{sealed, seats},
    ledger::{Ledger, index},
    messages, random,
};
use chimera_play::{
    Action, DeckRules, Rivals, ids,
    matches::{MatchOpening, Phase, Route, Seat, reserve},
    sealed::Step,
    suggest,
};
use chimera_rules::{
    Deck, Set,
    protocol::{
        Address, Amount, CardId, MAX_DUEL_LIFETIME, Match, MatchId, MatchStage, MatchStatus,
        Moment, Settings, Time, check_accepter,
    },
};
use futures::TryStreamExt;
use health::Health;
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
/// At its start, the house looks for offers among only this many of the newest matches.
const RECENT_MATCHES: MatchId = 256;
/// How long a person may think before the house hurries them.
const PATIENCE: Duration = Duration::from_secs(3 * 60);

/// How the house finds opponents.
#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    /// Accepts others' matches that have no stake.
    Accept,
    /// Always has a match of its own open.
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
    pub async fn run(mut self, on_end: impl Fn(MatchId, &Match, &Settings)) {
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

    async fn work(&mut self, on_end: impl Fn(MatchId, &Match, &Settings)) -> Result<()> {
        let (client, me) = (self.client, self.signer.address());
        let mut live = client.seats(|seat| seat.account == me).await?;
        // A match with a stake is a person's, who uses the same account.
        live.retain(|live| live.record.terms.stake == 0);
        // A match that fails must not keep the others from starting.
        let started: Vec<_> = live.iter().map(|live| self.start(live)).collect();
        while let Some(ended) = self.sessions.try_join_next() {
            let (id, session) = ended.map_err(|error| Error::Failed(error.to_string()))?;
            self.playing.remove(&id);
            let record = session?.client().sighting().map(|sighting| sighting.record.clone());
            if let Some(record) = record {
                on_end(id, &record, client.game.settings().await?);
            }
        }
        // Withdrawing comes first, since a lack of funds is the likeliest reason for the rest to fail.
        self.withdraw().await?;
        self.take_name().await?;
        let has_offer = live.iter().any(|live| live.record.status() == MatchStatus::Open);
        match self.policy {
            _ if live.len() >= MOST_AT_ONCE => {}
            Policy::Offer | Policy::Host if !has_offer && self.has_reserve(live.len()).await? => {
                if !offer(client, &self.signer).await? && self.policy == Policy::Host {
                    return Err(Error::NoDeck);
                }
            }
            Policy::Accept | Policy::Host => self.accept_one(live.len()).await?,
            Policy::Offer => {}
        }
        started.into_iter().collect()
    }

    fn start(&mut self, &seats::Live { id, ref record, ref seat }: &seats::Live) -> Result<()> {
        // An offer needs no session until someone takes it.
        if record.status() == MatchStatus::Open || self.playing.contains(&id) {
            return Ok(());
        }
        let mut session = self.client.play_match(&self.signer, id, seat.key(), Route::Relay)?;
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
        let (game, me) = (&self.client.game, self.signer.address());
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
        let Some(deck) = self.deck_that_risks_nothing(record).await? else {
            self.offers.remove(id);
            return Ok(());
        };
        save_seat_and_send(
            self.client,
            &self.signer,
            Seat::accept(game.address(), me, deck, *id, random()?),
        )
        .await
    }

    /// Each match under way keeps a reserve of its own. A first match is left to the dry run, whose
    /// error says how much is lacking.
    async fn has_reserve(&self, under_way: usize) -> Result<bool> {
        let game = &self.client.game;
        let needed = reserve(game.settings().await?).saturating_mul(under_way as Amount + 1);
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

    /// Strangers must not be able to make the house show or wear out a deck that the folder has sealed.
    async fn deck_that_risks_nothing(&self, offer: &Match) -> Result<Option<Deck<CardId>>> {
        let Some(deck) = best_deck(self.client, self.address(), (&offer.terms).into()).await?
        else {
            return Ok(None);
        };
        // No person shares a host's account, so the only sealed deck at risk is its own offer's.
        if self.policy == Policy::Host {
            return Ok(Some(without_items(deck)));
        }
        let risks = sealed::risks(self.client, Step::Fight(&deck)).await?;
        for risk in &risks {
            self.client.observer.warn(&format!("The house passes over a match. {}", risk.message));
        }
        Ok(risks.is_empty().then_some(deck))
    }

    /// Bonds come back as credit, and the next ones are paid from the balance.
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
    client.game.read(messages::match_count()).await?;
    Ok(best_deck(client, account, DeckRules::new(Set::Natomon, None)).await?.is_some())
}

/// Opens a match with no stake. Gives false if the account has no deck.
pub async fn offer(client: &Client, signer: &Signer) -> Result<bool> {
    let Some(deck) =
        best_deck(client, signer.address(), DeckRules::new(Set::Natomon, None)).await?
    else {
        return Ok(false);
    };
    let terms = MatchOpening {
        stake: 0,
        opponent: None,
        fame_cap: None,
        window: 10 * 60,
        lifetime: MAX_DUEL_LIFETIME,
    };
    let random = [random()?, random()?];
    save_seat_and_send(
        client,
        signer,
        Seat::open(client.game.address(), signer.address(), without_items(deck), terms, random),
    )
    .await?;
    Ok(true)
}

async fn best_deck(
    client: &Client,
    owner: Address,
    rules: DeckRules,
) -> Result<Option<Deck<CardId>>> {
    let cards = Ledger::of(client, owner).await?.collection();
    Ok(suggest(&cards, &Rivals::Random, rules).as_ref().map(ids))
}

/// A house that always has a deck sealed can't use items: any other match could wear one out.
fn without_items(mut deck: Deck<CardId>) -> Deck<CardId> {
    deck.0.iter_mut().for_each(|slot| slot.items.clear());
    deck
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
