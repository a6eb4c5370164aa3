//! Everything that can go wrong, as a stable code and a sentence that says what to do.

use crate::{Hash, Successor, folder::journal::how_to_resume};
use chimera_play::{
    LoneElemental, Refusal,
    address::AddressError,
    amount::{self, AmountError},
    json::to_hex,
    market::NoDraw,
    matches::MatchError,
};
use chimera_rules::protocol::{self, Amount, MatchId, RequestId, psp34::PSP34Error};
use std::{fmt::Debug, path::PathBuf};

/// Where the public testnet's tokens come from.
pub const FAUCET: &str = "https://faucet.polkadot.io";

/// How a node words its refusal of a bad signature.
const BAD_SIGNATURE: &str = "Transaction has a bad signature";

/// The reason of an [`Error::Connection`] whose node says nothing at all.
pub(crate) const SILENCE: &str = "it does not answer";

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Refused(Refusal),
    #[error("The contract reverted with {}. Check the call's selector and arguments.", to_hex(.0))]
    Reverted(Vec<u8>),
    /// The runtime's own error, such as `Revive.OutOfGas`.
    #[error("The chain could not run the call ({0}). Only its fee can have been spent: try again.")]
    Dispatch(String),
    #[error("{} {}", shortfall(.account, *.balance, *.needed), where_to_get_tokens(*.development))]
    InsufficientFunds {
        account: String,
        balance: Amount,
        needed: Option<Amount>,
        development: bool,
    },
    #[error("The chain keeps no account with less than {} tokens. Send at least that.", amount::format(*.0))]
    BelowMinimum(Amount),
    #[error(
        "This chain must map an account to its address before its first call. That takes one small transaction."
    )]
    Unmapped,
    #[error(
        "The chain has not mapped that account yet, so a payment would not reach it. Use it in the game once, or name another."
    )]
    UnmappedRecipient,
    #[error(
        "The chain knows no account at {0}, so only an Ethereum wallet there would get the tokens. For a Polkadot account, give its SS58 address."
    )]
    UnknownRecipient(protocol::Address),
    #[error("Card #{0} already belongs to that account. Name another.")]
    AlreadyOwner(protocol::CardId),
    #[error(
        "Your matches can be forced onto the chain, where they may cost up to {} tokens in fees, and this would leave you {}. Stake less, finish a match, or get more tokens.",
        amount::format(*.reserve), amount::format(*.left)
    )]
    NoReserve { reserve: Amount, left: Amount },
    #[error("{0}")]
    Match(MatchError),
    #[error("The match's seat can't be saved, so no move was sent ({0}). Make room, and play on.")]
    SeatNotSaved(String),
    #[error("The relay can't be used ({0}). Moves can still go through the chain.")]
    MatchRelay(String),
    #[error("{}", NoDraw::TooFewEntrants)]
    TooFewEntrants,
    #[error("{LoneElemental}")]
    LoneElemental,
    #[error("{}", rejection_sentence(.0))]
    Rejected(String),
    #[error(
        "The transaction was dropped before it reached a block: another from this account took its nonce, or it expired. Nothing was paid: try again."
    )]
    Dropped,
    #[error("A block took another of this account's transactions in this one's place. Try again.")]
    Displaced,
    #[error("Transaction {0} was sent, but its fate is unknown. Look for it before you pay again.")]
    Unconfirmed(Hash),
    /// The transaction may have taken effect, so its `record` stays in the journal.
    #[error("{cause} {}", how_to_resume(.record))]
    Unfinished { cause: Box<Error>, record: PathBuf },
    #[error(
        "A transaction has long been in no finalized block. Check that the node keeps up with the chain."
    )]
    Stalled,
    #[error(
        "No node has had a new block for {0} s. The chain has halted, or its nodes have stopped syncing: name another node."
    )]
    Standstill(u64),
    #[error(
        "The chain's clock is {0} s behind yours, so its dice may be known. Check your clock, or wait."
    )]
    ClockLag(u64),
    #[error("There is no request {0}. Check the id, or wait for its block to be finalized.")]
    NoSuchRequest(RequestId),
    #[error("Request {0} never got its dice, and has been refunded. Withdraw your credit.")]
    Refunded(RequestId),

    /// `url` lacks any credentials, path and query, which may hold a key.
    #[error(
        "Can't reach the node at {url} ({reason}). Check the URL, and that the node is running."
    )]
    Connection { url: String, reason: String },
    #[error("The node has discarded the state of an old block. Use an archive node.")]
    Pruned,
    #[error("The node does not have block {0}. Wait for it to catch up, or use an archive node.")]
    NoSuchBlock(String),
    #[error(
        "The node answered `{method}` with error {code} ({message}). Retry, or use another node."
    )]
    Rpc { method: String, code: i32, message: String },
    #[error(
        "Can't read {0}. Check that the chain runs pallet-revive, and that Chimera is up to date."
    )]
    Unreadable(String),

    #[error(
        "The node is on the chain with genesis {found}, not {expected}. Use another node, or join again."
    )]
    WrongChain { expected: Hash, found: Hash },
    #[error("There is no contract at {0}. Check the deployment file, or deploy again.")]
    NoContract(protocol::Address),
    #[error("The contract's code hash is {found}, not {expected}. Get the deployment file again.")]
    WrongCode { expected: Hash, found: Hash },
    #[error("The contract speaks protocol {0}, and this program 1 to {known}. Update Chimera.", known = protocol::VERSION)]
    WrongVersion(u32),
    #[error(
        "This game's contract is too old for that, and can't be upgraded. Its cards can move to a successor: its host runs `chimera deploy --from FILE`, or `chimera dev --upgrade`."
    )]
    ContractTooOld,
    #[error(
        "This game's cards have moved to the game at {0}, so a card that you got here would be left behind. Join that game."
    )]
    Moved(Successor),
    #[error("On this chain a contract can't {0}, and the game needs that. Use a newer runtime.")]
    UnfitRuntime(&'static str),
    /// A message that only older games need.
    #[error("{0}")]
    Retired(&'static str),
    #[error(
        "This deployment's dice can't be trusted: {0}. Allow a custom beacon only if you trust its owner."
    )]
    UntrustedBeacon(&'static str),
    #[error("{0}")]
    BadDeployment(String),

    #[error("The game's API can't be used ({0}).")]
    Api(String),
    /// The API's own complaint about a query.
    #[error("{0}")]
    BadFilter(String),
    #[error(
        "The API serves another game now: the chain was reset, or the game has moved. Join the game that it serves, and start again."
    )]
    OtherGame,
    #[error("A webhook is a URL that starts with https:// or http://.")]
    BadWebhook,
    /// `url` has only the scheme, the host and the port.
    #[error("The webhook at {url} answered {status}, so it is gone or refuses the post.")]
    WebhookRefused { url: String, status: reqwest::StatusCode },
    #[error("Another program posts these events to this webhook. Use that one, or stop it.")]
    AlreadyWatching,

    #[error("Beacon round {0} has not been published yet. Try again in a moment.")]
    RoundNotReady(u64),
    #[error(
        "No relay gave beacon round {round} ({reasons}). Check your connection, or add a relay."
    )]
    RelaysFailed { round: u64, reasons: String },

    #[error("{0}")]
    Io(String),
    /// A file that is too large, or is not text.
    #[error("{0}")]
    BadFile(String),
    #[error("{0}")]
    BadSecret(String),
    #[error("{0}")]
    BadSeat(String),
    #[error(
        "Your key for match {id} would be {}, which is not there. Play from the folder or the browser that opened or accepted it.",
        path.display()
    )]
    NoSeat { id: MatchId, path: PathBuf },
    #[error("Another program is playing match {0} for you. Use that one, or stop it.")]
    SeatInUse(MatchId),
    #[error("Another program runs the faucet of {}. Only one may.", .0.display())]
    FaucetRunning(PathBuf),
    /// The house has nothing to play with.
    #[error("It has no Natomon that can fight.")]
    NoDeck,
    /// A failure that no script needs to tell from others.
    #[error("{0}")]
    Failed(String),

    #[error("{0}")]
    BadKey(String),
    #[error(
        "Everyone knows the development accounts' keys, so they work only on the development chain. Use a key of your own."
    )]
    DevelopmentAccount,
    #[error("{0}")]
    BadAddress(String),
    #[error("{0}")]
    BadAmount(String),
    #[error("The signed payload can't be used: {0}. Prepare and sign it again.")]
    BadPayload(&'static str),
}

impl Error {
    /// A name that scripts can rely on: the variant's, or the contract's error's, in snake case.
    pub fn code(&self) -> String {
        match self {
            Self::Refused(Refusal::Psp34(PSP34Error::Custom(name))) => snake_case(name),
            Self::Refused(Refusal::Psp34(error)) => variant_code(error),
            Self::Refused(Refusal::Older(refusal)) => variant_code(refusal),
            Self::Refused(refusal) => variant_code(refusal),
            Self::Match(error) => variant_code(error),
            Self::Unfinished { cause, .. } => cause.code(),
            other => variant_code(other),
        }
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            Self::Refused(error) => Some(error),
            _ => None,
        }
    }

    /// Whether a transaction that ends in this error has surely done nothing, and never will.
    pub fn is_certain_failure(&self) -> bool {
        matches!(
            self,
            Self::Dropped
                | Self::Rejected(_)
                | Self::Refused(_)
                | Self::Reverted(_)
                | Self::Dispatch(_)
                | Self::InsufficientFunds { .. }
        )
    }

    /// Whether the node or a relay is at fault in a way that may pass, so that a retry makes sense.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Connection { .. }
                | Self::Rpc { .. }
                | Self::NoSuchBlock(_)
                | Self::RoundNotReady(_)
                | Self::RelaysFailed { .. }
        )
    }

    /// Whether a node gave no answer in time, as one that is frozen or overloaded does.
    pub fn is_silence(&self) -> bool {
        matches!(self, Self::Connection { reason, .. } if reason == SILENCE)
    }

    /// Whether a transaction was refused because its signature is not of the bytes that the chain expects.
    pub fn is_bad_signature(&self) -> bool {
        matches!(self, Self::Rejected(reason) if reason.contains(BAD_SIGNATURE))
    }

    pub(crate) fn bad_signature() -> Self {
        Self::Rejected(BAD_SIGNATURE.into())
    }

    /// Whether a `settle`, or a step of a match under way, failed only because another came first.
    pub fn is_lost_race(&self) -> bool {
        *self == Self::Displaced || self.refusal().is_some_and(Refusal::is_lost_race)
    }

    pub(crate) fn unreadable(what: impl Into<String>) -> Self {
        Self::Unreadable(what.into())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

// The rules' checks answer with the contract's own error.
impl From<protocol::Error> for Error {
    fn from(error: protocol::Error) -> Self {
        Self::Refused(error.into())
    }
}

impl From<LoneElemental> for Error {
    fn from(_: LoneElemental) -> Self {
        Self::LoneElemental
    }
}

impl From<MatchError> for Error {
    fn from(error: MatchError) -> Self {
        Self::Match(error)
    }
}

impl From<NoDraw> for Error {
    fn from(reason: NoDraw) -> Self {
        match reason {
            NoDraw::PotTooSmall => Refusal::PotTooSmall.into(),
            _ => Self::TooFewEntrants,
        }
    }
}

impl From<AddressError> for Error {
    fn from(error: AddressError) -> Self {
        Self::BadAddress(error.to_string())
    }
}

impl From<AmountError> for Error {
    fn from(error: AmountError) -> Self {
        Self::BadAmount(error.to_string())
    }
}

fn variant_code(error: &impl Debug) -> String {
    snake_case(&format!("{error:?}"))
}

/// The leading `CamelCase` word of `text`, as `camel_case`.
fn snake_case(text: &str) -> String {
    let mut code = String::new();
    for letter in text.chars().take_while(char::is_ascii_alphanumeric) {
        if letter.is_ascii_uppercase() && !code.is_empty() {
            code.push('_');
        }
        code.push(letter.to_ascii_lowercase());
    }
    code
}

fn rejection_sentence(reason: &str) -> String {
    if reason.contains(BAD_SIGNATURE) {
        return "The chain did not accept the signature, so nothing was paid. A wallet's description \
            of this chain may be out of date: try again, and allow the update if it asks."
            .into();
    }
    format!("The node refused the transaction ({reason}). Nothing was paid: try again.")
}

/// What an account lacks, with no advice on where to get it.
pub fn shortfall(account: &str, balance: Amount, needed: Option<Amount>) -> String {
    let need = match needed {
        Some(needed) => format!("and this needs {}", amount::format(needed)),
        None => "which can't pay for this and its fees".into(),
    };
    format!("Account {account} has {} tokens to spend, {need}.", amount::format(balance))
}

fn where_to_get_tokens(is_development: bool) -> String {
    match is_development {
        true => "Send it some from a development account, such as alice.".into(),
        false => format!("Get test tokens from the faucet at {FAUCET}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use chimera_rules::protocol::psp34::BAD_RECIPIENT;

    #[test]
    fn codes_are_the_variants_in_snake_case() {
        let wrong_payment = Error::from(Refusal::WrongPayment { expected: 15 * 10u128.pow(17) });
        assert_eq!(wrong_payment.code(), "wrong_payment");
        assert!(wrong_payment.to_string().contains("exactly 1.5 tokens"));
        assert_eq!(Error::from(Refusal::NotOwner(7)).code(), "not_owner");
        let psp34 = |error| Error::from(Refusal::Psp34(error));
        assert_eq!(psp34(PSP34Error::Custom(BAD_RECIPIENT.into())).code(), "bad_recipient");
        assert_eq!(psp34(PSP34Error::TokenNotExists).code(), "token_not_exists");
        assert_eq!(Error::Pruned.code(), "pruned");
    }

    #[test]
    fn an_unfinished_transaction_has_its_causes_code_and_names_its_record() {
        let error = Error::Unfinished { cause: Error::Pruned.into(), record: "1.json".into() };
        assert_eq!(error.code(), "pruned");
        assert!(error.to_string().starts_with(&Error::Pruned.to_string()));
        assert!(error.to_string().ends_with("or delete 1.json to forget it."));
    }

    #[test]
    fn an_unfunded_account_is_sent_to_the_faucet() {
        let (account, balance, needed) = ("5Abc".into(), 0, None);
        let error = Error::InsufficientFunds { account, balance, needed, development: false };
        assert_eq!(error.code(), "insufficient_funds");
        assert!(error.to_string().contains(FAUCET));
    }
}
