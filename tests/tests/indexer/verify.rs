//! A whole game is indexed correctly, and `verify` notices when it is not.

use crate::support::{Database, Follower, assert_same, forged, fresh_index, report_on, story};
use anyhow::{Context, Result};
use chimera_client::messages;
use chimera_indexer::Report;
use chimera_play::{Ability, Event};
use chimera_rules::{
    Card, Deck, Set, Side,
    protocol::{Beacon, ContestEvent, TOKEN, VERSION},
};
use chimera_tests::{World, WorldOptions, back_to_first_schema};
use codec::Encode;

/// An event's kind, a change to the first such event, and what `verify` must then say.
type Forgery = (&'static str, fn(&mut Event), &'static str);

/// Makes a [`Forgery`]'s change, which applies to an event that fits the pattern.
macro_rules! forge {
    (step $pattern:pat => $change:expr) => {
        forge!(Event::Contest { event: $pattern, .. } => $change)
    };
    ($pattern:pat => $change:expr) => {
        |event| {
            let $pattern = event else { panic!("it is another kind of event") };
            $change;
        }
    };
}

async fn indexed(world: &World) -> Result<Database> {
    let database = Database::sqlite()?;
    fresh_index(world, &database).await?;
    Ok(database)
}

async fn report(world: &World, database: &Database) -> Result<Report> {
    report_on(&world.game, &world.deployment(), database).await
}

async fn assert_caught(world: &World, honest: &Database, forgeries: &[Forgery]) -> Result<()> {
    for &(kind, forge, finding) in forgeries {
        let report = report(world, &forged(honest, kind, forge).await?).await?;
        assert!(report.to_string().contains(finding), "{kind}: {finding}\n{report}");
    }
    Ok(())
}

/// `contests` is the status of each duel and then each match. The world is seeded, so that the
/// story's mints and fights go the same way in every run. Gives the world and a fresh index of it.
async fn index_verify_and_rebuild_a_whole_game(
    protocol: u32,
    event_kinds: usize,
    contests: &[&str],
) -> Result<(World, Database)> {
    let world = World::with(WorldOptions { protocol, ..WorldOptions::seeded() }).await?;
    let databases = Database::each().await?;
    let mut followers = Vec::new();
    for database in &databases {
        followers.push(Follower::start(&database.location, world.deployment()).await?);
    }
    story::whole(&world).await?;

    let honest = indexed(&world).await?;
    let (fresh, can) = (honest.tables().await?, |ability: Ability| ability.is_in(protocol));
    for (database, mut follower) in databases.iter().zip(followers) {
        follower.catch_up(&world).await?;
        assert_same(&database.tables().await?, &fresh);
        let report = report(&world, database).await?;
        assert!(report.is_clean(), "{report}");
        assert_eq!((report.duels, report.challenges, report.tournaments), (1, 1, 1));
        assert!(report.mints >= 55 && report.mints == report.cards && report.rounds >= 9);
        assert!(report.credits >= 20, "{report}");
        assert_eq!(report.refunds, if can(Ability::Voiding) { 5 } else { 0 });

        let mut tables = fresh.clone();
        let names = can(Ability::Names).then(|| format!("{} Brock", world.bob.address()));
        assert_eq!(tables.remove("names"), Some(Vec::from_iter(names)));
        assert_eq!(report.matches, u64::from(can(Ability::Matches)));
        // One Gabimon was on offer at the draw, where all five won a prize.
        let has_lapsed = protocol == 2;
        for (table, rows) in tables {
            let is_unused = (table == "match_proofs" && !can(Ability::Matches))
                || (table.starts_with("ladder") && !can(Ability::Ladders))
                || (table == "trait_offers" && has_lapsed);
            assert_eq!(rows.is_empty(), is_unused, "{table}");
        }
        assert_eq!(database.rows("SELECT DISTINCT kind FROM events").await?.len(), event_kinds);
        assert_eq!(database.rows("SELECT status FROM contests ORDER BY kind, id").await?, contests);
        let unpaid = if can(Ability::ClaimingPrizes) { 4 } else { 0 };
        assert_eq!(
            database.rows("SELECT card FROM prizes WHERE paid_to IS NULL").await?.len(),
            unpaid
        );

        let (alice, bob) = (world.alice.address(), world.bob.address());
        for (which, is_rated, [hers, his]) in [
            ("card_set = 'gabimon'", can(Ability::RevealingDecks), ["1484 0 1", "1516 1 0"]),
            ("kind = 'match'", can(Ability::Matches), ["1469 0 2", "1531 2 0"]),
        ] {
            let sql = format!(
                "SELECT account, elo, wins, losses FROM ratings WHERE {which} ORDER BY elo"
            );
            let rated = [format!("{alice} {hers}"), format!("{bob} {his}")];
            assert_eq!(database.rows(&sql).await?, if is_rated { &rated[..] } else { &[] });
        }
        let seasons = "SELECT season FROM ratings WHERE kind = 'ladder' ORDER BY season";
        let (entries, seasons) = (report.ladder_entries, database.rows(seasons).await?.concat());
        assert_eq!((entries, &*seasons), if can(Ability::Ladders) { (3, "1122") } else { (0, "") });
        let made_from =
            "SELECT input.id FROM cards JOIN cards input ON input.burned_by = cards.request";
        assert_eq!(database.rows(made_from).await?.len(), 2);

        follower.stop().await?;
        database.execute(&back_to_first_schema()).await?;
        assert_same(&fresh_index(&world, database).await?, &fresh);
    }
    Ok((world, honest))
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_whole_game_is_indexed_verified_and_rebuilt_and_its_forgeries_are_caught() -> Result<()> {
    let contests =
        ["fought", "expired", "voided", "open", "settled", "forfeited", "expired", "open"];
    let (world, honest) = index_verify_and_rebuild_a_whole_game(VERSION, 39, &contests).await?;
    let forgeries: &[Forgery] = &[
        (
            "duel_opened",
            forge!(step ContestEvent::Opened { terms, .. } => terms.might_cap = Some(1)),
            "an opening, but the referee",
        ),
        (
            "duel_fought",
            forge!(step ContestEvent::Fought { outcome, .. } => outcome.turns += 1),
            "duel 1's result",
        ),
        (
            "ladder_fought",
            forge!(Event::LadderEntered { defence: Some(it), .. } => it.outcome.turns += 1),
            "a result in block",
        ),
        (
            "ladder_fought",
            forge!(Event::LadderEntered { defence: Some(it), .. } => it.rival.account.0[0] ^= 1),
            "rival 0x",
        ),
        (
            "match_advanced",
            forge!(step ContestEvent::Advanced { proof } => proof.signatures.reverse()),
            "did not sign",
        ),
        (
            "match_settled",
            forge!(step ContestEvent::Settled { outcome, .. } => outcome.winner = None),
            "has winner none",
        ),
        (
            "match_hurried",
            forge!(step ContestEvent::Hurried { due, .. } => *due -= 1),
            "the referee gives deadline",
        ),
        (
            "match_last_call",
            forge!(step ContestEvent::LastCall { ends } => *ends -= 1),
            "the referee gives a last call",
        ),
        (
            "match_closed",
            forge!(step ContestEvent::Closed { forfeited_by } => *forfeited_by = Some(Side::Second)),
            "has forfeiting side 1, but the referee gives forfeiting side 0",
        ),
        (
            "prize_claimed",
            forge!(Event::PrizePaid { owner, .. } => owner.0[0] ^= 1),
            "but a replay gives owner",
        ),
        (
            "credited",
            forge!(Event::Credited { amount, .. } => *amount += 1),
            "was credited in block",
        ),
        ("pot_changed", forge!(Event::PotChanged { pot } => *pot += 1), "the pot after block"),
        ("sold", forge!(Event::Sold { royalty, .. } => *royalty = 0), "the royalty on card"),
        (
            "queue_voided",
            forge!(Event::QueueVoided { through } => *through -= 1),
            "was refunded out of turn",
        ),
        ("restored", forge!(Event::Restored { id, .. } => *id = 1), "has restored card 1,"),
    ];
    assert_caught(&world, &honest, forgeries).await?;

    for (sql, finding) in [
        ("UPDATE ratings SET elo = elo + 1 WHERE season = 1", "'ladder', 1, 'natomon']"),
        ("DELETE FROM ladders", "the seats of the natomon ladder"),
    ] {
        let database = Database::sqlite()?;
        database.load(&honest.location).await?;
        assert!(database.execute(sql).await? > 0);
        let report = report(&world, &database).await?;
        assert!(!report.is_clean() && report.to_string().contains(finding), "{sql}\n{report}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_whole_game_on_protocol_1_is_indexed_verified_and_rebuilt() -> Result<()> {
    index_verify_and_rebuild_a_whole_game(1, 24, &["fought", "expired", "forfeited"])
        .await
        .map(drop)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn sealed_duels_and_matches_on_protocol_2_are_indexed_to_their_ends() -> Result<()> {
    let contests = ["fought", "expired", "forfeited", "open", "settled", "forfeited"];
    let (world, honest) = index_verify_and_rebuild_a_whole_game(2, 35, &contests).await?;
    let blame_bob: Forgery = (
        "match_closed",
        forge!(step ContestEvent::Closed { forfeited_by } => *forfeited_by = Some(Side::Second)),
        "has forfeiting side 1, but the referee gives forfeiting side 0",
    );
    assert_caught(&world, &honest, &[blame_bob]).await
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
        ("UPDATE contests SET winner = 1 - winner", "contests.winner at ['duel', 1]"),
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
    assert!(report(&world, &honest).await?.is_clean());
    let forgeries: &[Forgery] = &[
        (
            "round_verified",
            forge!(Event::RoundVerified { round, .. } => *round += 1),
            "is not the beacon's",
        ),
        (
            "round_verified",
            forge!(Event::RoundVerified { signature, .. } => signature[0] ^= 1),
            "request 1's seed",
        ),
        (
            "minted",
            forge!(Event::Minted { card, .. } => *card = Card::Natomon(60_480)),
            "has card natomon 60480",
        ),
    ];
    assert_caught(&world, &honest, forgeries).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn verify_catches_a_wrong_name_deadline_or_uri() -> Result<()> {
    let world @ World { game, alice, .. } = &World::start().await?;
    story::mint(world, alice, Set::Gabimon, 1).await?;
    let duel = world.open(alice, &world.terms(Set::Gabimon, 0), &Deck::single(1)).await?;
    let uncancelled = hex::encode(world.contest(duel).await?.encode());
    game.signed_by(alice).send(messages::cancel(duel)).await?;
    game.signed_by(alice).send(messages::set_name("Ash")).await?;

    let elsewhere =
        Event::Configured { version: VERSION, base_uri: "https://else.example/".into() };
    let data = hex::encode(elsewhere.encode());
    let moved = format!("UPDATE events SET data = x'{data}' WHERE kind = 'configured'");
    let honest = indexed(world).await?;
    for (sql, finding) in [
        ("UPDATE names SET name = 'Gary'", "names.name"),
        (
            &format!("UPDATE contests SET record = x'{uncancelled}'"),
            "For duel 1, the index has deadline",
        ),
        ("DELETE FROM events WHERE kind = 'named'", "names has a stray row"),
        (&moved, "card 1's URI"),
    ] {
        let database = honest.copy().await?;
        assert!(database.execute(sql).await? > 0);
        let report = report(world, &database).await?;
        assert!(report.to_string().contains(finding), "{sql}\n{report}");
    }
    Ok(())
}
