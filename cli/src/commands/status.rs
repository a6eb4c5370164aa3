//! `status`: asks a deployment's site about each of its parts, and the chain about the folder's game.

use super::refund::queue_trouble;
use crate::{
    app::App, failure::fail, help::examples, input, lineage, online::Online, printable,
    render::table,
};
use anyhow::Result;
use chimera_client::Api;
use chimera_rules::protocol::Address;
use clap::Args;
use console::style;
use serde::Serialize;
use serde_json::{Value, json};
use std::time::Duration;
use tokio::time::timeout;

const USUAL_SITE: &str = "http://127.0.0.1:8080";
const CHAIN_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = examples![
    "status",
    "status https://cards.example.org",
    "status http://127.0.0.1:8080 --keeper http://127.0.0.1:9101",
])]
pub struct Status {
    /// The site [default: the deployment's API, or else http://127.0.0.1:8080]
    #[arg(value_parser = input::web_address)]
    url: Option<String>,
    /// The --port of a keeper that runs by itself
    #[arg(long, value_name = "URL", value_parser = input::web_address)]
    keeper: Option<String>,
}

#[derive(Serialize)]
struct Finding {
    part: &'static str,
    ok: bool,
    detail: String,
}

/// What there is to say of a part that is well, or of one that is not.
type Verdict = Result<String, String>;
type Verdicts = Vec<(&'static str, Verdict)>;

impl From<(&'static str, Verdict)> for Finding {
    fn from((part, verdict): (&'static str, Verdict)) -> Self {
        let ok = verdict.is_ok();
        let (Ok(detail) | Err(detail)) = verdict;
        // A finding quotes a server, whose text must stay in its own row.
        Self { part, ok, detail: printable::line(detail) }
    }
}

impl Status {
    pub async fn run(self, app: &App) -> Result<()> {
        let deployment = app.folder()?.deployment()?;
        // A site that is named may be any game's.
        let contract = deployment.as_ref().filter(|_| self.url.is_none()).map(|game| game.contract);
        let url = self.url.or(deployment.and_then(|game| game.api)).unwrap_or(USUAL_SITE.into());
        let ((served, mut verdicts), game) = tokio::join!(
            examine(&url, self.keeper.as_deref(), contract),
            timeout(CHAIN_PATIENCE, examine_game(app)),
        );
        // A node that can't be reached is for the site to report: this machine may have no way to it.
        if let Ok(Ok((own, more))) = game
            && (contract.is_some() || served == json!(own))
        {
            verdicts.extend(more);
        }
        let findings: Vec<_> = verdicts.into_iter().map(Finding::from).collect();

        let row = |Finding { part, ok, detail }: &Finding| {
            let state = if *ok { style("well").green() } else { style("unwell").red() };
            [part.to_string(), state.to_string(), detail.clone()]
        };
        let text = || table(["Part", "State", ""], findings.iter().map(row));
        app.out.list(&findings, |finding| json!(finding), text);
        let unwell: Vec<_> = findings.iter().filter(|it| !it.ok).map(|it| it.part).collect();
        if !unwell.is_empty() {
            fail!("unwell", "Not well: {}.", unwell.join(", "));
        }
        Ok(())
    }
}

/// The folder's contract, and what its chain says that the site's parts don't.
async fn examine_game(app: &App) -> Result<(Address, Verdicts)> {
    let online = Online::connect(app).await?;
    let mut history = lineage::describe(&online.game.ancestors().await?);
    if let Err(moved) = online.check_not_moved().await {
        history.push(moved.to_string());
    }
    let game = (!history.is_empty()).then(|| ("game", Ok(history.join(" "))));
    let queue = queue_trouble(&online).await?.map(|trouble| ("queue", Err(trouble)));
    Ok((online.game.address(), game.into_iter().chain(queue).collect()))
}

/// The contract that the site serves, as JSON, and how its parts are.
async fn examine(
    url: &str,
    keeper_url: Option<&str>,
    contract: Option<Address>,
) -> (Value, Verdicts) {
    let (api, lone_keeper) = (&Api::new(url), keeper_url.map(Api::new));
    let keeper_health = async {
        match &lone_keeper {
            Some(keeper) => ask(keeper, "health").await,
            None => ask(api, "keeper/health").await,
        }
    };
    let (config, chain, ready, keeper_health) = tokio::join!(
        ask(api, "play/config"),
        ask(api, "play/status"),
        ask(api, "ready"),
        keeper_health
    );
    let mut verdicts = vec![("site", site(url, &config, contract))];
    if let Ok((200, config)) = &config {
        let keeper = match (keeper_health, &chain) {
            (Ok((404, _)), Ok((200, chain))) if lone_keeper.is_none() => queue(&chain["queue"]),
            (answer, _) => health(answer),
        };
        verdicts.extend([("node", node(chain)), ("index", index(ready)), ("keeper", keeper)]);
        if config["has_faucet"] == true {
            verdicts.push(("faucet", faucet(ask(api, "play/faucet").await)));
        }
        if config["house"].is_string() {
            verdicts.push(("house", health(ask(api, "house/health").await)));
        }
    }
    (success(config).unwrap_or_default()["contract"].take(), verdicts)
}

type Answer = Result<(u16, Value), String>;

async fn ask(api: &Api, path: &str) -> Answer {
    api.probe(path).await.map_err(|_| "It does not answer.".into())
}

/// The JSON of a success, or else the server's own sentence.
fn success(answer: Answer) -> Result<Value, String> {
    match answer? {
        (200, json @ Value::Object(_)) => Ok(json),
        (status, json) => Err(json["error"]["message"].as_str().map_or_else(
            || format!("Its answer, with status {status}, is not Chimera's."),
            String::from,
        )),
    }
}

fn site(url: &str, config: &Answer, contract: Option<Address>) -> Verdict {
    let config = success(config.clone()).map_err(|problem| format!("{url}: {problem}"))?;
    match contract {
        Some(contract) if config["contract"] != json!(contract) => {
            Err(format!("{url} serves another game than this folder's."))
        }
        _ => Ok(url.into()),
    }
}

fn node(answer: Answer) -> Verdict {
    /// A healthy Hub's clock lags by up to 34 s.
    const HALTED_LAG: u64 = 120;
    let chain = success(answer)?;
    let age = chimera_client::now().saturating_sub(chain["time"].as_u64().unwrap_or(0));
    // An instant chain makes a block only when it has something to put in it.
    if chain["pace"]["inclusion"].as_f64() > Some(0.0) && age > HALTED_LAG {
        return Err(format!("Its best block, {}, is {age} s old.", chain["best"]));
    }
    Ok(format!("Block {} is the best, and {} is final.", chain["best"], chain["finalized"]))
}

fn index(answer: Answer) -> Verdict {
    match answer? {
        (200, index) => Ok(format!("It has block {}.", index["block"])),
        (503, index) if index["ready"] == false => {
            Err(format!("It has stopped or is catching up, at block {}.", index["block"]))
        }
        other => success(Ok(other)).map(|_| String::new()),
    }
}

/// A keeper's or a house's own report.
fn health(answer: Answer) -> Verdict {
    let (status, report) = answer?;
    let listed = |name: &str| {
        let text = |value: &Value| value.as_str().unwrap_or("?").to_owned();
        let entries = report[name].as_array().into_iter().flatten();
        let named = entries.map(|it| format!("{} ({})", text(&it["code"]), text(&it["job"])));
        named.collect::<Vec<_>>().join(", ")
    };
    match (report["status"].as_str(), listed("warnings")) {
        (Some("ok"), warnings) if warnings.is_empty() => Ok("It is at work.".into()),
        (Some("ok"), warnings) => Ok(format!("It is at work, but warns of {warnings}.")),
        (Some("starting"), _) => Err("It is starting.".into()),
        (Some("failing"), _) => {
            Err(format!("It fails with {}. Its log says more.", listed("problems")))
        }
        _ => success(Ok((status, report))).and(Err("Its answer is no report of health.".into())),
    }
}

/// For a keeper that runs elsewhere, the queue is all that there is to go by.
fn queue(queue: &Value) -> Verdict {
    match queue["stalled"].as_str() {
        None => Ok("Nothing is overdue. To ask a keeper itself, give --keeper.".into()),
        Some("beacon") => Err(format!("The beacon is {} s late.", queue["overdue"])),
        Some(_) => Err(format!("Nobody has settled the queue for {} s.", queue["overdue"])),
    }
}

fn faucet(answer: Answer) -> Verdict {
    let faucet = success(answer)?;
    if faucet["empty"] == true {
        return Err(format!("It is empty. Refill {}.", faucet["account"].as_str().unwrap_or("it")));
    }
    Ok(format!("{} of today's {} drips are left.", faucet["left_today"], faucet["per_day"]))
}
