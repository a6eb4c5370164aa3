//! What proves a transcript, to the contract and to a client alike.

use super::*;
use chimera_play::{Contest, Event, Refusal};
use chimera_rules::{
    Side,
    natomon::{Choice, MAX_STEPS},
    protocol::{Address, ContestEvent, ContestStatus, Mode},
    transcript::{MAX_TRANSCRIPT_BYTES, Native, Proof, Signature, Transcript},
};
use chimera_tests::{ids, keys};
use codec::Encode;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_contract_and_a_client_refuse_the_same_signatures() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let mut script = world.start_match(decks, TOKEN).await?;
    script.play_at_random(2);
    let twin = |it: &mut Signature| {
        let signature = k256::ecdsa::Signature::from_scalars(it.r, it.s).unwrap();
        (it.s, it.v) = ((-signature.s()).to_bytes().into(), 55 - it.v);
    };
    let spoilers: [fn(&mut Signature); 7] = [
        twin,
        |it| it.v -= 27,
        |it| it.v += 2,
        |it| it.v = 55 - it.v,
        |it| it.r = [0; 32],
        |it| it.r = [0xff; 32],
        |it| *it = Signature { v: 27, ..Signature::default() },
    ];
    // A seal, an answer and an unseal, each with either signature spoilt.
    for (length, side) in [4, 5, 6].into_iter().flat_map(|length| [(length, 0), (length, 1)]) {
        for spoil in spoilers {
            let mut proof = script.proofs[length].clone();
            spoil(&mut proof.signatures[side]);
            let run = world
                .game
                .dry_run(world.bob.account(), messages::advance_match(script.id, &proof, false))
                .await?;
            assert_eq!(run.result, Err(Refusal::BadProof.into()));
            assert!(!script.verifier.proves::<Native>(&proof));
            assert!(!script.verifier.proves_after::<Native>(&proof, &script.proofs[length - 1]));
        }
    }

    // The first message needs one signature, and every later one two.
    for length in 1..=6 {
        let proof = script.proofs[length].clone();
        assert!(script.verifier.proves::<Native>(&proof));
        let receipt =
            world.game.signed_by(&world.charlie).send(advance(&script, length, false)).await?;
        let event = ContestEvent::Advanced { proof };
        assert_eq!(after_link(&receipt), [Event::Contest { id: Kind::Match.id(script.id), event }]);
    }
    refused(world, &world.bob, advance(&script, 6, false), Refusal::NotLonger).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_context_binds_the_contract_the_id_the_offer_and_the_accepter() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let mut script = world.start_match(decks, 0).await?;
    let (here, real) = (world.game.address(), world.match_record(script.id).await?);
    let changes: [fn(&mut Address, &mut Contest); 8] = [
        |contract, _| *contract = Address([7; 20]),
        |_, other| other.id.number += 1,
        |_, other| other.record.terms.stake += 1,
        |_, other| other.record.terms.mode = Mode::Match { key: keys()[0].address(), window: 999 },
        |_, other| other.record.opener.account = Address([7; 20]),
        |_, other| other.record.opener.lineup.0.swap(0, 1),
        |_, other| other.record.accepter.as_mut().unwrap().account = Address([7; 20]),
        |_, other| other.record.accepter.as_mut().unwrap().lineup.0.swap(0, 1),
    ];
    for change in changes {
        let (mut contract, mut other) = (here, real.clone());
        change(&mut contract, &mut other);
        let mut other = Script::new(contract, &other)?;
        (other.id, other.keys) = (script.id, script.keys.clone());
        other.step([Choice::Resign, Choice::Wait]);
        refused(world, &world.bob, settle(&other), Refusal::BadProof).await?;
    }
    script.step([Choice::Resign, Choice::Wait]);
    Ok(world.game.signed_by(&world.bob).send(settle(&script)).await.map(drop)?)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn no_sealed_move_can_be_swapped() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let mut script = world.start_match(decks, 0).await?;
    // Alice has seen bob's answer, and would now rather have sealed another move.
    script.step([Choice::Resign, Choice::Wait]);
    let mut swapped = script.proof().clone();
    let mut bytes = swapped.transcript.as_bytes().to_vec();
    bytes[0] = Choice::Wait.to_byte();
    swapped.transcript = Transcript::from_bytes(bytes).unwrap();
    swapped.signatures[0] =
        script.keys[0].sign(&script.verifier.context.digest::<Native>(&swapped.transcript));
    refused(
        world,
        &world.alice,
        messages::advance_match(script.id, &swapped, false),
        Refusal::BadProof,
    )
    .await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_accepter_who_names_the_openers_key_can_sign_nothing_and_wins_nothing() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, settings, .. } = world;
    let id = world.open(alice, &world.match_terms(STAKE).await?, &ids(&decks[0])).await?;
    let offer = world.contest(id).await?;
    let acceptance = messages::accept_contest(&offer, &ids(&decks[1]), offer.key(Side::First));
    game.signed_by(bob).send(acceptance).await?;
    let mut script = Script::new(game.address(), &world.contest(id).await?)?;
    script.step([Choice::Wait; 2]);
    game.signed_by(alice).send(advance(&script, 1, true)).await?;

    // Bob can't sign with her key, and what she has signed does not pass for his answer.
    let copied =
        Proof { signatures: [script.proofs[1].signatures[0]; 2], ..script.proofs[2].clone() };
    for proof in [&script.proofs[2], &copied] {
        refused(world, bob, messages::advance_match(script.id, proof, false), Refusal::BadProof)
            .await?;
    }
    time_out(world, &script).await?;
    let posted = STAKE + settings.bond;
    assert_eq!(credits(world).await?, [posted + settings.fees.base, posted]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_longest_transcript_lands_whatever_was_sent_just_before() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, node, .. } = world;
    let mut line = world.start_match(decks, TOKEN).await?;
    line.play_at_random(1);
    let mut fork = line.clone();
    line.step([Choice::Send(0); 2]);
    fork.step([Choice::Send(1); 2]);

    // Alice answered bob's first seal. He puts another on the chain, in the same block and ahead of her.
    let answer = game.prepare(alice.account(), advance(&line, 5, true)).await?;
    node.pause_sealing(true).await?;
    let sealing = async {
        node.pending(1).await?;
        anyhow::Ok(game.chain().submit(alice, answer).await?)
    };
    let block = async {
        node.pending(2).await?;
        node.create_block(true).await
    };
    let (forked, answered, _) = tokio::try_join!(
        async { Ok(game.signed_by(bob).send(advance(&fork, 4, true)).await?) },
        sealing,
        block
    )?;
    assert!(forked.extrinsic < answered.extrinsic);
    node.pause_sealing(false).await?;

    let record = world.match_record(line.id).await?;
    assert_eq!((record.recorded().length, record.late_side()), (5, Some(Side::Second)));
    assert_eq!(
        game.recorded_proof(line.id, record.recorded()).await?.as_ref(),
        Some(&line.proofs[5])
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn no_move_freezes_a_match_and_messages_after_its_end_are_ignored() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let mut script = world.start_match(decks, TOKEN).await?;
    for byte in [0x13, 0x34, 0x1f, 0xfe].into_iter().cycle().take(MAX_STEPS.into()) {
        script.sign_step([[byte; 17], [byte ^ 0x05; 17]]);
    }
    let outcome = script.fight().battle().outcome();
    assert!(script.fight().next_step() < MAX_STEPS);
    script.step([Choice::Resign; 2]);
    world
        .game
        .signed_by(&world.charlie)
        .send(advance(&script, script.proofs.len() - 3, false))
        .await?;
    assert_eq!(world.match_record(script.id).await?.outcome(), Some(outcome.unwrap()));
    refused(world, &world.bob, settle(&script), Refusal::WrongStatus(ContestStatus::Settled)).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn bytes_that_are_no_transcript_change_nothing() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let id = world.start_match(decks, 0).await?.id;
    let selector = &messages::advance_match(id, &Proof::default(), false).data[..4];
    for length in [1, 33, 35, MAX_TRANSCRIPT_BYTES + 34, 20_000] {
        let data = [selector, &(id, vec![0_u8; length], [Signature::default(); 2], false).encode()]
            .concat();
        refusal(world, &world.bob, Message::raw(data, 0)).await?;
    }
    assert_eq!(world.match_record(id).await?.recorded().length, 0);
    Ok(())
}
