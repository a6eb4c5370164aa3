//! A whole game is indexed correctly, and `verify` notices when it is not.

use crate::support::{Database, Follower, assert_same, fresh_index, story};
use anyhow::{Context, Result};
use chimera_client::messages;
use chimera_indexer::{Report, Store, verify};
use chimera_play::{Ability, Event};
use chimera_rules::{
    Deck, Set, Side,
    protocol::{Beacon, MatchEvent, TOKEN, VERSION},
};
use chimera_tests::{World, WorldOptions, back_to_first_schema};
use codec::{Decode, Encode};

async fn indexed(world: &World) -> Result<Database> {
    let database = Database::sqlite()?;
    fresh_index(world, &database).await?;
    Ok(database)
}

async fn report(world: &World, database: &Database) -> Result<Report> {
    let store = Store::open_read_only(&database.location, &world.deployment()).await?;
    let report = verify(&store, &world.game).await?;
    store.close().await;
    for debug_output in ["{", "Some(", "None", "Ok(", "Err("] {
        assert!(!report.to_string().contains(debug_output), "{report}");
    }
    Ok(report)
}

/// The world is seeded, so that the story's mints and fights go the same way in every run.
async fn index_verify_and_rebuild_a_whole_game(protocol: u32, event_kinds: usize) -> Result<()> {
    let world = World::with(WorldOptions { protocol, ..WorldOptions::seeded() }).await?;
    let databases = Database::each().await?;
    let mut followers = Vec::new();
    for database in &databases {
        followers.push(Follower::start(&database.location, world.deployment()).await?);
    }
    story::whole(&world).await?;

    let fresh = fresh_index(&world, &Database::sqlite()?).await?;
    let can = |ability: Ability| ability.is_in(protocol);
    for (database, mut follower) in databases.iter().zip(followers) {
        follower.catch_up(&world).await?;
        assert_same(&database.tables().await?, &fresh);
        let report = report(&world, database).await?;
        assert!(report.is_clean(), "{report}");
        assert_eq!((report.duels, report.challenges, report.tournaments), (1, 1, 1));
        assert!(report.mints >= 55 && report.mints == report.cards && report.rounds >= 9);

        let mut tables = fresh.clone();
        let names = can(Ability::Names).then(|| format!("{} Brock", world.bob.address()));
        assert_eq!(tables.remove("names"), Some(Vec::from_iter(names)));
        assert_eq!(report.matches, u64::from(can(Ability::Matches)));
        for (table, rows) in tables {
            let is_unused = (table.starts_with("match") && !can(Ability::Matches))
                || (table == "trait_offers" && can(Ability::OffersLapseOnPrizes));
            assert_eq!(rows.is_empty(), is_unused, "{table}");
        }
        assert_eq!(database.rows("SELECT DISTINCT kind FROM events").await?.len(), event_kinds);
        let statuses = database.rows("SELECT status FROM duels ORDER BY id").await?;
        let duels = 3 + usize::from(can(Ability::CancellingDuels));
        assert_eq!(statuses, ["fought", "expired", "forfeited", "open"][..duels]);
        // One Gabimon was on offer at the draw, where all five won a prize.
        let offers = database.rows("SELECT id FROM cards WHERE price IS NOT NULL").await?;
        assert_eq!(offers.len(), usize::from(!can(Ability::OffersLapseOnPrizes)));
        let sql = "SELECT account, elo, wins, losses FROM ratings WHERE card_set = 'gabimon' ORDER BY elo";
        let (alice, bob) = (world.alice.address(), world.bob.address());
        assert_eq!(
            database.rows(sql).await?,
            [format!("{alice} 1484 0 1"), format!("{bob} 1516 1 0")]
        );
        let made_from =
            "SELECT input.id FROM cards JOIN cards input ON input.burned_by = cards.request";
        assert_eq!(database.rows(made_from).await?.len(), 2);

        follower.stop().await?;
        database.execute(&back_to_first_schema()).await?;
        assert_same(&fresh_index(&world, database).await?, &fresh);
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_whole_game_indexed_live_or_rebuilt_equals_a_fresh_index_and_verifies() -> Result<()> {
    index_verify_and_rebuild_a_whole_game(VERSION, 36).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_whole_game_on_protocol_1_is_indexed_verified_and_rebuilt() -> Result<()> {
    index_verify_and_rebuild_a_whole_game(1, 24).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn verify_catches_a_row_that_was_tampered_with() -> Result<()> {
    // Seeded, because the duel must have a winner.
    let world = World::seeded().await?;
    let World { alice, bob, .. } = &world;
    let cards = story::mint(&world, alice, Set::Gabimon, 2).await?;
    story::give_away(&world, cards[1]).await?;
    let decks = [Deck::single(cards[0]), Deck::single(cards[1])];
    world.play_duel(Set::Gabimon, (alice, &decks[0]), (bob, &decks[1]), TOKEN).await?;

    let stolen = format!("UPDATE cards SET owner = '{}' WHERE id = 1", bob.address());
    let slower = Beacon { period: 7, ..world.beacon.beacon() };
    let slowed = format!("UPDATE game SET beacon = x'{}'", hex::encode(slower.encode()));
    let tamperings = [
        (
            slowed.as_str(),
            "For the beacon, the index has period 7, but the contract gives period 1.",
        ),
        (stolen.as_str(), "For card 1, the index has owner 0x"),
        ("UPDATE accounts SET credit = '1' WHERE cards = 1", "For account 0x"),
        ("UPDATE ratings SET elo = 2000 WHERE wins = 1", "ratings.elo"),
        ("UPDATE duels SET winner = 1 - winner", "duels.winner at [1]"),
        ("UPDATE cards SET prize = 'lots' WHERE id = 2", "cards.prize at [2]"),
        ("DELETE FROM card_traits WHERE card = 2 AND name = 'type'", "card_traits lacks the row ["),
        ("INSERT INTO counters VALUES ('sales', 1)", "counters has a stray row"),
        ("UPDATE events SET tx_index = 9 WHERE id = 1", "is not what the chain has"),
        ("DELETE FROM events WHERE kind = 'duel_opened'", "damaged"),
    ];
    let honest = indexed(&world).await?;
    for (sql, finding) in tamperings {
        let database = match sql == stolen {
            true => Database::each().await?.pop().context("there is always SQLite")?,
            false => Database::sqlite()?,
        };
        database.load(&honest.location).await?;
        assert!(database.execute(sql).await? > 0);
        let report = report(&world, &database).await?;
        assert!(!report.is_clean() && report.to_string().contains(finding), "{sql}\n{report}");
    }

    // With the log forged too, it takes the replay or the pairing to say what is wrong.
    let database = honest;
    assert!(report(&world, &database).await?.is_clean());
    for row in database.rows("SELECT id, data FROM events").await? {
        let (id, data) = row.split_once(' ').context("two columns")?;
        let mut event = <Event as Decode>::decode(&mut &hex::decode(data)?[..])?;
        match &mut event {
            Event::DuelFought { outcome, .. } => outcome.winner = None,
            Event::RoundVerified { signature, .. } => *signature = world.beacon.sign(1),
            Event::Minted { card, id: 1, .. } => *card = chimera_rules::Card::Natomon(60_480),
            _ => continue,
        }
        let data = hex::encode(event.encode());
        database.execute(&format!("UPDATE events SET data = x'{data}' WHERE id = {id}")).await?;
    }
    let differences = report(&world, &database).await?.differences;
    for finding in
        ["is not the beacon's", "request 1's seed", "has card natomon 60480", "has winner none"]
    {
        assert!(
            differences.iter().any(|line| line.contains(finding)),
            "{finding}: {differences:#?}"
        );
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn verify_catches_a_wrong_name_deadline_or_uri() -> Result<()> {
    let world @ World { game, alice, .. } = &World::start().await?;
    story::mint(world, alice, Set::Gabimon, 1).await?;
    let (duel, _) = world.open_duel(alice, Set::Gabimon, &Deck::single(1), 0).await?;
    game.signed_by(alice).send(messages::cancel_duel(duel)).await?;
    game.signed_by(alice).send(messages::set_name("Ash")).await?;

    let elsewhere =
        Event::Configured { version: VERSION, base_uri: "https://else.example/".into() };
    let data = hex::encode(elsewhere.encode());
    let forged = format!("UPDATE events SET data = x'{data}' WHERE kind = 'configured'");
    let honest = indexed(world).await?;
    for (sql, finding) in [
        ("UPDATE names SET name = 'Gary'", "names.name"),
        ("UPDATE duels SET deadline = deadline + 3540", "duel 1's status and deadline"),
        ("DELETE FROM events WHERE kind = 'named'", "names has a stray row"),
        (&forged, "card 1's URI"),
    ] {
        let database = honest.copy().await?;
        assert!(database.execute(sql).await? > 0);
        let report = report(world, &database).await?;
        assert!(report.to_string().contains(finding), "{sql}\n{report}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn verify_checks_each_matchs_signatures_result_and_forfeit() -> Result<()> {
    let world = &World::seeded().await?;
    let lineup = async |player| {
        anyhow::Ok(world.game.lineup(&story::armed_deck(world, player).await?).await?)
    };
    story::matches(world, &[lineup(&world.alice).await?, lineup(&world.bob).await?]).await?;

    let forgeries: [(_, fn(&mut MatchEvent), _); 4] = [
        (
            "match_advanced",
            |it| {
                if let MatchEvent::Advanced { proof } = it {
                    proof.signatures.reverse()
                }
            },
            "did not sign",
        ),
        (
            "match_settled",
            |it| {
                if let MatchEvent::Settled { outcome, .. } = it {
                    outcome.winner = None
                }
            },
            "a match's result",
        ),
        (
            "match_hurried",
            |it| {
                if let MatchEvent::Hurried { due, .. } = it {
                    due.time -= 1
                }
            },
            "the referee gives deadline (time ",
        ),
        (
            "match_closed",
            |it| *it = MatchEvent::Closed { forfeited_by: Some(Side::Second) },
            "has forfeiting side 1, but the referee gives forfeiting side 0",
        ),
    ];
    let honest = indexed(world).await?;
    for (kind, forge, finding) in forgeries {
        let database = honest.copy().await?;
        let ratings =
            database.rows("SELECT elo, wins, losses FROM match_ratings ORDER BY elo").await?;
        assert_eq!(ratings, ["1469 0 2", "1531 2 0"]);
        let row = database
            .rows(&format!("SELECT id, data FROM events WHERE kind = '{kind}'"))
            .await?
            .remove(0);
        let (id, data) = row.split_once(' ').context("two columns")?;
        let mut logged = <Event as Decode>::decode(&mut &hex::decode(data)?[..])?;
        if let Event::Match { event, .. } = &mut logged {
            forge(event);
        }
        let data = hex::encode(logged.encode());
        database.execute(&format!("UPDATE events SET data = x'{data}' WHERE id = {id}")).await?;
        let report = report(world, &database).await?;
        assert!(report.to_string().contains(finding), "{kind}\n{report}");
    }
    Ok(())
}
