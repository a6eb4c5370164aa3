//! The worked step of docs/protocol.md, built by the code that plays matches.

use chimera_play::matches::{MatchKey, relay::Pass};
use chimera_rules::{
    Card, Condition, Deck, Set, Side,
    natomon::Choice,
    protocol::{Address, ContestEvent, ContestRecord, Entrant, Mode, Player, TOKEN, Terms},
    transcript::{Native, Proof, new_move, next_sender},
};
use codec::Encode;

const PAGE: &str = include_str!("../../docs/protocol.md");

#[track_caller]
fn assert_shown(name: &str, bytes: &[u8]) {
    let hex = hex::encode(bytes);
    let is_shown = PAGE.lines().any(|line| line.split_whitespace().take(2).eq([name, &*hex]));
    assert!(is_shown, "the page's `{name}` should be {hex}");
}

/// The page shows no levels, since the hashes leave them out.
fn player(account: u8, id: u32, height: u32) -> Player {
    let card =
        Entrant { id, card: Card::Natomon(height), condition: Condition { wear: 0, wins: 5 } };
    Player { account: Address([account; 20]), lineup: Deck::single(card) }
}

#[test]
fn the_protocols_worked_step_is_what_a_client_signs() {
    let keys = [MatchKey::new([1; 32]), MatchKey::new([2; 32])];
    let addresses = keys.each_ref().map(MatchKey::address);
    let mode = Mode::Match { key: addresses[0], window: 300 };
    let terms = Terms {
        set: Set::Natomon,
        stake: TOKEN,
        opponent: None,
        tier_cap: None,
        might_cap: None,
        mode,
    };
    let mut record = ContestRecord::opened(terms, player(0x22, 12, 61_988), 0);
    assert_shown("offer", &record.offer_hash::<Native>());
    let stage = ContestRecord::paired_with(Some(addresses[1])).unwrap();
    record.apply(&ContestEvent::Accepted { accepter: player(0x33, 9, 491_870), stage }, 0);

    let verifier = record.verifier::<Native>(Address([0x11; 20]), 7).unwrap();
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
