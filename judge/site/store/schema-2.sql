-- From one contest to a site of any number. Times are Unix milliseconds, unless a column says
-- otherwise. A column that refers to a team is 0 for a host. text_key is in store/text_key.h.

ALTER TABLE accounts RENAME TO members;
ALTER TABLE members RENAME COLUMN team TO team_id; -- of the team that they join; NULL for a host
ALTER TABLE members ADD COLUMN team_name TEXT; -- of that team, if it has one of its own
ALTER TABLE members ADD COLUMN is_host INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN is_listed INTEGER NOT NULL DEFAULT 0; -- in the file, at the last start
ALTER TABLE members ADD COLUMN username_key TEXT;
ALTER TABLE members ADD COLUMN name_key TEXT;
UPDATE members SET is_host = team_id IS NULL, username_key = text_key(username),
    name_key = text_key(name);
CREATE UNIQUE INDEX members_by_username ON members (username_key);
CREATE INDEX members_by_name ON members (name_key);
CREATE INDEX members_by_team ON members (team_id);

CREATE TABLE contests (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT UNIQUE, -- NULL until the files of a contest in format 1 have been read
    origin TEXT NOT NULL, -- 'files', 'browser', or 'library' for the problems outside any contest

    -- Its settings.
    name TEXT NOT NULL DEFAULT '',
    start_ms INTEGER NOT NULL DEFAULT 0, -- 0 if a host starts it by hand
    duration_ms INTEGER NOT NULL DEFAULT 0,
    freeze_ms INTEGER NOT NULL DEFAULT 0, -- the length of the freeze
    penalty_minutes INTEGER NOT NULL DEFAULT 0,
    submissions_per_minute INTEGER NOT NULL DEFAULT 0,
    team_size INTEGER NOT NULL DEFAULT 3,
    by_score INTEGER NOT NULL DEFAULT 0,
    is_practice INTEGER NOT NULL DEFAULT 0,
    shows_tests INTEGER NOT NULL DEFAULT 0, -- while the clock runs
    is_rated INTEGER NOT NULL DEFAULT 1,
    languages TEXT, -- ids with spaces between them; NULL for all of the site's

    -- What hosts have done to its clock; 0 means "not yet".
    started_ms INTEGER NOT NULL DEFAULT 0,
    extension_ms INTEGER NOT NULL DEFAULT 0, -- negative if it was ended early
    freeze_at_ms INTEGER NOT NULL DEFAULT -1, -- from the start; negative while the settings decide
    thawed_ms INTEGER NOT NULL DEFAULT 0,
    finalized_ms INTEGER NOT NULL DEFAULT 0
);
INSERT INTO contests (key, origin, started_ms, extension_ms, freeze_at_ms, thawed_ms, finalized_ms)
    SELECT 1, 'files', * FROM clock WHERE EXISTS (SELECT 1 FROM members);
DROP TABLE clock;

CREATE TABLE contest_problems (
    contest INTEGER NOT NULL REFERENCES contests,
    problem TEXT NOT NULL,
    ordinal INTEGER NOT NULL,
    label TEXT NOT NULL,
    name TEXT, -- in place of the problem's own title
    rgb TEXT NOT NULL,
    time_limit REAL NOT NULL DEFAULT 0, -- in seconds, in place of the problem's own
    folder TEXT NOT NULL DEFAULT '', -- from the site's folder to the one whose problems/ has it
    is_hidden INTEGER NOT NULL DEFAULT 0, -- from all but hosts
    check_report TEXT, -- in the library: JSON, from the last time that a host had it checked

    -- As it was when it was last loaded, so that listing a contest loads nothing.
    title TEXT,
    hash TEXT,
    seconds REAL NOT NULL DEFAULT 0,
    max_score REAL, -- NULL if there is no bound
    test_count INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (contest, problem)
) WITHOUT ROWID;
CREATE INDEX contest_problems_by_problem ON contest_problems (problem);

-- A team belongs to one contest. Once that is final, its official teams do not change.
CREATE TABLE teams (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    contest INTEGER NOT NULL REFERENCES contests,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL, -- 'official', 'upsolving' or 'virtual'
    named_after INTEGER NOT NULL DEFAULT 0, -- the member whose name it follows, if any
    is_hidden INTEGER NOT NULL DEFAULT 0, -- all its members are disabled, or have left it
    name_key TEXT, -- if its name was chosen for this contest
    join_code TEXT, -- if it was formed for this contest
    virtual_start_ms INTEGER NOT NULL DEFAULT 0,
    UNIQUE (contest, id)
);
CREATE INDEX teams_by_name ON teams (name_key) WHERE name_key IS NOT NULL;
INSERT INTO teams (contest, id, name, kind, named_after)
    SELECT 1, team_id, name, 'official', min(id) FROM members WHERE NOT is_host
    GROUP BY team_id ORDER BY min(id);

CREATE TABLE team_members (
    member INTEGER NOT NULL REFERENCES members,
    contest INTEGER NOT NULL REFERENCES contests,
    team INTEGER NOT NULL REFERENCES teams,
    points REAL, -- for the season, as of the last Finalize; NULL if they took no part
    PRIMARY KEY (member, contest)
) WITHOUT ROWID;
CREATE INDEX team_members_by_team ON team_members (team);
INSERT INTO team_members (member, contest, team)
    SELECT members.id, 1, teams.key FROM members JOIN teams ON teams.id = members.team_id;
UPDATE teams SET is_hidden = NOT EXISTS (
    SELECT 1 FROM team_members JOIN members ON members.id = member
    WHERE team = teams.key AND NOT is_disabled);

-- The last columns repeat the current judgement, so that no list reads those large rows. The
-- verdict is NULL while it waits.
ALTER TABLE submissions RENAME COLUMN account TO member;
ALTER TABLE submissions ADD COLUMN contest INTEGER NOT NULL DEFAULT 1;
ALTER TABLE submissions ADD COLUMN team INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN token TEXT; -- by which a page's second try is known
ALTER TABLE submissions ADD COLUMN verdict TEXT;
ALTER TABLE submissions ADD COLUMN scores TEXT;
ALTER TABLE submissions ADD COLUMN cpu_ms REAL;
ALTER TABLE submissions ADD COLUMN started_ms INTEGER;
ALTER TABLE submissions ADD COLUMN ended_ms INTEGER;
ALTER TABLE submissions ADD COLUMN problem_hash TEXT; -- NULL for JE
UPDATE submissions SET team = team_members.team FROM team_members
    WHERE team_members.member = submissions.member;
UPDATE submissions SET verdict = j.verdict, scores = j.scores, cpu_ms = j.cpu_ms,
    started_ms = j.started_ms, ended_ms = j.ended_ms,
    problem_hash = iif(j.verdict = 'JE', NULL, json_extract(j.line, '$.problem_hash'))
    FROM judgements j WHERE j.submission = submissions.id AND j.round = submissions.round;
CREATE INDEX submissions_by_contest ON submissions (contest);
CREATE INDEX submissions_by_team ON submissions (team);
CREATE INDEX submissions_waiting ON submissions (id) WHERE verdict IS NULL;
CREATE UNIQUE INDEX submissions_by_token ON submissions (member, token) WHERE token IS NOT NULL;

ALTER TABLE clarifications RENAME COLUMN account TO member;
ALTER TABLE clarifications ADD COLUMN contest INTEGER NOT NULL DEFAULT 1;
ALTER TABLE clarifications ADD COLUMN team INTEGER NOT NULL DEFAULT 0;
UPDATE clarifications SET team = team_members.team FROM team_members
    WHERE team_members.member = clarifications.member;
CREATE INDEX clarifications_by_contest ON clarifications (contest);
CREATE INDEX clarifications_by_team ON clarifications (team);
CREATE INDEX clarifications_by_question ON clarifications (reply_to);

-- The highest ids that were given out before a backup was restored or a contest deleted. It has one
-- row. New rows are numbered after `last_ids`, so that an id never comes to mean another.
CREATE TABLE retired_ids (submission INTEGER NOT NULL, clarification INTEGER NOT NULL);
INSERT INTO retired_ids VALUES (0, 0);
CREATE VIEW last_ids AS SELECT
    max(submission, coalesce((SELECT max(id) FROM submissions), 0)) AS submission,
    max(clarification, coalesce((SELECT max(id) FROM clarifications), 0)) AS clarification
    FROM retired_ids;

-- What hosts have done.
CREATE TABLE host_log (
    id INTEGER PRIMARY KEY,
    time_ms INTEGER NOT NULL,
    member INTEGER NOT NULL REFERENCES members, -- 0 for a command on the server's machine
    contest INTEGER NOT NULL DEFAULT 0, -- its key, since another may get the id of a deleted one
    contest_name TEXT, -- at that time
    action TEXT NOT NULL,
    details TEXT NOT NULL -- JSON
);
