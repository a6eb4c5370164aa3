//! A guest signs only what its player asked for, whatever the server proposes.

use chimera_play::{
    calls,
    guest::{Mismatch, Order},
    json::to_hex,
};
use chimera_rules::{
    Set,
    protocol::{Address, Mode, TOKEN, Terms},
};
use codec::{Compact, Encode};
use serde_json::{Value, from_value, json};

const DEVELOPMENT: &str = "0xf6b33f1a5adfe2ec889e019b0f12c3b4f4de580e6a1aedba9636105f0321d4dd";
const CONTRACT: Address = Address([7; 20]);
const GUEST: [u8; 32] = [3; 32];
/// A token, in the development chain's own unit.
const NATIVE: u128 = 10_000_000_000;

struct Proposal {
    genesis_hash: String,
    indices: [u8; 2],
    contract: Address,
    value: u128,
    weight: [u64; 2],
    deposit: u128,
    data: Vec<u8>,
    trailer: Vec<u8>,
    nonce: u32,
}

impl Proposal {
    fn honest_mint() -> Self {
        Self {
            genesis_hash: DEVELOPMENT.into(),
            indices: [4, 1],
            contract: CONTRACT,
            value: 7 * NATIVE,
            weight: [5_000_000_000, 400_000],
            deposit: NATIVE / 10,
            data: calls::mint(Set::Gabimon, 2).data,
            trailer: Vec::new(),
            nonce: 5,
        }
    }

    fn judged_as(&self, action: Value) -> Result<Vec<u8>, Mismatch> {
        let limits = (self.weight.map(Compact), Compact(self.deposit));
        let call = (self.indices, self.contract, Compact(self.value), limits, &self.data).encode();
        let mut payload = payload(&[&call[..], &self.trailer].concat());
        payload["genesisHash"] = json!(self.genesis_hash);
        payload["nonce"] = json!(format!("{:#x}", self.nonce));
        judge(DEVELOPMENT, action, payload)
    }
}

fn payload(method: &[u8]) -> Value {
    json!({
        "genesisHash": DEVELOPMENT, "method": to_hex(method), "nonce": "0x05", "tip": "0x3f",
        "blockNumber": "0x0123", "blockHash": to_hex(&[9; 32]),
        "specVersion": "0x01", "transactionVersion": "0x02",
    })
}

fn judge(genesis_hash: &str, action: Value, payload: Value) -> Result<Vec<u8>, Mismatch> {
    let [one, two, three] = [1, 2, 3].map(|tokens| (tokens * TOKEN).to_string());
    let order = json!({
        "game": { "genesis_hash": genesis_hash, "contract": CONTRACT, "version": 3 },
        "action": action,
        "prices": {
            "mint_base": one, "mint_per_card": { "natomon": one, "elemental": two, "gabimon": three },
            "craft": one, "challenge": one, "open_duel": one, "bond": one,
        },
    });
    from_value::<Order>(order).unwrap().bytes_to_sign(GUEST, &from_value(payload).unwrap(), 1)
}

fn mint() -> Value {
    json!({ "type": "mint", "set": "gabimon", "count": 2 })
}

#[test]
fn each_change_to_an_honest_call_is_refused() {
    let honest = Proposal::honest_mint;
    assert!(honest().judged_as(mint()).is_ok());
    for (lie, mismatch) in [
        (Proposal { genesis_hash: to_hex(&[1; 32]), ..honest() }, Mismatch::Chain),
        (Proposal { contract: Address([8; 20]), ..honest() }, Mismatch::Contract),
        (Proposal { indices: [2, 1], ..honest() }, Mismatch::Call),
        (Proposal { indices: [4, 2], ..honest() }, Mismatch::Call),
        (Proposal { data: calls::sponsor(0).data, ..honest() }, Mismatch::Call),
        (Proposal { data: calls::mint(Set::Natomon, 2).data, ..honest() }, Mismatch::Call),
        (Proposal { trailer: vec![0], ..honest() }, Mismatch::Call),
        (Proposal { value: 7 * NATIVE + 1, ..honest() }, Mismatch::Value),
        (Proposal { value: 7 * NATIVE + (1 << 120), ..honest() }, Mismatch::Value),
        (Proposal { weight: [1 << 40, 0], ..honest() }, Mismatch::Limits),
        (Proposal { weight: [0, 5 << 20], ..honest() }, Mismatch::Limits),
        (Proposal { deposit: 3 * NATIVE, ..honest() }, Mismatch::Limits),
        (Proposal { nonce: 1 << 30, ..honest() }, Mismatch::Nonce),
    ] {
        assert_eq!(lie.judged_as(mint()), Err(mismatch));
    }
}

#[test]
fn a_settlement_may_be_of_any_round_but_pays_nothing() {
    let judged = |value, call: calls::Call| {
        let proposal = Proposal { value, data: call.data, ..Proposal::honest_mint() };
        proposal.judged_as(json!({ "type": "settle" })).map(drop)
    };
    assert_eq!(judged(0, calls::settle(9, [1; 64], 3)), Ok(()));
    assert_eq!(judged(1, calls::settle(9, [1; 64], 3)), Err(Mismatch::Value));
    assert_eq!(judged(0, calls::withdraw_to(CONTRACT)), Err(Mismatch::Call));
}

#[test]
fn an_offer_is_signed_only_with_the_cap_that_the_page_showed_and_a_bond_within_its_stake() {
    let (key, stake, deck) = (Address([5; 20]), TOKEN / 2, "1".parse().unwrap());
    let mode = Mode::Match { key, window: 300 };
    let terms = Terms {
        set: Set::Natomon,
        stake,
        opponent: None,
        tier_cap: None,
        might_cap: Some(700),
        mode,
    };
    let judged = |call: calls::Call, value, action| {
        Proposal { value, data: call.data, ..Proposal::honest_mint() }.judged_as(action).map(drop)
    };
    let opening = |terms| calls::open_contest(&terms, &deck, 60);
    let mut action = json!(chimera_play::Action::open(terms, deck.clone(), 60));
    assert_eq!(judged(opening(terms), 2 * NATIVE, action.clone()), Ok(()));
    assert_eq!(judged(opening(terms), 5 * NATIVE / 2, action.clone()), Err(Mismatch::Value));
    let uncapped = opening(Terms { might_cap: None, ..terms });
    assert_eq!(judged(uncapped, 2 * NATIVE, action.clone()), Err(Mismatch::Call));

    action["might_cap"] = Value::Null;
    assert_eq!(judged(calls::settle(9, [1; 64], 3), 0, action), Err(Mismatch::Call));
}

#[test]
fn a_guest_maps_only_itself_only_when_asked_and_with_only_a_tiny_tip() {
    let map = || json!({ "type": "map_account" });
    let batch = |account: [u8; 32]| payload(&([4u8, 13], vec![account]).encode());
    assert!(judge(DEVELOPMENT, map(), batch(GUEST)).is_ok());
    assert_eq!(judge(DEVELOPMENT, map(), batch([4; 32])), Err(Mismatch::Call));
    assert_eq!(judge(DEVELOPMENT, mint(), batch(GUEST)), Err(Mismatch::Call));
    assert_eq!(Proposal::honest_mint().judged_as(map()), Err(Mismatch::Call));

    let bytes = judge(DEVELOPMENT, map(), payload(&[4, 7])).unwrap();
    let mut greedy = payload(&[4, 7]);
    greedy["tip"] = json!("0x40");
    assert_eq!(judge(DEVELOPMENT, json!({ "type": "map_account" }), greedy), Err(Mismatch::Limits));

    let (call, extension, era, nonce, tip) = ("0407", "00", "3702", "14", "fc");
    let expected = format!("0x{call}{extension}{era}{nonce}{tip}0100000002000000");
    assert_eq!(to_hex(&bytes), expected + &DEVELOPMENT[2..] + &"09".repeat(32));
}

#[test]
fn nothing_is_signed_on_a_chain_that_is_not_for_tests() {
    let genesis_hash = to_hex(&[1; 32]);
    let mut mapping = payload(&[4, 7]);
    mapping["genesisHash"] = json!(genesis_hash);
    let judged = judge(&genesis_hash, json!({ "type": "map_account" }), mapping);
    assert_eq!(judged, Err(Mismatch::NotTestChain));
}
