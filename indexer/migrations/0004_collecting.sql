-- What a collector asks: sales, floors, win rates, names, rivals and times. `store/apply/backfill.rs` fills
-- these for an index that already has events. From here on, a card's `rarity_score` is from its
-- traits' joint odds, and its `wins` and `losses` count its tournament bouts too.

-- What a card is searched and compared by: see `facets.rs`.
CREATE TABLE card_labels (
    card  INTEGER PRIMARY KEY,
    name  TEXT NOT NULL, -- In lower case.
    peers TEXT NOT NULL  -- The card query that finds the cards like it.
);

CREATE TABLE sales (
    id         INTEGER PRIMARY KEY, -- That of its event.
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
CREATE TABLE trait_offers (
    card_set TEXT NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    price    TEXT NOT NULL,
    card     INTEGER NOT NULL,
    PRIMARY KEY (card_set, name, value, price, card)
) WITHOUT ROWID;
CREATE INDEX trait_offers_by_card ON trait_offers (card);

-- The sales of the cards with each trait.
CREATE TABLE trait_sales (
    card_set  TEXT NOT NULL,
    name      TEXT NOT NULL,
    value     TEXT NOT NULL,
    sales     INTEGER NOT NULL,
    volume    TEXT NOT NULL,
    last_sale INTEGER NOT NULL,
    PRIMARY KEY (card_set, name, value)
) WITHOUT ROWID;

-- The sum of the records of the cards with each trait.
CREATE TABLE trait_results (
    card_set TEXT NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    PRIMARY KEY (card_set, name, value)
) WITHOUT ROWID;

-- Who met in each match that was accepted.
CREATE TABLE match_pairs (
    match_id INTEGER PRIMARY KEY,
    opener   TEXT NOT NULL,
    accepter TEXT NOT NULL,
    winner   INTEGER -- 0 or 1. It is NULL for a draw, and until the end.
);
CREATE INDEX match_pairs_by_players ON match_pairs (opener, accepter, match_id);
CREATE INDEX duels_by_players ON duels (opener, accepter, id) WHERE accepter IS NOT NULL;

CREATE INDEX accounts_by_cards ON accounts (cards, address);

-- Ids rise with time, so these turn a span of time into a span of ids.
CREATE INDEX blocks_by_time ON blocks (time, number);
CREATE INDEX cards_by_time ON cards (minted_at, id);
CREATE INDEX duels_by_time ON duels (opened_at, id);
CREATE INDEX matches_by_time ON matches (opened_at, id);
CREATE INDEX requests_by_time ON requests (requested_at, id);
