-- Every table that is derived from the log. `log.sql` says how values are written.
--
-- To change these tables, or the rows that `store/apply/` gives them, edit this file and raise
-- `VERSION` in `store/schema.rs`. An older index then drops them, and rebuilds them from its log.
-- * Mark a new table with `Since schema N.`, as below. In an older index, a table of that name is
--   the operator's own, and must not be dropped.
-- * List a table that is given up under `RETIRED` in `store/schema.rs`.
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
CREATE INDEX event_cards_by_event ON event_cards (event, card);

-- The price of each offer and each sale.
CREATE TABLE event_prices ( -- Since schema 7.
    event INTEGER PRIMARY KEY,
    price TEXT NOT NULL
);
CREATE INDEX event_prices_by_price ON event_prices (price, event);

-- The results, sales and prizes that an account is told of.
CREATE TABLE inbox ( -- Since schema 7.
    account TEXT NOT NULL,
    event   INTEGER NOT NULL,
    PRIMARY KEY (account, event)
) WITHOUT ROWID;

-- The deployment.

-- One row, once the deployment's block is indexed.
CREATE TABLE game (
    id             INTEGER PRIMARY KEY,
    owner          TEXT NOT NULL,
    settings       BLOB NOT NULL, -- Settings
    beacon         BLOB NOT NULL, -- Beacon
    reveal_window  INTEGER,       -- Only an older game has one, or a proposal.
    proposal       BLOB,          -- Proposal
    predecessor    BLOB,          -- Predecessor
    copied_through INTEGER NOT NULL DEFAULT 0, -- An id up to this one with no card stayed burned.
    voided_through INTEGER NOT NULL DEFAULT 0, -- No request up to this one can still be settled.
    pot            TEXT NOT NULL,
    volume         TEXT NOT NULL, -- The sum of all sales.
    next_draw_at   INTEGER NOT NULL,
    deployed_block INTEGER NOT NULL,
    deployed_at    INTEGER NOT NULL
);

-- Totals, so that nothing has to count rows. A missing name is 0. The names are `minted.SET`,
-- `burned.SET`, `duel.STATUS`, `match.STATUS`, `requests`, `ended_requests`, `challenges`,
-- `ladder_fights`, `tournaments` and `sales`.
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
    prize        TEXT NOT NULL,       -- Unclaimed. Only an older game's cards hold prizes.
    level        INTEGER,             -- Natomon monsters, now.
    durability   INTEGER,             -- Natomon items that wear, now.
    rarity_score INTEGER NOT NULL,
    wins         INTEGER NOT NULL DEFAULT 0, -- With `losses` and `draws`: duels, matches and bouts.
    losses       INTEGER NOT NULL DEFAULT 0,
    draws        INTEGER NOT NULL DEFAULT 0,
    request      INTEGER,             -- The request that made the card. NULL for a copy.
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
    kind     TEXT NOT NULL,    -- duel, match or ladder: each takes its own skill, so has its own Elo.
    card_set TEXT NOT NULL,
    season   INTEGER NOT NULL, -- A ladder's, or else 0.
    elo      INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    PRIMARY KEY (account, kind, season, card_set)
) WITHOUT ROWID;
CREATE INDEX ratings_by_elo ON ratings (kind, card_set, season, elo, account);

-- Each account's latest name. The contract emits names, and stores none.
CREATE TABLE names ( -- Since schema 4.
    account TEXT PRIMARY KEY,
    name    TEXT NOT NULL
) WITHOUT ROWID;

-- The queue.

CREATE TABLE requests (
    id              INTEGER PRIMARY KEY,
    account         TEXT NOT NULL,
    kind            TEXT NOT NULL,    -- mint, fuse, evolve, duel, challenge, draw or ladder
    work            BLOB NOT NULL,    -- Work
    round           INTEGER NOT NULL,
    fee             TEXT NOT NULL,
    requested_block INTEGER NOT NULL,
    requested_at    INTEGER NOT NULL,
    seed            BLOB,             -- Seed. NULL, as is `settler`, unless the request was settled.
    settler         TEXT,
    ended_block     INTEGER,          -- When the request was settled or refunded.
    ended_at        INTEGER
);
CREATE INDEX requests_by_account ON requests (account, id);
CREATE INDEX requests_by_kind ON requests (kind, id);
CREATE INDEX requests_pending ON requests (id) WHERE ended_block IS NULL;
CREATE INDEX requests_pending_by_account ON requests (account, id) WHERE ended_block IS NULL;
CREATE INDEX requests_refunded ON requests (id) WHERE seed IS NULL AND ended_block IS NOT NULL;
CREATE INDEX requests_by_time ON requests (requested_at, id);

-- Each verified beacon round. A replaced beacon may repeat a round's number.
CREATE TABLE rounds (
    event     INTEGER PRIMARY KEY,
    round     INTEGER NOT NULL,
    signature BLOB NOT NULL -- Signature
);
CREATE INDEX rounds_by_round ON rounds (round, event);

-- Fights.

-- Duels and matches. Queries search by the columns that repeat parts of `record`.
CREATE TABLE contests ( -- Since schema 5.
    kind         TEXT NOT NULL,    -- duel or match
    id           INTEGER NOT NULL, -- Each kind counts from 1.
    record       BLOB NOT NULL,    -- chimera_play::Contest
    card_set     TEXT NOT NULL,
    status       TEXT NOT NULL,
    opener       TEXT NOT NULL,
    accepter     TEXT,
    deadline     INTEGER,
    winner       INTEGER,          -- A side.
    request      INTEGER,          -- A duel's, once it has joined the queue.
    rating_gain  INTEGER,          -- The opener's, which is the accepter's loss. NULL without a result.
    ratings      BLOB,             -- [i64; 2]: each side's just after the result.
    opened_block INTEGER NOT NULL,
    opened_at    INTEGER NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE INDEX contests_by_status ON contests (kind, status, card_set, id);
CREATE INDEX contests_by_players ON contests (kind, opener, accepter, id) WHERE accepter IS NOT NULL;
CREATE INDEX contests_by_time ON contests (kind, opened_at, id);

-- A contest's opener, and its accepter or named opponent.
CREATE TABLE contest_players ( -- Since schema 5.
    account  TEXT NOT NULL,
    kind     TEXT NOT NULL,
    contest  INTEGER NOT NULL,
    card_set TEXT NOT NULL, -- Copied from `contests`, as is the status, so that one index answers.
    status   TEXT NOT NULL,
    PRIMARY KEY (account, kind, contest)
) WITHOUT ROWID;
CREATE INDEX contest_players_by_status ON contest_players (account, kind, status, contest);
CREATE INDEX contest_players_by_set ON contest_players (account, kind, card_set, contest);

-- The cards of each lineup that is known.
CREATE TABLE contest_cards ( -- Since schema 5.
    card    INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    contest INTEGER NOT NULL,
    PRIMARY KEY (card, kind, contest)
) WITHOUT ROWID;

-- The longest proof that the contract was sent for each match that has one.
CREATE TABLE match_proofs ( -- Since schema 5.
    id    INTEGER PRIMARY KEY,
    proof BLOB NOT NULL -- Proof
);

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

-- A seat's deck is in its request.
CREATE TABLE ladders ( -- Since schema 7.
    card_set TEXT PRIMARY KEY,
    seats    BLOB NOT NULL -- Ladder
) WITHOUT ROWID;

-- The decks are in the event, and the seed and the times in `requests`.
CREATE TABLE ladder_fights ( -- Since schema 7.
    id          INTEGER PRIMARY KEY, -- The entrant's request.
    card_set    TEXT NOT NULL,
    season      INTEGER NOT NULL,
    event       INTEGER NOT NULL,
    rating_gain INTEGER NOT NULL,    -- The entrant's, which is the rival's loss.
    ratings     BLOB NOT NULL        -- [i64; 2]: each side's just after the fight.
);
CREATE INDEX ladder_fights_by_set ON ladder_fights (card_set, id);

-- A fight's entrant and rival.
CREATE TABLE ladder_players ( -- Since schema 7.
    account  TEXT NOT NULL,
    fight    INTEGER NOT NULL,
    card_set TEXT NOT NULL,
    PRIMARY KEY (account, fight)
) WITHOUT ROWID;
CREATE INDEX ladder_players_by_set ON ladder_players (account, card_set, fight);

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
    paid_to    TEXT, -- NULL while an older game's prize is unclaimed.
    PRIMARY KEY (tournament, card)
) WITHOUT ROWID;
CREATE INDEX prizes_by_card ON prizes (card, tournament);
