-- Each account's latest name, from protocol 2's `Named`. The contract does not store them.
CREATE TABLE names (
    account TEXT PRIMARY KEY,
    name    TEXT NOT NULL
) WITHOUT ROWID;
