//! A sealed match of protocol 2, played from the seats that its release stored.

use crate::{
    dealt, keeper,
    players::{Player, assert_settled_as_played, is_over, play_until},
    site,
};
use anyhow::Result;
use chimera_client::Signer;
use chimera_play::{
    json::to_hex,
    matches::{Route, Seat},
};
use chimera_tests::{World, ids, keys};
use serde_json::json;

/// No message, and two blank signatures.
const EMPTY_PROOF: [u8; 131] = [0; 131];

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_stored_seat_reveals_its_deck_and_plays_to_the_end_through_the_relay() -> Result<()> {
    let (world, decks) = &dealt(World::on_protocol(2).await?).await?;
    let (_server, api) = site(world).await?;
    let _keeper = keeper(world, Some(api.clone()));
    let (id, salt) = world.pair_sealed_match(decks, 0).await?;
    let resume = |signer: &Signer, side: usize, salt: Option<String>| {
        let stored = json!({
            "version": 1, "contract": world.game.address(), "account": signer.address(),
            "key": keys()[side], "id": id.number, "deck": ids(&decks[side]).to_string(),
            "salt": salt, "context": null, "proof": to_hex(&EMPTY_PROOF), "chosen": null,
        });
        let player = Player::new(signer, id.number, Seat::parse(&stored.to_string())?);
        player.session(&world.game, Some(&api), Route::Relay)
    };
    let mut alice = resume(&world.alice, 0, Some(to_hex(&salt)))?;
    let mut bob = resume(&world.bob, 1, None)?;

    tokio::try_join!(play_until(&mut alice, is_over), play_until(&mut bob, is_over))?;
    assert_settled_as_played(world, [&alice, &bob]).await?;
    let listed = api.finished_matches().await?;
    assert_eq!(listed.iter().map(|it| it.id).collect::<Vec<_>>(), [id.number]);
    Ok(())
}
