//! A real PgBouncer in front of a test's database.

use super::Database;
use anyhow::{Context, Result};
use chimera_tests::eventually;
use reqwest::Url;
use std::{
    fs,
    os::unix::fs::{MetadataExt, PermissionsExt},
    process::Stdio,
};
use tempfile::TempDir;
use tokio::{
    net::UnixStream,
    process::{Child, Command},
};

/// PgBouncer can't choose a free port, so it listens on a socket in a folder of its own.
/// The port is then only a part of the socket's name.
const PORT: u16 = 6432;

/// Stops when dropped.
pub struct Pooler {
    pub location: String,
    _child: Child,
    _dir: TempDir,
}

impl Pooler {
    /// Fails without PgBouncer, so a test that calls this belongs in a module named `pooler`.
    pub async fn start(database: &Database, settings: &str) -> Result<Self> {
        let (dir, mut url) = (tempfile::tempdir()?, Url::parse(&database.location)?);
        let folder = dir.path().to_string_lossy().into_owned();
        let (host, user) = (url.host_str().context("the URL has no host")?, url.username());
        let password = url.password().map(|it| format!("password={it}")).unwrap_or_default();
        let server =
            format!("host={host} port={} user={user} {password}", url.port().unwrap_or(5432));
        let own = format!("listen_port = {PORT}\nunix_socket_dir = {folder}");
        let file = dir.path().join("pgbouncer.ini");
        fs::write(
            &file,
            format!("[databases]\n* = {server}\n[pgbouncer]\n{own}\nauth_type = any\n{settings}\n"),
        )?;

        let mut command = Command::new("pgbouncer");
        // PgBouncer refuses to run as root.
        if fs::metadata(&file)?.uid() == 0 {
            command.args(["--user", "nobody"]);
            fs::set_permissions(&dir, fs::Permissions::from_mode(0o1777))?;
        }
        let child = command.arg(file).stderr(Stdio::null()).kill_on_drop(true).spawn();
        let child = child.context("can't start pgbouncer: is it installed?")?;
        let socket = format!("{folder}/.s.PGSQL.{PORT}");
        eventually("PgBouncer listens", async || Ok(UnixStream::connect(&socket).await.ok()))
            .await?;
        url.query_pairs_mut().append_pair("host", &folder).append_pair("port", &PORT.to_string());
        Ok(Self { location: url.into(), _child: child, _dir: dir })
    }
}
