use super::{
    contest::waiting::{Waiting, waiting_for},
    fund::{self, Fund},
};
use crate::{
    app::App,
    failure::{self, fail},
    help::examples,
    identity::{self, DEFAULT_NAME, Identity, SECRET_VARIABLE, addresses},
    news::lately,
    online::Online,
    output::merged,
    render::table_or,
};
use anyhow::Result;
use chimera_client::{
    AccountId, FAUCET, Signer,
    folder::keys::{self, AccountFile, Key, LockedKey},
    ledger::index,
    messages,
};
use clap::Subcommand;
use serde_json::json;
use std::{io::IsTerminal, path::PathBuf};

/// How much of what has happened `show` lists.
const MOST_RECENT: usize = 10;

#[derive(Subcommand)]
pub enum Account {
    /// Make a key, in a file that only you can read
    #[command(after_help = examples!["account new", "account new keeper"])]
    New {
        /// What --as will call it [default: main]
        name: Option<String>,
    },
    /// Import a mnemonic, a secret URI or a polkadot.js export
    ///
    /// The key comes from --file, else CHIMERA_SECRET, else standard input or a hidden prompt.
    /// An export stays encrypted. Its password comes from CHIMERA_PASSWORD, or a prompt.
    #[command(after_help = examples!["account import", "account import wallet --file export.json"])]
    Import {
        /// What --as will call it [default: main]
        name: Option<String>,
        /// The file that holds the key
        #[arg(long)]
        file: Option<PathBuf>,
        /// Catches a mnemonic that was typed here, which clap's own error would repeat.
        #[arg(hide = true)]
        words: Vec<String>,
    },
    /// Show both forms of the address, the balance, the credit, the faucet, what waits for you, and your latest results
    #[command(after_help = examples!["account show", "account show --as alice"])]
    Show,
    /// List this folder's accounts
    #[command(after_help = examples!["account list"])]
    List,
    /// Get test tokens from the game's faucet, or on the development chain
    #[command(after_help = examples!["account fund --as main", "account fund owner --node ws://127.0.0.1:9944"])]
    Fund(Fund),
}

impl Account {
    pub async fn run(self, app: &App) -> Result<()> {
        match self {
            Self::New { name } => {
                let name = free_name(app, name)?;
                let (signer, phrase) = Signer::generate()?;
                save_account(app, &name, signer.account(), Key::Secret(phrase))
            }
            Self::Import { words, .. } if !words.is_empty() => fail!(
                "key_as_argument",
                "A key is never an argument, as shells keep those in their history. Clear yours, \
                 then run `{}` alone.",
                app.command("account import")
            ),
            Self::Import { name, file, .. } => {
                let name = free_name(app, name)?;
                let locked = read_key(app, file)?;
                save_account(app, &name, identity::unlock(&locked, app.out)?.account(), locked.key)
            }
            Self::Show => show(app).await,
            Self::List => list(app),
            Self::Fund(command) => command.run(app).await,
        }
    }
}

fn free_name(app: &App, name: Option<String>) -> Result<String> {
    let name = identity::account_name(
        name.as_deref().or(app.options.account.as_deref()).unwrap_or(DEFAULT_NAME),
    )?;
    if Signer::DEV_NAMES.contains(&name.as_str()) {
        fail!("account_exists", "{name} is a development account. Choose another name.");
    }
    if keys::path(&app.folder()?, &name).exists() {
        fail!(
            "account_exists",
            "You already have an account named {name}, and it is kept. Choose another name."
        );
    }
    Ok(name)
}

fn read_key(app: &App, file: Option<PathBuf>) -> Result<LockedKey> {
    if let Some(file) = file.as_ref().or(app.options.key_file.as_ref()) {
        return identity::key_from_file(file, app.out);
    }
    match identity::key_from_environment() {
        Some(key) => key,
        None if !std::io::stdin().is_terminal() => identity::key_from_file("-".as_ref(), app.out),
        None if app.out.json => {
            fail!("bad_key", "Give the key with --file, {SECRET_VARIABLE} or a pipe.")
        }
        None => identity::key_from_prompt(),
    }
}

fn save_account(app: &App, name: &str, account: AccountId, key: Key) -> Result<()> {
    let folder = app.folder()?;
    keys::save(&folder, name, &AccountFile { account, key })?;
    let file = keys::path(&folder, name).display().to_string();
    app.out.result(merged(json!({ "name": name, "file": file }), addresses(account)), || {
        format!("Account {name} is {account}.\nIts key is in {file}. Back that up: nothing else restores it.")
    });
    app.out.hint(format!(
        "See its balance and the faucet with: {}",
        app.command(format!("account show --as {name}"))
    ));
    Ok(())
}

fn list(app: &App) -> Result<()> {
    let accounts = keys::stored(&app.folder()?)?;
    let json = |(name, account): &(String, _)| merged(json!({ "name": name }), addresses(*account));
    app.out.list(&accounts, json, || {
        let row = |(name, account): &(String, AccountId)| {
            [name.clone(), account.to_string(), account.address().to_string()]
        };
        let names = Signer::DEV_NAMES.join(", ");
        let none = format!("No accounts yet. The development chain has {names}.");
        table_or(&none, ["Name", "SS58", "In the game"], accounts.iter().map(row))
    });
    Ok(())
}

async fn show(app: &App) -> Result<()> {
    let account = Identity::require(app)?.account();
    let address = account.address();
    let online = match Online::connect(app).await {
        Ok(online) => online,
        Err(error) if failure::code(&error) == "no_deployment" => {
            let json = merged(
                addresses(account),
                json!({ "balance": null, "credit": null, "faucet": FAUCET }),
            );
            app.out.result(json, || {
                format!("SS58         {account}\nIn the game  {address}\nFaucet       {FAUCET}")
            });
            app.out.hint(error);
            return Ok(());
        }
        Err(error) => return Err(error),
    };
    let chain = online.game.chain();
    let (balance, record) = tokio::try_join!(
        chain.balance(account),
        online.game.read_best(messages::account(address))
    )?;
    let inbox = index::inbox(&online, address, MOST_RECENT).await;
    let (waiting, recent, ()) = tokio::join!(
        waiting_for(&online, address, inbox.as_ref()),
        async { Some(lately(&online, &inbox.as_ref()?.items).await) },
        online.learn_names([address]),
    );
    let waiting = waiting?;
    let (ss58, name) = (account.to_ss58(chain.ss58_prefix()), online.chosen_name(address));
    let can_fund = fund::is_offered(&online).await;
    let site = online.deployment.api.as_deref().filter(|_| can_fund);
    let faucet_url = (!chain.is_development()).then(|| site.unwrap_or(FAUCET));
    let json = json!({
        "name": name,
        "address": address,
        "ss58": ss58,
        "balance": balance.to_string(),
        "credit": record.credit.to_string(),
        "cards": record.cards,
        "fame": record.fame,
        "waiting": waiting.iter().map(Waiting::json).collect::<Vec<_>>(),
        "recent": recent.as_ref().map(|all| Vec::from_iter(all.iter().map(|it| &it.json))),
        "faucet": faucet_url,
    });
    let faucet = match can_fund {
        true => app.command(format!("account fund {ss58}")),
        false => format!("{FAUCET} (give it the SS58 address)"),
    };
    app.out.result(json, || {
        let rows = [
            ("SS58", ss58),
            ("In the game", address.to_string()),
            ("Balance", online.money(balance)),
            ("Credit", online.money(record.credit)),
            ("Cards", record.cards.to_string()),
            ("Fame", record.fame.to_string()),
            ("Faucet", faucet),
        ];
        let rows = name.map(|name| ("Name", name)).into_iter().chain(rows);
        let mut lines: Vec<_> = rows.map(|(label, value)| format!("{label:<13}{value}")).collect();
        lines.extend((!waiting.is_empty()).then(|| "\nWaiting for you:".into()));
        lines.extend(
            waiting
                .iter()
                .map(|it| format!("  {}\n    {}", it.standing, app.own_command(&it.command))),
        );
        let recent = recent.unwrap_or_default();
        lines.extend((!recent.is_empty()).then(|| "\nLately (UTC):".into()));
        lines.extend(recent.iter().map(|it| format!("  {}", it.line)));
        lines.join("\n")
    });
    if record.credit > 0 {
        app.out.hint(format!("Collect your credit with: {}", app.own_command("withdraw")));
    }
    Ok(())
}
