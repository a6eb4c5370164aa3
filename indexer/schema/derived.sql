-- Every table that is derived from the log. `log.sql` says how values are written.
--
-- To change these tables, or the rows that `store/apply/` gives them, edit this file and raise
-- `VERSION` in `store/schema.rs`. An older index then drops them, and rebuilds them from its log.
-- * Mark a new table with `Since schema N.`, as below. In an older index, a table of that name is
--   the operator's own, and must not be dropped.
-- * Replace a table that is given up with `DROP TABLE IF EXISTS`.
-- * Keep each `CREATE INDEX` on one line, since a rebuild puts those lines last.
--
-- Ids rise with time, so each `_by_time` index turns a span of time into a span of ids.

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
-- `burned.SET`, `duels.STATUS`, `requests`, `settled`, `challenges`, `tournaments`, `sales` and
-- `matches`.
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
    wins         INTEGER NOT NULL DEFAULT 0, -- With `losses` and `draws`: duels, matches and bouts.
    losses       INTEGER NOT NULL DEFAULT 0,
    draws        INTEGER NOT NULL DEFAULT 0,
    request      INTEGER NOT NULL,    -- The request that made the card.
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
CREATE INDEX cards_by_time ON cards (minted_at, id);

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

-- What a card is searched and compared by: see `facets.rs`.
CREATE TABLE card_labels ( -- Since schema 4.
    card  INTEGER PRIMARY KEY,
    name  TEXT NOT NULL, -- In lower case.
    peers TEXT NOT NULL  -- The card query that finds the cards like it.
);

-- How many cards were ever made with each trait.
CREATE TABLE trait_counts (
    card_set TEXT NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    minted   INTEGER NOT NULL,
    PRIMARY KEY (card_set, name, value)
) WITHOUT ROWID;

-- The sum of the records of the cards with each trait.
CREATE TABLE trait_results ( -- Since schema 4.
    card_set TEXT NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    PRIMARY KEY (card_set, name, value)
) WITHOUT ROWID;

-- The market.

CREATE TABLE sales ( -- Since schema 4.
    id         INTEGER PRIMARY KEY, -- The id of the `sold` event.
    card       INTEGER NOT NULL,
    card_set   TEXT NOT NULL,       -- Copied, as is `peers`, so that one index answers.
    peers      TEXT NOT NULL,
    seller     TEXT NOT NULL,
    buyer      TEXT NOT NULL,
    price      TEXT NOT NULL,
    royalty    TEXT NOT NULL,
    sold_block INTEGER NOT NULL,
    sold_at    INTEGER NOT NULL
);
CREATE INDEX sales_by_card ON sales (card, id, price); -- So that sorting by price reads no rows.
CREATE INDEX sales_by_set ON sales (card_set, id);
CREATE INDEX sales_by_peers ON sales (peers, id);
-- One account's sales are scattered over the table, so these hold all that a list shows.
CREATE INDEX sales_by_seller ON sales (seller, id, card, buyer, price, royalty, sold_block, sold_at);
CREATE INDEX sales_by_buyer ON sales (buyer, id, card, seller, price, royalty, sold_block, sold_at);
CREATE INDEX sales_by_price ON sales (price, id);
CREATE INDEX sales_by_time ON sales (sold_at, id);

-- Each card that is for sale, once under each of its traits and once under `peers`.
CREATE TABLE trait_offers ( -- Since schema 4.
    card_set TEXT NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    price    TEXT NOT NULL,
    card     INTEGER NOT NULL,
    PRIMARY KEY (card_set, name, value, price, card)
) WITHOUT ROWID;
CREATE INDEX trait_offers_by_card ON trait_offers (card);

-- The sales of the cards with each trait.
CREATE TABLE trait_sales ( -- Since schema 4.
    card_set  TEXT NOT NULL,
    name      TEXT NOT NULL,
    value     TEXT NOT NULL,
    sales     INTEGER NOT NULL,
    volume    TEXT NOT NULL,
    last_sale INTEGER NOT NULL,
    PRIMARY KEY (card_set, name, value)
) WITHOUT ROWID;

-- Accounts. An account with no row has nothing.

CREATE TABLE accounts (
    address TEXT PRIMARY KEY,
    cards   INTEGER NOT NULL,
    credit  TEXT NOT NULL,
    fame    INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX accounts_by_fame ON accounts (fame, address);
CREATE INDEX accounts_by_cards ON accounts (cards, address);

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

-- Each account's latest name. The contract emits names, and stores none.
CREATE TABLE names ( -- Since schema 4.
    account TEXT PRIMARY KEY,
    name    TEXT NOT NULL
) WITHOUT ROWID;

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
    seed            BLOB,             -- Seed. From here down, NULL until the request is settled.
    settler         TEXT,
    settled_block   INTEGER,
    settled_at      INTEGER
);
CREATE INDEX requests_by_account ON requests (account, id);
CREATE INDEX requests_by_kind ON requests (kind, id);
CREATE INDEX requests_pending ON requests (id) WHERE settled_block IS NULL;
CREATE INDEX requests_pending_by_account ON requests (account, id) WHERE settled_block IS NULL;
CREATE INDEX requests_by_time ON requests (requested_at, id);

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
    winner          INTEGER,          -- A side: 1 for a forfeit, and NULL for a draw.
    opened_block    INTEGER NOT NULL,
    opened_at       INTEGER NOT NULL,
    ended_block     INTEGER,
    ended_at        INTEGER
);
CREATE INDEX duels_by_status ON duels (status, id);
CREATE INDEX duels_by_set ON duels (card_set, id);
CREATE INDEX duels_by_set_and_status ON duels (card_set, status, id);
CREATE INDEX duels_by_players ON duels (opener, accepter, id) WHERE accepter IS NOT NULL;
CREATE INDEX duels_by_time ON duels (opened_at, id);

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

CREATE TABLE matches ( -- Since schema 4.
    id           INTEGER PRIMARY KEY,
    status       TEXT NOT NULL,    -- MatchStatus
    record       BLOB NOT NULL,    -- Match
    proof        BLOB NOT NULL,    -- Proof: the longest that the contract was sent.
    rating_gain  INTEGER,          -- The opener's, which is the accepter's loss. NULL without a result.
    opened_block INTEGER NOT NULL,
    opened_at    INTEGER NOT NULL
);
CREATE INDEX matches_by_status ON matches (status, id);
CREATE INDEX matches_by_time ON matches (opened_at, id);

-- A match's opener, and its accepter or named opponent.
CREATE TABLE match_players ( -- Since schema 4.
    account  TEXT NOT NULL,
    match_id INTEGER NOT NULL,
    status   TEXT NOT NULL, -- Copied from `matches`, so that one index answers.
    PRIMARY KEY (account, match_id)
) WITHOUT ROWID;
CREATE INDEX match_players_by_status ON match_players (account, status, match_id);

-- The cards of each lineup that is known.
CREATE TABLE match_cards ( -- Since schema 4.
    card     INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    PRIMARY KEY (card, match_id)
) WITHOUT ROWID;

-- Matches take skill that duels don't, so they have an Elo apart from `ratings`.
CREATE TABLE match_ratings ( -- Since schema 4.
    account TEXT PRIMARY KEY,
    elo     INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    losses  INTEGER NOT NULL,
    draws   INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX match_ratings_by_elo ON match_ratings (elo, account);

-- Who met in each match that was accepted.
CREATE TABLE match_pairs ( -- Since schema 4.
    match_id INTEGER PRIMARY KEY,
    opener   TEXT NOT NULL,
    accepter TEXT NOT NULL,
    winner   INTEGER -- A side. NULL for a draw, and until the match ends.
);
CREATE INDEX match_pairs_by_players ON match_pairs (opener, accepter, match_id);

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
