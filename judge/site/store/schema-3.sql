-- Courses. Columns named *_ms are Unix milliseconds; `opens`, `due` and `extension` are Unix
-- seconds, and 0 for none. No mark is stored: each is worked out from these rows when it is wanted.

CREATE TABLE courses (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE COLLATE NOCASE,
    name TEXT NOT NULL,
    time_zone TEXT NOT NULL,
    join_code TEXT UNIQUE
);

CREATE TABLE course_members (
    course INTEGER NOT NULL REFERENCES courses,
    member INTEGER NOT NULL REFERENCES members,
    role TEXT NOT NULL, -- 'student', 'assistant' or 'removed'
    student_id TEXT NOT NULL DEFAULT '', -- the course platform's
    group_name TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (course, member)
) WITHOUT ROWID;
CREATE INDEX course_members_by_member ON course_members (member);

-- What sheets and downloads have called a student, by which later ones are matched.
CREATE TABLE student_aliases (
    course INTEGER NOT NULL REFERENCES courses,
    member INTEGER NOT NULL REFERENCES members,
    kind TEXT NOT NULL, -- 'name', 'login', 'email', 'other', or the platform whose own id it is
    alias TEXT NOT NULL,
    PRIMARY KEY (course, member, kind, alias)
) WITHOUT ROWID;

-- A teacher who corrects an id may be undoing a wrong match.
CREATE TRIGGER student_id_corrected AFTER UPDATE OF student_id ON course_members
WHEN old.student_id NOT IN ('', new.student_id) BEGIN
    DELETE FROM student_aliases WHERE course = old.course AND member = old.member
        AND kind != 'name';
END;

CREATE TABLE assignments (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    course INTEGER NOT NULL REFERENCES courses,
    id TEXT NOT NULL COLLATE NOCASE,
    version INTEGER NOT NULL DEFAULT 0, -- that gives the marks
    correction INTEGER NOT NULL DEFAULT 0, -- a version that waits to be accepted
    platform TEXT, -- from whose download work was taken

    title TEXT NOT NULL,
    is_published INTEGER NOT NULL DEFAULT 0,
    opens INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0,
    flat_share REAL NOT NULL DEFAULT 0,
    daily_share REAL NOT NULL DEFAULT 0,
    max_days REAL DEFAULT 0, -- NULL if there is no cut-off
    grace_seconds REAL NOT NULL DEFAULT 0,
    best_counts INTEGER NOT NULL DEFAULT 0,
    max_attempts INTEGER NOT NULL DEFAULT 0, -- 0 for no limit
    group_size INTEGER NOT NULL DEFAULT 1,
    hand_points REAL NOT NULL DEFAULT 0,
    shows_tests INTEGER NOT NULL DEFAULT 0,
    is_released INTEGER NOT NULL DEFAULT 0,
    shows_solution INTEGER NOT NULL DEFAULT 0,
    UNIQUE (course, id)
);

-- An assignment's problems as they were given at one time. Their files are never changed.
CREATE TABLE assignment_versions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments,
    folder TEXT NOT NULL, -- in courses/.versions
    source TEXT NOT NULL, -- 'upload', 'library', 'form' or 'folder'
    form TEXT, -- JSON
    warnings TEXT NOT NULL, -- JSON
    max_score REAL, -- NULL if there is no bound
    tasks TEXT NOT NULL -- JSON: for each, its limit and a digest of its tests' names
);
CREATE INDEX assignment_versions_by_assignment ON assignment_versions (assignment);

-- What one student or one group hands in for an assignment, and is marked on.
CREATE TABLE works (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments,
    group_name TEXT, -- NULL for one who works alone
    join_code TEXT UNIQUE, -- if students formed the group
    roster_key TEXT, -- text_key of the name, if the roster did
    doubt TEXT, -- why a download leaves it unclear which work is theirs

    revision INTEGER NOT NULL DEFAULT 0, -- each change by hand adds one
    changed_by INTEGER NOT NULL DEFAULT 0, -- who made the last,
    changed_since INTEGER NOT NULL DEFAULT 0, -- and the revision since which nobody else has
    marked_by INTEGER NOT NULL DEFAULT 0,
    marked_attempts INTEGER NOT NULL DEFAULT 0, -- how many there were then
    claimed_by INTEGER NOT NULL DEFAULT 0,
    claimed_ms INTEGER NOT NULL DEFAULT 0,
    UNIQUE (assignment, roster_key)
);

CREATE TABLE assignment_students (
    assignment INTEGER NOT NULL REFERENCES assignments,
    member INTEGER NOT NULL REFERENCES members,
    work INTEGER REFERENCES works,
    is_moved INTEGER NOT NULL DEFAULT 0, -- by a teacher, which outranks the roster's groups
    extension INTEGER NOT NULL DEFAULT 0,
    set_score REAL,
    is_excused INTEGER NOT NULL DEFAULT 0,
    doubt_if_missing TEXT, -- why work that a download lacks may not be missing
    PRIMARY KEY (assignment, member)
) WITHOUT ROWID;
CREATE INDEX assignment_students_by_work ON assignment_students (work);

-- A group has the latest deadline of any of its members.
CREATE VIEW extensions AS SELECT assignment, member, max(extension, coalesce(
    (SELECT max(extension) FROM assignment_students other WHERE other.work = own.work), 0)) AS due
    FROM assignment_students own;

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    work INTEGER NOT NULL REFERENCES works,
    number INTEGER NOT NULL, -- from 1
    member INTEGER NOT NULL REFERENCES members, -- 0 if a download has it under a group's name
    time_ms INTEGER NOT NULL, -- 0 if a download does not say
    token TEXT, -- by which a page's second try is known
    receipt TEXT NOT NULL,
    is_trial INTEGER NOT NULL, -- it was handed in by one of the staff

    -- Only for one from a platform's download.
    is_late INTEGER, -- NULL if it does not say
    uploads TEXT, -- JSON: [{name, feedback_prefix, stamp}]
    refusal TEXT, -- why its files could not be read
    UNIQUE (work, number)
);

CREATE TABLE attempt_files (
    attempt INTEGER NOT NULL REFERENCES attempts,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (attempt, name)
);

-- An attempt waits for as long as a task of a version has no row here.
CREATE TABLE attempt_results (
    attempt INTEGER NOT NULL REFERENCES attempts,
    version INTEGER NOT NULL REFERENCES assignment_versions,
    task INTEGER NOT NULL,
    code TEXT, -- this and the next two are NULL if it has nothing to judge for the task
    verdict_key TEXT,
    verdict TEXT, -- JSON: engine/verdict_codec.h
    explanation TEXT, -- JSON, once one has been sought
    PRIMARY KEY (attempt, version, task)
);

CREATE TABLE rubric_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments,
    text TEXT NOT NULL,
    points REAL NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX rubric_items_by_assignment ON rubric_items (assignment);

CREATE TABLE applied_items (
    work INTEGER NOT NULL REFERENCES works,
    item INTEGER NOT NULL REFERENCES rubric_items,
    PRIMARY KEY (work, item)
) WITHOUT ROWID;
CREATE INDEX applied_items_by_item ON applied_items (item);

CREATE TABLE mark_comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    work INTEGER NOT NULL REFERENCES works,
    attempt INTEGER, -- its number; this and the next two are NULL for the whole work
    file TEXT,
    line INTEGER,
    text TEXT NOT NULL,
    author INTEGER NOT NULL REFERENCES members
);
CREATE INDEX mark_comments_by_work ON mark_comments (work);

CREATE TABLE regrades (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments,
    member INTEGER NOT NULL REFERENCES members,
    text TEXT NOT NULL,
    time_ms INTEGER NOT NULL,
    answer TEXT,
    answered_by INTEGER REFERENCES members,
    answered_ms INTEGER
);
CREATE INDEX regrades_by_student ON regrades (assignment, member);

CREATE TABLE course_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course INTEGER NOT NULL REFERENCES courses,
    time_ms INTEGER NOT NULL,
    author INTEGER NOT NULL REFERENCES members, -- 0 for the server itself
    assignment TEXT, -- its title at that time
    student INTEGER NOT NULL REFERENCES members, -- 0 if it is about nobody in particular
    text TEXT NOT NULL
);
CREATE INDEX course_log_by_course ON course_log (course);

-- What belongs to a row goes with it.
CREATE TRIGGER course_deleted AFTER DELETE ON courses BEGIN
    DELETE FROM course_members WHERE course = old.key;
    DELETE FROM student_aliases WHERE course = old.key;
    DELETE FROM assignments WHERE course = old.key;
    DELETE FROM course_log WHERE course = old.key;
END;
CREATE TRIGGER assignment_deleted AFTER DELETE ON assignments BEGIN
    DELETE FROM assignment_versions WHERE assignment = old.key;
    DELETE FROM assignment_students WHERE assignment = old.key;
    DELETE FROM works WHERE assignment = old.key;
    DELETE FROM rubric_items WHERE assignment = old.key;
    DELETE FROM regrades WHERE assignment = old.key;
END;
CREATE TRIGGER work_deleted AFTER DELETE ON works BEGIN
    DELETE FROM attempts WHERE work = old.key;
    DELETE FROM applied_items WHERE work = old.key;
    DELETE FROM mark_comments WHERE work = old.key;
END;
CREATE TRIGGER attempt_deleted AFTER DELETE ON attempts BEGIN
    DELETE FROM attempt_files WHERE attempt = old.id;
    DELETE FROM attempt_results WHERE attempt = old.id;
END;
CREATE TRIGGER rubric_item_deleted AFTER DELETE ON rubric_items BEGIN
    DELETE FROM applied_items WHERE item = old.id;
END;
