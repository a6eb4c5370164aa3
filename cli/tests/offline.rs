//! The commands that need no chain, run as a user runs them.

use serde_json::{Value, json};
use std::{
    ffi::OsStr,
    fs,
    io::Write,
    os::unix::{ffi::OsStrExt, fs::PermissionsExt},
    process::{Command, Output, Stdio},
};
use tempfile::TempDir;

/// The mnemonic of BIP-39's all-zero test vector.
const PHRASE: &str =
    "abandon abandon abandon abandon abandon abandon abandon abandon abandon abandon abandon about";

struct User(TempDir);

impl User {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chimera"));
        command.args(arguments).env_clear().env("CHIMERA_DIR", self.0.path()).current_dir(&self.0);
        command
    }

    fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    fn text(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &[&str]) -> Vec<Value> {
        lines(&self.text(&[arguments, &["--json"]].concat()))
    }

    fn error_code(&self, arguments: &[&str]) -> Value {
        let output = self.run(&[arguments, &["--json"]].concat());
        assert!(!output.status.success(), "{output:?}");
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["error"]["code"].take()
    }
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn vectors(name: &str) -> Vec<Value> {
    let path = format!("{}/../shared/tests/vectors/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let vectors = lines(&fs::read_to_string(path).unwrap());
    assert!(!vectors.is_empty());
    vectors
}

/// Objects may have more fields than a vector, at any depth.
fn covers(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .all(|(name, value)| actual.get(name).is_some_and(|found| covers(found, value))),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| covers(a, e))
        }
        _ => actual == expected,
    }
}

#[track_caller]
fn assert_covers(actual: &Value, expected: &Value) {
    assert!(covers(actual, expected), "{actual}\ndoes not cover\n{expected}");
}

#[test]
fn natomon_and_gabimon_match_their_vectors() {
    for (set, key, supply) in [("natomon", "height", 8064), ("gabimon", "number", 10_000)] {
        let vectors = vectors(set);
        let names: Vec<_> = vectors.iter().map(|vector| vector[key].to_string()).collect();
        let arguments: Vec<_> =
            ["card", set].into_iter().chain(names.iter().map(String::as_str)).collect();
        assert_covers(&User::new().json(&arguments).into(), &vectors.into());
        assert_eq!(User::new().text(&["card", set, "--all", "--json"]).lines().count(), supply);
    }
}

#[test]
fn elementals_match_their_vectors() {
    for vector in vectors("elemental") {
        let mut arguments = vec!["card", "elemental", "--seed", vector["seed"].as_str().unwrap()];
        arguments
            .extend(vector["given_tier"].as_str().into_iter().flat_map(|tier| ["--tier", tier]));
        assert_covers(&User::new().json(&arguments)[0], &vector["card"]);
    }
}

#[test]
fn duels_match_their_vectors() {
    for vector in vectors("duels") {
        let [set, first, second, seed] = ["/set", "/decks/0", "/decks/1", "/seed"]
            .map(|path| vector.pointer(path).unwrap().as_str().unwrap());
        assert_covers(&User::new().json(&["sim", set, first, second, "--seed", seed])[0], &vector);
    }
}

#[test]
fn many_runs_approach_the_stated_odds_and_repeat_from_a_seed() {
    let seed = "01".repeat(32);
    let run = || {
        User::new()
            .json(&["sim", "gabimon", "4941", "2758", "--runs", "20000", "--seed", &seed])
            .remove(0)
    };
    let result = run();
    assert!((result["win_rates"][0].as_f64().unwrap() - 0.52).abs() < 0.015, "{result}");
    assert_eq!(result, run());
}

#[test]
fn squads_fight_in_lanes_and_win_rates_allow_for_the_dices_order() {
    let user = User::new();
    let squad = |bytes: [u8; 3]| bytes.map(|byte| format!("{byte:02x}").repeat(32)).join(",");
    let (first, second, seed) = (squad([1, 2, 3]), squad([4, 5, 6]), "ab".repeat(32));
    let sim = |first: &str, more: &[&str]| {
        user.json(&[&["sim", "elemental", first, &second, "--seed", &seed], more].concat())
            .remove(0)
    };
    let fight = sim(&first, &[]);
    assert_eq!(fight["lanes"].as_array().map(Vec::len), Some(3));
    assert!(fight["might"][0].is_u64());
    assert!(user.text(&["sim", "elemental", &first, &second]).contains("Lane 3 goes to Side"));
    assert_eq!(user.error_code(&["sim", "elemental", &first, &seed]), "wrong_squad_size");

    // Over all three rotations, each fighter meets each rival once, as it does under the dice.
    let turns = |first: &str, more: &[&str]| {
        sim(first, &[&["--runs", "3000"], more].concat())["mean_turns"].as_f64().unwrap()
    };
    let listed = [[1, 2, 3], [2, 3, 1], [3, 1, 2]].map(|it| turns(&squad(it), &["--in-order"]));
    let (mean, shuffled) = (listed.iter().sum::<f64>() / 3.0, turns(&first, &[]));
    assert!((shuffled - mean).abs() < (listed[0] - mean).abs() / 2.0, "{shuffled} {listed:?}");
}

#[test]
fn input_is_read_as_people_type_it() {
    let seed = "ab".repeat(32);
    let tidy =
        User::new().json(&["sim", "natomon", "659403+61940:first", "62459", "--seed", &seed]);
    let loose = [
        "sim",
        " NATOMON",
        " #659403 + 61940 : First,",
        "#62459 ",
        "--seed",
        &format!("0X{}", seed.to_uppercase()),
    ];
    assert_eq!(User::new().json(&loose)[0]["steps"], tidy[0]["steps"]);
}

#[test]
fn each_mistake_has_its_code() {
    let mistakes: [(&[&str], &str); 9] = [
        (&["card", "natomon", "12"], "bad_card"),
        (&["card", "pokemon", "12"], "usage"),
        (&["card", "natomon", "61988", "491870", "--svg"], "usage"),
        (&["sim", "natomon", "61988+", "491870"], "bad_deck"),
        (&["sim", "natomon", "60480", "491870"], "illegal_deck"),
        (&["sim", "natomon", "61988", "491870", "--runs", "0"], "usage"),
        (&["mint", "natomon"], "no_deployment"),
        (&["account", "show"], "no_account"),
        (&["join", "absent.json"], "io"),
    ];
    for (arguments, code) in mistakes {
        assert_eq!(User::new().error_code(arguments), code, "{arguments:?}");
    }
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let user = User::new();
    let run = |arguments: &[&str]| {
        let empty = ["DIR", "ACCOUNT", "KEY_FILE", "DATABASE"];
        let mut command = user.command(arguments);
        command.envs(empty.map(|name| (format!("CHIMERA_{name}"), ""))).env("HOME", user.0.path());
        command.arg("--json").output().unwrap()
    };
    for arguments in [["account", "new"], ["account", "show"]] {
        let output = run(&arguments);
        assert!(output.status.success(), "{output:?}");
    }
    let folder = user.0.path().join(".local/share/chimera");
    assert!(folder.join("accounts/main.json").exists());

    let deployment = include_str!("../../tests/fixtures/v1/folder/deployment.json");
    fs::write(folder.join("deployment.json"), deployment).unwrap();
    let answer = String::from_utf8(run(&["serve", "--api-only"]).stdout).unwrap();
    assert!(answer.contains("not_indexed") && answer.contains("index.sqlite"), "{answer}");
}

#[test]
fn dev_says_how_to_get_a_missing_node() {
    let user = User::new();
    let output = user.command(&["dev"]).env("CHIMERA_DEVNET", "absent").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cargo xtask dev"), "{output:?}");
    assert_eq!(fs::read_dir(&user.0).unwrap().count(), 0);
}

#[test]
fn no_arguments_show_a_card_a_duel_and_what_to_type() {
    let output =
        User::new().command(&[]).env("CHIMERA_COMMAND", "cargo run -q --").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    for expected in
        ["Natomon 61988", "won in 2 turns, earning 1023 fame", "  cargo run -q -- card natomon"]
    {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn every_frame_is_square() {
    let heights: Vec<_> =
        vectors("natomon").iter().map(|vector| vector["height"].to_string()).collect();
    let text = User::new().text(&["card", "natomon", &heights.join(",")]);
    assert!(text.lines().all(|line| [0, 39, 79].contains(&line.chars().count())), "{text}");
}

#[test]
fn drawings_and_completions_are_printed() {
    assert!(User::new().text(&["card", "gabimon", "497", "--svg"]).trim_end().ends_with("</svg>"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(User::new().text(&["completions", shell]).contains("tier-cap"));
    }
}

#[test]
fn a_new_key_is_private_never_printed_and_never_replaced() {
    let user = User::new();
    let output = user.run(&["account", "new"]);
    let path = user.0.path().join("accounts/main.json");
    let saved = fs::read_to_string(&path).unwrap();
    let phrase = serde_json::from_str::<Value>(&saved).unwrap()["secret"].take();
    assert!(!format!("{output:?}").contains(phrase.as_str().unwrap()));
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(user.error_code(&["account", "new"]), "account_exists");
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
}

#[test]
fn a_key_comes_from_a_file_a_pipe_or_the_environment() {
    let user = User::new();
    fs::write(user.0.path().join("key.txt"), format!("\u{feff}{}\r\n", PHRASE.to_uppercase()))
        .unwrap();
    user.json(&["account", "import", "filed", "--file", "key.txt"]);
    assert!(
        user.command(&["account", "import", "set"])
            .env("CHIMERA_SECRET", PHRASE)
            .output()
            .unwrap()
            .status
            .success()
    );
    let mut piped = user.command(&["account", "import", "piped"]);
    let mut piped =
        piped.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    piped.stdin.take().unwrap().write_all(PHRASE.as_bytes()).unwrap();
    assert!(piped.wait().unwrap().success());

    let address = user.json(&["account", "show", "--key-file", "key.txt"])[0]["address"].take();
    let expected =
        ["filed", "piped", "set"].map(|name| json!({ "name": name, "address": address }));
    assert_covers(&user.json(&["account", "list"]).into(), &json!(expected));
}

#[test]
fn a_key_that_is_not_surely_the_right_one_is_refused_from_any_source() {
    let user = User::new();
    user.json(&["account", "new"]);
    let commented = format!("// my backup\n{PHRASE}");
    fs::write(user.0.path().join("key.txt"), &commented).unwrap();
    assert_eq!(user.error_code(&["account", "import", "new", "--file", "key.txt"]), "bad_key");
    assert_eq!(user.error_code(&["account", "show", "--key-file", "key.txt"]), "bad_key");
    for secret in [commented.as_bytes(), b"/home/ann/abandon.txt", b"abandon \xff"] {
        let mut show = user.command(&["account", "show"]);
        let output = show.env("CHIMERA_SECRET", OsStr::from_bytes(secret)).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && said.contains("CHIMERA_SECRET"), "{said}");
        assert!(!said.contains("abandon"), "{said}");
    }
    assert_eq!(user.json(&["account", "list"]).len(), 1);
}

#[test]
fn the_prompt_takes_words_that_are_pasted_on_several_lines() {
    let user = User::new();
    let import = format!("'{}' account import --dir .", env!("CARGO_BIN_EXE_chimera"));
    // `script` gives the command a terminal of its own.
    let mut terminal = Command::new("script");
    terminal.args(["-qec", &import, "/dev/null"]).current_dir(&user.0).env_remove("CHIMERA_SECRET");
    let mut terminal = terminal.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let list: String =
        (1..).zip(PHRASE.split(' ')).map(|(n, word)| format!("{n}. {word}\n")).collect();
    writeln!(terminal.stdin.as_mut().unwrap(), "{list}").unwrap();
    assert!(terminal.wait().unwrap().success());
    let saved = fs::read(user.0.path().join("accounts/main.json")).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&saved).unwrap()["secret"], PHRASE);
}

#[test]
fn a_stored_key_opens_as_the_account_that_its_file_names_or_not_at_all() {
    let user = User::new();
    let show = ["account", "show", "--key-file", "stored.json"];
    let store = |file: &Value| fs::write(user.0.path().join("stored.json"), file.to_string());
    // Protocol 2's first release imported these, which are now refused as new keys.
    let mut files = lines(include_str!("stored_keys.jsonl"));
    let released = include_str!("../../tests/fixtures/v1/folder/accounts/main.json");
    files.push(serde_json::from_str(released).unwrap());
    for mut file in files {
        store(&file).unwrap();
        assert_eq!(user.json(&show)[0]["ss58"], file["account"]);
        file["secret"] = PHRASE.into();
        store(&file).unwrap();
        assert_eq!(user.error_code(&show), "bad_key");
    }
}

#[test]
fn a_damaged_account_does_not_give_way_to_another() {
    let user = User::new();
    for name in ["first", "second"] {
        user.json(&["account", "new", name]);
    }
    fs::write(user.0.path().join("accounts/first.json"), "{").unwrap();
    assert_eq!(user.error_code(&["account", "show"]), "no_account");
}

#[test]
fn a_key_given_as_an_argument_is_refused_and_not_repeated() {
    let user = User::new();
    let words: Vec<_> = ["account", "import"].into_iter().chain(PHRASE.split(' ')).collect();
    let attempts: [&[&str]; 4] = [
        &words,
        &["account", "import", PHRASE],
        &["account", "show", "--as", PHRASE],
        &["account", "show", "--key-file", PHRASE],
    ];
    for arguments in attempts {
        let output = user.run(arguments);
        assert!(
            !output.status.success() && !format!("{output:?}").contains("abandon"),
            "{output:?}"
        );
    }
    assert!(user.json(&["account", "list"]).is_empty());
}

#[test]
fn a_polkadot_js_export_needs_its_password_and_stays_encrypted() {
    let user = User::new();
    let export = concat!(env!("CARGO_MANIFEST_DIR"), "/../client/tests/offline/account.json");
    let import = ["account", "import", "--file", export];
    assert_eq!(user.error_code(&import), "no_password");
    let opens = |password| {
        user.command(&import).env("CHIMERA_PASSWORD", password).output().unwrap().status.success()
    };
    assert!(!opens("wrong") && opens("open sesame"));
    let json = |path| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
    let saved = json(user.0.path().join("accounts/main.json"));
    assert_eq!((&saved["export"], &saved["secret"]), (&json(export.into()), &Value::Null));
    assert_eq!(user.json(&["account", "show"])[0]["ss58"], saved["export"]["address"]);
}

#[test]
fn practice_takes_a_choice_on_each_line_and_repeats_with_its_seed() {
    let (user, seed) = (User::new(), "ab".repeat(32));
    let play = |input: &str| {
        fs::write(user.0.path().join("input"), input).unwrap();
        let mut command =
            user.command(&["practice", "61988,60481", "491870", "--seed", &seed, "--json"]);
        let output =
            command.stdin(fs::File::open(user.0.path().join("input")).unwrap()).output().unwrap();
        lines(&String::from_utf8(output.stdout).unwrap())
    };
    let first_options = play(&"1\n".repeat(110));
    assert_eq!(first_options, play(&format!("\u{feff}wait\r\n\r\n{}", " 1 \r\n".repeat(110))));
    let asked = first_options.iter().filter(|line| line["type"] == "choose").nth(1).unwrap();
    assert_eq!(asked["options"][0]["choice"], "attack:1:fire", "it is a Chameleon");
    assert!(asked["options"][0]["attack"]["forecast"]["chance"].is_u64());
    assert!(first_options.last().unwrap()["turns"].as_u64() > Some(0));

    assert_eq!(play("send:2\nresign\n").last().unwrap()["winner"], 1);
    assert_eq!(play("send:2\n").last().unwrap()["error"]["code"], "no_input");
    assert_eq!(user.error_code(&["practice", "61988,61988", "491870"]), "illegal_deck");
    assert_eq!(user.error_code(&["practice", "61988"]), "usage");
}

#[test]
fn sim_plays_matches_between_any_two_players() {
    let (user, seed, deck) = (User::new(), "ab".repeat(32), "60987,61059,490563");
    let sim = ["sim", "natomon", deck, deck, "--seed", &seed, "--runs", "40"];
    let wins = |more: &[&str]| user.json(&[&sim, more].concat()).remove(0)["wins"].take();
    assert_eq!(wins(&["--players", "preset,preset"]), wins(&["--in-order"]));
    assert!(wins(&["--players", "random, Bot"])[1].as_u64() > Some(28));
    for wrong in ["bot", "bot,human"] {
        assert_eq!(user.error_code(&[&sim[..], &["--players", wrong]].concat()), "usage");
    }
    assert_eq!(
        user.error_code(&["sim", "gabimon", "1", "2", "--runs", "1", "--players", "bot,bot"]),
        "usage"
    );
}
