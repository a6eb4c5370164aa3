//! Runs `chimera-play`'s match client against a node, a relay and a store. It decides nothing itself.

mod relay;
mod watcher;

use crate::{Api, Error, Game, Result, Signer, millis, random};
use chimera_play::{
    Action,
    matches::{
        MatchClient, Plan, Route, Seat, Sighting,
        relay::{FromRelay, ToRelay},
    },
    outbox::Duties,
};
use chimera_rules::{natomon::Choice, protocol::MatchId};
use std::time::Duration;
use tokio::{
    sync::{mpsc, watch},
    task::{AbortHandle, JoinSet},
    time::timeout,
};

/// The plan changes with time alone, so it is checked at least this often.
const TICK: Duration = Duration::from_millis(250);
/// The queue is short, so that a flood from the relay can't delay news from the chain.
const INPUTS_QUEUED: usize = 16;

/// Saves a seat, and returns only once it would survive a crash.
pub type SeatStore = Box<dyn FnMut(&Seat) -> std::io::Result<()> + Send + Sync>;

/// What the background tasks report.
enum Input {
    /// A read of the match, and the time at which the read began.
    Sighted(Result<Box<Sighting>>, u64),
    Connected(mpsc::UnboundedSender<ToRelay>),
    Disconnected(Error),
    Heard(FromRelay),
    Sent(Result<()>),
}

/// One match, played or watched. It answers clocks, hurries a silent opponent, settles and closes by
/// itself, for as long as [`MatchSession::changed`] is being awaited.
pub struct MatchSession {
    game: Game,
    id: MatchId,
    client: MatchClient,
    player: Option<(Signer, SeatStore)>,
    relay_url: Option<String>,
    relay_task: Option<AbortHandle>,
    relay: Option<mpsc::UnboundedSender<ToRelay>>,
    /// The length of the client's transcript. Sending a value also makes the watcher read the match
    /// again.
    held: watch::Sender<u16>,
    inputs: (mpsc::Sender<Input>, mpsc::Receiver<Input>),
    duties: Duties,
    tasks: JoinSet<()>,
}

impl MatchSession {
    /// Watches a match: through the relay at `api` if there is one, and otherwise only on the chain.
    pub fn watch(game: Game, id: MatchId, api: Option<Api>) -> Result<Self> {
        Self::start(game, id, api, None, Route::Relay)
    }

    /// Plays a seat, which the caller must have locked before reading it. With no `api` there is
    /// no relay, whatever the `route`.
    pub fn play(
        game: Game,
        id: MatchId,
        api: Option<Api>,
        route: Route,
        (signer, seat, store): (Signer, Seat, SeatStore),
    ) -> Result<Self> {
        let route = if api.is_some() { route } else { Route::Chain };
        Ok(Self { player: Some((signer, store)), ..Self::start(game, id, api, Some(seat), route)? })
    }

    fn start(
        game: Game,
        id: MatchId,
        api: Option<Api>,
        seat: Option<Seat>,
        route: Route,
    ) -> Result<Self> {
        let game = game.sharing_reads();
        let client =
            MatchClient::new(game.address(), id, seat, route, random()?).signing_unprompted();
        let ((held, wanted), inputs) =
            (watch::channel(client.length()), mpsc::channel(INPUTS_QUEUED));
        let (relay_url, mut tasks) = (api.as_ref().map(|api| api.relay_url(id)), JoinSet::new());
        tasks.spawn(watcher::run(game.clone(), id, api, wanted, inputs.0.clone()));
        Ok(Self {
            game,
            id,
            client,
            player: None,
            relay_url,
            relay_task: None,
            relay: None,
            held,
            inputs,
            duties: Duties::Ready,
            tasks,
        })
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    /// The state machine, to read the fight from.
    pub fn client(&self) -> &MatchClient {
        &self.client
    }

    /// `None` until the chain has been read.
    pub fn plan(&self) -> Option<Plan> {
        self.client.plan(millis())
    }

    /// Whether a transaction of this session is on its way to a block.
    pub fn is_sending(&self) -> bool {
        self.duties == Duties::Sending
    }

    /// Waits until the plan may have changed. Dropping the future loses nothing.
    ///
    /// `Ok(Some(_))` is a problem to show, which the session will retry. After `Err`, the session
    /// is over.
    pub async fn changed(&mut self) -> Result<Option<Error>> {
        let trouble = match timeout(TICK, self.inputs.1.recv()).await {
            Ok(Some(input)) => self.handle(input)?,
            _ => None,
        };
        self.act().map(|()| trouble)
    }

    pub fn choose(&mut self, step: u16, choice: Choice) -> Result<()> {
        self.client.choose(step, choice, millis())?;
        self.act()
    }

    pub fn resign(&mut self) -> Result<()> {
        self.client.resign(millis());
        self.act()
    }

    /// Sends the plan's optional action, a hurry or a close, if it has one.
    pub fn send_offered_action(&mut self) {
        if let Some(offer) = self.plan().and_then(|plan| plan.offer) {
            self.send(offer);
        }
    }

    /// Lets the bot make the player's choices.
    pub fn let_bot_play(&mut self) -> Result<()> {
        while let Some((step, choice)) = self.client.bot_choice() {
            self.choose(step, choice)?;
        }
        Ok(())
    }

    fn handle(&mut self, input: Input) -> Result<Option<Error>> {
        match input {
            Input::Sighted(Ok(sighting), began) => {
                self.duties.looked(began);
                self.client.see(*sighting, millis())?;
            }
            Input::Sighted(Err(error), _) => return Ok(Some(error)),
            // That connection's task has been stopped since.
            Input::Connected(_) if self.relay_task.is_none() => {}
            Input::Connected(relay) => {
                self.relay = Some(relay);
                self.client.set_connected(true);
            }
            Input::Disconnected(error) => {
                self.relay = None;
                self.client.set_connected(false);
                let has_ended =
                    self.client.sighting().is_some_and(|it| it.contest.status().has_ended());
                return Ok(Some(error).filter(|_| !has_ended));
            }
            Input::Heard(message) => self.client.hear(message, millis()),
            Input::Sent(result) => {
                self.duties.ended(result.is_ok(), millis());
                self.held.send_replace(self.client.length());
                return Ok(result.err().filter(|error| !error.is_lost_race()));
            }
        }
        Ok(None)
    }

    /// Saves the seat first, since nothing signed may be sent before that. Then tells the relay and
    /// the chain.
    fn act(&mut self) -> Result<()> {
        self.client.tick(millis());
        if let (Some(seat), Some((_, store))) = (self.client.unsaved(), &mut self.player) {
            store(seat).map_err(|error| Error::SeatNotSaved(error.to_string()))?;
            self.client.saved();
        }
        self.follow_relay();
        if let Some(relay) = &self.relay {
            // A failed send loses nothing: the next connection is told everything again.
            self.client.outgoing().into_iter().for_each(|message| drop(relay.send(message)));
        }
        let length = self.client.length();
        self.held.send_if_modified(|held| {
            *held = length;
            false
        });
        if let Some(duty) = self.plan().and_then(|plan| plan.duty) {
            self.send(duty);
        }
        while self.tasks.try_join_next().is_some() {}
        Ok(())
    }

    /// A reorg can replace the acceptance under which a connection joined, so one may be dropped
    /// for another.
    fn follow_relay(&mut self) {
        if let Some(task) = self.relay_task.take_if(|_| !self.client.wants_relay()) {
            task.abort();
            self.relay = None;
            self.client.set_connected(false);
        }
        if let (Some(url), None, true) =
            (&self.relay_url, &self.relay_task, self.client.wants_relay())
        {
            self.relay_task =
                Some(self.tasks.spawn(relay::run(url.clone(), self.inputs.0.clone())));
        }
    }

    fn send(&mut self, action: Action) {
        let Some((signer, _)) = &self.player else { return };
        if !self.duties.begin() {
            return;
        }
        let (game, signer, inputs) = (self.game.clone(), signer.clone(), self.inputs.0.clone());
        self.tasks.spawn(async move {
            let sending = async {
                let Some(message) = game.message_for(action).await? else { return Ok(()) };
                game.signed_by(&signer).send_urgently(message).await.map(drop)
            };
            let _ = inputs.send(Input::Sent(sending.await)).await;
        });
    }
}
