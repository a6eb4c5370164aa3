use crate::{script::*, world::*};
use axum::{body::Body, http::Request};
use chimera_client::Deployment;
use chimera_indexer::api::{self, Limits};
use serde_json::{Value, json};
use std::time::Duration;

#[tokio::test]
async fn refusals_name_the_bad_parameter() {
    for mut world in worlds("refusals").await {
        world.script.mint(BOB, (1..=2).map(gabimon));
        world.seal().await;
        let cursor = world.get("/v1/cards?limit=1&sort=bonus").await["next"].clone();
        for (url, expected) in [
            ("/v1/cards?limit=0", "400 bad_parameter limit"),
            ("/v1/cards?limit=201", "400 bad_parameter limit"),
            ("/v1/cards?colour=red", "400 unknown_parameter colour"),
            ("/v1/cards?set=natomon&set=gabimon", "400 bad_parameter set"),
            ("/v1/cards?class=drgon", "400 bad_parameter class"),
            ("/v1/cards?owner=0x12", "400 bad_parameter owner"),
            ("/v1/cards?min_price=1.5", "400 bad_parameter min_price"),
            ("/v1/cards?sort=name", "400 bad_parameter sort"),
            ("/v1/cards?sort=price&cursor=price.1.%00.1", "400 bad_parameter cursor"),
            (&format!("/v1/cards?cursor={}", cursor.as_str().unwrap()), "400 bad_parameter cursor"),
            (&format!("/v1/cards?ids={}1", "1,".repeat(200)), "400 bad_parameter ids"),
            (&format!("/v1/cards?ids={}", "1".repeat(4096)), "414 url_too_long"),
            ("/v1/cards.csv?limit=1", "400 unknown_parameter limit"),
            ("/v1/cards/one", "400 bad_parameter id"),
            ("/v1/cards/%FF", "400 bad_parameter id"),
            ("/v1/cards/4294967295", "404 not_found"),
            ("/v1/cards/3/history", "404 not_found"),
            ("/v1/art/gabimon/0/image.svg", "400 bad_parameter name"),
            ("/v1/duels?status=playing", "400 bad_parameter status"),
            ("/v1/matches?status=open,voided", "400 bad_parameter status"),
            ("/v1/accounts/nobody", "400 bad_parameter address"),
            ("/v1/stats?set=natomon", "400 unknown_parameter set"),
            ("/v1/leaderboard?set=gabimon", "400 bad_parameter set"),
            ("/v1/events?type=mint", "400 bad_parameter type"),
            ("/v1/events?after=1&after_block=1", "400 bad_parameter after"),
            ("/v1/nothing", "404 not_found"),
        ] {
            assert_eq!(refusal(world.fetch(url).await).await, expected, "{url}");
        }
        for (request, body, expected) in [
            (Request::post("/v1/cards"), "", "405 method_not_allowed"),
            (Request::get("/v1/cards"), "{}", "413 body_too_large"),
            (
                Request::get("/v1/events").header("last-event-id", "x"),
                "",
                "400 bad_parameter Last-Event-ID",
            ),
        ] {
            assert_eq!(
                refusal(world.send(request.body(body.into()).unwrap()).await).await,
                expected
            );
        }
    }
}

#[tokio::test]
async fn past_a_limit_requests_are_refused() {
    for mut world in worlds("limits").await {
        world.seal().await;
        let limited = |change: fn(&mut Limits)| {
            let mut limits = Limits::default();
            change(&mut limits);
            api::router_with(world.store.clone(), deployment(), limits, Default::default())
        };
        let one_stream = limited(|limits| limits.streams = 1);
        let one_request = limited(|limits| limits.requests = 1);
        let impatient = limited(|limits| limits.time = Duration::from_millis(50));

        world.router = one_stream;
        let listener = world.fetch("/v1/events").await;
        assert!(world.text("/metrics").await.contains("chimera_http_open_streams 1\n"));
        assert_eq!(refusal(world.fetch("/v1/cards.csv").await).await, "503 too_many_streams");
        drop(listener);
        assert_eq!(world.fetch("/v1/events").await.status(), 200);

        // A request that is polled once stays in progress until it is dropped.
        world.router = one_request;
        let mut first = Box::pin(world.fetch("/v1/duels"));
        assert!(futures::poll!(&mut first).is_pending());
        let busy = world.fetch("/v1/cards").await;
        assert_eq!(busy.headers()["retry-after"], "1");
        assert_eq!(refusal(busy).await, "503 busy");
        assert_eq!(world.get("/health").await, json!({"status": "ok"}));
        drop(first);
        assert_eq!(world.fetch("/v1/cards").await.status(), 200);

        world.router = impatient;
        let mut slow = Box::pin(world.fetch("/v1/stats"));
        assert!(futures::poll!(&mut slow).is_pending());
        tokio::time::sleep(Duration::from_millis(60)).await;
        assert_eq!(refusal(slow.await).await, "503 timeout");

        world.router = api::router(world.store.clone(), deployment());
        world.store.close().await;
        assert_eq!(refusal(world.fetch("/v1/cards").await).await, "503 unavailable");
    }
}

#[tokio::test]
async fn the_deployment_can_be_joined_once_ready() {
    for mut world in worlds("deployment").await {
        assert_eq!(world.fetch("/ready").await.status(), 503);
        assert_eq!(world.get("/v1/deployment").await["settings"], Value::Null);
        world.seal().await;
        assert_has(&world.get("/ready").await, json!({"ready": true, "block": 1}));
        assert_eq!(Deployment::parse(&world.text("/v1/deployment").await).unwrap(), deployment());
        let found = world.get("/v1/deployment").await;
        assert_has(
            &found,
            json!({"owner": CAROL, "predecessor": null, "token": {"symbol": "DEV", "decimals": 18}}),
        );
        assert_has(&found["costs"], json!({"mint_base": "10", "craft": "11", "open_duel": "10"}));
        assert_has(&found["settings"], json!({"bond": "50", "reveal_window": null}));
        assert_eq!(found["costs"]["mint_per_card"]["gabimon"], "301");

        let counted =
            r#"chimera_http_request_seconds_count{route="/v1/deployment",status="200"} 3"#;
        assert!(world.text("/metrics").await.contains(counted));
        let request = Request::get("/v1/stats")
            .header("accept-encoding", "gzip")
            .header("origin", "http://localhost");
        let response = world.send(request.body(Body::empty()).unwrap()).await;
        assert_eq!(response.headers()["content-encoding"], "gzip");
        assert_eq!(response.headers()["access-control-allow-origin"], "*");
        world.send(Request::head("/v1/duels").body(Body::empty()).unwrap()).await;
        assert_eq!(world.get("/v1/duels").await, json!({"items": [], "next": null}));
    }
}

#[tokio::test]
async fn the_description_matches_the_server_and_the_manual() {
    let mut world = worlds("openapi").await.remove(0);
    world.seal().await;
    let (text, spec) = (world.text("/openapi.json").await, world.get("/openapi.json").await);
    for reference in text.split("#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(spec["components"]["schemas"][name].is_object(), "no schema {name}");
    }
    let manual = include_str!("../../../docs/api.md");
    for (path, item) in spec["paths"].as_object().unwrap() {
        assert!(manual.contains(&format!("`{path}`")), "the manual lacks {path}");
        let parameters = item["get"]["parameters"].as_array().into_iter().flatten();
        for parameter in parameters.filter(|parameter| parameter["in"] == "query") {
            let (path, name) = (path.replace(['{', '}'], ""), parameter["name"].as_str().unwrap());
            let needs_a_set = ["/v1/market", "/v1/win-rates"].contains(&&*path);
            let set = if needs_a_set { "set=natomon&" } else { "" };
            let twice = world.fetch(&format!("{path}?{set}{name}&{name}")).await;
            assert_eq!(refusal(twice).await, format!("400 bad_parameter {name}"));
        }
    }
    assert!(!world.text("/docs").await.contains("://"), "the page must work offline");
}
