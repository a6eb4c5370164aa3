//! Who is asking, as far as the network can tell.

use axum::http::HeaderMap;
use std::net::{IpAddr, Ipv6Addr};

/// One household gets a whole /64 of IPv6 addresses.
const NETWORK_MASK: u128 = u128::MAX << 64;

/// The first address that is no proxy's, counting back from the peer.
///
/// Each proxy appends the address that it heard from to `X-Forwarded-For`. Anything before the
/// client's own entry was written by the client.
pub fn identify(peer: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").iter().map(|list| list.to_str().unwrap_or(""));
    let mut hops = lists.flat_map(|list| list.split(',')).rev();
    let mut client = peer.to_canonical();
    let mut is_proxy = client.is_loopback() || proxies.contains(&client);
    while is_proxy && let Some(Ok(hop)) = hops.next().map(|hop| hop.trim().parse::<IpAddr>()) {
        client = hop.to_canonical();
        is_proxy = proxies.contains(&client);
    }
    match client {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & NETWORK_MASK).into(),
        IpAddr::V4(_) => client,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(peer: &str, forwarded: &str) -> String {
        let headers = [("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())];
        let proxies = ["10.0.0.1".parse().unwrap()];
        identify(peer.parse().unwrap(), &headers.into_iter().collect(), &proxies).to_string()
    }

    #[test]
    fn only_a_proxy_is_believed_and_only_in_what_it_added() {
        assert_eq!(client("192.0.2.1", "192.0.2.9"), "192.0.2.1");
        assert_eq!(client("127.0.0.1", "192.0.2.9, 192.0.2.1"), "192.0.2.1");
        assert_eq!(client("::ffff:10.0.0.1", "192.0.2.9,192.0.2.1"), "192.0.2.1");
        assert_eq!(client("::1", "192.0.2.9, 192.0.2.1, 10.0.0.1"), "192.0.2.1");
        assert_eq!(client("127.0.0.1", "192.0.2.9, unknown"), "127.0.0.1");
    }

    #[test]
    fn an_ipv6_network_is_one_client() {
        assert_eq!(client("2001:db8:0:1:aaaa::1", ""), client("2001:db8:0:1:bbbb::2", ""));
        assert_ne!(client("2001:db8:0:1::1", ""), client("2001:db8:0:2::1", ""));
    }
}
