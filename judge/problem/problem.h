/*
 * The one model of a problem. Every format loads into it, and nothing after the loader knows
 * which it was. Once the engine has prepared a problem it is not changed, so threads may share it.
 *
 * A loader gives the paths of a test's files. Preparing then reads them into the snapshot
 * (snapshot/snapshot.h), and from there on the paths are only for messages and for exporting.
 */
#pragma once

#include "base/blob.h"
#include "base/bundle.h"
#include "base/pattern.h"
#include "base/yaml/node.h"
#include "language/libraries.h"
#include "problem/compare_options.h"
#include "problem/description/description.h"
#include "problem/example.h"
#include "problem/format_rules.h"
#include "problem/output_rule.h"
#include "problem/score_rule.h"
#include "problem/snippet.h"
#include "problem/test.h"
#include "problem/tool.h"
#include "problem/unit_suite.h"

#include <math.h>

/* A problem without scoring is worth this, all or nothing. */
#define PASS_FAIL_SCORE 100.0

typedef enum {
    VERDICT_RULE_FIRST_FAILURE,
    VERDICT_RULE_WORST_FAILURE,
    VERDICT_RULE_ALWAYS_ACCEPT,
} VerdictRule;

/* What a validator's score means for the tests of a group. */
typedef enum {
    VALIDATOR_SCORE_IGNORED,
    VALIDATOR_SCORE_FORBIDDEN,
    VALIDATOR_SCORE_OPTIONAL,
    VALIDATOR_SCORE_BOUNDED, /* optional, and from 0 to `accept_score` */
    VALIDATOR_SCORE_REQUIRED,
} ValidatorScore;

/* How a group's result follows from those of its members. */
typedef struct {
    bool stops_at_failure;
    bool stops_at_crash; /* at a test whose run does not end well */
    VerdictRule verdict_rule;
    bool accepts_if_any;
    ScoreRule score_rule;
    double max_score;    /* INFINITY if there is no bound */
    double accept_score; /* of each of its own tests */
    double reject_score;
    ValidatorScore validator_score;
    GStrv grader_flags; /* if set, the problem's grader decides in place of the two rules */
    bool score_ignored; /* by its parent */
    bool verdict_ignored;
    GPtrArray *required; /* of Group: those that must pass for this one to be run */
} Scoring;

/* One of the two is set. */
typedef struct {
    Test *test;
    Group *group;
} GroupMember;

struct Group {
    char *name; /* "" for the root */
    Group *parent;
    GArray *members; /* of GroupMember, in judging order */
    size_t first;    /* the index of its first test, and one past that of its last */
    size_t end;
    bool is_subtask; /* reported in a verdict */
    Scoring scoring;
};

typedef enum {
    TIME_LIMIT_STORED,
    TIME_LIMIT_UNKNOWN, /* until the engine derives it */
    TIME_LIMIT_DERIVED,
    TIME_LIMIT_KEPT,    /* derived, and kept with a class's marks or a contest's verdicts */
    TIME_LIMIT_DEFAULT, /* there was nothing to derive it from */
} TimeLimitSource;

typedef struct {
    double seconds;
    TimeLimitSource source;
    double import_seconds;  /* more for a program that imports a slow library */
    double accepted_margin; /* the limit is at least this times the slowest accepted solution */
    double too_slow_margin; /* and a too-slow one takes at least this times the limit */
    double resolution_seconds;
    double code_kib; /* 0: the judge's own limit alone */
    unsigned passes; /* more than 1 for a multi-pass problem */
    double memory_mib;
    double output_mib;
    double compile_seconds; /* 0: the judge's own default */
    double compile_memory_mib;
    double validator_seconds;
    double validator_memory_mib;
    double validator_output_mib;
    unsigned processes;
    unsigned untimed;  /* solutions that a derived limit leaves out for want of their language */
    unsigned timeouts; /* judging gives up after so many TLEs in a row; 0 for never */
} ProblemLimits;

/* What an author may see of secret tests: their names and results, nothing, or their data too. */
typedef enum { REVEAL_NAMES, REVEAL_SAMPLES, REVEAL_ALL } Reveal;

/* A course's rules, from judge.yaml. Whatever is not set is NULL. */
typedef struct {
    bool is_plain; /* there is no package around it, so a teacher's defaults hold */
    Pattern *ignore;
    bool numbers_only;
    bool sanitize;
    bool has_marks;         /* each test has points of its own */
    bool shares_marks;      /* those are equal shares, since none were stated */
    const char *make;       /* the program that a Makefile builds */
    const char *entrypoint; /* the source that runs first */
    Bundle *starter;        /* the files that authors start from */
    GStrv banned;           /* see language/constructs/construct.h */
    GStrv required;
    char *random_seed; /* in decimal */
} Coursework;

/* What a problem adds to the compiler's flags for one language. */
typedef struct {
    char *language; /* an id or an alias */
    GStrv words;
    char *origin; /* "judge.yaml:12", for messages */
} LanguageFlags;

/* See snapshot/snapshot.h. All are NULL until it is taken. */
typedef struct {
    char *hash;
    Blob *manifest;
    BlobSet *blobs; /* the manifest, and all that it names */
} Snapshot;

void snapshot_clear(Snapshot *snapshot);

typedef struct Problem {
    char *name;
    char *folder;
    char *shown_folder; /* differs from `folder` for an archive: see problem_show */
    char *data_folder;
    const Node *metadata; /* problem.yaml, or NULL */
    const Node *settings; /* judge.yaml, or NULL */
    Coursework course;
    Reveal reveal;
    const FormatRules *format; /* of the format that it was loaded from; never NULL */
    bool from_archive;
    bool is_scored;
    bool is_output_only;     /* see output_only.h */
    bool minimises;          /* a lower score is better */
    bool exact_bytes;        /* tests are not cleaned of byte-order marks and CRLF */
    bool forbids_stderr;     /* a run that writes on standard error is an RTE */
    bool examples_want_pypy; /* they were written for a contest system, where Python is PyPy */
    double best_score; /* the least, for a problem that minimises; infinite if there is no bound */
    ProblemLimits limits;

    GStrv languages;          /* the allowed ids, or NULL for any */
    GArray *flags;            /* of LanguageFlags */
    char *solver;             /* a path, or NULL */
    Description *description; /* may be NULL */
    GHashTable *constants;    /* see constants.h; may be NULL */
    GHashTable *included;     /* language id or "default" -> Bundle to lay over a submission */
    Libraries libraries;
    UnitSuite suite;
    SnippetRules snippets;
    char *input_file;    /* if set, a submission finds its input in this file too, */
    char *output_file;   /* and its output is read from this one */
    bool must_use_files; /* the standard streams do not stand in for those two */

    GPtrArray *input_validators; /* of Tool */
    GPtrArray *checkers;         /* of Tool: all must accept. With none, the default comparison. */
    Tool *interactor;            /* may be NULL */
    Tool *grader;                /* may be NULL */

    Bundle *listed_sample_files; /* see statement/sample_files.h */

    char *examples_folder; /* may be NULL */
    GPtrArray *examples;   /* of Example */

    Group *root;
    GPtrArray *tests;  /* of Test, in judging order */
    GPtrArray *groups; /* of Group, each before its members */

    Snapshot snapshot;
    GPtrArray *warnings; /* of char */
    guint printed_warnings;
    GPtrArray *unchecked; /* of char: what the package asks for and the judge cannot do */
    GPtrArray *documents; /* of Node: the files that nodes above are borrowed from */
} Problem;

Problem *problem_new(const char *name, const char *folder);

/* Also frees what was attached to it with g_dataset_set_data_full. */
void problem_free(Problem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_free)

/* Sets a time limit that someone has stated. */
void problem_limits_set_seconds(ProblemLimits *limits, double seconds);

/* What passing it is worth, in a group that does not score as a whole. */
double test_full_score(const Test *test);

/* Both are owned by the problem, and become the last member of `parent`. */
Group *problem_add_group(Problem *problem, Group *parent, const char *name);
void problem_add_test(Problem *problem, Group *parent, Test *test);

Test *problem_test(const Problem *problem, size_t index);
size_t problem_count_unit_tests(const Problem *problem, bool are_shown);

bool problem_has_snippets(const Problem *problem);

/* Whether a submission is run as a program for some test, and not only by a suite or snippets. */
bool problem_runs_programs(const Problem *problem);

/* Whether an author may see the test's input, answer, arguments, files and judge's message. */
bool test_shows_data(const Problem *problem, const Test *test);

bool problem_has_samples(const Problem *problem);
bool problem_has_secret_tests(const Problem *problem);

/* For a problem without samples: words that say so, to follow its name. */
const char *problem_describe_no_samples(const Problem *problem);

Group *problem_find_group(const Problem *problem, const char *name);

/* Notes something that is wrong with the problem but does not stop it from being judged. */
void problem_warn(Problem *problem, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints those of the problem's warnings that have not been printed yet. */
void problem_print_warnings(Problem *problem);

/* Reads a YAML map that lives as long as the problem. An absent file is an empty map. */
const Node *problem_read_document(Problem *problem, const char *path, GError **error);

/* The same, but fails if a file beside it has nearly its name: see settings_name.h. */
const Node *problem_load_document(Problem *problem, const char *path, GError **error);

/* `text` with the problem's folder called what the user calls it. */
char *problem_show(const Problem *problem, const char *text);

/* Its path, whether or not it exists. */
char *problem_attachments_folder(const Problem *problem);

/* The checkers, the interactor and the grader, borrowed. */
GPtrArray *problem_judging_tools(const Problem *problem);

/* Whether output is judged by the package's own programs. */
bool problem_has_validator(const Problem *problem);

/* NULL if it has none. */
const Tool *problem_first_checker(const Problem *problem);

/* Whether it is interactive or has several passes, so that a run has no one output. */
bool problem_has_rounds(const Problem *problem);

/*
 * Opens a file that is not in the snapshot, cleaned as the problem's tests are. Returns -1 on
 * failure.
 */
int problem_open_test_file(const Problem *problem, const char *path, GError **error);
