//! Keys. No error and no `Debug` output shows any part of a secret.

use crate::{AccountId, Error, Result, export};
use chimera_play::{phrase, secret_uri, text};
use chimera_rules::protocol::Address;
use std::{fmt, sync::LazyLock};
use subxt_signer::{
    DEV_PHRASE, ExposeSecret, SecretUri,
    polkadot_js_compat::{self, decrypt_json},
    sr25519::{Keypair, dev},
};

static DEV_KEYS: LazyLock<[Keypair; 6]> = LazyLock::new(|| {
    [dev::alice(), dev::bob(), dev::charlie(), dev::dave(), dev::eve(), dev::ferdie()]
});

/// An sr25519 key.
#[derive(Clone)]
pub struct Signer {
    key: Keypair,
    development: bool,
}

impl Signer {
    /// The accounts that the development chain funds.
    pub const DEV_NAMES: [&str; 6] = ["alice", "bob", "charlie", "dave", "eve", "ferdie"];

    /// One of [`Signer::DEV_NAMES`], in any letter case.
    pub fn dev(name: &str) -> Result<Self> {
        let index =
            Self::DEV_NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        let index = index.ok_or_else(|| {
            let names = Self::DEV_NAMES.join(", ");
            Error::BadKey(format!("There is no such development account. Use one of {names}."))
        })?;
        Ok(Self { key: DEV_KEYS[index].clone(), development: true })
    }

    /// A new key, and the 12 words that restore it.
    pub fn generate() -> Result<(Self, String)> {
        let mut entropy = [0; 16];
        getrandom::fill(&mut entropy)
            .map_err(|error| Error::BadKey(format!("The system gave no randomness: {error}.")))?;
        let phrase = phrase::generate(entropy);
        Ok((Self::from_secret(&phrase)?, phrase))
    }

    /// A mnemonic or a `0x` seed, then any `//derivation` and `///password`. Text that could be
    /// meant as another key is refused.
    pub fn from_secret(secret: &str) -> Result<Self> {
        Self::from_uri(&Self::secret_uri(secret)?)
    }

    /// Checks a typed secret, and gives the normal form to store for [`Signer::from_uri`].
    pub fn secret_uri(secret: &str) -> Result<String> {
        let secret = text::decode(secret.as_bytes()).unwrap_or_default();
        secret_uri::read(&secret).map_err(|error| Error::BadKey(error.to_string()))
    }

    /// Derives a key from a stored secret, as every release has. Any stray text after a slash
    /// changes the key, so compare the account with the stored one, and use [`Signer::from_secret`]
    /// for typed text.
    pub fn from_uri(secret: &str) -> Result<Self> {
        let secret = text::decode(secret.as_bytes()).unwrap_or_default();
        let secret = secret.trim();
        let (root, path) = secret.split_at(secret.find('/').unwrap_or(secret.len()));
        let mut root = root.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        if hex::decode(&root).is_ok_and(|seed| seed.len() == 32) {
            root.insert_str(0, "0x");
        }
        let damaged = || Error::BadKey("The stored key is damaged. Restore it.".into());
        let uri: SecretUri = format!("{root}{path}").parse().map_err(|_| damaged())?;
        let key = Keypair::from_uri(&uri).map_err(|_| damaged())?;
        // A `//` comment above a mnemonic parses as the development phrase with the words as its
        // derivation path. That key is still secret, so it is not a development key.
        let hides_words = path.lines().any(|line| phrase::read(line).is_ok());
        Ok(Self::new(key, uri.phrase.expose_secret() == DEV_PHRASE && !hides_words))
    }

    /// The JSON file that polkadot.js exports for one sr25519 account.
    pub fn from_json(json: &str, password: &str) -> Result<Self> {
        let json = &*text::decode(json.as_bytes()).unwrap_or_default();
        export::check(json)?;
        match decrypt_json(json, password) {
            Ok(key) => Ok(Self::new(key, false)),
            Err(polkadot_js_compat::Error::Secretbox(_)) => {
                Err(Error::BadKey("That password does not open the file. Try again.".into()))
            }
            Err(_) => Err(export::unknown()),
        }
    }

    /// Refuses a file that [`Signer::from_json`] would refuse with any password, and says why.
    pub fn check_json(json: &str) -> Result<()> {
        export::check(&text::decode(json.as_bytes()).unwrap_or_default())
    }

    pub fn account(&self) -> AccountId {
        AccountId(self.key.public_key().0)
    }

    /// The account as the contract sees it.
    pub fn address(&self) -> Address {
        self.account().address()
    }

    /// Whether this key is publicly known, and so allowed only on the development chain.
    pub fn is_development(&self) -> bool {
        self.development
    }

    /// Signs as a wallet does: the key's type, then the signature.
    pub fn sign(&self, bytes: &[u8]) -> Vec<u8> {
        const SR25519: u8 = 1;
        [&[SR25519][..], &self.key.sign(bytes).0].concat()
    }

    fn new(key: Keypair, from_dev_phrase: bool) -> Self {
        let is_dev_key = DEV_KEYS.iter().any(|dev| dev.public_key().0 == key.public_key().0);
        Self { key, development: from_dev_phrase || is_dev_key }
    }
}

impl fmt::Debug for Signer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Signer").field(&self.account()).finish()
    }
}
