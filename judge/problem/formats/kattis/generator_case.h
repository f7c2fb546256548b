/* One test case of generators.yaml. */
#pragma once

#include "problem/formats/loading.h"

enum { GENERATOR_MAX_BOUNDS = 8 };

/* What a case takes from the folders around it. */
typedef struct {
    const char *salt;
    const char *solution; /* from the problem's folder; may be NULL */
    unsigned attempts;
    const Node *bounds[GENERATOR_MAX_BOUNDS]; /* from the outermost group that has any */
    size_t bounds_count;
    const Node *generators; /* the file's `generators` map; may be NULL */
} GeneratorScope;

bool generator_case_is_case(const Node *node);

/* Whether the case only shows something in the statement, and has no input to be judged. */
bool generator_case_is_illustration(const Node *node);

/* Warns of each key of a case that the format does not have. */
void generator_case_warn_of_keys(Loading *loading, const Node *node);

/* Lays the `random_salt`, `solution`, `retries` and `bounds` of `node` over `scope`. */
bool generator_case_narrow_scope(GeneratorScope *scope, const Node *node, GError **error);

/* Holds `target`, which a group includes, to the bounds of that group too. */
bool generator_case_bound_included(const Problem *problem, GeneratorScope scope, const Test *target,
                                   GError **error);

/* The values that {count} takes, of gint64: just 1 for a case without `count`. */
GArray *generator_case_read_counts(const Node *node, GError **error);

Recipe *generator_case_read(const Loading *loading, const Node *node, GeneratorScope scope,
                            gint64 count, GError **error);

/* Gives the problem the other forms of the sample `name`: see statement/sample_files.h. */
bool generator_case_list_sample_files(const Loading *loading, const Node *node, const char *name,
                                      GError **error);

/* Gives the test the case's `hint`, `desc` and `yaml`. */
bool generator_case_describe_test(const Node *node, Test *test, GError **error);

/* The seed that BAPCtools would give: SHA-512 of the salt and the command, modulo 2^31. */
guint32 generator_case_seed(const char *salt, const char *command, gint64 count);
