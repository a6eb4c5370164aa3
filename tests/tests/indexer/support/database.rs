//! Empty databases of both kinds, and their contents as plain values.

use anyhow::{Context, Result};
use sqlx::{AnyConnection, Connection, Executor, Row, any::AnyRow};
use std::{collections::BTreeMap, fs, path::Path};
use tempfile::TempDir;

/// Each table's rows, sorted.
pub type Tables = BTreeMap<String, Vec<String>>;

/// A database with a name of its own, which is deleted when dropped.
pub struct Database {
    pub location: String,
    postgres: Option<Postgres>,
    _dir: TempDir,
}

struct Postgres {
    server: String,
    name: String,
}

impl Database {
    /// The file's name has characters that mean something in a URL, and its folder does not exist yet.
    pub fn sqlite() -> Result<Self> {
        let dir = tempfile::tempdir()?;
        let location = dir.path().join("new folder/100% #1?.sqlite").to_string_lossy().into();
        Ok(Self { location, postgres: None, _dir: dir })
    }

    /// Fails without a server, so a test that calls this belongs in a module named `postgres`.
    pub async fn postgres() -> Result<Self> {
        let server = postgres_server().context("set CHIMERA_TEST_POSTGRES to a server's URL")?;
        let dir = tempfile::Builder::new().prefix("chimera_").rand_bytes(12).tempdir()?;
        let name = dir.path().file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        connect(&server).await?.execute(format!("CREATE DATABASE {name}").as_str()).await?;
        let mut location = reqwest::Url::parse(&server)?;
        location.set_path(&name);
        Ok(Self { location: location.into(), postgres: Some(Postgres { server, name }), _dir: dir })
    }

    /// SQLite, and PostgreSQL if there is a server.
    pub async fn each() -> Result<Vec<Self>> {
        let mut databases = vec![Self::sqlite()?];
        if postgres_server().is_some() {
            databases.push(Self::postgres().await?);
        }
        Ok(databases)
    }

    pub fn is_postgres(&self) -> bool {
        self.postgres.is_some()
    }

    /// Fills this empty database with the tables, indexes and rows of an SQLite file.
    pub async fn load(&self, file: impl AsRef<Path>) -> Result<()> {
        if !self.is_postgres() {
            self.create_folder()?;
            return Ok(fs::write(&self.location, fs::read(file)?)?);
        }
        let source = Self::sqlite()?;
        Box::pin(source.load(file)).await?;
        let schema = source.rows("SELECT sql || ';' FROM sqlite_schema WHERE sql NOT NULL").await?;
        // Every release has made its PostgreSQL tables by these replacements.
        let mut sql = schema
            .join("\n")
            .replace(" INTEGER", " BIGINT")
            .replace(" BLOB", " BYTEA")
            .replace(" TEXT", " TEXT COLLATE \"C\"")
            .replace(" WITHOUT ROWID", "");
        let mut db = source.connect().await?;
        for table in source.everything().await?.keys() {
            for row in db.fetch_all(&*format!("SELECT * FROM {table}")).await? {
                sql += &format!("INSERT INTO {table} VALUES ({});", postgres_literals(&row));
            }
        }
        self.execute(&sql).await.map(drop)
    }

    /// A copy of an SQLite database that nothing has open.
    pub async fn copy(&self) -> Result<Self> {
        let copy = Self::sqlite()?;
        copy.load(&self.location).await?;
        Ok(copy)
    }

    fn create_folder(&self) -> Result<()> {
        Ok(fs::create_dir_all(Path::new(&self.location).with_file_name(""))?)
    }

    pub async fn connect(&self) -> Result<AnyConnection> {
        if self.is_postgres() {
            return connect(&self.location).await;
        }
        self.create_folder()?;
        let path = self.location.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
        connect(&format!("sqlite:{path}?mode=rwc")).await
    }

    pub async fn execute(&self, sql: &str) -> Result<u64> {
        let mut db = self.connect().await?;
        let changed = db.execute(sql).await?.rows_affected();
        db.close().await?;
        Ok(changed)
    }

    pub async fn rows(&self, sql: &str) -> Result<Vec<String>> {
        let mut db = self.connect().await?;
        let rows = db.fetch_all(sql).await?;
        db.close().await?;
        Ok(rows.iter().map(text).collect())
    }

    /// Every table, the cursor's too.
    pub async fn everything(&self) -> Result<Tables> {
        let names = match self.postgres {
            Some(_) => "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = 'public'",
            None => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        };
        let mut db = self.connect().await?;
        let mut tables = Tables::new();
        for name in db.fetch_all(names).await?.iter().map(text) {
            let rows = db.fetch_all(format!("SELECT * FROM {name}").as_str()).await?;
            let mut rows: Vec<_> = rows.iter().map(text).collect();
            rows.sort();
            tables.insert(name, rows);
        }
        db.close().await?;
        Ok(tables)
    }

    /// The statements that made the tables' indexes.
    pub async fn indexes(&self) -> Result<Vec<String>> {
        self.rows(match self.postgres {
            Some(_) => "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1",
            None => "SELECT sql FROM sqlite_schema WHERE type = 'index' ORDER BY 1",
        })
        .await
    }

    /// What must be the same in every index: all but the cursor, which idle blocks move.
    pub async fn tables(&self) -> Result<Tables> {
        let mut tables = self.everything().await?;
        tables.remove("sync_state");
        Ok(tables)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let remove = async {
            let sql = format!("DROP DATABASE {} WITH (FORCE)", self.name);
            anyhow::Ok(connect(&self.server).await?.execute(sql.as_str()).await?)
        };
        // The test's own runtime can't be blocked on.
        let run = || tokio::runtime::Runtime::new()?.block_on(remove);
        let _ = std::thread::scope(|scope| scope.spawn(run).join());
    }
}

fn postgres_server() -> Option<String> {
    std::env::var("CHIMERA_TEST_POSTGRES").ok().filter(|url| !url.is_empty())
}

async fn connect(url: &str) -> Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    Ok(AnyConnection::connect(url).await?)
}

fn text(row: &AnyRow) -> String {
    let cell = |index| {
        let number = row.try_get(index).map(|number: i64| number.to_string());
        let bytes = |_| row.try_get(index).map(|bytes: Vec<u8>| hex::encode(bytes));
        number.or_else(|_| row.try_get(index)).or_else(bytes).unwrap_or_else(|_| "NULL".into())
    };
    (0..row.len()).map(cell).collect::<Vec<_>>().join(" ")
}

fn postgres_literals(row: &AnyRow) -> String {
    let literal = |index| {
        let number = row.try_get(index).map(|number: i64| number.to_string());
        let text = |_| row.try_get(index).map(|text: &str| format!("$text${text}$text$"));
        let bytes =
            |_| row.try_get(index).map(|bytes: &[u8]| format!("'\\x{}'", hex::encode(bytes)));
        number.or_else(text).or_else(bytes).unwrap_or_else(|_| "NULL".into())
    };
    (0..row.len()).map(literal).collect::<Vec<_>>().join(", ")
}
