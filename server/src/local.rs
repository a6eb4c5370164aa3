//! Who may play with the development accounts.

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::{HeaderMap, Method, Version, header, request::Parts, uri::Authority},
};
use std::{
    convert::Infallible,
    net::{IpAddr, SocketAddr},
};

/// Whether a request comes from this site's own pages, in a browser on this machine.
///
/// The peer keeps out other machines, `Host` keeps out foreign names that resolve to loopback,
/// and `Origin` keeps out other sites that are open in the same browser.
pub struct IsLocal(pub bool);

impl<S: Sync> FromRequestParts<S> for IsLocal {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let peer = request.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        // No browser speaks HTTP/1.0, but nginx does to its upstream unless it is told otherwise.
        let is_direct = request.version != Version::HTTP_10;
        Ok(Self(is_direct && is_local(peer, &request.method, &request.headers)))
    }
}

fn is_local(peer: Option<IpAddr>, method: &Method, headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
        return false;
    };
    let own_origin = match headers.get(header::ORIGIN) {
        Some(origin) => *origin == *format!("http://{host}"),
        // Browsers leave it out only when a page reads from its own origin.
        None => method == Method::GET,
    };
    // A proxy on this machine would make everyone look local.
    let proxied = headers.keys().map(|name| name.as_str()).any(|name| {
        name.starts_with("x-forwarded-") || ["forwarded", "via", "x-real-ip"].contains(&name)
    });
    peer.is_some_and(is_loopback) && names_loopback(host) && own_origin && !proxied
}

fn is_loopback(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}

fn names_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse().is_ok_and(is_loopback)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn may_post(peer: &str, headers: &[(&'static str, &str)]) -> bool {
        let headers = headers
            .iter()
            .map(|(name, value)| (header::HeaderName::from_static(name), value.parse().unwrap()));
        is_local(peer.parse().ok(), &Method::POST, &headers.collect())
    }

    const HOST: (&str, &str) = ("host", "localhost:8080");
    const ORIGIN: (&str, &str) = ("origin", "http://localhost:8080");

    #[test]
    fn the_sites_own_pages_on_loopback_are_local() {
        for host in ["localhost:8080", "127.0.0.1:8080", "[::1]:8080"] {
            for peer in ["127.0.0.1", "::1", "::ffff:127.0.0.1"] {
                assert!(may_post(peer, &[("host", host), ("origin", &format!("http://{host}"))]));
            }
        }
    }

    #[test]
    fn other_machines_are_not() {
        assert!(!may_post("192.0.2.1", &[HOST, ORIGIN]));
        assert!(!may_post("unknown", &[HOST, ORIGIN]));
        for name in ["x-forwarded-for", "x-forwarded-proto", "forwarded", "via", "x-real-ip"] {
            assert!(!may_post("127.0.0.1", &[HOST, ORIGIN, (name, "192.0.2.1")]), "{name}");
        }
    }

    #[test]
    fn other_names_for_this_machine_are_not() {
        for host in ["site.example:8080", "localhost.example", "127.0.0.1.example"] {
            let origin = format!("http://{host}");
            assert!(!may_post("127.0.0.1", &[("host", host), ("origin", &origin)]));
        }
        assert!(!may_post("127.0.0.1", &[ORIGIN]));
    }

    #[test]
    fn other_origins_are_not() {
        for origin in ["http://localhost:9090", "https://site.example", "null"] {
            assert!(!may_post("127.0.0.1", &[HOST, ("origin", origin)]));
        }
        assert!(!may_post("127.0.0.1", &[HOST]));
    }
}
