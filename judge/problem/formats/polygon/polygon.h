/* What the parts of the loader of Codeforces Polygon packages hand to each other. */
#pragma once

#include "problem/formats/loading.h"
#include "problem/formats/polygon/xml.h"

typedef struct {
    Loading *loading;
    const Element *root;
    const Element *judging;
    const Element *testset; /* the one named "tests" */
    GPtrArray *entries;     /* of PolygonEntry, in the order of their numbers */
} Polygon;

/* A test as problem.xml lists it. */
typedef struct {
    const Element *element;
    const char *group; /* "" for none */
    double points;
    Test *test; /* NULL once the problem has taken it */
} PolygonEntry;

extern const Range POLYGON_POINTS;

bool polygon_recognises(const char *folder);
bool polygon_load(Loading *loading, GError **error);

/* The steps, in order. Each fails with JUDGE_ERROR_INPUT. */
bool polygon_load_programs(Polygon *polygon, GError **error); /* checker, validators, graders */
bool polygon_load_solutions(Polygon *polygon, GError **error);
bool polygon_load_tests(Polygon *polygon, GError **error);  /* the entries */
bool polygon_load_groups(Polygon *polygon, GError **error); /* the tree and its scoring */

/* The path of the file that a <source> or a <file> names, which must exist. */
char *polygon_file(const Polygon *polygon, const Element *element, GError **error);

/* The files that the package's own program at `path` is built from. */
GStrv polygon_parts(const Polygon *polygon, const char *path);

/* The same for the solution at `path`, which is built with the graders. */
GStrv polygon_solution_parts(const Polygon *polygon, const char *path);

/* The judge's id for a type such as "cpp.g++17". NULL if it has none, or if `type` is NULL. */
const char *polygon_language(const char *type);

/* What the group `name` is called in the model. */
char *polygon_group_name(const char *name);
