//! Serving HTTP so that no crowd of slow or lasting connections shuts others out.

use axum::{
    Json, Router,
    extract::{ConnectInfo, Request},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use serde_json::json;
use std::{net::SocketAddr, os::fd::AsRawFd, pin::pin, time::Duration};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{Instant, sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower::ServiceExt;

/// How long a request's headers may take, and so also how long a connection may idle.
const HEADER_TIME: Duration = Duration::from_secs(15);
const HEADER_TIME_IN_A_CROWD: Duration = Duration::from_secs(2);
/// How long open requests get after a stop. Event streams never end by themselves.
const GRACE: Duration = Duration::from_secs(2);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);
const WARN_EVERY: Duration = Duration::from_secs(10);

/// Serves until `stop`, and lets open requests finish.
pub async fn serve(listener: TcpListener, app: Router, stop: CancellationToken) {
    let (limit, connections) = (raise_descriptor_limit(), TaskTracker::new());
    let mut quiet_until = Instant::now();
    let mut warn = |trouble: &dyn std::fmt::Display| {
        if Instant::now() >= quiet_until {
            tracing::warn!(limit, "{trouble}; raise the limit on open files (ulimit -n)");
            quiet_until = Instant::now() + WARN_EVERY;
        }
    };
    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                // The system gives out the lowest free descriptor, so every lower one is in use.
                let is_crowded = u64::from(stream.as_raw_fd().unsigned_abs()) > limit / 4 * 3;
                if is_crowded {
                    warn(&"descriptors are running out, so new streams are refused");
                }
                connections.spawn(serve_connection(
                    stream,
                    peer,
                    is_crowded,
                    app.clone(),
                    stop.clone(),
                ));
            }
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                warn(&format_args!("can't accept a connection ({error})"));
                sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
    drop(listener);
    connections.close();
    let _ = timeout(GRACE, connections.wait()).await;
}

/// Each player and spectator holds a socket, and the usual limit is only 1,024.
fn raise_descriptor_limit() -> u64 {
    let Ok((usual, most)) = getrlimit(Resource::RLIMIT_NOFILE) else { return u64::MAX };
    setrlimit(Resource::RLIMIT_NOFILE, most, most).map_or(usual, |()| most)
}

/// In a crowd, a connection gets one short answer, so that it soon frees its descriptor.
async fn serve_connection(
    stream: TcpStream,
    peer: SocketAddr,
    is_crowded: bool,
    app: Router,
    stop: CancellationToken,
) {
    // A match's messages are small and come in bursts, which Nagle's algorithm would hold up by 40 ms.
    let _ = stream.set_nodelay(true);
    let answer = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        let answering = app.clone().oneshot(request);
        async move { answering.await.map(|it| if is_crowded { refuse_stream(it) } else { it }) }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(if is_crowded { HEADER_TIME_IN_A_CROWD } else { HEADER_TIME })
        .keep_alive(!is_crowded)
        .serve_connection(TokioIo::new(stream), answer)
        .with_upgrades();
    let mut connection = pin!(connection);
    if stop.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}

/// Refuses a WebSocket, an event stream or a CSV export, as the API does past its own limit.
fn refuse_stream(response: Response) -> Response {
    let kind = response.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let is_stream = kind
        .is_some_and(|kind| kind.starts_with("text/event-stream") || kind.starts_with("text/csv"));
    if !is_stream && response.status() != StatusCode::SWITCHING_PROTOCOLS {
        return response;
    }
    let message = "Too many streams are open. Try again later.";
    let error = json!({ "code": "too_many_streams", "parameter": null, "message": message });
    let headers = [(header::RETRY_AFTER, "1"), (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")];
    (StatusCode::SERVICE_UNAVAILABLE, headers, Json(json!({ "error": error }))).into_response()
}
