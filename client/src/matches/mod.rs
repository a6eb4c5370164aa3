//! Runs `chimera-play`'s match client against a node, a relay and a store. It decides nothing itself.

mod relay;
mod watcher;

use crate::{Api, Error, Game, Result, Signer, millis};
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
    task::JoinSet,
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

/// One match, played or watched. It reveals, answers clocks and settles by itself, for as long as
/// [`MatchSession::changed`] is being awaited.
pub struct MatchSession {
    game: Game,
    id: MatchId,
    client: MatchClient,
    player: Option<(Signer, SeatStore)>,
    /// Taken when the relay's task starts.
    relay_url: Option<String>,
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
        let (game, mut entropy) = (game.sharing_reads(), [0; 32]);
        getrandom::fill(&mut entropy)
            .map_err(|error| Error::BadKey(format!("The system gave no randomness: {error}.")))?;
        let client = MatchClient::new(game.address(), id, seat, route, entropy);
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

    /// Lets the bot make the player's choices. It also closes an overdue match, and hurries an
    /// opponent who has been silent for `patience`, once the plan offers that.
    pub fn let_bot_play(&mut self, patience: Duration) -> Result<()> {
        while let Some((step, choice)) = self.client.bot_choice() {
            self.choose(step, choice)?;
        }
        let Some(Plan { offer: Some(offer), silent_seconds, .. }) = self.plan() else {
            return Ok(());
        };
        if matches!(offer, Action::CloseMatch { .. }) || silent_seconds >= patience.as_secs() {
            self.send(offer);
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
            Input::Connected(relay) => {
                self.relay = Some(relay);
                self.client.set_connected(true);
            }
            Input::Disconnected(error) => {
                self.relay = None;
                self.client.set_connected(false);
                let has_ended =
                    self.client.sighting().is_some_and(|it| it.record.status().has_ended());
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
        if let (Some(seat), Some((_, store))) = (self.client.unsaved(), &mut self.player) {
            store(seat).map_err(|error| Error::SeatNotSaved(error.to_string()))?;
            self.client.saved();
        }
        if let Some(url) = self.relay_url.take_if(|_| self.client.wants_relay()) {
            self.tasks.spawn(relay::run(url, self.inputs.0.clone()));
        }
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
