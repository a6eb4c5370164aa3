//! A guest account's sr25519 key, which is made and used in the browser.
//!
//! It is a module of its own because only guests need it.

use chimera_play::{
    address::{self, GENERIC_PREFIX},
    guest::Order,
    json::to_hex,
    phrase,
};
use serde_json::from_str;
use subxt_signer::{DEV_PHRASE, sr25519::Keypair};
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// The first byte of a signature, as wallets give it.
const SR25519: u8 = 1;

/// Twelve new words. `entropy` is 16 new random bytes.
#[wasm_bindgen(js_name = newPhrase)]
pub fn new_phrase(entropy: &[u8]) -> Result<String, JsError> {
    Ok(phrase::generate(entropy.try_into()?))
}

/// The key that wallets and the command line make from the same words.
#[wasm_bindgen]
pub struct Key {
    phrase: String,
    pair: Keypair,
}

#[wasm_bindgen]
impl Key {
    /// Reads the words as people type them.
    #[wasm_bindgen(constructor)]
    pub fn new(words: &str) -> Result<Self, JsError> {
        let mnemonic = phrase::read(words)?;
        let phrase = mnemonic.to_string();
        if phrase == DEV_PHRASE {
            return Err(JsError::new("Everyone knows those words, so they can't hold anything."));
        }
        Ok(Self { pair: Keypair::from_phrase(&mnemonic, None)?, phrase })
    }

    /// The key's words, in lower case and one space apart.
    pub fn phrase(&self) -> String {
        self.phrase.clone()
    }

    pub fn ss58(&self) -> String {
        address::to_ss58(&self.pair.public_key().0, GENERIC_PREFIX)
    }

    /// Signs the server's `payload` if it does what the player's `order` says. Both are JSON.
    ///
    /// Returns what a wallet would: the key's type, then the signature, in hex.
    pub fn sign(
        &self,
        order: &str,
        payload: &str,
        custom_extensions: u8,
    ) -> Result<String, JsError> {
        let (order, payload): (Order, _) = (from_str(order)?, from_str(payload)?);
        let bytes = order.bytes_to_sign(self.pair.public_key().0, &payload, custom_extensions);
        let bytes = bytes.map_err(|mismatch| {
            JsError::new(&format!(
                "The site's server asked your guest to sign {mismatch}. Nothing was signed."
            ))
        })?;
        Ok(to_hex(&[&[SR25519][..], &self.pair.sign(&bytes).0].concat()))
    }
}
