/*
 * What the judge needs of a unit-test framework. It builds a program of the author's files, the
 * teacher's and a harness. The harness runs the real framework, and speaks as harness_run.h says.
 * frameworks.h has the table.
 */
#pragma once

#include "engine/unit_tests/source_definition.h"
#include "language/compile/compile.h"
#include "language/lexer/tokens.h"
#include "problem/problem.h"

typedef struct {
    const Problem *problem;
    const Languages *languages;
    Box *box;
    CompileRequest request;    /* as for any submission, but with no files and no entry */
    const Bundle *own_files;   /* the author's, as suite_files.h picks them; may be empty */
    const Bundle *given_files; /* the problem's include/; may be empty */
    const Bundle *test_files;  /* the suite, or what may be shown of it */
} SuiteBuild;

/* Something that has to be installed, for `judge doctor` and for Gradescope's setup. */
typedef struct {
    const char *name;
    const char *path; /* that Debian's package installs */
    const char *package;
} FrameworkPart;

typedef struct {
    const char *id;       /* in a snapshot */
    const char *name;     /* in messages */
    const char *sign;     /* a pattern that the text of one of a suite's sources matches */
    Syntax syntax;        /* of those sources */
    double start_seconds; /* what starting it may take, besides the tests' own time */
    bool takes_seed;      /* its harness starts a random_seed's sequence again for each test */

    const FrameworkPart *parts; /* ended by one without a name; may be NULL */
    char *const *arguments;     /* added to the command of what it builds; may be NULL */
    const char *copied_files;   /* a pattern for the paths of a teacher's copy of it; may be NULL */

    /*
     * Fails as compile_program does, and with JUDGE_ERROR_INPUT if the framework is not installed.
     * The author reads the compilation's log, so that must quote nothing of `test_files`. If only
     * some tests do not compile with the author's code, it succeeds, and those tests fail.
     */
    Program *(*build)(const SuiteBuild *build, Compilation *compilation, GError **error);

    /*
     * The file without the definitions of `tests` (of UnitTest), their annotations and the comments
     * before them. Every other line keeps its number: see blanking.h.
     */
    GBytes *(*remove_tests)(const BundleFile *file, const GPtrArray *tests);

    /* Of SourceDefinition: those of a source that a framework does not look up by itself. */
    GArray *(*list_definitions)(const Tokens *tokens);
} Framework;
