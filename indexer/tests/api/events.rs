use crate::{script::*, world::*};
use axum::{
    body::{Body, BodyDataStream},
    http::Request,
    response::Response,
};
use chimera_indexer::{Store, api};
use chimera_play::Event;
use chimera_rules::Card;
use futures::StreamExt;
use serde_json::{Value, json};
use std::time::Duration;

/// Only so that a broken stream fails the test and does not hang it.
const PATIENCE: Duration = Duration::from_secs(60);

/// What an `EventSource` does.
struct Listener {
    frames: BodyDataStream,
    last_id: String,
}

impl Listener {
    fn new(response: Response) -> Self {
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Self { frames: response.into_body().into_data_stream(), last_id: String::new() }
    }

    /// The next frame's data, if the frame has any.
    async fn frame(&mut self) -> Option<Value> {
        let frame = tokio::time::timeout(PATIENCE, self.frames.next()).await.unwrap();
        let frame = String::from_utf8(frame.unwrap().unwrap().into()).unwrap();
        let field = |name| frame.lines().find_map(|line| line.strip_prefix(name));
        if let Some(id) = field("id: ") {
            self.last_id = id.to_owned();
        }
        field("data: ").map(|data| serde_json::from_str(data).unwrap())
    }

    async fn take(&mut self, count: usize) -> Vec<Value> {
        let mut events = Vec::new();
        while events.len() < count {
            events.extend(self.frame().await);
        }
        events
    }

    async fn reconnect(&mut self, world: &World, url: &str) {
        let request = Request::get(url).header("last-event-id", &self.last_id);
        *self = Self::new(world.send(request.body(Body::empty()).unwrap()).await);
    }
}

async fn sponsor(world: &mut World, times: u128) {
    (1..=times).for_each(|amount| world.script.emit(Event::Sponsored { sponsor: BOB, amount }));
    world.seal().await;
}

#[tokio::test]
async fn a_stream_resumes_without_gaps_or_repeats() {
    for mut world in worlds("resume").await {
        world.seal().await;
        let url = "/v1/events?after_block=0";
        let (mut listener, mut heard) = (Listener::new(world.fetch(url).await), Vec::new());
        for number in 1..=5 {
            world.script.mint(BOB, [gabimon(number)]);
            world.seal().await;
            heard.extend(listener.take(3).await);
            listener.reconnect(&world, url).await;
        }
        heard.extend(listener.take(6).await);
        assert_eq!(ids(&heard), (1..=21).collect::<Vec<_>>());
        assert_has(
            &heard[3],
            json!({"type": "minted", "card": 1, "block": 2, "transaction": "2-2"}),
        );
        heard.reverse();
        assert_eq!(world.all("/v1/activity?limit=4").await, heard);
    }
}

#[tokio::test]
async fn a_listener_cut_off_before_its_first_event_misses_none() {
    for mut world in worlds("cut_off").await {
        sponsor(&mut world, 2).await;
        let mut listener = Listener::new(world.fetch("/v1/events").await);
        assert_eq!(listener.frame().await, None);
        sponsor(&mut world, 1).await;
        listener.reconnect(&world, "/v1/events").await;
        assert_eq!(ids(&listener.take(1).await), [4]);
    }
}

#[tokio::test]
async fn a_stream_follows_on_from_an_answers_block_on_another_server() {
    for mut world in worlds("replica").await {
        sponsor(&mut world, 2).await;
        let block = world.fetch("/v1/stats").await.headers()["x-indexed-block"].clone();
        assert_eq!(block, "1");
        let replica = Store::open_read_only(&world.location, &deployment()).await.unwrap();
        world.router = api::router(replica.clone(), deployment());
        let mut next = Listener::new(world.fetch("/v1/events?after_block=1").await);
        let mut ahead = Listener::new(world.fetch("/v1/events?after_block=2").await);
        sponsor(&mut world, 2).await;
        sponsor(&mut world, 1).await;
        assert_eq!(ids(&next.take(3).await), [4, 5, 6]);
        assert_eq!(ids(&ahead.take(1).await), [6]);

        replica.close().await;
        assert!(next.frames.next().await.is_none());
    }
}

#[tokio::test]
async fn a_stream_is_filtered() {
    for mut world in worlds("filtered").await {
        world.script.mint(BOB, [gabimon(1)]);
        world.script.mint(alice(), [gabimon(2)]);
        world.script.offer(1, 5);
        world.script.buy(1, alice());
        world.seal().await;
        for (query, expected) in [
            (format!("account={ALICE_ID}&type=minted,sold"), ["minted 2", "sold 1"]),
            (format!("card=1&account={ALICE_ID}"), ["sold 1", "transfer 1"]),
            ("type=minted".into(), ["minted 1", "minted 2"]),
        ] {
            let response = world.fetch(&format!("/v1/events?after=0&{query}")).await;
            let heard = Listener::new(response).take(2).await;
            let line =
                |event: &Value| format!("{} {}", event["type"].as_str().unwrap(), event["card"]);
            assert_eq!(heard.iter().map(line).collect::<Vec<_>>(), expected);
        }
    }
}

#[tokio::test]
async fn slow_listeners_hold_up_nobody_and_miss_nothing() {
    for mut world in worlds("slow").await {
        sponsor(&mut world, 300).await;
        // More of them than the pool has connections, each stalled in the middle of a batch.
        let mut slow = Vec::new();
        for _ in 0..12 {
            let mut listener = Listener::new(world.fetch("/v1/events?after=0").await);
            listener.take(1).await;
            slow.push(listener);
        }
        let mut quick = Listener::new(world.fetch("/v1/events").await);
        for block in 2..5 {
            sponsor(&mut world, 100).await;
            assert_eq!(quick.take(100).await[99]["block"], block);
            assert_eq!(world.get("/v1/stats").await["block"], block);
        }
        assert_eq!(ids(&slow[0].take(600).await), (2..=601).collect::<Vec<_>>());
    }
}

#[tokio::test]
async fn a_payment_is_in_the_feeds_of_both_its_ends() {
    for mut world in worlds("paid_to").await {
        world.script.emit(Event::PaidTo { account: BOB, to: alice(), amount: 7 });
        world.seal().await;
        for account in [BOB, alice()] {
            let told = world.all(&format!("/v1/activity?type=paid_to&account={account}")).await;
            assert_has(&told[0], json!({ "account": BOB, "to": alice(), "amount": "7" }));
        }
    }
}

/// The events that a filter keeps, which the list and the stream must agree on.
async fn kept(world: &World, query: &str) -> Vec<Value> {
    let mut listed = world.all(&format!("/v1/activity?{query}&limit=2")).await;
    listed.reverse();
    let total = world.get(&format!("/v1/activity?{query}&total=true")).await["total"].take();
    assert_eq!(total, listed.len(), "{query}");
    let mut listener = Listener::new(world.fetch(&format!("/v1/events?{query}&after=0")).await);
    assert_eq!(listener.take(listed.len()).await, listed, "{query}");
    listed
}

#[tokio::test]
async fn several_accounts_or_cards_give_each_event_once() {
    for mut world in worlds("subjects").await {
        let players = [alice(), BOB, CAROL];
        for (player, height) in players.into_iter().zip([60_482, 60_547, 61_988]) {
            world.script.mint(player, [Card::Natomon(height)]);
        }
        world.script.duel([alice(), BOB], ["1", "2"]);
        world.script.duel([BOB, CAROL], ["2", "3"]);
        world.script.challenge(CAROL, "3");
        world.seal().await;

        let results = "type=duel_fought,challenge_fought";
        let [both, later, alone] = [json!([alice(), BOB]), json!([BOB, CAROL]), json!([CAROL])];
        for (subjects, expected) in [
            (format!("account={},{BOB},{BOB}", alice()), json!([both, later])),
            (format!("account={CAROL},{ALICE_ID}"), json!([both, later, alone])),
            ("card=1,2".into(), json!([both, later])),
            (format!("card=1,3&account={BOB},{}", alice()), json!([both, later])),
            ("height=61988".into(), json!([later, alone])),
        ] {
            let events = kept(&world, &format!("{results}&{subjects}")).await;
            let players = Vec::from_iter(events.iter().map(|event| &event["players"]));
            assert_eq!(json!(players), expected, "{subjects}");
        }
    }
}

#[tokio::test]
async fn a_card_filter_finds_a_listing_by_its_own_price() {
    for mut world in worlds("listings").await {
        world.script.mint(alice(), [60_482, 60_547].map(Card::Natomon));
        // More than a few cards, so that a page walks the log for them.
        world.script.mint(alice(), (1..=400).map(gabimon));
        for (card, price) in [(1, 4), (2, 3), (3, 2), (1, 9)] {
            world.script.offer(card, price);
        }
        world.script.buy(2, BOB);
        world.seal().await;

        let class = world.get("/v1/cards/1").await["class"].take();
        assert_ne!(world.get("/v1/cards/2").await["class"], class);
        let kind = world.get("/v1/cards/3").await["type"].take();
        let (class, kind) = (class.as_str().unwrap(), kind.as_str().unwrap());
        for (query, expected) in [
            (&*format!("type=offered&class={class}&max_price=5"), json!([["offered", 1, "4"]])),
            ("set=natomon&max_price=3", json!([["offered", 2, "3"], ["sold", 2, "3"]])),
            ("set=gabimon&type=offered", json!([["offered", 3, "2"]])),
            (&format!("type=offered&card_type={kind}"), json!([["offered", 3, "2"]])),
            ("min_price=5", json!([["offered", 1, "9"]])),
            (&format!("account={BOB}&min_price=1"), json!([["sold", 2, "3"]])),
            ("min_hp=9999", json!([])),
        ] {
            let events = kept(&world, query).await;
            let told = events.iter().map(|it| json!([it["type"], it["card"], it["price"]]));
            assert_eq!(json!(Vec::from_iter(told)), expected, "{query}");
        }
        let refused = refusal(world.fetch("/v1/events?class=wizard").await).await;
        assert_eq!(refused, "400 bad_parameter class");
    }
}

#[tokio::test]
async fn a_stream_gets_past_a_long_run_of_events_that_it_leaves_out() {
    let mut world = worlds("long_run").await.remove(0);
    sponsor(&mut world, 20_010).await;
    world.script.mint(alice(), [gabimon(1)]);
    world.seal().await;
    let mut listener = Listener::new(world.fetch("/v1/events?set=gabimon&after=0").await);
    assert_eq!(listener.take(1).await[0]["type"], "minted");
}
