//! A real PgBouncer in front of a test's database.

use super::Database;
use anyhow::{Context, Result};
use chimera_tests::eventually;
use reqwest::Url;
use std::{
    fs,
    io::ErrorKind,
    net::TcpListener,
    os::unix::fs::{MetadataExt, PermissionsExt},
    process::Stdio,
};
use tempfile::TempDir;
use tokio::{
    net::TcpStream,
    process::{Child, Command},
};

/// Dropping it stops it.
pub struct Pooler {
    pub location: String,
    _child: Child,
    _dir: TempDir,
}

impl Pooler {
    /// It is `None` if PgBouncer is not installed.
    pub async fn start(database: &Database, settings: &str) -> Result<Option<Self>> {
        let (dir, mut url) = (tempfile::tempdir()?, Url::parse(&database.location)?);
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let (host, user) = (url.host_str().context("it has a host")?, url.username());
        let password = url.password().map(|it| format!("password={it}")).unwrap_or_default();
        let server =
            format!("host={host} port={} user={user} {password}", url.port().unwrap_or(5432));
        let own = format!("listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =");
        let file = dir.path().join("pgbouncer.ini");
        fs::write(
            &file,
            format!("[databases]\n* = {server}\n[pgbouncer]\n{own}\nauth_type = any\n{settings}\n"),
        )?;
        fs::set_permissions(&dir, fs::Permissions::from_mode(0o755))?;

        let mut command = Command::new("pgbouncer");
        // It refuses to run as root.
        if fs::metadata(&file)?.uid() == 0 {
            command.args(["--user", "nobody"]);
        }
        let child = match command.arg(file).stderr(Stdio::null()).kill_on_drop(true).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            child => child?,
        };
        let listens = async || Ok(TcpStream::connect(("127.0.0.1", port)).await.ok());
        eventually("PgBouncer listens", listens).await?;
        url.set_host(Some("127.0.0.1"))?;
        url.set_port(Some(port)).ok().context("it can have a port")?;
        Ok(Some(Self { location: url.into(), _child: child, _dir: dir }))
    }
}
