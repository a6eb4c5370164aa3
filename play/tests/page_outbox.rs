//! What a page's outbox decides: which actions repeat, how an entry moves on, and when a duty is signed.

use chimera_play::outbox::{
    BLOCKS_TO_INCLUDE, Entry, Errand, GREATEST_TIP, Gist, Progress, Question, RESEND_MS, Traffic,
};
use serde_json::{Value, from_value, json};

const CLEAR: Traffic = Traffic { is_signing: false, has_own: false, has_any: false };
const SIGNING: Traffic = Traffic { is_signing: true, ..CLEAR };
const OWN_IN_POOL: Traffic = Traffic { has_own: true, has_any: true, ..CLEAR };
const OTHER_IN_POOL: Traffic = Traffic { has_any: true, ..CLEAR };

fn gist(action: &Value) -> Gist {
    from_value(action.clone()).unwrap()
}

fn entry(action: &str, stage: &str, request: Option<u32>) -> Entry {
    from_value(json!({"action": {"type": action}, "stage": stage, "request": request})).unwrap()
}

#[test]
fn an_action_repeats_one_that_does_the_same_to_the_same_subject() {
    let mint = |set, count| json!({"type": "mint", "set": set, "count": count});
    let offers =
        |id| json!({"type": "offer_many", "offers": [{"id": 1, "price": "5"}, {"id": id}]});
    let close = |id| json!({"type": "close_match", "id": id});
    for (action, earlier, repeats) in [
        (mint("natomon", 1), mint("natomon", 5), true),
        (mint("natomon", 1), mint("gabimon", 1), false),
        (offers(7), json!({"type": "offer", "id": 7, "price": null}), true),
        (offers(8), json!({"type": "offer", "id": 7}), false),
        (json!({"type": "claim_many", "ids": [2, 3]}), json!({"type": "claim", "id": 3}), true),
        (json!({"type": "withdraw"}), json!({"type": "withdraw_to", "to": "5Grw"}), true),
        (json!({"type": "buy", "id": 7}), json!({"type": "transfer", "id": 7}), false),
        (close(3), close(3), true),
        (close(3), close(4), false),
    ] {
        assert_eq!(gist(&action).repeats(&gist(&earlier)), repeats, "{action} after {earlier}");
    }
}

#[test]
fn a_matchs_id_is_no_card_and_only_its_steps_lose_races() {
    let [step, acceptance] =
        ["hurry_match", "accept_match"].map(|it| gist(&json!({"type": it, "id": 3})));
    assert_eq!((step.r#match(), step.cards()), (Some(3), vec![]));
    assert!(step.has_lost_race("clock_running") && !step.has_lost_race("insufficient_funds"));
    assert!(!acceptance.has_lost_race("wrong_status"), "the player must hear of it");
}

#[test]
fn an_entry_is_followed_through_its_request_or_its_opening_to_the_index() {
    for (entry, question) in [
        (entry("mint", "included", Some(1)), Some(Question::Transaction)),
        (entry("mint", "final", Some(1)), Some(Question::Request)),
        (entry("mint", "settled", Some(1)), Some(Question::Index)),
        (entry("open_match", "final", None), Some(Question::Opening)),
        (Entry { r#match: Some(2), ..entry("open_match", "final", None) }, Some(Question::Index)),
        (entry("of_a_later_release", "final", None), Some(Question::Index)),
        (entry("mint", "unknown", None), None),
    ] {
        assert_eq!(entry.question(), question, "{entry:?}");
    }
}

#[test]
fn only_a_final_failure_ends_an_entry() {
    let failing = |stage, code| json!({"stage": stage, "error": {"code": code, "message": ""}});
    for (reply, stage) in [
        (failing("included", "sold_out"), Progress::Included),
        (failing("final", "sold_out"), Progress::Failed),
        (failing("final", "outcome_unknown"), Progress::Unknown),
        (failing("dropped", "dropped"), Progress::Dropped),
        (json!({"status": "pending", "final": true}), Progress::Final),
        (json!({"status": "refunded", "final": false}), Progress::Final),
        (json!({"status": "refunded", "final": true}), Progress::Failed),
        (json!({"status": "settled", "final": false}), Progress::Settled),
    ] {
        let after =
            entry("mint", "final", Some(1)).stage_after(&from_value(reply.clone()).unwrap());
        assert_eq!(after, stage, "{reply}");
    }
}

#[test]
fn a_duty_is_signed_once_for_each_look_that_shows_it_undone() {
    let mut errand = Errand::default();
    assert_eq!(errand.next(true, CLEAR, 1, 0), None, "the chain has not been read");
    errand.looked(0);
    assert_eq!(errand.next(true, CLEAR, 1, 10), Some(0));
    for (traffic, now) in [(SIGNING, 20), (OWN_IN_POOL, 30), (CLEAR, 40)] {
        errand.looked(now - 1);
        assert_eq!(errand.next(true, traffic, 2, now), None);
    }
    assert!(errand.is_busy() && errand.wants_look(40));
    errand.looked(40);
    assert_eq!(errand.next(true, CLEAR, 2, 50), Some(0));
}

#[test]
fn a_stuck_transaction_is_replaced_with_a_growing_tip_that_the_server_takes() {
    let (mut errand, mut block, mut now) = (Errand::default(), 1, 0);
    for tip in 1..=GREATEST_TIP + 2 {
        assert_eq!(errand.next(true, OTHER_IN_POOL, block, now), None);
        assert_eq!(errand.next(true, OTHER_IN_POOL, block, now + RESEND_MS), None, "no block came");
        (block, now) = (block + BLOCKS_TO_INCLUDE, now + RESEND_MS);
        assert_eq!(errand.next(true, OTHER_IN_POOL, block, now), Some(tip.min(GREATEST_TIP)));
    }
}

#[test]
fn a_duty_that_the_player_declined_waits_for_the_player() {
    let mut errand = Errand::default();
    errand.failed(true, 0);
    errand.looked(60_000);
    assert_eq!((errand.next(true, CLEAR, 1, 60_000), errand.is_held()), (None, true));
    errand.release(60_000);
    errand.looked(60_000);
    assert_eq!(errand.next(true, CLEAR, 1, 60_001), Some(0));

    errand.failed(true, 61_000);
    errand.next(false, CLEAR, 1, 61_000);
    assert!(!errand.is_held(), "the next duty is a new question");
}
