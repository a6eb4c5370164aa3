//! The worked step of docs/protocol.md, built by the code that plays matches.

use chimera_play::matches::{MatchKey, relay::Pass};
use chimera_rules::{
    Side,
    natomon::Choice,
    parse_hex,
    protocol::Address,
    transcript::{Native, Proof, Verifier, new_move, next_sender},
};
use codec::Encode;

const PAGE: &str = include_str!("../../docs/protocol.md");
const COMMITMENT: &str = "7eb19886bb332f223926d7a79a54749af26962da61bf89e096a2720d678b84d0";

#[track_caller]
fn assert_shown(name: &str, bytes: &[u8]) {
    let hex = hex::encode(bytes);
    let is_shown = PAGE.lines().any(|line| line.split_whitespace().take(2).eq([name, &*hex]));
    assert!(is_shown, "the page's `{name}` should be {hex}");
}

#[test]
fn the_protocols_worked_step_is_what_a_client_signs() {
    let keys = [MatchKey::new([1; 32]), MatchKey::new([2; 32])];
    let addresses = keys.each_ref().map(MatchKey::address);
    let commitment = parse_hex::<32>(COMMITMENT).unwrap();
    let verifier = Verifier::new::<Native>(Address([0x11; 20]), 7, addresses, &commitment);
    let context = verifier.context;
    let moves = [new_move(Choice::Wait, [0xaa; 16]), new_move(Choice::Wait, [0xbb; 16])];
    for side in [0, 1] {
        assert_shown(&format!("key{side}"), &addresses[side].0);
        assert_shown(&format!("move{side}"), &moves[side]);
    }
    assert_shown("context", &context.0);
    assert_shown("seal", &context.seal::<Native>(0, &moves[0]));

    let mut proof = Proof::default();
    for length in 1..=3 {
        let side = next_sender(proof.length()).index();
        proof.transcript = proof.transcript.with_next::<Native>(&context, &moves[side]).unwrap();
        let digest = context.digest::<Native>(&proof.transcript);
        proof.signatures[side] = keys[side].sign(&digest);
        assert!(verifier.proves::<Native>(&proof));
        assert_shown(&format!("digest{length}"), &digest);
        assert_shown(&format!("signature{length}"), &proof.signatures[side].encode());
    }
    let (_, seed) = proof.transcript.moves::<Native>(&context).next().unwrap();
    assert_shown("seed", &seed.to_bytes());
    assert_shown("proof", &proof.encode());

    let digest = Pass::digest(&verifier, Side::Second);
    assert_shown("pass_digest", &digest);
    assert_shown("pass", &Pass { side: Side::Second, signature: keys[1].sign(&digest) }.encode());
}
