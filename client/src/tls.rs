//! The one trust store, for `https://` and `wss://` alike.

use rustls::ClientConfig;
use rustls_platform_verifier::ConfigVerifierExt;
use std::{error::Error, iter::successors, sync::LazyLock};

/// What is wrong with a server whose certificate was refused, as the end of a sentence about it.
pub const BAD_CERTIFICATE: &str = "has a certificate that this machine does not trust: it may have \
    expired, be for another name, or need its authority's file in SSL_CERT_FILE";

/// Trusts the system's authorities, or those in `SSL_CERT_FILE` and `SSL_CERT_DIR`. Clones share
/// the authorities, which are read at the first handshake.
pub fn config() -> ClientConfig {
    static CONFIG: LazyLock<ClientConfig> = LazyLock::new(ClientConfig::with_platform_verifier);
    CONFIG.clone()
}

/// Each library wraps rustls's error in its own type, so this matches on the message.
pub fn refused_certificate(error: &dyn Error) -> bool {
    successors(Some(error), |&error| error.source().map(|source| source as _))
        .map(ToString::to_string)
        .any(|words| words.contains("peer certificate") || words.contains("CA certificates"))
}
