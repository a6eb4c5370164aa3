//! Each rule of what a client must do.

use crate::scene::*;
use chimera_play::{
    Action,
    matches::{
        MatchClient, MatchError, Phase, Plan, Route, Seat,
        relay::{FromRelay, Presence, ToRelay},
    },
    older::Seal,
};
use chimera_rules::{
    Condition, Side,
    natomon::Choice,
    protocol::{ContestStatus, Ending, LAST_CALL_BLOCKS, Mode, Stage},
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
fn play_starts_before_the_acceptance_is_final() {
    let mut scene = Scene::accepted(Side::First, Route::Relay);
    scene.finalized = None;
    assert_eq!((scene.look().phase, scene.client.length()), (Phase::Waiting, 1));
    assert!(scene.client.wants_relay());
    assert_eq!(rival_plays(&mut scene, wait(1)).phase, Phase::Choosing);
}

#[test]
fn a_seat_keeps_its_transcript_under_each_acceptance_and_reuses_no_salt() {
    let mut scene = Scene::playing(Side::First, Route::Relay);
    rival_plays(&mut scene, wait(1));
    let (first, first_signed) = (scene.saved.proof().clone(), std::mem::take(&mut scene.signed));

    scene.replace_acceptance(lineup(7));
    scene.look();
    assert!(!scene.client.wants_relay(), "its connection is to the dropped acceptance's room");
    scene.client.set_connected(false);
    assert!(scene.client.wants_relay());
    scene.client.set_connected(true);
    scene.hear(&first);
    assert_eq!(scene.client.length(), 1, "the dropped acceptance's messages don't count");
    rival_plays(&mut scene, wait(1));
    let second = scene.saved.proof().clone();
    assert_eq!(second.length(), 3);
    assert_ne!(first.transcript.as_bytes()[1..17], second.transcript.as_bytes()[1..17]);

    scene.signed = first_signed;
    scene.replace_acceptance(lineup(2));
    scene.reload();
    scene.flush();
    assert_eq!(scene.saved.proof(), &first, "the first acceptance is back");
}

#[test]
fn an_older_games_deck_is_revealed_only_once_the_acceptance_is_final() {
    let scene = Scene::accepted(Side::First, Route::Relay);
    let mut seat = serde_json::to_value(&scene.saved).unwrap();
    seat["salt"] = format!("0x{}", "05".repeat(32)).into();
    let seat = Seat::parse(&seat.to_string()).unwrap();
    let mut sighting = scene.sighting();
    let commitment = seat.commitment().unwrap();
    sighting.contest.seal = Some(Seal { commitment, fame_cap: None, due_block: 0 });
    sighting.contest.record.opener.lineup.0.clear();

    let mut client = MatchClient::new(CONTRACT, ID, Some(seat), Route::Relay, [0; 32]);
    for (finalized, reveals) in [(ContestStatus::Open, false), (ContestStatus::Accepted, true)] {
        sighting.finalized = Some(finalized);
        client.see(sighting.clone(), 0).unwrap();
        client.saved();
        let plan = client.plan(0).unwrap();
        assert_eq!((plan.phase, client.length()), (Phase::Revealing, 0));
        assert_eq!(matches!(plan.duty, Some(Action::RevealMatch { id: ID, .. })), reveals);
    }
}

#[test]
fn nothing_comes_out_until_the_seat_is_saved() {
    let mut scene = Scene::accepted(Side::First, Route::Chain);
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
    let (accepted, seal) =
        (scene.ledger.clone(), scene.reply(&Proof::default(), &wait(1)).unwrap());
    (scene.ledger.record.accepter, scene.ledger.record.stage) = (None, Stage::Open);
    scene.reload();
    assert_eq!(scene.hear(&seal).phase, Phase::Open);
    scene.ledger = accepted;
    scene.look();
    assert_eq!(scene.client.length(), 2);
}

#[test]
fn signed_messages_still_count_after_a_reorg_changes_a_lineups_wear() {
    let mut scene = Scene::playing(Side::Second, Route::Relay);
    rival_plays(&mut scene, wait(1));
    let signed = scene.saved.proof().clone();
    let mut worn = lineup(2);
    worn.0[0].card.condition = Condition { wear: 1, wins: 1 };
    scene.replace_acceptance(worn);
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
        Some((Some(Side::Second), 120, 30))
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
    scene.send(Side::First, Action::CloseMatch { id: ID }).unwrap();
    scene.pass(LAST_CALL_BLOCKS - 1);
    let plan = scene.look();
    assert!(plan.message.starts_with("Last call") && plan.offer.is_none());
    assert!(plan.notice.unwrap().contains("stay until it is closed"));
    assert_eq!(plan.clock.map(|clock| clock.blocks), Some(1));
    scene.pass(1);
    assert_eq!(scene.look().offer, Some(Action::CloseMatch { id: ID }));
}

#[test]
fn a_client_that_signs_unprompted_frees_the_stakes_from_an_opener_who_has_gone() {
    let mut scene = Scene::accepted(Side::Second, Route::Relay);
    scene.signs_unprompted = true;
    scene.reload();
    let mut sent = Vec::new();
    for _ in 0..120 {
        if let Some(duty) = scene.look().duty {
            sent.push(duty.to_string());
            scene.send(Side::Second, duty).unwrap();
        }
        scene.pass(1);
    }
    assert_eq!(sent, ["match play 7", "match close 7", "match close 7"]);
    assert_eq!(scene.ledger.record.ending(), Some(Ending::NeverBegan { late: Side::First }));
}

#[test]
fn an_open_tab_begins_no_match_for_a_wallets_user_who_has_gone_to_bed() {
    for side in Side::BOTH {
        let mut scene = Scene::accepted(side, Route::Relay);
        let (accepted, seal) = (scene.ledger.clone(), scene.reply(&Proof::default(), &wait(1)));
        if side == Side::First {
            (scene.ledger.record.accepter, scene.ledger.record.stage) = (None, Stage::Open);
            scene.reload();
        }
        scene.pass(31);
        scene.ledger = accepted;
        if side == Side::Second {
            scene.hear(&seal.unwrap());
        }
        let plan = scene.look();
        assert!(plan.notice.unwrap().contains("to begin") && scene.signed.is_empty());

        scene.client.attended(scene.clock());
        assert_eq!((scene.flush().notice, scene.signed.len()), (None, 1));
    }
}

#[test]
fn nobody_is_called_absent_before_the_relay_says_who_is_there() {
    let mut scene = Scene::accepted(Side::First, Route::Relay);
    scene.client.set_connected(true);
    assert_eq!(scene.look().connected, None);
    let presence = Presence { connected: [true, false], ..Presence::default() };
    scene.client.hear(FromRelay::Presence(presence), scene.clock());
    assert_eq!(scene.look().connected, Some([true, false]));
    scene.client.set_connected(false);
    assert_eq!(scene.look().connected, None);
}

#[test]
fn an_opponent_who_is_at_the_relay_may_think_for_longer() {
    let mut scene = Scene::accepted(Side::First, Route::Relay);
    scene.signs_unprompted = true;
    scene.reload();
    let presence = Presence { connected: [true; 2], ..Presence::default() };
    scene.client.hear(FromRelay::Presence(presence), scene.clock());
    scene.pass(59);
    let plan = scene.look();
    assert!(plan.duty.is_none() && is_advance(&plan.offer, 1, true));
    scene.pass(1);
    assert!(is_advance(&scene.look().duty, 1, true));
}

#[test]
fn the_bot_chooses_for_a_hurried_player_at_half_of_the_window() {
    let mut scene = Scene::playing(Side::Second, Route::Relay);
    rival_plays(&mut scene, wait(1));
    scene.pass(1000);
    assert_eq!(scene.look().phase, Phase::Choosing, "nobody has hurried them");
    scene.rival_advances(&scene.saved.proof().clone(), true).unwrap();
    scene.pass(29);
    let plan = scene.look();
    assert_eq!((plan.phase, plan.notice, plan.duty), (Phase::Choosing, None, None));
    scene.pass(1);
    let plan = scene.look();
    assert!(plan.notice.is_some() && is_advance(&plan.duty, 4, false));
}

#[test]
fn a_loser_can_not_hurry_themselves_into_a_refund() {
    let mut scene = Scene::playing(Side::Second, Route::Relay);
    rival_plays(&mut scene, wait(1));
    scene.send(Side::First, Action::HurryMatch { id: ID }).unwrap();
    assert_eq!(scene.ledger.record.late_side(), Some(Side::First));
    assert!(is_advance(&scene.look().duty, 3, false));
}

#[test]
fn an_answer_is_still_sent_after_a_halt_and_during_the_last_call() {
    let mut scene = Scene::playing(Side::First, Route::Relay);
    scene.rival_advances(&Proof::default(), true).unwrap();
    scene.now.time += 3600;
    scene.send(Side::Second, Action::CloseMatch { id: ID }).unwrap();
    let duty = scene.look().duty;
    assert!(is_advance(&duty, 1, false));
    scene.send(Side::First, duty.unwrap()).unwrap();
    assert_eq!(scene.look().clock, None);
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
        scene.finalized = Some(ContestStatus::Settled);
        assert_eq!(scene.look().phase, Phase::Over);
        assert_eq!(
            scene.ledger.record.ending().unwrap().winner(),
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
fn a_side_is_known_by_its_account_and_a_seat_is_given_up_only_to_a_final_acceptance() {
    let mut scene = Scene::playing(Side::Second, Route::Relay);
    let mut copied = scene.sighting();
    copied.contest.record.terms.mode = Mode::Match { key: scene.saved.key(), window: 120 };
    assert_eq!(scene.saved.side_in(&copied.contest), Some(Side::Second));

    scene.ledger.record.accepter.as_mut().unwrap().account = CONTRACT;
    assert_eq!(scene.look().side, None);
    scene.finalized = Some(ContestStatus::Playing);
    assert_eq!(scene.client.see(scene.sighting(), 0), Err(MatchError::OtherMatch(ID)));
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
fn a_player_with_no_seat_starts_the_clock_with_the_longest_proof_and_anyone_closes() {
    let mut scene = Scene::playing(Side::First, Route::Relay);
    let accounts = Side::BOTH.map(|side| scene.ledger.record.account(side).unwrap());
    let mut watcher = MatchClient::new(CONTRACT, ID, None, Route::Relay, [0; 32]);
    watcher.see(scene.sighting(), 0).unwrap();
    let bare = Some(Action::HurryMatch { id: ID });
    assert_eq!(accounts.map(|it| watcher.offer_without_seat(it)), [bare.clone(), bare.clone()]);
    assert_eq!((watcher.offer_without_seat(CONTRACT), watcher.has_begun()), (None, false));

    rival_plays(&mut scene, wait(1));
    watcher.hear(FromRelay::Proof { proof: scene.saved.proof().clone() }, 0);
    let waiting = chimera_rules::transcript::next_sender(watcher.length()).other();
    assert_eq!(watcher.offer_without_seat(accounts[waiting.other().index()]), bare);
    let hurry = watcher.offer_without_seat(accounts[waiting.index()]);
    assert!(is_advance(&hurry, watcher.length(), true) && watcher.has_begun());

    scene.send(waiting, hurry.unwrap()).unwrap();
    watcher.see(scene.sighting(), 0).unwrap();
    assert_eq!(accounts.map(|it| watcher.offer_without_seat(it)), [None, None]);
    scene.now.time += 3600;
    watcher.see(scene.sighting(), 0).unwrap();
    assert_eq!(watcher.offer_without_seat(CONTRACT), Some(Action::CloseMatch { id: ID }));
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
