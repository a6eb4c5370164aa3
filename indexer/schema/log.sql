-- What an index can't derive: its identity, its cursor, and the log of the contract's events. These
-- tables outlive every schema. Each upgrade runs this file, so a statement must be safe to repeat.
--
-- Written for SQLite. For PostgreSQL, `store/schema.rs` renames the column types.
--
-- Addresses and hashes are lower-case hex with 0x. Amounts are 39 decimal digits, so that they sort
-- as numbers. Times are the chain's, in Unix seconds. A BLOB is the SCALE encoding of the named type.

-- One row: the chain and contract that are indexed, and the cursor.
CREATE TABLE IF NOT EXISTS sync_state (
    genesis      TEXT NOT NULL,
    contract     TEXT NOT NULL,
    block        INTEGER NOT NULL, -- Every block up to this one is indexed.
    time         INTEGER NOT NULL, -- The chain's time at that block.
    last_link    INTEGER NOT NULL, -- The latest indexed block with events, or 0.
    last_event   INTEGER NOT NULL, -- The highest id in `events`, or 0.
    head         INTEGER NOT NULL, -- The finalized head that the writer last saw.
    caught_up_at INTEGER NOT NULL  -- When `block` was last seen to be the head, by the wall clock.
);

CREATE TABLE IF NOT EXISTS blocks (
    number INTEGER PRIMARY KEY, -- Only blocks in which the contract emitted events.
    hash   TEXT NOT NULL,
    time   INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS blocks_by_time ON blocks (time, number);

CREATE TABLE IF NOT EXISTS events (
    id       INTEGER PRIMARY KEY, -- From 1, without gaps, and the same in every index.
    block    INTEGER NOT NULL,
    tx_index INTEGER NOT NULL,    -- The transaction's place in its block.
    kind     TEXT NOT NULL,       -- The event's name in snake case.
    data     BLOB NOT NULL        -- chimera_play::Event. Each release reads the earlier ones' bytes.
);
CREATE INDEX IF NOT EXISTS events_by_block ON events (block, id);
CREATE INDEX IF NOT EXISTS events_by_kind ON events (kind, id);
