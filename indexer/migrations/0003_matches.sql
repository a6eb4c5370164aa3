-- Protocol 2's matches. A card's `wins`, `losses` and `draws` count those that were settled too.

CREATE TABLE matches (
    id           INTEGER PRIMARY KEY,
    status       TEXT NOT NULL,    -- MatchStatus
    record       BLOB NOT NULL,    -- Match
    proof        BLOB NOT NULL,    -- Proof: the longest that the contract was sent.
    rating_gain  INTEGER,          -- The opener's, which is the accepter's loss. NULL without a result.
    opened_block INTEGER NOT NULL,
    opened_at    INTEGER NOT NULL
);
CREATE INDEX matches_by_status ON matches (status, id);

-- A match's opener, and its accepter or named opponent.
CREATE TABLE match_players (
    account  TEXT NOT NULL,
    match_id INTEGER NOT NULL,
    status   TEXT NOT NULL, -- Copied from `matches`, so that one index answers.
    PRIMARY KEY (account, match_id)
) WITHOUT ROWID;
CREATE INDEX match_players_by_status ON match_players (account, status, match_id);

-- The cards of each lineup that is known.
CREATE TABLE match_cards (
    card     INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    PRIMARY KEY (card, match_id)
) WITHOUT ROWID;

-- As `ratings`. Matches take skill that duels don't, so they have an Elo of their own.
CREATE TABLE match_ratings (
    account TEXT PRIMARY KEY,
    elo     INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    losses  INTEGER NOT NULL,
    draws   INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX match_ratings_by_elo ON match_ratings (elo, account);
