//! The worked fights in `vectors/`. `play/tests/views.rs` checks the worked cards.

use chimera_rules::{
    Card, Condition, Deck, Dice, Outcome, Playable, Seed, Set, Sha2, challenge, duel,
    gabimon::Gabimon,
    ladder::{self, Ladder, Seat},
    log::Entry,
    natomon::{Battle, Choice},
    protocol::{Address, Entrant},
    shuffle_fighters, tournament,
};
use serde_json::{Value, from_value, json};

fn vectors(file: &str, expected: usize) -> Vec<Value> {
    let path = format!("{}/tests/vectors/{file}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.len(), expected);
    rows
}

fn seed(row: &Value) -> Seed {
    from_value(row["seed"].clone()).unwrap()
}

fn deck(set: Set, text: &Value) -> Deck<Card> {
    let deck = Deck::parse(text.as_str().unwrap(), |name| Card::parse(set, name)).unwrap();
    assert_eq!(deck.check::<Sha2>(set, None), Ok(()), "{text}");
    deck
}

fn assert_outcome(outcome: Outcome, row: &Value) {
    let actual = json!(outcome);
    for field in ["winner", "turns", "hp_left", "fame"] {
        if let Some(expected) = row.get(field) {
            assert_eq!(&actual[field], expected, "{field} of {row}");
        }
    }
}

#[test]
fn matches() {
    for row in vectors("matches", 46) {
        let decks = [0, 1].map(|side| deck(Set::Natomon, &row["decks"][side]));
        let mut battle = Battle::new(decks.each_ref());
        for step in row["steps"].as_array().unwrap() {
            assert!(!battle.is_over(), "{row}");
            let choices = [0, 1]
                .map(|side| step["choices"][side].as_str().unwrap().parse::<Choice>().unwrap());
            battle.step::<Sha2>(choices, &mut Dice::new(seed(step)), &mut ());
        }
        assert_outcome(battle.outcome().unwrap(), &row);
    }
}

#[test]
fn duels() {
    for row in vectors("duels", 79) {
        let set = from_value(row["set"].clone()).unwrap();
        let decks = [&deck(set, &row["decks"][0]), &deck(set, &row["decks"][1])];
        let mut log = Vec::new();
        let outcome = duel::<Sha2, _>(decks, seed(&row), &mut log);
        assert_outcome(outcome, &row);
        assert_eq!(duel::<Sha2, _>(decks, seed(&row), &mut ()), outcome);
        if let Some(percent) = row["win_percent"].as_u64() {
            assert!(log.contains(&Entry::Odds { win_percent: percent as u32 }), "{row}");
        }
    }
}

#[test]
fn contests() {
    let rows = vectors("contests", 63);
    let of_kind = |kind| Vec::from_iter(rows.iter().filter(|row| row["kind"] == kind));
    assert_eq!((of_kind("might").len(), of_kind("duel").len()), (3, 45));
    for row in of_kind("might") {
        assert_eq!(json!(deck(Set::Natomon, &row["deck"]).might::<Sha2>()), row["might"], "{row}");
    }
    for row in of_kind("duel") {
        let set = from_value(row["set"].clone()).unwrap();
        let mut decks = [0, 1].map(|side| deck(set, &row["decks"][side]));
        assert_eq!(json!(decks.each_ref().map(Deck::might::<Sha2>)), row["might"], "{row}");
        shuffle_fighters::<Sha2, _>(decks.each_mut(), seed(row));
        assert_eq!(decks, [0, 1].map(|side| deck(set, &row["as_fought"][side])), "{row}");

        let mut log = Vec::new();
        assert_outcome(duel::<Sha2, _>(decks.each_ref(), seed(row), &mut log), row);
        if set == Set::Elemental {
            let winners = log.iter().filter_map(|entry| match entry {
                Entry::Faints { side } => Some(side.other()),
                _ => None,
            });
            assert_eq!(json!(Vec::from_iter(winners)), row["lanes"], "{row}");
        }
    }
}

#[test]
fn ladders() {
    let rows =
        Vec::from_iter(vectors("contests", 63).into_iter().filter(|row| row["kind"] == "ladder"));
    assert_eq!(rows.len(), 15);
    for row in rows {
        let set = from_value(row["set"].clone()).unwrap();
        let seated = row["seats_newest_first"].as_array().unwrap();
        let decks = Vec::from_iter(seated.iter().chain([&row["deck"]]).map(|text| deck(set, text)));
        // Each seat is another account's, and has cards of its own.
        let mut ids = 1..;
        let mut seats = Vec::from_iter((0..).zip(&decks).map(|(place, deck)| {
            let entrant =
                |&card: &Card| Entrant { id: ids.next().unwrap(), card, condition: <_>::default() };
            Seat::new::<Sha2>(place, Address([place as u8; 20]), &deck.map(entrant))
        }));
        let entrant = seats.pop().unwrap();
        let rival = Ladder(seats).rival::<Sha2>(&entrant, seed(&row));
        assert_eq!(json!(rival), row["rival"], "{row}");

        let listed = [&decks[seated.len()], &decks[rival.unwrap() as usize]];
        let fought = [0, 1].map(|side| deck(set, &row["as_fought"][side]));
        assert_eq!(ladder::as_fought::<Sha2, _>(listed, seed(&row)), fought, "{row}");
        assert_outcome(ladder::fight::<Sha2, _>(listed, seed(&row), &mut ()), &row);
    }
}

/// Some examples give a monster a level below its starting one, which no wins could.
struct AtLevel(Card, u8);

impl Playable for AtLevel {
    fn card(&self) -> &Card {
        &self.0
    }

    fn level(&self, _: u8) -> u8 {
        self.1
    }
}

#[test]
fn challenges() {
    for row in vectors("challenges", 12) {
        let mut levels = from_value::<Vec<u8>>(row["levels"].clone()).unwrap().into_iter();
        let entrant = |&card: &Card| {
            let is_monster = card.level::<Sha2>(Condition::default()).is_some();
            if is_monster { levels.next() } else { Some(0) }
                .map(|level| AtLevel(card, level))
                .ok_or(card)
        };
        let lineup = deck(Set::Natomon, &row["deck"]).try_map(entrant).unwrap();
        let mut log = Vec::new();
        assert_outcome(challenge::<Sha2, _>(&lineup, seed(&row), &mut log), &row);

        let met = json!(log).as_array().unwrap().clone();
        let met: Vec<_> =
            met.iter().filter(|step| step["type"] == "enters" && step["side"] == 1).collect();
        assert!(!met.is_empty());
        for (step, height) in met.iter().zip(row["wild"].as_array().unwrap()) {
            assert_eq!(step["card"], height.to_string());
        }
    }
}

#[test]
fn tournaments() {
    for row in vectors("tournaments", 5) {
        let numbers: Vec<u16> = from_value(row["entrants"].clone()).unwrap();
        let mut entrants: Vec<_> =
            numbers.into_iter().map(|number| Gabimon::new(number).unwrap()).collect();
        let mut losers: Vec<Vec<u16>> = Vec::new();
        let pot = row["pot"].as_u64().unwrap().into();
        let standings = tournament::play(&mut entrants, seed(&row), pot, |bout| {
            losers.resize(bout.round.into(), Vec::new());
            let loser = bout.second.map(|second| if bout.first_won { second } else { bout.first });
            losers.last_mut().unwrap().extend(loser.map(Gabimon::number));
        });
        assert_eq!(json!(standings.champion.map(Gabimon::number)), row["champion"]);
        assert_eq!(json!(losers), row["losers_by_round"]);
        let prizes =
            standings.prizes.iter().map(|prize| (prize.number.to_string(), json!(prize.amount)));
        assert_eq!(Value::Object(prizes.collect()), row["prizes"]);
    }
}
