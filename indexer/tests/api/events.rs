use crate::{script::*, world::*};
use axum::{
    body::{Body, BodyDataStream},
    http::Request,
    response::Response,
};
use chimera_indexer::{Store, api};
use chimera_play::Event;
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
