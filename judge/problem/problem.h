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

typedef struct Group Group;

/* Of each pattern of a recipe, in which a dot also matches a line's end. */
#define RECIPE_PATTERN_START "(?s)"

/* How the judge makes a test's files. */
typedef struct {
    char *origin;    /* "generators.yaml:12", for messages */
    char *generator; /* the path of the program that prints the input, or NULL */
    GStrv parts;     /* or its files, where generators.yaml lists them */
    GStrv arguments;
    GBytes *input;  /* given outright. With neither, the input is the user's own file. */
    GBytes *answer; /* given outright, or NULL */
    char *solver;   /* the path of the program that prints the answer, or NULL */

    GStrv solver_parts;   /* the solver's files, if it has several */
    char *written_file;   /* where a generator of several tests leaves this one, or NULL */
    char *seed;           /* in decimal, as `arguments` have it; or NULL */
    unsigned attempts;    /* if more than 1, a generator that fails is tried with the next seeds */
    unsigned drawn_count; /* if not 0, the input is one of so many drawn from the description */
    unsigned drawn_number;
    bool keeps_answer; /* the answer is the user's own file */

    /* See description/narrowing.h. Each may be NULL. */
    GStrv bounds; /* that the input must keep to */
    GStrv
        includers_bounds; /* for each group that includes it, the same words on lines of one text */
    GStrv draw;           /* how it is drawn from the description, with `seed` */

    /* Each may be NULL: what the generator reads, and what is put around what it prints. */
    GBytes *generator_input;
    GBytes *header;
    GBytes *footer;
    bool generator_answers; /* it prints the answer too, on standard error */

    /* Of Pattern: what its author expects to find in each file. Either may be NULL. */
    GPtrArray *input_patterns;
    GPtrArray *answer_patterns;
} Recipe;

/* Besides a number, what a test may expect as the exit status. */
enum { EXIT_ANY = -1, EXIT_NONZERO = -2 };

/* After a test's name, the folder of the files that it expects. */
#define EXPECTED_FOLDER ".ans.files"

/* A file that a program must leave in its working folder. */
typedef struct {
    char *name;
    char *path;    /* of what it must hold */
    Blob *content; /* that file in the snapshot */
} ExpectedFile;

typedef struct Test {
    char *name;             /* "secret/2-full/07" */
    char *input_path;       /* NULL for a unit test */
    char *answer_path;      /* NULL for an empty answer */
    GStrv arguments;        /* for the submission; may be NULL */
    char *files_folder;     /* of files for its working folder, or NULL */
    Bundle *files;          /* more such files */
    GArray *expected_files; /* of ExpectedFile */
    int exit_status;
    bool checks_leaks;         /* where the problem is sanitized */
    const char *description;   /* what it is about, for an author; may be NULL, */
    const char *hint;          /* as may this advice for one who fails it */
    const Node *case_settings; /* its `yaml` in generators.yaml, or NULL */
    size_t listed_place;       /* from 1 among the tests that judge.yaml makes; else 0 */
    Recipe *recipe;            /* NULL for a test that is simply stored */
    UnitTest unit;
    Snippet snippet;
    const struct Test *files_of; /* the generated test whose files it shares, or NULL */

    /* Its files in the snapshot, as programs are to see them. NULL until that is taken. */
    Blob *input;
    Blob *answer;
    Bundle *working_files;

    Group *group;
    size_t index;
    bool is_sample;
    bool full_feedback; /* an author may see its data */
    double points;      /* NAN: its group's `accept_score` */

    /* If not 0, a validator's points are out of this many, and earn that share of the test's. */
    double full_award;

    /* The earliest test that is the same files judged the same way; often this one. */
    const struct Test *original;
    bool is_repeated; /* some other test shares its original */

    /* The index of the next test that can still count once this one has failed. */
    size_t after_failure;

    GStrv validator_flags;
    CompareOptions compare;
    OutputRule rule;
    const Node *input_validator_flags; /* a list, a text, or a map by validator; may be NULL */
} Test;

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

/* One that makes nothing yet. `origin` is a format. */
Recipe *recipe_new(const char *origin, ...) G_GNUC_PRINTF(1, 2);
void recipe_free(Recipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recipe, recipe_free)

/* False where the input is the user's own file, and only the answer is to be made. */
bool recipe_makes_input(const Recipe *recipe);

Test *test_new(const char *name);
void test_free(Test *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Test, test_free)

/*
 * A new bundle of all the files for its working folder. Before the snapshot is taken, as when
 * tests are generated, they are read from disk, which may fail with JUDGE_ERROR_INPUT.
 */
Bundle *test_gather_files(const Test *test, GError **error);

/* What passing it is worth, in a group that does not score as a whole. */
double test_full_score(const Test *test);

/* The code to show where its input would be; NULL if it has none. */
const char *test_code(const Test *test);

bool test_has_arguments_or_files(const Test *test);

bool test_allows_exit(const Test *test, int status);

/* Adds what it gives a program and expects of it, apart from the contents of its own files. */
void test_add_to_digest(const Test *test, GChecksum *digest);

/* Both are owned by the problem, and become the last member of `parent`. */
Group *problem_add_group(Problem *problem, Group *parent, const char *name);
void problem_add_test(Problem *problem, Group *parent, Test *test);

/* Sets what follows from the finished tree: each test's `original` and `after_failure`. */
void problem_link_tests(Problem *problem);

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
