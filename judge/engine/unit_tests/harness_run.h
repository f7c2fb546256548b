/*
 * One run of a harness. Both ways, a line has fields with tabs between them, in which \, tab, LF
 * and CR are written as \\, \t, \n and \r.
 *
 * Before any code of the author's runs, the harness reads its whole standard input, and replaces it
 * by an empty one. It keeps its standard output to itself, and discards what the author prints.
 *
 *   key      TEXT    random; the harness begins each line that it writes with LF, the key and a tab
 *   mode     list | run
 *   file     NAME    each of the suite's files that the program has
 *   expected NAME    each of the suite's `expected_files`
 *   option   runs_disabled
 *   test     ID      each test to run. They run in the framework's own order, and no others do.
 *
 * Lines without the key are ignored, so nothing that a program prints can pass for a result.
 *
 *   test     ID SHORT-NAME FILE PLACE TITLE WEIGHT VISIBILITY   in `list`: see ListedUnitTest
 *   skipped  ID SHORT-NAME FILE PLACE   in `list`: a group that is skipped, and so lists no tests
 *   warning  TEXT              in `list`: something in the suite that is not honoured
 *   broken   HEADLINE TEXT     some tests could not be loaded, as after an exception in an import
 *   start    ID                before any of its fixtures, its class's too
 *   pass     ID MS [SHARE]     MS is its CPU time. SHARE of its points is for partial credit.
 *   fail     ID MS HEADLINE TEXT    an assertion failed
 *   error    ID MS HEADLINE TEXT    an exception; TEXT has it as the runtime prints it
 *   timeout  ID MS HEADLINE TEXT    it was over a time limit that the suite itself sets
 *   missing  ID MS NAME TEXT        it needs a name that the author's code lacks, or does not
 *                                   compile with that code; NAME may be empty
 *   skip     ID MS REASON
 *   end
 */
#pragma once

#include "engine/unit_tests/framework.h"

typedef struct {
    GPtrArray *events; /* of GStrv: the fields of each line after the key */
    BoxResult end;     /* the framework's start is taken off its time */
} HarnessRun;

void harness_run_clear(HarnessRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HarnessRun, harness_run_clear)

typedef struct {
    const Problem *problem;
    const Program *program; /* that a framework has built */
    const Bundle *test_files;
    const GPtrArray *ids;  /* of char; NULL to list the tests */
    Limits limits;         /* without the time for the framework's start */
    guint64 judged_cpu_us; /* likewise; see BoxRun */
} HarnessRequest;

/* Fails only if the box does. */
bool harness_run(const HarnessRequest *request, Box *box, HarnessRun *run, GError **error);

/* "" past its last field. The first is its kind. */
const char *harness_run_field(char *const *event, size_t index);

bool harness_run_is(char *const *event, const char *kind);

/* The first event of that kind, or NULL. */
char *const *harness_run_find(const HarnessRun *run, const char *kind);
