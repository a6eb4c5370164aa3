//! A staked match, while its node, its relay or the room in blocks fails.

use crate::{
    dealt,
    players::{pair, play_until, recorded},
    site,
};
use anyhow::Result;
use chimera_client::{Api, MatchSession, messages};
use chimera_play::matches::Route;
use chimera_rules::protocol::{ContestStatus, TOKEN};
use chimera_tests::{Faults, Outage, Proxy, World};
use futures::future::try_join_all;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::Notify,
};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_hurried_player_answers_within_the_shortest_window_whatever_fails() -> Result<()> {
    let answer = async |fault: &str| {
        let (world, decks) = &dealt(World::fork_aware().await?).await?;
        let players = pair(world, decks).await?;
        let first = Proxy::start(world.node.url(), Faults::default()).await?;
        let bobs_game = world.through(&[&first.url, &world.node.url()]).await?;
        let mut bob = players[1].session(&bobs_game, None, Route::Chain)?;
        play_until(&mut bob, |it| it.plan().is_some()).await?;
        world.node.set_pace(1_000, 2_000).await?;
        match fault {
            "frozen" => first.suffer(Outage::Frozen(world.chain().tips().await?)),
            "throttled" => first.suffer(Outage::Throttled),
            _ => {
                world.node.crowd_blocks(Some(700)).await?;
                // With no dry run, it asks for most of a block, and so holds up all that bob sends.
                let (game, bob) = (world.game.clone(), world.bob.clone());
                tokio::spawn(async move {
                    game.signed_by(&bob).send_unchecked(messages::sponsor(TOKEN)).await
                });
                world.node.pending(1).await?;
            }
        }

        let mut alice = players[0].session(&world.game, None, Route::Chain)?;
        tokio::try_join!(
            play_until(&mut alice, |it| recorded(it) >= 1),
            play_until(&mut bob, |it| recorded(it) >= 2),
        )?;
        assert_eq!(
            world.match_record(players[0].id).await?.status(),
            ContestStatus::Playing,
            "{fault}"
        );
        anyhow::Ok(())
    };
    try_join_all(["frozen", "throttled", "crowded"].map(answer)).await.map(drop)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_link_to_the_relay_that_dies_in_silence_is_replaced_before_anyone_is_hurried()
-> Result<()> {
    let (world, decks) = &dealt(World::start().await?).await?;
    let players = pair(world, decks).await?;
    let (server, api) = site(world).await?;

    // The first link stops carrying anything at `cut`, and stays open.
    let (listener, cut) = (TcpListener::bind("127.0.0.1:0").await?, Notify::new());
    let lossy = Api::new(&format!("http://{}", listener.local_addr()?));
    let carry = async {
        let mut links = Vec::new();
        loop {
            let mut near = listener.accept().await?.0;
            let mut far = TcpStream::connect(server.url.trim_start_matches("http://")).await?;
            tokio::select! {
                _ = copy_bidirectional(&mut near, &mut far) => {}
                () = cut.notified() => links.push((near, far)),
            }
        }
    };
    let mut alice = players[0].session(&world.game, Some(&lossy), Route::Relay)?;
    let mut bob = players[1].session(&world.game, Some(&api), Route::Relay)?;
    let reach = |length| move |it: &MatchSession| it.client().length() >= length;
    let play = async {
        tokio::try_join!(play_until(&mut alice, reach(3)), play_until(&mut bob, reach(3)))?;
        cut.notify_one();
        tokio::try_join!(play_until(&mut alice, reach(9)), play_until(&mut bob, reach(9)))
    };
    tokio::select! {
        failed = carry => return failed,
        played = play => played?,
    };
    assert_eq!(
        world.match_record(players[0].id).await?.recorded().length,
        0,
        "no move was paid for"
    );
    Ok(())
}
