//! Someone with a folder of their own, who types commands.

use anyhow::{Context, Result, ensure};
use chimera_client::Deployment;
use chimera_tests::{World, eventually};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use serde_json::Value;
use std::{
    path::PathBuf,
    process::{ExitStatus, Stdio},
    time::Duration,
};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader, Lines},
    process::{Child, ChildStdout, Command},
    time::timeout,
};

/// Only there to end a test that has failed.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct User(TempDir);

impl User {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub async fn joined(world: &World) -> Result<Self> {
        Self::with(&world.deployment()).await
    }

    pub async fn with(deployment: &Deployment) -> Result<Self> {
        let user = Self::new()?;
        deployment.save(&user.path("game.json"))?;
        user.one("join game.json").await?;
        Ok(user)
    }

    /// A file in the working directory. Chimera's own folder is `chimera` in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn files(&self, folder: &str) -> Result<Vec<PathBuf>> {
        let entries = std::fs::read_dir(self.path("chimera").join(folder))?;
        let paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        Ok(paths.into_iter().filter(|path| path.is_file()).collect())
    }

    pub fn command(&self, line: &str) -> Result<Command> {
        let mut command =
            Command::new(std::env::var("CHIMERA_BIN").context("CHIMERA_BIN is not set")?);
        command.args(line.split_whitespace()).current_dir(&self.0).env_clear();
        command.env("CHIMERA_DIR", self.path("chimera")).env("CHIMERA_COMMAND", "chimera");
        command.envs(std::env::var_os("CHIMERA_DEVNET").map(|path| ("CHIMERA_DEVNET", path)));
        command.stdin(Stdio::null()).kill_on_drop(true);
        Ok(command)
    }

    async fn output(&self, line: &str, should_succeed: bool) -> Result<String> {
        let output =
            timeout(PATIENCE, self.command(line)?.output()).await.context(line.to_owned())??;
        ensure!(output.status.success() == should_succeed, "`{line}` gave {output:?}");
        Ok(String::from_utf8(output.stdout)?)
    }

    pub async fn text(&self, line: &str) -> Result<String> {
        self.output(line, true).await
    }

    pub async fn json(&self, line: &str) -> Result<Vec<Value>> {
        let text = self.text(&format!("{line} --json")).await?;
        text.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
    }

    pub async fn one(&self, line: &str) -> Result<Value> {
        let mut objects = self.json(line).await?;
        ensure!(objects.len() == 1, "`{line}` printed {objects:?}");
        Ok(objects.remove(0))
    }

    /// [`User::one`], while the test settles every request at once, as a keeper would in time.
    pub async fn one_kept(&self, world: &World, line: &str) -> Result<Value> {
        let keeping = async {
            loop {
                world.settle_all().await?;
                tokio::time::sleep(Duration::from_millis(200)).await;
            }
        };
        tokio::select! {
            result = self.one(line) => result,
            failure = keeping => failure,
        }
    }

    /// The `code` of the error that a command must end in.
    pub async fn refusal(&self, line: &str) -> Result<Value> {
        Ok(self.error(line).await?["code"].take())
    }

    /// The whole of that error.
    pub async fn error(&self, line: &str) -> Result<Value> {
        let text = self.output(&format!("{line} --json"), false).await?;
        Ok(serde_json::from_str::<Value>(&text)?["error"].take())
    }

    /// What a command that succeeds says on standard error.
    pub async fn remarks(&self, line: &str) -> Result<String> {
        let mut command = self.start(line)?;
        ensure!(command.exit().await?.success(), "`{line}` failed: {}", command.log());
        Ok(command.log())
    }

    /// The same without `--json`, which leaves hints out.
    pub async fn hints(&self, line: &str) -> Result<String> {
        let output = timeout(PATIENCE, self.command(line)?.output()).await??;
        ensure!(output.status.success(), "`{line}` gave {output:?}");
        Ok(String::from_utf8(output.stderr)?)
    }

    /// All that a command which must fail shows in a terminal.
    pub async fn complaint(&self, line: &str) -> Result<String> {
        let output = timeout(PATIENCE, self.command(line)?.output()).await??;
        ensure!(!output.status.success(), "`{line}` gave {output:?}");
        Ok(String::from_utf8([output.stdout, output.stderr].concat())?)
    }

    /// Starts a command under `--json`, with its standard error in `VERB.log`.
    pub fn start(&self, line: &str) -> Result<Running> {
        self.start_with(line, Stdio::null())
    }

    pub fn start_with_variable(&self, line: &str, (name, value): (&str, &str)) -> Result<Running> {
        self.spawn(line, self.command(&format!("{line} --json"))?.env(name, value))
    }

    /// As [`User::start`], with lines for it to read.
    pub fn start_reading(&self, line: &str, input: &str) -> Result<Running> {
        std::fs::write(self.path("input"), input)?;
        self.start_with(line, std::fs::File::open(self.path("input"))?.into())
    }

    /// Like [`User::start`], with an input that stays open and says nothing.
    pub fn start_listening(&self, line: &str) -> Result<Running> {
        self.start_with(line, Stdio::piped())
    }

    fn start_with(&self, line: &str, input: Stdio) -> Result<Running> {
        self.spawn(line, self.command(&format!("{line} --json"))?.stdin(input))
    }

    fn spawn(&self, line: &str, command: &mut Command) -> Result<Running> {
        let log = self.path(line.split(' ').next().unwrap_or_default()).with_extension("log");
        let mut child =
            command.stdout(Stdio::piped()).stderr(std::fs::File::create(&log)?).spawn()?;
        let lines = BufReader::new(child.stdout.take().context("stdout is piped")?).lines();
        Ok(Running { child, lines, log })
    }
}

/// A command in another terminal. Dropping it kills it.
pub struct Running {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    log: PathBuf,
}

impl Running {
    pub async fn next(&mut self) -> Result<Value> {
        let line = timeout(PATIENCE, self.lines.next_line()).await??;
        let object: Value = serde_json::from_str(&line.with_context(|| self.log())?)?;
        Ok(object)
    }

    /// The next line that has this value in this field.
    pub async fn next_with(&mut self, field: &str, value: &str) -> Result<Value> {
        loop {
            let object = self.next().await?;
            if object[field] == value {
                return Ok(object);
            }
        }
    }

    /// Waits for these words on standard error.
    pub async fn says(&self, words: &str) -> Result<()> {
        let said = eventually(words, async || Ok(self.log().contains(words).then_some(()))).await;
        said.with_context(|| self.log())
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    pub async fn end(&mut self, signal: Signal) -> Result<ExitStatus> {
        kill(Pid::from_raw(self.child.id().context("it has ended")?.try_into()?), signal)?;
        self.exit().await
    }

    pub async fn exit(&mut self) -> Result<ExitStatus> {
        Ok(timeout(PATIENCE, self.child.wait()).await??)
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

pub async fn get(url: impl reqwest::IntoUrl) -> Result<Value> {
    Ok(reqwest::get(url).await?.json().await?)
}
