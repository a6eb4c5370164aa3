//! Naming a server in an error or a log without leaking its credentials.

use reqwest::Url;

/// A URL's scheme, host and port. Any other part may hold a provider's API key.
pub fn shown(text: &str) -> String {
    let parts = Url::parse(text.trim()).ok().and_then(|url| {
        let rest =
            [url.path(), url.query().unwrap_or_default(), url.fragment().unwrap_or_default()];
        let rest = rest.concat();
        // If a password contains `/`, `?` or `#`, the name and the password's start parse as host
        // and port.
        let host = url.host_str().filter(|_| !rest.contains('@'))?;
        let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
        let hidden = if rest.trim_matches('/').is_empty() { "" } else { "/…" };
        Some(format!("{}://{host}{port}{hidden}", url.scheme()))
    });
    parts.unwrap_or_else(|| "a malformed URL".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_scheme_the_host_and_the_port_are_shown() {
        for (url, expected) in [
            ("ws://127.0.0.1:9944", "ws://127.0.0.1:9944"),
            ("wss://ann:secret@node.example/", "wss://node.example"),
            ("wss://node.example/v1/secret", "wss://node.example/…"),
            ("wss://node.example:444?key=secret", "wss://node.example:444/…"),
            ("wss://ann:123/secret@node.example", "a malformed URL"),
            ("ann:secret@node.example", "a malformed URL"),
        ] {
            assert_eq!(shown(url), expected);
        }
    }
}
