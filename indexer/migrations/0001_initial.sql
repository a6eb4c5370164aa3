-- Written for SQLite. For PostgreSQL, `store/migrate.rs` renames the column types.
--
-- Addresses and hashes are lower-case hex with 0x. Amounts are 39 decimal digits, so that they sort
-- as numbers. Times are the chain's, in Unix seconds. A BLOB is the SCALE encoding of the named type.

-- One row: whose index this is, and how far it has come.
CREATE TABLE sync_state (
    genesis      TEXT NOT NULL,
    contract     TEXT NOT NULL,
    block        INTEGER NOT NULL, -- Every block up to this one is indexed.
    time         INTEGER NOT NULL, -- The chain's time at that block.
    last_link    INTEGER NOT NULL, -- The latest indexed block with events, or 0.
    last_event   INTEGER NOT NULL, -- The highest id in `events`, or 0.
    head         INTEGER NOT NULL, -- The finalized head that the writer last saw.
    caught_up_at INTEGER NOT NULL  -- When `block` was last seen to be the head, by the wall clock.
);

-- The log. Every table below `events` can be rebuilt from these two.

CREATE TABLE blocks (
    number INTEGER PRIMARY KEY, -- Only blocks in which the contract emitted events.
    hash   TEXT NOT NULL,
    time   INTEGER NOT NULL
);

CREATE TABLE events (
    id       INTEGER PRIMARY KEY, -- From 1, without gaps, and the same in every index.
    block    INTEGER NOT NULL,
    tx_index INTEGER NOT NULL,    -- The transaction's place in its block.
    kind     TEXT NOT NULL,       -- The event's name in snake case.
    data     BLOB NOT NULL        -- ContractEvent
);
CREATE INDEX events_by_block ON events (block, id);
CREATE INDEX events_by_kind ON events (kind, id);

-- The accounts that an event concerns, whether or not it names them.
CREATE TABLE event_accounts (
    account TEXT NOT NULL,
    event   INTEGER NOT NULL,
    PRIMARY KEY (account, event)
) WITHOUT ROWID;
CREATE INDEX event_accounts_by_event ON event_accounts (event, account);

-- A card's history.
CREATE TABLE event_cards (
    card  INTEGER NOT NULL,
    event INTEGER NOT NULL,
    PRIMARY KEY (card, event)
) WITHOUT ROWID;

-- The deployment.

-- One row, once the deployment's block is indexed.
CREATE TABLE game (
    id             INTEGER PRIMARY KEY,
    owner          TEXT NOT NULL,
    settings       BLOB NOT NULL, -- Settings
    beacon         BLOB NOT NULL, -- Beacon
    proposal       BLOB,          -- Proposal
    pot            TEXT NOT NULL,
    volume         TEXT NOT NULL, -- The sum of all sales.
    next_draw_at   INTEGER NOT NULL,
    deployed_block INTEGER NOT NULL,
    deployed_at    INTEGER NOT NULL
);

-- Totals, so that nothing has to count rows. A missing name is 0. The names are `minted.SET`,
-- `burned.SET`, `duels.STATUS`, `requests`, `settled`, `challenges`, `tournaments` and `sales`.
CREATE TABLE counters (
    name  TEXT PRIMARY KEY,
    total INTEGER NOT NULL
) WITHOUT ROWID;

-- Cards.

CREATE TABLE cards (
    id           INTEGER PRIMARY KEY, -- Also the order of age.
    card_set     TEXT NOT NULL,
    number       INTEGER,             -- A Natomon's height, or a Gabimon's number.
    card         BLOB NOT NULL,       -- Card
    condition    BLOB NOT NULL,       -- Condition
    owner        TEXT,                -- NULL once burned.
    approved     TEXT,
    price        TEXT,                -- NULL unless for sale.
    prize        TEXT NOT NULL,       -- Unclaimed.
    level        INTEGER,             -- Natomon monsters, now.
    durability   INTEGER,             -- Natomon items that wear, now.
    rarity_score INTEGER NOT NULL,
    wins         INTEGER NOT NULL DEFAULT 0, -- These three count duels that were fought.
    losses       INTEGER NOT NULL DEFAULT 0,
    draws        INTEGER NOT NULL DEFAULT 0,
    request      INTEGER NOT NULL,    -- The request that made it.
    burned_by    INTEGER,             -- A card is made from those whose `burned_by` is its `request`.
    minted_block INTEGER NOT NULL,
    minted_at    INTEGER NOT NULL
);
CREATE INDEX cards_by_owner ON cards (owner, id);
CREATE INDEX cards_by_set ON cards (card_set, id);
CREATE INDEX cards_by_number ON cards (card_set, number);
CREATE INDEX cards_by_rarity ON cards (rarity_score, id);
CREATE INDEX cards_by_set_and_rarity ON cards (card_set, rarity_score, id);
CREATE INDEX cards_by_wins ON cards (wins, id);
CREATE INDEX cards_by_prize ON cards (prize, id);
CREATE INDEX cards_by_request ON cards (request, id);
CREATE INDEX cards_by_price ON cards (price, id) WHERE price IS NOT NULL;
CREATE INDEX cards_by_set_and_price ON cards (card_set, price, id) WHERE price IS NOT NULL;
CREATE INDEX cards_for_sale ON cards (id) WHERE price IS NOT NULL;
CREATE INDEX cards_by_level ON cards (level, id) WHERE level IS NOT NULL;
CREATE INDEX cards_by_durability ON cards (durability, id) WHERE durability IS NOT NULL;
CREATE INDEX cards_by_burner ON cards (burned_by, id) WHERE burned_by IS NOT NULL;

-- A card's traits and stats, which never change: see `facets.rs`.
CREATE TABLE card_traits (
    card   INTEGER NOT NULL,
    name   TEXT NOT NULL,
    value  TEXT NOT NULL, -- As displayed.
    number INTEGER,       -- The value again, if it is a number.
    PRIMARY KEY (card, name)
) WITHOUT ROWID;
CREATE INDEX card_traits_by_value ON card_traits (name, value, card);
CREATE INDEX card_traits_by_number ON card_traits (name, number, card) WHERE number IS NOT NULL;

-- How many cards were ever made with each trait.
CREATE TABLE trait_counts (
    card_set TEXT NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    minted   INTEGER NOT NULL,
    PRIMARY KEY (card_set, name, value)
) WITHOUT ROWID;

-- Accounts. One that has no row has nothing.

CREATE TABLE accounts (
    address TEXT PRIMARY KEY,
    cards   INTEGER NOT NULL,
    credit  TEXT NOT NULL,
    fame    INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX accounts_by_fame ON accounts (fame, address);

-- Who may transfer all of an owner's cards.
CREATE TABLE operators (
    owner    TEXT NOT NULL,
    operator TEXT NOT NULL,
    PRIMARY KEY (owner, operator)
) WITHOUT ROWID;

-- A row appears with an account's first result in a set. A forfeit is a loss.
CREATE TABLE ratings (
    account  TEXT NOT NULL,
    card_set TEXT NOT NULL,
    elo      INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    PRIMARY KEY (account, card_set)
) WITHOUT ROWID;
CREATE INDEX ratings_by_elo ON ratings (card_set, elo, account);

-- The queue.

CREATE TABLE requests (
    id              INTEGER PRIMARY KEY,
    account         TEXT NOT NULL,
    kind            TEXT NOT NULL,    -- mint, fuse, evolve, duel, challenge or draw
    work            BLOB NOT NULL,    -- Work
    round           INTEGER NOT NULL,
    fee             TEXT NOT NULL,
    requested_block INTEGER NOT NULL,
    requested_at    INTEGER NOT NULL,
    seed            BLOB,             -- Seed. This and the rest are NULL until it is settled.
    settler         TEXT,
    settled_block   INTEGER,
    settled_at      INTEGER
);
CREATE INDEX requests_by_account ON requests (account, id);
CREATE INDEX requests_by_kind ON requests (kind, id);
CREATE INDEX requests_pending ON requests (id) WHERE settled_block IS NULL;
CREATE INDEX requests_pending_by_account ON requests (account, id) WHERE settled_block IS NULL;

-- Each verified beacon round. A replaced beacon may repeat a round's number.
CREATE TABLE rounds (
    event     INTEGER PRIMARY KEY,
    round     INTEGER NOT NULL,
    signature BLOB NOT NULL -- Signature
);
CREATE INDEX rounds_by_round ON rounds (round, event);

-- Fights.

CREATE TABLE duels (
    id              INTEGER PRIMARY KEY,
    card_set        TEXT NOT NULL,
    status          TEXT NOT NULL,    -- DuelStage::name
    opener          TEXT NOT NULL,
    accepter        TEXT,
    terms           BLOB NOT NULL,    -- Terms
    stake           TEXT NOT NULL,
    deadline        INTEGER NOT NULL, -- To accept or, once accepted, to reveal.
    opener_lineup   BLOB,             -- Lineup
    accepter_lineup BLOB,             -- Lineup
    request         INTEGER,
    seed            BLOB,             -- Seed
    outcome         BLOB,             -- Outcome
    winner          INTEGER,          -- 0 or 1. It is 1 for a forfeit, and NULL for a draw.
    opened_block    INTEGER NOT NULL,
    opened_at       INTEGER NOT NULL,
    ended_block     INTEGER,
    ended_at        INTEGER
);
CREATE INDEX duels_by_status ON duels (status, id);
CREATE INDEX duels_by_set ON duels (card_set, id);
CREATE INDEX duels_by_set_and_status ON duels (card_set, status, id);

-- A duel's opener (side 0), and its accepter or named opponent (side 1).
CREATE TABLE duel_players (
    account  TEXT NOT NULL,
    duel     INTEGER NOT NULL,
    side     INTEGER NOT NULL,
    card_set TEXT NOT NULL, -- Copied from `duels`, as is the status, so that one index answers.
    status   TEXT NOT NULL,
    PRIMARY KEY (account, duel)
) WITHOUT ROWID;
CREATE INDEX duel_players_by_status ON duel_players (account, status, duel);
CREATE INDEX duel_players_by_set ON duel_players (account, card_set, duel);

-- The cards of each lineup that is known. A card that was sold in between can be on both sides.
CREATE TABLE duel_cards (
    card INTEGER NOT NULL,
    duel INTEGER NOT NULL,
    side INTEGER NOT NULL,
    PRIMARY KEY (card, duel, side)
) WITHOUT ROWID;

-- Times are in `requests`.
CREATE TABLE challenges (
    request INTEGER PRIMARY KEY,
    account TEXT NOT NULL,
    lineup  BLOB NOT NULL, -- Lineup
    seed    BLOB,          -- Seed. NULL until fought.
    outcome BLOB,          -- Outcome
    winner  INTEGER        -- 0 is the player.
);
CREATE INDEX challenges_by_account ON challenges (account, request);

CREATE TABLE challenge_cards (
    card    INTEGER NOT NULL,
    request INTEGER NOT NULL,
    PRIMARY KEY (card, request)
) WITHOUT ROWID;

-- Times are in `requests`.
CREATE TABLE tournaments (
    id       INTEGER PRIMARY KEY,
    request  INTEGER NOT NULL,
    entrants INTEGER NOT NULL, -- So many of the oldest Gabimon take part.
    pot      TEXT NOT NULL,
    seed     BLOB,             -- Seed. NULL until drawn.
    champion INTEGER           -- A card's id.
);

CREATE TABLE prizes (
    tournament INTEGER NOT NULL,
    card       INTEGER NOT NULL,
    amount     TEXT NOT NULL,
    PRIMARY KEY (tournament, card)
) WITHOUT ROWID;
CREATE INDEX prizes_by_card ON prizes (card, tournament);
