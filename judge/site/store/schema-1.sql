-- Times are Unix milliseconds, unless a column says otherwise.

-- What the host has done to the clock of contest.yaml. It has one row; 0 means "not yet".
CREATE TABLE clock (
    started_ms INTEGER NOT NULL,
    extension_ms INTEGER NOT NULL,
    freeze_at_ms INTEGER NOT NULL, -- from the start; negative while contest.yaml decides
    thawed_ms INTEGER NOT NULL,
    finalized_ms INTEGER NOT NULL
);
INSERT INTO clock VALUES (0, 0, -1, 0, 0);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    username TEXT NOT NULL UNIQUE COLLATE NOCASE,
    name TEXT NOT NULL,
    team TEXT,          -- NULL for a host
    password_hash TEXT, -- NULL for an account of accounts.yaml
    is_disabled INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE logins (
    digest TEXT PRIMARY KEY, -- of the cookie and the account's password
    time_ms INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    time_ms INTEGER NOT NULL,
    round INTEGER NOT NULL DEFAULT 1 -- a rejudging adds one
);

CREATE TABLE files (
    submission INTEGER NOT NULL REFERENCES submissions,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (submission, name)
);

-- A submission waits for as long as its round has no row here, and the key allows only one.
CREATE TABLE judgements (
    submission INTEGER NOT NULL REFERENCES submissions,
    round INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    scores TEXT NOT NULL, -- JSON: a number for each subtask
    cpu_ms REAL NOT NULL,
    started_ms INTEGER NOT NULL,
    ended_ms INTEGER NOT NULL,
    shown TEXT NOT NULL, -- JSON: what the author may see
    line TEXT NOT NULL,  -- JSON: the verdict line, which may quote secret tests
    PRIMARY KEY (submission, round)
);

CREATE TABLE clarifications (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    reply_to INTEGER NOT NULL, -- 0 if it is no reply
    is_public INTEGER NOT NULL,
    problem TEXT,
    text TEXT NOT NULL,
    time_ms INTEGER NOT NULL
);
