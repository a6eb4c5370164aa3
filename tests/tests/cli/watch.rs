//! `watch` in a terminal, and posting to a webhook.

use crate::user::{Running, User, text};
use anyhow::{Context, Result};
use axum::{Json, Router, http::StatusCode};
use chimera_client::{Deployment, Signer, messages};
use chimera_rules::{
    Deck, Set,
    protocol::{Amount, CardId, TOKEN},
};
use chimera_tests::{Indexer, Server, World};
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use std::{
    collections::VecDeque,
    process::Stdio,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};
use tokio::{
    io::{AsyncBufReadExt, BufReader, copy_bidirectional},
    net::{TcpListener, TcpStream},
    sync::watch,
    task::JoinSet,
};

const SECRET: &str = "s3cret-token";

/// One address for an API that can go down, or come back as another game's.
struct Gate {
    url: String,
    target: watch::Sender<Option<String>>,
    _listening: JoinSet<()>,
}

impl Gate {
    async fn start(indexer: &Indexer) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}", listener.local_addr()?);
        let (target, targets) = watch::channel(indexer.deployment.api.clone());
        let mut _listening = JoinSet::new();
        _listening.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(Self::pass_on(client, targets.clone()));
            }
        });
        Ok(Self { url, target, _listening })
    }

    async fn pass_on(
        mut client: TcpStream,
        mut target: watch::Receiver<Option<String>>,
    ) -> Result<()> {
        let url = target.borrow_and_update().clone().context("the API is down")?;
        let mut api = TcpStream::connect(url.trim_start_matches("http://")).await?;
        tokio::select! {
            _ = copy_bidirectional(&mut client, &mut api) => Ok(()),
            _ = target.changed() => Ok(()),
        }
    }

    /// Cuts every connection, and passes new ones to this indexer.
    fn lead_to(&self, indexer: Option<&Indexer>) {
        self.target.send_replace(indexer.and_then(|it| it.deployment.api.clone()));
    }

    fn deployment(&self, world: &World) -> Deployment {
        Deployment { api: Some(self.url.clone()), ..world.deployment() }
    }
}

/// A chat's webhook, which accepts a post unless it has been given another answer.
struct Chat {
    url: String,
    log: Arc<Mutex<Log>>,
    _server: Server,
}

#[derive(Default)]
struct Log {
    answers: VecDeque<u16>,
    arrivals: Vec<Instant>,
    accepted: Vec<Value>,
}

impl Chat {
    async fn start() -> Result<Self> {
        let log = Arc::new(Mutex::new(Log::default()));
        let shared = log.clone();
        let answer = async move |Json(post): Json<Value>| {
            let mut log = shared.lock().unwrap();
            let status = StatusCode::from_u16(log.answers.pop_front().unwrap_or(200)).unwrap();
            log.arrivals.push(Instant::now());
            log.accepted.extend(status.is_success().then_some(post));
            let wait = if status == StatusCode::TOO_MANY_REQUESTS { "3" } else { "0" };
            (status, [("retry-after", wait), ("location", "/")], format!("at /hooks/{SECRET}"))
        };
        let server = Server::start(Router::new().fallback(answer)).await?;
        Ok(Self { url: format!("{}/hooks/{SECRET}", server.url), log, _server: server })
    }

    fn answer(&self, statuses: &[u16]) {
        self.log.lock().unwrap().answers.extend(statuses);
    }

    /// The price in each accepted post, in tokens.
    fn prices(&self) -> Vec<Amount> {
        let price = |post: &Value| {
            text(&post["text"]).split(" DEV").next()?.rsplit(' ').next()?.parse().ok()
        };
        self.log.lock().unwrap().accepted.iter().filter_map(price).collect()
    }
}

async fn watching(user: &User, arguments: &str) -> Result<Running> {
    let watcher =
        user.start_with_variable(&format!("watch {arguments}"), ("CHIMERA_LOG", "trace"))?;
    watcher.says("Watching").await.map(|()| watcher)
}

async fn offer(world: &World, seller: &Signer, card: CardId, tokens: Amount) -> Result<()> {
    let offer = messages::offer(card, Some(tokens * TOKEN));
    Ok(world.game.signed_by(seller).send(offer).await.map(drop)?)
}

async fn next_price(watcher: &mut Running) -> Result<Amount> {
    Ok(text(&watcher.next().await?["price"]).parse::<Amount>()? / TOKEN)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_watcher_hears_what_it_asked_for_once_each_through_an_outage() -> Result<()> {
    let world @ World { alice, bob, charlie, .. } = &World::start().await?;
    let indexer = Indexer::start(world).await?;
    let gate = Gate::start(&indexer).await?;
    let game = &gate.deployment(world);
    let (user, organiser, player) =
        tokio::try_join!(User::with(game), User::with(game), User::with(game))?;
    for player in [alice, bob, charlie] {
        world.mint(player, Set::Gabimon, 1).await?;
    }
    let [(other_set, _)] = world.mint(alice, Set::Natomon, 1).await?[..] else { panic!() };
    world.game.signed_by(bob).send(messages::set_name("Ash")).await?;
    let card = text(&user.one("cards 1").await?["name"]).to_owned();

    let mut cheap = watching(&user, "type=offered gabimon max_price=5").await?;
    let mut league =
        watching(&organiser, &format!("type=duel_fought account=bob,{}", charlie.account()))
            .await?;
    let mut own = watching(&player, "--as charlie").await?;
    offer(world, alice, other_set, 1).await?;
    offer(world, alice, 1, 6).await?;
    offer(world, alice, 1, 5).await?;
    assert_eq!(cheap.next().await?["text"], format!("alice offered #1 {card} for 5 DEV."));

    gate.lead_to(None);
    offer(world, alice, 1, 4).await?;
    let decks = [1, 2].map(Deck::single);
    let duel = world.play_duel(Set::Gabimon, (alice, &decks[0]), (bob, &decks[1]), 0).await?;
    own.says("Trying again").await?;
    gate.lead_to(Some(&indexer));
    offer(world, charlie, 3, 3).await?;
    assert_eq!([next_price(&mut cheap).await?, next_price(&mut cheap).await?], [4, 3]);
    assert_eq!(next_price(&mut own).await?, 3, "nothing before it concerns charlie");

    let (result, ash) = (league.next().await?, "Ash (0x41dc…1e01)");
    assert_eq!(result["players"], json!([alice.address(), bob.address()]));
    let expected = match duel.outcome.winner.map(|side| side.index()) {
        Some(0) => format!("alice beat {ash} in duel 1"),
        Some(_) => format!("{ash} beat alice in duel 1"),
        None => format!("alice drew with {ash} in duel 1"),
    };
    assert!(text(&result["text"]).starts_with(&expected), "{result}");
    assert!(cheap.end(Signal::SIGINT).await?.success());

    let mut in_words = user.command("watch 1 --after 0")?;
    let mut in_words = in_words.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let first =
        BufReader::new(in_words.stdout.take().context("piped")?).lines().next_line().await?;
    assert!(
        first.as_ref().is_some_and(|it| it.ends_with(&format!("  alice minted #1 {card}."))),
        "{first:?}"
    );

    for (arguments, code) in [
        ("type=nothing", "bad_filter"),
        ("colour=red", "bad_filter"),
        ("dragon", "bad_filter"),
        ("after=5", "bad_filter"),
        ("max_price=cheap", "bad_amount"),
        ("account=bob,nobody", "bad_address"),
        ("", "no_account"),
    ] {
        assert_eq!(user.refusal(&format!("watch {arguments}")).await?, code, "{arguments}");
    }
    gate.lead_to(None);
    assert_eq!(user.refusal("watch --all").await?, "api");
    assert_eq!(User::joined(world).await?.refusal("watch --all").await?, "no_api");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_webhook_gets_each_event_once_whatever_fails_and_its_url_stays_secret() -> Result<()> {
    let world @ World { alice, .. } = &World::start().await?;
    let (indexer, chat) = (Indexer::start(world).await?, Chat::start().await?);
    let user = User::with(&indexer.deployment).await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    world.game.signed_by(alice).send(messages::set_name("every_one_")).await?;
    let arguments = format!("type=offered,sold gabimon --webhook {}", chat.url);

    // Killed before it has posted anything, it goes on from where it began.
    watching(&user, &arguments).await?.end(Signal::SIGKILL).await?;
    offer(world, alice, 1, 1).await?;
    offer(world, alice, 1, 2).await?;
    chat.answer(&[429, 503]);
    let reordered = "watch set=gabimon type=sold,offered";
    let mut watcher = user.start_with_variable(reordered, ("CHIMERA_WEBHOOK", &chat.url))?;
    assert_eq!([next_price(&mut watcher).await?, next_price(&mut watcher).await?], [1, 2]);
    assert!(watcher.log().contains("answered 429") && !watcher.log().contains(SECRET));
    let (arrivals, post) = {
        let log = chat.log.lock().unwrap();
        (log.arrivals.clone(), log.accepted[0].clone())
    };
    let gaps = Vec::from_iter(arrivals.windows(2).map(|pair| pair[1] - pair[0]));
    let is_kept = |(gap, least): (&Duration, u64)| gap.as_secs() >= least;
    assert!(gaps.len() == 3 && gaps.iter().zip([3, 1, 1]).all(is_kept), "{gaps:?}");
    assert!(
        text(&post["content"]).starts_with(r"every\_one\_ (0x9621…f99d) offered #1 "),
        "{post}"
    );
    assert!(
        text(&post["text"]).starts_with("every_one_ (")
            && text(&post["text"]).ends_with("/cards/1")
    );
    assert_eq!(
        (&post["allowed_mentions"], &post["mrkdwn"]),
        (&json!({ "parse": [] }), &json!(false))
    );

    assert_eq!(user.refusal(&format!("watch {arguments}")).await?, "already_watching");
    watcher.end(Signal::SIGKILL).await?;

    offer(world, alice, 1, 3).await?;
    for status in [404, 302] {
        chat.answer(&[status]);
        let mut refused = watching(&user, &arguments).await?;
        let error = refused.next().await?["error"].take();
        assert_eq!(error["code"], "webhook_refused");
        assert!(text(&error["message"]).contains(&format!("answered {status}")), "{error}");
        assert_eq!(refused.exit().await?.code(), Some(1));
        assert!(!format!("{error}{}", refused.log()).contains(SECRET));
    }
    let mut watcher = watching(&user, &format!("{arguments} --after 0")).await?;
    assert_eq!(next_price(&mut watcher).await?, 3);
    assert!(watcher.end(Signal::SIGTERM).await?.success());
    assert_eq!(chat.prices(), [1, 2, 3]);

    for slip in [&chat.url, &format!("--webhook {}", chat.url.replace("http", "htp"))] {
        assert!(!user.complaint(&format!("watch {slip}")).await?.contains(SECRET));
    }
    for dir in std::fs::read_dir(user.path("chimera/watches"))? {
        let file = dir?.path().join("place.json");
        assert!(!format!("{file:?}{}", std::fs::read_to_string(&file)?).contains(SECRET));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_chain_that_is_reset_is_another_game_with_a_place_of_its_own() -> Result<()> {
    let old = &World::start().await?;
    let (old_indexer, chat) = (Indexer::start(old).await?, Chat::start().await?);
    let gate = Gate::start(&old_indexer).await?;
    let user = User::with(&gate.deployment(old)).await?;
    let arguments = format!("type=offered --webhook {}", chat.url);
    let mut watcher = watching(&user, &arguments).await?;
    old.mint(&old.alice, Set::Gabimon, 20).await?;
    offer(old, &old.alice, 1, 1).await?;
    assert_eq!(next_price(&mut watcher).await?, 1);

    let new = &World::seeded().await?;
    assert_eq!(new.game.address(), old.game.address());
    let new_indexer = Indexer::start(new).await?;
    gate.lead_to(Some(&new_indexer));
    assert_eq!(watcher.next().await?["error"]["code"], "other_game");
    watcher.exit().await?;

    gate.deployment(new).save(&user.path("chimera/deployment.json"))?;
    let mut watcher = watching(&user, &arguments).await?;
    new.mint(&new.alice, Set::Gabimon, 1).await?;
    offer(new, &new.alice, 1, 2).await?;
    assert_eq!(next_price(&mut watcher).await?, 2);
    assert_eq!(chat.prices(), [1, 2]);
    Ok(())
}
