//! Telling what kind of file a wallet exported, before its password is asked for.

use crate::{Error, Result};
use serde_json::Value;

/// `decrypt_json` panics if there are fewer than 68 bytes under the Base64.
const SHORTEST_KEY: usize = 96;

/// Refuses anything but one sr25519 account in today's format, and says what it is instead.
pub fn check(json: &str) -> Result<()> {
    let file: Value = serde_json::from_str(json).map_err(|_| unknown())?;
    let (encoding, key) = (&file["encoding"], file["encoded"].as_str().ok_or_else(unknown)?);
    // Older files have one name where newer ones have a list.
    let has = |field: &str, name: &str| match &encoding[field] {
        Value::Array(names) => names.iter().any(|it| it == name),
        only => only == name,
    };
    let other_curve = [("ed25519", "ed25519"), ("ecdsa", "ECDSA")]
        .into_iter()
        .find_map(|(name, title)| has("content", name).then_some(title));
    let problem = if has("content", "batch-pkcs8") || file["accounts"].is_array() {
        "holds several accounts. Export the one that you want by itself".into()
    } else if file["meta"]["isHardware"] == true || file["meta"]["isExternal"] == true {
        "holds no key, which is on another device. Play on the site, through your wallet".into()
    } else if has("content", "ethereum") {
        "holds an Ethereum account, which can't sign here. Use an sr25519 account".into()
    } else if let Some(curve) = other_curve {
        format!(
            "holds an {curve} account, and this program signs only with sr25519. Use such an \
             account, or play on the site, through your wallet"
        )
    } else if has("type", "none") {
        "is not encrypted. Export the account again, with a password".into()
    } else if has("content", "pkcs8") && (encoding["version"] != "3" || is_hex(key)) {
        "is in an old format. Restore it in an up-to-date polkadot.js, change its password \
         there, and export it again"
            .into()
    } else if key.len() < SHORTEST_KEY {
        return Err(unknown());
    } else {
        return Ok(());
    };
    Err(Error::BadKey(format!("That export {problem}.")))
}

fn is_hex(key: &str) -> bool {
    key.strip_prefix("0x").is_some_and(|digits| hex::decode(digits).is_ok())
}

pub fn unknown() -> Error {
    let advice = "Export one sr25519 account, with a password";
    Error::BadKey(format!("That is not a polkadot.js account file. {advice}."))
}
