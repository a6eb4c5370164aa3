//! Opening a store, which first checks that the database is this deployment's index.

use super::{Position, Shared, Store, location::Location, schema, writer::Writer};
use crate::{Error, metrics::Metrics};
use chimera_client::{Deployment, Hash};
use chimera_rules::protocol::Address;
use sqlx::{AnyConnection, AnyPool, Connection, Executor};
use std::{
    sync::{Arc, Weak},
    time::Duration,
};
use tokio::sync::{Mutex, watch};

/// How often a read-only store looks for new blocks.
const POLL: Duration = Duration::from_millis(50);
const POLL_AFTER_FAILURE: Duration = Duration::from_millis(500);
const POLL_TIMEOUT: Duration = Duration::from_secs(10);

/// Whose index a database is.
#[derive(Clone)]
pub(crate) struct Identity {
    genesis: String,
    contract: String,
}

impl Identity {
    pub fn new(genesis: Hash, contract: Address) -> Self {
        Self { genesis: genesis.to_string(), contract: contract.to_string() }
    }

    pub fn of(deployment: &Deployment) -> Self {
        Self::new(deployment.genesis_hash, deployment.contract)
    }

    async fn read(db: &mut AnyConnection) -> Result<Self, Error> {
        let (genesis, contract) =
            sqlx::query_as("SELECT genesis, contract FROM sync_state").fetch_one(db).await?;
        Ok(Self { genesis, contract })
    }

    pub fn must_be(&self, expected: &Self) -> Result<(), Error> {
        let (found, expected) = (self.clone(), expected.clone());
        if found.genesis != expected.genesis {
            Err(Error::OtherChain { found: found.genesis, expected: expected.genesis })
        } else if found.contract != expected.contract {
            Err(Error::OtherContract { found: found.contract, expected: expected.contract })
        } else {
            Ok(())
        }
    }
}

impl Store {
    /// Opens the index as its one writer, and creates the index if the database is empty.
    /// An older release's index is left as it is, until [`crate::sync`] rebuilds its tables.
    ///
    /// `location` is the path of an SQLite file, or a `postgres://` URL.
    ///
    /// # Errors
    ///
    /// A database is refused, and left as it was, if it has a writer already, indexes another chain
    /// or contract, has a newer schema, or holds something else.
    pub async fn open(location: &str, deployment: &Deployment) -> Result<Self, Error> {
        Self::open_at(location, Identity::of(deployment), deployment.block.saturating_sub(1)).await
    }

    /// A new index starts with its cursor at block `start`.
    pub(crate) async fn open_at(
        location: &str,
        identity: Identity,
        start: u32,
    ) -> Result<Self, Error> {
        let location = Location::parse(location)?;
        let mut writer = Writer::new(location.clone());
        let prepared = async {
            location.check_sessions().await?;
            prepare(writer.connection().await?, &location, &identity, start).await
        };
        match prepared.await {
            Ok(position) => {
                let position = Position { caught_up_at: 0, ..position };
                let readers = location.readers()?;
                Ok(Self::new(readers, location, identity, Some(writer), position))
            }
            Err(error) => {
                writer.close().await;
                Err(error.while_opening(&location))
            }
        }
    }

    /// Opens an index that another process writes. Any number of readers may do so.
    ///
    /// # Errors
    ///
    /// A database is refused if it is empty, indexes another chain or contract, has a newer schema,
    /// or holds something else.
    pub async fn open_read_only(location: &str, deployment: &Deployment) -> Result<Self, Error> {
        let location = Location::parse(location)?;
        if matches!(&location, Location::Sqlite(path) if !path.exists()) {
            return Err(Error::NotIndexed(location.to_string()));
        }
        let (readers, identity) = (location.readers()?, Identity::of(deployment));
        let position = inspect(&readers, &location, &identity)
            .await
            .map_err(|error| error.while_opening(&location))?;
        let store = Self::new(readers, location, identity, None, position);
        tokio::spawn(poll(Arc::downgrade(&store.0)));
        Ok(store)
    }

    fn new(
        readers: AnyPool,
        location: Location,
        identity: Identity,
        writer: Option<Writer>,
        at: Position,
    ) -> Self {
        Self(Arc::new(Shared {
            location,
            identity,
            readers,
            writer: writer.map(Mutex::new),
            position: watch::Sender::new(at),
            metrics: Metrics::default(),
        }))
    }
}

async fn prepare(
    db: &mut AnyConnection,
    location: &Location,
    identity: &Identity,
    start: u32,
) -> Result<Position, Error> {
    let version = schema::version(db, location).await?;
    if version > 0 {
        Identity::read(db).await?.must_be(identity)?;
    }
    if let Location::Sqlite(_) = location {
        // So that readers never block the writer.
        db.execute("PRAGMA journal_mode = WAL").await?;
    }
    if version == 0 {
        let mut transaction = db.begin().await?;
        schema::create(&mut transaction, location).await?;
        sql!(
            "INSERT INTO sync_state VALUES ($1, $2, $3, 0, 0, 0, 0, 0)",
            identity.genesis.as_str(),
            identity.contract.as_str(),
            start,
        )
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await?;
    }
    Position::read(db).await
}

async fn inspect(
    readers: &AnyPool,
    location: &Location,
    identity: &Identity,
) -> Result<Position, Error> {
    location.check_sessions().await?;
    let mut db = readers.acquire().await?;
    if schema::version(&mut db, location).await? == 0 {
        return Err(Error::NotIndexed(location.to_string()));
    }
    Identity::read(&mut db).await?.must_be(identity)?;
    Position::read(&mut db).await
}

/// Follows another process's writes until the store is closed or dropped.
async fn poll(store: Weak<Shared>) {
    let mut pause = POLL;
    loop {
        tokio::time::sleep(pause).await;
        let Some(store) = store.upgrade().filter(|store| !store.readers.is_closed()) else {
            return;
        };
        let read = async { Position::read(&mut *store.readers.acquire().await?).await };
        pause = match tokio::time::timeout(POLL_TIMEOUT, read).await {
            Ok(Ok(position)) => {
                store.publish(position);
                POLL
            }
            failure => {
                if pause == POLL {
                    let error = failure.ok().and_then(Result::err).map(tracing::field::display);
                    tracing::warn!(error, "the database does not answer; not ready until it does");
                }
                store.publish_outage();
                POLL_AFTER_FAILURE
            }
        };
    }
}
