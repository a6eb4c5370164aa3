//! Each rule of what a client must do.

use crate::scene::*;
use chimera_play::{
    Action,
    matches::{
        MatchClient, MatchError, Phase, Plan, Route, Seat,
        relay::{FromRelay, ToRelay},
    },
};
use chimera_rules::{
    Condition, Side,
    natomon::Choice,
    protocol::{MatchEvent, MatchStage, MatchStatus},
    transcript::{Move, Proof, new_move},
};

fn wait(salt: u8) -> Move {
    new_move(Choice::Wait, [salt; 16])
}

/// The rival sends `own` in the step under way, through the relay, until it is the client's to choose.
fn rival_plays(scene: &mut Scene, own: Move) -> Plan {
    let step = scene.saved.proof().transcript.step();
    loop {
        let held = scene.saved.proof().clone();
        if held.transcript.step() > step || usize::from(held.length() % 2) == scene.side.index() {
            return scene.flush();
        }
        let next = scene.reply(&held, &own).unwrap();
        scene.hear(&next);
    }
}

fn is_advance(action: &Option<Action>, length: u16, with_hurry: bool) -> bool {
    matches!(action, Some(Action::AdvanceMatch { proof, hurry, .. }) if (proof.length(), *hurry) == (length, with_hurry))
}

#[test]
fn nothing_is_revealed_or_signed_until_the_acceptance_is_final() {
    let mut scene = Scene::accepted(Side::First, Route::Relay);
    let plan = scene.look();
    assert_eq!(
        (plan.phase, plan.duty, scene.client.wants_relay()),
        (Phase::Confirming, None, false)
    );

    // Anyone who has the secret can reveal, and a dropped block could still change the accepter.
    let unrevealed = scene.ledger.clone();
    scene.reveal();
    assert_eq!((scene.look().phase, scene.client.length()), (Phase::Confirming, 0));
    assert_eq!(scene.client.outgoing(), []);

    (scene.ledger, scene.finalized) = (unrevealed.clone(), Some(MatchStatus::Accepted));
    assert!(matches!(scene.look().duty, Some(Action::RevealMatch { id: ID, .. })));
    scene.reveal();
    assert_eq!(
        (scene.look().duty, scene.client.length()),
        (None, 1),
        "play starts from the best block"
    );

    scene.ledger = unrevealed;
    assert!(matches!(scene.look().duty, Some(Action::RevealMatch { .. })), "its block was dropped");
}

#[test]
fn nothing_comes_out_until_the_seat_is_saved() {
    let mut scene = Scene::accepted(Side::First, Route::Chain);
    scene.finalized = Some(MatchStatus::Accepted);
    scene.reveal();
    scene.client.set_connected(true);
    scene.client.see(scene.sighting(), 0).unwrap();
    assert_eq!(scene.client.unsaved().unwrap().proof().length(), 1);
    assert_eq!((scene.client.outgoing(), scene.client.plan(0).unwrap().duty), (vec![], None));
    assert!(is_advance(&scene.flush().duty, 1, true));
}

#[test]
fn a_reload_unseals_the_move_that_was_sealed_and_tells_the_relay_again() {
    let mut scene = Scene::playing(Side::First, Route::Relay);
    let sealed = scene.saved.proof().clone();
    scene.pass(1);
    scene.reload();
    scene.saved = scene.client.unsaved().unwrap().clone();
    scene.client.saved();
    let told = scene.client.outgoing();
    assert!(
        matches!(&told[..], [ToRelay::Join { pass: Some(pass) }, ToRelay::Proof { proof }] if pass.is_valid(&scene.verifier) && *proof == sealed)
    );
    let answer = scene.reply(&sealed, &wait(1)).unwrap();
    assert_eq!((scene.hear(&answer).phase, scene.client.length()), (Phase::Choosing, 3));
}

#[test]
fn a_move_that_comes_before_its_block_is_kept() {
    let mut scene = Scene::accepted(Side::Second, Route::Relay);
    let seal = scene.reply(&Proof::default(), &wait(1)).unwrap();
    scene.hear(&seal);
    scene.finalized = Some(MatchStatus::Accepted);
    assert_eq!((scene.look().phase, scene.client.length()), (Phase::Revealing, 1));
    scene.reveal();
    scene.look();
    assert_eq!(scene.client.length(), 2);
}

#[test]
fn signed_messages_still_count_after_a_reorg_changes_a_lineups_wear() {
    let mut scene = Scene::accepted(Side::Second, Route::Relay);
    scene.finalized = Some(MatchStatus::Accepted);
    let unrevealed = scene.ledger.clone();
    scene.reveal();
    scene.look();
    rival_plays(&mut scene, wait(1));
    let signed = scene.saved.proof().clone();

    let mut lineup = scene.ledger.record.lineups().unwrap()[0].clone();
    lineup.0[0].card.condition = Condition { wear: 1, wins: 1 };
    scene.ledger = unrevealed;
    scene.ledger.record.apply(&MatchEvent::Revealed { lineup }, scene.now.block);
    assert_eq!((scene.look().phase, scene.saved.proof()), (Phase::Choosing, &signed));
    scene.rival_advances(&signed, false).unwrap();
    assert_eq!(scene.ledger.record.recorded().length, 3);
}

#[test]
fn an_answerer_chooses_at_once_and_holds_the_move_until_the_seal() {
    let mut scene = Scene::playing(Side::First, Route::Relay);
    rival_plays(&mut scene, wait(1));
    assert_eq!(scene.client.choose(0, Choice::Send(1), 0), Err(MatchError::NotNow), "a late click");
    assert_eq!(
        scene.client.choose(1, Choice::Wait, 0),
        Err(MatchError::IllegalChoice(Choice::Wait))
    );
    scene.client.choose(1, Choice::Send(1), 0).unwrap();
    scene.saved = scene.client.unsaved().unwrap().clone();
    scene.client.saved();
    assert_eq!(scene.client.outgoing(), [ToRelay::Chosen { step: 1 }]);
    assert_eq!(scene.client.choose(1, Choice::Send(2), 0), Err(MatchError::NotNow));

    rival_plays(&mut scene, new_move(Choice::Send(0), [2; 16]));
    assert_eq!(scene.client.fight().unwrap().moves()[1].0, [Choice::Send(1), Choice::Send(0)]);
}

#[test]
fn a_line_that_was_answered_is_kept_and_beats_the_fork_on_the_chain() {
    let mut scene = Scene::playing(Side::Second, Route::Relay);
    let [first, fork] = [1, 2].map(|salt| scene.reply(&Proof::default(), &wait(salt)).unwrap());
    scene.hear(&first);
    let answered = scene.saved.proof().clone();
    scene.hear(&fork);
    scene.rival_advances(&fork, true).unwrap();

    let plan = scene.look();
    assert_eq!(plan.duty, Some(Action::AdvanceMatch { id: ID, proof: answered, hurry: false }));
    assert_eq!(
        plan.clock.map(|clock| (clock.against, clock.seconds, clock.blocks)),
        Some((Some(Side::Second), 120, 31))
    );
    scene.send(Side::Second, plan.duty.unwrap()).unwrap();
    let plan = scene.look();
    assert_eq!((plan.duty, plan.clock), (None, None));
}

#[test]
fn a_message_that_is_only_on_the_chain_is_answered() {
    let mut scene = Scene::playing(Side::Second, Route::Relay);
    let seal = scene.reply(&Proof::default(), &wait(1)).unwrap();
    scene.rival_advances(&seal, true).unwrap();
    assert!(is_advance(&scene.look().duty, 2, false));
}

#[test]
fn a_silent_opponent_can_be_hurried_and_then_closed_out() {
    let mut scene = Scene::playing(Side::First, Route::Relay);
    scene.pass(14);
    assert_eq!(scene.look().offer, None);
    scene.pass(1);
    let plan = scene.look();
    assert!(is_advance(&plan.offer, 1, true) && plan.duty.is_none());
    scene.send(Side::First, plan.offer.unwrap()).unwrap();
    scene.pass(60);
    assert_eq!(scene.look().offer, None);
    scene.pass(1);
    let plan = scene.look();
    assert_eq!((plan.phase, plan.offer), (Phase::Overdue, Some(Action::CloseMatch { id: ID })));
}

#[test]
fn a_loser_stays_until_the_result_is_final_and_settles_if_nobody_does() {
    for (loses, waited_blocks) in [(false, 8), (true, 13)] {
        let mut scene = Scene::playing(Side::Second, Route::Relay);
        if loses {
            scene.client.resign(scene.clock());
        }
        let plan = rival_plays(
            &mut scene,
            new_move(if loses { Choice::Wait } else { Choice::Resign }, [1; 16]),
        );
        assert_eq!(
            (plan.phase, scene.client.length()),
            (Phase::Unrecorded, 3),
            "it signs nothing after the end"
        );
        assert!(plan.message.contains("not yet recorded"));
        scene.pass(waited_blocks - 1);
        assert_eq!(scene.look().duty, None, "the keeper has its turn");
        scene.pass(1);

        let (unsettled, duty) = (scene.ledger.clone(), scene.look().duty.unwrap());
        scene.send(Side::Second, duty.clone()).unwrap();
        assert_eq!(scene.look().phase, Phase::Recording);
        scene.ledger = unsettled;
        assert_eq!(scene.look().duty, Some(duty.clone()), "its block was dropped");
        scene.send(Side::Second, duty).unwrap();
        scene.finalized = Some(MatchStatus::Settled);
        assert_eq!(scene.look().phase, Phase::Over);
        assert_eq!(
            scene.ledger.record.winner(),
            Some(if loses { Side::First } else { Side::Second })
        );
    }
}

#[test]
fn a_loser_who_is_hurried_with_a_stale_transcript_keeps_the_bond() {
    let mut scene = Scene::playing(Side::First, Route::Relay);
    rival_plays(&mut scene, wait(1));
    scene.client.resign(scene.clock());
    rival_plays(&mut scene, new_move(Choice::Send(0), [2; 16]));
    scene.rival_advances(&Proof::default(), true).unwrap();
    assert!(is_advance(&scene.look().duty, 6, false));
}

#[test]
fn a_side_is_known_by_its_account_and_a_key_signs_for_one_match() {
    let mut scene = Scene::accepted(Side::Second, Route::Relay);
    scene.finalized = Some(MatchStatus::Accepted);
    let mut copied = scene.sighting();
    copied.record.terms.key = scene.saved.key();
    assert_eq!(scene.saved.side_in(&copied.record), Some(Side::Second));

    scene.look();
    let client =
        |seat: &Seat, id| MatchClient::new(CONTRACT, id, Some(seat.clone()), Route::Relay, [0; 32]);
    assert_eq!(
        client(&scene.saved, ID + 1).see(scene.sighting(), 0),
        Err(MatchError::OtherMatch(ID + 1))
    );
    let mut taken = scene.sighting();
    let MatchStage::Accepted { accepter, .. } = &mut taken.record.stage else { unreachable!() };
    accepter.account = CONTRACT;
    assert_eq!(client(&scene.saved, ID).see(taken, 0), Err(MatchError::OtherMatch(ID)));
}

#[test]
fn a_spectator_follows_and_does_nothing() {
    let mut scene = Scene::playing(Side::First, Route::Relay);
    rival_plays(&mut scene, wait(1));
    let mut spectator = MatchClient::new(CONTRACT, ID, None, Route::Relay, [0; 32]);
    spectator.set_connected(true);
    spectator.see(scene.sighting(), 0).unwrap();
    spectator.hear(FromRelay::Proof { proof: scene.saved.proof().clone() }, 0);
    assert_eq!(spectator.fight().unwrap().moves(), scene.client.fight().unwrap().moves());
    let plan = spectator.plan(1_000_000).unwrap();
    assert_eq!(
        (plan.duty, plan.offer, spectator.outgoing()),
        (None, None, vec![ToRelay::Join { pass: None }])
    );
}

#[test]
fn a_seat_names_what_is_wrong_with_it_and_logs_no_secret() {
    let seat = Scene::playing(Side::First, Route::Relay).saved;
    let text = serde_json::to_string(&seat).unwrap();
    assert_eq!(
        Seat::parse(&text.replace("\"version\":1", "\"version\":2")),
        Err(MatchError::Version(2))
    );
    assert!(
        Seat::parse(&text.replace(&"03".repeat(32), "03"))
            .unwrap_err()
            .to_string()
            .contains("its key")
    );
    assert!(text.contains("030303") && !format!("{seat:?}").contains("030303"));
}
