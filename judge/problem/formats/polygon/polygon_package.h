/* A Polygon package while it is being read, and what several steps of its loader look up in it. */
#pragma once

#include "problem/formats/loading.h"
#include "problem/formats/xml.h"

typedef struct {
    Loading *loading;
    const XmlElement *root;
    const XmlElement *judging;
    const XmlElement *testset; /* the one named "tests" */
    GPtrArray *entries;        /* of PolygonEntry, in the order of their numbers */
} PolygonPackage;

/* A test as problem.xml lists it. */
typedef struct {
    const XmlElement *element;
    const char *group; /* "" for none */
    double points;
    Test *test; /* NULL once the problem has taken it */
} PolygonEntry;

typedef struct {
    const char *type_prefix;
    const char *id; /* the judge's */
} PolygonLanguage;

extern const PolygonLanguage POLYGON_LANGUAGES[]; /* the last has a NULL `id` */

/* The path of the file that a <source> or a <file> names, which must exist. */
char *polygon_package_file(const PolygonPackage *polygon, const XmlElement *element,
                           GError **error);

/* Whether a <file> among the resources is a grader: a part of every solution. */
bool polygon_package_is_for_solutions(const XmlElement *resource);

/* The files that the package's own program at `path` is built from. */
GStrv polygon_package_parts(const PolygonPackage *polygon, const char *path);

/* The same for the solution at `path`, which is built with the graders. */
GStrv polygon_package_solution_parts(const PolygonPackage *polygon, const char *path);

/* The judge's id for a type such as "cpp.g++17". NULL if it has none, or if `type` is NULL. */
const char *polygon_package_language(const char *type);

/* What the group `name` is called in the model. */
char *polygon_package_group_name(const char *name);
