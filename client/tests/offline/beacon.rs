use axum::{Json, Router, extract::Path, http::StatusCode, routing::get};
use chimera_client::{
    Error,
    beacon::{DevBeacon, Relays, evmnet_relays, verify},
};
use chimera_rules::{
    beacon::{EVMNET, MODULUS, Signature},
    parse_hex,
};
use serde_json::json;
use std::time::Duration;
use tokio::{net::TcpListener, time::sleep};

/// Published by the League of Entropy.
const EVMNET_ROUNDS: [(u64, &str); 4] = [
    (
        1,
        "11f812d738a36b2210dc88c2d635ad8039588205f42445d6de09e6530165c3462a23aca348c84badcf8df5321ac24577b7963d5b0d780bc4626baedb45cde373",
    ),
    (
        2,
        "1dbfe644485f31e2a7978fb551b50933b0001e64397fd2b7dc4022e8e2fcdbc325798cea5506deec489c8db3b4697f6b1bb6be8934b95bd9c0db88923487d9ad",
    ),
    (
        1000000,
        "139a803860ff6d842b822b8b37eaeccc4e278dd44440535a976530a1a503e85e11d84b824f18e608a85e627e6b1b08322060cbcf7eca1ea78489252907e8473a",
    ),
    (
        10000000,
        "2c7b65b5acfe55256910ca71cf0a0fa71ac34c2a1167f86a22930a03e70ebec00f7a530796e7ee38600b06da0390634a9b154e3eebc3b323dde2111e1c8ebdf3",
    ),
];

#[test]
fn evmnets_signatures_verify_for_their_own_round_and_key_only() {
    for (round, signature) in EVMNET_ROUNDS {
        let signature = parse_hex(signature).unwrap();
        assert!(verify(&EVMNET, round, &signature));
        assert!(!verify(&EVMNET, round + 1, &signature));
        assert!(!verify(&DevBeacon::new().beacon(), round, &signature));
    }
}

#[test]
fn malformed_points_do_not_verify() {
    let mut unreduced: Signature = parse_hex(EVMNET_ROUNDS[0].1).unwrap();
    let mut carry = 0;
    for (byte, add) in unreduced[..32].iter_mut().zip(MODULUS).rev() {
        [carry, *byte] = (u16::from(*byte) + u16::from(add) + u16::from(carry)).to_be_bytes();
    }
    for signature in [unreduced, [0; 64], [1; 64]] {
        assert!(!verify(&EVMNET, 1, &signature));
    }
}

/// It stops with the test's runtime.
async fn serve(router: Router) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router).into_future());
    url
}

#[tokio::test]
async fn the_development_relay_serves_a_round_only_once_its_time_has_come() {
    let dev = DevBeacon::new();
    let time = dev.beacon().time_of(10);
    let relays = Relays::new(vec![serve(dev.router_with_clock(move || time)).await]);
    assert_eq!(relays.fetch(&dev.beacon(), 10).await, Ok(dev.sign(10)));
    assert_eq!(relays.fetch(&dev.beacon(), 11).await, Err(Error::RoundNotReady(11)));
}

#[tokio::test]
async fn bad_relays_are_named_and_passed_over() {
    let dev = DevBeacon::new();
    let mut urls = vec![
        serve(DevBeacon::named("liar").router()).await,
        serve(Router::new().fallback(async || StatusCode::BAD_GATEWAY)).await,
        serve(Router::new().fallback(async || "x".repeat(100_000))).await,
        serve(Router::new().fallback(async || "<html>")).await,
        "not a URL".into(),
    ];
    let message = Relays::new(urls.clone()).fetch(&dev.beacon(), 5).await.unwrap_err().to_string();
    let causes =
        ["gave a false", "answered 502", "gave an oversized", "gave no", "is not an HTTP URL"];
    // What can't be parsed is not repeated, since any part of it may be a key.
    let names = urls[..4].iter().map(String::as_str).chain(["a malformed URL"]);
    for (url, cause) in names.zip(causes) {
        assert!(message.contains(&format!("{url} {cause}")), "{message}");
    }

    urls.push(serve(Router::new().fallback(std::future::pending::<()>)).await);
    urls.push(serve(dev.router()).await);
    assert_eq!(Relays::new(urls).fetch(&dev.beacon(), 5).await, Ok(dev.sign(5)));
    assert_eq!(
        Relays::new(vec![]).fetch(&dev.beacon(), 5).await.unwrap_err().code(),
        "relays_failed"
    );
}

/// A relay of a late round: it holds the request, and then answers 500.
async fn late_relay(hold: Duration) -> String {
    let answer = async move || {
        sleep(hold).await;
        StatusCode::INTERNAL_SERVER_ERROR
    };
    serve(Router::new().fallback(answer)).await
}

#[tokio::test]
async fn a_late_round_is_not_ready_however_long_a_relay_holds_it() {
    let longest_hold_and_a_slow_link = Duration::from_secs(4 + 1);
    for hold in [Duration::ZERO, longest_hold_and_a_slow_link] {
        let relays = Relays::new(vec![late_relay(hold).await]);
        assert_eq!(relays.fetch(&EVMNET, 5).await, Err(Error::RoundNotReady(5)), "{hold:?}");
    }
}

/// The deployment files of the first two releases list Cloudflare's relay, which has no evmnet.
#[tokio::test]
async fn a_relay_without_the_beacon_hides_neither_a_round_nor_its_lateness() {
    assert!(evmnet_relays().iter().all(|url| !url.contains("cloudflare")));
    let (dev, lacking) = (DevBeacon::new(), serve(Router::new()).await);
    let (ready, late) = (serve(dev.router()).await, late_relay(Duration::ZERO).await);
    for (other, expected) in [(ready, Ok(dev.sign(5))), (late, Err(Error::RoundNotReady(5)))] {
        for urls in [[&lacking, &other], [&other, &lacking]] {
            let relays = Relays::new(urls.map(String::clone).into());
            assert_eq!(relays.fetch(&dev.beacon(), 5).await, expected);
        }
    }
}

#[tokio::test]
async fn evmnet_is_asked_for_by_its_chain_hash() {
    const CHAIN: &str = "04f1e9062b8a81f848fded9c12306733282b2727ecced50032187751166ec8c3";
    let (round, signature) = EVMNET_ROUNDS[2];
    let answer =
        async move |Path(round): Path<u64>| Json(json!({ "round": round, "signature": signature }));
    let host = serve(Router::new().route(&format!("/{CHAIN}/public/{{round}}"), get(answer))).await;
    for url in [format!("{host}/"), format!("{host}/{CHAIN}")] {
        assert_eq!(
            Relays::new(vec![url]).fetch(&EVMNET, round).await.ok(),
            parse_hex(signature).ok()
        );
    }
}
