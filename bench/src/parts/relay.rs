//! From the later player's choice until both see the turn, through `chimera serve`.

use crate::{fixtures::database::Database, program::Service, samples::Samples, table::Table};
use anyhow::{Context, Result};
use chimera_client::{Api, Signer};
use chimera_play::{
    bot,
    matches::{MatchClient, MatchOpening, Route, Seat},
};
use chimera_rules::{
    Deck, Dice, Hasher, Seed, Set, Sha2,
    protocol::{CardId, DEFAULT_WINDOW, MatchId},
};
use chimera_tests::{Hand, World, ids};
use futures::{SinkExt, StreamExt, future::try_join_all};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use std::{fs::File, io::Write, ops::Range, time::Duration};
use tempfile::{NamedTempFile, TempDir};
use tokio::{
    net::TcpStream,
    time::{Instant, timeout, timeout_at},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

/// How a group of matches is played.
#[derive(Clone)]
struct Load {
    turns: u16,
    /// In milliseconds.
    thinking: Range<u32>,
    /// Whether each seat is saved to the disk, as the command line saves it.
    saves: bool,
}

const ALONE: Load = Load { turns: 100, thinking: 10..40, saves: true };
const MATCHES_ALONE: u32 = 10;
/// A thousand players would not share one disk.
const CROWDED: Load = Load { turns: 30, thinking: 500..3_000, saves: false };
const MATCHES_CROWDED: u32 = 500;
const PATIENCE: Duration = Duration::from_secs(30);

pub async fn run(scale: u32) -> Result<Table> {
    let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files)?;
    let (world, database) = (World::start().await?, Database::absent()?);
    let deck = async |player| {
        let hand = Hand::mint(&world, player, Set::Natomon, 1).await?;
        anyhow::Ok(ids(&hand.deck(3, 0, &mut Dice::new(Seed::from_hash([1; 32])))?))
    };
    let decks = [deck(&world.alice).await?, deck(&world.bob).await?];
    Service::index(&world.deployment(), &database.path).await?.stop().await?;
    let server = Service::serve(&world.deployment(), &database.path, "warn").await?;
    let (api, alone) = (Api::new(&server.url), MATCHES_ALONE.div_ceil(scale));

    let mut by_itself = Vec::new();
    for id in 1..=alone {
        let seats = start(&world, &decks, id).await?;
        by_itself.extend(play(connect(&world, &api, id, seats, &ALONE).await?, id, ALONE).await?);
    }

    let (mut started, mut tables, mut together) = (Vec::new(), Vec::new(), Vec::new());
    for id in (alone + 1..).take(MATCHES_CROWDED.div_ceil(scale) as usize) {
        started.push((id, start(&world, &decks, id).await?));
    }
    // Only now, since a connection that answers no ping is closed.
    for (id, seats) in started {
        tables.push((id, connect(&world, &api, id, seats, &CROWDED).await?));
    }
    let count = tables.len();
    let playing = tables.into_iter().map(|(id, players)| tokio::spawn(play(players, id, CROWDED)));
    for times in try_join_all(playing).await? {
        together.extend(times?);
    }

    let mut table = Table::default();
    for (work, samples, target) in [
        ("One match at a time".to_owned(), Samples(by_itself), 30),
        (format!("{count} matches at once"), Samples(together), 100),
    ] {
        let (p50, p99) = (samples.median(), samples.percentile(99));
        let figure = format!("p50 {p50:.1} ms, p99 {p99:.1} ms");
        table.judge(work, figure, &format!("{target} ms"), p99 <= target.into());
    }
    let memory = server.peak_memory()?;
    table.judge("The server's peak memory", format!("{memory:.0} MB"), "150 MB", memory <= 150.0);
    Ok(table)
}

/// Opens and accepts.
async fn start(
    world: &World,
    [first, second]: &[Deck<CardId>; 2],
    id: MatchId,
) -> Result<[Seat; 2]> {
    let World { game, alice, bob, .. } = world;
    let send = async |signer: &Signer, action| {
        let message = game.message_for(action).await?.context("it is no call")?;
        anyhow::Ok(game.signed_by(signer).send_unchecked(message).await?)
    };
    let [key, accepters] = [0, 1].map(|side| Sha2::sha256(&(2 * id + side).to_le_bytes()));
    let offer = MatchOpening {
        stake: 0,
        opponent: None,
        might_cap: None,
        window: DEFAULT_WINDOW,
        lifetime: 600,
    };
    let (opener, open) = Seat::open(game.address(), alice.address(), first.clone(), offer, key);
    let (accepter, accept) =
        Seat::accept(game.address(), bob.address(), second.clone(), (id, None), accepters);
    send(alice, open).await?;
    send(bob, accept).await?;
    Ok([opener, accepter])
}

/// The real client, which signs and checks everything, with one look at the chain.
struct Player {
    client: MatchClient,
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    folder: Option<TempDir>,
}

async fn connect(
    world: &World,
    api: &Api,
    id: MatchId,
    [first, second]: [Seat; 2],
    load: &Load,
) -> Result<[Player; 2]> {
    let sighting = world.game.read_match(id, 0).await?;
    let player = async |seat: Seat| {
        let entropy = Sha2::sha256(&seat.key().0);
        let mut client =
            MatchClient::new(world.game.address(), id, Some(seat), Route::Relay, entropy);
        client.see(sighting.clone(), 0)?;
        client.set_connected(true);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = connect_async_with_config(api.relay_url(id), Some(config), true).await?;
        let mut player =
            Player { client, socket, folder: load.saves.then(tempfile::tempdir).transpose()? };
        player.flush().await.map(|()| player)
    };
    Ok([player(first).await?, player(second).await?])
}

/// The milliseconds of each turn. Both sides keep switching, so that the fight lasts.
async fn play([mut first, mut second]: [Player; 2], id: MatchId, load: Load) -> Result<Vec<f64>> {
    let (mut dice, mut times) =
        (Dice::new(Seed::from_hash(Sha2::sha256(&id.to_le_bytes()))), Vec::new());
    tokio::try_join!(first.listen_until(1), second.listen_until(1))?;
    for step in 1..=load.turns {
        let [ours, theirs] =
            [(); 2].map(|()| load.thinking.start + dice.below(load.thinking.len() as u32));
        let (ours, theirs) =
            tokio::try_join!(first.take_turn(step, ours), second.take_turn(step, theirs))?;
        times
            .push((ours.end.max(theirs.end) - ours.start.max(theirs.start)).as_secs_f64() * 1000.0);
    }
    Ok(times)
}

impl Player {
    /// From its choice until it sees the step's result.
    async fn take_turn(&mut self, step: u16, thinking: u32) -> Result<Range<Instant>> {
        let chosen = Instant::now() + Duration::from_millis(thinking.into());
        while let Ok(frame) = timeout_at(chosen, self.socket.next()).await {
            self.hear(frame.context("the relay hung up")??).await?;
        }
        let (fight, side) =
            self.client.fight().zip(self.client.side()).context("it does not play")?;
        let switch = bot::options(fight.battle(), side).pop().context("the fight is over")?;
        self.client.choose(step, switch, 0)?;
        self.flush().await?;
        self.listen_until(step + 1).await?;
        Ok(chosen..Instant::now())
    }

    async fn listen_until(&mut self, step: u16) -> Result<()> {
        while self.client.fight().is_none_or(|fight| fight.next_step() < step) {
            let frame =
                timeout(PATIENCE, self.socket.next()).await.context("the relay is silent")?;
            self.hear(frame.context("the relay hung up")??).await?;
        }
        Ok(())
    }

    async fn hear(&mut self, frame: Message) -> Result<()> {
        if let Message::Text(text) = frame {
            self.client.hear(serde_json::from_str(&text)?, 0);
        }
        self.flush().await
    }

    async fn flush(&mut self) -> Result<()> {
        if let Some((seat, folder)) = self.client.unsaved().zip(self.folder.as_ref()) {
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all(&serde_json::to_vec(seat)?)?;
            file.as_file().sync_all()?;
            file.persist(folder.path().join("seat.json"))?;
            File::open(folder)?.sync_all()?;
        }
        self.client.saved();
        for message in self.client.outgoing() {
            self.socket.send(Message::text(serde_json::to_string(&message)?)).await?;
        }
        Ok(())
    }
}
